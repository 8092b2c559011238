import numpy as np
from scipy.linalg import null_space
from support.problems import shares, variants, verify
from support.worked import check


def phi(x):
    return np.array([x[0], x[1], x[0] ** 2, x[0] * x[1], x[1] ** 2])


def solve(curve, point, size, side, z):
    """Fit the one conic through points of the curve, and orient it by a point beside it."""
    t = np.arange(-3, 4) + 0.3
    if curve == "circle":
        on, beside = point + size * np.c_[np.cos(t), np.sin(t)], point + [2 * size, 0]
    else:
        on, beside = point + np.c_[t, size * t**2], point + [0, 1]
    (pair,) = null_space([[*phi(x), 1] for x in on], rcond=1e-9).T
    g = pair / pair[2 if curve == "circle" else 1]  # The first step gives x₁², or x₂, the weight 1.
    pair *= side * np.sign(pair @ [*phi(beside), 1]) / abs(pair[2])
    w, b = pair[:5].round(6), pair[5].round(6)
    score = w @ phi(z) + b
    symbols = {"w": w, "w_i": w, "b": b, "z": z, "z_i": z, "c": point, "c_i": point, "r": size}
    symbols |= {r"\varphi": phi, "f": lambda x: w @ phi(x) + b, "g": lambda x: g @ [*phi(x), 1]}
    answers = {"w": w, "b": b, "score": score, "label": 1 if score > 0 else -1}
    answers |= {"side": np.sign(pair @ g), "features": phi(z)}
    return answers, *(symbols | {"x": x, "x_i": x} for x in (on[0], np.array([np.e, np.pi])))


def test_quadratic_discriminant():
    verify("quadratic-discriminant", solve)


def test_the_solution_holds_off_the_curve_where_a_wrong_sign_would_show():
    for problem in variants("quadratic-discriminant", 20):
        *_, off_the_curve = solve(**problem.given)
        check(problem.solution, off_the_curve)


def test_each_curve_side_and_sign_of_the_score_comes_up():
    def kinds(problem):
        return [(problem.given["curve"], problem.given["side"]), np.sign(problem.answers["score"])]

    seen = shares("quadratic-discriminant", kinds)
    assert len(seen) == 7 and min(seen.values()) > 0.1


def test_the_statement_names_the_positive_side():
    words = {"circle": {-1: "inside", 1: "outside"}, "parabola": {-1: "below", 1: "above"}}
    for problem in variants("quadratic-discriminant", 30):
        where = words[problem.given["curve"]][problem.given["side"]]
        assert f"$+1$ strictly {where}" in problem.statement


def test_the_opposite_sign_loses_one_part():
    for problem in variants("quadratic-discriminant", 30):
        w, b, score, _ = problem.answers.values()
        entries = {"w": [-each for each in w], "b": -b, "score": -score}
        assert problem.mark(entries | {"label": "+1" if score < 0 else "-1"}).points == 4
        zeros = problem.mark({"w": [0] * 5, "b": 0, "score": 0, "label": -1})
        assert "follows" not in {part.status for part in zeros.parts.values()}
