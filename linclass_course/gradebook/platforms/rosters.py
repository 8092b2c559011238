"""The teacher's list of a class. This is a plain one; `moodle` and `canvas` build on it."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from ..names import same_name
from ..record.marks import Identity, Marks
from ..storage.spreadsheets import guarded
from ..storage.tables import cell, column, figure, whole

NAME = (
    *("full name", "student name", "name", "student", "name and surname", "surname and name"),
    *("nome completo", "cognome e nome", "nome e cognome", "cognome nome", "nome cognome"),
    *("nome studente", "studente", "nominativo", "nome"),
)
GIVEN = ("first name", "given name", "forename", "nome", "name")
FAMILY = ("last name", "surname", "family name", "cognome")
NUMBER = (
    *("id number", "student id", "student number"),
    *("matricola", "numero di matricola", "n. matricola", "codice identificativo", "numero id"),
)
EMAIL = ("email address", "email", "indirizzo email")
TEAM = ("team", "squadra")  # Not "group", which may be a whole laboratory.


@dataclass(frozen=True)
class Person:
    """A row of the roster. `keys` are what stays the same all term, such as "email:a@b.c"."""

    row: int
    name: str
    id: str
    keys: tuple[str, ...] = ()
    group: str = ""
    late: bool = False
    draft: bool = False


def keys(email: str, *numbers: str) -> tuple[str, ...]:
    """A spreadsheet drops a number's leading zeros, and ruins a long one: 1.2E+11."""
    given = [f"email:{email.lower()}"] if email else []
    for number in filter(None, numbers):
        if not re.fullmatch(r"[\d.,]+E\+\d+", number):
            given.append(f"{'email' if '@' in number else 'number'}:{number.lower().lstrip('0')}")
    return tuple(dict.fromkeys(given))


def name_in(header: list[str], row: list[str]) -> str:
    name, given, family = (cell(row, column(header, *titles)) for titles in (NAME, GIVEN, FAMILY))
    return f"{given} {family}".strip() if family else name


class Roster:
    """A list with names, and with ids or email addresses. It gains a column for the marks."""

    platform = ""
    encoding = "utf-8-sig"

    def __init__(self, marks: Marks) -> None:
        self.rows = [list(row) for row in marks.roster]
        self.header, self.points = self.rows[0], marks.points
        self.maximum = marks.points  # The grade for full marks. A platform has its own.
        self.grade = self._grade_column(marks)
        self.people = [person for k in range(1, len(self.rows)) if (person := self._person(k))]
        if not self.people:
            raise ValueError("The roster lists nobody.")
        ((commonest, count),) = Counter(person.id for person in self.people).most_common(1)
        if count > 1:
            raise ValueError(f"The roster has the id {commonest} more than once.")
        self.by_id = {person.id: person for person in self.people}
        self.teams: dict[str, list[Person]] = defaultdict(list)
        for person in filter(lambda person: person.group, self.people):
            self.teams[person.group].append(person)

    @staticmethod
    def recognises(header: list[str], rows: list[list[str]]) -> bool:
        has_id = column(header, "id", *NUMBER, *EMAIL) is not None
        return has_id and column(header, *NAME, *FAMILY) is not None

    def _grade_column(self, marks: Marks) -> int:
        title = marks.column or f"Sheet {marks.number}"
        if (found := column(self.header, title)) is not None:
            return found
        for row in self.rows:
            row.append("")
        self.header[-1] = title
        return len(self.header) - 1

    def _person(self, k: int) -> Person | None:
        name = name_in(self.header, self.rows[k])
        number, email = whole(self._cell(k, "id", *NUMBER)), self._cell(k, *EMAIL)
        if not (number or email):
            raise ValueError(f"The roster gives no id for {name or 'one of its rows'}.")
        lasting = keys(email, whole(self._cell(k, *NUMBER)), number)  # It may have both kinds.
        return Person(k, name or number, number or email, lasting, self._cell(k, *TEAM))

    def _cell(self, k: int, *titles: str) -> str:
        return cell(self.rows[k], column(self.header, *titles))

    def identified(self, who: Identity) -> list[Person]:
        """Whose work this is, by an id of this roster's own kind, if the name agrees."""
        person = self.by_id.get(who.id)
        return [person] if person and same_name(person.name, who.name) else []

    def team_mates(self, person: Person) -> list[Person]:
        return self.teams.get(person.group, [])

    def entered(self, person: Person) -> str:
        """The grade that the file came with."""
        text = cell(self.rows[person.row], self.grade)
        return "" if text == "-" else text

    def is_locked(self, person: Person) -> bool:
        return False

    def scaled(self, total: float) -> float:
        """The grade for this total."""
        return min(round(total / self.points * self.maximum, 2), self.maximum)

    def graded_row(self, person: Person, grade: float, comment: str) -> list[str]:
        row = list(self.rows[person.row])
        row[self.grade] = figure(grade)
        return row

    def upload(self, graded: dict[int, list[str]]) -> list[list[str]]:
        """The table that goes back, given the rows that have a grade, by their numbers."""
        return [[guarded(text) for text in graded.get(k, row)] for k, row in enumerate(self.rows)]

    def steps(self, zeros: list[str]) -> list[str]:
        """What the teacher does with the files. `zeros` are the students whose grade is 0."""
        return [f"upload.csv is your list, with the marks under “{self.header[self.grade]}”."]
