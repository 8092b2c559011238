"""From one state of SMO: choose the next pair, or take one step on a given pair."""

from collections.abc import Callable
from fractions import Fraction
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, sqrt, tidy
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    decimal,
    factor,
    numbered,
    points_table,
    products,
    table,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, OneOf, Slip, point_options
from linclass_course.problems.problem import Draft, Step

STOP = (0, 0)  # in place of a pair of points, which are numbered from 1
LIGHT = 100  # the largest denominator of gains that can be compared with no calculator


class State(NamedTuple):
    """Four points, and feasible multipliers for the linear kernel."""

    X: np.ndarray
    y: np.ndarray
    alpha: np.ndarray
    C: Any

    @property
    def beta(self) -> np.ndarray:
        return self.y * self.alpha

    @property
    def w(self) -> np.ndarray:
        return self.beta @ self.X

    @property
    def g(self) -> np.ndarray:
        return self.y - self.X @ self.w

    @property
    def above(self) -> np.ndarray:
        """How far each β can rise."""
        return np.maximum(0, self.C * self.y) - self.beta

    @property
    def below(self) -> np.ndarray:
        """How far each β can fall."""
        return self.C - self.above

    def eta(self, i: int, j: int) -> Any:
        return sum((self.X[i] - self.X[j]) ** 2)

    def violation(self, g: np.ndarray) -> Any:
        return g[self.above > 0].max() - g[self.below > 0].min()

    def gains(self, g: np.ndarray, i: int) -> dict[int, Any]:
        """For each point that can fall and has a positive slope with i."""
        partners = np.flatnonzero((self.below > 0) & (g < g[i])).tolist()
        return {j: (g[i] - g[j]) ** 2 / (2 * self.eta(i, j)) for j in partners}

    def pairs(self, g: np.ndarray) -> list[tuple[int, int]]:
        """What the second-order rule chooses, with every way to break a tie."""
        chosen, rising = [], self.above > 0
        for i in np.flatnonzero(rising & (g == g[rising].max())).tolist():
            gains = self.gains(g, i)
            chosen += [(i + 1, j + 1) for j in gains if gains[j] == max(gains.values())]
        return chosen or [STOP]


def smo_pair(dice: Dice, say: Say) -> Draft:
    case = dice.choice(["stop", "steepest", "steepest", "nearer", "nearer"])
    state = _state(dice, lambda state: _case(state) == case)
    X, y, alpha, C = state
    (pair,) = state.pairs(state.g)
    gains = {} if pair == STOP else state.gains(state.g, pair[0] - 1)
    return Draft(
        title=say("SMO: the next pair", "SMO: la scelta della coppia"),
        given={"X": X, "y": y, "alpha": alpha, "C": C},
        statement=[
            *_situation(state, say),
            say(
                r"""Let $\beta_i = y_i \alpha_i$, and let $D$ be the dual objective. Find the
                gradient $g_i = \partial D / \partial \beta_i$, and the violation $V$: the largest
                $g_i$ among the points whose $\beta_i$ can rise, minus the smallest among those
                where it can fall. SMO stops unless $V$ is positive.""",
                r"""Posto $\beta_i = y_i \alpha_i$ e detta $D$ la funzione obiettivo del duale,
                calcola il gradiente $g_i = \partial D / \partial \beta_i$ e la violazione $V$: il
                massimo $g_i$ tra gli indici per cui $\beta_i$ può aumentare, meno il minimo tra
                quelli per cui può diminuire. SMO si ferma se $V$ non è positiva.""",
            ),
            say(
                r"""Which $\beta_i$ rises next, and which $\beta_j$ falls? Use the second-order
                rule: take $i$ from the first term of $V$, and then the violating pair whose
                unclipped step gains most. If SMO stops, choose "None" for both.""",
                r"""Quale $\beta_i$ aumenta al prossimo passo e quale $\beta_j$ diminuisce? Usa la
                regola del secondo ordine: prendi $i$ dal primo termine di $V$ e poi la coppia
                violante con il massimo guadagno per un passo non troncato. Se SMO si ferma, scegli
                "Nessuno" per entrambi.""",
            ),
        ],
        parts=[_gradient_part(state, [0, 1, 2, 3], say), *_choice_parts(state, case, say)],
        steps=[
            *_gradient_steps(state, [0, 1, 2, 3], say),
            _moves_step(state, say),
            _violation_step(state, say),
            *([_gains_step(state, pair[0] - 1, say)] if gains else []),
            _pair_step(pair, say),
        ],
        solved_picture=_picture(state, pair, say),
        is_heavy=not tidy(*gains.values(), denominator=LIGHT),
    )


def smo_step(dice: Dice, say: Say) -> Draft:
    i, j = dice.shuffled(range(4))[:2]
    is_clipped = dice.choice([True, False])
    state = _state(dice, lambda state: _has_step(state, i, j, is_clipped))
    X, y, alpha, C = state
    g, eta, rows = state.g, state.eta(i, j), [i, j]
    peak, rooms = (g[i] - g[j]) / eta, [state.above[i], state.below[j]]
    t, up, down = min(peak, *rooms), i + 1, j + 1
    new = alpha[rows] + y[rows] * [t, -t]
    return Draft(
        title=say("SMO: one step", "SMO: un passo"),
        given={"X": X, "y": y, "alpha": alpha, "C": C, "pair": (up, down)},
        statement=[
            *_situation(state, say),
            say(
                rf"""Let $\beta_i = y_i \alpha_i$, and let $D$ be the dual objective. Take one step
                that raises $\beta_{up}$ by $t$, and lowers $\beta_{down}$ by $t$. Find the two
                gradients $g_i = \partial D / \partial \beta_i$, the unclipped step $t^*$, and the
                largest step $t_{{\max}}$ that the box constraints allow. Then give the new
                multipliers $\alpha_{up}'$ and $\alpha_{down}'$.""",
                rf"""Posto $\beta_i = y_i \alpha_i$ e detta $D$ la funzione obiettivo del duale,
                esegui un passo che aumenta $\beta_{up}$ di $t$ e diminuisce $\beta_{down}$ di $t$.
                Calcola le due derivate $g_i = \partial D / \partial \beta_i$, il passo non troncato
                $t^*$ e il massimo passo $t_{{\max}}$ permesso dai vincoli di box. Poi indica i
                nuovi moltiplicatori $\alpha_{up}'$ e $\alpha_{down}'$.""",
            ),
        ],
        parts=[
            _gradient_part(state, rows, say),
            _peak_part(state, i, j, say),
            _limit_part(state, i, j, say),
            _multipliers_part(state, rows, peak, rooms, say),
        ],
        refute=lambda alpha: _refute(state, rows, new, alpha, say),
        steps=[
            *_gradient_steps(state, rows, say),
            _curvature_step(state, i, j, say),
            _peak_step(state, i, j, say),
            _limit_step(state, i, j, say),
            _multipliers_step(state, rows, peak, min(rooms), say),
        ],
        solved_picture=_picture(state, (up, down), say),
    )


def _state(dice: Dice, is_wanted: Callable[[State], bool]) -> State:
    """The search runs in floats, which are fast, and exact for halves and quarters."""
    while True:
        top, unit = dice.choice([(2, 0.25), (2, 0.25), (3, 0.25), (4, 0.25), (2, 0.5), (3, 0.5)])
        y = dice.shuffled([1, 1, -1, -1])
        counts = [dice.integer(0, top) for _ in y]
        if not any(counts) or sum(map(mul, counts, y)):
            continue
        for _ in range(10):
            # Each class leans to its own side, or SMO would hardly ever be found at its end.
            X = [(dice.integer(-1, 2) * label, dice.integer(-2, 2)) for label in y]
            state = State(np.array(X), np.array(y), unit * np.array(counts), unit * top)
            if len(set(X)) == 4 and 0 < abs(state.w).max() <= 2 and is_wanted(state):
                return State(exact(X), exact(y), exact(state.alpha), Fraction(state.C))


def _case(state: State) -> str | None:
    """Whether SMO stops and, if not, which of several partners wins. A tie is of no use."""
    g = state.g
    if state.violation(g) <= 0:
        return "stop"
    (i, j), *ties = state.pairs(g)
    slopes = {k: g[i - 1] - g[k] for k in state.gains(g, i - 1)}
    if ties or len(set(slopes.values())) < 2 or sum(g[state.above > 0] == g[i - 1]) > 1:
        return None
    return "steepest" if slopes[j - 1] == max(slopes.values()) else "nearer"


def _has_step(state: State, i: int, j: int, is_clipped: bool) -> bool:
    g, limit = state.g, min(state.above[i], state.below[j])
    if g[i] <= g[j] or limit == 0:
        return False
    peak = Fraction(g[i] - g[j]) / int(state.eta(i, j))
    return (peak > limit if is_clipped else peak < limit) and tidy(peak, denominator=10)


def _applicable(answer: Any, *slips: Slip) -> list[Slip]:
    """In some steps a mistake about labels or clipping changes nothing. They must still come up."""
    return [slip for slip in slips if not np.array_equal(slip.value, answer)]


def _listed(mask: np.ndarray) -> str:
    return ", ".join(f"g_{i + 1}" for i in np.flatnonzero(mask))


def _situation(state: State, say: Say) -> list[str]:
    return [
        say(
            rf"""SMO is training an SVM with the linear kernel and $C = {tex(state.C)}$. It has
            reached the multipliers below.""",
            rf"""SMO sta addestrando una SVM con kernel lineare e $C = {tex(state.C)}$ ed è arrivato
            ai moltiplicatori seguenti.""",
        ),
        points_table(state.X, state.y, {r"$\alpha_i$": state.alpha}),
    ]


def _box(say: Say) -> str:
    return say(
        r"The box of $\beta_i$ is $[0, C]$ for a positive point, and $[-C, 0]$ for a negative one.",
        r"Ogni $\beta_i$ sta in $[0, C]$ se il punto è positivo, in $[-C, 0]$ se è negativo.",
    )


def _ends(label: Any) -> tuple[str, str]:
    """Those of a point's box, in symbols."""
    return ("0", "C") if label > 0 else ("-C", "0")


def _gradient_steps(state: State, rows: list[int], say: Say) -> list[Step]:
    X, y, alpha, _ = state
    addends = [terms([beta], [tex(x)]) for beta, x in zip(state.beta, X, strict=True) if beta]
    lines = [" + ".join(addends[k : k + 2]) for k in range(0, len(addends), 2)]
    total = r" \\ & + ".join(lines).replace("+ -", "- ")
    unsigned = say(
        r"Use $\beta_i$, not $\alpha_i$: a negative point comes with a minus sign.",
        r"Usa $\beta_i$, non $\alpha_i$: i punti negativi vanno presi con il segno meno.",
    )
    normal = Step(
        say(
            r"""**The normal vector.** The kernel is linear, so the gradient is easy to find from
            $w$. Write down each $\beta_i$, and compute $w = \sum_i \beta_i x_i$.""",
            r"""**Il vettore normale.** Il kernel è lineare, quindi conviene ricavare il gradiente
            da $w$. Scrivi ogni $\beta_i$ e calcola $w = \sum_i \beta_i x_i$.""",
        ),
        Numeric(
            "w",
            say("Normal vector", "Vettore normale"),
            state.w,
            boxes=numbered("w", 2),
            slips=[Slip(alpha @ X, unsigned)],
        ),
        [rf"$$\beta = {tex(state.beta)} ,$$", chain("w", total, f"{tex(state.w)} .")],
    )
    gradient = Step(
        say(
            r"""**The gradient.** Compute $g_i = y_i - \langle w, x_i \rangle$. It is the label
            minus the score without $b$.""",
            r"""**Il gradiente.** Calcola $g_i = y_i - \langle w, x_i \rangle$, cioè l'etichetta
            meno il valore della funzione di decisione senza il termine $b$.""",
        ),
        "g",
        [
            chain(
                f"g_{k + 1}",
                rf"{tex(y[k])} - \left({products(state.w, X[k])}\right)",
                f"{tex(state.g[k])} .",
            )
            for k in rows
        ],
    )
    return [normal, gradient]


def _moves(above: np.ndarray, below: np.ndarray) -> tuple[str, ...]:
    rooms = zip(above, below, strict=True)
    return tuple("both" if up and down else "rise" if up else "fall" for up, down in rooms)


def _moves_step(state: State, say: Say) -> Step:
    _, y, alpha, C = state
    prompt = say(
        rf"""**The box.** {_box(say)} At the top of its box, $\beta_i$ can only fall. At the bottom,
        it can only rise. Decide how each one can move.""",
        rf"""**I vincoli di box.** {_box(say)} All'estremo destro dell'intervallo $\beta_i$ può solo
        diminuire, a quello sinistro solo aumentare. Stabilisci come può variare ciascuno.""",
    )
    words = {
        "rise": say("Only rise", "Solo aumentare"),
        "fall": say("Only fall", "Solo diminuire"),
        "both": say("Rise or fall", "Aumentare o diminuire"),
    }
    moves = _moves(state.above, state.below)
    asks = OneOf(
        "moves",
        say("What each can do", "Che cosa può fare ciascuno"),
        moves,
        words,
        boxes=numbered(r"\beta", 4),
        slips=[Slip(_moves(C - alpha, alpha), _opposite(say))],
    )
    places = []
    for k, move in enumerate(moves):
        name, (low, high) = rf"\beta_{k + 1}", _ends(y[k])
        at_an_end = {"rise": f"${name} = {low}$", "fall": f"${name} = {high}$"}
        places.append(at_an_end.get(move, f"${low} < {name} < {high}$"))
    columns: dict[str, Any] = {
        "Box": [f"$[{', '.join(_ends(label))}]$" for label in y],
        say("Place", "Posizione"): places,
        say("It can", "Può"): [words[move].lower() for move in moves],
    }
    return Step(prompt, asks, [table(columns)])


def _opposite(say: Say) -> str:
    return say(
        r"For a negative point, $\alpha_i$ and $\beta_i$ move in opposite directions.",
        r"Per un punto negativo, $\alpha_i$ e $\beta_i$ si muovono in versi opposti.",
    )


def _violation_step(state: State, say: Say) -> Step:
    g, rising, falling = state.g, state.above > 0, state.below > 0
    prompt = say(
        r"""**The violation.** Take the largest $g_i$ among the points whose $\beta_i$ can rise.
        Subtract the smallest among those where it can fall. A point that can do both counts in
        both groups.""",
        r"""**La violazione.** Prendi il massimo $g_i$ tra gli indici per cui $\beta_i$ può
        aumentare e sottrai il minimo tra quelli per cui può diminuire. Uno stesso indice può
        comparire in entrambi i gruppi.""",
    )
    working = chain(
        "V",
        rf"\max({_listed(rising)}) \\ & - \min({_listed(falling)})",
        f"{tex(max(g[rising]))} - {factor(min(g[falling]))} = {tex(state.violation(g))} .",
    )
    return Step(prompt, "V", [working])


def _gains_step(state: State, i: int, say: Say) -> Step:
    partners = list(state.gains(state.g, i))
    slopes, etas = state.g[i] - state.g[partners], exact([state.eta(i, j) for j in partners])
    gains, rule = slopes**2 / (2 * etas), r"$\Delta_j = (g_i - g_j)^2 / (2 \eta)$"
    prompt = say(
        rf"""**The gains.** Let $i$ be the point that gives the first term of $V$. It forms a
        violating pair with each $j$ that has $g_j < g_i$ and whose $\beta_j$ can fall. For each
        such $j$, find the curvature $\eta = \|x_i - x_j\|^2$, and then the gain {rule}.""",
        rf"""**I guadagni.** Sia $i$ l'indice che dà il primo termine di $V$. Forma una coppia
        violante con ogni $j$ per cui $g_j < g_i$ e $\beta_j$ può diminuire. Per ogni $j$ di questo
        tipo calcola la curvatura $\eta = \|x_i - x_j\|^2$ e poi il guadagno {rule}.""",
    )
    two = say(r"Divide by $2 \eta$, not by $\eta$.", r"Dividi per $2 \eta$, non per $\eta$.")
    square = say("Square the slope $g_i - g_j$.", "Eleva al quadrato la pendenza $g_i - g_j$.")
    asks = Numeric(
        "gains",
        say("Gains", "Guadagni"),
        gains,
        boxes=[rf"$\Delta_{j + 1}$" for j in partners],
        slips=[Slip(2 * gains, two), Slip(gains / slopes, square)],
        rough=lambda r: [r(slopes**2) / (2 * etas)],
    )
    working = [
        say(f"The first term of $V$ is $g_{i + 1}$. So", f"Il primo termine di $V$ è $g_{i + 1}$:")
    ]
    for j, slope, gain in zip(partners, slopes, gains, strict=True):
        symbols = rf"\frac{{(g_{i + 1} - g_{j + 1})^2}}{{2 \|x_{i + 1} - x_{j + 1}\|^2}}"
        base = slope if slope.denominator == 1 else f"({slope})"
        numbers = rf"\frac{{{base}^2}}{{2 ({_squares(state.X[i] - state.X[j])})}}"
        working.append(chain(rf"\Delta_{j + 1}", symbols, f"{numbers} = {tex(gain)} ."))
    return Step(prompt, asks, working)


def _squares(v: np.ndarray) -> str:
    return " + ".join(f"{factor(each)}^2" for each in v)


def _pair_step(pair: tuple[int, int], say: Say) -> Step:
    prompt = say(
        r"""**The pair.** SMO stops unless $V$ is positive. If it goes on, it raises the $\beta_i$
        that gives the first term of $V$, and lowers the $\beta_j$ that gains most with it. Decide
        what it does here.""",
        r"""**La coppia.** Se $V$ non è positiva, SMO si ferma. Altrimenti aumenta il $\beta_i$ che
        dà il primo termine di $V$ e diminuisce il $\beta_j$ con cui il guadagno è massimo.
        Stabilisci che cosa succede in questo caso.""",
    )
    i, j = pair
    stops = say(
        "$V$ is not positive, so the multipliers are optimal, and SMO stops.",
        "$V$ non è positiva, quindi i moltiplicatori sono ottimi e SMO si ferma.",
    )
    goes_on = say(
        rf"""$V$ is positive, and the largest gain is $\Delta_{j}$. So SMO raises $\beta_{i}$ and
        lowers $\beta_{j}$.""",
        rf"""$V$ è positiva e il guadagno massimo è $\Delta_{j}$. Quindi SMO aumenta $\beta_{i}$ e
        diminuisce $\beta_{j}$.""",
    )
    return Step(prompt, "pair", [stops if pair == STOP else goes_on])


def _curvature_step(state: State, i: int, j: int, say: Say) -> Step:
    eta, side, name = state.eta(i, j), state.X[i] - state.X[j], f"x_{i + 1} - x_{j + 1}"
    prompt = say(
        rf"""**The curvature.** With the linear kernel, it is the squared distance between the two
        points. Compute $\eta = \|{name}\|^2$.""",
        rf"""**La curvatura.** Con il kernel lineare è il quadrato della distanza tra i due punti.
        Calcola $\eta = \|{name}\|^2$.""",
    )
    label = say(r"Curvature $\eta$", r"Curvatura $\eta$")
    asks = Numeric("eta", label, eta, slips=[Slip(sqrt(eta), _not_the_distance(say))])
    working = chain(r"\eta", rf"\|{tex(side)}\|^2", f"{_squares(side)} = {tex(eta)} .")
    return Step(prompt, asks, [working])


def _not_the_distance(say: Say) -> str:
    return say(
        r"The curvature $\eta$ is the squared distance, not the distance.",
        r"La curvatura $\eta$ è la distanza al quadrato, non la distanza.",
    )


def _peak_step(state: State, i: int, j: int, say: Say) -> Step:
    g, eta, slope = state.g, state.eta(i, j), f"g_{i + 1} - g_{j + 1}"
    gain = rf"$({slope}) t - \frac12 \eta t^2$"
    prompt = say(
        f"""**The unclipped step.** A step of size $t$ increases $D$ by {gain}. Set the derivative
        of this parabola to zero, to find its peak $t^*$.""",
        f"""**Il passo non troncato.** Un passo di ampiezza $t$ fa crescere $D$ di {gain}. Annulla
        la derivata di questa parabola per trovare il punto di massimo $t^*$.""",
    )
    numbers = rf"\frac{{{tex(g[i])} - {factor(g[j])}}}{{{tex(eta)}}}"
    working = chain(
        "t^*", rf"\frac{{{slope}}}{{\eta}}", f"{numbers} = {tex((g[i] - g[j]) / eta)} ."
    )
    return Step(prompt, "peak", [working])


def _limit_step(state: State, i: int, j: int, say: Say) -> Step:
    beta, rooms, up, down = state.beta, [state.above[i], state.below[j]], i + 1, j + 1
    prompt = say(
        rf"""**The box.** {_box(say)} Find how far $\beta_{up}$ can rise, and how far $\beta_{down}$
        can fall. Both move by the same amount, so $t_{{\max}}$ is the smaller of the two.""",
        rf"""**I vincoli di box.** {_box(say)} Trova di quanto può aumentare $\beta_{up}$ e di
        quanto può diminuire $\beta_{down}$. Si spostano della stessa quantità, quindi $t_{{\max}}$
        è il minore dei due valori.""",
    )
    (_, top), (bottom, _) = _ends(state.y[i]), _ends(state.y[j])
    rising, falling = (rf"$\beta_{k + 1} = {tex(beta[k])}$" for k in (i, j))
    above = f"{tex(beta[i] + rooms[0])} - {factor(beta[i])}"
    below = f"{tex(beta[j])} - {factor(beta[j] - rooms[1])}"
    working = [
        say(
            f"{rising} can rise to ${top}$, and {falling} can fall to ${bottom}$. So",
            f"{rising} può aumentare fino a ${top}$, mentre {falling} può diminuire fino a "
            f"${bottom}$. Quindi",
        ),
        chain(
            r"t_{\max}",
            rf"\min \left({above}, {below}\right)",
            rf"\min {tex(rooms)} = {tex(min(rooms))} .",
        ),
    ]
    return Step(prompt, "limit", working)


def _multipliers_step(state: State, rows: list[int], peak: Any, limit: Any, say: Say) -> Step:
    t, (up, down) = min(peak, limit), np.add(rows, 1)
    prompt = say(
        rf"""**The new multipliers.** Take $t = \min(t^*, t_{{\max}})$. Add it to $\beta_{up}$, and
        subtract it from $\beta_{down}$. Then go back to the multipliers, with
        $\alpha_i = y_i \beta_i$.""",
        rf"""**I nuovi moltiplicatori.** Prendi $t = \min(t^*, t_{{\max}})$, sommalo a $\beta_{up}$
        e sottrailo da $\beta_{down}$. Poi torna ai moltiplicatori con $\alpha_i = y_i \beta_i$.""",
    )
    working = [
        say("The step is clipped:", "Il passo viene troncato:") + rf" $t = t_{{\max}} = {tex(t)}$."
        if peak > limit
        else say("The step is not clipped:", "Il passo non viene troncato:")
        + f" $t = t^* = {tex(t)}$."
    ]
    for k, sign, move in zip(rows, "+-", (t, -t), strict=True):
        label, beta = state.y[k], state.beta[k]
        numbers = rf"{tex(label)} \cdot \left({terms([beta, move])}\right)"
        working.append(
            chain(
                rf"\alpha_{k + 1}'",
                rf"y_{k + 1} (\beta_{k + 1} {sign} t)",
                f"{numbers} = {tex(label * (beta + move))} .",
            )
        )
    return Step(prompt, "alpha", working)


def _gradient_part(state: State, rows: list[int], say: Say) -> Numeric:
    X, y, alpha, _ = state
    unsigned = say(
        r"The sum in $g_i$ runs over the signed multipliers $\beta_j$, not over the $\alpha_j$.",
        r"La somma in $g_i$ usa i moltiplicatori con segno $\beta_j$, non gli $\alpha_j$.",
    )
    label = say(
        "These are the scores without the offset $b$. Subtract each from its label.",
        "Questi sono i valori della funzione di decisione senza il termine $b$. Sottrai ciascuno "
        "dall'etichetta del punto.",
    )
    along = say(
        r"These are the derivatives along $\alpha_i$. We want those along $\beta_i$.",
        r"Queste sono le derivate rispetto ad $\alpha_i$. Servono quelle rispetto a $\beta_i$.",
    )
    g = state.g[rows]
    slips = [Slip((y - X @ (alpha @ X))[rows], unsigned), Slip(y[rows] - g, label)]
    slips += _applicable(g, Slip(y[rows] * g, along))
    boxes = [f"$g_{k + 1}$" for k in rows]
    return Numeric("g", say("Gradient", "Gradiente"), g, boxes=boxes, slips=slips, points=3)


def _choice_parts(state: State, case: str, say: Say) -> list[Numeric | OneOf]:
    g = state.g
    V, (pair,) = state.violation(g), state.pairs(g)
    everyone = say(
        "This is the range of all the gradients. Check which points can rise, and which can fall.",
        "Così usi tutti i gradienti. Controlla quali moltiplicatori con segno possono aumentare e "
        "quali diminuire.",
    )
    order = say("Check the order of the subtraction.", "Controlla l'ordine della sottrazione.")
    reverse = say(
        "The point with the larger gradient rises, and the other falls.",
        "Aumenta il moltiplicatore con segno che ha il gradiente maggiore, mentre l'altro "
        "diminuisce.",
    )
    steepest = say(
        "This pair has the largest slope, but not the largest gain. The curvature counts too.",
        "Questa coppia ha la massima pendenza, non il massimo guadagno. Conta anche la curvatura.",
    )
    slips = _applicable(pair, Slip(pair[::-1], reverse))
    if case == "nearer":
        lowest = np.flatnonzero((state.below > 0) & (g == g[pair[0] - 1] - V)).tolist()
        slips += [Slip((pair[0], j + 1), steepest) for j in lowest]

    def pairs(g: np.ndarray, V: float) -> list[tuple[int, int]]:
        """A student who took V from all the gradients chooses the pair among all the points."""
        chosen = state.pairs(g)
        if V <= 0:
            chosen.append(STOP)
        if np.isclose(V, np.ptp(g)) and not np.isclose(V, state.violation(g)):
            chosen += state._replace(alpha=np.full(4, state.C / 2)).pairs(g)
        return chosen

    return [
        Numeric(
            "V",
            say("Violation $V$", "Violazione $V$"),
            V,
            slips=_applicable(V, Slip(max(g) - min(g), everyone), Slip(-V, order)),
            follows=lambda g: [state.violation(g)],
        ),
        OneOf(
            "pair",
            say("The next pair", "La prossima coppia"),
            pair,
            point_options(4) | {0: say("None", "Nessuno")},
            boxes=[say("Rises", "Aumenta"), say("Falls", "Diminuisce")],
            slips=slips,
            follows=pairs,
            points=2,
        ),
    ]


def _peak_part(state: State, i: int, j: int, say: Say) -> Numeric:
    slope, eta = state.g[i] - state.g[j], state.eta(i, j)
    mixed = say(
        r"Check the curvature: $\eta = G_{ii} + G_{jj} - 2 G_{ij}$.",
        r"Controlla la curvatura: $\eta = G_{ii} + G_{jj} - 2 G_{ij}$.",
    )
    half = say(
        r"This is half of the peak, which is at $(g_i - g_j) / \eta$.",
        r"Questa è la metà del valore giusto, che è $(g_i - g_j) / \eta$.",
    )
    slips = _applicable(
        slope / eta,
        Slip(slope / (2 * eta), half),
        Slip(slope / (eta + state.X[i] @ state.X[j]), mixed),
        Slip(slope / sqrt(eta), _not_the_distance(say)),
    )
    return Numeric(
        "peak",
        say("Unclipped step $t^*$", "Passo non troncato $t^*$"),
        slope / eta,
        slips=slips,
        follows=lambda g: [(g[0] - g[1]) / eta] if np.ptp(g) else [],
    )


def _limit_part(state: State, i: int, j: int, say: Say) -> Numeric:
    rooms = state.above[i], state.below[j]
    both = say(
        "This step takes one of the two multipliers out of its box. The smaller room decides.",
        "Con questo passo uno dei due moltiplicatori esce dal suo intervallo. Vale il vincolo più "
        "stringente.",
    )
    signed = say(
        r"Check the box: for a negative point, $\beta_i$ lies in $[-C, 0]$.",
        r"Controlla i limiti: per un punto negativo, $\beta_i$ sta in $[-C, 0]$.",
    )
    unsigned = min(state.C - state.alpha[i], state.alpha[j])
    slips = _applicable(min(rooms), Slip(max(rooms), both), Slip(unsigned, signed))
    label = say(r"Largest step $t_{\max}$", r"Passo massimo $t_{\max}$")
    return Numeric("limit", label, min(rooms), slips=slips)


def _multipliers_part(state: State, rows: list[int], peak: Any, rooms: list, say: Say) -> Numeric:
    alpha, y, t = state.alpha[rows], state.y[rows], min(peak, *rooms)

    def moved(up: Any, down: Any) -> np.ndarray:
        return alpha + y * [up, -down]

    unclipped = say(
        "This is the unclipped step, and it leaves the box.",
        "Questo è il passo non troncato e viola i vincoli di box.",
    )
    separately = say(
        "Both signed multipliers move by the same $t$. Do not clip each one separately.",
        "I due moltiplicatori con segno si spostano dello stesso $t$. Non troncarli separatamente.",
    )
    past = say(
        r"This step is $t_{\max}$, which passes the peak. Take the smaller of the two steps.",
        r"Questo passo è $t_{\max}$, che oltrepassa il vertice della parabola. Prendi il minore "
        r"dei due passi.",
    )
    signed = say(
        r"These are the new $\beta_i$. Multiply each by its label.",
        r"Questi sono i nuovi $\beta_i$. Moltiplica ciascuno per la sua etichetta.",
    )
    slips = _applicable(
        moved(t, t),
        Slip(moved(peak, peak), unclipped),
        Slip(moved(*np.minimum(peak, rooms)), separately),
        Slip(moved(min(rooms), min(rooms)), past),
        Slip(y * moved(t, t), signed),
        Slip(alpha + [t, -t], _opposite(say)),
    )

    def follows(peak: float, limit: float) -> list[np.ndarray]:
        """A student whose limit treats each α as a β moves them in that way too."""
        step, unsigned = min(peak, limit), min(state.C - alpha[0], alpha[1])
        if not step:
            return []
        if limit == unsigned != min(rooms):
            return [moved(step, step), alpha + [step, -step]]
        return [moved(step, step)]

    return Numeric(
        "alpha",
        say("New multipliers", "Nuovi moltiplicatori"),
        moved(t, t),
        boxes=[rf"$\alpha_{k + 1}'$" for k in rows],
        slips=slips,
        follows=follows,
        points=2,
    )


def _picture(state: State, pair: tuple[int, int], say: Say) -> Panel:
    X, y = state.X, state.y
    if pair == STOP:
        caption = say("The support vectors are ringed", "I vettori di supporto sono cerchiati")
        return plot(caption, X, y, ringed=list(np.flatnonzero(state.alpha)))
    caption = say(
        "The pair. Its curvature is the squared length of the segment",
        "La coppia. La sua curvatura è il quadrato della lunghezza del segmento",
    )
    return plot(caption, X, y, segments=[(X[pair[0] - 1], X[pair[1] - 1])])


def _refute(state: State, rows: list[int], best: Any, typed: np.ndarray, say: Say) -> Refutation:
    """The constraint that the typed multipliers break or, if they are feasible, a higher D."""
    X, y, yours = (each.astype(float) for each in state[:3])
    better = yours.copy()
    yours[rows], better[rows] = typed, best
    for k in rows:
        if not 0 <= yours[k] <= state.C:
            broken = "< 0" if yours[k] < 0 else "> C"
            text = say("A box constraint fails:", "Un vincolo di box è violato:")
            return Refutation(rf"{text} $\alpha_{k + 1}' = {decimal(yours[k])} {broken}$.")
    if abs(yours @ y) > 1e-9:
        text = say("The equality constraint fails:", "Il vincolo di uguaglianza è violato:")
        return Refutation(rf"{text} $\sum_i \alpha_i' y_i = {decimal(yours @ y)} \ne 0$.")
    low, high = (decimal(a.sum() - sum(((a * y) @ X) ** 2) / 2) for a in (yours, better))
    return Refutation(
        say(
            rf"Your multipliers are feasible, and give $D \approx {low}$. But another step on this "
            rf"pair gives more: $D \approx {high}$.",
            rf"I tuoi moltiplicatori sono ammissibili e danno $D \approx {low}$. Ma un altro passo "
            rf"su questa coppia dà di più: $D \approx {high}$.",
        )
    )


PROBLEMS = [smo_pair, smo_step]
