"""Students who do not read the data. Each gives the entries for `Problem.mark`."""

import random
from collections import Counter
from inspect import signature

import numpy as np

from linclass_course.problems.drawing import Drawing
from linclass_course.problems.parts import Numeric

from .problems import any_drawing, typed

CONSTANTS = [0, 1, 2, -1, 0.5]


def constant(problem, number, option):
    """This number in every box, and this option, counted round, in every menu."""
    return {part.name: _filled(part, number, option) for part in problem.draft.parts}


def at_random(problem, rng):
    entries = {}
    for part in problem.draft.parts:
        if isinstance(part, Drawing):
            entries[part.name] = any_drawing(part, random.Random(int(rng.integers(10**6))))
            continue
        pool = np.arange(-4, 9) / 2 if isinstance(part, Numeric) else list(part.options)
        size = np.size(part.answer)
        picked = [pool[k] for k in rng.integers(len(pool), size=size)]
        entries[part.name] = picked if np.ndim(part.answer) else picked[0]
    return entries


def most_common(variants):
    """Each part's most frequent answer."""
    return {
        name: Counter(each.answers[name] for each in variants).most_common(1)[0][0]
        for name in variants[0].answers
    }


def followed_through(problem, start, rounding=lambda value: value, kept=None):
    """The entries of `start`, with all but `kept` derived from earlier ones where they can be."""
    entries = {}
    for part in problem.draft.parts:
        derived = [] if part.name == kept else _consequences(part, entries)
        value = next(iter(derived), start[part.name])
        if isinstance(part, Numeric):
            value = rounding(np.asarray(value, float))
            value = value if part.boxes else float(value)
        entries[part.name] = value
    return entries


def mark(problem, entries):
    return problem.mark({name: typed(value) for name, value in entries.items()})


def _filled(part, number, option):
    if isinstance(part, Drawing):
        return any_drawing(part, random.Random(f"{number} {option}"))
    value = number if isinstance(part, Numeric) else list(part.options)[option % len(part.options)]
    return [value] * (len(part.boxes) or 1) if np.ndim(part.answer) else value


def _consequences(part, entries):
    if not part.follows:
        return []
    try:
        with np.errstate(all="raise"):
            return list(part.follows(*(entries[k] for k in signature(part.follows).parameters)))
    except (ArithmeticError, ValueError):
        return []
