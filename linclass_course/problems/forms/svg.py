"""Paint a `Panel` on squared paper, as SVG. Matplotlib does not run in the browser.

Both axes have one scale. It knows the shapes that problems use, and refuses the others.
"""

import math
from collections.abc import Iterator
from html import escape
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from linclass.panels import Panel

from ..kit.pictures import SIZE

MARGIN, PADDING = 24, 8  # pixels: for the grid's numbers, and on the far sides
MOST_SQUARES = 24  # along a side
NUMBER_WIDTH = 21  # pixels. In narrower squares, only every other line has its number.
# Legible on a dark page too, where ink takes the colour of the text.
COLOURS = {"blue": "#1f83c2", "orange": "#d55e00", "green": "#009e73", "purple": "#c4629a"}
COLOURS |= {"ink": "currentColor", "grey": "currentColor"}
MARKERS = {
    -1: f'<circle r="5.5" fill="{COLOURS["blue"]}"/>',
    1: f'<path d="M0 -7.5 7 5H-7Z" fill="{COLOURS["orange"]}"/>',
}
DOT = '<circle r="3.5"/>'
RING = '<circle r="11" fill="none" stroke="currentColor" stroke-width="1.5"/>'
CURVE = 'stroke="currentColor" stroke-width="2" stroke-linecap="round"'


def svg(panel: Panel) -> str:
    paper = _Paper(panel)
    width, height = paper.size
    outer_width, outer_height = paper.size + MARGIN + PADDING
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(panel.title)}"'
        f' width="{outer_width:.0f}" height="{outer_height:.0f}"'
        f' viewBox="{-MARGIN} {-PADDING} {outer_width:.0f} {outer_height:.0f}"'
        ' font-family="sans-serif" font-size="12" text-anchor="middle" fill="currentColor">'
        f"{''.join(paper.numbers())}"
        f'<svg width="{width:.1f}" height="{height:.1f}">'
        f"{''.join(paper.grid())}{''.join(_shapes(panel, paper))}</svg>"
        "</svg>"
    )


def _shapes(panel: Panel, paper: "_Paper") -> Iterator[str]:
    """The lines, and over them the marks. A point, its ring and its name make one group."""
    groups: list[tuple[list[float], list[str]]] = []

    def attach(at: list[float], mark: str) -> None:
        if not groups or groups[-1][0] != at:
            groups.append((at, []))
        groups[-1][1].append(mark)

    for shape in panel.shapes:
        match shape:
            case (("polygon" | "path"), [], _, _):  # Such as the line of w = 0.
                pass
            case "polygon", X, colour, depth:
                yield paper.path(X, f'fill="{COLOURS[colour]}" fill-opacity="{depth}"')
            case "path", X, colour, "dashed":
                yield paper.path(X, f'stroke="{COLOURS[colour]}" stroke-dasharray="5 4"')
            case "path", X, colour, "solid":
                width = 2 if colour == "ink" else 2.5
                yield paper.path(X, f'stroke="{COLOURS[colour]}" stroke-width="{width}"')
            case "contours", scores, [0]:
                pieces = _zero_curve(panel, np.array(scores))
                moves = "".join(f"M{paper.at(start)}L{paper.at(end)}" for start, end in pieces)
                yield f'<path d="{moves}" {CURVE}/>'
            case "points", X, y, False:
                groups += [(at, [MARKERS[label]]) for at, label in zip(X, y, strict=True)]
            case "dots", X, "ink":
                groups += [(at, [DOT]) for at in X]
            case "rings", X, "ink":
                for at in X:
                    attach(at, RING)
            case "label", at, text, (right, up):
                attach(at, f'<text x="{right:g}" y="{-up:g}" font-size="15">{escape(text)}</text>')
            case _:
                raise ValueError(f"A problem's picture cannot have the shape {shape}.")
    for at, marks in groups:
        yield f'<g transform="translate({paper.at(at)})">{"".join(marks)}</g>'


def _zero_curve(panel: Panel, scores: np.ndarray) -> Iterator[tuple[Any, Any]]:
    """Short segments that join the places where the sign changes, on the sides of each cell."""
    x1, x2 = panel.grid(len(scores) - 3)
    positives = sliding_window_view(scores > 0, (2, 2)).sum(axis=(2, 3))
    for i, j in np.argwhere(positives % 4):
        around = [(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j), (i, j)]
        corners = [(np.array([x1[c], x2[r]]), scores[r, c]) for r, c in around]
        zeros = [
            (p * g - q * f) / (g - f) for (p, f), (q, g) in pairwise(corners) if (f > 0) != (g > 0)
        ]
        yield from zip(zeros[::2], zeros[1::2], strict=True)


class _Paper:
    """A panel's view, in pixels."""

    def __init__(self, panel: Panel) -> None:
        self.low, self.high = np.array(panel.view, float).T
        sides = self.high - self.low
        self.scale = SIZE / max(sides)
        self.size = sides * self.scale
        self.step = math.ceil(max(sides) / MOST_SQUARES)

    def pixels(self, point: Any) -> tuple[float, float]:
        x1, x2 = point
        return (x1 - self.low[0]) * self.scale, (self.high[1] - x2) * self.scale

    def at(self, point: Any) -> str:
        return "{:.1f} {:.1f}".format(*self.pixels(point))

    def path(self, corners: Any, style: str) -> str:
        return f'<path d="M{"L".join(map(self.at, corners))}" {style}/>'

    def ticks(self, axis: int, step: int) -> range:
        return range(math.ceil(self.low[axis] / step) * step, int(self.high[axis]) + 1, step)

    def grid(self) -> Iterator[str]:
        for axis in (0, 1):
            for k in self.ticks(axis, self.step):
                ends = np.array([self.low, self.high])
                ends[:, axis] = k
                yield self.path(ends, f'stroke="#888" stroke-opacity="{0.3 if k else 1}"')

    def numbers(self) -> Iterator[str]:
        step = self.step if self.scale * self.step > NUMBER_WIDTH else 2 * self.step
        for axis in (0, 1):
            for k in self.ticks(axis, step):
                x, y = self.pixels((k, k))
                x, y = (-13, y + 4) if axis else (x, self.size[1] + 16)
                yield f'<text x="{x:.1f}" y="{y:.1f}">{str(k).replace("-", "−")}</text>'
