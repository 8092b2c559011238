"""Save the record, and derive every other file in the results' folder from it."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from . import gradescope, pages, record, tables, uploads
from .record import Marks, replacing
from .standings import Standings
from .summary import summary
from .tables import Cell

OUTPUTS = (
    record.RECORD,
    "gradebook.csv",
    "gradebook.xlsx",
    "summary.txt",
    "report.html",
    "feedback",
    "upload.csv",
    "feedback.zip",
    gradescope.FILE,
)


def existing(folder: Path, names: Iterable[str] = OUTPUTS) -> list[str]:
    return [name for name in names if (folder / name).exists()]


def refuse_to_replace(folder: Path, names: Iterable[str] = OUTPUTS) -> None:
    if found := existing(folder, names):
        raise ValueError(
            f"{folder} already holds {', '.join(found)}. Give another --out, or add --overwrite."
        )


def require_writable(folder: Path, names: Iterable[str] = OUTPUTS) -> None:
    """Fail now, and not after the long wait. A spreadsheet locks the file that it has open."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in [folder, *(folder / name for name in existing(folder, names))]:
        try:
            is_folder = path == folder or path.name == "feedback"
            with tempfile.TemporaryFile(dir=path) if is_folder else path.open("rb+"):
                pass
        except OSError as error:
            raise ValueError(
                f"Cannot write {path}: {error.strerror}. If a spreadsheet has it open, close it."
            ) from None


def export(marks: Marks, folder: Path) -> str:
    """Write everything, in place of what was there, and return the summary."""
    standings, upload = Standings(marks, folder), uploads.Upload()
    standings.apply_overrides()
    uploads.fill_roster(standings, upload)
    record.save(marks, folder)

    header: list[Cell] = [
        "student",
        *(task.name for task in marks.tasks),
        "total",
        "status",
        "id",
        "late",
    ]
    rows = [[r.student, *r.points, r.total, r.status, r.id, "yes" * r.late] for r in standings.rows]
    remarks = [" ".join([*row.reasons, "; ".join(row.comments)]).strip() for row in standings.rows]
    tables.write_csv(folder / "gradebook.csv", [header, *rows])
    with_remarks = [[*row, remark] for row, remark in zip(rows, remarks, strict=True)]
    tables.write_workbook(folder / "gradebook.xlsx", [[*header, "remarks"], *with_remarks])

    pages.write_feedback(folder / "feedback", standings)
    uploads.write_feedback(folder / "feedback.zip", standings, upload)
    if roster := standings.roster:
        tables.write_as_is(folder / "upload.csv", roster.upload(), roster.encoding)
    else:
        (folder / "upload.csv").unlink(missing_ok=True)
    if marks.gradescope:
        gradescope.write(folder, marks, next(row for row in standings.rows if row.work))
    else:
        (folder / gradescope.FILE).unlink(missing_ok=True)

    text = summary(standings, upload)
    for name, content in [("report.html", pages.report(standings)), ("summary.txt", text)]:
        with replacing(folder / name) as path:
            path.write_text(content, encoding="utf-8")
    return text
