"""Imported JavaScript means what it means in Node.js, on every pair of some awkward values."""

import itertools
import json
import random
import shutil
import unittest

import harness
from import_fixture import graphs, imported

MISSING = object()
VALUES = [
    MISSING, None, True, False, 0, 1, -2.5, 7, "", "0", " 07 ", "-.5e1", "12px", "ab", "a,b", [],
    [7], ["a", [1, None]], {}, {"length": 2, "ab": 1},
]

EXPRESSIONS = """
X; !X; -X; +X; typeof X; typeof (X - 1); X + Y; X + 1; X + ''; 'n' + X + Y; X + Y + 'n'; X - Y
X * 2 + 1; X % Y; -(X % 2); X < Y; X <= 1; X > Y; X >= 'a'; !(X + 1 < 5); X == Y; X != 0; X === Y
X !== 'ab'; X == null; X != undefined; X * 1 !== X * 1; X || Y; X && Y; X ?? Y; X - 1 || Y
(X || 0) + 1; X ? Y : 3; (X ? Y - 1 : 'no') + 1; X && Y || 'neither'; !!X + !!Y; X?.length
X?.[0]; X?.ab; X?.[Y]; `${X}/${Y}`; [X, Y] + ''; ({k: X}).k; Math.floor(X); Math.round(X)
Math.max(X, Y, 1); Math.abs(X) + Math.sign(Y); Math.trunc(X); X ** 2; Math.sqrt(X); Number(X)
Boolean(X); isNaN(X); parseInt(X, 10); parseFloat(X); Array.isArray(X); Object.keys(X ?? {}).length
/^a|7/.test(X); String(X).toUpperCase(); String(X).trim(); String(X).startsWith(Y)
String(X).endsWith(Y); String(X).indexOf(Y); String(X).slice(Y); String(X).substring(Y, 1)
String(X).charAt(Y); String(X).split(',').join('+'); String(X)[1]; 'ab'.repeat(2).length
[0, 'ab', null].includes(X); [1, 7].some(n => n == X); [0, 1].every(n => n < X)
[0, 1, 7].filter(n => n - X).length; [1].concat(X).length; 'ab' in Object.assign({}, {ab: 1})
[0, ...String(X), ...[Y]].length; String(X).replace(Y, '-')
(() => { const n = X; if (n > 1) { return 'big' } else if (n) return 'small'; })()
"""
# Where a label would have to hold infinity, the run stops.
CONDITIONS_ONLY = ["X / Y > 1", "!(X / Y < 0)", "X / Y"]

ORACLE = """
const [codes, labels] = JSON.parse(require('fs').readFileSync(0));
const functions = codes.map(code => new Function('$a', `return (${code})`));
console.log(JSON.stringify(labels.map(label => functions.map(f => f({label})))));
"""


def random_expression(draw, depth):
    if depth == 0:
        return draw.choice(["X", "Y", "X", "Y", "0", "2", "'1'", "'ab'", "null", "true"])
    left, right, third = (random_expression(draw, draw.randrange(depth)) for _ in range(3))
    operator = draw.choice("+ + - * % < >= == === != && || ?? ? !".split())
    if operator == "!":
        return f"(!{left})"
    return f"({left} ? {right} : {third})" if operator == "?" else f"({left} {operator} {right})"


@unittest.skipUnless(shutil.which("node"), "Node.js is not installed")
class JavaScript(harness.TestCase):
    def check(self, expressions, conditions):
        """Each expression as a label's text, and each condition as a `where`."""
        codes = [f"String({code})" for code in expressions]
        codes += [f"[0].some(_ => {code})" for code in conditions]
        codes = [code.replace("X", "$a.label.x").replace("Y", "$a.label.y") for code in codes]
        labels = [
            {key: value for key, value in zip("xy", pair) if value is not MISSING}
            for pair in itertools.product(VALUES, VALUES)
        ]
        rule = {
            "lhs": {"node": [{"id": "a", "label": {"$test": "l => !Array.isArray(l)"}}]},
            "rhs": {"node": [{"id": "a", "label": {"$eval": codes}}]},
        }
        source = self.write("code.json", json.dumps({"rules": [rule]}))
        nodes = [{"v": str(i), "value": label} for i, label in enumerate(labels)]
        start = self.write("start.json", json.dumps({"nodes": nodes, "edges": []}))
        ours = next(graphs(imported(source, self.folder), 1, "-i", start))["nodes"]
        theirs = harness.succeed("node", "-e", ORACLE, input=json.dumps([codes, labels]))
        wrong = {
            code: f"{label} gives {got!r}, not {expected!r}"
            for label, node, row in zip(labels, ours, json.loads(theirs))
            for code, got, expected in zip(codes, node["value"], row)
            if got != expected
        }
        self.assertEqual(len(ours[0]["value"]), len(codes))
        self.assertFalse(wrong, json.dumps(wrong, indent=1))

    def test_each_construct(self):
        lines = EXPRESSIONS.strip().splitlines()
        expressions = [code for line in lines[:-1] for code in line.split("; ")] + lines[-1:]
        self.check(expressions, [*harness.sample(expressions, 20), *CONDITIONS_ONLY])

    def test_random_expressions(self):
        for seed in harness.sample(range(20), 1):
            draw = random.Random(seed)
            expressions = [random_expression(draw, 3) for _ in range(20)]
            self.check(expressions, expressions)


if __name__ == "__main__":
    unittest.main()
