"""Try a student's functions on their cases, and follow through from a slip in an earlier one."""

import dis
import inspect
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from types import CodeType
from typing import Any

from .calling import attempt
from .containment import seeded
from .exercise import Exercise, Sheet, as_case
from .findings import STOPS, Evidence, Outcome, Trial
from .judging import first_fault
from .reports import Report
from .verdicts import verdict
from .watching import SECONDS, Watch, globals_of

# Hears each step before it runs. A watch cannot end every loop, so whoever can end the process may
# start it again, and answer here with the outcome of the step that it had to end.
Supervisor = Callable[[str], Outcome | None]


class Examiner:
    """Gathers the evidence on one sheet's functions, which live in `names`."""

    def __init__(
        self,
        sheet: Sheet,
        seed: int,
        names: dict[str, Any],
        seconds: float = SECONDS,
        supervisor: Supervisor = lambda step: None,
    ) -> None:
        self.sheet, self.names, self.seconds, self.supervisor = sheet, names, seconds, supervisor
        self.cases = cache(lambda name: self._exercises[name].cases(seed))
        self.evidence: dict[str, Evidence] = {}
        self.stuck: set[str] = set()  # Their last examination had to be stopped.
        self._exercises = {exercise.name: exercise for exercise in sheet.exercises}
        self._trials = 0

    def report(self, exercise: Exercise) -> Report:
        """The verdict so far. A function that has not been tried yet is tried now."""
        if exercise.name not in self.evidence:
            self.evidence[exercise.name] = Evidence()
            if callable(function := self.names.get(exercise.name)):
                self.examine(exercise, function)
        return verdict(exercise, self.cases(exercise.name), self.evidence[exercise.name])

    def examine(self, exercise: Exercise, function: Callable[..., Any]) -> Trial:
        """Add a trial to the evidence. If it fails, try again with right earlier exercises."""
        order = list(self._exercises)
        earlier = set(order[: order.index(exercise.name)])
        self.stuck.discard(exercise.name)
        # There is no need to wait for the same endless loop again.
        wrong = {name for name in earlier & self.stuck if not self._passes(name)}
        while (trial := self._trial(exercise, function, wrong)) is None:
            wrong = set()

        while not self._right(exercise, trial):
            called = earlier.intersection(trial.uses) - wrong
            if failing := {name for name in sorted(called) if not self._passes(name)}:
                wrong |= failing
                if retrial := self._trial(exercise, function, wrong):
                    trial = retrial
                    continue
                trial = replace(trial, unmended=sorted(failing))
            elif spoilt := {name for name in sorted(called) if not self._works_here(name, wrong)}:
                retrial = self._trial(exercise, function, wrong | spoilt)
                trial = retrial if retrial and self._right(exercise, retrial) else trial
            break
        self.evidence.setdefault(exercise.name, Evidence()).trials.append(trial)
        return trial

    def _passes(self, name: str) -> bool:
        return self.report(self._exercises[name]).passed

    def _works_here(self, name: str, mend: Collection[str]) -> bool:
        """One that passed where it stood may since have been replaced, or lost its helper."""
        exercise, function = self._exercises[name], self.names.get(name)
        trial = self._trial(exercise, function, mend) if callable(function) else None
        return trial is not None and self._right(exercise, trial)

    def _right(self, exercise: Exercise, trial: Trial) -> bool:
        fault = first_fault(exercise, self.cases(exercise.name), trial.outcomes)
        return not fault and not trial.borrowed

    def _trial(
        self, exercise: Exercise, function: Callable[..., Any], mend: Collection[str]
    ) -> Trial | None:
        """Call the function on every case. None means that a right version refused its input."""
        cases, space = self.cases(exercise.name), globals_of(function, self.names)
        models = {name: _Model(self._exercises[name]) for name in mend}
        self._trials += 1
        stop = self.supervisor(f"trial {self._trials}")
        outcomes = []
        with seeded(), _replaced(space, models), Watch(space, self.seconds) as watch:
            for case in cases:
                outcomes.append(stop or attempt(function, case, watch))
                if outcomes[-1].kind in STOPS:
                    stop = outcomes[-1]
            uses = reach([*watch.ran, *_code_of(function)], space)
        if stop:
            self.stuck.add(exercise.name)
        if any(model.refused for model in models.values()):
            return None
        mended = [name for name in self._exercises if name in models and models[name].called]
        return Trial(outcomes, sorted(uses), sorted(watch.borrowed), mended)


class _Model:
    """A right answer to an exercise, which a student's code may call as it would call its own."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.called, self.refused = exercise, False, False

    def __call__(self, *given: Any, **named: Any) -> Any:
        watcher, self.called = sys.gettrace(), True
        sys.settrace(None)  # What this takes from the package is not the student's borrowing.
        try:
            rest = [named.pop(name) for name in list(self.exercise.example)[len(given) :]]
            return self.exercise.answer(*as_case([*given, *rest]), **named)
        except Exception:
            self.refused = True
            raise
        finally:
            sys.settrace(watcher)


@contextmanager
def _replaced(space: dict[str, Any], models: dict[str, _Model]) -> Iterator[None]:
    own = {name: space[name] for name in models if name in space}
    space.update(models)
    try:
        yield
    finally:
        for name in models:
            space.pop(name, None)
        space.update(own)


def reach(
    codes: Iterable[CodeType], space: dict[str, Any], besides: Collection[str] = ()
) -> set[str]:
    """The global names that this code mentions, and those that the functions among them do."""
    found: set[str] = set()
    waiting = list(codes)
    while waiting:
        for name in global_names(waiting.pop()).difference(found, besides):
            found.add(name)
            if inspect.isfunction(value := space.get(name)) and value.__globals__ is space:
                waiting.append(value.__code__)
    return found


def global_names(code: CodeType) -> set[str]:
    """The compiler has already told global names from local ones, and from attributes."""
    kinds = ("LOAD_GLOBAL", "STORE_GLOBAL", "LOAD_NAME")
    own = {step.argval for step in dis.get_instructions(code) if step.opname in kinds}
    return own.union(*(global_names(c) for c in code.co_consts if isinstance(c, CodeType)))


def _code_of(function: Any) -> list[CodeType]:
    return [function.__code__] if inspect.isfunction(function) else []
