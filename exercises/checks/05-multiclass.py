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

SCORES = dict(W=[[1, 0], [0, 1], [-1, -1]], b=[0, 1, 2])


def _discriminants(rng: Generator) -> Iterator[Case]:
    yield [[1], [2]], [1, 0], [[1], [-3]]
    for (n, d), k in zip(SIZES, (2, 3, 3, 3, 3, 4, 2, 5, 4), strict=True):
        yield numbers(rng, k, d), numbers(rng, k), numbers(rng, n, d)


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
    yield ([[0, 1], [0, -1]],)
    for n, k in ((3, 2), (3, 3), (6, 3), (8, 4)):
        yield (numbers(rng, n, k),)


def _duels(rng: Generator) -> Iterator[Case]:
    yield [[0], [1]], 2
    for n, k in ((2, 3), (3, 3), (2, 4), (4, 4), (3, 5)):
        yield numbers(rng, n, k * (k - 1) // 2), k


def _tallies(rng: Generator) -> Iterator[Case]:
    yield ([[3, 1, 1, 1], [0, 2, 2, 2], [1, 1, 2, 2]],)
    for duels, k in _duels(rng):
        yield (multiclass.count_votes(np.array(duels), k),)


def _elected(votes: Matrix) -> tuple[Labels, Labels]:
    ranked = np.sort(votes)
    return np.argsort(-votes, kind="stable")[:, 0], ranked[:, -1] == ranked[:, -2]


argmax_class = Exercise(
    "argmax_class",
    points=1,
    example=dict(**SCORES, X=[[4, 1], [0, 0], [-9, 12]]),
    draw=_discriminants,
    answer=lambda W, b, X: ArgmaxDiscriminant(W, b).predict(X),
    hint="X @ W.T + b has a row for each point. Find the position of the largest in each row.",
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
    draw=_class_pairs,
    answer=_boundary,
    fault=_not_boundary,
    hint="Write out fⱼ(x) − fₖ(x), and collect what multiplies x and what does not.",
    mistakes=(
        Mistake(
            "sides-swapped",
            "Your boundary is right, but positive where k wins. Subtract k's numbers from j's.",
            lambda W, b, j, k: _boundary(W, b, k, j),
        ),
        Mistake(
            "offset-sign",
            "You subtracted the offsets in the opposite order to the weights.",
            lambda W, b, j, k: _boundary(W, -b, j, k),
        ),
    ),
)

ambiguous_claims = Exercise(
    "ambiguous_claims",
    points=2,
    example=dict(scores=[[2, -1, -3], [1, 0.5, -2], [-1, -1, -4]]),
    draw=_claims,
    answer=lambda scores: np.count_nonzero(np.maximum(scores, 0), axis=1) != 1,
    hint="Count the positive scores in each row. Only a count of exactly 1 is a clear answer.",
    mistakes=(
        Mistake(
            "unclaimed-missed",
            "You found the points claimed twice. A point that no class claims is ambiguous too.",
            lambda scores: (scores > 0).sum(axis=1) > 1,
        ),
        Mistake(
            "overlap-missed",
            "You found the unclaimed points. A point that several classes claim is ambiguous too.",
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
    draw=_duels,
    answer=multiclass.count_votes,
    hint="Loop over j, and inside that over k > j. Move on by one column of duels for each pair.",
    mistakes=(
        Mistake(
            "sides-swapped",
            "You gave the votes to the losers. "
            "A positive score is a vote for k, the second of the pair.",
            when=lambda got, duels, k: close(got, k - 1 - multiclass.count_votes(duels, k)),
        ),
        Mistake(
            "tie-to-second",
            "A score of exactly 0 is a vote for j, the first of the pair.",
            lambda duels, k: multiclass.count_votes(1.0 * (duels >= 0), k),
        ),
        Mistake(
            "vote-lost",
            "Each duel gives exactly one vote, so a row must add up to K(K − 1)/2. Yours does not.",
            when=lambda got, duels, k: not close(got.sum(axis=1), duels.shape[1]),
        ),
    ),
)

elect = Exercise(
    "elect",
    points=2,
    example=dict(votes=[[0, 2, 1], [1, 1, 1]]),
    draw=_tallies,
    answer=_elected,
    hint="Compare each row with its own maximum, and count how many classes reach it.",
    mistakes=(
        Mistake(
            "tie-to-last",
            "You gave a tie to the last of the leaders. The rule gives it to the first.",
            lambda votes: (votes.shape[1] - 1 - votes[:, ::-1].argmax(axis=1), _elected(votes)[1]),
        ),
        Mistake(
            "all-equal-only",
            "You noticed a tie only when all classes are level. Two leaders are enough.",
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
