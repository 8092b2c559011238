"""An exam's papers and keys as pages to print, and its variants for Moodle."""

import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from ...notebooks import pages
from ..forms import moodle
from ..forms.markup import STYLE, Markup, as_mathml, figures
from ..kit.writing import Say, decimal
from ..marking.follow_through import parameters
from ..parts import Numeric, OneOf, Part
from ..problem import Problem
from .copies import Copy, shares
from .paper import Paper

OUTPUTS = ("papers.html", "keys.html", "moodle.xml")
PUNCTUATED = re.compile(r"<math(?:(?!</math>).)*</math>[.,:;?)]+")  # No line may break inside.


def lessons(numbers: Sequence[str]) -> list[str]:
    """The names of the lessons with these numbers."""
    known = {page[8:10]: page[8:] for page in pages() if page.startswith("lessons/")}
    chosen = dict.fromkeys(each.partition("-")[0].zfill(2) for each in numbers)
    if unknown := [each for each in chosen if each not in known]:
        raise ValueError(f"There is no lesson {unknown[0]}. They are {min(known)} to {max(known)}.")
    return [known[each] for each in chosen]


def variants(exam: list[Copy]) -> list[list[Problem]]:
    """Those of each problem."""
    by_name = defaultdict(list)
    for problem in (problem for copy in exam for problem in copy.problems if problem):
        by_name[problem.name].append(problem)
    return list(by_name.values())


def files(paper: Paper, exam: list[Copy], seed: int, quizzes: Sequence[str]) -> dict[str, bytes]:
    say = Say(paper.language)
    title = paper.title or say("Linear classification and SVMs", "Classificazione lineare e SVM")
    templates = Environment(
        loader=PackageLoader(str(__package__)), autoescape=True, undefined=StrictUndefined
    )
    templates.globals |= dict(paper=paper, exam=exam, seed=seed, title=title, say=say, style=STYLE)
    templates.globals |= dict(markup=Markup(as_mathml), figures=figures, lettered=_lettered)
    templates.globals |= dict(zip=zip, answer_of=_answer_of, capitals=_capitals)
    texts = [templates.get_template(name).render() for name in OUTPUTS[:2]]
    texts = [PUNCTUATED.sub(r'<span class="held">\g<0></span>', text) for text in texts]
    texts.append(moodle.question_bank(variants(exam), quizzes))
    return {name: text.encode() for name, text in zip(OUTPUTS, texts, strict=True)}


def earlier_keys(folder: Path, new: dict[str, bytes]) -> dict[str, bytes]:
    """A copy of the keys that are about to be replaced, since their papers may have been sat."""
    path = folder / "keys.html"
    if not path.exists() or (old := path.read_bytes()) == new[path.name]:
        return {}
    return {f"earlier-keys/{zlib.crc32(old):08x}.html": old}


def _lettered(problem: Problem, points: float) -> list[tuple[str, Part, str, list[str]]]:
    """Each part with its letter, its points, and the letters of those that it follows from."""
    letters = dict(zip(problem.answers, ascii_lowercase, strict=False))
    return [
        (letters[part.name], part, f"{share:g}", [letters[k] for k in parameters(part.follows)])
        for part, share in zip(problem.draft.parts, shares(points, problem), strict=True)
    ]


def _capitals(part: OneOf) -> dict[Any, str]:
    """Several boxes share one list of options, and the student writes a letter in each."""
    return dict(zip(part.options, ascii_uppercase, strict=False))


def _answer_of(part: Part) -> str:
    """As the key shows it: a number exactly and, unless it is whole, as a decimal."""
    if isinstance(part, OneOf) and part.boxes:
        return replace(part, options=_capitals(part)).written(part.answer)
    written = part.written(part.answer)
    if not isinstance(part, Numeric) or not ("frac" in written or "sqrt" in written):
        return written
    numbers = np.asarray(part.answer, float)
    rounded = np.char.mod("%.4g", numbers).astype(float)
    sign = "=" if np.allclose(rounded, numbers, rtol=1e-12, atol=0) else r"\approx"
    return f"{written} ${sign} {decimal(rounded[()])}$"
