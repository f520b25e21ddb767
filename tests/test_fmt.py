"""ggc fmt."""

import random
import re
import shutil
import unittest

import harness

MESSY = """\ufeff

grammar   tidy ;
param rooms=3 in 0 .. 9;// how many\r
param dark = - 1; // or not
primitive link( a,b ){
a-[ #path { } ]->b , b <- [e] - a,
a<->b
}
/* kept  as
   written */


stage grow limit rooms{

rule r :(a : #room{depth:_}&!{ lit : true })->b
=>... ,a-[{...a,n:a.n>0?-a.n:"${a . n}"}]->(m:f (a)[0]),
m<-[#back]->b
where ! exists (a->_)&&a.x<-1+2-3
priority -1 ;

}
const LIST=[
1,
[2,
3],
];
""".replace("#path { }", "#path{ }")

TIDY = """grammar tidy;
param rooms = 3 in 0..9; // how many
param dark = -1;         // or not
primitive link(a, b) {
  a -[#path{}]-> b, b <-[e]- a,
  a <-> b
}
/* kept  as
   written */

stage grow limit rooms {
  rule r: (a: #room{depth: _} & !{lit: true}) -> b
    => ..., a -[{...a, n: a.n > 0 ? -a.n : "${a . n}"}]-> (m: f(a)[0]),
       m <-[#back]-> b
    where !exists(a -> _) && a.x <- 1 + 2 - 3
    priority -1;
}
const LIST = [
  1,
  [2,
   3],
];
""".replace("<- 1", "< -1")


def meaning(grammar):
    """The grammar's digest, which covers all that decides its graphs; or its errors."""
    done = harness.ggc(grammar, "-o", "-")
    digest = re.search(r'GGRT_ABI, "\w+", "(\w+)"', done.stdout)
    return digest[1] if digest else re.findall(r"error: (.*)", done.stderr)


class Fmt(harness.TestCase):
    def test_spaces_and_indentation(self):
        grammar = self.write("messy.gg", MESSY)
        done = harness.ggc("fmt", "--check", grammar)
        self.assertEqual((done.returncode, done.stdout), (1, f"{grammar}\n"))
        self.assertEqual(harness.ggc("fmt", "-", input=MESSY).stdout, TIDY)
        harness.succeed(harness.GGC, "fmt", grammar)
        self.assertEqual(grammar.read_bytes().decode(), TIDY)

    def test_an_empty_file_stays_empty(self):
        self.assertEqual(harness.succeed(harness.GGC, "fmt", "-", input=" \n\n"), "")

    def test_a_file_that_does_not_parse_is_left_alone(self):
        grammar = self.write("wrong.gg", "a  =>  ;;")
        done = harness.ggc("fmt", grammar)
        self.assertEqual((done.returncode, grammar.read_text()), (1, "a  =>  ;;"))
        self.assertIn("wrong.gg:1:9: error", done.stderr)

    def test_every_conformance_case_keeps_its_meaning_and_its_comments(self):
        copy = shutil.copytree(harness.CONFORMANCE, self.folder / "cases")
        cases = sorted(case for case in copy.rglob("*.gg") if "invalid" not in case.parts)
        comments = [re.findall(r"//.*\S", case.read_text("utf-8-sig")) for case in cases]
        before = [meaning(case) for case in cases]
        harness.succeed(harness.GGC, "fmt", *cases)
        harness.succeed(harness.GGC, "fmt", "--check", *cases)
        self.assertEqual([meaning(case) for case in cases], before)
        self.assertEqual([re.findall(r"//.*\S", case.read_text()) for case in cases], comments)

    def test_indentation_makes_no_difference(self):
        chance = random.Random(1)
        for grammar in sorted((harness.ROOT / "grammars").rglob("*.gg")):
            # The lines of a block comment are kept as they are.
            text = re.sub(r"(?ms)^/\*.*?\*/", "", grammar.read_text())
            shifted = re.sub(r"(?m)^ *", lambda _: chance.choice(["", "\t", "     "]), text)
            self.assertEqual(harness.succeed(harness.GGC, "fmt", "-", input=shifted),
                             harness.succeed(harness.GGC, "fmt", "-", input=text), grammar)


if __name__ == "__main__":
    unittest.main()
