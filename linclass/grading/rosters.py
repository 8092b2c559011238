"""The teacher's list of a class. This is a plain one; `moodle` and `canvas` build on it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from . import tables
from .record import Identity, Marks
from .tables import cell, column

NAME = ("full name", "name", "student", "nome completo", "studente", "nominativo", "nome")
GIVEN = ("first name", "given name", "nome", "name")
FAMILY = ("last name", "surname", "family name", "cognome")
NUMBER = (
    "id number",
    "student id",
    "student number",
    "matricola",
    "codice identificativo",
    "numero id",
)
EMAIL = ("email address", "email", "e-mail", "indirizzo email")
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


class Roster:
    """A list with names, and with ids or email addresses. It gains a column for the marks."""

    platform = ""
    encoding = "utf-8-sig"

    def __init__(self, marks: Marks) -> None:
        self.rows = [list(row) for row in marks.roster]
        self.header, self.maximum = self.rows[0], marks.points
        self.grade = self._grade_column(marks)
        found = map(self._person, range(1, len(self.rows)))
        self.people = [person for person in found if person]
        if not self.people:
            raise ValueError("The roster lists nobody.")
        ((commonest, count),) = Counter(person.id for person in self.people).most_common(1)
        if count > 1:
            raise ValueError(f"The roster has the id {commonest} more than once.")
        self.by_id = {person.id: person for person in self.people}
        self.by_group: dict[str, list[Person]] = {}
        self._by_name: dict[str, list[Person]] = {}
        self._by_key: dict[str, list[Person]] = {}
        for person in self.people:
            if person.group:
                self.by_group.setdefault(person.group, []).append(person)
            for spelling in _spellings(person.name):
                self._by_name.setdefault(spelling, []).append(person)
            for key in person.keys:
                self._by_key.setdefault(key.partition(":")[2], []).append(person)

    @staticmethod
    def recognises(header: list[str]) -> bool:
        has_id = column(header, "id", *NUMBER, *EMAIL) is not None
        return has_id and column(header, *NAME, *FAMILY) is not None

    def _grade_column(self, marks: Marks) -> int:
        title = marks.column or f"Sheet {marks.number}"
        if (found := column(self.header, title.lower())) is not None:
            return found
        for row in self.rows:
            row.append("")
        self.header[-1] = title
        return len(self.header) - 1

    def _person(self, k: int) -> Person | None:
        name = self._cell(k, *NAME)
        if family := self._cell(k, *FAMILY):
            name = f"{self._cell(k, *GIVEN)} {family}".strip()
        number, email = self._cell(k, "id", *NUMBER), self._cell(k, *EMAIL)
        if not (number or email):
            raise ValueError(f"The roster gives no id for {name or 'one of its rows'}.")
        return Person(k, name or number, number or email, keys(email, number), self._cell(k, *TEAM))

    def _cell(self, k: int, *titles: str) -> str:
        return cell(self.rows[k], column(self.header, *titles))

    def match(self, senders: Iterable[Identity]) -> dict[Person, Identity]:
        """Whose work each person's mark comes from. A person whom two could mean gets neither."""
        claims: dict[Person, list[tuple[int, Identity]]] = {}
        for who in senders:
            certain = who.platform == self.platform if who.platform else bool(who.id)
            people = self._identified(who) if certain else self._named(who)
            for person in people:
                claims.setdefault(person, []).append((0 if certain else 1, who))
                for mate in self._team_mates(person):
                    claims.setdefault(mate, []).append((2, who))
        ranked = {person: sorted(set(each)) for person, each in claims.items()}
        return {p: r[0][1] for p, r in ranked.items() if len(r) == 1 or r[0][0] < r[1][0]}

    def _identified(self, who: Identity) -> list[Person]:
        return [self.by_id[who.id]] if who.id in self.by_id else []

    def _named(self, who: Identity) -> list[Person]:
        """The one person whose id is in this name, or who has it, unless the two disagree."""
        words = [word.lstrip("0") for word in re.findall(r"[a-z]?\d{3,}", who.name.lower())]
        ids = [who.name.lower(), *words, *[who.id] * (who.platform == "canvas")]
        numbered = {person for word in ids for person in self._by_key.get(word, [])}
        spellings = (
            spell(name)
            for name in (who.name, re.sub(r"\d", "", who.name))
            for spell in (letters, _unaccented)
        )
        named = next(
            (set(self._by_name[each]) for each in spellings if each in self._by_name), set()
        )
        if numbered:
            people = numbered & named if named else numbered
        else:  # A number that looks like an id, and is not theirs, may be a namesake's.
            people = {p for p in named if len(p.id.lstrip("0")) not in map(len, words)}
        return [*people] if len(people) == 1 else []

    def _team_mates(self, person: Person) -> list[Person]:
        return self.by_group.get(person.group, [])

    def entered(self, person: Person) -> str:
        """The grade that the file came with."""
        return self.rows[person.row][self.grade].strip()

    def is_locked(self, person: Person) -> bool:
        return False

    def fill(self, person: Person, grade: float, comment: str) -> None:
        self.rows[person.row][self.grade] = tables.figure(grade)

    def upload(self) -> list[list[str]]:
        """The file as it goes back, with decimal points."""
        for person in self.people:
            self.rows[person.row][self.grade] = with_point(self.rows[person.row][self.grade])
        return self.rows

    def steps(self, zeros: list[str]) -> list[str]:
        """What the teacher does with the files. `zeros` are the students whose grade is 0."""
        return [f"upload.csv is your list, with the marks under “{self.header[self.grade]}”."]


def keys(email: str, *numbers: str) -> tuple[str, ...]:
    """A spreadsheet drops a number's leading zeros, and ruins a long one: 1.2E+11."""
    given = [f"email:{email.lower()}"] if email else []
    for number in filter(None, numbers):
        if not re.fullmatch(r"[\d.,]+E\+\d+", number):
            given.append(f"{'email' if '@' in number else 'number'}:{number.lower().lstrip('0')}")
    return tuple(dict.fromkeys(given))


def with_point(text: str) -> str:
    return text.strip().replace(",", ".") if re.fullmatch(r"\s*-?\d+,\d{1,2}\s*", text) else text


def _spellings(name: str) -> set[str]:
    """The name's letters, beginning at each of its words: adatest and testada."""
    words = re.split(r"[\s,]+", name)
    turns = ["".join(words[k:] + words[:k]) for k in range(len(words))]
    return {*map(letters, turns), *map(_unaccented, turns)}


def letters(name: str) -> str:
    """What is left of a name in a file's name, which loses spaces and punctuation."""
    return "".join(filter(str.isalnum, name.lower()))


def _unaccented(name: str) -> str:
    return "~" + letters(unicodedata.normalize("NFD", name))  # The ~ keeps the two kinds apart.
