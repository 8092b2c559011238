import re
from itertools import product

import numpy as np
import pytest
from scipy.optimize import nnls
from support.problems import (
    SEEDS,
    linear_symbols,
    points_of,
    ringed,
    shares,
    shows_band,
    solve_dual,
    statuses,
    typed,
    variants,
    verify,
)

from linclass_course.problems.reading.precision import ROUNDINGS

NAME = "move-a-point"
PREDICTIONS = ["remove", "add", "move"]


def changed(X, y, change):
    number, *place, label = change
    rows = dict(enumerate(np.c_[X, y], 1)) | {number: [*place, label]}
    table = np.array([row for row in rows.values() if row[2]])
    return table[:, :2], table[:, 2]


def fit(X, y):
    """The multipliers, w and b, or None if some point is a weighted mean of each class."""
    signed = np.vstack([X.T * y, y, y > 0])
    if nnls(signed.astype(float), np.array([0.0, 0, 0, 1]))[1] < 1e-9:
        return None
    alpha, b = solve_dual(X @ X.T, y)
    return alpha, (alpha * y) @ X, b


def effect(w, b, refit):
    if refit is None:
        return "none"
    if np.allclose([*w, b], [*refit[1], refit[2]], atol=1e-5):
        return "same"
    growth = refit[1] @ refit[1] / (w @ w)
    assert abs(growth - 1) > 1e-4, "The band moves, but keeps its width."
    return "narrows" if growth > 1 else "widens"


def solve(X, y, w, b, alpha, changes):
    alpha, w, b = fit(X, y)  # The statement must show these.
    *refits, (new_alpha, new_w, new_b) = (fit(*changed(X, y, each)) for each in changes)
    new_X, new_y = changed(X, y, changes[-1])
    ends = np.flatnonzero(new_y * (new_X @ new_w + new_b) < 1.001)
    p, q = new_X[ends[np.argsort(-new_y[ends])]]  # Just two on the edges, so alpha is unique.
    margins = changes[1:3, 3] * (changes[1:3, 1:3] @ w + b)
    answers = {name: effect(w, b, each) for name, each in zip(PREDICTIONS, refits, strict=True)}
    answers |= {"margins": margins, "ends": ends + 1, "w": new_w, "alpha": new_alpha}
    old = linear_symbols(X, y, w, b) | {r"\alpha_i": alpha, "z_i": changes[1:, 1:3], "m_i": margins}
    new = linear_symbols(new_X, new_y, new_w, new_b) | {r"\alpha_i": new_alpha}
    return answers, old, new | {"p": p, "q": q, "a": new_alpha.max()}


def test_move_a_point():
    verify(NAME, solve)


def test_every_possible_effect_and_every_last_change_is_common():
    def kinds(problem):
        last = {4: "remove", 5: "move", 6: "add"}[len(problem.answers["alpha"])]
        return [("last", last), *((name, problem.answers[name]) for name in PREDICTIONS)]

    seen = shares(NAME, kinds)
    assert len(seen) == 3 + 2 + 3 + 4 and 0.1 <= min(seen.values()) <= max(seen.values()) <= 0.65


def test_a_point_beyond_the_far_edge_does_not_always_leave_no_solution():
    def kinds(problem):
        margins = problem.steps[1].answer
        return [problem.answers[k] for k, m in zip(PREDICTIONS[1:], margins, strict=True) if m < -1]

    seen = shares(NAME, kinds)
    assert min(seen["none"], seen["narrows"]) > 0.2


def test_the_segments_that_the_working_names_cross_or_separate():
    seen = set()
    for problem in variants(NAME, SEEDS):
        *_, changes = problem.given.values()
        for change, step in zip(changes[1:3], problem.steps[2:4], strict=True):
            X, y = changed(problem.given["X"], problem.given["y"], change)
            names = re.findall(r"\$([xz])_(\d)\$", step.working[0])
            rows = [(change[0] if letter == "z" else int(k)) - 1 for letter, k in names]
            if "crosses" in step.working[0]:
                a, b, c, d = X[rows]
                along = np.linalg.solve(np.c_[b - a, c - d], c - a)
                assert 0 < min(along) <= max(along) < 1 and y[rows].tolist() == [1, 1, -1, -1]
                seen.add("cross")
            elif "line through" in step.working[0]:
                (a, b), is_own = X[rows], y == y[rows[0]]
                heights = (X - a) @ [b[1] - a[1], a[0] - b[0]]
                heights *= np.sign(heights[~is_own][0])
                assert is_own[rows[1]] and np.array_equal(heights > 0, ~is_own)
                seen.add("separate")
    assert len(seen) == 2


def test_the_pictures_show_the_band_before_and_after():
    for problem in variants(NAME):
        X, y, w, b, alpha, changes = problem.given.values()
        before, after = problem.draft.picture, problem.draft.solved_picture
        places = [place for _, *place, label in changes if label]
        assert np.array_equal(points_of(before), [*X, *places]) and shows_band(before, w, b)
        assert ringed(before) == np.flatnonzero(alpha).tolist()
        X, y = changed(X, y, changes[-1])
        assert np.array_equal(points_of(after), X) and shows_band(after, *fit(X, y)[1:])


def test_the_band_of_a_wrong_pair_is_refuted_and_keeps_its_multipliers():
    for problem in variants(NAME):
        given = problem.given
        X, y = changed(given["X"], given["y"], given["changes"][-1])
        for i, j in product(np.flatnonzero(y > 0), np.flatnonzero(y < 0)):
            alpha = np.isin(range(len(y)), [i, j]) * 2 / sum((X[i] - X[j]) ** 2)
            w = (alpha * y) @ X
            if np.allclose(w, np.array(problem.answers["w"], float), atol=0.03):
                continue
            result = problem.mark({"w": typed(w), "alpha": typed(alpha)})
            is_copied = np.allclose(w, given["w"], 0, 0.005)
            assert result.points == (0 if is_copied else 2) and result.refutation


@pytest.mark.parametrize("r", ROUNDINGS)
def test_rounded_working_is_never_wrong(r):
    for problem in variants(NAME):
        given = problem.given
        X, y = changed(given["X"], given["y"], given["changes"][-1])
        is_end = np.array(problem.answers["alpha"]) > 0
        gap = (is_end * y) @ X
        size, k = r(2 / (gap @ gap)), abs(gap).argmax()
        for w in (r(2 * gap / (gap @ gap)), r(size * gap)):
            for a in (size, r(r(w**2).sum() / 2), r(w[k] / gap[k])):
                assert "wrong" not in statuses(problem, w=w, alpha=a * is_end), problem.seed
