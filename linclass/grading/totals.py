"""Add up the sheets of a term. People are joined by what lasts, or else by a unique name."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from .. import exercises
from . import exports, overrides, record, tables
from .rosters import EMAIL, keys
from .standings import Standings
from .tables import Cell, cell, column

OUTPUTS = ("totals.csv", "totals.xlsx")


@dataclass(eq=False)
class Entry:
    """One student's result on one sheet."""

    sheet: str
    names: list[str]  # The one to show, and then any other that they go by.
    keys: tuple[str, ...]
    total: float | None
    status: str


@dataclass
class Results:
    number: str
    points: float
    folder: Path
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def write(folders: list[Path], out: Path, best: int | None, scale: float | None) -> list[str]:
    """Write the totals, and return what the teacher should know of them."""
    sheets = [_read(folder) for folder in folders]
    most = {each.number: each.points for each in sheets}
    if len(most) < len(sheets):
        ((twice, _),) = Counter(each.number for each in sheets).most_common(1)
        raise ValueError(f"Sheet {twice} is given twice.")
    if best and best > len(sheets):
        raise ValueError(f"--best {best} needs at least {best} sheets, and has {len(sheets)}.")
    if best and not scale and len({*most.values()}) > 1:
        raise ValueError("The sheets are worth different points, so --best needs --scale too.")

    people = _join(sheets)
    namesakes = Counter(entries[0].names[0] for entries in people)
    rows: list[list[Cell]] = []
    for entries in people:
        name, lasting = entries[0].names[0], _shown_id(entries)
        totals = {entry.sheet: entry.total for entry in entries}
        statuses = {entry.status for entry in entries}
        status = next((s for s in ("needs review", "marked") if s in statuses), "missing")
        student = f"{name} ({lasting})" if namesakes[name] > 1 else name
        total = _total({number: totals.get(number) or 0 for number in most}, most, best, scale)
        rows.append([student, lasting, *map(totals.get, most), total, status])
    rows.sort(key=lambda row: str(row[0]).casefold())

    exports.require_writable(out, OUTPUTS)
    table: list[list[Cell]] = [["student", "id", *most, "total", "status"], *rows]
    tables.write_csv(out / "totals.csv", table)
    tables.write_workbook(out / "totals.xlsx", table)
    notes = [f"Wrote {', '.join(OUTPUTS)} in {out}, for {len(rows)} students."]
    if doubtful := [str(row[0]) for row in rows if row[-1] == "needs review"]:
        notes.append(f"Not final, because a sheet needs review: {', '.join(doubtful)}.")
    if by_name := [str(s.folder) for s in sheets if not all(entry.keys for entry in s.entries)]:
        notes.append(
            f"Some students in {', '.join(by_name)} have no lasting id, and were joined by name. "
            "Two of one name who never handed in the same sheet would count as one."
        )
    return notes + [note for each in sheets for note in each.notes]


def _total(
    earned: dict[str, float], most: dict[str, float], best: int | None, scale: float | None
) -> float:
    chosen = sorted(most, key=lambda number: earned[number] / most[number], reverse=True)[:best]
    if not scale:
        return sum(earned[number] for number in chosen)
    if best:  # Or the choice of sheets would change their weights.
        return scale * sum(earned[number] / most[number] for number in chosen) / best
    return scale * sum(earned.values()) / sum(most.values())


def _read(folder: Path) -> Results:
    if not (folder / record.RECORD).exists() and (folder / "gradebook.csv").exists():
        return _from_gradebook(folder)
    marks = record.load(folder)
    standings, results = Standings(marks, folder), Results(marks.number, marks.points, folder)
    standings.apply_overrides()
    for row in standings.rows:
        names, lasting = [row.name], row.person.keys if row.person else ()
        if row.work and not standings.in_team(row):
            who = row.work.who
            names.append(who.name)
            lasting = lasting or (f"canvas:{who.id}",) * (who.platform == "canvas" and bool(who.id))
        if standings.roster and not lasting and not row.person:
            results.notes.append(f"{folder}: {row.student} is not on the roster, and is left out.")
            continue
        if entered := standings.entered_by_hand(row):
            results.notes.append(
                f"{folder}: the roster gives {row.student} the grade {entered}, which is not "
                "counted here. An override would be."
            )
        results.entries.append(Entry(marks.number, names, lasting, row.total, row.status))
    return results


def _from_gradebook(folder: Path) -> Results:
    """Format version 1 has no marks.json. Its columns tell which sheet it is."""
    if (folder / overrides.FILE).exists():
        raise ValueError(f"{folder} has no marks.json for its overrides. Edit its gradebook.csv.")
    path, titles = folder / "gradebook.csv", ("student", "total", "status")

    def is_header(row: list[str]) -> bool:
        return all(column(row, title) is not None for title in titles)

    (_, header), *rows = tables.read(path, is_header, ", ".join(titles)).items()
    for sheet in map(exercises.sheet, exercises.sheet_names()):
        if all(column(header, each.name.lower()) is not None for each in sheet.exercises):
            break
    else:
        raise ValueError(f"{path} has the columns of none of the book's sheets.")
    results = Results(sheet.number, sheet.points, folder)
    for number, row in rows:
        student, text, status = (cell(row, column(header, title)) for title in titles)
        total = tables.number(text)
        if text and (total is None or not 0 <= total <= sheet.points):
            raise ValueError(
                f"{path}, row {number}: “{text}” is not a total from 0 to {sheet.points}."
            )
        if not student or status.lower() not in ("marked", "needs review", "missing"):
            raise ValueError(
                f"{path}, row {number}: it needs a student, and a status such as marked."
            )
        name = re.sub(r" \(\d+\)$", "", tables.unguarded(student))  # That number did not last.
        lasting = keys(cell(row, column(header, *EMAIL)))
        results.entries.append(Entry(sheet.number, [name], lasting, total, status.lower()))
    return results


def _join(sheets: list[Results]) -> list[list[Entry]]:
    """Each person's entries, those with a lasting identity first."""
    entries = [entry for each in sheets for entry in each.entries]
    by_key: dict[str, list[Entry]] = {}
    for entry in filter(lambda entry: entry.keys, entries):
        met = {id(person): person for key in entry.keys if (person := by_key.get(key))}
        person = [earlier for each in met.values() for earlier in each] + [entry]
        by_key |= {key: person for each in person for key in each.keys}
    people = list({id(person): person for person in by_key.values()}.values())

    by_name: dict[str, list[list[Entry]]] = defaultdict(list)
    for person in people:
        for name in {name for entry in person for name in entry.names}:
            by_name[name].append(person)
    # Ids of different kinds cannot say whether two who never meet on a sheet are one person.
    unclear = {
        name
        for name, bearers in by_name.items()
        for a, b in combinations(bearers, 2)
        if _kinds(a).isdisjoint(_kinds(b)) and {e.sheet for e in a}.isdisjoint(e.sheet for e in b)
    }
    for entry in filter(lambda entry: not entry.keys, entries):
        if not (bearers := by_name[entry.names[0]]):
            bearers.append([])
            people.append(bearers[0])
        bearers[0].append(entry)
        unclear |= {entry.names[0]} if bearers[1:] else set()

    for person in people:
        handed_in = Counter(entry.sheet for entry in person)
        unclear |= {person[-1].names[0]} if max(handed_in.values()) > 1 else set()
    if unclear:
        lacking = [
            s.folder for s in sheets if any(not e.keys and e.names[0] in unclear for e in s.entries)
        ]
        raise ValueError(
            f"Cannot tell apart the students called {', '.join(sorted(unclear))}. This needs "
            f"rosters, with the same kind of id in each. {_advice(lacking)}".strip()
        )
    return people


def _kinds(person: list[Entry]) -> set[str]:
    return {key.partition(":")[0] for entry in person for key in entry.keys}


def _advice(folders: list[Path]) -> str:
    return " ".join(
        f"Run `linclass export {folder} --roster FILE`."
        if (folder / record.RECORD).exists()
        else f"Add a column “email” to {folder / 'gradebook.csv'}."
        for folder in folders
    )


def _shown_id(entries: list[Entry]) -> str:
    found = [key.partition(":") for entry in entries for key in entry.keys]
    preferred = sorted(found, key=lambda key: ("email", "canvas", "number").index(key[0]))
    return preferred[0][2] if preferred else ""
