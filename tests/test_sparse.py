"""Every model takes a sparse matrix by making it dense, up to a size."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import check_estimator_sparse_tag

import linclass as lc

MODELS = [
    lc.SVM(kernel="rbf"),
    lc.Perceptron(max_iter=20),
    lc.LeastSquares(),
    lc.LogisticRegression(),
    lc.LDA(),
    lc.QDA(),
    lc.OneVsRest(lc.LDA()),
    lc.OneVsOne(lc.LDA()),
]
X, y = lc.datasets.blobs(30, centres=[(0, 5), (-5, -3), (5, -3)])


def test_a_one_hot_pipeline_gives_what_it_gives_for_svc():
    words = np.random.default_rng(0).choice(list("abcd"), size=(40, 3))
    labels = (words == "a").sum(axis=1) > 0
    ours, svc = (
        make_pipeline(OneHotEncoder(), model).fit(words, labels).decision_function(words)
        for model in (lc.SVM(), SVC(kernel="linear", tol=1e-8))
    )
    assert_allclose(ours, svc, atol=1e-5)


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_sparse_is_as_dense(model):
    expected = clone(model).fit(X, y).decision_function(X)
    assert get_tags(model).input_tags.sparse
    for form in sparse.csr_matrix, sparse.coo_array:
        assert_allclose(clone(model).fit(form(X), y).decision_function(form(X)), expected)


def test_scikit_learn_finds_the_tag_truthful():
    check_estimator_sparse_tag("SVM", lc.SVM())


def test_a_missing_cell_is_still_named():
    with pytest.raises(ValueError, match="NaN in row 1, column 0"):
        lc.SVM().fit(sparse.csr_array([[0, 1], [np.nan, 0]]), [0, 1])


def test_a_matrix_that_is_too_large_is_refused_before_it_is_made_dense():
    huge, fitted = sparse.coo_array((10**6, 10**7)), lc.SVM().fit(X, y)  # 80 TB.
    expected = fitted.predict(X)
    for use in fitted.predict, lambda table: fitted.fit(table, y):
        with pytest.raises(ValueError, match="10,000,000 cells.*25,000,000.*in a pipeline"):
            use(huge)
    assert_array_equal(fitted.predict(X), expected)
