"""Builds a web page into ggc.

    pack_page.py OUTPUT.c NAME PAGE.html PART...

In the page, {{FILE}} stands for the part of that name, and {{word}} for what ggc fills in. NAME is
the array of the texts between those words. Scripts are modules, so that each can be linted alone;
here they lose their imports and exports, and share one scope.
"""

from __future__ import annotations

import re
import sys
from pathlib import Path

from pack_runtime import c_bytes


def main(output: str, name: str, page: str, *parts: str) -> None:
    text = Path(page).read_text(encoding="utf-8")
    for part in map(Path, parts):
        body = re.sub(r"(?m)^import [^;]*;\n|^export ", "", part.read_text(encoding="utf-8"))
        text = text.replace("{{" + part.name + "}}", body)
    pieces = [f"(const char *)(const unsigned char[]){c_bytes(piece)}"
              for piece in re.split(r"{{\w+}}", text)]
    Path(output).write_text(f"const char *const {name}[] = {{{', '.join(pieces)}}};\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
