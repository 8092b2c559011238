from collections import Counter

import numpy as np
from support.problems import (
    share,
    statuses,
    variants,
    verify,
)

from linclass import problems


def test_bayes_posterior():
    def solve(priors, densities):
        """Count a population: of each hundred, so many are in each class and near x."""
        counts = Counter(
            k
            for k, (prior, density) in enumerate(zip(priors, densities, strict=True))
            for _ in range(round(10 * prior))
            for _ in range(round(10 * density))
        )
        posteriors = [count / counts.total() for count in counts.values()]
        (best, most), (_, second) = counts.most_common(2)
        assert most > second and np.isclose(sum(priors), 1)
        symbols = {
            r"P(\mathcal{C}_i)": priors,
            r"p(x \mid \mathcal{C}_i)": densities,
            r"P(\mathcal{C}_i \mid x)": posteriors,
            "p(x)": counts.total() / 100,
        }
        answers = {"denominator": symbols["p(x)"], "posteriors": posteriors, "decision": best + 1}
        return answers | {"numerators": [count / 100 for count in counts.values()]}, symbols

    verify("bayes-posterior", solve)


def test_the_prior_decides_about_half_of_the_time():
    def prior_decides(problem):
        return problem.answers["decision"] != problem.given["densities"].argmax() + 1

    assert 0.35 < share("bayes-posterior", prior_decides) < 0.65


def test_the_posteriors_and_the_decision_follow_from_earlier_parts():
    problem = problems.draw("bayes-posterior", seed=1)
    joint = problem.given["priors"] * problem.given["densities"]
    result = problem.mark({"denominator": "2", "posteriors": joint / 2})
    assert result.parts["posteriors"].status == "follows"
    worst = joint.argmin()
    result = problem.mark({"posteriors": np.eye(len(joint))[worst], "decision": worst + 1})
    assert result.parts["decision"].status == "follows"
    assert "not proportional" in result.refutation.text
    result = problem.mark({"denominator": 0, "posteriors": 0 * joint, "decision": worst + 1})
    assert result.points == 0 and "yours add up to $0$" in result.refutation.text


def test_wrong_numerators_cost_one_part():
    for problem in variants("bayes-posterior", 20):
        priors, densities = problem.given.values()
        misplaced_point = priors * densities * np.r_[10, [1] * (len(priors) - 1)]
        for tops in (densities, misplaced_point):
            total = round(tops.sum(), 9)
            marks = statuses(problem, denominator=total, posteriors=tops / total)
            assert marks == ["wrong", "follows"]
            assert statuses(problem, posteriors=tops / total) == ["wrong"]
