#!/usr/bin/env python3
"""Drives the laboratory's report in Chromium. `./dev pages` runs this."""

from __future__ import annotations

import csv
import unittest

from harness import ROOT
from hosts_fixture import chromium
from test_lab import MIXED, PLANTED, LabCase

CLICK_EVERY_CELL = """
    const choose = (id, value) => {
        document.getElementById(id).value = value;
        document.getElementById(id).dispatchEvent(new Event("change"));
    };
    choose("range-x", arguments[0]);
    choose("range-y", arguments[1]);
    return [...document.querySelectorAll("#heat .cell")].map((cell) => {
        cell.dispatchEvent(new Event("click"));
        return [+cell.dataset.across, +cell.dataset.up, +cell.dataset.count,
                document.querySelector("#picked .level-view").dataset.seed,
                document.querySelectorAll("#picked .node").length];
    });"""


class Page(LabCase):
    def setUp(self) -> None:
        super().setUp()
        opened = chromium(self.folder)
        self.browser = opened.__enter__()
        self.addCleanup(opened.__exit__, None, None, None)

    def visit(self) -> None:
        self.browser.visit((self.folder / "out" / "report.html").as_uri())

    def test_each_cell_shows_a_level_from_it(self) -> None:
        axes = self.lab(MIXED, "--seeds", "1..500")["expressive_range"]["axes"]
        with open(self.folder / "out" / "measures.csv", newline="") as file:
            rows = {row["seed"]: row for row in csv.DictReader(file)
                    if row["outcome"] == "admitted"}

        def bin_of(seed: str, name: str) -> int:
            axis, value = axes[name], rows[seed][name].lstrip("'")
            if "values" in axis:
                return int(axis["values"].index(value))
            return int((float(value) - axis["start"]) / axis["width"] + 1e-9)

        self.visit()
        names = [name for name in axes if name != "seed"]
        for x, y in ((x, y) for x in names for y in names if x != y):
            cells = self.browser.evaluate(CLICK_EVERY_CELL, x, y)
            self.assertEqual(sum(cell[2] for cell in cells), len(rows))
            for across, up, _, seed, nodes in cells:
                self.assertEqual((bin_of(seed, x), bin_of(seed, y), int(rows[seed]["nodes"])),
                                 (across, up, nodes))
        self.assertIn('</script>, "glad"', self.browser.text("#measures"))

    def test_planted_flaws_are_at_the_top(self) -> None:
        self.lab(PLANTED, "--seeds", "100001..130000")
        self.visit()
        for finding in ("1 seed failed: gate:lucky", "never fires: grow/haunt",
                        "dead parameter: mood"):
            self.assertIn(finding, self.browser.text("#findings"))
        before = self.browser.text("#picked h3")
        self.browser.click("#heat .cell:not(.picked)")
        self.assertNotEqual(self.browser.text("#picked h3"), before)

    def test_a_map_offline_on_a_phone(self) -> None:
        self.lab(ROOT / "grammars" / "crypt.gg", "--seeds", "1..40")
        self.browser.resize(360, 640)
        self.visit()
        self.assertEqual(self.browser.evaluate(
            """return [document.querySelectorAll("#picked .tiles").length,
                       performance.getEntriesByType("resource").length,
                       document.documentElement.scrollWidth]"""), [1, 0, 360])


if __name__ == "__main__":
    unittest.main()
