"""What an exam asks, as a teacher's TOML file says it. docs/exams.md describes the file."""

import base64
import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ...settings import checked, read_toml
from ..catalogue import draw
from ..kit.writing import LANGUAGES
from . import private
from .private import Source
from .proofreading import require_printable

PAPER_KEYS = {
    "title": str,
    "date": datetime.date,
    "duration": (str, int),
    "instructions": str,
    "language": str,
    "part": str,
    "question": list[dict],
}
PROBLEM_KEYS = {"problem": (str, list[str]), "file": str, "points": (int, float), "title": str}
FIXED_KEYS = {"text": str, "scheme": str, "points": (int, float), "title": str}
MAX_QUESTIONS, MAX_POINTS = 100, 1_000
PICTURE = re.compile(r"(!\[[^\]]*\])\(([^)]*)\)")
PICTURE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg"}


@dataclass(frozen=True)
class Question:
    """Each copy draws one of its `problems`. With none, it is a fixed `text` with its `scheme`."""

    points: float
    problems: dict[str, Source] = field(default_factory=dict)
    title: str = ""
    text: str = ""
    scheme: str = ""
    is_private: bool = False


@dataclass(frozen=True)
class Paper:
    """`part` names the exam of which it is a sitting, for the totals."""

    questions: list[Question]
    title: str = ""
    date: datetime.date | None = None
    duration: str | int = ""
    instructions: str = ""
    language: str = "en"
    part: str = "exam"

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)


def of_problems(names: Sequence[str]) -> Paper:
    """The book's problems, with their own points."""
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"--problems lists {twice[0]} twice.")
    return Paper([_drawn({"problem": name}, Path()) for name in names])


def read(path: Path) -> Paper:
    table = checked(read_toml(path), PAPER_KEYS, str(path))
    listed, questions = table.pop("question", []), []
    if not 0 < len(listed) <= MAX_QUESTIONS:
        raise ValueError(f"{path} needs 1 to {MAX_QUESTIONS} questions, each under [[question]].")
    if table.get("language", "en") not in LANGUAGES:
        raise ValueError(f'{path}: language must be "en" or "it", not {table["language"]!r}.')
    table |= _markdown(table, ["instructions"], path, str(path))
    for number, entry in enumerate(listed, 1):
        place, is_fixed = f"{path}, question {number}", "text" in entry
        if is_fixed == ("problem" in entry):
            checked(entry, PROBLEM_KEYS | FIXED_KEYS, place)
            raise ValueError(f"{place}: give either a problem or a text.")
        checked(entry, FIXED_KEYS if is_fixed else PROBLEM_KEYS, place)
        points = entry.get("points", 0 if is_fixed else 1)
        if not 0 < points <= MAX_POINTS or points * 4 % 1:
            raise ValueError(f"{place}: give its points, from 0.25 to {MAX_POINTS} in quarters.")
        if is_fixed:
            questions.append(Question(**entry | _markdown(entry, ["text", "scheme"], path, place)))
            continue
        try:
            questions.append(_drawn(entry, path.parent))
        except ValueError as error:
            advice = "" if "file" in entry else " (A problem of your own needs `file`.)"
            raise ValueError(f"{place}: {error}{advice}") from None
    return Paper(questions, **table)


def _drawn(entry: dict[str, Any], folder: Path) -> Question:
    names = [entry["problem"]] if isinstance(entry["problem"], str) else entry["problem"]
    sources: dict[str, Source] = {name: partial(draw, name) for name in names}
    if "file" in entry:
        own = private.load(folder / entry["file"])
        if missing := [name for name in names if name not in own]:
            raise ValueError(f"{entry['file']} has no {missing[0]!r}. It has {', '.join(own)}.")
        sources = {name: own[name] for name in names}
    worth = {source(0, "en").points for source in sources.values()}
    if not worth or (len(worth) > 1 and "points" not in entry):
        raise ValueError("List one or more problems, and give the question's points.")
    points, title = entry.get("points", min(worth)), entry.get("title", "")
    return Question(points, sources, title, is_private="file" in entry)


def _markdown(table: dict[str, Any], keys: list[str], path: Path, place: str) -> dict[str, str]:
    """These texts, with their pictures inside them, so that a paper is one file."""
    source, texts = path.read_text(encoding="utf-8-sig"), {}

    def embedded(match: re.Match[str]) -> str:
        file = path.parent / match[2]
        if file.suffix.lower() not in PICTURE_TYPES or not file.is_file():
            raise ValueError(f"The picture {file} must be a PNG or JPEG file.")
        data = base64.b64encode(file.read_bytes()).decode()
        return f"{match[1]}(data:image/{PICTURE_TYPES[file.suffix.lower()]};base64,{data})"

    for key in filter(table.get, keys):
        text = table[key]
        try:
            # In double quotes, TOML reads \beta, \frac and \nu as control characters.
            if "$" in text and text not in source and text.replace("\\", "\\\\") not in source:
                raise ValueError("It has formulas, so put it between ''' and '''.")
            require_printable(text)
            texts[key] = PICTURE.sub(embedded, text)
        except ValueError as error:
            raise ValueError(f"{place}, {key}: {error}") from None
    return texts
