"""Sheet 10: the primal's objective, its constraints, and its matrices."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector
from linclass.exercises.sampling import (
    SIZES,
    labelled,
    numbers,
    separated,
)
from linclass.geometry import Hyperplane, norm
from linclass.margins import band_width, functional_margins

POINTS = dict(X=[[2, 1], [-2, 4], [2, 6]], y=[-1, -1, 1])


def _margins(w: Vector, b: float, X: Matrix, y: Vector) -> Vector:
    return functional_margins(Hyperplane(w, b), X, y)


def _candidates(rng: Generator) -> Iterator[Case]:
    yield [1], -2, [[1], [3]], [-1, 1]
    yield [0.5], -1, [[1], [6]], [-1, 1]
    yield [1], -2, [[0], [4]], [1, -1]
    yield [1], -2 - 1e-12, [[1], [3]], [-1, 1]
    for w, b, X, y in separated(rng):
        h = Hyperplane(w, b).canonical(X, y).scaled(rng.choice([0.5, 0.999, 1.001, 2]))
        yield h.w.copy(), h.b, X, y


def _program(X: Matrix, y: Vector) -> tuple[Matrix, Matrix]:
    """Column k of A holds the functional margins when θ is the kth unit vector."""
    d = X.shape[1]
    columns = [_margins(w, 0, X, y) for w in np.eye(d)]
    return np.eye(d + 1, d) @ np.eye(d, d + 1), np.transpose([*columns, y])


def _tightest(w: Vector, X: Matrix, y: Vector) -> tuple[Vector, float]:
    w = 2 / band_width(Hyperplane(w), X, y) * w / norm(w)
    return w, 1 - _margins(w, 0, X, y)[y > 0].min()


primal_objective = Exercise(
    "primal_objective",
    points=1,
    example=dict(w=[0.3, 0.4]),
    draw=lambda rng: ((numbers(rng, d),) for _, d in SIZES),
    answer=lambda w: norm(w) ** 2 / 2,
    hint="The objective is half of ⟨w, w⟩.",
    mistakes=(
        Mistake("no-half", "You left out the factor ½.", lambda w: norm(w) ** 2),
        Mistake("not-squared", "You halved ‖w‖. Square it first.", lambda w: norm(w) / 2),
        Mistake(
            "margin-returned",
            "1 / ‖w‖ is the margin, which we maximise. The primal minimises ½‖w‖².",
            lambda w: 1 / norm(w),
        ),
    ),
)

is_feasible = Exercise(
    "is_feasible",
    points=2,
    example=dict(w=[0.15, 0.2], b=-1, **POINTS),
    draw=_candidates,
    answer=lambda *case: _margins(*case).min() > 1 - 1e-9,
    hint="Every entry of y * (X @ w + b) must be at least 1 − 1e-9.",
    mistakes=(
        Mistake(
            "only-separates",
            "You tested for the correct side. "
            "The constraint asks for more: a functional margin of 1.",
            lambda *case: _margins(*case).min() > 0,
        ),
        Mistake(
            "any-point",
            "One good point is not enough. All the constraints must hold.",
            lambda *case: _margins(*case).max() > 1 - 1e-9,
        ),
        Mistake(
            "strict",
            "A point exactly on the edge is allowed. Compare with >= 1 - 1e-9.",
            lambda *case: _margins(*case).min() > 1,
        ),
        Mistake(
            "no-tolerance",
            "One margin here falls short of 1 by only 1e-12, too little to print. Allow 1e-9.",
            lambda *case: _margins(*case).min() >= 1,
        ),
        Mistake(
            "absolute-value",
            "An absolute value accepts points on the wrong side. Multiply by the labels.",
            lambda *case: abs(_margins(*case)).min() > 1 - 1e-9,
        ),
    ),
)

qp_matrices = Exercise(
    "qp_matrices",
    points=3,
    example=POINTS,
    draw=lambda rng: ((X, y) for _, _, X, y in labelled(rng)),
    answer=_program,
    hint="Write out ½‖w‖² and yᵢ(⟨w, xᵢ⟩ + b) term by term, and read off the coefficients of θ.",
    mistakes=(
        Mistake(
            "offset-penalised",
            "Your Q is the whole identity, which adds ½b² to the objective. "
            "Its last entry must be 0.",
            lambda X, y: (np.eye(X.shape[1] + 1), _program(X, y)[1]),
        ),
        Mistake(
            "offset-without-label",
            "The last column of your A is all ones. The label multiplies b too.",
            lambda X, y: (_program(X, y)[0], np.column_stack([y[:, None] * X, y**2])),
        ),
        Mistake(
            "wrong-inequality",
            "Your A has the opposite sign, which suits Aθ ≤ −1. Here the constraints are Aθ ≥ 1.",
            lambda X, y: _program(X, -y),
        ),
        Mistake(
            "half-twice",
            "The ½ already stands in front of θᵀQθ. Leave it out of Q.",
            lambda X, y: (_program(X, y)[0] / 2, _program(X, y)[1]),
        ),
    ),
)

best_feasible = Exercise(
    "best_feasible",
    points=4,
    example=dict(u=[0, 5], **POINTS),
    draw=lambda rng: ((w, X, y) for w, _, X, y in separated(rng)),
    answer=_tightest,
    hint="Scale u until the lowest +1 and the highest −1 are 2 apart in score. Then centre them.",
    mistakes=(
        Mistake(
            "edges-one-apart",
            "Your two edges are 1 apart in score. They must score −1 and +1, which are 2 apart.",
            lambda *case: tuple(part / 2 for part in _tightest(*case)),
        ),
        Mistake(
            "offset-not-scaled",
            "Your b suits u, not w. Scale it by the same factor.",
            lambda u, X, y: (
                _tightest(u, X, y)[0],
                _tightest(u, X, y)[1] * norm(u) / norm(_tightest(u, X, y)[0]),
            ),
        ),
        Mistake(
            "offset-sign",
            "Your b has the wrong sign. The middle of the band must score 0.",
            lambda *case: (_tightest(*case)[0], -_tightest(*case)[1]),
        ),
    ),
)

EXERCISES = (primal_objective, is_feasible, qp_matrices, best_feasible)
