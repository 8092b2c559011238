"""A teacher's own problems: load them from a Python file, and try them before an exam does."""

import runpy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import isfunction
from pathlib import Path
from typing import Any

from ...checker.definition.loading import cause
from ..forms.markup import require_printable
from ..marking.follow_through import Working, parameters
from ..parts import Numeric
from ..problem import Draft, Problem, variant

SEEDS = 100  # that `verify` tries

# It takes a seed and a language.
Source = Callable[[int, str], Problem]


def load(path: Path) -> dict[str, Source]:
    """The file's PROBLEMS, by name. The function my_problem is "my-problem"."""
    path.stat()  # A missing file is the caller's fault, and not the file's.
    with _blaming(path, path.name):
        listed = runpy.run_path(str(path)).get("PROBLEMS")
    if not isinstance(listed, list | tuple) or not listed or not all(map(isfunction, listed)):
        raise ValueError(f"{path.name} must set PROBLEMS to a list of one or more functions.")
    return {each.__name__.replace("_", "-"): _source(path, each) for each in listed}


def trial(source: Source) -> int:
    """How many different variants the first seeds give. Raises the first fault in any of them."""
    statements = set()
    for seed in range(SEEDS):
        problem = source(seed, "en")
        if source(seed, "en").statement != problem.statement:
            raise ValueError(f"{problem.name} differs between two draws. Use only its dice.")
        statements.add(problem.statement)
    return len(statements)


def _source(path: Path, function: Callable[..., Draft | None]) -> Source:
    name = function.__name__.replace("_", "-")

    def definition(*dice_and_say: Any) -> Draft | None:
        """One in a single language takes the dice alone."""
        return function(*dice_and_say[: len(parameters(function))])

    def source(seed: int, language: str) -> Problem:
        with _blaming(path, f"{path.name}, {name}, seed {seed}"):
            problem = variant(name, definition, seed, language)
            _require_sound(problem)
        return problem

    return source


def _require_sound(problem: Problem) -> None:
    parts, earlier = problem.draft.parts, []
    if not parts or len(problem.answers) < len(parts):
        raise ValueError("It needs at least one part, and a different name for each.")
    require_printable(f"{problem.statement}\n\n{problem.solution}")
    for part in parts:
        if part.points <= 0 or len(part.filled(part.answer)) != len(part.fields()):
            raise ValueError(f"{part.name} needs points above 0, and a value for each box.")
        if not set(parameters(part.follows)) <= set(earlier):
            raise ValueError(f"`follows` of {part.name} may name only earlier parts.")
        earlier.append(part.name)
        texts = [part.label, *part.boxes, part.written(part.answer), part.how_to_check]
        require_printable(" ".join([*texts, *(slip.why for slip in part.slips)]))
        if part.has_many_answers and not part.how_to_check:
            raise ValueError(f"{part.name} has many right answers, so it needs `how_to_check`.")
        if part.follows and isinstance(part, Numeric):
            exact = part.read([str(each) for each in part.filled(part.answer)], problem.say).spans
            if not any(map(exact.firm.holds, Working(parts).follow(part))):
                raise ValueError(f"`follows` of {part.name} does not give its answer.")
    if wrong := [k for k, part in problem.mark(problem.answers).parts.items() if not part.passed]:
        raise ValueError(f"The answer of {wrong[0]} is not marked right.")


@contextmanager
def _blaming(path: Path, place: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The teacher's code may raise anything.
        raise ValueError(f"{place}: {cause(error, path)}") from None
