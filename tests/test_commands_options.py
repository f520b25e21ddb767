"""The options and exit codes of a generated program."""

import json
import re
import subprocess
import unittest

import harness
from commands_fixture import ProgramTest

LAST_SEED = 2**64 - 1


def seeds_of(text):
    return [int(json.loads(line)["value"]["seed"]) for line in text.splitlines()]


class Options(ProgramTest):
    def test_help_lists_parameters_stages_and_options(self):
        text = self.text("--help")
        self.assertRegex(text, r"size +number in 0\.\.100000000 \(default: 3\)\n +how many rooms")
        self.assertRegex(text, r'theme +string \(default: "cave"\)')
        self.assertRegex(text, r"lit +boolean \(default: false\)")
        self.assertIn("  0  grow\n  1  paint\n", text)
        self.assertEqual(self.text("-h"), text)
        manual = (harness.ROOT / "docs" / "command-line.md").read_text()
        for option in re.findall(r"--[a-z-]+", text):
            self.assertIn(option, manual)

    def test_every_spelling_of_an_option(self):
        expected = self.text("-s", 255)
        self.assertEqual(seeds_of(expected), [255])
        self.assertNotEqual(self.graph()["nodes"], json.loads(expected)["nodes"])
        for words in (["-s255"], ["--seed", 255], ["--seed=255"], ["-s", "0xFF"], ["-vs255"]):
            self.assertEqual(self.text(*words), expected, words)

    def test_a_default_seed_is_reported_and_can_be_used_again(self):
        first, second = self.generate(), self.generate()
        self.assertRegex(first.stderr, r"^seed \d+\n$")
        self.assertNotEqual(first.stderr, second.stderr)
        again = self.generate("-s", first.stderr.split()[1])
        self.assertEqual((again.stdout, again.stderr), (first.stdout, ""))

    def test_count_gives_each_seed_its_own_graph(self):
        self.assertEqual(self.text("-n", 3), "".join(self.text("-s", s) for s in (1, 2, 3)))

    def test_seeds_wrap(self):
        text = self.text("-s", LAST_SEED - 1, "-n", 4, "-j", 2)
        self.assertEqual(seeds_of(text), [LAST_SEED - 1, LAST_SEED, 0, 1])

    def test_jobs_keep_the_order(self):
        for work in (["-n", "5e3"], ["-n", 7, "--set", "size=9000"], ["-n", 300, "-f", "dot"]):
            expected = self.text(*work)
            for jobs in (0, 2, 16):
                self.assertTrue(self.text(*work, "-j", jobs) == expected, (work, jobs))

    def test_a_job_with_more_than_it_may_hold_waits_its_turn(self):
        node = {"v": "1", "value": "x" * 1000000}
        source = self.write("in.json", json.dumps({"nodes": [{**node, "v": i} for i in range(18)]}))
        work = ["-n", 3, "-i", source]
        self.assertTrue(self.text(*work, "-j", 3) == self.text(*work))

    def test_jobs_without_threads(self):
        source = self.write("rooms.gg", self.grammar)
        runtime = harness.ROOT / "runtime"
        flags = ["-DGGRT_THREADS=0", "-I", runtime, runtime / "cli" / "batches.c"]
        program = harness.build(source, self.folder, flags=flags)
        self.assertEqual(harness.succeed(program, "-s1", "-n50", "-j4"), self.text("-n50"))

    def test_set(self):
        graph = self.graph("--set", "size=9", "--set=size=5", "--set", 'extra={"a": [1]}')
        self.assertEqual(len(graph["nodes"]), 6)
        self.assertEqual(graph["value"]["measures"]["settings"], ["cave", {"a": [1]}, False])

    def test_a_number_may_begin_with_its_point(self):
        self.assertEqual(self.text("--set", "size=.5e1", "--max-memory", ".5G"),
                         self.text("--set", "size=5"))
        self.assertIn("not -0.25", self.generate("--set", "size=-.25").stderr)
        for typed in ".", "-.", ".e1", ".5x":
            self.assertIn(f'not "{typed}"', self.generate("--set", f"size={typed}").stderr)

    def test_set_takes_plain_text_for_a_string(self):
        cases = {"ice cave": "ice cave", "12": "12", "": "", "a=é": "a=é", '"a\\n"': "a\n"}
        for typed, meant in {**cases, '"open': '"open', '"a" b': '"a" b'}.items():
            measures = self.graph("--set", f"theme={typed}")["value"]["measures"]
            self.assertEqual(measures["settings"][0], meant)

    def test_limit(self):
        self.assertEqual(self.graph("-L", 2)["value"]["steps"], 2)
        self.assertEqual(self.graph("--limit", 0)["value"]["steps"], 0)

    def test_stages_can_be_run_one_at_a_time(self):
        grown = self.text("-S", "grow")
        self.assertEqual(json.loads(grown)["nodes"][1]["value"], {"type": "room"})
        self.assertEqual(self.text("--stage", 0), grown)
        painted = self.graph("-S", "paint", "-i", "-", input=grown)
        self.assertEqual(painted["nodes"], self.graph()["nodes"])

    def test_jobs_share_the_input_and_the_parameters(self):
        source = self.write("in.json", '{"nodes": [{"v": "gate", "value": {"type": "start"}}]}')
        work = ["-i", source, "-n", 200, "--set", "theme=ice"]
        self.assertEqual(self.text(*work, "-j", 4), self.text(*work))

    def test_a_bad_input_is_named_with_its_place(self):
        source = self.write("in.json", '{"nodes": [\n  {"v": "a"},\n  {"v": "a"}\n]}')
        message = f'{source}:3:9: error: there is already a node "a"\n'
        self.assert_fails(self.generate("-i", source), 1, message)
        several = self.generate("-i", "-", input=self.text("-n", 2))
        self.assert_fails(several, 1, "<stdin>:2:1: error: a second graph")
        self.assert_fails(self.generate("-i", self.folder / "none.json"), 1, "none.json: No such")
        self.assert_fails(self.generate("-i", self.folder), 1, "Is a directory")

    def test_an_endless_input_is_refused(self):
        done = self.generate("-i", "/dev/zero", "--max-memory", "1M")
        self.assert_fails(done, 4, "/dev/zero", "--max-memory")

    def test_formats(self):
        dot, graph = self.text("-f", "dot"), self.text()
        self.assertIn('digraph "rooms" {', dot)
        self.assertEqual(self.text("--format", "none"), "")
        names = {"a.dot": dot, "a.GV": dot, "a.json": graph, "a.none": graph, "dot": graph}
        for name, expected in names.items():
            self.text("-o", self.folder / name)
            self.assertEqual((self.folder / name).read_text(), expected, name)
        self.text("-o", self.folder / "a.dot", "-f", "json")
        self.assertEqual((self.folder / "a.dot").read_text(), graph)

    def test_bad_usage(self):
        cases = {
            "--sed 1": "unknown option `--sed`; did you mean `--seed`?",
            "--max_steps=5": "unknown option `--max_steps`; did you mean `--max-steps`?",
            "-output x": "did you mean `--output`?",
            "-x": f"unknown option `-x`; see `{self.program} --help`",
            "--help=me": "--help takes no value",
            "-s": "--seed needs a value",
            "-s -1": "--seed takes a whole number from 0 to 18446744073709551615, not `-1`",
            f"-s {LAST_SEED + 1}": "--seed takes",
            "-s 1.5": "--seed takes",
            "--seed=": "--seed takes",
            "-n 0": "--count takes a whole number from 1",
            "-j 5000": "--jobs takes",
            "-L many": "--limit takes",
            "--max-steps 0": "--max-steps takes",
            "--max-memory 5X": "--max-memory takes a size",
            "--max-memory M": "--max-memory takes a size",
            "--output=": "--output takes a file's name",
            "-f jsno": "unknown format `jsno`; did you mean `json`?",
            "-f svg": "use `ggc run`",
            "-o maze.png": "png needs Graphviz",
            "-S pain": "unknown stage `pain`; did you mean `paint`?",
            "-S 2": "unknown stage `2`",
            "--set size": "--set takes NAME=VALUE",
            "--set szie=1": "unknown parameter `szie`; did you mean `size`?",
            "--set size=-1": "size must be a number from 0 to 100000000, not -1",
            "--set lit=1": "lit must be true or false",
            "--set lit=True": 'lit must be true or false, not "True"',
            "--set size=big": 'size must be a number from 0 to 100000000, not "big"',
            "-o maze.JPG": "no format has the extension .JPG",
            "--set extra={": "parameter extra",
            "--set theme=\udcff": "not UTF-8",
            "size=3": "--set",
            "-- -s": "unexpected `-s`",
            "--" + "é" * 5000: "éé...`",
        }
        for words, message in cases.items():
            with self.subTest(words[:20]):
                self.assert_fails(self.generate(*words.split(), cwd=self.folder), 2, message)
        self.assertEqual(list(self.folder.iterdir()), [])


class Trace(ProgramTest):
    grammar = """\
start "A" -> "B";
stage first limit 1 {
  rule light: (a: "A") -[e]-> b => (a: "C") -[e]-> b;
  "B" => "C" weight 3;
}
stage never when false { a => a; }
fallback 9;
attempt 2 { gate linked: exists(_ -> _ -> _); }
"""

    def trace(self, *arguments):
        done = self.generate("-s", 1, *arguments)
        return done.stderr.replace(f"{self.program.parent}/", "")

    def test_steps_name_their_rule_site_and_chance(self):
        steps = set(re.findall(r"step 1: (.*)", self.trace("-v", "-n", 40, "-j", 4)))
        light = "rule light (test.gg:3) at a=1 b=2 e=1->2, chance 25%"
        self.assertEqual(steps, {light, "rule (test.gg:4) at _=2, chance 75%"})

    def test_stages_gates_and_tries(self):
        lines = self.trace("--verbose").splitlines()
        self.assertEqual(lines[:2], ["seed 1", "stage first (test.gg:2)"])
        self.assertRegex(lines[3], "^  ended after 1 step: .*limit")
        expected = [
            "stage never (test.gg:6) is skipped",
            "gate linked (test.gg:8) failed",
            "attempt (test.gg:8) starts over: try 2",
            "gate linked (test.gg:8) failed",
            "falling back to seed 9",
        ]
        self.assertEqual(lines[4:9], expected)

    def test_twice_shows_every_site(self):
        expected = [
            "    could be rule light (test.gg:3) at a=1 b=2 e=1->2, weight 1, chance 25%",
            "    could be rule (test.gg:4) at _=2, weight 3, chance 75%",
        ]
        self.assertEqual(self.trace("-vv").splitlines()[2:4], expected)
        self.assertNotIn("could be", self.trace("-v"))

    def test_an_input_keeps_its_names(self):
        source = self.write("in.json", '{"nodes": [{"v": "town hall", "value": "B"}]}')
        self.assertIn('at _="town hall", chance 100%', self.trace("-v", "-i", source))

    def test_one_stage_meets_no_gate_and_tracing_changes_nothing(self):
        work = ["-S", "first", "-n", 20]
        self.assertEqual(self.text(*work, "-vv"), self.text(*work))


class FailingSeeds(ProgramTest):
    grammar = """\
param sides = 3;
var die = roll(1, sides);
gate lucky: die != 2;
measure inverse = 1 / (die - 3);
"""

    def test_the_rest_go_on_and_the_highest_code_wins(self):
        alone = [self.generate("-s", seed) for seed in range(1, 31)]
        self.assertEqual({done.returncode for done in alone}, {0, 3, 4})
        summary = f"error: {sum(done.returncode > 0 for done in alone)} of 30 seeds failed\n"
        for jobs in (1, 3):
            together = self.generate("-s", 1, "-n", 30, "-j", jobs)
            self.assertEqual(together.returncode, 4)
            self.assertEqual(together.stdout, "".join(done.stdout for done in alone))
            self.assertEqual(together.stderr, "".join(done.stderr for done in alone) + summary)

    def test_a_rejection_names_the_gate_and_the_seed(self):
        done = self.generate("-s", 1, "-n", 30, "--set", "sides=2", "-f", "none")
        self.assert_fails(done, 3)
        self.assertRegex(done.stderr, r"test.gg:3: the gate lucky failed \(seed \d+\)\n")

    def test_the_output_file_is_not_replaced(self):
        path = self.old_file()
        self.assert_fails(self.generate("-s", 1, "-n", 30, "-o", path), 4, "was not written")
        self.assert_untouched(path)

    def test_a_closed_standard_error_ends_the_work(self):
        for more in ([], ["-v"]):
            work = ["-s", 1, "-n", LAST_SEED, "-o", "/dev/null", *more]
            process = self.start(self.program, *work, stderr=subprocess.PIPE)
            process.stderr.close()
            self.assertEqual(process.wait(harness.TIMEOUT_SECONDS), 4)


if __name__ == "__main__":
    unittest.main()
