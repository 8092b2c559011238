"""The questions that every problem about a widest band asks, and their working."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from linclass.panels import Panel

from ..kit.exact import norm
from ..kit.pictures import plot
from ..kit.writing import Say, chain, factor, tex
from ..parts import Numeric, Slip
from ..problem import Step
from .points import Band


def offset_part(best: Band, say: Say, follows: Callable[..., Any]) -> Numeric:
    sign = say(
        r"Check the sign: $f(x) = \langle w, x \rangle + b$.",
        r"Controlla il segno: $f(x) = \langle w, x \rangle + b$.",
    )
    label = say(
        "A support vector scores $y_i$, not $0$.",
        "In un vettore di supporto la funzione di decisione vale $y_i$, non $0$.",
    )
    slips = [Slip(-best.b, sign), Slip(best.b - 1, label), Slip(best.b + 1, label)]
    return Numeric("b", say("Offset $b$", "Termine $b$"), best.b, slips=slips, follows=follows)


def offsets(best: Band, rows: Iterable[int], w: np.ndarray) -> list[float]:
    """For a student's w: b from one of these rows, or their mean, or midway between the classes."""
    scores = best.X @ w
    each = [best.y[i] - scores[i] for i in rows]
    midway = -(min(scores[best.y > 0]) + max(scores[best.y < 0])) / 2
    return [*each, sum(each) / len(each), midway]


def offset_working(best: Band, say: Say) -> list[str]:
    k = next(i for i in best.support if best.y[i] > 0)
    name, inner = f"x_{k + 1}", factor(best.w @ best.X[k])
    return [
        say(
            f"The positive support vector ${name}$ scores $1$, which gives",
            f"Nel vettore di supporto positivo ${name}$ la funzione di decisione vale $1$, da cui",
        ),
        chain("b", rf"1 - \langle w, {name} \rangle", f"1 - {inner} = {tex(best.b)} ."),
    ]


def offset_step(best: Band, say: Say) -> Step:
    k = next(i for i in best.support if best.y[i] > 0)
    name, inner = f"x_{k + 1}", factor(best.w @ best.X[k])
    prompt = say(
        f"**The offset.** The positive support vector ${name}$ has $f({name}) = 1$. Solve for $b$.",
        f"**Il termine $b$.** Nel vettore di supporto positivo ${name}$ si ha $f({name}) = 1$. "
        "Risolvi questa equazione.",
    )
    working = chain("b", rf"1 - \langle w, {name} \rangle", f"1 - {inner} = {tex(best.b)} .")
    return Step(prompt, "b", [working])


def margin_part(best: Band, say: Say, follows: Callable[..., Any]) -> Numeric:
    margin = 1 / norm(best.w)
    width = say(
        r"That is the width of the whole band, and $\gamma$ is half of it.",
        r"Questa è l'ampiezza dell'intera zona verde, e $\gamma$ ne è la metà.",
    )
    square = say(
        r"Divide by $\|w\|$, not by its square.", r"Dividi per $\|w\|$, non per il suo quadrato."
    )
    label = say(r"Geometric margin $\gamma$", r"Margine geometrico $\gamma$")
    slips = [Slip(2 * margin, width), Slip(margin * margin, square)]
    return Numeric("margin", label, margin, slips=slips, follows=follows)


def margin_working(w: np.ndarray) -> str:
    return rf"$$\gamma = \frac{{1}}{{\|w\|}} = \sqrt{{{tex(1 / (w @ w))}}} = {tex(1 / norm(w))} .$$"


def margin_step(w: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"**The margin.** The hyperplane is canonical, so find $\gamma$ from $\|w\|$ alone.",
        r"**Il margine.** L'iperpiano è canonico, quindi ricava $\gamma$ dalla sola $\|w\|$.",
    )
    return Step(prompt, "margin", [margin_working(w)])


def band_picture(best: Band, say: Say, *segments: tuple[Any, Any]) -> Panel:
    caption = say(
        "The widest band, with its support vectors ringed",
        "La zona verde più ampia, con i vettori di supporto cerchiati",
    )
    X, y, w, b, _ = best
    return plot(caption, X, y, line=(w, b), band=True, ringed=best.support, segments=segments)
