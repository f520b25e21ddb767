"""What every platform runs, and the bytes that it must write."""

from __future__ import annotations

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import harness
from harness import CONFORMANCE, ROOT

EXAMPLE_RUNS = ["-s 1 -n 100", "-s 1 -n 3 -f dot", "-s 1 -n 3 --evidence", "-s 1 -f save"]


@dataclass(frozen=True)
class Case:
    grammar: Path
    # The output for each list of arguments.
    expected: dict[str, bytes]

    @property
    def name(self) -> str:
        return f"{self.grammar.parent.name}_{self.grammar.stem}"

    @property
    def input(self) -> Path:
        return self.grammar.with_suffix(".input.json")

    def write_source(self, folder: Path) -> Path:
        """Its C, with what it exports named after the case: two may declare one grammar name."""
        code = harness.succeed(harness.GGC, self.grammar, "-o", "-")
        prefix = re.findall(r"^const ggrt_grammar (\w+)_grammar =", code, re.M)[0]
        exports = re.findall(rf"^(?:GGRT_API|const) .*?\b{prefix}_(\w+)", code, re.M)
        renames = "".join(f"#define {prefix}_{n} {self.name}_{n}\n" for n in sorted(set(exports)))
        source = folder / f"{self.name}.c"
        source.write_text(renames + code)
        return source


def conformance_case(grammar: Path) -> Case:
    first, second, last = grammar.with_suffix(".expected.jsonl").read_bytes().splitlines(True)
    return Case(grammar, {"-s 1 -n 2": first + second, f"-s {2**64 - 1}": last})


def conformance_cases(count: int | None) -> list[Case]:
    grammars = [*sorted(CONFORMANCE.glob("valid/*.gg")), *sorted(CONFORMANCE.glob("random/*.gg"))]
    if count:
        # These hold what differs most between machines: numbers, text and draws.
        names = ["expr_numbers", "canonical_json", "text_strings", "random_values", "input_names"]
        first = [CONFORMANCE / "valid" / f"{name}.gg" for name in names][:count]
        rest = [grammar for grammar in grammars if grammar not in first]
        grammars = [*first, *harness.sample(rest, count - len(first))]
    return [conformance_case(grammar) for grammar in grammars]


def example_cases(folder: Path) -> list[Case]:
    """The examples must give what they give with the build's own compiler and libggrt."""
    cases = []
    for grammar in sorted((ROOT / "grammars").glob("*.gg")):
        program = harness.build(grammar, folder)
        outputs = {run: subprocess.check_output([program, *run.split()]) for run in EXAMPLE_RUNS}
        cases.append(Case(grammar, outputs))
    return cases
