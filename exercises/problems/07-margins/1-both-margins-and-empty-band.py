"""Pen-and-paper problems for lesson 7."""

from typing import Any

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, norm
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    decimal,
    factor,
    points_table,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft

NORMALS = [(3, 4), (4, 3), (3, 4), (4, 3), (1, 1), (2, 2), (1, 2), (2, 1), (1, 3), (3, 1)]


def both_margins(dice: Dice, say: Say) -> Draft | None:
    X, y, w, b = _separated(dice, n=4)
    y[dice.shuffled(range(4))[: dice.choice([0, 0, 0, 1, 1, 2])]] *= -1
    if len(set(y)) == 1:
        return None
    f, length = X @ w + b, norm(w)
    each, worst = y * f, int((y * f).argmin())
    least, real = each[worst], float(length)
    scores = say(
        "These are the scores. Multiply each by its label.",
        "Questi sono i valori della funzione di decisione. Moltiplica ciascuno per l'etichetta del "
        "punto.",
    )
    negative = say(
        "A point on the wrong side has a negative margin.",
        "Un punto dalla parte sbagliata ha margine negativo.",
    )
    smallest = say(
        "The margin of the set is the smallest of the points' margins, with their signs.",
        "Il margine dell'insieme è il minimo dei margini dei punti, presi con il loro segno.",
    )
    divide = say(r"Divide by $\|w\|$.", r"Dividi per $\|w\|$.")
    once = say(
        r"Divide by $\|w\|$, not by its square.", r"Dividi per $\|w\|$, non per il quadrato."
    )
    others = sorted({min(abs(each)), min(each, key=abs), max(each)} - {least})
    functional_slips = [Slip(f, scores)]
    geometric_slips = [Slip(each, divide), Slip(each / (w @ w), once)]
    if least < 0:
        functional_slips.append(Slip(abs(f), negative))
        geometric_slips.append(Slip(abs(f) / length, negative))

    def margins(
        functional: np.ndarray, set_functional: float, geometric: np.ndarray
    ) -> list[float]:
        values = [min(geometric), min(functional) / real]
        return [*values, set_functional / real] if set_functional else values

    return Draft(
        title=say("Functional and geometric margins", "Margine funzionale e geometrico"),
        given={"X": X, "y": y, "w": w, "b": b},
        statement=[
            say(
                rf"""A hyperplane has $w = {tex(w)}$ and $b = {tex(b)}$. It may or may not separate
                these points. Find the functional margin $\hat\gamma_i$ and the geometric margin
                $\gamma_i$ of each point, and the margins $\hat\gamma$ and $\gamma$ of the whole
                set. Do not rescale the hyperplane.""",
                rf"""Considera l'iperpiano con $w = {tex(w)}$ e $b = {tex(b)}$. Non è detto che
                separi questi punti. Calcola il margine funzionale $\hat\gamma_i$ e il margine
                geometrico $\gamma_i$ di ogni punto, poi i margini $\hat\gamma$ e $\gamma$
                dell'intero insieme. Non riscalare l'iperpiano.""",
            ),
            points_table(X, y),
        ],
        parts=[
            Numeric(
                "functional",
                say("Functional margins", "Margini funzionali"),
                each,
                boxes=[rf"$\hat\gamma_{k}$" for k in range(1, 5)],
                slips=functional_slips,
                points=4,
            ),
            Numeric(
                "set_functional",
                say(r"$\hat\gamma$ of the set", r"$\hat\gamma$ dell'insieme"),
                least,
                slips=[Slip(other, smallest) for other in others],
                follows=lambda functional: [min(functional)],
            ),
            Numeric(
                "geometric",
                say("Geometric margins", "Margini geometrici"),
                each / length,
                boxes=[rf"$\gamma_{k}$" for k in range(1, 5)],
                slips=geometric_slips,
                follows=lambda functional: [functional / real],
                points=2,
            ),
            Numeric(
                "margin",
                say(r"$\gamma$ of the set", r"$\gamma$ dell'insieme"),
                least / length,
                slips=[Slip(other / length, smallest) for other in others],
                follows=margins,
            ),
        ],
        solution=[
            *_scores(say, X, w, b),
            say(
                r"**The points.** Use $\hat\gamma_i = y_i f(x_i)$ and",
                r"**I punti.** Usiamo $\hat\gamma_i = y_i f(x_i)$ e",
            )
            + rf" $\gamma_i = \hat\gamma_i / \|w\|$, {say('with', 'con')} {_norm(w)}.",
            points_table(X, y, {r"$\hat\gamma_i$": each, r"$\gamma_i$": each / length}),
            say("**The set.** Take the minimum:", "**L'insieme.** Prendiamo il minimo:")
            + rf" $\hat\gamma = {tex(least)}$ {say('and', 'e')} $\gamma = {tex(least / length)}$. "
            + (
                say("The hyperplane separates the points.", "L'iperpiano separa i punti.")
                if least > 0
                else say(
                    f"Both are negative, because $x_{worst + 1}$ is on the wrong side.",
                    f"Sono negativi, perché $x_{worst + 1}$ è dalla parte sbagliata.",
                )
            ),
        ],
        solved_picture=_picture(
            say("The ringed point has the smallest margin", "Il punto cerchiato ha margine minimo"),
            X,
            y,
            (w, b),
            [worst],
        ),
    )


def empty_band(dice: Dice, say: Say) -> Draft | None:
    X, y, w, b = _separated(dice, n=5)
    f, length = X @ w + b, norm(w)
    i, j = _nearest(f, y)
    shift, half, real = (f[i] + f[j]) / 2, (f[i] - f[j]) / 2, float(length)
    plus, minus, whole, centre = f[i] / length, -f[j] / length, 2 * half / length, b - shift
    if not shift or not centre:
        return None
    divide = say(
        r"A score is not a distance. Divide by $\|w\|$.",
        r"Il valore della funzione di decisione non è una distanza. Dividi per $\|w\|$.",
    )
    positive = say("A distance is never negative.", "Una distanza non è mai negativa.")
    both = say("The width is $d_+ + d_-$.", "L'ampiezza è $d_+ + d_-$.")
    away = say(
        "That moves the line the wrong way. Raising $b$ raises every score.",
        "Così la retta si sposta nel verso sbagliato. Se $b$ cresce, la funzione di decisione "
        "cresce in ogni punto.",
    )
    units = say(
        r"To move the line by a distance $t$, change $b$ by $t \|w\|$.",
        r"Per spostare la retta di una distanza $t$, cambia $b$ di $t \|w\|$.",
    )

    def centres(d_plus: float, d_minus: float, width: float) -> list[float]:
        moves = [(d_plus - d_minus) / 2, d_plus - width / 2, width / 2 - d_minus]
        return [b - real * t for t in moves] if d_plus and d_minus else []

    return Draft(
        title=say("The empty band", "La zona verde"),
        given={"X": X, "y": y, "w": w, "b": b},
        statement=[
            say(
                f"""The hyperplane with $w = {tex(w)}$ and $b = {tex(b)}$ separates these points.
                Find its distances $d_+$ and $d_-$ from the nearest positive and the nearest
                negative point, and the width of the empty band, which reaches those two points.
                Keeping this $w$, which offset $b'$ gives the largest geometric margin?""",
                f"""L'iperpiano con $w = {tex(w)}$ e $b = {tex(b)}$ separa questi punti. Calcola le
                sue distanze $d_+$ e $d_-$ dal punto positivo e dal punto negativo più vicini, poi
                l'ampiezza della zona verde, cioè della striscia vuota che arriva fino a quei due
                punti. Senza cambiare $w$, quale valore $b'$ dà il massimo margine geometrico?""",
            ),
            points_table(X, y),
        ],
        parts=[
            Numeric(
                "d_plus",
                say("Distance $d_+$", "Distanza $d_+$"),
                plus,
                slips=[Slip(f[i], divide)],
                points=3,
            ),
            Numeric(
                "d_minus",
                say("Distance $d_-$", "Distanza $d_-$"),
                minus,
                slips=[Slip(-f[j], divide), Slip(-minus, positive)],
                # Both distances share a wrong norm, or the lack of one.
                follows=lambda d_plus: [d_plus * -f[j] / f[i]] if d_plus > 0 else [],
                points=2,
            ),
            Numeric(
                "width",
                say("Width of the band", "Ampiezza della zona verde"),
                whole,
                slips=[Slip(each, both) for each in (2 * plus, 2 * minus, whole / 2, 2 / length)],
                follows=lambda d_plus, d_minus: [
                    each for each in (d_plus + d_minus, abs(d_plus) + abs(d_minus)) if each
                ],
            ),
            Numeric(
                "offset",
                say("Best offset $b'$", "Valore ottimo $b'$"),
                centre,
                slips=[Slip(b + shift, away), Slip(b - shift / real, units)],
                follows=centres,
                points=2,
            ),
        ],
        refute=lambda offset: _refute_offset(say, X, y, w, offset),
        solution=[
            *_scores(say, X, w, b),
            say(
                f"""**The band.** The nearest positive point is $x_{i + 1}$, and the nearest
                negative point is $x_{j + 1}$. As {_norm(w)},""",
                f"""**La zona verde.** Il punto positivo più vicino è $x_{i + 1}$ e il punto
                negativo più vicino è $x_{j + 1}$. Poiché {_norm(w)},""",
            ),
            rf"$$d_+ = \frac{{f(x_{i + 1})}}{{\|w\|}} = {tex(plus)} ,$$",
            rf"$$d_- = \frac{{|f(x_{j + 1})|}}{{\|w\|}} = {tex(minus)} ,$$",
            say("and the width is", "e l'ampiezza è") + f" $d_+ + d_- = {tex(whole)}$.",
            say(
                """**The best offset** puts the line in the middle of the band, where those two
                points have opposite scores. So subtract the mean of their scores:""",
                """**Il valore ottimo** è quello che porta la retta al centro della zona verde, così
                che in quei due punti la funzione di decisione abbia valori opposti. Sottraiamo
                quindi la media dei due valori:""",
            ),
            chain(
                "b'",
                rf"b - \frac{{f(x_{i + 1}) + f(x_{j + 1})}}{{2}}",
                rf"{tex(b)} - \frac{{{terms(f[[i, j]])}}}{{2}} = {tex(centre)} .",
            ),
        ],
        solved_picture=plot(
            say("The empty band, and the centred line", "La zona verde, con la retta al centro"),
            X,
            y,
            line=(w / half, centre / half),
            band=True,
            ringed=[i, j],
        ),
    )


def _separated(dice: Dice, n: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, Any]:
    """Points on both sides of a line, at different distances from it."""
    w = np.array(dice.choice(NORMALS)) * [dice.sign(), dice.sign()]
    b = dice.sign() * dice.integer(1, 6)
    grid = np.indices((10, 10)).reshape(2, -1).T - 4
    X, y = [], dice.shuffled([-1, -1, 1, 1, dice.sign()][:n])
    scores = grid @ w + b
    free = (4 * scores**2 >= w @ w) & (abs(scores) <= 24)
    for label in y:
        if not len(rows := np.flatnonzero(free & (label * scores > 0))):
            return _separated(dice, n)
        k = dice.choice(rows)
        X.append(grid[k])
        free &= (abs(scores) != abs(scores[k])) & (abs(grid - grid[k]).max(axis=1) > 1)
    return exact(X), exact(y), exact(w), b


def _nearest(f: np.ndarray, y: np.ndarray) -> list[int]:
    """The row with the smallest margin in each class, the positive class first."""
    return [min(np.flatnonzero(y == c).tolist(), key=lambda k: y[k] * f[k]) for c in (1, -1)]


def _scores(say: Say, X: np.ndarray, w: np.ndarray, b: Any) -> list[str]:
    lines = [f"f(x_{k}) &= {terms([*(w * x), b])} = {tex(w @ x + b)}" for k, x in enumerate(X, 1)]
    return [
        say("**The scores** are", "**I valori della funzione di decisione** sono")
        + r" $f(x_i) = \langle w, x_i \rangle + b$:",
        r"$$\begin{aligned} " + r" \\ ".join(lines) + r" \end{aligned}$$",
    ]


def _norm(w: np.ndarray) -> str:
    return rf"$\|w\| = \sqrt{{{factor(w[0])}^2 + {factor(w[1])}^2}} = {tex(norm(w))}$"


def _picture(caption: str, X: np.ndarray, y: np.ndarray, line: tuple, rows: list[int]) -> Panel:
    """These rows are ringed, and joined to the line."""
    w, b = line
    feet = [(x, x - (w @ x + b) / (w @ w) * w) for x in X[rows]]
    return plot(caption, X, y, line=line, ringed=rows, segments=feet)


def _refute_offset(say: Say, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> Refutation:
    margins = y * (X @ w + b) / float(norm(w))
    rows = _nearest(X @ w, y)
    if min(margins) <= 0:
        rows = [int(margins.argmin())]
        text = say(
            f"Your line does not put $x_{rows[0] + 1}$ on its own side.",
            f"La tua retta non lascia $x_{rows[0] + 1}$ dalla parte giusta.",
        )
    else:
        plus, minus = map(decimal, margins[rows])
        text = say(
            rf"""Your line has $d_+ \approx {plus}$ and $d_- \approx {minus}$. The margin is the
            smaller of these, and grows if you move the line towards the middle.""",
            rf"""La tua retta ha $d_+ \approx {plus}$ e $d_- \approx {minus}$. Il margine è il
            minore dei due e cresce se sposti la retta verso il centro.""",
        )
    return Refutation(text, [_picture(say("Your line", "La tua retta"), X, y, (w, b), rows)])


PROBLEMS = [both_margins, empty_band]
