"""Test a sheet before it is used: its answers pass, its mistakes are told apart, constants fail."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from . import wording
from .checking import mark
from .exercise import Case, Exercise, Sheet
from .loading import cause

SEEDS = range(5)
MAX_CASES = 1_000


def faults(sheet: Sheet, exercise: Exercise, seeds: Iterable[int] = SEEDS) -> list[str]:
    """What is wrong with an exercise: all that is found under the first seed that shows a fault."""
    for seed in seeds:
        if found := _guarded(sheet, _faults(exercise, seed)):
            return found
    return []


def require_usable(sheet: Sheet, seed: int) -> None:
    """Refuse a sheet with which right answers would fail."""
    for exercise in sheet.exercises:
        if found := _guarded(sheet, _unusable(exercise, seed)):
            file = sheet.path.name if sheet.path else sheet.name
            raise ValueError(f"{file}, exercise {exercise.name}: {found[0]}")


def _guarded(sheet: Sheet, search: Iterator[str]) -> list[str]:
    try:
        return list(search)
    except Exception as error:
        return [f"its code stopped with {cause(error, sheet.path)}."]


def _unusable(exercise: Exercise, seed: int) -> Iterator[str]:
    """At most one fault, because each would cause the next."""
    for count, case in enumerate(exercise.draw(np.random.default_rng(seed))):
        if not isinstance(case, tuple | list) or len(case) != len(exercise.example):
            yield f"draw must yield tuples like ({', '.join(exercise.example)},), not {case!r:.80}."
            return
        if count == MAX_CASES:
            yield f"draw yields more than {MAX_CASES:,} cases. About ten are enough."
            return
    if not all(map(_equal, exercise.cases(seed), exercise.cases(seed))):
        yield "draw gives other cases each time. Take all its random numbers from rng."
    elif not (report := mark(exercise, exercise.answer, seed)):
        yield f"its own answer fails. {wording.sentence(exercise, report.findings[0])}".strip()
    else:  # A class will return such values too.
        for value in (0, 1, -1, np.nan):
            mark(exercise, _filled(exercise, value), seed)


def _faults(exercise: Exercise, seed: int) -> Iterator[str]:
    if unusable := list(_unusable(exercise, seed)):
        yield from unusable
        return
    for mistake in exercise.mistakes:
        if mistake.gives is None:
            continue
        report = mark(exercise, mistake.gives, seed)
        if report.passed:
            yield f"the mistake {mistake.name} passes (seed {seed}). Draw a case that exposes it."
        elif report.mistake != mistake.name:
            yield f"the mistake {mistake.name} is taken for {report.mistake or 'an unknown one'}."

    first = exercise.answer(*exercise.cases(seed)[0])
    constants = [lambda *case: first, *(_filled(exercise, value) for value in (0, 1, -1))]
    if any(mark(exercise, constant, seed) for constant in constants):
        yield f"a constant answer passes (seed {seed}). Draw cases whose answers differ."


def _filled(exercise: Exercise, value: float) -> Callable[..., Any]:
    """A function that returns the right shape, with this value in every entry."""

    def constant(*case: Any) -> Any:
        answer = exercise.answer(*case)
        if isinstance(answer, tuple):
            return tuple(np.full(np.shape(part), value) for part in answer)
        return np.full(np.shape(answer), value)

    return constant


def _equal(a: Case, b: Case) -> bool:
    return all(map(np.array_equal, a, b))
