"""ggc lab: its figures against the generator's own output, and that nothing else changes them."""

from __future__ import annotations

import csv
import itertools
import json
import os
import shlex
import signal
import statistics
import subprocess
import time
import unittest
from collections import Counter
from pathlib import Path
from typing import Any

import harness
from harness import GGC, ROOT, ggc, succeed

MIXED, PLANTED = (ROOT / "tests" / "lab" / name for name in ("mixed.gg", "planted.gg"))
CACHE = harness.new_folder()

STUDY = f"""
grammar: {json.dumps(str(MIXED))}
corpus: {{id: v1, partitions: {{early: 1..300, late: [500..599, "18446744073709551615"]}}}}
variants: {{large: {{parameters: {{size: 5}}}}, usual: }}
"""


def canonical_form(graph: Any, ignored: str) -> Any:
    """By trying every order of the nodes."""
    labels = {node["v"]: json.dumps({k: v for k, v in node["value"].items() if k != ignored})
              for node in graph["nodes"]}
    return tuple(sorted(labels.values())), min(
        tuple(sorted((order.index(edge["v"]), order.index(edge["w"]), str(edge.get("value")))
                     for edge in graph["edges"]))
        for order in itertools.permutations(labels)
        if [labels[node] for node in order] == sorted(labels.values()))


class LabCase(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        os.environ["XDG_CACHE_HOME"] = str(CACHE)

    def lab(self, *words: harness.Argument, out: str = "out", code: int = 0) -> Any:
        done = ggc("lab", *words, "-o", out, cwd=self.folder)
        self.assertEqual(done.returncode, code, done.stderr)
        return json.loads((self.folder / out / "summary.json").read_text())

    def refuses(self, code: int, cause: str, *words: harness.Argument) -> None:
        self.assert_exits(ggc("lab", *words, cwd=self.folder), code, cause)

    def results(self, out: str) -> list[str]:
        """The files, less their timings."""
        summary, page, *rest = ((self.folder / out / name).read_text() for name in (
            "summary.json", "report.html", "measures.csv", "failures.jsonl"))
        self.assertNotIn('.js";', page, "part of an import would keep the script from running")
        key = '\n  "timings": '
        return [summary[:summary.index(key)], page[:page.index(key)],
                page[page.index(',"levels":['):], *rest]

    def reproduces(self, failure: Any) -> None:
        done = ggc(*shlex.split(failure["command"])[1:], cwd=self.folder)
        self.assertIn(done.returncode, (3, 4))
        self.assertIn(failure["message"], done.stderr)


class Figures(LabCase):
    def test_agree_with_the_generator(self) -> None:
        summary = self.lab(MIXED, "--seeds", "1..400")
        lines = ggc("run", MIXED, "-s", 1, "-n", 400, "--evidence").stdout.splitlines()
        graphs = [json.loads(line) for line in lines]
        self.assertEqual((summary["seeds"], summary["admitted"], summary["rejected"]),
                         (400, len(graphs), 400 - len(graphs)))
        evidence = [graph["value"]["evidence"] for graph in graphs]
        repairs = [sum(gate["repairs"] for gate in each["gates"]) for each in evidence]
        raw = sum(not (each["retries"] or count) for each, count in zip(evidence, repairs))
        self.assertEqual(summary["validity"], {"raw": raw / 400, "admitted": len(graphs) / 400,
                                               "repaired": (len(graphs) - raw) / 400})
        with open(self.folder / "out" / "measures.csv", newline="") as file:
            rows = [row for row in csv.DictReader(file) if row["outcome"] == "admitted"]
        for row, graph, count in zip(rows, graphs, repairs):
            measures = graph["value"]["measures"]
            self.assertEqual(
                (row["seed"], float(row["share"]), row["mood"].lstrip("'"), row["measure.seed"],
                 int(row["edges"]), int(row["repairs"]), int(row["attempts"]) - 1),
                (graph["value"]["seed"], measures["share"], measures["mood"],
                 str(measures.get("seed", "")), len(graph["edges"]), count,
                 graph["value"]["evidence"]["retries"]))
        self.assertEqual(summary["measures"]["mood"]["values"],
                         Counter(graph["value"]["measures"]["mood"] for graph in graphs))
        for key, ignored in (("with_cosmetic", ""), ("without_cosmetic", "text")):
            found = summary["duplicates"][key]
            self.assertEqual(found["distinct"], len({canonical_form(g, ignored) for g in graphs}))
            self.assertTrue(0 < found["canonised"] < len(graphs))
        trace = ggc("run", MIXED, "-s", 1, "-n", 400, "-f", "none", "-v").stderr
        for rule in summary["rules"][:2]:
            self.assertEqual(rule["firings"], trace.count(rule["rule"]))

    def test_more_rows_than_memory_holds(self) -> None:
        self.write("many.gg", "var x = roll(1, 60000); start (a: x); measure m = x / 7 - 50;")
        summary = self.lab("many.gg", "--seeds", "1..70000")
        with open(self.folder / "out" / "measures.csv", newline="") as file:
            values = sorted(float(row["m"]) for row in csv.DictReader(file))
        found = summary["measures"]["m"]
        self.assertEqual([found[key] for key in ("min", "p1", "p50", "p999", "max", "distinct")],
                         [*(values[i] for i in (0, 699, 34999, 69929, -1)), len(set(values))])
        self.assertAlmostEqual(found["mean"], statistics.fmean(values))
        self.assertAlmostEqual(found["deviation"], statistics.pstdev(values))
        self.assertEqual(sum(found["histogram"]["counts"]), 70000)
        found = summary["duplicates"]["with_cosmetic"]
        self.assertEqual((found["distinct"], found["canonised"]), (len(set(values)), 0))

    def test_nauty_parts_what_hashes_cannot(self) -> None:
        self.write("rings.gg", """
            var two = roll(0, 1) == 1;
            start "S";
            (s: "S") => (a: 0) -> (b: 0) -> (c: 0) -> a, (d: 0) -> (e: 0) -> (f: 0) -> d where two;
            (s: "S") => (a: 0) -> (b: 0) -> (c: 0) -> (d: 0) -> (e: 0) -> (f: 0) -> a where !two;
            """)
        found = self.lab("rings.gg", "--seeds", "1..50")["duplicates"]["with_cosmetic"]
        self.assertEqual((found["distinct"], found["canonised"]), (2, 2))

    def test_graphs_with_many_like_parts(self) -> None:
        """Hubs with leaves, rings of 3 or 6 on them and pairs beside them, made in any order."""
        self.write("parts.gg", """
            param leaves = 3;
            start #hub;
            stage grow limit leaves + 3 {
              (h: #hub) => h -> #leaf limit leaves;
              (h: #hub) => h, (a: #pair) -> (b: #pair) -> a limit 1;
              (h: #hub) => h -> (a: 0) -> (b: 0) -> (c: 0) -> a, h -> b, h -> c limit 2;
              (h: #hub) => h -> (a: 0) -> (b: 0) -> (c: 0) -> (d: 0) -> (e: 0) -> (f: 0) -> a,
                           h -> b, h -> c, h -> d, h -> e, h -> f limit 1;
            }
            measure parts = [count(#leaf), count(#pair), count((a: 0) -> (b: 0) -> (c: 0) -> a),
                             count((a: 0))];""")
        for leaves, seeds in (3, "1..300"), (3000, "1..4"):
            summary = self.lab("parts.gg", "--seeds", seeds, f"--set=leaves={leaves}", "--fresh")
            self.assertEqual(summary["duplicates"]["with_cosmetic"]["distinct"],
                             len(summary["measures"]["parts"]["values"]))

    def test_a_list_in_a_list_keeps_labels_apart(self) -> None:
        self.write("lists.gg", "var x = roll(1, 3); start (a: {of: [x, [x]]});")
        found = self.lab("lists.gg", "--seeds", "1..50")["duplicates"]["with_cosmetic"]
        self.assertEqual(found["distinct"], 3)

    def test_a_failure_reproduces_from_any_folder(self) -> None:
        self.write("it's here/a \"b\".gg", 'param word = ""; gate no: word == "" || !exists(#in);')
        self.write("it's here/in.json", '{"nodes": [{"v": "1", "value": {"type": "in"}}]}')
        self.lab("it's here/a \"b\".gg", "--seeds", "18446744073709551615", "--set", "word=$a 'b'",
                 "-i", "it's here/in.json")
        failure = json.loads((self.folder / "out" / "failures.jsonl").read_text())
        for each in failure, failure["shrunk"]:
            done = ggc(*shlex.split(each["command"])[1:], cwd=self.folder / "out")
            self.assertEqual(done.returncode, 3, done.stderr)

    def test_a_parameter_that_decides_a_rare_failure_or_a_var_lives(self) -> None:
        self.write("rare.gg", """
            param doom = 1234; param told = 1; param idle = 1;
            var luck = roll(1, 20000); var tale = told;
            gate spared: luck != 7 || doom != 1234;""")
        summary = self.lab("rare.gg", "--seeds", "1..40000")
        self.assertGreater(summary["rejected"], 0)
        self.assertEqual(summary["sensitivity"]["dead"], ["idle"])

    def test_idle_forms_of_a_rule_come_last(self) -> None:
        self.write("forms.gg", """
            stage a limit 1 { for tag in ["START", "no"] { rule r: (x: tag) => (x: "done"); } }
            stage b { rule own: (x: #ghost) => (x: "laid"); }""")
        self.assertEqual(self.lab("forms.gg", "--seeds", "1")["never_fired"], ["b/own", "a/r#2"])

    def test_the_librarys_spare_cases_are_not_called_idle(self) -> None:
        self.write("spare.gg", """
            use std.dungeon;
            init_start_goal_stage(); approach_stage(1); goal_lock_stage();
            stage grow limit 1 { midpoint_room(); puzzle_choice(); }""")
        summary = self.lab("spare.gg", "--seeds", "1")
        self.assertEqual(summary["never_fired"], ["grow/puzzle_choice"])

    def test_failures_reproduce_and_shrink(self) -> None:
        classes = self.lab(MIXED, "--seeds", "1..400", "--set", "size=5")["failures"]
        text = (self.folder / "out" / "failures.jsonl").read_text()
        lines = harness.json_lines(text)
        self.assertEqual(Counter(line["class"] for line in lines),
                         {each["class"]: each["count"] for each in classes})
        for failure in [*lines[-3:], *classes, *(each["shrunk"] for each in classes)]:
            self.reproduces(failure)
        least = {each["class"]: each["shrunk"]["parameters"]["size"] for each in classes}
        self.assertEqual((least["gate:rich"], least["fault:mixed.gg:18"]), (0, 2))

    def test_planted_flaws(self) -> None:
        summary = self.lab(PLANTED, "--seeds", "1..1000000" if harness.SWEEP else "100001..130000")
        (failure,) = summary["failures"]
        self.assertEqual((failure["class"], summary["never_fired"]), ("gate:lucky", ["grow/haunt"]))
        self.assertEqual(summary["sensitivity"]["dead"], ["mood"])
        self.assertLess(failure["shrunk"]["parameters"]["rooms"], 6)
        self.reproduces(failure)

    def test_fallback_endless_stage_and_map(self) -> None:
        self.write("odd.gg", """
            var luck = roll(1, 4);
            fallback 1;
            start #room;
            stage endless when luck == 1 { (a: #room) => a -> #room; }
            gate lucky: luck != 2;
            map { blank(8, 8); paint(luck == 3 ? "rock" : "floor"); place("gem"); }""")
        summary = self.lab("odd.gg", "--seeds", "1..60")
        self.assertTrue(summary["fallbacks"] and summary["outcomes"]["map"])
        self.assertIn("never ends", json.dumps(summary["failures"]))
        for failure in summary["failures"]:
            self.reproduces(failure)
        found = harness.succeed(harness.GGC, "lab", "find", self.folder / "odd.gg", "--seeds",
                                "1..60", "--where", "nodes > 0", "-n", 60)
        self.assertEqual(len(found.splitlines()), summary["admitted"])


class Sameness(LabCase):
    def test_threads_and_shards_under_gnu_parallel(self) -> None:
        self.write("study.yaml", STUDY)
        summary = self.lab("study.yaml", "-j", 1, out="one")
        self.assertEqual(summary["variants"]["large"]["partitions"]["late"]["seeds"], 101)
        self.lab("study.yaml", "-j", 5, out="five")
        self.assertEqual(self.results("five"), self.results("one"))
        succeed("parallel", GGC, *"lab study.yaml -j 1 -q --shard {}/3 -o s/{} ::: 1 2 3".split(),
                cwd=self.folder, env={"PARALLEL_HOME": str(self.folder)})
        succeed(GGC, "lab", "merge", 3, 1, 2, "-o", "../merged", cwd=self.folder / "s")
        self.assertEqual(self.results("merged"), self.results("one"))

    def test_killed_and_resumed(self) -> None:
        words = [str(MIXED), "--seeds", "1..30000"]
        self.lab(*words, out="whole")
        rows = self.folder / "out" / "rows.bin"
        for ending in (signal.SIGKILL, signal.SIGINT):
            enough = 999 + (rows.stat().st_size if rows.exists() else 0)
            with subprocess.Popen([str(GGC), "lab", *words, "-qo", "out"], cwd=self.folder) as run:
                while run.poll() is None and not (rows.exists() and rows.stat().st_size > enough):
                    time.sleep(0.001)
                run.send_signal(ending)
        # As a machine that lost its power might leave it.
        rows.write_bytes(rows.read_bytes()[:-300] + bytes(77))
        self.assertIn("resuming after", ggc("lab", *words, "-o", "out", cwd=self.folder).stderr)
        self.assertEqual(self.results("out"), self.results("whole"))

    def test_merging_refuses(self) -> None:
        for out, shard in dict(a="1/2", b="2/2", c="2/3").items():
            self.lab(MIXED, "--seeds", "1..60", "--shard", shard, out=out)
        self.lab(PLANTED, "--seeds", "1..60", "--shard", "2/2", out="other")
        self.lab(MIXED, "--seeds", "1..60", "--shard", "2/2", "--set", "size=3", out="set")
        os.truncate(self.folder / "b" / "rows.bin", 500)
        for folders, cause in {"a": "gap", "b": "gap", "a a b": "overlap", "a b c": "overlap",
                               "a other": "another grammar", "a set": "another study",
                               "a b": "unfinished", "a nothing": "no folder of results"}.items():
            self.refuses(1, cause, "merge", *folders.split(), "-o", "out")
        self.refuses(2, "would replace", "merge", "a", "b", "-o", "a")
        self.assertFalse((self.folder / "out").exists())

    def test_a_folder_keeps_its_results(self) -> None:
        self.lab(MIXED, "--seeds", "1..20")
        before = self.results("out")
        self.refuses(2, "another grammar", PLANTED, "--seeds", "1..20", "-o", "out")
        self.refuses(2, "another study", MIXED, "--seeds", "1..21", "-o", "out")
        self.refuses(2, "shard 1/1", MIXED, "--seeds", "1..20", "--shard", "1/2", "-o", "out")
        self.assertEqual(self.results("out"), before)
        self.assertEqual(self.lab(PLANTED, "--seeds", "1..5", "--fresh")["seeds"], 5)
        self.write("mine/report.html", "mine")
        self.refuses(2, "unknown origin", MIXED, "-o", "mine")


class Studies(LabCase):
    def test_thresholds_and_fixtures_set_the_exit_code(self) -> None:
        for code, more in [
            (0, "thresholds: {validity.raw: {min: 0.5}, timings.microseconds.p50: {max: 1e9}}"),
            (3, "thresholds: {variants.large.partitions.early.rejected: {max: 0}}"),
            (3, "thresholds: {failures: {max: 0}}"),
            (0, "thresholds: {measures.mood.values.grim: {max: 0}}"),
            (3, "thresholds: {measures.mood.values.grim: {min: 1}}"),
            (0, "fixtures: {tiny: {parameters: {size: 0}, expect: admitted}}"),
            (3, "fixtures: {tiny: {parameters: {size: 0}, expect: 'gate:leafy'}}"),
        ]:
            self.write("study.yaml", "\ufeff" + (STUDY + more).replace("\n", "\r\n"))
            self.assertEqual(self.lab("study.yaml", code=code)["passed"], code == 0)

    def test_a_corpus_is_frozen(self) -> None:
        self.write("study.yaml", STUDY)
        summary = self.lab("study.yaml", "--partition", "late")
        self.assertEqual((summary["seeds"], list(summary["partitions"])), (202, ["late"]))
        pinned = STUDY.replace("id: v1", "digest: " + summary["corpus"]["digest"])
        self.assertEqual(self.lab(self.write("study.yaml", pinned), "--fresh")["seeds"], 802)
        self.write("study.yaml", pinned.replace("300", "301"))
        self.refuses(1, "have changed", "study.yaml", "-o", "out")

    def test_bad_input(self) -> None:
        for text, cause in {
            STUDY + "treshold: 1": "unknown key `treshold`",
            STUDY + "thresholds: {validity.rwa: {min: 1}}": "did you mean `raw`",
            STUDY + "thresholds: {variants.large.measures.mod.p50: {min: 1}}": "mean `mood`",
            STUDY + "thresholds: {timings.microseconds: {max: 1}}": "that is no number",
            STUDY + "thresholds: {rejected: 0}": "thresholds.rejected: expected numbers",
            STUDY.replace("500..", "300.."): "the seed 300 is in both",
            STUDY.replace('"18446744073709551615"', "1e19"): "in quotes",
            STUDY.replace("size: 5", "size: 500"): "variants.large.parameters: the parameter size",
            "seeds: 1..5": "no `grammar`",
        }.items():
            self.refuses(1, cause, self.write("study.yaml", text), "-o", "unmade")
        for words in ("--seeds 5..1", "--seeds x", "--shard 0/2", "--shard 3/2", "-j x",
                      "--set no=1"):
            self.refuses(2, "error", MIXED, *words.split(), "-o", "unmade")
        self.assertFalse(Path(self.folder, "unmade").exists())


if __name__ == "__main__":
    unittest.main()
