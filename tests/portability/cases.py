"""What every platform runs, and the bytes that it must write."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

import harness
from harness import CONFORMANCE, ROOT

EXAMPLE_RUNS = ["-s 1 -n 100", "-s 1 -n 3 -f dot", "-s 1 -n 3 --evidence", "-s 1 -f save"]
MAP_RUNS = ["-s 1 -n 20 -f text", "-s 1 -f png", "-s 1 -f tmj"]
# Beside the examples: the narrator, and maps that reach what the examples do not.
FURTHER_RUNS = {
    "tests/portability/told.gg": ["-s 1 -n 30"],
    "tests/portability/tangle.gg": [f"-s 1 -n 10 -f text --set method={method}"
                                    for method in ["placement", "bsp"]],
    "bench/wfc.gg": ["-s 1 -n 3 -f text --set model=overlapping"],
}
# Between them, these use every part of the runtime.
SAMPLED_EXAMPLES = ["maze", "river", "crypt", "cave", "town"]


@dataclass(frozen=True)
class Case:
    grammar: Path
    # The output for each list of arguments.
    expected: dict[str, bytes]

    @property
    def name(self) -> str:
        return f"{self.grammar.parent.name}_{self.grammar.stem}".replace("-", "_")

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
        entry = f"int {self.name}_main(int argc, char **argv)"
        declared = f'#ifdef __cplusplus\nextern "C"\n#endif\n{entry};\n{entry}'
        source.write_text(renames + code.replace("int main(int argc, char **argv)", declared))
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


def example_cases(folder: Path, sampled: bool) -> list[Case]:
    """The examples must give what they give with the build's own compiler and libggrt."""
    runs = {ROOT / path: arguments for path, arguments in FURTHER_RUNS.items()}
    for grammar in sorted([*ROOT.glob("grammars/*.gg"), *ROOT.glob("grammars/*/archive.gg")]):
        if not sampled or grammar.stem in SAMPLED_EXAMPLES:
            has_map = re.search(r"^map \{", grammar.read_text(), re.M)
            runs[grammar] = EXAMPLE_RUNS + (MAP_RUNS if has_map else [])
    cases = []
    for grammar, arguments in runs.items():
        program = harness.build(grammar, folder)
        outputs = {}
        for run in arguments:
            harness.succeed(program, *run.split(), "-o", folder / "job.out")
            outputs[run] = (folder / "job.out").read_bytes()
        cases.append(Case(grammar, outputs))
    return cases
