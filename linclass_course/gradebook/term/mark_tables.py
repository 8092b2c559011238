"""The one reader of tables of marks: an exam's workbook, an oral's list, or a lone gradebook."""

import re
from collections.abc import Sequence
from pathlib import Path

from ... import checker
from ..platforms.rosters import EMAIL, NUMBER, keys, name_in
from ..storage import tables
from ..storage.spreadsheets import unguarded
from ..storage.tables import cell, column, figure, whole
from .entries import Entry, Source
from .exam_workbook import FORMAT, VERSION

IDS = (EMAIL, NUMBER, ("id",))  # A table may have several of these.
TOTAL = ("total", "totale", "mark", "voto", "grade", "punteggio")
OUT_OF = ("out of", "su", "maximum", "massimo", "voto massimo")
PART, DATE = ("part", "parte", "prova"), ("date", "data")
QUESTION = re.compile(r"\(max\.? *(\d+([.,]\d+)?)\)\s*$", re.IGNORECASE)  # As in “Q1 (max 6)”.
STATUSES = ("needs review", "marked", "missing", "excused")
MAX_ROWS = 5000
ROUNDING = 0.01  # A spreadsheet saves a total as it shows it.


def read_table(path: Path, is_sheet: bool = False) -> Source:
    """A sheet's table is a gradebook.csv with no record beside it."""
    if is_sheet:
        table = _Table(path, [["student"], TOTAL, ["status"]], "student, total, status")
        part, most = table.sheet()
        entries = [table.of_a_sheet(number, most) for number in table.rows]
        return Source(path.parent, part, most, entries, [])
    table = _Table(path, [sum(IDS, ()), TOTAL, OUT_OF], "“id” or “email”, “total” and “out of”")
    part, most = table.same_for_all(PART), table.out_of()
    entries = [entry for number in table.rows if (entry := table.of_a_sitting(number, most))]
    if all(entry.total is None for entry in entries):
        raise ValueError(f"{path} has no marks yet. Fill it in and save it, or leave it out.")
    first: dict[str, Entry] = {}
    for entry in entries:
        for key in entry.keys:
            if first.setdefault(key, entry) is not entry:
                raise ValueError(f"{entry.place}: row {first[key].row} has this id too.")
    return Source(path, part or path.stem, most, entries, [], False, is_sitting=bool(part))


class _Table:
    def __init__(self, path: Path, needed: list[Sequence[str]], wanted: str) -> None:
        is_header = tables.has_columns(*needed)
        every = tables.read_whole(path, is_header, wanted)
        if len(every) > MAX_ROWS:
            raise ValueError(f"{path} has more than {MAX_ROWS} rows.")
        version = re.match(rf"{FORMAT} (\d+)", every[min(every)][0])
        if version and int(version[1]) > VERSION:
            raise ValueError(f"{path} has format version {version[1]}. Install a newer linclass.")
        self.path, self.rows = path, tables.from_header(every, is_header, path)
        self.header = self.rows.pop(min(self.rows))
        title = cell(self.header, column(self.header, *TOTAL))
        if sum(column([each], title) == 0 for each in self.header) > 1:
            raise ValueError(f"{path} has two columns called {title}.")
        found = enumerate(map(QUESTION.search, self.header))
        self.questions = {k: tables.number(match[1]) or 0 for k, match in found if match}
        self.dates = self._texts(DATE)

    def sheet(self) -> tuple[str, float]:
        """The number and the points of the sheet whose exercises are the columns."""
        for sheet in map(checker.sheet, checker.sheet_names()):
            if all(column(self.header, each.name) is not None for each in sheet.exercises):
                return sheet.number, sheet.points
        raise ValueError(f"{self.path} has the columns of none of the book's sheets.")

    def same_for_all(self, titles: tuple[str, ...]) -> str:
        """It is enough to type it in one row."""
        texts = self._texts(titles)
        first = next(iter(texts), "")
        for text, number in texts.items():
            if (tables.number(text) or text.lower()) != (tables.number(first) or first.lower()):
                raise self._fault(number, f"{titles[0]} is “{text}”, but “{first}” above it")
        return first

    def out_of(self) -> float:
        text = self.same_for_all(OUT_OF)
        if (most := tables.number(text) or 0) <= 0:
            raise ValueError(f"{self.path}: “out of” must be a number above 0, and not “{text}”.")
        if self.questions and (worth := sum(self.questions.values())) < most - ROUNDING:
            raise ValueError(
                f"{self.path} is out of {text}, but its questions are worth {figure(worth)}. "
                "Each needs a title such as “Q1 (max 6)”."
            )
        return most

    def of_a_sheet(self, number: int, most: float) -> Entry:
        """Its column `id` is left alone: Moodle numbers the students anew for each sheet."""
        total, status = self._total(number, most), self._cell(number, "status").lower()
        if not (student := self._cell(number, "student")) or status not in STATUSES:
            raise self._fault(number, "it needs a student, and a status such as marked")
        name = re.sub(r" \(\d+\)$", "", student)  # That number did not last.
        lasting = keys(self._cell(number, *EMAIL))
        return Entry(self.path.parent, name, total, status, lasting, name, bool(lasting))

    def of_a_sitting(self, number: int, most: float) -> Entry | None:
        """None for a copy that nobody used."""
        total, ids = self._total(number, most), [whole(self._cell(number, *t)) for t in IDS]
        label, lasting = next(filter(None, ids), ""), keys(*ids)
        if not lasting and total is None:
            return None
        if not lasting:
            lost = f". A spreadsheet has spoilt “{label}”: type it again, as text" if label else ""
            raise self._fault(number, f"it has marks, and no id{lost}")
        name = unguarded(name_in(self.header, self.rows[number]))
        status = "missing" if total is None else "marked"
        date = next(iter(self.dates)) if len(self.dates) == 1 else self._cell(number, *DATE)
        return Entry(self.path, name, total, status, lasting, label, row=number, date=date)

    def _total(self, number: int, most: float) -> float | None:
        """We add up the questions, since a formula may not have been computed."""
        position = column(self.header, *TOTAL)
        is_formula = self.questions and cell(self.rows[number], position).startswith("=")
        typed = None if is_formula else self._mark(number, position, most)
        marks = {k: self._mark(number, k, worth) for k, worth in self.questions.items()}
        given = [mark for mark in marks.values() if mark is not None]
        if not given:
            if marks and typed == 0:  # It may be a SUM of nothing, for someone who was absent.
                raise self._fault(number, "type 0 for each question, or leave the total empty")
            return typed
        if empty := [self.header[k] for k, mark in marks.items() if mark is None]:
            raise self._fault(number, f"{empty[0]} has no mark. Type 0 if it earned nothing")
        total = round(sum(given), 6)
        adds_up = f"the questions add up to {figure(total)}"
        if typed is not None and abs(typed - total) > ROUNDING:
            raise self._fault(number, f"{adds_up}, but the total is {figure(typed)}")
        if total > most + ROUNDING:
            raise self._fault(number, f"{adds_up}, out of {figure(most)}")
        return total

    def _mark(self, number: int, position: int | None, most: float) -> float | None:
        mark = tables.number(text := cell(self.rows[number], position))
        if text and (mark is None or not 0 <= mark <= most):
            cause = f"{cell(self.header, position)} takes 0 to {most:g}, and not “{text}”"
            advice = ". Type a number, or nothing if there is no mark" if mark is None else ""
            raise self._fault(number, cause + advice)
        return mark

    def _texts(self, titles: tuple[str, ...]) -> dict[str, int]:
        """Each text in this column, with the first row that has it."""
        texts: dict[str, int] = {}
        position = column(self.header, *titles)
        for number, row in self.rows.items():
            if text := cell(row, position):
                texts.setdefault(text, number)
        return texts

    def _cell(self, number: int, *titles: str) -> str:
        return unguarded(cell(self.rows[number], column(self.header, *titles)))

    def _fault(self, number: int, cause: str) -> ValueError:
        return ValueError(f"{self.path}, row {number}: {cause}.")
