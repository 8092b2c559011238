"""Print an exam: a different paper for each student, its key, and the same variants for Moodle."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..notebooks import pages
from .catalogue import first_light
from .forms import moodle
from .forms.markup import STYLE, Markup, as_mathml, figures
from .problem import Problem

OUTPUTS = ("papers.html", "keys.html", "moodle.xml")
MAX_COPIES = 1_000
MAX_TRIES = 20  # to find numbers that no earlier copy has

TEMPLATES = Environment(
    loader=PackageLoader(f"{__package__}.forms"), autoescape=True, undefined=StrictUndefined
)
TEMPLATES.globals["figures"] = figures


@dataclass(frozen=True)
class Copy:
    code: str
    problems: list[Problem]


def copies(
    names: Sequence[str], n: int, seed: int, language: str, tell: Callable[[int], None]
) -> list[Copy]:
    """The first n copies of this exam. More can be printed later, and these stay as they are."""
    if n > MAX_COPIES:
        raise ValueError(f"An exam can have at most {MAX_COPIES} copies, not {n}.")
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"--problems lists {twice[0]} twice.")
    taken: set[str] = set()

    def fresh(name: str, number: int) -> Problem:
        seeds = (int(_digest(seed, number, attempt)[:8], 16) for attempt in count())
        for _ in range(MAX_TRIES + 1):
            problem = first_light(name, seeds, language)
            if (key := f"{name} {problem.given}") not in taken:
                break
        taken.add(key)
        return problem

    made = []
    for number in range(1, n + 1):
        # The code matches a paper to its key, and does not show the seed.
        code = f"{number:03}-{_digest(seed, number, *names)[:4].upper()}"
        made.append(Copy(code, [fresh(name, number) for name in names]))
        tell(number)
    return made


def lessons(numbers: Sequence[str]) -> list[str]:
    """The names of the lessons with these numbers."""
    known = {page[8:10]: page[8:] for page in pages() if page.startswith("lessons/")}
    chosen = dict.fromkeys(each.partition("-")[0].zfill(2) for each in numbers)
    if unknown := [each for each in chosen if each not in known]:
        raise ValueError(f"There is no lesson {unknown[0]}. They are {min(known)} to {max(known)}.")
    return [known[each] for each in chosen]


def files(exam: list[Copy], seed: int, title: str, quizzes: Sequence[str]) -> dict[str, bytes]:
    say = exam[0].problems[0].say
    title = title or say("Linear classification and SVMs", "Classificazione lineare e SVM")
    values = dict(exam=exam, seed=seed, title=title, say=say, markup=Markup(as_mathml), style=STYLE)
    texts = [TEMPLATES.get_template(name).render(values) for name in OUTPUTS[:2]]
    variants = list(zip(*(copy.problems for copy in exam), strict=True))
    texts.append(moodle.question_bank(variants, quizzes))
    return {name: text.encode() for name, text in zip(OUTPUTS, texts, strict=True)}


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()
