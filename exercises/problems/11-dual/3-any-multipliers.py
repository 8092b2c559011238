"""Find one of the many solutions of a dual whose hyperplane is known."""

from fractions import Fraction

import numpy as np

from linclass_course.problems.bands.points import Band
from linclass_course.problems.bands.questions import multipliers_part
from linclass_course.problems.bands.refutations import refute_multipliers
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import Say, chain, points_table, products, tex
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft, Step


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

    sums = rf"$\sum_i \alpha_i y_i = 0$ {say('and', 'e')} $\sum_i \alpha_i y_i x_i = w$."
    conditions = say(r"Any $\alpha_i \ge 0$ with", r"Vanno bene tutti gli $\alpha_i \ge 0$ con")
    conditions = f"{conditions} {sums}"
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
            multipliers_part(best, say, valid=is_optimal, how_to_check=conditions, points=3),
        ],
        refute=lambda alpha: refute_multipliers(say, X, y, alpha),
        steps=[
            _sum_step(w, say),
            _lone_step(best, lone, unused, say),
            _stationarity_step(best, first, second, lone, say),
            _solution_step(alpha, first, second, lone, say),
        ],
    )


def _sum_step(w: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"""**The sum.** At the optimum, the dual objective $S - \frac12 \|w\|^2$ equals the primal
        objective $\frac12 \|w\|^2$. Solve for $S$.""",
        r"""**La somma.** All'ottimo l'obiettivo duale $S - \frac12 \|w\|^2$ coincide con quello
        primale $\frac12 \|w\|^2$. Ricava $S$.""",
    )
    return Step(prompt, "sum", [chain("S", r"\|w\|^2", products(w, w), f"{tex(w @ w)} .")])


def _lone_step(best: Band, lone: int, unused: int, say: Say) -> Step:
    """Here and below, a point is given by its number in the text, which counts from 1."""
    total = best.w @ best.w
    prompt = say(
        rf"""**The positive class.** We need $\sum_i \alpha_i y_i = 0$ and
        $\sum_i \alpha_i y_i x_i = w$. These are three equations in four unknowns, so we choose
        one unknown. Not every choice keeps all $\alpha_i \ge 0$, but $\alpha_{unused} = 0$ does. By
        the first equation, the multipliers of the two classes have the same sum. Use this and $S$
        to find $\alpha_{lone}$.""",
        rf"""**La classe positiva.** Servono $\sum_i \alpha_i y_i = 0$ e
        $\sum_i \alpha_i y_i x_i = w$. Sono tre equazioni in quattro incognite, quindi ne
        fissiamo una. Non ogni scelta rispetta i vincoli $\alpha_i \ge 0$, ma $\alpha_{unused} = 0$
        sì. Per la prima equazione i moltiplicatori delle due classi hanno la stessa somma. Ricava
        allora $\alpha_{lone}$ da $S$.""",
    )
    both = say("That is the sum over both classes.", "Questa è la somma su entrambe le classi.")
    alone = say(
        rf"As $\alpha_{unused} = 0$, the point $x_{lone}$ takes the whole sum of its class.",
        rf"Poiché $\alpha_{unused} = 0$, a $x_{lone}$ spetta l'intera somma della sua classe.",
    )
    slips = [Slip(total, both), Slip(total / 4, alone)]
    working = [
        say("Each class has half of the sum, so", "A ogni classe spetta metà della somma, quindi"),
        rf"$$\alpha_{lone} = \tfrac12 S = \tfrac12 \cdot {tex(total)} = {tex(total / 2)} .$$",
    ]
    return Step(prompt, Numeric("positive", rf"$\alpha_{lone}$", total / 2, slips=slips), working)


def _stationarity_step(best: Band, first: int, second: int, lone: int, say: Say) -> Step:
    (p, q, r), w = best.X[[lone - 1, first - 1, second - 1]], best.w
    known, value = best.alpha[[lone - 1, second - 1]]
    across = rf"\alpha_{lone} (x_{lone} - x_{first})"
    along = rf"\alpha_{second} (x_{second} - x_{first})"
    rest = rf"\alpha_{first} = \alpha_{lone} - \alpha_{second}"
    prompt = say(
        rf"""**Stationarity.** The two classes have the same sum, so ${rest}$. This turns
        $w = \sum_i \alpha_i y_i x_i$ into $w = {across} - {along}$. Put in the numbers, and solve
        for $\alpha_{second}$.""",
        rf"""**La stazionarietà.** Le due classi hanno la stessa somma, quindi ${rest}$. Così
        $w = \sum_i \alpha_i y_i x_i$ diventa $w = {across} - {along}$. Sostituisci i valori e
        ricava $\alpha_{second}$.""",
    )
    sign = say(
        "Check the signs: a multiplier is never negative.",
        "Controlla i segni: un moltiplicatore non è mai negativo.",
    )
    asks = Numeric("negative", rf"$\alpha_{second}$", value, slips=[Slip(-value, sign)])
    side = f"$x_{second} - x_{first} = {tex(r - q)}$"
    working = [
        chain(
            along,
            f"{across} - w",
            f"{tex(known)} {tex(p - q)} - {tex(w)}",
            f"{tex(value * (r - q))} .",
        ),
        say(f"As {side}, this gives", f"Poiché {side}, si ottiene")
        + rf" $\alpha_{second} = {tex(value)}$.",
    ]
    return Step(prompt, asks, working)


def _solution_step(alpha: np.ndarray, first: int, second: int, lone: int, say: Say) -> Step:
    prompt = say(
        rf"""**One solution.** Find $\alpha_{first}$ from the sum of its class, and give all four
        multipliers. Check that none is negative.""",
        rf"""**Una soluzione.** Ricava $\alpha_{first}$ dalla somma della sua classe e indica tutti
        e quattro i moltiplicatori. Controlla che nessuno sia negativo.""",
    )
    working = [
        chain(
            rf"\alpha_{first}",
            rf"\alpha_{lone} - \alpha_{second}",
            f"{tex(alpha[lone - 1])} - {tex(alpha[second - 1])} = {tex(alpha[first - 1])} .",
        ),
        say(
            rf"""So $\alpha = {tex(alpha)}$, and no multiplier is negative. Every point has
            $y_i f(x_i) = 1$, so complementary slackness holds too, and this solves the dual.""",
            rf"""Quindi $\alpha = {tex(alpha)}$ e nessun moltiplicatore è negativo. Ogni punto ha
            $y_i f(x_i) = 1$, perciò vale anche la complementarità e il duale è risolto.""",
        ),
    ]
    return Step(prompt, "alpha", working)


PROBLEMS = [any_multipliers]
