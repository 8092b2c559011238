"""Settings that hold a number for each class, and what they become in a task of two sides."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._arrays import Indices, Labels, Mask, Vector, as_number, as_vector


def class_weights(given: object, classes: Labels, index: Indices) -> Vector:
    """The weight of each class, as scikit-learn reads `class_weight`."""
    if given is None:
        return np.ones(len(classes))
    if isinstance(given, str) and given == "balanced":
        return len(index) / (len(classes) * np.bincount(index))
    names = classes.tolist()
    if not isinstance(given, Mapping):
        raise ValueError(
            "class_weight must be None, 'balanced', or a dict from labels to weights such as "
            f"{ {names[-1]: 10} }, not {given!r}."
        )
    # If every class has its weight, a spare label is no slip: a fold may lack a rare class.
    unknown = [label for label in given if label not in names]
    if unknown and any(name not in given for name in names):
        raise ValueError(f"class_weight has the label {unknown[0]!r}, but y has only {names}.")
    return np.array(
        [as_number(given.get(name, 1), f"class_weight[{name!r}]", positive=True) for name in names]
    )


@dataclass(frozen=True, eq=False)
class Sides:
    """Some classes against others. Row i of all the data is in `classes[index[i]]`."""

    classes: Labels
    index: Indices
    negative: Mask  # The rows that get the label 0.
    positive: Mask  # Those that get the label 1.

    def weights(self, given: object) -> dict[int, float]:
        """For each side, the mean weight of its rows."""
        of_row = class_weights(given, self.classes, self.index)[self.index]
        return {0: float(of_row[self.negative].mean()), 1: float(of_row[self.positive].mean())}

    def priors(self, given: Any) -> Vector:
        """The probability of each side, given that a row is on one of them."""
        priors = as_vector(given, "priors")
        if priors.min() < 0 or not np.isclose(priors.sum(), 1):
            raise ValueError(f"priors must be positive and add up to 1, not {priors.tolist()}.")
        sides = self.negative, self.positive
        totals = np.array([priors[np.unique(self.index[rows])].sum() for rows in sides])
        return totals / totals.sum()


def restated(value: Any, sides: Sides, name: str = "") -> Any:
    """A model, or its parameter `name`, with what it says of the classes said of the sides instead.

    A model is changed in place. Pipelines and grids of parameters are searched too.
    """
    setting = name.rpartition("__")[2]  # A grid says "svc__class_weight".
    if setting == "class_weight" and isinstance(value, Mapping):
        return sides.weights(value)
    if setting in ("priors", "class_prior") and _has_one_number_each(value, sides.classes):
        return sides.priors(value)
    if hasattr(value, "set_params") and not isinstance(value, type):
        value.set_params(**restated(value.get_params(deep=False), sides))
    if type(value) is dict:
        return {key: restated(each, sides, str(key)) for key, each in value.items()}
    if type(value) in (list, tuple):
        return type(value)(restated(each, sides, name) for each in value)
    return value


def _has_one_number_each(value: Any, classes: Labels) -> bool:
    if not isinstance(value, Collection):
        return False
    return len(value) == len(classes) and all(map(np.isscalar, value))
