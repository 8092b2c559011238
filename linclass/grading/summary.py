"""The text that ends a run: how the class did, what needs the teacher, and what to do next."""

from textwrap import fill

from . import insights
from .record import Marks
from .standings import Standings
from .tables import figure
from .uploads import Upload

STATUSES = ("passed", "failed", "not attempted", "needs review")
DECIDING = (
    "To decide, add a row to overrides.csv in the results' folder (student, exercise, points, "
    "comment), and run `linclass export` on that folder. The exercise `total` decides the whole "
    "sheet, and empty points accept the mark shown. Until then no grade is uploaded for them."
)


def summary(standings: Standings, upload: Upload) -> str:
    marks, rows = standings.marks, standings.rows
    marked = sum(bool(work.answers) for work in marks.works)
    lines = [f"Sheet {marks.sheet}, seed {marks.seed}: {marked} of {len(marks.works)} marked."]
    if spread := insights.spread(standings):
        lines += [f"Mean total: {spread.mean:.1f} of {figure(marks.points)}.", "", *_table(marks)]

    if slips := insights.slips(marks):
        lines += ["", "Commonest mistakes"]
    for slip in slips:
        lines.append(f"{slip.count:5}  {slip.task.name}: {slip.mistake or 'other'}")
        lines += [_indented(slip.hint, 7)] * bool(slip.mistake)

    if doubtful := [row for row in rows if row.reasons]:
        lines += ["", f"Needs review: {len(doubtful)}", _indented(DECIDING, 0)]
    for row in doubtful:
        lines.append(_indented(row.student, 2))
        lines += [_indented(text, 4) for text in (*row.reasons, *row.advice)]

    lists = {
        "Decided by you": [f"{row.student}: {text}" for row in rows for text in row.comments],
        "Late": [row.student for row in rows if row.late],
        "Missing": [row.student for row in rows if row.status == "missing"],
        "Sharing a team's mark": [row.student for row in rows if standings.in_team(row)],
        "Work that matches no single row of the roster": [
            row.student for row in standings.suspects
        ],
        "About the upload": upload.notes,
        "About the download": marks.notes,
    }
    for title, items in lists.items():
        if items:
            lines += ["", f"{title}: {len(items)}", *(_indented(item, 2, 2) for item in items)]
    if upload.steps:
        lines += ["", "To upload"]
        lines += [_indented(f"{k}. {step}", 2, 3) for k, step in enumerate(upload.steps, 1)]
    return "\n".join(lines) + "\n"


def _table(marks: Marks) -> list[str]:
    width = max(len(task.name) for task in marks.tasks)
    rows = ["  ".join([" " * width, *STATUSES])]
    for task, counts in insights.rates(marks):
        rows.append(
            "  ".join([task.name.ljust(width), *(f"{counts[s]:{len(s)}}" for s in STATUSES)])
        )
    return rows


def _indented(text: str, spaces: int, hanging: int = 0) -> str:
    text = "".join(c if c.isprintable() else " " for c in text)  # It goes to a terminal.
    first, rest = " " * spaces, " " * (spaces + hanging)
    return fill(text, 100, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
