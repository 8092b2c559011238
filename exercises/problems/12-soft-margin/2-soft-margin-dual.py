"""Find a soft margin from its multipliers."""

from fractions import Fraction
from math import lcm

import numpy as np
from placed_points import points_in_places, slack_picture

from linclass_course.problems.bands.questions import normal_part, normal_step
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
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
    tex,
)
from linclass_course.problems.parts import Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import rough_sums

KINDS = {
    "zero": ("Not a support vector", "Non è di supporto"),
    "free": ("Free support vector", "Di supporto, libero"),
    "bounded": ("Bounded support vector", "Di supporto, vincolato"),
}


def soft_margin_dual(dice: Dice, say: Say) -> Draft:
    labels = dice.choice([(1, 1, -1, 1, -1), (1, -1, 1, -1, dice.sign())])
    while (optimum := _optimum(dice, dice.sign() * np.array(labels))) is None:
        pass
    X, y, w, b, alpha, C = optimum
    kinds = tuple("zero" if a == 0 else "free" if a < C else "bounded" for a in alpha)
    words = {key: say(*each) for key, each in KINDS.items()}
    free, support = _rows(kinds, "free"), alpha > 0
    return Draft(
        title=say(
            "A soft margin from its multipliers",
            "SVM soft margin: dai moltiplicatori all'iperpiano",
        ),
        given={"X": X, "y": y, "alpha": alpha, "C": C},
        statement=[
            say(
                f"""These multipliers solve the dual of the soft-margin SVM with $C = {tex(C)}$.
                Say which kind of point each one is. Then find $w$ and $b$.""",
                f"""Questi moltiplicatori risolvono il duale della SVM soft margin con
                $C = {tex(C)}$. Indica di che tipo è ogni punto. Poi trova $w$ e $b$.""",
            ),
            points_table(X, y, {r"$\alpha_i$": alpha}),
        ],
        parts=[
            OneOf(
                "kinds", say("Kind of point", "Tipo di punto"), kinds, words, boxes=numbered("x", 5)
            ),
            normal_part(X, y, alpha, say, points=2, rough=lambda r: rough_sums(r, alpha * y, X)),
            _offset_part(X, y, w, kinds, say),
        ],
        refute=lambda w, b=None: _refute(optimum, free, w, b, say),
        steps=[
            _kinds_step(alpha, kinds, say),
            normal_step(X, y, alpha, say),
            _offset_step(optimum, free[0], say),
        ],
        solved_picture=slack_picture(X, y, w, b, say, ringed=list(np.flatnonzero(support))),
    )


def _optimum(dice: Dice, y: np.ndarray) -> tuple | None:
    """X, y, w, b, α and C that meet the KKT conditions. Points 0 and 1 are the free ones."""
    count = 1 if y[0] == y[1] else 2
    bounded = [dice.choice(["inside", "inside", "boundary", "wrong"]) for _ in range(count)]
    if (
        drawn := points_in_places(dice, y, ["edge", "edge", *bounded, *["clear"] * (3 - count)])
    ) is None:
        return None
    X, w, b = drawn
    # The multipliers a * first + C * second meet the equality constraint. Stationarity sets a, C.
    first = np.array([1, -1, 0, 0, 0] if count == 1 else [1, 1, 0, 0, 0])
    second = np.array([0, 1, 1, 0, 0] if count == 1 else [0, 0, 1, 1, 0])
    u, v = exact(np.array([first, second]) * y @ X.astype(int))
    if not (area := _cross(u, v)):
        return None
    a, C = _cross(w, v) / area, _cross(u, w) / area
    if not (0 < a < C and lcm(a.denominator, C.denominator) <= 20):
        return None
    order = dice.shuffled(range(5))
    return X[order], exact(y)[order], w, b, (a * exact(first) + C * exact(second))[order], C


def _cross(u: np.ndarray, v: np.ndarray) -> Fraction:
    return u[0] * v[1] - u[1] * v[0]


def _rows(kinds: tuple[str, ...], kind: str) -> list[int]:
    return [i for i, each in enumerate(kinds) if each == kind]


def _offset_part(X: np.ndarray, y: np.ndarray, w: np.ndarray, kinds: tuple, say: Say) -> Numeric:
    each, free, bounded = y - X @ w, _rows(kinds, "free"), _rows(kinds, "bounded")
    b = each[free[0]]
    off_edge = say(
        "This would put a bounded support vector on its edge. Take $b$ from a free one.",
        "Così un vettore di supporto vincolato starebbe sul bordo del margine. Ricava $b$ da uno "
        "libero.",
    )
    mean = say(
        "This is the mean over all the support vectors. Only the free ones give $b$.",
        "Questa è la media su tutti i vettori di supporto. Solo quelli liberi danno $b$.",
    )
    sign = say(
        r"Check the sign: $f(x) = \langle w, x \rangle + b$.",
        r"Controlla il segno: $f(x) = \langle w, x \rangle + b$.",
    )
    slips = [Slip(each[i], off_edge) for i in bounded]
    slips += [Slip(each[free + bounded].mean(), mean), Slip(-b, sign)]

    def follows(kinds: tuple, w: np.ndarray) -> list[float]:
        offsets = [(y - X @ w)[rows] for rows in (free, _rows(kinds, "free")) if rows]
        return [value for group in offsets for value in (*group, group.mean())]

    return Numeric("b", say("Offset $b$", "Termine $b$"), b, slips=slips, follows=follows)


def _kinds_step(alpha: np.ndarray, kinds: tuple, say: Say) -> Step:
    prompt = say(
        r"""**The kinds.** Compare each multiplier with $0$ and $C$. A support vector has
        $\alpha_i > 0$. It is free if $\alpha_i < C$, and bounded if $\alpha_i = C$.""",
        r"""**I tipi.** Confronta ogni moltiplicatore con $0$ e con $C$. Un vettore di supporto ha
        $\alpha_i > 0$. È libero se $\alpha_i < C$, vincolato se $\alpha_i = C$.""",
    )
    compared = {"zero": "", "free": " < C", "bounded": " = C"}
    lines = [
        rf"- $\alpha_{i} = {tex(a)}{compared[kind]}$: {say(*KINDS[kind]).lower()}."
        for i, (a, kind) in enumerate(zip(alpha, kinds, strict=True), 1)
    ]
    return Step(prompt, "kinds", ["\n".join(lines)])


def _offset_step(optimum: tuple, row: int, say: Say) -> Step:
    """`row` is that of a free support vector."""
    (X, y, w, b, alpha, _), k = optimum, row + 1
    inner = rf"\langle w, x_{k} \rangle"
    prompt = say(
        f"""**The offset $b$.** Only a free support vector is sure to lie on its edge of the band,
        where the score equals the label. Take $x_{k}$, and solve ${inner} + b = y_{k}$.""",
        f"""**Il termine $b$.** Solo un vettore di supporto libero sta certamente sul bordo del
        margine, dove la funzione di decisione è uguale all'etichetta. Prendi $x_{k}$ e risolvi
        ${inner} + b = y_{k}$.""",
    )
    working = [
        chain(inner, products(w, X[row]), f"{tex(w @ X[row])} ,"),
        chain("b", f"y_{k} - {inner}", f"{tex(y[row])} - {factor(w @ X[row])} = {tex(b)} ."),
        say(
            """As a check, the KKT conditions hold: the functional margin is $1$ at each free
            support vector, at most $1$ at each bounded one, and at least $1$ elsewhere.""",
            """Come verifica, valgono le condizioni KKT: il margine funzionale è $1$ nei vettori di
            supporto liberi, al più $1$ in quelli vincolati e almeno $1$ altrove.""",
        ),
        table({"$i$": range(1, 6), r"$\alpha_i$": alpha, "$y_i f(x_i)$": y * (X @ w + b)}),
    ]
    return Step(prompt, "b", working)


def _refute(
    optimum: tuple, free: list[int], w: np.ndarray, b: float | None, say: Say
) -> Refutation:
    """A free support vector that is off its edge or, if there is none, the failed stationarity."""
    X, y, best = (each.astype(float) for each in optimum[:3])
    if b is None:
        k = free[0]
        b = y[k] - w @ X[k]
        text, pictures = _refute(optimum, free, w, b, say)
        start = say(
            f"To put the free support vector $x_{k + 1}$ on its edge, your $w$ needs "
            f"$b = {decimal(b)}$.",
            f"Con il tuo $w$, il vettore di supporto libero $x_{k + 1}$ sta sul bordo dal lato "
            f"della sua classe solo se $b = {decimal(b)}$.",
        )
        return Refutation(f"{start} {text}", pictures)
    margins = y * (X @ w + b)
    i = max(free, key=lambda row: abs(margins[row] - 1))
    yours = plot(say("Your band", "Il tuo margine"), X, y, line=(w, b), band=True, ringed=[i])
    if abs(margins[i] - 1) < 1e-3 and not np.allclose(w, best):
        text = say(
            r"Stationarity fails: your $w$ is not $\sum_i \alpha_i y_i x_i$.",
            r"Non vale la stazionarietà: il tuo $w$ non è $\sum_i \alpha_i y_i x_i$.",
        )
    else:
        value = rf"$y_{i + 1} f(x_{i + 1}) = {decimal(margins[i])} \ne 1$"
        text = say(
            f"The support vector $x_{i + 1}$ is free, so it must lie on its edge. But your "
            f"answer gives {value}.",
            f"Il vettore di supporto $x_{i + 1}$ è libero, quindi deve stare sul bordo del "
            f"margine, dal lato della sua classe. Ma la tua risposta dà {value}.",
        )
    return Refutation(text, [yours] if w.any() else [])


PROBLEMS = [soft_margin_dual]
