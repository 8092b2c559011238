"""The student's process: run their file, and write down the evidence. It gives no marks.

Each line that it writes is one JSON event: a step that is about to run or, last, the evidence.
"""

import json
import os
import pickle
import sys
import threading
import time
from contextlib import chdir
from dataclasses import asdict, replace
from pathlib import Path

import psutil

from ..exercises import Exercise, Outcome, catalogue, running
from .processes import end

MAX_FILE_BYTES = 100 * 10**6


def main(folder: Path) -> None:
    grader, job, stopped = pickle.loads((folder / "job").read_bytes())
    watch = threading.Thread(target=_end_with, args=(psutil.Process(grader), folder))
    watch.start()
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with chdir(job["folder"]):  # The sheet may read the teacher's data.
        sheet, process = catalogue.sheet(job["sheet"]), psutil.Process()
        drawn = [_with_cases(exercise, job["seed"]) for exercise in sheet.exercises]
    sheet = replace(sheet, exercises=tuple(drawn))

    with (folder / "events").open("a", encoding="ascii") as events:

        def supervisor(step: str) -> Outcome | None:
            while process.memory_info().rss > job["megabytes"] * 10**6:
                time.sleep(0.1)  # The grader will end us, and must blame the step before this one.
            print(json.dumps({"step": step}), file=events, flush=True)
            outcome: Outcome | None = stopped.get(step)
            return outcome

        supervisor("reading")
        evidence, _ = running.run(sheet, job["seed"], job["cells"], job["seconds"], supervisor)
        found = {name: asdict(each) for name, each in evidence.items()}
        print(json.dumps({"evidence": found}), file=events, flush=True)
    watch.join()  # The grader ends this process, and needs it alive to find its children.


def _with_cases(exercise: Exercise, seed: int) -> Exercise:
    _, *cases = exercise.cases(seed)
    return replace(exercise, draw=lambda rng: cases)


def _end_with(grader: psutil.Process, folder: Path) -> None:
    """Should the grader itself be killed, do not run on without it."""
    grader.wait()
    end(psutil.Process(), set(), folder)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except BaseException:
        os._exit(1)  # Without waiting for threads.
