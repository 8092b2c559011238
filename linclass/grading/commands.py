"""`linclass grade` and `linclass export`, step by step. Every refusal comes before the marking."""

import secrets
import sys
import zlib
from argparse import Namespace
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from .. import exercises
from ..exercises import Sheet, wording
from ..exercises.verifying import require_usable
from ..exercises.watching import SECONDS
from . import exports, gradescope, record
from .files import list_files
from .layouts import Submission, sort_out
from .marking import mark_class
from .processes import cores
from .record import Identity, Journal, Marks, Task, Work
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
    if options.only:
        submissions = [_chosen(options.only, submissions, marks, out)]
        others = [work for work in marks.works if work.who != submissions[0].who]
    else:
        marks.notes, others = notes, []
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
            return replace(
                marks, roster=earlier.roster, column=earlier.column, offered=earlier.offered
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
            "Nobody who handed in is on the roster. Moodle numbers the students anew for each "
            "assignment, so give the worksheet of this one."
        )
    standings.apply_overrides()


def _chosen(student: str, submissions: list[Submission], marks: Marks, out: Path) -> Submission:
    """Their work in the download or, if it is one file with no other owner, that file."""
    given = {each.who: each for each in submissions}
    if (
        lone := submissions[0]
        if len(submissions) == 1 and not submissions[0].who.platform
        else None
    ):
        standings = Standings(marks, out)
        if rows := standings.find(student):
            owners = standings.find(lone.who.name)
            if owners and rows[0] not in owners:
                raise ValueError(f"That file is {owners[0].student}'s, and not {student}'s.")
            if work := rows[0].work:
                return replace(lone, who=work.who, late=work.late, entries=work.entries)
            return replace(lone, who=Identity(rows[0].name, rows[0].id))

    works = {who: Work(who) for who in given} | {work.who: work for work in marks.works}
    standings = Standings(replace(marks, works=list(works.values())), out)
    if not (rows := standings.find(student)):
        raise ValueError(f"--only: {standings.nobody(student)}")
    if not rows[0].work or rows[0].work.who not in given:
        raise ValueError(f"There is no work by {rows[0].student} in what you gave.")
    return given[rows[0].work.who]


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
