"""The text that ends a run: what to do next, how the class did, and what needs the teacher."""

from textwrap import fill

from ..decisions.results import Results
from ..storage.tables import figure
from . import class_statistics
from .uploads import Upload

STATUSES = ("passed", "failed", "not attempted", "needs review")
DECIDING = (
    "Open review.html in the results' folder, copy a row from it into overrides.csv for each "
    "decision, and run `linclass export` on that folder. Until then no grade is uploaded for them."
)
MAX_NAMED = 3  # of those who are missing


def summary(results: Results, upload: Upload) -> str:
    marks, students, rows = results.marks, results.students, results.students.rows
    marked = sum(bool(work.answers) for work in marks.works)
    lines = [f"Sheet {marks.sheet}, seed {marks.seed}: {marked} of {len(marks.works)} marked.", ""]
    doubtful = [row for row in rows if row.reasons]
    lines += _next_steps(len(doubtful), upload)

    if spread := class_statistics.spread(results):
        mean = f"Mean total: {spread.mean:.1f} of {figure(marks.points)}."
        lines += ["", mean, "", *_table(results)]
    if mistakes := class_statistics.common_mistakes(marks):
        lines += ["", "Commonest mistakes"]
    for each in mistakes:
        lines.append(f"{each.count:5}  {each.task.name}: {each.mistake or 'other'}")
        if each.mistake:
            lines.append(_indented(each.hint, 7))

    if doubtful:
        lines += ["", f"Needs review: {len(doubtful)}"]
    for row in doubtful:
        lines.append(_indented(row.student, 2))
        lines += [_indented(text, 4) for text in (*row.reasons, *row.advice)]
    if missing := [row.student for row in rows if row.status == "missing"]:
        who = "; ".join(missing) if len(missing) <= MAX_NAMED else "the gradebook names them"
        lines += ["", _indented(f"Missing: {len(missing)} ({who})", 0)]

    lists = {
        "Decided by you": [f"{row.student}: {text}" for row in rows for text in row.comments],
        "Late": [row.student for row in rows if row.late],
        "Sharing a team's mark": [row.student for row in rows if students.in_team(row)],
        "Work that matches no single row of the roster": [r.student for r in students.suspects],
        "About the upload": upload.notes,
        "About the download": marks.notes,
    }
    for title, items in lists.items():
        if items:
            lines += ["", f"{title}: {len(items)}", *(_indented(item, 2, 2) for item in items)]
    return "\n".join(lines) + "\n"


def _next_steps(doubtful: int, upload: Upload) -> list[str]:
    if doubtful:
        who = "1 student needs" if doubtful == 1 else f"{doubtful} students need"
        first = f"Next: {who} review. {DECIDING}"
    elif upload.steps:
        first = "Next: upload the marks. Nobody needs review."
    else:
        first = "Next: return the pages in feedback/. The marks are final, and in gradebook.xlsx."
    lines = [_indented(first, 0)]
    if upload.steps:
        lines += ["", "To upload"]
        lines += [_indented(f"{k}. {step}", 2, 3) for k, step in enumerate(upload.steps, 1)]
    return lines


def _table(results: Results) -> list[str]:
    rates = class_statistics.rates(results.marks)
    teams = results.students.sharing.values()  # A team's answer is counted once.
    for task, counts in rates:
        waiting = sum(any(t == task for r in team for t, _ in r.open_answers) for team in teams)
        counts["decided"], counts["needs review"] = counts["needs review"] - waiting, waiting
    titles = [*STATUSES, "decided"] if any(counts["decided"] for _, counts in rates) else STATUSES
    width = max(len(task.name) for task, _ in rates)
    rows = ["  ".join([" " * width, *titles])]
    for task, counts in rates:
        cells = [f"{counts[status]:{len(status)}}" for status in titles]
        rows.append("  ".join([task.name.ljust(width), *cells]))
    return rows


def _indented(text: str, spaces: int, hanging: int = 0) -> str:
    text = "".join(c if c.isprintable() else " " for c in text)  # It goes to a terminal.
    first, rest = " " * spaces, " " * (spaces + hanging)
    return fill(text, 100, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
