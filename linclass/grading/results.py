"""Write the results: the gradebook, the class summary, feedback pages and Gradescope's file."""

import csv
import json
import re
from collections import Counter
from pathlib import Path
from textwrap import fill

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..exercises import Sheet, wording
from .marking import Result

OUTPUTS = ("gradebook.csv", "summary.txt", "feedback", "results.json")
MOST_COMMON = 8


def check_folder(folder: Path, overwrite: bool) -> None:
    """Refuse to replace an earlier run's results unasked."""
    if not overwrite and (found := [name for name in OUTPUTS if (folder / name).exists()]):
        raise ValueError(
            f"{folder} already holds {', '.join(found)}. Give another --out, or add --overwrite."
        )


def write(
    folder: Path, sheet: Sheet, seed: int, results: list[Result], gradescope: bool
) -> list[str]:
    """Write everything, in place of any earlier results, and return the names."""
    # First the file that a spreadsheet may have locked: if it fails, nothing has changed.
    _gradebook(folder / "gradebook.csv", sheet, results)
    (folder / "summary.txt").write_text(summary(sheet, seed, results), encoding="utf-8")
    _feedback(folder / "feedback", sheet, seed, results)
    if gradescope:
        _gradescope(folder / "results.json", sheet, results[0])
    else:
        (folder / "results.json").unlink(missing_ok=True)
    return [name for name in OUTPUTS if (folder / name).exists()]


def _gradebook(path: Path, sheet: Sheet, results: list[Result]) -> None:
    names = [exercise.name for exercise in sheet.exercises]
    # Excel needs the byte-order mark to read accents.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(["student", *names, "total", "status"])
        for result in results:
            marks = [*(report.points for report in result.reports), result.total]
            blanks = [""] * (len(names) + 1)  # What could not be marked is not a zero.
            student = "'" * result.student.startswith(tuple("=+-@")) + result.student
            table.writerow([student, *(marks if result.reports else blanks), result.status])


def _feedback(folder: Path, sheet: Sheet, seed: int, results: list[Result]) -> None:
    """One page for each student, under their name as far as every file system allows."""
    pages = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined
    ).get_template("feedback.html")
    folder.mkdir(exist_ok=True)
    for earlier in folder.glob("*.html"):
        earlier.unlink()
    taken: set[str] = set()
    for result in results:
        name = re.sub(r'[<>:"/\\|?*]', "_", result.student)[:60].strip(". ") or "_"
        name = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", name)  # for Windows
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        page = pages.render(result=result, sheet=sheet, seed=seed, reading=wording.reading)
        (folder / f"{name}.html").write_text(page, encoding="utf-8", errors="replace")


def _gradescope(path: Path, sheet: Sheet, result: Result) -> None:
    notice = ["Needs review: this mark is not final.", *result.reasons] if result.reasons else []
    tests = [
        {"name": r.name, "score": r.points, "max_score": r.max_points, "output": str(r)}
        for r in result.reports
    ]
    content = {
        "score": result.total,
        "output": "\n".join([f"Sheet {sheet.name}", *notice]),
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
        "extra_data": {"status": result.status},
    }
    path.write_text(json.dumps(content, indent=2), encoding="utf-8")


def summary(sheet: Sheet, seed: int, results: list[Result]) -> str:
    """How the class did, what it got wrong most often, and whose work needs a look."""
    marked = [result for result in results if result.reports]
    lines = [f"Sheet {sheet.name}, seed {seed}: {len(marked)} of {len(results)} marked."]
    if marked:
        mean = sum(result.total for result in marked) / len(marked)
        lines += [f"Mean total: {mean:.1f} of {sheet.points}.", "", *_table(sheet, marked)]
    mistakes = Counter(
        (report.name, report.mistake or "other", report.hint)
        for result in marked
        for report in result.reports
        if report.status == "failed"
    )
    if mistakes:
        lines += ["", "Commonest mistakes"]
    for (name, mistake, hint), count in mistakes.most_common(MOST_COMMON):
        lines += [f"{count:5}  {name}: {mistake}", _indented(hint, 7)]
    if doubtful := [result for result in results if result.reasons]:
        lines += ["", f"Needs review: {len(doubtful)}"]
    for result in doubtful:
        lines += [f"  {result.student}", *(_indented(reason, 4) for reason in result.reasons)]
    return "\n".join(lines) + "\n"


def _table(sheet: Sheet, results: list[Result]) -> list[str]:
    width = max(len(exercise.name) for exercise in sheet.exercises)
    rows = [f"{'':{width}}  passed  failed  not attempted  needs review"]
    for k, exercise in enumerate(sheet.exercises):
        n = Counter(result.reports[k].status for result in results)
        rows.append(
            f"{exercise.name:{width}}  {n['passed']:6}  {n['failed']:6}  {n['not attempted']:13}"
            f"  {n['needs review']:12}"
        )
    return rows


def _indented(text: str, spaces: int) -> str:
    text = "".join(c if c.isprintable() else " " for c in text)  # It goes to a terminal.
    indent = " " * spaces
    return fill(text, 100, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)
