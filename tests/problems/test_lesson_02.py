import numpy as np
from support.problems import (
    points_of,
    share,
    statuses,
    typed,
    variants,
    verify,
)

from linclass import problems


def test_distance():
    def solve(w, b, z):
        score = w @ z + b
        step, *_ = np.linalg.lstsq(w[None], [-score])  # The shortest step that cancels the score.
        answers = {"score": score, "distance": np.sign(score) * np.hypot(*step), "foot": z + step}
        t = -step[0] / w[0]
        symbols = {"w": w, "w_i": w, "b": b, "z": z, "p": z + step, "t": t}
        return answers | {"norm": np.hypot(*w), "move": t}, symbols | {"f": lambda x: w @ x + b}

    verify("distance", solve)


def test_a_move_from_a_rounded_norm_is_not_wrong():
    for problem in variants("distance", 40):
        w, b, z = problem.given.values()
        t = (w @ z + b) / np.hypot(*w).round(2) ** 2
        for form in ("%.2f", "%#.3g"):
            assert problem.mark_step(3, form % t).parts["move"].status != "wrong"


def test_about_half_of_the_scores_are_negative():
    assert 0.35 < share("distance", lambda problem: problem.answers["score"] < 0) < 0.65


def test_the_distance_and_the_foot_follow_from_a_wrong_score():
    problem = problems.draw("distance", seed=1)
    w, _, z = problem.given.values()
    entries = {"score": 7 * w @ w, "distance": f"7√{w @ w}", "foot": typed(z - 7 * w)}
    result = problem.mark(entries)
    assert [result.parts[name].status for name in entries] == ["wrong", "follows", "follows"]
    assert problem.mark({"score": 0, "distance": 0, "foot": typed(z)}).points == 0


def test_a_wrong_foot_is_refuted_by_a_true_fact():
    for problem in variants("distance", 20):
        w, foot = problem.given["w"], np.array(problem.answers["foot"], int)
        text, (picture,) = problem.mark({"foot": typed(foot + w)}).refutation
        assert f"f(p) = {w @ w} " in text and np.array_equal(points_of(picture)[1], foot + w)
        along = problem.mark({"foot": typed(foot + [-w[1], w[0]])})
        assert "is on the hyperplane, but" in along.refutation.text


def test_a_wrong_norm_costs_one_part():
    for problem in variants("distance", 20):
        w, b, z = problem.given.values()
        f, length = w @ z + b, abs(w).sum()
        entries = {"score": f, "distance": f / length, "foot": z - f / length**2 * w}
        assert statuses(problem, **entries) == ["right", "wrong", "follows"]
