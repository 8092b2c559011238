"""Find a point's signed distance from a hyperplane, and the foot of its perpendicular."""

from typing import Any

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, norm
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    decimal,
    factor,
    numbered,
    products,
    tex,
)
from linclass_course.problems.parts import Numeric, Part, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import Rounding

NORMALS = [(3, 4), (4, 3), (3, 4), (4, 3), (1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 3)]


def distance(dice: Dice, say: Say) -> Draft | None:
    normal = exact(dice.choice(NORMALS)) * [dice.sign(), dice.sign()]
    w, foot = dice.integer(1, 2) * normal, dice.vector(-4, 4)
    z, b = foot + dice.sign() * dice.integer(1, 3) * normal, -w @ foot
    if not b or abs(z).max() > 9 or not foot.any():
        return None
    return Draft(
        title=say("Distance from a hyperplane", "Distanza da un iperpiano"),
        given={"w": w, "b": b, "z": z},
        statement=[
            say(
                rf"""A hyperplane has the score $f(x) = \langle w, x \rangle + b$, with
                $w = {tex(w)}$ and $b = {tex(b)}$. Find the score of the point $z = {tex(z)}$, and
                its signed distance, which is positive on the side that $w$ points to. Then find the
                foot of the perpendicular $p$: the point of the hyperplane nearest to $z$.""",
                rf"""Considera l'iperpiano su cui si annulla la funzione di decisione
                $f(x) = \langle w, x \rangle + b$, con $w = {tex(w)}$ e $b = {tex(b)}$. Calcola il
                valore della funzione nel punto $z = {tex(z)}$ e la distanza con segno del punto
                dall'iperpiano, positiva dalla parte verso cui punta $w$. Poi trova il piede $p$
                della perpendicolare, cioè il punto dell'iperpiano più vicino a $z$.""",
            )
        ],
        parts=_parts(say, w, b, z, foot),
        refute=lambda foot: _refute(say, w, b, z, foot),
        steps=_steps(say, w, b, z, foot),
        solved_picture=plot(
            say("The foot p", "Il piede p"),
            [z, foot],
            [0, 0],
            ["z", "p"],
            (w, b),
            segments=[(z, foot)],
        ),
    )


def _parts(say: Say, w: np.ndarray, b: Any, z: np.ndarray, foot: np.ndarray) -> list[Part]:
    f, square, length = w @ z + b, w @ w, norm(w)
    signed, real = f / length, float(length)
    offset = say("Add $b$, with its sign.", "Aggiungi $b$, con il suo segno.")
    divide = say(
        r"Divide the score by $\|w\|$.",
        r"Dividi il valore della funzione di decisione per $\|w\|$.",
    )
    once = say(
        r"Divide by $\|w\|$, not by its square.", r"Dividi per $\|w\|$, non per il quadrato."
    )
    sign = say(
        "The signed distance has the sign of the score.",
        "La distanza con segno ha lo stesso segno della funzione di decisione.",
    )
    away = say(
        "That step leads away from the hyperplane. Take it in the opposite direction.",
        "Così ti allontani dall'iperpiano. Spostati nel verso opposto.",
    )
    twice = say(
        r"The factor of $w$ is $f(z) / \|w\|^2$, with the square.",
        r"Il coefficiente di $w$ è $f(z) / \|w\|^2$, con il quadrato.",
    )

    def feet(score: float, distance: float) -> list[np.ndarray]:
        """The student's own norm, right or wrong, is their score over their distance."""
        own = distance**2 / score if score else 0
        return [z - t * w for t in (score / square, distance / real, own) if t]

    def rough_feet(r: Rounding, score: float, distance: float) -> list[np.ndarray]:
        """The step is a multiple of w, or of the unit normal."""
        d, root = r(distance), r(real)
        moves = [r(score / square) * w, r(d / root) * w, d * w / root, d * r(w / root)]
        return [z - each for move in moves for each in (move, r(move))]

    return [
        Numeric(
            "score",
            say("Score $f(z)$", "Valore $f(z)$"),
            f,
            slips=[Slip(f - b, offset), Slip(f - 2 * b, offset)],
            points=2,
        ),
        Numeric(
            "distance",
            say("Signed distance", "Distanza con segno"),
            signed,
            slips=[Slip(f, divide), Slip(f / square, once), Slip(-signed, sign)],
            follows=lambda score: [score / real] if score else [],
        ),
        Numeric(
            "foot",
            say("Foot of the perpendicular", "Piede della perpendicolare"),
            foot,
            boxes=numbered("p", 2),
            slips=[Slip(2 * z - foot, away), Slip(z - float(signed) * w, twice)],
            follows=feet,
            points=3,
            rough=rough_feet,
        ),
    ]


def _steps(say: Say, w: np.ndarray, b: Any, z: np.ndarray, foot: np.ndarray) -> list[Step]:
    f, square, length = w @ z + b, w @ w, norm(w)
    root = say(r"That is $\|w\|^2$. Take its root.", r"Questo è $\|w\|^2$. Estrai la radice.")
    return [
        Step(
            say(
                """**The score.** Multiply the matching coordinates of $w$ and $z$. Add the two
                products, and then add $b$.""",
                """**Il valore della funzione di decisione.** Moltiplica le coordinate
                corrispondenti di $w$ e $z$, somma i due prodotti e aggiungi $b$.""",
            ),
            "score",
            [chain("f(z)", f"{products(w, z)} + {factor(b)}", f"{tex(f)} .")],
        ),
        Step(
            say(
                r"""**The norm.** To turn a score into a distance, you need the length of $w$.
                Compute $\|w\| = \sqrt{w_1^2 + w_2^2}$.""",
                r"""**La norma.** Per passare dal valore della funzione a una distanza serve la
                lunghezza di $w$. Calcola $\|w\| = \sqrt{w_1^2 + w_2^2}$.""",
            ),
            Numeric("norm", say("Norm", "Norma") + r" $\|w\|$", length, slips=[Slip(square, root)]),
            [chain(r"\|w\|", rf"\sqrt{{{factor(w[0])}^2 + {factor(w[1])}^2}} = {tex(length)} .")],
        ),
        Step(
            say(
                r"**The signed distance.** Divide $f(z)$ by $\|w\|$, and keep the sign.",
                r"**La distanza con segno.** Dividi $f(z)$ per $\|w\|$, conservando il segno.",
            ),
            "distance",
            [
                chain(
                    r"\frac{f(z)}{\|w\|}",
                    rf"\frac{{{tex(f)}}}{{{tex(length)}}} = {tex(f / length)} .",
                )
            ],
        ),
        _move_step(say, w, f),
        Step(
            say(
                "**The foot.** Compute $p = z - t w$, one coordinate at a time.",
                "**Il piede della perpendicolare.** Calcola $p = z - t w$, una coordinata alla "
                "volta.",
            ),
            "foot",
            [
                chain("p", rf"{tex(z)} - {factor(f / square)} \cdot {tex(w)}", f"{tex(foot)} ."),
                say(
                    "As a check, $p$ is on the hyperplane:",
                    "Come verifica, $p$ sta sull'iperpiano:",
                ),
                chain("f(p)", f"{products(w, foot)} + {factor(b)}", "0 ."),
            ],
        ),
    ]


def _move_step(say: Say, w: np.ndarray, f: Any) -> Step:
    prompt = say(
        r"""**The move.** The shortest way to the hyperplane is parallel to $w$, so $p = z - t w$
        for some number $t$. This point has the score $f(z) - t \|w\|^2$. Find the $t$ that makes
        it zero.""",
        r"""**Lo spostamento.** Il percorso più breve verso l'iperpiano è parallelo a $w$, quindi
        $p = z - t w$ per un certo numero $t$. In questo punto la funzione di decisione vale
        $f(z) - t \|w\|^2$. Trova il valore di $t$ che la annulla.""",
    )
    squared = say(
        r"Divide by $\|w\|^2$, with the square.", r"Dividi per $\|w\|^2$, con il quadrato."
    )
    signed = say(
        "In $p = z - t w$, the number $t$ has the sign of $f(z)$.",
        "In $p = z - t w$, il numero $t$ ha il segno di $f(z)$.",
    )
    t = f / (w @ w)
    slips = [Slip(f / norm(w), squared), Slip(-t, signed)]
    asks = Numeric("move", say("The number $t$", "Il numero $t$"), t, slips=slips)
    working = chain(
        "t", r"\frac{f(z)}{\|w\|^2}", rf"\frac{{{tex(f)}}}{{{tex(w @ w)}}} = {tex(t)} ."
    )
    return Step(prompt, asks, [working])


def _refute(say: Say, w: np.ndarray, b: float, z: np.ndarray, p: np.ndarray) -> Refutation:
    if abs(score := w @ p + b) > 1e-9:
        fact = rf"$f(p) = {decimal(score)} \ne 0$"
        text = say(
            f"Your $p$ is not on the hyperplane: {fact}.",
            f"Il tuo $p$ non sta sull'iperpiano: {fact}.",
        )
    else:
        text = say(
            "Your $p$ is on the hyperplane, but $z - p$ is not parallel to $w$. "
            "So another point of the hyperplane is nearer to $z$.",
            "Il tuo $p$ sta sull'iperpiano, ma $z - p$ non è parallelo a $w$. "
            "Quindi un altro punto dell'iperpiano è più vicino a $z$.",
        )
    # A nameless dot on the line keeps it in the window, wherever p is.
    dot = z - (w @ z + b) / (w @ w) * w + 2 * exact([-w[1], w[0]]) / abs(w).max()
    caption, names = say("Your p", "Il tuo p"), ["z", "p", ""]
    picture = plot(caption, [z, p, dot], [0] * 3, names, (w, b), segments=[(z, p)])
    return Refutation(text, [picture])


PROBLEMS = [distance]
