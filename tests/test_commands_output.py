"""Where a generated program's output goes, and what limits and failures leave behind."""

import json
import os
import signal
import stat
import subprocess
import unittest

import harness
from commands_fixture import OLD, ProgramTest, limit_file_size, wait_until

ENDLESS = ["-s", 1, "-n", 2**63]


class OutputFile(ProgramTest):
    def test_replaces_a_file_and_keeps_its_mode(self):
        path = self.old_file()
        path.chmod(0o664)
        self.assertEqual(self.text("-o", path, umask=0o077), "")
        self.assertEqual(path.read_text(), self.text("-o", "-"))
        self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o664)
        self.assertEqual(list(path.parent.iterdir()), [path])

    def test_a_new_file_follows_the_umask_and_may_have_a_long_name(self):
        self.text("--output", "n" * 255, cwd=self.folder, umask=0o027)
        self.assertEqual(stat.S_IMODE((self.folder / ("n" * 255)).stat().st_mode), 0o640)

    def test_input_and_output_may_be_one_file(self):
        path = self.write("level.json", self.text("-S", "grow"))
        self.text("-S", "paint", "-i", path, "-o", path)
        self.assertEqual(json.loads(path.read_text())["nodes"], self.graph()["nodes"])

    def test_writes_through_links(self):
        link, middle = self.folder / "link", self.folder / "middle"
        link.symlink_to(middle)
        for target in (self.old_file(), self.folder / "results" / "not-yet.json"):
            middle.symlink_to(target.relative_to(self.folder))
            self.text("-o", link)
            self.assertTrue(link.is_symlink() and middle.is_symlink())
            self.assertEqual(target.read_text(), self.text())
            middle.unlink()

    def test_dev_stdout_is_the_descriptor_not_its_file(self):
        self.assertEqual(self.text("-o", "/dev/stdout"), self.text())
        path = self.old_file()
        with path.open("a") as log:
            self.text("-o", "/dev/stdout", stdout=log)
        self.assertEqual(path.read_text(), OLD + self.text())

    def test_a_fifo_stays_one(self):
        fifo = self.folder / "fifo"
        os.mkfifo(fifo)
        process = self.start(self.program, "-s", 1, "-o", fifo)
        self.assertEqual(fifo.read_text(), self.text())
        self.assertEqual(process.wait(), 0)
        self.assertTrue(fifo.is_fifo())

    def test_the_format_none_leaves_the_file_alone(self):
        path = self.old_file()
        self.text("-f", "none", "-o", path)
        self.assert_untouched(path)

    def test_a_place_that_cannot_be_written(self):
        (self.folder / "loop").symlink_to("loop")
        for name, why in {"no/out": "No such file", ".": "Is a directory", "loop": "link"}.items():
            done = self.generate("-s", 1, "-o", name, cwd=self.folder)
            self.assert_fails(done, 4, f"cannot write {name}: ", why)

    @unittest.skipIf(os.geteuid() == 0, "root may write any file")
    def test_a_read_only_file_is_kept(self):
        path = self.old_file()
        path.chmod(0o444)
        self.assert_fails(self.generate("-o", path), 4, "Permission denied")
        self.assert_untouched(path)

    def test_a_full_disk(self):
        path = self.old_file()
        for work in (["-s", 1], ["-s", 1, "--set", "size=20000"], [*ENDLESS, "-j", 3]):
            done = self.generate(*work, "-o", path, preexec_fn=limit_file_size(100))
            self.assert_fails(done, 4)
            self.assertEqual(done.stderr, f"error: cannot write {path}: File too large\n")
            self.assert_untouched(path)

    def test_a_full_device(self):
        self.assert_fails(self.generate("-o", "/dev/full"), 4, "/dev/full: No space left")
        with open("/dev/full", "w") as full:
            for work in (["-f", "dot"], ENDLESS, ["--help"]):
                done = self.generate(*work, stdout=full)
                self.assert_fails(done, 4, "cannot write standard output: No space left")

    def test_a_closed_pipe(self):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = self.start(self.program, *ENDLESS, "-j", 2, **pipes)
        self.assertEqual(process.stdout.readline().decode(), self.text())
        process.stdout.close()
        self.assertEqual(process.wait(harness.TIMEOUT_SECONDS), 4)
        self.assertIn(b"Broken pipe", process.stderr.read())

    def test_a_signal_leaves_no_temporary_file(self):
        path = self.old_file()
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.start(self.program, *ENDLESS, "-j", 2, "-o", path)
            wait_until(lambda: len(list(path.parent.iterdir())) > 1)
            process.send_signal(number)
            self.assertEqual(process.wait(harness.TIMEOUT_SECONDS), -number)
            self.assert_untouched(path)


class Limits(ProgramTest):
    grammar = """\
param n = 0;
start "x";
stage endless { a => a; }
stage swelling limit n { (a: "x") => a -> _; }
stage deep limit n { a => (a: [a]); }
stage long limit n { a => (a: a + a); }
stage range limit 1 { a => (a: len(1..n)); }
stage power limit 1 { a => (a: pow(1, n)); }
stage faulty { rule sum: a => (a: a + n); }
"""

    def assert_stops(self, arguments, *parts):
        path = self.old_file()
        self.assert_fails(self.generate("-s", 1, "-o", path, *arguments), 4, *parts)
        self.assert_untouched(path)

    def assert_limit(self, stage, most, *parts):
        self.text("-S", stage, "--set", f"n={most}", "-f", "none")
        self.assert_stops(["-S", stage, "--set", f"n={most + 1}"], *parts)

    def test_a_stage_that_never_ends(self):
        self.assert_stops(["--max-steps", 1000], "test.gg:3", "endless", "1000", "a `limit`")

    def test_the_step_budget_can_be_used_up(self):
        work = ["-S", "swelling", "--set", "n=50", "--max-steps"]
        self.assertEqual(self.graph(*work, 50)["value"]["steps"], 50)
        self.assert_stops([*work, 49], "--max-steps")

    def test_memory(self):
        work = ["-S", "swelling", "--set", "n=1e7", "--max-memory"]
        sizes = {"1": 1, "9000B": 9000, "64k": 65536, "0.5MiB": 2**19, "1MB": 2**20}
        for size, count in {**sizes, "0.0009765625G": 2**20}.items():
            self.assert_stops([*work, size], f"limit of {count} bytes", "--max-memory")

    def test_depth(self):
        self.assert_limit("deep", 256, "test.gg:5", "256")

    def test_size_of_a_value(self):
        self.assert_limit("long", 23, "test.gg:6", "16 MiB")

    def test_items_in_a_range(self):
        self.assert_limit("range", 10**6, "test.gg:7", "10^6")

    def test_exponent(self):
        self.assert_limit("power", 10**4, "test.gg:8", "10^4")

    def test_a_fault(self):
        self.assert_stops(["-S", "faulty"], "test.gg:9", "rule sum", '"x"', "(seed 1)")

    def test_the_deepest_value_can_be_read_back(self):
        deep = self.text("-S", "deep", "--set", "n=256")
        again = self.text("-S", "deep", "-i", "-", input=deep)
        self.assertEqual(again, deep.replace('"steps":256', '"steps":0'))
        deeper = deep.replace('"x"', '["x"]')
        self.assert_fails(self.generate("-i", "-", input=deeper), 1, "<stdin>:1:", "256")


if __name__ == "__main__":
    unittest.main()
