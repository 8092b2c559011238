import re
from functools import cache
from itertools import combinations

import numpy as np
import sympy
from sklearn.metrics.pairwise import polynomial_kernel
from support.problems import (
    COUNTED_SEEDS,
    shares,
    solve_dual,
    statuses,
    variants,
    verify,
)
from support.worked import check

from linclass import problems


def gram(X, c, p, Z=None):
    return polynomial_kernel(X, Z, degree=p, gamma=1, coef0=c)


def kernel_symbols(X, c, p):
    """Here x and z are arbitrary points, at which every identity must hold."""
    x, z = np.array([[0.7, -1.3], [1.9, 0.4]])[:, : X.shape[1]].squeeze()
    entries = {f"G_{{{i + 1}{j + 1}}}": value for (i, j), value in np.ndenumerate(gram(X, c, p))}
    return entries | {"x_i": X.squeeze(), "x": x, "z": z, "k": lambda x, z: (np.dot(x, z) + c) ** p}


@cache
def feature_map(c, p, d):
    """Each monomial's constant is the root of its coefficient in the kernel."""
    products = sympy.symbols(f"t:{d}")
    kernel = sympy.Poly((sum(products) + c) ** p, *products)
    powers = (
        [(0,), (1,), (2,), (3,)] if d == 1 else [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2)]
    )
    assert set(powers) == set(kernel.monoms())
    constants = np.sqrt([float(kernel.coeff_monomial(each)) for each in powers])
    return constants, lambda x: constants * np.prod(np.power(x, powers), axis=1)


def test_gram_matrix():
    def solve(X, c, p, pair):
        d = X.shape[1]
        constants, phi = feature_map(c, p, d)
        features, a = np.array([phi(x) for x in X]), constants[[0, 1, 2 * d]]
        symbols = kernel_symbols(X, c, p) | {"a_i": a, "m_i": a**2, r"\varphi": phi}
        symbols |= {"A": 0.6, "B": -1.7}  # An identity holds for any values.
        if d == 2:
            symbols |= dict(
                zip(["u", "v", "u'", "v'"], [*symbols["x"], *symbols["z"]], strict=True)
            )
        distance = np.sum(np.subtract(*features[pair - 1]) ** 2)
        G = (features @ features.T)[np.triu_indices(3)]
        return {"a": a, "G": G, "distance": distance, "m": a**2}, symbols

    verify("gram-matrix", solve)


def test_a_distance_follows_from_a_wrong_gram_matrix():
    problem = problems.draw("gram-matrix", seed=0)
    distance = {(1, 2): 28, (1, 3): 46, (2, 3): 64}[tuple(problem.given["pair"])]
    assert statuses(problem, G=[10, 1, 2, 20, -2, 40], distance=distance) == ["wrong", "follows"]
    assert statuses(problem, G=[0] * 6, distance=0) == ["wrong", "wrong"]


def test_kernel_score():
    def solve(X, y, alpha, c, p, z):
        found, b = solve_dual(gram(X, c, p), y)
        k = gram(X, c, p, [z])[:, 0]
        score = (found * y) @ k + b
        # The kernel's formula must hold for any z, and the rest for the new point.
        symbols = {"y_i": y, r"\alpha_i": found, "b": b, "z": z.squeeze(), "f(z)": score}
        answers = {"b": b, "k": k[found > 1e-6], "score": score, "class": np.sign(score)}
        support = X[found > 1e-6]
        shortest = min(support, key=np.linalg.norm)
        answers["k_support"] = gram(support, c, p, [shortest])[:, 0]
        return answers, kernel_symbols(X, c, p) | symbols

    verify("kernel-score", solve)


def test_the_new_point_is_often_of_either_class():
    seen = shares("kernel-score", lambda problem: [problem.answers["class"]])
    assert min(seen[1], seen[-1]) > 0.3


def test_the_score_and_the_class_follow_from_a_wrong_offset():
    problem = problems.draw("kernel-score", seed=0)
    b, _, score, label = problem.answers.values()
    entries = {"b": b - 2 * score, "score": -score, "class": -label}
    assert statuses(problem, **entries) == ["wrong", "follows", "follows"]
    zeros = {"b": 2, "k": [0, 0, 0], "score": 2, "class": -label}
    assert statuses(problem, **zeros) == ["wrong"] * 4


def test_a_wrong_offset_is_refuted_by_the_score_of_a_support_vector():
    for problem in variants("kernel-score", 20):
        text = problem.mark({"b": problem.answers["b"] + 5}).refutation.text
        k, score = map(int, re.search(r"f\(x_(\d)\) = (\d+)\$", text).groups())
        assert problem.given["alpha"][k - 1] > 0 and score == problem.given["y"][k - 1] + 5


def coefficients(G, y):
    """Those of ‖w‖²: of its mixed terms, and of all once SymPy has substituted the constraint."""
    lone = max(i for i in range(len(y)) if sum(y == y[i]) == 1)
    free = [i for i in range(len(y)) if i != lone]
    _, *alpha = sympy.ring(sympy.symbols(f"a:{len(y)}"), sympy.ZZ)
    pairs = list(combinations(range(len(y)), 2))
    square = sum(int(y[i] * y[j] * k) * alpha[i] * alpha[j] for (i, j), k in np.ndenumerate(G))
    reduced = square.compose(alpha[lone], sum(alpha[i] for i in free))
    left = [(i, i) for i in free] + list(combinations(free, 2))
    m = {f"m_{{{i + 1}{j + 1}}}": int(square.coeff(alpha[i] * alpha[j])) for i, j in pairs}
    return m, [int(reduced.coeff(alpha[i] * alpha[j])) for i, j in left], free


def test_kernel_dual():
    def solve(X, y, c, p):
        G = gram(X, c, p)
        alpha, b = solve_dual(G, y)
        square = (alpha * y) @ G @ (alpha * y)
        symbols = {"y_i": y, r"\alpha_i": alpha, r"\alpha": alpha, "b": b}
        symbols |= {r"\|w\|": np.sqrt(square), "D": alpha.sum() - square / 2}
        answers = {"G": G[np.triu_indices(len(y))], "alpha": alpha, "b": b}
        m, q, free = coefficients(G, y)
        more = {"q": q[0]} if len(y) == 2 else {"q": q, "r": np.divide(*alpha[free])}
        symbols |= m | more | {"q_i": q}
        return answers | more | {"m": list(m.values())}, kernel_symbols(X, c, p) | symbols

    verify("kernel-dual", solve)


def test_duals_have_two_or_three_points_on_a_line_or_in_the_plane():
    assert len(shares("kernel-dual", lambda problem: [problem.given["X"].shape])) == 4


def duals(n):
    return [problem for problem in variants("kernel-dual", 30) if len(problem.given["y"]) == n]


def test_the_substitution_is_shown_and_holds_away_from_the_optimum_too():
    for problem in duals(3):
        X, y, c, p = problem.given.values()
        alpha = np.array([0.7, 1.9, 0.4])
        lone = int(np.argmin(y * y.sum()))
        alpha[lone] = alpha.sum() - alpha[lone]
        length = np.sqrt((alpha * y) @ gram(X, c, p) @ (alpha * y))
        before, after = problem.steps[1].working[-1], problem.steps[2].working[0]
        assert rf"\alpha_{lone + 1}" in before and rf"\alpha_{lone + 1}" not in after
        check(f"{before}\n\n{after}", {r"\alpha_i": alpha, r"\|w\|": length})


def test_multipliers_from_a_rounded_ratio_are_never_wrong():
    for problem in variants("kernel-dual", COUNTED_SEEDS):
        X, y, c, p = problem.given.values()
        G, lone = gram(X, c, p), int(np.argmin(y * y.sum()))
        if len(y) == 3:
            i, j = np.delete(range(3), lone)
            direction = np.ones(3)
            ratio = problem.answers["alpha"][i] / problem.answers["alpha"][j]
            direction[i] = np.floor(100 * float(ratio) + 0.5) / 100
            direction[lone] += direction[i]
            for k in (i, j):  # The scores of x_k and of the lone point differ by 2.
                alpha = 2 * y[k] * direction / ((G[k] - G[lone]) @ (direction * y))
                entry = [f"{each:#.3g}" for each in alpha]
                assert statuses(problem, alpha=entry) != ["wrong"], problem.seed


def test_the_multipliers_and_the_offset_follow_from_a_wrong_gram_matrix():
    problem = duals(2)[0]
    b = problem.given["y"][0] * 3  # The squared distance is 1, and x_1 scores -2 y_1 without b.
    assert statuses(problem, G=[1, 2, 4], alpha=[2, 2], b=b) == ["wrong", "follows", "follows"]
    assert statuses(problem, G=[0, 0, 0], alpha=[0, 0], b=1) == ["wrong"] * 3


def test_the_optimum_of_any_wrong_gram_matrix_follows():
    rng, has_zero = np.random.default_rng(0), set()
    for problem in duals(3):
        features = rng.integers(-9, 10, size=(3, 3))
        G = features @ features.T
        alpha = solve_dual(G, problem.given["y"])[0].round(8)
        has_zero.add(not alpha.all())
        assert statuses(problem, G=G[np.triu_indices(3)], alpha=alpha) == ["wrong", "follows"]
    assert has_zero == {True, False}


def test_wrong_multipliers_are_shown_the_condition_that_they_fail():
    for problem in duals(3):
        alpha, y = np.array(problem.answers["alpha"]), problem.given["y"]
        negative, unbalanced, zero, half, double = (
            problem.mark({"alpha": entry}).refutation.text
            for entry in (alpha * y, alpha + [1, 0, 0], 0 * alpha, alpha / 2, 2 * alpha)
        )
        assert "< 0" in negative and rf"y_i = {y[0]} \ne 0" in unbalanced and "same score" in zero
        # Scaling α scales the difference of 2 between the scores of the classes.
        assert "Primal feasibility" in half and "= 0 < 1" in half
        assert "Complementary slackness" in double and "= 3 > 1" in double


def test_a_gram_matrix_and_a_distance_follow_from_a_wrong_feature_map():
    for problem in variants("gram-matrix", 20):
        X, (i, j) = problem.given["X"], problem.given["pair"] - 1
        a = 7, 8, 9
        if X.shape[1] == 1:
            phi = np.array([[7, 8 * x, 9 * x**2, x**3] for (x,) in X])
        else:
            phi = np.array([[7, 8 * u, 8 * v, u**2, 9 * u * v, v**2] for u, v in X])
        G, distance = (phi @ phi.T)[np.triu_indices(3)], sum((phi[i] - phi[j]) ** 2)
        assert statuses(problem, a=a, G=G) == ["wrong", "follows"]
        assert statuses(problem, a=a, distance=distance) == ["wrong", "follows"]


def test_the_negative_class_follows_from_a_score_of_zero():
    for problem in variants("kernel-score", 10):
        marks = statuses(problem, **{"score": 0, "class": -1})
        assert marks[1] != "wrong"
