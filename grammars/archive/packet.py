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
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

SOURCE = Path(__file__).resolve().parent
MOST_MICROSECONDS = 5000
MOST_BYTES = 2 << 20
MOST_ATTEMPTS = 4
PARTITIONS = {"development": 320, "regression": 96, "held_out": 96}
INJECTIONS = {"self_lock", "bypass", "missing_port", "contradictory_tiles", "impossible_embedding",
              "deleted_repair", "duplicate_inscription", "direct_write"}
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


def attempt(*command: object, given: str = "", folder: Path = SOURCE) -> Any:
    return subprocess.run([str(word) for word in command], input=given, capture_output=True,
                          encoding="utf-8", cwd=folder)


def output_of(*command: object, findings: int = 0, **options: Any) -> str:
    """`findings` is the exit code with which the command reports a failed check."""
    done = attempt(*command, **options)
    if done.returncode not in (0, findings):
        sys.exit(f"error: {shlex.join(done.args[:4])} failed:\n{done.stderr}")
    return str(done.stdout)


def report_of(*command: object, **otherwise: Any) -> Any:
    """A check's JSON. One that cannot finish has failed, and that belongs in the packet too."""
    done = attempt(*command)
    try:
        return json.loads(done.stdout)
    except json.JSONDecodeError:
        return {"error": done.stderr.strip(), **otherwise}


def replace_in(path: Path, old: str, new: str) -> None:
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def template(name: str) -> str:
    return (SOURCE / "packet" / name).read_text(encoding="utf-8")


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

    def keep_lines(self, name: str, records: list[Any]) -> str:
        return self.keep(name, "".join(json.dumps(record) + "\n" for record in records))

    def copy_of_source(self, name: str) -> Path:
        return Path(shutil.copytree(SOURCE, self.scratch / name))

    def build(self) -> None:
        """The bundle that ships, and from it the generator that the other checks run."""
        self.bundle = self.scratch / "bundle"
        output_of(self.ggc, "bundle", "archive.gg", "-o", self.bundle)
        parts = [path for path in self.bundle.glob("ggrt_*.c") if path.name != "ggrt_main.c"]
        output_of(*self.cc, "-c", *parts, folder=self.scratch)
        self.runtime = [self.scratch / f"{path.stem}.o" for path in parts]
        self.generator = self.link("generator", self.bundle, self.bundle / "ggrt_main.c")
        self.release = output_of(self.generator, "--release").strip()
        self.host = self.link("host", self.bundle, SOURCE / "host.c")

    def link(self, name: str, bundle: Path, main: Path) -> Path:
        program = self.scratch / name
        output_of(*self.cc, "-I", bundle, bundle / "archive.c", main, *self.runtime, "-o", program)
        return program

    def study(self) -> None:
        lab = self.folder / "evidence" / "lab"
        output_of(self.ggc, "lab", "study.yaml", "-o", lab, "-q", findings=3)
        self.summary = json.loads((lab / "summary.json").read_text(encoding="utf-8"))
        self.failures = json_lines((lab / "failures.jsonl").read_text(encoding="utf-8"))
        with (lab / "measures.csv").open(encoding="utf-8") as table:
            self.rows = list(csv.DictReader(table))
        self.admitted = [row for row in self.rows if row["outcome"] == "admitted"]
        # The first admitted seed of each partition.
        self.samples = list({row["partition"]: row["seed"] for row in self.admitted[::-1]}.values())

    def inspect_graphs(self) -> None:
        """Each admitted seed, from the shipped build, as a file that ggc qc reads by itself."""
        files = "".join(output_of(self.generator, "-s", row["seed"], "--evidence")
                        for row in self.admitted)
        self.ledgers = [graph["value"]["evidence"] for graph in json_lines(files)]
        self.reports = json_lines(output_of(self.ggc, "qc", "-", "--json", given=files, findings=3))
        self.keep_lines("evidence/seeds.jsonl", [
            {"evidence": ledger, "qc": report["ok"], "solution": report["solution"]}
            for ledger, report in zip(self.ledgers, self.reports)])
        self.storylets = report_of(self.ggc, "storylets", "archive.gg", "--json", ok=False)
        self.keep("evidence/storylets.json", self.storylets)

    def candidates_of(self, specification: Path) -> list[Any]:
        return json_lines(output_of(self.ggc, "bake", "list", specification, "--json"))

    def audit_content(self) -> None:
        self.review = json.loads(output_of(self.ggc, "bake", "check", "baked.yaml", "--json"))
        self.candidates = self.candidates_of(SOURCE / "baked.yaml")
        self.approved = [each for each in self.candidates if each["state"] == "approved"]

    def tamper_with_content(self) -> None:
        """The two fixtures that never reach a generator, on a copy of the source."""
        copy = self.copy_of_source("tampered")
        specification, registry = copy / "baked.yaml", copy / "baked.approved.json"
        first, second, *_ = [each for each in self.approved if each["content"] == "plaque"]
        text, author = first["value"]["text"], ["--by-model", "fixture"]
        output_of(self.ggc, "bake", "edit", specification, second["id"], "--text", text, *author,
                  findings=3)
        edit = max(self.candidates_of(specification), key=lambda each: each["number"])
        duplicate = attempt(self.ggc, "bake", "approve", specification, edit["id"], *author)
        replace_in(registry, text, "There is a second counterseal.")
        written = attempt(self.ggc, "check", copy / "archive.gg")
        self.content_fixtures = [
            {"name": name, "passed": done.returncode != 0 and words in done.stderr,
             "message": done.stderr.replace(f"{copy}{os.sep}", "").strip()}
            for name, done, words in [("duplicate_inscription", duplicate, "duplicate gate"),
                                      ("direct_write", written, "direct write")]]

    def try_runtime(self) -> None:
        self.fallbacks = report_of(self.host, "--fallbacks", branches=[], counters={})
        self.saves = report_of(self.host, "--saves", saves=[{"passed": False}])
        copy, bundle = self.copy_of_source("patch"), self.scratch / "patched-bundle"
        replace_in(copy / "prose.yaml", *PATCH)
        output_of(self.ggc, "bundle", copy / "archive.gg", "-o", bundle)
        patched = self.link("patched-host", bundle, SOURCE / "host.c")
        for name, writer, reader in ("patch", self.host, patched), ("rollback", patched, self.host):
            self.saves[name] = [self.carry_save(seed, writer, reader) for seed in self.samples]

    def carry_save(self, seed: str, writer: Path, reader: Path) -> Any:
        save = self.scratch / "game.ggsave"
        kept = json.loads(output_of(writer, "--keep", seed, save))
        resumed = json.loads(output_of(reader, "--resume", save))
        survived = (resumed["state"] == kept["state"] and resumed["winnable"]
                    and resumed["made_by"] == kept["running"] != resumed["running"])
        return {"seed": seed, "kept": kept, "resumed": resumed, "passed": survived}

    def package(self, candidate: str) -> str:
        """The zip, and a picture and a page of each sample."""
        for seed in self.samples:
            stem = f"{self.folder}/media/seed-{seed}-{self.release}"
            output_of(self.generator, "-s", seed, "-o", f"{stem}.png")
            output_of(self.ggc, "story", "archive.gg", "-s", seed, "-o", f"{stem}.html")
        parts = {"source": SOURCE, "c": self.bundle, "play": self.folder / "media"}
        name = f"builds/{candidate}.zip"
        with zipfile.ZipFile(self.folder / name, "w") as archive:
            for place, folder in parts.items():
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
        fixtures = summary["fixtures"] + self.content_fixtures
        identities = {c["sha256"] for c in self.candidates}
        unread = self.review["approved"] - self.review["human_reviewed"]
        return [
            Gate("The corpus keeps every hard property, and the fixtures break theirs", {
                "every seed is admitted": summary["admitted"] == summary["seeds"],
                "each of the 512 seeds ran once, and 96 were held out":
                    Counter(row["partition"] for row in self.rows) == PARTITIONS
                    and len({row["seed"] for row in self.rows}) == len(self.rows),
                "ggc qc passes each graph file":
                    sum(report["ok"] for report in self.reports) == summary["seeds"],
                "all eight injections were tried": INJECTIONS <= {f["name"] for f in fixtures},
                "each fixture fails as it should": all(fixture["passed"] for fixture in fixtures),
            }),
            Gate("Raw and repaired results are reported apart, and repair is bounded", {
                "raw and repaired add up to admitted":
                    summary["admitted"] == sum(summary["outcomes"][k] for k in ("raw", "repaired")),
                f"no seed takes over {MOST_ATTEMPTS} attempts":
                    summary["attempts"]["max"] <= MOST_ATTEMPTS,
            }),
            Gate("Load time and memory meet their budgets", {
                f"the slowest seed takes under {MOST_MICROSECONDS} microseconds":
                    summary["timings"]["microseconds"]["max"] < MOST_MICROSECONDS,
                f"the largest takes under {MOST_BYTES} bytes":
                    summary["memory"]["max"] < MOST_BYTES,
            }),
            Gate("Blind players walk two of the cycles, and can say why", {
                "all three cycles can be walked in every seed":
                    self.every_seed_passed("cycles_have_functions", "every_way_opens"),
            }, "blind play by people"),
            Gate("The history supports the reversal and the finale, with no error of canon", {
                "every history replays, and its evidence against the plaque can be found":
                    self.every_seed_passed("history_replays", "reversal_has_evidence"),
                "ggc storylets finds no problem": self.storylets["ok"],
            }),
            Gate("Each baked item can be traced, and a person has approved it", {
                "each approval has its origin, and every ancestor is kept": all(
                    c["approval"]["origin"] and set(c.get("lineage", [])) <= identities
                    for c in self.approved),
                "the registry holds just those": 0 < len(self.approved) == self.review["approved"],
            }, f"a person's reading of {unread} model-reviewed items" if unread else ""),
            Gate("Every branch of run-time phrasing leaves the same game", {
                "all seven branches ran": len({branch["branch"] for branch in branches}) == 7,
                "none changes the state":
                    all(b["state_before"] == b["state_after"] for b in branches),
                "each shows its text by the deadline": all(
                    b["passed"] and b["text"] and b["shown_at"] <= self.fallbacks["deadline"]
                    for b in branches),
            }),
            Gate("Saves survive a reload, a patch and a rollback", {
                name: {save["passed"] for save in self.saves[key]} == {True}
                for name, key in [("reload", "saves"), ("patch", "patch"), ("rollback", "rollback")]
            }),
            Gate("The packet binds source, release, build, tests, media and the decision", {
                "the study ran the build's grammar":
                    {ledger["grammar"] for ledger in self.ledgers}
                    == {summary["grammars"][0]["digest"]},
                "the seeds and the host are of the build's release":
                    {ledger["release"] for ledger in self.ledgers} == {self.release}
                    == {self.fallbacks["counters"].get("release")},
            }, "a person's decision"),
            Gate("A named person accepts its legibility, tone and retellability", {},
                 "that person"),
        ]

    def memo(self, gates: list[Gate]) -> str:
        summary = self.summary
        return template("release-decision.md").format(
            release=self.release,
            gates="\n".join(f"| {number} | {gate.name} | {gate.status} | {gate.awaits} |"
                            for number, gate in enumerate(gates, 1)),
            checks="\n".join(f"- {'Holds' if holds else 'FAILS'} (gate {number}): {check}"
                             for number, gate in enumerate(gates, 1)
                             for check, holds in gate.checks.items()),
            distinct=summary["duplicates"]["without_cosmetic"]["distinct"],
            time=summary["timings"]["microseconds"], summary=summary)

    def manifest(self) -> tuple[Any, list[Gate]]:
        summary, gates = self.summary, self.gates()
        candidate = f"archive-below-{summary['ggc']}-{self.release[:8]}"
        artifact = self.package(candidate)
        fixtures = [{"fixture": True, **f} for f in summary["fixtures"] + self.content_fixtures]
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
                "failure_index":
                    self.keep_lines("evidence/failures.jsonl", self.failures + fixtures),
                "expressive_range":
                    self.keep("evidence/expressive-range.json", summary["expressive_range"]),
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
            "gates": {
                number: {"name": gate.name, "status": gate.status, "checks": gate.checks,
                         "awaits": gate.awaits or None} for number, gate in enumerate(gates, 1)},
            # Only a person can put another outcome here.
            "decision": {"owner": None, "outcome": "evidence-insufficient",
                         "rationale": self.keep("evidence/release-decision.md", self.memo(gates))},
            "files": digests_in(self.folder),
        }, gates

    def form(self, name: str) -> str:
        return self.keep(f"evidence/{name}", template(name))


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
        packet.tamper_with_content()
        packet.try_runtime()
        manifest, gates = packet.manifest()
        packet.keep("manifest.yaml", as_yaml(manifest))
        shutil.copytree(packet.folder, output, dirs_exist_ok=True)
    for number, gate in enumerate(gates, 1):
        print(f"{number:2}. {gate.status:6}  {gate.name}")
    print(f"outcome: {manifest['decision']['outcome']}")
    print(f"manifest: {options.output / 'manifest.yaml'}")
    sys.exit(3 if any(gate.status == "failed" for gate in gates) else 0)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"error: {error}")
