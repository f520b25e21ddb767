"""Builds the play page into ggc: see page.c.

    pack_page.py OUTPUT.c TOOLS_FOLDER PAGE.html PART...

In the page, {{NAME}} stands for the part of that name. Scripts are modules, so that each can be
linted alone; here they lose their imports and exports, and share one scope.
"""

from __future__ import annotations

import importlib
import re
import sys
from pathlib import Path


def main(output: str, tools: str, page: str, *parts: str) -> None:
    sys.path.append(tools)
    c_bytes = importlib.import_module("pack_runtime").c_bytes
    text = Path(page).read_text(encoding="utf-8")
    for part in map(Path, parts):
        body = re.sub(r"^import .*\n|^export ", "", part.read_text(encoding="utf-8"), flags=re.M)
        text = text.replace("{{" + part.name + "}}", body)
    pieces = zip(["BEFORE_TITLE", "BEFORE_STORY", "AFTER_STORY"], re.split(r"{{\w+}}", text))
    lines = (f"const unsigned char PAGE_{name}[] = {c_bytes(piece)};\n" for name, piece in pieces)
    Path(output).write_text("".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
