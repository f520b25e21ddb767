"""What the tests of search, fitting and review share. Any answers here are made up for a test."""

from __future__ import annotations

import json
import os
import shutil
import unittest
from pathlib import Path
from typing import Any

import harness
from harness import Argument

TRUE_WEIGHTS = {"tunnel": 2, "loop": 3, "den": 0.5, "hoard": 2.5}
HOSTILE = '=1+1 </script><img src=x onerror="document.title=1"> "a", b\nc'

STUDY = {
    "grammar": "warren.gg",
    "seeds": "1..5120",
    "sensitivity": {"seeds": 32},
    "fit": {"examples": "examples", "batch": 200},
    "search": {
        "budget": 512,
        "gates": ["hoards >= 1", "dens <= 12"],
        "objectives": [{"maximize": "guarded"}, {"minimize": "dens"}],
        "descriptors": [{"of": "route", "range": "2..26"}, {"of": "loops", "range": "0..24"}],
    },
    "review": {"count": 12, "questions": [{"ask": "Fun?", "choices": [1, 2, 3]}, HOSTILE]},
}


class Workshop(unittest.TestCase):
    """The tests of a class share a folder with warren.gg, and a cache of compiled grammars."""

    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = harness.new_folder(cls.addClassCleanup)
        os.environ["XDG_CACHE_HOME"] = str(cls.folder / "cache")
        shutil.copy(harness.GRAMMARS / "warren.gg", cls.folder)

    @classmethod
    def ggc(cls, *words: Argument) -> Any:
        return harness.ggc(*words, cwd=cls.folder, env={"CFLAGS": "-O0"})

    @classmethod
    def lab(cls, *words: Argument, code: int = 0) -> Any:
        done = cls.ggc("lab", *words)
        assert done.returncode == code, f"{done.args}: exit {done.returncode}\n{done.stderr}"
        return done

    @classmethod
    def read(cls, name: str) -> Any:
        return json.loads((cls.folder / name).read_text())

    @classmethod
    def study(cls, name: str, study: Any, *words: Argument, code: int = 0) -> Any:
        """Runs it into the folder `name`, and gives the summary."""
        (cls.folder / f"{name}.json").write_text(json.dumps(study))
        cls.lab(f"{name}.json", "-o", name, *words, code=code)
        return cls.read(f"{name}/summary.json")

    @classmethod
    def make_examples(cls) -> Path:
        """Gives the shipped generator that made them."""
        program = harness.build(cls.folder / "warren.gg", cls.folder)
        weights = [f"--set={name}={weight}" for name, weight in TRUE_WEIGHTS.items()]
        graphs = harness.run(program, "-s", 10**6, "-n", 400, *weights).stdout.splitlines()
        examples = cls.folder / "examples"
        examples.mkdir()
        (examples / "first.json").write_text(json.dumps(json.loads(graphs[0]), indent=1))
        (examples / "rest.jsonl").write_text("\n".join(graphs[1:]))
        (examples / "notes.txt").write_text("no graph")
        return program
