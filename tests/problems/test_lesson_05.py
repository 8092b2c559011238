import numpy as np
from support.problems import share, variants, verify

from linclass import problems

PAIRS = ["01", "02", "03", "12", "13", "23"]


def test_one_vs_one():
    def solve(W, b, z, K):
        scores = W @ z + b
        duels = np.zeros((4, 4), bool)  # Whether the row's class beats the column's.
        duels[np.triu_indices(4, 1)] = scores <= 0
        votes = (duels | np.tril(~duels.T, -1)).sum(axis=1)
        ballots = [j if duels[j, k] else k for j, k in zip(*np.triu_indices(4, 1), strict=True)]
        x = np.array([np.e, np.pi])
        symbols = {"x": x, "x_i": x, "z": z, "K": K}
        symbols |= {f"v_{k}": count for k, count in enumerate(votes)}
        for k, pair in enumerate(PAIRS):
            symbols[f"f_{{{pair}}}"] = lambda x, k=k: W[k] @ x + b[k]
        answers = {"scores": scores, "votes": votes, "winner": votes.argmax()}
        return answers | {"ballots": ballots, "classifiers": len(np.triu_indices(K, 1)[0])}, symbols

    verify("one-vs-one", solve)


def test_tied_votes_and_scores_of_zero_each_come_up_about_half_of_the_time():
    def is_tied(problem):
        votes = problem.answers["votes"]
        return votes.count(max(votes)) > 1

    assert 0.35 < share("one-vs-one", is_tied) < 0.65
    assert 0.35 < share("one-vs-one", lambda problem: 0 in problem.answers["scores"]) < 0.65


def test_the_solution_names_each_vote_and_the_winner():
    for problem in variants("one-vs-one", 50):
        rows = problem.steps[1].working[0].splitlines()[2:]
        for row, (j, k), score in zip(rows, PAIRS, problem.answers["scores"], strict=True):
            assert row.endswith(f"_{k if score > 0 else j}$ |")
        winner = rf"$\mathcal{{C}}_{problem.answers['winner']}$"
        assert f"chooses {winner}" in problem.solution or f"{winner} has the" in problem.solution


def test_the_votes_and_the_winner_follow_from_wrong_scores():
    problem = problems.draw("one-vs-one", seed=1)
    entries = {"scores": [9, -9, 9, 9, 9, -9], "votes": [1, 1, 2, 2], "winner": 2}
    assert problem.mark(entries).points == 3
    assert problem.mark({"scores": [0] * 6, "votes": [3, 2, 1, 0]}).points == 0
    assert problem.mark({"votes": [0] * 4, "winner": 0}).parts["winner"].status != "follows"
