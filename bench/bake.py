"""What `ggc bake` costs as a project's content grows. An awk script stands in for the model."""

from __future__ import annotations

import json
import shutil

from report import figure, require, row, table, target
from timing import GGC, WORK, best, once, output_of

SPEC = """\
version: 1
canon: canon.yaml
voices: {plain: {about: Dry., avoid: [verily, forsooth], longest_sentence: 40}}
contents:
  sign: {purpose: A sign., canon: [fire], forbidden: ["never * burned", no fire], voice: plain,
         words: [10, 40], fit: {columns: 40, lines: 10}}
"""
# 24 words, of which the common ones are much commoner than the rest, as in prose.
MODEL = """\
/^Candidate:/ { srand($2 + 0); for (i = 0; i < 24; i++) printf "w%d ", exp(rand() * log(5000)) }
"""


def bake() -> None:
    table("Baked texts", "`list`, ms", "Approving all, ms", "Checking in a build, ms", "Its MB")
    builds = []
    for count in 500, 5000:
        folder = WORK / "bake"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        spec, grammar = folder / "signs.yaml", folder / "signs.gg"
        spec.write_text(SPEC)
        (folder / "canon.yaml").write_text("events: {fire: {says: The mill burned.}}")
        (folder / "model.awk").write_text(MODEL)
        grammar.write_text('start (a: {baked: load("signs.approved.json").id});')
        output_of(GGC, "bake", spec, "--narrator", "command", "--count", count,
                  "--command", f"awk -f '{folder}/model.awk'")
        pending = output_of(GGC, "bake", "list", spec, "--state", "pending", "--json")
        ids = [json.loads(line)["id"] for line in pending.splitlines()]
        require(len(ids) == count, "a candidate failed a gate")
        listing = best(GGC, "bake", "list", spec)
        approval = once(GGC, "bake", "approve", spec, *ids, "--by-model", "bench")
        builds.append(best(GGC, "check", grammar))
        row(f"{count:,}", *(figure(c.seconds * 1e3) for c in [listing, approval, builds[-1]]),
            figure(builds[-1].megabytes))
    growth = builds[1].seconds / builds[0].seconds
    print(f"\nTen times the texts take a build {figure(growth)} times as long; the target is "
          f"{target('baked texts', growth, most=15)}.")
