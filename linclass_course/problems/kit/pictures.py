"""A problem's pictures, as `Panel`s. A panel's title is its caption."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from linclass.panels import Panel

from .writing import point_name

# Where a point's name stands, in pixels from it.
BESIDE_A_POINT, BESIDE_A_RING = (12, 7), (16, 11)


class Refutation(NamedTuple):
    """Why an answer cannot be right: Markdown, and pictures of what the answer means."""

    text: str
    pictures: Sequence[Panel] = ()


def plot(
    caption: str,
    X: Any,
    y: Any,
    names: Sequence[str] = (),
    line: tuple[Any, Any] | None = None,
    band: bool = False,
    ringed: Sequence[int] = (),
    segments: Sequence[tuple[Any, Any]] = (),
    on: Panel | None = None,
) -> Panel:
    """Points of the plane, and perhaps a hyperplane. The numbers may be exact.

    Args:
        caption: Plain text, shown below it and read to those who cannot see it.
        X: The points. They set the view.
        y: Their labels. A point with the label 0 is a plain dot.
        names: Their names, if these are not x₁, x₂, …
        line: The pair (w, b).
        band: Whether to draw the lines f(x) = ±1 too.
        ringed: The rows of X to ring.
        segments: Pairs of points to join.
        on: A grid whose view it takes instead. The points then have no names unless given some.
    """
    X = np.asarray(X, float)
    panel = Panel(on.view, title=caption) if on else _blank_panel(caption, X)
    if line:
        w, b = np.asarray(line[0], float), float(line[1])
        if band:
            panel.band(w, b)
        else:
            panel.line(w, b)
    for ends in segments:
        panel.path(np.asarray(ends, float), "purple")
    names = names or ["" if on else point_name(k + 1) for k in range(len(X))]
    for k, (point, label, name) in enumerate(zip(X, y, names, strict=True)):
        if label:
            panel.points([point], [int(label)])
        else:
            panel.dots([point])
        if k in ringed:
            panel.rings([point])
        if name:
            panel.label(point, name, BESIDE_A_RING if k in ringed else BESIDE_A_POINT)
    return panel


def empty_grid(caption: str, low: int = -4, high: int = 4) -> Panel:
    """Squared paper to draw on, with these whole coordinates. A finger needs about ten or fewer."""
    side = (low - 0.7, high + 0.7)
    return Panel((side, side), title=caption)


def _blank_panel(caption: str, X: np.ndarray) -> Panel:
    """Its view is nearly square, and has a whole square to spare around the points."""
    low, high = np.floor(X.min(axis=0)) - 1, np.ceil(X.max(axis=0)) + 1
    spare = np.floor((max(high - low) - (high - low)) / 2)
    (left, bottom), (right, top) = low - spare, high + spare
    return Panel(((left, right), (bottom, top)), title=caption)
