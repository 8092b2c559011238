"""Find the problems. Each lesson's are in a folder of its name, in exercises/problems."""

import runpy
import secrets
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from itertools import count
from numbers import Integral
from pathlib import Path

from ..book_files import BOOK
from .kit.writing import LANGUAGES
from .problem import Definition, Problem, name_of, variant

FOLDER = BOOK / "exercises" / "problems"


def by_lesson() -> dict[str, dict[str, Definition]]:
    """The definitions of each lesson, by name."""
    lessons: dict[str, dict[str, Definition]] = {}
    for path in _files():
        lessons.setdefault(path.parent.name, {}).update(definitions(path))
    return lessons


def names() -> list[str]:
    """The name of every problem, in the order of the lessons."""
    return [name for definitions in by_lesson().values() for name in definitions]


def draw(name: str, seed: int | None = None, language: str = "en") -> Problem:
    """A variant of a problem, in English ("en") or Italian ("it").

    A seed gives the same numbers on every machine and in both languages. With none, they are new.
    """
    if language not in LANGUAGES:
        raise ValueError(f'language must be "en" or "it", not {language!r}.')
    if seed is None:
        return first_light(name, (secrets.randbelow(1_000_000) for _ in count()), language)
    if not isinstance(seed, Integral):
        raise ValueError(f"seed must be a whole number, not {seed!r}.")
    for path, source in _files().items():
        # Running all the files would add a fifth to the start of a browser's Python.
        if f"def {str(name).replace('-', '_')}(" in source and name in definitions(path):
            return variant(name, definitions(path)[name], int(seed), language)
    guess = "".join(f" Did you mean {each}?" for each in get_close_matches(str(name), names(), 1))
    raise ValueError(f"No problem is called {name!r}.{guess} They are: {', '.join(names())}.")


def first_light(name: str, seeds: Iterable[int], language: str) -> Problem:
    """The variant of the first of these seeds whose arithmetic is not too heavy for paper."""
    drawn = (draw(name, seed, language) for seed in seeds)
    return next(problem for problem in drawn if not problem.draft.is_heavy)


@cache
def _files() -> dict[Path, str]:
    return {path: path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob("*/[0-9]*.py"))}


@cache
def definitions(path: Path) -> dict[str, Definition]:
    sys.path.append(str(path.parent))  # For a module that the lesson's problems share.
    try:
        listed = runpy.run_path(str(path))["PROBLEMS"]
    finally:
        sys.path.pop()
    return {name_of(each): each for each in listed}
