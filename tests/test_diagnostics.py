"""What ggc says about a grammar that it refuses.

Each diagnostics/NAME.gg must give exactly NAME.expected. To write those files afresh, for review:

    GGC_REFRESH=1 tests/run.py build -k diagnostics
"""

import os
import pty
import random
import re
import unittest

import harness

CASES = harness.ROOT / "tests" / "diagnostics"
REFRESH = os.environ.get("GGC_REFRESH") == "1"

TOKEN = re.compile(r'//.*|"(?:[^"\\\n]|\\.)*"|#?\w+|->|=>|\.\.\.?|\S')
STRAY_TOKENS = '( ) [ ] { } ; , " "${ re" /* \\ #t{ => -> for if else _ none \0 é'.split(" ")


def mutate(text, chance):
    """Deletes, replaces or inserts a token or two, mostly with the text's own."""
    for _ in range(chance.randint(1, 2)):
        tokens = [token for token in TOKEN.finditer(text) if not token[0].startswith("//")]
        # One word for another mostly keeps the syntax sound, and so reaches the later passes.
        words = [token for token in tokens if token[0][0].isalnum()] or tokens
        if chance.random() < 0.7:
            old, new = chance.choice(words), chance.choice(words)[0]
        else:
            old = chance.choice(tokens)
            other = chance.choice([chance.choice(tokens)[0], chance.choice(STRAY_TOKENS)])
            new = chance.choice(["", other, f"{other} {old[0]}"])
        text = text[:old.start()] + new + text[old.end():]
    return text


class Diagnostics(harness.TestCase):
    def check_case(self, grammar):
        done = harness.ggc("check", grammar.name, cwd=CASES)
        self.assertEqual((done.returncode, done.stdout), (1, ""), done.stderr)
        expected = grammar.with_suffix(".expected")
        if REFRESH:
            expected.write_bytes(done.stderr.encode())
        self.maxDiff = None
        self.assertEqual(expected.read_bytes().decode(), done.stderr)

    def test_line_ends_and_a_byte_order_mark_change_nothing(self):
        text = (CASES / "syntax_recovery.gg").read_text()
        expected = harness.ggc("check", "syntax_recovery.gg", cwd=CASES).stderr
        self.assertIn("error", expected)
        for saved in ["\ufeff" + text, text.replace("\n", "\r\n"), text.replace("\n", "\r")]:
            self.write("syntax_recovery.gg", saved)
            done = harness.ggc("check", "syntax_recovery.gg", cwd=self.folder)
            self.assertEqual(done.stderr, expected)

    def test_a_condition_that_is_never_a_boolean_gets_a_warning(self):
        grammar = self.write("numbers.gg", """stage s {
            a => a where count(a -> _);
            a => a where a.lit && !neighbors(a);
            (a: test(it % 2)) => a;
            a => a where exists(a -> b where "b");
            a => a where a.lit || a.doors[0] || count(a -> _) > 0 || none;
        } gate g: components();""")
        done = harness.ggc("check", grammar)
        self.assertEqual(done.returncode, 0, done.stderr)
        lines = re.findall(r":(\d+):\d+: warning: this is never `true` or `false`", done.stderr)
        self.assertEqual(lines, ["2", "3", "4", "5", "7"])

    def on_terminal(self, no_colour):
        grammar = self.write("wrong.gg", "const A = B;")
        reader, writer = pty.openpty()
        with open(reader, "rb", buffering=0) as screen, open(writer, "wb") as terminal:
            harness.ggc("check", grammar, stderr=terminal, env={"NO_COLOR": no_colour})
            shown = b""
            while b"^" not in shown:
                shown += screen.read(4096)
            return shown

    def test_a_terminal_gets_colour(self):
        self.assertIn(b"\033[1;31merror", self.on_terminal(""))

    def test_no_color_is_obeyed(self):
        self.assertNotIn(b"\033", self.on_terminal("1"))

    def test_a_mutated_grammar_is_accepted_or_refused_at_a_place(self):
        chance = random.Random(1)
        originals = sorted((harness.CONFORMANCE / "valid").glob("*.gg"))
        (self.folder / "parts").symlink_to(harness.CONFORMANCE / "valid" / "parts")
        outcomes = set()
        for _ in range(5000 if harness.SWEEP else 100 if harness.SANITIZE else 400):
            text = mutate(chance.choice(originals).read_text("utf-8-sig"), chance)
            done = harness.ggc("check", self.write("mutant.gg", text))
            self.assertIn(done.returncode, (0, 1), f"{text}\n{done.stderr}")
            if done.returncode:
                self.assertRegex(done.stderr, r"\A\S+:\d+:\d+: error: ", text)
                self.assertNotIn("(null)", re.sub(r"(?m)^ *\d+ \|.*", "", done.stderr), text)
            outcomes.add(done.returncode)
        self.assertEqual(outcomes, {0, 1})


for case in sorted(CASES.glob("*.gg")):
    harness.add_test(Diagnostics, case.stem, Diagnostics.check_case, case)

if __name__ == "__main__":
    unittest.main()
