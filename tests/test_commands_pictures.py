"""DOT output, held against Graphviz itself."""

import json
import random
import unittest
from xml.etree import ElementTree

import harness
from commands_fixture import ProgramTest

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = ['"', "\\", "\\N", "\\l", "&amp;", "&", "<b>", "{a|b}", "%", "];", "/*", "é", "😀", "+"]


class Pictures(ProgramTest):
    grammar = """\
param whole = {};
measure dot = whole;
"""

    def draw(self, format, nodes, edges=(), *arguments):
        graph = json.dumps({"nodes": nodes, "edges": edges})
        dot = self.text("-f", "dot", "-i", "-", *arguments, input=graph)
        done = harness.run("dot", f"-T{format}", input=dot)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def captions(self, nodes, edges=()):
        """The lines of each node's caption, and then of each edge's."""
        picture = ElementTree.fromstring(self.draw("svg", nodes, edges))
        groups = {group.get("id"): group for group in picture.iter(f"{SVG}g")}
        names = [f"node{i + 1}" for i in range(len(nodes))]
        names += [f"edge{i + 1}" for i in range(len(edges))]
        return [[text.text for text in groups[name].iter(f"{SVG}text")] for name in names]

    def test_any_text_is_shown_as_it_is(self):
        chance = random.Random(1)
        texts = sorted({"".join(chance.choices(AWKWARD, k=4)) for _ in range(60)} | {*AWKWARD})
        for node_for in (
            lambda text: {"v": text},
            lambda text: {"v": texts.index(text), "value": {"type": text}},
            lambda text: {"v": texts.index(text), "value": {"dot": {"label": text}}},
            lambda text: {"v": text, "value": {"dot": {"shape": "record", text: text}}},
        ):
            self.assertEqual(self.captions([*map(node_for, texts)]), [[text] for text in texts])

    def test_control_characters_leave_the_svg_well_formed(self):
        shown = self.captions([{"v": "1", "value": "a\r\nb\0\x1b\uffff\tc"}])
        self.assertEqual(shown, [["a", "b\ufffd\ufffd\ufffd c"]])

    def test_a_value_longer_than_graphviz_can_scan(self):
        lines = ["é\\" * 50] * 300 + ["end"]
        nodes = [{"v": "1", "value": {"dot": {"label": "\n".join(lines), "comment": "x" * 40000}}}]
        self.assertEqual(self.captions(nodes), [lines])

    def test_captions(self):
        nodes = [{"v": "7"}, {"v": "keep", "value": {"type": "room", "danger": 2}}]
        edges = [{"v": "7", "w": "keep", "value": {"type": "path"}}, {"v": "7", "w": "7"}]
        expected = [["7"], ["keep", "room", "danger: 2"]]
        self.assertEqual(self.captions(nodes, edges)[:2], expected)
        self.assertCountEqual(self.captions(nodes, edges)[2:], [["path"], []])

    def test_plain_dot_honours_positions(self):
        places = [(0, 0), (3, 1), (1, 5), (-2, 0.5)]
        spelled = ["0,0!", "3,1", [1, 5], [-2, 0.5]]
        nodes = [{"v": i, "value": {"dot": {"pos": pos}}} for i, pos in enumerate(spelled)]
        lines = self.draw("plain", nodes, [{"v": 0, "w": 1}]).splitlines()
        found = [[*map(float, line.split()[2:4])] for line in lines if line.startswith("node")]
        for (x, y), (left, up) in zip(found, places):
            self.assertAlmostEqual(x - found[0][0], left, 3)
            self.assertAlmostEqual(y - found[0][1], up, 3)
        self.assertEqual(len(found), len(places))

    def test_a_pinned_corridor_is_straight(self):
        nodes = [{"v": x, "value": {"dot": {"pos": [x, 0]}}} for x in (0, 1)]
        lines = self.draw("plain", nodes, [{"v": 0, "w": 1}, {"v": 1, "w": 0}]).splitlines()
        edges = [line.split() for line in lines if line.startswith("edge")]
        heights = [float(y) for edge in edges for y in edge[5:12:2]]
        self.assertEqual(len(edges), 2)
        self.assertLess(max(heights) - min(heights), 0.03)

    def test_the_measure_dot_styles_the_whole_picture(self):
        picture = self.draw("svg", [{"v": 1}], [], "--set", 'whole={"bgcolor": "#123456"}')
        self.assertIn('fill="#123456"', picture)


if __name__ == "__main__":
    unittest.main()
