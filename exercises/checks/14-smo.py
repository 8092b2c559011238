"""Sheet 14: the parts of SMO in the signed multipliers β = yα, and then the whole of it."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from linclass import duality, kernels
from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector, close
from linclass.exercises.sampling import (
    SIZES,
    number,
    numbers,
    signs,
)
from linclass.solvers import smo

LESSON = "14-smo"

# The points 0, 1 and 3 of the number line, labelled −1, +1 and +1, with C = 1.
GRAM = [[0, 0, 0], [0, 1, 3], [0, 3, 9]]
START = dict(beta=[0, 0, 0], gradient=[-1, 1, 1], low=[-1, 0, 0], high=[0, 1, 1])


def _linear(points: list[list[float]]) -> Matrix:
    X = np.array(points, float)
    return X @ X.T


def _state(points: list[list[float]], labels: list[float], C: float, beta: list[float]) -> Case:
    """(G, β, gradient, low, high) for these points, with the linear kernel."""
    G, y = _linear(points), np.array(labels, float)
    return G, beta, y - G @ beta, *smo.box(y, C)


def _problems(rng: Generator) -> Iterator[Case]:
    """(G, y, C, tol), with linear and RBF kernels in turn.

    Adding the identity keeps SMO from zigzagging, so these need far fewer steps than the last
    fixed case. That one alone decides whether a limit on the steps is too low.
    """
    for k, (n, d) in enumerate(((4, 2), (5, 3), (8, 4), (12, 3))):
        X = numbers(rng, n, d, reach=1)
        G = kernels.rbf(X, X) if k % 2 else X @ X.T
        yield G + np.eye(n), signs(rng, n), abs(number(rng)), 0.001


def _states(rng: Generator) -> Iterator[Case]:
    """(G, β, gradient, low, high) on the way up: feasible, with at least one violating pair."""
    for n in (3, 4, 5, 6, 8, 8):
        while True:
            X, y = numbers(rng, n, 2, reach=2), signs(rng, n)
            G, beta, (low, high) = X @ X.T, np.zeros(n), smo.box(y, 1.0)
            for _ in range(n // 2):
                i, j = rng.choice(np.flatnonzero(y > 0)), rng.choice(np.flatnonzero(y < 0))
                smo.move_pair(beta, i, j, rng.choice([0.25, 1]), low, high)
            if smo.violation(beta, y - G @ beta, low, high) > 0 and len(np.unique(X, axis=0)) == n:
                yield G, beta, y - G @ beta, low, high
                break


def _steps(rng: Generator) -> Iterator[Case]:
    for state in _states(rng):
        yield *_best_pair(*state), *state


def _moved(i: int, j: int, t: float, G: Matrix, beta: Vector, gradient: Vector) -> Case:
    move = t * (np.eye(len(beta))[i] - np.eye(len(beta))[j])
    return beta + move, gradient - G @ move


def _step(
    i: int, j: int, G: Matrix, beta: Vector, gradient: Vector, low: Vector, high: Vector
) -> Case:
    peak = (gradient[i] - gradient[j]) / smo.curvatures(G)[i, j]
    return _moved(i, j, smo.move_pair(beta.copy(), i, j, peak, low, high), G, beta, gradient)


def _step_with_plus(
    i: int, j: int, G: Matrix, beta: Vector, gradient: Vector, low: Vector, high: Vector
) -> Case:
    """The step with η = Gᵢᵢ + Gⱼⱼ + 2Gᵢⱼ."""
    peak = (gradient[i] - gradient[j]) / max(G[i, i] + G[j, j] + 2 * G[i, j], 1e-12)
    return _moved(i, j, smo.move_pair(beta.copy(), i, j, peak, low, high), G, beta, gradient)


def _best_pair(G: Matrix, beta: Vector, gradient: Vector, low: Vector, high: Vector) -> Case:
    return smo.choose_pair(beta, gradient, smo.curvatures(G), low, high, 0) or ()


def _in_subset(which: str, name: str, hint: str) -> Mistake:
    """The slip `values[allowed].argmax()`, in the search for "i", for "j" or for both, "ij"."""

    def best(index: str, values: Vector, allowed: np.ndarray) -> int:
        if index in which and allowed.any():
            return int(values[allowed].argmax())
        return int(np.where(allowed, values, -np.inf).argmax())

    def pair(G: Matrix, beta: Vector, gradient: Vector, low: Vector, high: Vector) -> Case:
        i = best("i", gradient, beta < high)
        slope = gradient[i] - gradient
        return i, best("j", slope**2 / smo.curvatures(G)[i], (beta > low) & (slope > 0))

    advice = "If allowed is True for those points, use np.flatnonzero(allowed)[position]."
    return Mistake(name, f"{hint} {advice}", pair)


def _not_best_pair(
    got: Vector, G: Matrix, beta: Vector, gradient: Vector, low: Vector, high: Vector
) -> str | None:
    if not np.isin(got, range(len(G))).all():
        return f"The points are numbered from 0 to {len(G) - 1}."
    i, j = map(int, got)
    if beta[i] >= high[i] or beta[j] <= low[j]:
        return "Your pair cannot move."
    if not close(gradient[i], gradient[beta < high].max()):
        return "Another point that can rise has a larger gradient than your i."
    roots = (gradient[i] - gradient) / np.sqrt(smo.curvatures(G)[i])  # The gain is half the square.
    return None if close(roots[j], roots[beta > low].max()) else "Another j gains more than yours."


def _endings(rng: Generator) -> Iterator[Case]:
    """With and without free points."""
    for n in (4, 5, 6, 7, 8, 9):
        low, high = smo.box(np.append([-1, 1], rng.choice([-1.0, 1], n - 2)), 1.0)
        place = np.append([0, 1], rng.choice([0, 1], n - 2)) / 1
        place[2::3] = 0.5 if n % 2 else 1
        yield low + place, number(rng) + (2 * place - 1) * abs(numbers(rng, n)), low, high


def _bias(beta: Vector, gradient: Vector, low: Vector, high: Vector) -> float:
    if (free := (low < beta) & (beta < high)).any():
        return float(gradient[free].mean())
    return float(gradient[beta < high].max() + gradient[beta > low].min()) / 2


def _solution(G: Matrix, y: Vector, C: float, tol: float) -> tuple[Vector, float]:
    found = smo.solve(G, y, C, tol)
    return found.alpha, found.b


def _not_feasible(alpha: Vector, y: Vector, C: float) -> str | None:
    if alpha.min() < -1e-9 or alpha.max() > C + 1e-9:
        return "One of your multipliers is outside its box, from 0 to C."
    if not close(alpha @ y, 0):
        return f"Your multipliers break the equality constraint: Σ αᵢyᵢ = {alpha @ y:.7g}."
    return None


def _can_climb(alpha: Vector, G: Matrix, y: Vector, C: float, tol: float) -> bool:
    """Whether α is feasible, and some pair is still violating."""
    if _not_feasible(alpha, y, C):
        return False
    low, high = _limits(alpha, G, y, C)
    return low - high > 2 * tol


def _not_solved(got: Case, G: Matrix, y: Vector, C: float, tol: float) -> str | None:
    alpha, b = got
    if problem := _not_feasible(alpha, y, C):
        return problem
    low, high = _limits(alpha, G, y, C)
    if _can_climb(alpha, G, y, C, tol):
        return f"Your α is not optimal: the violation is still {low - high:.4g}."
    return None if low - 2 * tol <= b <= high + 2 * tol else "Your α is optimal, but your b is not."


def _limits(alpha: Vector, G: Matrix, y: Vector, C: float) -> tuple[float, float]:
    """The limits on b, with a multiplier that is within rounding of a wall counted as on it."""
    return duality.bias_interval(
        np.select([alpha < 1e-9, alpha > C - 1e-9], [0, C], alpha), G, y, C
    )


box_ends = Exercise(
    "box_ends",
    points=1,
    example=dict(y=[-1, 1, 1], C=2),
    fixed=[([1, -1, 1, -1], 0.25)],
    draw=lambda rng: ((signs(rng, n), abs(number(rng))) for n, _ in SIZES[1:]),
    answer=smo.box,
    section=(LESSON, "Why two at a time"),
    hint="αᵢ runs from 0 to C. Which values does βᵢ = yᵢαᵢ take if yᵢ = +1, and which if yᵢ = −1?",
    more_hints=(
        "The box is [0, C] where yᵢ = +1, and [−C, 0] where yᵢ = −1. "
        "So its ends are always 0 and Cyᵢ, with the smaller one first.",
        "np.minimum(0, v) and np.maximum(0, v) compare each entry of v with 0.",
    ),
    mistakes=(
        Mistake(
            "unsigned",
            "You returned the box of αᵢ. Where yᵢ = −1, βᵢ = −αᵢ runs from −C to 0.",
            lambda y, C: smo.box(y**2, C),
        ),
        Mistake(
            "ends-not-sorted",
            "You returned (0, Cyᵢ) for every point. "
            "Where yᵢ = −1, the lower end is −C and the upper end is 0.",
            lambda y, C: (0 * y, C * y),
        ),
    ),
)

pair_step = Exercise(
    "pair_step",
    points=2,
    example=dict(i=1, j=0, G=GRAM, **START),
    fixed=[
        # These stop at the peak, at i's wall and at j's wall.
        (2, 0, GRAM, *START.values()),
        (1, 0, GRAM, [-0.5, 0.75, -0.25], [-1, 1, -1], [-1, 0, -1], [0, 1, 0]),
        (1, 0, GRAM, [-0.75, 0.5, 0.25], [-1, -0.25, -2.75], START["low"], START["high"]),
        # So do these, with i and j in other rows, and with β away from 0.
        (2, 1, *_state([[2, -1], [1, 2], [-2, -1]], [1, -1, -1], 2, [1.5, 0, -1.5])),
        (0, 2, *_state([[2, 2], [2, -2], [-1, 1]], [-1, -1, 1], 2, [-1, -1, 2])),
        (0, 2, *_state([[2, 0], [0, 1], [-1, -2]], [-1, 1, 1], 2, [-2, 1, 1])),
        # η is between 0 and 1, and both gradients are negative.
        (0, 2, *_state([[1, 0.5], [0, 0], [0.5, 1]], [1, -1, 1], 2, [0, -1.5, 1.5])),
        (1, 0, [[1, 1], [1, 1]], [0, 0], [-1, 1], [-3, 0], [0, 3]),  # η = 0
    ],
    draw=_steps,
    answer=_step,
    section=(LESSON, "One step"),
    hint="One number, t, decides the whole step. "
    "Which entries of β does it change, and which entries of the gradient?",
    more_hints=(
        "Find η, and then t, from the old β and the old gradient. "
        "Only βᵢ and βⱼ change, but the same t can change every gₖ.",
        "beta.copy() gives an array that is safe to change. "
        "G[i] - G[j] holds Gᵢₖ − Gⱼₖ for every k.",
    ),
    mistakes=(
        Mistake(
            "not-clipped",
            "You used t = (gᵢ − gⱼ) / η even when that leaves the box. "
            "Take the smallest of the three numbers in the formula for t.",
            lambda i, j, G, beta, g, low, high: _step(
                i, j, G, beta, g, low - np.inf, high + np.inf
            ),
        ),
        Mistake(
            "gradient-not-updated",
            "Your β is right, but you returned the old gradient. Every entry of it can change.",
            lambda i, j, G, beta, g, *box: (_step(i, j, G, beta, g, *box)[0], g),
        ),
        Mistake(
            "gradient-sign",
            "You added t(Gᵢₖ − Gⱼₖ) to each gₖ. Since g = y − Gβ, it must be subtracted.",
            lambda i, j, G, beta, g, *box: (
                _step(i, j, G, beta, g, *box)[0],
                2 * g - _step(i, j, G, beta, g, *box)[1],
            ),
        ),
        Mistake(
            "curvature-sign",
            "You added 2Gᵢⱼ. η is a squared distance, Gᵢᵢ + Gⱼⱼ − 2Gᵢⱼ.",
            _step_with_plus,
        ),
        Mistake(
            "outside-box",
            "One of your multipliers is outside its box. "
            "Does your t respect both bounds, highᵢ − βᵢ and βⱼ − lowⱼ?",
            when=lambda got, i, j, G, beta, g, low, high: any(
                (got[0] < low - 1e-9) | (got[0] > high + 1e-9)
            ),
        ),
    ),
)

choose_pair = Exercise(
    "choose_pair",
    points=2,
    example=dict(
        G=[[1, 0, 0], [0, 9, 0], [0, 0, 1]],
        beta=[0, 0, 0],
        gradient=[1, -1, -1],
        low=[0, -1, -1],
        high=[1, 0, 0],
    ),
    fixed=[
        # A better-looking i is stuck at its wall. As a j it has the largest gain, but no clash.
        (np.eye(4), [1, -1, 0, 0], [4, 0, 1, -1], [0, -1, 0, -1], [1, 0, 1, 0]),
        # A better-looking j is stuck at its wall.
        (np.eye(4), [1, -1, 0, 0], [0, -3, 1, -1], [0, -1, 0, -1], [1, 0, 1, 0]),
        (np.eye(4), [0, 0, 0, 0], [1, -3, -2, -1], [0, 0, -1, -1], [1, 1, 0, 0]),
        (np.diag([1.0, 9, 1]), [0, 0, 0], [1, -2, -1], [0, -1, -1], [1, 0, 0]),
        # Between them, these make every term of the gain matter.
        _state([[1, 0], [-1, 0], [1, 2]], [1, -1, 1], 2, [1, -1.5, 0.5]),
        _state([[2, 0], [2, 2], [1, -1]], [-1, 1, 1], 2, [-1.5, 1.5, 0]),
        _state([[2, 1], [0, 0], [1, 2]], [-1, 1, -1], 2, [0, 2, -2]),
        # Every slope is small, and the only gradient below gᵢ is not negative.
        _state([[1, 1], [-1, 0], [2, 0]], [-1, 1, -1], 0.5, [-0.5, 0.5, 0]),
        # Two points are equal, so η = 0.
        (_linear([[1, 0], [2, 1], [2, 1]]), [0, 0, 0], [-1, -1, 1], [-1, -1, 0], [0, 0, 1]),
        # A gentle slope wins, by an η far below 1.
        (np.diag([1, 0.0625, 0]), [0, 0, 0], [-1, 0, 1], [-1, -1, 0], [0, 0, 1]),
    ],
    draw=_states,
    answer=_best_pair,
    fault=_not_best_pair,
    section=(LESSON, "Which pair?"),
    hint="There are two searches: first for i, and then for j. "
    "Which points are allowed in each search?",
    more_hints=(
        "For i, the points with βᵢ < highᵢ are allowed. For j, those with βⱼ > lowⱼ and gⱼ < "
        "gᵢ are allowed, and each has its own η = Gᵢᵢ + Gⱼⱼ − 2Gᵢⱼ.",
        "If the array allowed is True for the allowed points, np.where(allowed, values, "
        "-np.inf).argmax() is the number of the best one. eta = G[i, i] + G.diagonal() - 2 * G[i] "
        "holds η for every j. It is 0 at j = i, so divide by np.maximum(eta, 1e-12).",
    ),
    mistakes=(
        Mistake(
            "cannot-rise",
            "Your i is at its upper end, so it cannot rise. "
            "Did you choose only among the points with β < high?",
            when=lambda got, G, beta, g, low, high: got[0] in np.flatnonzero(beta >= high),
        ),
        Mistake(
            "cannot-fall",
            "Your j is at its lower end, so it cannot fall. "
            "Did you choose only among the points with β > low?",
            when=lambda got, G, beta, g, low, high: got[1] in np.flatnonzero(beta <= low),
        ),
        Mistake(
            "no-clash",
            "Your j does not have gⱼ < gᵢ. Did you test this? "
            "The gain alone does not show it, because a square is never negative.",
            when=lambda got, G, beta, g, low, high: (
                np.isin(got, range(len(g))).all() and g[int(got[1])] >= g[int(got[0])]
            ),
        ),
        Mistake(
            "steepest-pair",
            "You chose the j with the largest slope gᵢ − gⱼ. "
            "For the gain, divide the squared slope by 2η, which depends on j.",
            lambda G, beta, g, low, high: (
                np.where(beta < high, g, -np.inf).argmax(),
                np.where(beta > low, g, np.inf).argmin(),
            ),
        ),
        _in_subset(
            "i",
            "i-in-subset",
            "Your i is a position among the allowed points, not among all the points.",
        ),
        _in_subset(
            "j",
            "j-in-subset",
            "Your j is a position among the allowed points, not among all the points.",
        ),
        _in_subset(
            "ij",
            "both-in-subsets",
            "Your i and j are positions among the allowed points, not among all the points.",
        ),
    ),
)

smo_bias = Exercise(
    "smo_bias",
    points=2,
    example=dict(
        beta=[-0.5, 1, -0.5, 0], gradient=[-2, 3, -2, -4], low=[-1, 0, -1, 0], high=[0, 1, 0, 1]
    ),
    fixed=[
        ([-0.1, 0.1], [-1, 0.9], [-0.1, 0], [0, 0.1]),
        # The free points agree only to a tolerance.
        ([-0.5, 0.25, 0.25], [1, 1, 1.09], [-1, 0, 0], [0, 1, 1]),
        ([-2, 1.25, 1.5, -0.75], [-4, -1.5, -1.51, -1.55], [-2, 0, 0, -2], [0, 2, 2, 0]),
        # No point is free. The interval is set by the points with β = 0, and then by the others.
        ([0, 2, -2, 0, 0], [1.5, 6, 0.5, 4, 9], [0, 0, -2, -2, -2], [2, 2, 0, 0, 0]),
        ([2, 0, 0, -2], [-1.5, -0.5, -7, -3], [0, -2, 0, -2], [2, 0, 2, 0]),
    ],
    draw=_endings,
    answer=_bias,
    section=(LESSON, "When to stop, and what $b$ is"),
    hint="There are two situations: some point is free, or none is. "
    "How do β, low and high show that a point is free?",
    more_hints=(
        "A point is free if lowᵢ < βᵢ < highᵢ, and b is the mean of gᵢ over these points. If "
        "there are none, b is halfway between the largest gᵢ with βᵢ < highᵢ and the smallest gⱼ "
        "with βⱼ > lowⱼ.",
        "With free = (low < beta) & (beta < high), free.any() says whether some point is "
        "free. gradient[beta < high].max() is the lower end of the interval.",
    ),
    mistakes=(
        Mistake(
            "bounded-included",
            "You averaged over all the support vectors. Only a free one must lie on its edge.",
            lambda beta, g, low, high: g[beta != 0].mean(),
        ),
        Mistake(
            "no-free-point",
            "No point is free here, and you returned NaN. Did you take the mean of an empty "
            "array? This case needs the middle of the interval.",
            when=lambda got, beta, g, low, high: (
                np.isnan(got) and not any((low < beta) & (beta < high))
            ),
        ),
        Mistake(
            "always-midpoint",
            "You took the middle of the interval. If any point is free, take the mean over those.",
            lambda beta, g, low, high: (g[beta < high].max() + g[beta > low].min()) / 2,
        ),
        Mistake(
            "negated",
            "You returned −b. At a free point, the gradient is b itself.",
            lambda *case: -_bias(*case),
        ),
    ),
)

train_svm = Exercise(
    "train_svm",
    points=3,
    example=dict(G=[[1, 3], [3, 9]], y=[-1, 1], C=10, tol=0.001),
    fixed=[
        ([[4, 4], [4, 4]], [1, -1], 3, 0.001),  # Two equal points, so η = 0.
        # No point is free, and the gradients of the last pair do not give b.
        (_linear([[1, 3], [1, 2], [-2, 2]]), [1, -1, -1], 0.25, 0.001),
        (_linear([[-1, 3], [2, 2], [2, 3], [3, 0]]), [1, 1, 1, -1], 0.25, 0.001),
        # Each class has a free point and a bounded one.
        (_linear([[2, -2], [3, -1], [-2, -1], [3, -2]]), [1, 1, -1, -1], 2, 0.001),
        # SMO zigzags here, for about 250 steps however it chooses among equals.
        (_linear([[1, 2], [0, 1], [-3, -3], [3, 3]]), [1, 1, -1, -1], 10, 1e-5),
    ],
    draw=_problems,
    answer=_solution,
    fault=_not_solved,
    section=(LESSON, "Which pair?"),
    hint="SMO updates two arrays at every step: β and the gradient g = y − Gβ. "
    "What are they at the start?",
    more_hints=(
        "Find the box, and start from β = 0 and g = y. In each round, stop if V ≤ tol, or else "
        "choose a pair and make a step. At the end, find b and αᵢ = yᵢβᵢ.",
        "V is gradient[beta < high].max() - gradient[beta > low].min(). "
        "The two arrays that pair_step returns are the next beta and gradient.",
    ),
    mistakes=(
        Mistake(
            "signed",
            "Your first array becomes right when it is multiplied by the labels. "
            "Did you return β in place of α?",
            when=lambda got, G, y, *rest: not _not_solved((got[0] * y, got[1]), G, y, *rest),
        ),
        Mistake(
            "bias-negated",
            "Your α is right, and your b would be right with the opposite sign. "
            "Did you take the score to be Σ βᵢk(xᵢ, x) − b? In this book, b is added.",
            when=lambda got, *case: not _not_solved((got[0], -got[1]), *case),
        ),
        Mistake(
            "stopped-early",
            "Your α is feasible, but not optimal. The loop may have stopped before V ≤ tol, or "
            "it may not use both of the arrays that pair_step returns.",
            when=lambda got, *case: _can_climb(got[0], *case),
        ),
    ),
)

EXERCISES = (box_ends, pair_step, choose_pair, smo_bias, train_svm)
