"""marks.json, the one record of a run, and the journal that lets an interrupted run go on.

docs/results.md gives the format.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

VERSION = 1
RECORD, JOURNAL = "marks.json", "unfinished.jsonl"


@dataclass(frozen=True, order=True)
class Identity:
    """Who handed in, as the download names them. The id is the platform's, or the roster's."""

    name: str
    id: str = ""
    platform: str = ""


@dataclass
class Task:
    """What the outputs need to know of an exercise."""

    name: str
    points: float
    hints: list[str]
    reading: str


@dataclass
class Answer:
    """A `Report`, as data. `doubt` says why it needs review."""

    status: str
    standing: str
    points: float
    message: str
    mistake: str | None
    hint: str
    code: list[str]  # The function and its helpers.
    doubt: str


@dataclass
class Work:
    """One submission. It has an answer for each exercise, or none if nothing could be marked."""

    who: Identity
    late: bool = False
    entries: list[str] = field(default_factory=list)  # Its names in the download.
    file: str = ""  # The one that was marked.
    answers: list[Answer] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)  # Why a person must look at the whole of it.
    digest: str = ""  # Changes with what was handed in.
    separate: bool = False  # It was given by itself, with --only, and is not the download's.

    @property
    def total(self) -> float:
        return sum(answer.points for answer in self.answers)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        answers = [Answer(**answer) for answer in data["answers"]]
        data = {**data, "who": Identity(**data["who"]), "answers": answers}
        return cls(**data)


@dataclass
class Marks:
    """One sheet, marked for one class."""

    sheet: str
    number: str
    tasks: list[Task]
    seed: int
    seconds: float
    megabytes: int
    gradescope: bool = False
    notes: list[str] = field(default_factory=list)  # What was assumed about the download.
    roster: list[list[str]] = field(default_factory=list)  # The teacher's file, cell by cell.
    column: str = ""  # Its column for the marks, if the teacher had to name it.
    offered: dict[str, list[float]] = field(default_factory=dict)  # Our past grades, by roster id.
    works: list[Work] = field(default_factory=list)

    @property
    def points(self) -> float:
        return sum(task.points for task in self.tasks)


def save(marks: Marks, folder: Path) -> None:
    with replacing(folder / RECORD) as path, path.open("w", encoding="ascii") as file:
        json.dump({"version": VERSION, **vars(marks)}, file, indent=1, default=vars)


def load(folder: Path) -> Marks:
    path = folder / RECORD
    if not path.exists():
        state = "was interrupted" if (folder / JOURNAL).exists() else "is needed first"
        raise ValueError(f"{folder} has no {RECORD}. A run of `linclass grade` {state}.")
    try:
        data = json.loads(path.read_bytes())
        if (version := data.pop("version")) == VERSION:
            tasks, works = [Task(**t) for t in data["tasks"]], map(Work.from_json, data["works"])
            return Marks(**data | {"tasks": tasks, "works": list(works)})
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ValueError(f"{path} is damaged. Delete it, and mark the class again.") from None
    raise ValueError(f"{path} has format version {version}. Install a newer linclass.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only once it is whole."""
    draft = path.with_name(f".draft-{path.name}")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class Journal:
    """A line for the settings of a run, and then one for each student who has been marked."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / JOURNAL
        self.settings: dict[str, Any] = {}
        self.works: dict[Identity, Work] = {}
        with suppress(FileNotFoundError, ValueError), self.path.open("rb") as lines:
            settings = json.loads(lines.readline())
            if settings.pop("version") == VERSION:
                self.settings = settings
                for work in map(Work.from_json, map(json.loads, lines)):  # The last may be cut.
                    self.works[work.who] = work

    def begin(self, settings: dict[str, Any]) -> None:
        """Keep the earlier lines only if they were marked in the same way."""
        if settings != self.settings:
            self.settings, self.works = settings, {}
        lines = [{"version": VERSION, **settings}, *map(asdict, self.works.values())]
        with replacing(self.path) as path:
            path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))

    def add(self, work: Work) -> None:
        with self.path.open("a") as file:
            print(json.dumps(asdict(work)), file=file)
