"""A map as text, as a PNG and for Tiled.

    tests/run.py build -k MapOutput
"""

import base64
import json
import os
import shutil
import unittest

import harness
from harness import GRAMMARS
from terrain_fixture import PROBE, probe, program
from tiled_fixture import TiledMap, png_rows


# Far more colours than a palette holds, in rows longer than DEFLATE's window.
RAINBOW = """
param width = 600;
const digits = ["0", "5", "a", "f"];
const colors = collect("#${r}${g}${b}" for r in digits, g in digits, b in digits);
map {
  for color in colors { tile(color, glyph: "#", color: color); tile("${color} ~", "~", color); }
  blank(width, 3);
  paint(pick(colors) + pick(["", " ~"]));
}
"""


def drawn(level, picture):
    """The pixels of a map's visible layers, as the format's reference says to draw them."""
    atlas, side, columns = png_rows(picture), level.file["tilewidth"], level.tileset["columns"]
    rows = [bytearray(4 * side * level.width) for _ in range(side * level.height)]
    for layer in (layer for layer in level.file["layers"] if layer["visible"]):
        for cell, gid in enumerate(layer["data"]):
            (y, x), (top, left) = divmod(cell, level.width), divmod(gid - 1, columns)
            for line in range(side if gid else 0):
                source = atlas[top * side + line][4 * side * left:4 * side * (left + 1)]
                pieces = [(0, 4 * side)] if all(source[3::4]) else [
                    (at, at + 4) for at in range(0, 4 * side, 4) if source[at + 3]]
                row, offset = rows[y * side + line], 4 * side * x
                for start, end in pieces:
                    row[offset + start:offset + end] = source[start:end]
    return rows


class MapOutput(harness.TestCase):
    def write_both(self, generator, *options, stem="level"):
        for extension in ("png", "tmj"):
            harness.succeed(generator, "-s", 1, *options, "-o", self.folder / f"{stem}.{extension}")
        return self.folder / f"{stem}.png", self.folder / f"{stem}.tmj"

    def test_the_png_is_the_tiled_map_drawn(self):
        rainbow = program(self.write("rainbow.gg", RAINBOW))
        for generator, *options in ([program(PROBE)], [program(GRAMMARS / "town.gg")], [rainbow],
                                    [rainbow, "--set=width=1"]):
            png, tmj = self.write_both(generator, *options)
            level = TiledMap(tmj.read_text(), self.folder)
            picture = (self.folder / level.tileset["image"]).read_bytes()
            self.assertTrue(png_rows(png.read_bytes()) == drawn(level, picture), generator)

    @unittest.skipUnless(shutil.which("tmxrasterizer"), "needs Debian's tiled")
    def test_tmxrasterizer_draws_the_same_pixels(self):
        cases = [("crypt", "level", "--set=rooms=40"), ("cave", 'a b#c%20"é'), ("town", "c:d")]
        for name, stem, *options in cases:
            png, tmj = self.write_both(program(GRAMMARS / f"{name}.gg"), *options, stem=stem)
            theirs = self.folder / "theirs.ppm"
            harness.succeed("tmxrasterizer", tmj, theirs,
                            env={"QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8"})
            rows = png_rows(png.read_bytes())
            ours = bytearray(b"".join(rows))
            self.assertTrue(all(ours[3::4]))
            del ours[3::4]
            header = f"P6\n{len(rows[0]) // 4} {len(rows)}\n255\n".encode()
            self.assertTrue(theirs.read_bytes() == header + ours, name)

    def test_a_large_picture_holds_what_its_sample_of_rows_lacks(self):
        """The codes come from the odd rows, and both objects are in corners, on even ones."""
        png = self.folder / "large.png"
        probe("-o", png, size=[300, 221], remote=1, ground="floor")
        rows = png_rows(png.read_bytes())
        top, middle, bottom = (set(memoryview(b"".join(rows[y:y + 16])).cast("I"))
                               for y in (0, 16 * 111, 16 * 220))
        self.assertTrue(top - middle and bottom - middle)

    def test_pictures_are_small(self):
        png, _ = self.write_both(program(GRAMMARS / "cave.gg"))
        self.assertLess(png.stat().st_size, 16 * 64 * 42)

    def test_the_tiled_map_holds_the_graph(self):
        graph = json.loads(probe().stdout)
        level = TiledMap(probe("-f", "tmj").stdout)
        self.assertEqual([layer["name"] for layer in level.file["layers"]],
                         ["ground", "marks", "rooms", "stairs", "doors", "objects"])
        rooms = {room.node: room for room in level.layer("rooms")}
        self.assertEqual({node: room.label for node, room in rooms.items()},
                         {node["v"]: node["value"] for node in graph["nodes"]})
        edges = {(edge["v"], edge["w"]): edge.get("value") for edge in graph["edges"]}
        doors = {(d.properties["from"], d.properties["to"]): d for d in level.layer("doors")}
        self.assertEqual({ends: door.label for ends, door in doors.items()},
                         {(v, w): label for (v, w), label in edges.items()
                          if label or (w, v) not in edges})
        self.assertEqual({level.kinds[door.place] for door in doors.values()}, {"door"})
        self.assertEqual({thing.name for thing in level.layer("objects")}, {"start", "key", "win"})
        for thing in level.layer("objects"):
            self.assertIn(thing.place, rooms[thing.node].places())
        ids = [o["id"] for layer in level.file["layers"] for o in layer.get("objects", [])]
        self.assertEqual(ids, list(range(1, level.file["nextobjectid"])))

    def test_stairs_are_pairs_of_points_and_rooms_keep_their_names(self):
        names = ["a", "b\0c", 'say "d"', "é", "7"]
        graph = {"nodes": [{"v": name} for name in names],
                 "edges": [{"v": v, "w": w} for v in names for w in names if v != w]}
        given = self.write("five.json", json.dumps(graph))
        level = TiledMap(probe("-i", given, "-f", "tmj").stdout)
        self.assertEqual([room.node for room in level.layer("rooms")], names)
        ends = level.layer("stairs")
        self.assertTrue(ends)
        self.assertEqual([end.properties["pair"] for end in ends],
                         [1 + i // 2 for i in range(len(ends))])
        for end in ends:
            self.assertEqual((end.fields["point"], level.kinds[end.place]), (True, "stairs"))

    def test_text_shows_objects_over_tiles(self):
        rows = probe("-f", "text").stdout.splitlines()
        level = TiledMap(probe("-f", "tmj").stdout)
        self.assertEqual([len(row) for row in rows], [level.width] * level.height)
        shown = {o.name: rows[o.place[1]][o.place[0]] for o in level.layer("objects")}
        self.assertEqual(shown, {"start": "@", "key": "k", "win": ">"})
        for (x, y), kind in level.kinds.items():
            self.assertEqual(rows[y][x] == "#", kind == "wall")

    def test_many_seeds_go_to_standard_output_in_order(self):
        for form, between in (("text", "\n"), ("tmj", "")):
            singly = "".join(probe("-s", seed, "-f", form).stdout + between for seed in range(1, 7))
            self.assertEqual(probe("-n", 6, "-j", 2, "-f", form).stdout, singly)
        for options in (["-f", "png"], ["-o", self.folder / "a.tmj"]):
            done = probe("-n", 2, *options)
            self.assertEqual(done.returncode, 2)
            self.assertIn("holds one map, so it cannot go with -n", done.stderr)

    def test_on_standard_output_a_tiled_map_holds_its_tileset(self):
        self.write_both(program(PROBE))
        done = probe("-f", "tmj")
        self.assertIn("use -o NAME.tmj", done.stderr)
        kind, _, data = TiledMap(done.stdout).tileset["image"].partition(",")
        self.assertEqual((kind, base64.b64decode(data, validate=True)),
                         ("data:image/png;base64", (self.folder / "level.tiles.png").read_bytes()))

    def test_a_failure_replaces_none_of_the_three_files(self):
        self.write_both(program(PROBE))
        before = {path.name: path.read_bytes() for path in self.folder.iterdir()}
        self.assertEqual(set(before),
                         {"level.png", "level.tmj", "level.tiles.tsj", "level.tiles.png"})
        self.assertEqual(probe("-o", self.folder / "level.tmj", step="wfc").returncode, 4)
        self.assertEqual({path.name: path.read_bytes() for path in self.folder.iterdir()}, before)
        (self.folder / "other.tiles.png").mkdir()
        done = probe("-o", self.folder / "other.tmj")
        self.assertEqual(done.returncode, 4)
        self.assertIn("cannot write", done.stderr)
        self.assertEqual(set(os.listdir(self.folder)), {*before, "other.tiles.png"})

    def test_ggc_run_draws_the_map_and_takes_the_format_from_the_name(self):
        grammar = self.write("field.gg", 'map { blank(3, 2, "floor"); }')
        for name in ("a.png", "a.txt"):
            harness.succeed(harness.GGC, "run", grammar, "-s", 1, "-o", self.folder / name,
                            env={"CFLAGS": "-O0"})
        self.assertEqual(len(png_rows((self.folder / "a.png").read_bytes())), 32)
        self.assertEqual((self.folder / "a.txt").read_text(), "...\n...\n")

    def test_a_grammar_with_no_map_has_no_such_formats_and_links_none_of_it(self):
        river = program(GRAMMARS / "river.gg")
        for command in ([river], [harness.GGC, "run", GRAMMARS / "river.gg"]):
            done = harness.run(*command, "-f", "text")
            self.assertEqual((done.returncode, done.stderr),
                             (2, "error: text shows a map, and this grammar has no `map` block\n"))

        def symbols(binary):
            lines = harness.succeed("nm", "-g", "--defined-only", "-A", binary).splitlines()
            return {line.split()[-1]: line.split(":")[1] for line in lines}

        of_maps = {name for name, member in symbols(harness.LIBRARY).items()
                   if member.startswith(("map_", "terrain_", "cli_map_"))}
        self.assertFalse(of_maps & set(symbols(river)))
        cave = of_maps & set(symbols(program(GRAMMARS / "cave.gg")))
        self.assertEqual({"ggrt_write_map_png", "ggrt_step_wfc"} & cave, {"ggrt_write_map_png"})


if __name__ == "__main__":
    unittest.main()
