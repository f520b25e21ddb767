"""`ggc bench`. Its counts are checked; of its times, only that they agree with one another."""

import json
import unittest

import harness

GRAMMAR = """\
param size = 40;
start #start;
stage grow limit size {
  rule "add \\"one\\"": (a: #start) => a -> #room;
}
stage paint {
  (a: #room) => (a: #hall);
}
gate even: count(_) % 2 == 1;
"""


class Bench(harness.TestCase):
    def bench(self, *options):
        return harness.ggc("bench", self.write("rooms.gg", GRAMMAR), *options,
                           env={"CFLAGS": "-O0"})

    def test_json(self):
        found = json.loads(self.bench("--json", "-s", 7, "-n", 300, "--set", "size=50").stdout)
        self.assertEqual([found[key] for key in ("first_seed", "graphs", "failures", "steps")],
                         ["7", 300, 0, 30000])
        rules = [(stage["name"], rule["name"], rule["line"], rule["steps"])
                 for stage in found["stages"] for rule in stage["rules"]]
        self.assertEqual(rules, [("grow", 'add "one"', 4, 15000), ("paint", "", 7, 15000)])
        self.assertLessEqual(found["median_seconds"], found["worst_seconds"])
        self.assertIn(int(found["worst_seed"]), range(7, 307))
        self.assertAlmostEqual(found["steps_per_second"] / found["graphs_per_second"], 100, 2)
        shares = sum(part["share"] for part in found["stages"] + found["other"])
        self.assertAlmostEqual(shares, 1 if found["samples"] else 0, 2)

        slow = json.loads(self.bench("--json", "-n", 300, "--set", "size=50", "--rescan").stdout)
        self.assertGreater(slow["sites_examined"], 10 * found["sites_examined"])

    def test_text(self):
        done = self.bench("-n", 50, "-j", 2, "-f", "json")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertRegex(done.stdout, r"^rooms: 50 seeds from 1 in ")
        self.assertRegex(done.stdout, r"\n  with -j 2 +\d")
        self.assertRegex(done.stdout, r"\n  rule at rooms.gg:7 +[\d.]+% +40\.0")

    def test_failed_seeds_are_counted_and_the_first_is_shown(self):
        done = self.bench("-n", 5, "--set", "size=3")
        self.assertEqual(done.returncode, 3)
        self.assertEqual(done.stderr, "error: rooms.gg:9: the gate even failed (seed 1)\n")
        self.assertIn("of which 5 failed", done.stdout)

    def test_maps_are_timed_apart(self):
        grammar = self.write("plot.gg", """param side = 9;
            map { blank(side, side, fill: "floor"); place("chest", count: 2); }""")
        done = harness.ggc("bench", grammar, "--json", "-s", 5, "-n", 3, env={"CFLAGS": "-O0"})
        maps = json.loads(done.stdout)["maps"]
        self.assertEqual((maps["count"], maps["failures"]), (3, 0))
        self.assertIn(maps["worst_seed"], "567")
        self.assertTrue(0 < maps["mean_seconds"] <= maps["worst_seconds"])
        done = harness.ggc("bench", grammar, "-n", 2, "--set", "side=1", env={"CFLAGS": "-O0"})
        self.assertRegex(done.stdout, r"\ntime for its map .* in 2 maps, of which 2 failed\n")

    def test_it_writes_no_graph(self):
        for options in (["-o", self.folder / "out.json"], ["-v"], ["-f", "svg"]):
            done = self.bench(*options)
            self.assertEqual(done.returncode, 2)
            self.assertIn("use `ggc run`", done.stderr)

    def test_a_normal_build_has_no_counters(self):
        source = harness.translate(self.write("rooms.gg", GRAMMAR), self.folder).read_text()
        self.assertNotRegex(source, "ggrt_examined|ggrt_firings|profile")


if __name__ == "__main__":
    unittest.main()
