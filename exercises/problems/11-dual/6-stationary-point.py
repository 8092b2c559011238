"""Solve a dual of three points whose stationary point has a negative multiplier."""

import math
from typing import NamedTuple

import numpy as np

from linclass_course.problems.bands.points import HIGH, LOW, Band
from linclass_course.problems.bands.questions import (
    band_picture,
    normal_part,
    offset_part,
    offset_step,
    offsets,
)
from linclass_course.problems.bands.refutations import refute_multipliers
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, tidy
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    factor,
    numbered,
    points_table,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import TWO_PLACES, Rounding, rough_sums


class Dual(NamedTuple):
    """The dual in two unknowns, once the multiplier of the point alone in its class is gone.

    Args:
        lone: The row of that point.
        free: The other two rows, in order.
        sides: For each of those, the vector that its multiplier has in v.
    """

    lone: int
    free: list[int]
    sides: np.ndarray

    @property
    def gram(self) -> np.ndarray:
        return self.sides @ self.sides.T

    @property
    def unknowns(self) -> list[str]:
        return [rf"\alpha_{i + 1}" for i in self.free]

    @property
    def stationary(self) -> np.ndarray:
        (A, B), (_, C) = self.gram
        return self.completed(2 * exact([C - B, A - B]) / (A * C - B * B))

    @property
    def dropped(self) -> int:
        """Which of the two unknowns is negative there."""
        return int(self.stationary[self.free].argmin())

    def completed(self, unknowns: np.ndarray) -> np.ndarray:
        """All three multipliers, by the equality constraint."""
        return np.insert(unknowns, self.lone, unknowns.sum())

    def best_without(self, k: int) -> np.ndarray:
        """The maximum of D when unknown k is fixed at 0."""
        return self.completed(exact([k, 1 - k]) * 2 / self.gram[1 - k, 1 - k])


def stationary_point(dice: Dice, say: Say) -> Draft | None:
    X, y = _points(dice)
    lone = next(i for i in range(3) if list(y).count(y[i]) == 1)
    free = [i for i in range(3) if i != lone]
    dual = Dual(lone, free, exact([y[i] * (X[i] - X[lone]) for i in free]))
    alpha = dual.best_without(dual.dropped)
    w = (alpha * y) @ X
    best = Band(X, y, w, y[lone] - w @ X[lone], alpha)
    if not tidy(dual.stationary, denominator=25) or not tidy(alpha, denominator=10):
        return None
    return Draft(
        title=say("The stationary point of a dual", "Il punto stazionario del duale"),
        given={"X": X, "y": y},
        statement=[
            say(
                rf"""Write the dual objective $D$ of the hard-margin SVM for these points, and use
                the equality constraint to eliminate $\alpha_{lone + 1}$. Find the *stationary
                point*, where both partial derivatives of $D$ are zero, and give its three
                multipliers.""",
                rf"""Scrivi la funzione obiettivo duale $D$ della SVM hard margin per questi punti
                ed elimina $\alpha_{lone + 1}$ con il vincolo di uguaglianza. Trova il *punto
                stazionario*, in cui si annullano le due derivate parziali di $D$, e indicane i tre
                moltiplicatori.""",
            ),
            points_table(X, y),
            say(
                """Then give the solution of the dual, with its $w$ and $b$. Compute the functional
                margins $y_i f(x_i)$, and use them to check the KKT conditions.""",
                """Trova poi la soluzione del duale e i corrispondenti $w$ e $b$. Calcola i margini
                funzionali $y_i f(x_i)$ e usali per verificare le condizioni KKT.""",
            ),
        ],
        parts=[
            _stationary_part(dual, say),
            _solution_part(dual, say),
            normal_part(X, y, alpha, say, follows=lambda alpha: [(alpha * y) @ X]),
            offset_part(best, say, follows=lambda w: offsets(best, best.support, w)),
            _margins_part(best, say),
        ],
        refute=lambda alpha: refute_multipliers(say, X, y, alpha),
        steps=[
            _sides_step(dual, y, say),
            _objective_step(dual, say),
            _stationary_step(dual, say),
            _solution_step(dual, say),
            _normal_step(dual, best, say),
            offset_step(best, say),
            _check_step(dual, best, say),
        ],
        solved_picture=band_picture(best, say, tuple(X[best.support])),
    )


def _points(dice: Dice) -> tuple[np.ndarray, np.ndarray]:
    """A point, and a side of the other class that leads away from it, but not straight away."""
    while True:
        lone, near, far = np.array([[dice.integer(LOW, HIGH) for _ in "xy"] for _ in range(3)])
        gap, side = near - lone, far - near
        is_triangle = gap[0] * side[1] != gap[1] * side[0]
        if is_triangle and gap @ side > 0 and gap @ gap >= 2 and sum((far - lone) ** 2) <= 45:
            label = dice.sign()
            X, y = zip(*dice.shuffled([(lone, label), (near, -label), (far, -label)]), strict=True)
            return exact(X), exact(y)


# The parts.


def _stationary_part(dual: Dual, say: Say) -> Numeric:
    half = say(
        r"These are half of the right values. The sum $\sum_i \alpha_i$ has all three multipliers, "
        "so each unknown counts twice.",
        r"Sono la metà dei valori giusti. La somma $\sum_i \alpha_i$ contiene tutti e tre i "
        "moltiplicatori, quindi ogni incognita conta due volte.",
    )
    early = say(
        "That is the solution of the dual. Here, solve the two equations whatever signs they give.",
        "Questa è la soluzione del duale. Qui risolvi le due equazioni senza badare ai segni.",
    )
    return Numeric(
        "stationary",
        say("The stationary point", "Il punto stazionario"),
        dual.stationary,
        boxes=numbered(r"\alpha", 3),
        slips=[Slip(dual.stationary / 2, half), Slip(dual.best_without(dual.dropped), early)],
        rough=lambda r: _substituted(dual, r),
        points=2,
    )


def _substituted(dual: Dual, r: Rounding) -> list[np.ndarray]:
    """Round either unknown, and put it into either equation."""
    found = []
    for k, known in enumerate(r(dual.stationary[dual.free])):
        for row in dual.gram.astype(float):
            for term in (row[k] * known, r(row[k] * known)):
                other = r((2 - term) / row[1 - k])
                found.append(dual.completed(np.insert([other], k, known)))
    return found


def _solution_part(dual: Dual, say: Say) -> Numeric:
    stationary = dual.stationary
    kept = say(
        r"That is the stationary point. It is not feasible: the dual requires $\alpha_i \ge 0$.",
        r"Questo è il punto stazionario, che non è ammissibile: il duale richiede "
        r"$\alpha_i \ge 0$.",
    )
    cut = say(
        "It is not enough to set the negative multiplier to $0$. That changes the best values of "
        "the others, so maximise $D$ again.",
        "Non basta porre a $0$ il moltiplicatore negativo: così cambiano anche i valori ottimi "
        "degli altri. Massimizza di nuovo $D$.",
    )
    flipped = say(
        "You cannot just drop the minus sign. Fix that multiplier at $0$, and maximise $D$ again.",
        "Non puoi semplicemente togliere il segno meno. Fissa a $0$ quel moltiplicatore e "
        "massimizza di nuovo $D$.",
    )
    alpha, clipped = dual.best_without(dual.dropped), np.maximum(stationary, 0)
    # A student may restore the equality constraint with either of the two values that are left.
    balanced = [Slip((alpha > 0) * size, cut) for size in clipped if size]
    return Numeric(
        "alpha",
        say("The solution of the dual", "La soluzione del duale"),
        alpha,
        boxes=numbered(r"\alpha", 3),
        slips=[
            Slip(stationary, kept),
            Slip(clipped, cut),
            *balanced,
            Slip(abs(stationary), flipped),
        ],
        follows=lambda stationary: _solutions_after(dual, stationary),
        points=3,
    )


def _solutions_after(dual: Dual, stationary: np.ndarray) -> list[np.ndarray]:
    """What the method makes of a student's stationary point, if that meets the equality."""
    unknowns = stationary[dual.free]
    if not np.allclose(dual.completed(unknowns), stationary, TWO_PLACES, 2 * TWO_PLACES):
        return []
    if unknowns.min() >= 0:
        return [stationary]
    # If the same multiplier is negative, only the right answer follows.
    k = int(unknowns.argmin())
    return [] if k == dual.dropped else [dual.best_without(k)]


def _margins_part(best: Band, say: Say) -> Numeric:
    X, y, w, b, _ = best
    scores = say(
        "These are the scores. Multiply each by its label.",
        "Questi sono i valori della funzione di decisione. Moltiplicali per le etichette.",
    )
    return Numeric(
        "margins",
        say("Functional margins", "Margini funzionali"),
        best.margins,
        boxes=[f"$y_{i} f(x_{i})$" for i in (1, 2, 3)],
        slips=[Slip(y * best.margins, scores)],
        follows=lambda w, b: [y * (X @ w + b)],
        rough=lambda r: [y * (each + r(b)) for each in rough_sums(r, w, X.T)],
    )


# The steps.


def _sides_step(dual: Dual, y: np.ndarray, say: Say) -> Step:
    first, second = dual.unknowns
    lone, form = rf"\alpha_{dual.lone + 1}", f"v = {first} s + {second} t"
    prompt = say(
        rf"""**Two unknowns.** The dual maximises $D = \sum_i \alpha_i - \frac12 \|v\|^2$, where
        $v = \sum_i \alpha_i y_i x_i$. Use $\sum_i \alpha_i y_i = 0$ to replace ${lone}$ in $v$,
        and collect the terms as ${form}$. Find the vectors $s$ and $t$: each is a difference of two
        points.""",
        rf"""**Due incognite.** Il duale massimizza $D = \sum_i \alpha_i - \frac12 \|v\|^2$, dove
        $v = \sum_i \alpha_i y_i x_i$. Usa $\sum_i \alpha_i y_i = 0$ per sostituire ${lone}$ in $v$
        e raccogli i termini nella forma ${form}$. Trova i vettori $s$ e $t$: ciascuno è la
        differenza di due punti.""",
    )
    sign = say(
        "Check the labels: each difference is a positive point minus a negative one.",
        "Controlla le etichette: ogni differenza è un punto positivo meno uno negativo.",
    )
    asks = Numeric(
        "sides",
        say("The vectors $s$ and $t$", "I vettori $s$ e $t$"),
        dual.sides.ravel(),
        boxes=numbered("s", 2) + numbered("t", 2),
        slips=[Slip(-dual.sides.ravel(), sign)],
    )
    ends = [(i, dual.lone) if y[i] > 0 else (dual.lone, i) for i in dual.free]
    s, t = (f"(x_{i + 1} - x_{j + 1})" for i, j in ends)
    working = [
        say(
            f"The equality constraint gives ${lone} = {first} + {second}$. So",
            f"Il vincolo di uguaglianza dà ${lone} = {first} + {second}$. Quindi",
        ),
        chain(
            "v",
            terms(y, [rf"\alpha_{i} x_{i}" for i in (1, 2, 3)]),
            f"{first} {s} + {second} {t}",
            f"{first} {tex(dual.sides[0])} + {second} {tex(dual.sides[1])} .",
        ),
    ]
    return Step(prompt, asks, working)


def _objective_step(dual: Dual, say: Say) -> Step:
    first, second = dual.unknowns
    monomials = [f"{first}^2", f"{first} {second}", f"{second}^2"]
    form = r"\|v\|^2 = " + " + ".join(f"c_{k} {each}" for k, each in enumerate(monomials, 1))
    rule = r"$c_1 = \|s\|^2$, $c_2 = 2 \langle s, t \rangle$", r"$c_3 = \|t\|^2$"
    prompt = say(
        f"**The objective.** Multiply out the square, as ${form}$. Compute {' and '.join(rule)}.",
        f"**L'obiettivo.** Sviluppa il quadrato nella forma ${form}$. Calcola {' e '.join(rule)}.",
    )
    (A, B), (_, C) = dual.gram
    twice = say(
        "The mixed term appears twice in a square.", "Nel quadrato compare il doppio prodotto."
    )
    asks = Numeric(
        "square",
        say("The coefficients", "I coefficienti"),
        [A, 2 * B, C],
        boxes=numbered("c", 3),
        slips=[Slip([A, B, C], twice)],
    )
    s, t = dual.sides
    total = terms([2, 2], dual.unknowns)
    working = [
        f"$$c_1 = {terms(s * s)} = {tex(A)} ,$$",
        f"$$c_2 = 2 ({terms(s * t)}) = {tex(2 * B)} ,$$",
        f"$$c_3 = {terms(t * t)} = {tex(C)} .$$",
        say(
            f"The three multipliers add up to ${total}$, so",
            f"La somma dei tre moltiplicatori è ${total}$, quindi",
        ),
        rf"$$D = {total} - \tfrac12 ({terms([A, 2 * B, C], monomials)}) .$$",
    ]
    return Step(prompt, asks, working)


def _stationary_step(dual: Dual, say: Say) -> Step:
    first, second = dual.unknowns
    names = [f"D_{i + 1}" for i in dual.free]
    slopes = [
        rf"${D} = \partial D / \partial {a}$" for D, a in zip(names, dual.unknowns, strict=True)
    ]
    lone = rf"\alpha_{dual.lone + 1}"
    prompt = say(
        f"""**The stationary point.** Write the derivatives {" and ".join(slopes)}, and set both to
        zero. Solve these two equations, whatever signs they give. Then find ${lone}$ from the
        equality constraint.""",
        f"""**Il punto stazionario.** Scrivi le derivate {" e ".join(slopes)} e ponile uguali a
        zero. Risolvi il sistema senza badare ai segni, poi ricava ${lone}$ dal vincolo di
        uguaglianza.""",
    )
    derivatives = [
        f"$${name} = {terms([2, *-row], ['', *dual.unknowns])} {mark}$$"
        for name, row, mark in zip(names, dual.gram, ",.", strict=True)
    ]
    (A, B), _ = dual.gram
    weights = exact([B, -A]) / math.gcd(int(A), int(B))
    combined = terms([2 * weights.sum(), -weights @ dual.gram[:, 1]], ["", second])
    one, other = dual.stationary[dual.free]
    working = [
        *derivatives,
        say(
            f"Combine them so that ${first}$ cancels:",
            f"Combiniamole in modo da eliminare ${first}$:",
        ),
        f"$${terms(weights, names)} = {combined} .$$",
        say(
            f"This must be zero too, so ${second} = {tex(other)}$. Then ${names[0]} = 0$ gives",
            f"Anche questa è nulla, quindi ${second} = {tex(other)}$. Da ${names[0]} = 0$ segue",
        ),
        chain(first, rf"\frac{{2 - {tex(B)} \cdot {factor(other)}}}{{{tex(A)}}} = {tex(one)} ,"),
        chain(lone, f"{terms([one, other])} = {tex(one + other)} ."),
    ]
    return Step(prompt, "stationary", working)


def _solution_step(dual: Dual, say: Say) -> Step:
    k = dual.dropped
    negative, kept = dual.unknowns[k], dual.unknowns[1 - k]
    prompt = say(
        r"""**The sign constraints.** The dual also requires $\alpha_i \ge 0$, so the stationary
        point is not feasible. Guess that the point with the negative multiplier is not a support
        vector. Fix that multiplier at $0$ in $D$, and maximise again in the one unknown that is
        left. Give all three multipliers.""",
        r"""**I vincoli di segno.** Il duale richiede anche $\alpha_i \ge 0$, quindi il punto
        stazionario non è ammissibile. Ipotizza che il punto con moltiplicatore negativo non sia un
        vettore di supporto: fissa a $0$ quel moltiplicatore in $D$ e massimizza di nuovo
        nell'unica incognita rimasta. Scrivi tutti e tre i moltiplicatori.""",
    )
    square, alpha = dual.gram[1 - k, 1 - k], dual.best_without(k)
    zero = f"$2 - {tex(square)} {kept} = 0$"
    both = rf"${kept} = \alpha_{dual.lone + 1} = {tex(max(alpha))}$"
    working = [
        say(f"With ${negative} = 0$,", f"Con ${negative} = 0$ si ha"),
        rf"$$D = 2 {kept} - \tfrac12 \cdot {tex(square)} {kept}^2 .$$",
        say(
            f"""Set its derivative to zero: {zero}. With the equality constraint, this gives {both}.
            So far this is only a guess, which the KKT conditions must confirm.""",
            f"""Annulliamo la derivata: {zero}. Con il vincolo di uguaglianza si ottiene {both}. Per
            ora è solo un'ipotesi, da confermare con le condizioni KKT.""",
        ),
    ]
    return Step(prompt, "alpha", working)


def _normal_step(dual: Dual, best: Band, say: Say) -> Step:
    prompt = say(
        r"**The normal vector.** Compute $w = \sum_i \alpha_i y_i x_i$ with the new multipliers.",
        r"**Il vettore normale.** Calcola $w = \sum_i \alpha_i y_i x_i$ con i nuovi "
        "moltiplicatori.",
    )
    p, q = sorted(best.support, key=lambda i: -best.y[i])
    working = chain(
        "w",
        rf"\alpha_{p + 1} x_{p + 1} - \alpha_{q + 1} x_{q + 1}",
        f"{tex(best.alpha[p])} {tex(dual.sides[1 - dual.dropped])}",
        f"{tex(best.w)} .",
    )
    return Step(prompt, "w", [working])


def _check_step(dual: Dual, best: Band, say: Say) -> Step:
    X, y, w, b, _ = best
    k = dual.free[dual.dropped] + 1
    prompt = say(
        r"""**The KKT check.** Compute each functional margin
        $y_i f(x_i) = y_i (\langle w, x_i \rangle + b)$. Then check the primal's constraints
        and complementary slackness.""",
        r"""**La verifica KKT.** Calcola ogni margine funzionale
        $y_i f(x_i) = y_i (\langle w, x_i \rangle + b)$. Controlla poi i vincoli del primale e la
        complementarità.""",
    )
    working = []
    for i, mark in enumerate(",,."):
        score = terms([w @ X[i], b])
        signed = score if y[i] > 0 else rf"-\left({score}\right)"
        working.append(f"$$y_{i + 1} f(x_{i + 1}) = {signed} = {tex(best.margins[i])} {mark}$$")
    working += [
        say(
            r"""None is below $1$, so primal feasibility holds. Both points with $\alpha_i > 0$
            have exactly $1$, so complementary slackness holds. We chose $\alpha$ to be dual
            feasible, and $w$ by stationarity. So all the KKT conditions hold, which proves that the
            guess was right.""",
            r"""Nessun margine è minore di $1$, quindi vale l'ammissibilità primale. I due punti con
            $\alpha_i > 0$ hanno margine $1$, quindi vale la complementarità. Per costruzione
            $\alpha$ è ammissibile per il duale e $w$ soddisfa la stazionarietà. Valgono tutte le
            condizioni KKT: l'ipotesi era giusta.""",
        ),
        say(
            f"""Setting both derivatives to zero forces all three points onto the edges of the band.
            But $x_{k}$ lies outside the widest band, and that is why its multiplier came out
            negative. With more points such a guess can be wrong, so always check it.""",
            f"""Annullare entrambe le derivate costringe i tre punti a stare sui bordi della zona
            verde. Ma $x_{k}$ è fuori dalla striscia più ampia: per questo il suo moltiplicatore
            risultava negativo. Con più punti un'ipotesi del genere può essere sbagliata, quindi
            verificala sempre.""",
        ),
    ]
    return Step(prompt, "margins", working)


PROBLEMS = [stationary_point]
