"""Run-time phrasing: std.phrase, ggrt_phrase.h and the Archive's curator."""

import json
import unittest

import harness
from phrase_fixture import SAMPLES, host, reply

ARCHIVE = harness.GRAMMARS / "archive"
FALLBACK = "The flame leans north."


def exchange(answer, held="ash", line="line"):
    """The request, the record, the counters and the text."""
    *parts, text = harness.succeed(host(SAMPLES / "phraser.c"), line, held, answer).splitlines()
    return (*map(json.loads, parts), text)


class Phraser(harness.TestCase):
    def test_deadline_identity_moderation_cache_budget_and_memory(self):
        harness.succeed(host(SAMPLES / "phraser.c"))

    def test_sound_replies_are_shown_as_they_are(self):
        for answer in [
            reply("Odo raked it, as Ishtar’s law bids—for 300 years.", ["ash", "flame"]),
            reply("In Uruk they know. Nobody lies, I think.", proposedAction="none"),
            reply("The idolater is unrewarding.", proposedAction=None),
            reply("é" * 60),
            "\ufeff\r\n" + json.dumps(json.loads(reply('"Hush," it says.')), indent=2) + "\r\n",
        ]:
            with self.subTest(answer):
                _, record, _, text = exchange(answer)
                self.assertEqual(record["outcome"], "success", record)
                self.assertEqual(text, json.loads(answer.lstrip("\ufeff"))["text"])

    def check_refusals(self, outcome, cases):
        for reason, answers in cases.items():
            for answer in answers:
                with self.subTest(answer[:80]):
                    _, record, _, text = exchange(answer)
                    self.assertEqual((record["outcome"], record["reason"]), (outcome, reason))
                    self.assertEqual(text, FALLBACK)

    def test_each_malformed_reply_has_its_reason(self):
        self.check_refusals("malformed", {
            "too_large": [reply("Hush.") + " " * 70000],
            "not_json": ["", "Hush.", reply("Hush.")[:-1], reply("Hush.") * 2, "[" * 9000,
                         '{"text":"\udcff","citedFactIds":[]}'],
            "wrong_type": ["[]", "null", reply(3), reply("Hush.", "flame"), reply("Hush.", [1])],
            "unknown_field": [reply("Hush.", inventory=["lens"])],
            "wrong_request_id": [reply("Hush.", requestId="1")],
            "too_long": [reply("é" * 61)],
            "control_character": [reply(f"Hu{c}sh.") for c in "\0\n\x1b\x85\u200b\u202e"],
            "markup": [reply("<b>Hush</b>"), reply("See http://example.test")],
            "no_words": [reply(""), reply(" … ")],
        })

    def test_each_forbidden_claim_has_its_reason(self):
        self.check_refusals("forbidden", {
            "forbidden_mechanical_claim": [
                reply("Hush.", proposedAction="give_item"),
                reply("Hush.", proposedAction="none\0"),
                reply("Look in your pack, pilgrim."),
                reply("Now i  GIVE, you see, a lamp."),
            ],
            "forbidden_fact": [reply("Hush.", [fact]) for fact in ["oil", "moon", "flame\0"]],
            "no_citation": [reply("Hush.", [])],
            "forbidden_phrase": [reply("Mind The—Idol!"), reply("これは宝物です")],
            "invented_name": [reply("Ask Wenna."), reply("It has burned 30 years.")],
        })

    def test_the_check_of_names_can_be_dropped(self):
        german = reply("Die Flamme brennt.")
        self.assertEqual(exchange(german)[1]["reason"], "invented_name")
        self.assertEqual(exchange(german, line="loose")[1]["outcome"], "success")

    def test_a_bad_declaration_is_refused_with_its_cause(self):
        for arguments, message in {
            '"a", ""': "needs a fallback",
            '"a", "Hello.", max_characters: 3': "has 6 characters, but max_characters is 3",
            '"a", "Hello.", max_characters: 2001': "may be 1 to 2000",
            '"a", "Hello.", claims: ["x"]': "a record of strings",
            '"a", "Hello.", never: "x"': "a list of strings",
            '"a", "Hello.", claims: sayings({}, ["x"])': "x is no fact of the canon",
        }.items():
            grammar = f"use std.phrase; const L = phrasing({arguments}); start #a{{line: L}};"
            done = harness.ggc("check", self.write("bad.gg", grammar))
            self.assertEqual(done.returncode, 1, arguments)
            self.assertIn(message, done.stderr)

    def test_a_program_that_does_not_phrase_links_none_of_it(self):
        program = harness.build(SAMPLES / "shrine.gg", self.folder)
        self.assertNotRegex(harness.succeed("nm", program), "ggrt_phrase|ggrt_count_run")
        self.assertIn("ggrt_phrase_ask", harness.succeed("nm", host(SAMPLES / "phraser.c")))


class LabTen(harness.TestCase):
    """Fail every runtime branch."""

    @classmethod
    def setUpClass(cls):
        cls.host = host(ARCHIVE / "host.c", ARCHIVE / "archive.gg")
        cls.report = json.loads(harness.succeed(cls.host, "--fallbacks"))
        cls.branches = cls.report["branches"]

    def each(self, name):
        found = [branch for branch in self.branches if branch["branch"] == name]
        self.assertEqual([b["account"] for b in found], ["court", "cartographer", "uncertain"])
        return found

    def test_pass_every_branch_leaves_the_same_state(self):
        outcomes = {"success": "success", "malformed": "malformed", "forbidden": "forbidden",
                    "moderated": "moderated", "timeout": "timed_out", "outage": "unavailable",
                    "late": "timed_out"}
        states = [branch["state_before"] for branch in self.each("success")]
        self.assertEqual(len(set(states)), 3, "the hash must see the player's progress")
        for name, outcome in outcomes.items():
            self.assertEqual([branch["state_after"] for branch in self.each(name)], states)
            self.assertEqual({branch["record"]["outcome"] for branch in self.each(name)}, {outcome})
        self.assertEqual(self.report["counters"]["phrases"]["late"], 3)

    def test_pass_every_branch_shows_text_within_the_deadline(self):
        fallbacks = {branch["account"]: branch["text"] for branch in self.each("outage")}
        self.assertEqual(len(set(fallbacks.values()) - {""}), 3)
        for branch in self.branches:
            self.assertLessEqual(branch["shown_at"], self.report["deadline"])
            self.assertEqual(branch["text"] == fallbacks[branch["account"]],
                             branch["branch"] != "success")

    def test_fail_prose_changes_inventory_or_canon(self):
        for branch in self.each("forbidden"):
            self.assertEqual(branch["record"]["reason"], "forbidden_mechanical_claim")
            self.assertNotIn("lens", branch["text"])
            self.assertEqual(branch["state_after"], branch["state_before"])

    def test_fail_timeout_blocks_completion(self):
        for branch in self.each("timeout"):
            self.assertEqual(branch["shown_at"], self.report["deadline"])

    def test_fail_private_state_enters_the_request(self):
        request, record, counters, _ = exchange(reply("Hush, pilgrim."), held="ann@example.test")
        self.assertRegex(request.pop("requestId"), "^[0-9a-f]{16}-1$")
        self.assertEqual(request, {
            "allowedClaims": [
                {"factId": "flame", "says": "The flame of Ishtar has burned 300 years."}],
            "line": "oracle", "locale": "en", "maxCharacters": 60, "playerEvidence": [],
            "releaseId": counters["release"], "selectedAccount": "pilgrim", "toneProfile": "plain",
        })
        self.assertNotRegex(json.dumps([record, counters]), "ann@|Hush")
        self.assertEqual(exchange("", held="oil")[0]["playerEvidence"], ["oil"])

    def test_the_archives_saved_games_reload(self):
        kept = harness.succeed(self.host, "--keep", 7, self.folder / "game")
        self.assertEqual(harness.succeed(self.host, "--resume", self.folder / "game"), kept)
        saves = json.loads(harness.succeed(self.host, "--saves"))["saves"]
        self.assertEqual(len({save["state_before"] for save in saves}), 16)
        for save in saves:
            self.assertEqual(save["state_after"], save["state_before"])


if __name__ == "__main__":
    unittest.main()
