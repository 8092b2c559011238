"""Find the slacks of a classifier, and a soft margin from its multipliers."""

from fractions import Fraction
from itertools import product
from math import lcm
from typing import Any

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.bands.questions import normal_part, normal_step, scores_step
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
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import rough_sums

GRID = np.array(list(product(range(-2, 7), repeat=2)))
NORMALS = [(1, 1), (1, 1), (1, 2), (2, 1), (1, 0), (0, 1)]

# Where a point lies, by its functional margin, in words short enough for a phone.
PLACES = {
    "clear": ("Own side, outside the band", "Lato giusto, fuori dal margine"),
    "edge": ("On its own edge", "Lato giusto, sul bordo"),
    "inside": ("Own side, inside the band", "Lato giusto, dentro il margine"),
    "boundary": ("On the boundary", "Sull'iperpiano"),
    "wrong": ("On the wrong side", "Dal lato sbagliato"),
}
KINDS = {
    "zero": ("Not a support vector", "Non è di supporto"),
    "free": ("Free support vector", "Di supporto, libero"),
    "bounded": ("Bounded support vector", "Di supporto, vincolato"),
}


def slacks(dice: Dice, say: Say) -> Draft | None:
    where = dice.shuffled(["clear", "inside", "wrong", *dice.shuffled(PLACES)[:2]])
    y = exact(dice.shuffled([1, 1, -1, -1, dice.sign()]))
    if (drawn := _points(dice, y, where)) is None:
        return None
    X, w, b = drawn
    C = dice.choice(exact([2, 3, 4, 5, 10, "1/2", "1/4"]))
    margins = y * (X @ w + b)
    xi = np.maximum(0, 1 - margins)
    places = {key: say(*words) for key, words in PLACES.items()}
    return Draft(
        title=say("Slacks and the objective", "Variabili di slack e funzione obiettivo"),
        given={"X": X, "y": y, "w": w, "b": b, "C": C},
        statement=[
            say(
                rf"""A classifier has $w = {tex(w)}$ and $b = {tex(b)}$. Its band lies between the
                lines $f(x) = \pm 1$. Find the smallest slack $\xi_i$ that each point needs, and
                say where the point lies. Then find the soft-margin objective $P$ of this
                classifier, for $C = {tex(C)}$.""",
                rf"""Un classificatore ha $w = {tex(w)}$ e $b = {tex(b)}$. I bordi del margine sono
                le rette $f(x) = \pm 1$. Per ogni punto trova il minimo valore ammissibile della
                variabile di slack $\xi_i$ e indica dove si trova il punto. Poi calcola la funzione
                obiettivo $P$ della SVM soft margin per questo classificatore, con
                $C = {tex(C)}$.""",
            ),
            points_table(X, y),
        ],
        parts=[
            _slacks_part(X, y, w, b, say),
            OneOf(
                "where",
                say("Where each point lies", "Posizione di ogni punto"),
                tuple(where),
                places,
                boxes=numbered("x", 5),
                follows=lambda slacks: product(*map(_places_for, slacks, where)),
            ),
            _objective_part(w, C, xi, say),
        ],
        steps=[
            scores_step(X, w, b, say),
            _slacks_step(margins, xi, say),
            _places_step(margins, say),
            _sums_step(w, xi, say),
            _objective_step(w, C, xi, say),
        ],
        solved_picture=_slack_picture(X, y, w, b, say),
    )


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
        solved_picture=_slack_picture(X, y, w, b, say, ringed=list(np.flatnonzero(support))),
    )


def _place(margin: Any) -> str:
    if margin >= 1:
        return "clear" if margin > 1 else "edge"
    return "inside" if margin > 0 else "wrong" if margin < 0 else "boundary"


def _places_for(slack: float, true_place: str) -> list[str]:
    """A slack of 0 does not say whether a point is on its edge or outside the band."""
    if slack != 0:
        return [_place(1 - slack)]
    return [true_place] if true_place in ("clear", "edge") else ["clear", "edge"]


def _points(dice: Dice, y: np.ndarray, where: list[str]) -> tuple[Any, Any, Fraction] | None:
    """A hyperplane, and a point in each of these places: X, w and b."""
    normal = np.array(dice.choice(NORMALS)) * [dice.sign(), dice.sign()]
    over, offset = dice.choice([2, 2, 3, 4, 5]), -int(normal @ [2, 2]) + dice.integer(-2, 2)
    scores, is_apart, X = (GRID @ normal + offset) / over, np.full(len(GRID), True), []
    for label, place in zip(y, where, strict=True):
        margins = int(label) * scores
        # The signs of the margin, and of its excess over 1, add up to a place's rank.
        rank = 2 - np.sign(margins) - np.sign(margins - 1)
        rows = np.flatnonzero((rank == list(PLACES).index(place)) & (abs(scores) <= 3) & is_apart)
        if not len(rows):
            return None
        X.append(GRID[dice.choice(rows)])
        is_apart &= abs(GRID - X[-1]).sum(axis=1) > 1
    return exact(X), exact(normal) / over, Fraction(offset, over)


def _optimum(dice: Dice, y: np.ndarray) -> tuple | None:
    """X, y, w, b, α and C that meet the KKT conditions. Points 0 and 1 are the free ones."""
    count = 1 if y[0] == y[1] else 2
    bounded = [dice.choice(["inside", "inside", "boundary", "wrong"]) for _ in range(count)]
    if (drawn := _points(dice, y, ["edge", "edge", *bounded, *["clear"] * (3 - count)])) is None:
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


def _slacks_part(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: Fraction, say: Say) -> Numeric:
    scores = X @ w + b
    margins = y * scores
    negative = say(
        "A slack is never negative. A point outside the band, on its own side, has slack $0$.",
        "Lo slack non è mai negativo. Un punto fuori dal margine, dal lato giusto, ha slack $0$.",
    )
    labels = say(
        "The labels are missing: compare $y_i f(x_i)$ with $1$, not the score.",
        "Mancano le etichette: confronta con $1$ il prodotto $y_i f(x_i)$, non il solo valore "
        "della funzione di decisione.",
    )
    boundary = say(
        "Measure a slack from the point's own edge of the band, not from the boundary.",
        "Lo slack non si misura dall'iperpiano, ma dal bordo che corrisponde alla classe del "
        "punto.",
    )
    slips = [
        Slip(1 - margins, negative),
        Slip(np.maximum(0, 1 - scores), labels),
        Slip(np.maximum(0, -margins), boundary),
    ]
    xi, boxes = np.maximum(0, 1 - margins), numbered(r"\xi", 5)
    return Numeric(
        "slacks",
        say("Slacks", "Variabili di slack"),
        xi,
        boxes=boxes,
        slips=slips,
        points=3,
        rough=lambda r: [np.maximum(0, 1 - y * (s + r(b))) for s in rough_sums(r, w, X.T)],
    )


def _objective_part(w: np.ndarray, C: Fraction, xi: np.ndarray, say: Say) -> Numeric:
    half = say(
        r"The first term is $\frac12 \|w\|^2$. Check the half.",
        r"Il primo termine è $\frac12 \|w\|^2$. Controlla il fattore un mezzo.",
    )
    penalty = say("Multiply the total slack by $C$.", "Moltiplica la somma degli slack per $C$.")
    first = say(
        r"This is the penalty alone. Add $\frac12 \|w\|^2$.",
        r"Questa è solo la penalità. Aggiungi $\frac12 \|w\|^2$.",
    )
    total, norm_term = sum(xi), w @ w / 2
    slips = [
        Slip(w @ w + C * total, half),
        Slip(norm_term + total, penalty),
        Slip(C * total, first),
    ]
    return Numeric(
        "P",
        say("Objective $P$", "Funzione obiettivo $P$"),
        norm_term + C * total,
        slips=slips,
        follows=lambda slacks: [norm_term + C * sum(slacks)],
        points=2,
    )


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


def _slacks_step(margins: np.ndarray, xi: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"""**The slacks.** Multiply each score by its label, to get the functional margin
        $y_i f(x_i)$. Then compute the smallest slack, which is the hinge loss
        $\xi_i = \max(0, 1 - y_i f(x_i))$.""",
        r"""**Le variabili di slack.** Moltiplica ogni valore per l'etichetta del punto: ottieni il
        margine funzionale $y_i f(x_i)$. Poi calcola lo slack minimo, cioè la hinge loss
        $\xi_i = \max(0, 1 - y_i f(x_i))$.""",
    )
    columns = {"$y_i f(x_i)$": margins, "$1 - y_i f(x_i)$": 1 - margins, r"$\xi_i$": xi}
    return Step(prompt, "slacks", [table({"$i$": range(1, 6)} | columns)])


def _places_step(margins: np.ndarray, say: Say) -> Step:
    prompt = say(
        """**The positions.** Compare each functional margin with $0$ and $1$. It is negative on
        the wrong side, and $0$ on the boundary. On the point's own side, it is below $1$ inside
        the band, equal to $1$ on the edge, and larger outside.""",
        """**Le posizioni.** Confronta ogni margine funzionale con $0$ e con $1$. È negativo dal
        lato sbagliato e vale $0$ sull'iperpiano. Dal lato giusto è minore di $1$ dentro il
        margine, uguale a $1$ sul bordo e maggiore fuori.""",
    )
    lines = [
        f"- $y_{i} f(x_{i}) = {tex(margin)}$: {say(*PLACES[_place(margin)]).lower()}."
        for i, margin in enumerate(margins, 1)
    ]
    return Step(prompt, "where", ["\n".join(lines)])


def _sums_step(w: np.ndarray, xi: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"""**The two sums.** The objective needs $\|w\|^2 = w_1^2 + w_2^2$ and the total slack
        $\sum_j \xi_j$. Compute both.""",
        r"""**Le due somme.** Per la funzione obiettivo servono $\|w\|^2 = w_1^2 + w_2^2$ e lo slack
        totale $\sum_j \xi_j$. Calcolali entrambi.""",
    )
    half = say(
        r"Give $\|w\|^2$ itself, without the factor $\frac12$.",
        r"Indica $\|w\|^2$ senza il fattore $\frac12$.",
    )
    asks = Numeric(
        "sums",
        say("The two sums", "Le due somme"),
        [w @ w, sum(xi)],
        boxes=[r"$\|w\|^2$", r"$\sum_j \xi_j$"],
        slips=[Slip([w @ w / 2, sum(xi)], half)],
        rough=lambda r: [[r(r(w) ** 2).sum(), r(xi).sum()]],
    )
    working = [
        chain(r"\|w\|^2", products(w, w), f"{tex(w @ w)} ,"),
        chain(r"\sum_j \xi_j", terms(xi[xi > 0]), f"{tex(sum(xi))} ."),
    ]
    return Step(prompt, asks, working)


def _objective_step(w: np.ndarray, C: Fraction, xi: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"**The objective.** Put both sums into $P = \frac12 \|w\|^2 + C \sum_j \xi_j$.",
        r"""**La funzione obiettivo.** Sostituisci le due somme in
        $P = \frac12 \|w\|^2 + C \sum_j \xi_j$.""",
    )
    substituted = products([Fraction(1, 2), C], [w @ w, sum(xi)])
    return Step(prompt, "P", [chain("P", substituted, f"{tex(w @ w / 2 + C * sum(xi))} .")])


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


def _slack_picture(X: Any, y: Any, w: Any, b: Any, say: Say, ringed: Any = ()) -> Panel:
    caption = say(
        "A segment joins each point with slack to its own edge",
        "Un segmento unisce ogni punto con slack positivo al bordo del margine dal lato della sua "
        "classe",
    )
    short = zip(X, y, 1 - y * (X @ w + b), strict=True)
    segments = [(x, x + label * xi / (w @ w) * w) for x, label, xi in short if xi > 0]
    return plot(caption, X, y, line=(w, b), band=True, ringed=ringed, segments=segments)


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


PROBLEMS = [slacks, soft_margin_dual]
