"""Bound the perceptron's mistakes by a radius and a margin."""

from fractions import Fraction
from typing import Any

import numpy as np
from radius_and_dimension import (
    dimension_slips,
    dimension_step,
    radius_steps,
    simplified,
)

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, norm, sqrt
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    decimal,
    points_table,
    products,
    sum_of_squares,
    table,
    tex,
)
from linclass_course.problems.parts import Count, Numeric, Slip, point_options
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import NEGLIGIBLE

NORMALS = [(3, 4), (4, 3), (1, 1), (1, 2), (2, 1), (1, 3), (3, 1)]


def radius_margin(dice: Dice, say: Say) -> Draft:
    X, y, v = _separated(dice)
    squares, inner, d = (X * X).sum(axis=1), y * (X @ v), dice.integer(3, 30)
    far, near, length = int(squares.argmax()), int(inner.argmin()), norm(v)
    R, gamma = sqrt(squares[far]), inner[near] / length
    ratio = squares[far] / (gamma * gamma)
    root = say("That is $R^2$. Take its root.", "Questo è $R^2$. Estrai la radice.")
    unit = say(r"Use the unit vector $u$, not $v$.", r"Usa il vettore unitario $u$, non $v$.")
    every = say(
        "The hypothesis must hold for every point, so take the smallest margin.",
        "L'ipotesi deve valere per ogni punto, quindi prendi il margine più piccolo.",
    )
    square = say(r"Square both $R$ and $\gamma$.", r"Eleva al quadrato sia $R$ sia $\gamma$.")
    offset = say(
        "This perceptron has no offset $b$, so nothing is added to $R^2$.",
        "Questo percettrone non ha il termine $b$, quindi a $R^2$ non si aggiunge nulla.",
    )

    def bounds(radius: float, margin: float) -> list[float]:
        """Mistakes are whole, so a bound may be rounded down. The right one is whole already."""
        theirs = (radius / margin) ** 2
        may_round = abs(theirs / ratio - 1) > 4 * NEGLIGIBLE
        values = [theirs, theirs // 1] if may_round else [theirs]
        return [each for each in values if each]

    return Draft(
        title=say("Radius, margin and mistakes", "Raggio, margine ed errori"),
        given={"X": X, "y": y, "v": v, "d": d},
        statement=[
            say(
                r"""The perceptron without the offset $b$ starts at $w = 0$, and adds $y_i x_i$ to
                $w$ at each mistake, that is, whenever $y_i \langle w, x_i \rangle \le 0$.
                Novikoff's theorem bounds its number of mistakes. It supposes that $\|x_i\| \le R$
                for all $i$, and that some unit vector $u$ has
                $y_i \langle u, x_i \rangle \ge \gamma > 0$ for all $i$.""",
                r"""Il percettrone senza il termine $b$ parte da $w = 0$ e somma $y_i x_i$ a $w$ a
                ogni errore, cioè quando $y_i \langle w, x_i \rangle \le 0$. Il teorema di Novikoff
                fornisce una maggiorazione del numero dei suoi errori. Le ipotesi sono che valga
                $\|x_i\| \le R$ per ogni $i$ e che esista un vettore unitario $u$ con
                $y_i \langle u, x_i \rangle \ge \gamma > 0$ per ogni $i$.""",
            ),
            say(
                rf"""Take $u = v / \|v\|$, with $v = {tex(v)}$. For these points and this $u$, find
                the smallest such $R$, the largest such $\gamma$, and the bound that they give.""",
                rf"""Prendi $u = v / \|v\|$, con $v = {tex(v)}$. Per questi punti e questo $u$,
                trova il minimo $R$ e il massimo $\gamma$ possibili, poi la maggiorazione che ne
                deriva.""",
            ),
            points_table(X, y),
            say(
                f"""Last, what is the VC dimension $h$ of all hyperplanes, with an offset $b$, in a
                space of $d = {d}$ features?""",
                f"""Infine, qual è la dimensione VC $h$ della famiglia degli iperpiani (con il
                termine $b$) in uno spazio di $d = {d}$ feature?""",
            ),
        ],
        parts=[
            Numeric("radius", say("Radius $R$", "Raggio $R$"), R, slips=[Slip(squares[far], root)]),
            Numeric(
                "margin",
                say(r"Margin $\gamma$", r"Margine $\gamma$"),
                gamma,
                slips=[Slip(inner[near], unit), Slip(max(inner) / length, every)],
                points=2,
            ),
            Numeric(
                "bound",
                say("Bound on the mistakes", "Maggiorazione del numero di errori"),
                ratio,
                slips=[Slip(R / gamma, square), Slip(ratio + ratio / squares[far], offset)],
                follows=bounds,
                # Rounded parts may give 8.9 for 9, which the student then rounds down.
                rough=lambda radius, margin: [round((radius / margin) ** 2, 9) // 1],
            ),
            Count(
                "vc",
                say("VC dimension $h$", "Dimensione VC $h$"),
                d + 1,
                slips=dimension_slips(say, d),
            ),
        ],
        refute=lambda radius=None, margin=None: _refute(
            say, X, inner / float(length), radius, margin
        ),
        steps=[
            *radius_steps(X, None, say),
            _products_step(X, y, v, say),
            _unit_margin_step(inner, v, say),
            _mistakes_step(squares[far], gamma, say),
            dimension_step(d, say),
        ],
        solved_picture=plot(
            say(
                "The radius R, and a band that reaches γ to each side",
                "Il raggio R e la zona verde, che si estende di γ da ciascun lato",
            ),
            [*X, (0, 0)],
            [*y, 0],
            [*point_options(4).values(), ""],
            line=(v / inner[near], 0),
            band=True,
            ringed=[near],
            segments=[((0, 0), X[far])],
        ),
    )


def _separated(dice: Dice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Four points that v separates. Their bound is whole, so that nobody need round it."""
    v = np.array(dice.choice(NORMALS)) * [dice.sign(), dice.sign()]
    grid = np.indices((9, 9)).reshape(2, -1).T - 4
    y = np.array(dice.shuffled([-1, -1, 1, 1]))
    sides = {label: grid[label * grid @ v > 0].tolist() for label in (-1, 1)}
    while True:
        X = np.array([dice.choice(sides[label]) for label in y])
        ratio, rest = divmod(max((X * X).sum(axis=1)) * (v @ v), min(y * (X @ v)) ** 2)
        if not rest and ratio <= 100 and len(set(map(tuple, X))) == 4:
            return exact(X), exact(y), exact(v)


def _products_step(X: np.ndarray, y: np.ndarray, v: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"""**The inner products.** It is easier to work with $v$ than with $u$, and to divide
        later. Compute $y_i \langle v, x_i \rangle$ for each point.""",
        r"""**I prodotti interni.** Conviene lavorare con $v$ anziché con $u$ e dividere dopo.
        Calcola $y_i \langle v, x_i \rangle$ per ogni punto.""",
    )
    labels = say(
        "Multiply each inner product by the point's label.",
        "Moltiplica ogni prodotto interno per l'etichetta del punto.",
    )
    rows, inner = range(1, 5), y * (X @ v)
    asks = Numeric(
        "products",
        say("Label times inner product", "Etichetta per prodotto interno"),
        inner,
        boxes=[rf"$y_{i} \langle v, x_{i} \rangle$" for i in rows],
        slips=[Slip(X @ v, labels)],
    )
    columns = {
        "$i$": rows,
        "$y_i$": [f"${int(label):+}$" for label in y],
        r"$\langle v, x_i \rangle$": [f"${products(v, x)}$" for x in X],
        r"$y_i \langle v, x_i \rangle$": inner,
    }
    return Step(prompt, asks, [table(columns)])


def _unit_margin_step(inner: np.ndarray, v: np.ndarray, say: Say) -> Step:
    """`inner` has each yᵢ ⟨v, xᵢ⟩."""
    k, length = int(inner.argmin()) + 1, norm(v)
    prompt = say(
        r"""**The margin.** Dividing these values by $\|v\|$ gives $y_i \langle u, x_i \rangle$.
        None of these may be below $\gamma$, so take the smallest.""",
        r"""**Il margine.** Dividendo i valori per $\|v\|$ ottieni $y_i \langle u, x_i \rangle$.
        Nessuno di questi può essere minore di $\gamma$, quindi prendi il più piccolo.""",
    )
    quotient = simplified(rf"\frac{{{tex(min(inner))}}}{{{tex(length)}}}", min(inner) / length)
    norm_of_v = rf"$\|v\| = \sqrt{{{sum_of_squares(v)}}} = {tex(length)}$"
    working = [
        say(
            f"The smallest value is at $x_{k}$. As {norm_of_v},",
            f"Il valore minimo si ha in $x_{k}$. Poiché {norm_of_v},",
        ),
        chain(
            r"\gamma",
            rf"\frac{{y_{k} \langle v, x_{k} \rangle}}{{\|v\|}}",
            f"{quotient} .",
        ),
    ]
    return Step(prompt, "margin", working)


def _mistakes_step(square: Fraction, gamma: Any, say: Say) -> Step:
    """`square` is R²."""
    prompt = say(
        r"""**The bound.** In whatever order and however often it meets the points, the perceptron
        makes $M \le R^2 / \gamma^2$ mistakes. Compute this bound.""",
        r"""**La maggiorazione.** Qualunque siano l'ordine dei punti e il numero di epoche, il
        percettrone commette $M \le R^2 / \gamma^2$ errori. Calcola questa maggiorazione.""",
    )
    squared = rf"$R^2 = {tex(square)}$", rf"$\gamma^2 = {tex(gamma * gamma)}$"
    working = [
        say(f"As {' and '.join(squared)},", f"Poiché {' e '.join(squared)},"),
        rf"$$M \le \frac{{R^2}}{{\gamma^2}} = {tex(square)} \cdot {tex(1 / (gamma * gamma))} = "
        rf"{tex(square / (gamma * gamma))} .$$",
    ]
    return Step(prompt, "bound", working)


def _refute(
    say: Say, X: np.ndarray, margins: np.ndarray, R: float | None, gamma: float | None
) -> Refutation:
    """Speaks of whichever of R and γ is further from its right value. A blank counts as right."""
    norms = np.linalg.norm(X.astype(float), axis=1)
    R, gamma = max(norms) if R is None else R, min(margins) if gamma is None else gamma
    if abs(R / max(norms) - 1) > abs(gamma / min(margins) - 1):
        name, fails, k = "$R$", max(norms) > R, norms.argmax() + 1
        fact = rf"$\|x_{k}\| \approx {decimal(max(norms))}$"
        best = say("is not the smallest: the largest norm", "non è il minimo: la norma massima")
    else:
        name, fails, k = r"$\gamma$", gamma > min(margins), margins.argmin() + 1
        fact = rf"$y_{k} \langle u, x_{k} \rangle \approx {decimal(min(margins))}$"
        best = say("is not the largest: the least margin", "non è il massimo: il margine minimo")
    if fails:
        return Refutation(
            say(
                f"With your {name} the hypothesis fails at $x_{k}$, because {fact}.",
                f"Con il tuo {name} l'ipotesi non vale in $x_{k}$, perché {fact}.",
            )
        )
    return Refutation(say(f"Your {name} {best} is {fact}.", f"Il tuo {name} {best} è {fact}."))


PROBLEMS = [radius_margin]
