"""Many classes from a model that knows only two (lesson 5)."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Indices, Mask, Matrix, Vector
from ._class_settings import Sides, restated
from ._classifier import Classifier


def class_pairs(n_classes: int) -> list[tuple[int, int]]:
    """The K(K − 1)/2 pairs j < k, in the order (0, 1), (0, 2), …, (1, 2), …"""
    return list(combinations(range(n_classes), 2))


def count_votes(scores: Matrix, n_classes: int) -> Matrix:
    """The votes for each class, from a column of scores for each pair.

    In the pair (j, k), a positive score is a vote for k, any other for j.
    """
    votes = np.zeros((len(scores), n_classes))
    for (j, k), score in zip(class_pairs(n_classes), scores.T, strict=True):
        votes[:, k] += score > 0
        votes[:, j] += score <= 0
    return votes


@dataclass(eq=False)
class OneVsRest(Classifier):
    """A copy of `model` for each class, fitted to tell it from all the others.

    The largest score wins, whether one copy claims the point, or several, or none. Equal scores
    go to the class that comes first in `classes_`. The copies are `estimators_`; two classes
    need only one. Any scikit-learn classifier with scores or probabilities will do as `model`.

    A `class_weight` dict or `priors` in `model` speak of the classes of y, as in `OneVsOne`. "The
    rest" gets the mean weight of its rows, and the sum of its classes' priors.
    """

    model: Any

    def claims(self, X: ArrayLike) -> Mask:
        """For each row and each class, whether that class's copy says "mine"."""
        positive = self.decision_function(X) > 0
        return np.column_stack([~positive, positive]) if positive.ndim == 1 else positive

    def ambiguous(self, X: ArrayLike) -> Mask:
        """Whether each row is claimed by several classes, or by none."""
        return self.claims(X).sum(axis=1) != 1

    def _fit(self, X: Matrix, index: Indices) -> None:
        names = self.classes_.tolist()
        self.estimators_ = []
        for k in range(len(names)) if len(names) > 2 else [1]:
            sides = Sides(self.classes_, index, index != k, index == k)
            task = f"the rest (0) against {names[k]!r} (1)"
            self.estimators_.append(_fitted_copy(self.model, X, sides, task))

    def _scores(self, X: Matrix) -> Matrix:
        scores = np.column_stack([_score(model, X) for model in self.estimators_])
        return scores[:, 0] if len(self.classes_) == 2 else scores


@dataclass(eq=False)
class OneVsOne(Classifier):
    """A copy of `model` for each pair of classes, fitted on those two alone.

    The class with the most votes wins. The votes are the scores, and they tie too often to be good
    for an AUC. A tie goes to the class that comes first in `classes_`, as in LIBSVM. The copies are
    `estimators_`, in the order of `class_pairs`. Any scikit-learn classifier with scores or
    probabilities will do as `model`.

    A `class_weight` dict in `model`, or in a pipeline or search there, is keyed by the labels of y.
    Each copy sees the labels 0 and 1, and gets the weights of its own two classes. So it is with
    `priors`, if there is one for each class of y. "balanced" balances each copy's two sides.
    """

    model: Any

    def votes(self, X: ArrayLike) -> Indices:
        """For each row, how many of its K − 1 duels each class wins."""
        return count_votes(self._duels(self._read(X)), len(self.classes_)).astype(int)

    def ambiguous(self, X: ArrayLike) -> Mask:
        """Whether several classes share the most votes, for each row."""
        votes = self.votes(X)
        return (votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1

    def _fit(self, X: Matrix, index: Indices) -> None:
        names = self.classes_.tolist()
        self.estimators_ = []
        for j, k in class_pairs(len(names)):
            sides = Sides(self.classes_, index, index == j, index == k)
            task = f"{names[j]!r} (0) against {names[k]!r} (1)"
            self.estimators_.append(_fitted_copy(self.model, X, sides, task))

    def _duels(self, X: Matrix) -> Matrix:
        return np.column_stack([_score(model, X) for model in self.estimators_])

    def _scores(self, X: Matrix) -> Matrix:
        duels = self._duels(X)
        return duels[:, 0] if len(self.classes_) == 2 else count_votes(duels, len(self.classes_))


def _fitted_copy(model: Any, X: Matrix, sides: Sides, task: str) -> Any:
    if isinstance(model, type) or not hasattr(model, "fit"):
        raise ValueError(f"model must be a classifier, such as lc.LDA(), not {model!r}.")
    copy, rows = restated(deepcopy(model), sides), sides.negative | sides.positive
    try:
        copy.fit(X[rows], sides.positive[rows].astype(int))
    except ValueError as error:
        error.add_note(f"This happened while fitting {task}.")
        raise
    return copy


def _score(model: Any, X: Matrix) -> Vector:
    if hasattr(model, "decision_function"):
        return model.decision_function(X)
    return model.predict_proba(X)[:, 1] - 0.5
