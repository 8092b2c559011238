"""Sheet 9: the radius–margin bounds, and how many labellings a line can fit."""

from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np
from numpy.random import Generator

from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector
from linclass.exercises.sampling import (
    hyperplanes,
    separated,
)
from linclass.geometry import Hyperplane, norm
from linclass.margins import band_width, geometric_margin

LESSON = "09-why-wide-margins"
SEPARATOR = dict(w=[0, 2], b=-4, X=[[3, 4], [1, 0], [0, -1]], y=[1, -1, -1])
# The nearest point and the farthest change their rows and their classes. No line is centred.
SEPARATORS: list[Case] = [
    ([3, -4], 2, [[2, 1], [1, 3], [-5, 2]], [1, -1, -1]),
    ([-0.5], 0.125, [[-0.5], [0.75]], [1, -1]),
    ([1, -2, 2], -1.5, [[1, 0, 3], [4, -2, 5], [2, 1, 0.5]], [1, 1, -1]),
]


def _radius(X: Matrix) -> float:
    return max(map(norm, X))


def _ratio(w: Vector, b: float, X: Matrix, y: Vector) -> float:
    return (_radius(X) / geometric_margin(Hyperplane(w, b), X, y)) ** 2


def _lifted_ratio(w: Vector, b: float, X: Matrix, y: Vector) -> float:
    """The offset becomes the weight of a feature that is always 1."""
    return _ratio(np.append(w, b), 0, np.column_stack([X, np.ones(len(X))]), y)


def _projections(rng: Generator) -> Iterator[Case]:
    for w, _, X, y in islice(separated(rng), 3, None):
        yield w * rng.choice([-1, 1]), X, y
        shuffled = y[rng.permutation(len(y))]
        # Along a slanted normal, rounding would decide whether classes that touch are apart.
        if min(abs(_gap(w, X, shuffled)), abs(_gap(-w, X, shuffled))) > 1e-9:
            yield w, X, shuffled


def _gap(u: Vector, X: Matrix, y: Vector) -> float:
    """How far the class +1 lies beyond the class −1 along u."""
    return band_width(Hyperplane(u), X, y) if np.ptp(y) else np.inf


def _cuts(u: Vector, X: Matrix, y: Vector) -> bool:
    return max(_gap(u, X, y), _gap(-u, X, y)) > 1e-9


def _point_sets(rng: Generator) -> Iterator[Case]:
    """These keep to a smaller grid, so that the fixed cases need finer normals than they do."""
    for n in (5, 6, 7):
        while _has_slanted_row(X := _grid_points(rng, n)):
            pass
        yield (X,)


def _grid_points(rng: Generator, n: int) -> Matrix:
    return np.column_stack(np.divmod(rng.choice(25, n, replace=False), 5)) - 2.0


def _has_slanted_row(X: Matrix) -> bool:
    """Whether three points lie on a slanted line, where rounding could cut off the middle one."""
    steps = ((q - p, r - p) for p, q, r in combinations(X, 3))
    return any(a.all() and a[0] * b[1] == a[1] * b[0] for a, b in steps)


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
    fixed=[
        ([[-5, 12]],),
        ([[0.2, 0.1], [0.7, 0], [-0.45, -0.6]],),  # The largest entry is not in the farthest point.
        ([[4, 4, 4], [2, -3, -6], [1, 0, -2]],),  # Nor is the largest sum of absolute values.
    ],
    draw=lambda rng: ((X,) for _, _, X in hyperplanes(rng)),
    answer=_radius,
    section=(LESSON, "A margin can replace the dimension"),
    hint="Each row of X is one point. Which point is farthest from the origin, and how far is it?",
    more_hints=(
        "Compute the n lengths ‖xᵢ‖, each the square root of the sum of the squares in one row. "
        "R is the largest of them.",
        "np.linalg.norm(X, axis=1) holds the length of each row.",
    ),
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
    fixed=SEPARATORS,
    draw=separated,
    answer=_ratio,
    section=(LESSON, "A margin can replace the dimension"),
    hint="R and γ are both distances. Which point decides R, and which point decides γ?",
    more_hints=(
        "γ is the smallest of the numbers yᵢ(⟨w, xᵢ⟩ + b), divided by ‖w‖. The answer is (R / γ)².",
        "Your radius(X) gives R. "
        "For γ, y * (X @ w + b) holds the functional margins, and np.linalg.norm(w) is ‖w‖.",
    ),
    mistakes=(
        Mistake(
            "functional-margin",
            "You used the functional margin. Divide it by ‖w‖ to get the geometric margin γ.",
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
    fixed=SEPARATORS,
    draw=separated,
    answer=_lifted_ratio,
    section=(LESSON, "Novikoff's bound with an offset (optional)"),
    hint="With the extra coordinate, every score stays the same. "
    "What happens to the lengths of the points, and to the length of the weight vector?",
    more_hints=(
        "The points become (xᵢ, 1), the weights become (w, b), and the new offset is 0. "
        "So R² becomes R² + 1, and ‖w‖² becomes ‖w‖² + b².",
        "np.column_stack([X, np.ones(len(X))]) holds the new points, and np.append(w, b) the new "
        "weights. Your radius_margin_ratio works on those too.",
    ),
    mistakes=(
        Mistake(
            "not-lifted",
            "You measured R and γ in the original space. "
            "First append a 1 to each point, and append b to w.",
            _ratio,
        ),
        Mistake(
            "offset-not-scaled",
            "You used the lesson's factor 1 + b² with the given b. "
            "That formula assumes ‖w‖ = 1, so divide b by ‖w‖ first.",
            lambda w, b, *rest: _lifted_ratio(w, b, *rest) * (1 + b**2) / (1 + b**2 / (w @ w)),
        ),
    ),
)

separable_along = Exercise(
    "separable_along",
    points=2,
    example=dict(u=[1, 1], X=[[0, 0], [1, 0], [2, 3]], y=[1, 1, -1]),
    fixed=[
        ([1], [[0], [1], [2]], [1, -1, 1]),
        ([1], [[0], [1]], [-1, 1]),
        ([1], [[0], [1]], [1, 1]),
        ([1], [[0], [1]], [-1, -1]),
        # The classes touch. Along an axis, no formula can part them by rounding.
        ([1, 0], [[1, 0], [1, 5]], [-1, 1]),
        ([0, 2], [[4, 3], [1, 3], [2, 5], [3, -1]], [1, -1, 1, -1]),
        # The gap is narrow, and far from the middle of the data.
        ([2, -0.25], [[2, 0], [1, -2], [1, -3]], [-1, 1, -1]),
        ([2, 3], [[-1, 2], [-2, 3], [3, 1]], [-1, 1, -1]),  # Only the last point spoils it.
        ([0.5, -1, -2], [[-1, 1, 0], [-3, 1, -2], [4, -1, 0]], [-1, 1, 1]),
    ],
    draw=_projections,
    answer=_cuts,
    section=("07-margins", "Slide, then turn"),
    hint="Imagine the numbers ⟨u, xᵢ⟩ on a number line. "
    "When can a single cut put the two classes on different sides?",
    more_hints=(
        "The smallest ⟨u, xᵢ⟩ of one class must be strictly greater than the largest of the "
        "other, and either class may be the higher one. If there is only one class, the answer is "
        "True.",
        "(X @ u)[y > 0] holds the values of class +1. "
        "Test its len first, because min and max raise an error on an empty array.",
    ),
    mistakes=(
        Mistake(
            "one-way-only",
            "You tested only whether class +1 has the larger values of ⟨u, x⟩. "
            "The normal may also be −u.",
            lambda *case: _gap(*case) > 1e-9,
        ),
        Mistake(
            "touching-accepted",
            "You accepted two points of different classes with the same value of ⟨u, x⟩. "
            "No cut separates them, so compare with >, not >=.",
            lambda u, X, y: max(_gap(u, X, y), _gap(-u, X, y)) > -1e-9,
        ),
        Mistake(
            "one-class-refused",
            "You returned False when there is only one class. "
            "That is separable: put the hyperplane beyond all the points.",
            lambda u, X, y: np.ptp(y) > 0 and _cuts(u, X, y),
        ),
    ),
)

count_separable = Exercise(
    "count_separable",
    points=3,
    example=dict(X=[[0, 0], [1, 0], [0, 1], [1, 1]]),
    fixed=[
        ([[0, 0], [1, 0], [0, 1]],),
        ([[0, 0], [2, 0], [1, 0]],),  # The middle point is last, to expose a cut between ties.
        ([[0, 0], [1, 1], [2, 2], [0, 1]],),
        # Some of these labellings need a finely chosen normal, or a cut far from 0.
        ([[3, 3], [-1, -2], [2, 3], [-2, -3], [2, 2]],),
        ([[-3, 2], [3, 3], [2, 3], [-2, -3], [2, -2]],),
    ],
    draw=_point_sets,
    answer=_count,
    section=(LESSON, "When does a perfect fit mean anything?"),
    hint="Fix one normal u, and slide the line across the plane. "
    "At which positions does the labelling of the points change?",
    more_hints=(
        "For each u, cut below all the values ⟨u, xᵢ⟩, between each two neighbouring different "
        "values, and above them all. Each cut gives a labelling: count the different ones, over "
        "all u.",
        "The entries of values = X @ u are whole numbers, so the cuts values - 0.5 and "
        "values + 0.5 are enough. If found is a set, found.add(tuple(values > cut)) stores each "
        "labelling only once.",
    ),
    mistakes=(
        Mistake(
            "one-class-missed",
            "You missed two labellings. The one with only +1 and the one with only −1 count too.",
            lambda X: _count(X) - 2,
        ),
        Mistake(
            "all-positive-missed",
            "You missed one labelling. "
            "Try a cut below the smallest value of ⟨u, x⟩, and also one above the largest.",
            lambda X: _count(X) - 1,
        ),
        Mistake(
            "splits-counted",
            "You counted the ways to split the points. Each split can be labelled in two ways.",
            lambda X: _count(X) / 2,
        ),
        Mistake(
            "collinear-ignored",
            "You returned n² − n + 2, which is the count only when no three points are on one "
            "line. Here some are.",
            lambda X: len(X) ** 2 - len(X) + 2,
        ),
        Mistake(
            "cut-between-equals",
            "Your count is too large, and three of these points are on one line. Did you cut "
            "between points with the same value of ⟨u, x⟩? They must get the same label.",
            when=lambda got, X: _count(X) < got <= len(X) ** 2 - len(X) + 2,
        ),
    ),
)

EXERCISES = (radius, radius_margin_ratio, mistake_bound, separable_along, count_separable)
