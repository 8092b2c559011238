"""Class weights and priors inside `OneVsOne` and `OneVsRest` speak of the user's own classes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC

import linclass as lc

X, y = load_iris(return_X_y=True)
X, y = X[:112, :2], y[:112]  # 50, 50 and 12 rows.
both_schemes = pytest.mark.parametrize("scheme", [lc.OneVsRest, lc.OneVsOne])


def svc(class_weight=None):
    return SVC(kernel="linear", tol=1e-8, class_weight=class_weight)


HOLDERS = {
    "ours": lambda weights: lc.SVM(class_weight=weights),
    "theirs": svc,
    "pipeline": lambda weights: make_pipeline(FunctionTransformer(), svc(weights)),
    "search": lambda weights: GridSearchCV(
        make_pipeline(svc()), {"svc__class_weight": [weights]}, cv=2
    ),
    "nested": lambda weights: lc.OneVsRest(svc(weights)),
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_one_vs_one_weighs_as_libsvm_does(holder):
    weights = {0: 1, 1: 1, 2: 10}
    found = lc.OneVsOne(HOLDERS[holder](weights)).fit(X, y).predict(X)
    assert_array_equal(found, svc(weights).fit(X, y).predict(X))
    assert np.sum(found[100:] == 2) == 11


@pytest.mark.parametrize("names", [(2, 0, 1), (0, 1, -1), ("b", "c", "a"), (1.0, 3.0, 0.0)])
def test_the_keys_are_labels_and_a_class_without_one_weighs_1(names):
    labels, inner = np.array(names)[y], lc.SVM(class_weight={names[2]: 10})
    found = lc.OneVsOne(inner).fit(X, labels).predict(X)
    assert_array_equal(found, svc({names[2]: 10}).fit(X, labels).predict(X))
    assert inner.class_weight == {names[2]: 10}


def test_the_rest_weighs_the_mean_of_its_rows():
    model = lc.OneVsRest(lc.SVM(class_weight={2: 10})).fit(X, y)
    mixed = (50 * 1 + 12 * 10) / 62
    by_hand = [{0: mixed, 1: 1}, {0: mixed, 1: 1}, {0: 1, 1: 10}]
    scores = [svc(each).fit(X, 1 * (y == k)).decision_function(X) for k, each in enumerate(by_hand)]
    assert_allclose(model.decision_function(X), np.transpose(scores), atol=1e-3)
    assert np.sum(model.predict(X[100:]) == 2) == 10


@both_schemes
@pytest.mark.parametrize("names", [(-1, 1), (1, 0), (1, 2), (True, False), ("well", "ill")])
def test_with_two_classes_a_scheme_changes_nothing(scheme, names):
    labels, svm = np.array(names)[y[50:] - 1], lc.SVM(class_weight={names[0]: 2, names[1]: 9})
    wrapped = scheme(svm).fit(X[50:], labels)
    assert_allclose(wrapped.decision_function(X), svm.fit(X[50:], labels).decision_function(X))


@pytest.mark.parametrize(
    ("ours", "theirs"), [(lc.OneVsRest, OneVsRestClassifier), (lc.OneVsOne, OneVsOneClassifier)]
)
def test_balanced_balances_each_copy_as_in_scikit_learn(ours, theirs):
    copies = ours(lc.SVM(class_weight="balanced")), theirs(svc("balanced"))
    assert_allclose(*([m.class_weight_ for m in each.fit(X, y).estimators_] for each in copies))


@both_schemes
@pytest.mark.parametrize("holder", ["ours", "pipeline"])
def test_a_key_that_names_no_class_is_refused(scheme, holder):
    with pytest.raises(ValueError, match=r"label 1, but y has only \['a', 'b', 'c'\]"):
        scheme(HOLDERS[holder]({1: 10})).fit(X, np.array(list("abc"))[y])
    scheme(HOLDERS[holder]({0: 1, 1: 1, 2: 10})).fit(X[:100], y[:100])  # A fold may lack a class.


@pytest.mark.parametrize(
    ("scheme", "priors", "expected"),
    [
        (lc.OneVsOne, [0.1, 0.3, 0.6], [3 / 4, 6 / 7, 2 / 3]),
        (lc.OneVsRest, [0.1, 0.3, 0.6], [0.1, 0.3, 0.6]),
        (lc.OneVsRest, [0.5, 0.5], [0.5, 0.5, 0.5]),  # Two priors can only mean the two sides.
    ],
)
def test_priors_by_hand(scheme, priors, expected):
    for model, name in (lc.LDA, "priors_"), (GaussianNB, "class_prior_"):
        copies = scheme(model(priors=priors)).fit(X, y).estimators_
        assert_allclose([getattr(copy, name)[1] for copy in copies], expected)


def test_priors_that_do_not_add_up_are_still_refused():
    with pytest.raises(ValueError, match=r"add up to 1, not \[1.0, 2.0, 3.0\]"):
        lc.OneVsOne(lc.LDA(priors=[1, 2, 3])).fit(X, y)
