"""Sheet 12: the hinge loss, the soft objective, the kinds of point, and the offset."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.random import Generator

from linclass import duality
from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector
from linclass.exercises.sampling import (
    SIZES,
    labelled,
    number,
    numbers,
    signs,
    solved,
)

LESSON = "12-soft-margin"
FIVE = dict(X=[[0], [1], [2], [4], [5]], y=[-1, 1, -1, 1, 1])


def _boxed(rng: Generator) -> Iterator[Case]:
    """(α, X, y, C) with α in its box. Both labels occur at α = C, so both ends of b are finite."""
    for _, _, X, y in labelled(rng):
        C = abs(number(rng))
        alpha = C * rng.choice([0, 0, 0.25, 0.75, 1], len(y))
        alpha[[y.argmin(), y.argmax()]] = C
        yield alpha, X, y, C


def _scored(rng: Generator) -> Iterator[Case]:
    for n, _ in SIZES:
        y = signs(rng, n)
        yield y if n % 2 else (y + 1) / 2, numbers(rng, n, reach=2)


def _priced(rng: Generator) -> Iterator[Case]:
    return ((*case, abs(number(rng))) for case in labelled(rng))


def _optima(rng: Generator) -> Iterator[Case]:
    """Two equal points in the band, with opposite labels and α = C, leave an optimum optimal."""
    for alpha, w, b, X, y in solved(rng):
        C = float(np.ceil(alpha.max()) + 1)
        inside = (rng.choice([-0.5, 0.25, 0.75]) - b) * w / (w @ w)
        yield [C, C, *alpha], np.vstack([inside, inside, X]), [1, -1, *y], C


def _wanted(alpha: Vector, X: Matrix, y: Vector) -> Vector:
    """The b that would put each point on its edge."""
    return y - X @ duality.weights(alpha, X, y)


def _interval(alpha: Vector, X: Matrix, y: Vector, C: float) -> tuple[float, float]:
    return duality.bias_interval(alpha, X @ X.T, y, C)


point_kinds = Exercise(
    "point_kinds",
    points=1,
    example=dict(alpha=[0, 0.04, 0.1, 0.06], C=0.1),
    fixed=[
        ([2.5, 1, 0, 2.499, 0.001], 2.5),  # Near an end of the box is not at it.
        ([0.5, 0.25, 0.75], 3),  # The smallest multiplier need not be 0, nor the largest C.
    ],
    draw=lambda rng: ((alpha, C) for alpha, _, _, C in _boxed(rng)),
    answer=lambda alpha, C: np.ceil(alpha / C) + np.floor(alpha / C),
    section=(LESSON, "Three kinds of point"),
    hint="Each multiplier lies in the box from 0 to C. "
    "Where in the box is it for each kind of point?",
    more_hints=(
        "A point with αᵢ = 0 is not a support vector. "
        "One with 0 < αᵢ < C is free, and one with αᵢ = C is bounded.",
        "np.where(alpha > 0, 1, 0) separates the support vectors from the other points. "
        "A second np.where can mark the bounded ones.",
    ),
    mistakes=(
        Mistake(
            "bounded-as-free",
            "You called every support vector free. One with αᵢ = C is bounded.",
            lambda alpha, C: alpha > 0,
        ),
        Mistake(
            "zero-as-free",
            "You called a point with αᵢ = 0 free. It is not a support vector, so it gets 0.",
            lambda alpha, C: 1 + (alpha == C),
        ),
    ),
)

hinge_loss = Exercise(
    "hinge_loss",
    points=2,
    example=dict(labels=[1, 1, -1, -1], scores=[3, 0.25, -1, 0.5]),
    fixed=[
        ([0, 1], [-2, 2]),
        ([1, 0, 0, 1], [-0.5, 1.25, -0.75, 0.5]),
        ([-1, 1, -1], [-0.25, -2, -3]),
    ],
    draw=_scored,
    answer=duality.hinge_loss,
    section=(LESSON, "Slack variables and the hinge loss"),
    hint="The formula is written for the labels −1 and +1. "
    "Which rule turns both ways of writing labels into these?",
    more_hints=(
        "Let yᵢ be +1 where the label is 1, and −1 everywhere else. "
        "Then compare each 1 − yᵢf(xᵢ) with 0, and take the larger.",
        "The array y is np.where(labels == 1, 1, -1). "
        "For an array v, np.maximum(0, v) replaces each negative entry by 0.",
    ),
    mistakes=(
        Mistake(
            "zero-one-labels",
            "You multiplied by the label 0, which makes the loss 1 whatever the score. "
            "Turn 0 into −1.",
            lambda labels, scores: np.maximum(0, 1 - labels * scores),
        ),
        Mistake(
            "negative-loss",
            "You returned 1 − yᵢf(xᵢ) even where it is negative. Replace negative values by 0.",
            lambda labels, scores: 1 - np.sign(labels - 0.5) * scores,
        ),
        Mistake(
            "no-margin",
            "You used max(0, −yᵢf(xᵢ)), without the 1. "
            "A point on its own side has a loss too, if it is inside the band.",
            lambda labels, scores: np.maximum(0, np.sign(0.5 - labels) * scores),
        ),
        Mistake(
            "averaged",
            "You returned the mean. Return the loss of each example.",
            lambda *case: duality.hinge_loss(*case).mean(),
        ),
    ),
)

soft_objective = Exercise(
    "soft_objective",
    points=2,
    example=dict(w=[0.5], b=-1, **FIVE, C=2),
    fixed=[
        # One point is in the band, one is beyond it, and one is far on the wrong side.
        ([2, -3], 0.5, [[1.5, 1], [-2, 1], [3, 1]], [1, -1, -1], 0.25),
        ([0.5, -2, 1.5], -3, [[2, -1, 4], [4, 2, -1], [3, 0.5, 1.5]], [1, 1, -1], 3),
    ],
    draw=_priced,
    answer=duality.primal_objective,
    section=(LESSON, "Slack variables and the hinge loss"),
    hint="A slack must satisfy ξᵢ ≥ 0 and yᵢf(xᵢ) ≥ 1 − ξᵢ. "
    "What is the smallest number that does both?",
    more_hints=(
        "The smallest slack is the hinge loss: "
        "ξᵢ = max(0, 1 − yᵢf(xᵢ)), where f(xᵢ) = ⟨w, xᵢ⟩ + b.",
        "hinge_loss(y, X @ w + b) gives all the slacks, and w @ w is ‖w‖².",
    ),
    mistakes=(
        Mistake(
            "mean-slack",
            "You took the mean of the slacks. In this book C multiplies their sum.",
            lambda w, b, X, y, C: duality.primal_objective(w, b, X, y, C / len(y)),
        ),
        Mistake(
            "no-penalty",
            "You did not multiply the slacks by C.",
            lambda w, b, X, y, C: duality.primal_objective(w, b, X, y, 1),
        ),
        Mistake(
            "no-half",
            "You left out the ½ in front of ‖w‖².",
            lambda w, *rest: duality.primal_objective(w, *rest) + w @ w / 2,
        ),
    ),
)

free_bias = Exercise(
    "free_bias",
    points=2,
    example=dict(alpha=[0.375, 1, 1, 0.375, 0], **FIVE, C=1),
    fixed=[
        # Only the class −1 has free points, and then only the class +1.
        ([0, 0.25, 0.125, 0.125], [[6, -1], [2, 1], [3, 4], [-1, 2]], [1, 1, -1, -1], 0.25),
        ([3, 1, 4, 0], [[1, 2, 2], [1, -2, 2], [0.5, 1, 1.75], [3, 0, 1]], [1, 1, -1, 1], 4),
    ],
    draw=_optima,
    answer=lambda alpha, X, y, C: duality.bias(alpha, X @ X.T, y, C),
    section=(LESSON, "Finding $b$, when it can be found"),
    hint="Which kind of point must lie exactly on its edge of the band, and what is its score "
    "there?",
    more_hints=(
        "Compute w from all the multipliers. "
        "Then each point with 0 < αᵢ < C gives b = yᵢ − ⟨w, xᵢ⟩.",
        "(alpha > 0) & (alpha < C) is True for the free points. "
        "Used as an index, it selects their entries from an array such as y - X @ w.",
    ),
    mistakes=(
        Mistake(
            "bounded-included",
            "You averaged over the bounded support vectors too. They need not lie on an edge.",
            lambda alpha, X, y, C: _wanted(alpha, X, y)[alpha > 0].mean(),
        ),
        Mistake(
            "zeros-included",
            "You averaged over points with αᵢ = 0 too. They need not lie on an edge.",
            lambda alpha, X, y, C: _wanted(alpha, X, y)[alpha < C].mean(),
        ),
    ),
)

bias_range = Exercise(
    "bias_range",
    points=3,
    example=dict(alpha=[0.1, 0.1], X=[[0], [1]], y=[-1, 1], C=0.1),
    fixed=[
        # In each, the point with α = 0 gives a bound on one side only.
        ([0.5, 0.5, 0], [[-1, -3], [-2, -2], [-3, 2]], [1, -1, -1], 2),
        ([0.5, 0.5, 0], [[-2, 0], [-2, -1], [-3, -3]], [-1, 1, 1], 0.5),
        ([2, 2, 0], [[-2, 1], [0, -2], [3, 0]], [-1, 1, -1], 2),
        ([1, 0, 1], [[2, 3, -3], [-2, -3, -3], [2, -2, -1]], [-1, -1, 1], 2),
    ],
    draw=lambda rng: islice(_boxed(rng), 3, None),
    answer=_interval,
    section=(LESSON, "Finding $b$, when it can be found"),
    hint="Each condition is an inequality for b. "
    "When it is solved for b, how does its direction depend on the label?",
    more_hints=(
        "Let bᵢ = yᵢ − ⟨w, xᵢ⟩, with w = Σ αᵢyᵢxᵢ. "
        "If yᵢ = +1, then αᵢ < C gives b ≥ bᵢ, and αᵢ > 0 gives b ≤ bᵢ. If yᵢ = −1, swap ≥ and ≤.",
        "np.where(y > 0, alpha < C, alpha > 0) is True for the points whose bᵢ is a lower bound. "
        "A similar array selects the upper bounds.",
    ),
    mistakes=(
        Mistake(
            "ends-swapped",
            "You returned the upper bound first. The pair is (low, high).",
            lambda *case: _interval(*case)[::-1],
        ),
        Mistake(
            "loosest-limits",
            "You took the smallest lower bound and the largest upper one. "
            "All the bounds must hold, so take the largest lower bound and the smallest upper one.",
            lambda alpha, X, y, C: (
                _wanted(alpha, X, y)[alpha != C * (y > 0)].min(),
                _wanted(alpha, X, y)[alpha != C * (y < 0)].max(),
            ),
        ),
        Mistake(
            "no-free-point",
            "No point is free here, and your answer holds NaN. "
            "Did you take a mean over the free points? The other points bound b too.",
            when=lambda got, alpha, X, y, C: np.isnan(got).any() and np.isin(alpha, [0, C]).all(),
        ),
    ),
)

EXERCISES = (point_kinds, hinge_loss, soft_objective, free_bias, bias_range)
