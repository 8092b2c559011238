"""Say which KKT condition an offered solution fails, if any."""

from fractions import Fraction

import numpy as np

from linclass_course.problems.bands.points import band
from linclass_course.problems.bands.questions import labels_slip, scores_step, weighted_sum
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import tidy
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import Say, numbered, points_table, table, terms, tex
from linclass_course.problems.parts import Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import NEGLIGIBLE, TWO_PLACES, rough_sums

CONDITIONS = {
    "primal": ("Primal feasibility", "Ammissibilità primale"),
    "dual": ("Dual feasibility", "Ammissibilità duale"),
    "stationarity": ("Stationarity", "Stazionarietà"),
    "slackness": ("Complementary slackness", "Complementarità"),
    "none": ("None: it is optimal", "Nessuna: la soluzione è ottima"),
}


def kkt_check(dice: Dice, say: Say) -> Draft | None:
    fails = dice.choice(["primal", "dual", "stationarity", "slackness", "none"])
    X, y, w, b, alpha = _offer(dice, fails)
    if not tidy(w, b, alpha, denominator=20):
        return None

    margins, v = y * (X @ w + b), (alpha * y) @ X
    options = {key: say(*words) for key, words in CONDITIONS.items()}

    def failing(margins: np.ndarray, v: np.ndarray) -> list[str]:
        holds = {
            "primal": min(margins) > 1 - NEGLIGIBLE,
            "dual": alpha @ y == 0,
            "stationarity": np.allclose(v, w.astype(float), NEGLIGIBLE, TWO_PLACES),
            "slackness": np.allclose(margins[alpha > 0], 1, NEGLIGIBLE),
        }
        return [name for name in holds if not holds[name]] or ["none"]

    return Draft(
        title=say("Which KKT condition fails?", "Quale condizione KKT è violata?"),
        given={"X": X, "y": y, "alpha": alpha, "w": w, "b": b},
        statement=[
            say(
                rf"""Someone offers $w = {tex(w)}$, $b = {tex(b)}$ and these multipliers as the
                solution of the hard-margin SVM. Compute the functional margins $y_i f(x_i)$ and
                the vector $v = \sum_i \alpha_i y_i x_i$. Which KKT condition fails, if any?
                Count the dual's equality constraint as part of dual feasibility.""",
                rf"""Qualcuno propone $w = {tex(w)}$, $b = {tex(b)}$ e questi moltiplicatori come
                soluzione della SVM hard margin. Calcola i margini funzionali $y_i f(x_i)$ e il
                vettore $v = \sum_i \alpha_i y_i x_i$. C'è una condizione KKT violata? Quale?
                Considera il vincolo di uguaglianza del duale come parte dell'ammissibilità
                duale.""",
            ),
            points_table(X, y, {r"$\alpha_i$": alpha}),
        ],
        parts=[
            Numeric(
                "margins",
                say("Functional margins", "Margini funzionali"),
                margins,
                boxes=[f"$y_{i} f(x_{i})$" for i in range(1, 5)],
                slips=[
                    Slip(
                        y * margins,
                        say(
                            "These are the scores. Multiply each by its label.",
                            "Questi sono i valori della funzione di decisione. Moltiplica ciascuno "
                            "per l'etichetta del punto.",
                        ),
                    )
                ],
                points=2,
                rough=lambda r: [y * (each + r(b)) for each in rough_sums(r, w, X.T)],
            ),
            Numeric(
                "v",
                say("The vector $v$", "Il vettore $v$"),
                v,
                boxes=numbered("v", 2),
                slips=[labels_slip(X, alpha, say)],
                rough=lambda r: rough_sums(r, alpha * y, X),
            ),
            OneOf(
                "fails",
                say("The condition that fails", "La condizione violata"),
                fails,
                options,
                follows=failing,
            ),
        ],
        steps=[
            scores_step(X, w, b, say),
            _margins_step(y, margins, say),
            _vector_step(X, y, alpha, say),
            _signed_sum_step(y, alpha, say),
            Step(_conditions(say), "fails", _verdicts(fails, y, alpha, margins, w, v, say)),
        ],
        solved_picture=plot(
            say(
                "The band that was offered. Rings show positive multipliers",
                "La zona verde proposta. I punti cerchiati hanno moltiplicatore positivo",
            ),
            X,
            y,
            line=(w, b),
            band=True,
            ringed=list(np.flatnonzero(alpha)),
        ),
    )


def _offer(
    dice: Dice, fails: str
) -> tuple[np.ndarray, np.ndarray, np.ndarray, Fraction, np.ndarray]:
    """X, y, w, b and α: an optimal solution, spoilt so that just this condition fails."""
    X, y, w, b, alpha = best = band(dice, n=4, support=2)
    (p,), (q,) = ([i for i in best.support if y[i] == c] for c in (1, -1))
    k = dice.choice(i for i in range(4) if i not in best.support)
    if fails == "primal":  # The widest band of two points, of which one is no support vector.
        other, alpha = (q if y[k] > 0 else p), 0 * alpha
        alpha[[k, other]] = 2 / ((X[k] - X[other]) @ (X[k] - X[other]))
        w = (alpha * y) @ X
        b = y[k] - w @ X[k]
    elif fails == "dual":  # The multiplier of a point at the origin has no effect on w.
        k = dice.choice([p, q])
        X, b = X - X[k], y[k]
        alpha[k] *= dice.choice([2, 3, Fraction(1, 2)])
    elif fails == "stationarity":
        alpha = alpha * dice.choice([2, Fraction(1, 2)])
    elif fails == "slackness":
        w, b, alpha = 2 * w, 2 * b, 2 * alpha
    if fails != "dual" and dice.integer(0, 1):  # Or a point at the origin would give it away.
        k = dice.choice(i for i in range(4) if alpha[i])
        X, b = X - X[k], b + w @ X[k]
    return X, y, w, b, alpha


def _margins_step(y: np.ndarray, margins: np.ndarray, say: Say) -> Step:
    prompt = say(
        "**The functional margins.** Multiply each score by its label, to get $y_i f(x_i)$.",
        """**I margini funzionali.** Moltiplica ogni valore per l'etichetta del punto: ottieni
        $y_i f(x_i)$.""",
    )
    columns = {"$i$": range(1, 5), "$y_i$": y, "$f(x_i)$": y * margins, "$y_i f(x_i)$": margins}
    return Step(prompt, "margins", [table(columns)])


def _vector_step(X: np.ndarray, y: np.ndarray, alpha: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"**The vector $v$.** Multiply each point by $\alpha_i y_i$, and add the results.",
        r"**Il vettore $v$.** Moltiplica ogni punto per $\alpha_i y_i$ e somma i risultati.",
    )
    return Step(prompt, "v", weighted_sum("v", X, y, alpha))


def _signed_sum_step(y: np.ndarray, alpha: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"""**The signed sum.** The dual's equality constraint is about $\sum_j \alpha_j y_j$.
        Compute this sum.""",
        r"""**La somma con segno.** Il vincolo di uguaglianza del duale riguarda
        $\sum_j \alpha_j y_j$. Calcola questa somma.""",
    )
    labels = say(
        "The labels are missing: subtract the multipliers of the negative points.",
        "Mancano le etichette: i moltiplicatori dei punti negativi vanno sottratti.",
    )
    asks = Numeric(
        "signed_sum",
        say("Signed sum", "Somma con segno"),
        alpha @ y,
        slips=[Slip(sum(alpha), labels)],
        rough=lambda r: rough_sums(r, alpha, y),
    )
    signed = terms((alpha * y)[alpha > 0])
    return Step(prompt, asks, [rf"$$\sum_j \alpha_j y_j = {signed} = {tex(alpha @ y)} .$$"])


def _conditions(say: Say) -> str:
    return say(
        r"""**The four conditions.** Test each one. Primal feasibility: every $y_i f(x_i) \ge 1$.
        Dual feasibility: every $\alpha_i \ge 0$, and the signed sum is zero. Stationarity: $v$
        equals $w$. Complementary slackness: every point with $\alpha_i > 0$ has
        $y_i f(x_i) = 1$.""",
        r"""**Le quattro condizioni.** Controllale una per una. Ammissibilità primale:
        $y_i f(x_i) \ge 1$ in ogni punto. Ammissibilità duale: ogni $\alpha_i \ge 0$ e la somma con
        segno è nulla. Stazionarietà: $v$ è uguale a $w$. Complementarità: ogni punto con
        $\alpha_i > 0$ ha $y_i f(x_i) = 1$.""",
    )


def _verdicts(
    fails: str,
    y: np.ndarray,
    alpha: np.ndarray,
    margins: np.ndarray,
    w: np.ndarray,
    v: np.ndarray,
    say: Say,
) -> list[str]:
    """Whether each condition holds and why, and the conclusion."""
    low, most = int(margins.argmin()) + 1, int((alpha * (margins - 1)).argmax()) + 1
    least = f"$y_{low} f(x_{low}) = {tex(min(margins))}{' < 1' if fails == 'primal' else ''}$"
    signed = rf"$\sum_j \alpha_j y_j = {tex(alpha @ y)}$"
    facts = {
        "primal": say(
            f"the smallest functional margin is {least}",
            f"il margine funzionale più piccolo è {least}",
        ),
        "dual": say(
            f"no multiplier is negative, and {signed}",
            f"nessun moltiplicatore è negativo e {signed}",
        ),
        "stationarity": f"$v = {tex(v)} = w$",
        "slackness": say(
            r"both points with $\alpha_i > 0$ have $y_i f(x_i) = 1$",
            r"entrambi i punti con $\alpha_i > 0$ hanno $y_i f(x_i) = 1$",
        ),
    }
    but, margin = say("but", "ma"), f"y_{most} f(x_{most}) = {tex(margins[most - 1])}"
    faults = {
        "primal": facts["primal"],
        "dual": rf"$\sum_j \alpha_j y_j = {tex(alpha @ y)} \ne 0$",
        "stationarity": f"$v = {tex(v)}$, {but} $w = {tex(w)}$",
        "slackness": rf"$\alpha_{most} > 0$, {but} ${margin} \ne 1$",
    }
    lines = []
    for name, fact in facts.items():
        english, italian = CONDITIONS[name]
        if name == fails:
            verdict = say(f"{english} **fails**:", f"{italian} **violata**:")
            lines.append(f"- {verdict} {faults[name]}.")
        else:
            lines.append(f"- {say(f'{english} holds:', f'{italian} soddisfatta:')} {fact}.")
    if fails == "none":
        conclusion = say(
            "All four hold, so the solution is optimal.",
            "Valgono tutte e quattro, quindi la soluzione è ottima.",
        )
    else:
        conclusion = say(
            "So the hyperplane and the multipliers are not both optimal.",
            "Quindi l'iperpiano e i moltiplicatori non sono entrambi ottimi.",
        )
    return ["\n".join(lines), conclusion]


PROBLEMS = [kkt_check]
