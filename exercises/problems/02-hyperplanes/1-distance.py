"""Pen-and-paper problems for lesson 2."""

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
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft
from linclass_course.problems.reading.precision import Rounding

NORMALS = [(3, 4), (4, 3), (3, 4), (4, 3), (1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 3)]


def distance(dice: Dice, say: Say) -> Draft | None:
    normal = exact(dice.choice(NORMALS)) * [dice.sign(), dice.sign()]
    w, foot = dice.integer(1, 2) * normal, dice.vector(-4, 4)
    z, b = foot + dice.sign() * dice.integer(1, 3) * normal, -w @ foot
    if not b or abs(z).max() > 9 or not foot.any():
        return None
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
        parts=[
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
        ],
        refute=lambda foot: _refute(say, w, b, z, foot),
        solution=[
            say("**The score.**", "**Il valore della funzione di decisione.**"),
            chain("f(z)", f"{products(w, z)} + {factor(b)}", f"{tex(f)} ."),
            say("**The signed distance.** Divide by", "**La distanza con segno.** Dividiamo per")
            + rf" $\|w\| = \sqrt{{{factor(w[0])}^2 + {factor(w[1])}^2}} = {tex(length)}$:",
            chain(r"\frac{f(z)}{\|w\|}", rf"\frac{{{tex(f)}}}{{{tex(length)}}} = {tex(signed)} ."),
            say(
                "**The foot.** Move from $z$, parallel to $w$, until the score is zero:",
                "**Il piede della perpendicolare.** Ci spostiamo da $z$, parallelamente a $w$, "
                "finché la funzione di decisione si annulla:",
            ),
            chain(
                "p",
                r"z - \frac{f(z)}{\|w\|^2} \, w",
                rf"{tex(z)} - \frac{{{tex(f)}}}{{{tex(square)}}} {tex(w)}",
                f"{tex(foot)} .",
            ),
            say("**The check.**", "**La verifica.**"),
            chain("f(p)", f"{products(w, foot)} + {factor(b)}", "0 ."),
        ],
        solved_picture=plot(
            say("The foot p", "Il piede p"),
            [z, foot],
            [0, 0],
            ["z", "p"],
            (w, b),
            segments=[(z, foot)],
        ),
    )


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
