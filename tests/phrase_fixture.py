"""The hosts of tests/phrase/, each built once."""

import atexit
import functools
import json
import shutil
import tempfile
from pathlib import Path

import harness

SAMPLES = harness.ROOT / "tests" / "phrase"
SHRINE = SAMPLES / "shrine.gg"


def new_folder() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="ggc-phrase-"))
    atexit.register(shutil.rmtree, folder)
    return folder


@functools.cache
def host(source: Path, grammar: Path = SHRINE) -> Path:
    return harness.build(grammar, new_folder(), flags=["-DGG_NO_MAIN", source])


def reply(text: object, cited: object = ("flame",), **more: object) -> str:
    return json.dumps({"text": text, "citedFactIds": cited, **more})
