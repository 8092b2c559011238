"""Sheet 9: the radius–margin bounds, and how many labellings a line can fit."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.random import Generator

from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector
from linclass.exercises.sampling import (
    hyperplanes,
    separated,
)
from linclass.geometry import Hyperplane, norm
from linclass.margins import band_width, geometric_margin

SEPARATOR = dict(w=[0, 2], b=-4, X=[[3, 4], [1, 0], [0, -1]], y=[1, -1, -1])


def _radius(X: Matrix) -> float:
    return max(map(norm, X))


def _ratio(w: Vector, b: float, X: Matrix, y: Vector) -> float:
    return (_radius(X) / geometric_margin(Hyperplane(w, b), X, y)) ** 2


def _lifted_ratio(w: Vector, b: float, X: Matrix, y: Vector) -> float:
    """The offset becomes the weight of a feature that is always 1."""
    return _ratio(np.append(w, b), 0, np.column_stack([X, np.ones(len(X))]), y)


def _projections(rng: Generator) -> Iterator[Case]:
    yield [1], [[0], [1], [2]], [1, -1, 1]
    yield [1], [[0], [1]], [-1, 1]
    yield [1, 0], [[1, 0], [1, 5]], [-1, 1]
    yield [1], [[0], [1]], [1, 1]
    yield [1], [[0], [1]], [-1, -1]
    for w, _, X, y in separated(rng):
        yield w * rng.choice([-1, 1]), X, y
        yield w, X, rng.permutation(y)


def _gap(u: Vector, X: Matrix, y: Vector) -> float:
    """How far the class +1 lies beyond the class −1 along u."""
    return band_width(Hyperplane(u), X, y) if np.ptp(y) else np.inf


def _cuts(u: Vector, X: Matrix, y: Vector) -> bool:
    return max(_gap(u, X, y), _gap(-u, X, y)) > 1e-9


def _point_sets(rng: Generator) -> Iterator[Case]:
    yield ([[0, 0], [1, 0], [0, 1]],)
    yield ([[0, 0], [1, 0], [2, 0]],)
    yield ([[0, 0], [1, 1], [2, 2], [0, 1]],)
    for n in (5, 6, 7):
        yield (np.column_stack(np.divmod(rng.choice(49, n, replace=False), 7)) - 3.0,)


def _count(X: Matrix) -> int:
    """Two labellings of one class, and two for each pair of points with no point between them."""
    steps = [(p - X, q - X) for p, q in combinations(X, 2)]
    between = [
        (a[:, 0] * b[:, 1] == a[:, 1] * b[:, 0]) & ((a * b).sum(axis=1) < 0) for a, b in steps
    ]
    return 2 + 2 * sum(not mask.any() for mask in between)


radius = Exercise(
    "radius",
    points=1,
    example=dict(X=SEPARATOR["X"]),
    draw=lambda rng: ((X,) for _, _, X in hyperplanes(rng)),
    answer=_radius,
    hint="Find the length of each row, with axis=1, and take the largest.",
    mistakes=(
        Mistake(
            "whole-table",
            "You took the norm of the whole table. Give axis=1, for the norm of each row.",
            lambda X: norm(X.ravel()),
        ),
        Mistake(
            "wrong-axis",
            "You measured the columns. The points are the rows: use axis=1.",
            lambda X: _radius(X.T),
        ),
        Mistake("squared", "You returned R². Take its square root.", lambda X: _radius(X) ** 2),
    ),
)

radius_margin_ratio = Exercise(
    "radius_margin_ratio",
    points=2,
    example=SEPARATOR,
    draw=separated,
    answer=_ratio,
    hint="γ is the smallest of y * (X @ w + b), divided by ‖w‖. Square R / γ.",
    mistakes=(
        Mistake(
            "functional-margin",
            "You used the functional margin, so scaling (w, b) would improve your bound. "
            "Divide by ‖w‖.",
            lambda w, *rest: _ratio(w, *rest) / (w @ w),
        ),
        Mistake(
            "not-squared",
            "You returned R / γ. The bounds use its square.",
            lambda *case: _ratio(*case) ** 0.5,
        ),
    ),
)

mistake_bound = Exercise(
    "mistake_bound",
    points=2,
    example=SEPARATOR,
    draw=separated,
    answer=_lifted_ratio,
    hint="Append 1 to every point and b to w. The new hyperplane passes through the origin.",
    mistakes=(
        Mistake(
            "not-lifted",
            "You returned R² / γ², which bounds a perceptron with no offset. "
            "Make b a weight first.",
            _ratio,
        ),
        Mistake(
            "offset-not-scaled",
            "The b in (1 + b²) is that of the unit-norm form. Divide it by ‖w‖ first.",
            lambda w, b, *rest: _lifted_ratio(w, b, *rest) * (1 + b**2) / (1 + b**2 / (w @ w)),
        ),
    ),
)

separable_along = Exercise(
    "separable_along",
    points=2,
    example=dict(u=[1, 1], X=[[0, 0], [1, 0], [2, 3]], y=[1, 1, -1]),
    draw=_projections,
    answer=_cuts,
    hint="Look at X @ u. One class must end strictly before the other begins, or be empty.",
    mistakes=(
        Mistake(
            "one-way-only",
            "You tried only +1 on the far side. The normal may also be −u.",
            lambda *case: _gap(*case) > 1e-9,
        ),
        Mistake(
            "touching-accepted",
            "Two points at the same place along u cannot be put on different sides. "
            "Compare strictly.",
            lambda u, X, y: max(_gap(u, X, y), _gap(-u, X, y)) > -1e-9,
        ),
        Mistake(
            "one-class-refused",
            "A labelling with a single class is separable: put the line beyond all the points.",
            lambda u, X, y: np.ptp(y) > 0 and _cuts(u, X, y),
        ),
    ),
)

count_separable = Exercise(
    "count_separable",
    points=3,
    example=dict(X=[[0, 0], [1, 0], [0, 1], [1, 1]]),
    draw=_point_sets,
    answer=_count,
    hint="For each normal, every cut between the values of X @ u gives a labelling. "
    "Collect them as tuples in a set.",
    mistakes=(
        Mistake(
            "one-class-missed",
            "You are two short. Count the labellings that are all +1 and all −1.",
            lambda X: _count(X) - 2,
        ),
        Mistake(
            "all-positive-missed",
            "You are one short. Try a cut below the lowest point, as well as one "
            "above the highest.",
            lambda X: _count(X) - 1,
        ),
        Mistake(
            "splits-counted",
            "You counted the ways to split the points. Each split can be labelled in two ways.",
            lambda X: _count(X) / 2,
        ),
        Mistake(
            "collinear-ignored",
            "n² − n + 2 is the count when no three points are in a row. Here some are.",
            lambda X: len(X) ** 2 - len(X) + 2,
        ),
    ),
)

EXERCISES = (radius, radius_margin_ratio, mistake_bound, separable_along, count_separable)
