"""What every pen-and-paper problem must satisfy.

`LINCLASS_SEEDS=300 pytest tests/problems` verifies that many variants of each.
"""

import os
import random
from collections import Counter
from functools import cache
from itertools import product

import clarabel
import numpy as np
from scipy import sparse

from linclass import problems
from linclass_course.problems.drawing import Drawing
from linclass_course.problems.forms.markup import Markup, as_mathml
from linclass_course.problems.parts import Numeric, Subset

from . import worked

SEEDS = int(os.environ.get("LINCLASS_SEEDS", 24))
ITALIAN_SEEDS = max(SEEDS // 12, 2)
SOME_SEEDS = min(max(SEEDS // 25, 5), 12)  # for the simulated students
COUNTED_SEEDS = 100  # A share needs a sample that SEEDS cannot shrink, so these are only drawn.

_draw = cache(problems.draw)


def variants(name, n=SOME_SEEDS):
    """Those of the first n seeds."""
    return [_draw(name, seed) for seed in range(n)]


def shares(name, kinds):
    """How often each kind of variant is drawn. `kinds(problem)` lists those that one belongs to."""
    seen = Counter(kind for each in variants(name, COUNTED_SEEDS) for kind in set(kinds(each)))
    return Counter({kind: count / COUNTED_SEEDS for kind, count in seen.items()})


def share(name, holds):
    """The share of the variants for which `holds(problem)`."""
    return np.mean([holds(each) for each in variants(name, COUNTED_SEEDS)])


def typed(value):
    """An answer as a student would type it."""
    is_several = isinstance(value, tuple) or np.ndim(value)
    return [str(each) for each in value] if is_several else str(value)


def statuses(problem, **entries):
    result = problem.mark({name: typed(value) for name, value in entries.items()})
    return [result.parts[name].status for name in entries]


def verify(name, solve, seeds=SEEDS):
    """`solve(**given)` returns the answers, and one or more settings for `worked.check`.

    The answers are by name, and include what the steps ask for on the way.
    It leaves out an answer that is not unique. Setting that part's symbol is then its job.
    """
    for seed, problem in enumerate(variants(name, seeds)):
        answers, *settings = solve(**problem.given)
        try:
            _agrees(problem, answers)
            worked.check(f"{problem.statement}\n\n{problem.solution}", *settings)
            _names_each_slip(problem)
            _marks_each_step(problem)
            if seed < ITALIAN_SEEDS:
                italian = problems.draw(name, seed, "it")
                _is_a_translation(italian, problem)
                _survives_any_entry(italian if seed % 2 else problem)
        except AssertionError as error:
            raise AssertionError(f"{name}, seed {seed}: {error}") from error


def _asked(problem):
    """The parts, and then what only a step asks for."""
    more = [step.asks for step in problem.steps if step.asks.name not in problem.answers]
    return [*problem.draft.parts, *more]


def _marks_each_step(problem):
    names = [step.asks.name for step in problem.steps]
    assert len(set(names)) == len(names) >= 2 and set(problem.answers) <= set(names), names
    for k, (step, defined) in enumerate(zip(problem.steps, problem.draft.steps, strict=True)):
        assert step.working and isinstance(defined.asks, str) == (names[k] in problem.answers)
        if names[k] in problem.answers and problem.seed >= ITALIAN_SEEDS:
            continue
        assert problem.mark_step(k, typed(step.answer)).parts[names[k]].status == "right"
        for slip in step.asks.slips:
            marked = problem.mark_step(k, typed(slip.value)).parts[names[k]]
            assert any(each.why in marked.message for each in step.asks.slips), (names[k], slip)


def _agrees(problem, answers):
    for part in _asked(problem):
        if part.has_many_answers and part.name not in answers:
            continue
        ours, theirs = part.answer, answers[part.name]
        if isinstance(part, Numeric):
            assert worked.close(np.asarray(ours, float), theirs), (part.name, ours, theirs)
        else:
            assert np.array_equal(ours, theirs), (part.name, ours, theirs)
    exactly = {name: typed(value) for name, value in problem.answers.items()}
    rounded = exactly | {
        part.name: np.char.mod("%#.3g", np.asarray(part.answer, float)).tolist()
        for part in problem.draft.parts
        if isinstance(part, Numeric)
    }
    for entries in (exactly, rounded):
        result = problem.mark(entries)
        assert {part.status for part in result.parts.values()} == {"right"}, (entries, result)
        assert result.points == problem.points and result.refutation is None


def _names_each_slip(problem):
    right = {name: typed(value) for name, value in problem.answers.items()}
    for part in problem.draft.parts:
        for slip in part.slips:
            assert part.written(slip.value)  # A key prints it.
            marked = problem.mark(right | {part.name: typed(slip.value)}).parts[part.name]
            assert marked.status == "wrong", (part.name, slip, marked)
            assert any(each.why in marked.message for each in part.slips), (part.name, slip)


def _is_a_translation(italian, english):
    assert repr(italian.answers) == repr(english.answers)
    for a, b in zip(_texts(italian), _texts(english), strict=True):
        assert a != b, f"Not translated: {a}"
        assert _maths(a) == _maths(b), (a, b)


def _texts(problem):
    slips = [slip.why for part in _asked(problem) for slip in part.slips]
    checks = [part.how_to_check for part in problem.draft.parts if part.has_many_answers]
    return [problem.statement, problem.solution, *slips, *checks]


def _maths(markdown):
    return sorted(" ".join(match[0].split()) for match in worked.FORMULA.finditer(markdown))


def _survives_any_entry(problem):
    markup, rng = Markup(as_mathml), random.Random(problem.seed)
    pages = [markup.statement(problem), markup.solution(problem)]
    for numbers in (["0"], ["0", "1", "-1", "1/2", "0,3", "1e14", "1e-99"], ["1", "2", "", "x"]):
        entries = {}
        for part in _asked(problem):
            entries[part.name] = _any_entry(part, numbers, rng)
            pages += map(markup.inline, [part.label, *part.boxes, *(s.why for s in part.slips)])
        for k, step in enumerate(problem.steps):
            result = problem.mark_step(k, entries[step.asks.name])
            pages += [
                markup.outcome(result, problem.say),
                *map(markup.verdict, result.parts.values()),
            ]
        entries = {name: entries[name] for name in problem.answers}
        pages.append(markup.outcome(problem.mark(entries), problem.say))
    for page in pages:
        assert not any(raw in page for raw in ("$", "\\", "<pre>", "**")), page


def _any_entry(part, numbers, rng):
    if isinstance(part, Drawing):
        return typed(any_drawing(part, rng))
    choices = numbers if isinstance(part, Numeric) else list(part.options)
    size = rng.randint(1, 3) if isinstance(part, Subset) else len(part.boxes) or 1
    return rng.choices(choices, k=size)


def any_drawing(part, rng):
    """An allowed number of points, at random. `rng` is a `random.Random`."""
    points = rng.sample(part.free_places(), rng.randint(part.fewest, part.most))
    labels = rng.choices(part.labels, k=len(points))
    return tuple(
        tuple(point for point, each in zip(points, labels, strict=True) if each == label)
        for label in part.labels
    )


def points_of(picture):
    """The points of a picture, with a class or without, in their order."""
    return np.vstack([X for kind, X, *_ in picture.shapes if kind in ("points", "dots")])


def ringed(picture):
    """The rows of `points_of` that have a ring."""
    rings = [at for kind, X, *_ in picture.shapes if kind == "rings" for at in X]
    return [k for k, at in enumerate(points_of(picture).tolist()) if at in rings]


def paths(picture, colour):
    """The ends of each line: "ink" for a boundary, "grey" for an edge, "purple" for a segment."""
    return np.array([X for kind, X, *style in picture.shapes if kind == "path" and colour in style])


def shows_line(picture, w, b):
    (ends,) = paths(picture, "ink")
    return _lies_on(picture, ends, w, b)


def shows_band(picture, w, b):
    low, high = paths(picture, "grey")
    edges = _lies_on(picture, low, w, b + 1) and _lies_on(picture, high, w, b - 1)
    return edges and shows_line(picture, w, b)


def _lies_on(picture, ends, w, b):
    """A line that misses the view may be drawn anywhere out of sight on that side."""
    w, b = np.asarray(w, float), float(b)
    drawn, corners = ends @ w + b, np.array([*product(*picture.view)]) @ w + b
    if corners.min() > 0:
        return drawn.max() <= corners.min()
    if corners.max() < 0:
        return drawn.min() >= corners.max()
    return np.allclose(drawn, 0)


def solve_dual(gram, y, C=np.inf):
    """The multipliers and b, by Clarabel. b is the multiplier of the equality constraint."""
    n, y = len(y), np.asarray(y, float)
    box = np.vstack([-np.eye(n), np.eye(n)]) if np.isfinite(C) else -np.eye(n)
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-12
    solution = clarabel.DefaultSolver(
        sparse.csc_matrix(np.triu(np.outer(y, y) * gram)),
        -np.ones(n),
        sparse.csc_matrix(np.vstack([y, box])),
        np.r_[0, np.zeros(n), np.full(len(box) - n, C)],
        [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(len(box))],
        settings,
    ).solve()
    return np.array(solution.x), solution.z[0]


def linear_symbols(X, y, w, b):
    """The usual symbols of labelled points and a hyperplane."""
    return {"x_i": X, "y_i": y, "w": w, "w_i": w, "b": b, "f": lambda x: w @ x + b}
