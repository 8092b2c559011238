"""`dual_coef_` and `support_vectors_` give the scores, or the fit says that it is unfinished."""

import math
import warnings

import numpy as np
import pytest
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.preprocessing import scale

import linclass as lc
from linclass.multiclass import class_pairs, count_votes

KERNELS = {
    "linear": lambda X, Z, gamma: X @ Z.T,
    "poly": lambda X, Z, gamma: polynomial_kernel(X, Z, 3, gamma, 1),
    "rbf": lambda X, Z, gamma: np.exp(-gamma * ((X[:, None] - Z) ** 2).sum(axis=2)),
}


def duels_by_the_book(svm, X):
    """Σ αᵢyᵢk(xᵢ, x) + b, with a column for each pair of classes."""
    G = KERNELS[svm.kernel](X, svm.support_vectors_, svm.gamma)
    owner, coef = np.repeat(np.arange(len(svm.classes_)), svm.n_support_), svm.dual_coef_
    sums = [
        G[:, owner == j] @ coef[k - 1, owner == j] + G[:, owner == k] @ coef[j, owner == k]
        for j, k in class_pairs(len(svm.classes_))
    ]
    return np.column_stack(sums) + svm.intercept_


def keeps_its_promise(svm, X, y):
    """Fit, and check the sum or else the warning. Return whether the fit converged."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        svm.fit(X, y)
    if not svm.converged_:
        assert "did not converge" in str(caught[-1].message)
        assert "Centre and scale X" in str(caught[-1].message)
        return False
    assert not caught
    duels, scores = duels_by_the_book(svm, X), svm.decision_function(X)
    if len(svm.classes_) == 2:
        assert np.abs(duels[:, 0] - scores).max() < 0.01
    else:
        clear = np.abs(duels).min(axis=1) > 0.01
        assert count_votes(-duels, len(svm.classes_))[clear].tolist() == scores[clear].tolist()
    if svm.kernel == "linear":
        assert np.abs(X @ svm.coef_.T + svm.intercept_ - duels).max() < 0.01
    return True


def test_a_cubic_kernel_on_unscaled_tumours():
    X, y = lc.datasets.breast_cancer()
    svm = lc.SVM(kernel="poly", degree=3, gamma=1 / 4, coef0=1, max_iter=14_000)
    assert not keeps_its_promise(svm, X[:, :4], y)
    assert keeps_its_promise(svm, scale(X[:, :4]), y)


def test_a_linear_fit_on_unscaled_tumours_raises_no_false_alarm():
    assert keeps_its_promise(lc.SVM(C=100), *lc.datasets.breast_cancer())


@pytest.mark.parametrize("solver", ["auto", "primal", "smo"])
@pytest.mark.parametrize("kernel", KERNELS)
def test_on_badly_scaled_data(kernel, solver):
    converged = 0
    for seed in range(8):
        rng = np.random.default_rng(seed)
        Z, n_classes = rng.normal(size=(16, 2)), 4 if seed % 4 == 0 else 2  # Four go together.
        y = (Z[:, 0] + rng.choice([0, 0.5]) * rng.normal(size=16)).argsort().argsort()
        X = (Z + rng.choice([0, 10, 1000])) * 10 ** rng.uniform([-1, seed - 1], seed)
        C = rng.choice([1, 1e4, math.inf])
        svm = lc.SVM(
            C, kernel, gamma=0.5, coef0=1, solver=solver, max_iter=1000 if n_classes > 2 else 300
        )
        try:
            converged += keeps_its_promise(svm, X, y * n_classes // 16)
        except lc.NotSeparableError:
            assert math.isinf(C)
    assert converged  # To warn always would keep the promise too.
