"""The man page and the completion, which are made from --help, and the TextMate grammar."""

import json
import re
import unittest

import harness
from harness import GGC, ROOT


def helps(*command):
    """Each command's words with its own help, and likewise for its subcommands."""
    own, _, others = harness.succeed(GGC, *command, "--help").partition("Other commands")
    yield command, own
    for name in re.findall(rf"^  {' '.join(['ggc', *command])} ([a-z]+)", others, re.M):
        yield from helps(*command, name)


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
        self.assertEqual(self.complete("bake", "app"), {"approve"})
        castle = ROOT / "grammars" / "castle.gg"
        self.assertEqual(self.complete("run", castle, "--why", "lock_"), {"lock_door"})

    def test_the_man_page_and_the_completion_have_every_command_and_option(self):
        page = (GGC.parent.parent / "packaging" / "ggc.1").read_text().replace("\\-", "-")
        commands = dict(helps())
        self.assertIn(("lab", "fit"), commands)
        for (command, text), section in zip(commands.items(), page.split("\n.SS\n")[1:],
                                            strict=True):
            options = set(re.findall(r"^ +(?:-\w, )?(--[a-z-]+)", text, re.M))
            self.assertRegex(section, rf"\A\\&{' '.join(['ggc', *command])} ")
            self.assertEqual(set(re.findall(r"^\.B \S*?(?:-\w, )?(--[a-z-]+)", section, re.M)),
                             options)
            self.assertEqual(self.complete(*command, "--"), options)
            if command:
                self.assertIn(command[-1], self.complete(*command[:-1], ""))

    def test_the_textmate_grammar_knows_every_keyword(self):
        lexer = (ROOT / "compiler" / "syntax" / "lexer.l").read_text()
        rules = json.loads((ROOT / "packaging" / "vscode" / "gg.tmLanguage.json").read_text())
        patterns = [rule["match"] for rule in rules["repository"]["all"]["patterns"]
                    if "match" in rule]
        keywords = set(re.findall(r'^"([a-z_]+)"', lexer, re.M)) - {"exists", "count"}
        self.assertIn("stage", keywords)
        for keyword in keywords:
            self.assertTrue(any(re.match(each, f"{keyword} x") for each in patterns), keyword)


if __name__ == "__main__":
    unittest.main()
