"""Show why a band, or a set of multipliers, cannot be the right one."""

from typing import Any

import numpy as np

from ..kit.pictures import Refutation, plot
from ..kit.writing import Say, decimal
from ..reading.precision import NEGLIGIBLE
from .points import Band


def refute_band(say: Say, best: Band, w: np.ndarray, b: float | None) -> Refutation:
    """The point that this (w, b) wrongs or, if there is none, a wider band."""
    if b is None and w @ w:
        b = best.midway_offset(w)
        text, pictures = refute_band(say, best, w, b)
        start = say(
            f"The best offset for your $w$ is $b = {decimal(b)}$, and even that fails.",
            f"Per il tuo $w$ la scelta migliore è $b = {decimal(b)}$, ma neanche questa va bene.",
        )
        return Refutation(f"{start} {text}", pictures)
    X, y = best.X.astype(float), best.y.astype(float)
    if b is None or not w @ w:
        return Refutation(say("With $w = 0$ there is no line.", "Con $w = 0$ non c'è una retta."))
    margins = y * (X @ w + b)
    i = int(margins.argmin())
    name, value = f"$x_{i + 1}$", f"$y_{i + 1} f(x_{i + 1}) = {decimal(margins[i])}$"
    caption = say("Your band", "La tua zona verde")
    yours = plot(caption, X, y, line=(w, b), band=True, ringed=[i])
    pair, best_pair = np.append(w, b), np.array([*best.w, best.b], float)
    if margins[i] <= 1e-9:
        text = say(
            f"Your line does not put {name} on its own side: {value} is not positive.",
            f"La tua retta non lascia {name} dalla parte giusta: {value} non è positivo.",
        )
    elif np.allclose(pair / margins[i], best_pair):
        text = say(
            f"Your line is the right one, but it is not in canonical form: the smallest "
            f"functional margin is {value}, and it must be $1$.",
            "La retta è quella giusta, ma non è in forma canonica: il margine funzionale più "
            f"piccolo è {value}, mentre deve essere $1$.",
        )
    elif margins[i] < 1 - 1e-9:
        text = say(
            f"The point {name} is inside your band: {value} is less than $1$.",
            f"Il punto {name} è dentro la tua zona verde: {value} è minore di $1$.",
        )
    else:
        width = rf"$2 / \|w\| \approx {decimal(2 / np.linalg.norm(w))}$"
        text = say(
            f"Your band is empty, and its width is {width}. But a wider empty band exists.",
            f"La tua zona verde non contiene punti e ha ampiezza {width}. Ma ne esiste una più "
            "ampia.",
        )
        wider = say("A wider band", "Una zona verde più ampia")
        lines = {caption: (w, b), wider: (best.w, best.b)}
        return Refutation(text, [plot(c, X, y, line=at, band=True) for c, at in lines.items()])
    return Refutation(text, [yours])


def refute_multipliers(say: Say, X: Any, y: Any, alpha: np.ndarray) -> Refutation:
    """The KKT condition that multipliers fail, if they do not solve the hard-margin dual."""
    X, y = np.asarray(X, float), np.asarray(y, float)
    dual = say("Dual feasibility fails:", "Non vale l'ammissibilità duale:")
    if alpha.min() < 0:
        return Refutation(rf"{dual} $\alpha_{alpha.argmin() + 1} = {decimal(alpha.min())} < 0$.")
    if abs(alpha @ y) > NEGLIGIBLE * alpha.sum():
        return Refutation(rf"{dual} $\sum_i \alpha_i y_i = {decimal(alpha @ y)} \ne 0$.")
    primal = say("Primal feasibility fails", "Non vale l'ammissibilità primale")
    w = (alpha * y) @ X
    if not np.round(w, 12).any():
        why = say(
            "your multipliers give $w = 0$, which separates nothing",
            "i tuoi moltiplicatori danno $w = 0$, che non separa nulla",
        )
        return Refutation(f"{primal}: {why}.")

    k = int(alpha.argmax())
    b = y[k] - w @ X[k]
    margins = y * (X @ w + b)
    i = int(np.where(alpha > 0, abs(margins - 1), 1 - margins).argmax())
    value = f"y_{i + 1} f(x_{i + 1}) = {decimal(margins[i])}"
    start = say(
        rf"Your multipliers give $w = {decimal(w)}$. As $\alpha_{k + 1} > 0$, the point "
        f"$x_{k + 1}$ must be on its edge of the band, so $b = {decimal(b)}$.",
        rf"I tuoi moltiplicatori danno $w = {decimal(w)}$. Poiché $\alpha_{k + 1} > 0$, il punto "
        rf"$x_{k + 1}$ deve stare sul bordo della zona verde dal lato della sua classe, quindi "
        rf"$b = {decimal(b)}$.",
    )
    if margins[i] < 1:
        failure = f"{primal}: ${value} < 1$."
    else:
        failure = say(
            rf"Complementary slackness fails: $\alpha_{i + 1} > 0$, but ${value} \ne 1$.",
            rf"Non vale la complementarità: $\alpha_{i + 1} > 0$, ma ${value} \ne 1$.",
        )
    caption = say("The band of your multipliers", "La zona verde data dai tuoi moltiplicatori")
    picture = plot(caption, X, y, line=(w, b), band=True, ringed=[i])
    return Refutation(f"{start} {failure}", [picture])
