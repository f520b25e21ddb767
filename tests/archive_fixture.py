"""The Archive Below's corpus, and routes through its story."""

from __future__ import annotations

import re
from typing import Any

import harness
from story_fixture import Reader

FOLDER = harness.GRAMMARS / "archive"
GRAMMAR = FOLDER / "archive.gg"

# Each step is the start of a link's id or of its caption.
BY_THE_FLOOD = [
    "L_e_g", "L_g_t", "L_t_r", "L_play_reliquary_confession", "Leave her the letter", "L_r_g",
    "L_g_t", "L_t_l", "L_l_f", "Knock", "L_f_v", "Write the court's",
]
BY_THE_SHORTCUT = [
    "L_e_g", "L_play_salt_measure", "L_g_t", "L_play_tide_argument", "Wade out", "L_t_l",
    "L_play_sealed_ascent", "L_l_g", "L_g_r", "L_play_reliquary_confession", "Take her letter",
    "L_r_f", "Knock", "L_f_v", "Write the Cartographers'",
]


def corpus() -> dict[str, list[int]]:
    text = re.sub(r"#.*", "", (FOLDER / "corpus.yaml").read_text())
    partitions = {}
    for name, seeds in re.findall(r"^  (\w+): (\[[^\]]*\]|.*)", text, re.M):
        spans = re.findall(r"(\d+)(?:\.\.(\d+))?", seeds)
        partitions[name] = [s for low, high in spans for s in range(int(low), int(high or low) + 1)]
    return partitions


def route(ir: Any, steps: list[str]) -> list[str]:
    """The links of those steps, and each `Continue` between them."""
    state, links = Reader(ir), []

    def take(link: Any) -> Reader:
        links.append(link["id"])
        return state.after(link["id"])

    for step in steps:
        while state.captions == ["Continue"]:
            state = take(state.open[0])
        fitting = [link for link, caption in zip(state.open, state.captions)
                   if link["id"].startswith(step) or caption.startswith(step)]
        assert fitting, f"no {step} at {state.at['id']}, among {state.captions}"
        state = take(fitting[0])
    return links
