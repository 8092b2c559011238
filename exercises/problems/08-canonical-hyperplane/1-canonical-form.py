"""Rescale a separator to its unit-norm form and to its canonical form."""

from typing import Any

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.bands.questions import norm_step
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, norm
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    decimal,
    factor,
    points_table,
    products,
    tex,
)
from linclass_course.problems.parts import Numeric, Part, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import NEGLIGIBLE

NORMALS = [(3, 4), (4, 3), (3, 4), (4, 3), (6, 8), (2, 2), (1, 2), (2, 1), (4, 2), (1, 3)]
BOXES = ["$w_1$", "$w_2$", "$b$"]


def canonical_form(dice: Dice, say: Say) -> Draft:
    X, y, pair = _separated(dice)
    w, b = pair[:2], pair[2]
    least = min(y * (X @ w + b))
    return Draft(
        title=say("The canonical form", "La forma canonica"),
        given={"X": X, "y": y, "w": w, "b": b},
        statement=[
            say(
                rf"""The hyperplane with $w = {tex(w)}$ and $b = {tex(b)}$ separates these points.
                Find its functional margin $\hat\gamma$. Rescale the hyperplane, by positive
                factors, to its unit-norm form and to its canonical form. How wide is the band
                between the lines on which the canonical form scores $+1$ and $-1$?""",
                rf"""L'iperpiano con $w = {tex(w)}$ e $b = {tex(b)}$ separa questi punti. Calcola il
                suo margine funzionale $\hat\gamma$. Poi riscala i coefficienti dell'iperpiano, con
                fattori positivi, in modo da ottenere la forma a norma unitaria e quella canonica.
                Quanto è ampia la striscia compresa tra le rette su cui la funzione di decisione,
                in forma canonica, vale $+1$ e $-1$?""",
            ),
            points_table(X, y),
        ],
        parts=_parts(say, X, y, pair),
        refute=lambda canonical: _refute(say, X, y, pair, canonical),
        steps=_steps(say, X, y, pair),
        solved_picture=_picture(
            say("The band of the canonical form", "La striscia della forma canonica"),
            X,
            y,
            pair / least,
        ),
    )


def _parts(say: Say, X: np.ndarray, y: np.ndarray, pair: np.ndarray) -> list[Part]:
    w, b = pair[:2], pair[2]
    f, length = X @ w + b, norm(w)
    least, gap = min(y * f), min(f[y > 0]) - max(f[y < 0])
    whole = 2 * least / length
    labels = say(
        "That is the smallest score. Multiply each score by its label first.",
        "Questo è il valore minimo della funzione di decisione. Prima moltiplica ogni valore per "
        "l'etichetta del punto.",
    )
    geometric = say("That is the geometric margin.", "Questo è il margine geometrico.")
    too = say(
        "Divide $b$ too, or the line moves.", "Dividi anche $b$, altrimenti la retta si sposta."
    )
    once = say(
        r"Divide by $\|w\|$, not by its square.", r"Dividi per $\|w\|$, non per il quadrato."
    )
    divide = say(r"Divide $w$ and $b$ by $\hat\gamma$.", r"Dividi $w$ e $b$ per $\hat\gamma$.")
    half = say(
        "That is the geometric margin, which is half of the width.",
        "Questo è il margine geometrico, cioè metà dell'ampiezza.",
    )
    which = say(
        r"In $2 / \|w\|$, use the $w$ of the canonical form.",
        r"In $2 / \|w\|$, usa il $w$ della forma canonica.",
    )
    empty = say(
        "That is $d_+ + d_-$. This line is not centred, so the band asked for is narrower.",
        "Questo è $d_+ + d_-$. La retta non è al centro, quindi la striscia richiesta è più "
        "stretta.",
    )

    def widths(functional: float, unit: np.ndarray, canonical: np.ndarray) -> list[float]:
        by_margin = [2 * functional / float(length), 2 * functional * unit[0] / w[0]]
        by_norm = [2 / norm(canonical[:2])] if any(canonical[:2]) else []
        return [each for each in by_margin if each > 0] + by_norm

    width_slips = [Slip(whole / 2, half), Slip(2 / length, which)]
    if gap != 2 * least:
        width_slips.append(Slip(gap / length, empty))
    return [
        Numeric(
            "functional",
            say(r"Functional margin $\hat\gamma$", r"Margine funzionale $\hat\gamma$"),
            least,
            slips=[Slip(min(f), labels), Slip(least / length, geometric)],
            points=2,
        ),
        Numeric(
            "unit",
            say("Unit-norm form", "Forma a norma unitaria"),
            pair / length,
            boxes=BOXES,
            slips=[
                Slip([*(w / length), b], too),
                Slip(pair / (w @ w), once),
                Slip(pair / norm(pair), _without_b(say)),
            ],
            points=2,
        ),
        Numeric(
            "canonical",
            say("Canonical form", "Forma canonica"),
            pair / least,
            boxes=BOXES,
            slips=[Slip([*(w / least), b], too), Slip(pair * least, divide)],
            follows=lambda functional: [pair / functional],
        ),
        Numeric(
            "width",
            say("Width of the band", "Ampiezza della striscia"),
            whole,
            slips=width_slips,
            follows=widths,
        ),
    ]


def _steps(say: Say, X: np.ndarray, y: np.ndarray, pair: np.ndarray) -> list[Step]:
    w, b = pair[:2], pair[2]
    margins, length = y * (X @ w + b), norm(w)
    least = min(margins)
    return [
        _margins_step(say, X, y, w, b),
        Step(
            say(
                r"**The functional margin.** Take the smallest $\hat\gamma_i$.",
                r"**Il margine funzionale.** Prendi il minimo dei $\hat\gamma_i$.",
            ),
            "functional",
            [chain(r"\hat\gamma", rf"\min({', '.join(map(tex, margins))})", f"{tex(least)} .")],
        ),
        norm_step(pair[:2], say, Slip(norm(pair), _without_b(say))),
        Step(
            say(
                r"""**The unit-norm form.** Its normal vector must have length $1$, and the line
                must stay where it is. So divide $w_1$, $w_2$ and $b$ by $\|w\|$.""",
                r"""**La forma a norma unitaria.** Il vettore normale deve avere lunghezza $1$ e la
                retta non deve spostarsi. Dividi quindi $w_1$, $w_2$ e $b$ per $\|w\|$.""",
            ),
            "unit",
            [_divided(pair, r"\|w\|", length)],
        ),
        Step(
            say(
                r"""**The canonical form.** Its functional margin must be $1$. Dividing the
                coefficients by a positive number divides that margin too. So divide the given $w$
                and $b$ by $\hat\gamma$, and call the new normal vector $w'$.""",
                r"""**La forma canonica.** Il suo margine funzionale deve essere $1$. Dividendo i
                coefficienti per un numero positivo si divide anche il margine funzionale. Dividi
                quindi per $\hat\gamma$ i valori di $w$ e $b$ dati nel testo e chiama $w'$ il
                nuovo vettore normale.""",
            ),
            "canonical",
            [_divided(pair, r"\hat\gamma", least)],
        ),
        Step(
            say(
                r"""**The width.** Each of the two lines is at the distance $1 / \|w'\|$ from the
                hyperplane. Find the distance between them. To save work, use
                $\|w'\| = \|w\| / \hat\gamma$.""",
                r"""**L'ampiezza.** Ognuna delle due rette dista $1 / \|w'\|$ dall'iperpiano. Trova
                la distanza tra le due. Per abbreviare i conti usa
                $\|w'\| = \|w\| / \hat\gamma$.""",
            ),
            "width",
            [
                chain(
                    r"\frac{2}{\|w'\|}",
                    r"\frac{2 \hat\gamma}{\|w\|}",
                    rf"\frac{{2 \cdot {tex(least)}}}{{{tex(length)}}}",
                    f"{tex(2 * least / length)} .",
                )
            ],
        ),
    ]


def _margins_step(say: Say, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: Any) -> Step:
    f = X @ w + b
    prompt = say(
        r"""**The points' margins.** Compute each score $f(x_i) = \langle w, x_i \rangle + b$. Then
        multiply it by the label, to get $\hat\gamma_i = y_i f(x_i)$.""",
        r"""**I margini dei punti.** Calcola in ogni punto la funzione di decisione
        $f(x_i) = \langle w, x_i \rangle + b$. Poi moltiplica per l'etichetta, così da ottenere
        $\hat\gamma_i = y_i f(x_i)$.""",
    )
    labels = say(
        "These are the scores. Multiply each by its label.",
        "Questi sono i valori della funzione di decisione. Moltiplica ciascuno per l'etichetta.",
    )
    offset = say(
        "Add $b$ before you multiply by the label.",
        "Aggiungi $b$ prima di moltiplicare per l'etichetta.",
    )
    names = [rf"\hat\gamma_{k}" for k in range(1, 5)]
    asks = Numeric(
        "margins",
        say("Functional margins", "Margini funzionali"),
        y * f,
        boxes=[f"${name}$" for name in names],
        slips=[Slip(f, labels), Slip(y * (f - b), offset), Slip(y * (f - b) + b, offset)],
    )
    scores = [
        chain(f"f(x_{k})", f"{products(w, x)} + {factor(b)}", tex(w @ x + b))
        for k, x in enumerate(X, 1)
    ]
    listed = ", ".join(f"${name} = {tex(each)}$" for name, each in zip(names, y * f, strict=True))
    margins = say(
        f"The label $-1$ changes the sign, so {listed}.",
        f"L'etichetta $-1$ cambia il segno, quindi {listed}.",
    )
    return Step(prompt, asks, [*scores, margins])


def _divided(pair: np.ndarray, symbol: str, divisor: Any) -> str:
    return chain(
        rf"\frac{{(w_1, w_2, b)}}{{{symbol}}}",
        rf"\frac{{{tex(pair)}}}{{{tex(divisor)}}}",
        f"{tex(pair / divisor)} .",
    )


def _without_b(say: Say) -> str:
    return say(
        "The norm is that of $w$ alone, without $b$.",
        "La norma si calcola sul solo $w$, senza $b$.",
    )


def _separated(dice: Dice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Four points, and a separator (w₁, w₂, b) that is in neither form. Often it is centred."""
    grid = np.indices((10, 10)).reshape(2, -1).T - 4
    while True:
        w = np.array(dice.choice(NORMALS)) * [dice.sign(), dice.sign()]
        b, least = dice.sign() * dice.integer(1, 8), dice.choice([2, 3, 4, 5, 6, 10])
        side, other = dice.sign(), dice.choice([least, 30, 30])
        X, y, free = [], [side, -side] * 2, np.full(len(grid), least**2 != w @ w)
        for label, most in zip(y, [least, other, 30, 30], strict=True):
            margins = label * (grid @ w + b)
            if len(rows := np.flatnonzero(free & (least <= margins) & (margins <= most))):
                X.append(grid[dice.choice(rows)])
                free &= abs(grid - X[-1]).max(axis=1) > 1
        if len(X) == 4 and 4 * least**2 >= w @ w:
            order = dice.shuffled(range(4))
            return exact(X)[order], exact(y)[order], exact([*w, b])


def _picture(caption: str, X: np.ndarray, y: np.ndarray, pair: np.ndarray) -> Panel:
    """The band of a pair, with the points of the smallest margin ringed."""
    margins = (y * (X @ pair[:2] + pair[2])).astype(float)
    ringed = np.flatnonzero(np.isclose(margins, min(margins))).tolist()
    return plot(caption, X, y, line=(pair[:2], pair[2]), band=True, ringed=ringed)


def _refute(
    say: Say, X: np.ndarray, y: np.ndarray, given: np.ndarray, pair: np.ndarray
) -> Refutation:
    """A wrong pair is another line, or has a functional margin other than 1."""
    if not any(pair[:2]):
        return Refutation(say("With $w = 0$ there is no line.", "Con $w = 0$ non c'è una retta."))
    margins, factors = y * (X @ pair[:2] + pair[2]), pair / given.astype(float)
    yours = _picture(say("Your band", "La tua striscia"), X, y, pair)
    if np.ptp(factors) > 2 * NEGLIGIBLE * max(abs(factors)) or abs(min(margins) - 1) < 1e-9:
        text = say(
            "Your pair is another line: it is not a multiple of the given $(w, b)$.",
            "La tua coppia descrive un'altra retta: non è un multiplo della coppia $(w, b)$ data.",
        )
        caption = say("The given line", "La retta data")
        return Refutation(text, [yours, plot(caption, X, y, line=(given[:2], given[2]))])
    k = margins.argmin() + 1
    fact = f"$y_{k} f(x_{k}) = {decimal(min(margins))}$"
    text = say(
        f"With your pair, the smallest functional margin is {fact}. It must be $1$.",
        f"Con la tua coppia, il margine funzionale più piccolo è {fact}. Deve essere $1$.",
    )
    return Refutation(text, [yours])


PROBLEMS = [canonical_form]
