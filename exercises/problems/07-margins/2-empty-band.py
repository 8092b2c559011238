"""Find the empty band around a given hyperplane, and the offset that centres it."""

from typing import Any

import numpy as np
from given_hyperplane import distance_picture, quotient, scores_step, separated_points

from linclass_course.problems.bands.questions import norm_step
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import norm
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import Say, chain, decimal, points_table, terms, tex
from linclass_course.problems.parts import Numeric, Part, Slip
from linclass_course.problems.problem import Draft, Step


def empty_band(dice: Dice, say: Say) -> Draft | None:
    X, y, w, b = separated_points(dice, n=5)
    f = X @ w + b
    i, j = _nearest(f, y)
    shift, half = (f[i] + f[j]) / 2, (f[i] - f[j]) / 2
    centre = b - shift
    if not shift or not centre:
        return None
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
        parts=_band_parts(say, y, f, w, b),
        refute=lambda offset: _refute_offset(say, X, y, w, offset),
        steps=_band_steps(say, X, y, w, b),
        solved_picture=plot(
            say("The empty band, and the centred line", "La zona verde, con la retta al centro"),
            X,
            y,
            line=(w / half, centre / half),
            band=True,
            ringed=[i, j],
        ),
    )


def _band_parts(say: Say, y: np.ndarray, f: np.ndarray, w: np.ndarray, b: Any) -> list[Part]:
    (i, j), length = _nearest(f, y), norm(w)
    plus, minus, whole = f[i] / length, -f[j] / length, (f[i] - f[j]) / length
    shift, real = (f[i] + f[j]) / 2, float(length)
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

    return [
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
            b - shift,
            slips=[Slip(b + shift, away), Slip(b - shift / real, units)],
            follows=centres,
            points=2,
        ),
    ]


def _band_steps(say: Say, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: Any) -> list[Step]:
    f, length = X @ w + b, norm(w)
    i, j = _nearest(f, y)
    positive, negative = f"x_{i + 1}", f"x_{j + 1}"
    return [
        scores_step(say, X, y, w, b),
        norm_step(w, say),
        Step(
            say(
                r"""**The positive side.** The distance of $x_i$ from the hyperplane is
                $|f(x_i)| / \|w\|$. To get $d_+$, use the positive point whose score is closest to
                zero.""",
                r"""**Il lato positivo.** La distanza di $x_i$ dall'iperpiano è $|f(x_i)| / \|w\|$.
                Per ottenere $d_+$ usa il punto positivo in cui la funzione di decisione è più
                vicina a zero.""",
            ),
            "d_plus",
            [
                say(f"That point is ${positive}$:", f"Si tratta di ${positive}$:"),
                chain("d_+", rf"\frac{{|f({positive})|}}{{\|w\|}}", f"{quotient(f[i], length)} ."),
            ],
        ),
        Step(
            say(
                """**The negative side.** To get $d_-$, do the same with the negative point whose
                score is closest to zero.""",
                """**Il lato negativo.** Per ottenere $d_-$ fai lo stesso con il punto negativo in
                cui la funzione di decisione è più vicina a zero.""",
            ),
            "d_minus",
            [
                say(f"That point is ${negative}$:", f"Si tratta di ${negative}$:"),
                chain("d_-", rf"\frac{{|f({negative})|}}{{\|w\|}}", f"{quotient(-f[j], length)} ."),
            ],
        ),
        Step(
            say(
                """**The width.** The band reaches from one of these two points to the other, across
                the hyperplane. Add the two distances.""",
                """**L'ampiezza.** La zona verde va da uno all'altro di questi due punti, che stanno
                da parti opposte dell'iperpiano. Somma le due distanze.""",
            ),
            "width",
            [
                chain(
                    "d_+ + d_-",
                    rf"\frac{{{terms([f[i], -f[j]])}}}{{{tex(length)}}}",
                    f"{tex((f[i] - f[j]) / length)} .",
                )
            ],
        ),
        _offset_step(say, f, b, [i, j]),
    ]


def _offset_step(say: Say, f: np.ndarray, b: Any, nearest: list[int]) -> Step:
    positive, negative = (f"f(x_{k + 1})" for k in nearest)
    prompt = say(
        f"""**The best offset.** The margin is largest when the line is in the middle of the band.
        Then the two nearest points have opposite scores. A change in $b$ changes all scores by the
        same amount, so subtract from $b$ the mean of ${positive}$ and ${negative}$.""",
        f"""**Il valore ottimo.** Il margine è massimo quando la retta è al centro della zona verde,
        cioè quando nei due punti più vicini la funzione di decisione ha valori opposti. Se cambia
        $b$, tutti i valori cambiano della stessa quantità: sottrai quindi da $b$ la media di
        ${positive}$ e ${negative}$.""",
    )
    working = chain(
        "b'",
        rf"b - \frac{{{positive} + {negative}}}{{2}}",
        rf"{tex(b)} - \frac{{{terms(f[nearest])}}}{{2}} = {tex(b - sum(f[nearest]) / 2)} .",
    )
    return Step(prompt, "offset", [working])


def _nearest(f: np.ndarray, y: np.ndarray) -> list[int]:
    """The row with the smallest margin in each class, the positive class first."""
    return [min(np.flatnonzero(y == c).tolist(), key=lambda k: y[k] * f[k]) for c in (1, -1)]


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
    return Refutation(
        text, [distance_picture(say("Your line", "La tua retta"), X, y, (w, b), rows)]
    )


PROBLEMS = [empty_band]
