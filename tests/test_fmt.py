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


LINED_UP = """const COSTS = {
  door:       1,
  drawbridge: 9,
};
def style(n) = weighted(n > 2 ? {hall: 3}
                              : {cell: 1});
start grid(3, 3,
  x == 0 ? #gate
    : #rock,
  #wall);
stage s {
  if true {
    rule r:
      a -> b
      => (m: {
           text: "long "
             + "words",
         })
         -[#path]-> a, b
      where a.n > 1
        && b.n > 1;
  }
}
"""

GAPS = [" "] * 6 + ["  ", "    ", "\r\n", " /* c */ ", " // c\n"]


def formatted(text):
    return harness.succeed(harness.GGC, "fmt", "-", input=text)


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

    def test_each_form_gets_a_line_unless_a_comment_is_about_them_all(self):
        self.assertEqual(formatted("var n=0;attempt 2{stage s{a=>a;b=>;}"
                                   "gate g:n>0 repair{stage r{a=>;}};}\n"
                                   "const A=1;const B=2;// allow(unused)\n"), """\
var n = 0;
attempt 2 {
  stage s {
    a => a;
    b => ;
  }
  gate g: n > 0 repair { stage r { a => ; } };
}
const A = 1; const B = 2; // allow(unused)
""")

    def test_a_long_block_is_opened(self):
        rule = f"a => a where {' && '.join(['a.long_enough'] * 7)};"
        self.assertEqual(formatted(f"stage s {{ {rule} }}"), f"stage s {{\n  {rule}\n}}\n")

    def test_what_was_lined_up_on_purpose_stays_so(self):
        self.assertEqual(formatted(LINED_UP), LINED_UP)
        self.assertEqual(formatted("const A   =   1;\nconst B   =   2;\n"),
                         "const A = 1;\nconst B = 2;\n")

    def test_the_examples_and_the_library_are_tidy(self):
        done = harness.ggc("fmt", "--check", *harness.GRAMMARS.rglob("*.gg"))
        self.assertEqual((done.returncode, done.stdout), (0, ""))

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

    def test_any_spacing_settles_at_once_and_keeps_all_else(self):
        chance = random.Random(1)
        for grammar in harness.sample(sorted(harness.GRAMMARS.rglob("*.gg")), 30):
            # The lines of a block comment are kept as they are.
            text = re.sub(r"(?ms)^/\*.*?\*/", "", grammar.read_text())
            shifted = re.sub(r"(?m)^ *", lambda _: chance.choice(["", "\t", "     "]), text)
            self.assertEqual(formatted(shifted), formatted(re.sub(r"(?m)^ *", "", text)), grammar)
            messy = re.sub(r'".*"|//.*|( )', lambda found: chance.choice(GAPS) if found[1]
                           else found[0], text)
            tidy = formatted("\ufeff" + messy)
            self.assertEqual(formatted(tidy), tidy, grammar)
            self.assertEqual("".join(tidy.split()), "".join(messy.split()), grammar)


if __name__ == "__main__":
    unittest.main()
