"""Measure `linclass grade` on classes of ordinary submissions, and print a Markdown table.

Run it as `python benchmarks/grading.py [SHEET]`, on Linux or macOS: Windows does not report the
processor time of finished children. Each submission is the whole sheet as a notebook, with its
checks and its picture. Every third student has left the last exercise untouched.
"""

import csv
import os
import platform
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from linclass import exercises
from linclass.grading.processes import cores
from tests.support.work import Work

SIZES = (30, 300)
COMMAND = [sys.executable, "-c", "from linclass.cli import main; raise SystemExit(main())"]


def solved(sheet: exercises.Sheet, count: int) -> str:
    """The sheet as a notebook, with worked solutions in its first `count` exercises."""
    work = Work(sheet.name)
    rest = {each.name: work.stubs[each.name] for each in sheet.exercises[count:]}
    return str(work.notebook(**rest))


def measure(sheet: exercises.Sheet, size: int) -> tuple[float, float]:
    """Seconds of processor time, of all processes together, and seconds on the clock."""
    whole = solved(sheet, len(sheet.exercises)), sheet.points
    partial = solved(sheet, len(sheet.exercises) - 1), sheet.points - sheet.exercises[-1].points
    work = {f"student{k}": whole if k % 3 else partial for k in range(size)}
    with TemporaryDirectory() as folder:
        for student, (notebook, _) in work.items():
            Path(folder, f"{student}.ipynb").write_text(notebook, encoding="utf-8")
        out = Path(folder, "marks")
        arguments = ["grade", folder, "--sheet", sheet.number, "--out", str(out), "--seed", "0"]
        before, began = os.times(), time.perf_counter()
        subprocess.run(COMMAND + arguments, check=True, capture_output=True)
        after, ended = os.times(), time.perf_counter()
        with (out / "gradebook.csv").open(encoding="utf-8-sig") as file:
            totals = {row["student"]: row["total"] for row in csv.DictReader(file)}
    if totals != {student: str(total) for student, (_, total) in work.items()}:
        sys.exit("The marks are wrong, so the times mean nothing.")
    return sum(after[2:4]) - sum(before[2:4]), ended - began


def main() -> None:
    sheet = exercises.sheet(sys.argv[1] if len(sys.argv) > 1 else "02")
    print(f"Sheet {sheet.name}; Python {platform.python_version()}; {cores()} cores.\n")
    print("| Submissions | CPU for each (s) | CPU in all (s) | Elapsed (s) |")
    print("|--:|--:|--:|--:|")
    for size in SIZES:
        cpu, elapsed = measure(sheet, size)
        print(f"| {size} | {cpu / size:.2f} | {cpu:.1f} | {elapsed:.1f} |", flush=True)


if __name__ == "__main__":
    main()
