"""Points in chosen places around a soft margin, and the picture of their slacks."""

from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import Say

GRID = np.array(list(product(range(-2, 7), repeat=2)))
NORMALS = [(1, 1), (1, 1), (1, 2), (2, 1), (1, 0), (0, 1)]

# Where a point lies, by its functional margin, in words short enough for a phone.
PLACES = {
    "clear": ("Own side, outside the band", "Lato giusto, fuori dal margine"),
    "edge": ("On its own edge", "Lato giusto, sul bordo"),
    "inside": ("Own side, inside the band", "Lato giusto, dentro il margine"),
    "boundary": ("On the boundary", "Sull'iperpiano"),
    "wrong": ("On the wrong side", "Dal lato sbagliato"),
}


def points_in_places(
    dice: Dice, y: np.ndarray, where: list[str]
) -> tuple[Any, Any, Fraction] | None:
    """A hyperplane, and a point in each of these places: X, w and b."""
    normal = np.array(dice.choice(NORMALS)) * [dice.sign(), dice.sign()]
    over, offset = dice.choice([2, 2, 3, 4, 5]), -int(normal @ [2, 2]) + dice.integer(-2, 2)
    scores, is_apart, X = (GRID @ normal + offset) / over, np.full(len(GRID), True), []
    for label, place in zip(y, where, strict=True):
        margins = int(label) * scores
        # The signs of the margin, and of its excess over 1, add up to a place's rank.
        rank = 2 - np.sign(margins) - np.sign(margins - 1)
        rows = np.flatnonzero((rank == list(PLACES).index(place)) & (abs(scores) <= 3) & is_apart)
        if not len(rows):
            return None
        X.append(GRID[dice.choice(rows)])
        is_apart &= abs(GRID - X[-1]).sum(axis=1) > 1
    return exact(X), exact(normal) / over, Fraction(offset, over)


def slack_picture(X: Any, y: Any, w: Any, b: Any, say: Say, ringed: Any = ()) -> Panel:
    caption = say(
        "A segment joins each point with slack to its own edge",
        "Un segmento unisce ogni punto con slack positivo al bordo del margine dal lato della sua "
        "classe",
    )
    short = zip(X, y, 1 - y * (X @ w + b), strict=True)
    segments = [(x, x + label * xi / (w @ w) * w) for x, label, xi in short if xi > 0]
    return plot(caption, X, y, line=(w, b), band=True, ringed=ringed, segments=segments)
