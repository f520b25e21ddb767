"""An installation works after it is moved, and without the checkout.

    tests/run.py build -k test_install
"""

import json
import os
import shlex
import unittest

import harness
from harness import BUILD, ROOT


class Install(harness.TestCase):
    def setUp(self):
        super().setUp()
        staged = self.folder / "staged"
        harness.succeed("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", staged)
        self.prefix = self.folder / "moved"
        next(staged.rglob("bin/ggc")).parent.parent.rename(self.prefix)
        self.ggc = self.prefix / "bin" / "ggc"
        self.maze = self.prefix / "share" / "ggc" / "grammars" / "maze.gg"

    def succeed(self, *command, **env):
        return harness.succeed(*command, cwd=self.folder, env=env)

    def compile_maze(self, *flags, **env):
        self.succeed(self.ggc, self.maze, "-o", "maze.c")
        self.succeed(*harness.CC, *harness.SANITIZE, "maze.c", *flags, **env)
        self.check_maze(self.succeed("./a.out", "-s", 1))

    def check_maze(self, output):
        roles = [node["value"]["type"] for node in json.loads(output)["nodes"]]
        self.assertEqual(roles.count("entrance"), 1)

    def test_the_library_is_the_only_flag_needed(self):
        self.compile_maze(
            "-lggrt", CPATH=str(self.prefix / "include"), LIBRARY_PATH=str(self.prefix / "lib")
        )

    def test_pkg_config(self):
        folder = str(self.prefix / "lib" / "pkgconfig")
        flags = self.succeed("pkg-config", "--cflags", "--libs", "ggrt", PKG_CONFIG_PATH=folder)
        self.assertIn(f"-I{self.prefix}", flags)
        self.compile_maze(*shlex.split(flags))

    def test_ggc_run_uses_its_own_prefix(self):
        spy = self.write("spy", f'#!/bin/sh\necho "$@" >> "$0.log"\nexec {os.environ["CC"]} "$@"\n')
        spy.chmod(0o755)
        self.check_maze(self.succeed(self.ggc, "run", self.maze, "-s", 1, CC=str(spy)))
        arguments = (self.folder / "spy.log").read_text()
        self.assertIn(str(self.prefix), arguments)
        self.assertNotIn(f"{BUILD}/", arguments)
        self.assertNotIn(f"{ROOT}/", arguments)


if __name__ == "__main__":
    unittest.main()
