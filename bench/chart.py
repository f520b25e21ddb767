"""Draws time per step against size, on logarithmic axes, as SVG."""

from __future__ import annotations

import math
from dataclasses import dataclass
from html import escape

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 420, 320, 62, 86, 36, 48
COLOURS = {"ggc": "#1c7ed6", "by hand": "#495057", "--rescan": "#e8590c"}
TIMES = {1: "10 ns", 2: "100 ns", 3: "1 µs", 4: "10 µs", 5: "100 µs", 6: "1 ms"}
SIZES = {1: "10", 2: "100", 3: "10³", 4: "10⁴", 5: "10⁵", 6: "10⁶"}


@dataclass
class Panel:
    title: str
    lines: dict[str, list[tuple[float, float]]]  # steps, and nanoseconds for each


def along(value: float, ticks: dict[int, str], start: float, end: float) -> float:
    return start + (math.log10(value) - min(ticks)) / (max(ticks) - min(ticks)) * (end - start)


def x_of(steps: float) -> float:
    return along(steps, SIZES, LEFT, WIDTH - RIGHT)


def y_of(nanoseconds: float) -> float:
    return along(nanoseconds, TIMES, HEIGHT - BOTTOM, TOP)


def text(x: float, y: float, words: str, anchor: str, colour: str = "#343a40") -> str:
    return (f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">'
            f"{escape(words)}</text>")


def draw_panel(panel: Panel) -> list[str]:
    middle = (LEFT + WIDTH - RIGHT) / 2
    parts = [text(middle, 20, f"{panel.title}: time per step", "middle"),
             text(middle, HEIGHT - 10, "steps in a graph", "middle")]
    for power, name in TIMES.items():
        y = y_of(10**power)
        parts.append(f'<path d="M{LEFT} {y:.1f}H{WIDTH - RIGHT}" stroke="#dee2e6"/>')
        parts.append(text(LEFT - 6, y + 4, name, "end"))
    parts += [text(x_of(10**p), HEIGHT - BOTTOM + 18, name, "middle") for p, name in SIZES.items()]
    below = math.inf
    for name, line in sorted(panel.lines.items(), key=lambda item: item[1][-1][1]):
        points = [(x_of(steps), y_of(nanoseconds)) for steps, nanoseconds in line]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        colour = COLOURS[name]
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{colour}"/>' for x, y in points]
        below = min(points[-1][1] + 4, below - 14)
        parts.append(text(points[-1][0] + 8, below, name, "start", colour))
    return parts


def draw(panels: list[Panel]) -> str:
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH * len(panels)}" '
             f'height="{HEIGHT}" font-family="sans-serif" font-size="13">',
             '<rect width="100%" height="100%" fill="white"/>']
    for number, panel in enumerate(panels):
        parts += [f'<g transform="translate({number * WIDTH})">', *draw_panel(panel), "</g>"]
    return "\n".join([*parts, "</svg>", ""])
