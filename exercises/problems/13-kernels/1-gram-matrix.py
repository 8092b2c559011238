"""Find a polynomial kernel's Gram matrix and its feature map."""

import numpy as np
from polynomial_machine import (
    PolynomialKernel,
    aligned,
    distinct_points,
    entry_name,
    gram_part,
    gram_step,
    squared_distance,
    sum_in_rows,
    symmetric,
)

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, sqrt
from linclass_course.problems.kit.writing import Say, chain, factor, numbered, table, terms, tex
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft, Step


def gram_matrix(dice: Dice, say: Say) -> Draft:
    d = dice.choice([1, 2, 2, 2])
    c = dice.integer(1, d + 1)
    kernel, X = PolynomialKernel(c, 4 - d, d), exact(distinct_points(dice, 3, d, reach=2))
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
            gram_part(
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
            gram_step(kernel, X, say),
            _distance_step(G, i, j, say),
        ],
    )


def _mapped(X: np.ndarray, a: np.ndarray) -> np.ndarray:
    """The Gram matrix by way of the feature map, with a student's constants."""
    u, v, one = X[:, 0].astype(float), X[:, -1].astype(float), np.ones(len(X))
    if X.shape[1] == 1:
        features = np.c_[a[0] * one, a[1] * u, a[2] * u**2, u**3]
    else:
        features = np.c_[a[0] * one, a[1] * u, a[1] * v, u**2, a[2] * u * v, v**2]
    return features @ features.T


def _distance_name(i: int, j: int) -> str:
    return rf"\|\varphi(x_{i + 1}) - \varphi(x_{j + 1})\|^2"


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
                sum_in_rows(rf"{c}^3 + 3 \cdot {c}^2 x z", rf"3 \cdot {c} (x z)^2 + (x z)^3"),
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
                sum_in_rows(rf"{c}^2 + 2 \cdot {c} ({inner})", "2 u v u' v'", f"{highest} ."),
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
    return Step(prompt, "a", [equal, aligned(roots)])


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
        tables = [symmetric(G, 3)]
        if all(a):
            tables.append(_mapped(X, a))
        return [value for each in tables if (value := squared_distance(each, i, j))]

    answer = squared_distance(G, i, j)
    slips = [Slip(answer + times * G[i, j], mixed) for times in (1, 4) if G[i, j]]
    return Numeric(
        "distance",
        say("Squared distance", "Distanza al quadrato"),
        answer,
        slips=[Slip(squared_distance(X @ X.T, i, j), plain), *slips],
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
        f"{entry_name(i, i)} + {entry_name(j, j)} - 2 {entry_name(i, j)}",
        rf"{G[i, i]} + {G[j, j]} - 2 \cdot {factor(G[i, j])} = {squared_distance(G, i, j)} .",
    )
    return Step(prompt, "distance", [working])


PROBLEMS = [gram_matrix]
