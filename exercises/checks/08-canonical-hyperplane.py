"""Sheet 8: the unit-norm and canonical forms, and when two hyperplanes are the same."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector, close, same_direction
from linclass.exercises.sampling import (
    hyperplanes,
    number,
    numbers,
    separated,
)
from linclass.geometry import Hyperplane, norm
from linclass.margins import functional_margin


def _planes(rng: Generator) -> Iterator[Case]:
    return ((w, b) for w, b, _ in hyperplanes(rng))


def _pair(h: Hyperplane) -> tuple[Vector, float]:
    return h.w, h.b


def _canonical(w: Vector, b: float, X: Matrix, y: Vector) -> Hyperplane:
    return Hyperplane(w, b).canonical(X, y)


def _lines(rng: Generator) -> Iterator[Case]:
    yield [0, 1], -1, 1
    yield [1, 0], -1, 0
    yield [-2, 0], number(rng), -1
    for level in (-1, 0, 1, number(rng)):
        yield numbers(rng, 2), number(rng), level


def _two_on_line(w: Vector, b: float, level: float) -> Matrix:
    return Hyperplane(w, b - level).project([[0, 0], [-w[1], w[0]]])


def _not_on_line(got: Matrix, w: Vector, b: float, level: float) -> str | None:
    scores = got @ w + b
    if not close(scores, level):
        return f"Your points score {scores[0]:z.7g} and {scores[1]:z.7g}, not {level:g}."
    return "Your two points are the same point." if close(*got) else None


def _comparisons(rng: Generator) -> Iterator[Case]:
    yield [1, 0], 2, [3, 0], 6
    yield [1, 2], 0, [2, 4], 0
    yield [1, 0], 0, [0, 1], 0
    yield [1, 1], 1, [1, -1], 1
    yield [3, 4], -20, [0.3, 0.4], -2
    yield [1, 2, 3], 5, [0.1, 0.2, 0.3], 0.5
    yield [3, 4], -20, [-3, -4], -20
    yield [1e-9, 0], 0, [0, 1e-9], 0
    for w, b in _planes(rng):
        c = number(rng) / 7
        others = [(c * w, c * b), (c * w, c * (b + 1)), (c * w * np.arange(1, len(w) + 1), c * b)]
        for k in rng.permutation(3)[:2]:
            yield w, b, *others[k]


def _same_classifier(w1: Vector, b1: float, w2: Vector, b2: float) -> bool:
    return same_direction((w1, b1), (w2, b2))


def _same_points(w1: Vector, b1: float, w2: Vector, b2: float) -> bool:
    return _same_classifier(w1, b1, w2, b2) or _same_classifier(w1, b1, -w2, -b2)


canonical_width = Exercise(
    "canonical_width",
    points=1,
    example=dict(w=[0.3, 0.4]),
    draw=lambda rng: ((w,) for w, _ in _planes(rng)),
    answer=lambda w: 2 / norm(w),
    hint="The two edges differ by 2 in score. Turn that into a distance.",
    mistakes=(
        Mistake(
            "half-width",
            "1 / ‖w‖ is the margin, from the middle to one edge. The band has two sides.",
            lambda w: 1 / norm(w),
        ),
        Mistake(
            "squared-norm",
            "You divided by ‖w‖², which is w @ w. Take its square root.",
            lambda w: 2 / (w @ w),
        ),
    ),
)

unit_form = Exercise(
    "unit_form",
    points=1,
    example=dict(w=[3, 4], b=-20),
    draw=_planes,
    answer=lambda w, b: _pair(Hyperplane(w, b).normalized()),
    hint="Divide both w and b by the length of the w that you were given.",
    mistakes=(
        Mistake(
            "offset-not-scaled",
            "You scaled w but not b, which moves the hyperplane. Divide both by the original ‖w‖.",
            lambda w, b: (w / norm(w), b),
        ),
        Mistake(
            "offset-in-norm",
            "You counted b in the length. Divide by the length of w alone.",
            lambda w, b: _pair(Hyperplane(w, b).scaled(1 / norm([*w, b]))),
        ),
    ),
)

canonical_form = Exercise(
    "canonical_form",
    points=2,
    example=dict(w=[3, 4], b=-20, X=[[2, 1], [-1, 0], [6, 5]], y=[-1, -1, 1]),
    draw=separated,
    answer=lambda *case: _pair(_canonical(*case)),
    hint="Divide both w and b by the functional margin, the smallest of y * (X @ w + b).",
    mistakes=(
        Mistake(
            "smallest-score",
            "You divided by the smallest score, which is negative. Multiply by the labels first.",
            lambda w, b, X, y: _pair(Hyperplane(w, b).scaled(1 / min(X @ w + b))),
        ),
        Mistake(
            "offset-not-scaled",
            "You scaled w but not b, which moves the hyperplane. Divide both.",
            lambda w, b, X, y: (_canonical(w, b, X, y).w, b),
        ),
        Mistake(
            "geometric-margin",
            "You divided by the geometric margin. It is the functional margin that must become 1.",
            lambda w, *rest: _pair(_canonical(w, *rest).scaled(norm(w))),
        ),
        Mistake(
            "multiplied",
            "You multiplied by the functional margin. Divide by it, so that it becomes 1.",
            lambda w, b, X, y: _pair(
                Hyperplane(w, b).scaled(functional_margin(Hyperplane(w, b), X, y))
            ),
        ),
    ),
)

level_line = Exercise(
    "level_line",
    points=3,
    example=dict(w=[0, 2], b=-3, level=1),
    draw=_lines,
    answer=_two_on_line,
    fault=_not_on_line,
    hint="Find one point of the line along w. For a second, step at a right angle to w.",
    mistakes=(
        Mistake(
            "slope-form",
            "You divided by an entry of w, and it can be 0. "
            "A vertical line has no slope: use the foot of the perpendicular from the origin.",
            when=lambda got, w, b, level: not w.all() and not np.isfinite(got).all(),
        ),
        Mistake(
            "level-ignored",
            "Your points are on the boundary itself. Solve f(x) = level, not f(x) = 0.",
            when=lambda got, w, b, level: not _not_on_line(got, w, b, 0),
        ),
        Mistake(
            "level-as-distance",
            "You moved by the distance `level`. It is a score, so the distance is level / ‖w‖.",
            when=lambda got, w, b, level: not _not_on_line(got, w, b, level * norm(w)),
        ),
    ),
)

same_hyperplane = Exercise(
    "same_hyperplane",
    points=3,
    example=dict(w1=[3, 4], b1=-20, w2=[-6, -8], b2=40),
    draw=_comparisons,
    answer=_same_points,
    hint="Put both in unit-norm form, and compare with np.allclose. Then try the opposite sign.",
    mistakes=(
        Mistake(
            "positive-factor-only",
            "A negative factor swaps the two sides, but leaves the same set of points.",
            _same_classifier,
        ),
        Mistake(
            "offset-ignored",
            "You only tested whether they are parallel. The offsets need the same factor as w.",
            lambda w1, b1, w2, b2: _same_points(w1, 0, w2, 0),
        ),
        Mistake(
            "not-rescaled",
            "You compared the coefficients as they stand. Bring both to the same scale first.",
            lambda w1, b1, w2, b2: close([*w1, b1], [*w2, b2]) or close([*w1, b1], [*-w2, -b2]),
        ),
    ),
)

EXERCISES = (canonical_width, unit_form, canonical_form, level_line, same_hyperplane)
