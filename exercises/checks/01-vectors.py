"""Sheet 1: lengths, angles and projections."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from linclass import geometry
from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector, close
from linclass.exercises.sampling import SIZES, numbers
from linclass.geometry import unit

LESSON = "01-vectors"


def _pairs(rng: Generator) -> Iterator[Case]:
    for _, d in SIZES:
        yield numbers(rng, d), numbers(rng, d)


def _candidates(rng: Generator) -> Iterator[Case]:
    for n, d in SIZES[1:]:
        v, X = numbers(rng, d), numbers(rng, n, d)
        # No ties, and no row parallel to v: its cosine could be rounded past ±1.
        while np.diff(np.sort([0, np.pi, *_angles(v, X)])).min() < 1e-3:
            X = numbers(rng, n, d)
        yield v, X


def _angles(v: Vector, X: Matrix) -> Vector:
    return np.array([geometry.angle(v, x) for x in X])


def _not_best_aligned(row: float, v: Vector, X: Matrix) -> str | None:
    if row not in range(len(X)):
        return f"The rows are numbered from 0 to {len(X) - 1}."
    angles = np.degrees(_angles(v, X))
    if close(angles[int(row)], angles.min()):
        return None
    return f"Your row makes {angles[int(row)]:.4g}° with v, and the best makes {angles.min():.4g}°."


norm = Exercise(
    "norm",
    points=1,
    example=dict(v=[3, -4]),
    fixed=[([0, 0],), ([-0.5, 0.25],), ([2, -3, 6],)],
    draw=lambda rng: ((v,) for v, _ in _pairs(rng)),
    answer=geometry.norm,
    section=(LESSON, "Length"),
    hint="In the plane, Pythagoras' theorem gives the length. What does it say for d coordinates?",
    more_hints=(
        "Square every entry, add the squares, and take the root of the sum.",
        "v @ v is the sum of the squares, for any number of entries.",
    ),
    mistakes=(
        Mistake(
            "no-root",
            "You returned ⟨v, v⟩, the squared length. Take its square root.",
            lambda v: v @ v,
        ),
        Mistake(
            "root-before-sum",
            "You added the absolute values of the entries. "
            "Add their squares, and take the root of the sum.",
            lambda v: abs(v).sum(),
        ),
    ),
)

scalar_projection = Exercise(
    "scalar_projection",
    points=1,
    example=dict(v=[1, 7], u=[8, 6]),
    fixed=[([-1, 2], [2, 0]), ([2, -3, 4], [-0.5, 0.25, 0.5])],
    draw=_pairs,
    answer=geometry.scalar_projection,
    section=(LESSON, "Projections"),
    hint="The projection of v lies on the line through u. Does it change if u is made longer?",
    more_hints=(
        "Only the direction of u matters. The answer is the inner product of v with the unit "
        "vector u / ‖u‖, and it can be negative.",
        "In NumPy, ⟨v, u⟩ is v @ u, and ‖u‖ is np.sqrt(u @ u).",
    ),
    mistakes=(
        Mistake("not-divided", "You returned the inner product. Divide it by ‖u‖.", np.dot),
        Mistake(
            "wrong-vector",
            "You divided by ‖v‖, which projects u on v. Divide by ‖u‖.",
            lambda v, u: u @ unit(v),
        ),
        Mistake(
            "squared-norm",
            "You divided by ‖u‖², which is u @ u. Take its square root.",
            lambda v, u: v @ u / (u @ u),
        ),
        Mistake(
            "unsigned",
            "You took the absolute value. "
            "Keep the sign: it is negative when the projection points against u.",
            lambda v, u: abs(v @ unit(u)),
        ),
    ),
)

vector_projection = Exercise(
    "vector_projection",
    points=2,
    example=dict(v=[1, 7], u=[8, 6]),
    fixed=[([2, -5], [-1, 3]), ([2, -3, 4], [-0.5, 0.25, 0.5])],
    draw=_pairs,
    answer=geometry.vector_projection,
    section=(LESSON, "Projections"),
    hint="A vector is a length times a direction. "
    "How long is the projection, and which vector of length 1 gives its direction?",
    more_hints=(
        "Multiply the scalar projection by the unit vector u / ‖u‖. "
        "That gives p = (⟨v, u⟩ / ‖u‖²) u.",
        "The number that multiplies u is (v @ u) / (u @ u).",
    ),
    mistakes=(
        Mistake(
            "scalar-returned",
            "You returned the scalar projection, ‖v‖ cos θ. "
            "Multiply it by u / ‖u‖ to get a vector.",
            geometry.scalar_projection,
        ),
        Mistake(
            "direction-not-unit",
            "Your projection is ‖u‖ times too long. Multiply by u / ‖u‖, not by u.",
            lambda v, u: v @ unit(u) * u,
        ),
        Mistake(
            "wrong-vector",
            "You projected u on v. The projection of v lies along u.",
            lambda v, u: geometry.vector_projection(u, v),
        ),
    ),
)

angle = Exercise(
    "angle",
    points=3,
    example=dict(u=[8, 6], v=[1, 7]),
    fixed=[
        ([1, 0], [-1, 1]),
        ([2, -3, 6], [0.5, -0.5, 1.25]),  # A small angle shows a cosine that was rounded.
        # The computed cosines are a hair beyond ±1: in the first two, even with a single root.
        ([0.2, 0.3], [0.6, 0.9]),
        ([0.2, 0.3], [-0.6, -0.9]),
        ([1, 1, 1], [1, 1, 1]),
        ([1, 1, 1], [-2, -2, -2]),
    ],
    draw=_pairs,
    answer=geometry.angle,
    section=(LESSON, "Angles"),
    hint="The formula gives cos θ. "
    "Which function turns a cosine into an angle, and which inputs does it accept?",
    more_hints=(
        "Divide ⟨u, v⟩ by the product of the two lengths, with brackets around that product. "
        "Limit the result to the range from −1 to 1, and take its arccosine.",
        "np.clip(cosine, -1, 1) removes a rounding error beyond ±1, and np.arccos answers in "
        "radians.",
    ),
    mistakes=(
        Mistake(
            "cosine-returned",
            "You returned cos θ. Apply np.arccos to get θ.",
            lambda u, v: unit(u) @ unit(v),
        ),
        Mistake(
            "degrees",
            "You answered in degrees. Leave the angle in radians.",
            lambda u, v: np.degrees(geometry.angle(u, v)),
        ),
        Mistake(
            "always-acute",
            "You dropped the sign of the cosine. A negative one means an obtuse angle.",
            lambda u, v: min(geometry.angle(u, v), geometry.angle(u, -v)),
        ),
        Mistake(
            "not-clipped",
            "Your answer is NaN, and these vectors are parallel. Rounding may have pushed the "
            "cosine just past ±1. Did you use np.clip before np.arccos?",
            when=lambda got, u, v: np.isnan(got) and close(abs(unit(u) @ unit(v)), 1),
        ),
    ),
)

best_aligned = Exercise(
    "best_aligned",
    points=3,
    example=dict(v=[2, 2], X=[[9, 0], [1, 2], [8, 7], [-3, -3]]),
    fixed=[
        ([1, 1], [[5, 0], [1, 2]]),
        ([1, 0], [[-4, 0], [1, 1], [3, -3], [0, 2]]),  # Two rows are equally good.
        ([2, 3], [[-4, -2], [-5, 2], [0.5, -0.75]]),  # Every angle is obtuse.
        ([-4, -3], [[0.5, -2], [-0.5, 2], [-5, 3]]),
        ([3, -2, -4], [[6, -0.5, -5], [-6, -2, 3], [0.5, -2, 0.5], [6, -1, 5], [1, -2, -4]]),
    ],
    draw=_candidates,
    answer=lambda v, X: _angles(v, X).argmin(),
    fault=_not_best_aligned,
    section=(LESSON, "Angles"),
    hint="Which number compares the directions of two vectors, whatever their lengths are?",
    more_hints=(
        "Find the angle between v and each row, and return the position of the smallest. "
        "The smallest angle has the largest cosine.",
        "[angle(v, x) for x in X] lists the angles. "
        "np.argmin gives the position of the smallest entry of a list.",
    ),
    mistakes=(
        Mistake(
            "largest-inner-product",
            "You chose the largest inner product, which favours long rows. "
            "Divide each inner product by the length of its row.",
            lambda v, X: (X @ v).argmax(),
        ),
        Mistake(
            "nearest-point",
            "You chose the nearest point. A far point can still lie in the same direction.",
            lambda v, X: ((X - v) ** 2).sum(axis=1).argmin(),
        ),
        Mistake(
            "largest-angle",
            "You chose the largest angle. The smallest angle has the largest cosine.",
            lambda v, X: _angles(v, X).argmax(),
        ),
        Mistake(
            "sign-dropped",
            "You dropped the sign of the cosine. "
            "A row that points the opposite way makes an angle of 180°, not 0°.",
            lambda v, X: np.minimum(_angles(v, X), _angles(-v, X)).argmin(),
        ),
    ),
)

EXERCISES = (norm, scalar_projection, vector_projection, angle, best_aligned)
