"""The evidence packet of The Archive Below, as its one command writes it."""

import copy
import csv
import hashlib
import json
import re
import runpy
import shutil
import sys
import unittest
import zipfile
from pathlib import Path

import harness
from archive_fixture import FOLDER, corpus

NEED_PEOPLE = {"4", "6", "9", "10"}


def write_packet(source, folder):
    environment = {"CFLAGS": "-O0", "XDG_CACHE_HOME": str(folder / "cache")}
    return harness.run(sys.executable, source / "packet.py", "--ggc", harness.GGC,
                       "-o", folder / "packet", env=environment, timeout=1200)


def read_manifest(folder):
    """The block style that the packet writes."""
    manifest = {}
    parents = [manifest]
    for line in (folder / "manifest.yaml").read_text().splitlines():
        indent, key, value = re.fullmatch(r"( *)(.*?):(?: (.*))?", line).groups()
        del parents[len(indent) // 2 + 1:]
        parents[-1][key] = {} if value in (None, "{}") else value.strip('"')
        parents.append(parents[-1][key])
    return manifest


def statuses(manifest):
    """Without gate 3, which is timed."""
    return {number: gate["status"] for number, gate in manifest["gates"].items() if number != "3"}


@unittest.skipIf(harness.SANITIZE and not harness.SWEEP, "a minute under the sanitizers")
class Packet(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = harness.new_folder(cls.addClassCleanup)
        cls.done = write_packet(FOLDER, folder)
        assert cls.done.returncode in (0, 3), cls.done.stderr
        cls.folder = folder / "packet"
        cls.manifest = read_manifest(cls.folder)

    def lines(self, name):
        return harness.json_lines((self.folder / name).read_text())

    def test_the_manifest_binds_every_file(self):
        files = {str(path.relative_to(self.folder)): hashlib.sha256(path.read_bytes()).hexdigest()
                 for path in self.folder.rglob("*") if path.is_file()}
        del files["manifest.yaml"]
        self.assertEqual(self.manifest["files"], files)
        for part in "results", "runtime", "content":
            self.assertLessEqual(set(self.manifest[part].values()), files.keys())
        self.assertEqual(files[self.manifest["build"]["artifact"]],
                         self.manifest["build"]["sha256"])

    def test_the_build_holds_what_is_needed_to_play_it_and_to_do_it_again(self):
        with zipfile.ZipFile(self.folder / self.manifest["build"]["artifact"]) as build:
            for path in FOLDER.rglob("*"):
                if path.is_file() and path.suffix != ".pyc":
                    self.assertEqual(build.read(f"source/{path.relative_to(FOLDER)}"),
                                     path.read_bytes())
            release = self.manifest["generator_release"]
            self.assertIn(release, build.read("c/archive.c").decode())
            self.assertIn("The Glass Vault", build.read(f"play/seed-1-{release}.html").decode())
        memo = (self.folder / self.manifest["decision"]["rationale"]).read_text()
        for gate in self.manifest["gates"].values():
            for claim in gate["name"], *gate["checks"]:
                self.assertIn(claim, memo)

    def test_each_fixture_is_on_record_with_its_own_message(self):
        failures = self.lines(self.manifest["results"]["failure_index"])
        self.assertLessEqual({"self_lock", "bypass", "missing_port", "contradictory_tiles",
                              "impossible_embedding", "deleted_repair", "duplicate_inscription",
                              "direct_write"}, {f["name"] for f in failures if f["passed"]})
        self.assertEqual(len({failure["message"] for failure in failures}), len(failures))

    def test_every_seed_of_the_corpus_is_kept(self):
        kept = [int(line["evidence"]["seed"]) for line in self.lines("evidence/seeds.jsonl")]
        self.assertEqual(sorted(kept), sorted(seed for part in corpus().values() for seed in part))
        for name, seeds in corpus().items():
            self.assertEqual(self.manifest["corpus"][name], str(len(seeds)))

    def test_every_candidate_has_its_provenance(self):
        audit = json.loads((self.folder / self.manifest["content"]["provenance_audit"]).read_text())
        self.assertGreater(len(audit["candidates"]), audit["approved"])
        for candidate in audit["candidates"]:
            self.assertLessEqual({"provider", "request_sha256", "reply_sha256"},
                                 candidate["origin"].keys())

    def test_the_gates_that_need_people_stay_open(self):
        self.assertEqual(statuses(self.manifest), {
            str(n): "open" if str(n) in NEED_PEOPLE else "passed" for n in range(1, 11) if n != 3})
        decision = self.manifest["decision"]
        self.assertEqual((decision["owner"], decision["outcome"]),
                         ("null", "evidence-insufficient"))
        self.assertEqual(self.done.returncode == 0,
                         self.manifest["gates"]["3"]["status"] == "passed")

    def evidence(self):
        """What the command judged, read back from the packet."""
        packet = object.__new__(runpy.run_path(str(FOLDER / "packet.py"))["Packet"])
        for field, name in dict(summary="generator-summary", fallbacks="runtime-fallbacks",
                                saves="save-compatibility", review="content-provenance",
                                storylets="storylets").items():
            setattr(packet, field, json.loads((self.folder / f"evidence/{name}.json").read_text()))
        seeds = self.lines("evidence/seeds.jsonl")
        packet.ledgers = [seed["evidence"] for seed in seeds]
        packet.reports = [{"ok": seed["qc"]} for seed in seeds]
        table = (self.folder / "evidence/lab/measures.csv").read_text()
        packet.rows = list(csv.DictReader(table.splitlines()))
        packet.candidates = packet.review["candidates"]
        packet.approved = [each for each in packet.candidates if each["state"] == "approved"]
        packet.content_fixtures = self.lines("evidence/failures.jsonl")[-2:]
        packet.release = self.manifest["generator_release"]
        packet.summary["timings"]["microseconds"]["max"] = 1
        return packet

    def test_no_gate_passes_on_missing_or_bad_evidence(self):
        sound = self.evidence()
        for number, damage in [
            (None, lambda p: None),
            (1, lambda p: p.reports.pop()),
            (1, lambda p: p.rows.pop(0)),
            (1, lambda p: p.summary["fixtures"].clear()),
            (1, lambda p: p.content_fixtures[0].update(passed=False)),
            (2, lambda p: p.summary["attempts"].update(max=5)),
            (3, lambda p: p.summary["timings"]["microseconds"].update(max=5000)),
            (4, lambda p: p.ledgers[0]["gates"].clear()),
            (5, lambda p: p.storylets.update(ok=False)),
            (6, lambda p: (p.approved.clear(), p.review.update(approved=0))),
            (7, lambda p: p.fallbacks["branches"].clear()),
            (7, lambda p: p.fallbacks["branches"][0].update(state_after="")),
            (8, lambda p: p.saves["rollback"].clear()),
            (9, lambda p: p.ledgers[0].update(release="")),
        ]:
            packet = copy.deepcopy(sound)
            damage(packet)
            failed = [n for n, gate in enumerate(packet.gates(), 1) if gate.status == "failed"]
            self.assertEqual(failed[:1], [number] if number else [])

    def test_a_packet_is_never_overwritten(self):
        self.assertIn("never overwritten", write_packet(FOLDER, self.folder.parent).stderr)


class BrokenGame(harness.TestCase):
    @unittest.skipUnless(harness.SWEEP, "it writes a second packet")
    def test_its_gates_fail(self):
        source = Path(shutil.copytree(FOLDER, self.folder / "source"))
        with (source / "archive.gg").open("a") as grammar:
            grammar.write('gate unlucky: blame(history) != "sea";\n')
        self.assertEqual(write_packet(source, self.folder).returncode, 3)
        found = statuses(read_manifest(self.folder / "packet"))
        self.assertEqual([found[number] for number in "145"], ["failed"] * 3)


if __name__ == "__main__":
    unittest.main()
