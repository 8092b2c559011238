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


def test_projection():
    def solve(u, v):
        (t,), *_ = np.linalg.lstsq(u[:, None], v)
        p, s = t * u, np.sign(t) * np.linalg.norm(t * u)
        answers = {"inner": np.dot(u, v), "norm": np.hypot(*u), "scalar": s, "vector": p}
        return answers | {"multiple": t}, {"u": u, "v": v, "s": s, "p": p, "t": t}

    verify("projection", solve)


def test_a_multiple_from_a_rounded_norm_is_not_wrong():
    for problem in variants("projection", 40):
        u, v = problem.given.values()
        t = u @ v / np.hypot(*u).round(2) ** 2
        for form in ("%.2f", "%#.3g"):
            assert problem.mark_step(3, form % t).parts["multiple"].status != "wrong"


def test_about_half_of_the_projections_are_negative():
    assert 0.35 < share("projection", lambda problem: problem.answers["inner"] < 0) < 0.65


def test_projections_follow_from_a_wrong_norm():
    problem = problems.draw("projection", seed=1)
    u, inner = problem.given["u"], problem.answers["inner"]
    entries = {"norm": "20", "scalar": inner / 20, "vector": [inner / 400 * int(k) for k in u]}
    result = problem.mark(entries)
    assert [result.parts[name].status for name in entries] == ["wrong", "follows", "follows"]
    assert problem.mark({"inner": 0, "norm": 1, "scalar": 0, "vector": [0, 0]}).points == 0


def test_a_wrong_projection_is_refuted_by_a_true_fact():
    for problem in variants("projection", 20):
        u, v, p = *problem.given.values(), np.array(problem.answers["vector"])
        text, (picture,) = problem.mark({"vector": typed(p + u)}).refutation
        assert f"= {-u @ u} " in text and np.allclose(points_of(picture)[-1], (p + u).astype(float))
        assert "not a multiple" in problem.mark({"vector": typed(v)}).refutation.text


def test_projecting_the_wrong_way_round_costs_one_part():
    for problem in variants("projection", 20):
        u, v = problem.given.values()
        s, p = u @ v / np.linalg.norm(v), u @ v / (v @ v) * v
        assert statuses(problem, scalar=s, vector=p) == ["wrong", "follows"]
        assert statuses(problem, vector=p) == ["wrong"]
