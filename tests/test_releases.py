"""Release ids, saved games and counters: ggrt_release.h and --release."""

import functools
import json
import re
import shutil
import sys
import unittest

import harness
from evidence_fixture import sealed
from phrase_fixture import SAMPLES, SHRINE, host, reply

PROGRESS = '{"gold": 12, "at": 3, "name": "Zoë"}'


@functools.cache
def edited(name, old, new):
    """The shrine with one change to one of its files."""
    folder = harness.new_folder()
    shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
    text = (folder / name).read_text(encoding="utf-8")
    assert old in text
    (folder / name).write_text(text.replace(old, new), encoding="utf-8")
    return folder / SHRINE.name


def corrected():
    return edited("words.json", "stil", "still")


def reweighted():
    return edited("shrine.gg", "roll(1, 99)", "roll(100, 199)")


def release_of(grammar, *options):
    code = harness.succeed(harness.GGC, grammar, "-o", "-", *options)
    return re.search(r'"(\w{32})", /\* the release', code)[1]


class Operating(harness.TestCase):
    def attempt(self, *words, grammar=SHRINE):
        done = harness.run(host(SAMPLES / "operator.c", grammar), *words, cwd=self.folder)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def operate(self, *words, grammar=SHRINE):
        return harness.json_lines(self.attempt(*words, grammar=grammar).stdout)

    def saved(self, name):
        return (self.folder / name).read_bytes()


class Ids(Operating):
    def test_one_id_in_the_api_the_evidence_and_on_the_command_line(self):
        program = harness.build(SHRINE, self.folder)
        release = harness.succeed(program, "--release").strip()
        self.assertEqual(release, release_of(SHRINE))
        self.assert_exits(harness.run(program, "--release", "-o", self.folder / "id"), 2, "no file")
        self.assertEqual(json.loads(harness.succeed(program, "-f", "evidence"))["release"], release)
        harness.succeed(program, "-o", self.folder / "level.ggsave")
        [state] = self.operate("load", "level.ggsave", "state?", grammar=corrected())
        self.assertEqual((state["made_by"], state["running"]), (release, release_of(corrected())))

    def test_it_follows_meaning_and_data_alone(self):
        self.assertEqual(release_of(SHRINE, "--rescan"), release_of(SHRINE))
        self.assertEqual(release_of(edited("shrine.gg", "A small", "A")), release_of(SHRINE))
        self.assertEqual(len({release_of(g) for g in [SHRINE, corrected(), reweighted()]}), 3)

    def test_it_covers_a_registry_even_where_no_rule_uses_it(self):
        shutil.copytree(harness.GRAMMARS / "archive", self.folder, dirs_exist_ok=True)
        plain = self.write("plain.gg", 'const baked = load("canon.yaml"); start #a;')
        loading = self.write("loading.gg", 'const baked = load("baked.approved.json"); start #a;')
        self.assertEqual(release_of(plain), release_of(self.write("bare.gg", "start #a;")))
        self.assertNotEqual(release_of(loading), release_of(plain))

    def test_the_runtimes_digest_follows_its_sources(self):
        sys.path.insert(0, str(harness.ROOT / "compiler" / "tools"))
        self.addCleanup(sys.path.pop, 0)
        import pack_runtime

        def digest(code, xxhash):
            runtime = pack_runtime.Runtime(self.folder, self.write("xxhash.h", xxhash))
            runtime.add(self.write("core/stream.c", code))
            return pack_runtime.digest(runtime)

        self.assertEqual(digest("int a = 1;", "old"), digest("int a = 1;", "new"))
        self.assertNotEqual(digest("int a = 1;", "old"), digest("int a = 2;", "old"))


class SavedGames(Operating):
    def test_the_format_adds_two_values_to_the_first_version(self):
        self.operate("new", 5, "plain", "graph", "save", "game", PROGRESS)
        added = f'"{release_of(SHRINE)}"\0{{"at":3,"gold":12,"name":"Zoë"}}\0'.encode()
        self.assertEqual(self.saved("graph"), sealed(self.saved("graph")[40:], version=1))
        self.assertEqual(self.saved("game"), sealed(self.saved("graph")[40:] + added, version=2))

    def test_progress_and_release_belong_to_the_loaded_graph(self):
        first = harness.ROOT / "tests" / "evidence" / "version1.ggsave"
        self.operate("new", 5, "save", "game", PROGRESS)
        states = self.operate("load", "game", "state?", "load", first, "state?",
                              "save", "adopted", PROGRESS, "load", "adopted", "state?",
                              "new", 5, "state?", grammar=corrected())
        self.assertEqual([(state["gold"], state["made_by"]) for state in states],
                         [(12, release_of(SHRINE)), (-1, ""), (12, ""),
                          (-1, release_of(corrected()))])

    def test_bad_progress_and_bad_endings_are_refused(self):
        done = self.attempt("save", "a", "1", "new", 1, "save", "a", '{"gold": }', "plain", "graph")
        self.assertRegex(done.stderr, "no finished graph.*\nthe progress is not JSON, after 9 ")
        self.assertFalse((self.folder / "a").exists())
        for ending in [b"", b'"r"\0', b"1\0" b"1\0", b'"r"\0{\0', b'"r"\0' b"1\0x"]:
            (self.folder / "a").write_bytes(sealed(self.saved("graph")[40:] + ending, version=2))
            self.assertIn("malformed", self.attempt("load", "a").stderr)


class LabEleven(Operating):
    """Operate one generator release."""

    def setUp(self):
        super().setUp()
        [self.begun] = self.operate("new", 5, "save", "old", PROGRESS, "state?")

    def test_pass_the_old_save_is_identical_under_a_patch(self):
        old, new = self.operate("load", "old", "state?", "save", "again", PROGRESS,
                                "new", 5, "state?", grammar=corrected())
        self.assertEqual((old["graph"], old["gold"]), (self.begun["graph"], 12))
        self.assertEqual(self.saved("again"), self.saved("old"))
        self.assertEqual(new["graph"]["nodes"][0]["value"]["inscription"], "Enter and be still")

    def test_pass_failures_stay_in_their_lanes(self):
        (self.folder / "torn").write_bytes(self.saved("old")[:-1])
        seeds = [word for seed in range(1, 21) for word in ("new", seed)]
        state, counters = self.operate("least", 2, *seeds, "least", 9, "new", 1, "load", "old",
                                       "load", "torn", "phrase?", "slow", 1000, reply("Hush."),
                                       "state?", "counters?")[1:]
        self.assertEqual((state["graph"], state["gold"]), (self.begun["graph"], 12))
        self.assertEqual((counters["runs"]["accepted"], counters["runs"]["rejected"]), (20, 1))
        self.assertIn(counters["fallback_seeds"], range(1, 20))
        self.assertEqual((counters["loads"], counters["loads_failed"]), (2, 1))
        self.assertEqual((counters["phrases"]["timed_out"], counters["phrases"]["late"]), (1, 1))

    def test_pass_rollback_does_not_regenerate_the_world(self):
        [patched] = self.operate("new", 5, "save", "new", '{"gold": 40}', "state?",
                                 grammar=reweighted())
        state, counters = self.operate("load", "new", "state?", "counters?")
        self.assertEqual((state["graph"], state["gold"]), (patched["graph"], 40))
        self.assertNotEqual(state["graph"], self.begun["graph"])
        self.assertEqual(state["made_by"], patched["running"])
        self.assertEqual(counters["loads_of_other_releases"], 1)

    def test_fail_the_seed_alone_defines_a_save(self):
        self.operate("new", 5, "save", "new", PROGRESS, grammar=reweighted())
        old, new = self.operate("load", "old", "state?", "load", "new", "state?")
        self.assertEqual(old["graph"]["value"]["seed"], new["graph"]["value"]["seed"])
        self.assertNotEqual(old["made_by"], new["made_by"])
        self.assertNotEqual(old["graph"]["nodes"], new["graph"]["nodes"])

    def test_fail_a_provider_dictates_the_schema(self):
        *records, counters = self.operate(
            "load", "old", "phrase?", "first", 400, reply("Hush."),
            "phrase?", "second", 200, reply("It is certain. " * 5),
            "phrase?", "second", 200, reply("Hush.", gold=99),
            "phrase?", "first", 400, reply("Hush."), "save", "after", PROGRESS, "counters?")
        self.assertEqual([(record["provider"], record.get("reason")) for record in records],
                         [("first", None), ("second", "too_long"), ("second", "unknown_field"),
                          ("first", None)])
        self.assertEqual(len({record["requestHash"] for record in records}), 1)
        self.assertEqual((counters["phrase_latencies"][8:10], counters["phrase_cost"]), ([2, 2], 8))
        self.assertEqual(self.saved("after"), self.saved("old"))

    def test_fail_telemetry_changes_weights(self):
        failures = ["least", 9, *["new", 5] * 50, "least", 0]
        state, counters = self.operate(*failures, "new", 5, "state?", "counters?")
        self.assertEqual(counters["runs"]["rejected"], 50)
        self.assertEqual(state, self.begun)


if __name__ == "__main__":
    unittest.main()
