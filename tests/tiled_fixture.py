"""Reads Tiled maps and PNG files, by their formats' rules and with the standard library alone."""

from __future__ import annotations

import json
import struct
import zlib
from pathlib import Path
from typing import Any

Place = tuple[int, int]


def properties_of(owner: Any) -> dict[str, Any]:
    types = {"string": str, "int": int, "bool": bool}
    for given in owner["properties"]:
        assert type(given["value"]) is types[given["type"]], given
    return {given["name"]: given["value"] for given in owner["properties"]}


class TiledObject:
    def __init__(self, fields: Any, side: int) -> None:
        self.fields = fields
        self.name: str = fields["name"]
        self.place = (fields["x"] // side, fields["y"] // side)
        self.size = (fields["width"] // side, fields["height"] // side)
        self.properties = properties_of(fields)
        self.node = self.properties.get("node")
        self.label = json.loads(self.properties.get("label", "null"))

    def places(self) -> list[Place]:
        (left, top), (width, height) = self.place, self.size
        return [(left + x, top + y) for y in range(height) for x in range(width)]


class TiledMap:
    """`folder` holds the tileset, unless the map does."""

    def __init__(self, text: str, folder: Path = Path()) -> None:
        self.file = json.loads(text)
        (used,) = self.file["tilesets"]
        source = used.get("source")
        self.tileset = json.loads((folder / source).read_text()) if source else used
        tiles = {used["firstgid"] + tile["id"]: tile for tile in self.tileset["tiles"]}
        self.width, self.height = self.file["width"], self.file["height"]
        ground = self.file["layers"][0]["data"]
        assert len(ground) == self.width * self.height
        gids = {(i % self.width, i // self.width): gid for i, gid in enumerate(ground)}
        open_gids = {gid for gid, tile in tiles.items() if properties_of(tile)["walkable"]}
        self.kinds: dict[Place, str] = {place: tiles[gid]["type"] for place, gid in gids.items()}
        self.walkable = {place for place, gid in gids.items() if gid in open_gids}

    def layer(self, name: str) -> list[TiledObject]:
        (found,) = (layer for layer in self.file["layers"] if layer["name"] == name)
        return [TiledObject(fields, self.file["tilewidth"]) for fields in found["objects"]]


def flood(places: set[Place], first: Place) -> dict[Place, int]:
    """The distance of each place that can be reached."""
    distances, queue = {first: 0}, [first]
    for x, y in queue:
        for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if there in places and there not in distances:
                distances[there] = distances[x, y] + 1
                queue.append(there)
    return distances


def is_one_piece(places: set[Place]) -> bool:
    return bool(places) and len(flood(places, min(places))) == len(places)


def png_rows(file: bytes) -> list[bytes]:
    """The RGBA rows of a PNG with 8-bit samples, a palette or alpha, and no filters."""
    assert file[:8] == b"\x89PNG\r\n\x1a\n"
    chunks: dict[bytes, bytes] = {}
    at = 8
    while at < len(file):
        end = at + 8 + int.from_bytes(file[at:at + 4], "big")
        assert zlib.crc32(file[at + 4:end]).to_bytes(4, "big") == file[end:end + 4]
        name = file[at + 4:at + 8]
        chunks[name] = chunks.get(name, b"") + file[at + 8:end]
        at = end + 4
    width, height, depth, colors = struct.unpack(">IIBB3x", chunks[b"IHDR"])
    assert depth == 8 and colors in (3, 6) and list(chunks)[-1] == b"IEND"
    raw, stride = zlib.decompress(chunks[b"IDAT"]), 1 + width * (1 if colors == 3 else 4)
    assert len(raw) == stride * height and not any(raw[::stride])
    rows = [raw[at + 1:at + stride] for at in range(0, len(raw), stride)]
    if colors == 6:
        return rows
    planes = [chunks[b"PLTE"][i::3] for i in range(3)] + [chunks.get(b"tRNS", b"")]
    expanded = [bytearray(4 * width) for _ in rows]
    for i, plane in enumerate(planes):
        for row, pixels in zip(rows, expanded):
            pixels[i::4] = row.translate(plane.ljust(256, b"\xff"))
    return [bytes(pixels) for pixels in expanded]
