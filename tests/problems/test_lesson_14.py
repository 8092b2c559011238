import re
from collections import Counter
from fractions import Fraction

import numpy as np
from scipy.optimize import linprog
from support.problems import (
    share,
    shares,
    solve_dual,
    statuses,
    variants,
    verify,
)

from linclass import problems
from linclass_course.problems import catalogue
from linclass_course.problems.exams import copies, paper


def dual(X, y, alpha):
    return alpha.sum() - np.sum(((alpha * y) @ X) ** 2) / 2


def gradient(X, y, alpha):
    """Central differences, which are exact for a quadratic."""
    return np.array([dual(X, y, alpha + e) - dual(X, y, alpha - e) for e in np.diag(y)]) / 2


def peak_along(X, y, alpha, move):
    """The top of the parabola through three values of D, its gain, and its curvature."""
    before, here, after = (dual(X, y, alpha + t * move) for t in (-1, 0, 1))
    eta = 2 * here - before - after
    peak = (after - before) / (2 * eta)
    return peak, dual(X, y, alpha + peak * move) - here, eta


def direction(y, i, j):
    return y * (np.eye(4)[i] - np.eye(4)[j])


def symbols(X, y, alpha, C):
    assert alpha @ y == 0 and alpha.min() >= 0 and alpha.max() <= C
    table = {"x_i": X, "y_i": y, r"\alpha_i": alpha, r"\beta_i": alpha * y}
    table[r"\beta"] = alpha * y
    return table | {"C": C, "w": (alpha * y) @ X, "g_i": gradient(X, y, alpha)}


def test_smo_pair():
    def solve(X, y, alpha, C):
        g = gradient(X, y, alpha)
        rise, fall = (
            [k for k in range(4) if 0 <= alpha[k] + sign * y[k] / 100 <= C] for sign in (1, -1)
        )
        V, pair, gains = max(g[rise]) - min(g[fall]), (0, 0), {}
        if dual(X, y, solve_dual(X @ X.T, y, C)[0]) > dual(X, y, alpha) + 1e-8:
            i = max(rise, key=g.__getitem__)
            gains = {j: peak_along(X, y, alpha, direction(y, i, j))[1] for j in fall if g[j] < g[i]}
            j, runner_up = sorted(gains, key=gains.get, reverse=True)[:2]
            assert gains[j] > gains[runner_up] + 1e-9 and sum(g[rise] == g[i]) == 1
            pair = (i + 1, j + 1)
        known = symbols(X, y, alpha, C) | {rf"\Delta_{j + 1}": gains[j] for j in gains}
        moves = ["fall" if k not in rise else "rise" if k not in fall else "both" for k in range(4)]
        on_the_way = {"w": known["w"], "moves": moves, "gains": list(gains.values())}
        return {"g": g, "V": V, "pair": pair} | on_the_way, known | {"V": V}

    verify("smo-pair", solve)


def kinds(problem):
    g, V, (i, j) = problem.answers.values()
    if V <= 0:
        return ["stop"]
    return ["steepest" if g[i - 1] - g[j - 1] == V else "another"]


def test_some_states_are_optimal_and_the_best_partner_is_not_always_the_steepest():
    seen = shares("smo-pair", kinds)
    assert len(seen) == 3 and min(seen.values()) > 0.1


def gains_of(problem):
    """Those that a student must compare, from three values of D along each pair."""
    X, y, alpha, C = problem.given.values()
    i = problem.answers["pair"][0] - 1
    partners = [j for j in range(4) if 0 <= i != j and 0 <= alpha[j] - y[j] / 100 <= C]
    peaks = [peak_along(X, y, alpha, direction(y, i, j)) for j in partners]
    return [Fraction(gain).limit_denominator(10_000) for peak, gain, _ in peaks if peak > 0]


def test_a_variant_is_heavy_if_a_gain_has_a_denominator_over_100():
    drawn = variants("smo-pair", 100)
    heavy = [problem.draft.is_heavy for problem in drawn]
    assert heavy == [any(gain.denominator > 100 for gain in gains_of(each)) for each in drawn]
    # A student's first variant is that of seed 0, and it is never passed over.
    assert not heavy[0] and sum(heavy) == 31
    assert Fraction(529, 800) in gains_of(drawn[33]) and heavy[33]


def test_new_numbers_pass_over_a_heavy_seed(monkeypatch):
    assert catalogue.first_light("smo-pair", [33, 64, 2, 0], "it").seed == 2
    seeds = iter([33, 64, 2, 0])
    monkeypatch.setattr(catalogue.secrets, "randbelow", lambda _: next(seeds))
    assert problems.draw("smo-pair").seed == 2


def test_an_exam_has_no_heavy_variant_and_still_has_every_kind():
    exam = copies.copies(paper.of_problems(["smo-pair"]), 25, 7, lambda _: None)
    drawn = [copy.problems[0] for copy in exam]
    assert all(gain.denominator <= 100 for each in drawn for gain in gains_of(each))
    assert {kind for each in drawn for kind in kinds(each)} == {"stop", "steepest", "another"}


def test_gains_from_rounded_squares_are_never_wrong():
    for problem in variants("smo-pair", 40):
        (i, _), X, g = problem.answers["pair"], problem.given["X"], problem.answers["g"]
        for k, step in enumerate(problem.steps):
            if step.asks.name == "gains":
                partners = [int(box[-2]) - 1 for box in step.asks.boxes]
                squares = [round(float(g[i - 1] - g[j]) ** 2, 2) for j in partners]
                gains = squares / (2 * np.sum((X[i - 1] - X[partners]) ** 2, axis=1))
                entry = [f"{gain:#.3g}" for gain in gains]
                assert problem.mark_step(k, entry).parts["gains"].status != "wrong", problem.seed


def test_the_violation_and_the_pair_follow_from_a_wrong_gradient():
    problem = problems.draw("smo-pair", seed=0)
    X, y, alpha, C = problem.given.values()
    rise, fall = np.where(y > 0, [alpha < C, alpha > 0], [alpha > 0, alpha < C])
    for i, j in [(i, j) for i in np.flatnonzero(rise) for j in np.flatnonzero(fall) if i != j]:
        g = np.where(np.arange(4) == j, -90, np.where(np.arange(4) == i, 1, 0))
        pair = "right" if (i + 1, j + 1) == problem.answers["pair"] else "follows"
        assert statuses(problem, g=g, V=91, pair=[i + 1, j + 1]) == ["wrong", "follows", pair]
    assert problem.answers["pair"] != (0, 0)
    assert statuses(problem, g=[0] * 4, V=0, pair=[0, 0]) == ["wrong"] * 3
    assert statuses(problem, V=-90, pair=[0, 0]) == ["wrong", "follows"]


def test_smo_step():
    def solve(X, y, alpha, C, pair):
        rows = pair - 1
        move = direction(y, *rows)
        peak, _, eta = peak_along(X, y, alpha, move)
        limit = linprog([-1], np.r_[move, -move][:, None], np.r_[C - alpha, alpha]).x[0]
        t = np.clip(peak, 0, limit)
        new = alpha + t * move
        known = symbols(X, y, alpha, C) | {r"\eta": eta, "t^*": peak, r"t_{\max}": limit, "t": t}
        known[r"\alpha_i'"] = new
        answers = {"g": known["g_i"][rows], "peak": peak, "limit": limit, "alpha": new[rows]}
        return answers | {"w": known["w"], "eta": eta}, known

    verify("smo-step", solve)


def test_about_half_of_the_steps_are_clipped_and_every_pair_of_labels_comes_up():
    def labels(problem):
        return [tuple(problem.given["y"][problem.given["pair"] - 1])]

    clipped = share("smo-step", lambda problem: problem.answers["peak"] > problem.answers["limit"])
    seen = shares("smo-step", labels)
    assert 0.4 < clipped < 0.6 and len(seen) == 4 and min(seen.values()) > 0.08


def test_the_step_follows_from_a_wrong_gradient():
    problem = problems.draw("smo-step", seed=0)
    X, y, alpha, _, pair = problem.given.values()
    i, j = pair - 1
    t = Fraction(1, 100 * int(np.sum((X[i] - X[j]) ** 2)))
    new = [Fraction(alpha[i]) + int(y[i]) * t, Fraction(alpha[j]) - int(y[j]) * t]
    assert statuses(problem, g=["1/100", 0], peak=t, alpha=new) == ["wrong", "follows", "follows"]
    unmoved = [Fraction(each) for each in alpha[pair - 1]]
    assert statuses(problem, g=[0, 0], peak=0, limit=0, alpha=unmoved) == ["wrong"] * 4


def test_wrong_multipliers_are_refuted_by_a_constraint_or_a_higher_dual():
    for problem in variants("smo-step", 30):
        X, y, alpha, C, pair = problem.given.values()
        old, best = (
            [Fraction(float(a)) for a in alpha[pair - 1]],
            np.array(problem.answers["alpha"]),
        )
        below, above, unbalanced, short = (
            problem.mark({"alpha": entry}).refutation.text
            for entry in ([-1, 0], [best[0], 9], [best[0], old[1]], (best + old) / 2)
        )
        assert rf"\alpha_{pair[0]}' = -1 < 0" in below and rf"\alpha_{pair[1]}' = 9 > C" in above
        (residual,) = re.findall(r"= (\S+) \\ne 0", unbalanced)
        assert np.isclose(float(residual), float(abs(best[0] - old[0])), rtol=1e-4)
        after = alpha.astype(float)
        after[pair - 1] = best
        values = [float(each) for each in re.findall(r"approx (\S+?)\$", short)]
        assert np.allclose(values, [dual(X, y, (alpha + after) / 2), dual(X, y, after)], rtol=1e-4)
        assert values[0] < values[1]


def test_ignoring_the_box_in_the_choice_of_a_pair_costs_one_part():
    marks = Counter()
    for problem in variants("smo-pair", 40):
        X, g = problem.given["X"], np.array(problem.answers["g"])
        i = g.argmax()
        j = max({*range(4)} - {i}, key=lambda k: (g[i] - g[k]) ** 2 / sum((X[i] - X[k]) ** 2))
        if np.ptp(g):
            marks[tuple(statuses(problem, V=np.ptp(g), pair=[i + 1, j + 1]))] += 1
    assert marks["wrong", "follows"] and not marks["wrong", "wrong"]


def test_stopping_follows_from_a_violation_of_zero():
    for problem in variants("smo-pair", 10):
        assert statuses(problem, V=0, pair=[0, 0])[1] != "wrong"


def test_taking_each_alpha_for_its_beta_in_the_step_costs_one_part():
    marks = Counter()
    for problem in variants("smo-step", 100):
        alpha = problem.given["alpha"][problem.given["pair"] - 1]
        if limit := min(problem.given["C"] - alpha[0], alpha[1]):
            t = float(min(problem.answers["peak"], limit))
            marks[tuple(statuses(problem, limit=limit, alpha=alpha + [t, -t]))] += 1
    assert marks["wrong", "follows"] and not marks["wrong", "wrong"]
