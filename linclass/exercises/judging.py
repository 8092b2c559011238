"""Compare the outcomes of a student's function with right answers. No student code runs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from . import accidents
from .answers import entries, read_like, same
from .exercise import Case, Exercise, Mistake
from .findings import STOPS, UNSURE, Finding, Outcome


def first_fault(
    exercise: Exercise, cases: Sequence[Case], outcomes: Sequence[Outcome]
) -> Finding | None:
    """The finding on the first case that fails, or None if all pass."""
    calls = list(zip(cases, outcomes, strict=True))
    for case, outcome in calls:
        if outcome.kind == "not attempted":
            return Finding("stub", outcome)
        with np.errstate(all="ignore"):  # A wild answer may overflow while it is examined.
            expected = exercise.answer(*case)
            if fault := _fault(exercise, case, outcome, expected):
                fault = replace(fault, outcome=outcome, case=case, expected=expected)
                if fault.kind in ("shape", "not finite", "value", "rule"):
                    return _diagnose(exercise, calls, fault, case, outcome)
                return fault
    return None


def _fault(exercise: Exercise, case: Case, outcome: Outcome, expected: Any) -> Finding | None:
    if outcome.kind == "error":
        return Finding("exception", mistake=accidents.exception(outcome.detail))
    if outcome.kind in STOPS:
        return Finding("stopped", mistake=accidents.STOPPED[outcome.kind])
    if outcome.kind != "returned":
        return Finding("unreadable", mistake=accidents.UNREADABLE)
    if outcome.value is None:
        return Finding("none", mistake=accidents.NONE)
    if outcome.changed:
        names = [name for k, name in enumerate(exercise.example) if k in outcome.changed]
        return Finding("changed", detail=names, mistake=accidents.CHANGED)
    returned = read_like(expected, outcome.value)
    if returned is None:
        several = isinstance(expected, tuple)
        return Finding("shape", mistake=accidents.PARTS if several else accidents.SHAPE)
    if not np.isfinite(entries(returned)).all():
        return Finding("not finite", mistake=accidents.NOT_FINITE)
    if exercise.fault:
        broken = exercise.fault(returned, *case)
        if broken is UNSURE:
            return Finding("unsure")
        return Finding("rule", detail=broken) if broken else None
    return None if same(expected, returned) else Finding("value")


def _diagnose(
    exercise: Exercise,
    calls: list[tuple[Case, Outcome]],
    fault: Finding,
    case: Case,
    outcome: Outcome,
) -> Finding:
    """The fault with the first known mistake that fits. A match on one case is only a guess."""
    values = [(other, result.value) for other, result in calls if result.kind == "returned"]

    def explains_all(mistake: Mistake) -> bool:
        gives = mistake.gives
        return gives is not None and all(same(gives(*other), value) for other, value in values)

    if mistake := next(filter(explains_all, exercise.mistakes), None):
        return replace(fault, mistake=mistake, guess=len(values) == 1)
    returned = read_like(fault.expected, outcome.value)
    for mistake in exercise.mistakes:
        if mistake.when and returned is not None and mistake.when(returned, *case):
            return replace(fault, mistake=mistake, guess=True)
    return fault
