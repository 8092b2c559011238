import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from support.problems import (
    SEEDS,
    linear_symbols,
    shares,
    statuses,
    typed,
    variants,
    verify,
)

from linclass.solvers import smo
from linclass_course.problems.reading.precision import ROUNDINGS

NAME = "platt-step"


def along_the_line(X, y, alpha):
    """The multipliers, and D, for a value of α₂."""

    def moved(second):
        first = -y[0] * (second * y[1] + alpha[2:] @ y[2:])
        return np.r_[first, second, alpha[2:]]

    return moved, lambda second: moved(second).sum() - sum(((moved(second) * y) @ X) ** 2) / 2


def solve(X, y, alpha, b, C):
    """By maximising D directly, with none of Platt's formulas."""
    assert alpha @ y == 0 and alpha.min() >= 0 and alpha.max() <= C
    moved, dual = along_the_line(X, y, alpha)
    low, *_, high = [each for each in np.arange(0, C + 0.1, 0.25) if 0 <= moved(each)[0] <= C]
    bend, slope, _ = np.polyfit([-1, 0, 1], [dual(each) for each in (-1, 0, 1)], 2)
    second = minimize_scalar(lambda a: -dual(a), bounds=(low, high), options={"xatol": 1e-9}).x
    w, peak, eta, first = (alpha * y) @ X, -slope / (2 * bend), -2 * bend, moved(second)[0]
    E = (X @ w + b - y)[:2]
    answers = {"w": w, "E": E, "eta": eta, "peak": peak, "bounds": [low, high]}
    symbols = {r"\alpha_i": alpha, "C": C, "E_i": E, r"\eta": eta, "L": low, "H": high}
    symbols |= {r"\alpha_2^*": peak, "s": alpha[1] + y[0] * y[1] * alpha[0]}
    symbols |= {r"\alpha_1^{\text{new}}": first, r"\alpha_2^{\text{new}}": second}
    return answers | {"second": second, "first": first}, linear_symbols(X, y, w, b) | symbols


def test_platt_step():
    verify(NAME, solve)


def test_it_is_the_step_of_the_package():
    for problem in variants(NAME, SEEDS):
        X, y, alpha, _, C = problem.given.values()
        G, beta = 1.0 * X @ X.T, 1.0 * alpha * y
        gradient = y - G @ beta
        i, j = np.argsort(-gradient[:2])
        peak = (gradient[i] - gradient[j]) / smo.curvatures(G)[i, j]
        assert smo.move_pair(beta, i, j, peak, *smo.box(y, C)) > 0
        new = [float(problem.answers[name]) for name in ("first", "second")]
        assert np.allclose((beta * y)[:2], new)


def test_every_kind_of_step_comes_up():
    def kinds(problem):
        (low, high), peak = problem.answers["bounds"], problem.answers["peak"]
        assert peak not in (low, high)
        end, (y1, y2, *_) = "L" if peak < low else "H" if peak > high else "", problem.given["y"]
        yield y1 == y2, end
        if end:
            yield "α₂ stops it" if problem.answers["second"] in (0, problem.given["C"]) else "α₁"

    seen = shares(NAME, kinds)
    assert len(seen) == 8 and min(seen.values()) >= 0.08


def test_the_other_sign_of_eta_loses_one_point():
    for problem in variants(NAME):
        entries = problem.answers | {"eta": -problem.answers["eta"]}
        result = problem.mark({name: typed(value) for name, value in entries.items()})
        assert result.points == problem.points - 1 and "Some books" in result.parts["eta"].message


def test_wrong_multipliers_are_refuted_by_a_true_fact():
    kinds = set()
    for problem in variants(NAME):
        X, y, alpha, _, C = problem.given.values()
        moved, dual = along_the_line(X, y, alpha)
        right = problem.answers["second"]
        for second in np.arange(-0.25, C + 0.5, 0.5):
            if abs(second - right) < 0.1:
                continue
            text = problem.mark({"second": typed(second)}).refutation.text
            is_feasible = moved(second).min() >= 0 and moved(second).max() <= C
            kinds.add((is_feasible, "equality" in text))
            assert ("not feasible" in text) != is_feasible
            assert not is_feasible or f"{dual(second):.5g}$. But" in text
        for entries in ({}, {"second": typed(right)}):
            entries["first"] = typed(problem.answers["first"] + 1)
            assert rf"= {y[0]} \ne 0" in problem.mark(entries).refutation.text
    assert len(kinds) == 3


@pytest.mark.parametrize(("r", "form"), [*zip(ROUNDINGS, ["%.2f", "%.3f", "%#.3g"], strict=True)])
def test_rounded_working_is_never_wrong(r, form):
    for problem in variants(NAME):
        (y1, y2, *_), (old_1, old_2, *_) = problem.given["y"], problem.given["alpha"]
        E, eta, bounds = (np.array(problem.answers[k], float) for k in ("E", "eta", "bounds"))
        peak = r(old_2 + r(y2 * (E[0] - E[1]) / eta))
        second = np.clip(peak, *bounds)
        values = {"peak": peak, "second": second, "first": r(old_1 + y1 * y2 * (old_2 - second))}
        entries = {name: form % value for name, value in values.items()}
        assert "wrong" not in statuses(problem, **entries), (problem.seed, entries)
