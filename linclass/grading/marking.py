"""Turn submissions into marks. Students' code runs elsewhere; the verdict is given here."""

import re
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field, replace
from threading import Event

from .. import exercises
from ..exercises import Case, Report, Sheet, wording
from ..exercises.findings import Evidence
from ..exercises.verdicts import verdict
from .runner import Limits, Unfinished, run
from .submissions import File, Submission

MAX_FILES = 5  # marked for one student


@dataclass
class Result:
    """One student's marks. There are no reports if nothing could be marked."""

    student: str
    file: str = ""
    reports: list[Report] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)  # Why a person must look.

    @property
    def total(self) -> int:
        return sum(report.points for report in self.reports)

    @property
    def status(self) -> str:
        return "needs review" if self.reasons else "marked"


def mark_class(
    submissions: list[Submission], sheet: Sheet, seed: int, limits: Limits, jobs: int
) -> Generator[Result, None, None]:
    """Each student's result, as soon as it is known."""
    cases = {exercise.name: exercise.cases(seed) for exercise in sheet.exercises}
    cancel = Event()
    # The threads only watch over processes. Judging stays in this one.
    with ThreadPoolExecutor(jobs) as pool:
        try:
            started = {}
            for submission in submissions:
                files, reasons = _choose(submission.files, sheet)
                if files:
                    future = pool.submit(_run_all, files, sheet, seed, limits, cancel)
                    started[future] = submission.student, files, reasons
                else:
                    yield Result(submission.student, reasons=reasons)
            for future in as_completed(list(started)):
                yield _best(*started.pop(future), future, sheet, cases)
        finally:
            cancel.set()
            pool.shutdown(cancel_futures=True)


def _choose(files: list[File], sheet: Sheet) -> tuple[list[File], list[str]]:
    """The files that answer this sheet, and the reasons for doubt."""
    reasons = [f"Cannot read {file.path}: {file.problem}." for file in files if file.problem]
    with_code = [file for file in files if file.cells]
    chosen, strays = [], []
    for file in with_code:
        count = _answers(file, sheet)
        other = None if count == len(sheet.exercises) else _likeliest_sheet(file)
        if other and _answers(file, other) > count:
            strays.append(f"{file.path} looks like sheet {other.number}, not {sheet.number}.")
        elif not count:
            strays.append(f"{file.path} defines none of the functions of sheet {sheet.number}.")
        if count:
            chosen.append(file)
    if len(with_code) > 1:
        reasons.append(f"{len(with_code)} files were handed in: {_listed(with_code)}.")
    if not with_code and not reasons:
        reasons.append(f"No code in any .ipynb, .md or .py file. Found: {_listed(files)}.")
    return chosen[:MAX_FILES], (reasons + strays)[: 2 * MAX_FILES]


def _answers(file: File, sheet: Sheet) -> int:
    """How many of the sheet's functions the file seems to define, even as stubs."""
    code = "\n".join(file.cells)
    patterns = (rf"\bdef +{e.name}\b|^{e.name} *=|^from .*\b{e.name}\b" for e in sheet.exercises)
    return sum(re.search(pattern, code, re.MULTILINE) is not None for pattern in patterns)


def _likeliest_sheet(file: File) -> Sheet:
    sheets = map(exercises.sheet, exercises.sheet_names())
    return max(sheets, key=lambda sheet: _answers(file, sheet))


def _listed(files: list[File]) -> str:
    names = ", ".join(str(file.path) for file in files[:MAX_FILES])
    return names + (" and more" if len(files) > MAX_FILES else "")


def _run_all(
    files: list[File], sheet: Sheet, seed: int, limits: Limits, cancel: Event
) -> list[dict[str, Evidence]]:
    return [run(sheet, seed, file.cells, limits, cancel) for file in files]


def _best(
    student: str,
    files: list[File],
    reasons: list[str],
    future: Future[list[dict[str, Evidence]]],
    sheet: Sheet,
    cases: dict[str, list[Case]],
) -> Result:
    results = []
    try:
        for file, evidence in zip(files, future.result(), strict=True):
            reports = [verdict(e, cases[e.name], evidence[e.name]) for e in sheet.exercises]
            doubts = [
                f"{exercise.name}: {wording.sentence(exercise, report.findings[0])}"
                for exercise, report in zip(sheet.exercises, reports, strict=True)
                if report.status == "needs review"
            ]
            results.append(Result(student, str(file.path), reports, doubts))
    except Unfinished as error:
        return Result(
            student, reasons=[*reasons, f"The code could not be run to its end: {error}."]
        )
    except Exception as error:  # Whatever one submission does, the others must get their marks.
        return Result(student, reasons=[*reasons, f"Marking failed with {error!r}."])
    best = max(results, key=lambda result: result.total)
    if len(results) > 1:
        totals = "; ".join(f"{result.file} earns {result.total}" for result in results)
        reasons = [*reasons, f"The best total is shown ({totals})."]
    return replace(best, reasons=reasons + best.reasons)
