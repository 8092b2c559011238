"""Pen-and-paper problems for lesson 13."""

from fractions import Fraction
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
from linclass_course.problems.problem import Draft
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

    def working(self, x: np.ndarray, z: np.ndarray) -> str:
        base = f"({tex(x @ z)} + {self.c})" if self.c else factor(x @ z)
        return f"{base}^{self.p} = {tex(self(x, z))}"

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


def gram_matrix(dice: Dice, say: Say) -> Draft:
    d = dice.choice([1, 2, 2, 2])
    c = dice.integer(1, d + 1)
    kernel, X = PolynomialKernel(c, 4 - d, d), exact(_distinct(dice, 3, d, reach=2))
    G, (i, j) = kernel(X, X), sorted(dice.shuffled(range(3))[:2])
    if d == 1:
        squares, form = [c**3, 3 * c**2, 3 * c], "(a_1, a_2 x, a_3 x^2, x^3)"
        expansion = [terms([*squares, 1], ["", "x z", "x^2 z^2", "x^3 z^3"])]
        where = say("on the number line", "in una dimensione")
    else:
        squares, form = [c**2, 2 * c, 2], "(a_1, a_2 u, a_2 v, u^2, a_3 u v, v^2)"
        low = terms([c**2, 2 * c, 2 * c], ["", "u u'", "v v'"])
        expansion = [f"(u u' + v v' + {c})^2", rf"{low} \\ & + (u u')^2 + 2 u v u' v' + (v v')^2"]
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
    distance = rf"\|\varphi(x_{i + 1}) - \varphi(x_{j + 1})\|^2"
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
        solution=[
            say("**The feature map.** Multiply out:", "**La mappa.** Sviluppiamo la potenza:"),
            chain("k(x, z)", *expansion[:-1], f"{expansion[-1]} ."),
            say(
                r"""In $\langle \varphi(x), \varphi(z) \rangle$ each constant appears squared.
                Comparing the terms gives""",
                r"""In $\langle \varphi(x), \varphi(z) \rangle$ ogni costante compare al quadrato.
                Confrontando i termini si ottiene""",
            ),
            _lines({f"a_{k}": tex(each) for k, each in enumerate(a, 1)}),
            *_gram_steps(kernel, X, say),
            say(
                "**The distance.** Expanding the square leaves only inner products:",
                "**La distanza.** Sviluppando il quadrato restano solo prodotti interni:",
            ),
            chain(
                rf"& {distance} \\",
                f"{_entry(i, i)} + {_entry(j, j)} - 2 {_entry(i, j)}",
                rf"{G[i, i]} + {G[j, j]} - 2 \cdot {factor(G[i, j])} = {_distance(G, i, j)} .",
            ),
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
    support, label = [i for i in range(4) if i != at], 1 if score > 0 else -1
    names, beta = [f"k(x_{i + 1}, z)" for i in support], (best.alpha * y)[support]
    values = kernel(X[support], z)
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
            Numeric(
                "k",
                say("Kernel values", "Valori del kernel"),
                values,
                boxes=[f"${name}$" for name in names],
                slips=kernel.slips(X[support] @ z, say),
                points=2,
            ),
            _score_part(beta, values, best.b, say),
            OneOf(
                "class",
                say("Predicted class", "Classe predetta"),
                label,
                {1: "+1", -1: "−1"},
                follows=lambda k, score: [1 if score > 0 else -1],
            ),
        ],
        refute=lambda b: _refute_offset(best, support[0], b, say),
        solution=[
            *_offset_working(best, say, show_kernel=True),
            say(
                "**The new point.** Only the support vectors count.",
                "**Il nuovo punto.** Contano solo i vettori di supporto.",
            ),
            _lines({name: kernel.working(x, z) for name, x in zip(names, X[support], strict=True)}),
            chain(
                "f(z)",
                r"\sum_i \alpha_i y_i k(x_i, z) + b",
                _weighted(beta, values)
                + rf" \\ & + {tex(best.b)} = {tex(score)} .".replace("+ -", "- "),
            ),
            say("The sign of the score gives the class", "Il segno di questo valore dà la classe")
            + f" ${label:+}$.",
        ],
        solved_picture=_picture(best, say, z),
    )


def kernel_dual(dice: Dice, say: Say) -> Draft:
    n = dice.choice([2, 3, 3])
    best = _machine(dice, n, d=dice.choice([1, 2, 2]))
    X, y, kernel, alpha, _ = best
    G = kernel(X, X)
    lone, free, H = _reduced(G, y)
    unknowns = [rf"\alpha_{i + 1}" for i in free]
    whole = _quadratic(np.outer(y, y) * G, [rf"\alpha_{i + 1}" for i in range(n)])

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
        solution=[
            *_gram_steps(kernel, X, say),
            say(
                r"""**The dual.** We maximise $D = \sum_i \alpha_i - \frac12 \|w\|^2$ subject to
                $\alpha_i \ge 0$ and $\sum_i \alpha_i y_i = 0$, where""",
                r"""**Il duale.** Massimizziamo $D = \sum_i \alpha_i - \frac12 \|w\|^2$ con i
                vincoli $\alpha_i \ge 0$ e $\sum_i \alpha_i y_i = 0$, dove""",
            ),
            chain(r"\|w\|^2", r"\sum_{i,j} \alpha_i \alpha_j y_i y_j G_{ij}", f"{whole} ."),
            say("The equality constraint gives", "Il vincolo di uguaglianza dà")
            + rf" $\alpha_{lone + 1} = {' + '.join(unknowns)}$. "
            + say("So", "Quindi"),
            chain(r"\|w\|^2", f"{_quadratic(H, unknowns)} ,"),
            chain("D", rf"{terms([2] * len(free), unknowns)} - \tfrac12 \|w\|^2 ."),
            say(
                "**Its maximum.** Set each partial derivative of $D$ to zero:",
                "**Il massimo.** Annulliamo ogni derivata parziale di $D$:",
            ),
            *(f"$${terms(row, unknowns)} = 2 .$$" for row in H),
            say("This gives", "Si ottiene")
            + rf" $\alpha = {tex(alpha)}$. "
            + say(
                "No multiplier is negative, and $D$ is concave, so this solves the dual.",
                "Nessun moltiplicatore è negativo e $D$ è concava, quindi il duale è risolto.",
            ),
            *_offset_working(best, say, show_kernel=False),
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


def _entry(i: Any, j: Any) -> str:
    return f"G_{{{min(i, j) + 1}{max(i, j) + 1}}}"


def _lines(equations: dict[str, str]) -> str:
    lines = r" , \\ ".join(f"{name} &= {value}" for name, value in equations.items())
    return rf"$$\begin{{aligned}} {lines} . \end{{aligned}}$$"


def _weighted(beta: np.ndarray, values: np.ndarray) -> str:
    products = (rf"{tex(a)} \cdot {factor(k)}" for a, k in zip(beta, values, strict=True))
    return " + ".join(products).replace("+ -", "- ")


def _quadratic(H: np.ndarray, names: list[str]) -> str:
    """The squares, and then the mixed terms. With three unknowns these take a line of their own."""
    pairs = list(zip(*np.triu_indices(len(H), 1), strict=True))
    squares = terms(H.diagonal(), [f"{name}^2" for name in names])
    mixed = terms([2 * H[pair] for pair in pairs], [f"{names[i]} {names[j]}" for i, j in pairs])
    if mixed == "0":
        return squares
    return squares + (r" \\ &" if len(H) == 3 else "") + f" + {mixed}".replace("+ -", "- ")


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


def _gram_steps(kernel: PolynomialKernel, X: np.ndarray, say: Say) -> list[str]:
    upper = zip(*np.triu_indices(len(X)), strict=True)
    return [
        say(
            "**The Gram matrix** is symmetric, with $G_{ij} = k(x_i, x_j)$:",
            "**La matrice di Gram** è simmetrica, con $G_{ij} = k(x_i, x_j)$:",
        ),
        _lines({_entry(i, j): kernel.working(X[i], X[j]) for i, j in upper}),
    ]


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

    label, slips = (
        say("Multipliers", "Moltiplicatori"),
        [Slip(alpha * best.y, signs), Slip(alpha / 2, half)],
    )
    return Numeric(
        "alpha", label, alpha, boxes=numbered(r"\alpha", n), slips=slips, follows=follows, points=4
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


def _offset_working(best: Machine, say: Say, show_kernel: bool) -> list[str]:
    X, y, kernel, alpha, b = best
    support = np.flatnonzero(alpha)
    k = min(support, key=lambda i: X[i] @ X[i])  # Its kernel values are the smallest.
    name, total = f"x_{k + 1}", _weighted((alpha * y)[support], kernel(X[support], X[k]))
    values = _lines({f"k(x_{i + 1}, {name})": kernel.working(X[i], X[k]) for i in support})
    return [
        say(
            f"**The offset $b$.** Every support vector scores its label. We take ${name}$:",
            f"""**Il termine $b$.** In ogni vettore di supporto la funzione di decisione è uguale
            all'etichetta. Prendiamo ${name}$:""",
        ),
        *([values] if show_kernel else []),
        chain(
            "b",
            rf"y_{k + 1} - \sum_i \alpha_i y_i k(x_i, {name})",
            rf"{tex(y[k])} - \left({total}\right)",
            f"{tex(b)} .",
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
    return plot(caption, X, y, names, ringed=list(np.flatnonzero(best.alpha)))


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
