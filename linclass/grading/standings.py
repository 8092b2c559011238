"""Each student's row: the record, joined with the roster and with the teacher's overrides."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from . import overrides, tables
from .canvas import Gradebook
from .moodle import Worksheet
from .overrides import TOTAL, Override
from .record import Answer, Identity, Marks, Task, Work
from .rosters import Person, Roster

NOT_FINAL = "Needs review: this mark is not final."


@dataclass(eq=False)
class Row:
    """A student who handed in nothing has no work, and one who is not on the roster no person."""

    tasks: list[Task]
    work: Work | None
    person: Person | None
    student: str = ""  # The name, with the id if another student shares it.
    overrides: dict[str, Override] = field(default_factory=dict)
    members_apart: bool = False  # A team, whose members have overrides of their own.

    @property
    def name(self) -> str:
        return self.person.name if self.person else self.work.who.name if self.work else ""

    @property
    def id(self) -> str:
        return self.person.id if self.person else self.work.who.id if self.work else ""

    @property
    def late(self) -> bool:
        return bool(self.work and (self.work.late or (self.person and self.person.late)))

    @property
    def answers(self) -> list[Answer]:
        return self.work.answers if self.work else []

    @property
    def points(self) -> list[float | None]:
        """None is not a zero: nothing could be marked."""
        marked: list[float | None] = [answer.points for answer in self.answers]
        marked = marked or [None] * len(self.tasks)
        return [self._set(task.name, own) for task, own in zip(self.tasks, marked, strict=True)]

    @property
    def total(self) -> float | None:
        known = [points for points in self.points if points is not None]
        return self._set(TOTAL, sum(known) if known else None)

    @property
    def reasons(self) -> list[str]:
        """Why a person must still look."""
        decided = {task.name for task in self.tasks} & self.overrides.keys()
        if not self.work or self.members_apart or len(decided) == len(self.tasks):
            return []
        if TOTAL in self.overrides and self.total is not None:
            return []
        answers = zip(self.tasks, self.answers, strict=False)
        doubts = [f"{t.name}: {a.doubt}" for t, a in answers if a.doubt and t.name not in decided]
        lacking = ["The override of the total gives no points."] * (TOTAL in self.overrides)
        return self.work.reasons + doubts + lacking

    @property
    def status(self) -> str:
        return "needs review" if self.reasons else "missing" if self.total is None else "marked"

    @property
    def comments(self) -> list[str]:
        """The teacher's decisions, in words."""
        said = ["Some members have a mark of their own: see your grade."] * self.members_apart
        for each in self.overrides.values():
            change = "confirmed" if each.points is None else f"set to {tables.figure(each.points)}"
            said.append(
                f"{each.exercise} {change} by the teacher{each.comment and ': '}{each.comment}"
            )
        return said

    def _set(self, name: str, otherwise: float | None) -> float | None:
        given = self.overrides[name].points if name in self.overrides else None
        return otherwise if given is None else given


class Standings:
    """The rows of one sheet, in order of name."""

    def __init__(self, marks: Marks, folder: Path) -> None:
        self.marks, self.roster = marks, roster_of(marks)
        works = {work.who: work for work in marks.works}
        sent = self.roster.match(works) if self.roster else {}
        people, matched = self.roster.people if self.roster else [], set(sent.values())
        self.rows = [Row(marks.tasks, works[sent[p]] if p in sent else None, p) for p in people]
        self.rows += [Row(marks.tasks, w, None) for w in marks.works if w.who not in matched]
        self.rows.sort(key=lambda row: (row.name.casefold(), row.name, row.id.zfill(20)))

        namesakes = Counter(row.name for row in self.rows)
        self.sharing: dict[Identity, list[Row]] = {}  # Each submission's student, or its team.
        self._by_label: dict[str, list[Row]] = defaultdict(list)
        self._by_other_name: dict[str, list[Row]] = defaultdict(list)
        for row in self.rows:
            if row.work:
                self.sharing.setdefault(row.work.who, []).append(row)
            in_full = f"{row.name} ({row.id or 'not on the roster'})"
            row.student = in_full if namesakes[row.name] > 1 else row.name
            for exact in {row.student, in_full}:
                self._by_label[exact].append(row)
            for other in {text.lower() for text in _other_names(row) if text}:
                self._by_other_name[other].append(row)
        self._folder = folder

    def find(self, text: str) -> list[Row]:
        """One student, or a whole team, by name, id or address. It may be nobody."""
        rows = self._by_label.get(text) or self._by_other_name.get(text.lower(), [])
        is_team = all(row.person and row.person.group.lower() == text.lower() for row in rows)
        if not is_team and len({id(row.work or row) for row in rows}) > 1:
            choices = " or ".join(f"“{row.student}”" for row in rows)
            raise ValueError(f"“{text}” is more than one student. Write {choices}.")
        return rows

    def in_team(self, row: Row) -> bool:
        return row.work is not None and len(self.sharing[row.work.who]) > 1

    def nobody(self, text: str) -> str:
        close = get_close_matches(text, [row.student for row in self.rows], 1)
        return f"nobody is called “{text}”." + "".join(f" Did you mean “{c}”?" for c in close)

    def apply_overrides(self) -> None:
        """What is set for one member of a team prevails over what is set for the team."""
        found = []
        for override in overrides.read(self._folder, self.marks):
            try:
                rows = self.find(override.student)
            except ValueError as error:
                raise ValueError(f"{override.place}: {error}") from None
            if not rows:
                raise ValueError(f"{override.place}: {self.nobody(override.student)}")
            found.append((rows, override))
        seen = set()
        for rows, override in sorted(found, key=lambda pair: -len(pair[0])):
            if (target := (tuple(rows), override.exercise)) in seen:
                twice = f"{override.exercise} for {override.student}"
                raise ValueError(f"{override.place}: an earlier row also sets {twice}.")
            seen.add(target)
            for row in rows:
                row.overrides[override.exercise] = override

    def entered_by_hand(self, row: Row) -> str:
        """A grade in the roster that is not ours, and that differs from the mark."""
        if not (self.roster and row.person):
            return ""
        entered = self.roster.entered(row.person)
        ours = [self.grade(row), *self.marks.offered.get(row.person.id, [])]
        return "" if (value := tables.number(entered)) is not None and value in ours else entered

    def grade(self, row: Row) -> float | None:
        """The total, on the roster's scale."""
        if self.roster is None or row.total is None:
            return None
        top = self.roster.maximum
        return min(round(row.total / self.marks.points * top, 2), top)


def _other_names(row: Row) -> list[str]:
    names = [row.name, " ".join(row.name.split(", ")[::-1]), row.id]
    if row.person:
        names += [key.partition(":")[2] for key in row.person.keys] + [row.person.group]
    if row.work:  # As the gradebook had it before there was a roster.
        names += [row.work.who.name, f"{row.work.who.name} ({row.work.who.id})"]
    return names


KINDS: tuple[type[Roster], ...] = (Worksheet, Gradebook, Roster)


def read_roster(path: Path, grade_column: str) -> list[list[str]]:
    """A worksheet in another language is known by the column that the teacher names."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise ValueError(f"{path} is a workbook. Save it as “CSV UTF-8”.")

    def is_header(row: list[str]) -> bool:
        named = grade_column and tables.column(row, grade_column.lower()) is not None
        return bool(named) or any(kind.recognises(row) for kind in KINDS)

    wanted = (
        "Moodle's “Identifier”, Canvas's “Student, ID”, or “name, id”. For Moodle in another "
        "language, name the column of grades with --column"
    )
    return list(tables.read(path, is_header, wanted).values())


def roster_of(marks: Marks) -> Roster | None:
    if not marks.roster:
        return None
    return next((kind for kind in KINDS if kind.recognises(marks.roster[0])), Worksheet)(marks)
