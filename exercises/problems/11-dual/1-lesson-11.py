"""Pen-and-paper problems for lesson 11."""

from fractions import Fraction
from typing import Any

import numpy as np

from linclass_course.problems.bands.points import Band, band
from linclass_course.problems.bands.questions import (
    band_picture,
    margin_part,
    margin_working,
    offset_part,
    offset_working,
    offsets,
)
from linclass_course.problems.bands.refutations import refute_band, refute_multipliers
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, norm, tidy
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    factor,
    numbered,
    points_table,
    products,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft
from linclass_course.problems.reading.precision import NEGLIGIBLE, TWO_PLACES, rough_sums


def two_point_dual(dice: Dice, say: Say) -> Draft:
    return _dual(
        band(dice, 2, 2), say("The dual of two points", "Il problema duale con due punti"), say
    )


def three_point_dual(dice: Dice, say: Say) -> Draft:
    return _dual(
        band(dice, 3, 3), say("The dual of three points", "Il problema duale con tre punti"), say
    )


def _dual(best: Band, title: str, say: Say) -> Draft:
    X, y, w, b, alpha = best
    n = len(y)
    lone = next(i for i in reversed(range(n)) if list(y).count(y[i]) == 1)
    free = [i for i in range(n) if i != lone]
    unknowns = [rf"\alpha_{i + 1}" for i in free]
    sides = exact([y[i] * (X[i] - X[lone]) for i in free])
    G = sides @ sides.T
    if n == 2:
        square = terms([G[0, 0]], [f"{unknowns[0]}^2"])
    else:
        square = terms(
            [G[0, 0], 2 * G[0, 1], G[1, 1]],
            [f"{unknowns[0]}^2", " ".join(unknowns), f"{unknowns[1]}^2"],
        )

    def maxima(alpha: np.ndarray, w: np.ndarray) -> list[float]:
        """A student's own D, whatever its quadratic term, peaks at half of the sum."""
        S, v = sum(alpha), (alpha * y) @ X
        values = [S - w @ w / 2, w @ w / 2, S - v @ v / 2]
        return [*values, S / 2] if S else values

    return Draft(
        title=title,
        given={"X": X, "y": y},
        statement=[
            say(
                r"""Write the dual of the hard-margin SVM for these points, and solve it. Then find
                $w$ and $b$, and the maximum of the dual objective $D$.""",
                r"""Scrivi il duale della SVM hard margin per questi punti e risolvilo. Poi trova
                $w$, $b$ e il massimo della funzione obiettivo duale $D$.""",
            ),
            points_table(X, y),
        ],
        parts=[
            _multipliers(best, say, points=n + 1),
            _normal(best, say, follows=lambda alpha: [(alpha * y) @ X]),
            _offset(best, say),
            Numeric(
                "D",
                say("Maximum of $D$", "Massimo di $D$"),
                w @ w / 2,
                slips=[
                    Slip(
                        w @ w,
                        say(
                            r"At the optimum $D = \frac12 \|w\|^2$: the half is missing.",
                            r"All'ottimo $D = \frac12 \|w\|^2$: manca il fattore un mezzo.",
                        ),
                    )
                ],
                follows=maxima,
            ),
        ],
        refute=lambda alpha: refute_multipliers(say, X, y, alpha),
        solution=[
            say(
                r"""**The dual.** With $v = \sum_i \alpha_i y_i x_i$, we maximise
                $D = \sum_i \alpha_i - \frac12 \|v\|^2$ subject to $\alpha_i \ge 0$ and
                $\sum_i \alpha_i y_i = 0$. The equality constraint gives""",
                r"""**Il duale.** Posto $v = \sum_i \alpha_i y_i x_i$, massimizziamo
                $D = \sum_i \alpha_i - \frac12 \|v\|^2$ con i vincoli $\alpha_i \ge 0$ e
                $\sum_i \alpha_i y_i = 0$. Il vincolo di uguaglianza dà""",
            )
            + rf" $\alpha_{lone + 1} = {' + '.join(unknowns)}$. "
            + say("So", "Quindi"),
            chain(
                "v",
                " + ".join(f"{a} {tex(side)}" for a, side in zip(unknowns, sides, strict=True))
                + " ,",
            ),
            chain(r"\|v\|^2", f"{square} ,"),
            chain("D", rf"{terms([2] * len(free), unknowns)} - \tfrac12 \|v\|^2 ."),
            say(
                "**Its maximum.** Set each partial derivative of $D$ to zero:",
                "**Il massimo.** Annulliamo ogni derivata parziale di $D$:",
            ),
            *(f"$${terms(row, unknowns)} = 2 .$$" for row in G),
            say("This gives", "Si ottiene")
            + rf" $\alpha = {tex(alpha)}$. "
            + say(
                "No multiplier is negative, and $D$ is concave, so this solves the dual.",
                "Nessun moltiplicatore è negativo e $D$ è concava, quindi il duale è risolto.",
            ),
            *_hyperplane(best, say),
            say(
                "**The check.** The dual and primal objectives agree:",
                "**La verifica.** Gli obiettivi duale e primale coincidono:",
            ),
            chain(
                "D",
                f"{tex(sum(alpha))} - {tex(w @ w / 2)}",
                rf"{tex(w @ w / 2)} = \tfrac12 \|w\|^2 .",
            ),
        ],
        solved_picture=band_picture(best, say),
    )


def w_from_alpha(dice: Dice, say: Say) -> Draft:
    best = band(dice, n=5, support=3)
    X, y, w, b, alpha = best
    z = dice.vector(-3, 7)
    score = w @ z + b
    return Draft(
        title=say("The hyperplane from the multipliers", "Dai moltiplicatori all'iperpiano"),
        given={"X": X, "y": y, "alpha": alpha, "z": z},
        statement=[
            say(
                rf"""These multipliers solve the dual of the hard-margin SVM. Find $w$, $b$, the
                geometric margin $\gamma$, and the score of the new point $z = {tex(z)}$.""",
                rf"""Questi moltiplicatori risolvono il duale della SVM hard margin. Trova $w$, $b$,
                il margine geometrico $\gamma$ e il valore della funzione di decisione nel nuovo
                punto $z = {tex(z)}$.""",
            ),
            points_table(X, y, {r"$\alpha_i$": alpha}),
        ],
        parts=[
            _normal(best, say, rough=lambda r: rough_sums(r, alpha * y, X), points=3),
            _offset(best, say),
            margin_part(best, say, follows=lambda w: [1 / norm(w)]),
            Numeric(
                "score",
                say("Score $f(z)$", "Valore $f(z)$"),
                score,
                slips=[
                    Slip(
                        w @ z,
                        say("Add $b$ to the inner product.", "Aggiungi $b$ al prodotto interno."),
                    )
                ],
                # The score may also be summed over the support vectors, with no use of w.
                follows=lambda w, b: [w @ z + b, best.w @ z + b],
            ),
        ],
        refute=lambda w, b=None: refute_band(say, best, w, b),
        solution=[
            *_hyperplane(best, say),
            say(
                "**The margin.** The hyperplane is canonical, so",
                "**Il margine.** L'iperpiano è canonico, quindi",
            ),
            margin_working(w),
            say("**The new point.**", "**Il nuovo punto.**"),
            chain(
                "f(z)",
                r"\langle w, z \rangle + b",
                f"{products(w, z)} + {factor(b)}",
                f"{tex(score)} .",
            ),
        ],
        solved_picture=band_picture(best, say),
    )


def any_multipliers(dice: Dice, say: Say) -> Draft | None:
    """Two points on each edge, on sides that face each other: many α are optimal."""
    normal = exact(dice.choice([(1, 0), (0, 1), (1, 1), (1, -1), (1, 2), (2, -1)])) * dice.sign()
    along, gap, corner = (
        exact([-normal[1], normal[0]]),
        dice.integer(1, 2) * normal,
        dice.vector(-2, 4),
    )
    start, length, end = dice.integer(0, 1), dice.integer(2, 3), dice.integer(2, 3)
    rows = [
        (corner, -1),
        (corner + length * along, -1),
        (corner + gap + start * along, 1),
        (corner + gap + end * along, 1),
    ]
    order, total = dice.shuffled(range(4)), 2 / (gap @ gap)
    t = Fraction(start, length)
    X, y = map(exact, zip(*(rows[i] for i in order), strict=True))
    w, alpha = total * gap, total * exact([1 - t, t, 1, 0])[order]
    if abs(X).max() > 8:
        return None
    best = Band(X, y, w, -1 - w @ corner, alpha)
    first, second, lone, unused = (order.index(k) + 1 for k in range(4))

    def is_optimal(low: np.ndarray, high: np.ndarray) -> bool:
        """The solutions are alpha + s * slide. Some s must put every multiplier in its range."""
        slide = np.array([start - end, end - start, -length, length])[order]
        limits = np.array([np.maximum(low, 0), high])
        least, most = np.sort((limits - alpha.astype(float)) / slide, axis=0)
        return bool(high.min() >= 0 and max(least) <= min(most))

    return Draft(
        title=say("Multipliers that are not unique", "Moltiplicatori non unici"),
        given={"X": X, "y": y, "w": w, "b": best.b},
        statement=[
            say(
                rf"""The maximum-margin hyperplane of these points has $w = {tex(w)}$ and
                $b = {tex(best.b)}$. The dual has many solutions. Find the sum $S$ of the
                multipliers, which is the same for all of them. Then give any one solution.""",
                rf"""L'iperpiano di massimo margine per questi punti ha $w = {tex(w)}$ e
                $b = {tex(best.b)}$. Il duale ha infinite soluzioni. Trova la somma $S$ dei
                moltiplicatori, che è la stessa per tutte. Poi indica una soluzione qualsiasi.""",
            ),
            points_table(X, y),
        ],
        picture=plot(
            say("All four points lie on the edges", "I quattro punti stanno sui bordi"),
            X,
            y,
            line=(w, best.b),
            band=True,
        ),
        parts=[
            Numeric(
                "sum",
                say("Sum $S$", "Somma $S$"),
                w @ w,
                slips=[
                    Slip(
                        total,
                        say(
                            "That is the sum over one class.",
                            "Questa è la somma su una sola classe.",
                        ),
                    )
                ],
            ),
            _multipliers(best, say, valid=is_optimal, points=3),
        ],
        refute=lambda alpha: refute_multipliers(say, X, y, alpha),
        solution=[
            say(
                r"""**The sum.** At the optimum the dual and primal objectives agree:
                $S - \frac12 \|w\|^2 = \frac12 \|w\|^2$. So""",
                r"""**La somma.** All'ottimo gli obiettivi duale e primale coincidono:
                $S - \frac12 \|w\|^2 = \frac12 \|w\|^2$. Quindi""",
            )
            + rf" $S = \|w\|^2 = {tex(w @ w)}$.",
            say(
                rf"""**One solution.** Every point has $y_i f(x_i) = 1$, so complementary slackness
                holds for any $\alpha$. We need $\alpha_i \ge 0$, $\sum_i \alpha_i y_i = 0$ and
                $\sum_i \alpha_i y_i x_i = w$. These are three equations in four unknowns, so we
                try $\alpha_{unused} = 0$. Each class has half of the sum, which gives""",
                rf"""**Una soluzione.** Ogni punto ha $y_i f(x_i) = 1$, quindi la complementarità
                vale per ogni $\alpha$. Servono $\alpha_i \ge 0$, $\sum_i \alpha_i y_i = 0$ e
                $\sum_i \alpha_i y_i x_i = w$. Sono tre equazioni in quattro incognite, quindi
                proviamo $\alpha_{unused} = 0$. A ogni classe spetta metà della somma, da cui""",
            )
            + rf" $\alpha_{lone} = \alpha_{first} + \alpha_{second} = {tex(total)}$. "
            + say("Stationarity becomes", "La stazionarietà diventa"),
            chain(
                "w",
                rf"\alpha_{lone} (x_{lone} - x_{first}) - \alpha_{second} (x_{second} - x_{first})",
                rf"{tex(total)} {tex(gap + start * along)}"
                rf" - \alpha_{second} {tex(length * along)} .",
            ),
            say(
                rf"""So $\alpha_{second} = {tex(total * t)}$, and $\alpha = {tex(alpha)}$. No
                multiplier is negative, so all the KKT conditions hold.""",
                rf"""Quindi $\alpha_{second} = {tex(total * t)}$ e $\alpha = {tex(alpha)}$. Nessun
                moltiplicatore è negativo, quindi valgono tutte le condizioni KKT.""",
            ),
        ],
    )


def kkt_check(dice: Dice, say: Say) -> Draft | None:
    """Spoil an optimal solution so that just one condition fails, or leave it."""
    fails = dice.choice(["primal", "dual", "stationarity", "slackness", "none"])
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
    if not tidy(w, b, alpha, denominator=20):
        return None

    margins, v = y * (X @ w + b), (alpha * y) @ X
    spare = alpha * (margins - 1)
    options = {
        "primal": say("Primal feasibility", "Ammissibilità primale"),
        "dual": say("Dual feasibility", "Ammissibilità duale"),
        "stationarity": say("Stationarity", "Stazionarietà"),
        "slackness": say("Complementary slackness", "Complementarità"),
        "none": say("None: it is optimal", "Nessuna: la soluzione è ottima"),
    }

    def failing(margins: np.ndarray, v: np.ndarray) -> list[str]:
        holds = {
            "primal": min(margins) > 1 - NEGLIGIBLE,
            "dual": alpha @ y == 0,
            "stationarity": np.allclose(v, w.astype(float), NEGLIGIBLE, TWO_PLACES),
            "slackness": np.allclose(margins[alpha > 0], 1, NEGLIGIBLE),
        }
        return [name for name in holds if not holds[name]] or ["none"]

    def verdict(name: str) -> str:
        return say(f"**{options[name]}** ", f"**{options[name]}.** ") + (
            say("fails:", "È violata:") if name == fails else say("holds:", "È soddisfatta:")
        )

    low, most = int(margins.argmin()) + 1, int(spare.argmax()) + 1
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
                slips=[_labels_slip(alpha, X, say)],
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
        solution=[
            points_table(X, y, {"$y_i f(x_i)$": margins}),
            f"{verdict('primal')} "
            + say("the smallest functional margin is", "il margine funzionale più piccolo è")
            + f" $y_{low} f(x_{low}) = {tex(min(margins))}{' < 1' if fails == 'primal' else ''}$.",
            f"{verdict('dual')} "
            + say(
                "no multiplier is negative; the signed sum must be zero, and is",
                "nessun moltiplicatore è negativo; deve inoltre valere il vincolo di uguaglianza, "
                "e qui si ha",
            )
            + rf" $\sum_j \alpha_j y_j = {terms((alpha * y)[alpha > 0])} = {tex(alpha @ y)}$.",
            f"{verdict('stationarity')} "
            + say(
                "the vector $v$ must equal $w$, and",
                "il vettore $v$ deve essere uguale a $w$, e qui si ha",
            ),
            chain("v", _weighted_sum(X, y, alpha), f"{tex(v)} ."),
            f"{verdict('slackness')} "
            + (
                rf"$\alpha_{most} (y_{most} f(x_{most}) - 1) = {tex(max(spare))} \ne 0$."
                if fails == "slackness"
                else say(
                    r"both points with $\alpha_i > 0$ have $y_i f(x_i) = 1$.",
                    r"entrambi i punti con $\alpha_i > 0$ hanno $y_i f(x_i) = 1$.",
                )
            ),
            say(
                "All four hold, so the solution is optimal.",
                "Valgono tutte e quattro, quindi la soluzione è ottima.",
            )
            if fails == "none"
            else say(
                "So the hyperplane and the multipliers are not both optimal.",
                "Quindi l'iperpiano e i moltiplicatori non sono entrambi ottimi.",
            ),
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


def _multipliers(best: Band, say: Say, **rules: Any) -> Numeric:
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


def _labels_slip(alpha: np.ndarray, X: np.ndarray, say: Say) -> Slip:
    why = say(
        r"The labels are missing: each term is $\alpha_i y_i x_i$.",
        r"Mancano le etichette: ogni termine è $\alpha_i y_i x_i$.",
    )
    return Slip(alpha @ X, why)


def _normal(best: Band, say: Say, **rules: Any) -> Numeric:
    label, slips = say("Normal vector", "Vettore normale"), [_labels_slip(best.alpha, best.X, say)]
    return Numeric("w", label, best.w, boxes=numbered("w", 2), slips=slips, **rules)


def _offset(best: Band, say: Say) -> Numeric:
    return offset_part(best, say, follows=lambda w: offsets(best, best.support, w))


def _weighted_sum(X: np.ndarray, y: np.ndarray, alpha: np.ndarray) -> str:
    return terms((alpha * y)[alpha > 0], [tex(x) for x in X[alpha > 0]])


def _hyperplane(best: Band, say: Say) -> list[str]:
    X, y, w, _, alpha = best
    return [
        say(
            r"**The hyperplane.** By stationarity, $w = \sum_i \alpha_i y_i x_i$:",
            r"**L'iperpiano.** Per la stazionarietà, $w = \sum_i \alpha_i y_i x_i$:",
        ),
        chain("w", _weighted_sum(X, y, alpha), f"{tex(w)} ."),
        *offset_working(best, say),
    ]


PROBLEMS = [two_point_dual, three_point_dual, w_from_alpha, any_multipliers, kkt_check]
