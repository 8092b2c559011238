"""Results folders made without running any code."""

import csv

from linclass.grading import exports
from linclass.grading.record import Answer, Identity, Marks, Task, Work

TASKS = [Task("side", 4, [], ""), Task("foot", 6, [], "")]


def answer(points, doubt=""):
    status = "needs review" if doubt else "passed" if points else "failed"
    return Answer(status, status, points, "", None, "", [], doubt)


def work(name, id="", platform="", side=4, foot=6):
    return Work(Identity(name, id, platform), answers=[answer(side), answer(foot)])


def results(folder, *works, number="02"):
    folder.mkdir(parents=True, exist_ok=True)
    exports.export(Marks(f"{number}-toy", number, TASKS, 0, 10, 1000, works=list(works)), folder)
    return folder


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))
