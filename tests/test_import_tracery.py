"""`ggc import` of Tracery's grammars. The expected texts are those of Tracery 2."""

import json
import unittest
from collections import Counter

import harness
from import_fixture import graphs, imported, unlikely_counts

WORDS = ["owl", "Unicorn", "urn", "hour", "fox", "moth", "fly", "day", "it's a bee", "hope!"]
MODIFIED = {
    "a": "an owl|a Unicorn|an urn|a hour|a fox|a moth|a fly|a day|an it's a bee|a hope!",
    "s": "owls|Unicorns|urns|hours|foxes|mothes|flies|days|it's a bees|hope!s",
    "ed": "owled|Unicorned|urned|houred|foxed|mothed|flied|dayd|it's a beed|hope!ed",
    "firstS": "owls |Unicorns |urns |hours |foxes |mothes |flies |days |it'ses a bee|hope!s ",
    "capitalize": "Owl|Unicorn|Urn|Hour|Fox|Moth|Fly|Day|It's a bee|Hope!",
    "capitalizeAll": "Owl|Unicorn|Urn|Hour|Fox|Moth|Fly|Day|It'S A Bee|Hope!",
    "replace(o,00).a": "a 00wl|a Unic00rn|an urn|a h00ur|a f00x|a m00th|a fly|a day|an it's a bee"
                       "|a h00pe!",
}

# Each rule, and its one text.
RULES = {
    "[hero:Ann]#hero# [hero:Bo]#hero# [hero:POP]#hero#[hero:POP]": "Ann Bo Ann",
    "#[pet:cat]pet# #pet#": "cat dog",
    "#[#setThey#]they# #they#": "she she",
    "[#setThey#]#they.capitalize#": "She",
    "[tag:\\#one]#tag#": "#one",
    "\\[1\\] \\\\": "[1] \\",
    '"${x}" $\n{é}': '"${x}" $\n{é}',
    "#a# #if# #two words# #2# #rules# #save# #text# #start#": "A IF TW 2 R S T ST",
    "#nothing##missing# #late#[late:x]": "((missing)) ((late))",
    "no. #1": "no. 1",
}
SYMBOLS = {
    "pet": "dog", "setThey": ["[they:she]"], "a": "A", "if": "IF", "two words": "TW", "2": "2",
    "rules": ["R"], "save": "S", "text": "T", "start": "ST", "nothing": [],
}


class Tracery(harness.TestCase):
    def texts(self, grammar, seeds=1):
        path = imported(self.write("words.json", json.dumps(grammar)), self.folder)
        return [graph["nodes"][0]["value"] for graph in graphs(path, seeds)]

    def test_modifiers(self):
        grammar = {f"w{i}": word for i, word in enumerate(WORDS)}
        lines = ["|".join(f"#{symbol}.{modifier}#" for symbol in grammar) for modifier in MODIFIED]
        text = self.texts({**grammar, "origin": "\n".join(lines)})[0]
        self.assertEqual(text.split("\n"), list(MODIFIED.values()))

    def test_actions_escapes_and_names(self):
        grammar = {f"r{i}": [rule] for i, rule in enumerate(RULES)}
        origin = "|".join(f"#{symbol}#" for symbol in grammar)
        text = self.texts({**grammar, **SYMBOLS, "origin": origin})[0]
        self.assertEqual(text.split("|"), list(RULES.values()))

    def test_choices_are_even_and_saved_ones_stay(self):
        grammar = {
            "origin": ["[x:#bit#]#x##x#", "[y:p,q]#y##y#", "#tail#"],
            "bit": ["0", "1", "1"],
            "tail": ["", "", "", "[n:#tail#]long"],
        }
        expected = {"00": 4, "11": 8, "pp": 3, "pq": 3, "qp": 3, "qq": 3, "": 9, "long": 3}
        ours = Counter(self.texts(grammar, 3000))
        self.assertEqual(unlikely_counts(ours, {k: 10**6 * n for k, n in expected.items()}), [])

    def test_mistakes_name_the_symbol(self):
        for rule, code, message in [
            ("#origin.shout#", 1, "cannot translate the modifier `.shout`"),
            ("[a:b", 1, "too many `[`"),
            ("a]", 1, "too many `]`"),
            ("#a[b:c]d#", 1, "names two symbols"),
            ("[" * 99 + "]" * 99, 1, "limit of nesting"),
            (3, 1, "is a string"),
            ("#gone#", 0, "there is no symbol `gone`"),
            ("#1", 0, "is not closed"),
            ("[site:http://x]", 0, "the second `:`"),
        ]:
            done = harness.ggc("import", self.write("bad.json", json.dumps({"origin": [rule]})))
            self.assertEqual(done.returncode, code, rule)
            self.assertIn("symbol `origin`: ", done.stderr)
            self.assertIn(message, done.stderr)


if __name__ == "__main__":
    unittest.main()
