"""Digests and saves as docs/evidence.md specifies them, written apart from the runtime."""

from __future__ import annotations

import json
import re
import struct
from typing import Any

from harness import ROOT

SAMPLES = ROOT / "tests" / "evidence"
CRYPT = (SAMPLES / "crypt.gg").read_text(encoding="utf-8")

MASK = 2**64 - 1
P1, P2, P3 = 0x9E3779B185EBCA87, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9
P4, P5 = 0x85EBCA77C2B2AE63, 0x27D4EB2F165667C5
MARK = b"\x89GGSAVE\r\n\x1a\n\0"


def _rotate(word: int, bits: int) -> int:
    word &= MASK
    return (word << bits | word >> 64 - bits) & MASK


def _round(total: int, lane: int) -> int:
    return _rotate(total + lane * P2, 31) * P1 & MASK


def xxh64(data: bytes, seed: int = 0) -> int:
    striped = len(data) // 32 * 32
    total = seed + P5
    if striped:
        sums = [seed + P1 + P2, seed + P2, seed, seed - P1]
        for lanes in struct.iter_unpack("<4Q", data[:striped]):
            sums = [_round(s, lane) for s, lane in zip(sums, lanes)]
        total = sum(_rotate(s, bits) for s, bits in zip(sums, (1, 7, 12, 18)))
        for s in sums:
            total = (total ^ _round(0, s)) * P1 + P4
    total += len(data)
    rest = data[striped:]
    while len(rest) >= 8:
        total = _rotate(total ^ _round(0, int.from_bytes(rest[:8], "little")), 27) * P1 + P4
        rest = rest[8:]
    if len(rest) >= 4:
        total = _rotate(total ^ int.from_bytes(rest[:4], "little") * P1, 23) * P2 + P3
        rest = rest[4:]
    for byte in rest:
        total = _rotate(total ^ byte * P5, 11) * P1
    total &= MASK
    total = (total ^ total >> 33) * P2 & MASK
    total = (total ^ total >> 29) * P3 & MASK
    return total ^ total >> 32


def fold(words: list[int]) -> int:
    state = 0
    for word in words:
        state = (state ^ word) + 0x9E3779B97F4A7C15 & MASK
        state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & MASK
        state = (state ^ state >> 27) * 0x94D049BB133111EB & MASK
        state ^= state >> 31
    return state


def words_of(value: Any) -> list[int]:
    if value is None or isinstance(value, bool):
        return [{None: 1, False: 2, True: 3}[value]]
    if isinstance(value, str):
        return [5, xxh64(value.encode())]
    if isinstance(value, list):
        return [6, len(value), *(word for item in value for word in words_of(item))]
    if isinstance(value, dict):
        fields = ([xxh64(key.encode()), *words_of(item)] for key, item in value.items())
        return [7, len(value), *(word for field in fields for word in field)]
    return [4, *struct.unpack("<Q", struct.pack("<d", value))]


def word_of_node(name: str) -> int:
    numeric = re.fullmatch("0|[1-9][0-9]*", name) and int(name) < 2**53
    return int(name) if numeric else xxh64(name.encode()) | 2**63


def graph_digest(graph: Any) -> str:
    words = [len(graph["nodes"]), len(graph["edges"]), graph["value"]["next_id"]]
    for element in graph["nodes"] + graph["edges"]:
        words += [word_of_node(element[end]) for end in "vw" if end in element]
        words.append(fold(words_of(element["value"]) if "value" in element else [0]))
    for name, value in graph["value"]["vars"].items():
        words += [xxh64(name.encode()), fold(words_of(value))]
    return f"{fold(words):016x}"


def sealed(body: bytes, version: int = 1) -> bytes:
    fields = struct.pack("<IQQ", version, 40 + len(body), xxh64(body))
    return MARK + fields + struct.pack("<Q", xxh64(fields)) + body


def _number(number: int) -> bytes:
    return bytes([number & 127 | 128]) + _number(number >> 7) if number > 127 else bytes([number])


def canonical(value: Any) -> str:
    """Right for numbers that need no exponent."""
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def _text(value: Any) -> bytes:
    return canonical(value).encode() + b"\0"


def save_of(graph: Any) -> bytes:
    run = graph["value"]
    labels: dict[bytes, int] = {}

    def label(element: Any) -> bytes:
        if "value" not in element:
            return b"\0"
        text = _text(element["value"])
        if text in labels:
            return _number(labels[text])
        labels[text] = len(labels) + 2
        return b"\1" + text

    body = _number(int(run["seed"])) + _number(run["steps"]) + _number(run["next_id"])
    body += _text(run["evidence"])
    for record in run["measures"], run["vars"]:
        body += _number(len(record)) + b"".join(_text(k) + _text(v) for k, v in record.items())
    body += _number(len(graph["nodes"])) + _number(len(graph["edges"]))
    rows: dict[str, int] = {}
    for node in graph["nodes"]:
        rows[node["v"]] = len(rows)
        word = word_of_node(node["v"])
        body += (b"\0" + _text(node["v"]) if word >> 63 else _number(word + 1)) + label(node)
    for edge in graph["edges"]:
        body += _number(rows[edge["v"]]) + _number(rows[edge["w"]]) + label(edge)
    return sealed(body)


NAMED_INPUT = canonical(
    {
        "nodes": [
            {"v": "crypt é", "value": {"type": "gate"}},
            {"v": "40", "value": [-0.5, None, True, False, "a\0b" * 20, {}]},
            {"v": "7"},
        ],
        "edges": [{"v": "7", "w": "crypt é"}, {"v": "7", "w": "crypt é", "value": 3}],
        "value": {"next_id": 50, "vars": {"dug": 100}},
    }
)
