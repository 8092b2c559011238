"""Find the functional and geometric margins of some points, and of the whole set."""

from typing import Any

import numpy as np
from given_hyperplane import distance_picture, quotient, scores_step, separated_points

from linclass_course.problems.bands.questions import norm_step
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import norm
from linclass_course.problems.kit.writing import Say, chain, points_table, tex
from linclass_course.problems.parts import Numeric, Part, Slip
from linclass_course.problems.problem import Draft, Step


def both_margins(dice: Dice, say: Say) -> Draft | None:
    X, y, w, b = separated_points(dice, n=4)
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
        solved_picture=distance_picture(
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
        scores_step(say, X, y, w, b),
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
        norm_step(w, say),
        Step(
            say(
                r"""**The geometric margins.** Divide each functional margin by the norm:
                $\gamma_i = \hat\gamma_i / \|w\|$.""",
                r"""**I margini geometrici.** Dividi ogni margine funzionale per la norma:
                $\gamma_i = \hat\gamma_i / \|w\|$.""",
            ),
            "geometric",
            [rf"$$\gamma_{i} = {quotient(top, length)}$$" for i, top in enumerate(each, 1)],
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
                say(
                    r"Dividing by $\|w\|$ keeps the order, so",
                    r"La divisione per $\|w\|$ conserva l'ordine, quindi",
                )
                + rf" $\gamma = \gamma_{k} = {tex(least / length)}$. {meaning}"
            ],
        ),
    ]


PROBLEMS = [both_margins]
