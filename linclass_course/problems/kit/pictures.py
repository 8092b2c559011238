"""A problem's pictures, as `Panel`s. A panel's title is its caption."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from linclass.panels import Panel

from .writing import Say, point_name

SIZE, TO_THE_MIDDLE = 280, (0, 4)  # pixels: a grid's longer side; from the foot of a name
# A name stands in the first of these directions that is clear.
_TURNS = np.radians([45, 135, 315, 225, 0, 180, 90, 270])
AROUND = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])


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
    curve: Callable[[np.ndarray], Any] | None = None,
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
        curve: A score of each row of a table. The curve on which it is 0 is drawn.
    """
    X = np.asarray(X, float)
    panel = Panel(on.view, title=caption) if on else _blank_panel(caption, X)
    if line:
        w, b = np.asarray(line[0], float), float(line[1])
        if band:
            panel.band(w, b)
        else:
            panel.line(w, b)
    if curve:
        panel.contours(curve)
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
            panel.label(point, name, _clear_offset(panel, X, k, k in ringed))
    return panel


def whole_grid(say: Say, low: int = -4, high: int = 4) -> Panel:
    """Squared paper to draw on, with these whole coordinates. A finger needs about ten or fewer."""
    english = f"Whole coordinates from {low} to {high}"
    caption = say(english, f"Coordinate intere da {low} a {high}")
    side = (low - 0.7, high + 0.7)
    return Panel((side, side), title=caption.replace("-", "−"))


def _clear_offset(panel: Panel, X: np.ndarray, k: int, is_ringed: bool) -> np.ndarray:
    """Where the name of row k is in view and clear of all else, or as clear as it can be."""
    scale = SIZE / np.ptp(panel.view, axis=1).max()
    marks, lines = [*X * scale], [X[[k]]]
    for kind, at, *more in panel.shapes:
        if kind == "label":
            marks.append(np.multiply(at, scale) + more[1] + TO_THE_MIDDLE)
        elif kind == "path" and at:
            lines.append(np.linspace(at[0], at[-1], 200))
        elif kind == "contours":
            signs, places = np.array(at) > 0, np.dstack(np.meshgrid(*panel.grid(len(at) - 3)))
            lines.append(places[1:, 1:][np.diff(signs, axis=0)[:, 1:] | np.diff(signs)[1:]])
    offsets = (21 if is_ringed else 17) * AROUND
    middles, (low, high) = marks.pop(k) + offsets, np.transpose(panel.view) * scale
    room = [np.hypot(*(middles - mark).T) - 12 for mark in marks]
    room.append(np.linalg.norm(middles[:, None] - np.vstack(lines) * scale, axis=2).min(axis=1))
    in_view = np.all((low + 9 < middles) & (middles < high - 9), axis=1)
    best = np.where(in_view, np.min(room, axis=0).clip(max=11), -np.inf).argmax()
    return (offsets[best] - TO_THE_MIDDLE).round()


def _blank_panel(caption: str, X: np.ndarray) -> Panel:
    """Its view is nearly square, and has a whole square to spare around the points."""
    low, high = np.floor(X.min(axis=0)) - 1, np.ceil(X.max(axis=0)) + 1
    spare = np.floor((max(high - low) - (high - low)) / 2)
    (left, bottom), (right, top) = low - spare, high + spare
    return Panel(((left, right), (bottom, top)), title=caption)
