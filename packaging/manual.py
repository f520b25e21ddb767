"""Writes ggc's man page from its --help, so that the two agree.

    manual.py GGC OUTPUT.1
"""

from __future__ import annotations

import re
import subprocess
import sys
from pathlib import Path
from typing import Iterator

OPENING = """.TH GGC 1 "" "{version}"
.SH NAME
ggc \\- compile graph grammars to C
.SH DESCRIPTION
A grammar, a
.I .gg
file, holds rules that rewrite a graph at random.
.B ggc
turns it into a generator in C, which gives the same graph for a seed on every platform.
Its other commands run, check, draw and study grammars, and turn their graphs into stories.
.SH COMMANDS
"""

CLOSING = """.SH EXIT STATUS
0 if all went well; 1 for a bad grammar or input; 2 for bad usage, which includes a refused
parameter; 3 if a gate rejected the run or a check failed; 4 for a fault or a limit.
.SH ENVIRONMENT
.TP
.BR CC ", " CFLAGS
The C compiler, and more arguments for it.
.TP
.B XDG_CACHE_HOME
Compiled generators are kept in
.I ggc
under it. The default is
.IR ~/.cache .
.TP
.B GGC_API_KEY
The key for a language model's endpoint.
.TP
.BR VISUAL ", " EDITOR
The editor that
.B ggc bake edit
runs.
.TP
.B NO_COLOR
If it is set, nothing is printed in colour.
.SH SEE ALSO
The folder
.I docs
of ggc's sources holds the manual.
"""


def escaped(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("`", "")


def section(help_text: str) -> str:
    lines = []
    for line in help_text.split("Other commands")[0].splitlines():
        option = re.match(r" +(-\S.*?)(?:  +(.*))?$", line)
        if line.startswith("Usage: "):
            lines += [".SS", escaped(line.removeprefix("Usage: "))]
        elif option:
            lines += [".TP", ".B " + escaped(option[1]), escaped(option[2] or "")]
        elif line.strip():
            lines += [".PP"] * (line[0] != " ") + [escaped(line.strip())]
    return "\n".join(lines).replace("\n.PP\n", "\n", 1) + "\n"


def main(ggc: str, output: str) -> None:
    def ask(*words: str) -> str:
        return subprocess.check_output([Path(ggc).resolve(), *words], encoding="utf-8")

    def helps(*command: str) -> Iterator[str]:
        text = ask(*command, "--help")
        yield text[text.index("Usage: "):]
        for name in re.findall(rf"^  {' '.join(['ggc', *command])} ([a-z]+)", text, re.M):
            yield from helps(*command, name)

    opening = OPENING.format(version=ask("--version").strip())
    Path(output).write_text(opening + "".join(map(section, helps())) + CLOSING, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
