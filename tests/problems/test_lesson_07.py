import re

import numpy as np
from scipy.optimize import linprog
from support.problems import (
    linear_symbols,
    share,
    shows_line,
    statuses,
    typed,
    variants,
    verify,
)

from linclass import problems


def distances(X, w, b):
    """By the area of the triangle that each point makes with two points of the line."""
    p, q = np.array([-b / w[0], 0]), np.array([0, -b / w[1]])
    return np.array([abs(np.linalg.det([x - p, q - p])) for x in X]) / np.linalg.norm(q - p)


def test_both_margins():
    def solve(X, y, w, b):
        geometric = np.where(np.sign(X @ w + b) == y, 1, -1) * distances(X, w, b)
        functional = geometric * np.linalg.norm(w)
        assert set(y) == {-1, 1}
        symbols = {r"\hat\gamma_i": functional, r"\hat\gamma": min(functional)}
        symbols |= {r"\gamma_i": geometric, r"\gamma": min(geometric)}
        answers = {"functional": functional, "set_functional": min(functional)}
        answers |= {"geometric": geometric, "margin": min(geometric)}
        answers |= {"scores": y * functional, "norm": np.hypot(*w)}
        return answers, linear_symbols(X, y, w, b) | symbols

    verify("both-margins", solve)


def test_about_half_of_the_hyperplanes_do_not_separate():
    assert (
        0.35 < share("both-margins", lambda problem: problem.answers["set_functional"] < 0) < 0.65
    )


def test_margins_follow_from_wrong_functional_margins():
    problem = problems.draw("both-margins", seed=1)
    w, functional = problem.given["w"], [40, -50, 60, -30]
    geometric = [f"{each}/√{w @ w}" for each in functional]
    entries = {"functional": functional, "set_functional": -50, "geometric": geometric}
    assert problem.mark(entries | {"margin": geometric[1]}).points == 4
    assert problem.mark(entries | {"margin": geometric[3]}).points == 3
    zeros = {"functional": [0] * 4, "set_functional": 0, "geometric": [0] * 4, "margin": 0}
    assert problem.mark(zeros).points == 0


def test_empty_band():
    def solve(X, y, w, b):
        assert min(y * (X @ w + b)) > 0
        plus, minus = (min(distances(X[y == c], w, b)) for c in (1, -1))
        best = linprog([0, -1], np.c_[-y, np.ones(5)], y * (X @ w), bounds=(None, None)).x[0]
        answers = {"d_plus": plus, "d_minus": minus, "width": plus + minus, "offset": best}
        answers |= {"scores": y * distances(X, w, b) * np.hypot(*w), "norm": np.hypot(*w)}
        return answers, linear_symbols(X, y, w, b) | {"d_+": plus, "d_-": minus, "b'": best}

    verify("empty-band", solve)


def test_the_width_and_the_offset_follow_from_wrong_distances():
    problem = problems.draw("empty-band", seed=1)
    w, b = problem.given["w"], problem.given["b"]
    entries = {"d_plus": 30, "d_minus": 20, "width": 50, "offset": f"{b} - 5√{w @ w}"}
    assert problem.mark(entries).points == 3
    assert problem.mark({"d_plus": 0, "d_minus": 0, "width": 0, "offset": b}).points == 0


def test_a_wrong_offset_is_refuted_by_a_true_fact():
    for problem in variants("empty-band", 30):
        X, y, w, b = problem.given.values()
        text, (picture,) = problem.mark({"offset": typed(b)}).refutation
        said = [float(each) for each in re.findall(r"approx ([\d.]+)", text)]
        assert np.allclose(said, [min(distances(X[y == c], w, b)) for c in (1, -1)], rtol=1e-4)
        assert shows_line(picture, w, b)
        text, _ = problem.mark({"offset": typed(b + 50)}).refutation
        assert f"$x_{(y * (X @ w + b + 50)).argmin() + 1}$ on its own side" in text


def test_a_wrong_norm_costs_one_distance():
    for problem in variants("empty-band", 20):
        X, y, w, b = problem.given.values()
        for length in (1, w @ w):
            plus, minus = (min((y * (X @ w + b))[y == c]) / length for c in (1, -1))
            assert statuses(problem, d_plus=plus, d_minus=minus) == ["wrong", "follows"]


def test_no_margin_follows_from_a_one_in_every_box():
    ones = {"functional": [1] * 4, "set_functional": 1, "geometric": [1] * 4, "margin": 1}
    for problem in variants("both-margins", 20):
        assert "follows" not in statuses(problem, **ones)
