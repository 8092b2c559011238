from fractions import Fraction

import numpy as np
from scipy.stats import multivariate_normal
from support.problems import shares, shows_line, statuses, typed, variants, verify

from linclass_course.problems.kit.writing import tex
from linclass_course.problems.reading.precision import ROUNDINGS


def matrix(rows):
    """As `worked.check` sees it, which reads no matrices and drops each "&"."""
    cells = [[tex(Fraction(x).limit_denominator(100)) for x in row] for row in rows]
    return r"\begin{pmatrix}" + r"\cr".join(map("".join, cells)) + r"\end{pmatrix}"


def count(K, d, is_shared, is_diagonal):
    """List the parameters one by one."""
    cells = {frozenset((i, j)) for i in range(d) for j in range(d) if i == j or not is_diagonal}
    covariances = {(0 if is_shared else k, cell) for k in range(K) for cell in cells}
    return [np.zeros((K, d)).size, len(covariances), len(range(1, K))]


def solve(plus, minus, covariance, prior, **size):
    """Read w and b off the log-odds of SciPy's densities."""
    X = [[0, 0], [1, 0], [0, 1], plus, minus]
    first, second = (multivariate_normal(mean, covariance).logpdf(X) for mean in (plus, minus))
    b, *corners, at_plus, at_minus = first - second
    w, shift = np.subtract(corners, b), np.log(prior / (1 - prior))
    crossing = (at_minus + shift) / (at_minus - at_plus)  # from 0 at μ₋ to 1 at μ₊
    assert 0 < crossing < 1
    inverse, det = np.linalg.inv(covariance), np.linalg.det(covariance)
    K, d, counts = size["K"], size["d"], count(**size)
    answers = {"inverse": inverse.ravel(), "w": w, "b": b, "generative": counts}
    answers |= {"movement": "plus" if crossing > 0.5 else "minus"}
    answers |= {"logistic": np.ones((K, d + 1))[1:].size}
    assert answers["logistic"] < sum(counts)
    symbols = {r"\mu_+": plus, r"\mu_-": minus, "w": w, "w_i": w, "b": b, "K": K, "d": d}
    symbols |= {r"\Sigma": covariance, r"\Sigma^{-1}": inverse, r"\det \Sigma": det}
    symbols |= {r"P(\mathcal{C}_+)": prior, r"P(\mathcal{C}_-)": 1 - prior, "N": sum(counts)}
    symbols |= {r"\Sigma^{-1} (\mu_+ - \mu_-)": w}
    symbols |= {matrix(each): each for each in (1.0 * covariance, inverse, det * inverse)}
    on_the_line = (plus + minus) / 2 + np.pi * np.array([-w[1], w[0]])
    return answers, symbols | {"x_i": on_the_line}


def test_lda_boundary():
    verify("lda-boundary", solve)


def test_every_kind_of_answer_is_drawn():
    def kinds(problem):
        yield problem.answers["movement"]
        yield problem.given["is_shared"], problem.given["is_diagonal"]
        yield f"correlation {np.sign(problem.given['covariance'][0, 1])}"

    seen = shares("lda-boundary", kinds)
    assert len(seen) == 8 and min(seen.values()) > 0.1 and 0.35 < seen["plus"] < 0.65


def test_the_inverse_needs_no_rounding():
    for problem in variants("lda-boundary", 100):
        inverse = np.linalg.inv(problem.given["covariance"])
        assert all(np.allclose(r(inverse), inverse) for r in ROUNDINGS)


def test_ignoring_the_covariance_costs_one_part():
    for problem in variants("lda-boundary", 12):
        plus, minus = problem.given["plus"], problem.given["minus"]
        w = plus - minus
        first, second = statuses(problem, w=w, b=-w @ (plus + minus) / 2)
        assert first == "wrong" and second in ("follows", "right")


def test_a_refutation_names_the_condition_that_fails():
    for problem in variants("lda-boundary", 12):
        w, b = np.array(problem.answers["w"], float), problem.answers["b"]
        x1, x2 = problem.given["covariance"] @ (w + 1)
        assert f"= ({x1:g}, {x2:g})$" in problem.mark({"w": typed(w + 1)}).refutation.text
        assert "it $3$" in problem.mark({"w": typed(w), "b": typed(b + 3)}).refutation.text


def test_the_picture_shows_the_boundary_and_the_shape_of_each_class():
    for problem in variants("lda-boundary"):
        picture, given = problem.draft.solved_picture, problem.given
        assert shows_line(picture, problem.answers["w"], problem.answers["b"])
        ovals = [corners for kind, corners, *_ in picture.shapes if kind == "polygon"]
        for mean, oval in zip(["plus", "minus"], ovals, strict=True):
            assert np.ptp(multivariate_normal(given[mean], given["covariance"]).pdf(oval)) < 1e-9
