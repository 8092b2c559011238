"""Measure a given hyperplane against some points: its two margins, and its empty band."""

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
    products,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, Part, Slip
from linclass_course.problems.problem import Draft, Step

NORMALS = [(3, 4), (4, 3), (3, 4), (4, 3), (1, 1), (2, 2), (1, 2), (2, 1), (1, 3), (3, 1)]


def both_margins(dice: Dice, say: Say) -> Draft | None:
    X, y, w, b = _separated(dice, n=4)
    y[dice.shuffled(range(4))[: dice.choice([0, 0, 0, 1, 1, 2])]] *= -1
    if len(set(y)) == 1:
        return None
    worst = int((y * (X @ w + b)).argmin())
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
        parts=_margin_parts(say, y, X @ w + b, w),
        steps=_margin_steps(say, X, y, w, b),
        solved_picture=_picture(
            say("The ringed point has the smallest margin", "Il punto cerchiato ha margine minimo"),
            X,
            y,
            (w, b),
            [worst],
        ),
    )


def _margin_parts(say: Say, y: np.ndarray, f: np.ndarray, w: np.ndarray) -> list[Part]:
    each, length = y * f, norm(w)
    least, real = min(each), float(length)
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

    return [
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
    ]


def _margin_steps(say: Say, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: Any) -> list[Step]:
    f, length = X @ w + b, norm(w)
    each, k = y * f, int((y * f).argmin()) + 1
    least = min(each)
    if least > 0:
        meaning = say(
            "It is positive, so the hyperplane separates the points.",
            "È positivo, quindi l'iperpiano separa i punti.",
        )
    else:
        meaning = say(
            f"It is negative, because $x_{k}$ is on the wrong side.",
            f"È negativo, perché $x_{k}$ è dalla parte sbagliata.",
        )
    return [
        _scores_step(say, X, y, w, b),
        Step(
            say(
                r"""**The functional margins.** Multiply each score by its point's label:
                $\hat\gamma_i = y_i f(x_i)$.""",
                r"""**I margini funzionali.** Moltiplica ogni valore per l'etichetta del suo punto:
                $\hat\gamma_i = y_i f(x_i)$.""",
            ),
            "functional",
            [points_table(X, y, {"$f(x_i)$": f, r"$\hat\gamma_i$": each})],
        ),
        Step(
            say(
                r"""**The functional margin of the set.** Take the smallest $\hat\gamma_i$. Keep the
                signs when you compare.""",
                r"""**Il margine funzionale dell'insieme.** Prendi il minimo dei $\hat\gamma_i$,
                confrontandoli con il loro segno.""",
            ),
            "set_functional",
            [chain(r"\hat\gamma", rf"\min({', '.join(map(tex, each))})", f"{tex(least)} .")],
        ),
        _norm_step(say, w),
        Step(
            say(
                r"""**The geometric margins.** Divide each functional margin by the norm:
                $\gamma_i = \hat\gamma_i / \|w\|$.""",
                r"""**I margini geometrici.** Dividi ogni margine funzionale per la norma:
                $\gamma_i = \hat\gamma_i / \|w\|$.""",
            ),
            "geometric",
            [rf"$$\gamma_{i} = {_quotient(top, length)}$$" for i, top in enumerate(each, 1)],
        ),
        Step(
            say(
                r"""**The geometric margin of the set.** Take the smallest $\gamma_i$, with its
                sign.""",
                r"""**Il margine geometrico dell'insieme.** Prendi il minimo dei $\gamma_i$, con il
                suo segno.""",
            ),
            "margin",
            [
                say("The same point is the worst:", "Il minimo si ha nello stesso punto:")
                + rf" $\gamma = \gamma_{k} = {tex(least / length)}$. {meaning}"
            ],
        ),
    ]


def empty_band(dice: Dice, say: Say) -> Draft | None:
    X, y, w, b = _separated(dice, n=5)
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
        _scores_step(say, X, y, w, b),
        _norm_step(say, w),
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
                chain("d_+", rf"\frac{{|f({positive})|}}{{\|w\|}}", f"{_quotient(f[i], length)} ."),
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
                chain(
                    "d_-", rf"\frac{{|f({negative})|}}{{\|w\|}}", f"{_quotient(-f[j], length)} ."
                ),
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


def _scores_step(say: Say, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: Any) -> Step:
    f = X @ w + b
    prompt = say(
        r"**The scores.** Compute $f(x_i) = \langle w, x_i \rangle + b$ for each point.",
        r"""**I valori della funzione di decisione.** Calcola $f(x_i) = \langle w, x_i \rangle + b$
        per ogni punto.""",
    )
    offset = say("Add $b$, with its sign.", "Aggiungi $b$, con il suo segno.")
    labels = say(
        "A score has no label in it. Do not multiply by $y_i$.",
        "Qui non serve l'etichetta: non moltiplicare per $y_i$.",
    )
    asks = Numeric(
        "scores",
        say("Scores", "Valori della funzione di decisione"),
        f,
        boxes=[f"$f(x_{k})$" for k in range(1, len(X) + 1)],
        slips=[Slip(f - b, offset), Slip(f - 2 * b, offset), Slip(y * f, labels)],
    )
    working = [
        chain(f"f(x_{k})", f"{products(w, x)} + {factor(b)}", tex(w @ x + b))
        for k, x in enumerate(X, 1)
    ]
    return Step(prompt, asks, working)


def _norm_step(say: Say, w: np.ndarray) -> Step:
    prompt = say(
        r"**The norm.** Compute $\|w\| = \sqrt{w_1^2 + w_2^2}$, which turns scores into distances.",
        r"**La norma.** Calcola $\|w\| = \sqrt{w_1^2 + w_2^2}$, che serve per le distanze.",
    )
    root = say(r"That is $\|w\|^2$. Take its root.", r"Questo è $\|w\|^2$. Estrai la radice.")
    asks = Numeric("norm", say("Norm", "Norma") + r" $\|w\|$", norm(w), slips=[Slip(w @ w, root)])
    working = chain(r"\|w\|", rf"\sqrt{{{factor(w[0])}^2 + {factor(w[1])}^2}} = {tex(norm(w))} .")
    return Step(prompt, asks, [working])


def _quotient(top: Any, bottom: Any) -> str:
    """A division, and then its result if that is written in another way."""
    return " = ".join(dict.fromkeys([rf"\frac{{{tex(top)}}}{{{tex(bottom)}}}", tex(top / bottom)]))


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
