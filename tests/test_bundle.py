"""`ggc bundle`: what it writes builds alone, and behaves in a game.

    tests/run.py build -k test_bundle
"""

import re
import shutil
import unittest

import harness
from api_fixture import HOSTS, MAZE, SNIPPET, SNIPPET_OUTPUT, bundle, game_sources, unity
from harness import BUILD, CC, CONFORMANCE, ROOT, WARNINGS

BUSY = HOSTS / "busy.gg"
CASTLE = harness.GRAMMARS / "castle.gg"
WITH_EVERY_PART = ["cave.gg", "crypt.gg", "town.gg", "archive/archive.gg"]

# All that a bundle may take from the C library, or from the compiler's.
ALLOWED = r"""mem(cpy|move|set|cmp|chr) | str(len|cmp|ncmp|c?spn|chr|str) | bcmp
    | realloc | free | malloc | __cpu_model | __popcountdi2 | _GLOBAL_OFFSET_TABLE_"""

# What windows.h and Unreal define, each as something that no C would survive.
OBJECT_MACROS = """near far small hyper interface pascal cdecl IN OUT OPTIONAL ERROR DELETE CONST
    VOID TRUE FALSE NEAR FAR INFINITE IGNORE ABSOLUTE RELATIVE TRANSPARENT OPAQUE DIFFERENCE
    MAX_PATH NO_ERROR PURE THIS CALLBACK PI INDEX_NONE FORCEINLINE RESTRICT LIKELY UNLIKELY"""
FUNCTION_MACROS = "min max check checkf checkSlow verify verifyf ensure unimplemented TEXT Yield"
MACROS = "".join(f"#define {name} @\n" for name in OBJECT_MACROS.split()) + "".join(
    f"#define {name}(...) @\n" for name in FUNCTION_MACROS.split()
)
# System headers come before such macros, as they do in an engine.
SYSTEM_HEADERS = ["stdio", "stdlib", "string", "limits"]
ENGINE_PRELUDE = "".join(f"#include <{name}.h>\n" for name in SYSTEM_HEADERS) + MACROS

# The last row of the table in docs/c-api.md.
FOR_SIZE = """-DGG_NO_MAIN -s -ffunction-sections -fdata-sections -Wl,--gc-sections -Oz -flto
    -DGGRT_PORTABLE -fno-asynchronous-unwind-tables -Wl,-z,pack-relative-relocs""".split()

AWKWARD = """grammar awkward;
    param near = 1;
    var small = 0;
    query checkf = #ERROR | #far;
    def verify(interface) = interface + 1;
    start #ERROR{IN: 1} -> #far;
    stage ensure limit 1 {
      rule check: (IN: checkf) -[OUT]-> far => IN -[OUT]-> (far: #TEXT{max: hyper})
        let hyper = verify(near) set small = 1;
    }
    stage unimplemented each { rule verify: (min: #TEXT) => (min += {DELETE: 1}); }
    gate min: exists((check: #TEXT));
"""


class Files(harness.TestCase):
    def setUp(self):
        super().setUp()
        self.out = self.folder / "game" / "levels"

    def contents(self):
        return {p.name: (p.read_bytes(), p.stat().st_mtime_ns) for p in self.out.iterdir()}

    def refused(self, code, words, *grammars):
        before = self.contents()
        self.assert_exits(harness.ggc("bundle", *grammars, "-o", self.out), code, words)
        self.assertTrue(self.contents() == before)

    def test_holds_only_what_the_grammars_use(self):
        tiny = self.write("tiny.gg", '"START" => "END";')
        names = [{p.name for p in bundle(self.out, g)} for g in (BUSY, tiny)]
        for name in ["ggrt_value_regex.c", "ggrt_value_draws.c", "ggrt_graph_paths.c"]:
            self.assertIn(name, names[0])
            self.assertNotIn(name, names[1])

    def test_holds_the_licences(self):
        bundle(self.out, MAZE)
        text = (self.out / "ggrt_licenses.txt").read_text()
        self.assertIn((ROOT / "LICENSE").read_text(), text)
        self.assertRegex(text, "(?s)Yann Collet.*Redistributions in binary form")
        self.assertEqual({p.suffix for p in self.out.iterdir()}, {".c", ".h", ".txt"})

    def test_replaces_and_removes_only_its_own_files(self):
        bundle(self.out, MAZE, BUSY)
        own = {"game.c": b"int x;\n", "ggrt_mine.c": b"", "copy.c": self.contents()["busy.c"][0]}
        for name, text in own.items():
            (self.out / name).write_bytes(text)
        header = self.out / "busy.h"
        header.write_bytes(b"\xef\xbb\xbf" + header.read_bytes().replace(b"\n", b"\r\n"))
        before = self.contents()
        done = harness.ggc("bundle", MAZE, "-o", self.out)
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr, r"removed \S+/busy.c")
        after = self.contents()
        fresh = self.folder / "fresh"
        bundle(fresh, MAZE)
        self.assertEqual(set(after), {p.name for p in fresh.iterdir()} | set(own))
        self.assertEqual([name for name in after if after[name] != before[name]], ["ggrt_main.c"])

    def test_failure_changes_nothing(self):
        bundle(self.out, BUSY)
        self.refused(1, "broken.gg:1", MAZE, self.write("broken.gg", "a => b c;"))
        self.refused(1, "are both the grammar", MAZE, self.write("x.gg", "grammar Maze;"))
        self.refused(1, "the runtime's", self.write("ggrt_value.gg", ""))
        (self.out / "maze.h").write_text("/* mine */")
        self.refused(2, "maze.h is not from a bundle", MAZE)

    def test_bad_usage(self):
        file = self.write("file", "")
        for code, words, arguments in [
            (2, "no grammar", ["-o", self.out]),
            (2, "add -o DIR", [MAZE]),
            (4, "Not a directory", [MAZE, "-o", file]),
        ]:
            done = harness.ggc("bundle", *arguments)
            self.assertEqual(done.returncode, code)
            self.assertIn(words, done.stderr)
        self.assertFalse(self.out.exists())


class Builds(harness.TestCase):
    def run_here(self, *command):
        return harness.succeed(*command, cwd=self.folder, timeout=600)

    def graph_of(self, grammar):
        return harness.succeed(harness.build(grammar, self.folder), "-s", 5)

    def test_snippet_against_an_installation_and_its_bundle(self):
        staged, prefix = self.folder / "staged", self.folder / "moved"
        harness.succeed("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", staged)
        next(staged.rglob("bin/ggc")).parent.parent.rename(prefix)
        ggc = prefix / "bin" / "ggc"
        shutil.copy(SNIPPET, self.folder)
        self.run_here(ggc, MAZE, "-o", "maze.c", "--header", "maze.h")
        flags = [f"-I{prefix}/include", f"-L{prefix}/lib", "-lggrt"]
        self.run_here(*CC, "-DGG_NO_MAIN", "snippet.c", "maze.c", *flags)
        self.assertEqual(self.run_here("./a.out"), SNIPPET_OUTPUT)

        self.run_here(ggc, "bundle", MAZE, "-o", "alone")
        shutil.rmtree(prefix)
        shutil.copy(SNIPPET, self.folder / "alone")
        self.run_here(*CC, "-DGG_NO_MAIN", *self.folder.glob("alone/*.c"), "-o", "game")
        self.assertEqual(self.run_here("./game"), SNIPPET_OUTPUT)

    def test_program_in_c(self):
        self.run_here(*CC, "-std=c11", "-Wpedantic", *WARNINGS, *bundle(self.folder / "b", MAZE))
        self.assertEqual(self.run_here("./a.out", "-s", 5), self.graph_of(MAZE))

    def test_program_of_several_grammars_in_cxx(self):
        self.run_here("g++", *WARNINGS, *bundle(self.folder / "b", CASTLE, BUSY))
        for grammar in CASTLE, BUSY:
            graph = self.run_here("./a.out", grammar.stem, "-s", 5)
            self.assertEqual(graph, self.graph_of(grammar))
        done = harness.run(self.folder / "a.out", "-s", 5)
        self.assertEqual(done.returncode, 2)
        self.assertIn("  castle\n  busy\n", done.stderr)

    def test_unity_build_after_an_engines_macros(self):
        sources = bundle(self.folder, MAZE, BUSY, self.write("awkward.gg", AWKWARD))
        headers = [self.folder / "awkward.h", self.folder / "busy.h"]
        whole = unity(self.folder / "all.cpp", [*headers, *sources, SNIPPET], ENGINE_PRELUDE)
        for compiler in "g++", "clang++":
            self.run_here(compiler, *WARNINGS, "-DGG_NO_MAIN", "-I.", whole)
            self.assertEqual(self.run_here("./a.out"), SNIPPET_OUTPUT)

    @unittest.skipUnless(shutil.which("x86_64-w64-mingw32-gcc"), "needs mingw")
    def test_after_windows_h(self):
        sources = game_sources(self.folder, self.write("awkward.gg", AWKWARD))
        flags = [*WARNINGS, "-DGG_NO_MAIN", "-fsyntax-only", "-include", "windows.h"]
        self.run_here("x86_64-w64-mingw32-gcc", *flags, *sources)

    def test_maze_built_for_size_adds_at_most_64_kb(self):
        sources = bundle(self.folder, MAZE)
        empty = self.write("empty.c", '#include <stdio.h>\nint main(void) { return puts(""); }\n')
        self.run_here("gcc", *FOR_SIZE, empty, "-o", "empty")
        self.run_here("gcc", *FOR_SIZE, "-I.", SNIPPET, *sources, "-o", "game")
        self.assertEqual(self.run_here("./game"), SNIPPET_OUTPUT)
        game, empty = ((self.folder / name).stat().st_size for name in ("game", "empty"))
        self.assertLessEqual(game - empty, 64 * 1024)

    def sins_of(self, *sources):
        """The writable data in the sources' objects, and what they take from outside."""
        self.run_here(*CC, "-DGG_NO_MAIN", "-fno-stack-protector", "-c", *sources)
        objects = [f"{source.stem}.o" for source in sources]
        sizes = self.run_here("size", "-A", *objects)
        writable = re.findall(r"(?m)^(?!\.data\.rel\.ro)(\.t?(?:data|bss)\S*) +[1-9]", sizes)
        symbols = re.findall(r"(?m) ([A-Z]) (\w+)$", self.run_here("nm", *objects))
        outside = {name for _, name in symbols} - {name for kind, name in symbols if kind != "U"}
        return {*writable, *(name for name in outside if not re.fullmatch(ALLOWED, name, re.X))}

    def test_objects_hold_no_writable_data_and_never_print_or_exit(self):
        self.assertEqual(self.sins_of(*bundle(self.folder / "b", MAZE, BUSY)), set())
        sinner = "#include <assert.h>\nvoid f(void) { static int calls; assert(++calls); }\n"
        self.assertEqual(self.sins_of(self.write("sinner.c", sinner)), {".bss", "__assert_fail"})

    def test_every_part_of_the_runtime_is_as_fit_for_a_game_as_its_core(self):
        told = self.write("told.gg", 'use std.narrator; narrate("steampunk");')
        files = bundle(self.folder, told, *(harness.GRAMMARS / name for name in WITH_EVERY_PART))
        runtime = [file for file in files if file.name.startswith("ggrt_")]
        parts = {file.stem.split("_")[1] for file in runtime}
        self.assertLessEqual({"play", "map", "terrain", "text", "phrase"}, parts)
        whole = unity(self.folder / "all.c", runtime, ENGINE_PRELUDE)
        self.assertEqual(self.sins_of(whole), set())
        self.run_here("g++", *WARNINGS, "-DGG_NO_MAIN", "-fsyntax-only", whole)

    def test_each_grammar_gets_the_runtime_that_it_calls(self):
        """Holds the files that ggc chooses against the symbols of the real objects."""
        listing = harness.succeed("nm", "-A", harness.LIBRARY)
        homes, wants = {}, {}
        for file, kind, name in re.findall(r":(?:core_)?(\w+\.c)\.o:\w* +([A-Z]) (\w+)", listing):
            if kind == "U":
                wants.setdefault(f"ggrt_{file}", set()).add(name)
            else:
                homes.setdefault(name, set()).add(f"ggrt_{file}")
        for grammar in harness.sample(sorted(CONFORMANCE.glob("valid/*.gg")), 8):
            files = bundle(self.folder, grammar)
            names = {file.name for file in files}
            self.run_here(*CC, "-c", *(f for f in files if f.name[:5] != "ggrt_"), "-o", "code.o")
            needed = set(re.findall(r"U (ggrt_\w+)", self.run_here("nm", "code.o")))
            self.assertTrue(needed)
            for symbol in needed.union(*(wants.get(name, ()) for name in names)) & homes.keys():
                self.assertTrue(homes[symbol] & names, f"{grammar.name} lacks {symbol}")


# A sanitized build would only repeat these.
if harness.SANITIZE:
    del Builds

if __name__ == "__main__":
    unittest.main()
