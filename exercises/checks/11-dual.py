"""Sheet 11: the dual objective, w and b from α, the KKT conditions, and α from w and b."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.random import Generator

from linclass import duality
from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector, close
from linclass.exercises.sampling import (
    labelled,
    number,
    numbers,
    solved,
)
from linclass.solvers import primal

LESSON = "11-dual"
POINTS = dict(X=[[2, 1], [-2, 4], [-1, 0], [2, 6]], y=[-1, -1, -1, 1])
EXAMPLE = dict(alpha=[0.05, 0.075, 0, 0.125], **POINTS)
ANY_MULTIPLIERS: list[Case] = [
    ([0.125, 0.125], [[0], [4]], [-1, 1]),
    # These are not optimal, so no KKT condition gives a short cut.
    ([0.5, 2], [[3, -1], [2, 4]], [1, -1]),
    ([1.5, 0.25, 2], [[1, -2, 3], [4, 2, -1], [-3, 0.5, 2]], [1, -1, 1]),
]


def _any_multipliers(rng: Generator) -> Iterator[Case]:
    for _, _, X, y in labelled(rng):
        yield abs(numbers(rng, len(y), reach=1)), X, y


def _optima(rng: Generator) -> Iterator[Case]:
    for alpha, _, _, X, y in solved(rng):
        yield alpha, X, y


def _dual(alpha: Vector, X: Matrix, y: Vector) -> float:
    return duality.dual_objective(alpha, X @ X.T, y)


def _bias(alpha: Vector, X: Matrix, y: Vector) -> float:
    return duality.bias(alpha, X @ X.T, y)


def _heights(alpha: Vector, X: Matrix, y: Vector) -> Vector:
    return X @ duality.weights(alpha, X, y)


def _claims(rng: Generator) -> Iterator[Case]:
    for alpha, _, b, X, y in islice(solved(rng), 1, None):
        yield alpha, b, X, y
        yield alpha + numbers(rng, len(y), reach=1) / 4, b + number(rng), X, y


def _breaches(alpha: Vector, b: float, X: Matrix, y: Vector) -> dict[str, float]:
    margins = y * (_heights(alpha, X, y) + b)
    return {
        "primal": 1 - margins.min(),
        "sign": -alpha.min(),
        "balance": abs(float(alpha @ y)),
        "slackness": np.abs(alpha * margins - alpha).max(),
    }


def _forgetting(condition: str, hint: str) -> Mistake:
    return Mistake(
        f"no-{condition}-condition",
        hint,
        lambda *case: max(size for name, size in _breaches(*case).items() if name != condition),
    )


def _widest(rng: Generator) -> Iterator[Case]:
    for _, *problem in solved(rng):
        yield tuple(problem)


def _not_optimal(alpha: Vector, w: Vector, b: float, X: Matrix, y: Vector) -> str | None:
    if alpha.min() < -1e-7:
        return "One of your multipliers is negative."
    if not close(alpha[y * (X @ w + b) > 1.001], 0):
        return "A point that is not on an edge of the band has a multiplier other than 0."
    if not close(alpha[y > 0].sum(), alpha[y < 0].sum()):
        return f"Your α fails the equality constraint: Σ αᵢyᵢ = {alpha @ y:.7g}, not 0."
    return None if close(alpha * y @ X, w) else "Your multipliers do not give w = Σ αᵢyᵢxᵢ."


dual_weights = Exercise(
    "dual_weights",
    points=1,
    example=EXAMPLE,
    fixed=ANY_MULTIPLIERS,
    draw=_any_multipliers,
    answer=duality.weights,
    section=(LESSON, "One multiplier for each point"),
    hint="w is a weighted sum of the rows of X. What is the weight of row i?",
    more_hints=(
        "Row i has the weight αᵢyᵢ, and alpha * y holds all n weights.",
        "For a vector v of shape (n,), v @ X multiplies each row of X by its entry of v, and "
        "adds up the rows.",
    ),
    mistakes=(
        Mistake(
            "no-labels",
            "You left out the labels, and computed Σ αᵢxᵢ. Multiply each term by yᵢ.",
            lambda alpha, X, y: alpha @ X,
        ),
        Mistake(
            "mean",
            "You took the mean of the terms. w is their sum.",
            lambda alpha, X, y: duality.weights(alpha, X, y) / len(y),
        ),
    ),
)

dual_objective = Exercise(
    "dual_objective",
    points=2,
    example=EXAMPLE,
    fixed=ANY_MULTIPLIERS,
    draw=_any_multipliers,
    answer=_dual,
    section=(LESSON, "One multiplier for each point"),
    hint="The double sum is the inner product of one vector with itself. Which vector?",
    more_hints=(
        "With w = Σ αᵢyᵢxᵢ, the double sum is ‖w‖². So D = Σ αᵢ − ½‖w‖².",
        "dual_weights(alpha, X, y) gives w, and w @ w is ‖w‖².",
    ),
    mistakes=(
        Mistake(
            "no-half",
            "You left out the ½ in front of the double sum.",
            lambda alpha, X, y: 2 * _dual(alpha, X, y) - alpha.sum(),
        ),
        Mistake(
            "no-labels",
            "You left out the labels. Each term of the double sum has the factor yᵢyⱼ.",
            lambda alpha, X, y: _dual(alpha, X, y**2),
        ),
        Mistake(
            "negated",
            "You returned −D, which some solvers minimise. We maximise D.",
            lambda *case: -_dual(*case),
        ),
    ),
)

dual_bias = Exercise(
    "dual_bias",
    points=2,
    example=EXAMPLE,
    fixed=[
        ([0.5, 0.5], [[1], [3]], [-1, 1]),
        # Most points are not support vectors, and the multipliers are small.
        ([0, 0, 0.02, 0.02, 0], [[20], [17], [13], [3], [15]], [1, 1, 1, -1, 1]),
        # Neither class begins with a support vector.
        ([0, 0, 0.4, 0.4, 0], [[6, 2], [0, 3], [4, 1], [2, 2], [1, 6]], [1, -1, 1, -1, -1]),
        # Unlike in the example, the largest multiplier is in the class −1.
        ([0, 0.4, 0.3, 0.1], [[5, 3, 0], [2, 1, 3], [3, 2, 1], [3, -2, 1]], [1, -1, 1, 1]),
    ],
    draw=_optima,
    answer=_bias,
    section=(LESSON, "The KKT conditions"),
    hint="A support vector lies on an edge of the band. Which equation does that give for b?",
    more_hints=(
        "Find w, and choose any k with αₖ > 0. Then ⟨w, xₖ⟩ + b = yₖ, which can be solved for b.",
        "y - X @ w holds yᵢ − ⟨w, xᵢ⟩ for every point. "
        "Indexing an array with [alpha > 0] keeps only the entries of the support vectors.",
    ),
    mistakes=(
        Mistake(
            "all-points",
            "You averaged over all the points. Only those with αᵢ > 0 are known to be on an edge.",
            lambda alpha, X, y: np.mean(y - _heights(alpha, X, y)),
        ),
        Mistake(
            "sign-of-score",
            "You subtracted the sign of ⟨w, xₖ⟩. Subtract ⟨w, xₖ⟩ itself.",
            lambda alpha, X, y: np.mean((y - np.sign(_heights(alpha, X, y)))[alpha > 0]),
        ),
        Mistake(
            "negated",
            "You returned −b. From ⟨w, xₖ⟩ + b = yₖ it follows that b = yₖ − ⟨w, xₖ⟩.",
            lambda *case: -_bias(*case),
        ),
    ),
)

kkt_residual = Exercise(
    "kkt_residual",
    points=2,
    example=dict(alpha=[0.08, 0, 0, 0.08], b=-1.4, **POINTS),
    fixed=[
        # In each of these four, a different condition fails the most.
        ([0.25, 0.25], -1, [[1], [3]], [-1, 1]),
        ([1, 1], 0, [[-1], [1]], [-1, 1]),
        ([0, 1], -1, [[0], [1.5]], [-1, 1]),
        ([0.5, 1, -0.5], 0, [[-1], [1], [1]], [-1, 1, 1]),
        ([0.4, 0, 0.4], -1.8, [[4, 1], [0, 3], [2, 2]], [1, -1, -1]),  # The claim is true.
        # The worst is a negative multiplier in the middle, and then a negative Σ αᵢyᵢ.
        ([3, -2, 1], -0.5, [[-0.5, -0.5], [-1, -0.5], [1, 1]], [1, 1, -1]),
        ([-0.5, -2, -2], 1.5, [[0, 0.5], [0.5, -1], [-0.5, 0.5]], [-1, 1, 1]),
        # The worst is a negative αᵢsᵢ: through sᵢ, and then through αᵢ.
        ([-2, 3, 5], -1.5, [[-1, 1], [2, 2], [1, 2]], [1, -1, 1]),
        ([3, -2, 1], 2, [[2, 1], [2, 2], [1, 1]], [-1, -1, 1]),
        ([-0.5, 1.5, 1], -2, [[-2, 1, 1], [1, 1, 0], [-1, -1, 0]], [1, 1, -1]),
    ],
    draw=_claims,
    answer=lambda *case: max(_breaches(*case).values()),
    section=(LESSON, "The KKT conditions"),
    hint="Each row of the table in the task measures how much one condition fails. "
    "Which rows give n numbers, and which gives only one?",
    more_hints=(
        "Find w, and then all the sᵢ = yᵢ(⟨w, xᵢ⟩ + b) − 1. Take the largest number in each "
        "row of the table, and then the largest of these four.",
        "With s = y * (X @ w + b) - 1, the first row gives np.max(-s), and the last row "
        "gives np.max(np.abs(alpha * s)).",
    ),
    mistakes=(
        _forgetting(
            "primal", "You left out primal feasibility, which fails by −sᵢ when yᵢf(xᵢ) < 1."
        ),
        _forgetting("sign", "You left out the condition αᵢ ≥ 0, which fails by −αᵢ."),
        _forgetting("balance", "You left out the equality constraint, which fails by |Σ αᵢyᵢ|."),
        _forgetting("slackness", "You left out complementary slackness, which fails by |αᵢsᵢ|."),
    ),
)

multipliers = Exercise(
    "multipliers",
    points=3,
    example=dict(w=[0.3, 0.4], b=-2, **POINTS),
    fixed=[
        ([1], -2, [[1], [3], [5]], [-1, 1, 1]),
        ([0.3, 0.4], -2, [[2, 1], [-2, 4], [2, 6], [6, 3]], [-1, -1, 1, 1]),  # α is not unique.
        # The first point is just off its edge. Rounding has moved the others off theirs.
        ([-0.5], 1.5 + 1e-12, [[0.98], [5], [1]], [1, -1, 1]),
        ([0.4, 0, -0.8], 0.6, [[5, 3, 0], [3, 2, 1], [2, 1, 3], [3, -2, 1]], [1, 1, -1, 1]),
    ],
    draw=_widest,
    answer=lambda w, b, X, y: primal.solve(X, y, math.inf).alpha,
    fault=_not_optimal,
    section=(LESSON, "The KKT conditions"),
    hint="Which KKT condition says that some multipliers are 0? "
    "Which two conditions are linear equations for the others?",
    more_hints=(
        "Only the points on an edge have unknown multipliers. "
        "For these, Σ αᵢyᵢxᵢ = w gives d equations, and Σ αᵢyᵢ = 0 gives one more.",
        "A = np.vstack([X.T * y, y]) has a column for each point, and the right-hand side is "
        "np.append(w, 0). If the array edge is True for the points on an edge, A[:, edge] holds "
        "their columns.",
    ),
    mistakes=(
        Mistake(
            "signed",
            "Your numbers become right when they are multiplied by the labels. "
            "Did you return αᵢyᵢ in place of αᵢ?",
            when=lambda got, w, b, X, y: not _not_optimal(got * y, w, b, X, y),
        ),
        Mistake(
            "all-points",
            "Your α gives w, but a point that is not on an edge has αᵢ ≠ 0. "
            "Complementary slackness does not allow that. Did you solve for all the points?",
            when=lambda got, w, b, X, y: (
                close(got * y @ X, w) and not close(got * (y * (X @ w + b) - 1), 0)
            ),
        ),
        Mistake(
            "no-balance",
            "Your α gives w, but fails the equality constraint. "
            "Is Σ αᵢyᵢ = 0 one of your equations?",
            when=lambda got, w, b, X, y: close(got * y @ X, w) and not close(got @ y, 0),
        ),
    ),
)

EXERCISES = (dual_weights, dual_objective, dual_bias, kkt_residual, multipliers)
