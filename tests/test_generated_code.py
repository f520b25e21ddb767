"""The C that ggc writes: generated/ is fresh, and other compilers take it and give the same graph.

    tests/run.py build -k generated_code
    GGC_SWEEP=1 tests/run.py build -k Compilers.test_valid_search_incremental_clang
"""

import itertools
import unittest

import harness
import test_conformance
from harness import CONFORMANCE, ROOT

# Optimised, since gcc finds some faults only then.
COMPILERS = {
    "gcc": ["gcc", "-std=c11", "-Wpedantic", "-O2"],
    "clang": ["clang", "-std=c11", "-Wpedantic", "-O2"],
    "gxx": ["g++", "-O1", "-x", "c++"],
    "clangxx": ["clang++", "-O1", "-x", "c++"],
}


class Text(harness.TestCase):
    def test_generated_folder_is_fresh(self):
        committed = sorted((ROOT / "generated").glob("*.c"))
        self.assertIn(ROOT / "generated" / "maze.c", committed)
        for path in committed:
            fresh = self.folder / path.name
            harness.succeed(harness.GGC, f"grammars/{path.stem}.gg", "-o", fresh, cwd=ROOT)
            self.assertTrue(
                fresh.read_bytes() == path.read_bytes(), f"{path} is stale: run ./dev generate"
            )

    def test_code_is_ascii_and_holds_no_absolute_path(self):
        for name in ["text_strings", "use_file", "example_zelda"]:
            code = harness.translate(CONFORMANCE / "valid" / f"{name}.gg", self.folder).read_bytes()
            self.assertTrue(code.isascii(), name)
            self.assertNotIn(bytes(CONFORMANCE), code, name)


class Compilers(harness.TestCase):
    def check(self, grammar, engine, compiler):
        source = harness.translate(grammar, self.folder, engine)
        code, program = source.with_suffix(".o"), source.with_suffix("")
        flags = [*harness.WARNINGS, "-I", harness.INCLUDE]
        harness.succeed(*COMPILERS[compiler], *flags, "-c", source, "-o", code)
        harness.succeed(COMPILERS[compiler][0], code, harness.LIBRARY, "-o", program)
        test_conformance.check_graphs(self, grammar, program)


# A sanitized libggrt links only with the compiler that built it.
if not harness.SANITIZE:
    grammars = sorted(p.with_suffix("").with_suffix(".gg") for p in CONFORMANCE.glob("*/*.jsonl"))
    settings = list(itertools.product(harness.ENGINES, COMPILERS))
    for index, grammar in enumerate(harness.sample(grammars, 24)):
        for engine, compiler in settings if harness.SWEEP else [settings[index % len(settings)]]:
            name = f"{grammar.parent.name}_{grammar.stem}_{engine}_{compiler}"
            harness.add_test(Compilers, name, Compilers.check, grammar, engine, compiler)

if __name__ == "__main__":
    unittest.main()
