"""Build points backwards from their widest band."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..kit.dice import Dice
from ..kit.exact import exact, tidy

NORMALS = [(1, 0), (1, 1), (1, 1), (1, 2), (1, 2), (2, 1), (1, 3), (3, 1), (3, 4), (2, 3)]
LOW, HIGH = -3, 7  # of every coordinate


class Band(NamedTuple):
    """Points with whole coordinates, and the exact solution of their hard-margin SVM."""

    X: np.ndarray
    y: np.ndarray
    w: np.ndarray
    b: Fraction
    alpha: np.ndarray

    @property
    def support(self) -> list[int]:
        return [i for i, multiplier in enumerate(self.alpha) if multiplier > 0]

    @property
    def margins(self) -> np.ndarray:
        return self.y * (self.X @ self.w + self.b)

    def midway_offset(self, w: np.ndarray) -> float:
        """For a student's w, the b that puts the line midway between the classes."""
        scores = self.X.astype(float) @ w
        return float(-(min(scores[self.y > 0]) + max(scores[self.y < 0])) / 2)


def band(dice: Dice, n: int, support: int) -> Band:
    """n points, of which `support` (2 or 3) are support vectors. The rest are well clear."""
    while (edges := _support_vectors(dice, support)) is None:
        pass
    X, y, w, b, alpha = edges
    rows = list(zip(X, y, alpha, strict=True))
    for _ in range(100):
        if len(rows) == n:
            X, y, alpha = map(exact, zip(*dice.shuffled(rows), strict=True))
            return Band(X, y, w, b, alpha)
        x, label = dice.vector(LOW, HIGH), 1 if sum(row[1] for row in rows) < 0 else -1
        spare = label * (w @ x + b) - 1
        is_apart = all(sum(abs(x - row[0])) > 1 for row in rows)
        if spare > 0 and 4 * spare**2 >= w @ w and is_apart:  # Half a square from the edge.
            rows.append((x, label, 0))
    return band(dice, n, support)


def _support_vectors(dice: Dice, count: int) -> Band | None:
    """One point p, and opposite it one point or a side, whose closest point to p is q."""
    normal = exact(dice.choice(NORMALS))
    for _ in range(dice.integer(0, 3)):
        normal = exact([-normal[1], normal[0]])
    along, p = exact([-normal[1], normal[0]]), dice.vector(LOW, HIGH)
    if count == 2:
        others, weights = [p - dice.integer(1, 4) * normal], [Fraction(1)]
    else:
        first, side = dice.vector(LOW, HIGH), dice.integer(1, 4) * along
        t = (p - first) @ side / (side @ side)
        others, weights = [first, first + side], [1 - t, t]
    X = exact([p, *others])
    gap = p - exact(weights) @ X[1:]
    if X.min() < LOW or X.max() > HIGH or min(weights) < Fraction(1, 5) or not 2 <= gap @ gap <= 25:
        return None
    label, total = dice.sign(), 2 / (gap @ gap)
    w, y = label * total * gap, exact([label] + [-label] * len(others))
    b, alpha = label - w @ p, total * exact([1, *weights])
    is_tidy = tidy(w, b, denominator=10) and tidy(alpha, denominator=50)
    return Band(X, y, w, b, alpha) if is_tidy else None
