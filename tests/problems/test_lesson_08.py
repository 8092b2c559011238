import numpy as np
from scipy.optimize import linprog
from support.problems import (
    linear_symbols,
    ringed,
    share,
    shows_band,
    shows_line,
    typed,
    variants,
    verify,
)

from linclass import problems


def test_canonical_form():
    def solve(X, y, w, b):
        pair, margins = np.r_[w, b], y * (X @ w + b)
        (c,) = linprog([1], -margins[:, None], -np.ones(4)).x  # The least c with all margins ≥ 1.
        answers = {"functional": 1 / c, "unit": pair / np.hypot(*w), "canonical": c * pair}
        answers |= {"margins": margins, "norm": np.hypot(*w)}
        symbols = {r"\hat\gamma": 1 / c, r"\hat\gamma_i": margins, "w'": c * w}
        return answers | {"width": 2 / np.hypot(*(c * w))}, linear_symbols(X, y, w, b) | symbols

    verify("canonical-form", solve)


def test_some_lines_are_centred_in_their_band():
    def is_centred(problem):
        X, y, w, b = problem.given.values()
        margins = y * (X @ w + b)
        return min(margins[y > 0]) == min(margins[y < 0])

    assert 0.2 < share("canonical-form", is_centred) < 0.6


def test_the_canonical_form_and_the_width_follow_from_a_wrong_margin():
    problem = problems.draw("canonical-form", seed=1)
    _, _, w, b = problem.given.values()
    pair = [f"{each}/50" for each in (*w, b)]
    assert problem.mark({"functional": 50, "canonical": pair, "width": f"100/√{w @ w}"}).points == 2
    zeros = {"functional": 0, "unit": [0] * 3, "canonical": [0] * 3, "width": 0}
    assert problem.mark(zeros).points == 0


def test_a_wrong_pair_is_refuted_by_a_true_fact():
    for problem in variants("canonical-form", 30):
        X, y, w, b = problem.given.values()
        right = np.array(problem.answers["canonical"])
        for c in (1, -1):
            margins = c * y * (X @ w + b)
            text, (picture,) = problem.mark({"canonical": typed(c * np.r_[w, b])}).refutation
            assert f"f(x_{margins.argmin() + 1}) = {min(margins)}$" in text
            assert margins.argmin() in ringed(picture) and shows_band(picture, c * w, c * b)
        text, (yours, given) = problem.mark({"canonical": typed([*right[:2], b])}).refutation
        assert "another line" in text and shows_line(given, w, b)
        assert shows_band(yours, right[:2], b)
