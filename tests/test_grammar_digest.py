"""A grammar's digest follows its meaning, and nothing else."""

import re
import unittest

import harness

BASE = """\
grammar base;
const DEPTH = 3;
param size = 4 in 0..9;
var gold = 0;
var keys = 0;
extern ask(x);
def twice(x) = x * 2;
query open = #room & !{locked: true};
start #hall -> #room;
limit 50;
fallback 7;
attempt 5 {
  stage dig when size > 0 limit size {
    rule grow: (here: open) -[way: #path]-> there => here -[way]-> there -> (made: #room{n: luck})
      let luck = roll(1, DEPTH) where count(here -> _) < twice(2) weight 2 priority 1
      limit 8 group growth delay 1 set gold = gold + ask(luck);
    rule cut: (old: re"x(?<tail>a+)(?<rest>b*)") => (fresh: tail), head(old) = fresh share 3;
    rule tie: (one: exact {k: [1, _]}), (two: find test(it > 1)) => one <-[#rope]-> two
      where distance(one, two, via: open, without: one) == none;
  }
  gate rich: gold > fired(grow) repair { stage pay each { (room: #room) => (room += {paid: 1}); } };
}
repeat 2 { stage wear ordered { rule rub: (wall: #wall) => (wall: keyed(id(wall), rand())); } }
measure rooms = sum(collect(cell.n ?? 0 for (cell: #room)));
measure squares = collect(i * i for i in 1..size);
"""

ELEMENTS = r"\b(here|there|way|made|luck|old|fresh|one|two|cell|DEPTH|twice|open)\b"

SAME = {
    "comments": "// A note.\n" + BASE.replace(";\n", "; /* why */ // and how\n"),
    "layout": "\ufeff" + BASE.replace("\n", "\r\n\r\n\t").replace(" => ", "\n=>\n"),
    "one line": BASE.replace("\n", " "),
    "local names": re.sub(ELEMENTS, r"\1_renamed", BASE),
    "the grammar's name": BASE.replace("grammar base", "grammar other"),
    "a constant written out": BASE.replace("roll(1, DEPTH)", "roll(1, 3.0)"),
    "unused declarations": BASE + "const SPARE = 1; def idle(x) = x; query none_such = #x;",
    "a declaration moved": BASE.replace("limit 50;", "") + "limit 50;",
    "a tag written out": BASE.replace("#path", '{type: "path"}'),
}

CHANGES = [
    ("DEPTH = 3", "DEPTH = 4"),
    ("size = 4", "size = 5"),
    ("0..9", "0..10"),
    ("size", "extent"),
    ("keys = 0", "keys = 1"),
    ("keys", "locks"),
    ("ask", "tell"),
    ("x * 2", "x - 2"),
    ("#room & !", "#room | !"),
    ("locked", "barred"),
    ("start #hall -> #room", "start #hall <- #room"),
    ("start #hall -> #room", "start grid(2, 3, x, dir)"),
    ("start #hall -> #room", "start grid(2, 3, y, dir)"),
    ("start #hall -> #room", "start grid(3, 2, y, dir)"),
    ("limit 50;", "limit 51;"),
    ("limit 50;", "limit 50; simple;"),
    ("fallback 7", "fallback 4294967303"),
    ("fallback 7;", ""),
    ("attempt 5", "attempt 6"),
    ("attempt 5", "repeat 5"),
    ("stage dig", "stage mine"),
    ("size > 0", "size >= 0"),
    ("limit size", "limit 4"),
    ("-[way: #path]-> there => here -[way]->", "<-[way: #path]- there => here <-[way]-"),
    ("here -[way]-> there", "here, there"),
    ("here -[way]-> there", "here -> there"),
    ("there -> (made", "there <- (made"),
    ("{n: luck}", "{m: luck}"),
    ("{n: luck}", "{n: roll(1, DEPTH)}"),
    ("count(here -> _)", "count(there -> _)"),
    ("count(here -> _)", "count(here <- _)"),
    ("weight 2", "weight 3"),
    ("weight 2", "share 2"),
    ("priority 1", "priority 2"),
    ("limit 8", "limit 9"),
    (" group growth", ""),
    ("delay 1", "delay 2"),
    ("set gold", "set keys"),
    ("gold + ask", "keys + ask"),
    ("a+", "a*"),
    ("(fresh: tail)", "(fresh: rest)"),
    ("head(old)", "tail(old)"),
    ("exact {", "{"),
    ("[1, _]", "[_, 1]"),
    ("find test", "test"),
    ("it > 1", "it > 2"),
    ("<-[#rope]->", "-[#rope]->"),
    ("distance(one, two", "distance(two, one"),
    ("via: open, ", ""),
    ("without: one", "without: two"),
    ("gate rich", "gate wealthy"),
    ("fired(grow)", "fired(cut)"),
    ("pay each", "pay ordered"),
    ("room += {paid: 1}", "room: {paid: 1}"),
    ("repeat 2", "repeat 3"),
    ("keyed(id(wall), rand())", "rand()"),
    ("measure rooms", "measure total"),
    ("cell.n", "cell.m"),
    ("i * i", "i * size"),
]


class GrammarDigest(harness.TestCase):
    def digest(self, text, engine="incremental", name="base.gg"):
        source = harness.translate(self.write(name, text), self.folder, engine).read_text()
        (digest,) = re.findall(r'GGRT_ABI, "\w+", "([0-9a-f]{32})"', source)
        return digest

    def test_spelling_leaves_it_alone(self):
        digest = self.digest(BASE)
        self.assertEqual(self.digest(BASE, "rescan", "moved/elsewhere.gg"), digest)
        for change, text in SAME.items():
            self.assertNotEqual(text, BASE)
            self.assertEqual(self.digest(text), digest, change)

    def test_each_change_of_meaning_gives_another(self):
        seen = {self.digest(BASE): "no change"}
        for change in CHANGES:
            self.assertEqual(seen.setdefault(self.digest(BASE.replace(*change)), change), change)


if __name__ == "__main__":
    unittest.main()
