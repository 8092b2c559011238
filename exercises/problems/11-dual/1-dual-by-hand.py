"""Solve the dual of two points, or of three, by hand."""

from math import gcd
from typing import NamedTuple

import numpy as np

from linclass_course.problems.bands.points import Band, band
from linclass_course.problems.bands.questions import (
    band_picture,
    multipliers_part,
    normal_part,
    offset_part,
    offset_step,
    offsets,
)
from linclass_course.problems.bands.refutations import refute_multipliers
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    numbered,
    points_table,
    products,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft, Step


class Reduced(NamedTuple):
    """The dual without the multiplier of a point that is alone in its class.

    Args:
        lone: That point's row.
        rest: The other rows, whose multipliers are the unknowns.
        sides: The vector that each unknown multiplies in v. The text calls them s and t.
    """

    lone: int
    rest: list[int]
    sides: np.ndarray

    @property
    def unknowns(self) -> list[str]:
        return [rf"\alpha_{i + 1}" for i in self.rest]

    @property
    def letters(self) -> str:
        return "st"[: len(self.rest)]

    @property
    def total(self) -> str:
        """The sum of the unknowns, as it stands in a product."""
        return f"({' + '.join(self.unknowns)})" if len(self.rest) > 1 else self.unknowns[0]

    @property
    def v(self) -> str:
        return " + ".join(f"{a} {s}" for a, s in zip(self.unknowns, self.letters, strict=True))


def two_point_dual(dice: Dice, say: Say) -> Draft:
    return _dual(
        band(dice, 2, 2), say("The dual of two points", "Il problema duale con due punti"), say
    )


def three_point_dual(dice: Dice, say: Say) -> Draft:
    return _dual(
        band(dice, 3, 3), say("The dual of three points", "Il problema duale con tre punti"), say
    )


def _dual(best: Band, title: str, say: Say) -> Draft:
    X, y, _, _, alpha = best
    dual = _reduced(X, y)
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
            multipliers_part(best, say, points=len(y) + 1),
            normal_part(X, y, alpha, say, follows=lambda alpha: [(alpha * y) @ X]),
            offset_part(best, say, follows=lambda w: offsets(best, best.support, w)),
            _maximum_part(best, say),
        ],
        refute=lambda alpha: refute_multipliers(say, X, y, alpha),
        steps=[
            _differences_step(best, dual, say),
            _coefficients_step(dual, say),
            _multipliers_step(alpha, dual, say),
            _normal_step(best, dual, say),
            offset_step(best, say),
            _maximum_step(best, say),
        ],
        solved_picture=band_picture(best, say),
    )


def _reduced(X: np.ndarray, y: np.ndarray) -> Reduced:
    lone = max(i for i, label in enumerate(y) if sum(y == label) == 1)
    rest = [i for i in range(len(y)) if i != lone]
    return Reduced(lone, rest, exact([y[i] * (X[i] - X[lone]) for i in rest]))


def _maximum_part(best: Band, say: Say) -> Numeric:
    def maxima(alpha: np.ndarray, w: np.ndarray) -> list[float]:
        """A student's own D, whatever its quadratic term, peaks at half of the sum."""
        S, v = sum(alpha), (alpha * best.y) @ best.X
        values = [S - w @ w / 2, w @ w / 2, S - v @ v / 2]
        return [*values, S / 2] if S else values

    half = say(
        r"At the optimum $D = \frac12 \|w\|^2$: the half is missing.",
        r"All'ottimo $D = \frac12 \|w\|^2$: manca il fattore un mezzo.",
    )
    label, square = say("Maximum of $D$", "Massimo di $D$"), best.w @ best.w
    return Numeric("D", label, square / 2, slips=[Slip(square, half)], follows=maxima)


def _differences_step(best: Band, dual: Reduced, say: Say) -> Step:
    X, y, lone = best.X, best.y, dual.lone
    constraint = rf"\alpha_{lone + 1} = {' + '.join(dual.unknowns)}"
    if len(dual.rest) == 1:
        wanted = say("the vector $s$", "il vettore $s$")
    else:
        wanted = say("the vectors $s$ and $t$", "i vettori $s$ e $t$")
    prompt = say(
        rf"""**The dual.** It maximises $D = \sum_i \alpha_i - \frac12 \|v\|^2$, where
        $v = \sum_i \alpha_i y_i x_i$, subject to $\alpha_i \ge 0$ and $\sum_i \alpha_i y_i = 0$.
        Here the equality gives ${constraint}$. Substitute this in $v$, collect the terms as
        $v = {dual.v}$, and find {wanted}.""",
        rf"""**Il duale.** Si massimizza $D = \sum_i \alpha_i - \frac12 \|v\|^2$, dove
        $v = \sum_i \alpha_i y_i x_i$, con i vincoli $\alpha_i \ge 0$ e $\sum_i \alpha_i y_i = 0$.
        Qui l'uguaglianza dà ${constraint}$. Sostituisci in $v$, raccogli i termini nella forma
        $v = {dual.v}$ e trova {wanted}.""",
    )
    signs = say(
        "Check the labels: in $v$, a positive point is added and a negative one is subtracted.",
        "Controlla le etichette: in $v$ un punto positivo si somma, uno negativo si sottrae.",
    )
    asks = Numeric(
        "differences",
        wanted[0].upper() + wanted[1:],
        dual.sides.ravel(),
        boxes=[box for s in dual.letters for box in numbered(s, 2)],
        slips=[Slip(-dual.sides.ravel(), signs), Slip((X[dual.rest] + X[lone]).ravel(), signs)],
    )
    rows = [*dual.rest, lone]
    substituted = [
        f"{a} x_{i + 1}" for a, i in zip([*dual.unknowns, dual.total], rows, strict=True)
    ]
    # Each difference is a positive point minus a negative one.
    pairs = [(i, lone) if y[i] > 0 else (lone, i) for i in dual.rest]
    differences = [f"x_{p + 1} - x_{q + 1}" for p, q in pairs]
    collected = [f"{a} ({each})" for a, each in zip(dual.unknowns, differences, strict=True)]
    working = [
        chain("v", terms(y[rows], substituted), f"{' + '.join(collected)} ."),
        say("So", "Quindi"),
        *(
            chain(s, each, f"{tex(X[p])} - {tex(X[q])}", f"{tex(X[p] - X[q])} .")
            for s, each, (p, q) in zip(dual.letters, differences, pairs, strict=True)
        ),
    ]
    return Step(prompt, asks, working)


def _coefficients_step(dual: Reduced, say: Say) -> Step:
    s, t, first, last = dual.sides[0], dual.sides[-1], dual.unknowns[0], dual.unknowns[-1]
    # Each term of ‖v‖²: its unknowns, and its coefficient in symbols, in numbers and as a value.
    square = [(f"{first}^2", r"\|s\|^2", products(s, s), s @ s)]
    if len(dual.rest) > 1:
        square += [
            (f"{first} {last}", r"2 \langle s, t \rangle", f"2 ({products(s, t)})", 2 * s @ t),
            (f"{last}^2", r"\|t\|^2", products(t, t), t @ t),
        ]
    monomials, _, _, values = zip(*square, strict=True)
    linear = rf"$\sum_i \alpha_i = c_1 {dual.total}$"
    quadratic = rf"$\|v\|^2 = {' + '.join(f'c_{k} {m}' for k, m in enumerate(monomials, 2))}$"
    prompt = say(
        rf"""**The coefficients of $D$.** Use the same substitution to write {linear}. Then multiply
        out $\langle v, v \rangle$, with $v = {dual.v}$, to write {quadratic}.""",
        rf"""**I coefficienti di $D$.** Con la stessa sostituzione scrivi {linear}. Poi sviluppa
        $\langle v, v \rangle$, con $v = {dual.v}$, per ottenere {quadratic}.""",
    )
    if len(dual.rest) > 1:
        rule = r"$\|p + q\|^2 = \|p\|^2 + 2 \langle p, q \rangle + \|q\|^2$"
        prompt += " " + say(f"For any two vectors, {rule}.", f"Ricorda che {rule}.")
    working = [
        say(
            f"Each class adds ${' + '.join(dual.unknowns)}$ to the sum, so $c_1 = 2$. Next,",
            f"Ogni classe contribuisce alla somma con ${' + '.join(dual.unknowns)}$, quindi "
            "$c_1 = 2$. Inoltre",
        ),
        *(
            chain(f"c_{k}", symbols, numbers, f"{tex(value)} .")
            for k, (_, symbols, numbers, value) in enumerate(square, 2)
        ),
        say("So", "Quindi") + rf" $D = 2 {dual.total} - \frac12 \|v\|^2$, " + say("with", "con"),
        chain(r"\|v\|^2", f"{terms(values, monomials)} ."),
    ]
    return Step(prompt, _coefficients_part(exact(values), dual, say), working)


def _coefficients_part(square: np.ndarray, dual: Reduced, say: Say) -> Numeric:
    """`square` has the coefficients of ‖v‖²."""
    lone = say(
        rf"The sum of the multipliers includes $\alpha_{dual.lone + 1}$ too.",
        rf"La somma dei moltiplicatori comprende anche $\alpha_{dual.lone + 1}$.",
    )
    half = say(
        r"Give the coefficients of $\|v\|^2$ itself, without the factor $\frac12$.",
        r"Indica i coefficienti di $\|v\|^2$, senza il fattore $\frac12$.",
    )
    slips = [Slip([1, *square], lone), Slip([2, *square / 2], half)]
    if len(square) > 1:
        twice = say(
            r"The mixed term comes twice, as $\langle s, t \rangle$ and $\langle t, s \rangle$.",
            r"Manca il doppio prodotto: compaiono $\langle s, t \rangle$ e $\langle t, s \rangle$.",
        )
        slips.append(Slip([2, *square / [1, 2, 1]], twice))
    label, boxes = say("Coefficients", "Coefficienti"), numbered("c", 1 + len(square))
    return Numeric("coefficients", label, [2, *square], boxes=boxes, slips=slips)


def _multipliers_step(alpha: np.ndarray, dual: Reduced, say: Say) -> Step:
    G, lone = dual.sides @ dual.sides.T, rf"\alpha_{dual.lone + 1}"
    if len(G) == 1:
        how = say(
            "Set its derivative to zero, and solve the equation.",
            "Annulla la sua derivata e risolvi l'equazione.",
        )
    else:
        how = say(
            "Set both partial derivatives to zero, and solve the two equations.",
            "Annulla le due derivate parziali e risolvi il sistema.",
        )
    prompt = say(
        f"**The multipliers.** Maximise $D$, which is concave. {how} Then find ${lone}$ from the "
        "equality constraint.",
        f"**I moltiplicatori.** Massimizza $D$, che è concava. {how} Poi ricava ${lone}$ dal "
        "vincolo di uguaglianza.",
    )
    constraint = f"${lone} = {' + '.join(dual.unknowns)} = {tex(alpha[dual.lone])}$"
    working = [
        *(
            f"$${_derivative(a)} = {terms([2, *-row], ['', *dual.unknowns])} = 0 .$$"
            for a, row in zip(dual.unknowns, G, strict=True)
        ),
        *_solved(G, dual.unknowns, alpha[dual.rest], say),
        say(
            f"Last, {constraint}. No multiplier is negative, so this solves the dual.",
            f"Infine {constraint}. Nessun moltiplicatore è negativo, quindi il duale è risolto.",
        ),
    ]
    return Step(prompt, "alpha", working)


def _derivative(unknown: str) -> str:
    return rf"\frac{{\partial D}}{{\partial {unknown}}}"


def _solved(G: np.ndarray, unknowns: list[str], values: np.ndarray, say: Say) -> list[str]:
    """The working that solves the one or two equations 2 - G α = 0."""
    found = [f"${a} = {tex(value)}$" for a, value in zip(unknowns, values, strict=True)]
    if len(G) == 1 or G[0, 1] == 0:  # There is nothing to eliminate.
        return [say(f"So {' and '.join(found)}.", f"Quindi {' e '.join(found)}.")]
    (first, second), (mixed, last) = unknowns, G[1]
    factors = exact([last, -mixed]) / gcd(int(last), int(mixed))
    return [
        say(
            f"Combine the two equations so that ${second}$ cancels:",
            f"Combiniamo le due equazioni in modo da eliminare ${second}$:",
        ),
        chain(
            terms(factors, [_derivative(a) for a in unknowns]),
            f"{terms([2 * sum(factors), -factors @ G[0]], ['', first])} = 0 .",
        ),
        say(
            f"So {found[0]}. The second equation then gives",
            f"Quindi {found[0]}. La seconda equazione dà allora",
        ),
        chain(
            second,
            rf"\frac{{1}}{{{tex(last)}}} \left(2 {'-' if mixed > 0 else '+'} "
            rf"{products([abs(mixed)], values[:1])}\right) = {tex(values[1])} .",
        ),
    ]


def _normal_step(best: Band, dual: Reduced, say: Say) -> Step:
    prompt = say(
        f"""**The normal vector.** By stationarity, $w = v$ at the optimum. Put the multipliers
        into $v = {dual.v}$.""",
        f"""**Il vettore normale.** Per la stazionarietà, all'ottimo $w = v$. Sostituisci i
        moltiplicatori in $v = {dual.v}$.""",
    )
    substituted = terms(best.alpha[dual.rest], [tex(side) for side in dual.sides])
    lines = [] if substituted == tex(best.w) else [substituted]
    return Step(prompt, "w", [chain("w", *lines, f"{tex(best.w)} .")])


def _maximum_step(best: Band, say: Say) -> Step:
    w, alpha = best.w, best.alpha
    prompt = say(
        r"""**The maximum.** Put the multipliers, and $v = w$, into
        $D = \sum_i \alpha_i - \frac12 \|v\|^2$.""",
        r"""**Il massimo.** Sostituisci i moltiplicatori e $v = w$ in
        $D = \sum_i \alpha_i - \frac12 \|v\|^2$.""",
    )
    working = [
        chain(r"\|w\|^2", products(w, w), f"{tex(w @ w)} ,"),
        chain("D", rf"{terms(alpha)} - \tfrac12 \cdot {tex(w @ w)}", f"{tex(w @ w / 2)} ."),
        say(
            r"As a check, this equals the primal objective $\frac12 \|w\|^2$.",
            r"Come verifica, il valore coincide con l'obiettivo primale $\frac12 \|w\|^2$.",
        ),
    ]
    return Step(prompt, "D", working)


PROBLEMS = [two_point_dual, three_point_dual]
