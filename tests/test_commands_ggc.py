"""ggc's own commands: compiling, `check` and `run`."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import unittest

import harness
from commands_fixture import ROOMS, TINY, CommandTest, limit_file_size, wait_until

BROKEN = "rule go: a => a weight nowhere;\n"


class InFolder(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("tiny.gg", TINY)

    def ggc(self, *arguments, **options):
        return harness.ggc(*arguments, cwd=self.folder, **options)

    def succeed(self, *arguments, **options):
        return harness.succeed(harness.GGC, *arguments, cwd=self.folder, **options)


class Usage(InFolder):
    def test_help_and_version(self):
        overview = self.succeed("--help")
        for part in ("--depfile", "ggc check FILE.gg...", "ggc run FILE.gg"):
            self.assertIn(part, overview)
        self.assertIn("Usage: ggc check", self.succeed("check", "-h"))
        self.assertIn("--rescan", self.succeed("run", "--help"))
        project = json.loads((harness.BUILD / "meson-info/intro-projectinfo.json").read_text())
        self.assertEqual(self.succeed("--version"), f"ggc {project['version']}\n")

    def test_bad_usage(self):
        cases = {
            "": "no grammar",
            "check": "no grammar",
            "run -s 1": "no grammar",
            "-o x.c": "no grammar",
            "chekc tiny.gg": "unknown command `chekc`; did you mean `check`?",
            "tiny.gg": "-o FILE.c",
            "tiny.gg -o": "--output needs a value",
            "tiny.gg --output=": "--output needs a file",
            "tiny.gg other.gg -o x.c": "two grammars",
            "tiny.gg -o x.c --heder x.h": "did you mean `--header`?",
            "tiny.gg -o x.c --header x.c": "both name x.c",
            "tiny.gg -o x.c --header ./x.c": "both name ./x.c",
            "tiny.gg -o - --depfile x.d": "--depfile needs -o",
            "check tiny.gg -o x.c": "unknown option `-o`",
            "run tiny.gg --rescn": "did you mean `--rescan`?",
            "run tiny.gg -s x": "--seed takes",
            "run tiny.gg size=3": "--set",
            "run tiny.gg -n 2 -f svg": "-n",
        }
        for words, message in cases.items():
            with self.subTest(words):
                self.assert_fails(self.ggc(*words.split()), 2, message)
        self.assertEqual(os.listdir(self.folder), ["tiny.gg"])

    def test_check(self):
        self.write("a.gg", BROKEN)
        self.write("-b.gg", BROKEN)
        done = self.ggc("check", "tiny.gg", "tiny.gg")
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))
        done = self.ggc("check", "a.gg", "gone.gg", "--", "-b.gg", "tiny.gg")
        self.assert_fails(done, 1, "a.gg:1:24", "gone.gg", "-b.gg:1:24")


class Translate(InFolder):
    def test_writes_code_and_header(self):
        self.succeed("tiny.gg", "-o", "tiny.c", "--header", "tiny.h")
        code = (self.folder / "tiny.c").read_text()
        self.assertEqual(self.succeed("-o-", "tiny.gg"), code)
        self.assertNotEqual(self.succeed("-o-", "tiny.gg", "--rescan"), code)
        self.assertIn("tiny_grammar", (self.folder / "tiny.h").read_text())

    def test_make_understands_the_depfile(self):
        part = self.write("my $parts/#1: a.gg", 'const data = load("d.json");\n')
        data = self.write("my $parts/d.json", "1")
        main = self.write("main.gg", f'use "my $parts/#1: a.gg";\n{TINY}')
        self.succeed("main.gg", "-o", "my out.c", "--depfile", "out.d")
        self.write("Makefile", "include out.d\nmy\\ out.c:\n\ttrue\n")

        def is_stale():
            code = harness.run("make", "-q", "my out.c", cwd=self.folder).returncode
            self.assertIn(code, (0, 1))
            return code == 1

        for path in (main, part, data):
            self.assertFalse(is_stale())
            os.utime(path, (2**31 - 1, 2**31 - 1))
            self.assertTrue(is_stale(), path)
            os.utime(path, (1, 1))
        data.unlink()
        self.assertTrue(is_stale())

    def test_refuses_to_overwrite_a_source(self):
        self.write("main.gg", f'use "tiny.gg";\n{TINY}')
        (self.folder / "link.c").symlink_to("tiny.gg")
        for words in (["-o", "./main.gg"], ["-o", "link.c"], ["-o", "x.c", "--header", "tiny.gg"]):
            self.assert_fails(self.ggc("main.gg", *words), 2, "would overwrite the source")
        self.assert_fails(self.ggc("run", "main.gg", "-o", "tiny.gg"), 2, "would overwrite")
        self.assertEqual((self.folder / "tiny.gg").read_text(), TINY)
        self.assertFalse((self.folder / "x.c").exists())

    def test_writes_no_c_over_a_graph_or_a_grammar(self):
        for name, message in {"level.json": "try `ggc run tiny.gg -o level.json`",
                              "level.svg": "try `ggc run", "other.gg": "a grammar's name"}.items():
            path = self.write(name, "kept")
            self.assert_fails(self.ggc("tiny.gg", "-o", name), 2, message)
            self.assertEqual(path.read_text(), "kept")

    def test_a_failure_leaves_the_output_alone(self):
        path = self.old_file("out.c")
        self.write("bad.gg", BROKEN)
        self.assert_fails(self.ggc("bad.gg", "-o", path), 1, "bad.gg:1:24")
        self.assert_fails(self.ggc("tiny.gg", "-o", path, "--header", "/dev/full"), 4, "No space")
        self.assert_fails(self.ggc("tiny.gg", "-o", path, "--depfile", "no/x.d"), 4, "no/x.d")
        done = self.ggc("tiny.gg", "-o", path, preexec_fn=limit_file_size(100))
        self.assert_fails(done, 4, "File too large")
        self.assert_untouched(path)


class Run(InFolder):
    def setUp(self):
        """The C compiler is a script that logs its calls, and chatters on standard output."""
        super().setUp()
        self.cache = self.folder / "cache" / "ggc"
        self.log = self.write("calls", "")
        script = f'echo "$@" | tee -a {shlex.quote(str(self.log))}\nexec {os.environ["CC"]} "$@"'
        self.env = {"CC": shlex.quote(str(self.script("my tools/cc", script))), "CFLAGS": "-O0"}

    def script(self, name, body):
        path = self.write(name, f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return path

    def run_tiny(self, *arguments, **env):
        return self.ggc("run", "tiny.gg", "-s1", *arguments, env={**self.env, **env})

    def assert_ran(self, done, builds):
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(json.loads(done.stdout)["value"]["steps"], 1)
        self.assertEqual(len(self.log.read_text().splitlines()), builds)

    def test_passes_on_options_input_and_exit_codes(self):
        source = self.write("rooms.gg", ROOMS + "gate some: size > 0;\n")
        program = harness.build(source, self.folder)
        start = '{"nodes": [{"v": "x", "value": {"type": "start"}}]}'
        for words in (["-i-", "-n2"], ["--set", "size=0"], ["--max-steps", 1], ["-f", "dot"]):
            direct = harness.run(program, "-s5", *words, input=start)
            done = self.ggc("run", "-s", 5, source, *words, input=start, env=self.env)
            self.assertEqual((done.returncode, done.stdout), (direct.returncode, direct.stdout))
            self.assertIn(direct.stderr, done.stderr)
        text = self.succeed("run", source, "--help", env=self.env)
        for part in (f"Usage: ggc run {source}", "how many rooms", "svg", "--rescan"):
            self.assertIn(part, text)

    def test_builds_again_only_after_a_change(self):
        self.assert_ran(self.run_tiny(), 1)
        self.assert_ran(self.run_tiny("-s2"), 1)
        self.assert_ran(self.run_tiny("--rescan"), 2)
        self.assert_ran(self.run_tiny(CFLAGS="-O0 '-DA=b c;$d'"), 3)
        self.assertIn("-O2 -O0 -DA=b c;$d ", self.log.read_text())
        self.write("tiny.gg", TINY.replace("done", "over"))
        self.assert_ran(self.run_tiny(), 4)

    def test_finds_and_hashes_the_runtime_beside_it(self):
        moved = self.folder / "moved here"
        (moved / "compiler").mkdir(parents=True)
        ggc = shutil.copy(harness.GGC, moved / "compiler")
        link = self.folder / "link"
        link.symlink_to(ggc)

        def run():
            return harness.run(link, "run", "tiny.gg", "-s1", cwd=self.folder, env=self.env)

        self.assert_fails(run(), 4, "cannot find ggc's runtime")
        shutil.copytree(harness.INCLUDE, moved / "runtime" / "include")
        shutil.copy(harness.LIBRARY, moved / "runtime")
        self.assert_ran(run(), 1)
        with (moved / "runtime/include/ggrt/graph.h").open("a") as header:
            header.write("/* changed */\n")
        self.assert_ran(run(), 2)

    def test_several_at_once(self):
        command = [harness.GGC, "run", self.folder / "tiny.gg", "-s1"]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        env = {**os.environ, **self.env}
        processes = [self.start(*command, env=env, **options) for _ in range(4)]
        outputs = {process.communicate()[0].decode() for process in processes}
        self.assertEqual([process.returncode for process in processes], [0] * 4)
        self.assertEqual(outputs, {self.run_tiny().stdout})
        self.assertEqual(sorted(path.suffix for path in self.cache.iterdir()), ["", ".c"])

    def test_the_cache_drops_what_is_longest_unused(self):
        self.cache.mkdir(parents=True)
        entries = [self.cache / f"{i:032x}" for i in range(500)]
        for age, path in enumerate([*entries, self.cache / "notes.txt"]):
            path.touch()
            os.utime(path, (10**9 - age, 10**9 - age))
        self.assert_ran(self.run_tiny(), 1)
        self.assertEqual([path for path in entries if path.exists()], entries[:400])
        os.truncate(entries[0], 300 << 20)
        self.assert_ran(self.run_tiny("--rescan"), 2)
        self.assertEqual([path for path in entries if path.exists()], entries[:1])
        self.assertTrue((self.cache / "notes.txt").exists())

    def test_where_the_cache_is(self):
        self.assert_ran(self.run_tiny(XDG_CACHE_HOME="relative", HOME=str(self.folder)), 1)
        self.assertTrue((self.folder / ".cache" / "ggc").is_dir())
        for base in ("", str(self.folder / "tiny.gg")):
            self.assert_fails(self.run_tiny(XDG_CACHE_HOME=base, HOME=""), 4, "XDG_CACHE_HOME")

    def test_a_c_compiler_that_is_missing_or_fails(self):
        self.assert_fails(self.run_tiny(CC="./no-cc"), 4, "`./no-cc`", "set CC")
        self.assert_fails(self.run_tiny(CC="false"), 4, "`false` failed")
        self.assert_fails(self.run_tiny(CC="true"), 4, "`true` left no program")
        self.assert_fails(self.run_tiny(CFLAGS="'"), 2, "$CFLAGS")
        self.assertEqual({path.suffix for path in self.cache.iterdir()}, {".c"})

    def test_a_signal_stops_the_c_compiler_too(self):
        slow = self.script("slow", 'for last; do :; done\n: >"$last"\nexec sleep 1000')
        env = {**os.environ, "CC": str(slow)}
        process = self.start(harness.GGC, "run", self.folder / "tiny.gg", env=env)
        wait_until(lambda: [path for path in self.cache.glob("*.tmp") if path.name[0] != "."])
        process.terminate()
        self.assertEqual(process.wait(harness.TIMEOUT_SECONDS), -signal.SIGTERM)
        self.assertEqual([path.suffix for path in self.cache.iterdir()], [".c"])

    def test_a_bad_grammar_or_an_extern_is_not_built(self):
        self.write("tiny.gg", BROKEN)
        self.assert_fails(self.run_tiny(), 1, "tiny.gg:1:24")
        self.write("tiny.gg", "\nextern noise(x);\nstart (noise(1));\n")
        self.assert_fails(self.run_tiny(), 1, "tiny.gg:2", "extern `noise`", "-lggrt")
        self.assertEqual(self.log.read_text(), "")

    def test_pictures(self):
        self.assertIn(">done</text>", self.run_tiny("-f", "svg").stdout)
        for name, start in {"a.svg": b"<?xml", "a.pdf": b"%PDF", "a.png": b"\x89PNG"}.items():
            self.assertEqual(self.run_tiny("-o", name).returncode, 0)
            self.assertTrue((self.folder / name).read_bytes().startswith(start), name)

    def test_a_picture_that_fails_leaves_the_file_alone(self):
        path = self.old_file("out.svg")
        self.assert_fails(self.run_tiny("-o", path, "-i", "gone.json"), 1, "gone.json")
        tools = str(self.folder / "my tools")
        self.assert_fails(self.run_tiny("-o", path, PATH=tools), 4, "install graphviz")
        self.script("my tools/dot", "echo half; exit 9")
        self.assert_fails(self.run_tiny("-o", path, PATH=tools), 4, "exit code 9")
        self.assert_fails(self.run_tiny("-f", "png", "-o", "/dev/full"), 4, "No space left")
        self.assert_untouched(path)


if __name__ == "__main__":
    unittest.main()
