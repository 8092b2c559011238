import re

import numpy as np
import pytest
from scipy.optimize import brentq
from support.problems import (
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

NAME = "feature-map"


def mapping(squares, power):
    return lambda x: np.sqrt(squares) * np.stack([x**0, x, abs(x) ** power], axis=-1)


def zeros(f):
    grid = np.linspace(-60.01, 60, 2401)
    changes = np.flatnonzero(np.diff(np.sign(f(grid))))
    return [brentq(f, grid[k], grid[k + 1]) for k in changes]


def solve(x, y, squares, power):
    phi = mapping(squares, power)
    images = phi(x)
    alpha, b = solve_dual(images @ images.T, y)
    w = (alpha * y) @ images

    def f(x):
        return phi(np.asarray(x)) @ w + b

    lone = np.flatnonzero(y != np.sign(y.sum()))[0]
    distances = ((images - images[lone]) ** 2).sum(axis=1)
    _, near, far = np.argsort(distances)
    u, v, roots = images[lone] - images[near], images[far] - images[near], zeros(f)
    assert (u @ v > 0) == (alpha[far] > 1e-6) and distances[far] - distances[near] > 0.5
    samples = np.array([0.0, 1, 2, -3])
    monomials = np.c_[samples**0, samples, abs(samples) ** power]
    kernel = np.linalg.lstsq(monomials, phi(samples) @ phi(np.array(1.0)), rcond=None)[0]
    answers = {"kernel": kernel, "w": w, "b": b, "margin": 1 / np.linalg.norm(w), "boundary": roots}
    answers |= {"distances": np.delete(distances, lone), "inner": u @ v}
    symbols = {"x_i": x, "y_i": y, "w": w, "w_i": w, "b": b, "f": f, r"\gamma": answers["margin"]}
    symbols |= {r"\varphi": phi, "k": lambda x, z: phi(x) @ phi(z), "a_i": kernel, "z": -1.7}
    symbols |= {"d_i": distances, "u": u, "v": v, "s": y[lone] * u, "r_i": roots}
    # In whole numbers the equation has the discriminant (leading coefficient × gap of the roots)².
    monic = np.poly(roots)
    lead = next((k for k in range(1, 200) if np.allclose(k * monic, (k * monic).round())), 0)
    symbols[r"\Delta"] = (lead * np.ptp(roots)) ** 2
    # At a root every multiple of f is 0, so f itself is checked only at other places.
    at_a_root = symbols | {"x": roots[0], "f": lambda x: np.nan}
    return answers, symbols | {"x": 2.3}, symbols | {"x": -2.3}, at_a_root


def test_feature_map():
    verify(NAME, solve)


def test_the_solution_says_which_class_is_between_the_two_points():
    for problem in variants(NAME, 100):
        x, y, squares, power = problem.given.values()
        middle = np.array(problem.answers["boundary"], float).mean()
        w, b = np.array(problem.answers["w"], float), float(problem.answers["b"])
        label = int(np.sign(mapping(squares, power)(middle) @ w + b))
        assert f"predicts ${label:+}$ between" in problem.solution


def test_the_picture_is_in_the_feature_space():
    for problem in variants(NAME):
        x, y, squares, power = problem.given.values()
        images, picture = mapping(squares, power)(x), problem.draft.solved_picture
        alpha, b = solve_dual(images @ images.T, y)
        assert shows_band(picture, problem.answers["w"][1:], problem.answers["b"])
        assert ringed(picture) == np.flatnonzero(alpha > 1e-6).tolist()


def test_every_kind_comes_up():
    def kinds(problem):
        yield "power", problem.given["power"]
        yield "all support", "all three points" in problem.solution
        yield "positive inside", "$+1$ between" in problem.solution
        yield "irrational", isinstance(problem.answers["boundary"][0], float)
        yield "root in the map", "sqrt" in problem.statement

    seen = shares(NAME, kinds)
    assert len(seen) == 10 and min(seen.values()) > 0.2


def test_the_boundary_may_be_typed_in_either_order():
    for problem in variants(NAME):
        assert statuses(problem, boundary=problem.answers["boundary"][::-1]) == ["right"]


def test_a_quadratic_boundary_may_be_typed_as_the_solution_writes_it():
    for problem in variants(NAME, 12):
        found = re.findall(r"r_\d &= .frac\{(\S+ .) .sqrt\{(\d+)\}\}\{(\d+)\}", problem.solution)
        if problem.given["power"] == 2:
            roots = [f"({start} √{radicand})/{bottom}" for start, radicand, bottom in found]
            assert statuses(problem, boundary=roots) == ["right"]


def test_the_offset_hidden_in_w_loses_one_part():
    for problem in variants(NAME):
        (_, *rest), b = problem.answers["w"], problem.answers["b"]
        w = np.array([b / np.sqrt(problem.given["squares"][0]), *rest], float)
        entries = {"w": w, "b": 0, "margin": 1 / np.linalg.norm(w)}
        result = problem.mark({k: typed(v) for k, v in (problem.answers | entries).items()})
        assert result.points == problem.points - 3 and "constant" in result.refutation.text


def test_the_band_of_the_nearest_pair_is_refuted_by_the_third_point():
    needing_three = [each for each in variants(NAME, 12) if "all three" in each.solution]
    assert needing_three
    for problem in needing_three:
        _, symbols, *_ = solve(**problem.given)
        w, third = 2 * symbols["s"] / sum(symbols["s"] ** 2), symbols["d_i"].argmax()
        lone = symbols["d_i"].argmin()
        b = symbols["y_i"][lone] - w @ symbols[r"\varphi"](symbols["x_i"][lone])
        result = problem.mark({"w": typed(w), "b": typed(b)})
        assert result.parts["b"].passed and f"$x_{third + 1}$" in result.refutation.text


@pytest.mark.parametrize(("r", "form"), [*zip(ROUNDINGS, ["%.2f", "%.3f", "%#.3g"], strict=True)])
def test_rounded_working_is_never_wrong(r, form):
    for problem in variants(NAME):
        x, y, squares, power = problem.given.values()
        images, w = r(mapping(squares, power)(x)), r(np.array(problem.answers["w"], float))
        support = ringed(problem.draft.solved_picture)
        for k in support:
            b = r(y[k] - r(w * images[k]).sum())
            slopes = r(w * r(np.sqrt(squares)))
            roots = zeros(lambda x, a=slopes, b=b, p=power: a[1] * x + a[2] * abs(x) ** p + b)
            entries = {"w": w, "b": b, "margin": r(1 / r(np.linalg.norm(w))), "boundary": r(roots)}
            texts = {name: np.char.mod(form, v).tolist() for name, v in entries.items()}
            assert "wrong" not in statuses(problem, **texts), (problem.seed, texts)
