#!/usr/bin/env python3
"""Writes the evidence packet of The Archive Below: the corpus, the fixtures, the build, and a
manifest with the ten release gates. It needs ggc and a C compiler ($CC).

Exits with 0 if no gate has failed, 3 if one has, and 1 if the packet could not be made.
"""

from __future__ import annotations

import argparse
import csv
import datetime
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

SOURCE = Path(__file__).resolve().parent
MOST_MICROSECONDS = 5000
MOST_BYTES = 2 << 20
MOST_ATTEMPTS = 4
SAVED_SEEDS = [1, 2, 3]
PATCH = "a floor that crunches", "a floor that crunches underfoot"


class Gate(NamedTuple):
    name: str
    checks: dict[str, bool]  # what a machine can settle
    awaits: str = ""  # what only people can

    @property
    def status(self) -> str:
        return "failed" if not all(self.checks.values()) else "open" if self.awaits else "passed"


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def files_in(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))
            if path.is_file() and "__pycache__" not in path.parts}


def digests_in(folder: Path) -> dict[str, str]:
    return {name: sha256(path.read_bytes()) for name, path in files_in(folder).items()}


def attempt(*command: object, given: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(word) for word in command], input=given, capture_output=True,
                          encoding="utf-8", cwd=SOURCE)


def output_of(*command: object, given: str = "", findings: int = 0) -> str:
    """`findings` is the exit code with which the command reports a failed check."""
    done = attempt(*command, given=given)
    if done.returncode not in (0, findings):
        sys.exit(f"error: {shlex.join(done.args)} failed:\n{done.stderr}")
    return done.stdout


def json_lines(text: str) -> list[Any]:
    return [json.loads(line) for line in text.splitlines()]


def as_yaml(value: Any, indent: str = "") -> str:
    """Nested records in block style. All else is JSON, which is YAML too."""
    return "".join(
        f"{indent}{key}:\n{as_yaml(item, indent + '  ')}" if isinstance(item, dict) and item
        else f"{indent}{key}: {plain(item)}\n" for key, item in value.items())


def plain(item: Any) -> str:
    words = ("evidence-insufficient", "passed", "failed", "open")
    return str(item) if item in words else json.dumps(item)


class Packet:
    def __init__(self, ggc: str, folder: Path, scratch: Path) -> None:
        self.ggc, self.folder, self.scratch = ggc, folder, scratch
        self.cc = shlex.split(os.environ.get("CC", "cc"))
        for name in "evidence", "builds", "content", "media":
            (folder / name).mkdir(parents=True)

    def keep(self, name: str, content: Any) -> str:
        text = content if isinstance(content, str) else json.dumps(content, indent=1) + "\n"
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def copy_of_source(self, name: str) -> Path:
        return Path(shutil.copytree(SOURCE, self.scratch / name))

    def build(self) -> None:
        """The bundle that ships, and from it the generator that the other checks run."""
        self.bundle = self.scratch / "bundle"
        output_of(self.ggc, "bundle", "archive.gg", "-o", self.bundle)
        self.runtime, self.generator = self.scratch / "runtime.o", self.scratch / "archive"
        unity = "".join(f'#include "{path.name}"\n' for path in sorted(self.bundle.glob("ggrt_*.c"))
                        if path.name != "ggrt_main.c")
        output_of(*self.cc, "-I", self.bundle, "-c", "-x", "c", "-", "-o", self.runtime, given=unity)
        self.link(self.generator, self.bundle / "archive.c", self.bundle / "ggrt_main.c")
        self.release = output_of(self.generator, "--release").strip()
        self.host = self.link(self.scratch / "host", self.bundle / "archive.c", "host.c")

    def link(self, program: Path, *sources: object) -> Path:
        output_of(*self.cc, "-I", self.bundle, *sources, self.runtime, "-o", program)
        return program

    def study(self) -> None:
        lab = self.folder / "evidence" / "lab"
        output_of(self.ggc, "lab", "study.yaml", "-o", lab, "-q", findings=3)
        self.summary = json.loads((lab / "summary.json").read_text(encoding="utf-8"))
        self.failures = json_lines((lab / "failures.jsonl").read_text(encoding="utf-8"))
        with (lab / "measures.csv").open(encoding="utf-8") as table:
            self.rows = list(csv.DictReader(table))

    def inspect_graphs(self) -> None:
        """Each admitted seed, from the shipped build, as a file that ggc qc reads by itself."""
        seeds = [row["seed"] for row in self.rows if row["outcome"] == "admitted"]
        files = "".join(output_of(self.generator, "-s", seed, "--evidence") for seed in seeds)
        self.ledgers = [graph["value"]["evidence"] for graph in json_lines(files)]
        self.reports = json_lines(output_of(self.ggc, "qc", "-", "--json", given=files, findings=3))
        self.keep("evidence/seeds.jsonl", "".join(
            json.dumps({"evidence": ledger, "qc": report["ok"], "solution": report["solution"]}) + "\n"
            for ledger, report in zip(self.ledgers, self.reports)))
        self.storylets = json.loads(output_of(self.ggc, "storylets", "archive.gg", "--json", findings=3))
        self.keep("evidence/storylets.json", self.storylets)

    def audit_content(self) -> None:
        self.review = json.loads(output_of(self.ggc, "bake", "check", "baked.yaml", "--json"))
        self.candidates = json_lines(output_of(self.ggc, "bake", "list", "baked.yaml", "--json"))
        copy = self.copy_of_source("tampered")
        approved = [c for c in self.candidates if c["state"] == "approved" and c["content"] == "plaque"]
        first, second = approved[0], approved[1]
        bake = [self.ggc, "bake"]
        output_of(*bake, "edit", copy / "baked.yaml", second["id"], "--by-model", "fixture",
                  "--text", first["value"]["text"], findings=3)
        listed = json_lines(output_of(*bake, "list", copy / "baked.yaml", "--json"))
        edit = max(listed, key=lambda candidate: candidate["number"])
        duplicate = attempt(*bake, "approve", copy / "baked.yaml", edit["id"], "--by-model", "fixture")
        registry = copy / "baked.approved.json"
        registry.write_text(registry.read_text(encoding="utf-8").replace(
            first["value"]["text"], "There is a second counterseal."), encoding="utf-8")
        written = attempt(self.ggc, "check", copy / "archive.gg")
        self.content_fixtures = [
            {"name": name, "passed": done.returncode != 0 and words in done.stderr,
             "message": done.stderr.replace(f"{copy}{os.sep}", "").strip()}
            for name, done, words in [("duplicate_inscription", duplicate, "duplicates"),
                                      ("direct_write", written, "registry")]]

    def try_runtime(self) -> None:
        self.fallbacks = json.loads(output_of(self.host, "--fallbacks", findings=1))
        self.saves = json.loads(output_of(self.host, "--saves", findings=1))
        prose = self.copy_of_source("patch") / "prose.yaml"
        prose.write_text(prose.read_text(encoding="utf-8").replace(*PATCH), encoding="utf-8")
        output_of(self.ggc, "bundle", prose.with_name("archive.gg"), "-o", self.scratch / "patched")
        patched = self.link(self.scratch / "patched-host", self.scratch / "patched" / "archive.c", "host.c")
        for name, writer, reader in ("patch", self.host, patched), ("rollback", patched, self.host):
            self.saves[name] = [self.carry_save(seed, writer, reader) for seed in SAVED_SEEDS]

    def carry_save(self, seed: int, writer: Path, reader: Path) -> Any:
        save = self.scratch / "game.ggsave"
        kept = json.loads(output_of(writer, "--keep", seed, save))
        resumed = json.loads(output_of(reader, "--resume", save))
        survived = (resumed["state"] == kept["state"] and resumed["winnable"]
                    and resumed["made_by"] == kept["running"] != resumed["running"])
        return {"seed": seed, "kept": kept, "resumed": resumed, "passed": survived}

    def package(self, candidate: str) -> str:
        """The zip, and a picture and a page of the first seed of each partition."""
        firsts = {row["partition"]: row["seed"] for row in reversed(self.rows)}
        for seed in firsts.values():
            stem = f"{self.folder}/media/seed-{seed}-{self.release}"
            output_of(self.generator, "-s", seed, "-o", f"{stem}.png")
            output_of(self.ggc, "story", "archive.gg", "-s", seed, "-o", f"{stem}.html")
        name = f"builds/{candidate}.zip"
        with zipfile.ZipFile(self.folder / name, "w") as archive:
            for place, folder in ("source", SOURCE), ("c", self.bundle), ("play", self.folder / "media"):
                for inner, path in files_in(folder).items():
                    # A ZipInfo has no date, so equal builds have equal hashes.
                    archive.writestr(zipfile.ZipInfo(f"{place}/{inner}"), path.read_bytes(),
                                     zipfile.ZIP_DEFLATED)
        return name

    def every_seed_passed(self, *names: str) -> bool:
        return len(self.ledgers) == self.summary["seeds"] and all(
            {gate["name"] for gate in ledger["gates"] if gate["outcome"] == "passed"} >= set(names)
            for ledger in self.ledgers)

    def gates(self) -> list[Gate]:
        summary, branches = self.summary, self.fallbacks["branches"]
        approved = [c for c in self.candidates if c["state"] == "approved"]
        identities = {c["sha256"] for c in self.candidates}
        unread = self.review["approved"] - self.review["human_reviewed"]
        return [
            Gate("Hard properties hold on held-out seeds and adversarial fixtures", {
                "every seed is admitted": summary["admitted"] == summary["seeds"],
                "each held-out seed ran once": sorted(
                    int(row["seed"]) for row in self.rows if row["partition"] == "held_out"
                ) == sorted({int(row["seed"]) for row in self.rows if row["partition"] == "held_out"}),
                "ggc qc passes each graph file": all(report["ok"] for report in self.reports),
                "each fixture fails as it should": all(
                    fixture["passed"] for fixture in summary["fixtures"] + self.content_fixtures),
            }),
            Gate("Raw and repaired results are reported apart, and repair is bounded", {
                "raw and repaired add up to admitted":
                    summary["outcomes"]["raw"] + summary["outcomes"]["repaired"] == summary["admitted"],
                f"no seed takes over {MOST_ATTEMPTS} attempts": summary["attempts"]["max"] <= MOST_ATTEMPTS,
            }),
            Gate("Load time and memory meet their budgets", {
                f"the slowest seed takes under {MOST_MICROSECONDS} microseconds":
                    summary["timings"]["microseconds"]["max"] < MOST_MICROSECONDS,
                f"the largest takes under {MOST_BYTES} bytes": summary["memory"]["max"] < MOST_BYTES,
            }),
            Gate("Two cycles are used and understood in blind play", {
                "all three cycles can be walked in every seed":
                    self.every_seed_passed("cycles_have_functions", "every_way_opens"),
            }, "blind play by people"),
            Gate("The history supports the reversal and the finale, with no error of canon", {
                "every history replays, and its evidence against the plaque can be found":
                    self.every_seed_passed("history_replays", "reversal_has_evidence", "no_bypass"),
                "ggc storylets finds no problem": self.storylets["ok"],
            }),
            Gate("Baked content has complete lineage and human approval", {
                "each approval has its origin, and every ancestor is kept": all(
                    c["approval"]["origin"] and set(c.get("lineage", [])) <= identities for c in approved),
                "the registry holds just those": len(approved) == self.review["approved"],
            }, f"a person's reading of {unread} model-reviewed items" if unread else ""),
            Gate("Every branch of run-time phrasing leaves the same game", {
                "all seven branches ran": len({branch["branch"] for branch in branches}) == 7,
                "none changes the state": all(b["state_before"] == b["state_after"] for b in branches),
                "each shows its text by the deadline": all(
                    b["passed"] and b["text"] and b["shown_at"] <= self.fallbacks["deadline"]
                    for b in branches),
            }),
            Gate("Saves survive a reload, a patch and a rollback", {
                name: all(save["passed"] for save in self.saves[key])
                for name, key in [("reload", "saves"), ("patch", "patch"), ("rollback", "rollback")]
            }),
            Gate("The packet binds source, release, build, tests, media and the decision", {
                "the study ran the build's grammar":
                    {ledger["grammar"] for ledger in self.ledgers} == {summary["grammars"][0]["digest"]},
                "the seeds and the host are of the build's release":
                    {ledger["release"] for ledger in self.ledgers} == {self.release}
                    == {self.fallbacks["counters"]["release"]},
            }, "a person's decision"),
            Gate("A named person accepts its legibility, tone and retellability", {}, "that person"),
        ]

    def memo(self, gates: list[Gate]) -> str:
        summary = self.summary
        return (SOURCE / "packet" / "release-decision.md").read_text(encoding="utf-8").format(
            release=self.release,
            gates="\n".join(f"| {number} | {gate.name} | {gate.status} | {gate.awaits} |"
                            for number, gate in enumerate(gates, 1)),
            checks="\n".join(f"- {'Holds' if holds else 'FAILS'} (gate {number}): {check}"
                             for number, gate in enumerate(gates, 1) for check, holds in gate.checks.items()),
            distinct=summary["duplicates"]["without_cosmetic"]["distinct"],
            time=summary["timings"]["microseconds"], summary=summary)

    def manifest(self) -> tuple[Any, list[Gate]]:
        summary, gates = self.summary, self.gates()
        candidate = f"archive-below-{summary['ggc']}-{self.release[:8]}"
        artifact = self.package(candidate)
        fixtures = [{"fixture": True, **each} for each in summary["fixtures"] + self.content_fixtures]
        return {
            "candidate": candidate,
            "source_revision": revision(),
            "generator_release": self.release,
            "evidence_cutoff": datetime.date.today().isoformat(),
            "specification_hash": sha256(json.dumps(digests_in(SOURCE)).encode()),
            "corpus": {"id": summary["corpus"]["id"], "digest": summary["corpus"]["digest"],
                       **{name: part["seeds"] for name, part in summary["partitions"].items()}},
            "results": {
                "generator_report": self.keep("evidence/generator-summary.json", summary),
                "failure_index": self.keep("evidence/failures.jsonl", "".join(
                    json.dumps(failure) + "\n" for failure in self.failures + fixtures)),
                "expressive_range": self.keep("evidence/expressive-range.json", summary["expressive_range"]),
                "blind_protocol": self.form("blind-protocol.md"),
                "blind_results": self.form("blind-results.csv"),
            },
            "build": {
                "artifact": artifact,
                "sha256": sha256((self.folder / artifact).read_bytes()),
                "engine_profile": f"ggc {summary['ggc']}, C99 bundle and play page",
            },
            "runtime": {
                "fallback_suite": self.keep("evidence/runtime-fallbacks.json", self.fallbacks),
                "save_compatibility": self.keep("evidence/save-compatibility.json", self.saves),
            },
            "content": {
                "approved_registry": self.keep(
                    "content/approved-manifest.json",
                    (SOURCE / "baked.approved.json").read_text(encoding="utf-8")),
                "provenance_audit": self.keep("evidence/content-provenance.json",
                                              {**self.review, "candidates": self.candidates}),
            },
            "gates": {number: {"name": gate.name, "status": gate.status, "checks": gate.checks,
                               "awaits": gate.awaits or None} for number, gate in enumerate(gates, 1)},
            # Only a person can put another outcome here.
            "decision": {"owner": None, "outcome": "evidence-insufficient",
                         "rationale": self.keep("evidence/release-decision.md", self.memo(gates))},
            "files": digests_in(self.folder),
        }, gates

    def form(self, name: str) -> str:
        return self.keep(f"evidence/{name}", (SOURCE / "packet" / name).read_text(encoding="utf-8"))


def revision() -> str | None:
    """None outside a repository, where the specification's hash alone names the source."""
    if not shutil.which("git"):
        return None
    return attempt("git", "describe", "--always", "--dirty", "--abbrev=40").stdout.strip() or None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR",
                        help="a new or empty folder")
    parser.add_argument("--ggc", default="ggc", help="the program (default: ggc on the PATH)")
    options = parser.parse_args()
    ggc, output = shutil.which(options.ggc), options.output.resolve()
    if not ggc:
        parser.error(f"there is no program {options.ggc}; name it with --ggc")
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        parser.error(f"{options.output} is not empty, and a packet is never overwritten")
    if SOURCE in output.parents:
        parser.error("the packet cannot lie inside the source that it describes")
    with tempfile.TemporaryDirectory(prefix="archive-packet-") as scratch:
        packet = Packet(os.path.abspath(ggc), Path(scratch, "packet"), Path(scratch))
        packet.build()
        packet.study()
        packet.inspect_graphs()
        packet.audit_content()
        packet.try_runtime()
        manifest, gates = packet.manifest()
        packet.keep("manifest.yaml", as_yaml(manifest))
        shutil.copytree(packet.folder, output, dirs_exist_ok=True)
    for number, gate in enumerate(gates, 1):
        print(f"{number:2}. {gate.status:6}  {gate.name}")
    print(f"outcome: {manifest['decision']['outcome']}\nmanifest: {options.output / 'manifest.yaml'}")
    sys.exit(3 if any(gate.status == "failed" for gate in gates) else 0)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"error: {error}")
