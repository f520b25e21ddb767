"""Builds the runtime's sources into ggc, ready for `ggc bundle`: see packed_runtime.h.

    pack_runtime.py OUTPUT.c DEPFILE ROOT XXHASH_FOLDER SOURCE.c...

Files get flat names, and includes to match. What each needs is read from the names that it uses.
"""

from __future__ import annotations

import hashlib
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Iterable, Iterator

INCLUDE = re.compile(r'^#include [<"](.+)[>"]', re.M)
NOT_CODE = r"""/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'"""
DIRECTIVE = re.compile(r"^#(?:\\\n|.)*", re.M)
WORD = re.compile(r"[A-Za-z_]\w*")
PRIVATE = {"static", "typedef", "enum", "GGRT_HOT", "GGRT_WARM"}
XXHASH = "ggrt_xxhash.h"


def statements(code: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each top-level declaration: all its tokens, and those outside its brackets."""
    tokens: list[str] = []
    outer: list[str] = []
    depth = 0
    for token in re.findall(r"\w+|\S", re.sub(r"extern\s+\{", "", DIRECTIVE.sub("", code))):
        tokens.append(token)
        depth = max(0, depth - (token in ")]}"))
        if not depth:
            outer.append(token)
        depth += token in "([{"
        if not depth and (token == ";" or outer[-3:] == [")", "{", "}"]):
            yield tokens, outer
            tokens, outer = [], []


def defined_by(tokens: list[str], outer: list[str]) -> list[str]:
    if not {"{", "=", "typedef"} & set(outer):
        return []
    head = outer[: outer.index("=") + 1] if "=" in outer else outer
    names = [
        word
        for word, after in zip(head, head[1:])
        if WORD.fullmatch(word) and after in "([{=;," and word not in ("enum", "struct", "union")
    ]
    if "enum" in outer and "{" in outer:
        names += [word for before, word in zip(tokens, tokens[1:]) if before in "{,"]
    return [name for name in names if WORD.fullmatch(name) and name != "__attribute__"]


class Runtime:
    """`needs` leads from a name or a file to the names and files that it cannot do without."""

    def __init__(self, root: Path, xxhash: Path) -> None:
        self.root = root
        self.xxhash = xxhash
        self.read: list[Path] = []
        self.texts: dict[str, str] = {XXHASH: self.text_of(xxhash)}
        self.needs: dict[str, set[str]] = defaultdict(set)
        self.for_games = {"ggrt_inner_generated.h"}
        self.private_names: set[str] = set()

    def text_of(self, path: Path) -> str:
        self.read.append(path)
        return path.read_text(encoding="utf-8")

    def add(self, path: Path) -> str:
        """Adds a file and those that it includes, and returns its flat name."""
        parts = path.relative_to(self.root).parts
        name = "_".join(["ggrt", *(p for p in parts if p not in ("include", "core"))])
        name = name.replace("ggrt_ggrt_", "ggrt_inner_" if "ggrt" in parts else "ggrt_")
        name = name.replace("ggrt_ggrt", "ggrt")
        if name not in self.texts:
            self.texts[name] = ""
            text = INCLUDE.sub(lambda line: self.include(name, path, line), self.text_of(path))
            self.texts[name] = self.learn(name, text)
        return name

    def include(self, name: str, path: Path, line: re.Match[str]) -> str:
        if line[1] == self.xxhash.name:
            included = XXHASH
        elif line[0].endswith(">"):
            return line[0]
        else:
            folders = path.parent, self.root, self.root / "include"
            places = (folder / line[1] for folder in folders)
            included = self.add(next(place for place in places if place.exists()).resolve())
        self.needs[name].add(included)
        return f'#include "{included}"'

    def learn(self, name: str, text: str) -> str:
        code = re.sub(NOT_CODE, " ", text, flags=re.S)
        macros = re.findall(r"^#define (\w+)((?:\\\n|.)*)", code, re.M)
        if name.endswith(".h"):
            # Generated code names a header by including it.
            if name.startswith("ggrt_inner_"):
                self.needs[name[:-2]].add(name)
            # Only a grammar that has a map needs the functions that read one.
            users = self.needs["ggrt_make_map"] if name == "ggrt_map.h" else self.for_games
            for macro, body in macros:
                self.needs[macro].update(WORD.findall(body))
            for tokens, outer in statements(code):
                if "GGRT_API" in outer:
                    users.update((name, outer[outer.index("(") - 1]))
                elif outer[-1] == "}":
                    for function in defined_by(tokens, outer):
                        self.needs[function].update(tokens)
                        # At -O0, gcc compiles any other function even if nothing calls it.
                        if not {"inline", "GGRT_HOT"} & set(outer):
                            self.needs[name].add(function)
            return text
        self.needs[name].update(WORD.findall(code))
        private = set()
        for tokens, outer in statements(code):
            for defined in defined_by(tokens, outer):
                if PRIVATE & set(outer) or outer[0] == "struct" and outer[-1] == ";":
                    private.add(defined)
                else:
                    self.needs[defined].add(name)
        return self.fit_for_unity(name, text, private, [macro for macro, _ in macros])

    def fit_for_unity(self, name: str, text: str, private: set[str], macros: list[str]) -> str:
        """Keeps a file's own names from those of the files before it in one translation unit."""
        clashing = private & self.private_names
        self.private_names |= private
        text = re.sub(
            rf"{NOT_CODE}|(?:\.|->)?\b\w+",
            lambda word: f"{word[0]}_in_{name[5:-2]}" if word[0] in clashing else word[0],
            text,
            flags=re.S,
        )
        own = sorted({macro for macro in macros if not macro.startswith(("_", "XXH_"))})
        return text + "\n" * bool(own) + "".join(f"#undef {macro}\n" for macro in own)

    def files_for(self, names: Iterable[str]) -> set[str]:
        found = set(names)
        waiting = list(found)
        while waiting:
            new = self.needs.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        return found & self.texts.keys()


def c_bytes(text: str) -> str:
    """Not a string literal, since C promises only 4095 bytes of one."""
    rows = (",".join(map(str, line)) + "," for line in text.encode().splitlines(keepends=True))
    return "{" + "\n".join(rows) + "0}"


def digest(runtime: Runtime) -> str:
    names = sorted(name for name in runtime.texts if name.endswith((".c", ".h")) and name != XXHASH)
    return hashlib.sha256("\0".join(runtime.texts[name] for name in names).encode()).hexdigest()


def table(runtime: Runtime) -> str:
    for_games = runtime.files_for(runtime.for_games)
    users = {
        "GAMES": for_games,
        "PROGRAMS": runtime.files_for(["ggrt_main"]),
        "MAP_PROGRAMS": runtime.files_for(["ggrt_main_with_map"]),
        "GRAMMARS": set(runtime.texts),
    }
    wanted_by = defaultdict(list)
    for name in sorted(runtime.needs):
        if re.match("(?i)ggrt_(?!main)", name) and name not in runtime.texts:
            for file in runtime.files_for([name]) - for_games:
                wanted_by[file].append(name)
    lines, rows = ['#include "tools/packed_runtime.h"'], []
    for index, (name, text) in enumerate(sorted(runtime.texts.items())):
        user = next(user for user, files in users.items() if name in files)
        names = "".join(f'"{word}", ' for word in wanted_by[name])
        lines.append(f"static const unsigned char text_{index}[] = {c_bytes(text)};")
        lines.append(f"static const char *const names_{index}[] = {{{names}NULL}};")
        rows.append(f'{{"{name}", text_{index}, FOR_{user}, names_{index}}},')
    lines += ["const PackedFile PACKED_RUNTIME[] = {", *rows, "};"]
    lines.append(f"const size_t PACKED_FILE_COUNT = {len(rows)};")
    lines.append(f'const char RUNTIME_DIGEST[] = "{digest(runtime)}";')
    return "\n".join(lines) + "\n"


def licences(runtime: Runtime) -> str:
    notice = runtime.texts[XXHASH].split("*/")[0]
    return "\n".join(
        [
            f"ggc and its runtime (every ggrt file but {XXHASH}):\n",
            runtime.text_of(runtime.root.parent / "LICENSE"),
            f"{XXHASH}:",
            re.sub(r"(?m)^(/\*| \*? ?)", "", notice),
        ]
    )


def write_depfile(depfile: str, output: str, read: Iterable[Path]) -> None:
    paths = (re.sub(r"([ #])", r"\\\1", str(path)).replace("$", "$$") for path in read)
    Path(depfile).write_text(f"{output}: {' '.join(paths)}\n", encoding="utf-8")


def main(output: str, depfile: str, root: str, xxhash_folder: str, *sources: str) -> None:
    runtime = Runtime(Path(root).resolve() / "runtime", Path(xxhash_folder) / "xxhash.h")
    for source in sources:
        runtime.add(Path(source).resolve())
    for header in sorted((runtime.root / "include").rglob("*.h")):
        runtime.add(header)
    runtime.texts["ggrt_licenses.txt"] = licences(runtime)
    runtime.for_games.add("ggrt_licenses.txt")
    Path(output).write_text(table(runtime))
    write_depfile(depfile, output, runtime.read)


if __name__ == "__main__":
    main(*sys.argv[1:])
