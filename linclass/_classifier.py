"""What every model shares: reading input, predicting from scores, and scikit-learn's protocol."""

import warnings
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import (
    Indices,
    Labels,
    Matrix,
    as_classes,
    as_labels,
    as_matrix,
    check_columns,
    column_names,
)


class NotFittedError(ValueError, AttributeError):
    """A model was asked for an answer before `fit`."""


@dataclass(eq=False)
class Classifier:
    """A model's parameters are its dataclass fields. What `fit` learns ends in an underscore."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows of X and their labels y, and return the model."""
        points = as_matrix(X)
        classes, index = as_classes(y, len(points))
        self._forget()
        self.classes_ = classes
        self.n_features_in_ = points.shape[1]
        self._columns = column_names(X)
        try:
            self._fit(points, index)
        except BaseException:
            self._forget()  # Half a fit must not pass for a whole one.
            raise
        return self

    def decision_function(self, X: ArrayLike) -> Matrix:
        """The score of each row, positive for `classes_[1]`; with more classes, one per class."""
        return self._scores(self._read(X))

    def predict(self, X: ArrayLike) -> Labels:
        """The class of each row. A tie goes to the class that comes first in `classes_`."""
        scores = self.decision_function(X)
        return self.classes_[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(1)]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The accuracy: the share of rows whose label is predicted correctly."""
        predicted = self.predict(X)
        labels = as_labels(y, len(predicted))
        other_kind = (labels.dtype.kind == "U") != (predicted.dtype.kind == "U")
        if other_kind or not np.isin(labels, self.classes_).any():
            mismatch = (
                f"y holds labels like {labels[0].item()!r}, "
                f"but the model's classes are {self.classes_.tolist()}."
            )
            if other_kind:
                raise ValueError(mismatch)
            # A tiny fold may hold no known class, so that is no error.
            warnings.warn(f"No label is a known class: {mismatch}", RuntimeWarning, stacklevel=2)
        return float(np.mean(predicted == labels))

    def _fit(self, X: Matrix, index: Indices) -> None:
        """Learn from checked input. Row i belongs to `classes_[index[i]]`."""
        raise NotImplementedError

    def _scores(self, X: Matrix) -> Matrix:
        """`decision_function` for checked input."""
        raise NotImplementedError

    def _check_fitted(self) -> None:
        if not hasattr(self, "classes_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted: call fit(X, y) first.")

    def _read(self, X: ArrayLike) -> Matrix:
        """Check that new rows have the columns that the model was fitted on."""
        self._check_fitted()
        check_columns(X, self._columns)
        return as_matrix(X, width=self.n_features_in_)

    def _forget(self) -> None:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters by name. Those of an inner model read `model__C`, as in scikit-learn."""
        params = {field.name: getattr(self, field.name) for field in fields(self)}
        for name, value in list(params.items()):
            if deep and hasattr(value, "get_params"):
                params |= {f"{name}__{key}": inner for key, inner in value.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Change parameters by name, and return the model."""
        known = self.get_params(deep=False)
        for key in sorted(params):  # "model" sorts before "model__C", so it is replaced first.
            name, _, inner = key.partition("__")
            if name not in known:
                raise ValueError(f"{type(self).__name__} has no parameter {key!r}: {list(known)}.")
            if inner:
                getattr(self, name).set_params(**{inner: params[key]})
            else:
                setattr(self, name, params[key])
        return self

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is installed whenever the import runs.
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            "classifier",
            TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(sparse=True),
        )
