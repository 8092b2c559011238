"""Sheet 3: codes for labels, predictions, and the perceptron."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from linclass import discriminants, encodings
from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector
from linclass.exercises.sampling import (
    classes,
    hyperplanes,
    labelled,
    number,
    numbers,
)
from linclass.geometry import Hyperplane

LESSON = "03-classification"


def _two_labels(rng: Generator) -> Iterator[Case]:
    for n in (3, 4, 6, 9):
        yield (rng.choice(np.arange(-3, 10), 2, replace=False)[classes(rng, n, 2)],)


def _class_numbers(rng: Generator) -> Iterator[Case]:
    for n, k in ((2, 2), (3, 2), (3, 3), (4, 5), (8, 4)):
        yield rng.integers(k, size=n), k


def _named(rng: Generator) -> Iterator[Case]:
    for w, b, X in hyperplanes(rng):
        while not _scores(w, b, X).all():
            b = number(rng)
        yield w, b, X, rng.choice(10, 2, replace=False)
    # In a tie, ‖w‖ is a power of two, so that the score is still exactly 0 after normalising.
    for sizes in ([2], [0, 2], [0.5, 0, 0], [1, 1, 1, 1]):
        w, X = rng.choice([-1.0, 1.0], len(sizes)) * sizes, numbers(rng, 3, len(sizes))
        yield w, float(-X[-1] @ w), X, rng.choice(10, 2, replace=False)


def _scores(w: Vector, b: float, X: Matrix) -> Vector:
    return Hyperplane(w, b).decision_function(X)


def _examples(rng: Generator) -> Iterator[Case]:
    for w, b, X, y in labelled(rng):
        while w @ X[0] + b == 0:
            b = number(rng)
        yield w, b, X[0], float(y[0])


def _updated(w: Vector, b: float, x: Vector, y: float, wrong: bool) -> tuple[Vector, float]:
    theta = np.append(w, b) + wrong * y * np.append(x, 1)
    return theta[:-1], theta[-1]


def _is_mistake(w: Vector, b: float, x: Vector, y: float) -> bool:
    return bool(np.sign(w @ x + b) != y)


def _training_sets(rng: Generator) -> Iterator[Case]:
    for k, (_, _, X, y) in enumerate(labelled(rng)):
        passes = 1 + k % 4
        while _meets_a_tie(X, y, passes):
            X = numbers(rng, *X.shape)
        yield X, y, passes


def _meets_a_tie(X: Matrix, y: Vector, passes: int) -> bool:
    """Whether training meets a score of 0 with w ≠ 0, which rounding could give either sign."""
    w, b = np.zeros(X.shape[1]), 0.0
    for x, label in passes * list(zip(X, y, strict=True)):
        if w.any() and w @ x + b == 0:
            return True
        w, b = _updated(w, b, x, label, _is_mistake(w, b, x, label))
    return False


def _trained(X: Matrix, y: Vector, passes: int) -> tuple[Vector, float]:
    return discriminants.perceptron(X, y, passes)[:2]


plus_minus = Exercise(
    "plus_minus",
    points=1,
    example=dict(labels=np.array([7, 3, 3, 7])),
    fixed=[
        (np.array([0, 1]),),
        (np.array([1, 0]),),
        (np.array([0, -3]),),
        # A label that is already 1 or −1 has to change. A set lists 8 before 1.
        (np.array([8, 1, 8]),),
        (np.array([-2, -2, -1, -2, -2]),),
    ],
    draw=_two_labels,
    answer=encodings.plus_minus,
    section=(LESSON, "Three ways to write a label"),
    hint="The two labels can be any whole numbers, in any order. "
    "How can the larger one be found from the array itself?",
    more_hints=(
        "Find the largest value in labels. "
        "Entries that equal it become +1, and all the others become −1.",
        "labels == labels.max() is True at the larger label. "
        "np.where turns True and False into two values of your choice.",
    ),
    mistakes=(
        Mistake(
            "first-seen-positive",
            "You gave +1 to the label that comes first. "
            "Give it to the larger label, whatever the order is.",
            lambda labels: 2 * (labels == labels[0]) - 1,
        ),
        Mistake(
            "zero-one-assumed",
            "You used 2t − 1, which works only for the labels 0 and 1. "
            "Here the labels can be any two whole numbers.",
            lambda labels: 2 * labels - 1,
        ),
        Mistake(
            "zero-one-returned",
            "You returned 1 and 0, or True and False. The smaller label must become −1.",
            encodings.zero_one,
        ),
    ),
)

one_hot = Exercise(
    "one_hot",
    points=2,
    example=dict(labels=np.array([2, 0, 1, 2]), n_classes=3),
    fixed=[(np.array([1, 0]), 3), (np.array([1, 1, 0]), 2), (np.array([3, 1, 3]), 4)],
    draw=_class_numbers,
    answer=lambda labels, k: encodings.one_hot(labels, range(k)),
    section=(LESSON, "Three ways to write a label"),
    hint="Each label becomes one row. How long is that row, and where is its only 1?",
    more_hints=(
        "Start from a table of zeros with n rows and n_classes columns. "
        "In row i, put a 1 in column labels[i].",
        "Row k of np.eye(n_classes) is the code of class k. "
        "An array of whole numbers, used as an index, picks many rows at once.",
    ),
    mistakes=(
        Mistake(
            "columns-from-data",
            "You counted the classes in the data. "
            "A class can be absent, and still needs its column.",
            lambda labels, k: encodings.one_hot(labels, range(labels.max() + 1)),
        ),
        Mistake(
            "transposed",
            "Your table is transposed. It needs a row for each example.",
            lambda labels, k: encodings.one_hot(labels, range(k)).T,
        ),
        Mistake(
            "counted-from-one",
            "You put each 1 one column too far to the left. The classes are numbered from 0.",
            lambda labels, k: encodings.one_hot((labels - 1) % k, range(k)),
        ),
    ),
)

predict = Exercise(
    "predict",
    points=2,
    example=dict(w=[3, 4], b=-20, X=[[2, 6], [2, 1], [4, 2]], classes=np.array([3, 7])),
    fixed=[
        # The scores are small, and replacing 0 and then 1 by their labels would merge the classes.
        ([0.5, -0.25], 0.75, [[-2, -0.5], [2, 6], [-3, -4]], np.array([1, 0])),
        ([2, -3, 4], 5, [[-2, 3, 1], [3, 2, -2], [-3, 2, 2], [2, 4, 3]], np.array([8, 5])),
    ],
    draw=_named,
    answer=lambda w, b, X, names: names[1 * (_scores(w, b, X) > 0)],
    section=(LESSON, "Three ways to write a label"),
    hint="There are two steps: "
    "which side of the hyperplane is a point on, and which label belongs to that side?",
    more_hints=(
        "Compute the score ⟨w, x⟩ + b of each row, and test whether it is positive. "
        "A score of exactly 0 is not, so it gets classes[0].",
        "X @ w + b > 0 tests all the rows at once. "
        "np.where(test, first, second) takes first where the test is True, and second elsewhere.",
    ),
    mistakes=(
        Mistake(
            "signs-returned",
            "You returned +1 and −1. Translate them back into the labels in classes.",
            lambda w, b, X, names: 2 * (_scores(w, b, X) > 0) - 1,
        ),
        Mistake(
            "tie-to-second",
            "You returned classes[1] for a score of exactly 0. Compare with >, not >=.",
            lambda w, b, X, names: names[1 * (_scores(w, b, X) >= 0)],
        ),
        Mistake(
            "classes-swapped",
            "You swapped the classes. A positive score means classes[1].",
            lambda w, b, X, names: names[1 * (_scores(w, b, X) <= 0)],
        ),
    ),
)

perceptron_update = Exercise(
    "perceptron_update",
    points=2,
    example=dict(w=[-2, -1], b=-1, x=[-1, 0], y=-1),
    fixed=[
        ([1, 1], 0, [2, 1], 1),
        ([0, 0], 0, [2, 1], -1),
        ([0, 0], 0, [2, 1], 1),
        ([0, 2], -2, [3, 1], -1),  # A tie that is exact even after normalising.
        ([2, -3], -5, [4, 2], 1),  # Only b makes this a mistake.
        ([2, 3], -4.5, [-1, 2], -1),  # Only b makes this right, and narrowly.
        ([2, -3, 4], 0.75, [-2, 0.5, 1.25], -1),
    ],
    draw=_examples,
    answer=lambda w, b, x, y: _updated(w, b, x, y, _is_mistake(w, b, x, y)),
    section=(LESSON, "The perceptron"),
    hint="The perceptron learns only from mistakes. "
    "What does the sign of label times score say about a point?",
    more_hints=(
        "Compute y times the score once, from the old w and b. "
        "If it is negative or exactly 0, both w and b change; otherwise neither does.",
        "The test is y * (w @ x + b) <= 0. "
        "w + y * x makes a new array, while w += y * x would change the given one.",
    ),
    mistakes=(
        Mistake(
            "tie-ignored",
            "You made no update for a score of exactly 0. "
            "It counts as a mistake, so compare with <=, not <.",
            lambda w, b, x, y: _updated(w, b, x, y, y * (w @ x + b) < 0),
        ),
        Mistake(
            "always-updates",
            "You updated on a point that was already right. Only a mistake changes (w, b).",
            lambda w, b, x, y: _updated(w, b, x, y, True),
        ),
        Mistake(
            "offset-not-updated",
            "You updated w but not b. Add y to b in the same step.",
            lambda w, b, x, y: (_updated(w, b, x, y, _is_mistake(w, b, x, y))[0], b),
        ),
    ),
)

perceptron = Exercise(
    "perceptron",
    points=3,
    example=dict(X=[[2, 1], [-1, 0], [2, 6]], y=[-1, -1, 1], passes=1),
    fixed=[
        ([[1], [3]], [-1, 1], 2),
        ([[1], [3]], [-1, 1], 20),
        # No line separates these, and one pass changes b but not w.
        ([[-2, -2], [2, 1], [4, 3], [3, 1]], [1, -1, 1, 1], 4),
        ([[0.5, 3], [0.5, 4], [3, 4]], [1, -1, 1], 25),  # Many passes are needed.
        ([[2, -1, 3], [3, 0.5, 2], [-1, 2, 4]], [1, -1, 1], 2),
    ],
    draw=_training_sets,
    answer=_trained,
    section=(LESSON, "The perceptron"),
    hint="Training repeats the step of the previous exercise. "
    "Which w and b should each step start from?",
    more_hints=(
        "Set w and b to zero once, before two loops: an outer one over the passes, and an inner "
        "one over the rows. Each update starts from the result of the one before it.",
        "np.zeros(X.shape[1]) is the first w, and zip(X, y) pairs each row x with its label. "
        "One step is w, b = perceptron_update(w, b, x, label).",
    ),
    mistakes=(
        Mistake(
            "single-pass",
            "You made only one pass, or began each pass from zero. "
            "Start each pass from the (w, b) of the pass before it.",
            lambda X, y, passes: _trained(X, y, 1),
        ),
        Mistake(
            "pass-missing",
            "You made one pass too few. range(passes) runs exactly that many times.",
            lambda X, y, passes: _trained(X, y, passes - 1),
        ),
    ),
)

EXERCISES = (plus_minus, one_hot, predict, perceptron_update, perceptron)
