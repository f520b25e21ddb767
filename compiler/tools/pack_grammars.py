"""Builds the library and the examples into ggc: see syntax/built_in.h.

    pack_grammars.py OUTPUT.c DEPFILE FOLDER
"""

from __future__ import annotations

import sys
from pathlib import Path

from pack_runtime import c_bytes, write_depfile


def main(output: str, depfile: str, folder: str) -> None:
    root = Path(folder).resolve()
    everything = sorted(root.rglob("*"))
    files = [path for path in everything if path.suffix in (".gg", ".yaml", ".json")
             and path.parent.suffix != ".quarantine"]
    lines, rows = ['#include "syntax/built_in.h"'], []
    for index, path in enumerate(files):
        text = c_bytes(path.read_text(encoding="utf-8"))
        lines.append(f"static const unsigned char text_{index}[] = {text};")
        name = path.relative_to(root).as_posix()
        rows.append(f'{{BUILT_IN "{name}", text_{index}, sizeof text_{index} - 1}},')
    lines += ["const BuiltInFile BUILT_IN_FILES[] = {", *rows, "};"]
    lines.append(f"const size_t BUILT_IN_FILE_COUNT = {len(rows)};")
    Path(output).write_text("\n".join(lines) + "\n")
    # A folder changes when a file is added to it.
    write_depfile(depfile, output, [root, *files, *filter(Path.is_dir, everything)])


if __name__ == "__main__":
    main(*sys.argv[1:])
