import re
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog
from support.problems import (
    SEEDS,
    linear_symbols,
    shares,
    shows_band,
    solve_dual,
    statuses,
    typed,
    variants,
    verify,
)
from support.worked import check

from linclass import problems


def optimum(X, y):
    alpha, b = solve_dual(X @ X.T, y)
    return alpha, (alpha * y) @ X, b


def dual_symbols(X, y, alpha):
    v = (alpha * y) @ X
    sums = {"D": alpha.sum() - v @ v / 2, "S": alpha.sum(), r"\sum_j \alpha_j y_j": alpha @ y}
    return {r"\alpha": alpha, r"\alpha_i": alpha, "v": v, "v_i": v} | sums


def reduced_dual(X, y, unknowns=None):
    """Its symbols at these values of the unknowns, or at the optimum, and what the steps ask for.

    The last point that is alone in its class has its multiplier eliminated.
    """
    lone = max(i for i in range(len(y)) if sum(y == y[i]) == 1)
    basis = np.insert(np.eye(len(y) - 1), lone, 1, axis=1)  # Each row meets the equality.
    alpha = optimum(X, y)[0] if unknowns is None else unknowns[: len(basis)] @ basis
    Q = np.outer(y, y) * (X @ X.T)
    H, sides, slopes = basis @ Q @ basis.T, (basis * y) @ X, basis @ (1 - Q @ alpha)
    c = [basis[0].sum(), H[0, 0], *([H[0, 1] + H[1, 0], H[1, 1]] if len(H) > 1 else [])]
    symbols = dual_symbols(X, y, alpha) | dict(zip("st", sides, strict=False)) | {"c_i": c}
    symbols[r"\frac{\partial D}{\partial \alpha_i}"] = np.insert(slopes, lone, np.nan)
    return symbols, {"differences": sides.ravel(), "coefficients": c}


@pytest.mark.parametrize("name", ["two-point-dual", "three-point-dual"])
def test_the_dual_by_hand(name):
    def solve(X, y):
        (alpha, w, b), (symbols, on_the_way) = optimum(X, y), reduced_dual(X, y)
        answers = {"alpha": alpha, "w": w, "b": b, "D": w @ w / 2}
        return answers | on_the_way, linear_symbols(X, y, w, b) | symbols

    verify(name, solve)


@pytest.mark.parametrize("name", ["two-point-dual", "three-point-dual"])
def test_the_dual_and_its_derivatives_are_right_away_from_the_optimum_too(name):
    """At the optimum every derivative is zero, so any multiple of one would pass."""
    for problem in variants(name, SEEDS):
        X, y = problem.given.values()
        symbols, _ = reduced_dual(X, y, np.array([0.3, 0.7]))
        first, second, third, *_ = problem.steps
        slopes = [re.sub(r"= 0 \.", "", each) for each in third.working if r"\partial" in each]
        assert len(slopes) >= len(y) - 1
        text = "\n\n".join([*first.working, *second.working, *slopes])
        check(text, symbols | {"x_i": X})


def test_an_unknown_is_eliminated_unless_the_equations_are_separate():
    def kinds(problem):
        _, second, third, *_ = problem.steps
        return [(second.answer[2] != 0, any("cancels" in each for each in third.working))]

    assert set(shares("three-point-dual", kinds)) == {(True, True), (False, False)}


def test_w_from_alpha():
    def solve(X, y, alpha, z):
        found, w, b = optimum(X, y)
        margin = 1 / np.linalg.norm(w)
        symbols = linear_symbols(X, y, w, b) | {r"\alpha_i": found, "z": z, r"\gamma": margin}
        return {"w": w, "b": b, "margin": margin, "score": w @ z + b}, symbols

    verify("w-from-alpha", solve)


def test_a_wrong_w_alone_is_refuted_by_a_true_fact():
    rng, kinds = np.random.default_rng(0), set()
    for problem in variants("w-from-alpha", 30):
        X, y, best = problem.given["X"], problem.given["y"], np.array(problem.answers["w"], float)
        assert problem.mark({"w": typed(problem.answers["w"])}).refutation is None
        turned = best + 0.15 * np.array([-best[1], best[0]]) * rng.choice([-1, 1])
        for w in (-best, turned, 3 * turned, 2 * best):
            text, pictures = problem.mark({"w": typed(w)}).refutation
            # The b that makes the least functional margin as large as it can be.
            rows = np.column_stack([-y, np.ones(len(y))])
            b, least = linprog([0, -1], rows, y * (X @ w), bounds=(None, None)).x
            assert np.isclose(float(re.search(r"\$b = (.+?)\$", text)[1]), b, rtol=1e-4)
            assert shows_band(pictures[0], w, b)
            if np.allclose(w, 2 * best):
                kind = "not in canonical form"
            else:
                kind = "own side" if least <= 1e-9 else "inside" if least < 1 - 1e-9 else "wider"
            kinds.add(kind)
            assert kind in text
            if kind == "wider":
                assert np.linalg.norm(best) < np.linalg.norm(w)
            else:
                i, value = re.search(r"f\(x_(\d)\) = (.+?)\$", text).groups()
                margin = (y * (X @ w + b))[int(i) - 1]
                assert np.allclose([margin, float(value)], least, rtol=1e-4)
    assert len(kinds) == 4


def extreme_multipliers(X, y, w):
    """The optimal multipliers form a segment, whose ends each have a zero."""
    equations = {"A_eq": np.vstack([X.T * y, y]), "b_eq": np.r_[w, 0]}
    return [linprog(sign * np.eye(4)[0], **equations).x for sign in (1, -1)]


def test_any_multipliers():
    def solve(X, y, w, b):
        alpha, w, b = optimum(X, y)
        # The steps leave out the positive point that is furthest to the left, looking along w.
        order = np.argsort(X @ [-w[1], w[0]])
        (_, second), (lone, unused) = (order[y[order] == c] for c in (-1, 1))
        (chosen,) = [end for end in extreme_multipliers(X, y, w) if end[unused] < 1e-6]
        answers = {"sum": alpha.sum(), "positive": chosen[lone], "negative": chosen[second]}
        return answers, linear_symbols(X, y, w, b) | dual_symbols(X, y, chosen)

    verify("any-multipliers", solve)


@pytest.mark.parametrize("seed", range(30))
def test_every_optimal_alpha_passes_and_no_other(seed):
    problem = problems.draw("any-multipliers", seed)
    X, y, w = (problem.given[name] for name in "Xyw")
    first, last = extreme_multipliers(X, y, w)

    def marked(entry):
        return problem.mark({"alpha": entry}).parts["alpha"].passed

    for t in (0, 1 / 3, 0.5, 1):
        alpha = first + t * (last - first)
        assert marked([Fraction(each).limit_denominator(1000) for each in alpha])
        assert marked([f"{each:#.3g}" for each in alpha.round(9)])
        assert not marked(typed(1.1 * alpha)) and not marked(typed(alpha + 0.1 * alpha.max()))
    assert not marked(typed(first - 0.2 * (last - first)))  # Only the sign is wrong.


def test_kkt_check():
    def solve(X, y, alpha, w, b):
        margins, v = y * (X @ w + b), (alpha * y) @ X
        residuals = {
            "primal": 1 - margins.min(),
            "dual": max(abs(alpha @ y), -alpha.min()),
            "stationarity": abs(v - w).max(),
            "slackness": abs(alpha * (margins - 1)).max(),
        }
        (fails,) = [name for name, residual in residuals.items() if residual > 1e-9] or ["none"]
        assert (fails == "none") == np.allclose(
            np.r_[alpha, w, b], np.hstack(optimum(X, y)), atol=1e-6
        )
        symbols = linear_symbols(X, y, w, b) | dual_symbols(X, y, alpha)
        on_the_way = {"scores": X @ w + b, "signed_sum": alpha @ y}
        return {"margins": margins, "v": v, "fails": fails} | on_the_way, symbols

    verify("kkt-check", solve)


def test_each_condition_fails_in_some_variant_and_none_in_others():
    assert len(shares("kkt-check", lambda problem: [problem.answers["fails"]])) == 5


def test_wrong_multipliers_are_shown_the_condition_that_they_fail():
    problem = problems.draw("three-point-dual", 0)
    alpha, y = np.array(problem.answers["alpha"]), problem.given["y"]

    def refutation(entry):
        return problem.mark({"alpha": entry}).refutation

    assert "< 0" in refutation(alpha * y).text
    assert r"\sum_i \alpha_i y_i" in refutation(alpha + [1, 0, 0]).text
    assert "$w = 0$" in refutation(0 * alpha).text
    assert "Primal feasibility fails" in refutation(alpha / 2).text
    text, (picture,) = refutation(2 * alpha)
    assert "Complementary slackness fails" in text and "= 3 " in text
    w, k = 2 * np.array(problem.answers["w"]), alpha.argmax()
    assert shows_band(picture, w, y[k] - w @ problem.given["X"][k])


def test_any_solution_may_be_rounded_or_cut():
    for problem in variants("any-multipliers", 30):
        middle = np.mean(extreme_multipliers(*(problem.given[name] for name in "Xyw")), axis=0)
        rounded = [f"{each:#.2g}" for each in middle.round(9)]
        cut = [f"{each:.9f}"[:5] for each in middle]
        assert statuses(problem, alpha=rounded) == statuses(problem, alpha=cut) == ["right"]
        assert statuses(problem, alpha=middle * 1.009) == ["unclear"]
        fractions = [Fraction(each).limit_denominator(1000) for each in middle]
        assert statuses(problem, alpha=np.array(fractions) * Fraction(201, 200)) == ["wrong"]


@pytest.mark.parametrize("name", ["two-point-dual", "three-point-dual"])
def test_a_dual_without_its_half_costs_one_part(name):
    for problem in variants(name, 20):
        X, y = problem.given.values()
        alpha = np.array(problem.answers["alpha"]) / 2
        w = (alpha * y) @ X
        marks = statuses(problem, alpha=alpha, w=w, D=sum(alpha) - w @ w)
        assert marks == ["wrong", "follows", "follows"]


def test_a_score_from_the_multipliers_follows_from_a_wrong_offset():
    problem = problems.draw("w-from-alpha", 0)
    X, y, alpha, z = problem.given.values()
    w, k = alpha @ X, alpha.argmax()
    b = y[k] - w @ X[k]
    score = (alpha * y) @ X @ z + b
    assert statuses(problem, w=w, b=b, score=score) == ["wrong", "follows", "follows"]


def test_no_condition_follows_from_zeros():
    for problem in variants("kkt-check", 20):
        assert "follows" not in statuses(problem, margins=[0] * 4, v=[0, 0], fails="primal")


def test_the_statement_says_which_condition_holds_the_equality_constraint():
    assert "as part of dual feasibility" in problems.draw("kkt-check", 0).statement
