import re

import numpy as np
import pytest
from support import worked
from support.problems import (
    linear_symbols,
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

NAME = "stationary-point"


def on_the_edges(X, y):
    """The multipliers, of any sign, that put all three points on their edges."""
    system = np.block([[np.outer(y, y) * (X @ X.T), y[:, None]], [y, 0]])
    return np.linalg.solve(system, [1, 1, 1, 0])[:3]


def reduced(X, y):
    """The rows of the two unknowns, and the matrix that takes them to all three multipliers."""
    is_free = y == np.sign(y.sum())
    lift = np.eye(3)[:, is_free] + ~is_free[:, None]
    return np.flatnonzero(is_free), lift


def symbols_at(X, y, alpha):
    free, lift = reduced(X, y)
    v, (s, t) = (alpha * y) @ X, (lift.T * y) @ X
    slopes = (1 - y * (X @ v)) @ lift
    symbols = {"x_i": X, "y_i": y, r"\alpha_i": alpha, "v": v, "D": alpha.sum() - v @ v / 2}
    symbols |= {"s": s, "t": t, "c_i": [s @ s, 2 * s @ t, t @ t]}
    return symbols | {f"D_{i + 1}": slope for i, slope in zip(free, slopes, strict=True)}


def solve(X, y):
    alpha, b = solve_dual(X @ X.T, y)
    w, stationary = (alpha * y) @ X, on_the_edges(X, y)
    best = symbols_at(X, y, alpha) | linear_symbols(X, y, w, b)
    answers = {"stationary": stationary, "alpha": alpha, "w": w, "b": b}
    answers |= {"margins": y * (X @ w + b), "sides": [*best["s"], *best["t"]]}
    return answers | {"square": best["c_i"]}, best, symbols_at(X, y, stationary)


def test_stationary_point():
    verify(NAME, solve)


def test_the_algebra_holds_away_from_the_stationary_point_too():
    for problem in variants(NAME):
        X, y = problem.given.values()
        sides, objective, stationary = (step.working for step in problem.steps[:3])
        text = "\n\n".join([*sides, *objective, *stationary[:4]])
        assert len(re.findall(r"D_\d", text)) == 4
        worked.check(text, symbols_at(X, y, reduced(X, y)[1] @ [0.7, 1.9]))


def test_one_multiplier_is_negative_and_it_may_be_any():
    def kinds(problem):
        (k,) = np.flatnonzero(np.array(problem.answers["stationary"]) <= 0)
        assert problem.answers["stationary"][k] < 0 == problem.answers["alpha"][k]
        return [(k, problem.given["y"][k])]

    seen = shares(NAME, kinds)
    assert len(seen) == 6 and max(seen.values()) < 0.3


def test_keeping_or_only_cutting_the_negative_multiplier_is_named_and_refuted():
    for problem in variants(NAME):
        stationary = np.array(problem.answers["stationary"])
        clipped = np.maximum(stationary, 0)
        for alpha, why, failure in [
            (stationary, "not feasible", "< 0"),
            (clipped, "again", r"\ne 0"),
            ((clipped > 0) * max(clipped), "again", "fails"),
        ]:
            result = problem.mark({"stationary": typed(stationary), "alpha": typed(alpha)})
            assert result.points == 2 and why in result.parts["alpha"].message
            assert failure in result.refutation.text


def test_dropping_the_other_multiplier_follows_only_from_a_stationary_point_that_says_so():
    for problem in variants(NAME):
        X, y = problem.given.values()
        free, lift = reduced(X, y)
        stationary = np.array(problem.answers["stationary"])
        swapped, is_kept = lift @ stationary[free[::-1]].astype(float), stationary[free] < 0
        alpha = lift @ is_kept * 2 / sum(((lift @ is_kept * y) @ X) ** 2)
        assert statuses(problem, stationary=swapped, alpha=alpha) == ["wrong", "follows"]
        assert statuses(problem, stationary=stationary, alpha=alpha) == ["right", "wrong"]
        assert statuses(problem, stationary=[1, 2, 4], alpha=[1, 2, 4]) == ["wrong", "wrong"]


def test_the_picture_shows_the_solution():
    for problem in variants(NAME):
        picture, answers = problem.draft.solved_picture, problem.answers
        assert shows_band(picture, answers["w"], answers["b"])
        assert ringed(picture) == np.flatnonzero(answers["alpha"]).tolist()


@pytest.mark.parametrize("r", ROUNDINGS)
def test_rounded_working_is_never_wrong(r):
    for problem in variants(NAME):
        X, y = problem.given.values()
        free, lift = reduced(X, y)
        sides = (lift.T * y) @ X
        alpha = r(problem.answers["alpha"])
        w = r((alpha * y) @ X)
        for k, row, i in zip([0, 1], sides @ sides.T, np.flatnonzero(alpha), strict=True):
            unknowns = r(on_the_edges(X, y)[free])
            unknowns[k] = r((2 - row[1 - k] * unknowns[1 - k]) / row[k])
            b = r(y[i] - w @ X[i])
            entries = {"stationary": r(lift @ unknowns), "alpha": alpha, "w": w, "b": b}
            marks = statuses(problem, **entries, margins=r(y * (X @ w + b)))
            assert "wrong" not in marks, (problem.seed, entries, marks)
