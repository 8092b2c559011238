import re

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit
from support.problems import paths, shares, shows_line, statuses, typed, variants, verify

from linclass_course.problems.reading.precision import ROUNDINGS


def weights(base, row, **_):
    return row[:2] * np.log(base), row[2] * np.log(base)


def boundary(w, b, p):
    """Search for where the probability is p, above two values of x₁."""
    low, high = (
        brentq(lambda x2, x1=x1: expit(w @ [x1, x2] + b) - p, -30, 30, xtol=1e-13) for x1 in (0, 1)
    )
    return np.array([high - low, low])


def solve(base, row, z, label, p, k):
    w, b = weights(base, row)
    first, second = boundary(w, b, 0.5), boundary(w, b, p)
    new_first, new_second = boundary(k * w, k * b, 0.5), boundary(k * w, k * b, p)
    assert np.allclose(new_first, first)
    is_closer = abs(new_second - first)[1] < abs(second - first)[1]
    f, level = w @ z + b, row @ [0, second[1], 1]
    answers = {"s": f / np.log(base), "probability": expit(label * f), "level": level}
    answers |= {"first": first, "second": second, "rescaled": expit(label * k * f)}
    answers |= {"movement": "closer" if is_closer else "further"}
    symbols = {"f": lambda x: w @ x + b, "s": lambda x: row @ [*x, 1], "w": w, "b": b, "z": z}
    symbols |= {"p": p, "k": k, "t": level, "e": np.e, rf"\ln {base}": np.log(base)}
    for name, score in [("P", f), ("P'", k * f)]:
        symbols[rf"{name}(\mathcal{{C}}_+ \mid z)"] = expit(score)
        symbols[rf"{name}(\mathcal{{C}}_- \mid z)"] = expit(-score)
    lines = [first, second, new_second]
    points = [np.array([np.pi, np.e]), *(np.array([np.pi, line @ [np.pi, 1]]) for line in lines)]
    return answers, *(symbols | {"x": x, "x_i": x} for x in points)


def test_logistic_model():
    verify("logistic-model", solve)


def test_every_kind_of_answer_is_drawn():
    def kinds(problem):
        yield problem.answers["movement"]
        yield "base", problem.given["base"]
        yield "label", problem.given["label"]
        yield "likely", problem.answers["probability"] > 0.5
        yield "strict", problem.given["p"] > 0.5

    seen = shares("logistic-model", kinds)
    assert len(seen) == 10 and min(seen.values()) > 0.3


def test_rounded_working_is_never_wrong():
    for problem in variants("logistic-model", 40):
        base, row, z, label, _, k = problem.given.values()
        for r in ROUNDINGS:
            for name, s in [("probability", row @ [*z, 1]), ("rescaled", k * row @ [*z, 1])]:
                odds = r(float(base) ** s)
                for plus in (r(1 / (1 + r(float(base) ** -s))), r(odds / (1 + odds))):
                    value = round(float(plus if label > 0 else 1 - plus), 9)
                    assert statuses(problem, **{name: value}) != ["wrong"], (problem.seed, value)


def test_a_mistake_costs_one_part():
    for problem in variants("logistic-model", 12):
        right = {k: np.array(v, float) for k, v in problem.answers.items() if k != "movement"}
        other_class = {name: 1 - problem.answers[name] for name in ("probability", "rescaled")}
        assert statuses(problem, **other_class) == ["wrong", "follows"]
        for slip in (np.negative, lambda line: line + (0, 7)):
            lines = {name: slip(right[name]) for name in ("first", "second")}
            assert statuses(problem, **lines) == ["wrong", "follows"]


def test_a_refutation_gives_the_true_probability_on_the_wrong_line():
    for problem in variants("logistic-model", 12):
        w, b = weights(**problem.given)
        right = {name: np.array(problem.answers[name], float) for name in ("first", "second")}
        for name in right:
            entries = right | {name: right[name] + (1, 0)}
            text = problem.mark({k: typed(each) for k, each in entries.items()}).refutation.text
            x = np.array(re.search(r"x = \((.*?)\)", text)[1].split(","), float)
            shown = float(re.search(r"approx (.*?)\$", text)[1])
            assert name in text and x[1] == entries[name] @ [x[0], 1]
            assert np.isclose(shown, expit(w @ x + b), rtol=1e-4)


def test_the_picture_shows_both_boundaries():
    for problem in variants("logistic-model"):
        (w, b), picture = weights(**problem.given), problem.draft.solved_picture
        assert shows_line(picture, w, b)
        assert np.allclose(expit(paths(picture, "grey") @ w + b), problem.given["p"])
