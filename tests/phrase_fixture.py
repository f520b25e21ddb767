"""The hosts of tests/phrase/, each built once."""

import functools
import json
from pathlib import Path

import harness

SAMPLES = harness.ROOT / "tests" / "phrase"
SHRINE = SAMPLES / "shrine.gg"


@functools.cache
def host(source: Path, grammar: Path = SHRINE) -> Path:
    return harness.build(grammar, harness.new_folder(), flags=["-DGG_NO_MAIN", source])


def reply(text: object, cited: object = ("flame",), **more: object) -> str:
    return json.dumps({"text": text, "citedFactIds": cited, **more})
