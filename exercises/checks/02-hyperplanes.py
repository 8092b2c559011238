"""Sheet 2: sides, signed distances, feet of perpendiculars, and a bisector."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector, same_direction
from linclass.exercises.sampling import SIZES, hyperplanes, numbers
from linclass.geometry import Hyperplane, norm, unit


def _scores(w: Vector, b: float, X: Matrix) -> Vector:
    return Hyperplane(w, b).decision_function(X)


def _with_ties(rng: Generator) -> Iterator[Case]:
    for w, b, X in hyperplanes(rng):
        yield w, b, X
        yield w, float(-X[-1] @ w), X
    yield [0.25, 0.0], -0.125, [[0.75, 1], [0.25, 1]]  # Small scores have a side too.


def _two_points(rng: Generator) -> Iterator[Case]:
    for _, d in SIZES:
        q = numbers(rng, d)
        yield q + numbers(rng, d), q


def _bisector(p: Vector, q: Vector) -> tuple[Vector, float]:
    return (p - q) / 2, float(q @ q - p @ p) / 4


def _not_bisector(answer: tuple[Vector, float], p: Vector, q: Vector) -> str | None:
    w, b = answer
    if not w.any():
        return "w = 0 defines no hyperplane."
    if not same_direction(p - q, w):
        return "Your w does not point from q towards p."
    if not same_direction(_bisector(p, q), answer):
        return "Your hyperplane is not equally far from p and q."
    return None


side = Exercise(
    "side",
    points=2,
    example=dict(w=[3, 4], b=-20, X=[[2, 6], [2, 1], [4, 2]]),
    draw=_with_ties,
    answer=lambda w, b, X: 2 * (_scores(w, b, X) > 0) - 1,
    hint="Compute all the scores with X @ w + b, then choose +1 or −1 with np.where.",
    mistakes=(
        Mistake(
            "zero-on-boundary",
            "np.sign gives 0 for a point on the hyperplane. Our rule sends that point to −1.",
            lambda w, b, X: np.sign(_scores(w, b, X)),
        ),
        Mistake(
            "tie-to-plus",
            "You sent a score of exactly 0 to +1. It belongs to −1, so compare with >, not >=.",
            lambda w, b, X: 2 * (_scores(w, b, X) >= 0) - 1,
        ),
        Mistake(
            "zero-one-labels",
            "You returned 1 and 0, or True and False. The two sides are called +1 and −1.",
            lambda w, b, X: _scores(w, b, X) > 0,
        ),
        Mistake(
            "no-offset",
            "You left out b, so your hyperplane passes through the origin.",
            lambda w, b, X: 2 * (X @ w > 0) - 1,
        ),
    ),
)

signed_distance = Exercise(
    "signed_distance",
    points=2,
    example=dict(w=[3, 4], b=-20, X=[[2, 6], [0, 0]]),
    draw=hyperplanes,
    answer=lambda w, b, X: Hyperplane(w, b).signed_distance(X),
    hint="Divide the whole score, ⟨w, x⟩ + b, by the length of w.",
    mistakes=(
        Mistake(
            "not-divided",
            "You returned the score. Divide it by ‖w‖, the norm of w, to get a distance.",
            _scores,
        ),
        Mistake(
            "unsigned",
            "You took the absolute value. Keep the sign: it tells the side.",
            lambda w, b, X: abs(_scores(w, b, X)) / norm(w),
        ),
        Mistake(
            "squared-norm",
            "You divided by ‖w‖², which is w @ w. Take its square root.",
            lambda w, b, X: _scores(w, b, X) / norm(w) ** 2,
        ),
        Mistake(
            "offset-not-divided",
            "You divided ⟨w, x⟩ by ‖w‖, but not b. Put brackets round the whole score.",
            lambda w, b, X: _scores(unit(w), b, X),
        ),
        Mistake(
            "no-offset",
            "You left out b, so you measured from a hyperplane through the origin.",
            lambda w, b, X: X @ unit(w),
        ),
        Mistake(
            "offset-sign",
            "You subtracted b. In this book the score is ⟨w, x⟩ + b.",
            lambda w, b, X: _scores(w, -b, X) / norm(w),
        ),
        Mistake(
            "offset-in-norm",
            "You counted b in the length. Divide by the length of w alone.",
            lambda w, b, X: _scores(w, b, X) / norm([*w, b]),
        ),
    ),
)

foot = Exercise(
    "foot",
    points=3,
    example=dict(w=[3, 4], b=-20, X=[[2, 6], [0, 0], [4, 2]]),
    draw=hyperplanes,
    answer=lambda w, b, X: Hyperplane(w, b).project(X),
    hint="Each point steps back along w / ‖w‖ by its signed distance. Every foot must score 0.",
    mistakes=(
        Mistake(
            "step-not-unit",
            "Your step is ‖w‖ times too long. Multiply the signed distance by w / ‖w‖, not by w.",
            lambda w, b, X: X + norm(w) * (Hyperplane(w, b).project(X) - X),
        ),
        Mistake(
            "wrong-way",
            "You stepped away from the hyperplane. Subtract the step.",
            lambda w, b, X: 2 * X - Hyperplane(w, b).project(X),
        ),
        Mistake(
            "unsigned",
            "Points on the negative side moved the wrong way. Use the distance with its sign.",
            lambda w, b, X: X - np.outer(abs(_scores(w, b, X)), w) / (w @ w),
        ),
    ),
)

bisector = Exercise(
    "bisector",
    points=3,
    example=dict(p=[5, 4], q=[-1, -4]),
    draw=_two_points,
    answer=_bisector,
    fault=_not_bisector,
    hint="The normal runs from q to p. Choose b so that the midpoint of p and q scores 0.",
    mistakes=(
        Mistake(
            "sides-swapped",
            "Your w points towards q, which puts p on the negative side. Turn it round.",
            when=lambda got, p, q: same_direction(q - p, got[0]),
        ),
        Mistake(
            "offset-sign",
            "Your b has the wrong sign. From ⟨w, m⟩ + b = 0 it follows that b = −⟨w, m⟩.",
            when=lambda got, p, q: not _not_bisector((got[0], -got[1]), p, q),
        ),
        Mistake(
            "midpoint-not-halved",
            "Your b is twice too large. The midpoint is (p + q) / 2.",
            when=lambda got, p, q: not _not_bisector((got[0], got[1] / 2), p, q),
        ),
    ),
)

EXERCISES = (side, signed_distance, foot, bisector)
