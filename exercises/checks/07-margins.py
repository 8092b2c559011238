"""Sheet 7: functional and geometric margins, and the empty band."""

from collections.abc import Iterator
from itertools import islice

from numpy.random import Generator

from linclass import margins
from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector
from linclass.exercises.sampling import labelled, separated
from linclass.geometry import Hyperplane, norm

LESSON = "07-margins"
EXAMPLE = dict(w=[3, 4], b=-17, X=[[2, 1], [-1, 0], [2, 6], [6, 5]], y=[-1, -1, 1, 1])
# The worst point is first in the example. Here it is in the middle, or last.
ANY_LABELS: list[Case] = [
    ([2, 0], -2, [[0, 1], [4, 0], [3, 2]], [-1, -1, 1]),
    ([2, -1], 3, [[2, 4], [-3, -3], [-4, 2]], [1, 1, -1]),  # One point is on the hyperplane.
    ([-0.5, 0.25], 1.5, [[-2, 4], [7, 2], [3, 3]], [1, -1, 1]),
    ([-20, 30], 90, [[-2, 4], [4, -6], [-3, 5], [3, 2.5], [2, 3]], [1, -1, 1, 1, 1]),  # All far.
    # Three points are on the wrong side.
    ([2, -3, 6], 5, [[3, 2, -0.5], [-3, 2, -1], [4, 3, -2], [-2, 4, 3]], [-1, 1, -1, -1]),
]
# In the first, the two nearest points share a class, and the origin is on the positive side.
SEPARATED: list[Case] = [
    ([-2, 3], 9, [[2, -1], [4, -4], [4, 0.5], [10, 1], [-1, 1]], [1, -1, 1, -1, 1]),
    ([0.5, -0.25, 0.5], -2, [[4, -2, 5], [-2, 3, 2], [3, 2, 4], [2, 5, 3]], [1, -1, 1, -1]),
]


def _each(w: Vector, b: float, X: Matrix, y: Vector) -> Vector:
    return margins.functional_margins(Hyperplane(w, b), X, y)


def _width(w: Vector, b: float, X: Matrix, y: Vector) -> float:
    return margins.band_width(Hyperplane(w, b), X, y)


def _any_labels(rng: Generator) -> Iterator[Case]:
    for pair in islice(zip(separated(rng), labelled(rng), strict=True), 8):
        yield from pair


def _directions(rng: Generator) -> Iterator[Case]:
    return ((w, X, y) for w, _, X, y in separated(rng))


def _centred(w: Vector, X: Matrix, y: Vector) -> float:
    """Moving b by t adds t to the positive points' margins, and takes t from the others'."""
    each = _each(w, 0, X, y)
    return _width(w, 0, X, y) * norm(w) / 2 - each[y > 0].min()


point_margins = Exercise(
    "point_margins",
    points=1,
    example=EXAMPLE,
    fixed=ANY_LABELS,
    draw=_any_labels,
    answer=_each,
    section=(LESSON, "One number for both classes"),
    hint="A functional margin is positive when a point is on its own side. "
    "How do the point's score and its label together show that?",
    more_hints=(
        "First compute the n scores ⟨w, xᵢ⟩ + b. Then multiply each score by its own label.",
        "X @ w + b holds all the scores. "
        "Between two arrays of shape (n,), * multiplies entry by entry.",
    ),
    mistakes=(
        Mistake(
            "no-labels",
            "You returned the scores. Multiply each by its label.",
            lambda w, b, X, y: X @ w + b,
        ),
        Mistake(
            "absolute-value",
            "You took the absolute value. "
            "Keep the sign: a point on the wrong side has a negative margin.",
            lambda *case: abs(_each(*case)),
        ),
        Mistake(
            "offset-outside",
            "You did not multiply b by the label. Put brackets around the whole score.",
            lambda w, b, X, y: _each(w, 0, X, y) + b,
        ),
    ),
)

functional_margin = Exercise(
    "functional_margin",
    points=1,
    example=EXAMPLE,
    fixed=ANY_LABELS,
    draw=_any_labels,
    answer=lambda w, b, X, y: margins.functional_margin(Hyperplane(w, b), X, y),
    section=(LESSON, "One number for both classes"),
    hint="Suppose that three points have the margins 3, 0.5 and −2. "
    "Which of them is the worst point?",
    more_hints=(
        "The margin of a set is the smallest of the numbers yᵢ(⟨w, xᵢ⟩ + b), with their signs.",
        "Your point_margins returns those numbers, and np.min finds the smallest entry of an "
        "array.",
    ),
    mistakes=(
        Mistake(
            "no-minimum",
            "You returned every point's margin. The set's margin is the smallest of them.",
            _each,
        ),
        Mistake(
            "mean",
            "You took the mean. "
            "The margin of a set is that of its worst point, so take the minimum.",
            lambda *case: _each(*case).mean(),
        ),
        Mistake(
            "maximum",
            "You took the largest margin. The worst point has the smallest.",
            lambda *case: _each(*case).max(),
        ),
        Mistake(
            "absolute-value",
            "You took absolute values, which finds the point nearest to the hyperplane. "
            "Keep the signs: a point on the wrong side is worse.",
            lambda *case: abs(_each(*case)).min(),
        ),
        Mistake(
            "divided",
            "You returned the geometric margin. The functional margin is not divided by ‖w‖.",
            lambda w, *rest: _each(w, *rest).min() / norm(w),
        ),
    ),
)

geometric_margin = Exercise(
    "geometric_margin",
    points=2,
    example=EXAMPLE,
    fixed=ANY_LABELS,
    draw=_any_labels,
    answer=lambda w, b, X, y: margins.geometric_margin(Hyperplane(w, b), X, y),
    section=(LESSON, "The geometric margin"),
    hint="Multiplying w and b by 100 multiplies the functional margin by 100. "
    "Which length grows by the same factor?",
    more_hints=(
        "The geometric margin γ is the functional margin of the set, divided by ‖w‖.",
        "Your functional_margin gives the numerator, and np.linalg.norm(w) is ‖w‖.",
    ),
    mistakes=(
        Mistake(
            "not-divided",
            "You returned the functional margin, which grows when (w, b) is scaled. Divide by ‖w‖.",
            lambda *case: _each(*case).min(),
        ),
        Mistake(
            "squared-norm",
            "You divided by ‖w‖², which is w @ w. Take its square root.",
            lambda w, *rest: _each(w, *rest).min() / (w @ w),
        ),
        Mistake(
            "absolute-value",
            "You returned the distance to the nearest point. "
            "Keep the signs: a point on the wrong side must give a negative margin.",
            lambda w, *rest: abs(_each(w, *rest)).min() / norm(w),
        ),
        Mistake(
            "assumed-canonical",
            "You returned 1 / ‖w‖, which is the margin only when the functional margin is 1. "
            "Divide the functional margin by ‖w‖.",
            lambda w, *rest: 1 / norm(w),
        ),
    ),
)

band_width = Exercise(
    "band_width",
    points=3,
    example=EXAMPLE,
    fixed=SEPARATED,
    draw=separated,
    answer=_width,
    section=(LESSON, "The empty band"),
    hint="The band has one edge on each side of the hyperplane. "
    "Which point does each edge touch, and how far is it from the hyperplane?",
    more_hints=(
        "For a separator, the distance to xᵢ is yᵢ(⟨w, xᵢ⟩ + b) / ‖w‖. "
        "Find the smallest distance in each class, and add the two.",
        "If the array distances holds the n distances, then distances[y > 0].min() is d₊.",
    ),
    mistakes=(
        Mistake(
            "twice-the-margin",
            "You doubled the margin, which is right only for a hyperplane in the middle of the "
            "band. Add d₊ and d₋.",
            lambda w, *rest: 2 * _each(w, *rest).min() / norm(w),
        ),
        Mistake(
            "not-divided",
            "You measured the band in scores. Divide by ‖w‖ to get a distance.",
            lambda w, *rest: _width(w, *rest) * norm(w),
        ),
        Mistake(
            "assumed-canonical",
            "You returned 2 / ‖w‖, which is the width when the edges score −1 and +1. "
            "Here they can have other scores, so add d₊ and d₋.",
            lambda w, *rest: 2 / norm(w),
        ),
    ),
)

best_offset = Exercise(
    "best_offset",
    points=3,
    example=dict(w=EXAMPLE["w"], X=EXAMPLE["X"], y=EXAMPLE["y"]),
    fixed=[(w, X, y) for w, _, X, y in SEPARATED],
    draw=_directions,
    answer=_centred,
    section=(LESSON, "Slide, then turn"),
    hint="Changing b slides the hyperplane: d₊ grows by as much as d₋ shrinks. "
    "Where is the smaller of the two as large as possible?",
    more_hints=(
        "Let m be halfway between the smallest ⟨w, xᵢ⟩ of class +1 and the largest ⟨w, xᵢ⟩ of "
        "class −1. The best b gives the score 0 where ⟨w, x⟩ = m.",
        "With values = X @ w, those two numbers are values[y > 0].min() and values[y < 0].max().",
    ),
    mistakes=(
        Mistake(
            "offset-sign",
            "You returned the middle value m of ⟨w, x⟩. That must score 0, so b = −m.",
            lambda *case: -_centred(*case),
        ),
        Mistake(
            "class-means",
            "You put the hyperplane halfway between the means of the classes. "
            "Only the nearest point of each class limits the margin.",
            lambda w, X, y: -(X[y > 0].mean(axis=0) + X[y < 0].mean(axis=0)) @ w / 2,
        ),
        Mistake(
            "divided",
            "You divided by ‖w‖. The offset is added to ⟨w, x⟩, so it is a score and "
            "not a distance.",
            lambda w, X, y: _centred(w, X, y) / norm(w),
        ),
    ),
)

EXERCISES = (point_margins, functional_margin, geometric_margin, band_width, best_offset)
