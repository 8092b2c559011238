"""Sheet 16: class weights, precision and recall, the AUC, and the choice of a threshold."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector
from linclass.exercises.sampling import labelled, numbers, signs

LESSON = "16-rare-classes"


def _penalty(rng: Generator) -> float:
    return float(rng.integers(1, 21) / 4)


def _label_lists(rng: Generator) -> Iterator[Case]:
    for n in (2, 5, 7, 12):
        yield signs(rng, n), _penalty(rng)


def _class_sizes(y: Vector) -> Vector:
    """The size of each example's own class."""
    return (len(y) + y * y.sum()) / 2


def _scored(rng: Generator) -> Iterator[Case]:
    """(scores, y). The longer lists hold equal scores."""
    for n in (4, 6, 9, 14, 25):
        y = signs(rng, n)
        yield numbers(rng, n, reach=2) + y / 2, y


def _thresholded(rng: Generator) -> Iterator[Case]:
    for scores, y in _scored(rng):
        yield scores, y, float(rng.choice(scores)) - 0.125


def _precision_recall(above: np.ndarray, y: Vector) -> tuple[float, float]:
    return (y[above] > 0).mean() if above.any() else 0.0, above[y > 0].mean()


def _problems(rng: Generator) -> Iterator[Case]:
    for case in labelled(rng):
        yield *case, _penalty(rng), _penalty(rng)


def _slack_cost(w: Vector, b: float, X: Matrix, y: Vector, C_plus: float, C_minus: float) -> float:
    slacks = (1 - y * (X @ w + b)).clip(0)
    return C_plus * slacks[y > 0].sum() + C_minus * slacks[y < 0].sum()


def _errors_only(w: Vector, b: float, X: Matrix, y: Vector, *penalties: float) -> float:
    wrong = y * (X @ w + b) <= 0
    return float(w @ w) / 2 + _slack_cost(w, b, X[wrong], y[wrong], *penalties)


def _pairs(scores: Vector, y: Vector, tie: float = 0.5) -> Matrix:
    """What each pair of a positive and a negative counts for."""
    return np.heaviside(np.subtract.outer(scores[y > 0], scores[y < 0]), tie)


def _decisions(rng: Generator) -> Iterator[Case]:
    for scores, y in _scored(rng):
        yield scores * rng.choice([1, 8]), y, float(rng.integers(2, 6))


def _cost(theta: float, scores: Vector, y: Vector, miss_cost: float) -> float:
    return float(np.where(scores > theta, y < 0, miss_cost * (y > 0)).sum())


def _cheapest(scores: Vector, y: Vector, miss_cost: float) -> float:
    ends = np.unique([scores.min() - 1, *scores, scores.max() + 1])
    return min((ends[1:] + ends[:-1]) / 2, key=lambda theta: _cost(theta, scores, y, miss_cost))


def _too_costly(theta: float, *case: Any) -> str | None:
    yours, least = _cost(theta, *case), _cost(_cheapest(*case), *case)
    return None if yours <= least else f"Your threshold costs {yours:g}, and the best {least:g}."


def _is_best_of(thetas: Vector, theta: float, *case: Any) -> bool:
    return _cost(theta, *case) == min(_cost(other, *case) for other in thetas)


def _tried_no_lower(theta: float, scores: Vector, y: Vector, miss_cost: float) -> bool:
    return _is_best_of(scores, theta, scores, y, miss_cost)


def _tried_no_higher(theta: float, scores: Vector, y: Vector, miss_cost: float) -> bool:
    return _is_best_of(scores - 0.125, theta, scores, y, miss_cost)


balanced_penalties = Exercise(
    "balanced_penalties",
    points=1,
    example=dict(y=[-1, -1, 1, -1], C=3),
    fixed=[
        ([1, 1, -1], 2.0),
        ([1, -1, -1, 1, -1], 0.75),  # Neither class size divides the other.
    ],
    draw=_label_lists,
    answer=lambda y, C: C * len(y) / 2 / _class_sizes(y),
    section=(LESSON, "A penalty for each class"),
    hint="The penalties of each class must add up to C·n / 2. How many examples share that sum?",
    more_hints=(
        "An example whose class has nₖ examples gets C·n / (2nₖ).",
        "np.sum(y == 1) counts the positives. "
        "np.where(y == 1, a, b) gives a to each positive, and b to each negative.",
    ),
    mistakes=(
        Mistake(
            "classes-swapped",
            "You gave the larger class the larger penalty. "
            "Divide by the size of the example's own class.",
            lambda y, C: C * len(y) / 2 / (len(y) - _class_sizes(y)),
        ),
        Mistake(
            "two-dropped",
            "Your penalties are twice too large. Divide by 2nₖ, because there are two classes.",
            lambda y, C: C * len(y) / _class_sizes(y),
        ),
        Mistake(
            "weights-returned",
            "You returned the weights. A penalty is C times the weight.",
            lambda y, C: len(y) / 2 / _class_sizes(y),
        ),
    ),
)

precision_recall = Exercise(
    "precision_recall",
    points=2,
    example=dict(scores=[3, 2, 1, 0.75, 0, -1], y=[1, -1, -1, -1, 1, -1], theta=0.5),
    fixed=[
        ([1, 2, 3], [1, -1, 1], 2.0),  # A negative's score equals the threshold,
        ([1, 2, 3, 4], [-1, 1, -1, 1], 2.0),  # or a positive's.
        ([-1, -2], [1, -1], 0.0),  # Nothing is predicted positive,
        ([2, 5, 3], [1, -1, 1], 4.0),  # or only a negative,
        ([2, 5, 3], [-1, 1, 1], 1.5),  # or every example.
        # The scores are not in order, and two are equal. TP, FP, FN and TN are 3, 2, 4 and 1.
        ([-2, 3, -4, -1, -3, 0.5, -5, 3, -6, 2], [1, -1, 1, 1, 1, 1, -1, 1, 1, -1], -1.5),
    ],
    draw=_thresholded,
    answer=lambda scores, y, theta: _precision_recall(scores > theta, y),
    section=(LESSON, "Precision and recall"),
    hint="Both measures have the number of true positives on top. What does each divide it by?",
    more_hints=(
        "Precision divides TP by the number of predicted positives. "
        "Recall divides it by the number of examples with the label +1.",
        "With above = scores > theta, TP is np.sum(above & (y == 1)). "
        "Test above.any() before you divide by above.sum().",
    ),
    mistakes=(
        Mistake(
            "swapped",
            "You returned the recall first. The precision, TP / (TP + FP), comes first.",
            lambda scores, y, theta: _precision_recall(scores > theta, y)[::-1],
        ),
        Mistake(
            "tie-is-positive",
            "You predicted +1 for a score equal to the threshold. Use >, not >=.",
            lambda scores, y, theta: _precision_recall(scores >= theta, y),
        ),
        Mistake(
            "tie-left-out",
            "You left out the examples whose score equals the threshold. They are predicted −1.",
            lambda scores, y, theta: _precision_recall(
                scores[scores != theta] > theta, y[scores != theta]
            ),
        ),
        Mistake(
            "threshold-ignored",
            "You compared the scores with 0. Compare them with theta.",
            lambda scores, y, theta: _precision_recall(scores > 0, y),
        ),
        Mistake(
            "nothing-predicted",
            "No score is above the threshold here, so TP + FP = 0. "
            "Did you divide by it? Return the precision 0 in this case.",
            when=lambda got, scores, y, theta: scores.max() <= theta and got[0] != 0,
        ),
    ),
)

weighted_objective = Exercise(
    "weighted_objective",
    points=2,
    example=dict(w=[0.5], b=-1, X=[[-1], [3], [4]], y=[-1, 1, -1], C_plus=4, C_minus=1),
    fixed=[
        # Each class has a point on the wrong side, one inside the band, and one beyond it.
        (
            [1.5, -2],
            0.75,
            [[-1, 1], [3, 1.75], [1, 1.25], [2, 1.5], [-2, -0.5], [2, 1]],
            [1, 1, -1, 1, -1, -1],
            3.0,
            0.5,
        ),
        # C_minus is the larger, and the last point is on the hyperplane.
        ([-0.5, 2, 3], -2.0, [[2, 3, -0.5], [4, -1, 1], [-2, 2, -1]], [-1, 1, -1], 0.25, 5.0),
    ],
    draw=_problems,
    answer=lambda w, *rest: w @ w / 2 + _slack_cost(w, *rest),
    section=(LESSON, "A penalty for each class"),
    hint="Each example has a slack and a penalty. What decides which penalty it has?",
    more_hints=(
        "P = ½‖w‖² + Σ Cᵢξᵢ, where ξᵢ = max(0, 1 − yᵢ f(xᵢ)), and the label yᵢ chooses Cᵢ.",
        "np.where(y == 1, C_plus, C_minus) gives the penalties, "
        "and np.maximum(0, 1 - y * (X @ w + b)) the slacks.",
    ),
    mistakes=(
        Mistake(
            "penalties-swapped",
            "You gave C_plus to the negative examples. It belongs to those with the label +1.",
            lambda w, b, X, y, plus, minus: w @ w / 2 + _slack_cost(w, b, X, y, minus, plus),
        ),
        Mistake(
            "penalty-by-prediction",
            "You chose each penalty by the sign of the score. Choose it by the true label.",
            lambda w, b, X, y, plus, minus: (
                w @ w / 2 + np.where(X @ w + b > 0, plus, minus) @ (1 - y * (X @ w + b)).clip(0)
            ),
        ),
        Mistake(
            "half-dropped",
            "You used ‖w‖². The objective has ½‖w‖².",
            lambda w, *rest: w @ w + _slack_cost(w, *rest),
        ),
        Mistake(
            "errors-only",
            "You gave slack only to the misclassified examples. "
            "Every example with a functional margin below 1 needs some.",
            _errors_only,
        ),
        Mistake(
            "negative-slack",
            "You let a slack be negative. Use max(0, 1 − yᵢ f(xᵢ)).",
            lambda w, b, X, y, plus, minus: (
                w @ w / 2 + np.where(y > 0, plus, minus) @ (1 - y * (X @ w + b))
            ),
        ),
    ),
)

area_under_roc = Exercise(
    "area_under_roc",
    points=2,
    example=dict(scores=[3, 1, 2, 1, 0], y=[1, 1, -1, -1, -1]),
    fixed=[
        ([1, 1, 0], [1, -1, -1]),
        ([2, 2, 2, 2, 2], [-1, 1, 1, -1, -1]),
        ([1, 2, 3, 4], [1, -1, 1, -1]),  # Worse than chance.
        # Scores can be negative, nearly equal, or equal within one class.
        ([-2, 0.5, 40, -2, -1, 0.501, 40], [-1, -1, 1, -1, 1, 1, 1]),
    ],
    draw=_scored,
    answer=lambda scores, y: _pairs(scores, y).mean(),
    section=(LESSON, "The ROC curve"),
    hint="You need not draw the curve. Which pairs of examples does its area count?",
    more_hints=(
        "Compare every positive with every negative. Count 1 if the positive scores higher, "
        "and ½ for a tie. Divide by the number of such pairs.",
        "scores[y == 1][:, None] - scores[y == -1] is a table with one difference for each pair.",
    ),
    mistakes=(
        Mistake(
            "ties-lost",
            "You counted a tie as 0. It counts as half a pair.",
            lambda scores, y: _pairs(scores, y, tie=0).mean(),
        ),
        Mistake(
            "ties-won",
            "You counted a tie as a rightly ordered pair. It counts as half a pair.",
            lambda scores, y: _pairs(scores, y, tie=1).mean(),
        ),
        Mistake(
            "area-above",
            "You returned 1 − AUC. Count the pairs in which the positive has the higher score.",
            lambda scores, y: 1 - _pairs(scores, y).mean(),
        ),
        Mistake(
            "never-below-half",
            "You returned the larger of AUC and 1 − AUC. Bad scores can have an AUC below ½.",
            lambda scores, y: 0.5 + abs(_pairs(scores, y).mean() - 0.5),
        ),
        Mistake(
            "not-divided",
            "You returned the number of pairs. Divide it by n₊n₋.",
            lambda scores, y: _pairs(scores, y).sum(),
        ),
    ),
)

cheapest_threshold = Exercise(
    "cheapest_threshold",
    points=3,
    example=dict(scores=[-2, -1, 0, 1, 3], y=[-1, 1, -1, -1, 1], miss_cost=3),
    fixed=[
        ([1, 2, 3], [1, -1, 1], 4.0),  # It is best to call every example positive,
        ([2, 4, 1, 3], [-1, -1, 1, -1], 2.0),  # or none.
        # No threshold splits equal scores, in whichever order their labels come.
        ([1, 2, 2, 2, 2, 3], [-1, -1, -1, -1, 1, 1], 2.0),
        ([1, 2, 2, 2, 2, 3], [-1, 1, -1, -1, -1, 1], 2.0),
        ([1, 2, 2, 3], [-1, -1, 1, 1], 4.0),
        ([1, 2, 2, 3], [-1, 1, -1, 1], 4.0),
        # The best threshold is another if a miss costs 1 less, and a third if it costs only 1.
        ([1, 2, 3, 4, 5, 6, 7, 8], [-1, 1, -1, -1, -1, 1, -1, -1], 3.5),
        # The scores are not in order. Two misses cost a little more than three false positives,
        ([4, 2, 8, -1, 6, 3, 5], [-1, 1, 1, -1, -1, 1, -1], 1.75),
        ([-3, -6, 1, -7, -4, -2], [-1, 1, 1, 1, -1, -1], 1.25),  # or a little less.
        # No fixed number is below all scores, and no grid falls between the middle two.
        ([-3000, -5000, -4000], [1, 1, -1], 4.0),
        ([-4e6, 2345.25, 2345.5, 9e6], [-1, -1, 1, 1], 2.0),
    ],
    draw=_decisions,
    answer=_cheapest,
    fault=_too_costly,
    section=(LESSON, "Moving the threshold"),
    hint="The cost changes only when the threshold passes a score. "
    "Which few thresholds give every possible set of predictions?",
    more_hints=(
        "Try each score as the threshold, and also one number below all the scores. "
        "Compute the cost of each, and return a threshold with the least.",
        "thetas = np.append(scores, scores.min() - 1) holds the candidates. For a threshold t, "
        "FN is np.sum(scores[y == 1] <= t), and FP is np.sum(scores[y == -1] > t).",
    ),
    mistakes=(
        Mistake(
            "cost-returned",
            "You returned the least cost. Return the threshold that gives it.",
            lambda *case: _cost(_cheapest(*case), *case),
        ),
        Mistake(
            "infinite",
            "The threshold must be finite. Any number below all the scores does the work of −∞, "
            "and the highest score does that of +∞.",
            when=lambda got, *case: np.isinf(got),
        ),
        Mistake(
            "equal-scores-split",
            "Your threshold equals several scores, and all of them predict −1. "
            "Did you count as if it could pass them one at a time?",
            when=lambda got, scores, y, miss_cost: np.unique(y[scores == got]).size == 2,
        ),
        Mistake(
            "tie-is-positive",
            "Your threshold would be the best if a score equal to it predicted +1. "
            "Did you use >= in place of >?",
            when=lambda got, *case: not _too_costly(np.nextafter(got, -np.inf), *case),
        ),
        Mistake(
            "nothing-below",
            "Here it is best to predict +1 for every example. "
            "Did you try a threshold below all the scores?",
            when=_tried_no_lower,
        ),
        Mistake(
            "nothing-above",
            "Here it is best to predict −1 for every example. "
            "Did you try the highest score as a threshold?",
            when=_tried_no_higher,
        ),
        Mistake(
            "misses-too-cheap",
            "Your threshold would be the best if both errors cost the same. "
            "Did you multiply the false negatives by miss_cost?",
            when=lambda got, scores, y, miss_cost: not _too_costly(got, scores, y, 1),
        ),
        Mistake(
            "true-positives-counted",
            "Your threshold would be the best if every predicted positive cost 1. "
            "Did you count the true positives as false ones too?",
            # FP + TP is FP − FN and a constant, so this slip makes a miss cheaper by 1.
            when=lambda got, scores, y, miss_cost: not _too_costly(got, scores, y, miss_cost - 1),
        ),
        Mistake(
            "grid",
            "Did you search a grid? It can miss the gap between two scores. "
            "Take your thresholds from the scores themselves.",
            when=lambda got, scores, y, miss_cost: np.ptp(scores) > 1e6,
        ),
    ),
)

EXERCISES = (
    balanced_penalties,
    precision_recall,
    weighted_objective,
    area_under_roc,
    cheapest_threshold,
)
