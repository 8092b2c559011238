"""The radius of the data and the VC dimension, which both bounds ask for."""

from typing import Any

import numpy as np

from linclass_course.problems.kit.exact import sqrt
from linclass_course.problems.kit.writing import Say, sum_of_squares, tex
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Step


def from_the_centre(say: Say) -> str:
    return say(
        "Measure from the centre $c$, not from the origin.",
        "Misura le distanze dal centro $c$, non dall'origine.",
    )


def dimension_slips(say: Say, d: int) -> list[Slip]:
    more = say(
        "Hyperplanes with an offset $b$ can shatter more than $d$ points.",
        "Con il termine $b$, esistono più di $d$ punti separabili per ogni possibile "
        "etichettatura.",
    )
    fewer = say(
        "No set of $d + 2$ points is shattered.",
        "Su $d + 2$ punti c'è sempre un'etichettatura che nessun iperpiano realizza.",
    )
    return [Slip(d, more), Slip(d + 2, fewer)]


def radius_steps(X: np.ndarray, c: np.ndarray | None, say: Say) -> list[Step]:
    """The squared distances from c, or from the origin if there is no c, and then the radius."""
    arm, arms = ("x_i", X) if c is None else ("x_i - c", X - c)
    centre = say("the origin", "dall'origine") if c is None else say("the centre", "dal centro")
    names, squares = [arm.replace("i", i) for i in "1234"], (arms * arms).sum(axis=1)
    far = int(squares.argmax())
    distances = say(
        rf"""**The squared distances.** For each point, compute $\|{arm}\|^2$, its squared distance
        from {centre}: square the two coordinates of ${arm}$, and add them.""",
        rf"""**Le distanze al quadrato.** Per ogni punto calcola $\|{arm}\|^2$, il quadrato della
        distanza {centre}: eleva al quadrato le due coordinate di ${arm}$ e sommale.""",
    )
    radius = say(
        "**The radius.** It must reach the furthest point, so take the root of the largest value.",
        "**Il raggio.** Deve arrivare al punto più lontano: estrai la radice del valore massimo.",
    )
    asks = Numeric(
        "squares",
        say("Squared distances", "Distanze al quadrato"),
        squares,
        boxes=[rf"$\|{name}\|^2$" for name in names],
        slips=[] if c is None else [Slip((X * X).sum(axis=1), from_the_centre(say))],
    )
    lines = [
        rf"$$\|{name}\|^2 = {sum_of_squares(each)} = {tex(square)}$$"
        for name, each, square in zip(names, arms, squares, strict=True)
    ]
    R = simplified(rf"\sqrt{{{tex(squares[far])}}}", sqrt(squares[far]))
    furthest = rf"$$R = \|{names[far]}\| = {R} .$$"
    return [Step(distances, asks, lines), Step(radius, "radius", [furthest])]


def simplified(written: str, value: Any) -> str:
    """As in "√8 = 2√2", unless what is written is already the simplest form of the value."""
    return written if written == tex(value) else f"{written} = {tex(value)}"


def dimension_step(d: int, say: Say) -> Step:
    prompt = say(
        """**The VC dimension.** This is the size of the largest set that can be shattered. For
        the family of all hyperplanes, it equals the number of parameters in $w$ and $b$. Count
        them, for $d$ features.""",
        """**La dimensione VC.** È il massimo numero di punti separabili per ogni possibile
        etichettatura. Per la famiglia di tutti gli iperpiani coincide con il numero dei parametri
        in $w$ e $b$. Contali, con $d$ feature.""",
    )
    working = say(
        f"""There are $d$ entries in $w$, and $b$ is one more: $d + 1 = {d + 1}$. Some set of this
        size is shattered, and no larger set is.""",
        f"""Alle $d$ componenti di $w$ si aggiunge $b$: $d + 1 = {d + 1}$. Esiste un insieme di
        questa cardinalità su cui si realizza ogni etichettatura, ma non uno più grande.""",
    )
    return Step(prompt, "vc", [working])
