"""Gradescope's results.json."""

import json
from pathlib import Path
from typing import Any

from .record import Marks, replacing
from .standings import NOT_FINAL, Row

FILE = "results.json"


def write(folder: Path, marks: Marks, row: Row) -> None:
    answers = zip(marks.tasks, row.answers, row.points, strict=False)
    tests = [
        {
            "name": task.name,
            "score": points,
            "max_score": task.points,
            "output": f"{task.name}: {answer.standing}\n\n{answer.message}".strip(),
        }
        for task, answer, points in answers
    ]
    lines = [f"Sheet {marks.sheet}", *[NOT_FINAL] * bool(row.reasons), *row.reasons, *row.comments]
    _write(folder, row.total or 0, lines, row.status, tests)


def write_failure(folder: Path, error: Exception) -> None:
    """Without this file, Gradescope tells the student only that the autograder failed."""
    folder.mkdir(parents=True, exist_ok=True)
    _write(folder, 0, [NOT_FINAL, f"Nothing could be marked. {error}"], "needs review", [])


def _write(folder: Path, score: float, lines: list[str], status: str, tests: list[Any]) -> None:
    content = {
        "score": score,
        "output": "\n".join(lines),
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
        "extra_data": {"status": status},
    }
    with replacing(folder / FILE) as path:
        path.write_text(json.dumps(content, indent=2), encoding="utf-8")
