"""Fit the hard margin to a few drawn points, exactly: on a grid there are ties."""

import warnings
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, combinations
from typing import Any, NamedTuple

import numpy as np

from linclass import SVM, NotSeparableError, kernels
from linclass.panels import Panel

from ..kit.exact import exact
from ..kit.pictures import Refutation, plot
from ..kit.writing import Say, tex


class Fit(NamedTuple):
    """The closest points of the two hulls, as `weights` that add up to 1 in each class.

    `gap` is their squared distance. If it is 0 the hulls meet, and there is no α, w or b.
    """

    X: np.ndarray
    y: np.ndarray
    weights: np.ndarray
    gap: Fraction
    b: Any

    @property
    def alpha(self) -> np.ndarray:
        return 2 * self.weights / self.gap

    @property
    def w(self) -> np.ndarray:
        return (self.alpha * self.y) @ self.X

    @property
    def on_edges(self) -> list[int]:
        return np.flatnonzero(self.y * (self.X @ self.w + self.b) == 1).tolist()

    @property
    def positive_end(self) -> np.ndarray:
        return (self.weights * (self.y > 0)) @ self.X


def quiet_svm(X: Any, y: Any, **settings: Any) -> SVM:
    """Its advice on convergence would mean nothing to a student who draws."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return SVM(**settings).fit(np.asarray(X, float), np.asarray(y, int))


def fit(X: Any, y: Any, kernel: kernels.Kernel = kernels.linear) -> Fit:
    """The SVM names the support vectors, and fractions confirm them."""
    try:
        return closest(X, y, kernel, quiet_svm(X, y, C=np.inf, kernel=kernel).support_)
    except NotSeparableError:
        return closest(X, y, kernel)


def closest(X: Any, y: Any, kernel: kernels.Kernel = kernels.linear, first: Any = ()) -> Fit:
    """Try the rows `first`, and then every set of rows. The smallest optimal set always passes.

    It needs both classes, and a kernel with whole values. Only the linear kernel has a `w`.
    """
    X, y, points = exact(X), np.asarray(y, int), np.asarray(X, float)
    signed = (np.outer(y, y) * kernel(points, points)).astype(int).astype(object)
    sets = chain([first], *(combinations(range(len(y)), n) for n in range(2, len(y) + 1)))
    mixed = (rows for rows in map(list, sets) if len(set(y[rows])) == 2)
    return next(filter(None, (_fit_on(rows, X, y, signed) for rows in mixed)))


def _fit_on(rows: list[int], X: np.ndarray, y: np.ndarray, signed: np.ndarray) -> Fit | None:
    """The closest points that these rows give, if the KKT conditions prove them the closest."""
    classes = np.array([y > 0, y < 0]).astype(int).astype(object)
    system = [[*signed[i, rows], *-classes[:, i], 0] for i in rows]
    solution = _solve(np.array(system + [[*each[rows], 0, 0, 1] for each in classes], object))
    if solution is None:
        return None
    weights, levels = exact([0] * len(y)), solution[-2:]
    weights[rows], gap = solution[:-2], levels.sum()
    if min(weights) < 0 or min(signed @ weights - levels @ classes) < 0:
        return None
    return Fit(X, exact(y), weights, gap, 1 - 2 * levels[0] / gap if gap else None)


def _solve(system: np.ndarray) -> np.ndarray | None:
    """Eliminate in whole numbers. The last column is the right side. None if it is singular."""
    for k in range(len(system)):
        pivot = next((i for i in range(k, len(system)) if system[i, k]), None)
        if pivot is None:
            return None
        system[[k, pivot]] = system[[pivot, k]]
        rest = np.arange(len(system)) != k
        system[rest] = system[rest] * system[k, k] - np.outer(system[rest, k], system[k])
    return exact(system[:, -1]) / system.diagonal()


def fit_picture(say: Say, found: Fit, grid: Panel, names: Sequence[str] = ()) -> Panel:
    """The widest band or, if there is none, the parts of the hulls that meet."""
    X, y = found.X, found.y
    if found.gap:
        caption = say("The widest band of these points", "La zona verde più ampia per questi punti")
        line = (found.w, found.b)
        return plot(caption, X, y, names, line, band=True, ringed=found.on_edges, on=grid)
    caption = say(
        "The hulls meet at the ringed point", "Gli inviluppi si incontrano nel punto cerchiato"
    )
    sides = [ends for c in (1, -1) for ends in combinations(X[(y == c) & (found.weights > 0)], 2)]
    rows, meeting = X.tolist(), found.positive_end.tolist()
    if meeting not in rows:
        rows, y, names = [*rows, meeting], np.append(y, 0), names and [*names, ""]
    return plot(caption, rows, y, names, ringed=[rows.index(meeting)], segments=sides, on=grid)


def refute_overlap(say: Say, found: Fit, grid: Panel, names: Sequence[str] = ()) -> Refutation:
    at = f"${tex(found.positive_end)}$"
    text = say(
        f"No line separates the classes: the point {at} lies in both convex hulls.",
        f"Nessuna retta separa le classi: il punto {at} sta in entrambi gli inviluppi convessi.",
    )
    return Refutation(text, [fit_picture(say, found, grid, names)])
