"""Moodle's grading worksheet, and the names in its zip of feedback files."""

import html
import re

from . import tables
from .record import Identity, Marks
from .rosters import EMAIL, NAME, NUMBER, Person, Roster, keys, letters
from .tables import cell, column

MAXIMUM = ("maximum grade", "valutazione massima", "voto massimo")
GROUP = ("group", "gruppo")
SCALE = ("scale", "scala")
CHANGEABLE = ("grade can be changed", "la valutazione può essere cambiata")
COMMENTS = ("feedback comments", "commenti", "commenti di feedback", "commento di feedback")
# What we add to a comment. A worksheet that is downloaded again may have lost the tags.
OURS = re.compile(r"(<p>)?\[Marked: [^\]]*\](</p>)?")


class Worksheet(Roster):
    platform = "moodle"

    @staticmethod
    def recognises(header: list[str]) -> bool:
        return column(header, "identifier", "identificativo") is not None

    def _grade_column(self, marks: Marks) -> int:
        """The maximum always comes straight after the grade."""
        if column(self.header, *SCALE) is not None:
            raise ValueError("The assignment is graded on a scale. Set its grade type to Point.")
        after = column(self.header, *MAXIMUM)
        grade = column(self.header, marks.column.lower()) if marks.column else after and after - 1
        if not grade or grade + 1 == len(self.header):
            raise ValueError(
                "The worksheet's column of grades was not found. Name it with --column."
            )
        given = {cell(row, grade + 1) for row in self.rows[1:]} - {""}
        maxima = set(map(tables.number, given))
        if len(maxima) != 1 or not (maximum := maxima.pop()):
            found = ", ".join(sorted(given))[:60] or "empty"
            raise ValueError(f"The worksheet's maximum grade must be one number, and is {found}.")
        self.maximum = maximum
        return grade

    def _person(self, k: int) -> Person:
        row = self.rows[k]
        if not (number := re.fullmatch(r"\D+?(\d+)", cell(row, 0))):
            raise ValueError(f"“{row[0]}” in the worksheet's first column is not a participant.")
        # In another language the address is known by its form, and the name by its place.
        addresses = (text for text in row[: self.grade] if re.fullmatch(r"\S+@\S+", text))
        email = self._cell(k, *EMAIL) or next(addresses, "")
        name = self._cell(k, *NAME) or cell(row, 1 if email and email != row[1] else 0)
        late = re.search(r"\blate\b|ritardo", self._cell(k, "status", "stato")) is not None
        lasting = keys(email, self._cell(k, *NUMBER))
        return Person(k, name, number[1], lasting, self._cell(k, *GROUP), late)

    def _identified(self, who: Identity) -> list[Person]:
        """A team's folder has the group's number, which may be some student's by chance."""
        teams = [team for name, team in self.by_group.items() if letters(name) == letters(who.name)]
        if teams:
            return teams[0] if len(teams) == 1 else []
        person = self.by_id.get(who.id)
        is_blind = person and person.name == cell(self.rows[person.row], 0)
        agrees = person and (is_blind or letters(who.name).endswith(letters(person.name)))
        return [person] if person and agrees else []

    def _team_mates(self, person: Person) -> list[Person]:
        return []  # Up to Moodle 4.0 each member has a folder, and later the team has one.

    def is_locked(self, person: Person) -> bool:
        return self._cell(person.row, *CHANGEABLE).lower() == "no"

    def fill(self, person: Person, grade: float, comment: str) -> None:
        super().fill(person, grade, comment)
        if (k := column(self.header, *COMMENTS)) is not None:
            row, text = self.rows[person.row], comment.translate(str.maketrans("[]", "()"))
            row[k] = f"{OURS.sub('', row[k]).rstrip()}<p>[Marked: {html.escape(text)}]</p>"

    def upload(self) -> list[list[str]]:
        """PHP takes a backslash before a quote as an escape, and swallows the next rows."""
        return [[text.replace("\\", "&#92;") for text in row] for row in super().upload()]

    def steps(self, zeros: list[str]) -> list[str]:
        upload = (
            "In the assignment, choose “Upload grading worksheet” and give it upload.csv, as UTF-8 "
            "with commas. If anyone has a grade already, allow updating records that were "
            "modified more recently."
        )
        check = f"Moodle may skip a grade of 0. Check these by hand: {', '.join(zeros)}."
        return [upload, *[check] * bool(zeros)]


FEEDBACK_STEP = "In the assignment, choose “Upload multiple feedback files in a zip”: feedback.zip."


def feedback_name(who: Identity, sheet: str) -> str:
    """Moodle finds the student, or the whole team, by the number that it gave the folder."""
    name = re.sub(r'[_<>:"/\\|?*]', " ", who.name).lstrip(".~ ") or "Student"
    return f"{name}_{who.id}_assignsubmission_file_feedback-{sheet}.html"
