"""The one verdict. `lc.check`, the page and the grader gather evidence, and all decide here."""

from collections.abc import Sequence

from . import accidents, wording
from .exercise import Case, Exercise
from .findings import Evidence, Finding, Outcome, Trial
from .judging import first_fault
from .reports import Report, Status

UNWRITTEN = ("undefined", "stub")
# These faults are what a broken line elsewhere looks like from inside the function.
SYMPTOMS = (*UNWRITTEN, "none", "exception")


def verdict(exercise: Exercise, cases: Sequence[Case], evidence: Evidence) -> Report:
    """An answer earns its points if any trial of it is right, and its own work."""
    judged = [(trial, first_fault(exercise, cases, trial.outcomes)) for trial in evidence.trials]
    trial, fault = max(judged, key=_merit, default=(Trial([]), Finding("undefined")))
    status, findings = _weigh(trial, fault, evidence.obstacles)
    if trial.mended:
        findings.append(Finding("mended", detail=trial.mended))
    if status == "failed" and evidence.versions > 1:
        findings.append(Finding("versions", detail=evidence.versions))

    mistake = next((finding.mistake for finding in findings if finding.mistake), None)
    return Report(
        exercise.name,
        status,
        exercise.points,
        wording.message(exercise, status, findings),
        mistake.name if mistake else None,
        mistake.hint if mistake else exercise.hint * (status == "failed"),
        tuple(trial.mended),
        tuple(findings),
        tuple((cell, text) for cell, text in trial.code),
    )


def judge(exercise: Exercise, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> Report:
    """The verdict on one outcome for each case, with nothing else known."""
    return verdict(exercise, cases, Evidence([Trial(list(outcomes))]))


def _merit(judged: tuple[Trial, Finding | None]) -> tuple[bool, ...]:
    """Of equal trials the first counts, because code further down may have spoilt the others."""
    trial, fault = judged
    if fault is None:
        return True, not trial.borrowed, not trial.mended
    too_early = fault.outcome is not None and fault.outcome.error == "NameError"
    return False, fault.kind not in SYMPTOMS, not too_early


def _weigh(
    trial: Trial, fault: Finding | None, obstacles: list[Outcome]
) -> tuple[Status, list[Finding]]:
    """The status, and the findings with the cause first."""
    if trial.borrowed:
        detail = trial.borrowed, fault is None
        borrowed = Finding("borrowed", detail=detail, mistake=accidents.BORROWED)
        return "needs review", [borrowed, *filter(None, [fault])]
    if fault is None:
        return "passed", [Finding("printed", trial.outcomes[0])]

    doubts = [Finding("doubt", each) for each in obstacles if each.inconclusive]
    if fault.outcome and fault.outcome.kind != "returned" and fault.outcome.blames_the_computer:
        return "needs review", [Finding("doubt", fault.outcome), *doubts]
    doubts += [Finding("doubt", each) for each in trial.outcomes if each.hindered][:1]
    if trial.unmended and fault.kind not in SYMPTOMS:
        doubts.append(Finding("unmended", detail=trial.unmended))
    if doubts or fault.kind == "unsure":
        return "needs review", [*doubts, *[fault] * (fault.kind not in UNWRITTEN)]

    errors = [Finding("obstacle", each) for each in obstacles]
    if fault.kind in SYMPTOMS and (syntax := [o for o in obstacles if o.error == "SyntaxError"]):
        cells = [each.place and each.place.cell for each in syntax]
        first = syntax[cells.index(cells[-1])]  # What Python would show for the latest try.
        cause = Finding("syntax", first, mistake=accidents.SYNTAX)
        return "failed", [cause, fault] if fault.kind == "exception" else [cause]
    if fault.kind in UNWRITTEN:
        return ("failed", errors) if errors else ("not attempted", [fault])
    return "failed", [*errors, fault] if fault.kind in SYMPTOMS else [fault, *errors]
