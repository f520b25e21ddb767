"""The C API, and the runtime as a guest in a game. The hosts are in tests/api.

    tests/run.py build -k test_api
    GGC_SWEEP=1 tests/run.py build -k Guest
"""

import re
import unittest

import harness
from api_fixture import HOSTS, MAZE, game_sources
from harness import CC, CONFORMANCE, INCLUDE, LIBRARY, SANITIZE, WARNINGS

STRICT = [*WARNINGS, "-std=c11", "-D_XOPEN_SOURCE=700", "-DGG_NO_MAIN"]


class Hosted(harness.TestCase):
    def translate(self, grammar):
        """Returns the C file, and the grammar's name."""
        code, header = self.folder / "code.c", self.folder / f"{grammar.stem}.h"
        harness.succeed(harness.GGC, grammar, "-o", code, "--header", header)
        return code, re.search(r"(\w+)_grammar;", header.read_text())[1]

    def link(self, *arguments):
        program = self.folder / "host"
        includes = ["-I", INCLUDE, "-I", self.folder]
        harness.succeed(*CC, *STRICT, *SANITIZE, *includes, *arguments, LIBRARY, "-o", program)
        return program


class Calls(Hosted):
    def test_each_call(self):
        harness.succeed(self.link(HOSTS / "calls.c", self.translate(HOSTS / "town.gg")[0]))

    def test_each_group_of_calls_in_each_state(self):
        host = self.link(HOSTS / "states.c", self.translate(HOSTS / "states.gg")[0])
        harness.succeed(host, 300 if harness.SWEEP else 12)

    def test_earlier_runs_do_not_keep_a_run_from_fitting(self):
        harness.succeed(self.link(HOSTS / "history.c", self.translate(HOSTS / "either.gg")[0]))

    def test_header_names_tags_wherever_they_come_from(self):
        long_key = "k" * 5000
        text = """const KINDS = {a: "looked_up"};
            param first = {type: "from_param"};
            start (_: first), ({type: weighted({heavy: 1})}), ({type: KINDS[pick(["a"])]}),
              ({type: rand() < 1 ? "either" : "or", "odd \\"key\\"??/": "no tag", %s: 1});
            (a: {type: "sought" | "é"}) => a where a.read == 1 limit 0;"""
        code, _ = self.translate(self.write("words.gg", text % long_key))
        header = (self.folder / "words.h").read_text()
        self.assertEqual(
            re.findall(r"WORDS_TAG_(\w+) =", header),
            ["EITHER", "FROM_PARAM", "HEAVY", "LOOKED_UP", "OR", "SOUGHT", "__"],
        )
        host = f"""#include <string.h>\n#include "words.h"
            int main(void) {{
                return strcmp(WORDS_FIELD_READ, "read") ||
                       strcmp(WORDS_FIELD_ODD__KEY____, "odd \\"key\\"?" "?/") ||
                       strlen(WORDS_FIELD_{long_key[:100].upper()}) != 5000;
            }}"""
        harness.succeed(self.link(self.write("host.c", host), code))

    def test_extern_may_not_take_the_name_of_an_export(self):
        for name in ["grammar", "grammar_address", "tag_of"]:
            done = harness.ggc("check", self.write("g.gg", f"extern {name}();"))
            self.assertEqual(done.returncode, 1)
            self.assertIn(f"`{name}`", done.stderr)

    def test_every_function_is_exported_and_simple(self):
        header = (INCLUDE / "ggrt.h").read_text()
        header = re.sub(r"(?s)---- Extern functions.*?\n/\* ----", "", header)
        declarations = re.findall(r"(?m)^GGRT_API ([^;]*?(\w+)\([^;]*);", header)
        self.assertGreater(len(declarations), 60)
        exported = re.findall(r" T (\w+)", harness.succeed("nm", LIBRARY))
        for declaration, name in declarations:
            self.assertIn(name, exported)
            self.assertNotRegex(declaration, r"ggrt_value [^*]")


class Guest(Hosted):
    """Stepping, a warm context, each allocation failing, budgets, and one buffer."""

    def check(self, grammar, *parameters):
        code, name = self.translate(grammar)
        given = grammar.with_suffix(".input.json")
        program = self.link(HOSTS / "guest.c", code, f"-D{name}_grammar_address=subject")
        harness.succeed(program, given.read_text() if given.exists() else "", *parameters)

    def test_busy(self):
        self.check(HOSTS / "busy.gg", "words", '["x", {"y": 1}]', "style", '"ornate"')

    def test_one_collection(self):
        """It leaves the run on the other heap, which is smaller."""
        text = """param size = 40000;
            stage litter limit 1 { a => (a: [len(0..size)]); }
            stage rest limit 1 { a => (a: a + [1]); }"""
        self.check(self.write("litter.gg", text))

    def test_maze(self):
        self.check(MAZE, "width", 9, "height", 7)


def resumes_in_a_block(grammar):
    return re.search(r"(?m)^\s*(attempt|fallback|repeat)\b|\beach \{", grammar.read_text())


valid = sorted((CONFORMANCE / "valid").glob("*.gg"))
telling = [g for g in valid if resumes_in_a_block(g) or g.with_suffix(".input.json").exists()]
others = [g for g in valid if g not in telling]
for case in [
    *harness.sample(telling, 4 if SANITIZE else len(telling)),
    *harness.sample(others, 1 if SANITIZE else 8),
]:
    harness.add_test(Guest, f"valid_{case.stem}", Guest.check, case)


class FromSource(harness.TestCase):
    """These compile the runtime in ways of their own, so a sanitized build adds nothing."""

    def build(self, host, grammars, *flags):
        program = self.folder / "host"
        sources = game_sources(self.folder, *grammars)
        arguments = [*flags, "-pthread", "-I", self.folder, HOSTS / host, *sources]
        harness.succeed(*CC, *STRICT, *arguments, "-o", program, timeout=600)
        return program

    def check_stack(self, level):
        used = int(harness.succeed(self.build("stack.c", [HOSTS / "deep.gg", MAZE], level)))
        self.assertGreater(used, 256 * 16)
        self.assertLess(used, 64 * 1024)

    def check_threads(self):
        grammars = [MAZE, HOSTS / "busy.gg", HOSTS / "slow.gg"]
        program = self.build("threads.c", grammars, "-fsanitize=thread")
        harness.succeed(program, env={"TSAN_OPTIONS": "halt_on_error=1"})


if not SANITIZE:
    for level in ["-O0", "-O2", "-O3"]:
        harness.add_test(FromSource, f"stack_at_{level[1:]}", FromSource.check_stack, level)
    harness.add_test(FromSource, "threads", FromSource.check_threads)

if __name__ == "__main__":
    unittest.main()
