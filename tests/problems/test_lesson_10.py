import re

import numpy as np
import pytest
from support.problems import (
    linear_symbols,
    shows_band,
    solve_dual,
    statuses,
    typed,
    variants,
    verify,
)
from support.worked import check

from linclass import problems


def solve_widest_band(X, y):
    alpha, b = solve_dual(X @ X.T, y)
    w, support = (alpha * y) @ X, np.flatnonzero(alpha > 1e-6)
    p, q = (alpha[y == c] @ X[y == c] / alpha[y == c].sum() for c in (1, -1))
    pair = max((support[y[support] == c] for c in (1, -1)), key=len)
    margin = 1 / np.linalg.norm(w)
    symbols = {"p": p, "q": q, "s": X[pair[-1]] - X[pair[0]], r"\gamma": margin}
    answers = {"support": support + 1, "w": w, "b": b, "margin": margin, "ends": [*p, *q]}
    return answers, linear_symbols(X, y, w, b) | symbols


def test_widest_band():
    verify("widest-band", solve_widest_band)


def test_a_margin_that_is_right_for_a_wrong_w_earns_its_point():
    problem = problems.draw("widest-band", seed=7)
    result = problem.mark({"w": ["3/10", "0,4"], "b": "-2", "margin": "2"})
    assert [result.parts[name].passed for name in ("w", "b", "margin")] == [False, False, True]
    assert result.points == 1
    assert not problem.mark({"w": ["3/10", "0,4"], "margin": "3"}).parts["margin"].passed
    assert problem.mark({"w": ["0", "0"], "b": "1", "margin": "0"}).points == 0


def test_a_wrong_band_is_refuted_by_a_true_fact():
    rng, kinds = np.random.default_rng(0), set()
    for problem in variants("widest-band", 30):
        X, y = problem.given["X"], problem.given["y"]
        best = np.array([*problem.answers["w"], problem.answers["b"]], float)
        pair = (best * rng.choice([1, 3]) + rng.normal(size=3) * 0.2).round(3)
        text, pictures = problem.mark({"w": typed(pair[:2]), "b": typed(pair[2])}).refutation
        margins = y * (X @ pair[:2] + pair[2])
        kind = "own side" if margins.min() <= 0 else "inside" if margins.min() < 1 else "wider"
        kinds.add(kind)
        assert kind in text and shows_band(pictures[0], pair[:2], pair[2])
        if kind == "wider":
            assert np.linalg.norm(best[:2]) < np.linalg.norm(pair[:2]) and len(pictures) == 2
        else:
            assert f"$x_{margins.argmin() + 1}$" in text
    assert len(kinds) == 3


def test_the_right_line_at_another_scale_loses_one_part():
    problem = problems.draw("widest-band", seed=7)
    right = problem.answers
    scaled = {"w": [-4 * each for each in right["w"]], "b": -4 * right["b"]}
    assert "own side" in problem.mark(right | scaled).refutation.text
    result = problem.mark(right | {"w": [4 * each for each in right["w"]], "b": 4 * right["b"]})
    assert "not in canonical form" in result.refutation.text
    assert result.points == problem.points - 4


def test_the_check_of_a_worked_solution_notices_any_changed_number():
    problem = problems.draw("widest-band", seed=7)
    text, (_, symbols) = problem.solution, solve_widest_band(**problem.given)
    numbers = [
        n
        for n in re.finditer(r"(?<![_^\d])\d+", text)
        if "\n| $" not in text[n.start() - 4 : n.start()]
    ]
    assert len(numbers) > 60
    for number in numbers:
        with pytest.raises(AssertionError):
            check(f"{text[: number.start()]}{int(number[0]) + 3}{text[number.end() :]}", symbols)


def test_the_band_of_the_wrong_support_vectors_loses_one_part():
    for problem in variants("widest-band", 30):
        X, y = problem.given.values()
        i = next(k for k in range(6) if k + 1 not in problem.answers["support"])
        j = np.flatnonzero(y != y[i])[0]
        w = 2 * y[i] * (X[i] - X[j]) / sum((X[i] - X[j]) ** 2)
        entries = {"w": w, "b": y[i] - w @ X[i], "margin": 1 / np.linalg.norm(w)}
        assert statuses(problem, support=[i + 1, j + 1], **entries).count("wrong") == 1
        assert statuses(problem, support=[1, 2, 3, 4, 5, 6], w=w) == ["wrong", "wrong"]


def test_the_right_line_reversed_loses_one_part():
    for problem in variants("widest-band", 30):
        w, b = problem.answers["w"], problem.answers["b"]
        assert statuses(problem, w=np.negative(w), b=-b) == ["wrong", "follows"]
