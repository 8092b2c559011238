"""One state of SMO, and the questions about its gradient."""

from collections.abc import Callable
from fractions import Fraction
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import plot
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
from linclass_course.problems.problem import Step

STOP = (0, 0)  # in place of a pair of points, which are numbered from 1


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


def any_state(dice: Dice, is_wanted: Callable[[State], bool]) -> State:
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


def applicable(answer: Any, *slips: Slip) -> list[Slip]:
    """In some steps a mistake about labels or clipping changes nothing. They must still come up."""
    return [slip for slip in slips if not np.array_equal(slip.value, answer)]


def situation(state: State, say: Say) -> list[str]:
    return [
        say(
            rf"""SMO is training an SVM with the linear kernel and $C = {tex(state.C)}$. It has
            reached the multipliers below.""",
            rf"""SMO sta addestrando una SVM con kernel lineare e $C = {tex(state.C)}$ ed è arrivato
            ai moltiplicatori seguenti.""",
        ),
        points_table(state.X, state.y, {r"$\alpha_i$": state.alpha}),
    ]


def box_reminder(say: Say) -> str:
    return say(
        r"The box of $\beta_i$ is $[0, C]$ for a positive point, and $[-C, 0]$ for a negative one.",
        r"Ogni $\beta_i$ sta in $[0, C]$ se il punto è positivo, in $[-C, 0]$ se è negativo.",
    )


def box_ends(label: Any) -> tuple[str, str]:
    """Those of a point's box, in symbols."""
    return ("0", "C") if label > 0 else ("-C", "0")


def gradient_steps(state: State, rows: list[int], say: Say) -> list[Step]:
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


def opposite_moves(say: Say) -> str:
    return say(
        r"For a negative point, $\alpha_i$ and $\beta_i$ move in opposite directions.",
        r"Per un punto negativo, $\alpha_i$ e $\beta_i$ si muovono in versi opposti.",
    )


def gradient_part(state: State, rows: list[int], say: Say) -> Numeric:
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
    slips += applicable(g, Slip(y[rows] * g, along))
    boxes = [f"$g_{k + 1}$" for k in rows]
    return Numeric("g", say("Gradient", "Gradiente"), g, boxes=boxes, slips=slips, points=3)


def pair_picture(state: State, pair: tuple[int, int], say: Say) -> Panel:
    X, y = state.X, state.y
    if pair == STOP:
        caption = say("The support vectors are ringed", "I vettori di supporto sono cerchiati")
        return plot(caption, X, y, ringed=list(np.flatnonzero(state.alpha)))
    caption = say(
        "The pair. Its curvature is the squared length of the segment",
        "La coppia. La sua curvatura è il quadrato della lunghezza del segmento",
    )
    return plot(caption, X, y, segments=[(X[pair[0] - 1], X[pair[1] - 1])])
