"""Pen-and-paper problems for lesson 6."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import Say, chain, numbered, terms, tex
from linclass_course.problems.parts import Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft

FEATURES = ["x_1", "x_2", "x_1^2", "x_1 x_2", "x_2^2"]


class Region(NamedTuple):
    """The positive side of a curve, and its score before and after multiplying out."""

    given: dict[str, Any]
    words: str
    formula: str
    w: np.ndarray
    b: Any
    on_curve: np.ndarray  # whole points that span the picture
    outline: np.ndarray


def quadratic_discriminant(dice: Dice, say: Say) -> Draft | None:
    side = dice.sign()
    region = dice.choice([_circle, _parabola])(dice, say, side)
    w, b = region.w, region.b
    z = dice.choice(region.on_curve) + dice.choice([0, 1, 1, 1, 1]) * dice.vector(-2, 2)
    if not b or not z.all() or abs(z).max() > 6:
        return None
    features = exact([z[0], z[1], z[0] ** 2, z[0] * z[1], z[1] ** 2])
    f = w @ features + b
    label = 1 if f > 0 else -1
    swapped = say(
        "Check the sign: the score must be positive in the region of the class $+1$.",
        "Controlla il segno: la funzione deve essere positiva nella regione della classe $+1$.",
    )
    double = say(
        "Mind the middle term of a square: $(t - a)^2 = t^2 - 2 a t + a^2$.",
        "Attenzione al doppio prodotto: $(t - a)^2 = t^2 - 2 a t + a^2$.",
    )
    offset = say("Add $b$ to the inner product.", "Aggiungi $b$ al prodotto interno.")
    zero = say("A score of $0$ gives the class $-1$.", "Se la funzione vale $0$, la classe è $-1$.")
    middle = w * ([1, 1, 0, 0, 0] if w[4] else [1, 0, 0, 0, 0])

    def rescaled(value: Any, theirs: np.ndarray) -> list[float]:
        """For a student who chose another sign or scale."""
        return [value * theirs[2] / w[2]] if theirs[2] else []

    return Draft(
        title=say("A curve as a hyperplane", "Una curva come iperpiano"),
        given=region.given | {"side": side, "z": z},
        statement=[
            say(
                f"""A classifier predicts $+1$ strictly {region.words}, and $-1$ elsewhere. Write it
                as a quadratic discriminant""",
                f"""Un classificatore assegna $+1$ ai punti strettamente {region.words}; a tutti
                gli altri assegna $-1$. Scrivilo come funzione discriminante quadratica""",
            )
            + r" $f(x) = \langle w, \varphi(x) \rangle + b$, "
            + say("with", "con"),
            rf"$$\varphi(x) = ({', '.join(FEATURES)}) .$$",
            say(
                f"""The score must be zero on the curve, and positive exactly where the class is
                $+1$. Scale it so that $w_3$, the weight of $x_1^2$, is $1$ or $-1$. Then find the
                score and the class of $z = {tex(z)}$.""",
                f"""La funzione deve essere nulla sulla curva e positiva esattamente dove la classe
                è $+1$. Scegli la scala in modo che $w_3$, il peso di $x_1^2$, sia $1$ o $-1$. Poi
                calcola il valore della funzione in $z = {tex(z)}$ e indica la classe del punto.""",
            ),
        ],
        parts=[
            Numeric(
                "w",
                say("Weights", "Pesi"),
                w,
                boxes=numbered("w", 5),
                slips=[Slip(-w, swapped)] + [Slip(w - t * middle / 2, double) for t in (1, 2, 4)],
                points=4,
            ),
            Numeric(
                "b",
                say("Offset $b$", "Termine $b$"),
                b,
                slips=[Slip(-b, swapped)],
                follows=lambda w: rescaled(b, w),
            ),
            Numeric(
                "score",
                say("Score $f(z)$", "Valore $f(z)$"),
                f,
                slips=[Slip(f - b, offset)],
                follows=lambda w, b: [w @ features + b] + rescaled(f, w),
                points=2,
            ),
            OneOf(
                "label",
                say("The class of $z$", "La classe di $z$"),
                label,
                {1: "+1", -1: "−1"},
                slips=[Slip(1, zero)] if f == 0 else [],
                follows=lambda w, score: [1 if score > 0 else -1],
            ),
        ],
        solution=[
            say(
                """**The weights.** This score is zero on the curve, and positive on the side of the
                class $+1$. Multiply it out:""",
                """**I pesi.** Questa funzione è nulla sulla curva e positiva dalla parte della
                classe $+1$. Sviluppiamola:""",
            ),
            chain("f(x)", region.formula, f"{terms([*w, b], [*FEATURES, ''])} ."),
            say(
                f"So $w = {tex(w)}$ and $b = {tex(b)}$.", f"Quindi $w = {tex(w)}$ e $b = {tex(b)}$."
            ),
            say("**The point.** Its features are", "**Il punto.** Le sue feature sono")
            + rf" $\varphi(z) = {tex(features)}$, "
            + say("so", "quindi"),
            chain(
                "f(z)",
                r"\langle w, \varphi(z) \rangle + b",
                terms([*(w * features)[w != 0], b]),
                f"{tex(f)} .",
            ),
            say(
                f"The score is {'' if f > 0 else 'not '}positive, so the class is ${label:+}$.",
                f"Il valore {'' if f > 0 else 'non '}è positivo: la classe è ${label:+}$.",
            ),
        ],
        solved_picture=plot(
            say("The boundary f(x) = 0, and z", "Il decision boundary f(x) = 0 e il punto z"),
            [*region.on_curve, z],
            [0] * len(region.on_curve) + [label],
            [""] * len(region.on_curve) + ["z"],
            segments=list(pairwise(region.outline)),
        ),
    )


def _circle(dice: Dice, say: Say, side: int) -> Region:
    """The side 1 is the outside."""
    c, r = exact([dice.sign() * dice.integer(1, 3), dice.integer(-3, 3)]), dice.integer(2, 4)
    where = say("outside", "all'esterno") if side > 0 else say("inside", "all'interno")
    words = say(
        f"{where} the circle with centre $c = {tex(c)}$ and radius $r = {r}$",
        f"{where} della circonferenza di centro $c = {tex(c)}$ e raggio $r = {r}$",
    )
    squares = [_square("x_1", c[0]), _square("x_2", c[1])]
    formula = f"{' + '.join(squares)} - {r**2}" if side > 0 else f"{r**2} - {' - '.join(squares)}"
    angles = np.linspace(0, 2 * np.pi, 49)
    return Region(
        {"curve": "circle", "point": c, "size": r},
        words,
        formula,
        side * exact([*(-2 * c), 1, 0, 1]),
        side * (c @ c - r**2),
        c + r * exact([(1, 0), (0, 1), (-1, 0), (0, -1)]),
        c.astype(float) + r * np.c_[np.cos(angles), np.sin(angles)],
    )


def _parabola(dice: Dice, say: Say, side: int) -> Region:
    """The side 1 is above."""
    p, q, a = dice.sign() * dice.integer(1, 3), dice.integer(-3, 3), dice.sign()
    square = _square("x_1", p)
    equation = f"$x_2 = {terms([a, q], [square, ''])}$"
    where = say("above", "sopra") if side > 0 else say("below", "sotto")
    t = np.linspace(-3.5, 3.5, 43)
    return Region(
        {"curve": "parabola", "point": (p, q), "size": a},
        say(f"{where} the parabola {equation}", f"{where} la parabola {equation}"),
        terms([side, -side * a, -side * q], ["x_2", square, ""]),
        side * exact([2 * a * p, 1, -a, 0, 0]),
        -side * (a * p**2 + q),
        exact([(p + k, q + a * k**2) for k in (-2, 0, 2)]),
        np.c_[p + t, q + a * t**2],
    )


def _square(name: str, centre: Any) -> str:
    return f"({terms([1, -centre], [name, ''])})^2" if centre else f"{name}^2"


PROBLEMS = [quadratic_discriminant]
