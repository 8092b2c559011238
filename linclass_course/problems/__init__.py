"""Pen-and-paper problems with fresh numbers, marked part by part."""

from typing import Any

from .catalogue import draw, names
from .forms import saving
from .kit.exact import sqrt
from .kit.writing import tex
from .marking.marks import PartResult, Result
from .parts import Count, Numeric, OneOf, Slip, Subset
from .problem import Draft, Problem, Step


def practise(name: str, seed: int | None = None, language: str | None = None) -> Any:
    """A form for Jupyter, in which to answer a problem, see its solution, and try another.

    It saves what you type in the folder `saved-problems`. Unless they are given, `seed` and
    `language` are those that you last worked in: at first, 0 and "en".
    """
    from .forms.jupyter import Form  # It needs ipywidgets, which the browser's Python lacks.

    last_seed, last_language = saving.left_at(name)
    language = last_language if language is None else language
    problem = draw(name, last_seed if seed is None else seed, language)
    return Form(problem, resumed=seed is None)


__all__ = [
    "Count",
    "Draft",
    "Numeric",
    "OneOf",
    "PartResult",
    "Problem",
    "Result",
    "Slip",
    "Step",
    "Subset",
    "draw",
    "names",
    "practise",
    "sqrt",
    "tex",
]
