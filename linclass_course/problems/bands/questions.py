"""The questions that the problems about a band share, and their steps."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from linclass.panels import Panel

from ..kit.exact import norm
from ..kit.pictures import plot
from ..kit.writing import Say, chain, factor, numbered, products, sum_of_squares, table, terms, tex
from ..parts import Numeric, Slip
from ..problem import Step
from ..reading.precision import rough_sums
from .points import Band


def multipliers_part(best: Band, say: Say, **rules: Any) -> Numeric:
    alpha = best.alpha
    signs = say(
        r"These are the products $\alpha_i y_i$. A multiplier is never negative.",
        r"Questi sono i prodotti $\alpha_i y_i$. Un moltiplicatore non è mai negativo.",
    )
    half = say(
        r"These are half of the right values. Check the $\frac12$ in $D$, and "
        r"that both classes count in $\sum_i \alpha_i$.",
        r"Sono la metà dei valori giusti. Controlla il fattore $\frac12$ in $D$ e ricorda che "
        r"entrambe le classi contribuiscono a $\sum_i \alpha_i$.",
    )
    slips = [Slip(alpha * best.y, signs), Slip(alpha / 2, half)]
    label, boxes = say("Multipliers", "Moltiplicatori"), numbered(r"\alpha", len(alpha))
    return Numeric("alpha", label, alpha, boxes=boxes, slips=slips, **rules)


def labels_slip(X: np.ndarray, alpha: np.ndarray, say: Say) -> Slip:
    why = say(
        r"The labels are missing: each term is $\alpha_i y_i x_i$.",
        r"Mancano le etichette: ogni termine è $\alpha_i y_i x_i$.",
    )
    return Slip(alpha @ X, why)


def normal_part(X: np.ndarray, y: np.ndarray, alpha: np.ndarray, say: Say, **rules: Any) -> Numeric:
    label, slips = say("Normal vector", "Vettore normale"), [labels_slip(X, alpha, say)]
    return Numeric("w", label, (alpha * y) @ X, boxes=numbered("w", 2), slips=slips, **rules)


def normal_step(X: np.ndarray, y: np.ndarray, alpha: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"""**The normal vector.** By stationarity, $w = \sum_i \alpha_i y_i x_i$. Multiply each
        point by $\alpha_i y_i$, and add the results.""",
        r"""**Il vettore normale.** Per la stazionarietà, $w = \sum_i \alpha_i y_i x_i$. Moltiplica
        ogni punto per $\alpha_i y_i$ e somma i risultati.""",
    )
    return Step(prompt, "w", weighted_sum("w", X, y, alpha))


def weighted_sum(symbol: str, X: np.ndarray, y: np.ndarray, alpha: np.ndarray) -> list[str]:
    """The working of Σ αᵢ yᵢ xᵢ. Its terms stand in a table, as one line would not fit a phone."""
    signed = alpha * y
    weighted = signed[:, None] * X
    columns = {"$i$": range(1, len(X) + 1), r"$\alpha_i y_i$": signed}
    return [
        table(columns | {r"$\alpha_i y_i x_i$": weighted}),
        *(
            f"$${symbol}_{k} = {terms(column)} = {tex(sum(column))}{end}$$"
            for k, column, end in zip((1, 2), weighted[alpha > 0].T, (" ,", " ."), strict=True)
        ),
    ]


def scores_step(X: np.ndarray, w: np.ndarray, b: Any, say: Say) -> Step:
    prompt = say(
        r"**The scores.** Compute $f(x_i) = \langle w, x_i \rangle + b$ for each point.",
        r"""**La funzione di decisione.** Calcola $f(x_i) = \langle w, x_i \rangle + b$ per ogni
        punto.""",
    )
    rows, scores = range(1, len(X) + 1), X @ w + b
    asks = Numeric(
        "scores",
        say("Scores", "Valori della funzione di decisione"),
        scores,
        boxes=[f"$f(x_{i})$" for i in rows],
        slips=[no_offset_slip(X @ w, say)],
        rough=lambda r: [each + r(b) for each in rough_sums(r, w, X.T)],
    )
    sums = [f"${products(w, x)} + {factor(b)}$" for x in X]
    columns = {"$i$": rows, r"$\langle w, x_i \rangle + b$": sums, "$f(x_i)$": scores}
    return Step(prompt, asks, [table(columns)])


def no_offset_slip(inner: Any, say: Say) -> Slip:
    return Slip(inner, say("Add $b$ to the inner product.", "Aggiungi $b$ al prodotto interno."))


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
    return [*each, sum(each) / len(each), best.midway_offset(w)]


def offset_step(best: Band, say: Say) -> Step:
    k = next(i for i in best.support if best.y[i] > 0)
    name, value = f"x_{k + 1}", best.w @ best.X[k]
    inner = rf"\langle w, {name} \rangle"
    equation = f"$f({name}) = {inner} + b = 1$"
    prompt = say(
        f"**The offset.** The positive support vector ${name}$ has {equation}. Solve for $b$.",
        f"**Il termine $b$.** Nel vettore di supporto positivo ${name}$ si ha {equation}. "
        "Risolvi questa equazione.",
    )
    working = [
        chain(inner, terms(best.w * best.X[k]), f"{tex(value)} ,"),
        chain("b", f"1 - {inner}", f"1 - {factor(value)} = {tex(best.b)} ."),
    ]
    return Step(prompt, "b", working)


def norm_step(w: np.ndarray, say: Say, *more_slips: Slip) -> Step:
    prompt = say(
        r"**The norm.** Compute $\|w\| = \sqrt{w_1^2 + w_2^2}$, which turns scores into distances.",
        r"**La norma.** Calcola $\|w\| = \sqrt{w_1^2 + w_2^2}$, che serve per le distanze.",
    )
    root = say(r"That is $\|w\|^2$. Take its root.", r"Questo è $\|w\|^2$. Estrai la radice.")
    slips = [Slip(w @ w, root), *more_slips]
    asks = Numeric("norm", say("Norm", "Norma") + r" $\|w\|$", norm(w), slips=slips)
    working = chain(r"\|w\|", rf"\sqrt{{{sum_of_squares(w)}}} = {tex(norm(w))} .")
    return Step(prompt, asks, [working])


def margin_part(best: Band, say: Say, follows: Callable[..., Any]) -> Numeric:
    margin = 1 / norm(best.w)
    width = say(
        r"That is the width of the whole band, and $\gamma$ is half of it.",
        r"Questa è l'ampiezza dell'intera zona verde: $\gamma$ ne è la metà.",
    )
    square = say(
        r"Divide by $\|w\|$, not by its square.", r"Dividi per $\|w\|$, non per il suo quadrato."
    )
    label = say(r"Geometric margin $\gamma$", r"Margine geometrico $\gamma$")
    slips = [Slip(2 * margin, width), Slip(margin * margin, square)]
    return Numeric("margin", label, margin, slips=slips, follows=follows)


def margin_step(w: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"**The margin.** The hyperplane is canonical, so compute $\gamma = 1 / \|w\|$.",
        r"**Il margine.** L'iperpiano è canonico, quindi calcola $\gamma = 1 / \|w\|$.",
    )
    working = [
        chain(r"\|w\|^2", products(w, w), f"{tex(w @ w)} ,"),
        rf"$$\gamma = 1 / \sqrt{{{tex(w @ w)}}} = {tex(1 / norm(w))} .$$",
    ]
    return Step(prompt, "margin", working)


def band_picture(best: Band, say: Say, *segments: tuple[Any, Any]) -> Panel:
    caption = say(
        "The widest band, with its support vectors ringed",
        "La zona verde più ampia, con i vettori di supporto cerchiati",
    )
    X, y, w, b, _ = best
    return plot(caption, X, y, line=(w, b), band=True, ringed=best.support, segments=segments)
