"""Sheet 5: the argmax, its pairwise boundaries, ambiguous claims, and votes."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from linclass import multiclass
from linclass.discriminants import ArgmaxDiscriminant
from linclass.exercises import (
    Case,
    Exercise,
    Labels,
    Matrix,
    Mistake,
    Vector,
    close,
    same_direction,
)
from linclass.exercises.sampling import (
    SIZES,
    numbers,
)

LESSON = "05-multiclass"
SCORES = dict(W=[[1, 0], [0, 1], [-1, -1]], b=[0, 1, 2])


def _discriminants(rng: Generator) -> Iterator[Case]:
    for (n, d), k in zip(SIZES, (2, 3, 3, 3, 3, 4, 2, 5, 4), strict=True):
        while True:
            case = numbers(rng, k, d, reach=2), numbers(rng, k), numbers(rng, n, d)
            scores = _scores(*case)
            # No ties by accident, and no scores whose probabilities are rounded to 0 or 1.
            if np.diff(np.sort(scores)).all() and abs(scores).max() <= 25:
                break
        yield case


def _scores(W: Matrix, b: Vector, X: Matrix) -> Matrix:
    return ArgmaxDiscriminant(W, b).decision_function(X)


def _class_pairs(rng: Generator) -> Iterator[Case]:
    for W, b, _ in _discriminants(rng):
        j, k = rng.choice(len(W), 2, replace=False).tolist()
        if not np.array_equal(W[j], W[k]):
            yield W, b, j, k


def _boundary(W: Matrix, b: Vector, j: int, k: int) -> tuple[Vector, float]:
    h = ArgmaxDiscriminant(W, b).boundary(j, k)
    return h.w, h.b


def _not_boundary(got: tuple[Vector, float], W: Matrix, b: Vector, j: int, k: int) -> str | None:
    right = same_direction(_boundary(W, b, j, k), got)
    return None if right else "Your score is not a positive multiple of fⱼ(x) − fₖ(x)."


def _claims(rng: Generator) -> Iterator[Case]:
    for n, k in ((3, 2), (3, 3), (6, 3), (8, 4)):
        yield (numbers(rng, n, k),)


def _duels(rng: Generator) -> Iterator[Case]:
    for n, k in ((2, 3), (3, 3), (2, 4), (4, 4), (3, 5)):
        yield numbers(rng, n, k * (k - 1) // 2), k


def _tallies(rng: Generator) -> Iterator[Case]:
    for duels, k in _duels(rng):
        yield (multiclass.count_votes(np.array(duels), k),)


def _elected(votes: Matrix) -> tuple[Labels, Labels]:
    ranked = np.sort(votes)
    return np.argsort(-votes, kind="stable")[:, 0], ranked[:, -1] == ranked[:, -2]


argmax_class = Exercise(
    "argmax_class",
    points=1,
    example=dict(**SCORES, X=[[4, 1], [0, 0], [-9, 12]]),
    fixed=[
        ([[1], [2]], [1, 0], [[1], [-3]]),  # The first point is a tie.
        # Every score is negative.
        ([[2, -1], [-0.5, 3], [1, 0.5]], [-6, -9, -5], [[2, 1], [-2, 2], [1, 1.5], [0.5, -2]]),
        ([[3, -2], [-1, 4], [2, 0.5], [-2, -3]], [-0.25, 2, -3, 5.5], [[1, 0.25], [2, 3]]),
        ([[2, -1, 3], [-3, 2, 0.5]], [-2, 4], [[2, 3, 1], [1, 2, 3], [3, 2, -2]]),
    ],
    draw=_discriminants,
    answer=lambda W, b, X: ArgmaxDiscriminant(W, b).predict(X),
    section=(LESSON, "Let the largest score win"),
    hint="Think of a table of scores, with a row for each point and a column for each class. "
    "Where in a row is the answer?",
    more_hints=(
        "Row i and column k of the table hold ⟨wₖ, xᵢ⟩ + bₖ. "
        "For each row, return the position of its largest entry.",
        "X @ W.T + b is that table, with shape (n, K). "
        "np.argmax with axis=1 searches each row, and takes the first of equal entries.",
    ),
    mistakes=(
        Mistake(
            "score-returned",
            "You returned the largest score. Return its position, with argmax.",
            lambda *case: _scores(*case).max(axis=1),
        ),
        Mistake(
            "wrong-axis",
            "You found the best point for each class. "
            "For the best class of each point, use axis=1.",
            lambda *case: _scores(*case).argmax(axis=0),
        ),
        Mistake(
            "no-offset",
            "You left out the offsets b.",
            lambda W, b, X: _scores(W, 0 * b, X).argmax(axis=1),
        ),
    ),
)

pair_boundary = Exercise(
    "pair_boundary",
    points=2,
    example=dict(**SCORES, j=0, k=2),
    fixed=[
        ([[2, -3], [4, 0.5], [-1, 5]], [3, -2, 1.5], 1, 0),
        ([[2, -1, 3], [-3, 2, 0.5], [5, 4, -2], [1, -4, 6]], [-2, 7, 4.5, 3], 1, 2),
    ],
    draw=_class_pairs,
    answer=_boundary,
    fault=_not_boundary,
    section=(LESSON, "Where two regions meet"),
    hint="Class j beats class k where fⱼ(x) > fₖ(x). Which single score is positive exactly there?",
    more_hints=(
        "Write fⱼ(x) − fₖ(x) as an inner product with x, plus a number. "
        "The vector in the inner product is the normal, and the number is the offset.",
        "fⱼ(x) − fₖ(x) = ⟨wⱼ − wₖ, x⟩ + (bⱼ − bₖ). In NumPy, wⱼ is the row W[j], and bⱼ is b[j].",
    ),
    mistakes=(
        Mistake(
            "sides-swapped",
            "You used fₖ(x) − fⱼ(x), which is positive where k wins. Use fⱼ(x) − fₖ(x).",
            lambda W, b, j, k: _boundary(W, b, k, j),
        ),
        Mistake(
            "offset-sign",
            "You used bₖ − bⱼ. Subtract the offsets in the same order as the weights: bⱼ − bₖ.",
            lambda W, b, j, k: _boundary(W, -b, j, k),
        ),
    ),
)

ambiguous_claims = Exercise(
    "ambiguous_claims",
    points=2,
    example=dict(scores=[[2, -1, -3], [1, 0.5, -2], [-1, -1, -4]]),
    fixed=[
        ([[0, 1], [0, -1]],),
        ([[-2, -3, -0.5, 0.25], [2, -4, 3, 0.5], [-3, 4, -2, 2]],),
    ],
    draw=_claims,
    answer=lambda scores: np.count_nonzero(np.maximum(scores, 0), axis=1) != 1,
    section=(LESSON, "One against the rest"),
    hint="How many classes must claim a point for its class to be clear?",
    more_hints=(
        "Count the positive scores in each row; a score of exactly 0 is not a claim. "
        "A point is undecided unless its count is exactly 1.",
        "True counts as 1 in a sum, so (scores > 0).sum(axis=1) is the number of claims on each "
        "point.",
    ),
    mistakes=(
        Mistake(
            "unclaimed-missed",
            "You found only the points that several classes claim. "
            "A point that no class claims is ambiguous too.",
            lambda scores: (scores > 0).sum(axis=1) > 1,
        ),
        Mistake(
            "overlap-missed",
            "You found only the points that no class claims. "
            "A point that several classes claim is ambiguous too.",
            lambda scores: scores.max(axis=1) <= 0,
        ),
        Mistake(
            "zero-claims",
            "You counted a score of exactly 0 as a claim. Compare with >, not >=.",
            lambda scores: (scores < 0).sum(axis=1) != scores.shape[1] - 1,
        ),
    ),
)

count_votes = Exercise(
    "count_votes",
    points=3,
    example=dict(duels=[[2, 1, -3], [-1, 4, -0.5]], n_classes=3),
    fixed=[
        ([[0], [1]], 2),
        # With four classes, the order of the pairs matters.
        ([[0.5, -2, 3, -4, -0.25, 2], [-3, 2, -5, 0, 4, 0.25]], 4),
    ],
    draw=_duels,
    answer=multiclass.count_votes,
    section=(LESSON, "One against one"),
    hint="For each point, each column of duels gives exactly one vote. "
    "Which two classes can receive it?",
    more_hints=(
        "Start from a table of zeros, and loop over j, and inside that over k > j. Each pair uses "
        "the next column of duels, and adds 1 to class k or to class j in every row.",
        "enumerate(itertools.combinations(range(n_classes), 2)) gives each column number c with "
        "its pair (j, k); import itertools first. Then votes[:, k] += duels[:, c] > 0 adds the "
        "votes for k.",
    ),
    mistakes=(
        Mistake(
            "sides-swapped",
            "You gave the votes to the losers. "
            "A positive score is a vote for k, the second of the pair.",
            lambda duels, k: k - 1 - multiclass.count_votes(duels, k),
        ),
        Mistake(
            "negative-to-second",
            "You gave the vote to k, the second of the pair, for a negative score. "
            "Give it to k for a positive score.",
            lambda duels, k: multiclass.count_votes(-duels, k),
        ),
        Mistake(
            "tie-to-second",
            "You gave the vote to k for a score of exactly 0. "
            "That vote belongs to j, so compare with >, not >=.",
            lambda duels, k: multiclass.count_votes(1.0 * (duels >= 0), k),
        ),
        Mistake(
            "vote-lost",
            "A row of your answer does not add up to K(K − 1)/2, the number of pairs. "
            "Does each pair give exactly one vote, even when its score is 0?",
            when=lambda got, duels, k: not close(got.sum(axis=1), duels.shape[1]),
        ),
    ),
)

elect = Exercise(
    "elect",
    points=2,
    example=dict(votes=[[0, 2, 1], [1, 1, 1]]),
    fixed=[
        ([[1, 0], [0, 1]],),
        ([[3, 1, 1, 1], [0, 2, 2, 2], [1, 1, 2, 2]],),
        ([[2, 1, 1, 2], [1, 1, 1, 3], [2, 0, 3, 1], [2, 2, 1, 1]],),  # A later class ends a tie.
        ([[1, 2, 3, 2, 2], [4, 0, 2, 1, 3]],),  # A class can lose a duel, and still lead alone.
    ],
    draw=_tallies,
    answer=_elected,
    section=(LESSON, "One against one"),
    hint="Ask two questions about each row: "
    "which class is the first to have the most votes, and how many classes have that many?",
    more_hints=(
        "Compare each row with its own maximum, and count the classes that reach it. "
        "The row is tied if more than one does.",
        "votes == votes.max(axis=1, keepdims=True) is True for the classes with the most votes in "
        "each row. np.argmax takes the first of equal entries.",
    ),
    mistakes=(
        Mistake(
            "tie-to-last",
            "You chose the last of the tied classes. Choose the one with the smallest number.",
            lambda votes: (votes.shape[1] - 1 - votes[:, ::-1].argmax(axis=1), _elected(votes)[1]),
        ),
        Mistake(
            "all-equal-only",
            "You reported a tie only when all the classes have equal votes. "
            "It is enough that two classes share the most votes.",
            lambda votes: (_elected(votes)[0], np.ptp(votes, axis=1) == 0),
        ),
        Mistake(
            "losers-tied",
            "You counted a tie among the losers. Only a tie for first place matters.",
            lambda votes: (_elected(votes)[0], (np.diff(np.sort(votes)) == 0).any(axis=1)),
        ),
    ),
)

EXERCISES = (argmax_class, pair_boundary, ambiguous_claims, count_votes, elect)
