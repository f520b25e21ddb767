"""Builds the report's page into ggc: see report.c.

    pack_report.py OUTPUT.c TOOLS_FOLDER PAGE.html PAGE.css SCRIPT...

Scripts are modules, so that each can be linted alone; here they lose their imports and exports, and
share one scope.
"""

from __future__ import annotations

import importlib
import re
import sys
from pathlib import Path


def main(output: str, tools: str, *paths: str) -> None:
    sys.path.append(tools)
    c_bytes = importlib.import_module("pack_runtime").c_bytes
    page, style, *modules = (Path(path).read_text(encoding="utf-8") for path in paths)
    scripts = [re.sub(r"^import [^;]*;\n|^export ", "", text, flags=re.M) for text in modules]
    page = page.replace("{{style}}", style).replace("{{scripts}}", "\n".join(scripts))
    start, end = page.split("{{data}}")
    parts = {"PAGE_START": start, "PAGE_END": end}
    lines = (f"const unsigned char LAB_{name}[] = {c_bytes(parts[name])};\n" for name in parts)
    Path(output).write_text("".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
