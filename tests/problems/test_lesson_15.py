from fractions import Fraction
from itertools import product

import numpy as np
from sklearn.preprocessing import StandardScaler
from support.problems import (
    share,
    statuses,
    verify,
)

from linclass import problems


def test_cross_validation():
    def solve(right, size, n_C, n_sigma, Cs, sigmas):
        k, V = right.shape[1], (right / size).mean(axis=1)
        assert right.max() <= size and np.diff(np.sort(V)).min() > 0.01
        best, N = V.argmax(), len([*product(range(n_C), range(n_sigma), range(k))])
        symbols = {"n_C": n_C, r"n_\sigma": n_sigma, "k": k, "m": size, "N": N, "V_i": V}
        symbols |= {"r_i": right, "C_i": Cs, r"\sigma_i": sigmas}
        symbols |= {"C": Cs[best], r"\sigma": sigmas[best]}
        totals = right.sum(axis=1)
        answers = {"accuracies": V, "setting": best + 1, "fits": N, "totals": totals}
        return answers, symbols | {"T_i": totals}

    verify("cross-validation", solve)


def test_the_best_single_fold_often_misleads():
    def misleads(problem):
        right = problem.given["right"]
        return right[problem.answers["setting"] - 1].max() < right.max()

    assert share("cross-validation", misleads) > 0.25


def test_the_setting_follows_from_wrong_accuracies():
    problem = problems.draw("cross-validation", seed=0)
    other = problem.answers["setting"] % 3 + 1
    accuracies = [0.4 if i == other else 0.3 for i in (1, 2, 3)]
    assert statuses(problem, accuracies=accuracies, setting=other) == ["wrong", "follows"]
    assert statuses(problem, accuracies=[0, 0, 0], setting=other) == ["wrong", "wrong"]


def test_standardise():
    def solve(X, new):
        scaler = StandardScaler().fit(X)
        m, s, (z,) = scaler.mean_, scaler.scale_, scaler.transform([new])
        symbols = {"n": len(X)}
        for j, name in enumerate("uv"):
            symbols |= {name: new[j], f"{name}_i": X[:, j]}
            symbols |= {f"m_{name}": m[j], f"s_{name}": s[j], f"z_{name}": z[j]}
        return {"mean": m, "deviation": s, "z": z, "variance": scaler.var_}, symbols

    verify("standardise", solve)


def test_a_leak_of_the_test_example_costs_one_part():
    problem = problems.draw("standardise", seed=0)
    X, new = problem.given.values()
    scaler = StandardScaler().fit(np.vstack([X, new]))
    leaky = {"mean": scaler.mean_, "deviation": scaler.scale_, "z": scaler.transform([new])[0]}
    mean, deviation, z = statuses(problem, **leaky)
    assert (mean, z) == ("wrong", "follows") and deviation in ("follows", "right")
    assert statuses(problem, deviation=scaler.scale_ * 2, z=[0, 0]) == ["wrong", "wrong"]


def test_the_standardised_example_follows_from_wrong_deviations():
    problem = problems.draw("standardise", seed=0)
    z = [
        Fraction(int(x) - m, 7)
        for x, m in zip(problem.given["new"], problem.answers["mean"], strict=True)
    ]
    assert statuses(problem, deviation=[7, 7], z=z) == ["wrong", "follows"]
    assert statuses(problem, mean=[0, 0], deviation=[0, 0], z=[0, 0]) == ["wrong"] * 3
