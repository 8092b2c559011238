"""Live figures, one for each lesson. In Jupyter each is a widget whose traits hold its state."""

from ._show import show as show  # Not in __all__, which lists the figures.
from .feasible_set import FeasibleSet
from .kernel_playground import KernelPlayground
from .lifted_rings import LiftedRings
from .margin_game import MarginGame
from .multiclass_schemes import MulticlassSchemes
from .new_points import NewPoints
from .rare_classes import RareClasses
from .rescaling import Rescaling
from .signed_distance import SignedDistance
from .slacks import Slacks
from .smo_stepper import SMOStepper
from .support_vectors import SupportVectors
from .three_boundaries import ThreeBoundaries
from .touching_hulls import TouchingHulls
from .two_vectors import TwoVectors
from .validation_grid import ValidationGrid

__all__ = [
    "FeasibleSet",
    "KernelPlayground",
    "LiftedRings",
    "MarginGame",
    "MulticlassSchemes",
    "NewPoints",
    "RareClasses",
    "Rescaling",
    "SMOStepper",
    "SignedDistance",
    "Slacks",
    "SupportVectors",
    "ThreeBoundaries",
    "TouchingHulls",
    "TwoVectors",
    "ValidationGrid",
]
