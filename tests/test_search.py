"""Sensitivity, comparison, search, fitting and blind review: docs/search.md."""

import csv
import json
import re
import shlex
import shutil
import unittest

import harness
from search_fixture import HOSTILE, STUDY, TRUE_WEIGHTS, Workshop


def dominates(a, b):
    """For STUDY's objectives."""
    return a != b and a[0] >= b[0] and a[1] <= b[1]


class Sensitivity(Workshop):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        shutil.copy(harness.ROOT / "tests" / "search" / "controls.gg", cls.folder)
        cls.told = cls.lab("controls.gg", "--seeds", "1..2000", "-o", "plain").stdout
        cls.found = cls.read("plain/summary.json")["sensitivity"]

    def test_a_plain_run_judges_each_parameter(self):
        self.assertEqual({name: it["verdict"] for name, it in self.found["parameters"].items()}, {
            "rooms": "live", "branching": "live", "ignored": "dead", "salt": "chaotic",
            "cap": "live", "rare": "live", "tint": "cosmetic", "pinned": "fixed",
            "theme": "untested", "motto": "dead", "flagged": "live"})
        self.assertEqual(self.found["dead"], ["ignored", "motto"])
        self.assertEqual(self.found["chaotic"], ["salt"])
        self.assertIn("dead parameters: ignored, motto\nchaotic parameters: salt\n", self.told)
        rare = self.found["parameters"]["rare"]["probes"]
        self.assertTrue(all(it["seeds"] > self.found["seeds"] for it in rare if it["changed"]))

    def test_pairing_gives_an_exact_effect_no_error(self):
        (probe,) = (it for it in self.found["parameters"]["rooms"]["probes"] if it["value"] == 13)
        self.assertEqual([probe["measures"]["nodes"][key] for key in ("change", "error")], [1, 0])

    def test_given_values_and_a_threshold(self):
        study = {"grammar": "controls.gg", "seeds": "1..40",
                 "sensitivity": {"values": {"theme": ["dark"]}},
                 "thresholds": {"sensitivity.dead": {"max": 0}}}
        found = self.study("given", study, code=3)["sensitivity"]
        self.assertEqual(found["parameters"]["theme"]["verdict"], "live")

    def test_it_can_be_turned_off(self):
        study = {"grammar": "controls.gg", "seeds": "1..9", "sensitivity": False}
        self.assertNotIn("sensitivity", self.study("off", study))


class Comparison(Workshop):
    OLD = """param rooms = 5;
        start #room;
        stage dig limit rooms { (a: #room) => a -> #room; }
        stage idle limit 0 { (a: #room) => a -> #pit; }
        stage stock limit 1 { (a: #room) => a -> #chest{gold: roll(1, 4)}; }"""
    NEW = OLD.replace("roll(1, 4)", "max(2, roll(1, 4))").replace("idle", "spare") + """
        gate deep: exists(_ -> _ -> _ -> _);"""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.folder / "old.gg").write_text(cls.OLD)
        (cls.folder / "new.gg").write_text(cls.NEW)

    def test_counts_agree_with_the_generators(self):
        self.lab("compare", "old.gg", "new.gg", "--seeds", "1..2500", "-o", "both")
        found = self.read("both/summary.json")["compare"]
        old, new = (
            [json.loads(line) for line in
             self.ggc("run", name, "-s", 1, "-n", 2500, "-f", "evidence").stdout.splitlines()]
            for name in ("old.gg", "new.gg"))
        pairs = list(zip(old, new))
        self.assertEqual(found["changed"], sum(a["result"] != b["result"] for a, b in pairs))
        self.assertEqual(found["newly_rejected"], sum(b["outcome"] == "rejected" for b in new))
        stocked = sum(a["stages"][2]["result"] != b["stages"][2]["result"] for a, b in pairs)
        self.assertGreater(min(stocked, found["newly_rejected"]), 100)
        stages = {name: (it["in"], it["first_to_differ"], it["sites_differ"])
                  for name, it in found["stages"].items()}
        self.assertEqual(stages, {"dig": ("both", 0, 0), "idle": ("before", 0, 0),
                                  "spare": ("after", 0, 0), "stock": ("both", stocked, 0)})

    def test_a_threshold_guards_against_change(self):
        study = {"grammar": "old.gg", "seeds": "1..50", "compare": "old.gg",
                 "variants": {"large": {"parameters": {"rooms": 9}}},
                 "thresholds": {"compare.changed": {"max": 0}}}
        self.assertEqual(self.study("same", study)["compare"]["before"]["parameters"], {"rooms": 9})
        found = self.study("other", {**study, "compare": {"parameters": {"rooms": 7}}}, code=3)
        self.assertEqual(found["compare"]["measures"]["nodes"]["change"], 2)


class LabSix(Workshop):
    """A constructive baseline, a search and a learned proposer, each with the same 512 seeds."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.program = cls.make_examples()
        cls.summary = cls.study("whole", STUDY, "-j", 3)
        cls.search, cls.fit = cls.summary["search"], cls.summary["fit"]

    def graph_of(self, command):
        words = shlex.split(command)
        self.assertEqual(words[:3], ["ggc", "run", "warren.gg"])
        return json.loads(harness.succeed(self.program, *words[3:]))

    def plain_measures(self, count):
        lines = harness.run(self.program, "-s", 1, "-n", count).stdout.splitlines()
        values = (json.loads(line)["value"] for line in lines)
        return {int(value["seed"]): value["measures"] for value in values}

    def test_no_invalid_artifact_enters_and_a_shipped_generator_makes_every_result(self):
        self.assertGreater(min(self.search["methods"]["search"]["vetoed_by_gate"]), 0)
        self.assertGreater(len(self.search["elites"]), 100)
        for result in self.search["elites"] + self.search["front"]:
            got = self.graph_of(result["command"])["value"]["measures"]
            self.assertTrue(got["hoards"] >= 1 and got["dens"] <= 12, result)
            self.assertEqual(result["objectives"], [got["guarded"], got["dens"]])
            self.assertEqual(result["descriptors"], [got["route"], got["loops"]])
            self.assertEqual(result["cell"], (got["route"] - 2) * 25 + got["loops"])

    def test_the_front_is_undominated_and_covers_the_elites(self):
        front = [it["objectives"] for it in self.search["front"]]
        self.assertFalse(any(dominates(a, b) for a in front for b in front))
        for elite in (it["objectives"] for it in self.search["elites"]):
            self.assertTrue(any(it == elite or dominates(it, elite) for it in front))

    def test_budgets_and_versions_are_recorded(self):
        budgets = {name: it["evaluations"] for name, it in self.search["methods"].items()}
        self.assertEqual(budgets, {"sampling": 512, "random": 512, "search": 512, "learned": 512,
                                   "control": 5120})
        evidence = json.loads(harness.succeed(self.program, "-s", 1, "-f", "evidence"))
        self.assertEqual([self.search["digest"], self.fit["digest"], self.search["ggc"]],
                         [evidence["grammar"], evidence["grammar"], evidence["ggc"]])
        self.assertRegex(self.fit["examples"]["digest"], "^[0-9a-f]{16}$")
        self.assertGreater(self.fit["trials"], 200 * 12)
        self.assertEqual(set(self.summary["timings"]["search"]), set(budgets) - {"control"})

    def test_a_claimed_advantage_can_fail(self):
        self.assertTrue(self.search["claims"]["cells_beyond_sampling"]["holds"])
        study = {"grammar": "warren.gg", "seeds": "1..512", "sensitivity": False,
                 "search": {**STUDY["search"], "vary": {"digs": "2..4"}},
                 "thresholds": {"search.claims.cells_beyond_sampling.holds": {"min": 1},
                                "timings.search.sampling.p99_us": {"min": 0}}}
        claim = self.study("hobbled", study, code=3)["search"]["claims"]["cells_beyond_sampling"]
        self.assertLess(claim["figure"], claim["against"])

    def test_the_corpus_is_sampled_and_repairs_hide_no_raw_failure(self):
        lines = harness.run(self.program, "-s", 1, "-n", 5120, "-f", "evidence").stdout
        runs = [json.loads(line) for line in lines.splitlines()[::10]]
        accepted = [run for run in runs if run["outcome"] == "accepted"]
        retried = sum(run["retries"] > 0 for run in accepted)
        self.assertGreater(retried, 0)
        sampling = self.search["methods"]["sampling"]
        self.assertEqual([sampling[key] for key in ("raw_valid", "repaired", "rejected")],
                         [len(accepted) - retried, retried, 512 - len(accepted)])

    def test_the_learned_proposer_is_judged_by_evidence(self):
        self.assertGreater(self.fit["examples"]["held_out"], 50)
        self.assertLess(self.fit["misfit_after"], self.fit["misfit_before"] / 4)
        learned = self.search["methods"]["learned"]
        self.assertGreater(learned["rejected"], 0)
        self.assertEqual(learned["feasible"],
                         512 - learned["rejected"] - sum(learned["vetoed_by_gate"]))

    def test_map_elites_fills_cells_that_ten_times_the_seeds_do_not(self):
        plain = {(it["route"] - 2) * 25 + it["loops"] for it in self.plain_measures(5120).values()
                 if it["hoards"] >= 1 and it["dens"] <= 12}
        self.assertEqual(set(self.search["methods"]["control"]["filled"]), plain)
        beyond = {elite["cell"] for elite in self.search["elites"]} - plain
        self.assertEqual(self.search["claims"]["cells_beyond_control"]["figure"], len(beyond))
        self.assertGreater(len(beyond), 20)

    def test_fitting_recovers_known_weights_and_writes_them_as_parameters(self):
        self.assertEqual(self.fit["ratios"], [list(TRUE_WEIGHTS)])
        for name, weight in TRUE_WEIGHTS.items():
            self.assertAlmostEqual(self.fit["weights"][name] / weight, 1, delta=0.1)
        written = (self.folder / "whole" / "weights.yaml").read_text()
        (self.folder / "again.yaml").write_text(f"grammar: warren.gg\n{written}")
        command = self.lab("find", "again.yaml", "--where", "nodes > 0", "-n", 1).stdout
        self.assertIn(self.fit["options"], command)

    def test_threads_and_shards_change_nothing(self):
        self.lab("whole.json", "-o", "one", "-j", 1)
        for shard in (1, 2):
            self.lab("whole.json", "-o", f"shard{shard}", "--shard", f"{shard}/2")
        self.lab("merge", "shard1", "shard2", "-o", "merged")
        for other in ("one", "merged"):
            self.assertEqual({**self.read(f"{other}/summary.json"), "timings": 0},
                             {**self.summary, "timings": 0})
            for name in ("review/form.html", "weights.yaml"):
                self.assertEqual((self.folder / other / name).read_bytes(),
                                 (self.folder / "whole" / name).read_bytes())

    def test_duplicates_are_counted_up_to_isomorphism(self):
        self.lab("search", "warren.gg", "--set", "digs=2", "--seeds", "1..300", "-o", "tiny")
        printed = self.lab("warren.gg", "--set", "digs=2", "--seeds", "1..300", "-o", "few").stdout
        distinct = int(re.search(r"(\d+) without cosmetic", printed)[1])
        sampling = self.read("tiny/summary.json")["search"]["methods"]["sampling"]
        self.assertEqual(sampling["duplicates"], 300 - distinct)

    def test_find_agrees_with_the_generator(self):
        measures = self.plain_measures(600)
        conditions = {
            "route >= 15 && loops == 0": lambda m: m["route"] >= 15 and m["loops"] == 0,
            "abs(dens - 2 * hoards) < 1 || !(loops <= 6)":
                lambda m: m["dens"] == 2 * m["hoards"] or m["loops"] > 6,
            "-dens - -1 + digs / 4 > 4": lambda m: m["dens"] < 3,
            "!(dens / loops < 9)": lambda m: m["loops"] and m["dens"] / m["loops"] >= 9,
        }
        for text, holds in conditions.items():
            done = self.lab("find", "warren.gg", "--where", text, "--seeds", "1..600", "-n", 600,
                            "--json")
            self.assertEqual([int(json.loads(line)["seed"]) for line in done.stdout.splitlines()],
                             [seed for seed, it in measures.items() if holds(it)], text)
        self.lab("find", "warren.gg", "--where", "route > 99", "--seeds", "1..99", code=3)

    def test_bad_options_are_named(self):
        (self.folder / "empty").mkdir()
        (self.folder / "broken").mkdir()
        (self.folder / "broken" / "a.json").write_text('{"nodes": [')
        for words, code, message in [
            ("find warren.gg --where 'rout > 1'", 2, "did you mean `route`"),
            ("find warren.gg --where 'route = 1'", 2, "write `==`"),
            ("find warren.gg --where '1 < route < 5'", 2, "do not chain"),
            ("find warren.gg --where '(route'", 2, "expected `)`"),
            ("find warren.gg --where 'count(#den) > 1'", 2, "declare a `measure`"),
            ("find warren.gg", 2, "a condition is needed"),
            ("search warren.gg", 2, "no folder"),
            ("search warren.gg -o bad --vary lop", 2, "did you mean `loop`"),
            ("search warren.gg -o bad --vary loop=0..11", 2, "11"),
            ("search warren.gg -o bad --descriptor route=9..2", 2, "from low to high"),
            ("search warren.gg -o bad --budget 50 --seeds 1..9", 2, "the corpus has 9"),
            ("search warren.gg -o none --seeds 1..50 --where 'route > 99'", 3, "no level"),
            ("fit warren.gg examples -o bad --weight digs", 2, "`digs` is no weight"),
            ("fit warren.gg empty -o bad", 1, "has no examples"),
            ("fit warren.gg broken -o bad", 1, "broken/a.json:1:"),
        ]:
            with self.subTest(words):
                self.assertIn(message, self.lab(*shlex.split(words), code=code).stderr)
        self.assertFalse((self.folder / "bad").exists())

    def test_weights_of_sites_in_two_stages_are_fitted_apart(self):
        (self.folder / "two.gg").write_text("""
            param wide = 1; param deep = 1; param red = 1; param blue = 1; param idle = 1;
            start "root";
            stage grow limit 20 {
              (a: "root") => a -> "leaf" weight wide;
              (a: "leaf") => a -> "leaf" weight deep + 0 * idle;
            }
            stage paint {
              (a: "leaf") => (a: {tone: "red"}) weight red;
              (a: "leaf") => (a: {tone: "blue"}) weight blue;
            }""")
        (self.folder / "trees").mkdir()
        self.ggc("run", "two.gg", "-s", 7000, "-n", 500, "--set", "wide=6", "--set", "blue=0.25",
                 "-o", self.folder / "trees" / "all.json")
        self.lab("fit", "two.gg", "trees", "--seeds", "1..50", "--batch", 300, "-o", "two")
        fit = self.read("two/summary.json")["fit"]
        self.assertEqual((fit["ratios"], fit["no_effect"]),
                         ([["wide", "deep"], ["red", "blue"]], ["idle"]))
        weights = fit["weights"]
        self.assertAlmostEqual(weights["wide"] / weights["deep"], 6, delta=0.9)
        self.assertAlmostEqual(weights["red"] / weights["blue"], 4, delta=0.6)


class Review(Workshop):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.study("sent", {
            "grammar": "warren.gg", "seeds": "100001..100200", "sensitivity": False,
            "variants": {"sparse": {}, "knotted": {"parameters": {"loop": 5}}},
            "review": STUDY["review"]})
        cls.key = cls.read("sent/review/key.json")

    def setUp(self):
        self.name = self.id().split(".")[-1]
        shutil.copytree(self.folder / "sent", self.folder / self.name)

    def answer(self, answers, code=0, dress=lambda text: text, **fields):
        file = {"form": self.key["form"], "respondent": "fixture", "answers": [
            {"level": level, "question": question, "answer": answer}
            for level, question, answer in answers], **fields}
        (self.folder / "a.json").write_bytes(dress(json.dumps(file, indent=1)).encode())
        done = self.lab("review", self.name, "a.json", code=code)
        return done.stderr if code else self.read(f"{self.name}/summary.json")["review"]

    def test_the_form_is_shuffled_and_unlabelled(self):
        sources = [level["source"] for level in self.key["levels"]]
        self.assertEqual(sorted(sources), ["knotted"] * 6 + ["sparse"] * 6)
        self.assertGreater(len(set(sources[:6])) * len(set(sources[::2])), 3)
        form = (self.folder / "sent" / "review" / "form.html").read_text()
        for secret in [*sources, "warren", *(level["seed"] for level in self.key["levels"])]:
            self.assertNotIn(secret, form)
        self.assertNotIn("<img", form)

    def test_there_is_no_evidence_until_people_answer(self):
        self.lab("warren.gg", "--seeds", "1..9", "-o", "plain")
        for name in ("plain", "sent"):
            review = self.read(f"{name}/summary.json")["review"]
            self.assertEqual((review["evidence"], review["respondents"]), ("none", 0))
            self.assertNotIn("key", review)

    def test_answers_are_joined_to_their_sources(self):
        scores = [(i + 1, 1, 3 if level["source"] == "knotted" else 1)
                  for i, level in enumerate(self.key["levels"])]
        self.answer([(1, 1, 2)])
        self.answer(scores, dress=lambda text: "\ufeff" + text.replace("\n", "\r\n"))
        review = self.answer([(2, 2, HOSTILE)], respondent="second", name="@x", familiar=True)
        self.assertEqual(review["evidence"], "answered")
        self.assertEqual([review[key] for key in ("respondents", "answers", "familiar")],
                         [2, 13, 1])
        means = {name: it["mean"] for name, it in review["questions"][0]["sources"].items()}
        self.assertEqual(means, {"knotted": 3, "sparse": 1})
        with open(self.folder / self.name / "review" / "answers.csv", newline="") as file:
            (row,) = (row for row in csv.DictReader(file) if row["familiar"])
        self.assertEqual([row["name"], row["question"], row["answer"], row["seed"]],
                         ["'@x", f"'{HOSTILE}", f"'{HOSTILE}", self.key["levels"][1]["seed"]])

    def test_bad_answers_are_refused_and_leave_nothing(self):
        self.assertIn("another form", self.answer([(1, 1, 1)], code=1, form="f0"))
        self.assertIn("answer 1: the form has no such", self.answer([(13, 1, 1)], code=1))
        self.assertIn("none of the question's choices", self.answer([(1, 1, 9)], code=1))
        self.assertIn("answer 2: that question", self.answer([(1, 1, 1), (1, 1, 2)], code=1))
        self.assertIn("no question is answered", self.answer([], code=1))
        self.assertEqual(list((self.folder / self.name / "review" / "answers").iterdir()), [])

    def test_other_files_of_the_same_names_are_kept(self):
        (self.folder / self.name / "review" / "key.json").unlink()
        self.assertIn("no key.json", self.lab("review", self.name, "-n", 4, code=2).stderr)
        mine = self.folder / "mine" / "weights.yaml"
        mine.parent.mkdir()
        mine.write_text("parameters: {loop: 2}")
        liked = self.folder / "liked"
        liked.mkdir()
        (liked / "a.jsonl").write_text(self.ggc("run", "warren.gg", "-s", 1, "-n", 9).stdout)
        fit = "fit warren.gg liked --batch 20 --seeds 1..20 -o mine".split()
        self.assertIn("taken for examples", self.lab(*fit[:-1], liked, code=2).stderr)
        self.assertIn("unknown origin", self.lab(*fit, code=2).stderr)
        self.assertEqual(mine.read_text(), "parameters: {loop: 2}")
        self.lab(*fit, "--fresh")
        self.lab(*fit)

    def test_an_answered_form_is_never_replaced(self):
        self.answer([(1, 1, 1)])
        self.assertIn("the form is kept", self.lab("review", self.name, "-n", 4).stderr)
        self.assertEqual(self.read(f"{self.name}/review/key.json"), self.key)


if __name__ == "__main__":
    unittest.main()
