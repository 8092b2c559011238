import re

import numpy as np
from matplotlib.path import Path
from support.problems import paths, shares, statuses, typed, variants, verify


def solve(W, b, z, pair):
    """Fit the line through two ties, and try a point on each side of m."""
    (j, k), (third,) = pair, {0, 1, 2} - set(pair)
    m = np.linalg.solve(np.c_[W, -np.ones(3)], -b)[:2]
    x1 = m[0] + np.array([-1, 1])
    ties = [np.linalg.solve([W[j] - W[k], [1, 0]], [b[k] - b[j], each]) for each in x1]
    scores = np.array(ties) @ W.T + b
    a, c = np.polyfit(x1, [x2 for _, x2 in ties], 1)
    u, v = np.polyfit(x1, scores[:, j] - scores[:, third], 1)
    (half,) = np.array(["left", "right"])[scores.argmax(axis=1) != third]
    assert len(set(W @ z + b)) == 3
    answers = {"scores": W @ z + b, "winner": np.argmax(W @ z + b), "line": [a, c]}
    answers |= {"lead": [u, v], "meeting": m, "half": half}
    symbols = {f"f_{i}": lambda x, i=i: W[i] @ x + b[i] for i in range(3)}
    symbols |= {"h": lambda x: (W[j] - W[third]) @ x + b[j] - b[third]}
    symbols |= {"z": z, "m": m, "m_i": m, "a": a, "c": c, "u": u, "v": v}
    anywhere = np.array([np.pi, np.e])
    on_the_line = [np.array([t, a * t + c]) for t in m[0] + np.array([-np.pi, np.pi])]
    return answers, *(symbols | {"x": x, "x_i": x} for x in [anywhere, *on_the_line])


def test_argmax_rule():
    verify("argmax-rule", solve)


def test_every_kind_of_answer_is_drawn():
    def kinds(problem):
        scores = problem.answers["scores"]
        yield from (problem.answers["winner"], problem.answers["half"])
        yield tuple(problem.given["pair"])
        yield "the sign decides" if -min(scores) > max(scores) else "the size decides"

    seen = shares("argmax-rule", kinds)
    assert len(seen) == 10 and min(seen.values()) > 0.2


def test_a_wrong_line_costs_one_part():
    for problem in variants("argmax-rule", 12):
        W, b, _, pair = problem.given.values()
        a, c = np.array(problem.answers["line"], float) + (0, 1)
        (third,) = {0, 1, 2} - set(pair)
        for k in pair:
            m = np.linalg.solve([[-a, 1], W[k] - W[third]], [c, b[third] - b[k]])
            line, meeting = statuses(problem, line=[a, c], meeting=m.round(9))
            assert line == "wrong" and meeting == "follows"


def test_a_refutation_shows_scores_that_differ():
    for problem in variants("argmax-rule", 12):
        right = {name: np.array(problem.answers[name], float) for name in ("line", "meeting")}
        for name, start in [("line", "Your line"), ("meeting", "Your point")]:
            entries = right | {name: right[name] + (1, 0)}
            text = problem.mark({k: typed(each) for k, each in entries.items()}).refutation.text
            x = np.array(re.search(r"x = \((.*?)\)", text)[1].split(","), float)
            shown = {int(k): float(f) for k, f in re.findall(r"f_(\d)\(x\) = (.*?)\$", text)}
            scores = problem.given["W"] @ x + problem.given["b"]
            assert text.startswith(start) and len(set(shown.values())) > 1
            assert all(scores[k] == f for k, f in shown.items())


def test_the_picture_shows_the_regions():
    rng = np.random.default_rng(0)
    for problem in variants("argmax-rule", 24):
        (W, b, _, pair), picture = problem.given.values(), problem.draft.solved_picture
        X = rng.uniform(*np.transpose(picture.view), size=(200, 2))
        tints = [Path(corners) for kind, corners, *_ in picture.shapes if kind == "polygon"]
        names = [at for kind, at, text, *_ in picture.shapes if kind == "label" and "C" in text]
        for k, (tint, at) in enumerate(zip(tints, names, strict=True)):
            assert np.array_equal(tint.contains_points(X), (X @ W.T + b).argmax(axis=1) == k)
            assert np.argmax(W @ at + b) == k
        for scores in paths(picture, "ink")[:, 1] @ W.T + b:
            assert np.isclose(*np.sort(scores)[1:])
        (scores,) = paths(picture, "grey")[:, 1] @ W.T + b
        assert np.isclose(*scores[pair]) and scores.argmax() not in pair
