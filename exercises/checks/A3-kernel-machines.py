"""Assignment A3: the best offset, and four algorithms that see only kernel values."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector, close
from linclass.exercises.sampling import numbers, signs


def _kernel_values(rng: Generator, n: int, m: int = 0) -> tuple[Matrix, Matrix]:
    """G of n training points and K of m new ones, for a quadratic kernel. All are exact."""
    points = rng.integers(-3, 4, (n + m, 3)) / 2
    values = (points @ points[:n].T + 1) ** 2
    return values[:n], values[n:]


def _costs(offsets: Vector, scores: Vector, y: Vector, C: Vector) -> Vector:
    return np.maximum(0, 1 - y * np.add.outer(offsets, scores)) @ C


def _best_offsets(scores: Vector, y: Vector, C: Vector) -> tuple[float, float]:
    """The ends of the interval. They are found from the slopes, which are exact."""
    order = np.argsort(y - scores)
    corners, slopes = (y - scores)[order], np.cumsum(C[order]) - C[y > 0].sum()
    return float(corners[slopes >= 0][0]), float(corners[slopes > 0][0])


def _is_best(b: float, scores: Vector, y: Vector, C: Vector) -> bool:
    return close(b, np.clip(b, *_best_offsets(scores, y, C)))


def _not_cheapest(b: float, scores: Vector, y: Vector, C: Vector) -> str | None:
    return None if _is_best(b, scores, y, C) else "Another offset has a lower cost than yours."


def _penalised(rng: Generator) -> Iterator[Case]:
    for n in (3, 4, 5, 8, 12, 20):
        y = signs(rng, n)
        yield (y / 2 + rng.normal(rng.normal(), 1.5, n)).round(6), y, abs(numbers(rng, n))


def _best_positive_corner(scores: Vector, y: Vector, C: Vector) -> float:
    corners = 1 - scores[y > 0]
    return float(corners[_costs(corners, scores, y, C).argmin()])


cheapest_offset = Exercise(
    "cheapest_offset",
    points=2,
    example=dict(scores=[-1, 0.5, 0.25], y=[-1, -1, 1], C=[1, 1, 3]),
    fixed=[
        # Intervals of best offsets: with a cost of 0, and with a positive one.
        ([-3, 1, 2.5], [-1, 1, 1], [2, 0.5, 3]),
        ([3, 2.5, 2], [-1, -1, 1], [1, 1, 2]),
        # The best corner belongs to a negative example, and its own penalty decides that.
        ([0, 1, 0.5], [-1, -1, 1], [5, 1, 2]),
        # The best corner lies between others. In the first case, no grid holds it.
        ([0.5, -4 / 3, 3, -2, 0.75], [1, -1, -1, 1, 1], [1.5, 2, 0.75, 0.5, 0.5]),
        ([-2, 1.5, 0.25, -1.5, 2.5], [-1, 1, -1, 1, -1], [0.5, 2, 0.75, 1.5, 0.5]),
        ([250, 250.5, 252], [-1, 1, -1], [0.5, 3, 2]),  # The best offset is far from 0.
    ],
    draw=_penalised,
    answer=lambda scores, y, C: _best_offsets(scores, y, C)[0],
    fault=_not_cheapest,
    section=("12-soft-margin", "Finding $b$, when it can be found"),
    hint="Sketch the cost of one positive example as a function of b, and that of one negative "
    "example. What shape has a sum of such graphs?",
    more_hints=(
        "The graph of the total cost is made of straight pieces. "
        "Where on such a graph can you always find a lowest point?",
        "Each example gives the graph one corner, at the offset where its hinge loss just "
        "becomes 0. So only n offsets need to be compared.",
    ),
    mistakes=(
        Mistake(
            "mean-of-corners",
            "You averaged the offsets yᵢ − sᵢ. That is right for free support vectors, "
            "which all agree. Here you must minimise the cost.",
            lambda scores, y, C: np.mean(y - scores),
        ),
        Mistake(
            "weighted-mean",
            "A weighted mean minimises a sum of squares. The hinge loss has its minimum elsewhere.",
            lambda scores, y, C: C @ (y - scores) / C.sum(),
        ),
        Mistake(
            "cost-returned",
            "You returned the lowest cost. Return the offset that gives it.",
            lambda scores, y, C: _costs(y - scores, scores, y, C).min(),
        ),
        Mistake(
            "positive-corners",
            "You tried only the corners of the positive examples. The negative ones have them too.",
            _best_positive_corner,
        ),
        Mistake(
            "imprecise",
            "Your offset is near a best one. Did you search a grid? Find the exact place.",
            when=lambda got, *case: abs(got - np.clip(got, *_best_offsets(*case))) < 0.06,
        ),
        Mistake(
            "offset-sign",
            "Your answer would be right with the opposite sign. The score is sᵢ + b.",
            when=lambda got, scores, y, C: _is_best(-got, scores, y, C),
        ),
        Mistake(
            "equal-penalties",
            "Your offset would be best if all the penalties were equal. Did you use each Cᵢ?",
            when=lambda got, scores, y, C: _is_best(got, scores, y, np.ones(len(y))),
        ),
    ),
)


def _old_and_new(rng: Generator) -> Iterator[Case]:
    for n, m in ((2, 2), (3, 1), (3, 3), (3, 4), (5, 2), (8, 5)):
        yield _kernel_values(rng, n, m)


def _rows_centred(K: Matrix) -> Matrix:
    return K - K.mean(axis=1, keepdims=True)


centred_kernel = Exercise(
    "centred_kernel",
    points=2,
    example=dict(G=[[1, 2, 3], [2, 4, 6], [3, 6, 9]], K=[[4, 8, 12], [1, 2, 3]]),
    fixed=[
        ([[5, -1], [-1, 2]], [[3, 4]]),
        # K is square, but is not symmetric as G is.
        ([[5, 2, -1], [2, 4, 3], [-1, 3, 9]], [[1, 4, -2], [3, -1, 6], [2, 7, 5]]),
    ],
    draw=_old_and_new,
    answer=lambda G, K: _rows_centred(K - G.mean(axis=0)),
    section=("13-kernels", "The dual only asks for inner products"),
    hint="Multiply out the inner product. Can you write each term with kernel values alone?",
    more_hints=(
        "There are four terms. An inner product with μ is the mean of the inner products with "
        "the n training points.",
        "One term depends only on the row, one only on the column, and one on neither. "
        "A.mean(axis=1, keepdims=True) is a column that holds the mean of each row of A.",
    ),
    mistakes=(
        Mistake(
            "means-of-new-points",
            "You took all your means from K, so you centred the new points on their own mean. "
            "μ comes from the training points alone.",
            lambda G, K: _rows_centred(K - K.mean(axis=0)),
        ),
        Mistake(
            "no-constant",
            "You left out the term ⟨μ, μ⟩.",
            lambda G, K: _rows_centred(K) - G.mean(axis=0),
        ),
        Mistake(
            "constant-sign",
            "The term ⟨μ, μ⟩ has the wrong sign. It comes from two minus signs.",
            lambda G, K: _rows_centred(K) - G.mean(axis=0) - G.mean(),
        ),
        Mistake(
            "columns-only",
            "You subtracted the mean of each column, as for a table of features. "
            "That centres only the new point, and both vectors must be centred.",
            lambda G, K: K - G.mean(axis=0),
        ),
        Mistake(
            "rows-only",
            "You centred only the training point. Subtract μ from the new point too.",
            lambda G, K: _rows_centred(K),
        ),
    ),
)


def _run(
    G: Matrix,
    y: Vector,
    passes: int,
    offset: float = 1,
    is_mistake: Callable[[float, float], bool] = lambda label, score: label * score <= 0,
) -> tuple[Vector, Vector]:
    """Each example's number of mistakes, and the score at each visit."""
    counts, seen = np.zeros(len(y)), []
    for i in list(range(len(y))) * passes:
        seen.append((G[i] + offset) @ (counts * y))
        counts[i] += is_mistake(y[i], seen[-1])
    return counts, np.array(seen)


def _perceptron(G: Matrix, y: Vector, passes: int, K: Matrix, offset: float = 1) -> Vector:
    return (K + offset) @ (_run(G, y, passes, offset)[0] * y)


def _by_prediction(G: Matrix, y: Vector, passes: int, K: Matrix) -> Vector:
    counts, _ = _run(G, y, passes, is_mistake=lambda label, score: (score > 0) != (label > 0))
    return (K + 1) @ (counts * y)


def _first_zero_only(G: Matrix, y: Vector, passes: int, K: Matrix) -> Vector:
    first = iter([True])
    counts, _ = _run(G, y, passes, is_mistake=lambda label, score: next(first, label * score < 0))
    return (K + 1) @ (counts * y)


def _runs(rng: Generator) -> Iterator[Case]:
    for n, m, passes in ((3, 3, 2), (4, 2, 1), (4, 4, 3), (6, 2, 2), (8, 3, 4), (12, 5, 3)):
        while True:
            (G, K), y = _kernel_values(rng, n, m), signs(rng, n)
            counts, scores = _run(G, y, passes)
            # Only the very first score is a tie, and the run ends with b ≠ 0.
            if scores[1:].all() and counts @ y:
                break
        yield G, y, passes, K


kernel_perceptron = Exercise(
    "kernel_perceptron",
    points=2,
    example=dict(
        G=[[4, 1, 0], [1, 1, 1], [0, 1, 4]], y=[1, -1, 1], passes=2, K=[[1, 1, 9], [0.25, 1, 2.25]]
    ),
    fixed=[
        # Small kernel values, so that the offset decides which examples are mistakes.
        (np.eye(3) / 4, [1, 1, -1], 1, [[0.25, 0.125, 0.5], [0.5, 0.25, 0.125]]),
        # A negative example has the score 0, and the next a functional margin between 0 and 1.
        ([[0.25, -0.25, 0], [-0.25, 0.25, 0], [0, 0, 1]], [-1, -1, 1], 1, [[0.5, -0.5, 1]]),
        # The third score is 0 again. G is diagonal, so no way of computing that score rounds it.
        (np.eye(3), [1, -1, 1], 1, [[0.5, 0, 0.25]]),
        # Every pass makes a mistake, and only the first score is 0. K is square, but not symmetric.
        (
            [[5, -7, 5, 4], [-7, 10, -8, -7], [5, -8, 10, 11], [4, -7, 11, 13]],
            [1, 1, -1, 1],
            4,
            [[3, -4, 2, 1], [-2, 4, -8, -10], [3, -6, 12, 15], [-1, 1, 1, 2]],
        ),
    ],
    draw=_runs,
    answer=_perceptron,
    section=("13-kernels", "The dual only asks for inner products"),
    hint="You cannot store w. Write it out after two or three updates. "
    "Which numbers are enough to describe it?",
    more_hints=(
        "w is always a combination of the training points' feature vectors. "
        "Store its n coefficients. What does one update do to them?",
        "The inner product of such a combination with φ(x) needs only kernel values. "
        "For a training point they are in a row of G, and for a new point in a row of K.",
    ),
    mistakes=(
        Mistake(
            "rows-as-features",
            "You used the rows of G as feature vectors. Its entries are already inner products.",
            lambda G, y, passes, K: _perceptron(G @ G, y, passes, K @ G),
        ),
        Mistake(
            "no-offset",
            "You left out b. The perceptron updates it at every mistake.",
            partial(_perceptron, offset=0),
        ),
        Mistake(
            "offset-not-returned",
            "You trained b, but did not add it to the scores of the new points.",
            lambda G, y, passes, K: K @ (_run(G, y, passes)[0] * y),
        ),
        Mistake(
            "offset-not-tested",
            "You left b out of the score that decides whether an example is a mistake.",
            lambda G, y, passes, K: (K + 1) @ (_run(G, y, passes, offset=0)[0] * y),
        ),
        Mistake(
            "never-starts",
            "All your scores are 0. A score of exactly 0 is a mistake too, or nothing changes.",
            lambda G, y, passes, K: np.zeros(len(K)),
        ),
        Mistake(
            "zero-is-negative",
            "You counted a score of 0 as right for a negative example. "
            "It is a mistake for both labels.",
            _by_prediction,
        ),
        Mistake(
            "first-zero-only",
            "You counted a score of 0 as a mistake only at the start. It is one at every step.",
            _first_zero_only,
        ),
        Mistake(
            "one-pass",
            "You made only one pass through the examples.",
            lambda G, y, passes, K: _perceptron(G, y, 1, K),
        ),
        Mistake(
            "signs-returned",
            "You returned the predicted labels. The task asks for the scores.",
            lambda *case: np.where(_perceptron(*case) > 0, 1, -1),
        ),
    ),
)


def _boxes(rng: Generator) -> Iterator[Case]:
    for n, passes in ((2, 3), (3, 1), (3, 2), (4, 3), (6, 2), (8, 5)):
        G = _kernel_values(rng, n)[0] / 4
        yield G, signs(rng, n), int(rng.integers(1, 9)) / 4, passes


def _ascent(
    G: Matrix,
    y: Vector,
    C: float,
    passes: int,
    low: float = 0,
    stays: Callable[[float, float], bool] = lambda old, peak: False,
) -> Vector:
    alpha = np.zeros(len(y))
    for i in list(range(len(y))) * passes:
        peak = alpha[i] + (1 - y[i] * G[i] @ (alpha * y)) / G[i, i]
        if not stays(alpha[i], peak):
            alpha[i] = np.clip(peak, low, C)
    return alpha


def _all_at_once(G: Matrix, y: Vector, C: float, passes: int) -> Vector:
    alpha = np.zeros(len(y))
    for _ in range(passes):
        alpha = np.clip(alpha + (1 - y * (G @ (alpha * y))) / G.diagonal(), 0, C)
    return alpha


coordinate_ascent = Exercise(
    "coordinate_ascent",
    points=2,
    example=dict(G=[[2, 1], [1, 2]], y=[1, -1], C=0.9, passes=2),
    fixed=[
        # The second multiplier is stopped by a C above 1.
        ([[4, -0.5], [-0.5, 0.25]], [-1, 1], 2.5, 1),
        # Without its lower limit, the second multiplier would become negative.
        ([[1, 2, 0], [2, 5, 0], [0, 0, 1]], [1, 1, -1], 2.0, 2),
        # No limit is reached, and every pass changes every multiplier.
        ([[2, 1, -0.5], [1, 4, 2], [-0.5, 2, 2.5]], [-1, 1, -1], 5.0, 4),
        # A multiplier that is 0 after the first pass rises later.
        ([[8, -4, -8], [-4, 5, 3], [-8, 3, 9]], [1, -1, -1], 0.75, 3),
        # In the second pass, the first multiplier falls back to 0, and the third leaves C.
        ([[16, 4, 0, 0], [4, 1, 0, 0], [0, 0, 1, 0.5], [0, 0, 0.5, 1]], [1, 1, -1, -1], 0.875, 2),
    ],
    draw=_boxes,
    answer=_ascent,
    section=("14-smo", "One step"),
    hint="Add t to one multiplier, and keep the others fixed. What kind of function of t is D?",
    more_hints=(
        "It is a parabola. Find its slope at t = 0 and its second derivative, "
        "as lesson 14 does for a pair.",
        "Go to the top of the parabola, or as near to it as the box allows. "
        "Here the slope can be negative, so either end of the box can stop you.",
    ),
    mistakes=(
        Mistake(
            "no-upper-limit",
            "You let a multiplier rise above C.",
            lambda G, y, C, passes: _ascent(G, y, np.inf, passes),
        ),
        Mistake(
            "no-lower-limit",
            "You let a multiplier fall below 0. The box has two ends.",
            partial(_ascent, low=-np.inf),
        ),
        Mistake(
            "clipped-at-the-end",
            "You applied the box only at the end. Every step must stay inside it.",
            lambda G, y, C, passes: np.clip(_ascent(G, y, np.inf, passes, -np.inf), 0, C),
        ),
        Mistake(
            "stays-at-C",
            "You never moved a multiplier again once it reached C. A later pass can lower it.",
            lambda G, y, C, passes: _ascent(G, y, C, passes, stays=lambda old, peak: old == C),
        ),
        Mistake(
            "step-refused",
            "You kept the old value when the top of the parabola was below 0. "
            "The best value in the box is then 0.",
            partial(_ascent, stays=lambda old, peak: peak < 0),
        ),
        Mistake(
            "all-at-once",
            "You computed all the steps of a pass from the same α. "
            "Each step must use the multipliers that the earlier steps left.",
            _all_at_once,
        ),
        Mistake(
            "labels-dropped",
            "You left the labels out of D. Its double sum contains yᵢyⱼ.",
            lambda G, y, C, passes: _ascent(G, abs(y), C, passes),
        ),
        Mistake(
            "signed",
            "You returned the signed multipliers βᵢ = yᵢαᵢ. The task asks for α.",
            lambda G, y, C, passes: y * _ascent(G, y, C, passes),
        ),
        Mistake(
            "one-pass",
            "You made only one pass through the multipliers.",
            lambda G, y, C, passes: _ascent(G, y, C, 1),
        ),
    ),
)


def _two_classes(rng: Generator) -> Iterator[Case]:
    for n in (4, 5, 6, 7, 10):
        yield _kernel_values(rng, n)[0], rng.permutation(np.append([-1, 1], signs(rng, n - 2)))


def _shares(y: Vector, leave_out: bool = True) -> Matrix:
    """Entry [i, k, j] is the weight of example j in the mean of class k, as example i sees it."""
    members = np.array([y < 0, y > 0]) * (1 - leave_out * np.eye(len(y)))[:, None]
    return members / members.sum(axis=2, keepdims=True)


def _to_means(G: Matrix, shares: Matrix) -> Matrix:
    steps = np.eye(len(G))[:, None] - shares
    return ((steps @ G) * steps).sum(axis=2)


def _mean_to_members(G: Matrix, y: Vector) -> Matrix:
    squared = np.add.outer(G.diagonal(), G.diagonal()) - 2 * G
    return (_shares(y) * squared[:, None]).sum(axis=2)


left_out_distances = Exercise(
    "left_out_distances",
    points=2,
    example=dict(G=[[1, 2, 3, 5], [2, 4, 6, 10], [3, 6, 9, 15], [5, 10, 15, 25]], y=[-1, -1, 1, 1]),
    fixed=[
        # The classes are mixed and differ in size. Examples 0 and 3 are the same point.
        (
            [
                [5, -1, 2, 5, 1],
                [-1, 3, 1, -1, -2],
                [2, 1, 6, 2, 3],
                [5, -1, 2, 5, 1],
                [1, -2, 3, 1, 7],
            ],
            [1, -1, 1, 1, -1],
        ),
        # No line holds these four features, as one does in the example.
        ([[4, 1, -2, 0.5], [1, 3, 1, 2], [-2, 1, 5, -1], [0.5, 2, -1, 6]], [-1, 1, 1, -1]),
    ],
    draw=_two_classes,
    answer=lambda G, y: _to_means(G, _shares(y)),
    section=("15-in-practice", "Cross-validation"),
    hint="First forget about leaving out. Multiply out ‖φ(xᵢ) − μ‖², where μ is the mean of some "
    "feature vectors. Which entries of G does each term need?",
    more_hints=(
        "⟨φ(xᵢ), μ⟩ is a mean of inner products. So is ⟨μ, μ⟩, with one for every pair of "
        "members, including each member with itself.",
        "For each example and class, make a Boolean array of the members, without the example. "
        "G[members][:, members] is their own Gram matrix.",
    ),
    mistakes=(
        Mistake(
            "not-left-out",
            "Each example is still part of its own class's mean, so that mean is too near to it.",
            lambda G, y: _to_means(G, _shares(y, leave_out=False)),
        ),
        Mistake(
            "old-count",
            "You removed the example from the sum, but divided by the size of its whole class.",
            lambda G, y: _to_means(G, _shares(y, leave_out=False) * (_shares(y) > 0)),
        ),
        Mistake(
            "mean-of-distances",
            "You averaged the squared distances to the members. The squared distance to their "
            "mean is smaller. ⟨μ, μ⟩ needs the inner products between different members too.",
            _mean_to_members,
        ),
        Mistake(
            "rows-as-features",
            "You used the rows of G as feature vectors. Its entries are already inner products.",
            lambda G, y: _to_means(G @ G, _shares(y)),
        ),
        Mistake(
            "columns-swapped",
            "Your columns are swapped. The negative class comes first.",
            lambda G, y: _to_means(G, _shares(-y)),
        ),
        Mistake(
            "root-taken",
            "You returned the distances. The task asks for their squares.",
            lambda G, y: np.sqrt(abs(_to_means(G, _shares(y)))),
        ),
    ),
)

EXERCISES = (
    cheapest_offset,
    centred_kernel,
    kernel_perceptron,
    coordinate_ascent,
    left_out_distances,
)
