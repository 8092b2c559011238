"""Check one answer inside Pyodide. It reads the code as the grader does, so the marks agree."""

import io
import json
import linecache
import traceback
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from linclass import exercises
from linclass.exercises.containment import python_kept
from linclass.grading.borrowing import borrowed
from linclass.grading.program import Program, Statement

SETUP = "import numpy as np\nimport linclass as lc"
MAX_OUTPUT = 5_000  # characters


class Output(io.StringIO):
    """Keeps the beginning of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: MAX_OUTPUT - self.tell()])
        return len(text)


def check(request: str) -> str:
    """From {name, cells} to {status, points, text, uses}, both as JSON."""
    name, cells = (json.loads(request)[key] for key in ("name", "cells"))
    boxes, exercise = list(cells), exercises.find(name)
    program = Program([*cells.values(), SETUP])
    for label, source in program.sources.items():  # So that an error can quote its line.
        linecache.cache[label] = (len(source), None, source.split("\n"), label)

    # The answer is marked before the rest of its box runs, which the grader leaves out.
    needed = program.needed(name)
    own = [statement for statement in program.statements if statement.cell == boxes.index(name)]
    wanted = {s for statement in own for used in statement.uses for s in program.needed(used)}
    rest = sorted({*wanted, *own} - {*needed}, key=lambda s: (s in own, s.cell, s.node.lineno))
    names: dict[str, Any] = {"__name__": "__main__"}
    with python_kept(), redirect_stdout(Output()) as output, redirect_stderr(output):
        exec(SETUP, names)
        errors = run(needed, names)
        report = exercises.mark(exercise, names.get(name))
        errors += run(rest, names)

    used = sorted({name}.union(*(statement.uses for statement in needed)))
    here = f"in code cell {boxes.index(name) + 1},"
    syntax = [text for spoilt, text in program.errors if here in text or spoilt & {*used}]
    if program.errors_in(name) and not program.versions(name):
        report = exercises.Report(name, "failed", exercise.points, "Python cannot read your code.")
    if taken := ", ".join(borrowed(name, needed)):
        advice = f"Your answer relies on {taken}. Write the mathematics yourself, with NumPy."
        report = exercises.Report(name, "failed", exercise.points, advice)

    printed = output.getvalue().rstrip()
    parts = [str(report), *syntax[:3], *errors[:3], printed and f"Your code printed:\n{printed}"]
    text = "\n\n".join(filter(None, parts)).replace("in code cell ", "in exercise ")
    uses = sorted({name, *(boxes[s.cell] for s in needed if s.cell < len(boxes))})
    result = {"status": report.status, "points": report.points, "text": text, "uses": uses}
    return json.dumps(result)


def run(statements: list[Statement], names: dict[str, Any]) -> list[str]:
    """Run each statement, whatever the others do, and return the errors."""
    errors = []
    for statement in statements:
        try:
            exec(statement.code, names)
        except BaseException as error:
            cause = traceback.format_exception_only(error)[-1].strip()[:MAX_OUTPUT]
            errors.append(f"{cause}\nin {statement.place}")
    return errors
