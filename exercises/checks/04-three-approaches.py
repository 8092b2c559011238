"""Sheet 4: the sigmoid and its link, Bayes' rule, the logistic gradient, and LDA."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from linclass import activations
from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector
from linclass.exercises.sampling import (
    labelled,
    numbers,
)
from linclass.probabilistic import LDA

LESSON = "04-three-approaches"


def _scores(rng: Generator) -> Iterator[Case]:
    for n in (1, 2, 3, 6):
        yield (numbers(rng, n),)


def _densities(rng: Generator) -> Iterator[Case]:
    for n, k in ((1, 2), (2, 2), (3, 2), (3, 3), (4, 3), (6, 4)):
        yield abs(numbers(rng, n, k)), (1 + rng.multinomial(20 - k, np.ones(k) / k)) / 20


def _posterior(densities: Matrix, priors: Vector) -> Matrix:
    return activations.softmax(np.log(densities) + np.log(priors))


def _batches(rng: Generator) -> Iterator[Case]:
    return ((w / 4, b, X, (y + 1) / 2) for w, b, X, y in labelled(rng))


def _gradient(w: Vector, b: float, X: Matrix, t: Vector) -> tuple[Vector, float]:
    """Each point's term is a multiple of (x, 1)."""
    rows = np.column_stack([X, np.ones(len(X))])
    total = (activations.sigmoid(rows @ np.append(w, b)) - t) @ rows
    return total[:-1], total[-1]


def _clouds(rng: Generator) -> Iterator[Case]:
    for n, d in ((5, 1), (7, 2), (9, 2), (13, 3)):  # n is odd, so the priors differ.
        y = rng.permutation(np.append([-1, -1, 1, 1], rng.choice([-1.0, 1], n - 4)))
        yield rng.normal(y[:, None], 2, (n, d)).round(2), y


def _lda(X: Matrix, y: Vector, stretch: float = 1) -> tuple[Vector, float]:
    """The fit, if the covariance were `stretch` times too large."""
    model = LDA().fit(X, y)
    odds = _prior_odds(y)
    return model.coef_[0] / stretch, (model.intercept_[0] - odds) / stretch + odds


def _lda_about_overall_mean(X: Matrix, y: Vector) -> tuple[Vector, float]:
    plus, minus = X[y > 0].mean(axis=0), X[y < 0].mean(axis=0)
    w = np.linalg.solve(np.atleast_2d(np.cov(X.T, bias=True)), plus - minus)
    return w, -w @ (plus + minus) / 2 + _prior_odds(y)


def _prior_odds(y: Vector) -> float:
    return float(activations.logit(np.mean(y > 0)))


sigmoid = Exercise(
    "sigmoid",
    points=1,
    example=dict(a=[-2, 0, 2]),
    fixed=[([3.5, -4.75, 0.25],), ([-1000, 1000],)],
    draw=_scores,
    answer=activations.sigmoid,
    section=(LESSON, "From a score to a probability"),
    hint="What happens to e⁻ᵃ, and so to the whole fraction, when a is very large, 0, or very "
    "negative?",
    more_hints=(
        "Use the formula as it is written, with brackets around the whole denominator. "
        "If e⁻ᵃ overflows, NumPy may warn you, but it computes 1 / ∞ = 0, which is right.",
        "np.exp(-a) computes e⁻ᵃ for every entry of a at once.",
    ),
    mistakes=(
        Mistake(
            "no-minus",
            "You used eᵃ in place of e⁻ᵃ. "
            "With the minus sign, a large score gives a probability near 1.",
            lambda a: activations.sigmoid(-a),
        ),
        Mistake(
            "overflow",
            "Your answer holds NaN, and this case has a score very far from 0. An exponential may "
            "have overflowed, and ∞ / ∞ is NaN. The form 1 / (1 + e⁻ᵃ) avoids that.",
            when=lambda got, a: np.isnan(got).any() and abs(a).max() > 700,
        ),
    ),
)

logit = Exercise(
    "logit",
    points=1,
    example=dict(p=[0.1, 0.5, 0.8]),
    fixed=[([0.99, 0.01, 0.52],)],
    draw=lambda rng: ((rng.integers(1, 100, n) / 100,) for n in (1, 2, 3, 6)),
    answer=activations.logit,
    section=(LESSON, "From a score to a probability"),
    hint="The logit is the inverse of the sigmoid. What is a, if p = 1 / (1 + e⁻ᵃ)?",
    more_hints=(
        "Solving for eᵃ gives the odds, p / (1 − p). So a is the natural logarithm of the odds.",
        "np.log is the natural logarithm, and it works on every entry of an array.",
    ),
    mistakes=(
        Mistake(
            "odds-returned",
            "You returned the odds p / (1 − p). Take their natural logarithm.",
            lambda p: np.exp(activations.logit(p)),
        ),
        Mistake(
            "odds-inverted",
            "You used (1 − p) / p in place of p / (1 − p). "
            "A probability above ½ must give a positive score.",
            lambda p: -activations.logit(p),
        ),
        Mistake(
            "base-ten",
            "You used the logarithm to base 10. The natural one is np.log.",
            lambda p: activations.logit(p) / np.log(10),
        ),
    ),
)

posterior = Exercise(
    "posterior",
    points=2,
    example=dict(densities=[[1, 3], [2, 2]], priors=[0.9, 0.1]),
    fixed=[
        ([[2, 5], [0.5, 0.25], [3, 1.5]], [0.25, 0.75]),
        ([[4, 2, 5], [0.5, 3, 1.5]], [0.2, 0.5, 0.3]),
    ],
    draw=_densities,
    answer=_posterior,
    section=(LESSON, "A model of each class: LDA"),
    hint="A class is probable if it fits the point well and is also common. "
    "What must the posteriors of one point add up to?",
    more_hints=(
        "Multiply each density p(x | 𝒞ₖ) by its prior P(𝒞ₖ). "
        "Then divide each row of these products by its own sum.",
        "If joint holds the products, joint.sum(axis=1, keepdims=True) holds the sums of its "
        "rows. Its shape is (n, 1), so dividing by it works row by row.",
    ),
    mistakes=(
        Mistake(
            "no-prior",
            "You left out the priors, which treats the classes as equally common. "
            "Multiply each density by its prior first.",
            lambda densities, priors: _posterior(densities, priors**0),
        ),
        Mistake(
            "not-normalised",
            "You returned p(x | 𝒞ₖ)P(𝒞ₖ). Divide by its sum over the classes, so that a "
            "row adds up to 1.",
            lambda densities, priors: densities * priors,
        ),
        Mistake(
            "wrong-axis",
            "You made the columns add up to 1. "
            "Each row must add up to 1, so sum with axis=1, keepdims=True.",
            lambda densities, priors: densities / densities.sum(axis=0),
        ),
        Mistake(
            "densities-returned",
            "You returned p(x | 𝒞ₖ), the density of x in a class. The posterior is P(𝒞ₖ | x).",
            lambda densities, priors: densities,
        ),
    ),
)

logistic_gradient = Exercise(
    "logistic_gradient",
    points=3,
    example=dict(w=[0, 0], b=0, X=[[2, 1], [2, 6], [6, 5]], t=[0, 1, 1]),
    fixed=[
        ([0.5, -0.25], 0.75, [[2, 3], [-4, 2], [3, -2]], [1, 0, 0]),
        ([0.5, -2, 0.25], -1.5, [[3, 0.5, -2], [-2, -3, 4]], [0, 1]),
    ],
    draw=_batches,
    answer=_gradient,
    section=(LESSON, "The probability directly: logistic regression"),
    hint="Both sums are built from one number for each point. "
    "How is that number found from the point's score and label?",
    more_hints=(
        "Compute the scores ⟨w, xᵢ⟩ + b, their sigmoids pᵢ, and the errors pᵢ − tᵢ. "
        "Add up the rows of X weighted by the errors, and then add up the errors alone.",
        "If errors has shape (n,), then errors @ X is the weighted sum of the rows, with shape "
        "(d,).",
    ),
    mistakes=(
        Mistake(
            "negated",
            "You used t − p, which gives the negative of the gradient. Use p − t.",
            lambda *case: tuple(-part for part in _gradient(*case)),
        ),
        Mistake(
            "mean",
            "You took the mean over the points. In this book the loss is their sum.",
            lambda w, b, X, t: tuple(part / len(t) for part in _gradient(w, b, X, t)),
        ),
        Mistake(
            "no-sigmoid",
            "You compared t with the score, as least squares does. Apply the sigmoid first.",
            lambda w, b, X, t: ((X @ w + b - t) @ X, np.sum(X @ w + b - t)),
        ),
    ),
)

lda = Exercise(
    "lda",
    points=3,
    example=dict(X=[[0], [2], [4], [6], [4], [6]], y=[-1, -1, 1, 1, 1, 1]),
    fixed=[
        # Unlike the example's, these classes are shuffled, and differ in spread.
        ([[4, 5], [1, -2], [-2, 1], [7, 3], [2, 4]], [1, -1, -1, 1, -1]),
        # The last feature varies little, so anything added to Σ shows.
        ([[2, 1, 0.2], [4, 3, 0.5], [-1, 2, 0.3], [6, -2, 0.2], [5, 4, 0.4]], [-1, 1, -1, 1, 1]),
    ],
    draw=_clouds,
    answer=_lda,
    section=(LESSON, "A model of each class: LDA"),
    hint="Each class has its own mean, and both share one covariance Σ. "
    "Which rows are needed for each mean, and which for Σ?",
    more_hints=(
        "Find the two means, and subtract from each row the mean of its own class. "
        "If the matrix R has these rows rᵢ, then Σ = RᵀR / n; from Σ find w, and then b.",
        "X[y > 0].mean(axis=0) is μ₊. With the means called plus and minus, "
        "R = X - np.where(y[:, None] > 0, plus, minus), and Σ is R.T @ R / len(X).",
    ),
    mistakes=(
        Mistake(
            "no-prior",
            "You left the logarithm of the ratio of the priors out of b. "
            "That term is 0 only when the classes have the same size.",
            lambda X, y: (_lda(X, y)[0], _lda(X, y)[1] - _prior_odds(y)),
        ),
        Mistake(
            "divided-by-n-minus-1",
            "You divided by n − 1, as np.cov does. Our Σ divides by n.",
            lambda X, y: _lda(X, y, len(y) / (len(y) - 1)),
        ),
        Mistake(
            "overall-mean",
            "You computed Σ from the mean of all the points. "
            "Subtract from each point the mean of its own class.",
            _lda_about_overall_mean,
        ),
    ),
)

EXERCISES = (sigmoid, logit, posterior, logistic_gradient, lda)
