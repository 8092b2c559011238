"""A problem's definition gives a draft; one that is fair to mark becomes a variant."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from inspect import cleandoc
from typing import Any

import numpy as np

from linclass.panels import Panel

from .kit.dice import Dice
from .kit.pictures import Refutation
from .kit.writing import Say
from .marking import marks
from .parts import OneOf, Part, Slip

MAX_DRAFTS = 5_000
APART = 0.03  # the least share by which a slip differs from the answer


@dataclass(frozen=True)
class Step:
    """One step of a worked solution. "Help me" asks for its result before it shows its working.

    Args:
        prompt: What to find, and how, as Markdown. It does not give the result.
        asks: The part that it asks for. A definition may just name one of its problem's parts.
        working: Paragraphs of Markdown that reach the result.
    """

    prompt: str
    asks: Any
    working: Sequence[str]

    @property
    def answer(self) -> Any:
        """The exact value that it asks for, as in `Problem.answers`."""
        return _answer(self.asks)


@dataclass(frozen=True, kw_only=True)
class Draft:
    """What a definition returns. `statement` is Markdown, or a list of paragraphs.

    `refute` is called, when one of the parts that its parameters name is wrong, with the
    student's values of them. A parameter with a default may have no entry. A draft that
    `is_heavy` keeps its seed, but is passed over when new numbers are chosen.
    """

    title: str
    given: Mapping[str, Any] = field(default_factory=dict)
    statement: Sequence[str]
    parts: Sequence[Part]
    steps: Sequence[Step] = ()
    picture: Panel | None = None
    solved_picture: Panel | None = None
    refute: Callable[..., Refutation] | None = None
    is_heavy: bool = False


# It returns None to ask for other numbers.
Definition = Callable[[Dice, Say], Draft | None]


@dataclass(frozen=True)
class Problem:
    """One variant of a pen-and-paper problem, as `draw` gives it."""

    name: str
    seed: int
    language: str
    draft: Draft = field(repr=False, compare=False)

    @property
    def statement(self) -> str:
        """The question, as Markdown."""
        text = self.draft.statement
        return cleandoc(text) if isinstance(text, str) else "\n\n".join(text)

    @property
    def solution(self) -> str:
        """The worked solution in this variant's numbers, as Markdown."""
        paragraphs = [text for step in self.draft.steps for text in (step.prompt, *step.working)]
        return "\n\n".join(paragraphs)

    @property
    def steps(self) -> list[Step]:
        """The steps of that solution, each with its `prompt`, its `answer` and its `working`."""
        parts, steps = {part.name: part for part in self.draft.parts}, []
        for step in self.draft.steps:
            asks = parts[step.asks] if isinstance(step.asks, str) else step.asks
            # Steps have no say in a seed's numbers, so their slips may give the right answer.
            slips = [slip for slip in asks.slips if not _passes(asks, slip)]
            steps.append(replace(step, asks=replace(asks, slips=slips)))
        return steps

    @property
    def given(self) -> dict[str, Any]:
        """The data of the question, by name, as ordinary numbers and arrays."""
        return {name: _ordinary(value) for name, value in self.draft.given.items()}

    @property
    def answers(self) -> dict[str, Any]:
        """Each part's exact answer. A number converts with `float`, and a vector is a tuple."""
        return {part.name: _answer(part) for part in self.draft.parts}

    @property
    def points(self) -> int:
        """The points for the whole problem."""
        return sum(part.points for part in self.draft.parts)

    @property
    def say(self) -> Say:
        return Say(self.language)

    def mark(self, entries: Mapping[str, Any]) -> marks.Result:
        """Mark what a student typed for each part: a text, or a list with one for each box."""
        if unknown := [name for name in entries if name not in self.answers]:
            raise ValueError(
                f"{self.name} has no part {unknown[0]!r}. Its parts are {', '.join(self.answers)}."
            )
        return marks.mark(self.draft.parts, self.draft.refute, entries, self.say)

    def mark_step(self, k: int, entry: Any) -> marks.Result:
        """Mark an entry for `steps[k]`, given that the steps before it are right."""
        asks = self.steps[k].asks
        others = [part for part in self.draft.parts if part.name != asks.name]
        result = marks.mark([*others, asks], self.draft.refute, {asks.name: entry}, self.say)
        return marks.Result({asks.name: result.parts[asks.name]}, asks.points, result.refutation)


def name_of(definition: Callable[..., Any]) -> str:
    """The function widest_band makes the problem "widest-band"."""
    return definition.__name__.replace("_", "-")


def variant(name: str, definition: Definition, seed: int, language: str) -> Problem:
    """The seed's first draft in which no known mistake gives the right answer."""
    dice = Dice(f"{name} {seed}")
    for _ in range(MAX_DRAFTS):
        draft = definition(dice, Say(language))
        if draft and not any(_passes(part, s) for part in draft.parts for s in part.slips):
            return Problem(name, seed, language, draft)
    raise RuntimeError(f"{name} gave no usable variant in {MAX_DRAFTS} tries.")


def _passes(part: Part, slip: Slip) -> bool:
    """Whether a known mistake gives the right answer, or nearly.

    This decides the numbers of every seed, which are stored. So it must not change with marking.
    """
    if isinstance(part, OneOf):
        return part.same(slip.value, part.answer)
    answer, value = np.asarray(part.answer, float), np.asarray(slip.value, float)
    room = np.minimum((APART + 1e-9) * abs(answer), np.where(answer % 1, np.inf, 0.49)) + 1e-12
    return bool(np.all(abs(value - answer) <= room) or (part.valid and part.valid(value, value)))


def _answer(part: Part) -> Any:
    return tuple(part.answer) if part.boxes else part.answer


def _ordinary(value: Any) -> Any:
    if isinstance(value, str):
        return value
    array = np.asarray(value, float)
    if np.all(array == array.round()):
        array = array.astype(int)
    return array if array.ndim else array.item()
