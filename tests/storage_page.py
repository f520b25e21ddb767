#!/usr/bin/env python3
"""What the pages keep between visits, in Chromium. `./dev pages` runs this."""

from __future__ import annotations

import unittest

import harness
from hosts_fixture import chromium

MODULE = (harness.ROOT / "compiler" / "tools" / "storage.js").read_text()
COUNT_VISIT = 'document.title = readStored("visits") + 1; writeStored("visits", +document.title);'
REFUSE = 'Object.defineProperty(window, "localStorage", {get() { throw Error("refused"); }});'


class Storage(harness.TestCase):
    def titles(self, script: str, visits: int) -> list[str]:
        page = self.write("page.html", f'<script type="module">{MODULE}{script}</script>')
        titles = []
        with chromium(self.folder) as browser:
            for _ in range(visits):
                browser.visit(page.as_uri())
                titles.append(browser.evaluate("return document.title;"))
        return titles

    def test_no_visit_to_a_local_file_is_forgotten(self) -> None:
        """So small a page often runs before the browser has recorded its navigation."""
        self.assertEqual(self.titles(COUNT_VISIT, 100), [str(visit + 1) for visit in range(100)])

    def test_a_page_goes_on_when_storage_is_refused(self) -> None:
        script = REFUSE + COUNT_VISIT + 'document.title += " and on";'
        self.assertEqual(self.titles(script, 2), ["1 and on", "1 and on"])


if __name__ == "__main__":
    unittest.main()
