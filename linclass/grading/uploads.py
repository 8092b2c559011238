"""What goes back to the platform: the teacher's roster with the marks in it, and the feedback."""

from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from . import canvas, moodle, pages
from .record import Marks, Work, replacing
from .standings import Row, Standings
from .tables import figure


@dataclass
class Upload:
    """What the teacher must know, and do."""

    notes: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)


def fill_roster(standings: Standings, upload: Upload) -> None:
    """A mark that is not final stays out, and a grade that the teacher entered stays in."""
    marks, roster, zeros = standings.marks, standings.roster, []
    if roster is None:
        return
    for row in standings.rows:
        person, grade, by_hand = row.person, standings.grade(row), standings.entered_by_hand(row)
        if not person or row.status != "marked" or grade is None or row.total is None:
            continue
        is_set = any(each.points is not None for each in row.overrides.values())
        if roster.is_locked(person) or (by_hand and not is_set):
            kept = f"keeps the grade {by_hand}" if by_hand else "has a locked grade"
            upload.notes.append(f"{row.student} {kept}. The marking gives {figure(grade)}.")
            continue
        if by_hand:
            upload.notes.append(f"{row.student}: your override replaces the grade {by_hand}.")
        ours = marks.offered.setdefault(person.id, [])
        score = f"{figure(row.total)} of {figure(marks.points)} points"
        roster.fill(person, grade, "; ".join([score, *row.comments]))
        ours += [grade] * (grade not in ours)
        zeros += [row.student] * (grade == 0)
    upload.steps += roster.steps(zeros)


def write_feedback(path: Path, standings: Standings, upload: Upload) -> None:
    """One file for each submission, under the name by which its platform knows it."""
    teams = [rows for who, rows in standings.sharing.items() if who.platform]
    if not teams:
        path.unlink(missing_ok=True)
        return
    with replacing(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as archive:
        for rows in teams:
            row, work = _shared(rows)
            if file := _file(standings.marks, row, work):
                archive.writestr(*file)
            else:
                upload.notes.append(f"{row.student} has no file in {path.name}: send the page.")
    upload.steps.append({"moodle": moodle, "canvas": canvas}[work.who.platform].FEEDBACK_STEP)


def _shared(rows: list[Row]) -> tuple[Row, Work]:
    """A team reads one page, so it shows only what the teacher decided for all of them."""
    first, work = rows[0], rows[0].work
    assert work
    if len(rows) == 1:
        return first, work
    common = {
        k: o for k, o in first.overrides.items() if all(r.overrides.get(k) is o for r in rows)
    }
    apart = any(row.overrides != common for row in rows) and not any(row.reasons for row in rows)
    return Row(first.tasks, work, None, work.who.name, common, apart), work


def _file(marks: Marks, row: Row, work: Work) -> tuple[str, bytes] | None:
    page = pages.feedback(marks, row)
    if work.who.platform == "moodle":
        if work.who.id and work.entries:
            return moodle.feedback_name(work.who, marks.number), page.encode()
        return None
    pieces = (piece for answer in work.answers for piece in answer.code)
    report, code = pages.feedback_text(marks, row), "\n\n\n".join(dict.fromkeys(pieces))
    for entry in sorted(work.entries, key=lambda entry: entry not in work.file):
        if content := canvas.feedback_file(entry, report, page, code):
            return entry, content.encode(errors="replace") if isinstance(content, str) else content
    return None
