"""Write a circle or a parabola as a hyperplane in quadratic features."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import Say, chain, factor, numbered, products, terms, tex
from linclass_course.problems.parts import Numeric, OneOf, Part, Slip
from linclass_course.problems.problem import Draft, Step

FEATURES = ["x_1", "x_2", "x_1^2", "x_1 x_2", "x_2^2"]


class Region(NamedTuple):
    """The positive side of a curve, and how its score is found."""

    given: dict[str, Any]
    words: str
    side_step: Step
    squares: dict[str, Any]  # For each bracket (x - a)² in the score, x and a.
    constants: list  # The terms of b, once the brackets are multiplied out.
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
    label = 1 if w @ _features(z) + b > 0 else -1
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
        parts=_parts(say, w, b, _features(z)),
        steps=[region.side_step, *_weight_steps(say, region), *_point_steps(say, w, b, z)],
        solved_picture=plot(
            say("The boundary f(x) = 0, and z", "Il decision boundary f(x) = 0 e il punto z"),
            [*region.on_curve, z],
            [0] * len(region.on_curve) + [label],
            [""] * len(region.on_curve) + ["z"],
            segments=list(pairwise(region.outline)),
        ),
    )


def _parts(say: Say, w: np.ndarray, b: Any, features: np.ndarray) -> list[Part]:
    f = w @ features + b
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

    return [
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
            1 if f > 0 else -1,
            {1: "+1", -1: "−1"},
            slips=[Slip(1, zero)] if f == 0 else [],
            follows=lambda w, score: [1 if score > 0 else -1],
        ),
    ]


def _side_step(say: Say, side: int, g: str, f: str, hint: str, signs: str) -> Step:
    """g is zero on the curve, and f is side * g. `hint` says how to find g's signs."""
    prompt = say(
        f"""**The sign.** The curve is where $g(x) = {g}$ is zero. Choose $f = g$ or $f = -g$, so
        that $f$ is positive where the class is $+1$.""",
        f"""**Il segno.** La curva è il luogo in cui si annulla $g(x) = {g}$. Scegli $f = g$ oppure
        $f = -g$, in modo che $f$ sia positiva dove la classe è $+1$.""",
    )
    asks = OneOf("side", say("The score", "La funzione"), side, {1: "f = g", -1: "f = −g"})
    which = say("positive", "positiva") if side > 0 else say("negative", "negativa")
    choice = f"$f = {terms([side], ['g'])}$"
    conclusion = say(
        f"The class $+1$ is where $g$ is {which}, so {choice}:",
        f"La classe $+1$ si trova dove $g$ è {which}, quindi {choice}:",
    )
    return Step(f"{prompt} {hint}", asks, [f"{signs} {conclusion}", f"$$f(x) = {f} .$$"])


def _weight_steps(say: Say, region: Region) -> list[Step]:
    w, b, constants = region.w, region.b, [each for each in region.constants if each]
    expansions = [
        chain(_square(x, a), terms([1, -2 * a, a**2], [f"{x}^2", x, ""]))
        for x, a in region.squares.items()
        if a
    ]
    total = " = ".join(dict.fromkeys([terms(constants), tex(b)]))
    return [
        Step(
            say(
                r"""**The weights.** Multiply out $f$, using $(t - a)^2 = t^2 - 2 a t + a^2$. Read
                off the coefficient of each feature, in the order of $\varphi(x)$. A missing feature
                has the weight zero.""",
                r"""**I pesi.** Sviluppa $f$ usando $(t - a)^2 = t^2 - 2 a t + a^2$. Leggi il
                coefficiente di ogni feature, nell'ordine di $\varphi(x)$. Una feature che non
                compare ha peso nullo.""",
            ),
            "w",
            [
                *expansions,
                say(
                    "Substitute, and mind the sign before each square. Call the constant part $b$:",
                    "Sostituisci, tenendo conto del segno davanti a ogni quadrato. Detta $b$ la "
                    "parte costante,",
                ),
                f"$$f(x) = {terms([*w, 1], [*FEATURES, 'b'])} ,$$",
                say(f"so $w = {tex(w)}$.", f"quindi $w = {tex(w)}$."),
            ],
        ),
        Step(
            say(
                """**The offset $b$.** Add up the terms of $f$ that have no $x_1$ or $x_2$, with
                their signs. Include the constants that come from the squares.""",
                """**Il termine $b$.** Somma, con il loro segno, i termini di $f$ che non contengono
                né $x_1$ né $x_2$, comprese le costanti che vengono dai quadrati.""",
            ),
            "b",
            [f"$$b = {total} .$$"],
        ),
    ]


def _point_steps(say: Say, w: np.ndarray, b: Any, z: np.ndarray) -> list[Step]:
    features, (first, second) = _features(z), map(factor, z)
    f = w @ features + b
    square = say("A square is never negative.", "Un quadrato non è mai negativo.")
    signed_squares = [*z, z[0] * abs(z[0]), z[0] * z[1], z[1] * abs(z[1])]
    return [
        Step(
            say(
                r"""**The features of $z$.** Put its coordinates into $\varphi$, in place of $x_1$
                and $x_2$.""",
                r"""**Le feature di $z$.** In $\varphi$ metti le coordinate del punto al posto di
                $x_1$ e $x_2$.""",
            ),
            Numeric(
                "features",
                say("Features", "Feature") + r" $\varphi(z)$",
                features,
                boxes=[f"${name}$" for name in FEATURES],
                slips=[Slip(signed_squares, square)],
            ),
            [
                say("The last three are", "Le ultime tre sono")
                + rf" $z_1^2 = {first}^2$, $z_1 z_2 = {first} \cdot {second}$ {say('and', 'e')}"
                + f" $z_2^2 = {second}^2$, {say('so', 'quindi')}",
                rf"$$\varphi(z) = {tex(features)} .$$",
            ],
        ),
        Step(
            say(
                """**The score.** Multiply each feature of $z$ by its weight. Add the products, and
                then add $b$.""",
                """**Il valore della funzione.** Moltiplica ogni feature di $z$ per il suo peso,
                somma i prodotti e aggiungi $b$.""",
            ),
            "score",
            [
                chain(
                    "f(z)",
                    f"{products(w[w != 0], features[w != 0])} + {factor(b)}",
                    terms([*(w * features)[w != 0], b]),
                    f"{tex(f)} .",
                )
            ],
        ),
        Step(
            say(
                """**The class.** Look at the sign of $f(z)$. Only a strictly positive score gives
                the class $+1$.""",
                """**La classe.** Guarda il segno di $f(z)$. Solo un valore strettamente positivo dà
                la classe $+1$.""",
            ),
            "label",
            [_verdict(say, f)],
        ),
    ]


def _verdict(say: Say, f: Any) -> str:
    if not f:
        return say(
            "The score is zero: $z$ is on the curve, so its class is $-1$.",
            "Il valore è nullo: $z$ sta sulla curva, quindi la sua classe è $-1$.",
        )
    fact, label = (
        (f"$f(z) = {tex(f)} > 0$", "$+1$") if f > 0 else (f"$f(z) = {tex(f)} < 0$", "$-1$")
    )
    return say(f"As {fact}, the class is {label}.", f"Poiché {fact}, la classe è {label}.")


def _features(z: np.ndarray) -> np.ndarray:
    return exact([z[0], z[1], z[0] ** 2, z[0] * z[1], z[1] ** 2])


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
    hint = say(
        "To learn the sign of $g$ inside the circle, compute it at the centre $c$.",
        "Per conoscere il segno di $g$ all'interno, calcolala nel centro $c$.",
    )
    signs = say(
        f"At the centre, $g(c) = {-(r**2)}$. So $g$ is negative inside, and positive outside.",
        f"Nel centro $g(c) = {-(r**2)}$, quindi $g$ è negativa all'interno e positiva all'esterno.",
    )
    g = "(x_1 - c_1)^2 + (x_2 - c_2)^2 - r^2"
    angles = np.linspace(0, 2 * np.pi, 49)
    return Region(
        {"curve": "circle", "point": c, "size": r},
        words,
        _side_step(say, side, g, formula, hint, signs),
        {"x_1": c[0], "x_2": c[1]},
        [*(side * c**2), -side * r**2],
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
    g, formula = (terms([k, -k * a, -k * q], ["x_2", square, ""]) for k in (1, side))
    hint = say(
        "Start on the curve and go up: what happens to $g$?",
        "Parti dalla curva e sali: che cosa succede a $g$?",
    )
    signs = say(
        "Going up raises $x_2$, and $g$ with it. So $g$ is positive above the curve, and negative "
        "below.",
        "Salendo cresce $x_2$ e cresce anche $g$. Quindi $g$ è positiva sopra la curva e negativa "
        "sotto.",
    )
    t = np.linspace(-3.5, 3.5, 43)
    return Region(
        {"curve": "parabola", "point": (p, q), "size": a},
        say(f"{where} the parabola {equation}", f"{where} la parabola {equation}"),
        _side_step(say, side, g, formula, hint, signs),
        {"x_1": p},
        [-side * a * p**2, -side * q],
        side * exact([2 * a * p, 1, -a, 0, 0]),
        -side * (a * p**2 + q),
        exact([(p + k, q + a * k**2) for k in (-2, 0, 2)]),
        np.c_[p + t, q + a * t**2],
    )


def _square(name: str, centre: Any) -> str:
    return f"({terms([1, -centre], [name, ''])})^2" if centre else f"{name}^2"


PROBLEMS = [quadratic_discriminant]
