"""Assignment A2: uncertain points, a warm start, a segment, active constraints and a new dual."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector
from linclass.exercises.sampling import SIZES, labelled, number, numbers, signs
from linclass.geometry import norm, unit


def _margins(w: Vector, b: float, X: Matrix, y: Vector) -> Vector:
    return y * (X @ w + b)


def _clear_of(least: float, w: Vector, b: float, X: Matrix, y: Vector) -> Matrix:
    """The points, moved until each has a functional margin above this one."""
    while (near := _margins(w, b, X, y) <= least).any():
        X = X + np.outer(near * y, np.sign(w) / 2)
    return X


def _uncertain(rng: Generator) -> Iterator[Case]:
    for w, b, X, y in labelled(rng):
        E = rng.integers(0, 7, X.shape) / 4
        yield w, b, _clear_of(0.25 + norm(w) * max(map(norm, E)), w, b, X, y), y, E


def _divided(w: Vector, b: float, X: Matrix, y: Vector, lost: Vector) -> tuple[Vector, float]:
    least = (_margins(w, b, X, y) - lost).min()
    return w / least, b / least


def _nearest_only(w: Vector, b: float, X: Matrix, y: Vector, E: Matrix) -> tuple[Vector, float]:
    nearest = [_margins(w, b, X, y).argmin()]
    return _divided(w, b, X[nearest], y[nearest], E[nearest] @ abs(w))


robust_canonical = Exercise(
    "robust_canonical",
    points=2,
    example=dict(w=[3, -4], b=2, X=[[2, -1], [-1, 3]], y=[1, -1], E=[[1, 1], [1, 1.5]]),
    fixed=[
        # The worst point is the last. It is not the nearest, and has not the largest errors.
        ([2, -0.5], -3.0, [[3, -2], [-4, 6], [-1, 3]], [1, -1, -1], [[0.5, 1], [2, 3], [1.5, 4]]),
        # The worst point is the first, and its worst functional margin is below 1.
        (
            [1.5, -0.5, 2],
            1.5,
            [[2, 3, 1], [4, -2, 3], [-1, 2, -4]],
            [1, 1, -1],
            [[1, 2.5, 0.75], [0, 1.5, 2], [2, 0.5, 1]],
        ),
    ],
    draw=_uncertain,
    answer=lambda w, b, X, y, E: _divided(w, b, X, y, E @ abs(w)),
    section=("08-canonical-hyperplane", "Second choice: make the functional margin 1"),
    hint="Draw a line, and a point with the rectangle of its possible positions. "
    "Where in the rectangle is the functional margin smallest?",
    more_hints=(
        "The score is a sum with one term for each coordinate. "
        "So you can choose the worst error in each coordinate separately.",
        "How much functional margin can one coordinate lose if its weight is positive? "
        "And if it is negative? Find each point's worst margin first, and then the set's.",
    ),
    mistakes=(
        Mistake(
            "errors-ignored",
            "That is the canonical form for the measured points. You have not used E.",
            lambda w, b, X, y, E: _divided(w, b, X, y, 0 * y),
        ),
        Mistake(
            "signed-weights",
            "You moved all the coordinates of a point in the same direction. "
            "The worst direction for a coordinate depends on the sign of its weight.",
            lambda w, b, X, y, E: _divided(w, b, X, y, E @ w),
        ),
        Mistake(
            "ball",
            "You let each point move in a ball. It can move only in a rectangle, which is smaller.",
            lambda w, b, X, y, E: _divided(w, b, X, y, norm(w) * np.linalg.norm(E, axis=1)),
        ),
        Mistake(
            "best-position",
            "You moved each point away from the hyperplane. The worst position is towards it.",
            lambda w, b, X, y, E: _divided(w, b, X, y, -E @ abs(w)),
        ),
        Mistake(
            "label-dropped",
            "You lowered every score. For a negative point, the worst error raises the score.",
            lambda w, b, X, y, E: _divided(w, b, X, y, y * (E @ abs(w))),
        ),
        Mistake(
            "largest-error-for-all",
            "You took the largest loss of any point from the smallest margin of any point. "
            "Each point has only its own errors.",
            lambda w, b, X, y, E: _divided(w, b, X, y, (E @ abs(w)).max()),
        ),
        Mistake(
            "nearest-only",
            "You moved only the point that is nearest as measured. "
            "A point with larger errors can come nearer still.",
            _nearest_only,
        ),
    ),
)


def _starts(rng: Generator) -> Iterator[Case]:
    for k, d in enumerate((2, 2, 3, 3, 5, 8)):
        w0, u, gamma = numbers(rng, d), unit(numbers(rng, d)), int(rng.integers(1, 9)) / 4
        yield w0, (-1) ** k * np.copysign(1, u @ w0) * u, gamma + abs(number(rng)), gamma


def _roots(projection: float, squared_norm: float, R: float, gamma: float) -> Vector:
    """Both M, in order, at which (projection + Mγ)² = squared_norm + MR²."""
    middle = R**2 - 2 * projection * gamma
    root = np.sqrt(middle**2 + 4 * gamma**2 * (squared_norm - projection**2))
    return (middle + np.array([-root, root])) / (2 * gamma**2)


def _lengths_added(w0: Vector, u: Vector, R: float, gamma: float) -> float:
    return float((R + np.sqrt(R**2 + 4 * gamma * (norm(w0) - u @ w0))) / (2 * gamma)) ** 2


warm_start_bound = Exercise(
    "warm_start_bound",
    points=2,
    example=dict(w0=[-1, 4], u=[1, 0], R=2, gamma=1),
    fixed=[
        ([3, 2], [0.6, 0.8], 2.5, 0.5),
        ([0, 0], [0.6, 0.8], 2.0, 0.75),  # The theorem's own start.
        ([2, -5], [-0.8, 0.6], 3.0, 1.5),  # A start that points away from u.
        ([4, -3, 7], [0.48, -0.6, 0.64], 3.0, 2.5),  # A start that is near u, so M is small.
    ],
    draw=_starts,
    answer=lambda w0, u, R, gamma: _roots(u @ w0, w0 @ w0, R, gamma)[1],
    section=("09-why-wide-margins", "How many mistakes does the perceptron make?"),
    hint="Read the proof of Novikoff's theorem line by line. Where does it use that w starts at 0?",
    more_hints=(
        "Each mistake changes ⟨u, w⟩ and ‖w‖² within the same limits as before. "
        "Only their starting values are new.",
        "At the largest M the two bounds are equal. Square that equation, and it is a quadratic "
        "in M. Which of its roots do you need?",
    ),
    mistakes=(
        Mistake(
            "start-ignored",
            "That is the bound for a perceptron that starts at 0. You have not used w0.",
            lambda w0, u, R, gamma: R**2 / gamma**2,
        ),
        Mistake(
            "projection-from-zero",
            "You let ⟨u, w⟩ start at 0. What is it before the first mistake?",
            lambda w0, u, R, gamma: _roots(0, w0 @ w0, R, gamma)[1],
        ),
        Mistake(
            "projection-unsigned",
            "You dropped the sign of ⟨u, w0⟩. A start that points away from u needs more mistakes.",
            lambda w0, u, R, gamma: _roots(abs(u @ w0), w0 @ w0, R, gamma)[1],
        ),
        Mistake(
            "lengths-added",
            "You bounded ‖w‖ by ‖w0‖ + R√M. That is true, but the proof gives a smaller bound: "
            "it follows the square of the norm.",
            _lengths_added,
        ),
        Mistake(
            "smaller-root",
            "You took the smaller root of the right equation. The task asks for the largest M.",
            lambda w0, u, R, gamma: _roots(u @ w0, w0 @ w0, R, gamma)[0],
        ),
    ),
)


def _lowest(start: Vector, end: Vector) -> float:
    """The t at which the whole line from start to end is nearest to the origin."""
    return float(start @ (start - end)) / norm(start - end) ** 2


def _limit(
    w: Vector, b: float, w2: Vector, b2: float, X: Matrix, y: Vector, level: float = 1
) -> float:
    """The t at which the first functional margin falls to this level."""
    start = _margins(w, b, X, y)
    fall = start - _margins(w2, b2, X, y)
    return float(np.min((start - level)[fall > 0] / fall[fall > 0], initial=np.inf))


def _towards(rng: Generator, d: int, low: float, high: float) -> tuple[Vector, Vector]:
    """w and w2, with the objective's lowest point at a t between low and high."""
    while True:
        w, step = numbers(rng, 2, d)
        if low < _lowest(w, w + step) < high:
            return w, w + step


def _stopped(rng: Generator, n: int, d: int) -> Case:
    """A constraint decides. That is a tie, so b2 is chosen to give a t that is always exact."""
    while True:
        t, b, y = rng.choice([0.125, 0.25, 0.5]), number(rng), signs(rng, n)
        w, w2 = _towards(rng, d, t + 0.05, np.inf)
        X = _clear_of(1, w, b, numbers(rng, n, d), y)
        spare = _margins(w + t * (w2 - w), b, X, y)[y == y[0]].min() - 1
        case = w, b, w2, b - float(y[0] * spare / t), X, y
        if _limit(*case) == t:
            return case


def _unstopped(rng: Generator, n: int, d: int, low: float, high: float) -> Case:
    """No constraint decides, and the objective is lowest at a t between low and high."""
    while True:
        (w, w2), b, b2, y = _towards(rng, d, low, high), number(rng), number(rng), signs(rng, n)
        X = _clear_of(8, w, b, numbers(rng, n, d), y)
        if _limit(w, b, w2, b2, X, y) > min(_lowest(w, w2), 1) + 0.05:
            return w, b, w2, b2, X, y


def _segments(rng: Generator) -> Iterator[Case]:
    """In each size, the answer is decided by a constraint, the objective, the end and the start."""
    for n, d in ((3, 2), (6, 4)):
        yield _stopped(rng, n, d)
        for low, high in ((0.05, 0.95), (1.05, np.inf), (-np.inf, -0.05)):
            yield _unstopped(rng, n, d, low, high)


def _best(
    w: Vector, b: float, w2: Vector, b2: float, X: Matrix, y: Vector, level: float = 1
) -> float:
    return max(0, min(_lowest(w, w2), _limit(w, b, w2, b2, X, y, level), 1))


def _with_offset(w: Vector, b: float, w2: Vector, b2: float, X: Matrix, y: Vector) -> float:
    lowest = _lowest(np.append(w, b), np.append(w2, b2))
    return max(0, min(lowest, _limit(w, b, w2, b2, X, y), 1))


def _worst_at_end(w: Vector, b: float, w2: Vector, b2: float, X: Matrix, y: Vector) -> float:
    worst = [_margins(w2, b2, X, y).argmin()]
    return _best(w, b, w2, b2, X[worst], y[worst])


best_on_segment = Exercise(
    "best_on_segment",
    points=2,
    example=dict(w=[3], b=-6, w2=[-2], b2=1, X=[[1], [3]], y=[-1, 1]),
    fixed=[
        # A constraint that decides is a tie, so its t is one that every formula gets exactly.
        # From a start with an active constraint: along it, away from it, and across it.
        ([2], -3.0, [1], -2.0, [[1], [4], [6]], [-1, 1, 1]),
        ([2], -3.0, [1.5], -3.0, [[1], [4]], [-1, 1]),
        ([2], -3.0, [1.5], -2.0, [[1], [4]], [-1, 1]),
        # The constraint that breaks first is not the one that is broken most at the end.
        ([10], 38.0, [-20], 46.0, [[-4], [10]], [-1, 1]),
        # The objective is lowest between the ends, and then before the start.
        ([3, -1], 2.0, [1, 2], -1.5, [[2, 3], [-4, -1]], [1, -1]),
        ([2, -1], -1.0, [5, -2], 0.5, [[-2, 1], [3, -1]], [-1, 1]),
        # The last constraint decides, although it falls by less than 1. The first rises.
        ([2, -3], 1.5, [1.5, -2], 0.5, [[-3, -1], [-2, 3], [2.5, 1.75]], [-1, -1, 1]),
        # The second decides. The first starts nearer to its limit, and breaks later.
        (
            [-2, 4, 3],
            -1.0,
            [1, -1, 2],
            3.0,
            [[0.5, 0.5, -1], [3.5, -0.5, 1], [-1, 2, 3]],
            [-1, -1, 1],
        ),
        # The objective is lowest just before a constraint breaks.
        ([1, -2, 4], -1.5, [2, -1, -1], 2.0, [[3, -2, 1], [-2, 1, -3]], [1, -1]),
    ],
    draw=_segments,
    answer=_best,
    section=("10-primal", "Seeing the feasible set"),
    hint="Sketch the objective, and each point's functional margin, as functions of t. "
    "What shape has each graph?",
    more_hints=(
        "Each functional margin is linear in t, and only one that falls can break its constraint. "
        "So the feasible values of t form an interval that begins at 0.",
        "The objective is a parabola in t. Find its lowest point. "
        "If that is outside the feasible interval, which end of the interval is best?",
    ),
    mistakes=(
        Mistake(
            "constraints-ignored",
            "You minimised the objective on the whole segment. Your pair can be infeasible.",
            lambda w, b, w2, *_: np.clip(_lowest(w, w2), 0, 1),
        ),
        Mistake(
            "as-far-as-possible",
            "You returned the largest feasible t. The objective may begin to rise before that.",
            lambda *case: min(_limit(*case), 1),
        ),
        Mistake(
            "past-the-end",
            "You returned a t above 1. The segment ends at t = 1.",
            lambda *case: max(0, min(_lowest(case[0], case[2]), _limit(*case))),
        ),
        Mistake(
            "before-the-start",
            "You returned a negative t. If the objective rises from the start, stay at t = 0.",
            lambda *case: min(_lowest(case[0], case[2]), _limit(*case), 1),
        ),
        Mistake(
            "margin-zero",
            "You let the functional margins fall to 0. The constraints keep them at 1 or more.",
            lambda w, b, w2, b2, X, y: _best(w, b, w2, b2, X, y, level=0),
        ),
        Mistake("offset-in-objective", "You counted b in the objective ½‖w‖².", _with_offset),
        Mistake(
            "worst-at-the-end",
            "You kept only the constraint with the smallest functional margin at t = 1. "
            "Another one can break earlier.",
            _worst_at_end,
        ),
    ),
)


def _kkt_matrix(X: Matrix) -> Matrix:
    """The system for the products α_i y_i, and b."""
    system = np.pad(X @ X.T, (0, 1), constant_values=1)
    system[-1, -1] = 0
    return system


def _active(X: Matrix, y: Vector) -> tuple[Vector, float]:
    solution = np.linalg.solve(_kkt_matrix(X), np.append(y, 0))
    return y * solution[:-1], float(solution[-1])


def _guesses(rng: Generator) -> Iterator[Case]:
    for k, (n, d) in enumerate(((2, 1), (3, 2), (2, 3), (4, 5), (4, 3), (5, 6))):
        while True:
            X, y = numbers(rng, n, d, reach=3), signs(rng, n)
            # Every second guess is a wrong one, which no SVM solver would return.
            if np.linalg.cond(_kkt_matrix(X)) < 1e3 and (_active(X, y)[0].min() < -0.01) == k % 2:
                break
        yield X, y


def _offset_as_weight(X: Matrix, y: Vector) -> tuple[Vector, float]:
    signed = np.linalg.solve(X @ X.T + 1, y)
    return y * signed, float(signed.sum())


active_multipliers = Exercise(
    "active_multipliers",
    points=2,
    example=dict(X=[[0, 0], [2, 0], [3, 1]], y=[-1, 1, 1]),
    fixed=[
        ([[3, 1], [-1, 2]], [1, -1]),
        ([[1, 3], [2, -1], [-2, 2]], [-1, 1, -1]),
        ([[2, -1, 3], [1, 2, -2], [-3, 1, 2], [4, 3, 1]], [1, 1, -1, -1]),
    ],
    draw=_guesses,
    answer=_active,
    section=("11-dual", "The KKT conditions"),
    hint="Count the unknowns: n multipliers and b. Which n + 1 equations must they satisfy?",
    more_hints=(
        "Stationarity gives w in terms of α. Put it into the equation of each active constraint. "
        "One more equation comes from minimising the Lagrangian over b.",
        "All the equations are linear in α and b. Write their coefficients in a matrix A, "
        "with one row for each equation, and the right sides in r. Use np.linalg.solve(A, r).",
    ),
    mistakes=(
        Mistake(
            "signed",
            "You returned the products αᵢyᵢ. The task asks for the multipliers αᵢ.",
            lambda X, y: (y * _active(X, y)[0], _active(X, y)[1]),
        ),
        Mistake(
            "clipped",
            "You replaced the negative multipliers by 0. Keep them: they show a wrong guess.",
            lambda X, y: (np.maximum(0, _active(X, y)[0]), _active(X, y)[1]),
        ),
        Mistake(
            "offset-as-weight",
            "You treated b as one more weight, so your multipliers do not satisfy Σ αᵢyᵢ = 0. "
            "Keep b as an unknown of its own.",
            _offset_as_weight,
        ),
        Mistake(
            "offset-sign",
            "Your multipliers are right, but b has the wrong sign. The score is ⟨w, x⟩ + b.",
            lambda X, y: (_active(X, y)[0], -_active(X, y)[1]),
        ),
    ),
)


def _anchored(rng: Generator) -> Iterator[Case]:
    for n, d in SIZES[2:]:
        y, sizes = signs(rng, n), abs(numbers(rng, n, reach=1))
        alpha = sizes * np.where(y > 0, sizes[y < 0].sum(), sizes[y > 0].sum())
        yield alpha, numbers(rng, d), numbers(rng, n, d), y


def _anchored_dual(alpha: Vector, w0: Vector, X: Matrix, y: Vector) -> tuple[Vector, float]:
    v = (alpha * y) @ X
    return w0 + v, float(alpha.sum() - w0 @ v - v @ v / 2)


def _shifted(alpha: Vector, w0: Vector, X: Matrix, y: Vector, at: Vector) -> tuple[Vector, float]:
    """The right w, with the value that another anchor gives."""
    return _anchored_dual(alpha, w0, X, y)[0], _anchored_dual(alpha, at, X, y)[1]


def _old_formula(alpha: Vector, w0: Vector, X: Matrix, y: Vector) -> tuple[Vector, float]:
    w, _ = _anchored_dual(alpha, w0, X, y)
    return w, float(alpha.sum() - w @ w / 2)


anchored_dual = Exercise(
    "anchored_dual",
    points=2,
    example=dict(alpha=[0.5, 0.5], w0=[-1, 1], X=[[1, 0], [3, 1]], y=[-1, 1]),
    fixed=[
        ([0.5, 2, 1.5], [3, -2], [[2, -1], [1, 3], [-2, 4]], [1, -1, 1]),
        # A multiplier of 0, and more features than points.
        ([3, 0, 3], [-2, 0.5, 4, 1], [[1, 2, -1, 3], [4, -3, 2, 1], [2, 1, 0.5, 2]], [-1, -1, 1]),
    ],
    draw=_anchored,
    answer=_anchored_dual,
    section=("11-dual", "One multiplier for each point"),
    hint="Write the Lagrangian of the new problem, and repeat the steps that gave the usual dual.",
    more_hints=(
        "The constraints are the usual ones, so b disappears from the Lagrangian as before. "
        "Set its gradient in w to zero.",
        "D(α) is the value of the Lagrangian at that w. You need not simplify it: "
        "you can compute it as it stands, with any b.",
    ),
    mistakes=(
        Mistake(
            "anchor-ignored",
            "That is the usual dual, in which w stays near 0. You have not used w0.",
            lambda alpha, w0, X, y: _anchored_dual(alpha, 0 * w0, X, y),
        ),
        Mistake(
            "usual-value",
            "Your w is right, but your D is that of the usual dual. "
            "The constraints contain all of w, and so they bring w0 into D.",
            lambda alpha, w0, X, y: _shifted(alpha, w0, X, y, 0 * w0),
        ),
        Mistake(
            "old-formula",
            "Your w is right, but D = Σ αᵢ − ½‖w‖² was derived for the objective ½‖w‖². "
            "Put your w into the new Lagrangian.",
            _old_formula,
        ),
        Mistake(
            "anchor-sign",
            "Your w is right, but in D the term with w0 has the wrong sign.",
            lambda alpha, w0, X, y: _shifted(alpha, w0, X, y, -w0),
        ),
        Mistake(
            "labels-dropped",
            "You left out the labels. Each constraint multiplies its score by yᵢ.",
            lambda alpha, w0, X, y: _anchored_dual(alpha, w0, X, abs(y)),
        ),
    ),
)

EXERCISES = (robust_canonical, warm_start_bound, best_on_segment, active_multipliers, anchored_dual)
