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
)
from linclass.geometry import Hyperplane


def _two_labels(rng: Generator) -> Iterator[Case]:
    yield (np.array([0, 1]),)
    yield (np.array([1, 0]),)
    for n in (3, 4, 6, 9):
        yield (rng.choice(np.arange(-3, 10), 2, replace=False)[classes(rng, n, 2)],)


def _class_numbers(rng: Generator) -> Iterator[Case]:
    yield np.array([1, 0]), 3
    for n, k in ((2, 2), (3, 2), (3, 3), (4, 5), (8, 4)):
        yield rng.integers(k, size=n), k


def _named(rng: Generator) -> Iterator[Case]:
    for w, b, X in hyperplanes(rng):
        names = rng.choice(10, 2, replace=False)
        yield w, b, X, names
        yield w, float(-X[-1] @ w), X, names


def _scores(w: Vector, b: float, X: Matrix) -> Vector:
    return Hyperplane(w, b).decision_function(X)


def _examples(rng: Generator) -> Iterator[Case]:
    yield [1, 1], 0, [2, 1], 1
    yield [0, 0], 0, [2, 1], -1
    yield [0, 0], 0, [2, 1], 1
    for w, b, X, y in labelled(rng):
        yield w, b, X[0], float(y[0])


def _updated(w: Vector, b: float, x: Vector, y: float, wrong: bool) -> tuple[Vector, float]:
    theta = np.append(w, b) + wrong * y * np.append(x, 1)
    return theta[:-1], theta[-1]


def _is_mistake(w: Vector, b: float, x: Vector, y: float) -> bool:
    return bool(np.sign(w @ x + b) != y)


def _training_sets(rng: Generator) -> Iterator[Case]:
    yield [[1], [3]], [-1, 1], 2
    yield [[1], [3]], [-1, 1], 20
    for k, (_, _, X, y) in enumerate(labelled(rng)):
        yield X, y, 1 + k % 4


def _trained(X: Matrix, y: Vector, passes: int) -> tuple[Vector, float]:
    return discriminants.perceptron(X, y, passes)[:2]


plus_minus = Exercise(
    "plus_minus",
    points=1,
    example=dict(labels=np.array([7, 3, 3, 7])),
    draw=_two_labels,
    answer=encodings.plus_minus,
    hint="Compare each label with labels.max(), and choose +1 or −1 with np.where.",
    mistakes=(
        Mistake(
            "first-seen-positive",
            "You gave +1 to the label that comes first, so shuffling the rows could "
            "flip every score.",
            lambda labels: 2 * (labels == labels[0]) - 1,
        ),
        Mistake(
            "zero-one-assumed",
            "2t − 1 works only for the labels 0 and 1. These can be any two numbers.",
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
    draw=_class_numbers,
    answer=lambda labels, k: encodings.one_hot(labels, range(k)),
    hint="Start from a table of zeros, and put a 1 in row i at column labels[i].",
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
            "Your ones are a column too far left. The classes are numbered from 0.",
            lambda labels, k: encodings.one_hot((labels - 1) % k, range(k)),
        ),
    ),
)

predict = Exercise(
    "predict",
    points=2,
    example=dict(w=[3, 4], b=-20, X=[[2, 6], [2, 1], [4, 2]], classes=np.array([3, 7])),
    draw=_named,
    answer=lambda w, b, X, names: names[1 * (_scores(w, b, X) > 0)],
    hint="Compute the scores, and choose between classes[1] and classes[0] with np.where.",
    mistakes=(
        Mistake(
            "signs-returned",
            "You returned +1 and −1. Translate them back into the labels in classes.",
            lambda w, b, X, names: 2 * (_scores(w, b, X) > 0) - 1,
        ),
        Mistake(
            "tie-to-second",
            "You sent a score of exactly 0 to classes[1]. Compare with >, not >=.",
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
    draw=_examples,
    answer=lambda w, b, x, y: _updated(w, b, x, y, _is_mistake(w, b, x, y)),
    hint="If y * (w @ x + b) <= 0, add y * x to w and y to b. Otherwise return them as they are.",
    mistakes=(
        Mistake(
            "tie-ignored",
            "A score of exactly 0 counts as a mistake. Otherwise w = 0 would never move.",
            lambda w, b, x, y: _updated(w, b, x, y, y * (w @ x + b) < 0),
        ),
        Mistake(
            "always-updates",
            "You updated on a point that was already right. Only a mistake changes (w, b).",
            lambda w, b, x, y: _updated(w, b, x, y, True),
        ),
        Mistake(
            "offset-not-updated",
            "You updated w but not b, so the line is tied to one offset. Add y to b.",
            lambda w, b, x, y: (_updated(w, b, x, y, _is_mistake(w, b, x, y))[0], b),
        ),
    ),
)

perceptron = Exercise(
    "perceptron",
    points=3,
    example=dict(X=[[2, 1], [-1, 0], [2, 6]], y=[-1, -1, 1], passes=1),
    draw=_training_sets,
    answer=_trained,
    hint="Start from zeros, and take the rows in order. Each update must see the one before it.",
    mistakes=(
        Mistake(
            "single-pass",
            "You made only one pass, or began each pass from zero. "
            "Carry (w, b) into the next pass.",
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
