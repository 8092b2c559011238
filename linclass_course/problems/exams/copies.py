"""Draw an exam's copies, so that no two have the same numbers."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from ..problem import Problem
from .paper import Paper, Question

MAX_COPIES = 1_000
MAX_TRIES = 20  # to find numbers that no earlier copy has


@dataclass(frozen=True)
class Copy:
    """It has a problem for each of the paper's questions, or None for a fixed one."""

    code: str
    problems: list[Problem | None]


def copies(paper: Paper, n: int, seed: int, tell: Callable[[int], None]) -> list[Copy]:
    """The first n copies of this exam. More can be printed later, and these stay as they are."""
    if n > MAX_COPIES:
        raise ValueError(f"An exam can have at most {MAX_COPIES} copies, not {n}.")
    taken: set[str] = set()

    def fresh(question: Question, name: str, number: int) -> Problem:
        seeds = (int(_digest(seed, number, attempt)[:8], 16) for attempt in count())
        drawn = (question.problems[name](each, paper.language) for each in seeds)
        for tries, problem in enumerate(each for each in drawn if not each.draft.is_heavy):
            key = f"{name} {problem.given or problem.statement}"
            if key not in taken or tries == MAX_TRIES:
                break
        taken.add(key)
        return problem

    made, every_name = [], [name for question in paper.questions for name in question.problems]
    for number in range(1, n + 1):
        # The code matches a paper to its key, and does not show the seed.
        code = f"{number:03}-{_digest(seed, number, *every_name)[:4].upper()}"
        chosen = zip(paper.questions, _chosen(paper, _digest(seed, number)), strict=True)
        made.append(Copy(code, [fresh(q, name, number) if name else None for q, name in chosen]))
        tell(number)
    return made


def shares(points: float, problem: Problem) -> list[float]:
    """A question's points, dealt in quarters to its parts, in proportion to their own."""
    weights = [part.points for part in problem.draft.parts]
    quarters = [1] * len(weights)
    if 4 * points < len(weights):
        raise ValueError(f"{problem.name} needs at least {len(weights) / 4:g} points.")
    due = [4 * points * weight / sum(weights) for weight in weights]
    while sum(quarters) < 4 * points:
        quarters[max(range(len(due)), key=lambda k: due[k] - quarters[k])] += 1
    return [each / 4 for each in quarters]


def _chosen(paper: Paper, salt: str) -> list[str]:
    """A different problem for each question, or "" for a fixed one. Short lists choose first."""
    chosen = [""] * len(paper.questions)
    for k, question in sorted(enumerate(paper.questions), key=lambda each: len(each[1].problems)):
        unused = [name for name in question.problems if name not in chosen]
        if question.problems and not unused:
            raise ValueError(f"Question {k + 1} has no problem that another does not have too.")
        chosen[k] = min(unused, key=lambda name: _digest(salt, name), default="")
    return chosen


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()
