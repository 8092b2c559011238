"""Project one vector on another."""

import math

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, norm, tidy
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    decimal,
    numbered,
    products,
    sum_of_squares,
    tex,
)
from linclass_course.problems.parts import Numeric, Part, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import NEGLIGIBLE

DIRECTIONS = [(3, 4), (4, 3), (6, 8), (2, 2), (3, 3), (1, 2), (2, 1), (4, 2), (1, 3), (3, 1)]


def projection(dice: Dice, say: Say) -> Draft | None:
    u, v = exact(dice.choice(DIRECTIONS)) * [dice.sign(), dice.sign()], dice.vector(-7, 7)
    dot, square = u @ v, u @ u
    p = dot / square * u
    if not dot or (p == v).all() or not tidy(dot / square, denominator=5):
        return None
    return Draft(
        title=say("Projections", "Proiezioni"),
        given={"u": u, "v": v},
        statement=[
            say(
                f"""Let $u = {tex(u)}$ and $v = {tex(v)}$. Find their inner product and the norm of
                $u$. Then find the scalar projection $s$ and the vector projection $p$ of $v$ on
                $u$. The number $s$ is a length with a sign.""",
                f"""Siano $u = {tex(u)}$ e $v = {tex(v)}$. Calcola il loro prodotto interno e la
                norma di $u$. Poi trova la proiezione scalare $s$ e la proiezione vettoriale $p$ di
                $v$ su $u$. Il numero $s$ è una lunghezza con segno.""",
            )
        ],
        parts=_parts(say, u, v),
        refute=lambda vector: _refute(say, u, v, vector),
        steps=_steps(say, u, v),
        solved_picture=_picture(
            say("The projection p of v on u", "La proiezione p di v su u"), u, v, p
        ),
    )


def _parts(say: Say, u: np.ndarray, v: np.ndarray) -> list[Part]:
    dot, square, length = u @ v, u @ u, norm(u)
    s, p = dot / length, dot / square * u
    signs = say("Keep the sign of each product.", "Conserva il segno di ogni prodotto.")
    root = say(r"That is $\|u\|^2$. Take its root.", r"Questo è $\|u\|^2$. Estrai la radice.")
    once = say(
        r"Divide by $\|u\|$, not by its square.", r"Dividi per $\|u\|$, non per il quadrato."
    )
    swapped = say("That is the projection of $u$ on $v$.", "Questa è la proiezione di $u$ su $v$.")
    signed = say(
        r"The scalar projection has the sign of $\langle u, v \rangle$.",
        r"La proiezione scalare ha il segno di $\langle u, v \rangle$.",
    )
    unit = say(
        r"Multiply $s$ by the unit vector $u / \|u\|$, not by $u$.",
        r"Moltiplica $s$ per il vettore unitario $u / \|u\|$, non per $u$.",
    )

    def scalars(inner: float, norm: float) -> list[float]:
        return [inner / each for each in (norm, float(length)) if inner and each]

    def vectors(inner: float, norm: float, scalar: float) -> list[np.ndarray]:
        lengths = [each for each in (norm, float(length)) if each]
        on_u = [t * u for each in lengths for t in (inner / each**2, scalar / each) if t]
        is_swapped = inner and abs(scalar * math.hypot(*v) / inner - 1) <= NEGLIGIBLE
        return on_u + [inner / (v @ v) * v] if is_swapped else on_u

    return [
        Numeric(
            "inner",
            say("Inner product", "Prodotto interno") + r" $\langle u, v \rangle$",
            dot,
            slips=[Slip(abs(u) @ abs(v), signs)] if min(u * v) < 0 else [],
            points=2,
        ),
        Numeric("norm", say("Norm", "Norma") + r" $\|u\|$", length, slips=[Slip(square, root)]),
        Numeric(
            "scalar",
            say("Scalar projection $s$", "Proiezione scalare $s$"),
            s,
            slips=[Slip(dot / square, once), Slip(dot / norm(v), swapped), Slip(-s, signed)],
            follows=scalars,
        ),
        Numeric(
            "vector",
            say("Vector projection $p$", "Proiezione vettoriale $p$"),
            p,
            boxes=numbered("p", 2),
            slips=[Slip(s * u, unit), Slip(dot / (v @ v) * v, swapped)],
            follows=vectors,
            points=2,
        ),
    ]


def _steps(say: Say, u: np.ndarray, v: np.ndarray) -> list[Step]:
    dot, length = u @ v, norm(u)
    return [
        Step(
            say(
                """**The inner product.** Multiply the matching coordinates of $u$ and $v$, with
                their signs. Add the two products.""",
                """**Il prodotto interno.** Moltiplica le coordinate corrispondenti di $u$ e $v$,
                con il loro segno, e somma i due prodotti.""",
            ),
            "inner",
            [chain(r"\langle u, v \rangle", products(u, v), f"{tex(dot)} .")],
        ),
        Step(
            say(
                """**The norm.** Square each coordinate of $u$, add the squares, and take the square
                root.""",
                """**La norma.** Somma i quadrati delle coordinate di $u$ ed estrai la radice
                quadrata.""",
            ),
            "norm",
            [chain(r"\|u\|", rf"\sqrt{{{sum_of_squares(u)}}} = {tex(length)} .")],
        ),
        Step(
            say(
                """**The scalar projection.** It says how far $v$ reaches in the direction of $u$.
                Divide the inner product by the norm of $u$, and keep the sign.""",
                """**La proiezione scalare.** Misura quanto $v$ si estende nella direzione di $u$.
                Dividi il prodotto interno per la norma di $u$, conservando il segno.""",
            ),
            "scalar",
            [
                chain(
                    "s",
                    r"\frac{\langle u, v \rangle}{\|u\|}",
                    rf"\frac{{{tex(dot)}}}{{{tex(length)}}} = {tex(dot / length)} .",
                )
            ],
        ),
        _multiple_step(say, u, v),
        _vector_step(say, u, v),
    ]


def _multiple_step(say: Say, u: np.ndarray, v: np.ndarray) -> Step:
    dot, square = u @ v, u @ u
    prompt = say(
        r"""**The multiple of $u$.** The vector projection is $p = t u$, for the number $t$ that
        makes $v - p$ perpendicular to $u$. Find $t$ from
        $\langle u, v \rangle - t \|u\|^2 = 0$.""",
        r"""**Il multiplo di $u$.** La proiezione vettoriale è $p = t u$, dove il numero $t$ rende
        $v - p$ perpendicolare a $u$. Ricava $t$ da $\langle u, v \rangle - t \|u\|^2 = 0$.""",
    )
    squared = say(
        r"Divide by $\|u\|^2$, with the square.", r"Dividi per $\|u\|^2$, con il quadrato."
    )
    signed = say(
        r"$t$ has the sign of $\langle u, v \rangle$.",
        r"$t$ ha il segno di $\langle u, v \rangle$.",
    )
    asks = Numeric(
        "multiple",
        say("The number $t$", "Il numero $t$"),
        dot / square,
        slips=[Slip(dot / norm(u), squared), Slip(-dot / square, signed)],
    )
    # A fraction in lowest terms would be written twice.
    fraction = rf"{'-' if dot < 0 else ''}\frac{{{tex(abs(dot))}}}{{{tex(square)}}}"
    values = dict.fromkeys([fraction, tex(dot / square)])
    working = chain("t", r"\frac{\langle u, v \rangle}{\|u\|^2}", f"{' = '.join(values)} .")
    return Step(prompt, asks, [working])


def _vector_step(say: Say, u: np.ndarray, v: np.ndarray) -> Step:
    t = u @ v / (u @ u)
    p = t * u
    prompt = say(
        "**The vector projection.** Multiply each coordinate of $u$ by $t$.",
        "**La proiezione vettoriale.** Moltiplica per $t$ ogni coordinata di $u$.",
    )
    working = [
        chain("p", rf"{tex(t)} \cdot {tex(u)}", f"{tex(p)} ."),
        say(
            f"As a check, the remainder $v - p = {tex(v - p)}$ is perpendicular to $u$:",
            f"Come verifica, il residuo $v - p = {tex(v - p)}$ è perpendicolare a $u$:",
        ),
        chain(r"\langle v - p, u \rangle", products(v - p, u), "0 ."),
    ]
    return Step(prompt, "vector", working)


def _picture(caption: str, u: np.ndarray, v: np.ndarray, p: np.ndarray) -> Panel:
    origin = 0 * u
    names = ["", "u, p", "v", ""] if (p == u).all() else ["", "u", "v", "p"]
    return plot(
        caption,
        [origin, u, v, p],
        [0] * 4,
        names,
        line=((-u[1], u[0]), 0),
        segments=[(origin, v), (v, p)],
    )


def _refute(say: Say, u: np.ndarray, v: np.ndarray, p: np.ndarray) -> Refutation:
    """Only the projection is a multiple of u that leaves a perpendicular remainder."""
    if abs(left := (v - p) @ u) > 1e-9:
        fact = rf"$\langle v - p, u \rangle = {decimal(left)} \ne 0$"
        text = say(
            f"With your $p$, the remainder $v - p$ is not perpendicular to $u$: {fact}.",
            f"Con il tuo $p$, il residuo $v - p$ non è perpendicolare a $u$: {fact}.",
        )
    else:
        text = say("Your $p$ is not a multiple of $u$.", "Il tuo $p$ non è un multiplo di $u$.")
    caption = say("Your p, and the line through u", "Il tuo p e la retta individuata da u")
    return Refutation(text, [_picture(caption, u, v, p)])


PROBLEMS = [projection]
