"""A part that is answered by placing points on a grid."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from linclass.panels import Panel

from .kit.pictures import Refutation
from .kit.writing import Say, tex
from .parts import Entry, Field, Part
from .reading.parser import Unreadable

MAX_LENGTH = 400  # characters in a box
SYMBOLS = {1: "▲", -1: "●", 0: "•"}
# forms/grid.js finds the points to show by the same pattern.
POINT = re.compile(r"[(\[]\s*([-+]?\s*[0-9]+)\s*[,;]\s*([-+]?\s*[0-9]+)\s*[)\]]")
BETWEEN_POINTS = re.compile(r"(?:[\s,;.()\[\]{}]|and|e)*")

Point = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Drawing(Part):
    """Points with whole coordinates. Its `answer` is one right drawing: points for each label.

    Args:
        grid: Where to draw, with what is given. If it has dots, those are the points to label.
        labels: Those that the student may place. With (0,), a point has no class.
        fewest: How many points to place in all, at least.
        most: And at most.
        judge: Takes the student's X and y, as whole numbers, and refutes them or returns None.
    """

    grid: Panel
    labels: Sequence[int] = (1, -1)
    fewest: int
    most: int
    judge: Callable[[np.ndarray, np.ndarray], Refutation | None]

    def __post_init__(self) -> None:
        object.__setattr__(self, "answer", tuple(map(_points, self.answer)))

    @property
    def has_many_answers(self) -> bool:
        return True

    def free_places(self) -> list[Point]:
        """Where a point may stand: on a dot if there are any, or else on any free crossing."""
        given: dict[str, list[Point]] = {"dots": [], "points": []}
        for kind, X, *_ in self.grid.shapes:
            if kind in given:
                given[kind] += _points(X)
        xs, ys = (range(math.ceil(low), math.floor(high) + 1) for low, high in self.grid.view)
        return given["dots"] or [(x, y) for x in xs for y in ys if (x, y) not in given["points"]]

    def fields(self) -> list[Field]:
        return [Field("points", _caption(label)) for label in self.labels]

    def read(self, texts: list[str], say: Say) -> Entry:
        if len(texts) != len(self.labels):
            n = len(self.labels)
            raise Unreadable(say(f"Lists of points needed: {n}.", f"Elenchi di punti attesi: {n}."))
        groups = [_read_points(text, say) for text in texts]
        placed, free = [point for group in groups for point in group], self.free_places()
        for point in placed:
            at = f"${tex(point)}$"
            if point not in free:
                english = f"{at} is not a free place in the picture."
                raise Unreadable(say(english, f"{at} non è un posto libero nel disegno."))
            if placed.count(point) > 1:
                raise Unreadable(say(f"{at} is given twice.", f"{at} compare due volte."))
        if not self.fewest <= len(placed) <= self.most:
            span = say(f"from {self.fewest} to {self.most}", f"da {self.fewest} a {self.most}")
            wanted = span if self.fewest < self.most else self.most
            english = f"Points to place: {wanted}. You have {len(placed)}."
            raise Unreadable(say(english, f"Punti da collocare: {wanted}. Ne hai {len(placed)}."))
        return Entry(tuple(groups))

    def refutation(self, value: Any) -> Refutation | None:
        y = np.repeat(self.labels, [len(group) for group in value])
        return self.judge(np.array([point for group in value for point in group]), y)

    def written(self, value: Any) -> str:
        return "; ".join(
            f"{SYMBOLS[label]} {', '.join(f'${tex(point)}$' for point in group)}"
            for label, group in zip(self.labels, value, strict=True)
            if group
        )


def _points(X: Any) -> tuple[Point, ...]:
    return tuple((int(x1), int(x2)) for x1, x2 in X)


def _caption(label: int) -> str:
    return f"{SYMBOLS[label]} {label:+}".replace("-", "−") if label else SYMBOLS[label]


def _read_points(text: str, say: Say) -> tuple[Point, ...]:
    plain = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text))
    if len(plain) > MAX_LENGTH or not BETWEEN_POINTS.fullmatch(POINT.sub("", plain)):
        raise Unreadable(
            say(
                "Write each point in brackets, with whole coordinates: (1, 2) (−3, 0).",
                "Scrivi ogni punto tra parentesi, con coordinate intere: (1, 2) (−3, 0).",
            )
        )
    return _points(POINT.findall("".join(plain.split())))
