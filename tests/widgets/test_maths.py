"""The shared JavaScript mathematics agrees with the package, and with independent solvers."""

import math

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

import linclass as lc


def clouds(count, spread):
    for seed in range(count):
        centres = np.random.default_rng(seed).normal(scale=2, size=(2, 2))
        yield lc.datasets.blobs(2 + 3 * seed % 40, centres, spread, seed)


def on_a_grid(count):
    """Few whole-number points: they often coincide, line up, or touch the other hull."""
    for seed in range(count):
        rng = np.random.default_rng(seed)
        n = rng.integers(2, 8)
        yield rng.integers(0, 4, (n, 2)) / 10, np.r_[-1, 1, rng.choice([-1, 1], n - 2)]


def in_hull(point, X):
    return linprog(np.zeros(len(X)), A_eq=[*X.T, np.ones(len(X))], b_eq=[*point, 1]).success


def test_scores_distances_and_margins(javascript):
    rng = np.random.default_rng(0)
    cases = [({"w": rng.normal(size=2), "b": rng.normal()}, X, y) for X, y in clouds(10, 1)]
    measure = """(h, X, y) => [score(h, X[0]), signedDistance(h, X[0]), ...project(h, X[0]),
        functionalMargin(h, X, y), geometricMargin(h, X, y)]"""
    results = javascript("maths/vectors.js", measure, cases)
    for (line, X, y), result in zip(cases, results, strict=True):
        h = lc.Hyperplane(**line)
        point = [h.decision_function(X[0]), h.signed_distance(X[0]), *h.project(X[0])]
        margins = [lc.functional_margin(h, X, y), lc.geometric_margin(h, X, y)]
        assert result == pytest.approx(point + margins)


def test_convex_hull_is_qhulls(javascript):
    cases = [(X,) for X, _ in clouds(12, 1) if len(X) > 2]
    for (X,), hull in zip(cases, javascript("maths/hulls.js", "convexHull", cases), strict=True):
        corners = X[ConvexHull(X).vertices]
        assert hull == np.roll(corners, -corners[:, 0].argmin(), axis=0).tolist()


def test_flat_hulls(javascript):
    cases = [([[1, 1], [1, 1], [1, 1]],), ([[2, 2], [0, 0], [1, 1], [2, 2]],)]
    assert javascript("maths/hulls.js", "convexHull", cases) == [[[1, 1]], [[0, 0], [2, 2]]]


def test_clip(javascript):
    square, h = [[0, 0], [2, 0], [2, 2], [0, 2]], {"w": [-1, -1], "b": 1}
    cases = [(square, h, level) for level in (0, 2, -math.inf, math.inf)]
    corner = [[0, 0], [1, 0], [0, 1]]
    assert javascript("maths/hulls.js", "clip", cases) == [corner, [], square, []]


def test_widest_separator_of_the_running_example(javascript):
    [best] = javascript("maths/hulls.js", "widestSeparator", [lc.datasets.running_example()])
    assert [*best["w"], best["b"], best["margin"]] == pytest.approx([0.3, 0.4, -2, 2])
    assert best["alpha"] == pytest.approx([0.05, 0.075, 0, 0.125, 0, 0])


def test_widest_separator_is_the_hard_margin_svm(javascript):
    cases = [*clouds(40, 0.8), *on_a_grid(150)]
    results = javascript("maths/hulls.js", "widestSeparator", cases)
    assert 40 < results.count(None) < 150
    for (X, y), best in zip(cases, results, strict=True):
        if best is None:
            with pytest.raises(lc.NotSeparableError):
                lc.SVM(C=math.inf).fit(X, y)
            continue
        h = lc.SVM(C=math.inf).fit(X, y).hyperplane_
        assert [*best["w"], best["b"]] == pytest.approx([*h.w, h.b], rel=1e-6, abs=1e-6)
        assert best["alpha"] * y @ X == pytest.approx(h.w, rel=1e-6, abs=1e-6)


def test_the_closest_points_lie_in_their_hulls(javascript):
    cases = [(X[y < 0], X[y > 0]) for X, y in [*clouds(20, 2), *on_a_grid(100)]]
    results = javascript("maths/hulls.js", "closestPoints", cases)
    for (A, B), found in zip(cases, results, strict=True):
        assert in_hull(found["p"], A) and in_hull(found["q"], B)
        assert found["gap"] == pytest.approx(math.dist(found["p"], found["q"]))


@pytest.mark.parametrize(("factor", "shift"), [(1e-8, 0), (1e8, 0), (1, 1e9)])
def test_the_margin_follows_the_units(javascript, factor, shift):
    X, y = lc.datasets.running_example()
    [best] = javascript("maths/hulls.js", "widestSeparator", [(factor * X + shift, y)])
    assert best["margin"] == pytest.approx(2 * factor, rel=1e-6)


@pytest.mark.parametrize(
    "options",
    [
        {"C": 0.01},
        {"C": 10},
        {"C": 1, "kernel": "poly", "gamma": 0.5, "degree": 3, "coef0": 1},
        {"C": 5, "kernel": "rbf", "gamma": 2},
        {"C": math.inf, "kernel": "rbf", "gamma": 2},
    ],
    ids=str,
)
def test_smo_is_the_svm(javascript, options):
    cases = [(*lc.datasets.moons(40, 0.15, seed), options) for seed in range(5)]
    solve = "(X, y, o) => { const s = smo(X, y, o); return { ...s, scores: X.map(s.score) }; }"
    for (X, y, _), found in zip(cases, javascript("maths/smo.js", solve, cases), strict=True):
        alpha, scores = np.array(found["alpha"]), np.array(found["scores"])
        assert found["converged"]
        assert alpha @ y == pytest.approx(0, abs=1e-9) and alpha.max() <= options["C"]
        assert found["dual"] == pytest.approx(alpha.sum() - alpha * y @ (scores - found["b"]) / 2)
        assert scores == pytest.approx(lc.SVM(**options).fit(X, y).decision_function(X), abs=1e-2)


def test_smo_by_hand(javascript):
    xor = (*lc.datasets.xor(), {"C": math.inf, "kernel": "poly", "degree": 2, "coef0": 1})
    none_free = ([[0, 0], [1, 0]], [-1, 1], {"C": 0.1})
    warm = (*lc.datasets.running_example(), {"C": math.inf, "start": [1, 0, 0, 0, 0, 1]})
    first, second, third = javascript("maths/smo.js", "smo", [xor, none_free, warm])
    assert [*first["alpha"], first["b"]] == pytest.approx([1 / 8] * 4 + [0], abs=1e-6)
    assert [*second["alpha"], second["b"]] == pytest.approx([0.1, 0.1, -0.05])
    assert [third["dual"], third["b"]] == pytest.approx([0.125, -2], abs=1e-5)


def test_smo_gives_up_when_there_is_no_hard_margin(javascript):
    sets = [lc.datasets.xor(), ([[1, 1], [1, 1]], [-1, 1]), ([[0, 0], [0, 0]], [-1, 1])]
    results = javascript("maths/smo.js", "smo", [(X, y, {"C": math.inf}) for X, y in sets])
    assert [found["converged"] for found in results] == [False] * 3


OUTLINES = "(values, level) => tracer(values)(level)"


def test_outlines_of_a_ring_are_two_circles(javascript):
    radius = np.hypot(*np.meshgrid(np.arange(41) - 20, np.arange(41) - 20))
    [loops] = javascript("maths/contours.js", OUTLINES, [(-np.abs(radius - 12), -3.5)])
    radii = sorted((np.hypot(*(np.array(loop) - 20).T) for loop in loops), key=np.mean)
    assert len(radii) == 2
    assert radii[0] == pytest.approx(8.5, abs=0.02) and radii[1] == pytest.approx(15.5, abs=0.02)


def test_outlines_enclose_exactly_the_high_values(javascript):
    from matplotlib.path import Path

    values = np.pad(np.random.default_rng(0).normal(size=(12, 15)), 1, constant_values=-1)
    [loops] = javascript("maths/contours.js", OUTLINES, [(values, 0)])
    grid = np.argwhere(np.ones_like(values))[:, ::-1]
    crossings = sum(Path(loop).contains_points(grid) for loop in loops)
    assert (crossings % 2 == (values > 0).ravel()).all()


def test_numbers_read_as_in_the_book(javascript):
    shown = {
        -1.234: "−1.23",
        -1e-17: "0.00",
        2e-5: "2.0e−5",
        3e8: "3.0e8",
        math.inf: "∞",
        None: "–",
    }
    assert javascript("kit/text.js", "number", [(v,) for v in shown]) == list(shown.values())


def test_a_result_keeps_four_figures_at_any_size(javascript):
    shown = {
        (80 / 4100,): "0.01951",
        (-0.125,): "−0.125",
        (2 / 3e9,): "6.667e−10",
        (123456.7,): "123457",
        (2e9 / 3,): "6.667e8",
        (-1e-17, 1e-9): "0",
        (math.inf,): "∞",
        (None,): "–",
    }
    assert javascript("kit/text.js", "result", shown) == list(shown.values())
