"""A problem's pictures, as `Panel`s. A panel's title is its caption."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from linclass.panels import Panel

from .writing import Say, point_name

# Where a point's name stands, in pixels from it.
BESIDE_A_POINT, BESIDE_A_RING = (12, 7), (16, 11)
CORNERS = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)])
HALF_A_LETTER = 5  # pixels from the foot of a name to its middle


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
            right, up = BESIDE_A_RING if k in ringed else BESIDE_A_POINT
            across, along = _free_corner(panel, point, X) if on else (1, 1)
            panel.label(point, name, (across * right, up if along > 0 else -up - 2 * HALF_A_LETTER))
    return panel


def empty_grid(caption: str, low: int = -4, high: int = 4) -> Panel:
    """Squared paper to draw on, with these whole coordinates. A finger needs about ten or fewer."""
    side = (low - 0.7, high + 0.7)
    return Panel((side, side), title=caption)


def whole_grid(say: Say, low: int = -4, high: int = 4) -> Panel:
    """An empty grid whose caption gives its size."""
    english = f"Whole coordinates from {low} to {high}"
    caption = say(english, f"Coordinate intere da {low} a {high}")
    return empty_grid(caption.replace("-", "−"), low, high)


def _free_corner(panel: Panel, point: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Of the squares around a point, one in view that is clear of points, lines and other names."""
    taken = [X]
    for kind, at, *more in panel.shapes:
        if kind == "path" and at:
            taken.append(np.linspace(at[0], at[-1], 200))
        elif kind == "label":
            taken.append(np.sign([more[1]]) / 2 + at)
    middles, (low, high) = point + CORNERS / 2, np.transpose(panel.view)
    room = np.linalg.norm(middles[:, None] - np.vstack(taken), axis=2).min(axis=1)
    in_view = np.all((low + 0.5 < middles) & (middles < high - 0.5), axis=1)
    return CORNERS[np.argmax(np.where(in_view, room.round(1), -1))]


def _blank_panel(caption: str, X: np.ndarray) -> Panel:
    """Its view is nearly square, and has a whole square to spare around the points."""
    low, high = np.floor(X.min(axis=0)) - 1, np.ceil(X.max(axis=0)) + 1
    spare = np.floor((max(high - low) - (high - low)) / 2)
    (left, bottom), (right, top) = low - spare, high + spare
    return Panel(((left, right), (bottom, top)), title=caption)
