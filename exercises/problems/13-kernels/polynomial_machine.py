"""A polynomial kernel, its hard-margin SVM, and the questions that their problems share."""

from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import Say, chain, factor, tex
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Step
from linclass_course.problems.reading.precision import Rounding, rough_sums


class PolynomialKernel(NamedTuple):
    """The kernel (⟨x, z⟩ + c)^p, for points with d coordinates."""

    c: int
    p: int
    d: int

    def __call__(self, X: np.ndarray, Z: np.ndarray) -> np.ndarray:
        return (X @ Z.T + self.c) ** self.p

    def formula(self) -> str:
        inner = r"\langle x, z \rangle" if self.d > 1 else "x z"
        return f"$$k(x, z) = {f'({inner} + {self.c})' if self.c else inner}^{self.p} .$$"

    def working(self, name: str, x: np.ndarray, z: np.ndarray) -> str:
        constant = f" + {self.c}" if self.c else ""
        return chain(name, f"({_weighted(x, z)}{constant})^{self.p}", f"{tex(self(x, z))} .")

    def shown(self, X: np.ndarray) -> Any:
        """A point of the line is written as a plain number."""
        return X if self.d > 1 else X.T[0]

    def slips(self, inner: np.ndarray, say: Say) -> list[Slip]:
        power = say("Raise each value to the kernel's power.", "Manca l'elevamento a potenza.")
        constant = say(
            "Add the kernel's constant to the inner product, and only then take the power.",
            "Somma la costante del kernel al prodotto interno e solo dopo eleva a potenza.",
        )
        misplaced = [Slip(inner**self.p + c, constant) for c in (0, self.c) if self.c]
        return [Slip(inner + self.c, power), *misplaced]


class Machine(NamedTuple):
    """Points, a kernel, and the exact solution of their hard-margin SVM."""

    X: np.ndarray
    y: np.ndarray
    kernel: PolynomialKernel
    alpha: np.ndarray
    b: Fraction

    def sums(self, Z: np.ndarray) -> Any:
        """The scores without the offset."""
        return (self.alpha * self.y) @ self.kernel(self.X, Z)

    @property
    def support(self) -> np.ndarray:
        return np.flatnonzero(self.alpha)

    @property
    def easiest(self) -> int:
        """The support vector from which to find b: the shortest has small kernel values."""
        return int(min(self.support, key=lambda i: self.X[i] @ self.X[i]))

    def values(self, z: np.ndarray) -> Any:
        """The kernel values of z with the support vectors."""
        return self.kernel(self.X[self.support], z)

    def written_sum(self, z: np.ndarray) -> str:
        return _weighted((self.alpha * self.y)[self.support], self.values(z))


def distinct_points(dice: Dice, n: int, d: int, reach: int) -> np.ndarray:
    points: dict[tuple, None] = {}
    while len(points) < n:
        points[tuple(dice.integer(-reach, reach) for _ in range(d))] = None
    return np.array(list(points))


def any_machine(dice: Dice, n: int, d: int) -> Machine:
    """n points that are all support vectors, with tidy multipliers and kernel values up to 100.

    None is the origin, which would give b with no work.
    """
    while True:
        kernel = PolynomialKernel(dice.integer(2 - d, 4 - d), 2, d)
        X, label = distinct_points(dice, n, d, reach=4 - d), dice.sign()
        y, G = np.array(dice.shuffled([label] + [-label] * (n - 1))), kernel(X, X)
        lone, free, H = reduced(G, y)
        tops, bottom = cramer(H)
        if bottom <= 0 or min(tops) <= 0 or G.max() > 100 or not X.any(axis=1).all():
            continue
        alpha = completed(exact(tops) / int(bottom), lone)
        if lcm(*(each.denominator for each in alpha)) <= 40:
            X, y = exact(X), exact(y)
            return Machine(X, y, kernel, alpha, y[0] - (alpha * y) @ kernel(X, X[0]))


def reduced(G: np.ndarray, y: np.ndarray) -> tuple[int, list[int], np.ndarray]:
    """The point alone in its class, the others, and the matrix H of ‖w‖² in their multipliers."""
    lone = max(i for i, label in enumerate(y) if list(y).count(label) == 1)
    free = [i for i in range(len(y)) if i != lone]
    return (
        lone,
        free,
        np.array([G[i, free] - G[i, lone] - G[lone, free] for i in free]) + G[lone, lone],
    )


def cramer(H: np.ndarray) -> tuple[np.ndarray, Any]:
    """The numerators and the denominator of the solution of H α = 2."""
    if len(H) == 1:
        return np.array([2]), H[0, 0]
    return 2 * (H.diagonal()[::-1] - H[0, 1]), H[0, 0] * H[1, 1] - H[0, 1] ** 2


def completed(others: np.ndarray, lone: int) -> np.ndarray:
    return np.insert(others, lone, others.sum())


def symmetric(entries: np.ndarray, n: int) -> np.ndarray:
    G, (rows, columns) = np.zeros((n, n)), np.triu_indices(n)
    G[rows, columns] = G[columns, rows] = entries
    return G


def squared_distance(G: np.ndarray, i: int, j: int) -> Any:
    return G[i, i] + G[j, j] - 2 * G[i, j]


def entry_name(i: Any, j: Any, matrix: str = "G") -> str:
    return f"{matrix}_{{{min(i, j) + 1}{max(i, j) + 1}}}"


def aligned(equations: dict[str, str]) -> str:
    lines = r" , \\ ".join(f"{name} &= {value}" for name, value in equations.items())
    return rf"$$\begin{{aligned}} {lines} . \end{{aligned}}$$"


def _weighted(beta: np.ndarray, values: np.ndarray) -> str:
    products = (rf"{tex(a)} \cdot {factor(k)}" for a, k in zip(beta, values, strict=True))
    return " + ".join(products).replace("+ -", "- ")


def sum_in_rows(*sums: str) -> str:
    """The total of these sums, one to a line. A sum with no terms takes none."""
    return r" \\ & + ".join(each for each in sums if each != "0").replace("+ -", "- ")


def gram_part(kernel: PolynomialKernel, X: np.ndarray, say: Say, **rules: Any) -> Numeric:
    upper = np.triu_indices(len(X))
    return Numeric(
        "G",
        say(
            "Gram matrix, on and above the diagonal",
            "Matrice di Gram, triangolo superiore (diagonale inclusa)",
        ),
        kernel(X, X)[upper],
        boxes=[f"${entry_name(i, j)}$" for i, j in zip(*upper, strict=True)],
        slips=kernel.slips((X @ X.T)[upper], say),
        **rules,
    )


def gram_step(kernel: PolynomialKernel, X: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"""**The Gram matrix.** Put each pair of points into the kernel's formula, to get
        $G_{ij} = k(x_i, x_j)$. The matrix is symmetric, so the entries with $i \le j$ are
        enough.""",
        r"""**La matrice di Gram.** Sostituisci ogni coppia di punti nella formula del kernel per
        ottenere $G_{ij} = k(x_i, x_j)$. La matrice è simmetrica, quindi bastano gli elementi con
        $i \le j$.""",
    )
    upper = zip(*np.triu_indices(len(X)), strict=True)
    return Step(prompt, "G", [kernel.working(entry_name(i, j), X[i], X[j]) for i, j in upper])


def offset_part(best: Machine, say: Say, **rules: Any) -> Numeric:
    sign = say(
        r"Check the sign: $f(x) = \sum_i \alpha_i y_i k(x_i, x) + b$.",
        r"Controlla il segno: $f(x) = \sum_i \alpha_i y_i k(x_i, x) + b$.",
    )
    label = say(
        "With this offset a support vector scores $0$. It must score its label.",
        "Così in un vettore di supporto la funzione di decisione vale $0$, mentre deve essere "
        "uguale all'etichetta.",
    )
    slips = [Slip(-best.b, sign), Slip(best.b - 1, label), Slip(best.b + 1, label)]
    return Numeric("b", say("Offset $b$", "Termine $b$"), best.b, slips=slips, **rules)


def rough_offsets(r: Rounding, best: Machine, alpha: np.ndarray) -> list[float]:
    """Rounded multipliers give another b at each support vector."""
    sums = rough_sums(r, alpha * best.y, best.kernel(best.X, best.X))
    return [b for each in sums for b in (best.y - each)[alpha != 0]]


def offset_step(best: Machine, say: Say) -> Step:
    k = best.easiest
    name, score = f"x_{k + 1}", r"$f(x) = \sum_i \alpha_i y_i k(x_i, x) + b$"
    prompt = say(
        f"""**The offset $b$.** The score is {score}, and every support vector scores its label.
        Solve $f({name}) = y_{k + 1}$ for $b$, with the kernel values that you already have.""",
        f"""**Il termine $b$.** La funzione di decisione è {score} e in ogni vettore di supporto è
        uguale all'etichetta. Risolvi $f({name}) = y_{k + 1}$ rispetto a $b$, con i valori del
        kernel già calcolati.""",
    )
    working = chain(
        "b",
        rf"y_{k + 1} - \sum_i \alpha_i y_i k(x_i, {name})",
        rf"{tex(best.y[k])} - \left({best.written_sum(best.X[k])}\right)",
        f"{tex(best.b)} .",
    )
    return Step(prompt, "b", [working])


def support_picture(best: Machine, say: Say, *new: np.ndarray) -> Panel | None:
    if best.kernel.d == 1:
        return None
    caption = say("The support vectors are ringed", "I vettori di supporto sono cerchiati")
    names = [f"x{index}" for index in "₁₂₃₄"[: len(best.y)]] + ["z"] * len(new)
    X, y = [*best.X, *new], [*best.y] + [0] * len(new)
    return plot(caption, X, y, names, ringed=list(best.support))
