from fractions import Fraction

import numpy as np
from sklearn import metrics
from sklearn.utils.class_weight import compute_class_weight
from support.problems import paths, points_of, ringed, share, statuses, variants, verify

from linclass import problems


def count_symbols(y, predicted):
    cells = {"TP": (1, 1), "FN": (1, -1), "FP": (-1, 1), "TN": (-1, -1)}
    counts = {
        rf"\mathrm{{{name}}}": np.sum((y == true) & (predicted == guess))
        for name, (true, guess) in cells.items()
    }
    return counts | {"n_+": np.sum(y == 1), "n_-": np.sum(y == -1), "n": len(y)}


def test_confusion_counts():
    def solve(confusion, C):
        y, predicted = np.repeat([[1, 1, -1, -1], [1, -1, 1, -1]], confusion.ravel(), axis=1)
        assert np.mean(y == 1) <= 0.2
        (_, p), (s, r), *_ = metrics.precision_recall_fscore_support(y, predicted)
        baseline, B = np.mean(y == -1), metrics.balanced_accuracy_score(y, predicted)
        minus, plus = C * compute_class_weight("balanced", classes=np.array([-1, 1]), y=y)
        symbols = {
            "A_0": baseline,
            "p": p,
            "r": r,
            "s": s,
            "B": B,
            "C": C,
            "C_+": plus,
            "C_-": minus,
        }
        answers = {
            "baseline": baseline,
            "measures": [p, r],
            "balanced": B,
            "penalties": [plus, minus],
            "sizes": [np.sum(y == 1), np.sum(y == -1), len(y)],
            "specificity": s,
        }
        return answers, count_symbols(y, predicted) | symbols

    verify("confusion-counts", solve)


def test_the_balanced_accuracy_and_the_penalties_follow_from_earlier_answers():
    problem = problems.draw("confusion-counts", seed=0)
    (_, (fp, tn)), C = problem.given["confusion"].tolist(), problem.given["C"]
    balanced = (1 + Fraction(tn, tn + fp)) / 2
    assert statuses(problem, measures=[1, 1], balanced=balanced) == ["wrong", "follows"]
    assert statuses(problem, measures=[0, 0], balanced=balanced - Fraction(1, 2)) == ["wrong"] * 2
    penalties = [Fraction(3 * C, 2), Fraction(3 * C, 4)]
    assert statuses(problem, baseline="2/3", penalties=penalties) == ["wrong", "follows"]


def test_roc_area():
    def solve(scores, y, theta):
        symbols = count_symbols(y, np.where(scores > theta, 1, -1))
        counts = [symbols[r"\mathrm{TP}"], symbols[r"\mathrm{FP}"]]
        fpr, tpr, thresholds = metrics.roc_curve(y, scores, drop_intermediate=False)
        k, area = np.sum(thresholds > theta) - 1, metrics.auc(fpr, tpr)
        W = area * symbols["n_+"] * symbols["n_-"]
        each = [np.sum(np.sign(score - scores[y < 0]) + 1) / 2 for score in scores]
        symbols |= {"y_i": y, "f(x_i)": scores, r"\theta": theta, "W": W, "W_i": each}
        symbols |= {r"\mathrm{TPR}": tpr[k], r"\mathrm{FPR}": fpr[k], r"\mathrm{AUC}": area}
        answers = {"counts": counts, "rates": [tpr[k], fpr[k]], "pairs": W, "area": area}
        return answers | {"wins": np.array(each)[y > 0]}, symbols

    verify("roc-area", solve)


def test_tied_scores_and_thresholds_at_a_score_come_up():
    def has_a_tie(problem):
        return len(set(problem.given["scores"])) < len(problem.given["y"])

    def is_at_a_score(problem):
        return problem.given["theta"] in problem.given["scores"]

    assert share("roc-area", has_a_tie) > 0.2 and share("roc-area", is_at_a_score) > 0.2


def test_the_rates_and_the_area_follow_from_wrong_counts():
    problem = problems.draw("roc-area", seed=0)
    plus, minus = (int(np.sum(problem.given["y"] == label)) for label in (1, -1))
    rates, area = [0, Fraction(1, minus)], Fraction(1, plus * minus)
    assert (
        statuses(problem, counts=[0, 1], rates=rates, pairs=1, area=area)
        == ["wrong", "follows"] * 2
    )
    assert statuses(problem, counts=[0, 0], rates=[0, 0], pairs=0, area=0) == ["wrong"] * 4


def test_the_area_under_the_drawn_curve_is_the_number_of_pairs():
    for problem in variants("roc-area", 30):
        picture = problem.draft.solved_picture
        area = sum((q[0] - p[0]) * (p[1] + q[1]) / 2 for p, q in paths(picture, "purple"))
        assert area == problem.answers["pairs"]
        assert tuple(points_of(picture)[ringed(picture)[0]][::-1]) == problem.answers["counts"]
