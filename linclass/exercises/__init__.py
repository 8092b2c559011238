"""The graded exercises. One definition serves the notebook, the web page and the grader.

`attempt` calls a student's function on a case, and `judge` turns the outcomes into a report.
Only plain data pass between the two, so they can run in different processes.
"""

from .._arrays import Labels, Matrix, Vector
from . import sampling
from .answers import agree, close, same, same_direction
from .calling import Outcome, attempt
from .catalogue import find, sheet, sheet_names
from .checking import check, mark, progress, ready
from .exercise import Case, Exercise, Mistake, Sheet
from .judging import judge
from .reports import Progress, Report

__all__ = [
    "Case",
    "Exercise",
    "Labels",
    "Matrix",
    "Mistake",
    "Outcome",
    "Progress",
    "Report",
    "Sheet",
    "Vector",
    "agree",
    "attempt",
    "check",
    "close",
    "find",
    "judge",
    "mark",
    "progress",
    "ready",
    "same",
    "same_direction",
    "sampling",
    "sheet",
    "sheet_names",
]
