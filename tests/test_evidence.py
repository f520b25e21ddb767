"""The evidence of a run, as the command line gives it."""

import json
import re
import unittest

import harness
from commands_fixture import CommandTest, ProgramTest
from evidence_fixture import CRYPT, NAMED_INPUT, SAMPLES, canonical, fold, graph_digest


def by_name(items):
    return {item["name"]: item for item in items}


def evidence_of(program, *arguments):
    """Of each seed, rejected or not."""
    done = harness.run(program, "-s", 1, "-f", "evidence", *arguments)
    assert done.returncode in (0, 3), done.stderr
    return harness.json_lines(done.stdout)


class Crypt(ProgramTest):
    grammar = CRYPT

    def evidence(self, *arguments):
        return evidence_of(self.program, *arguments)[0]

    def test_evidence_is_canonical_and_changes_nothing_else(self):
        plain = self.text("-n", 30).splitlines()
        for line, without in zip(self.text("-n", 30, "--evidence").splitlines(), plain):
            value = json.loads(line)["value"]
            self.assertTrue(line.endswith(f',"value":{canonical(value)}}}'), line)
            evidence = f'"evidence":{canonical(value["evidence"])},'
            self.assertEqual(line.replace(evidence, ""), without)

    def test_it_names_all_that_the_graph_depends_on(self):
        evidence = self.evidence("--set", "least=0", "-s", 2**64 - 1)
        self.assertEqual(evidence["params"], {"least": 0, "rooms": 6, "theme": 'bone "é"'})
        self.assertEqual(evidence["seed"], str(2**64 - 1))
        self.assertEqual(evidence["ggc"], harness.succeed(harness.GGC, "--version").split()[-1])
        self.assertRegex(evidence["grammar"], "^[0-9a-f]{32}$")
        self.assertIsNone(evidence["input"])
        alone = self.evidence("-S", "dig", "-L", 2)
        self.assertEqual((alone["only_stage"], alone["limit"], alone["gates"]), ("dig", 2, []))

    def test_digests_are_of_the_content_as_specified(self):
        source = self.write("named.json", NAMED_INPUT)
        graph = self.graph("--evidence", "-i", source, "--set", "least=0")
        evidence = graph["value"]["evidence"]
        self.assertEqual(evidence["input"], graph_digest(json.loads(NAMED_INPUT)))
        self.assertEqual(evidence["result"], graph_digest(graph))
        dug = self.graph("-i", source, "-S", "dig")
        self.assertEqual(evidence["stages"][0]["result"], graph_digest(dug))

    def test_totals_agree_with_the_trace(self):
        fell_back = set()
        for seed in range(1, 13):
            done = self.generate("-s", seed, "-v", "-f", "evidence")
            evidence = json.loads(done.stdout)
            self.assertEqual(evidence, self.evidence("-s", seed))
            traces = done.stderr.split("falling back")
            fell_back.add(evidence["fallback"])
            self.assertEqual(evidence["fallback"], len(traces) == 2)
            self.check_run(evidence, traces[-1])
            if evidence["fallback"]:
                first = evidence["first_run"]
                self.assertEqual((first["seed"], evidence["seed"]), (str(seed), "3"))
                self.assertEqual(first["rejected_by"], "forked")
                self.check_run(first, traces[0])
        self.assertEqual(fell_back, {False, True})

    def check_run(self, run, trace):
        self.assertEqual(run["retries"], trace.count("starts over"))
        forked = by_name(run["gates"])["forked"]
        self.assertEqual(forked["attempts"], trace.count("gate forked"))
        self.assertEqual(forked["failures"], len(re.findall("gate forked .* failed", trace)))
        steps = re.findall(r"rule (branch|deepen) .* at a=(\d+)", trace)
        words = [word for rule, node in steps for word in (int(rule == "deepen"), int(node))]
        dig = run["stages"][0]
        self.assertEqual(dig["sites"], f"{fold(words):016x}")
        self.assertEqual((dig["runs"], dig["steps"]), (forked["attempts"], len(steps)))
        self.assertEqual(dig["draws"], {"sites": len(steps), "values": 0})

    def test_repairs_repeats_and_skips(self):
        evidence = self.evidence()
        stages, haunted = by_name(evidence["stages"]), by_name(evidence["gates"])["haunted"]
        self.assertEqual(
            haunted,
            {"attempts": 1, "failures": 0, "name": "haunted", "outcome": "repaired", "repairs": 1},
        )
        self.assertEqual(stages["haunt"]["draws"], {"sites": 1, "values": 1})
        self.assertEqual((stages["collapse"]["runs"], stages["collapse"]["result_run"]), (3, 3))
        unused = stages["unused"]
        self.assertEqual((unused["runs"], unused["skips"], unused["result"]), (0, 1, None))

    def test_a_rejected_run_prints_its_evidence_and_replaces_no_file(self):
        path = self.old_file()
        done = self.generate("-s", 1, "--set", "least=9", "--evidence", "-o", path)
        self.assert_fails(done, 3, "the gate forked failed")
        self.assert_untouched(path)
        evidence = json.loads(done.stderr.splitlines()[1])
        self.assertEqual(evidence, self.evidence("--set", "least=9"))
        self.assertEqual(
            [evidence[key] for key in ("outcome", "rejected_by", "result", "retries")],
            ["rejected", "forked", None, 2],
        )

    def test_many_seeds_give_it_in_order_on_any_number_of_threads(self):
        arguments = ["-s", 1, "-n", 60, "--set", "least=4", "--evidence"]
        one, many = (self.generate(*arguments, "-j", jobs) for jobs in (1, 3))
        self.assertEqual((one.returncode, one.stdout, one.stderr), (3, many.stdout, many.stderr))
        accepted = [json.loads(line)["value"]["evidence"] for line in one.stdout.splitlines()]
        rejected = [json.loads(line) for line in one.stderr.splitlines() if line[0] == "{"]
        every = evidence_of(self.program, *arguments)
        self.assertTrue(accepted and rejected)
        self.assertEqual(accepted, [e for e in every if e["outcome"] == "accepted"])
        self.assertEqual(rejected, [e for e in every if e["outcome"] == "rejected"])

    def test_other_failures_give_it_too(self):
        done = self.generate("-s", 1, "--max-steps", 2, "-f", "evidence")
        self.assertEqual((done.returncode, json.loads(done.stdout)["outcome"]), (4, "limit"))

    def test_dot_has_no_place_for_it(self):
        self.assert_fails(self.generate("--evidence", "-f", "dot"), 2, "no place for --evidence")

    def test_both_engines_give_the_same(self):
        rescan = harness.build(SAMPLES / "crypt.gg", self.folder, "rescan")
        self.assertEqual(evidence_of(rescan, "-n", 40), evidence_of(self.program, "-n", 40))

    def changed(self, old, new):
        self.assertIn(old, CRYPT)
        program = harness.build(self.write("changed.gg", CRYPT.replace(old, new)), self.folder)
        return zip(*(evidence_of(p, "-n", 40, "--set", "least=0") for p in (self.program, program)))

    def test_a_decorative_draw_changes_no_earlier_result_and_no_choice_of_sites(self):
        decorated = 0
        for plain, adorned in self.changed("e += #rubble", "e += #rubble{moss: roll(1, 9)}"):
            self.assertNotEqual(plain["grammar"], adorned["grammar"])
            self.assertEqual(plain["stages"][0], adorned["stages"][0])
            for before, after in zip(plain["stages"], adorned["stages"]):
                self.assertEqual(before["sites"], after["sites"])
                self.assertEqual(before["draws"]["sites"], after["draws"]["sites"])
            before, after = plain["stages"][1], adorned["stages"][1]
            self.assertEqual(after["draws"]["values"], after["steps"])
            self.assertEqual(before["result"] != after["result"], after["steps"] > 0)
            decorated += after["steps"] > 0
        self.assertGreater(decorated, 30)

    def test_other_sites_show_even_where_the_shape_and_the_draws_are_the_same(self):
        moved = 0
        for plain, weighted in self.changed("(a: #hall);", "(a: #hall) weight pow(id(a), 4);"):
            before, after = plain["stages"][-1], weighted["stages"][-1]
            self.assertEqual(before["draws"], after["draws"])
            if before["result"] != after["result"]:
                self.assertNotEqual(before["sites"], after["sites"])
                moved += 1
        self.assertGreater(moved, 10)


class Loops(ProgramTest):
    grammar = """
        param size = 0; param passes = 0; param tries = 1; param churn = 0;
        start grid(size, 1, #old, #link);
        stage seed limit 1 { (a: #old) => a -> #tip; }
        repeat passes { stage grow limit 1 { (a: #tip) => (a: #old) -> #tip; } }
        stage churn limit churn { (a: #tip) => #tip; }
        attempt tries {
          stage mark limit 1 { (a: #tip) => (a: #lost); }
          gate never: tries == 1;
        }
    """

    def stages(self, **params):
        settings = harness.settings(params)
        return by_name(evidence_of(self.program, *settings)[0]["stages"])

    def test_the_last_of_many_passes_is_digested(self):
        graph = self.graph("--set=size=1", "--set=passes=5000", "-L", 5001, "--evidence")
        grow = by_name(graph["value"]["evidence"]["stages"])["grow"]
        self.assertEqual((grow["runs"], grow["steps"], grow["result_run"]), (5000, 5000, 5000))
        self.assertEqual(grow["result"], graph_digest(graph))

    def test_many_small_tries_on_a_large_graph_are_sampled(self):
        mark = self.stages(size=20000, tries=10000)["mark"]
        self.assertEqual(mark["runs"], 10000)
        self.assertTrue(1 < mark["result_run"] < 10000, mark)
        self.assertEqual(self.stages(size=2, tries=1000)["mark"]["result_run"], 1000)

    def test_compaction_leaves_no_trace(self):
        graph = self.graph("--set=size=3", "--set=churn=3000", "--evidence")
        self.assertEqual(graph["value"]["evidence"]["result"], graph_digest(graph))


class Repairs(CommandTest):
    def test_a_failure_inside_a_repair_ends_that_attempt_at_the_gate(self):
        grammar = """
            attempt 4 {
              gate outer: false repair {
                attempt 2 { gate inner: false repair { }; }
              };
            }
        """
        evidence = evidence_of(harness.build(self.write("nested.gg", grammar), self.folder))[0]
        self.assertEqual((evidence["retries"], evidence["rejected_by"]), (7, "inner"))
        gates = evidence["gates"]
        counts = [(g["name"], g["attempts"], g["repairs"], g["failures"]) for g in gates]
        self.assertEqual(counts, [("outer", 4, 4, 4), ("inner", 8, 8, 8)])


if __name__ == "__main__":
    unittest.main()
