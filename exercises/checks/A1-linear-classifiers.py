"""Assignment A1: two hyperplanes, a least update, yes-or-no features, an argmax and an ellipse."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.random import Generator

from linclass.activations import logit
from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector
from linclass.exercises.sampling import number, numbers
from linclass.geometry import angle, norm, unit


def _two_hyperplanes(rng: Generator) -> Iterator[Case]:
    for d in (2, 3, 4, 5, 8):
        w1, w2 = numbers(rng, 2, d)
        while not 0.2 < abs(np.cos(angle(w1, w2))) < 0.9:
            w1, w2 = numbers(rng, 2, d)
        yield w1, number(rng), w2, number(rng), numbers(rng, d)


def _foot(w: Vector, b: float, x: Vector) -> Vector:
    return x - (w @ x + b) / (w @ w) * w


def _nearest(w1: Vector, b1: float, w2: Vector, b2: float, x: Vector) -> Vector:
    W = np.array([w1, w2])
    return x - np.linalg.lstsq(W, W @ x + [b1, b2], rcond=None)[0]


nearest_on_both = Exercise(
    "nearest_on_both",
    points=2,
    example=dict(w1=[1, 0, 0], b1=-1, w2=[1, 1, 0], b2=-3, x=[4, 1, 5]),
    fixed=[
        ([2, -1], -8.0, [1, 3], 3.0, [4, 2]),
        ([3, -1, 2], 4.0, [-2, 4, 1], -5.0, [-1, 2, -3]),
        # The first two coordinates alone cannot bring both scores to 0.
        ([0, 2, -1, 3], 2.0, [0, 1, 4, -2], -3.0, [5, -2, 3, 2]),
        # Almost parallel, so that projecting on each in turn would need millions of steps.
        ([38, 41, 43], -78.0, [38.25, 41, 43], -78.5, [6, -3, 0]),
    ],
    draw=_two_hyperplanes,
    answer=_nearest,
    section=("02-hyperplanes", "The size of the score gives the distance"),
    hint="With one hyperplane, the shortest step is a multiple of its normal. "
    "Which steps can be the shortest when there are two normals?",
    more_hints=(
        "A part of the step that is perpendicular to both normals adds length, and changes "
        "neither score. So the step is a combination of w1 and w2, with two unknown numbers.",
        "Both scores must be 0 after the step. That gives two linear equations in the two "
        "numbers. np.linalg.solve(A, r) solves the system with the matrix A and the right side r.",
    ),
    mistakes=(
        Mistake(
            "in-turn",
            "You projected on the first hyperplane, and then on the second. "
            "The second step leaves the first hyperplane. Find both steps together.",
            lambda w1, b1, w2, b2, x: _foot(w2, b2, _foot(w1, b1, x)),
        ),
        Mistake(
            "steps-added",
            "You added the steps to the two hyperplanes. That is right only if the normals are "
            "perpendicular: otherwise a step along one normal changes both scores.",
            lambda w1, b1, w2, b2, x: _foot(w1, b1, x) + _foot(w2, b2, x) - x,
        ),
        Mistake(
            "nearest-to-origin",
            "Your point is on both hyperplanes, but it is the nearest to the origin, not to x.",
            lambda w1, b1, w2, b2, x: _nearest(w1, b1, w2, b2, 0 * x),
        ),
        Mistake(
            "wrong-way",
            "Your step has the right length and the opposite direction. Check its sign.",
            lambda w1, b1, w2, b2, x: 2 * x - _nearest(w1, b1, w2, b2, x),
        ),
        Mistake(
            "no-offsets",
            "You left out b1 and b2, so both of your hyperplanes pass through the origin.",
            lambda w1, b1, w2, b2, x: _nearest(w1, 0, w2, 0, x),
        ),
    ),
)


def _one_example(rng: Generator) -> Iterator[Case]:
    for k, product in enumerate((-2, 0.5, 3, 0, -0.75, 1, 0.25)):
        (w, x), y = numbers(rng, 2, 1 + k // 2), (-1.0) ** k
        yield w, float(y * product - w @ x), x, y


def _shortfall(w: Vector, b: float, x: Vector, y: float, target: float = 1) -> float:
    return max(0, target - y * float(w @ x + b))


def _stepped(w: Vector, b: float, x: Vector, size: float) -> tuple[Vector, float]:
    return w + size * x, b + size


def _least(w: Vector, b: float, x: Vector, y: float, target: float = 1) -> tuple[Vector, float]:
    return _stepped(w, b, x, y * _shortfall(w, b, x, y, target) / float(x @ x + 1))


least_update = Exercise(
    "least_update",
    points=2,
    example=dict(w=[2, 0], b=-0.5, x=[2, 2], y=-1),
    fixed=[
        ([2, -1], -3.0, [0.5, 1.5], 1.0),  # A mistake that needs a step above 1,
        ([-1, 3], 2.5, [4, 0.25], -1.0),  # a point on the right side but too near,
        ([2, 3], -2.5, [-1, 2], 1.0),  # and one of each class that is far enough.
        ([3, -2], 1.5, [-2, 0.5], -1.0),
        ([1, -2, 3], 4.0, [-3, 2, 1], 1.0),  # The score is exactly 0.
    ],
    draw=_one_example,
    answer=_least,
    section=("03-classification", "The perceptron"),
    hint="Treat (w, b) as one point with d + 1 coordinates, and x and y as fixed. "
    "Which set do the allowed points form?",
    more_hints=(
        "The score of x is an inner product of (w, b) with a fixed vector of d + 1 entries. "
        "So the allowed points form a half-space. What is its normal?",
        "A point inside a half-space need not move. For any other, lesson 2 gives the nearest "
        "point of the hyperplane that bounds it.",
    ),
    mistakes=(
        Mistake(
            "perceptron-step",
            "That is the perceptron's update. Its length is fixed, so it can be too long or too "
            "short. Choose the length that is just enough.",
            lambda w, b, x, y: _stepped(w, b, x, y * (y * (w @ x + b) <= 0)),
        ),
        Mistake(
            "offset-not-counted",
            "Your step is too long. The change in b moves the score too: did you count it?",
            lambda w, b, x, y: _stepped(w, b, x, y * _shortfall(w, b, x, y) / (x @ x)),
        ),
        Mistake(
            "offset-fixed",
            "You changed only w. The total change is smaller if b changes too.",
            lambda w, b, x, y: (w + y * _shortfall(w, b, x, y) / (x @ x) * x, b),
        ),
        Mistake(
            "always-moves",
            "You changed (w, b) although y f(x) was already above 1. The least change is then 0.",
            lambda w, b, x, y: _stepped(w, b, x, (y - w @ x - b) / (x @ x + 1)),
        ),
        Mistake(
            "only-on-mistakes",
            "You made no update when y f(x) was between 0 and 1. It must reach 1.",
            lambda w, b, x, y: _least(w, b, x, y) if y * (w @ x + b) <= 0 else (w, b),
        ),
        Mistake(
            "stops-at-zero",
            "Your update only brings y f(x) to 0. It must reach 1.",
            lambda w, b, x, y: _least(w, b, x, y, target=0),
        ),
        Mistake(
            "label-dropped",
            "Your update always raises the score. For y = −1 it must lower it.",
            lambda w, b, x, y: _stepped(w, b, x, _shortfall(w, b, x, y) / (x @ x + 1)),
        ),
    ),
)


def _probabilities(rng: Generator) -> Iterator[Case]:
    for d in (1, 2, 3, 5, 8):
        p, q = rng.integers(1, 20, (2, d)) / 20
        yield p, q, int(rng.integers(1, 20)) / 20


def _bayes(p: Vector, q: Vector, prior: float) -> tuple[Vector, float]:
    return logit(p) - logit(q), float(np.log((1 - p) / (1 - q)).sum() + logit(prior))


def _bayes_with(p: Vector, q: Vector, prior_term: float) -> tuple[Vector, float]:
    w, b = _bayes(p, q, 0.5)
    return w, b + prior_term


yes_no_bayes = Exercise(
    "yes_no_bayes",
    points=2,
    example=dict(p=[0.8, 0.5], q=[0.2, 0.25], prior=0.25),
    fixed=[
        ([0.3], [0.9], 0.6),
        ([0.7, 0.1, 0.4], [0.4, 0.35, 0.95], 0.2),
    ],
    draw=_probabilities,
    answer=_bayes,
    section=("04-three-approaches", "A model of each class: LDA"),
    hint="The score must equal the log-odds of the two posteriors. "
    "Write those with Bayes' rule, as the proof for LDA does.",
    more_hints=(
        "The logarithm turns each product over the features into a sum. "
        "A feature adds one term to the log-odds if it is 1, and another if it is 0.",
        "A linear score has f(0) = b. So find the log-odds when all the features are 0. "
        "Then ask how they change when feature j alone becomes 1.",
    ),
    mistakes=(
        Mistake(
            "zeros-ignored",
            "You used only the features that are 1. A feature that is 0 is evidence too: "
            "what is its probability in each class?",
            lambda p, q, prior: (np.log(p / q), logit(prior)),
        ),
        Mistake(
            "offset-only-prior",
            "Your w is right, but your b holds only the priors. "
            "What are the log-odds when every feature is 0?",
            lambda p, q, prior: (_bayes(p, q, prior)[0], logit(prior)),
        ),
        Mistake(
            "zero-term-kept",
            "Your b is right. When a feature becomes 1, its term for 1 enters the log-odds, but "
            "its term for 0 also leaves them. Your w has only the first change.",
            lambda p, q, prior: (np.log(p / q), _bayes(p, q, prior)[1]),
        ),
        Mistake(
            "no-prior",
            "You left out the priors, so your answer is right only for equally common classes.",
            lambda p, q, prior: _bayes(p, q, 0.5),
        ),
        Mistake(
            "one-prior",
            "You used the prior of the positive class alone. The odds compare both classes.",
            lambda p, q, prior: _bayes_with(p, q, np.log(prior)),
        ),
        Mistake(
            "classes-swapped",
            "Your score gives the posterior of the negative class. p belongs to the positive one.",
            lambda p, q, prior: _bayes(q, p, 1 - prior),
        ),
    ),
)


def _argmax_rules(rng: Generator) -> Iterator[Case]:
    for n, d, n_classes in ((1, 1, 2), (3, 3, 3), (4, 2, 4), (8, 3, 5), (12, 2, 6)):
        while True:
            W, b, X = numbers(rng, n_classes, d), numbers(rng, n_classes), numbers(rng, n, d)
            if len(np.unique(W, axis=0)) == n_classes and np.diff(np.sort(X @ W.T + b)).all():
                break
        yield W, b, X


def _rivals(W: Matrix, b: Vector, X: Matrix) -> tuple[Matrix, Matrix]:
    """The winner's lead over each rival, smallest first, and the length of that pair's normal."""
    scores = X @ W.T + b
    order = np.argsort(-scores)
    ranked = np.take_along_axis(scores, order, axis=1)
    normals = W[order[:, :1]] - W[order[:, 1:]]
    return ranked[:, :1] - ranked[:, 1:], np.linalg.norm(normals, axis=2)


def _to_any_pair(W: Matrix, b: Vector, X: Matrix) -> Vector:
    pairs = combinations(range(len(W)), 2)
    each = [abs(X @ (W[j] - W[k]) + b[j] - b[k]) / norm(W[j] - W[k]) for j, k in pairs]
    return np.min(each, axis=0)


def _winners_norm(W: Matrix, b: Vector, X: Matrix) -> Vector:
    return np.linalg.norm(W[(X @ W.T + b).argmax(axis=1)], axis=1)


distance_to_change = Exercise(
    "distance_to_change",
    points=2,
    example=dict(W=[[1, 1], [2, 1], [7, 9]], b=[0, -2, -5], X=[[0, 0], [3, -5]]),
    fixed=[
        # The offsets decide the class, and both scores are negative.
        ([[2, -1], [-1, 3]], [3, -9], [[-2, 1]]),
        # Each class wins at some point, and each is the nearest rival at some point.
        ([[2, 1], [-1, 3], [-2, -3]], [1, -2, 3], [[3, -4], [-4, 3], [3, 2], [-3, -1]]),
        # The nearest boundary belongs to the class with the lowest score.
        ([[3], [4], [2], [11]], [0, -1, -2, -4], [[0]]),
        ([[1, -2, 3], [2, 1, -1], [-3, 2, 2]], [2, -1, 4], [[4, 2, -3], [-1, 3, 2], [2, -3, 1]]),
    ],
    draw=_argmax_rules,
    answer=lambda W, b, X: np.divide(*_rivals(W, b, X)).min(axis=1),
    section=("05-multiclass", "Where two regions meet"),
    hint="Draw three decision regions, and a point in one of them. "
    "Which hyperplanes enclose that region?",
    more_hints=(
        "The point stays in its region while its class beats every other class. "
        "Each rival gives one hyperplane that the point must not reach.",
        "Take one point at a time. Find its class, and measure the distance to the pairwise "
        "boundary with each other class. Do not compare the class with itself: that gives 0 / 0.",
    ),
    mistakes=(
        Mistake(
            "second-best-only",
            "You measured only to the boundary with the second-best class. "
            "A class with a lower score can be nearer, if its score rises faster.",
            lambda W, b, X: np.divide(*_rivals(W, b, X))[:, 0],
        ),
        Mistake(
            "not-divided",
            "You returned a difference of scores. A score is not yet a distance.",
            lambda W, b, X: _rivals(W, b, X)[0][:, 0],
        ),
        Mistake(
            "winners-norm",
            "You divided by the norm of the winner's weights. "
            "What is the normal of the boundary between two classes?",
            lambda W, b, X: _rivals(W, b, X)[0][:, 0] / _winners_norm(W, b, X),
        ),
        Mistake(
            "every-pair",
            "You also measured to boundaries between two losing classes. "
            "Crossing one of those does not change the prediction.",
            _to_any_pair,
        ),
        Mistake(
            "zero-scores",
            "You measured to the hyperplanes where a score is 0. "
            "An argmax changes where two scores are equal.",
            lambda W, b, X: (abs(X @ W.T + b) / np.linalg.norm(W, axis=1)).min(axis=1),
        ),
    ),
)


def _ellipses(rng: Generator) -> Iterator[Case]:
    for u in numbers(rng, 5, 2):
        along, across = rng.choice([0.25, 0.5, 1.5, 2, 2.5, 4], 2, replace=False).tolist()
        yield numbers(rng, 2), u, along, across


def _ellipse(centre: Vector, u: Vector, along: float, across: float) -> tuple[Vector, float]:
    on_axis = np.outer(unit(u), unit(u))
    A = on_axis / along**2 + (np.eye(2) - on_axis) / across**2
    w = np.append(2 * A @ centre, [-A[0, 0], -2 * A[0, 1], -A[1, 1]])
    return w, float(1 - centre @ A @ centre)


ellipse_weights = Exercise(
    "ellipse_weights",
    points=2,
    example=dict(centre=[1, 2], u=[1, 1], along=1, across=0.5),
    fixed=[
        # Along each axis, and then along neither.
        ([3, -2], [1, 0], 2.0, 0.5),
        ([-1.5, 4], [0, -2], 0.5, 4.0),
        ([-2, 3], [3, -4], 2.5, 0.5),
        ([4, -3], [-2, 1], 0.25, 2.0),
    ],
    draw=_ellipses,
    answer=_ellipse,
    section=("06-beyond-lines", "Quadratic discriminants"),
    hint="Write s and r in terms of x₁ and x₂. Multiply out, and collect each feature's terms.",
    more_hints=(
        "s and r are scalar projections on two perpendicular directions. "
        "So each is a linear score of x, and is 0 at the centre.",
        "Multiply out (a₁x₁ + a₂x₂ + c)² once, on paper. It has a constant, and one term for each "
        "of the five features. Use that for both squares.",
    ),
    mistakes=(
        Mistake(
            "product-once",
            "Your weight of x₁x₂ is half the right one. In a square, that product appears twice.",
            lambda *case: (_ellipse(*case)[0] * [1, 1, 1, 0.5, 1], _ellipse(*case)[1]),
        ),
        Mistake(
            "not-normalised",
            "Your ellipse changes with the length of u. A scalar projection does not.",
            lambda c, u, along, across: _ellipse(c, u, along / norm(u), across / norm(u)),
        ),
        Mistake(
            "axes-swapped",
            "You swapped the two axes. The length `along` belongs to the direction u.",
            lambda c, u, along, across: _ellipse(c, u, across, along),
        ),
        Mistake(
            "lengths-not-squared",
            "You divided s² and r² by the two lengths. Divide by their squares.",
            lambda c, u, along, across: _ellipse(c, u, along**0.5, across**0.5),
        ),
        Mistake(
            "centre-sign",
            "Your ellipse is centred at −centre. Check the signs of the terms of degree one.",
            lambda c, u, along, across: _ellipse(-c, u, along, across),
        ),
        Mistake(
            "one-dropped",
            "Your w is right, but your score is 0 at the centre. It must be 1 there.",
            lambda *case: (_ellipse(*case)[0], _ellipse(*case)[1] - 1),
        ),
    ),
)

EXERCISES = (nearest_on_both, least_update, yes_no_bayes, distance_to_change, ellipse_weights)
