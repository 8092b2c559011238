"""`linclass grade` and `linclass export`, step by step. Every refusal comes before the marking."""

import secrets
import sys
import zlib
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from .. import exercises
from ..exercises import Sheet, wording
from ..exercises.verifying import require_usable
from ..exercises.watching import SECONDS
from . import again, exports, gradescope, record
from .files import list_files
from .layouts import Submission, sort_out
from .marking import mark_class
from .processes import cores
from .record import Journal, Marks, Task, Work
from .runner import Limits
from .standings import Standings, read_roster, roster_of
from .tables import figure

MEGABYTES = 1000


def grade(options: Namespace) -> None:
    out = options.out
    if out.resolve() == options.submissions.resolve():
        raise ValueError("The results need a folder of their own. Give another --out.")
    if not (options.overwrite or options.only):
        exports.refuse_to_replace(out)
    try:
        _grade(options, out)
    except Exception as error:
        if options.gradescope:
            gradescope.write_failure(out, error)
        raise


def export(options: Namespace) -> None:
    marks = _with_roster(record.load(options.folder), options)
    _require_matches(marks, options.folder)
    exports.require_writable(options.folder)
    _export(marks, options.folder)


def _grade(options: Namespace, out: Path) -> None:
    sheet, journal = exercises.sheet(options.sheet), Journal(out)
    marks = _with_roster(_blank_record(sheet, options, journal), options)
    require_usable(sheet, marks.seed)
    roster = roster_of(marks)
    submissions, notes = sort_out(
        options.submissions,
        list_files(options.submissions, out),
        sheet.name,
        "single" if options.gradescope else options.layout or "",
        roster.by_id if roster and roster.platform == "canvas" else (),
    )
    others: list[Work] = []
    if options.only:
        is_file = options.submissions.is_file() and options.submissions.suffix.lower() != ".zip"
        chosen, others = again.choose(options.only, submissions, is_file, marks, out)
        submissions, notes = [chosen], []
    else:
        marks.notes = notes = notes + marks.notes
    marks.works = others + [Work(each.who) for each in submissions]
    _require_matches(marks, out)
    exports.require_writable(out)

    print(
        *notes,
        f"Submissions to mark, with seed {marks.seed}: {len(submissions)}.",
        sep="\n",
        file=sys.stderr,
    )
    limits = Limits(options.time_limit or marks.seconds, options.memory_limit or marks.megabytes)
    works = _mark(
        submissions, sheet, marks, limits, None if options.only else journal, options.jobs
    )
    marks.works = sorted(others + works, key=lambda work: work.who)
    record.save(marks, out)
    if not options.only:
        journal.path.unlink()
    _export(marks, out)


def _blank_record(sheet: Sheet, options: Namespace, journal: Journal) -> Marks:
    """The settings of this run. Marking again keeps the roster, and --only keeps everything."""
    tasks = [
        Task(e.name, e.points, list(e.hints), wording.reading(e.section) if e.section else "")
        for e in sheet.exercises
    ]
    seconds, megabytes = options.time_limit or SECONDS, options.memory_limit or MEGABYTES
    if options.only:
        marks = record.load(options.out)
        if [(t.name, t.points) for t in marks.tasks] != [(t.name, t.points) for t in tasks]:
            raise ValueError(f"{options.out} holds the marks of another sheet: {marks.sheet}.")
        if options.seed not in (None, marks.seed):
            raise ValueError(f"--only uses the class's seed, {marks.seed}. Leave out --seed.")
        return marks

    seed = journal.settings.get("seed", secrets.randbelow(10**6))
    seed = seed if options.seed is None else options.seed
    marks = Marks(sheet.name, sheet.number, tasks, seed, seconds, megabytes, options.gradescope)
    with suppress(ValueError):
        if (earlier := record.load(options.out)).sheet == sheet.name:
            marks.roster, marks.column, marks.offered = (
                earlier.roster,
                earlier.column,
                earlier.offered,
            )
            if lost := ", ".join(work.who.name for work in earlier.works if work.separate):
                marks.notes.append(
                    f"Files given with --only no longer count. Give them again: {lost}."
                )
    return marks


def _with_roster(marks: Marks, options: Namespace) -> Marks:
    marks.column = options.column or marks.column
    if options.roster:
        marks.roster = read_roster(options.roster, marks.column)
    return marks


def _require_matches(marks: Marks, out: Path) -> None:
    """The roster and each override must be about these students."""
    standings = Standings(marks, out)
    if standings.roster and not any(row.work and row.person for row in standings.rows):
        raise ValueError(
            "Nobody who handed in is on the roster. Is it this class's? On Moodle, each assignment "
            "numbers the students anew, so give the worksheet of this one."
        )
    standings.apply_overrides()


def _mark(
    submissions: list[Submission],
    sheet: Sheet,
    marks: Marks,
    limits: Limits,
    journal: Journal | None,
    jobs: int | None,
) -> list[Work]:
    if journal:
        checks = zlib.crc32(sheet.path.read_bytes()) if sheet.path else 0
        journal.begin({"seed": marks.seed, "checks": checks, **vars(limits)})
        if journal.works:
            print(
                f"Going on from an interrupted run, which marked {len(journal.works)}.",
                file=sys.stderr,
            )
    known, works = journal.works if journal else {}, list[Work]()
    with closing(
        mark_class(submissions, sheet, marks.seed, limits, jobs or cores(), known)
    ) as done:
        for work in done:
            if journal and work is not known.get(work.who):
                journal.add(work)
            works.append(work)
            score = f"{figure(work.total)}/{figure(marks.points)}, " if work.answers else ""
            status = (
                "needs review" if work.reasons or any(a.doubt for a in work.answers) else "marked"
            )
            print(
                f"[{len(works)}/{len(submissions)}] {work.who.name}: {score}{status}",
                file=sys.stderr,
            )
    return works


def _export(marks: Marks, folder: Path) -> None:
    summary = exports.export(marks, folder)
    print(f"Wrote {', '.join(exports.existing(folder))} in {folder}.\n\n{summary}", end="")
