"""Draw an exam's copies, so that no two have the same numbers."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from ..problem import MAX_DRAFTS, Problem
from .paper import Paper
from .private import Source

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
    made = []
    for number in range(1, n + 1):
        names = _chosen(paper, _digest(seed, number))
        problems: list[Problem | None] = []
        # The code matches a paper to its key, and hides the seed. It changes if the numbers do.
        identity = [seed, number, *filter(None, names)]
        for question, name in zip(paper.questions, names, strict=True):
            if not name:
                problems.append(None)
                continue
            tried = _until_fresh(question.problems[name], paper.language, (seed, number), taken)
            problems.append(tried[-1])
            if question.is_private or any(each.draft.is_heavy for each in tried):
                identity.append(_numbers(tried[-1]))
        made.append(Copy(f"{number:03}-{_digest(*identity)[:4].upper()}", problems))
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


def _until_fresh(
    source: Source, language: str, copy: tuple[int, int], taken: set[str]
) -> list[Problem]:
    """The variants that were drawn. The last is light and, if possible, not yet taken."""
    tried = []
    for attempt in range(MAX_DRAFTS):
        tried.append(problem := source(int(_digest(*copy, attempt)[:8], 16), language))
        if not problem.draft.is_heavy and (_numbers(problem) not in taken or attempt >= MAX_TRIES):
            break
    taken.add(_numbers(problem))
    return tried


def _numbers(problem: Problem) -> str:
    return f"{problem.name} {problem.given or problem.statement}"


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
