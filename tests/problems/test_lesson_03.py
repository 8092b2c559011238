import re
from itertools import product

import numpy as np
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron
from support.problems import (
    SEEDS,
    paths,
    points_of,
    ringed,
    share,
    shares,
    shows_line,
    statuses,
    typed,
    variants,
    verify,
)

from linclass import problems


def has_separator(X, y):
    rows = y[:, None] * np.c_[X, np.ones(len(X))]
    return linprog(np.zeros(3), -rows, -np.ones(len(X)), bounds=(None, None)).success


def is_in_hull(point, corners):
    weights = np.vstack([corners.T, np.ones(len(corners))])
    return linprog(np.zeros(len(corners)), A_eq=weights, b_eq=[*point, 1]).success


def hulls_meet(X, y):
    """Whether some weighted mean of one class is a weighted mean of the other."""
    rows = np.vstack([y * X.T, y > 0, y < 0])
    return linprog(np.zeros(len(X)), A_eq=rows, b_eq=[0, 0, 1, 1]).success


def offered_separator(problem):
    """Many lines separate, so the solution's (w, b) is read from its text, to be checked."""
    formula = re.search(r"\$\$g\(x\) = (.*) \.\$\$", problem.solution)[1].replace(" ", "")
    found = re.findall(r"(-?)(?=[\dx])(\d*)(x_\d)?", formula)
    factors = {unknown: int(sign + (size or "1")) for sign, size, unknown in found}
    return np.array([factors.get("x_1", 0), factors.get("x_2", 0)]), factors.get("", 0)


def test_separable():
    drawn = {each.given["X"].tobytes(): each for each in variants("separable", SEEDS)}

    def solve(X, y, w, b):
        problem = drawn[X.tobytes()]
        picture = problem.draft.solved_picture
        symbols = {"P_i": X, "y_i": y, "f": lambda x: w @ x + b}
        if is_separable := has_separator(X, y):
            v, c = offered_separator(problem)
            assert min(y * (X @ v + c)) > 0 and shows_line(picture, v, c)
            symbols["g"] = lambda x: v @ x + c
        else:
            (common,) = points_of(picture)[ringed(picture)]
            assert is_in_hull(common, X[y > 0]) and is_in_hull(common, X[y < 0])
            symbols["M"] = common
        answers = {
            "scores": X @ w + b,
            "meet": "yes" if hulls_meet(X, y) else "no",
            "products": y * (X @ w + b),
            "misclassified": np.flatnonzero(np.where(X @ w + b > 0, 1, -1) != y) + 1,
            "separable": "yes" if is_separable else "no",
        }
        x = w * [np.pi, np.e]  # Here f is positive, and no wrong formula has the right value.
        return answers, symbols | {"x": x, "x_i": x}

    verify("separable", solve)


def test_the_given_line_always_fails_and_the_set_is_often_separable_all_the_same():
    def kinds(problem):
        assert 0 not in problem.answers["products"]
        verdict = "crossing" if "$M$" in problem.solution else problem.answers["separable"]
        return [(verdict, len(problem.answers["misclassified"]))]

    seen = shares("separable", kinds)
    assert set(seen) == set(product(["yes", "no", "crossing"], [1, 2]))
    assert 0.5 < seen["yes", 1] + seen["yes", 2] < 0.7


def test_only_the_solution_draws_the_hulls():
    for problem in variants("separable"):
        X, y = problem.given["X"], problem.given["y"]
        label = dict(zip(map(tuple, X), y, strict=True))
        sides = paths(problem.draft.solved_picture, "purple")
        assert len(sides) == 4 and all(label[tuple(p)] == label[tuple(q)] for p, q in sides)
        assert np.array_equal(points_of(problem.draft.picture), X)
        assert not len(paths(problem.draft.picture, "purple"))


def test_the_steps_name_the_misclassified_points_and_the_corners_of_each_hull():
    for problem in variants("separable", 20):
        y, steps = problem.given["y"], {step.asks.name: step for step in problem.steps}
        wrong = re.findall(r"P_(\d)", steps["misclassified"].working[0])
        assert tuple(map(int, wrong)) == problem.answers["misclassified"]
        rows = [int(k) - 1 for k in re.findall(r"P_(\d)", steps["meet"].prompt)]
        assert sorted(rows) == [*range(5)] and list(y[rows] * sum(y)) == [1, 1, 1, -1, -1]


def test_the_mistakes_follow_from_wrong_products_but_the_verdict_does_not():
    problem = next(each for each in variants("separable") if each.answers["separable"] == "yes")
    marks = statuses(problem, products=[-1, -2, -3, 4, 5], misclassified=[1, 2, 3], separable="no")
    assert marks == ["wrong", "follows", "wrong"]
    assert "another may work" in problem.mark({"separable": "no"}).parts["separable"].message


def runs(X, y):
    """Of the 16 sets of updates, those that agree with the scores that they lead to."""
    longer = np.c_[X, np.ones(4)]
    for updates in product([0, 1], repeat=4):
        states = np.cumsum([np.zeros(3), *((y * updates)[:, None] * longer)], axis=0)
        scores = (states[:4] * longer).sum(axis=1)
        if np.array_equal(y * scores <= 0, updates):
            yield np.flatnonzero(updates) + 1, scores, [(each[:2], each[2]) for each in states]


def test_perceptron_steps():
    def solve(X, y):
        ((updates, scores, states),) = runs(X, y)
        w, b = states[-1]
        settings = [dict(zip("wb", states[k], strict=True)) for k in (0, *updates)]
        answers = {"scores": scores, "updates": updates, "w": w, "b": b}
        answers |= {f"point_{k}": [scores[k - 1], *states[k][0], states[k][1]] for k in (1, 2, 3)}
        return answers, {"x_i": X, "y_i": y, "s_i": scores}, *settings

    verify("perceptron-steps", solve)


def test_about_half_of_the_passes_meet_a_later_score_of_zero():
    zeros = share("perceptron-steps", lambda problem: 0 in problem.answers["scores"][1:])
    assert 0.35 < zeros < 0.65


def test_scikit_learn_makes_the_same_pass():
    for problem in variants("perceptron-steps", 20):
        model = Perceptron(max_iter=1, tol=None, shuffle=False).fit(*problem.given.values())
        assert (*model.coef_[0], *model.intercept_) == (*problem.answers["w"], problem.answers["b"])


def test_the_updates_and_the_line_follow_from_wrong_scores():
    problem = problems.draw("perceptron-steps", seed=1)
    X, y = problem.given.values()
    entries = {"scores": [0, *(9 * y[1:])], "updates": [1], "w": typed(y[0] * X[0]), "b": y[0]}
    result = problem.mark(entries)
    assert [result.parts[name].status for name in ("updates", "w")] == ["follows"] * 2
    assert result.points == 3


def test_nothing_follows_from_zeros():
    zeros = {"scores": [0] * 4, "updates": [1, 2, 3, 4], "w": [0, 0], "b": 0}
    for problem in variants("perceptron-steps", 100):
        result = problem.mark(zeros)
        assert "follows" not in {part.status for part in result.parts.values()}


def test_a_faulty_update_that_spoils_the_scores_costs_one_part():
    faults = [
        lambda i, x, label: np.r_[x, label],  # no label on the point
        lambda i, x, label: np.r_[label * x, -label],  # b as a threshold
        lambda i, x, label: label * np.r_[x, 1] + [2 * (i == 0), 0, 0],  # one wrong sum
    ]
    spoiled = 0
    for problem, fault in product(variants("perceptron-steps", 12), faults):
        state, scores, updates = np.zeros(3), [], []
        for i, (x, label) in enumerate(zip(*problem.given.values(), strict=True)):
            scores.append(state @ np.r_[x, 1])
            if label * scores[i] <= 0:
                state, updates = state + fault(i, x, label), [*updates, i + 1]
        marks = statuses(problem, scores=scores, updates=updates, w=state[:2], b=state[2])
        if marks[0] == "wrong" and state[:2].any() and any(scores):
            spoiled += 1
            assert marks.count("wrong") == 1, (problem.seed, marks)
        if tuple(state[:2]) != problem.answers["w"]:
            assert statuses(problem, w=state[:2]) == ["wrong"]
    assert spoiled > 24
