from itertools import count

import numpy as np
from support.problems import (
    linear_symbols,
    paths,
    ringed,
    shares,
    shows_band,
    statuses,
    variants,
    verify,
)

from linclass import problems


def test_capacity_bound():
    def solve(X, y, w, b, c, d):
        assert all(y * (X @ w + b) > 0) and len(np.unique([*X, c], axis=0)) == 5
        # The shortest move from each point to the line.
        moves = np.linalg.lstsq([w], [-(X @ w + b)], rcond=None)[0]
        reaches, gamma = np.hypot(*(X - c).T), min(np.hypot(*moves))
        R = max(reaches)
        rounded_up = next(k for k in count() if k * gamma**2 >= R**2)
        bound = min(rounded_up + 1, d + 1)
        symbols = linear_symbols(X, y, w, b) | {"c": c, "d": d, "R": R, r"\gamma": gamma}
        # The check of the working cannot round up, so it is told what each such formula is.
        written = [r"\frac{R^2}{\gamma^2}", r"R^2 / \gamma^2"]
        written.append(rf"\frac{{{R**2:.0f}}}{{{gamma**2:.0f}}}")
        symbols |= {rf"\lceil {each} \rceil": rounded_up for each in written} | {"h": bound}
        answers = {"radius": R, "margin": gamma, "vc": d + 1, "bound": bound}
        return answers | {"squares": reaches**2, "scores": X @ w + b, "ratio": rounded_up}, symbols

    verify("capacity-bound", solve)


def test_either_term_can_be_the_minimum_and_the_centre_moves():
    def kinds(problem):
        yield "d" if problem.answers["bound"] == problem.answers["vc"] else "ratio"
        yield "off the origin" if problem.given["c"].any() else "at the origin"

    seen = shares("capacity-bound", kinds)
    assert seen["d"] > 0.2 and seen["ratio"] > 0.5 and seen["off the origin"] > 0.5


def test_vapniks_bound_follows_from_a_wrong_radius_and_margin():
    problem = next(each for each in variants("capacity-bound", 30) if each.given["d"] >= 50)
    for radius, margin, bound, status in [
        (9, 2, 22, "follows"),
        (9, 2, 21, "wrong"),
        ("sqrt(80)", 2, 21, "follows"),  # The ratio is 20, though a float's is a little more.
        (90, 2, problem.given["d"] + 1, "follows"),
        (0, 2, 1, "wrong"),
        (9, -2, 22, "wrong"),
    ]:
        assert statuses(problem, radius=radius, margin=margin, bound=bound)[-1] == status


def test_the_picture_shows_the_radius_and_the_margin():
    for problem in variants("capacity-bound"):
        X, y, w, b, c, _ = problem.given.values()
        picture, margins = problem.draft.solved_picture, y * (X @ w + b)
        ((start, end),) = paths(picture, "purple")
        assert np.array_equal(start, c) and end.tolist() in X.tolist()
        assert np.isclose(np.hypot(*(end - c)), float(problem.answers["radius"]))
        assert shows_band(picture, w / min(margins), b / min(margins))
        assert ringed(picture) == [margins.argmin()]


def mistakes(X, y):
    w, count = np.zeros(2), 0
    while len(wrong := np.flatnonzero(y * (X @ w) <= 0)):
        w, count = w + y[wrong[0]] * X[wrong[0]], count + 1
    return count


def test_radius_margin():
    def solve(X, y, v, d):
        norms, angles = np.hypot(*X.T), np.arctan2(*X.T) - np.arctan2(*v)
        R, gamma = max(norms), min(y * norms * np.cos(angles))
        assert gamma > 0
        symbols = {"x_i": X, "y_i": y, "v": v, "u": v / np.hypot(*v), "R": R, r"\gamma": gamma}
        symbols |= {"M": mistakes(X, y), "d": d, "h": d + 1}
        answers = {"radius": R, "margin": gamma, "bound": (R / gamma) ** 2, "vc": d + 1}
        products = y * norms * np.hypot(*v) * np.cos(angles)
        return answers | {"squares": norms**2, "products": products}, symbols

    verify("radius-margin", solve)


def test_the_bound_follows_from_a_wrong_radius_and_margin():
    problem = problems.draw("radius-margin", seed=1)
    for bound, points in [("441/4", 1), ("110", 1), ("111", 0), ("21/2", 0)]:
        assert (
            problem.mark({"radius": 21, "margin": "2", "bound": bound}).parts["bound"].points
            == points
        )
    assert problem.mark({"radius": 0, "margin": 9, "bound": 0}).points == 0


def test_a_wrong_radius_or_margin_is_refuted_by_a_true_fact():
    for problem in variants("radius-margin", 30):
        X, y, v, _ = problem.given.values()
        R, gamma = (float(problem.answers[name]) for name in ("radius", "margin"))
        far, near = (X * X).sum(axis=1).argmax() + 1, (y * (X @ v)).argmin() + 1
        right = {"radius": R, "margin": gamma}
        for name, times, words in [
            ("radius", 1 / 2, f"$R$ the hypothesis fails at $x_{far}$"),
            ("radius", 2, "not the smallest"),
            ("margin", 2, rf"$\gamma$ the hypothesis fails at $x_{near}$"),
            ("margin", 1 / 2, "not the largest"),
        ]:
            wrong = {name: times * right[name]}
            for entries in (right | wrong, wrong):  # The other part is right, or still blank.
                text = problem.mark(entries).refutation.text
                assert words in text and f"{right[name]:.5g}$" in text


def test_a_right_radius_or_margin_alone_is_not_refuted():
    for problem in variants("radius-margin"):
        for name in ("radius", "margin"):
            assert problem.mark({name: problem.answers[name], "vc": 0}).refutation is None
