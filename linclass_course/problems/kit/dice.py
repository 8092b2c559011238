"""Random choices that are the same on every machine."""

from collections.abc import Iterable
from fractions import Fraction
from random import Random
from typing import TypeVar

import numpy as np

from .exact import exact

T = TypeVar("T")


class Dice:
    """Built on `Random.random` alone, whose numbers Python promises never to change."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def integer(self, low: int, high: int) -> int:
        """From low to high, both included."""
        return low + int(self._random() * (high - low + 1))

    def number(self, low: int, high: int, over: int = 1) -> Fraction:
        """Such an integer, divided by `over`."""
        return Fraction(self.integer(low, high), over)

    def vector(self, low: int, high: int, d: int = 2) -> np.ndarray:
        """Of d such integers, as fractions."""
        return exact([self.integer(low, high) for _ in range(d)])

    def choice(self, options: Iterable[T]) -> T:
        listed = list(options)
        return listed[self.integer(0, len(listed) - 1)]

    def sign(self) -> int:
        """−1 or +1."""
        return self.choice((-1, 1))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())
