"""The parts of a problem: what each asks for, in which fields, and how its entry is read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from .kit.writing import Say, decimal, point_name, tex
from .reading import precision
from .reading.parser import Unreadable, read


class Slip(NamedTuple):
    """What a known mistake gives, and what to tell the student who made it."""

    value: Any
    why: str


class Entry(NamedTuple):
    """What a student gave for one part."""

    value: Any
    spans: Any = None  # of a number or a vector


class Field(NamedTuple):
    """One place in a form. It holds a text, which is empty until it is filled in.

    Args:
        kind: A "number" or a "count" is typed. A "menu" holds the key of one of its options. A
            "tick" has one option, and holds its key when it is ticked. "points" are typed or drawn.
        label: Markdown that stands beside it.
        options: The words of each option, under its key. No language changes a key.
    """

    kind: Literal["number", "count", "menu", "tick", "points"]
    label: str
    options: Mapping[str, str] = {}


@dataclass(frozen=True)
class Part:
    """One thing that a problem asks for.

    `follows` and `rough` are called with the student's values of the parts that their parameters
    name. Numbers arrive as floats. Neither is called if one of those entries shows no work, so a
    rule may name a part that it does not use.

    Args:
        name: Its key in `answers`, and in what `mark` takes.
        label: Markdown that stands before its boxes.
        answer: The exact value.
        boxes: A label for each component, if the answer has several.
        slips: The known mistakes.
        follows: Lists the values that would be right, given the student's earlier parts.
        rough: Lists what right working gives if its parameter `r` rounds the values on the way.
            It is needed only where that moves the result by more than its last digit.
        valid: Where several values are right, says whether one lies between `low` and `high`.
        how_to_check: Where several are right, Markdown for a key: how a teacher judges one.
        points: Its worth, by the work that it takes.
    """

    name: str
    label: str
    answer: Any
    _: KW_ONLY
    boxes: Sequence[str] = ()
    slips: Sequence[Slip] = ()
    follows: Callable[..., Iterable[Any]] | None = None
    rough: Callable[..., Iterable[Any]] | None = None
    valid: Callable[[Any, Any], bool] | None = None
    how_to_check: str = ""
    points: int = 1

    @property
    def has_many_answers(self) -> bool:
        return self.valid is not None

    def fields(self) -> list[Field]:
        """Its form, from which the page, Jupyter, paper and Moodle are all made."""
        raise NotImplementedError

    def filled(self, value: Any) -> list[Any]:
        """What each field has for this value: an exact number, or a key, or "" for no tick."""
        return list(value) if self.boxes else [value]

    def read(self, texts: list[str], say: Say) -> Entry:
        """Raises `Unreadable`."""
        raise NotImplementedError

    def written(self, value: Any) -> str:
        """A value as Markdown, for a key."""
        raise NotImplementedError

    def _require_all(self, texts: list[str], say: Say) -> None:
        n = len(self.boxes) or 1
        if len(texts) != n or not all(texts):
            english = f"This part needs {n} entries, one in each box."
            italian = f"Servono {n} valori, uno per casella."
            one = say("This part needs one entry.", "Serve un solo valore.")
            raise Unreadable(say(english, italian) if n > 1 else one)


@dataclass(frozen=True)
class Numeric(Part):
    """A number or, with `boxes`, a vector."""

    def fields(self) -> list[Field]:
        return [Field("number", label) for label in self.boxes or [""]]

    def read(self, texts: list[str], say: Say) -> Entry:
        self._require_all(texts, say)
        readings = [read(text, say) for text in texts]
        if not self.boxes:
            return Entry(readings[0].value, readings[0].spans)
        values = np.array([each.value for each in readings])
        return Entry(values, precision.of_boxes([each.spans for each in readings]))

    def written(self, value: Any) -> str:
        is_exact = not any(isinstance(each, float) for each in np.ravel(value))
        return f"${tex(value)}$" if is_exact else rf"$\approx {decimal(value)}$"


@dataclass(frozen=True)
class Count(Numeric):
    """A number of things, which is never rounded: 8.0 is 8, and 8.05 is not."""

    def fields(self) -> list[Field]:
        return [Field("count", label) for label in self.boxes or [""]]

    def read(self, texts: list[str], say: Say) -> Entry:
        value = super().read(texts, say).value
        return Entry(value, precision.exactly(value))


@dataclass(frozen=True)
class OneOf(Part):
    """One of `options` or, with `boxes`, one for each box. An option is a key and plain text."""

    options: Mapping[Any, str]

    def fields(self) -> list[Field]:
        options = {str(key): words for key, words in self.options.items()}
        return [Field("menu", label, options) for label in self.boxes or [""]]

    def read(self, texts: list[str], say: Say) -> Entry:
        self._require_all(texts, say)
        keys = [self._key(text, say) for text in texts]
        return Entry(tuple(keys) if self.boxes else keys[0])

    def same(self, value: Any, expected: Any) -> bool:
        return _texts(value) == _texts(expected)

    def written(self, value: Any) -> str:
        if not self.boxes:
            return self.options[value]
        pairs = zip(self.boxes, value, strict=True)
        return "; ".join(f"{box}: {self.options[key]}" for box, key in pairs)

    def _key(self, text: str, say: Say) -> Any:
        for key, words in self.options.items():
            if text.casefold() in (str(key).casefold(), words.casefold()):
                return key
        listed = ", ".join(map(str, self.options))
        raise Unreadable(say(f"Choose from: {listed}.", f"Scegli tra: {listed}."))


@dataclass(frozen=True)
class Subset(OneOf):
    """One or more of `options`, in any order."""

    def fields(self) -> list[Field]:
        return [Field("tick", words, {str(key): words}) for key, words in self.options.items()]

    def filled(self, value: Any) -> list[Any]:
        return [key if key in value else "" for key in self.options]

    def read(self, texts: list[str], say: Say) -> Entry:
        keys = {self._key(text, say) for text in texts if text}
        return Entry(tuple(key for key in self.options if key in keys))

    def same(self, value: Any, expected: Any) -> bool:
        return set(value) == set(expected)

    def written(self, value: Any) -> str:
        return ", ".join(words for key, words in self.options.items() if key in value)


def point_options(n: int) -> dict[int, str]:
    """The points x₁, x₂, … as options, under their numbers."""
    return {k: point_name(k) for k in range(1, n + 1)}


def _texts(value: Any) -> list[str]:
    return [str(each) for each in np.ravel(value)]
