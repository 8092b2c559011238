"""Run a student's file in a process of its own, within limits of time and memory."""

import json
import os
import pickle
import subprocess
import sys
import time
from concurrent.futures import CancelledError
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import psutil

from ..exercises import Outcome, Sheet
from ..exercises.findings import Evidence
from .processes import descendants, end, usage

PATIENCE = 5  # Code that waits, or shares a busy machine, may take this many times its limit.
GRACE_SECONDS = 1  # The worker ends most loops itself, and can then say more about them.
START_SECONDS = 120
MAX_RESTARTS = 15
WHOLE_FILE = 30  # times the limit for one exercise

ENVIRONMENT = {
    "MPLBACKEND": "Agg",  # plt.show() opens no window.
    "PYTHONBREAKPOINT": "0",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    # For an installer that is well hidden.
    **dict.fromkeys(["PIP_DRY_RUN", "PIP_NO_INDEX", "CONDA_DRY_RUN", "UV_OFFLINE"], "1"),
}


@dataclass(frozen=True)
class Limits:
    """What one exercise may use over all its cases, or one statement outside the functions."""

    seconds: float
    megabytes: int


class Unfinished(Exception):
    """The file could not be run to its end, so nothing can be said about its answers."""


class _Stopped(Exception):
    """The worker had to be ended, during this step."""

    def __init__(self, step: str, outcome: Outcome) -> None:
        self.step, self.outcome = step, outcome


def run(
    sheet: Sheet, seed: int, cells: list[str], limits: Limits, cancel: Event
) -> dict[str, Evidence]:
    """The evidence on each exercise. If a step has to be ended, the file runs again without it."""
    labels = [f"code cell {k + 1}" for k in range(len(cells))] if cells[1:] else ["your code"]
    labelled = dict(zip(labels, cells, strict=True))
    job = {"sheet": sheet.path, "folder": Path.cwd(), "seed": seed, "cells": labelled}
    stopped: dict[str, Outcome] = {}
    deadline = time.monotonic() + START_SECONDS + WHOLE_FILE * limits.seconds
    while len(stopped) <= MAX_RESTARTS:
        try:
            found = _work((os.getpid(), job | asdict(limits), stopped), limits, deadline, cancel)
            return {name: Evidence.from_json(each) for name, each in found.items()}
        except _Stopped as stop:
            if stop.step in stopped:
                break
            stopped[stop.step] = stop.outcome
    raise Unfinished("it keeps passing the limits of time or memory, or ending Python")


def _work(job: object, limits: Limits, deadline: float, cancel: Event) -> dict[str, Any]:
    """What one worker finds. Afterwards nothing of it remains."""
    with TemporaryDirectory(prefix="linclass-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        (folder / "job").write_bytes(pickle.dumps(job))
        (folder / "events").touch()
        (folder / "work").mkdir()
        worker = psutil.Popen(
            [sys.executable, "-P", "-m", "linclass.grading.worker", folder],
            cwd=folder / "work",
            env=os.environ | ENVIRONMENT | {"PYTHONPATH": _search_path()},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        family: set[psutil.Process] = {worker}
        try:
            return _watch(worker, family, folder / "events", limits, deadline, cancel)
        finally:
            end(worker, family, folder)
            worker.wait()


def _watch(
    worker: psutil.Popen,
    family: set[psutil.Process],
    path: Path,
    limits: Limits,
    deadline: float,
    cancel: Event,
) -> dict[str, Any]:
    began = counted = time.monotonic()
    step, spent, unread = "", 0.0, b""  # `spent` is the processor time used before this step.
    allowed = limits.seconds + GRACE_SECONDS
    with path.open("rb") as events:
        while not cancel.wait(0.02):
            now, ended = time.monotonic(), worker.poll() is not None
            if now > counted + 0.25:
                family |= descendants(worker)
                counted = now
            seconds, memory = usage(family)
            *lines, unread = (unread + events.read()).split(b"\n")
            if now > deadline:
                raise Unfinished("it takes too long in all")
            if lines:  # What was measured may belong to the step before.
                event = json.loads(lines[-1])
                if "evidence" in event:
                    return dict(event["evidence"])
                step, began, spent = event["step"], now, seconds
            elif not step:
                if ended or now > began + START_SECONDS:
                    raise OSError("Python did not start")
            elif ended:
                raise _Stopped(step, Outcome("crash", detail=f"exit code {worker.returncode}"))
            elif memory > limits.megabytes * 10**6:
                raise _Stopped(step, Outcome("memory", detail=f"{limits.megabytes} MB"))
            elif seconds > spent + allowed or now > began + PATIENCE * allowed:
                raise _Stopped(step, Outcome("time", detail=f"{limits.seconds:g} s"))
    raise CancelledError


def _search_path() -> str:
    """The worker must import the same linclass as we did."""
    return os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
