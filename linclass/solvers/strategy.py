"""Which solver runs when."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .._arrays import Matrix, Vector
from ..kernels import Kernel
from . import blocks, direct, lowrank, primal, smo, together
from .gram import gram_of
from .problem import Dual, NotSeparableError, Pair, Settings, Solution, from_dual
from .quick_kernels import inner
from .salvage import best_multiple

MAX_STORED = 3000  # Points whose whole Gram matrix may be stored: 72 MB.
MAX_RANK = 1500
MAX_ENTRIES = 3_000_000  # Of the explicit features: 24 MB, of which the primal holds a few copies.


class Task(NamedTuple):
    """Two classes, a penalty Cᵢ for each row, and how to solve."""

    X: Matrix
    y: Vector
    C: Vector
    kernel: Kernel | None  # None is the linear kernel.
    settings: Settings


def head_starts(
    X: Matrix,
    problems: list[Pair],
    C: Vector,
    kernel: Kernel | None,
    settings: Settings,
) -> Sequence[Solution | None]:
    """SMO on all the problems at once, if NumPy's overhead would otherwise dominate."""
    many, small = len(problems) >= 6, all(len(rows) <= 600 for rows, _ in problems)
    wanted = settings.solver != "primal" and np.isfinite(C).all()
    # If the primal solver must take over, it needs some of the steps.
    affordable = settings.max_iter >= 2 * together.PATIENCE
    if not (many and small and wanted and affordable and len(X) <= MAX_STORED):
        return [None] * len(problems)
    points = X if kernel else X - X.mean(axis=0)
    return together.solve(gram_of(kernel or inner, points, points).whole(), problems, C, settings)


def solve(task: Task, start: Solution | None) -> Solution:
    """The optimum, or else the best point found, which is never worse than w = 0."""
    if start is None:  # At α = 0, the gradient is y.
        start = from_dual(np.zeros(len(task.y)), task.y, task.y, task.C, 0, converged=False)
    found = _solve_kernel(task, start) if task.kernel else _solve_linear(task, start)
    return _salvaged(task, found)


def _solve_linear(task: Task, start: Solution) -> Solution:
    """The primal solver, unless SMO is asked for, or its head start leads to as exact an answer."""
    X, y, C, _, settings = task
    centre = X.mean(axis=0)

    def with_w(found: Solution) -> Solution:
        w = (y * found.alpha) @ (X - centre)
        return replace(found, w=w, b=found.b - float(w @ centre))

    if settings.solver == "smo":
        if np.isinf(C).all():
            primal.solve(X, y)  # It raises if the hulls meet, where SMO would climb for ever.
        return with_w(_smo(task._replace(X=X - centre), start))
    if start.converged:
        found = _sharpened(X - centre, y, C, start)
        if found.gap <= 1e-10 * found.primal:
            return with_w(found)
    return _primal(task, X, start)


def _sharpened(X: Matrix, y: Vector, C: Vector, start: Solution) -> Solution:
    """SMO's answer for the linear kernel, with its free points put exactly on their margins."""
    beta = y * start.alpha
    dual = Dual(beta, y - X @ (beta @ X), *smo.box(y, C))
    if len(free := dual.free()):
        beta[free] = direct.solve(inner(X[free], X[free]), dual.among(free))
    return from_dual(beta, y - X @ (beta @ X), y, C, start.iterations, True)


def _solve_kernel(task: Task, start: Solution) -> Solution:
    """SMO first. If it stalls, the primal solver takes over, on explicit features."""
    solver = task.settings.solver
    # tol lets each support vector keep that much slack. Unless that is cheap, `_smo` removes it.
    if start.converged and task.settings.tol * task.C[start.alpha > 0].sum() < start.primal / 100:
        return start
    if start.converged or (solver == "smo" and np.isfinite(task.C).all()):
        return _smo(task, start)
    if solver == "primal":
        if found := _take_over(task, start, MAX_RANK):
            return found
        raise ValueError(
            "solver='primal' needs a positive semidefinite Gram matrix of rank at most "
            f"{min(MAX_RANK, MAX_ENTRIES // len(task.y))}, and this kernel does not give one here. "
            "Use solver='auto'."
        )
    # At a large C, SMO is likely to stall, and a look for a few features costs little.
    if task.C.max() >= 1e4 and (found := _take_over(task, start, 100)):
        return found
    first = _smo(task, start, _patience(task))
    if first.converged or first.iterations >= task.settings.max_iter:
        return first
    return _take_over(task, first, MAX_RANK) or _smo(task, first)


def _take_over(task: Task, so_far: Solution, max_rank: int) -> Solution | None:
    """The primal solver on explicit features. None if more than `max_rank` would be needed."""
    gram = gram_of(task.kernel or inner, task.X, task.X)
    features = lowrank.features(gram, min(max_rank, MAX_ENTRIES // len(task.y)))
    if features is None:
        return None
    found = _primal(task, features, so_far)
    if task.settings.solver == "smo":  # That call raises if no hard margin exists. One does.
        return _smo(task, so_far)
    # These features only approximate the kernel, so SMO checks the answer. If the primal solver
    # converged, only rounding can be left, and a long run would not remove it.
    checked = _smo(task, found, _patience(task) if found.converged else None)
    beta = task.y * found.alpha  # New points do not have these features, so only α can be kept.
    unchecked = from_dual(beta, task.y - gram.times(beta), task.y, task.C, found.iterations, False)
    return _best(task, checked, unchecked, so_far)


def _best(task: Task, last: Solution, *earlier: Solution) -> Solution:
    """The last solution if it converged, or else whichever can be given the lowest P."""
    if last.converged:
        return last
    best = min((_salvaged(task, each) for each in (last, *earlier)), key=lambda each: each.primal)
    return replace(best, iterations=last.iterations)


def _patience(task: Task) -> int:
    return 2000 + 20 * len(task.y)  # A well-scaled problem takes about n steps.


def _smo(task: Task, so_far: Solution, patience: int | None = None) -> Solution:
    """Go on by SMO, for `patience` more steps or until `max_iter` in all."""
    X, y, C, kernel, settings = task
    left = max(settings.max_iter - so_far.iterations, 0)
    steps, start = min(left, patience or left), so_far.alpha.clip(0, C)
    found = blocks.solve(X, y, kernel or inner, C, settings.tol, steps, settings.progress, start)
    return replace(found, iterations=so_far.iterations + found.iterations)


def _primal(task: Task, features: Matrix, so_far: Solution) -> Solution:
    """The primal solver, with the steps that are left."""
    left = max(task.settings.max_iter - so_far.iterations, 1)
    try:
        found = primal.solve(features, task.y, task.C, left, task.settings.progress)
    except NotSeparableError:
        if task.kernel is None:
            raise
        raise NotSeparableError(  # A point in feature space would mean nothing to the user.
            "This kernel does not separate the classes: in its feature space their convex hulls "
            "meet, to within rounding. Centre and scale X, or use a finite C, or a more flexible "
            "kernel."
        ) from None
    return replace(found, iterations=so_far.iterations + found.iterations)


def _salvaged(task: Task, found: Solution) -> Solution:
    """`found`, or if that is unfinished its best multiple. At C = ∞, w = 0 is not feasible."""
    X, y, C, kernel, _ = task
    if found.converged or np.isinf(C).all():
        return found
    if found.w is not None:
        return best_multiple(found, X @ found.w, 0, y, C)
    gram = gram_of(kernel or inner, X, X)
    doubt = 1e-16 * np.abs(gram.diagonal()).max() * found.alpha.sum()
    return best_multiple(found, gram.times(y * found.alpha), doubt, y, C)
