"""Sheet 10: the primal's objective, its constraints, and its matrices."""

from collections.abc import Iterator
from itertools import islice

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

LESSON = "10-primal"
POINTS = dict(X=[[2, 1], [-2, 4], [2, 6]], y=[-1, -1, 1])


def _margins(w: Vector, b: float, X: Matrix, y: Vector) -> Vector:
    return functional_margins(Hyperplane(w, b), X, y)


def _candidates(rng: Generator) -> Iterator[Case]:
    for w, b, X, y in islice(separated(rng), 3, None):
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
    fixed=[([-3, 2],), ([2, -1.5, 4],)],
    draw=lambda rng: ((numbers(rng, d),) for _, d in SIZES),
    answer=lambda w: norm(w) ** 2 / 2,
    section=(LESSON, "The third attempt"),
    hint="How can the squared length of a vector be written as an inner product?",
    more_hints=(
        "‖w‖² = ⟨w, w⟩ is the sum of the squares of the entries of w, and P(w) is half of that.",
        "In NumPy, ⟨w, w⟩ is w @ w.",
    ),
    mistakes=(
        Mistake("no-half", "You left out the factor ½.", lambda w: norm(w) ** 2),
        Mistake("not-squared", "You halved ‖w‖. Square it first.", lambda w: norm(w) / 2),
        Mistake(
            "margin-returned",
            "You returned 1 / ‖w‖, the margin of a canonical hyperplane. The objective is ½‖w‖².",
            lambda w: 1 / norm(w),
        ),
    ),
)

is_feasible = Exercise(
    "is_feasible",
    points=2,
    example=dict(w=[0.15, 0.2], b=-1, **POINTS),
    fixed=[
        ([1], -2, [[1], [3]], [-1, 1]),
        ([0.5], -1, [[1], [6]], [-1, 1]),
        ([1], -2, [[0], [4]], [1, -1]),
        ([1], -2 - 1e-12, [[1], [3]], [-1, 1]),  # Short of 1 by rounding,
        ([1], -0.001, [[-3], [1]], [-1, 1]),  # and by more than any sensible tolerance.
        # Feasible with room to spare, though two points are nearer to the line than 1.
        ([3, -2], -4, [[2, 0.25], [1, 3], [-1, -2.5]], [1, -1, -1]),
        ([3, -2], -4, [[3, 1], [1, 3], [2, 0.75]], [1, -1, 1]),  # Only the last point fails.
        # Only the third feature puts the last point right, and then the middle one wrong.
        ([0.5, -1, 2], 1.5, [[2, 0.5, 0.25], [-3, 2, -1], [1, 3, 1.5]], [1, -1, 1]),
        ([0.5, -1, 2], 1.5, [[2, 0.5, 0.25], [-3, 2, 0.75], [1, -3, 1.5]], [1, -1, 1]),
    ],
    draw=_candidates,
    answer=lambda *case: _margins(*case).min() > 1 - 1e-9,
    section=(LESSON, "The third attempt"),
    hint="There is one constraint for each point. Which point decides whether all of them hold?",
    more_hints=(
        "Compute the n functional margins yᵢ(⟨w, xᵢ⟩ + b). "
        "The pair is feasible when the smallest is at least 1 − 10⁻⁹.",
        "y * (X @ w + b) holds the margins, and 10⁻⁹ is written 1e-9. "
        "np.all tells whether a comparison is true for every entry.",
    ),
    mistakes=(
        Mistake(
            "only-separates",
            "You tested only whether each point is on its own side. "
            "Each functional margin must be at least 1.",
            lambda *case: _margins(*case).min() > 0,
        ),
        Mistake(
            "any-point",
            "You returned True when at least one constraint holds. All of them must hold.",
            lambda *case: _margins(*case).max() > 1 - 1e-9,
        ),
        Mistake(
            "strict",
            "You required every margin to be above 1. "
            "Exactly 1 is allowed, so compare with >= 1 - 1e-9.",
            lambda *case: _margins(*case).min() > 1,
        ),
        Mistake(
            "no-tolerance",
            "You did not allow for rounding. One margin here is below 1 by only 1e-12, which is "
            "too little to be printed. Compare with >= 1 - 1e-9.",
            lambda *case: _margins(*case).min() >= 1,
        ),
        Mistake(
            "absolute-value",
            "You took the absolute value, which accepts points on the wrong side. "
            "Multiply each score by its label, and keep the sign.",
            lambda *case: abs(_margins(*case)).min() > 1 - 1e-9,
        ),
    ),
)

qp_matrices = Exercise(
    "qp_matrices",
    points=3,
    example=POINTS,
    fixed=[
        ([[3, -0.5], [2, 4]], [1, -1]),
        ([[0.5, -2, 3], [4, 1.5, -1]], [-1, 1]),
    ],
    draw=lambda rng: ((X, y) for _, _, X, y in labelled(rng)),
    answer=_program,
    section=(LESSON, "The problem as matrices"),
    hint="For d = 2, write out ½‖w‖² and yᵢ(⟨w, xᵢ⟩ + b) term by term. "
    "What are the coefficients of w₁, w₂ and b?",
    more_hints=(
        "Q is the identity matrix with its last diagonal entry set to 0, because b is not in the "
        "objective. Row i of A is (xᵢ, 1) multiplied by yᵢ.",
        "np.column_stack([X, np.ones(len(X))]) has the rows (xᵢ, 1). "
        "Multiplying a table by y[:, None] multiplies each row by its label.",
    ),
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
            "You returned −A, which is for constraints written with ≤ −1. Here they are Aθ ≥ 1.",
            lambda X, y: _program(X, -y),
        ),
        Mistake(
            "half-twice",
            "You put the factor ½ into Q. Leave it out: it is already in front of θᵀQθ.",
            lambda X, y: (_program(X, y)[0] / 2, _program(X, y)[1]),
        ),
    ),
)

best_feasible = Exercise(
    "best_feasible",
    points=4,
    example=dict(u=[0, 5], **POINTS),
    fixed=[
        # The edges touch the first point and the last, and every ⟨u, x⟩ is negative.
        ([1, -2], [[1, 2], [-3, 4], [3, 2], [-1, 3]], [1, -1, 1, -1]),
        ([2, -1, 0.5], [[4, 7, 2], [1, 2, 1], [2, 0, 3], [0, -2, 5], [5, 1, 2]], [-1, -1, 1, 1, 1]),
    ],
    draw=lambda rng: ((w, X, y) for w, _, X, y in separated(rng)),
    answer=_tightest,
    section=(LESSON, "Seeing the feasible set"),
    hint="Write w = cu with c > 0. As c gets smaller, the band between the scores −1 and +1 gets "
    "wider. Which points does it touch when it is as wide as possible?",
    more_hints=(
        "Let p be the point of class +1 with the smallest ⟨u, x⟩, and q the point of class −1 "
        "with the largest. Solve c⟨u, p⟩ + b = 1 and c⟨u, q⟩ + b = −1 for c and b, and take "
        "w = cu.",
        "With values = X @ u, ⟨u, p⟩ is values[y > 0].min() and ⟨u, q⟩ is values[y < 0].max(). "
        "Subtracting the two equations gives c = 2 / (⟨u, p⟩ − ⟨u, q⟩).",
    ),
    mistakes=(
        Mistake(
            "edges-one-apart",
            "You made the scores of the two edges differ by 1. "
            "They must be −1 and +1, which differ by 2.",
            lambda *case: tuple(part / 2 for part in _tightest(*case)),
        ),
        Mistake(
            "offset-not-scaled",
            "You found b for u, but did not rescale it. If w = cu, multiply that b by c too.",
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
