"""Files at the edge of what ggc reads: text as people save it, and its own output at the limits."""

import json
import unittest

import harness


def nested(depth):
    return "[" * depth + "]" * depth


class Files(harness.TestCase):
    def test_a_text_file_loads_as_its_lines(self):
        lines = ["..##", " # x: 1", "", "é"]
        saved = ["\n".join(lines), "\ufeff" + "\r\n".join(lines) + "\r\n\r\n", "\r".join(lines)]
        expected = json.dumps(lines, ensure_ascii=False)
        for text in saved:
            self.write("rows.TXT", text)
            grammar = self.write(
                "rows.gg", f'require split(load("rows.TXT"), "\\n") == {expected} else "misread";')
            harness.succeed(harness.GGC, "check", grammar)
        self.write("rows.TXT", "x" * (17 << 20))
        self.assertIn("limit of 16 MiB", harness.ggc("check", grammar).stderr)

    def test_a_graph_file_with_values_at_their_limits_is_read_back(self):
        program = harness.build(self.write("full.gg", """
            param deep = [];
            param doublings = 23;
            var first = fold(t + t for i in 1..doublings from t = "x");
            var second = first;
            var kept = deep;
            start (s: #start) -> #win;
            measure one = first;
            measure two = second;
            measure size = [len(first), len(second), len(kept)];
            measure whole = deep;
        """), self.folder)
        graph = self.folder / "full.json"
        harness.succeed(program, "-s", 7, "--set", f"deep={nested(256)}", "--evidence", "-o", graph)
        again = harness.succeed(program, "-s", 1, "--set", "doublings=1", "-i", graph)
        self.assertIn(f'"size":[{2**23},{2**23},1]', again)
        self.assertIn(f'"kept":{nested(256)}', again)
        story = json.loads(harness.succeed(harness.GGC, "story", graph))
        self.assertEqual(story["meta"]["seed"], 7)

        too_deep = f'{{"nodes":[],"edges":[],"value":{{"vars":{{"kept":{nested(257)}}}}}}}'
        self.assertIn("limit of depth 256", harness.run(program, "-i", "-", input=too_deep).stderr)

    def test_an_error_among_graphs_has_the_line_of_the_file(self):
        graph = '{"nodes": [{"v": 1, "value": {"type": "start"}}], "edges": []}\n'
        done = harness.ggc("qc", "-", input=graph * 2 + '\n{"nodes": 1}\n')
        self.assertIn('<stdin>:4:11: error: "nodes" must be a list', done.stderr)

    def test_yaml_pasted_from_a_page_is_told_what_came_with_it(self):
        grammar = self.write("pasted.gg", 'const A = load("a.yaml");')
        for text, cause in [("a: 1\nb:\u00a02\nc: 3\n", "line 2 has a no-break space"),
                            ("```yaml\na: 1\n```\n", "a Markdown fence")]:
            self.write("a.yaml", text)
            self.assertIn(cause, harness.ggc("check", grammar).stderr)

    def test_utf16_is_named_with_or_without_its_mark(self):
        graph = self.folder / "graph.json"
        for encoding in "utf-16", "utf-16-le", "utf-16-be":
            graph.write_bytes('{"nodes": [], "edges": []}'.encode(encoding))
            for command in "qc", "story":
                self.assertIn("is UTF-16; save it as UTF-8", harness.ggc(command, graph).stderr)


if __name__ == "__main__":
    unittest.main()
