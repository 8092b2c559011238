"""Sheet 6: quadratic features, basis functions, and a least-squares fit on them."""

from collections.abc import Iterator
from math import comb

import numpy as np
from numpy.random import Generator

from linclass import features, kernels
from linclass.discriminants import LeastSquares
from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector, agree, same_direction
from linclass.exercises.sampling import (
    SIZES,
    number,
    numbers,
    signs,
)

LESSON = "06-beyond-lines"


def _sizes(rng: Generator) -> Iterator[Case]:
    # d + p ≤ 12, so that (d + p)! fits a NumPy integer, which has 32 bits in a browser.
    for d in np.sort(rng.integers(2, 9, 5)):
        yield int(d), int(rng.integers(2, 5))


def _not_quadratic(got: Matrix, X: Matrix) -> str | None:
    wanted = features.quadratic(X)
    for column in wanted.T:
        if agree(got.T, column).all(axis=1).sum() < agree(wanted.T, column).all(axis=1).sum():
            return f"Your table lacks the column {column.tolist()}."
    return None


def _bumps(rng: Generator) -> Iterator[Case]:
    for (n, d), m in zip(SIZES, (1, 2, 2, 3, 3, 2, 5, 4, 6), strict=True):
        yield numbers(rng, m), number(rng), numbers(rng, m, d, reach=1), numbers(rng, n, d, reach=1)


def _bump_scores(w: Vector, b: float, centres: Matrix, X: Matrix) -> Vector:
    return kernels.rbf(X, centres) @ w + b


def _tables(rng: Generator) -> Iterator[Case]:
    for n, m in ((4, 1), (5, 2), (8, 3), (12, 4)):
        t = (signs(rng, n) + 1) / 2
        Phi = numbers(rng, n, m)
        Phi[t == 1, 0] += 11  # The classes differ, so the best w is not 0.
        yield Phi, t


def _fit(Phi: Matrix, t: Vector) -> tuple[Vector, float]:
    model = LeastSquares().fit(Phi, t)
    return model.coef_[0] / 2, model.intercept_[0] / 2  # The model fits 2t − 1.


def _not_fit(got: tuple[Vector, float], Phi: Matrix, t: Vector) -> str | None:
    return None if same_direction(_fit(Phi, t), got) else "Your boundary is not the fitted one."


count_terms = Exercise(
    "count_terms",
    points=1,
    example=dict(d=2, p=2),
    fixed=[
        (1, 1),
        (3, 1),
        (3, 2),
        (2, 3),
        (5, 3),  # Here and below, int() can cut a product of fractions to one too few.
        (4, 4),
    ],
    draw=_sizes,
    answer=lambda d, p: comb(d + p, p),
    section=(LESSON, "The cost of many features"),
    hint="The formula is a binomial coefficient, which counts the ways to choose some things from "
    "a set. How large is the set here, and how many are chosen?",
    more_hints=(
        "The count is the binomial coefficient (d + p)! / (d! p!).",
        "After import math, math.comb(n, k) is the number of ways to choose k things from n.",
    ),
    mistakes=(
        Mistake(
            "no-constant",
            "You left out one monomial. The constant 1 counts too: it has degree 0.",
            lambda d, p: comb(d + p, p) - 1,
        ),
        Mistake(
            "exact-degree",
            "You counted the monomials of degree exactly p. Count the lower degrees too.",
            lambda d, p: comb(d + p - 1, p),
        ),
        Mistake(
            "order-counted",
            "You counted x₁x₂ and x₂x₁ as different. They are one monomial.",
            lambda d, p: (d + 1) ** p,
        ),
    ),
)

quadratic_features = Exercise(
    "quadratic_features",
    points=3,
    example=dict(X=[[2, 3], [-1, 5]]),
    fixed=[
        ([[2, 4], [-3, 9]],),  # Two of the columns are equal, and both stay.
        ([[2, -3, 5], [0.5, 7, -4]],),
        ([[2, -3, 5, 7], [0.5, 4, -6, 3]],),
    ],
    draw=lambda rng: ((numbers(rng, n, d),) for n, d in SIZES),
    answer=features.quadratic,
    fault=_not_quadratic,
    section=(LESSON, "Quadratic discriminants"),
    hint="Each new column is the product of two columns of X. "
    "For d = 3, which pairs (i, j) give the six different products?",
    more_hints=(
        "Start a list with the d columns of X. "
        "Then append one product for each i, and each j from 0 up to and including i.",
        "X[:, i] * X[:, j] is one product, with j in range(i + 1). "
        "np.column_stack joins a list of columns into a table.",
    ),
    mistakes=(
        Mistake(
            "no-cross-terms",
            "You added only the squares. "
            "Add the products of two different columns too, such as x₁x₂.",
            lambda X: np.hstack([X, X**2]),
        ),
        Mistake(
            "no-squares",
            "You left out the squares. Let j run up to i, including i itself.",
            lambda X: np.column_stack(
                [X, *(X[:, i] * X[:, j] for i in range(X.shape[1]) for j in range(i))]
            ),
        ),
        Mistake(
            "products-twice",
            "You have both xᵢxⱼ and xⱼxᵢ. Keep only the pairs with j ≤ i.",
            lambda X: np.hstack([X, *(column[:, None] * X for column in X.T)]),
        ),
        Mistake(
            "no-linear-terms",
            "You returned only the products. The table must hold the d columns of X too.",
            lambda X: features.quadratic(X)[:, X.shape[1] :],
        ),
    ),
)

basis_discriminant = Exercise(
    "basis_discriminant",
    points=3,
    example=dict(w=[2, -1], b=0.5, centres=[[0, 0], [1, 1]], X=[[0, 0], [1, 0], [9, 9]]),
    fixed=[
        ([3, -2, 4], -1.5, [[0.5, -1], [2, 0.25], [1.5, -0.5]], [[1, 0.5], [0.25, -0.75]]),
        ([-2, 3], 2.5, [[0.5, 2, -1], [1.5, 1, -0.5]], [[1, 1.5, 0.5], [2, 0.5, -1.5]]),
    ],
    draw=_bumps,
    answer=_bump_scores,
    section=(LESSON, "Any features you like"),
    hint="The score is linear in the features φₘ(x). "
    "What does the table of these features look like, with one row for each point?",
    more_hints=(
        "Build a table Phi of shape (n, M), whose entry (i, m) is exp(−‖xᵢ − cₘ‖²). "
        "The scores are then Phi @ w + b.",
        "For one centre c, np.sum((X - c) ** 2, axis=1) is the squared distance from c to every "
        "point.",
    ),
    mistakes=(
        Mistake(
            "no-offset",
            "You left out b, which is the score far away from every centre.",
            lambda w, b, centres, X: _bump_scores(w, 0, centres, X),
        ),
        Mistake(
            "offset-repeated",
            "You added b once for each centre. Add it once, after the sum.",
            lambda w, b, centres, X: _bump_scores(w, b * len(w), centres, X),
        ),
        Mistake(
            "distance-not-squared",
            "You put the distance in the exponent. Square it.",
            lambda w, b, centres, X: np.exp(-np.linalg.norm(X[:, None] - centres, axis=2)) @ w + b,
        ),
    ),
)

fit_discriminant = Exercise(
    "fit_discriminant",
    points=3,
    example=dict(Phi=[[0], [1], [3], [4]], t=[0, 0, 1, 1]),
    fixed=[
        # Unlike the example's, these classes are shuffled, and differ in size.
        ([[2, 5], [4, -1], [-2, 3], [3, 0.5], [6, 2]], [0, 1, 0, 1, 1]),
        ([[2, 1, 0], [4, 3, 5], [-1, 2, 3], [6, -2, 2], [3, 4, 1]], [1, 1, 0, 0, 1]),
    ],
    draw=_tables,
    answer=_fit,
    fault=_not_fit,
    section=("04-three-approaches", "Just a rule: least squares"),
    hint="Which extra feature has the offset as its weight? "
    "And at which value is a fit equally near to 0 and to 1?",
    more_hints=(
        "Append a column of ones to Phi and solve for θ, whose last entry is the offset of the "
        "fit. The score is the fit minus ½.",
        "The table for lstsq is A = np.column_stack([Phi, np.ones(len(Phi))]). "
        "Then theta[:-1] holds the weights, and theta[-1] is the offset of the fit.",
    ),
    mistakes=(
        Mistake(
            "cut-at-zero",
            "You returned the fit itself, which puts the boundary where the fit is 0. "
            "For the labels 0 and 1 it belongs at ½, so subtract ½ from the offset.",
            lambda Phi, t: (_fit(Phi, t)[0], _fit(Phi, t)[1] + 0.5),
        ),
        Mistake(
            "cut-moved-wrong-way",
            "You added ½ to the offset. "
            "Subtract it, so that the score is positive where the fit is above ½.",
            lambda Phi, t: (_fit(Phi, t)[0], _fit(Phi, t)[1] + 1),
        ),
    ),
)

EXERCISES = (count_terms, quadratic_features, basis_discriminant, fit_discriminant)
