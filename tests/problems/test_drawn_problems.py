"""The problems whose answer is drawn. They share the exact answers that their judges must match."""

import random
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from support import worked
from support.problems import (
    SEEDS,
    any_drawing,
    linear_symbols,
    points_of,
    shows_band,
    solve_dual,
    typed,
    variants,
    verify,
)

from linclass import problems
from linclass_course.problems.bands import fits
from linclass_course.problems.forms.markup import Markup, as_mathml
from linclass_course.problems.forms.svg import svg
from linclass_course.problems.kit.pictures import plot, whole_grid
from linclass_course.problems.kit.writing import Say

pytestmark = pytest.mark.filterwarnings("error")

# Each mark fits an SVM, so a short run takes fewer variants than it does of other problems.
# The first 12 include every kind that is counted, and the first 5 every kind of solution.
IS_LONG = SEEDS >= 100
DRAWN, WORKED = (SEEDS, SEEDS) if IS_LONG else (max(SEEDS // 2, 12), max(SEEDS // 5, 5))

# Whole features that separate what each kernel does.
FEATURES = {
    "square": lambda a, c: (a * a, a * c, c * c),
    "axes": lambda a, c: (a * a, c * c),
    "norms": lambda a, c: (a * a + c * c,),
    "product": lambda a, c: (a * c,),
}


def separable(X, y):
    """By Fourier–Motzkin: whether some w has ⟨w, p − q⟩ > 0 for each positive p and negative q."""
    X, y = np.array(np.array(X).tolist(), object), np.array(y)
    rows = [p - q for p in X[y > 0] for q in X[y < 0]]
    for k in range(X.shape[1]):
        mixed = [u * -v[k] + v * u[k] for u in rows if u[k] > 0 for v in rows if v[k] < 0]
        rows = [u for u in rows if u[k] == 0] + mixed
    return not rows


def widest(X, y):
    """(w₁, w₂, b) in fractions, or None. The band is across a pair of points, or along one."""
    X, y, bands = np.array(X), np.array(y), []
    for (p, a), (q, c) in combinations(zip(X, y, strict=True), 2):
        v = (p - q) if a != c else (p - q)[::-1] * [1, -1]
        for normal in (v, -v) if len(set(y)) == 2 else ():
            low, high = int(max(X[y < 0] @ normal)), int(min(X[y > 0] @ normal))
            if low < high:
                bands.append([Fraction(int(k), high - low) for k in (*2 * normal, -high - low)])
    return min(bands, key=lambda band: band[0] ** 2 + band[1] ** 2, default=None)


def margins(X, y, band):
    return y * (np.array(X).astype(object) @ band[:2] + band[2])


def agrees(X, y, C):
    """Whether multipliers of at most C, on the edges, balance both the forces and their moments."""
    band = widest(X, y)
    along, reach = X.astype(object) @ [-band[1], band[0]], []
    for label in (1, -1):
        places = sorted(along[(y == label) & (margins(X, y, band) == 1)])
        total = (band[0] ** 2 + band[1] ** 2) / 2
        if len(places) * C < total:
            return False
        alpha = [max(0, min(C, total - k * C)) for k in range(len(places))]
        reach.append((np.dot(alpha, places), np.dot(alpha, places[::-1])))
    return max(low for low, _ in reach) <= min(high for _, high in reach)


def fraction(x):
    return Fraction(x).limit_denominator(100)


def band_is_right(Z, labels, v, c, k, lone, sizes):
    band = [Fraction(int(each), k) for each in (*v, -c)]
    if [sum(labels > 0), sum(labels < 0)] != list(sizes) or widest(Z, labels) != band:
        return False
    return sorted(labels[margins(Z, labels, band) == 1] * lone) == [-1, -1, 1]


def idle_is_right(Z, labels, X, y, label, share):
    old, new = widest(X, y), widest([*X, *Z], [*y, label])
    if share == 1:
        return new == old and abs(margins(Z, labels, old)[0]) == 1
    return bool(new) and [each * fraction(share) for each in new[:2]] == old[:2]


def disagreement_is_right(Z, labels, X, y, label, C1, C2):
    X, y = np.vstack([X, Z]), np.append(y, label)
    return separable(X, y) and not agrees(X, y, fraction(C1)) and agrees(X, y, fraction(C2))


def kernel_is_right(Z, labels, X, y, kernel, winner):
    X = np.vstack([X, Z])
    can = {"line": separable(X, y), "kernel": separable([FEATURES[kernel](*x) for x in X], y)}
    return [name for name in can if can[name]] == [winner]


def unclaimed_is_right(Z, labels, W, b, a, wanted):
    return np.array_equal(W @ Z[0] + b > 0, wanted)


def labelling_is_right(Z, labels, X, fixed, label):
    return not separable(Z, labels) and labels[Z.tolist().index(X[fixed].tolist())] == label


IS_RIGHT = {
    "draw-a-band": band_is_right,
    "draw-an-idle-point": idle_is_right,
    "draw-a-disagreement": disagreement_is_right,
    "draw-for-a-kernel": kernel_is_right,
    "draw-an-unclaimed-point": unclaimed_is_right,
    "draw-a-labelling": labelling_is_right,
}


def drawing_of(problem):
    return problem.draft.parts[-1]


def as_arrays(part, drawing):
    labels = np.repeat(part.labels, [len(group) for group in drawing])
    return np.array([point for group in drawing for point in group]), labels


def is_right(problem, drawing):
    part = drawing_of(problem)
    Z, labels = as_arrays(part, drawing)
    is_allowed = len(Z) == part.most and set(map(tuple, Z.tolist())) <= set(part.free_places())
    return is_allowed and bool(IS_RIGHT[problem.name](Z, labels, **problem.given))


def verify_with_example(name, solve):
    """A solution speaks of its example, so `solve` is given that too: its points and labels."""
    parts = map(drawing_of, variants(name, WORKED))
    verify(
        name, lambda **given: solve(*as_arrays(part := next(parts), part.answer), **given), WORKED
    )


def hard_margin(X, y):
    alpha, b = solve_dual(X @ X.T, y)
    return alpha, (alpha * y) @ X, b


def solve_band(Z, labels, v, c, k, lone, sizes):
    band, p = np.array(widest(Z, labels), float), Z[labels == lone][0]
    w, b = band[:2], band[2]
    assert np.allclose(hard_margin(Z, labels)[1], w, atol=1e-4)
    q = p - (w @ p + b + lone) * w / (w @ w)
    rows = [*np.flatnonzero(labels == lone)[:1], *np.flatnonzero(labels != lone)[:2]]
    rows += [i for i in range(len(Z)) if i not in rows]
    symbols = {"v": v, "c": c, "t": np.hypot(*w) / np.hypot(*v), "w": w, "b": b, "p": p, "q": q}
    symbols |= {r"\gamma": 1 / np.hypot(*w), "p_i": Z[rows], "y_i": labels[rows]}
    symbols |= {"f": lambda x: w @ x + b}
    on_lines = [(level - b) * w / (w @ w) for level in (1, -1, 0)]
    answers = {"canonical": [*w, b], "edges": [v @ x for x in on_lines[:2]], "q": q}
    return answers, *(symbols | {"x_i": x} for x in on_lines)


def solve_idle(Z, labels, X, y, label, share):
    (alpha, w, b), z = hard_margin(X, y), Z[0]
    new = np.array(widest([*X, z], [*y, label])[:2], float)
    symbols = {
        r"\alpha_i": alpha,
        "y": label,
        "z": z,
        "z_i": z,
        "q": z - 2 * label * new / (new @ new),
    }
    symbols |= {"r": np.hypot(*w) / np.hypot(*new)}
    return {"w": w, "b": b, "score": w @ z + b}, linear_symbols(X, y, w, b) | symbols


def solve_disagreement(Z, labels, X, y, label, C1, C2):
    (alpha, w, b), z = hard_margin(X, y), Z[0]
    new = np.array(widest([*X, z], [*y, label])[:2], float)
    symbols = {r"\alpha_i": alpha, "C_0": max(alpha), "C_1": C1, "C_2": C2, "z": z}
    symbols |= {r"\delta": 2 / np.hypot(*new), "q": z - 2 * label * new / (new @ new)}
    answers = {"C0": max(alpha), "bounds": [2 / C2, 2 / C1]}
    return answers, *(linear_symbols(X, y, each, b) | symbols for each in (w, new))


def solve_kernel(problem):
    X, y, kernel, winner = problem.given.values()
    X = np.vstack([X, *drawing_of(problem).answer])
    symbols = dict(zip("pqrs", X, strict=True))
    if winner == "line":
        *w, b = map(float, widest(X, y))
        symbols |= {"p'": -X[0], "q'": -X[1], "w": w, "b": b}
        phi = symbols[r"\varphi"] = lambda x: FEATURES[kernel](*x) * np.sqrt([1, 2, 1])
        return {"image": phi(X[0]), "twins": -X[:2].ravel()}, symbols

    def read(name, **known):
        """The solution chooses its u and its f, so they are read from it, and then checked."""
        formula = re.findall(rf"\${name}\(x\) = (.*?)\$", problem.solution)[-1].replace(" ", "")
        return lambda x: worked._Reader(formula, {"x": x, "x_1": x[0], "x_2": x[1]} | known).whole()

    u = read("u")
    f, values = read("f", u=u), np.array([u(x) for x in X])
    sample = np.array([*product(range(3), repeat=2)])
    features = np.array([FEATURES[kernel](*x) for x in sample])
    assert np.allclose(features @ np.linalg.pinv(features) @ [*map(u, sample)], [*map(u, sample)])
    assert min(y * [f(x) for x in X]) > 0
    lifted = np.column_stack([X, np.ones(4)])
    weights = np.linalg.svd(lifted.T)[2][-1] * (y > 0)
    symbols |= {"u": u, "f": f, "x": X[0], "m": weights @ X / sum(weights)}
    bound = min(values[y != y[3]], key=lambda value: abs(value - values[3]))
    return {"values": values[:3], "bound": bound}, symbols


def solve_unclaimed(Z, labels, W, b, a, wanted):
    scores, signs = W @ a + b, np.where(wanted, "yes", "no")
    symbols = {f"f_{k}": lambda x, k=k: W[k] @ x + b[k] for k in range(3)}
    symbols |= {"a": a, "z": Z[0], "x": [np.e, np.pi], "x_i": [np.e, np.pi]}
    return {"scores": scores, "claims": np.flatnonzero(scores > 0), "signs": signs}, symbols


def solve_labelling(Z, labels, X, fixed, label):
    failing = [y for y in product((1, -1), repeat=4) if not separable(X, y)]
    shape = "collinear" if len(failing) == 4 else "inside" if sum(failing[0]) else "convex"
    weights = np.linalg.svd(np.column_stack([X, np.ones(4)]).T)[2][-1].clip(0)
    y = labels[[Z.tolist().index(x) for x in X.tolist()]]
    answers = {"count": 16 - len(failing), "shape": shape, "m": weights @ X / sum(weights)}
    return answers, {"x_i": X, "y_i": y, "m": answers["m"], "N": answers["count"]}


@pytest.mark.parametrize(
    ("name", "solve"),
    [
        ("draw-a-band", solve_band),
        ("draw-an-idle-point", solve_idle),
        ("draw-a-disagreement", solve_disagreement),
        ("draw-an-unclaimed-point", solve_unclaimed),
        ("draw-a-labelling", solve_labelling),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_worked_solution(name, solve):
    verify_with_example(name, solve)


def test_the_worked_solution_of_draw_for_a_kernel():
    drawn = iter(variants("draw-for-a-kernel", WORKED))
    verify("draw-for-a-kernel", lambda **given: solve_kernel(next(drawn)), WORKED)


def near_misses(part):
    """The example with one point moved by one square, or with one label flipped."""
    placed = {
        p: label for label, group in zip(part.labels, part.answer, strict=True) for p in group
    }
    free = set(part.free_places()) - set(placed)
    for point, label in placed.items():
        rest = {p: each for p, each in placed.items() if p != point}
        moves = [(point[0] + i, point[1] + j) for i, j in product((-1, 0, 1), repeat=2)]
        changes = [(p, label) for p in moves if p in free]
        changes += [(point, other) for other in part.labels if other != label]
        for change in changes:
            points = [*rest.items(), change]
            yield tuple(tuple(p for p, each in points if each == c) for c in part.labels)


def all_drawings(problem):
    """All that there are, except for a band: there, the near misses and some at random."""
    part, rng = drawing_of(problem), random.Random(problem.seed)
    places = part.free_places()
    if part.most == 1:
        return [((place,),) for place in places]
    if len(places) == part.most:
        return [
            tuple(tuple(p for p, each in zip(places, y, strict=True) if each == c) for c in (1, -1))
            for y in product((1, -1), repeat=part.most)
        ]
    swapped = [part.answer[::-1], (sum(part.answer, ()), ())]
    return [*near_misses(part), *swapped, *(any_drawing(part, rng) for _ in range(20))]


def judges_rightly(problem, drawings):
    part = drawing_of(problem)
    for drawing in drawings:
        refutation = part.refutation(drawing)
        assert (refutation is None) == is_right(problem, drawing), (problem.seed, drawing)
        if refutation and problem.name != "draw-an-unclaimed-point":
            shown = points_of(refutation.pictures[0]).tolist()
            assert all(point in shown for point in as_arrays(part, drawing)[0].tolist())


@pytest.mark.parametrize("name", IS_RIGHT)
def test_the_judge_is_exact(name):
    """A long run tries every drawing of a variant. A short one has time for a few."""
    for problem in variants(name, DRAWN // 6):
        part, drawings = drawing_of(problem), all_drawings(problem)
        if not IS_LONG:
            drawings = random.Random(0).sample([*near_misses(part), *drawings[::10]], 5)
        assert is_right(problem, part.answer)
        judges_rightly(problem, [part.answer, *drawings])


@pytest.mark.parametrize("name", IS_RIGHT)
def test_guessing_and_remembering_seldom_pass(name):
    drawn, rng = variants(name, DRAWN), random.Random(0)
    guessed = [is_right(p, any_drawing(drawing_of(p), rng)) for p in drawn for _ in range(5)]
    assert np.mean(guessed) < 0.15
    for known in drawn[:3]:
        others = [problem for problem in drawn if problem is not known]
        assert np.mean([is_right(p, drawing_of(known).answer) for p in others]) < 0.25


@pytest.mark.parametrize(
    "name",
    ["draw-an-idle-point", "draw-a-disagreement", "draw-for-a-kernel", "draw-an-unclaimed-point"],
)
def test_a_key_lists_all_the_right_places(name):
    for problem in variants(name, DRAWN // 6):
        listed = re.findall(r"\((-?\d), (-?\d)\)", drawing_of(problem).how_to_check)
        right = [each[0][0] for each in all_drawings(problem) if is_right(problem, each)]
        assert sorted((int(a), int(c)) for a, c in listed) == right, problem.seed


@pytest.mark.parametrize(
    ("name", "kind", "count"),
    [
        ("draw-a-band", lambda p: (p.given["lone"], sum(p.given["sizes"])), 4),
        ("draw-an-idle-point", lambda p: p.given["share"] == 1, 2),
        ("draw-a-disagreement", lambda p: sum(p.given["y"] == p.given["label"]), 2),
        ("draw-for-a-kernel", lambda p: p.given["winner"], 2),
        ("draw-an-unclaimed-point", lambda p: sum(p.given["wanted"]), 2),
        ("draw-a-labelling", lambda p: p.steps[0].answer, 3),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_variants_differ(name, kind, count):
    drawn = variants(name, DRAWN)
    seen = Counter(map(kind, drawn))
    assert len(seen) == count and min(seen.values()) > 0.3 * len(drawn) / count
    assert len({repr(each.given) for each in drawn}) > min(0.9 * len(drawn), 200)


def test_clarabel_sees_the_same_disagreements():
    for problem in variants("draw-a-disagreement", DRAWN // 8):
        given, part = problem.given, drawing_of(problem)
        for drawing in [part.answer, *near_misses(part)]:
            X, y = np.vstack([given["X"], *drawing]), np.append(given["y"], given["label"])
            for C in (given["C1"], given["C2"]) if separable(X, y) else ():
                w = (solve_dual(X @ X.T, y, C)[0] * y) @ X
                is_same = np.allclose(w, np.array(widest(X, y)[:2], float), atol=1e-4)
                assert is_same == agrees(X, y, fraction(C)), (problem.seed, drawing)


def test_a_fit_is_exact_on_crowded_points():
    """On so small a grid, points are often in a line, on an edge, or on a side of a hull."""
    rng, places = random.Random(0), [*product(range(-1, 3), repeat=2)]
    for _ in range(2 * DRAWN):
        X = np.array(rng.sample(places, rng.randint(2, 5)))
        y = np.array([1, -1, *rng.choices((1, -1), k=len(X) - 2)])
        found = fits.fit(X, y)
        assert ([*found.w, found.b] if found.gap else None) == widest(X, y)
        assert bool(found.gap) == separable(X, y)
        assert (
            min(found.weights) >= 0 and sum(found.weights[y > 0]) == sum(found.weights[y < 0]) == 1
        )
        assert found.gap or not any((found.weights * y) @ X)


def test_a_fit_does_not_trust_a_wrong_guess():
    X, y = [(0, 0), (2, 0), (1, 2), (5, 5)], [-1, -1, 1, 1]
    for guess in ([0, 3], [0, 1], [0, 1, 2, 3]):
        found = fits.closest(X, y, first=guess)
        assert [*found.w, found.b] == [0, 1, -1] and found.on_edges == [0, 1, 2]


@pytest.mark.parametrize("name", IS_RIGHT)
def test_a_refutation_is_translated_and_shows_no_tex(name):
    markup = Markup(as_mathml)
    for english in variants(name, DRAWN // 12):
        italian, part = problems.draw(name, english.seed, "it"), drawing_of(english)
        for drawing in [*near_misses(part)][:2]:
            first, second = (p.mark({part.name: typed(drawing)}) for p in (english, italian))
            assert first.points == second.points
            assert first.points or first.refutation.text != second.refutation.text
            assert "$" not in markup.outcome(second, italian.say)


@pytest.mark.parametrize(
    ("triangles", "circles", "reason"),
    [
        ([(-1, 3)], [(-2, -1), (-4, 3), (-4, 0)], None),
        ([(0, 1)], [(-2, -1), (-4, 3), (-3, -4)], None),
        ([(-1, 3), (-2, -1), (-4, 3), (-4, 0)], [], "four triangles and no circles"),
        ([(0, 0)], [(-1, -1), (1, 1), (2, 2)], "$(0, 0)$ lies in both"),
        ([(-1, 3)], [(-2, -1), (-3, 1), (-4, 0)], "this one is wider"),
        ([(-3, 1)], [(-1, 3), (0, 1), (4, 4)], "change sides"),
        ([(-1, 2)], [(-1, -2), (-3, 2), (-4, 0)], r"width $\frac{4\sqrt{5}}{5}$"),
        ([(-1, 3)], [(-2, -1), (-4, 3), (-3, 1)], "hold one triangle and three circles"),
    ],
)
def test_a_wrong_band_is_told_why(triangles, circles, reason):
    """The line is 2x₁ + x₂ = −2, with its edges at 1 and −5."""
    problem = variants("draw-a-band")[0]
    result = problem.mark({"points": typed((triangles, circles))})
    assert result.points == (0 if reason else 4)
    assert not reason or reason in result.refutation.text
    if reason and (band := widest(*as_arrays(drawing_of(problem), (triangles, circles)))):
        assert shows_band(result.refutation.pictures[0], band[:2], band[2])


@pytest.mark.parametrize("form", ["%.2f", "%#.3g"])
def test_rounded_right_working_is_never_wrong(form):
    def r(x):
        return np.char.mod(form, np.asarray(x, float) * 1.0000001).astype(float)

    def check(problem, **values):
        result = problem.mark({k: np.char.mod(form, x).tolist() for k, x in values.items()})
        assert all(result.parts[k].status != "wrong" for k in values), (problem, values)

    for problem in variants("draw-a-band", DRAWN):
        v, c, k, *_ = problem.given.values()
        t = r(1 / r(r(k / np.hypot(*v)) * r(np.hypot(*v))))
        check(problem, canonical=t * np.append(v, -c))
    for problem in variants("draw-an-idle-point", DRAWN):
        X, y, *_ = problem.given.values()
        alpha = hard_margin(X, y)[0].round(9)
        w = r((r(alpha) * y) @ X)
        check(problem, w=w, b=1 - w @ X[np.argmax(alpha * y)])
    for problem in variants("draw-a-disagreement", DRAWN):
        w = r(widest(problem.given["X"], problem.given["y"])[:2])
        check(problem, C0=sum(r(w**2)) / 2)


def test_a_name_on_a_grid_stays_in_view_and_off_a_line():
    picture = plot("", [(4, 4), (0, 0)], [1, 1], "ab", ([1, -1], 0), on=whole_grid(Say("en")))
    corner, on_line = (shape[3] for shape in picture.shapes if shape[0] == "label")
    assert corner[0] < 12 and corner[1] < 8 and on_line[0] * on_line[1] < 0


def test_a_curve_is_painted_where_its_score_is_zero():
    picture = plot(
        "", [(0, 0)], [1], on=whole_grid(Say("en")), curve=lambda Z: (Z**2).sum(axis=1) - 4
    )
    (moves,) = re.findall(r'd="([^"]*)"[^>]*linecap', svg(picture))
    ends = (np.array(re.findall(r"([\d.]+) ([\d.]+)", moves), float) - 140) * 9.4 / 280
    assert np.allclose(np.hypot(*ends.T), 2, atol=0.01)
    assert np.diff(np.sort(np.arctan2(*ends.T))).max() < 0.1
