"""From one state of SMO, take one step on a given pair."""

from fractions import Fraction
from typing import Any

import numpy as np
from smo_state import (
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
from linclass_course.problems.kit.exact import sqrt, tidy
from linclass_course.problems.kit.pictures import Refutation
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    decimal,
    factor,
    sum_of_squares,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft, Step


def smo_step(dice: Dice, say: Say) -> Draft:
    i, j = dice.shuffled(range(4))[:2]
    is_clipped = dice.choice([True, False])
    state = any_state(dice, lambda state: _has_step(state, i, j, is_clipped))
    X, y, alpha, C = state
    g, eta, rows = state.g, state.eta(i, j), [i, j]
    peak, rooms = (g[i] - g[j]) / eta, [state.above[i], state.below[j]]
    t, up, down = min(peak, *rooms), i + 1, j + 1
    new = alpha[rows] + y[rows] * [t, -t]
    return Draft(
        title=say("SMO: one step", "SMO: un passo"),
        given={"X": X, "y": y, "alpha": alpha, "C": C, "pair": (up, down)},
        statement=[
            *situation(state, say),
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
            gradient_part(state, rows, say),
            _peak_part(state, i, j, say),
            _limit_part(state, i, j, say),
            _multipliers_part(state, rows, peak, rooms, say),
        ],
        refute=lambda alpha: _refute(state, rows, new, alpha, say),
        steps=[
            *gradient_steps(state, rows, say),
            _curvature_step(state, i, j, say),
            _peak_step(state, i, j, say),
            _limit_step(state, i, j, say),
            _multipliers_step(state, rows, peak, min(rooms), say),
        ],
        solved_picture=pair_picture(state, (up, down), say),
    )


def _has_step(state: State, i: int, j: int, is_clipped: bool) -> bool:
    g, limit = state.g, min(state.above[i], state.below[j])
    if g[i] <= g[j] or limit == 0:
        return False
    peak = Fraction(g[i] - g[j]) / int(state.eta(i, j))
    return (peak > limit if is_clipped else peak < limit) and tidy(peak, denominator=10)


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
    working = chain(r"\eta", rf"\|{tex(side)}\|^2", f"{sum_of_squares(side)} = {tex(eta)} .")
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
        rf"""**The box.** {box_reminder(say)} Find how far $\beta_{up}$ can rise, and how far
        $\beta_{down}$ can fall. Both move by the same amount, so $t_{{\max}}$ is the smaller of the
        two.""",
        rf"""**I vincoli di box.** {box_reminder(say)} Trova di quanto può aumentare $\beta_{up}$ e
        di quanto può diminuire $\beta_{down}$. Si spostano della stessa quantità, quindi
        $t_{{\max}}$ è il minore dei due valori.""",
    )
    (_, top), (bottom, _) = box_ends(state.y[i]), box_ends(state.y[j])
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
    slips = applicable(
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
    slips = applicable(min(rooms), Slip(max(rooms), both), Slip(unsigned, signed))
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
    slips = applicable(
        moved(t, t),
        Slip(moved(peak, peak), unclipped),
        Slip(moved(*np.minimum(peak, rooms)), separately),
        Slip(moved(min(rooms), min(rooms)), past),
        Slip(y * moved(t, t), signed),
        Slip(alpha + [t, -t], opposite_moves(say)),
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


PROBLEMS = [smo_step]
