#!/usr/bin/env python3
"""`ggc view`'s page, in Chromium. `./dev pages` runs this."""

from __future__ import annotations

import json
import re
import subprocess
import unittest
from pathlib import Path

import harness
from hosts_fixture import Browser, chromium, started, wait_for

RIGHT, LEFT, END, HOME = "\ue014", "\ue012", "\ue010", "\ue011"
LIT_PIXELS = """const canvas = document.getElementById("graph");
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, i) => !(i % 4) && red === 232 && data[i + 1] === 89).length;"""
SEEK = """const time = document.getElementById("time");
    time.value = arguments[0];
    time.dispatchEvent(new Event("input"));"""


class Viewer(harness.TestCase):
    def open(self, browser: Browser, grammar: Path, *options: object) -> None:
        page = self.folder / f"{grammar.stem}.html"
        harness.ggc("view", grammar, "-s", 1, "-o", page, *map(str, options), check=True)
        browser.visit(page.as_uri())

    def size_of_graph(self, grammar: Path, *options: object) -> str:
        graph = json.loads(harness.ggc("run", grammar, "-s", 1, *map(str, options)).stdout)
        return f"{len(graph['nodes']):,} nodes, {len(graph['edges']):,} edges"

    def test_steps_forward_and_back_as_the_trace_does(self) -> None:
        grammar = harness.ROOT / "grammars" / "castle.gg"
        trace = harness.ggc("run", grammar, "-s", 1, "-v", "-f", "none").stderr
        rules = re.findall(r"step \d+: rule (\w+)", trace)
        with chromium(self.folder) as browser:
            self.open(browser, grammar)
            first = browser.text("aside")
            shown: list[str] = []
            self.assertIn(f"rule {rules[0]}:", browser.text("#sources"))
            self.assertGreater(browser.evaluate(LIT_PIXELS), 20)
            while len(shown) < len(rules):
                shown += re.findall(r"Step \d+ of \d+: (\w+)", browser.text("#heading"))
                chances = re.findall(r"([\d.]+)%", browser.text("#offers"))
                if chances:
                    self.assertAlmostEqual(sum(map(float, chances)), 100, delta=0.5)
                browser.press(RIGHT)
            self.assertEqual(shown, rules)
            browser.press(END)
            self.assertEqual(browser.text("#size"), self.size_of_graph(grammar))
            self.assertEqual(browser.evaluate(LIT_PIXELS), 0)
            browser.press(HOME + RIGHT + LEFT)
            self.assertEqual(browser.text("aside"), first)

    def test_any_of_a_thousand_steps_is_the_graph_at_that_limit(self) -> None:
        grammar = self.write("churn.gg", """start #hall -> #hall; stage grow limit 2000 {
            a -[e]-> b => a -> #room{note: "</script><b>${iter}"} -> b weight 3;
            a -> (m: #room) -> b => a -> b weight 2;
            (a: #room) => (a += {seen: iter}); }""")
        with chromium(self.folder) as browser:
            self.open(browser, grammar)
            for step in 1999, 3, 1000, 600:
                browser.evaluate(SEEK, step)
                self.assertEqual(browser.text("#size"), self.size_of_graph(grammar, "-L", step))
            self.assertIn('"</script><b>${iter}"', browser.evaluate(
                'return JSON.parse(document.getElementById("film").textContent)'
                ".stages[0].rules[0].source[1]"))

    def test_a_failed_run_ends_with_its_error(self) -> None:
        grammar = self.write("never.gg", """attempt 2 {
            stage s limit 2 { a => a -> "B"; } gate wide: count(_) > 9; }""")
        with chromium(self.folder) as browser:
            self.open(browser, grammar)
            browser.press(END)
            self.assertIn("the gate wide failed", browser.text("#heading"))

    def test_tells_why_a_rule_has_no_chance_and_keeps_the_site_in_view(self) -> None:
        grammar = self.write("held.gg", """start #hall -> #hall; stage grow limit 60 {
            rule grow: a -[e]-> b => a -> #room -> b;
            rule once: a => a limit 1 priority 1;
            rule late: a => a delay 59;
            rule lost: (a: #hall{lit: true}) => a; }""")
        with chromium(self.folder) as browser:
            self.open(browser, grammar)
            browser.evaluate("""document.getElementById("graph").dispatchEvent(
                new WheelEvent("wheel", {deltaY: -1200}));""")
            for step in 20, 40, 50:
                browser.evaluate(SEEK, step)
                self.assertGreater(browser.evaluate(LIT_PIXELS), 20)
            self.assertRegex(browser.text("#offers"),
                             r"once\s+at its limit\s+late\s+delayed\s+lost\s+no site")

    def test_watch_outlives_errors_in_any_file_and_the_open_page_follows(self) -> None:
        grammar = self.write("live.gg", 'use "part.gg"; step() limit 3;')
        part, page = self.write("part.gg", "primitive step("), self.folder / "p.html"
        log = self.folder / "log"
        command = list(map(str, [harness.GGC, "view", grammar, "-s", 1, "-o", page, "--watch"]))
        with log.open("w") as errors, started(command, stderr=errors, stdout=subprocess.DEVNULL), \
                chromium(self.folder) as browser:
            wait_for(log.read_text, "error")
            part.write_text("primitive step() { rule one: a => a; }")
            wait_for(log.read_text, "wrote")
            browser.visit(page.as_uri())
            browser.press(RIGHT)
            part.write_text("primitive step() { rule one: a =>> a; }")
            wait_for(log.read_text, "(?s)wrote.*error")
            self.assertIn("rule one", page.read_text())
            part.write_text("primitive step() { rule two: a => a; }")
            wait_for(lambda: browser.evaluate("return document.body.innerText"), "Step 2 of 3: two")


if __name__ == "__main__":
    unittest.main()
