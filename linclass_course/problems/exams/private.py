"""A teacher's own problems: load them from a Python file, and try them before an exam does."""

import runpy
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from inspect import isfunction
from pathlib import Path
from typing import Any

import numpy as np

from ...checker.definition.loading import cause
from ..marking.follow_through import Working, parameters
from ..parts import Numeric, OneOf, Part
from ..problem import Draft, Problem, name_of, variant
from .proofreading import require_printable

SEEDS = 100  # that `verify` tries

# It takes a seed and a language.
Source = Callable[[int, str], Problem]


def load(path: Path) -> dict[str, Source]:
    """The file's PROBLEMS, by name."""
    path.stat()  # A missing file is the caller's fault, and not the file's.
    with _blaming(path, path.name):
        listed = runpy.run_path(str(path)).get("PROBLEMS")
    if not isinstance(listed, list | tuple) or not listed or not all(map(isfunction, listed)):
        raise ValueError(f"{path.name} must set PROBLEMS to a list of one or more functions.")
    return {name_of(each): _source(path, each) for each in listed}


def trial(source: Source) -> int:
    """How many different variants the first seeds give. Raises the first fault in any of them."""
    statements = set()
    for seed in range(SEEDS):
        problem = source(seed, "en")
        if source(seed, "en").statement != problem.statement:
            raise ValueError(f"{problem.name} differs between two draws. Use only its dice.")
        statements.add(problem.statement)
    if len(statements) == 1:
        raise ValueError(f'{problem.name} is the same for every seed. Is an f missing from f"…"?')
    return len(statements)


def _source(path: Path, function: Callable[..., Draft | None]) -> Source:
    name = name_of(function)

    def definition(*dice_and_say: Any) -> Draft | None:
        """One in a single language takes the dice alone."""
        draft = function(*dice_and_say[: len(parameters(function))])
        for part in draft.parts if draft else ():
            _require_well_formed(part)
        return draft

    def source(seed: int, language: str) -> Problem:
        with _blaming(path, f"{path.name}, {name}, seed {seed}"):
            problem = variant(name, definition, seed, language)
            _require_sound(problem)
        return problem

    return source


def _require_well_formed(part: Part) -> None:
    if part.points <= 0:
        raise ValueError(f"{part.name} needs points above 0.")
    if isinstance(part, OneOf) and not isinstance(part.options, Mapping):
        raise ValueError(f"The options of {part.name} must be a dict, from keys to words.")
    if isinstance(part, Numeric) and np.shape(part.answer) != np.shape(list(part.boxes) or 0):
        size = np.size(part.answer)
        raise ValueError(
            f"{part.name} has {size} values. Give a vector a label for each, as `boxes`."
        )


def _require_sound(problem: Problem) -> None:
    parts = problem.draft.parts
    earlier: list[str] = []
    if not parts or len(problem.answers) < len(parts):
        raise ValueError("It needs at least one part, and a different name for each.")
    require_printable(f"{problem.statement}\n\n{problem.solution}")
    for part in parts:
        if not set(parameters(part.follows)) <= set(earlier):
            raise ValueError(f"`follows` of {part.name} may name only earlier parts.")
        earlier.append(part.name)
        texts = [part.label, *part.boxes, part.written(part.answer), part.how_to_check]
        require_printable(" ".join([*texts, *(slip.why for slip in part.slips)]))
        if part.has_many_answers and not part.how_to_check:
            raise ValueError(f"{part.name} has many right answers, so it needs `how_to_check`.")
        if part.follows and isinstance(part, Numeric):
            exact = part.read([str(each) for each in part.filled(part.answer)], problem.say).spans
            try:
                followed = Working(parts).follow(part)
            except TypeError as error:
                raise ValueError(f"`follows` of {part.name} must give a list ({error}).") from None
            if not any(map(exact.firm.holds, followed)):
                raise ValueError(f"`follows` of {part.name} does not give its answer.")
    if wrong := [k for k, part in problem.mark(problem.answers).parts.items() if not part.passed]:
        raise ValueError(f"The answer of {wrong[0]} is not marked right.")


@contextmanager
def _blaming(path: Path, place: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The teacher's code may raise anything.
        raise ValueError(f"{place}: {cause(error, path)}") from None
