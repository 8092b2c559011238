"""Check a sheet inside Pyodide. Its boxes run as the cells of the downloaded notebook would."""

import json
from collections.abc import Callable
from typing import Any

from linclass import exercises
from linclass.exercises import Outcome, Report, running, wording
from linclass.exercises.statements import Statement
from linclass.exercises.verdicts import verdict

SEED = 0
MAX_ERRORS = 3
MAX_OUTPUT = 5_000  # characters


def check(request: str, announce: Callable[[str], None]) -> str:
    """From {sheet, cells, stopped} to {status, points, text, uses} for each box, both as JSON."""
    asked = json.loads(request)
    sheet = exercises.sheet(asked["sheet"])
    labels = {each.name: f"exercise {k}" for k, each in enumerate(sheet.exercises, 1)}

    def supervisor(step: str) -> Outcome | None:
        announce(step)
        return Outcome(**asked["stopped"][step]) if step in asked["stopped"] else None

    cells = {label: asked["cells"][name] for name, label in labels.items()}
    evidence, log = running.run(sheet, SEED, cells, supervisor=supervisor)
    results: dict[str, Any] = {}
    for exercise in sheet.exercises:
        name = exercise.name
        report = verdict(exercise, exercise.cases(SEED), evidence[name])
        rests_on = {labels[name], *(cell for cell, _ in report.code)}
        results[name] = {
            "status": report.status,
            "points": report.points,
            "text": text(report, [step for step in log if step[0].cell == labels[name]]),
            "uses": [each for each, label in labels.items() if label in rests_on],
        }
    return json.dumps(results)


def text(report: Report, box: list[tuple[Statement, Outcome]]) -> str:
    """The report, and then what the box's other statements raised or printed."""
    reported = [finding.outcome for finding in report.findings]
    errors = [
        f"Also in this box: {wording.mishap(outcome)}"
        for _, outcome in box
        if outcome.kind != "returned" and outcome not in reported
    ]
    printed = "".join(outcome.printed for _, outcome in box)[:MAX_OUTPUT].rstrip()
    parts = [str(report), *errors[:MAX_ERRORS], printed and f"Your code printed:\n{printed}"]
    return "\n\n".join(filter(None, parts))
