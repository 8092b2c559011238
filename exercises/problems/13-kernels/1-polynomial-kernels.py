"""With a polynomial kernel: find its feature map, score a new point, and solve the dual."""

from fractions import Fraction
from itertools import combinations
from math import lcm
from typing import Any, NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, sqrt
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    decimal,
    factor,
    numbered,
    points_table,
    table,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import NEGLIGIBLE, Rounding, rough_sums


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


def gram_matrix(dice: Dice, say: Say) -> Draft:
    d = dice.choice([1, 2, 2, 2])
    c = dice.integer(1, d + 1)
    kernel, X = PolynomialKernel(c, 4 - d, d), exact(_distinct(dice, 3, d, reach=2))
    G, (i, j) = kernel(X, X), sorted(dice.shuffled(range(3))[:2])
    if d == 1:
        squares, form = [c**3, 3 * c**2, 3 * c], "(a_1, a_2 x, a_3 x^2, x^3)"
        where = say("on the number line", "in una dimensione")
    else:
        squares, form = [c**2, 2 * c, 2], "(a_1, a_2 u, a_2 v, u^2, a_3 u v, v^2)"
        where = say(
            "on points $x = (u, v)$ and $z = (u', v')$", "sui punti $x = (u, v)$ e $z = (u', v')$"
        )
    a = [sqrt(square) for square in squares]
    roots = say(
        r"""These are the coefficients in the kernel. Each is shared between $\varphi(x)$ and
        $\varphi(z)$, so take its square root.""",
        r"""Questi sono i coefficienti nel kernel. Ognuno va ripartito tra $\varphi(x)$ e
        $\varphi(z)$, quindi prendine la radice quadrata.""",
    )
    distance = _distance_name(i, j)
    return Draft(
        title=say("A feature map and a Gram matrix", "Spazio delle feature e matrice di Gram"),
        given={"X": X, "c": c, "p": kernel.p, "pair": (i + 1, j + 1)},
        statement=[
            say(f"Consider this kernel, {where}:", f"Considera questo kernel, {where}:"),
            kernel.formula(),
            say(
                "Find the positive constants $a_1$, $a_2$, $a_3$ that make this its feature map:",
                """Trova le costanti positive $a_1$, $a_2$, $a_3$ per cui questa è una sua mappa
                nello spazio delle feature:""",
            ),
            rf"$$\varphi(x) = {form} .$$",
            say(
                f"""Then find the Gram matrix $G$ of the three points below, and the squared
                distance ${distance}$ in the feature space.""",
                f"""Poi calcola la matrice di Gram $G$ dei tre punti seguenti e la distanza al
                quadrato ${distance}$ nello spazio delle feature.""",
            ),
            table({"$i$": range(1, 4), "$x_i$": kernel.shown(X)}),
        ],
        parts=[
            Numeric(
                "a",
                say("Constants of the feature map", "Costanti della mappa"),
                a,
                boxes=numbered("a", 3),
                slips=[Slip(squares, roots)],
                points=2,
            ),
            _gram_part(
                kernel,
                X,
                say,
                follows=lambda a: [_mapped(X, a)[np.triu_indices(3)]] if all(a) else [],
                points=3,
            ),
            _distance_part(X, G, i, j, say),
        ],
        steps=[
            _cube_step(c, squares, say) if d == 1 else _square_step(c, squares, say),
            _constants_step(squares, say),
            _gram_step(kernel, X, say),
            _distance_step(G, i, j, say),
        ],
    )


def kernel_score(dice: Dice, say: Say) -> Draft | None:
    best = _machine(dice, n=3, d=dice.choice([1, 2, 2]))
    kernel = best.kernel
    idle, z = (dice.vector(-3, 3, kernel.d) for _ in range(2))
    idle_score, score = best.sums(idle) + best.b, best.sums(z) + best.b
    if abs(idle_score) <= 1 or score == 0 or any((x == z).all() for x in (*best.X, idle)):
        return None
    at = dice.integer(0, 3)
    X, y = np.insert(best.X, at, idle, axis=0), np.insert(best.y, at, 1 if idle_score > 0 else -1)
    best = Machine(X, y, kernel, np.insert(best.alpha, at, 0), best.b)
    support, label = best.support, 1 if score > 0 else -1
    return Draft(
        title=say(
            "The score of a kernel machine", "La funzione di decisione di una SVM con kernel"
        ),
        given={"X": X, "y": y, "alpha": best.alpha, "c": kernel.c, "p": kernel.p, "z": z},
        statement=[
            say(
                "These multipliers solve the dual of the hard-margin SVM with the kernel",
                "Questi moltiplicatori risolvono il duale della SVM hard margin con il kernel",
            ),
            kernel.formula(),
            points_table(kernel.shown(X), y, {r"$\alpha_i$": best.alpha}),
            say(
                f"""Find $b$. Then find the kernel values of the new point
                $z = {tex(kernel.shown(z))}$ with the support vectors, its score $f(z)$, and its
                predicted class.""",
                f"""Trova $b$. Poi calcola i valori del kernel tra i vettori di supporto e il nuovo
                punto $z = {tex(kernel.shown(z))}$, quindi il valore $f(z)$ e la classe
                predetta.""",
            ),
        ],
        parts=[
            _offset_part(best, say, rough=lambda r: _rough_offsets(r, best, best.alpha), points=3),
            _values_part("k", best, z, "z", say, points=2),
            _score_part((best.alpha * y)[support], best.values(z), best.b, say),
            OneOf(
                "class",
                say("Predicted class", "Classe predetta"),
                label,
                {1: "+1", -1: "−1"},
                follows=lambda k, score: [1 if score > 0 else -1],
            ),
        ],
        refute=lambda b: _refute_offset(best, support[0], b, say),
        steps=[
            _support_step(best, say),
            _offset_step(best, say),
            *_new_point_steps(best, z, say),
        ],
        solved_picture=_picture(best, say, z),
    )


def kernel_dual(dice: Dice, say: Say) -> Draft:
    n = dice.choice([2, 3, 3])
    best = _machine(dice, n, d=dice.choice([1, 2, 2]))
    X, y, kernel, *_ = best

    def offsets(G: np.ndarray, alpha: np.ndarray) -> list[float]:
        each = (y - _symmetric(G, n) @ (alpha * y))[alpha != 0]
        return [*each, each.mean()] if len(each) else []

    return Draft(
        title=say("The dual with a kernel", "Il duale con un kernel"),
        given={"X": X, "y": y, "c": kernel.c, "p": kernel.p},
        statement=[
            say(
                "Train the hard-margin SVM on these points, with the kernel",
                "Addestra la SVM hard margin su questi punti, con il kernel",
            ),
            kernel.formula(),
            points_table(kernel.shown(X), y),
            say(
                "Find the Gram matrix $G$, solve the dual, and find $b$.",
                "Calcola la matrice di Gram $G$, risolvi il duale e trova $b$.",
            ),
        ],
        parts=[
            _gram_part(kernel, X, say, points=3),
            _multipliers_part(best, say),
            _offset_part(
                best, say, follows=offsets, rough=lambda r, alpha: _rough_offsets(r, best, alpha)
            ),
        ],
        refute=lambda alpha: _refute_multipliers(best, alpha, say),
        steps=[
            _gram_step(kernel, X, say),
            _objective_step(kernel(X, X), y, say),
            *(_two_point_steps(best, say) if n == 2 else _three_point_steps(best, say)),
            _offset_step(best, say),
        ],
        solved_picture=_picture(best, say),
    )


def _distinct(dice: Dice, n: int, d: int, reach: int) -> np.ndarray:
    points: dict[tuple, None] = {}
    while len(points) < n:
        points[tuple(dice.integer(-reach, reach) for _ in range(d))] = None
    return np.array(list(points))


def _machine(dice: Dice, n: int, d: int) -> Machine:
    """n points that are all support vectors, with tidy multipliers and kernel values up to 100.

    None is the origin, which would give b with no work.
    """
    while True:
        kernel = PolynomialKernel(dice.integer(2 - d, 4 - d), 2, d)
        X, label = _distinct(dice, n, d, reach=4 - d), dice.sign()
        y, G = np.array(dice.shuffled([label] + [-label] * (n - 1))), kernel(X, X)
        lone, free, H = _reduced(G, y)
        tops, bottom = _cramer(H)
        if bottom <= 0 or min(tops) <= 0 or G.max() > 100 or not X.any(axis=1).all():
            continue
        alpha = _completed(exact(tops) / int(bottom), lone)
        if lcm(*(each.denominator for each in alpha)) <= 40:
            X, y = exact(X), exact(y)
            return Machine(X, y, kernel, alpha, y[0] - (alpha * y) @ kernel(X, X[0]))


def _reduced(G: np.ndarray, y: np.ndarray) -> tuple[int, list[int], np.ndarray]:
    """The point alone in its class, the others, and the matrix H of ‖w‖² in their multipliers."""
    lone = max(i for i, label in enumerate(y) if list(y).count(label) == 1)
    free = [i for i in range(len(y)) if i != lone]
    return (
        lone,
        free,
        np.array([G[i, free] - G[i, lone] - G[lone, free] for i in free]) + G[lone, lone],
    )


def _cramer(H: np.ndarray) -> tuple[np.ndarray, Any]:
    """The numerators and the denominator of the solution of H α = 2."""
    if len(H) == 1:
        return np.array([2]), H[0, 0]
    return 2 * (H.diagonal()[::-1] - H[0, 1]), H[0, 0] * H[1, 1] - H[0, 1] ** 2


def _completed(others: np.ndarray, lone: int) -> np.ndarray:
    return np.insert(others, lone, others.sum())


def _symmetric(entries: np.ndarray, n: int) -> np.ndarray:
    G, (rows, columns) = np.zeros((n, n)), np.triu_indices(n)
    G[rows, columns] = G[columns, rows] = entries
    return G


def _mapped(X: np.ndarray, a: np.ndarray) -> np.ndarray:
    """The Gram matrix by way of the feature map, with a student's constants."""
    u, v, one = X[:, 0].astype(float), X[:, -1].astype(float), np.ones(len(X))
    if X.shape[1] == 1:
        features = np.c_[a[0] * one, a[1] * u, a[2] * u**2, u**3]
    else:
        features = np.c_[a[0] * one, a[1] * u, a[1] * v, u**2, a[2] * u * v, v**2]
    return features @ features.T


def _distance(G: np.ndarray, i: int, j: int) -> Any:
    return G[i, i] + G[j, j] - 2 * G[i, j]


def _distance_name(i: int, j: int) -> str:
    return rf"\|\varphi(x_{i + 1}) - \varphi(x_{j + 1})\|^2"


def _entry(i: Any, j: Any, matrix: str = "G") -> str:
    return f"{matrix}_{{{min(i, j) + 1}{max(i, j) + 1}}}"


def _lines(equations: dict[str, str]) -> str:
    lines = r" , \\ ".join(f"{name} &= {value}" for name, value in equations.items())
    return rf"$$\begin{{aligned}} {lines} . \end{{aligned}}$$"


def _weighted(beta: np.ndarray, values: np.ndarray) -> str:
    products = (rf"{tex(a)} \cdot {factor(k)}" for a, k in zip(beta, values, strict=True))
    return " + ".join(products).replace("+ -", "- ")


def _rows(*sums: str) -> str:
    """The total of these sums, one to a line. A sum with no terms takes none."""
    return r" \\ & + ".join(each for each in sums if each != "0").replace("+ -", "- ")


def _cube_step(c: int, squares: list[int], say: Say) -> Step:
    powers = ["", "x z", "x^2 z^2", "x^3 z^3"]
    rule = "$(A + B)^3 = A^3 + 3 A^2 B + 3 A B^2 + B^3$"
    return Step(
        say(
            f"""**Multiply out.** Expand the kernel with {rule}. Find its constant term $m_1$, the
            coefficient $m_2$ of $x z$, and the coefficient $m_3$ of $x^2 z^2$.""",
            f"""**Lo sviluppo.** Sviluppa il kernel con {rule}. Trova il termine costante $m_1$, il
            coefficiente $m_2$ di $x z$ e il coefficiente $m_3$ di $x^2 z^2$.""",
        ),
        _coefficients_part(squares, [c**3, c**2, c], say),
        [
            chain(
                "k(x, z)",
                _rows(rf"{c}^3 + 3 \cdot {c}^2 x z", rf"3 \cdot {c} (x z)^2 + (x z)^3"),
                f"{terms([*squares, 1], powers)} .",
            ),
            _coefficients(squares, say),
        ],
    )


def _square_step(c: int, squares: list[int], say: Say) -> Step:
    inner, highest = "u u' + v v'", "(u u')^2 + (v v')^2"
    return Step(
        say(
            rf"""**Multiply out.** Put $\langle x, z \rangle = {inner}$ in the kernel, and expand
            the square. Find the constant term $m_1$, the coefficient $m_2$ that $u u'$ and $v v'$
            share, and the coefficient $m_3$ of $u v u' v'$.""",
            rf"""**Lo sviluppo.** Sostituisci $\langle x, z \rangle = {inner}$ nel kernel e sviluppa
            il quadrato. Trova il termine costante $m_1$, il coefficiente $m_2$ comune a $u u'$ e
            $v v'$ e il coefficiente $m_3$ di $u v u' v'$.""",
        ),
        _coefficients_part(squares, [c**2, c, 1], say),
        [
            chain(
                "k(x, z)",
                f"({inner} + {c})^2",
                _rows(rf"{c}^2 + 2 \cdot {c} ({inner})", "2 u v u' v'", f"{highest} ."),
            ),
            _coefficients(squares, say),
        ],
    )


def _coefficients_part(squares: list[int], bare: list[int], say: Say) -> Numeric:
    repeated = say(
        "Each mixed product comes up more than once when you multiply out. Count them all.",
        "Nello sviluppo ogni prodotto misto compare più volte: tienine conto.",
    )
    label = say("Coefficients of the kernel", "Coefficienti del kernel")
    return Numeric("m", label, squares, boxes=numbered("m", 3), slips=[Slip(bare, repeated)])


def _coefficients(squares: list[int], say: Say) -> str:
    m1, m2, m3 = (f"$m_{k} = {each}$" for k, each in enumerate(squares, 1))
    return say(f"So {m1}, {m2} and {m3}.", f"Quindi {m1}, {m2} e {m3}.")


def _constants_step(squares: list[int], say: Say) -> Step:
    prompt = say(
        r"""**The feature map.** We need $\langle \varphi(x), \varphi(z) \rangle = k(x, z)$. On the
        left, each $a_i$ comes once from $\varphi(x)$ and once from $\varphi(z)$. Compare the terms
        of the two sides, and find each $a_i$ from $m_i$.""",
        r"""**La mappa.** Deve valere $\langle \varphi(x), \varphi(z) \rangle = k(x, z)$. A primo
        membro ogni $a_i$ compare sia in $\varphi(x)$ sia in $\varphi(z)$. Confronta i termini dei
        due membri e ricava ogni $a_i$ da $m_i$.""",
    )
    roots = {
        f"a_{k}": " = ".join(dict.fromkeys([rf"\sqrt{{{each}}}", tex(sqrt(each))]))
        for k, each in enumerate(squares, 1)
    }
    equal = say("The terms agree if $a_i^2 = m_i$. So", "I termini coincidono se $a_i^2 = m_i$:")
    return Step(prompt, "a", [equal, _lines(roots)])


def _gram_part(kernel: PolynomialKernel, X: np.ndarray, say: Say, **rules: Any) -> Numeric:
    upper = np.triu_indices(len(X))
    return Numeric(
        "G",
        say(
            "Gram matrix, on and above the diagonal",
            "Matrice di Gram, triangolo superiore (diagonale inclusa)",
        ),
        kernel(X, X)[upper],
        boxes=[f"${_entry(i, j)}$" for i, j in zip(*upper, strict=True)],
        slips=kernel.slips((X @ X.T)[upper], say),
        **rules,
    )


def _gram_step(kernel: PolynomialKernel, X: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"""**The Gram matrix.** Put each pair of points into the kernel's formula, to get
        $G_{ij} = k(x_i, x_j)$. The matrix is symmetric, so the entries with $i \le j$ are
        enough.""",
        r"""**La matrice di Gram.** Sostituisci ogni coppia di punti nella formula del kernel per
        ottenere $G_{ij} = k(x_i, x_j)$. La matrice è simmetrica, quindi bastano gli elementi con
        $i \le j$.""",
    )
    upper = zip(*np.triu_indices(len(X)), strict=True)
    return Step(prompt, "G", [kernel.working(_entry(i, j), X[i], X[j]) for i, j in upper])


def _distance_part(X: np.ndarray, G: np.ndarray, i: int, j: int, say: Say) -> Numeric:
    plain = say(
        "This is the squared distance between the points themselves, not between their features.",
        "Questa è la distanza al quadrato tra i punti stessi, non tra le loro immagini.",
    )
    mixed = say(
        "Check the mixed term of the square: it is $-2 G_{ij}$.",
        "Controlla il doppio prodotto del quadrato: è $-2 G_{ij}$.",
    )

    def follows(a: np.ndarray, G: np.ndarray) -> list[float]:
        tables = [_symmetric(G, 3)]
        if all(a):
            tables.append(_mapped(X, a))
        return [value for each in tables if (value := _distance(each, i, j))]

    answer = _distance(G, i, j)
    slips = [Slip(answer + times * G[i, j], mixed) for times in (1, 4) if G[i, j]]
    return Numeric(
        "distance",
        say("Squared distance", "Distanza al quadrato"),
        answer,
        slips=[Slip(_distance(X @ X.T, i, j), plain), *slips],
        follows=follows,
    )


def _distance_step(G: np.ndarray, i: int, j: int, say: Say) -> Step:
    rule = r"$\langle A, A \rangle + \langle B, B \rangle - 2 \langle A, B \rangle$"
    entry = r"$\langle \varphi(x_i), \varphi(x_j) \rangle = G_{ij}$"
    prompt = say(
        rf"""**The distance.** For any vectors, $\|A - B\|^2$ expands to {rule}. Read these inner
        products from the Gram matrix, since {entry}.""",
        rf"""**La distanza.** Per due vettori qualsiasi, sviluppando $\|A - B\|^2$ si ottiene
        {rule}. Leggi questi prodotti interni nella matrice di Gram, dato che {entry}.""",
    )
    working = chain(
        rf"& {_distance_name(i, j)} \\",
        f"{_entry(i, i)} + {_entry(j, j)} - 2 {_entry(i, j)}",
        rf"{G[i, i]} + {G[j, j]} - 2 \cdot {factor(G[i, j])} = {_distance(G, i, j)} .",
    )
    return Step(prompt, "distance", [working])


def _objective_step(G: np.ndarray, y: np.ndarray, say: Say) -> Step:
    pairs, m = list(combinations(range(len(y)), 2)), 2 * np.outer(y, y) * G
    names, mixed = [_entry(i, j, "m") for i, j in pairs], exact([m[pair] for pair in pairs])
    square = r"$\|w\|^2 = \sum_{i,j} \alpha_i \alpha_j y_i y_j G_{ij}$"
    prompt = say(
        rf"""**The dual.** It maximises $D = \sum_i \alpha_i - \frac12 \|w\|^2$, where {square}.
        Write out this sum. Each $\alpha_i^2$ has the coefficient $G_{{ii}}$. For $i < j$, the
        product $\alpha_i \alpha_j$ comes up twice: find its total coefficient $m_{{ij}}$.""",
        rf"""**Il duale.** Si massimizza $D = \sum_i \alpha_i - \frac12 \|w\|^2$, dove {square}.
        Scrivi per esteso questa somma. Ogni $\alpha_i^2$ ha coefficiente $G_{{ii}}$. Per $i < j$ il
        prodotto $\alpha_i \alpha_j$ compare due volte: trova il suo coefficiente complessivo
        $m_{{ij}}$.""",
    )
    twice = say(
        "The sum has a term for $(i, j)$ and an equal one for $(j, i)$. Add the two.",
        "La somma ha un termine per $(i, j)$ e uno uguale per $(j, i)$. Sommali.",
    )
    labels = say(
        "Multiply by $y_i y_j$, which is $-1$ when the labels differ.",
        "Moltiplica per $y_i y_j$, che vale $-1$ quando le etichette sono diverse.",
    )
    asks = Numeric(
        "m",
        say("Coefficients of the mixed terms", "Coefficienti dei termini misti"),
        mixed,
        boxes=[f"${name}$" for name in names],
        slips=[Slip(mixed / 2, twice), Slip([2 * G[pair] for pair in pairs], labels)],
    )
    each = {
        name: rf"2 \cdot {factor(y[i] * y[j])} \cdot {factor(G[i, j])} = {tex(m[i, j])}"
        for name, (i, j) in zip(names, pairs, strict=True)
    }
    rule = say("With $m_{ij} = 2 (y_i y_j) G_{ij}$,", "Da $m_{ij} = 2 (y_i y_j) G_{ij}$ si ha")
    whole = _quadratic(G, y, [rf"\alpha_{i + 1}" for i in range(len(y))])
    return Step(prompt, asks, [rule, _lines(each), chain(r"\|w\|^2", f"{whole} .")])


def _quadratic(G: np.ndarray, y: np.ndarray, names: list[str]) -> str:
    """‖w‖² with these names for the multipliers: the squares, and then the mixed terms."""
    pairs = list(combinations(range(len(y)), 2))
    squares = [terms([G[i, i]], [f"{name}^2"]) for i, name in enumerate(names)]
    mixed = [terms([2 * y[i] * y[j] * G[i, j]], [f"{names[i]} {names[j]}"]) for i, j in pairs]
    rows: list[list[str]] = []
    for term in (each for each in squares + mixed if each != "0"):
        # The length of the TeX stands in for the width, which must fit a phone.
        if not rows or len("".join(rows[-1]) + term) > 48:
            rows.append([])
        rows[-1].append(term)
    return _rows(*(" + ".join(row) for row in rows))


def _two_point_steps(best: Machine, say: Say) -> list[Step]:
    G = best.kernel(best.X, best.X)
    q = _distance(G, 0, 1)
    constraint = Step(
        say(
            r"""**The equality constraint.** The labels differ, so $\sum_i \alpha_i y_i = 0$ gives
            $\alpha_2 = \alpha_1$. Substitute this, and find the $q$ for which
            $\|w\|^2 = q \alpha_1^2$.""",
            r"""**Il vincolo di uguaglianza.** Le etichette sono diverse, quindi
            $\sum_i \alpha_i y_i = 0$ dà $\alpha_2 = \alpha_1$. Sostituisci e trova il valore $q$
            per cui $\|w\|^2 = q \alpha_1^2$.""",
        ),
        Numeric("q", say("Coefficient $q$", "Coefficiente $q$"), q),
        [
            say(
                r"Every term becomes a multiple of $\alpha_1^2$, so",
                r"Ogni termine diventa un multiplo di $\alpha_1^2$, quindi",
            ),
            chain(
                "q",
                "G_{11} + G_{22} + m_{12}",
                f"{terms([*G.diagonal(), -2 * G[0, 1]])} = {tex(q)} .",
            ),
        ],
    )
    maximum = Step(
        say(
            r"""**The maximum.** Write $D$ as a function of $\alpha_1$ alone, and set its derivative
            to zero. Then give both multipliers.""",
            r"""**Il massimo.** Scrivi $D$ in funzione del solo $\alpha_1$ e annulla la derivata.
            Poi indica entrambi i moltiplicatori.""",
        ),
        "alpha",
        [
            chain("D", rf"2 \alpha_1 - \tfrac12 \cdot {tex(q)} \alpha_1^2 ."),
            say("Its derivative is zero when", "La derivata si annulla per")
            + rf" ${tex(q)} \alpha_1 = 2$. "
            + say("So", "Quindi")
            + rf" $\alpha_1 = \alpha_2 = {tex(best.alpha[0])}$. "
            + _why_optimal(say),
        ],
    )
    return [constraint, maximum]


def _three_point_steps(best: Machine, say: Say) -> list[Step]:
    G = best.kernel(best.X, best.X)
    lone, free, H = _reduced(G, best.y)
    first, second, third = (rf"\alpha_{i + 1}" for i in (*free, lone))
    u, v = best.alpha[free]
    ratio, left, right = u / v, H[0, 0] - H[0, 1], H[1, 1] - H[0, 1]
    upside_down = say(
        f"This is ${second} / {first}$. We want ${first} / {second}$.",
        f"Questo è ${second} / {first}$, mentre serve ${first} / {second}$.",
    )
    linear = f"2 {first} + 2 {second}"
    squares = terms(-H.diagonal() / 2, [f"{first}^2", f"{second}^2"])
    objective = _rows(linear, squares, terms([-H[0, 1]], [f"{first} {second}"]))
    derivatives = Step(
        say(
            rf"""**The derivatives.** Now $\sum_i \alpha_i = {linear}$, so $D$ has only two
            unknowns. Write it out, and set both partial derivatives to zero. Subtract one equation
            from the other, so that the constants cancel, and find the $r$ for which
            ${first} = r {second}$.""",
            rf"""**Le derivate.** Ora $\sum_i \alpha_i = {linear}$, quindi $D$ ha due sole
            incognite. Scrivila per esteso e annulla le due derivate parziali. Sottrai un'equazione
            dall'altra in modo da eliminare le costanti e trova il valore $r$ per cui
            ${first} = r {second}$.""",
        ),
        Numeric("r", say("Ratio $r$", "Rapporto $r$"), ratio, slips=[Slip(1 / ratio, upside_down)]),
        [
            chain("D", f"{objective} ."),
            say("The derivatives are zero when", "Le derivate si annullano per"),
            _lines({terms(row, [first, second]): "2" for row in H}),
            say("Subtracting gives", "Sottraendo si ottiene")
            + f" ${terms([left], [first])} = {terms([right], [second])}$, "
            + say("so", "quindi")
            + f" $r = {tex(ratio)}$.",
        ],
    )
    maximum = Step(
        say(
            f"""**The multipliers.** Put ${first} = r {second}$ into one of the two equations, and
            solve it for ${second}$. Then find ${first}$ and ${third}$.""",
            f"""**I moltiplicatori.** Sostituisci ${first} = r {second}$ in una delle due equazioni
            e ricava ${second}$. Poi trova ${first}$ e ${third}$.""",
        ),
        "alpha",
        [
            say("The first equation becomes", "La prima equazione diventa")
            + rf" $\left({tex(H[0, 0])} \cdot {terms([ratio, H[0, 1]])}\right) {second} = 2$. "
            + say("So", "Quindi"),
            _lines(
                {
                    second: tex(v),
                    first: f"r {second} = {tex(u)}",
                    third: f"{first} + {second} = {tex(u + v)}",
                }
            ),
            _why_optimal(say),
        ],
    )
    return [_substitution_step(G, best.y, say), derivatives, maximum]


def _substitution_step(G: np.ndarray, y: np.ndarray, say: Say) -> Step:
    """The multiplier of the point that is alone in its class is the sum of the other two."""
    lone, (i, j), H = _reduced(G, y)
    names, m = [rf"\alpha_{k}" for k in (1, 2, 3)], 2 * np.outer(y, y) * G
    total, q = f"{names[i]} + {names[j]}", exact([H[0, 0], H[1, 1], 2 * H[0, 1]])
    monomials = [f"{names[i]}^2", f"{names[j]}^2", f"{names[i]} {names[j]}"]
    form = " + ".join(f"q_{k} {each}" for k, each in enumerate(monomials, 1))
    prompt = say(
        rf"""**The equality constraint.** From $\sum_i \alpha_i y_i = 0$ we get
        ${names[lone]} = {total}$. Substitute this in $\|w\|^2$, multiply out, and collect the terms
        as ${form}$.""",
        rf"""**Il vincolo di uguaglianza.** Da $\sum_i \alpha_i y_i = 0$ segue
        ${names[lone]} = {total}$. Sostituisci in $\|w\|^2$, sviluppa i prodotti e raccogli i
        termini nella forma ${form}$.""",
    )
    square = f"$({total})^2 = {monomials[0]} + {monomials[1]} + 2 {monomials[2]}$"
    asks = Numeric(
        "q",
        say("Coefficients after the substitution", "Coefficienti dopo la sostituzione"),
        q,
        boxes=numbered("q", 3),
        slips=[
            Slip(
                q - [0, 0, 2 * G[lone, lone]],
                say(
                    f"The square has a mixed term: {square}.",
                    f"Manca il doppio prodotto: {square}.",
                ),
            )
        ],
    )
    addends = [
        [G[lone, lone], G[i, i], m[lone, i]],
        [G[lone, lone], G[j, j], m[lone, j]],
        [2 * G[lone, lone], m[lone, i], m[lone, j], m[i, j]],
    ]
    substituted = [f"({total})" if k == lone else name for k, name in enumerate(names)]
    working = [
        chain(r"\|w\|^2", f"{_quadratic(G, y, substituted)} ."),
        say(
            f"Use {square}, and add up the coefficients of each kind of term:",
            f"Usando {square} e sommando i termini simili si ottiene",
        ),
        _lines({f"q_{k}": f"{terms(row)} = {tex(sum(row))}" for k, row in enumerate(addends, 1)}),
    ]
    return Step(prompt, asks, working)


def _why_optimal(say: Say) -> str:
    return say(
        "No multiplier is negative, and $D$ is concave, so this solves the dual.",
        "Nessun moltiplicatore è negativo e $D$ è concava, quindi il duale è risolto.",
    )


def _multipliers_part(best: Machine, say: Say) -> Numeric:
    alpha, n = best.alpha, len(best.y)
    signs = say(
        r"These are the products $\alpha_i y_i$. A multiplier is never negative.",
        r"Questi sono i prodotti $\alpha_i y_i$. Un moltiplicatore non è mai negativo.",
    )
    half = say(
        r"These are half of the right values. Check the $\frac12$ in $D$, and "
        r"that both classes count in $\sum_i \alpha_i$.",
        r"Sono la metà dei valori giusti. Controlla il fattore $\frac12$ in $D$ e ricorda che "
        r"entrambe le classi contribuiscono a $\sum_i \alpha_i$.",
    )

    def follows(G: np.ndarray) -> list[np.ndarray]:
        lone, _, H = _reduced(_symmetric(G, n), best.y)
        tops, bottom = _cramer(H)
        others = tops / bottom if bottom else -np.ones(n - 1)
        if others.min() < 0:  # Then the maximum has a multiplier at 0, and uses the nearer point.
            others = 2 / H.diagonal().min() * np.eye(n - 1)[H.diagonal().argmin()]
        return [_completed(others, lone)] if others.max() > 0 else []

    def rough(r: Rounding) -> list[np.ndarray]:
        """From a rounded ratio of the two unknowns, put into either equation."""
        lone, free, H = _reduced(best.kernel(best.X, best.X).astype(float), best.y)
        ratios = r(alpha[free] / alpha[free[-1]])
        last = 2 / (H @ ratios)
        return [_completed(ratios * each, lone) for each in (*last, *r(last))]

    label, slips = (
        say("Multipliers", "Moltiplicatori"),
        [Slip(alpha * best.y, signs), Slip(alpha / 2, half)],
    )
    return Numeric(
        "alpha",
        label,
        alpha,
        boxes=numbered(r"\alpha", n),
        slips=slips,
        follows=follows,
        rough=rough,
        points=4,
    )


def _offset_part(best: Machine, say: Say, **rules: Any) -> Numeric:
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


def _rough_offsets(r: Rounding, best: Machine, alpha: np.ndarray) -> list[float]:
    """Rounded multipliers give another b at each support vector."""
    sums = rough_sums(r, alpha * best.y, best.kernel(best.X, best.X))
    return [b for each in sums for b in (best.y - each)[alpha != 0]]


def _values_part(
    name: str, best: Machine, z: np.ndarray, symbol: str, say: Say, points: int = 1
) -> Numeric:
    return Numeric(
        name,
        say("Kernel values", "Valori del kernel"),
        best.values(z),
        boxes=[f"$k(x_{i + 1}, {symbol})$" for i in best.support],
        slips=best.kernel.slips(best.X[best.support] @ z, say),
        points=points,
    )


def _values_working(best: Machine, z: np.ndarray, symbol: str) -> list[str]:
    return [best.kernel.working(f"k(x_{i + 1}, {symbol})", best.X[i], z) for i in best.support]


def _support_step(best: Machine, say: Say) -> Step:
    x, name = best.X[best.easiest], f"x_{best.easiest + 1}"
    prompt = say(
        rf"""**The support vectors.** Only the points with $\alpha_i > 0$ count in the score. We
        will find $b$ from one of them, ${name}$. First use the kernel's formula to compute
        $k(x_i, {name})$ for each support vector $x_i$.""",
        rf"""**I vettori di supporto.** Nella funzione di decisione contano solo i punti con
        $\alpha_i > 0$. Ricaveremo $b$ da uno di essi, ${name}$. Per prima cosa calcola con la
        formula del kernel $k(x_i, {name})$ per ogni vettore di supporto $x_i$.""",
    )
    asks = _values_part("k_support", best, x, name, say)
    return Step(prompt, asks, _values_working(best, x, name))


def _offset_step(best: Machine, say: Say) -> Step:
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


def _new_point_steps(best: Machine, z: np.ndarray, say: Say) -> list[Step]:
    score = best.sums(z) + best.b
    sign, label = (">", "+1") if score > 0 else ("<", "-1")
    return [
        Step(
            say(
                """**The new point.** Use the kernel's formula to compute $k(x_i, z)$ for each
                support vector $x_i$.""",
                """**Il nuovo punto.** Calcola con la formula del kernel $k(x_i, z)$ per ogni
                vettore di supporto $x_i$.""",
            ),
            "k",
            _values_working(best, z, "z"),
        ),
        Step(
            say(
                r"""**The score $f(z)$.** Multiply each of these values by its $\alpha_i y_i$.
                Add up the products, and then add $b$.""",
                r"""**Il valore $f(z)$.** Moltiplica ognuno di questi valori per il suo
                $\alpha_i y_i$. Somma i prodotti e poi aggiungi $b$.""",
            ),
            "score",
            [chain("f(z)", _rows(best.written_sum(z), f"{tex(best.b)} = {tex(score)} ."))],
        ),
        Step(
            say(
                "**The class.** Read the prediction from the sign of $f(z)$.",
                "**La classe.** Ricava la predizione dal segno di $f(z)$.",
            ),
            "class",
            [
                say(
                    f"As $f(z) {sign} 0$, the predicted class is ${label}$.",
                    f"Poiché $f(z) {sign} 0$, la classe predetta è ${label}$.",
                )
            ],
        ),
    ]


def _score_part(beta: np.ndarray, values: np.ndarray, b: Fraction, say: Say) -> Numeric:
    offset = say("Add $b$ to the sum.", "Aggiungi $b$ alla somma.")
    labels = say(
        r"Check the labels: each term is $\alpha_i y_i k(x_i, z)$.",
        r"Controlla le etichette: ogni termine è $\alpha_i y_i k(x_i, z)$.",
    )
    return Numeric(
        "score",
        say("Score $f(z)$", "Valore $f(z)$"),
        beta @ values + b,
        slips=[Slip(beta @ values, offset), Slip(abs(beta) @ values + b, labels)],
        follows=lambda b, k: [beta @ k + b],
        points=2,
        rough=lambda r, b, k: [each + b for each in rough_sums(r, beta, k)],
    )


def _picture(best: Machine, say: Say, *new: np.ndarray) -> Panel | None:
    if best.kernel.d == 1:
        return None
    caption = say("The support vectors are ringed", "I vettori di supporto sono cerchiati")
    names = [f"x{index}" for index in "₁₂₃₄"[: len(best.y)]] + ["z"] * len(new)
    X, y = [*best.X, *new], [*best.y] + [0] * len(new)
    return plot(caption, X, y, names, ringed=list(best.support))


def _refute_offset(best: Machine, i: int, b: float, say: Say) -> Refutation:
    name, label = f"x_{i + 1}", f"${int(best.y[i]):+}$"
    value = f"$f({name}) = {decimal(best.sums(best.X[i]) + b)}$"
    return Refutation(
        say(
            f"The support vector ${name}$ must score {label}. But your $b$ gives {value}.",
            f"Nel vettore di supporto ${name}$ la funzione di decisione deve valere {label}. Ma il "
            f"tuo $b$ dà {value}.",
        )
    )


def _refute_multipliers(best: Machine, alpha: np.ndarray, say: Say) -> Refutation:
    """The KKT condition that these multipliers fail."""
    y, G = best.y.astype(float), best.kernel(best.X, best.X).astype(float)
    dual = say("Dual feasibility fails:", "Non vale l'ammissibilità duale:")
    if alpha.min() < 0:
        return Refutation(rf"{dual} $\alpha_{alpha.argmin() + 1} = {decimal(alpha.min())} < 0$.")
    if not alpha.any():
        text = say(
            "Every point then has the same score.",
            "Così la funzione di decisione ha lo stesso valore in ogni punto.",
        )
        return Refutation(text)
    k, sums = int(alpha.argmax()), G @ (alpha * y)
    b = y[k] - sums[k]
    margins = y * (sums + b)
    misses = np.where(alpha > 0, abs(margins - 1), 1 - margins)
    i = int(misses.argmax())
    if abs(alpha @ y) > NEGLIGIBLE * alpha.sum() or (misses[i] < 1e-9 and alpha @ y):
        return Refutation(rf"{dual} $\sum_i \alpha_i y_i = {decimal(alpha @ y)} \ne 0$.")
    value = f"y_{i + 1} f(x_{i + 1}) = {decimal(margins[i])}"
    start = say(
        rf"As $\alpha_{k + 1} > 0$, the point $x_{k + 1}$ must score its label. With your "
        f"multipliers that needs $b = {decimal(b)}$.",
        rf"Poiché $\alpha_{k + 1} > 0$, in $x_{k + 1}$ la funzione di decisione deve essere uguale "
        rf"all'etichetta. Con i tuoi moltiplicatori serve $b = {decimal(b)}$.",
    )
    if margins[i] < 1:
        failure = say("Primal feasibility fails:", "Non vale l'ammissibilità primale:")
        return Refutation(f"{start} {failure} ${value} < 1$.")
    failure = say("Complementary slackness fails:", "Non vale la complementarità:")
    return Refutation(rf"{start} {failure} $\alpha_{i + 1} > 0$, {say('but', 'ma')} ${value} > 1$.")


PROBLEMS = [gram_matrix, kernel_score, kernel_dual]
