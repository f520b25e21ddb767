"""What the tests of the commands share."""

from __future__ import annotations

import json
import resource
import signal
import subprocess
import time
from pathlib import Path
from typing import Any, Callable

import harness
from harness import Argument

Done = subprocess.CompletedProcess

ROOMS = """\
grammar rooms;
param size = 3 in 0..100000000; // how many rooms to add
param theme = "cave";
param extra = {};
param lit = false;
start #start;
stage grow limit size {
  rule add: (a: #start) => a -> #room;
}
stage paint {
  rule paint: (a: #room) => (a: #hall{n: roll(1, 1000)});
}
measure settings = [theme, extra, lit];
"""

TINY = 'rule go: "START" => "done";\n'
OLD = "what was there before\n"


def limit_file_size(size: int) -> Callable[[], None]:
    """For `preexec_fn`: the program finds its disk full after `size` bytes of a file."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + harness.TIMEOUT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError("it never happened")
        time.sleep(0.005)


class CommandTest(harness.TestCase):
    def assert_fails(self, done: Done[str], code: int, *parts: str) -> None:
        self.assert_exits(done, code, *parts)
        self.assertEqual(done.stdout, "")

    def old_file(self, name: str = "out.json") -> Path:
        """A file that is alone in its folder."""
        return self.write(f"results/{name}", OLD)

    def assert_untouched(self, path: Path) -> None:
        self.assertEqual(path.read_text(), OLD)
        self.assertEqual(list(path.parent.iterdir()), [path])

    def start(self, *command: Argument, **options: Any) -> subprocess.Popen[bytes]:
        """Starts a program that hears SIGINT even if the tests run in the background."""
        options.setdefault("preexec_fn", lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        process = subprocess.Popen([str(word) for word in command], **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process


class ProgramTest(CommandTest):
    """Tests of one grammar's program, which is built once."""

    grammar = ROOMS
    program: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = harness.new_folder(cls.addClassCleanup)
        source = folder / "test.gg"
        source.write_text(cls.grammar)
        cls.program = harness.build(source, source.parent)

    def generate(self, *arguments: Argument, **options: Any) -> Done[str]:
        return harness.run(self.program, *arguments, **options)

    def text(self, *arguments: Argument, **options: Any) -> str:
        """The output for seed 1, unless the arguments give another."""
        return harness.succeed(self.program, "-s", 1, *arguments, **options)

    def graph(self, *arguments: Argument, **options: Any) -> Any:
        return json.loads(self.text(*arguments, **options))
