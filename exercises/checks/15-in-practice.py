"""Sheet 15: scaling, folds, validation, and the confusion matrix."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from linclass.encodings import one_hot
from linclass.exercises import Case, Exercise, Labels, Matrix, Mistake, Vector, close
from linclass.exercises.sampling import SIZES, classes

LESSON = "15-in-practice"


def _tables(rng: Generator) -> Iterator[Case]:
    for m, k in ((3, 3), (4, 3), (5, 5), (9, 4)):
        yield (rng.integers(10, 21, (m, k)) / 20,)


def _not_best(row: float, scores: Matrix) -> str | None:
    if row not in range(len(scores)):
        return f"The models are numbered from 0 to {len(scores) - 1}."
    means = scores.mean(axis=1)
    return None if close(means[int(row)], means.max()) else "Another model has a higher mean."


def _varied(rng: Generator, n: int, d: int) -> Matrix:
    """A table with no number twice in a column, so that no standard deviation is 0 by accident."""
    return np.column_stack([rng.choice(np.arange(-20, 21) / 4, n, replace=False) for _ in range(d)])


def _splits(rng: Generator) -> Iterator[Case]:
    for n, d in SIZES[3:]:
        yield _varied(rng, n, d), _varied(rng, n // 2 + 1, d)


def _scaled(X: Matrix, by: Matrix, ddof: int = 0) -> Matrix:
    """X in the units of the table `by`."""
    deviations = by - by.mean(axis=0)
    variances = np.diag(deviations.T @ deviations) / max(len(by) - ddof, 1)
    return (X - by.mean(axis=0)) / np.sqrt(variances + (variances == 0))


def _predictions(rng: Generator) -> Iterator[Case]:
    for n, k in ((3, 4), (6, 2), (8, 3), (20, 4)):
        yield rng.integers(k, size=n), rng.integers(k, size=n), k


def _confusion(true: Labels, predicted: Labels, k: int) -> Matrix:
    return one_hot(true, range(k)).T @ one_hot(predicted, range(k))


def _label_lists(rng: Generator) -> Iterator[Case]:
    for n, n_classes, k in ((6, 2, 3), (12, 3, 4), (23, 4, 5)):
        yield classes(rng, n, n_classes), k


def _unevenness(fold: Vector, k: int) -> int:
    return int(np.ptp([np.sum(fold == f) for f in range(k)]))


def _bad_folds(fold: Vector, labels: Labels, k: int) -> str | None:
    if not np.isin(fold, range(k)).all():
        return f"The folds are numbered from 0 to {k - 1}."
    for name in np.unique(labels):
        if _unevenness(fold[labels == name], k) > 1:
            return f"Class {name} is not shared evenly among your folds."
    return "The sizes of your folds differ by more than 1." if _unevenness(fold, k) > 1 else None


def _only_sizes_uneven(fold: Vector, labels: Labels, k: int) -> bool:
    classes_even = all(_unevenness(fold[labels == name], k) <= 1 for name in np.unique(labels))
    return bool(np.isin(fold, range(k)).all()) and classes_even and _unevenness(fold, k) > 1


def _experiments(rng: Generator) -> Iterator[Case]:
    for n, d, k in ((6, 2, 3), (8, 2, 2), (12, 3, 3)):
        order = rng.permutation(n)
        yield _varied(rng, n, d), 2.0 * (order >= n / 2) - 1, order % k


def _held_out(X: Matrix, y: Vector, fold: Labels, scale: str = "rest", fit: str = "rest") -> Vector:
    """Row by row. The scaling and the fit each see the other folds, or "all" the rows."""
    scores = []
    for i in range(len(X)):
        rows = {"rest": fold != fold[i], "all": np.full(len(X), True)}
        Z = X if scale == "none" else _scaled(X, X[rows[scale]])
        means = np.array([Z[rows[fit] & (y == label)].mean(axis=0) for label in (-1, 1)])
        scores.append(np.diff(2 * means @ Z[i] - (means**2).sum(axis=1))[0])
    return np.array(scores)


select_model = Exercise(
    "select_model",
    points=1,
    example=dict(scores=[[1, 0.6, 0.5], [0.9, 0.9, 0.6], [0.7, 0.7, 0.7]]),
    fixed=[
        ([[0.5, 1], [0.75, 0.75], [0.25, 0.5]],),  # Two are equally good.
        ([[0.9, 0.6], [0.5, 0.7], [0.6, 0.8]],),  # The first is best, because of its first fold.
        # The last is best, but narrowly, and only because of its last fold.
        (
            [
                [0.4, 0.4, 0.4, 0.4],
                [0.1, 0.9, 0.4, 0.1],
                [0.3, 0.2, 0.3, 0.4],
                [0.2, 0.3, 0.3, 0.81],
            ],
        ),
    ],
    draw=_tables,
    answer=lambda scores: np.argsort(-scores.sum(axis=1))[0],
    fault=_not_best,
    section=(LESSON, r"Choosing $C$ and $\sigma$"),
    hint="Each model needs one number that describes all its folds. "
    "Are the folds of one model in a row or in a column of scores?",
    more_hints=(
        "Take the mean of each row. The answer is the position of the largest mean.",
        "scores.mean(axis=1) gives one mean for each row, and np.argmax gives the position "
        "of the largest entry of an array.",
    ),
    mistakes=(
        Mistake(
            "luckiest-fold",
            "You chose the model with the best single fold. Compare the means over all the folds.",
            lambda scores: scores.max(axis=1).argmax(),
        ),
        Mistake(
            "wrong-axis",
            "You found the fold with the highest mean. "
            "The models are the rows: average with axis=1.",
            lambda scores: scores.mean(axis=0).argmax(),
        ),
        Mistake(
            "score-returned",
            "You returned the best mean. Return its position, with argmax.",
            lambda scores: scores.mean(axis=1).max(),
        ),
    ),
)

confusion_matrix = Exercise(
    "confusion_matrix",
    points=2,
    example=dict(true=np.array([0, 0, 0, 1, 2]), predicted=np.array([0, 0, 1, 1, 0]), n_classes=3),
    fixed=[
        (np.array([1, 0, 1, 1, 0, 1]), np.array([0, 1, 1, 0, 0, 0]), 2),
        # Classes 1 and 4 do not occur, and class 3 only as a prediction.
        (np.array([2, 0, 2]), np.array([3, 2, 2]), 5),
    ],
    draw=_predictions,
    answer=_confusion,
    section=(LESSON, "Ten classes, and which get confused"),
    hint="Each example is counted in exactly one entry of the table. "
    "In which row, and in which column?",
    more_hints=(
        "Start from a table of zeros. For each example, add 1 in the row of its true class "
        "and the column of its prediction.",
        "np.zeros((n_classes, n_classes), dtype=int) makes the table. "
        "In a loop, zip(true, predicted) gives the row and the column of each example.",
    ),
    mistakes=(
        Mistake(
            "transposed",
            "Your table is transposed. The row is the true class, and the column the prediction.",
            lambda *case: _confusion(*case).T,
        ),
        Mistake(
            "counted-once",
            "You counted each pair of classes at most once, as table[true, predicted] += 1 does. "
            "Use a loop, or np.add.at.",
            lambda *case: _confusion(*case) > 0,
        ),
    ),
)

standardise = Exercise(
    "standardise",
    points=2,
    example=dict(train=[[0, 10], [2, 50]], test=[[3, 20], [1, 70]]),
    fixed=[
        # Constant columns. With two or four rows, every formula finds their spread to be exactly 0.
        ([[1, 5], [3, 5]], [[2, 7], [5, 4]]),
        ([[-3, 2], [-3, 2.5], [-3, 3], [-3, 2]], [[-1, 4], [-6, 1]]),  # And a spread below 1.
        ([[1, -4, 3], [2, 5, 9], [6, -7, 4]], [[4, 2, -1], [-2, 3, 6], [7, -5, 2], [3, 8, 5]]),
    ],
    draw=_splits,
    answer=lambda train, test: (_scaled(train, train), _scaled(test, train)),
    section=(LESSON, "Fill in missing values, and standardise"),
    hint="The same numbers are used to scale both tables. "
    "How many means and standard deviations are needed, and from which rows?",
    more_hints=(
        "For each column j of train, find the mean mⱼ and the standard deviation sⱼ. "
        "In both tables, replace xⱼ by (xⱼ − mⱼ) / sⱼ, with 1 in place of any sⱼ = 0.",
        "train.mean(axis=0) and s = train.std(axis=0) give one number for each column. "
        "np.where(s == 0, 1, s) replaces the zeros.",
    ),
    mistakes=(
        Mistake(
            "test-by-itself",
            "You scaled the test rows by their own means and standard deviations. "
            "Use those of the training rows for both tables.",
            lambda train, test: (_scaled(train, train), _scaled(test, test)),
        ),
        Mistake(
            "test-leaks",
            "You took the means and standard deviations of both tables together. "
            "Take them from the training rows only.",
            lambda train, test: tuple(_scaled(X, np.vstack([train, test])) for X in (train, test)),
        ),
        Mistake(
            "divided-by-n-minus-1",
            "You divided the variance by n − 1. Use np.std without ddof, so that it divides by n.",
            lambda train, test: (_scaled(train, train, 1), _scaled(test, train, 1)),
        ),
        Mistake(
            "constant-column",
            "One column of train is constant, and your answer holds NaN. "
            "Did you divide by its standard deviation, 0? Divide that column by 1.",
            when=lambda got, train, test: np.isnan(got[0]).any() and not train.std(axis=0).all(),
        ),
    ),
)

assign_folds = Exercise(
    "assign_folds",
    points=2,
    example=dict(labels=np.array([0, 0, 0, 1, 1, 1]), k=3),
    fixed=[
        (np.array([0, 1, 0, 1]), 2),
        (np.array([0, 1, 2, 0, 1, 2, 0, 1, 2]), 2),  # Every class has a row left over.
        (np.array([2, 0, 2, 1, 2, 0]), 3),  # Two classes are too small to reach every fold.
        (np.array([1, 3, 1, 1, 2, 2, 0, 0, 3, 3]), 4),
    ],
    draw=_label_lists,
    answer=lambda labels, k: np.argsort(np.argsort(labels, kind="stable")) % k,
    fault=_bad_folds,
    section=(LESSON, "Look at the table first"),
    hint="If the rows go to the folds 0, 1, …, k − 1, 0, 1, …, the sizes differ by at most 1. "
    "In which order must the rows come, so that the same is true for each class?",
    more_hints=(
        "Sort the rows by class, and give them their folds in that order. "
        "When a new class begins, continue with the next fold.",
        "order = np.argsort(labels) lists the rows class by class. "
        "Row order[i] gets the fold i % k.",
    ),
    mistakes=(
        Mistake(
            "labels-ignored",
            "The sizes of your folds are right, but their counts of one class differ by more than "
            "1. Did you sort the rows by class first, and then put each fold number back in its "
            "original row?",
            when=lambda got, labels, k: not _bad_folds(got, 0 * labels, k),
        ),
        Mistake(
            "deal-restarted",
            "Each class is shared correctly, but the sizes of your folds differ by more than 1. "
            "Did you start again at fold 0 for each class? Continue with the next fold instead.",
            when=_only_sizes_uneven,
        ),
    ),
)

held_out_scores = Exercise(
    "held_out_scores",
    points=3,
    example=dict(X=[[0], [2], [1], [5]], y=[-1, 1, -1, 1], fold=np.array([0, 0, 1, 1])),
    fixed=[
        # The classes differ in size, and so do the folds, whose rows are not together.
        ([[1, 4], [3, -1], [-2, 2], [5, 0], [0, 6]], [1, -1, 1, 1, -1], np.array([1, 0, 0, 1, 1])),
        # Four folds, some with a single class. The second feature has a spread below 1.
        (
            [[2, 0.5, 3], [-3, 1, 8], [7, 0.25, -2], [4, 1.5, 5], [-1, 0.75, 1], [5, 2, -4]],
            [-1, 1, -1, 1, 1, -1],
            np.array([2, 0, 1, 0, 2, 3]),
        ),
    ],
    draw=_experiments,
    answer=_held_out,
    section=(LESSON, "Cross-validation"),
    hint="Each fold needs its own model. "
    "Which numbers does the model learn from data, and which rows may it use for them?",
    more_hints=(
        "For each fold, standardise with the statistics of the other rows, and find μ₋ and "
        "μ₊ from those rows after scaling. Then score the scaled rows of the fold.",
        "With held = (fold == k), standardise(X[~held], X[held]) scales both parts, and "
        "y[~held] holds the training labels. "
        "Assigning to scores[held] puts the results in the right rows.",
    ),
    mistakes=(
        Mistake(
            "scaled-before-splitting",
            "You standardised the whole table once, so each fold helped to scale itself. "
            "For each fold, take the means and standard deviations from the other rows.",
            lambda X, y, fold: _held_out(X, y, fold, scale="all"),
        ),
        Mistake(
            "fitted-on-everything",
            "You fitted on all the rows, so each point helped to score itself. Leave its fold out.",
            lambda X, y, fold: _held_out(X, y, fold, scale="all", fit="all"),
        ),
        Mistake(
            "not-scaled",
            "You did not standardise. For each fold, scale the rows before you find μ₋ and μ₊.",
            lambda X, y, fold: _held_out(X, y, fold, scale="none"),
        ),
        Mistake(
            "negated",
            "Your scores have the wrong sign. "
            "They must be positive nearer to the mean of class +1.",
            lambda *case: -_held_out(*case),
        ),
    ),
)

EXERCISES = (select_model, confusion_matrix, standardise, assign_folds, held_out_scores)
