"""overrides.csv, in which the teacher has the last word. Nothing here ever writes to it."""

from dataclasses import dataclass
from pathlib import Path

from . import tables
from .record import Marks
from .tables import cell, column

FILE = "overrides.csv"
TOTAL = "total"
TITLES = (("student", "studente"), ("exercise", "esercizio"), ("points", "punti"))


@dataclass(frozen=True)
class Override:
    """Without points, it accepts the mark as it stands."""

    place: str
    student: str
    exercise: str
    points: float | None
    comment: str


def read(folder: Path, marks: Marks) -> list[Override]:
    path = folder / FILE
    if not path.exists() or not path.read_bytes().strip():
        return []

    def is_header(row: list[str]) -> bool:
        return all(column(row, *titles) is not None for titles in TITLES)

    wanted = "student, exercise, points, comment"
    (_, header), *rows = tables.read(path, is_header, wanted, typed=True).items()
    columns = [
        column(header, *titles)
        for titles in (*TITLES, ("comment", "comments", "commento", "commenti"))
    ]
    most = {task.name: task.points for task in marks.tasks} | {TOTAL: marks.points}
    found = []
    for number, row in rows:
        student, exercise, text, comment = (cell(row, k) for k in columns)
        exercise = next((name for name in most if name.lower() == exercise.lower()), exercise)
        place, points = f"{path}, row {number}", tables.number(text)
        if exercise not in most:
            raise ValueError(f"{place}: the exercise “{exercise}” is not one of {', '.join(most)}.")
        if text and (points is None or not 0 <= points <= most[exercise]):
            limit = tables.figure(most[exercise])
            raise ValueError(f"{place}: {exercise} takes 0 to {limit} points, and not “{text}”.")
        if text.isdigit() and comment.isdigit():
            raise ValueError(f"{place}: is that {text},{comment} points? Write {text}.{comment}.")
        found.append(Override(place, tables.unguarded(student), exercise, points, comment))
    return found
