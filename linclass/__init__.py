"""Linear classification and support vector machines, in NumPy, written to be read."""

from . import (
    activations,
    datasets,
    discriminants,
    duality,
    encodings,
    exercises,
    features,
    geometry,
    kernels,
    margins,
    multiclass,
    probabilistic,
    solvers,
)
from .discriminants import ArgmaxDiscriminant, LeastSquares, Perceptron
from .exercises import check, hint, progress
from .geometry import Hyperplane
from .margins import functional_margin, geometric_margin
from .multiclass import OneVsOne, OneVsRest
from .probabilistic import LDA, QDA, LogisticRegression
from .solvers import NotSeparableError
from .svm import SVM

__all__ = [
    "LDA",
    "QDA",
    "SVM",
    "ArgmaxDiscriminant",
    "Hyperplane",
    "LeastSquares",
    "LogisticRegression",
    "NotSeparableError",
    "OneVsOne",
    "OneVsRest",
    "Perceptron",
    "activations",
    "check",
    "datasets",
    "discriminants",
    "duality",
    "encodings",
    "exercises",
    "features",
    "functional_margin",
    "geometric_margin",
    "geometry",
    "hint",
    "kernels",
    "margins",
    "multiclass",
    "probabilistic",
    "progress",
    "solvers",
]
