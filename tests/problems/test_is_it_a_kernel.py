import re
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
from support.problems import shares, statuses, typed, variants, verify

NAME = "is-it-a-kernel"
GRID = np.linspace(-3.1, 3.3, 17)
X, Z = GRID[:, None], GRID[None, :]


@cache
def as_function(formula):
    """From the TeX that the student sees."""
    code = formula.replace("^", "**").replace("{", "(").replace("}", ")")
    return eval("lambda x, z: " + re.sub(r"(?<=[\dxz)]) (?=[xz(])", " * ", code))


def functions(given):
    return {i: as_function(given[f"k_{i}"]) for i in (1, 2, 3, 4)}


def is_psd(G):
    return np.allclose(G, G.T) and np.linalg.eigvalsh(G).min() > -1e-10 * abs(G).max()


def has_one_feature(G):
    return is_psd(G) and np.linalg.matrix_rank(G, 1e-10 * abs(G).max()) == 1


def is_constant(G):
    return np.allclose(G, G[0, 0])


def rules_for(G, c, d):
    """Every rule of the statement that gives this Gram matrix."""
    k, other = X * Z + c, (X * Z) ** 2 + d
    fits = {
        "sum": np.allclose(G, k + other),
        "multiple": any(is_constant(G / each) and G[0, 0] > 0 for each in (k, other)),
        "product": np.allclose(G, k * other) or np.allclose(G, k * k),
        "scaled": has_one_feature(G / k) and not is_constant(G / k),
        "feature": has_one_feature(G),
    }
    return [rule for rule in fits if fits[rule]]


def solve(c, d, **formulas):
    listed = functions(formulas)
    grams = {i: k(X, Z) for i, k in listed.items()}
    rules = [rules_for(G, c, d) for G in grams.values()]
    assert [len(each) for each in rules] == [is_psd(G) for G in grams.values()]
    answers = {
        "kernels": [i for i, G in grams.items() if is_psd(G)],
        "rules": [each[0] if each else "none" for each in rules],
        "symmetric": [i for i, G in grams.items() if np.allclose(G, G.T)],
        "diagonal": [i for i, G in grams.items() if G.diagonal().min() >= 0],
    }
    # An identity is checked at one pair of numbers, at which each q and φ is positive.
    symbols = {f"k_{i}": k for i, k in listed.items()} | {"x": 2.7, "z": 3.4}
    symbols |= {"k": lambda x, z: x * z + c, "k'": lambda x, z: (x * z) ** 2 + d}
    settings = [symbols | factors(k, c) for k in listed.values()]
    return answers, *settings, settings[0] | {"x_1": 9, "x_2": 9}


def factors(k, c):
    return {
        r"\varphi": lambda x: np.sqrt(abs(k(x, x))),
        "q": lambda x: np.sqrt(abs(k(x, x)) / (x * x + c)),
    }


def exact_gram(k, *points):
    return [[k(Fraction(x), Fraction(z)) for z in points] for x in points]


def refutes(k, *points):
    """A symmetric 2 × 2 matrix has the eigenvalues' sum as its trace, and their product."""
    (a, b), (c, d) = exact_gram(k, *points)
    return b != c or a + d < 0 or a * d - b * c < 0


def test_is_it_a_kernel():
    verify(NAME, solve)


def test_the_solution_refutes_each_non_kernel():
    for problem in variants(NAME, 100):
        found = re.findall(
            r"\$k_(\d)\$, take \$x_1 = (\S+)\$ and \$x_2 = (\S+)\$", problem.solution
        )
        listed = functions(problem.given)
        assert {int(i) for i, *_ in found} == set(listed) - set(problem.answers["kernels"])
        assert all(refutes(listed[int(i)], *points) for i, *points in found)


def test_exactly_the_true_counterexamples_pass():
    ties = 0
    for problem in variants(NAME):
        for (i, k), x, z in product(functions(problem.given).items(), (-9, 0, 1), (-2, 1, 9)):
            result = problem.mark({"witness": [i, x, z]})
            assert result.parts["witness"].passed == refutes(k, x, z), (problem.seed, i, x, z)
            (a, b), (c, d) = exact_gram(k, x, z)
            if not refutes(k, x, z):
                ties += x != z and a * d == b * c
                text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", result.refutation.text)
                assert rf"{a} & {b} \\ {c} & {d}" in text and f"G = {a * d - b * c}$" in text
    assert ties


def test_a_counterexample_needs_allowed_whole_numbers():
    for problem in variants(NAME):
        i, x, z = problem.answers["witness"]
        for entry in [(0, x, z), (5, x, z), (i, x, z + 0.001), (i, x, 10), (i, "1e14", z)]:
            result = problem.mark({"witness": typed(entry)})
            assert not result.points and "whole numbers" in result.refutation.text


def test_a_wrong_verdict_is_paid_for_once():
    for problem in variants(NAME):
        kernels, rules = problem.answers["kernels"], list(problem.answers["rules"])
        extra = rules.index("none")
        rules[extra] = "sum"
        assert statuses(problem, kernels=(*kernels, extra + 1), rules=rules) == ["wrong", "follows"]
        assert statuses(problem, kernels=kernels, rules=rules) == ["right", "wrong"]
        alone = ["sum" if i == extra else "none" for i in range(4)]
        assert statuses(problem, kernels=(extra + 1,), rules=alone) == ["wrong", "wrong"]


def test_neither_the_place_nor_a_minus_sign_tells_a_kernel():
    def kinds(problem):
        kernels = problem.answers["kernels"]
        yield from (*kernels, *problem.answers["rules"], f"{len(kernels)} kernels")
        for i in (1, 2, 3, 4):
            yield "-" in problem.given[f"k_{i}"], i in kernels

    seen = shares(NAME, kinds)
    assert all(0.35 < seen[i] < 0.65 for i in (1, 2, 3, 4))
    assert len(seen) == 4 + 6 + 3 + 4 and min(seen.values()) > 0.15
