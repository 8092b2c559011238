"""Read one argument of `totals`: a sheet's results, an exam's folder, or a table."""

from pathlib import Path

from ..class_list.rows import StudentRow
from ..decisions.overrides_file import OverridesFile, find_overrides
from ..decisions.results import reopen
from ..record.journal import require_finished
from ..record.marks import RECORD, load_marks
from ..storage.folders import Folder
from .entries import Entry, Source
from .exam_workbook import FILE
from .mark_tables import read_table


def read_source(path: Path) -> Source:
    if path.is_file() or (path.suffix and not path.exists()):
        return read_table(path)
    with Folder(path) as folder:
        require_finished(path)
        found = folder.existing([RECORD, "gradebook.csv", FILE])
        if found == [FILE]:
            return read_table(path / FILE)
        if not found:
            raise ValueError(f"{path} has no {RECORD} from `grade`, and no {FILE} from `exam`.")
        if RECORD not in found:
            if find_overrides(path):
                raise ValueError(
                    f"{path} has no {RECORD} for its overrides. Edit its gradebook.csv."
                )
            return read_table(path / "gradebook.csv", is_sheet=True)
        marks = load_marks(path)
        results = reopen(folder, marks, OverridesFile(path).for_sheet(marks))
    results.require_sound_overrides()
    entries, notes = [], [f"{path}: {note}" for note in results.notes]
    for row in results.students.rows:
        if results.students.suspects.get(row):
            notes.append(f"{path}: “{row.student}” has no sure owner, and is left out.")
        else:
            entries.append(_from_row(row, results.students.in_team(row), path))
    return Source(path, marks.number, marks.points, entries, notes)


def _from_row(row: StudentRow, in_team: bool, folder: Path) -> Entry:
    lasting, label = row.person.keys if row.person else (), ""
    is_listed = bool(lasting)
    if row.work and not in_team:
        who = row.work.who
        if not who.platform:
            label = who.name
        elif who.platform == "canvas" and who.id and not row.person:
            lasting = (f"canvas:{who.id}",)
    return Entry(folder, row.name, row.total, row.status, lasting, label, is_listed)
