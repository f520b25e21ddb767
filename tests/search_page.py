#!/usr/bin/env python3
"""Drives the report's sections on search, and the form of a blind review, in Chromium."""

from __future__ import annotations

import shutil
import time
import unittest
from contextlib import ExitStack
from typing import Any

from harness import ROOT, TIMEOUT_SECONDS
from hosts_fixture import Browser, chromium
from search_fixture import HOSTILE, STUDY, Workshop

CLICK_EACH = """
    return [...document.querySelectorAll(`${arguments[0]} .cell`)].map((mark) => {
        mark.dispatchEvent(new Event("click"));
        return document.querySelector(`${arguments[1]} .command code`).textContent;
    });"""
CENTRE = 'document.querySelector(arguments[0]).scrollIntoView({block: "center"});'


class Pages(Workshop):
    browser: Browser
    summary: Any

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.make_examples()
        cls.summary = cls.study("out", {**STUDY, "compare": {"parameters": {"loop": 2}}})
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        cls.browser = stack.enter_context(chromium(cls.folder))

    def visit(self, name: str) -> None:
        self.browser.visit((self.folder / name).as_uri())

    def click(self, selector: str) -> None:
        self.browser.evaluate(CENTRE, selector)
        self.browser.click(selector)

    def test_each_cell_and_point_shows_its_result(self) -> None:
        self.visit("out/report.html")
        for plot, card, key in ("#elites", "#elite", "elites"), ("#front", "#trade-off", "front"):
            self.assertCountEqual(self.browser.evaluate(CLICK_EACH, plot, card),
                                  [result["command"] for result in self.summary["search"][key]])

    def test_the_sections_have_the_summarys_figures(self) -> None:
        self.visit("out/report.html")
        self.assertIn(self.summary["fit"]["options"], self.browser.text("#fit"))
        self.assertIn(f"{self.summary['compare']['changed']:,} of", self.browser.text("#compare"))
        for words in ("Plain sampling", "Search", "Learned weights", "512 512 512 512", "holds"):
            self.assertIn(words, self.browser.text("#methods"))
        self.assertIn("no evidence from people", self.browser.text("#review"))

    def test_other_numbers_of_axes(self) -> None:
        for name, axes in ("one", ["route"]), ("three", ["route", "loops", "dens"]):
            search = {"budget": 100, "vary": ["loop"], "descriptors": axes,
                      "objectives": [{"maximize": axis} for axis in axes]}
            self.study(name, {"grammar": "warren.gg", "seeds": "1..100", "search": search})
            self.visit(f"{name}/report.html")
            self.assertGreater(len(self.browser.evaluate(CLICK_EACH, "#elites", "#elite")), 5)
        self.click("#elites-y option[value='2']")
        self.assertIn("dens", self.browser.text("#elites"))

    def test_a_plain_report_flags_controls(self) -> None:
        self.lab(ROOT / "tests" / "search" / "controls.gg", "--seeds", "1..2000", "-o", "plain")
        self.visit("plain/report.html")
        self.assertIn("dead", self.browser.text("[data-parameter=ignored]"))
        self.assertIn("chaotic", self.browser.text("[data-parameter=salt]"))
        self.assertIn("ignored", self.browser.text("#findings"))

    def test_answers_go_from_the_form_to_the_report(self) -> None:
        shutil.copytree(self.folder / "out", self.folder / "sent")
        saved = self.folder / "saved"
        saved.mkdir()
        self.browser.call("POST", "/goog/cdp/execute", cmd="Browser.setDownloadBehavior",
                          params={"behavior": "allow", "downloadPath": str(saved)})
        self.visit("sent/review/form.html")
        self.click("label:last-child input[name=q2-1]")
        self.browser.fill("textarea[name=q3-2]", HOSTILE)
        self.visit("sent/review/form.html")
        self.assertEqual(self.browser.text("#tally"), "2 of 24 answered")
        self.browser.click("#save")
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not list(saved.glob("answers-*.json")) and time.monotonic() < deadline:
            time.sleep(0.05)
        self.lab("review", "sent", *saved.glob("answers-*.json"))
        source = self.read("sent/review/key.json")["levels"][1]["source"]
        review = self.read("sent/summary.json")["review"]
        self.assertEqual(review["questions"][0]["sources"][source]["counts"], [0, 0, 1])
        self.visit("sent/report.html")
        text = self.browser.evaluate('return document.getElementById("review").textContent;')
        self.assertIn("1 person gave 2 answers", text)
        self.assertEqual(text.count(HOSTILE), 2)
        self.assertEqual(self.browser.evaluate("return document.images.length;"), 0)

    def test_starting_over_leaves_nothing_for_the_next_person(self) -> None:
        self.visit("out/review/form.html")
        self.click("label:last-child input[name=q1-1]")
        self.assertNotIn("0 of", self.browser.text("#tally"))
        self.browser.evaluate("window.confirm = () => true;")
        self.browser.click("footer button:last-child")
        self.visit("out/review/form.html")
        self.assertEqual(self.browser.text("#tally"), "0 of 24 answered")


if __name__ == "__main__":
    unittest.main()
