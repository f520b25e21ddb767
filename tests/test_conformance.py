"""The cases in tests/conformance, in both engines. A sanitized build takes a sample.

Tests are named FOLDER_CASE_ENGINE (an invalid case has no engine):

    tests/run.py build -k valid_search_incremental
    tests/run.py build -k Conformance.test_random -k Conformance.test_failing
    GGC_SWEEP=1 tests/run.py build-sanitize -k conformance
"""

import json
import re
import unittest

import harness
from harness import CONFORMANCE

SEEDS = [1, 2, 2**64 - 1]

# Where a comment describes the error and quotes no name, the message must share this word with it.
KEY_WORDS = ["empty", "outside", "256", "chain", "parenthes", "clause", "unnamed", "divi", "node"]


def cases(folder, sanitized_count):
    found = sorted(path for path in CONFORMANCE.glob(f"{folder}/*.gg") if ".plain" not in path.name)
    assert found, f"no cases in {folder}"
    return harness.sample(found, sanitized_count) if harness.SANITIZE else found


def check_graphs(test, grammar, program):
    """The program writes the case's expected graph for each seed, byte for byte."""
    given = grammar.with_suffix(".input.json")
    options = ["-i", given] if given.exists() else []
    expected = grammar.with_suffix(".expected.jsonl").read_bytes().decode().split("\n")[:-1]
    test.assertEqual(len(expected), len(SEEDS))
    for seed, line in zip(SEEDS, expected):
        actual = harness.succeed(program, "-s", seed, *options)
        if actual != line + "\n":
            test.fail(f"{grammar}, seed {seed}: {harness.difference(line, actual)}")


def meets(message, demand):
    """Whether a message says what "names `a` and `b`", or "says that ...", asks of it."""
    names = re.findall(r"`([^`]+)`", demand)
    if names:
        return all(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", message) for name in names)
    word = next(word for word in KEY_WORDS if word in demand)
    return word in message


class Conformance(harness.TestCase):
    def check_valid(self, grammar, engine):
        check_graphs(self, grammar, harness.build(grammar, self.folder, engine))

    def check_added(self, grammar, engine):
        programs = [harness.build(grammar, self.folder, engine),
                    harness.build(grammar.with_suffix(".plain.gg"), self.folder)]
        for seed in SEEDS:
            added, plain = (json.loads(harness.succeed(p, "-s", seed)) for p in programs)
            for graph in added, plain:
                graph["value"]["vars"] = sorted(graph["value"]["vars"].values())
            self.assertEqual(added, plain)

    def check_failing(self, grammar, engine):
        code = int(re.match(r"// exit (\d):", grammar.read_text())[1])
        done = harness.run(harness.build(grammar, self.folder, engine), "-s", 1)
        self.assertEqual(done.returncode, code, done.stderr)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, rf"{grammar.name}:\d+")
        for name in re.findall(r"(?:rule|gate|measure) `(\w+)`", grammar.read_text())[:1]:
            self.assertIn(name, done.stderr)

    def check_invalid(self, grammar):
        text = grammar.read_text()
        mark = re.search(r"// error: (.*)", text)
        line = text.count("\n", 0, mark.start()) + 1
        output = self.folder / "out.c"
        done = harness.ggc(grammar, "-o", output)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertFalse(output.exists())
        self.assertRegex(done.stderr, rf"{grammar.name}:{line}:\d+: error")
        # The file's name and its quoted lines would meet any demand.
        message = re.sub(r"(?m)^\S+\.gg:\d+:\d+:|^ *\d+ \|.*", "", done.stderr)
        self.assertNotIn("// error:", message)
        demands = mark[1].split(" or ")
        self.assertTrue(any(meets(message, d) for d in demands), f"{mark[0]}\n{done.stderr}")


for folder, check, count in [
    ("valid", Conformance.check_valid, 16),
    ("random", Conformance.check_valid, 4),
    ("added", Conformance.check_added, 4),
    ("failing", Conformance.check_failing, 5),
]:
    for case in cases(folder, count):
        for engine in harness.ENGINES:
            harness.add_test(Conformance, f"{folder}_{case.stem}_{engine}", check, case, engine)

for case in sorted((CONFORMANCE / "invalid").glob("*.gg")):
    harness.add_test(Conformance, f"invalid_{case.stem}", Conformance.check_invalid, case)

if __name__ == "__main__":
    unittest.main()
