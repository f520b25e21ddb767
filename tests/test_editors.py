"""The man page and the completion, which are made from --help."""

import re
import unittest

import harness
from harness import GGC, ROOT


class Editors(harness.TestCase):
    def complete(self, *words):
        script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _ggc; '
                  'echo "${COMPREPLY[*]}"')
        completion = ROOT / "packaging" / "completions" / "ggc"
        return set(harness.succeed("bash", "-c", script, completion, GGC, *words).split())

    def test_completion(self):
        self.assertEqual(self.complete("ex"), {"explain"})
        self.assertEqual(self.complete("check", "--s"), {"--strict"})
        self.assertEqual(self.complete("lab", "f"), {"find", "fit"})
        self.assertEqual(self.complete("lab", "find", "--w"), {"--where"})
        self.assertEqual(self.complete("run", "--se"), {"--seed", "--set"})
        self.assertEqual(self.complete("run", ROOT / "grammars" / "maze.gg", "--set", "wi"),
                         {"width="})

    def test_the_man_page_has_every_command_and_option(self):
        page = (GGC.parent.parent / "packaging" / "ggc.1").read_text().replace("\\-", "-")
        commands = re.findall(r"^  ggc ([a-z]+)", harness.succeed(GGC, "--help"), re.M)
        self.assertIn("story", commands)
        for command in commands:
            self.assertIn(f"\n\\&ggc {command} ", page)
            for option in re.findall(r"--[a-z-]+", harness.succeed(GGC, command, "--help")):
                self.assertIn(option, page)


if __name__ == "__main__":
    unittest.main()
