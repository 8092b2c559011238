import numpy as np
from sklearn.metrics import hinge_loss
from support.problems import (
    linear_symbols,
    ringed,
    share,
    shares,
    shows_band,
    solve_dual,
    statuses,
    typed,
    variants,
    verify,
)

from linclass import problems


def test_slacks():
    def solve(X, y, w, b, C):
        scores = (X @ w + b).round(9)
        xi = [hinge_loss(y, scores, sample_weight=only) for only in np.eye(len(y))]
        where = [
            {0: "boundary", 1: "edge"}.get(m, "wrong" if m < 0 else "inside" if m < 1 else "clear")
            for m in y * scores
        ]
        P = w @ w / 2 + C * len(y) * hinge_loss(y, scores)
        symbols = linear_symbols(X, y, w, b) | {r"\xi_i": xi, "C": C, "P": P}
        on_the_way = {"scores": scores, "sums": [np.linalg.norm(w) ** 2, sum(xi)]}
        answers = {"slacks": xi, "where": where, "P": P} | on_the_way
        return answers, symbols | {r"\sum_j \xi_j": sum(xi)}

    verify("slacks", solve)


def test_points_come_up_in_every_place():
    seen = shares("slacks", lambda problem: problem.answers["where"])
    assert len(seen) == 5 and min(seen.values()) > 0.2


def test_places_and_the_objective_follow_from_wrong_slacks():
    problem = problems.draw("slacks", seed=0)
    w, C = problem.given["w"], problem.given["C"]
    where = ["inside", "boundary", "wrong", "wrong", "inside"]
    marked = statuses(problem, slacks=["1/2", 1, 2, 3, "1/2"], where=where, P=w @ w / 2 + 7 * C)
    assert marked == ["wrong", "follows", "follows"]
    assert statuses(problem, slacks=[0] * 5, where=["clear"] * 5, P=w @ w / 2) == ["wrong"] * 3


def test_soft_margin_dual():
    def solve(X, y, alpha, C):
        found, b = solve_dual(X @ X.T, y, C)
        w = (found * y) @ X
        kinds = np.select([found < 1e-6, found > C - 1e-6], ["zero", "bounded"], "free")
        symbols = linear_symbols(X, y, w, b) | {r"\alpha_i": found, "C": C}
        return {"kinds": kinds, "w": w, "b": b}, symbols

    verify("soft-margin-dual", solve)


def test_one_or_two_multipliers_are_bounded_and_some_optima_make_an_error():
    def errs(problem):
        (_, w, b), X, y = problem.answers.values(), problem.given["X"], problem.given["y"]
        return min(y * (X @ w + b)) < -1e-6

    bounded = shares(
        "soft-margin-dual", lambda problem: [problem.answers["kinds"].count("bounded")]
    )
    assert min(bounded[1], bounded[2], share("soft-margin-dual", errs)) > 0.1


def test_an_offset_follows_from_a_wrong_w_only_by_a_free_support_vector():
    problem = problems.draw("soft-margin-dual", seed=0)
    X, y, kinds = problem.given["X"], problem.given["y"], problem.answers["kinds"]
    free, bounded = (y[i] - X[i] @ [7, 30] for i in map(kinds.index, ["free", "bounded"]))
    assert statuses(problem, w=[7, 30], b=free) == ["wrong", "follows"]
    assert statuses(problem, w=[7, 30], b=bounded) == ["wrong", "wrong"]
    assert statuses(problem, w=[0, 0], b=y[kinds.index("free")]) == ["wrong", "wrong"]


def test_a_wrong_offset_is_drawn_with_a_free_support_vector_off_its_edge():
    for problem in variants("soft-margin-dual", 30):
        X, y, (kinds, w, b) = problem.given["X"], problem.given["y"], problem.answers.values()
        text, (picture,) = problem.mark({"w": typed(w), "b": b + 3}).refutation
        (i,) = ringed(picture)
        assert kinds[i] == "free" and shows_band(picture, w, b + 3)
        assert rf"f(x_{i + 1}) = {y[i] * (X[i] @ w + b + 3)} \ne 1" in text


def test_a_wrong_band_through_the_free_support_vectors_fails_stationarity():
    problem = problems.draw("soft-margin-dual", seed=0)
    kinds, w, b = problem.answers.values()
    p, q = problem.given["X"][np.array(kinds) == "free"]
    turn = np.array([q[1] - p[1], p[0] - q[0]])  # It changes the score of neither.
    result = problem.mark({"w": typed(w + turn), "b": b - turn @ p})
    assert "Stationarity fails" in result.refutation.text


def test_a_wrong_w_alone_is_refuted_by_a_true_fact():
    for problem in variants("soft-margin-dual", 30):
        X, y, (kinds, best, _) = problem.given["X"], problem.given["y"], problem.answers.values()
        i, j = np.flatnonzero(np.array(kinds) == "free")
        side = X[j] - X[i]
        assert problem.mark({"w": typed(best)}).refutation is None
        # The first change moves the two scores apart, and the second moves both alike.
        for change, is_off_edge in [(side, True), ([side[1], -side[0]], False)]:
            w = np.add(best, change)
            text, pictures = problem.mark({"w": typed(w)}).refutation
            b = y[i] - w @ X[i]
            assert f"$x_{i + 1}$ on its edge, your $w$ needs $b = {float(b):.5g}$" in text
            fact = rf"f(x_{j + 1}) = {float(y[j] * (w @ X[j] + b)):.5g} \ne 1"
            assert (fact if is_off_edge else "Stationarity fails") in text
            assert shows_band(pictures[0], w, b) if w.any() else not pictures
