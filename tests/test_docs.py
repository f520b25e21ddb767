"""The examples in README.md and docs/ work.

Every `gg` block compiles. A block whose first line is a comment with a file's name, such as
`// rooms.gg`, is saved under that name for the commands after it. In a `console` block each
`$ command` is run, and must write what follows it, where `...` stands for any text.

    tests/run.py build -k Docs.test_tutorial
"""

import os
import re
import shlex
import shutil
import unittest

import harness
from harness import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
FILE_NAME = re.compile(r"(?://|/\*|#) (\w+\.\w+)\b")


def anchors_of(page):
    """The names that GitHub gives to its headings."""
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def fits(text, shown):
    """A regular expression would take seconds over the dots of a map's floor."""
    first, *others = shown.split("...")
    if not others:
        return text == first
    at = len(first)
    for piece in others[:-1]:
        at = text.find(piece, at)
        if at < 0:
            return False
        at += len(piece)
    return text.startswith(first) and text[at:].endswith(others[-1])


class Docs(harness.TestCase):
    def setUp(self):
        """Makes the folder look like a checkout on a machine where ggc is installed."""
        super().setUp()
        shutil.copytree(harness.GRAMMARS, self.folder / "grammars")
        compiler = shlex.join([shutil.which(harness.CC[0]), *harness.CC[1:], *harness.SANITIZE])
        self.write("bin/cc", f'#!/bin/sh\nexec {compiler} "$@"\n').chmod(0o755)
        self.env = {
            "PATH": f"{self.folder}/bin:{harness.GGC.parent}:{os.environ['PATH']}",
            "CC": "cc",
            "CFLAGS": "-O0",
            "CPATH": str(harness.INCLUDE),
            "LIBRARY_PATH": str(harness.LIBRARY.parent),
        }

    def check_page(self, page):
        for language, text in BLOCK.findall(page.read_text()):
            named = FILE_NAME.match(text)
            path = self.write(named[1] if named else "example.gg", text)
            if language == "gg":
                source = harness.translate(path, self.folder)
                flags = [*harness.WARNINGS, "-fsyntax-only", "-I", harness.INCLUDE]
                harness.succeed(*harness.CC, *flags, source)
            elif language == "console":
                for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                    self.check_command(command, shown)

    def check_command(self, command, shown):
        shell = ["bash", "-c", f"exec 2>&1; {command}"]
        done = harness.run(*shell, cwd=self.folder, env=self.env)
        self.assertTrue(
            fits(done.stdout.strip(), shown.strip()),
            f"$ {command}\n{done.stdout[:2000]}\nbut the page shows\n{shown}",
        )
        if not shown:
            self.assertEqual(done.returncode, 0, command)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text()))
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", prose):
                target = page.parent / file if file else page
                self.assertTrue(target.exists(), f"{page.name}: {file}")
                if anchor:
                    self.assertIn(anchor, anchors_of(target), f"{page.name}: {file}")


for page in harness.sample(PAGES, 6) if harness.SANITIZE else PAGES:
    harness.add_test(Docs, page.stem.lower().replace("-", "_"), Docs.check_page, page)

if __name__ == "__main__":
    unittest.main()
