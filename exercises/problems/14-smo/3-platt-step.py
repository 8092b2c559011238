"""One step of SMO in Platt's notation: the errors, the curvature, the interval and the clipping."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, sqrt, tidy
from linclass_course.problems.kit.pictures import Refutation
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    decimal,
    factor,
    numbered,
    points_table,
    products,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import TWO_PLACES

PEAK, NEW_1, NEW_2 = r"\alpha_2^*", r"\alpha_1^{\text{new}}", r"\alpha_2^{\text{new}}"


class State(NamedTuple):
    """Four points and feasible multipliers, before a step on the first two."""

    X: np.ndarray
    y: np.ndarray
    alpha: np.ndarray
    b: Any
    C: Any

    @property
    def w(self) -> np.ndarray:
        return (self.alpha * self.y) @ self.X

    @property
    def errors(self) -> np.ndarray:
        return self.X[:2] @ self.w + self.b - self.y[:2]

    @property
    def eta(self) -> Any:
        return sum((self.X[0] - self.X[1]) ** 2)

    @property
    def agree(self) -> bool:
        """Whether the pair's labels are equal."""
        return bool(self.y[0] == self.y[1])

    @property
    def peak(self) -> Any:
        return self.peak_for(self.errors, self.eta)

    @property
    def bounds(self) -> tuple[Any, Any]:
        return _interval(self.alpha[0], self.alpha[1], self.C, self.agree)

    @property
    def second(self) -> Any:
        """The new α₂."""
        return _clipped(self.peak, *self.bounds)

    def peak_for(self, errors: np.ndarray, eta: Any) -> Any:
        return self.alpha[1] + self.y[1] * (errors[0] - errors[1]) / eta

    def first_for(self, second: Any) -> Any:
        """The α₁ that the equality constraint gives for this α₂."""
        return self.alpha[0] + self.y[0] * self.y[1] * (self.alpha[1] - second)

    def dual_for(self, second: Any) -> Any:
        moved = self._replace(alpha=np.array([self.first_for(second), second, *self.alpha[2:]]))
        return moved.alpha.sum() - moved.w @ moved.w / 2


def platt_step(dice: Dice, say: Say) -> Draft:
    state = _state(dice, agree=dice.choice([True, False]), end=dice.choice(["L", "H", None]))
    return Draft(
        title=say("SMO: a step in Platt's notation", "SMO: un passo nella notazione di Platt"),
        given=state._asdict(),
        statement=_statement(state, say),
        parts=[
            _errors_part(state, say),
            _curvature_part(state, say),
            _peak_part(state, say),
            _bounds_part(state, say),
            _second_part(state, say),
            _first_part(state, say),
        ],
        refute=lambda second=None, first=None: _refute(state, first, second, say),
        steps=[
            _normal_step(state, say),
            _errors_step(state, say),
            _curvature_step(state, say),
            _peak_step(state, say),
            _bounds_step(state, say),
            _second_step(state, say),
            _first_step(state, say),
        ],
    )


def _interval(first: Any, second: Any, C: Any, agree: bool) -> tuple[Any, Any]:
    if agree:
        return max(0, first + second - C), min(C, first + second)
    return max(0, second - first), min(C, C + second - first)


def _clipped(value: Any, low: Any, high: Any) -> Any:
    return min(max(value, low), high)


def _state(dice: Dice, agree: bool, end: str | None) -> State:
    """A step that moves, and is clipped at this end. Floats are fast, and exact for halves."""
    while True:
        top, unit = dice.choice([(3, 0.5), (4, 0.5), (4, 0.5), (6, 0.5), (3, 1), (4, 1)])
        label = dice.sign()
        y = [label, label, -label, -label] if agree else [label, -label, *dice.shuffled([1, -1])]
        counts = [dice.integer(0, top) for _ in y]
        low, high = (unit * each for each in _interval(counts[0], counts[1], top, agree))
        # With the interval [0, C], a student who has never heard of L and H would be right.
        if np.dot(counts, y) or not 0 < high - low < unit * top:
            continue
        for _ in range(10):
            X = [(dice.integer(-2, 2), dice.integer(-2, 2)) for _ in y]
            b = dice.sign() * dice.integer(1, 2)
            state = State(np.array(X), np.array(y), unit * np.array(counts), b, unit * top)
            if len(set(X)) < 4 or (0, 0) in X[:2] or not 0 < abs(state.w).max() <= 4:
                continue
            if _end(state) == end and state.peak not in (low, high):
                state = State(exact(X), exact(y), exact(state.alpha), b, Fraction(state.C))
                if state.second != state.alpha[1] and tidy(state.peak, denominator=10):
                    return state


def _end(state: State) -> str | None:
    low, high = state.bounds
    return "L" if state.peak < low else "H" if state.peak > high else None


def _numeric(name: str, label: str, answer: Any, slips: list[Slip], **more: Any) -> Numeric:
    """Without the slips that change nothing here. They would keep some kinds of step away."""
    kept = [slip for slip in slips if np.any(np.array(slip.value) != np.array(answer))]
    return Numeric(name, label, answer, slips=kept, **more)


def _statement(state: State, say: Say) -> list[str]:
    C, b = f"$C = {tex(state.C)}$", f"$b = {tex(state.b)}$"
    return [
        say(
            f"""SMO is training an SVM with the linear kernel and {C}. It has reached the offset
            {b} and these multipliers.""",
            f"""SMO sta addestrando una SVM con kernel lineare e {C}. Al momento ha {b} e i
            moltiplicatori seguenti.""",
        ),
        points_table(state.X, state.y, {r"$\alpha_i$": state.alpha}),
        say(
            rf"""Take one step on $\alpha_1$ and $\alpha_2$, in Platt's notation. Find the errors
            $E_1$ and $E_2$, the curvature $\eta$, the unclipped value ${PEAK}$, and the interval
            $[L, H]$ to which it is clipped. Then give ${NEW_2}$ and ${NEW_1}$.""",
            rf"""Esegui un passo su $\alpha_1$ e $\alpha_2$ nella notazione di Platt. Calcola gli
            errori $E_1$ ed $E_2$, la curvatura $\eta$, il valore non troncato ${PEAK}$ e
            l'intervallo $[L, H]$ a cui va troncato. Poi indica ${NEW_2}$ e ${NEW_1}$.""",
        ),
        say(
            r"""Books differ in their signs. Here $f(x) = \langle w, x \rangle + b$, the errors are
            $E_i = f(x_i) - y_i$, and $\eta \ge 0$.""",
            r"""I segni cambiano da un testo all'altro. Qui $f(x) = \langle w, x \rangle + b$, gli
            errori sono $E_i = f(x_i) - y_i$ e $\eta \ge 0$.""",
        ),
    ]


def _errors_part(state: State, say: Say) -> Numeric:
    X, y, alpha, b, _ = state
    E = state.errors
    order = say(
        "Check the order: $E_i = f(x_i) - y_i$.", "Controlla l'ordine: $E_i = f(x_i) - y_i$."
    )
    offset = say(
        r"Check how $b$ enters: $f(x) = \langle w, x \rangle + b$.",
        r"Controlla il termine $b$: $f(x) = \langle w, x \rangle + b$.",
    )
    scores = say(
        "These are the scores $f(x_i)$. Subtract each point's label.",
        "Questi sono i valori $f(x_i)$. Sottrai a ciascuno l'etichetta del punto.",
    )
    slips = [Slip(-E, order), Slip(E - b, offset), Slip(E - 2 * b, offset), Slip(E + y[:2], scores)]
    slips.append(Slip(X[:2] @ (alpha @ X) + b - y[:2], _labels_reason(say)))
    return _numeric("E", say("Errors", "Errori"), E, slips, boxes=numbered("E", 2), points=2)


def _labels_reason(say: Say) -> str:
    return say(
        r"Check the labels: each term of $w$ is $\alpha_i y_i x_i$.",
        r"Controlla le etichette: ogni termine di $w$ è $\alpha_i y_i x_i$.",
    )


def _curvature_part(state: State, say: Say) -> Numeric:
    eta, inner = state.eta, state.X[0] @ state.X[1]
    sign = say(
        r"Some books give $\eta$ this sign. Here it is never negative.",
        r"Alcuni testi danno a $\eta$ questo segno. Qui la curvatura non è mai negativa.",
    )
    mixed = say(
        r"Check the last term: $\eta = G_{11} + G_{22} - 2 G_{12}$.",
        r"Controlla l'ultimo termine: $\eta = G_{11} + G_{22} - 2 G_{12}$.",
    )
    root = say(
        r"This is the distance between the two points, and $\eta$ is its square.",
        r"Questa è la distanza tra i due punti, mentre $\eta$ ne è il quadrato.",
    )
    slips = [Slip(-eta, sign), Slip(sqrt(eta), root)]
    slips += [Slip(eta + times * inner, mixed) for times in (1, 4)]
    return _numeric("eta", say(r"Curvature $\eta$", r"Curvatura $\eta$"), eta, slips)


def _peak_part(state: State, say: Say) -> Numeric:
    old, move = state.alpha[1], state.peak - state.alpha[1]
    sign = say(
        r"Check the sign of the move, which is $y_2 (E_1 - E_2) / \eta$.",
        r"Controlla il segno dello spostamento, che è $y_2 (E_1 - E_2) / \eta$.",
    )
    start = say(
        r"This is only the move. Add it to the old $\alpha_2$.",
        r"Questo è solo lo spostamento. Sommalo al vecchio $\alpha_2$.",
    )
    return _numeric(
        "peak",
        say(f"Unclipped value ${PEAK}$", f"Valore non troncato ${PEAK}$"),
        state.peak,
        [Slip(old - move, sign), Slip(move, start)],
        follows=lambda E, eta: [state.peak_for(E, eta)] if np.ptp(E) else [],
    )


def _bounds_part(state: State, say: Say) -> Numeric:
    first, second, C = state.alpha[0], state.alpha[1], state.C
    other_case = say(
        "This is the interval of the other case. Check whether $y_1$ and $y_2$ are equal.",
        "Questo è l'intervallo dell'altro caso. Controlla se $y_1$ e $y_2$ sono uguali.",
    )
    box = say(
        r"$\alpha_1$ moves too, and must also stay in $[0, C]$. That shortens the interval.",
        r"Si sposta anche $\alpha_1$, che deve restare in $[0, C]$. Questo accorcia l'intervallo.",
    )
    swapped = say(
        r"This is the interval of $\alpha_1$. We need that of $\alpha_2$.",
        r"Questo è l'intervallo di $\alpha_1$. Serve quello di $\alpha_2$.",
    )
    slips = [
        Slip((0, C), box),
        Slip(_interval(first, second, C, not state.agree), other_case),
        Slip(_interval(second, first, C, state.agree), swapped),
    ]
    label = say("Interval", "Intervallo")
    return _numeric("bounds", label, state.bounds, slips, boxes=["$L$", "$H$"], points=2)


def _second_part(state: State, say: Say) -> Numeric:
    unclipped = say(
        "This value is outside $[L, H]$. Clip it.", "Questo valore è fuori da $[L, H]$. Troncalo."
    )
    box = say("Clip to $[L, H]$, not to $[0, C]$.", "Tronca a $[L, H]$, non a $[0, C]$.")
    return _numeric(
        "second",
        say(f"New multiplier ${NEW_2}$", f"Nuovo moltiplicatore ${NEW_2}$"),
        state.second,
        [Slip(state.peak, unclipped), Slip(_clipped(state.peak, 0, state.C), box)],
        follows=lambda peak, bounds: [_clipped(peak, *bounds)] if bounds[0] < bounds[1] else [],
    )


def _first_part(state: State, say: Say) -> Numeric:
    first = state.first_for(state.second)
    direction = say(
        """With equal labels the two multipliers move in opposite directions. With different labels
        they move together.""",
        """Con etichette uguali i due moltiplicatori si muovono in versi opposti, con etichette
        diverse nello stesso verso.""",
    )
    unclipped = say(
        f"Use the clipped ${NEW_2}$, not ${PEAK}$.",
        f"Usa il valore troncato ${NEW_2}$, non ${PEAK}$.",
    )
    return _numeric(
        "first",
        say(f"New multiplier ${NEW_1}$", f"Nuovo moltiplicatore ${NEW_1}$"),
        first,
        [Slip(2 * state.alpha[0] - first, direction), Slip(state.first_for(state.peak), unclipped)],
        follows=lambda second: [state.first_for(second)],
    )


def _normal_step(state: State, say: Say) -> Step:
    X, y, alpha, _, _ = state
    prompt = say(
        r"""**The normal vector.** The errors need the current score. With the linear kernel, first
        find $w = \sum_i \alpha_i y_i x_i$, over all four points.""",
        r"""**Il vettore normale.** Per gli errori serve la funzione di decisione attuale. Con il
        kernel lineare conviene calcolare prima $w = \sum_i \alpha_i y_i x_i$, su tutti e quattro i
        punti.""",
    )
    slips = [Slip(alpha @ X, _labels_reason(say))]
    label = say("Normal vector", "Vettore normale")
    working = chain("w", terms(alpha * y, map(tex, X)), f"{tex(state.w)} .")
    return Step(
        prompt, Numeric("w", label, state.w, boxes=numbered("w", 2), slips=slips), [working]
    )


def _errors_step(state: State, say: Say) -> Step:
    prompt = say(
        r"""**The errors.** For the first two points, compute
        $E_i = \langle w, x_i \rangle + b - y_i$.""",
        r"""**Gli errori.** Per i primi due punti calcola
        $E_i = \langle w, x_i \rangle + b - y_i$.""",
    )
    working = [
        chain(
            f"E_{i + 1}",
            f"{products(state.w, state.X[i])} + {factor(state.b)} - {factor(state.y[i])}",
            f"{tex(error)} .",
        )
        for i, error in enumerate(state.errors)
    ]
    return Step(prompt, "E", working)


def _curvature_step(state: State, say: Say) -> Step:
    prompt = say(
        r"""**The curvature.** With the Gram matrix $G$, it is $\eta = G_{11} + G_{22} - 2 G_{12}$.
        For the linear kernel that is $\|x_1 - x_2\|^2$. Compute it.""",
        r"""**La curvatura.** Detta $G$ la matrice di Gram, $\eta = G_{11} + G_{22} - 2 G_{12}$. Per
        il kernel lineare coincide con $\|x_1 - x_2\|^2$. Calcolala.""",
    )
    side = state.X[0] - state.X[1]
    working = chain(r"\eta", rf"\|{tex(side)}\|^2", f"{terms(side**2)} = {tex(state.eta)} .")
    return Step(prompt, "eta", [working])


def _peak_step(state: State, say: Say) -> Step:
    formula = rf"${PEAK} = \alpha_2 + y_2 (E_1 - E_2) / \eta$"
    prompt = say(
        f"""**The unclipped value.** As the pair moves, the dual objective is a parabola. Find its
        peak, {formula}.""",
        f"""**Il valore non troncato.** Al variare della coppia l'obiettivo duale è una parabola.
        Trova il suo vertice, {formula}.""",
    )
    old, E = state.alpha[1], state.errors
    top = rf"{factor(state.y[1])} \cdot \left({tex(E[0])} - {factor(E[1])}\right)"
    working = chain(
        PEAK,
        rf"{tex(old)} + \frac{{{top}}}{{{tex(state.eta)}}}",
        f"{terms([old, state.peak - old])} = {tex(state.peak)} .",
    )
    return Step(prompt, "peak", [working])


def _bounds_step(state: State, say: Say) -> Step:
    (first, second, *_), C, (low, high) = state.alpha, tex(state.C), state.bounds
    if state.agree:
        labels = say("The labels are equal", "Le etichette sono uguali")
        s, kept, written = first + second, r"\alpha_1 + \alpha_2", terms([first, second])
        ends = r"L = \max(0, s - C)", r"H = \min(C, s)"
        lower, upper = f"{tex(s)} - {C}", tex(s)
    else:
        labels = say("The labels differ", "Le etichette sono diverse")
        s, kept, written = second - first, r"\alpha_2 - \alpha_1", f"{tex(second)} - {tex(first)}"
        ends = r"L = \max(0, s)", r"H = \min(C, C + s)"
        lower, upper = tex(s), terms([state.C, s])
    prompt = say(
        f"""**The interval.** {labels}, so the equality constraint keeps $s = {kept}$ fixed. Both
        multipliers must stay in $[0, C]$, which gives ${ends[0]}$ and ${ends[1]}$. Compute
        them.""",
        f"""**L'intervallo.** {labels}, quindi il vincolo di uguaglianza mantiene costante
        $s = {kept}$. Entrambi i moltiplicatori devono restare in $[0, C]$, da cui ${ends[0]}$ e
        ${ends[1]}$. Calcola i due estremi.""",
    )
    working = [
        f"{say('With', 'Con')} $s = {written} = {tex(s)}$,",
        chain("L", rf"\max\left(0, {lower}\right) = {tex(low)} ,"),
        chain("H", rf"\min\left({C}, {upper}\right) = {tex(high)} ."),
    ]
    return Step(prompt, "bounds", working)


def _second_step(state: State, say: Say) -> Step:
    prompt = say(
        f"""**The clipping.** For ${NEW_2}$, take the point of $[L, H]$ that is nearest to
        ${PEAK}$.""",
        f"""**Il troncamento.** Prendi come ${NEW_2}$ il punto di $[L, H]$ più vicino ad
        ${PEAK}$.""",
    )
    end, peak = _end(state), f"{PEAK} = {tex(state.peak)}"
    place = {"L": f"{peak} < L", "H": f"{peak} > H", None: f"L < {peak} < H"}[end]
    result = f"{NEW_2} = {end or PEAK} = {tex(state.second)}"
    working = say(f"As ${place}$, we take ${result}$.", f"Poiché ${place}$, si ha ${result}$.")
    return Step(prompt, "second", [working])


def _first_step(state: State, say: Say) -> Step:
    formula = rf"${NEW_1} = \alpha_1 + y_1 y_2 (\alpha_2 - {NEW_2})$"
    prompt = say(
        rf"""**The other multiplier.** The sum $\alpha_1 y_1 + \alpha_2 y_2$ must keep its value. So
        compute {formula}.""",
        rf"""**L'altro moltiplicatore.** La somma $\alpha_1 y_1 + \alpha_2 y_2$ non deve cambiare.
        Calcola quindi {formula}.""",
    )
    change = rf"\left({tex(state.alpha[1])} - {tex(state.second)}\right)"
    working = [
        chain(
            NEW_1,
            f"{tex(state.alpha[0])} {'+' if state.agree else '-'} {change}",
            f"{tex(state.first_for(state.second))} .",
        ),
        say(
            "This is in $[0, C]$ with no clipping of its own: $L$ and $H$ were chosen for that.",
            "Sta in $[0, C]$ senza bisogno di troncarlo: $L$ e $H$ servono proprio a questo.",
        ),
    ]
    return Step(prompt, "first", working)


def _refute(state: State, first: float | None, second: float | None, say: Say) -> Refutation:
    """The constraint that the new multipliers break or, if there is none, a higher D."""
    if second is None or abs(second - state.second) < TWO_PLACES:  # It is right, or was rounded.
        total = 0 if first is None else state.y[0] * (first - state.first_for(state.second))
        if abs(total) > 1e-9 or second is None:
            return Refutation(
                say(
                    rf"""With the right ${NEW_2}$, your ${NEW_1}$ breaks the equality constraint:
                    $\sum_i \alpha_i y_i = {decimal(total)} \ne 0$.""",
                    rf"""Con il valore giusto di ${NEW_2}$, il tuo ${NEW_1}$ viola il vincolo di
                    uguaglianza: $\sum_i \alpha_i y_i = {decimal(total)} \ne 0$.""",
                )
            )
    forced = state.first_for(second)
    start = say(
        f"With your ${NEW_2}$, the equality constraint gives ${NEW_1} = {decimal(forced)}$.",
        f"Con il tuo ${NEW_2}$ il vincolo di uguaglianza dà ${NEW_1} = {decimal(forced)}$.",
    )
    for name, value, lead in [(NEW_2, second, ""), (NEW_1, forced, f"{start} ")]:
        if not -1e-9 <= value <= state.C + 1e-9:
            outside = f"${name} {'< 0' if value < 0 else '> C'}$"
            text = say(
                f"As {outside}, it is not feasible.", f"Poiché {outside}, non è ammissibile."
            )
            return Refutation(lead + text)
    yours, best = (decimal(state.dual_for(each)) for each in (second, state.second))
    lower = say(
        rf"That is feasible, with $D \approx {yours}$. But this pair can reach $D \approx {best}$.",
        rf"""È una scelta ammissibile, con $D \approx {yours}$. Ma con questa coppia si arriva a
        $D \approx {best}$.""",
    )
    return Refutation(f"{start} {lower}")


PROBLEMS = [platt_step]
