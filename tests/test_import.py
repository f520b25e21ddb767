"""`ggc import` of graphgram's grammars.

Each file of tests/import/graphgram holds a grammar, perhaps an input graph, and how often graphgram
(at 8b2885a, with the undefined name in its test for `induced` mended) gave each outcome.
"""

import json
import math
import unittest
from collections import Counter

import harness
from import_fixture import CASES, GRAPHGRAM, features, graphs, imported, outcome, unlikely_counts

ROOMS = {
    "name": "rooms",
    "start": "START",
    "stages": [{"name": "grow", "limit": 9, "rules": [
        {"lhs": "START", "rhs": ["in", "out"]},
        {
            "name": "split",
            "lhs": {"node": [{"id": "a"}, {"id": "b", "label": {"$not": {"type": "win"}}}],
                    "edge": [["a", "b", {"type": "path"}, "e"]]},
            "rhs": {"node": [{"id": "a"}, {"id": "b"}, {"id": "m", "label": {"type": "room"}}],
                    "edge": ["e", ["a", "m", {"type": "path", "id": {"$eval": "'p' + $$iter"}}],
                             ["m", "a", {"type": "back", "of": {"$eval": "'p' + $$iter"}}]]},
            "condition": "!$$graph.hasEdge($b.id, $a.id)",
        },
    ]}],
}
ROOMS_TEXT = """\
// Imported from grammar.json, a graphgram grammar.
grammar rooms;

simple;
start "START";

stage grow limit 9 {
  "START" => "in" -> "out";

  rule split:
    a -[#path]-> (b: !#win)
    => ..., a -[#path{id: p}]-> (m: #room) -[#back{of: p}]-> a
    let p = "p${iter}"
    where !exists(b -> a);
}
"""


def with_rule(**fields):
    return {"start": "A", "rules": [{"name": "odd-one", "lhs": "A", "rhs": "B", **fields}]}


def with_label(label):
    return with_rule(rhs={"node": [{"id": "a", "label": label}]})


def with_query(query):
    return with_rule(lhs={"node": [{"id": "a", "label": query}]})


REFUSED = [
    (with_rule(condition="Math.random() < 0.5"), "`Math.random()`: only a label may draw"),
    (with_rule(condition="$z.label"), "`$z`: `lhs` has no node or edge with this id"),
    (with_rule(condition="$a.label = 3"), "expected the end, not `=`"),
    (with_rule(condition="$a.label & 1"), "no operator `&`"),
    (with_rule(condition="$$graph.removeNode($a.id)"), "`$$graph.removeNode($a.id)`"),
    (with_rule(condition="require('fs')"), "`require('fs')`"),
    (with_rule(condition="(" * 5000), "the limit of nesting"),
    (with_rule(condition="(" * 40 + "$a.label" + " % $$iter || 1)" * 40), "passes the limit"),
    (with_rule(weight="Math.exp($$iter)"), "`Math.exp($$iter)`"),
    (with_rule(weight=-1), "cannot be negative"),
    (with_rule(weight="'heavy'"), "is not a number"),
    (with_rule(limit="3"), "`limit` must be a number"),
    (with_rule(wieght=1), "has no key `wieght`"),
    (with_rule(lhs="(?=A)A"), "look-around"),
    (with_rule(lhs="(A)\\1"), "has no `\\1`"),
    (with_rule(lhs="(A"), "the regular expression `(A`"),
    (with_rule(rhs=[]), "`rhs` needs a node"),
    (with_rule(rhs={"node": ["X"], "edge": [[0, 1]]}), "`rhs` has no node `1`"),
    (with_rule(rhs={"node": [{"id": "a"}, "X"]}), "cannot also be the tail"),
    (with_label({"$eval": "new Date()"}), "`new` is not translated"),
    (with_label({"$eval": "JSON.stringify($a.label)"}), "`JSON.stringify($a.label)`"),
    (with_label({"$eval": "Object.keys($a.label)[0]"}), "keys have no order"),
    (with_label("n${a.id}"), "`a.id`: graphgram gives a node a new id"),
    (with_label({"$llm": "a door"}), "`$llm`: it prompts a model"),
    (with_label({"$macro": "describe_rom"}), "did you mean `describe_room`?"),
    (with_label({"$plugin": 1}), "cannot translate `$plugin`"),
    (with_query({"$test": "l => { for (;;) {} }"}), "not `for`"),
    (with_query({"$near": 1}), "`$near` is not a query"),
]


class Importing(harness.TestCase):
    def source(self, grammar):
        return self.write("grammar.json", json.dumps(grammar, indent=1))

    def check_case(self, path):
        case = json.loads(path.read_text())
        start = case.get("input")
        options = ["-i", self.write("start.json", json.dumps(start))] if start else []
        seeds = 20 if len(case["outcomes"]) == 1 else 1500
        grammar = imported(self.source(case["grammar"]), self.folder)
        ours = Counter(map(outcome, graphs(grammar, seeds, *options)))
        if len(case["outcomes"]) == 1:
            self.assertEqual(set(ours), set(case["outcomes"]))
        self.assertEqual(unlikely_counts(ours, case["outcomes"]), [])

    def check_shared(self, name):
        source = GRAPHGRAM / f"{name}.json"
        if not source.exists():
            self.skipTest(f"{source} is absent; GGC_GRAPHGRAM names its folder")
        grammar = imported(source, self.folder)
        options = ["-i", GRAPHGRAM / "lattice-4x4.json"] if name == "level" else []
        statistics = GRAPHGRAM / f"{name}.stats.json"
        seeds = 5000 if statistics.exists() else 20
        totals = Counter()
        for graph in graphs(grammar, seeds, *options):
            totals.update(features(graph))
        self.assertGreater(totals["steps"], seeds)
        if statistics.exists():
            theirs = json.loads(statistics.read_text())
            for feature in {*totals, *theirs["mean_and_sd"]}:
                mean, deviation = theirs["mean_and_sd"].get(feature, (0, 0))
                bound = 4 * max(deviation, 0.05) * math.sqrt(1 / seeds + 1 / theirs["seeds"])
                self.assertAlmostEqual(totals[feature] / seeds, mean, delta=bound, msg=feature)

    def test_the_text_is_tidy(self):
        self.assertEqual(imported(self.source(ROOMS), self.folder).read_text(), ROOMS_TEXT)

    def test_a_file_may_be_saved_in_other_ways(self):
        text = json.dumps(ROOMS, indent="\t")
        relaxed = "// rooms\n" + text.replace('"stages"', "stages").replace('"START"', "'START'")
        for variant in ("\ufeff" + text.replace("\n", "\r\n") + "\r\n\r\n", relaxed):
            path = self.write("grammar.json", variant)
            self.assertEqual(harness.succeed(harness.GGC, "import", path), ROOMS_TEXT)

    def test_stages_of_one_name_are_numbered(self):
        stages = [{"name": name, "rules": [{"lhs": "A", "rhs": "B"}]}
                  for name in ("s", "s_2", "s", "s_3", "s")]
        text = harness.succeed(harness.GGC, "import", self.source({"stages": stages}))
        self.assertEqual([line.split()[1] for line in text.splitlines() if line[:6] == "stage "],
                         ["s", "s_2", "s_3", "s_3_2", "s_4"])

    def test_a_refusal_names_the_rule_and_the_construct(self):
        output = self.write("kept.gg", "as it was")
        for grammar, message in REFUSED:
            with self.subTest(message):
                done = harness.ggc("import", self.source(grammar), "-o", output)
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stderr, r"grammar.json:\d+:\d+: error: rule `odd-one`: ")
                self.assertIn(message, done.stderr)
                self.assertEqual(output.read_text(), "as it was")

    def test_other_files_are_refused(self):
        for text, message in [
            ("", "the text ends"),
            ('{"rules": [', "the text ends"),
            ("[1]", "is an object"),
            ('{"rules": 3}', "`rules` must be a list"),
            ('{"nodes": [{"v": "1"}]}', "this is a graph"),
            ("(function () { return {rules: []} })()", "transform.js"),
        ]:
            done = harness.ggc("import", self.write("bad.json", text))
            self.assertEqual((done.returncode, done.stdout), (1, ""), text)
            self.assertIn(message, done.stderr)

    def test_the_source_is_not_overwritten(self):
        source = self.source(ROOMS)
        self.assertEqual(harness.ggc("import", source, "-o", source).returncode, 2)
        self.assertEqual(json.loads(source.read_text()), ROOMS)

    def test_a_shared_label_is_refused_if_it_may_change(self):
        def rule(query, nodes, edges=(), **fields):
            lhs = {"node": [{"id": "a", "label": query}]}
            return {"lhs": lhs, "rhs": {"node": nodes, "edge": edges}, **fields}

        room, label = {"type": "room"}, {"$eval": "$a.label"}
        updated = {"id": "a", "update": {"n": 1}}
        twins = rule(room, [{"id": "a"}, {"label": label}])
        copies = rule(room, [{"id": "a"}, {"label": {"$assign": [{}, label]}}])
        onto_edge = rule(room, [{"id": "a"}], [["a", "a", label]])
        change_edge = {"lhs": {"node": [{"id": "a"}], "edge": [["a", "a", {}, "e"]]},
                       "rhs": {"edge": [{"id": "e", "update": {"n": 1}}]}}
        for stages, is_refused in [
            ([[twins, rule(room, [updated])]], True),
            ([[twins], [rule({"type": "ro+m"}, [updated])]], True),
            ([[rule(room, [updated, {"label": label}])]], True),
            ([[onto_edge, change_edge]], True),
            ([[rule(room, [updated, {"label": label}], limit=1)]], False),
            ([[twins, change_edge]], False),
            ([[twins, rule({"type": "key"}, [updated])]], False),
            ([[rule(room, [updated])], [twins]], False),
            ([[copies, rule(room, [updated])]], False),
        ]:
            grammar = {"stages": [{"rules": rules} for rules in stages]}
            done = harness.ggc("import", self.source(grammar))
            self.assertEqual(done.returncode, int(is_refused), (grammar, done.stderr))
            self.assertEqual("share `$a.label`" in done.stderr, is_refused)

    def test_nan_in_a_label_stops_the_run(self):
        grammar = imported(self.source(with_label({"$eval": "$a.label * 2"})), self.folder)
        done = harness.run(harness.build(grammar, self.folder), "-s", 1)
        self.assertEqual(done.returncode, 4)
        self.assertIn("NaN", done.stderr)

    def test_macros_become_slots(self):
        label = {
            "text": {"$macro": ["describe_room", "${a.id}"]},
            "key": {"$kdBundle": [{"$eval": "$$iter"}, "keyText"]},
            "pair": {"$kdBundle": [{"$eval": "$$iter"}, "pairId"]},
            "theme": {"$theme": []},
        }
        grammar = imported(self.source(with_label(label)), self.folder)
        self.assertEqual(
            next(graphs(grammar, 1, "--set", "theme=steampunk"))["nodes"][0]["value"],
            {"text": "[describe_room]", "key": "[describe_key]", "pair": "pair_0",
             "theme": "steampunk"},
        )


for case_path in sorted((CASES / "graphgram").glob("*.json")):
    harness.add_test(Importing, case_path.stem, Importing.check_case, case_path)
for shared in ("test", "sub", "dungeon", "level", "guide-skeleton", "guide-dungeon"):
    harness.add_test(Importing, f"their_{shared.replace('-', '_')}", Importing.check_shared, shared)

if __name__ == "__main__":
    unittest.main()
