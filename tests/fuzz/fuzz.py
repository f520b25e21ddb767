#!/usr/bin/env python3
"""Fuzzes the readers of users' files with libFuzzer, under ASan and UBSan. `./dev fuzz` runs this.

Each reader's corpus, and any input that it fails on, stay in the build's fuzz/READER/.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
from typing import Iterator

from evidence_fixture import sealed
from harness import BUILD, CONFORMANCE, GGC, ROOT

READERS = ["grammar", "regex", "import", "graph", "save", "story", "yaml", "prose"]
LONGEST_INPUT = 6000
WORD = rb"[$A-Za-z_]{2,20}"
LEVEL = b"""start #start -[#path{edgeId: "e", oneTime: true}]-> #key{pairId: "p", sets: "f"}
    <-[#path{prereq: {visited: "s", traversed: "e"}}]-> #room{nodeId: "s", evidence: 1}
    -[#path{prereq: {pairId: ["p"], flag: "f", evidence: 1}}]-> #win{text: "[describe_win]"};"""
PROSE = b"""describe_win: "{box.lid.a.cap} {box[pair]} {tiers[id]} {gone|words[id].s} {{"
title_room: ["{words.heading}", "{label.type.ed}"]
words: [owl, "{box.lid}", 3]
box: {lid: tin, _: [lead, gold]}
tiers: {once: [a, b], then: "{words}"}"""


def blocks_of(page: str, language: str) -> Iterator[bytes]:
    text = (ROOT / "docs" / page).read_bytes()
    return iter(re.findall(rb"(?ms)^```%s\n(?://.*?\n)?(.*?)^```" % language.encode(), text))


def level_as(form: str) -> bytes:
    return subprocess.check_output([GGC, "run", "/dev/stdin", "-s1", "-f", form], input=LEVEL)


def first_inputs(reader: str) -> Iterator[bytes]:
    grammars = [path.read_bytes() for path in sorted((ROOT / "tests").rglob("*.gg"))]
    if reader == "grammar":
        yield from grammars
        for page in sorted((ROOT / "docs").glob("*.md")):
            yield from blocks_of(page.name, "gg")
    elif reader == "regex":
        for expression in re.findall(rb're"((?:[^"\\\n]|\\.)*)"', b"\n".join(grammars)):
            yield expression + b"\npair_12 ab"
    elif reader == "import":
        yield from (*blocks_of("graphgram.md", "json"), *blocks_of("tracery.md", "json"))
        yield from (path.read_bytes() for path in ROOT.glob("tests/import/**/*.js*"))
    elif reader == "save":
        yield from (path.read_bytes() for path in ROOT.glob("tests/**/*.ggsave"))
        yield level_as("save")
        yield sealed(level_as("save")[40:] + b'"release"\0{"gold":[1]}\0', version=2)
        yield sealed(level_as("save")[40:] + b'\1"side"\0[9]\0"release"\0null\0', version=3)
    elif reader == "story":
        yield from (path.read_bytes() for path in ROOT.glob("tests/story/*.json"))
        yield subprocess.check_output([GGC, "story", "-"], input=level_as("json"))
    elif reader == "graph":
        yield from (path.read_bytes() for path in CONFORMANCE.glob("valid/*.input.json"))
        yield level_as("json")
    else:
        yield from (block for page in ROOT.glob("docs/*.md")
                    for block in blocks_of(page.name, "yaml"))
        yield from (PROSE, b"a: &a {b: [0x1f, ~, 'c', !!str 1]}\nd: {<<: [*a], e: *a}")


def fuzz(reader: str, seconds: int) -> bool:
    folder = BUILD / "fuzz" / reader
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    (folder / "loader.gg").write_text('const data = load("in.yaml"); start (#a{data: data});')
    (folder / "level.json").write_bytes(level_as("json"))
    for number, contents in enumerate(first_inputs(reader)):
        (folder / "corpus" / f"first-{number}").write_bytes(contents)
    words = {word for contents in first_inputs(reader) for word in re.findall(WORD, contents)}
    (folder / "words").write_bytes(b"".join(b'"%s"\n' % word for word in sorted(words)))
    options = [f"-max_total_time={seconds}", f"-max_len={LONGEST_INPUT}", "-timeout=60",
               "-close_fd_mask=3", "-rss_limit_mb=4000", "-entropic_scale_per_exec_time=1"]
    done = subprocess.run([BUILD / "tests" / "fuzz_target", *options, "-dict=words", "corpus"],
                          cwd=folder, env={**os.environ, "GGC_FUZZ": reader},
                          stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
    lines = done.stderr.splitlines()
    print(f"{reader}:", *lines[-60 if done.returncode else -1:], sep="\n  ", flush=True)
    return not done.returncode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-k", action="append", choices=READERS, help="choose a reader")
    parser.add_argument("--seconds", type=int, default=600, help="for each (default: 600)")
    options = parser.parse_args()
    return not all([fuzz(reader, options.seconds) for reader in options.k or READERS])


if __name__ == "__main__":
    sys.exit(main())
