"""course.toml, which makes the book one teacher's course. docs/course.md gives its keys."""

import datetime
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .book_files import BOOK, PROJECT, lessons_of, pages
from .checker.definition.catalogue import in_words
from .settings import checked, read_toml

TEXTS = dict.fromkeys(("title", "lecturer", "language", "repository"), str)
KEYS = TEXTS | {"examined": list, "pages": list[str], "due": list[dict]}
WORK = ("stop", "lesson", "sheet", "assignment")
DUE_KEYS = {"date": datetime.date, "text": str} | dict.fromkeys(WORK, (int, str))


@dataclass(frozen=True)
class Due:
    date: datetime.date
    pages: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Course:
    """With no file, every field is empty, and every lesson is examined."""

    title: str = ""
    lecturer: str = ""
    language: str = ""
    repository: str = ""
    examined: tuple[str, ...] = ()  # Such as "lessons/02-hyperplanes".
    pages: tuple[str, ...] = ()  # The teacher's own, such as "pages/syllabus.md".
    due: tuple[Due, ...] = ()

    def is_due(self, page: str) -> bool:
        return any(page in each.pages for each in self.due)

    def leaves_out(self, page: str) -> bool:
        """Whether the page is marked as not examined. Work that is to be handed in never is."""
        if not self.examined or page not in pages():
            return False
        if page.startswith(("exercises/", PROJECT)) and self.is_due(page):
            return False
        return not {*lessons_of(page)} <= {lessons_of(lesson)[0] for lesson in self.examined}


def read(book: Path = BOOK) -> Course:
    """The tests set LINCLASS_PLAIN, so that they pass in a teacher's copy too."""
    path = book / "course.toml"
    if os.environ.get("LINCLASS_PLAIN") or not path.exists():
        return Course()
    table = checked(read_toml(path), KEYS, str(path))
    texts = {key: " ".join(table.get(key, "").split()) for key in TEXTS}
    texts["language"] = texts["language"].lower()
    if texts["language"] not in ("", "en", "it"):
        raise ValueError(f'{path}: language must be "en" or "it", not {texts["language"]!r}.')
    if table.get("examined") == []:
        raise ValueError(f"{path}: examined is empty. List a lesson, or leave the key out.")
    examined = {_page("lesson", each, f"{path}, examined") for each in table.get("examined", [])}
    due = [
        _due(entry, f"{path}, [[due]] number {count}", texts["language"] or "en")
        for count, entry in enumerate(table.get("due", []), 1)
    ]
    return Course(
        **texts,
        examined=tuple(sorted(examined)),
        pages=tuple(dict.fromkeys(table.get("pages", []))),
        due=tuple(sorted(due, key=lambda each: each.date)),
    )


def _due(entry: dict[str, Any], place: str, language: str) -> Due:
    if misplaced := entry.keys() & KEYS.keys():  # TOML gives a key to the heading above it.
        raise ValueError(f"{place}: move {min(misplaced)} above the first [[due]].")
    text = " ".join(checked(entry, DUE_KEYS, place).get("text", "").split())
    work = tuple(_page(kind, entry[kind], place, language) for kind in WORK if kind in entry)
    if "date" not in entry or not (work or text):
        raise ValueError(f"{place}: give a date, and a {', '.join(WORK)} or text.")
    return Due(entry["date"], work, text)


def _page(kind: str, which: object, place: str, language: str = "en") -> str:
    """The page that is given as 2, "02", "02-hyperplanes", "A1" or "project"."""
    start: dict[str, str | tuple[str, ...]] = {
        "stop": f"walkthrough/{language}/",
        "lesson": "lessons/",
        "sheet": "exercises/",
        "assignment": ("exercises/A", PROJECT),
    }
    named = {Path(page).name: page for page in pages() if page.startswith(start[kind])}
    for name, page in named.items():
        if str(which).zfill(2).lower() in (name.lower(), name.lower().partition("-")[0]):
            return page
    known = in_words(name[:2] for name in named if name != PROJECT)
    also = f', or "{PROJECT}"' if PROJECT in named else ""
    raise ValueError(f"{place}: there is no {kind} {which!r}. Choose from {known}{also}.")
