"""Sheet 13: two kernels, the kernel score, the test for a Gram matrix, and a feature map."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from linclass import kernels
from linclass.exercises import Case, Exercise, Matrix, Mistake, Vector, agree, close
from linclass.exercises.sampling import (
    SIZES,
    number,
    numbers,
    signs,
)
from linclass.geometry import Hyperplane

LESSON = "13-kernels"


def _tables(rng: Generator) -> Iterator[tuple[Matrix, Matrix]]:
    for (n, d), m in zip(SIZES, (1, 2, 2, 3, 3, 2, 5, 4, 6), strict=True):
        yield numbers(rng, n, d, reach=1), numbers(rng, m, d, reach=1)


def _machines(rng: Generator) -> Iterator[Case]:
    for X, Z in _tables(rng):
        n = len(X)
        yield abs(numbers(rng, n)), signs(rng, n), number(rng), kernels.polynomial(Z, X, 2)


def _score(alpha: Vector, y: Vector, b: float, K: Matrix) -> Vector:
    """A row of K is a point's features, in which the score is linear."""
    return Hyperplane(alpha * y, b).decision_function(K)


def _matrices(rng: Generator) -> Iterator[Case]:
    for n in (3, 5, 8):
        X = numbers(rng, n, 2, reach=2)
        G = X @ X.T
        choices = [G, G + np.eye(n), G - (np.trace(G) / n + 1) * np.eye(n)]
        for k in rng.permutation(3):
            yield (choices[k],)


def _symmetric(G: Matrix) -> bool:
    return close(G, G.T)


def _lowest(G: Matrix) -> float:
    return np.linalg.eigvalsh(G).min()


def _gram(X: Matrix) -> Matrix:
    return kernels.polynomial(X, X, degree=2, coef0=1)


def _features(X: Matrix) -> Matrix:
    """The distinct products of (1, x₁, x₂), each weighted by the root of how often it occurs."""
    U = np.column_stack([np.ones(len(X)), X])
    i, j = np.triu_indices(3)
    return U[:, i] * U[:, j] * np.sqrt(2 - (i == j))


def _not_a_map(got: Matrix, X: Matrix) -> str | None:
    products, G = got @ got.T, _gram(X)
    for i, j in np.argwhere(~agree(products, G)):
        return f"Your rows {i} and {j} give {products[i, j]:.7g}, and the kernel {G[i, j]:.7g}."
    return None


def _weighting(got: Matrix, X: Matrix, factor: float) -> bool:
    """Whether the features are right but for having this factor in place of √2."""
    wrong = _features(X) * np.where([0, 1, 1, 0, 1, 0], factor / np.sqrt(2), 1)
    return close(got @ got.T, wrong @ wrong.T)


polynomial_kernel = Exercise(
    "polynomial_kernel",
    points=1,
    example=dict(X=[[2, 1], [0, -1]], Z=[[2, 6], [1, 0], [0, 0]], p=2, c=1),
    fixed=[
        ([[2, -1], [0.5, 3]], [[-1, 2], [4, 1]], 3, 0.5),  # An odd power keeps the sign.
        ([[1, -2, 3]], [[2, 0.5, -1], [-1, 3, 2]], 4, 3),
    ],
    draw=lambda rng: ((X, Z, int(rng.integers(1, 5)), abs(number(rng))) for X, Z in _tables(rng)),
    answer=lambda X, Z, p, c: kernels.polynomial(X, Z, degree=p, coef0=c),
    section=(LESSON, "A short cut exists"),
    hint="Which matrix product holds the inner product of every row of X with every row of Z?",
    more_hints=(
        "X @ Z.T has shape (n, m), and its entry (i, j) is ⟨xᵢ, zⱼ⟩. "
        "On an array, + and ** work entry by entry.",
    ),
    mistakes=(
        Mistake(
            "constant-outside",
            "You added c after taking the power. Add it to ⟨x, z⟩ first.",
            lambda X, Z, p, c: kernels.polynomial(X, Z, p) + c,
        ),
        Mistake(
            "no-constant",
            "You left out c. Add it to ⟨x, z⟩ before you take the power.",
            lambda X, Z, p, c: kernels.polynomial(X, Z, p),
        ),
        Mistake(
            "transposed",
            "Your table is transposed. It needs a row for each row of X.",
            lambda X, Z, p, c: kernels.polynomial(Z, X, p, coef0=c),
        ),
    ),
)

rbf_kernel = Exercise(
    "rbf_kernel",
    points=2,
    example=dict(X=[[1, 0], [0, 1]], Z=[[0, 2], [1, 0], [1, 1]], gamma=1),
    fixed=[
        ([[2, -1], [0.5, 1]], [[-1, 1], [3, 0.5]], 0.25),
        ([[1, -0.5, 2]], [[0.5, 0.25, 1.5], [1.5, -1, 3]], 3),
    ],
    draw=lambda rng: ((X, Z, abs(number(rng)) / 4) for X, Z in _tables(rng)),
    answer=kernels.rbf,
    section=(LESSON, "Infinitely many features"),
    hint="The kernel depends only on the squared distances. "
    "How can ‖x − z‖² be written with inner products?",
    more_hints=(
        "‖x − z‖² = ‖x‖² + ‖z‖² − 2⟨x, z⟩. "
        "Build the (n, m) table of these numbers, multiply it by −gamma, and apply np.exp.",
        "np.sum(X**2, axis=1)[:, None] is a column of the ‖xᵢ‖². "
        "Adding np.sum(Z**2, axis=1) to it gives the table of ‖xᵢ‖² + ‖zⱼ‖².",
    ),
    mistakes=(
        Mistake(
            "no-norms",
            "You kept only the −2⟨x, z⟩ of ‖x − z‖². Add ‖x‖² and ‖z‖².",
            lambda X, Z, gamma: np.exp(2 * gamma * X @ Z.T),
        ),
        Mistake(
            "distance-not-squared",
            "You put the distance in the exponent. Square it.",
            lambda X, Z, gamma: np.exp(-gamma * np.linalg.norm(X[:, None] - Z, axis=2)),
        ),
        Mistake(
            "gamma-as-width",
            "You used gamma as the width σ. It is already 1 / (2σ²), so multiply by it.",
            lambda X, Z, gamma: kernels.rbf(X, Z, 1 / (2 * gamma**2)),
        ),
        Mistake(
            "no-minus",
            "You left out the minus sign in the exponent, so your kernel grows with the distance.",
            lambda *case: 1 / kernels.rbf(*case),
        ),
    ),
)

kernel_score = Exercise(
    "kernel_score",
    points=2,
    example=dict(alpha=[0.5, 0.25, 0.75], y=[-1, -1, 1], b=1, K=[[4, 0, 8], [2, 4, 0]]),
    fixed=[
        ([2, 0.5], [1, -1], -1.5, [[3, -2], [0.5, 4]]),  # K is square, and not symmetric.
        ([0.25, 3, 0, 1.5], [1, -1, -1, 1], 2, [[4, 0.5, 3, 2]]),
    ],
    draw=_machines,
    answer=_score,
    section=(LESSON, "The dual only asks for inner products"),
    hint="The sum runs over the training points. Are these the rows or the columns of K?",
    more_hints=(
        "Column i of K belongs to training point i. "
        "Multiply it by αᵢyᵢ, add along each row, and then add b.",
        "For a vector v of shape (n,), K @ v multiplies each column of K by its entry of v, "
        "and adds along each row.",
    ),
    mistakes=(
        Mistake(
            "no-labels",
            "You left out the labels. Multiply each kernel value by αᵢyᵢ.",
            lambda alpha, y, b, K: _score(alpha, y**2, b, K),
        ),
        Mistake("no-offset", "You left out b.", lambda alpha, y, b, K: _score(alpha, y, 0, K)),
        Mistake(
            "sign-returned",
            "You returned the predicted labels. Return the scores themselves.",
            lambda *case: np.sign(_score(*case)),
        ),
    ),
)

is_gram_matrix = Exercise(
    "is_gram_matrix",
    points=2,
    example=dict(G=[[1, 1, 0], [1, 1, 1], [0, 1, 1]]),
    fixed=[
        ([[1, -1], [-1, 1]],),
        ([[2, 1], [0, 2]],),
        ([[1, 1], [1, 1]],),
        ([[-1, 0], [0, -1]],),
        ([[2, -3], [-3, 5]],),
        ([[0, 0], [0, -0.5]],),  # No leading minor is negative.
        ([[1, 1], [1, 1 - 1e-12]],),  # An eigenvalue is below 0 by rounding,
        ([[2, 0], [0, -0.001]],),  # and by more than any sensible tolerance.
        ([[1, 1, 1], [1, 1, 1], [1, 1, 1]],),
        ([[1, 2, 3], [2, 4, 6], [3, 6, 9]],),
        # Only one pair of entries spoils the symmetry.
        ([[4, 1, 0], [1, 3, 1], [2, 1, 5]],),
        ([[4, 1, 2], [1, 3, 1], [2, -1, 5]],),
        # Only the whole matrix shows the fault: every smaller block on the diagonal would pass.
        ([[2, -1, -1, -1], [-1, 2, -1, -1], [-1, -1, 2, -1], [-1, -1, -1, 2]],),
        ([[1, 2, 2], [2, 1, 2], [2, 2, 1]],),  # The diagonal and the determinant are positive.
    ],
    draw=_matrices,
    answer=kernels.is_positive_semidefinite,
    section=(LESSON, "Which functions are kernels?"),
    hint="There are two properties to test. "
    "What does positive semidefinite say about the eigenvalues?",
    more_hints=(
        "G must equal its transpose, and its smallest eigenvalue must be at least −10⁻⁹. "
        "np.linalg.eigvalsh does not test symmetry.",
        "G.T is the transpose, and np.allclose tests whether two arrays are equal up to rounding. "
        "The smallest eigenvalue is np.linalg.eigvalsh(G).min().",
    ),
    mistakes=(
        Mistake(
            "positive-entries",
            "You tested the signs of the entries. "
            "Test the eigenvalues: a Gram matrix can have negative entries.",
            lambda G: _symmetric(G) and G.min() >= 0,
        ),
        Mistake(
            "no-symmetry",
            "You did not test symmetry. np.linalg.eigvalsh assumes it, and reads only half of G.",
            lambda G: _lowest(G) > -1e-9,
        ),
        Mistake(
            "zero-refused",
            "The smallest eigenvalue of this matrix is 0, which is allowed. Did you compare it "
            "with 0? Rounding can make it slightly negative, so compare it with −1e-9.",
            when=lambda got, G: not got and _symmetric(G) and close(_lowest(G), 0),
        ),
    ),
)

feature_map = Exercise(
    "feature_map",
    points=3,
    example=dict(X=[[2, 3]]),
    fixed=[
        ([[1.5, -2], [-3, 0.5]],),
        ([[2, 1], [-1, 3], [0.5, -2], [-3, -1.5]],),
    ],
    draw=lambda rng: ((numbers(rng, n, 2, reach=3),) for n in (2, 3, 5, 8, 12)),
    answer=_features,
    fault=_not_a_map,
    section=(LESSON, "A short cut exists"),
    hint="Multiply out (x₁z₁ + x₂z₂ + 1)². "
    "Can each term be written as a function of x times the same function of z?",
    more_hints=(
        "There are six different terms, and each gives one feature. "
        "For example, 2x₁z₁ = (√2 x₁)(√2 z₁) gives the feature √2 x₁.",
        "x1, x2 = X.T gives the two coordinates, and np.column_stack joins a list of "
        "features into a table. The constant feature is np.ones(len(X)).",
    ),
    mistakes=(
        Mistake(
            "no-root-two",
            "Your inner products equal those of 1, x₁, x₂, x₁², x₁x₂ and x₂². Did you leave out "
            "a factor? Three terms occur twice in the square, so their features need √2.",
            when=lambda got, X: _weighting(got, X, 1),
        ),
        Mistake(
            "two-not-shared",
            "Your inner products equal those of 1, 2x₁, 2x₂, x₁², 2x₁x₂ and x₂². Did you use 2 "
            "in place of √2? The factor is in both φ(x) and φ(z), so it gets squared.",
            when=lambda got, X: _weighting(got, X, 2),
        ),
    ),
)

EXERCISES = (polynomial_kernel, rbf_kernel, kernel_score, is_gram_matrix, feature_map)
