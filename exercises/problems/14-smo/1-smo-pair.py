"""From one state of SMO, choose the next pair."""

from typing import Any

import numpy as np
from smo_state import (
    STOP,
    State,
    any_state,
    applicable,
    box_ends,
    box_reminder,
    gradient_part,
    gradient_steps,
    opposite_moves,
    pair_picture,
    situation,
)

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, tidy
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    factor,
    numbered,
    sum_of_squares,
    table,
    tex,
)
from linclass_course.problems.parts import Numeric, OneOf, Slip, point_options
from linclass_course.problems.problem import Draft, Step

LIGHT = 100  # the largest denominator of gains that can be compared with no calculator


def smo_pair(dice: Dice, say: Say) -> Draft:
    case = dice.choice(["stop", "steepest", "steepest", "nearer", "nearer"])
    state = any_state(dice, lambda state: _case(state) == case)
    X, y, alpha, C = state
    (pair,) = state.pairs(state.g)
    gains = {} if pair == STOP else state.gains(state.g, pair[0] - 1)
    return Draft(
        title=say("SMO: the next pair", "SMO: la scelta della coppia"),
        given={"X": X, "y": y, "alpha": alpha, "C": C},
        statement=[
            *situation(state, say),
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
                rule: take $i$ from the first term of $V$. Among its violating pairs, take the one
                whose unclipped step increases $D$ most. If SMO stops, choose "None" for both.""",
                r"""Quale $\beta_i$ aumenta al prossimo passo e quale $\beta_j$ diminuisce? Usa la
                regola del secondo ordine: prendi $i$ dal primo termine di $V$ e poi, tra le sue
                coppie violanti, quella in cui il passo non troncato fa crescere di più $D$. Se SMO
                si ferma, scegli "Nessuno" per entrambi.""",
            ),
        ],
        parts=[gradient_part(state, [0, 1, 2, 3], say), *_choice_parts(state, case, say)],
        steps=[
            *gradient_steps(state, [0, 1, 2, 3], say),
            _moves_step(state, say),
            _violation_step(state, say),
            *([_gains_step(state, pair[0] - 1, say)] if gains else []),
            _pair_step(pair, say),
        ],
        solved_picture=pair_picture(state, pair, say),
        is_heavy=not tidy(*gains.values(), denominator=LIGHT),
    )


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


def _listed(mask: np.ndarray) -> str:
    return ", ".join(f"g_{i + 1}" for i in np.flatnonzero(mask))


def _moves(above: np.ndarray, below: np.ndarray) -> tuple[str, ...]:
    rooms = zip(above, below, strict=True)
    return tuple("both" if up and down else "rise" if up else "fall" for up, down in rooms)


def _moves_step(state: State, say: Say) -> Step:
    _, y, alpha, C = state
    prompt = say(
        rf"""**The box.** {box_reminder(say)} At the top of its box, $\beta_i$ can only fall. At the
        bottom, it can only rise. Decide how each one can move.""",
        rf"""**I vincoli di box.** {box_reminder(say)} All'estremo destro $\beta_i$ può solo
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
        say("How each can move", "Come può variare ciascuno"),
        moves,
        words,
        boxes=numbered(r"\beta", 4),
        slips=[Slip(_moves(C - alpha, alpha), opposite_moves(say))],
    )
    places = []
    for k, move in enumerate(moves):
        name, (low, high) = rf"\beta_{k + 1}", box_ends(y[k])
        at_an_end = {"rise": f"${name} = {low}$", "fall": f"${name} = {high}$"}
        places.append(at_an_end.get(move, f"${low} < {name} < {high}$"))
    columns: dict[str, Any] = {
        "Box": [f"$[{', '.join(box_ends(label))}]$" for label in y],
        say("Place", "Posizione"): places,
        say("It can", "Può"): [words[move].lower() for move in moves],
    }
    return Step(prompt, asks, [table(columns)])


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
        such $j$, find the curvature $\eta = \|x_i - x_j\|^2$, and then what an unclipped step adds
        to $D$: the gain {rule}.""",
        rf"""**I guadagni.** Sia $i$ l'indice che dà il primo termine di $V$. La coppia con $j$ è
        violante se $g_j < g_i$ e $\beta_j$ può diminuire. Per ogni $j$ di questo tipo calcola la
        curvatura $\eta = \|x_i - x_j\|^2$ e poi di quanto cresce $D$ con un passo non troncato,
        cioè il guadagno {rule}.""",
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
        numbers = rf"\frac{{{base}^2}}{{2 ({sum_of_squares(state.X[i] - state.X[j])})}}"
        working.append(chain(rf"\Delta_{j + 1}", symbols, f"{numbers} = {tex(gain)} ."))
    return Step(prompt, asks, working)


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
    slips = applicable(pair, Slip(pair[::-1], reverse))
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
            slips=applicable(V, Slip(max(g) - min(g), everyone), Slip(-V, order)),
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


PROBLEMS = [smo_pair]
