"""ggc bake. The models are a shell script and a mock server on this machine."""

import concurrent.futures
import hashlib
import json
import random
import re
import shutil
import threading
import unittest

import harness
from harness import ROOT
from test_narrator import KEY, Endpoint, Server, completion, refusal

CANON = """\
version: 1
entities:
  miller: {name: Odo Marsh, called: [the Old Miller]}
  bishop: {name: the Bishop}
events:
  fire: {says: The mill burned.}
  fair: {says: A fair was held.}
  plot: {says: A secret.}
"""
SPEC = """\
version: 1
revision: 3
canon: canon.yaml
rights: Our own.
sampling: {temperature: 0.9, stream: true}
blocklist: [abandon all hope]
names: [Monday]
voices:
  plain: {about: Dry., avoid: [verily], marks: [mill, fair], longest_sentence: 14,
          examples: [The mill turns when the river is willing.]}
contents:
  sign:
    purpose: A sign.
    canon: [miller, fire, fair]
    forbidden: ["never * burned"]
    voice: plain
    words: [4, 20]
    fit: {columns: 20, lines: 5}
    candidates: 10
  yard:
    kind: plan
    purpose: Clutter.
    canon: [fire, fair]
    placements: [1, 3]
    props:
      ash: {events: [fire]}
      cart: {tiles: 2, blocks: true, zones: [lane]}
    zones: {lane: {tiles: 6, blocking: 2}, loft: {tiles: 2}}
"""
BURNED = "This mill burned once, and was built again."
FAIR = "A fair is held here on every second Monday."
NAMED = "Flour from the mill of Odo Marsh is sold within."
INVENTED = "This mill was opened by Queen Maribel."
ME = ["--by", "a tester"]


def sign(text, *cites):
    return json.dumps({"text": text, "cites": cites or ["fire"]})


def plan(*rows):
    keys = ["count", "prop", "zone", "event"]
    return json.dumps({"placements": [dict(zip(keys, row)) for row in rows]})


def resealed(record):
    rest = {key: value for key, value in record.items() if key != "sha256"}
    text = json.dumps(rest, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return {**rest, "sha256": hashlib.sha256(text.encode()).hexdigest()}


class BakeCase(harness.TestCase):
    def setUp(self):
        super().setUp()
        self.canon, self.spec = self.write("canon.yaml", CANON), self.write("mill.yaml", SPEC)
        self.registry = self.folder / "mill.approved.json"
        self.quarantine = self.folder / "mill.quarantine"
        self.write("model.sh",
                   "echo >> asked; cat replies/$(sed -n 's/^Candidate: \\([0-9]*\\).*/\\1/p')")

    def bake(self, action, *words, **options):
        return harness.ggc("bake", action, "mill.yaml", *words, cwd=self.folder, **options)

    def ok(self, action, *words, **options):
        done = self.bake(action, *words, **options)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def refused(self, done, code, *causes):
        self.assertEqual(done.returncode, code, done.stderr)
        for cause in causes:
            self.assertIn(cause, done.stderr)

    def listed(self, *options):
        return [json.loads(line) for line in self.ok("list", "--json", *options).splitlines()]

    def states(self):
        return [candidate["state"] for candidate in self.listed()]

    def propose(self, *replies, content="sign"):
        for number, reply in enumerate(replies, 1):
            self.write(f"replies/{number}", reply)
        self.ok("propose", "--narrator", "command", "--command", "sh model.sh", "--model", "script",
                "--content", content, "--count", len(replies))
        return [candidate["id"] for candidate in self.listed("--content", content)]

    def approved(self):
        """Three signs, which cite the fire, the fair, and the fair and the miller."""
        ids = self.propose(sign(BURNED), sign(FAIR, "fair"), sign(NAMED, "fair"))
        self.ok("approve", *ids, *ME)
        return ids

    def build(self, path="mill.approved.json"):
        """The generated C is on standard output."""
        self.write("mill.gg", f'start (a: {{baked: load("{path}")}});')
        return harness.ggc("mill.gg", "-o", "-", cwd=self.folder)

    def built(self):
        done = self.build()
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def change(self, path, old, new):
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))


class Lab9(BakeCase):
    """The book's quarantine-to-bake lab."""

    def test_pass_the_build_references_only_approved_ids(self):
        ids = self.propose(sign(BURNED), sign(FAIR), sign(INVENTED), sign(NAMED), sign("Mill."),
                           "{", sign(BURNED), sign("Verily a mill it is."), "[]", sign("<b>"))
        self.assertEqual(len(ids), 10)
        self.ok("approve", ids[1], *ME)
        self.ok("reject", ids[3], *ME)
        code = self.built()
        self.assertEqual([id in code for id in ids], [i == 1 for i in range(10)])
        self.assertEqual([text in code for text in [BURNED, FAIR, NAMED]], [False, True, False])

    def test_pass_a_change_of_canon_invalidates_exactly_what_cites_it(self):
        ids = self.approved()
        self.propose(plan((1, "ash", "loft", "fire")), content="yard")
        before = self.built()
        for old, new, stale in [("A secret", "Untold", []), ("version: 1", "version: 2", []),
                                ("burned.", "flooded.", [0, 3]), ("was held", "was banned", [1, 2]),
                                ("Old Miller", "Elder", [2]), ("  fire:", "  blaze:", [0])]:
            self.change(self.canon, old, new)
            self.assertEqual([i for i, s in enumerate(self.states()) if s == "stale"], stale, old)
            done = self.build()
            self.assertEqual([i for i in range(3) if ids[i] in done.stderr],
                             [i for i in stale if i < 3])
            self.assertEqual(done.stdout, "" if stale else before)
            self.canon.write_text(CANON)
        self.assertEqual([c["id"] for c in self.listed("--cites", "miller")], [ids[2]])

        self.change(self.canon, "was held", "was banned")
        self.ok("approve", ids[1], *ME)
        self.refused(self.build(), 1, "1 approval stale", f"{ids[2]} (sign) cites fair")
        self.ok("reject", ids[2], *ME)
        self.assertIn(FAIR, self.built())

    def test_pass_direct_model_output_cannot_cross(self):
        raw = self.quarantine / f"{self.propose(sign(BURNED))[0]}.json"
        self.assertFalse(self.registry.exists())
        self.write("copy.yaml", raw.read_text())
        self.write("nested.json", f'{{"all": [{raw.read_text()}]}}')
        self.write("mill.quarantine/loose.txt", "text: anything")
        (self.folder / "link.yaml").symlink_to(self.quarantine / "loose.txt")
        for path in [raw, f"replies/../{raw.parent.name}/{raw.name}", "copy.yaml", "nested.json",
                     "link.yaml"]:
            self.refused(self.build(path), 1, "is quarantined content")
        graph = self.write("graph.json", '{"nodes": [{"v": "1", "value": {"type": "start"}}], '
                                         '"edges": []}')
        self.refused(harness.ggc("story", graph, "--prose", raw), 1, "is quarantined content")
        shutil.copy(raw, self.registry)
        self.refused(self.build(), 1, "direct write")

    def test_fail_a_grader_cannot_override_a_failed_canon_check(self):
        good, bad = self.propose(sign(BURNED), sign(INVENTED))
        for who in [ME, ["--by-model", "grader"]]:
            self.refused(self.bake("approve", good, bad, *who, "--waive", "style,duplicate",
                                   "--note", "Lovely."), 3, "the canon gate", "`Queen`")
            self.refused(self.bake("approve", bad, *who, "--waive", "canon", "--note", "Lovely."),
                         2, "nobody overrides a failed canon gate")
        self.assertEqual(self.states(), ["pending", "failed"])

        # Not even with seals that hold.
        self.ok("approve", good, *ME)
        registry = json.loads(self.registry.read_text())
        entry = registry["approved"][0]
        entry.update(value=json.loads(sign(INVENTED)), waived=["canon"])
        self.registry.write_text(json.dumps(resealed({**registry, "approved": [resealed(entry)]})))
        self.refused(self.build(), 1, "fails the canon gate")

    def test_fail_rejected_output_does_not_stay_loadable(self):
        ids = self.approved()
        earlier = self.registry.read_text()
        self.ok("reject", ids[0], *ME)
        self.assertNotIn(BURNED, self.built())
        self.refused(self.bake("approve", ids[0], *ME), 3, "final")
        self.refused(self.build(self.quarantine / f"{ids[0]}.json"), 1, "quarantined")
        self.registry.write_text(earlier)
        self.refused(self.build(), 1, "was rejected")
        again = self.propose(*[sign(BURNED)] * 4)[3]
        self.refused(self.bake("approve", again, *ME), 3, f"duplicates the rejected {ids[0]}")

    def test_fail_an_edit_does_not_lose_its_lineage(self):
        raw = self.propose(sign(INVENTED))[0]
        stored = (self.quarantine / f"{raw}.json").read_bytes()
        first = self.ok("edit", raw, "--text", BURNED, *ME)[:12]
        self.ok("approve", first, *ME)
        second = self.ok("edit", first, "--by-model", "editor",
                         env={"VISUAL": "sed -i s/once/twice/"})[:12]
        self.assertIn(BURNED, self.built())
        self.ok("approve", second, "--by-model", "editor")
        self.assertEqual(self.states(), ["superseded", "superseded", "approved"])
        self.assertEqual((self.quarantine / f"{raw}.json").read_bytes(), stored)
        [entry] = json.loads(self.registry.read_text())["approved"]
        self.assertEqual([seal[:12] for seal in entry["lineage"]], [raw, first])
        self.assertEqual((entry["origin"], entry["reviewed"]),
                         (json.loads(stored)["origin"], "model-reviewed"))
        self.assertIn("burned twice", self.built())
        (self.quarantine / f"{raw}.json").unlink()
        self.refused(self.bake("check"), 1, "lineage", "is lost")


class Injections(BakeCase):
    def test_duplicate_inscription(self):
        first, copy, near = self.propose(sign(BURNED), sign(BURNED.upper().replace(",", " ;")),
                                         sign(BURNED.replace("again", "anew")))
        self.ok("approve", first, *ME)
        self.refused(self.bake("approve", near, *ME), 3,
                     f"the duplicate gate: it duplicates the approved {first} (63% alike)")
        self.assertIn("100% alike", json.loads(self.ok("show", copy))["gates"]["duplicate"])
        self.refused(self.bake("approve", near, *ME, "--waive", "duplicate"), 2, "--note")
        self.ok("approve", near, *ME, "--waive", "duplicate", "--note", "A refrain.")
        self.assertIn("anew", self.built())

    def test_direct_write_to_the_registry(self):
        ids = self.approved()
        text, code = self.registry.read_text(), self.built()
        good = json.loads(text)
        for written, sign_of_it in [
                (text.replace("burned once", "never burned"), f"{ids[0]} was altered"),
                (text.replace("human-reviewed", "model-reviewed"), "was altered"),
                ({**good, "approved": [*good["approved"], {"text": "x"}]}, "4 has no review"),
                ({**good, "approved": good["approved"][1:]}, "added, moved or removed"),
                ({"contents": {"sign": [{"text": "Mine."}]}}, "did not make this file")]:
            self.registry.write_text(written if isinstance(written, str) else json.dumps(written))
            for done in [self.build(), self.bake("check"), self.bake("reject", ids[0], *ME)]:
                self.refused(done, 1, "direct write to the registry", sign_of_it)
            self.ok("write")
            self.assertEqual(self.built(), code)
        self.write("copy.json", text)
        self.refused(self.build("copy.json"), 1, "a copy of a registry")


class Gates(BakeCase):
    def check(self, content, cases):
        self.propose(*[reply for reply, _, _ in cases], content=content)
        for (reply, gate, cause), candidate in zip(cases, self.listed()):
            failed = {name: why for name, why in candidate["gates"].items()
                      if why not in ("pass", "not run")}
            self.assertEqual(list(failed), [gate] if gate else [], (reply, failed))
            self.assertIn(cause, failed.get(gate, ""))

    def test_texts(self):
        self.check("sign", [
            (f"```json\r\n{sign(BURNED)}\r\n```\r\n", None, ""),
            ("\ufeffThe miller’s well-kept café adjoins the mill.\n", None, ""),
            ('{"text": "cut', "schema", "not a JSON object"),
            ('{"text": "A mill by a stream."}', "schema", "`cites` is missing"),
            ('{"text": "A mill.", "cites": [], "gold": 5}', "schema", "unknown key `gold`"),
            ('{"text": "A mill.", "cites": [], "text\\u0000": 5}', "schema", "U+0000"),
            (sign("A mill <|im_end|> by a stream."), "schema", "markup `<`"),
            (sign("A mill ne\u200bver burned here."), "schema", "U+200B"),
            (sign("A well-kept mill."), "length", "3 words, not 4 to 20"),
            (sign("The mill is very old.", "war"), "canon", "war, which is not in the canon"),
            (sign("Ask at the mill door.", "plot"), "canon", "plot, which this content may not"),
            (sign("No bishop owns a mill."), "canon", "refers to bishop"),
            (sign("Our mill serves Édouard alone."), "canon", "`Édouard`"),
            (sign("The mill says, “Come in.”"), None, ""),
            (sign("A mill called “Maribel”."), "canon", "`Maribel`"),
            (sign("Never, ever has a mill burned."), "canon", "forbidden claim"),
            (sign("Never mind. That mill burned."), None, ""),
            ('{"text": "Some mill or other stands here.", "cites": []}', "canon", "cites nothing"),
            (sign("Abandon all hope, mill hands."), "duplicate", "blocklist"),
            (sign("The mill turns when the river is high."), "duplicate", "example of the voice"),
            (sign("Verily, it is one mill."), "style", "never says `verily`"),
            (sign("Nothing to see in here."), "style", "marks"),
            (sign("mill " + " ".join("abcdefghjklmno")), "style", "more than 14 words"),
            (sign("One mill\nin\nsix\nshort\nlines\nhere"), "fit", "6 lines"),
            (sign("A mill of antidisestablishmentarians."), "fit", "wider than 20"),
            (sign("\n".join(["fair " + letter * 15 for letter in "vwxyz"])), None, "")])

    def test_plans(self):
        self.check("yard", [
            (plan((4, "ash", "lane", "fire"), (1, "cart", "lane", "fair")), None, ""),
            ("Put some ash about.", "schema", "not a JSON object"),
            (plan((1, "piano", "lane", "fair")), "schema", "unknown prop `piano`"),
            (plan((1, "ash", "moon", "fire")), "schema", "unknown zone `moon`"),
            (plan((-1, "ash", "lane", "fire")), "schema", "`placements[0].count` must be"),
            (plan(*[(1, "ash", "lane", "fire")] * 4), "length", "4 placements"),
            (plan((1, "ash", "loft", "fair")), "canon", "cannot have been left by fair"),
            (plan((1, "cart", "lane", "fire"), (4, "ash", "lane", "fire")), "duplicate", "100%"),
            (plan((3, "ash", "loft", "fire")), "fit", "covers 3 tiles of `loft`"),
            (plan((2, "cart", "lane", "fair")), "fit", "blocks 4 tiles"),
            (plan((1, "cart", "loft", "fair")), "fit", "may not stand in `loft`")])

    def test_duplicates_are_those_that_comparing_every_pair_finds(self):
        draw = random.Random(9)
        texts = [["mill", *draw.choices("abc", k=draw.randint(3, 9))] for _ in range(60)]
        self.propose(*[sign(" ".join(words)) for words in texts])
        kept = []
        for words, state in zip(texts, self.states()):
            pairs = set(zip(["", *words], [*words, ""]))
            is_new = all(2 * len(pairs & other) < len(pairs | other) for other in kept)
            self.assertEqual(state, "pending" if is_new else "failed", words)
            kept += [pairs] * is_new
        self.assertTrue(5 < len(kept) < 55)

    def test_a_stricter_specification_stops_the_build(self):
        ids = self.approved()
        self.change(self.spec, "lines: 5}", "lines: 5, glyphs: abc}")
        self.refused(self.build(), 1, f"{ids[0]} (sign) now fails the fit gate", "no glyph for `T`")


class Storage(BakeCase):
    def test_other_line_ends_and_spacing_change_nothing(self):
        def results():
            # Less the table of the sources' line numbers.
            return re.sub(r'"[\w.]+", \d+, 0\}', "", self.built()), self.listed(), self.ok("check")

        self.approved()
        before = results()
        for path in [self.spec, self.canon, self.registry, *self.quarantine.iterdir()]:
            text = path.read_text()
            if path.suffix == ".json":
                text = json.dumps(json.loads(text), indent=3)
            path.write_bytes(("\ufeff" + text + "\n\n").replace("\n", "\r\n").encode())
        self.assertEqual(results(), before)

    def test_an_altered_or_newer_file_is_refused(self):
        raw = self.quarantine / f"{self.approved()[0]}.json"
        self.change(raw, "built again", "sold")
        self.refused(self.bake("list"), 1, raw.name, "immutable")
        self.change(raw, '"version": 1', '"version": 2')
        self.refused(self.bake("list"), 1, "is of version 2")
        self.change(self.registry, '"version": 1\n', '"version": 2\n')
        self.refused(self.build(), 1, "is of version 2")

    def test_reviewers_at_once_lose_nothing(self):
        ids = self.propose(*[sign(f"mill a{i} b{i} c{i} d{i}") for i in range(12)])
        with concurrent.futures.ThreadPoolExecutor(12) as pool:
            list(pool.map(lambda id: self.ok("approve", id, *ME), ids))
        self.assertEqual(json.loads(self.ok("check", "--json"))["human_reviewed"], 12)

    def test_two_branches_merge(self):
        first, second = self.propose(sign(BURNED), sign(FAIR))
        self.ok("approve", first, *ME)
        [theirs] = self.quarantine.glob("*.approval-*")
        aside = theirs.rename(self.folder / theirs.name)
        self.registry.unlink()
        self.ok("approve", second, *ME)
        aside.rename(theirs)
        self.refused(self.bake("check"), 1, "differs from the reviews")
        self.registry.write_text("<<<<<<< HEAD\n")
        self.refused(self.bake("check"), 1, "invalid JSON", "ggc bake write")
        self.assertIn("2 human-reviewed", self.ok("write"))

    def test_a_build_needs_no_quarantine_and_asks_nothing(self):
        self.approved()
        shutil.rmtree(self.quarantine)
        (self.folder / "asked").unlink()
        self.assertIn(BURNED, self.built())
        self.assertFalse((self.folder / "asked").exists())
        for action in ["check", "write"]:
            self.refused(self.bake(action), 1, "lineage is unknown")

    def test_the_release_id_covers_what_the_grammar_does_not_use(self):
        def release():
            return harness.succeed(harness.GGC, "run", grammar, "--release", env={"CFLAGS": "-O0"})

        grammar = self.write(
            "first.gg", 'start (a: {text: load("mill.approved.json").contents.sign[0].text});')
        ids = self.approved()
        before = release()
        self.ok("reject", ids[2], *ME)
        self.assertNotEqual(release(), before)

    def test_the_canon_and_the_specification_are_sources(self):
        self.approved()
        self.built()
        harness.succeed(harness.GGC, "mill.gg", "-o", "mill.c", "--depfile", "mill.d",
                        cwd=self.folder)
        for name in ["canon.yaml", "mill.yaml", "mill.approved.json"]:
            self.assertIn(name, (self.folder / "mill.d").read_text())


class Providers(BakeCase):
    def stored(self):
        return "".join(path.read_text() for path in self.quarantine.iterdir())

    def test_only_what_is_missing_is_asked_for(self):
        self.write("replies/1", sign(BURNED))
        done = self.bake("propose", "--narrator", "command", "--command", "sh model.sh", "--model",
                         "script", "--content", "sign", "--count", 2, "--retries", 0)
        self.refused(done, 4, "1 of 2 candidates are missing", "exited with status 1")
        self.assertEqual(len(self.propose("unasked", sign(FAIR))), 2)
        self.assertEqual((self.folder / "asked").read_text(), "\n" * 3)

    def test_a_commands_secrets_are_not_stored(self):
        self.ok("propose", "--narrator", "command", "--count", 1, "--command",
                "sh -c 'echo $GGC_API_KEY' --key hunter2", env={"GGC_API_KEY": KEY})
        self.assertIn("[key]", self.stored())
        self.assertNotRegex(self.stored(), f"{KEY}|hunter2")

    def test_http(self):
        server = Server(("127.0.0.1", 0), Endpoint)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        host = f"127.0.0.1:{server.server_port}"
        words = ["--narrator", "http", "--url", f"http://me:hunter2@{host}/v1?key=hunter2",
                 "--model", "asked", "--content", "sign", "--count", 2]
        env = {"GGC_API_KEY": KEY, "no_proxy": "127.0.0.1"}
        server.requests, server.answer = [], lambda prompt: refusal(401, f"Bad key {KEY}")
        self.refused(self.bake("propose", *words, env=env), 4, "401", "Bad key [key]")
        body = {**completion(sign(f"The mill of {KEY}"))[1], "usage": {"total_tokens": 77}}
        server.answer = lambda prompt: (200, body)
        self.ok("propose", *words, env=env)
        _, headers, request = server.requests[-1]
        self.assertEqual((headers["Authorization"], request["temperature"], request["stream"]),
                         (f"Bearer {KEY}", 0.9, False))
        self.assertIn("The mill burned.", request["messages"][1]["content"])
        self.assertNotIn("A secret", request["messages"][1]["content"])
        origin = self.listed()[0]["origin"]
        self.assertEqual([origin["provider"]["host"], origin["provider"]["model"],
                          origin["reported_model"], origin["tokens"], origin["spec_revision"]],
                         [host, "asked", "mock", 77, 3])
        self.assertNotRegex(self.stored(), f"{KEY}|hunter2")


class Mistakes(BakeCase):
    def test_in_the_specification(self):
        for old, new, cause in [
                ("version: 1", "version: 2", "is of version 2"),
                ("version: 1", "", "`version` is missing"),
                ("forbidden", "forbiden", "`contents.sign.forbiden`; did you mean `forbidden`?"),
                ("[4, 20]", "[20, 4]", "`contents.sign.words` must be"),
                ("voice: plain", "voice: grand", "`voices` lacks"),
                ("kind: plan", "kind: map", "`plan`"),
                ("zones: [lane]", "zones: [moon]", "unknown zone `moon`"),
                ("canon.yaml", "lost.yaml", "lost.yaml"), ("[Monday]", "[Monday", "invalid YAML"),
                ("[miller,", "[baker,", "allows baker, which is not in the canon")]:
            self.spec.write_text(SPEC.replace(old, new))
            done = self.bake("propose", "--narrator", "command", "--command", "false")
            self.refused(done, 1, cause)

    def test_on_the_command_line(self):
        [id] = self.propose(sign(BURNED))
        for words, code, cause in [
                (["propose"], 2, "--narrator command"), (["aprove"], 2, "`approve`"),
                (["approve", id], 2, "say who"),
                (["approve", id, *ME, "--by-model", "m"], 2, "say who"),
                (["approve", *ME], 2, "takes ids"), (["show", "zzzz"], 2, "no candidate `zzzz`"),
                (["list", "--state", "good"], 2, "unknown state"),
                (["list", *ME], 2, "takes no --by"),
                (["list", "--content", "song"], 2, "no content `song`"),
                (["edit", id, *ME, "--text", BURNED], 1, "changes nothing"),
                (["edit", id, *ME], 1, "the editor `false` failed")]:
            self.refused(self.bake(*words, env={"VISUAL": "false"}), code, cause)
        self.ok("edit", id[:4], *ME, "--file", "-", input=f"\ufeff{FAIR}\r\n")
        self.assertEqual([c["value"]["text"] for c in self.listed()], [BURNED, FAIR])
        self.ok("edit", id[:4], *ME, "--file", "-", input="One.\rTwo.\r\nThree.\r")
        self.assertEqual(self.listed()[-1]["value"]["text"], "One.\nTwo.\nThree.")


class Archive(unittest.TestCase):
    def test_its_registry_is_current_and_claims_no_persons_review(self):
        spec = ROOT / "grammars/archive/baked.yaml"
        audit = json.loads(harness.succeed(harness.GGC, "bake", "check", spec, "--json"))
        self.assertEqual(audit["human_reviewed"], 0)
        self.assertGreater(audit["model_reviewed"], 0)


if __name__ == "__main__":
    unittest.main()
