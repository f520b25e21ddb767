"""Builds a grammar with library/referee.c, which judges its levels."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, Iterable, Mapping

import harness
from harness import CC, INCLUDE, LIBRARY, ROOT, SANITIZE, WARNINGS

Report = dict[str, Any]


class Referee:
    def __init__(self, grammar: Path, folder: Path) -> None:
        source = harness.translate(grammar, folder)
        self.program = source.with_suffix("")
        name = grammar.stem.replace("-", "_")
        harness.succeed(
            *CC, *WARNINGS, *SANITIZE, "-O2" if harness.SWEEP else "-O0", "-DGG_NO_MAIN",
            f"-DGRAMMAR={name}_grammar", "-I", INCLUDE, source,
            ROOT / "tests" / "library" / "referee.c", LIBRARY, "-o", self.program,
        )

    def judge(self, seeds: int, budgets: Iterable[Mapping[str, object]]) -> list[list[Report]]:
        """For each budget: the report on seed 1, and each that is unlike the one before."""
        lines = [f"{seeds} " + " ".join(f"{k}={json.dumps(v)}" for k, v in budget.items()) + "\n"
                 for budget in budgets]
        output = harness.succeed(self.program, input="".join(lines), timeout=1200)
        reports = harness.json_lines(output)
        assert len(reports) == len(lines)
        return reports
