"""Pen-and-paper problems for lesson 9."""

from fractions import Fraction
from math import ceil

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, norm, sqrt
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import Say, chain, decimal, points_table, tex
from linclass_course.problems.parts import Count, Numeric, Slip, point_options
from linclass_course.problems.problem import Draft
from linclass_course.problems.reading.precision import NEGLIGIBLE

NORMALS = [(3, 4), (4, 3), (1, 1), (1, 2), (2, 1), (1, 3), (3, 1)]
MANY_FEATURES = [20, 30, 40, 50, 64, 80, 100, 200, 300, 500]


def capacity_bound(dice: Dice, say: Say) -> Draft | None:
    X, y, w, b, c = _around_a_centre(dice)
    squares, scores, length = ((X - c) ** 2).sum(axis=1), X @ w + b, norm(w)
    far, near, distances = int(squares.argmax()), int(abs(scores).argmin()), abs(scores) / length
    R, gamma = sqrt(squares[far]), distances[near]
    ratio = squares[far] / gamma**2
    # A whole ratio would round up to the next number if R were rounded on the way.
    # Below 3, forgetting to square it can look like forgetting to round it up.
    if ratio.denominator == 1 or ratio < 3:
        return None
    margin_slips = _margin_slips(say, distances, y, length)
    if len({slip.value for slip in margin_slips}) < len(margin_slips):
        return None  # One of two mistakes would get the other's reason.
    is_d_smaller = dice.integer(1, 3) == 1
    d = dice.integer(3, ceil(ratio) - 1) if is_d_smaller else dice.choice(MANY_FEATURES)
    bound = min(ceil(ratio), d) + 1

    def bounds(radius: float, margin: float) -> list[float]:
        if radius <= 0 or margin <= 0:
            return []
        return [min(ceil(round((radius / margin) ** 2, 9)), d) + 1]

    if is_d_smaller:
        moral = say(
            "With so few features, this margin does not lower the bound.",
            "Con così poche feature, questo margine non abbassa la maggiorazione.",
        )
    else:
        moral = say(
            "The margin limits the capacity, and more features would not raise this bound.",
            "Il margine limita la capacità: con più feature la maggiorazione resterebbe la stessa.",
        )
    return Draft(
        title=say("Margin and capacity", "Margine e capacità"),
        given={"X": X, "y": y, "w": w, "b": b, "c": c, "d": d},
        statement=[
            say(
                rf"""The line $f(x) = \langle w, x \rangle + b = 0$, with $w = {tex(w)}$ and
                $b = {tex(b)}$, separates these points.""",
                rf"""La retta $f(x) = \langle w, x \rangle + b = 0$, con $w = {tex(w)}$ e
                $b = {tex(b)}$, separa questi punti.""",
            ),
            points_table(X, y),
            say(
                rf"""Find the radius $R$ of the smallest ball with the centre $c = {tex(c)}$ that
                holds all the points. You may leave it as a square root. Then find the line's
                geometric margin $\gamma$.""",
                rf"""Trova il raggio $R$ della più piccola sfera di centro $c = {tex(c)}$ che
                contiene tutti i punti: puoi lasciare la radice indicata. Poi calcola il margine
                geometrico $\gamma$ della retta.""",
            ),
            say(
                rf"""Now suppose that other data have $d = {d}$ features, and lie in a ball of the
                same radius $R$. What is the VC dimension of all hyperplanes in that space? And
                for those with a margin of at least $\gamma$, how large can it be at most, by
                Vapnik's bound?""",
                rf"""Supponi ora che altri dati abbiano $d = {d}$ feature e stiano in una sfera
                dello stesso raggio $R$. Qual è la dimensione VC della famiglia di tutti gli
                iperpiani di quello spazio? E per quelli con margine almeno $\gamma$, quanto può
                valere al massimo, secondo la maggiorazione di Vapnik?""",
            ),
        ],
        parts=[
            Numeric(
                "radius",
                say("Radius $R$", "Raggio $R$"),
                R,
                slips=_radius_slips(say, X, c),
                points=2,
            ),
            Numeric(
                "margin",
                say(r"Margin $\gamma$", r"Margine $\gamma$"),
                gamma,
                slips=margin_slips,
                points=2,
            ),
            Count(
                "vc",
                say("VC dimension of all hyperplanes", "Dimensione VC di tutti gli iperpiani"),
                d + 1,
                slips=_dimension_slips(say, d),
            ),
            Count(
                "bound",
                say("Vapnik's bound", "Maggiorazione di Vapnik"),
                bound,
                slips=_bound_slips(say, ratio, d),
                follows=bounds,
            ),
        ],
        solution=[
            points_table(X, y, {r"$\Vert x_i - c \Vert^2$": squares, "$f(x_i)$": scores}),
            say(
                "**The radius** is the largest distance from the centre:",
                "**Il raggio** è la massima distanza dal centro:",
            )
            + rf" $R = \|x_{far + 1} - c\| = {tex(R)}$.",
            say(
                rf"""**The margin** is the distance from the line to the nearest point, which has
                the smallest $|f(x_i)|$. As $\|w\| = {tex(length)}$,""",
                rf"""**Il margine** è la distanza dalla retta del punto più vicino, quello con
                $|f(x_i)|$ minimo. Poiché $\|w\| = {tex(length)}$,""",
            ),
            rf"$$\gamma = \frac{{|f(x_{near + 1})|}}{{\|w\|}} = "
            rf"\frac{{{tex(abs(scores[near]))}}}{{{tex(length)}}} = {tex(gamma)} .$$",
            say(
                "**All hyperplanes** have the VC dimension",
                "**La famiglia di tutti gli iperpiani** ha dimensione VC",
            )
            + f" $d + 1 = {d + 1}$.",
            say(
                rf"""**With the margin,** round up the ratio
                $R^2 / \gamma^2 = {tex(squares[far])} / {tex(gamma**2)}$, and compare it with $d$.
                The VC dimension $h$ then satisfies""",
                rf"""**Con il margine,** arrotonda per eccesso il rapporto
                $R^2 / \gamma^2 = {tex(squares[far])} / {tex(gamma**2)}$ e confrontalo con $d$.
                Per la dimensione VC $h$ vale allora""",
            ),
            r"$$\begin{aligned} h &\le \min \left( \left\lceil \frac{R^2}{\gamma^2} \right\rceil ,"
            rf" d \right) + 1 \\ &= \min({ceil(ratio)}, {d}) + 1 = {bound} . \end{{aligned}}$$",
            moral,
        ],
        solved_picture=plot(
            say(
                "The radius R, from c, and a band that reaches γ to each side",
                "Il raggio R, a partire da c, e il margine γ da ciascun lato della retta",
            ),
            [*X, c],
            [*y, 0],
            [*point_options(4).values(), "c"],
            line=(w / abs(scores[near]), b / abs(scores[near])),
            band=True,
            ringed=[near],
            segments=[(c, X[far])],
        ),
    )


def _around_a_centre(dice: Dice) -> tuple[np.ndarray, np.ndarray, np.ndarray, int, np.ndarray]:
    """Four points near c, and a separator (w, b) with ‖w‖ = 5 and a margin of 2 or 3."""
    w = np.array(dice.choice([(3, 4), (4, 3)])) * [dice.sign(), dice.sign()]
    c = np.array([dice.integer(-2, 2), dice.integer(-2, 2)])
    b, least = dice.integer(-4, 4) - int(w @ c), 5 * dice.integer(2, 3)
    grid = c + np.indices((11, 11)).reshape(2, -1).T - 5
    y, near = np.array(dice.shuffled([-1, -1, 1, 1])), dice.integer(0, 3)
    points: list[list[int]] = []
    for k, label in enumerate(y):
        margins = label * (grid @ w + b)
        allowed = grid[margins == least if k == near else margins > least].tolist()
        points.append(dice.choice(point for point in allowed if point not in points))
    return exact(points), exact(y), exact(w), b, exact(c)


def _radius_slips(say: Say, X: np.ndarray, c: np.ndarray) -> list[Slip]:
    squares = ((X - c) ** 2).sum(axis=1)
    root = say("That is $R^2$. Take its root.", "Questo è $R^2$. Estrai la radice.")
    every = say(
        "The ball must hold every point, so take the one furthest from $c$.",
        "La sfera deve contenere tutti i punti, quindi prendi il più lontano da $c$.",
    )
    centre = say(
        "Measure from the centre $c$, not from the origin.",
        "Misura le distanze dal centro $c$, non dall'origine.",
    )
    slips = [Slip(max(squares), root), Slip(sqrt(min(squares)), every)]
    if c.any():
        slips.append(Slip(sqrt(max((X * X).sum(axis=1))), centre))
    return slips


def _margin_slips(say: Say, distances: np.ndarray, y: np.ndarray, length: Fraction) -> list[Slip]:
    divide = say(
        r"That is $|f(x)|$. To get a distance, divide it by $\|w\|$.",
        r"Questo è $|f(x)|$. Per avere una distanza, dividilo per $\|w\|$.",
    )
    root = say(r"Divide by $\|w\|$, not by $\|w\|^2$.", r"Dividi per $\|w\|$, non per $\|w\|^2$.")
    nearest = say(
        "That is the distance of the furthest point. The margin is that of the nearest.",
        "Questa è la distanza del punto più lontano. Il margine è quella del più vicino.",
    )
    width = say(
        "That is the band's width, $d_+ + d_-$. The margin is the smaller of the two distances.",
        "Questa è l'ampiezza della zona verde, $d_+ + d_-$. Il margine è la minore delle due "
        "distanze.",
    )
    return [
        Slip(min(distances) * length, divide),
        Slip(min(distances) / length, root),
        Slip(max(distances), nearest),
        Slip(min(distances[y > 0]) + min(distances[y < 0]), width),
    ]


def _dimension_slips(say: Say, d: int) -> list[Slip]:
    more = say(
        "Hyperplanes with an offset $b$ can shatter more than $d$ points.",
        "Con il termine $b$, esistono più di $d$ punti separabili per ogni possibile "
        "etichettatura.",
    )
    fewer = say(
        "No set of $d + 2$ points is shattered.",
        "Su $d + 2$ punti c'è sempre un'etichettatura che nessun iperpiano realizza.",
    )
    return [Slip(d, more), Slip(d + 2, fewer)]


def _bound_slips(say: Say, ratio: Fraction, d: int) -> list[Slip]:
    """Which mistakes show depends on which term is the minimum."""
    if d < ratio:
        smaller = say(
            "A margin cannot raise the capacity. Here $d$ is below the ratio: take the minimum.",
            "Il margine non può aumentare la capacità. Qui $d$ è minore del rapporto: prendi il "
            "minimo.",
        )
        one = say("Add $1$ to the minimum.", "Al minimo va aggiunto $1$.")
        return [Slip(ceil(ratio) + 1, smaller), Slip(d, one)]
    smaller = say(
        r"That holds without a margin. Here $R^2 / \gamma^2$ is below $d$: take the minimum.",
        r"Questo vale senza margine. Qui $R^2 / \gamma^2$ è minore di $d$: prendi il minimo.",
    )
    one = say(
        r"Check two steps: round $R^2 / \gamma^2$ up, and then add $1$.",
        r"Controlla due passaggi: arrotonda $R^2 / \gamma^2$ per eccesso, poi aggiungi $1$.",
    )
    square = say(r"Square the ratio $R / \gamma$.", r"Il rapporto $R / \gamma$ va al quadrato.")
    return [
        Slip(d + 1, smaller),
        Slip(ceil(ratio), one),
        Slip(ceil(float(sqrt(ratio))) + 1, square),
    ]


def radius_margin(dice: Dice, say: Say) -> Draft:
    X, y, v = _separated(dice)
    squares, products, d = (X * X).sum(axis=1), y * (X @ v), dice.integer(3, 30)
    far, near, length = int(squares.argmax()), int(products.argmin()), norm(v)
    R, gamma = sqrt(squares[far]), products[near] / length
    ratio = squares[far] / (gamma * gamma)
    root = say("That is $R^2$. Take its root.", "Questo è $R^2$. Estrai la radice.")
    unit = say(r"Use the unit vector $u$, not $v$.", r"Usa il vettore unitario $u$, non $v$.")
    every = say(
        "The hypothesis must hold for every point, so take the smallest margin.",
        "L'ipotesi deve valere per ogni punto, quindi prendi il margine più piccolo.",
    )
    square = say(r"Square both $R$ and $\gamma$.", r"Eleva al quadrato sia $R$ sia $\gamma$.")
    offset = say(
        "This perceptron has no offset $b$, so nothing is added to $R^2$.",
        "Questo percettrone non ha il termine $b$, quindi a $R^2$ non si aggiunge nulla.",
    )

    def bounds(radius: float, margin: float) -> list[float]:
        """Mistakes are whole, so a bound may be rounded down. The right one is whole already."""
        theirs = (radius / margin) ** 2
        may_round = abs(theirs / ratio - 1) > 4 * NEGLIGIBLE
        values = [theirs, theirs // 1] if may_round else [theirs]
        return [each for each in values if each]

    return Draft(
        title=say("Radius, margin and mistakes", "Raggio, margine ed errori"),
        given={"X": X, "y": y, "v": v, "d": d},
        statement=[
            say(
                r"""The perceptron without the offset $b$ starts at $w = 0$, and adds $y_i x_i$ to
                $w$ at each mistake, that is, whenever $y_i \langle w, x_i \rangle \le 0$.
                Novikoff's theorem bounds its number of mistakes. It supposes that $\|x_i\| \le R$
                for all $i$, and that some unit vector $u$ has
                $y_i \langle u, x_i \rangle \ge \gamma > 0$ for all $i$.""",
                r"""Il percettrone senza il termine $b$ parte da $w = 0$ e somma $y_i x_i$ a $w$ a
                ogni errore, cioè quando $y_i \langle w, x_i \rangle \le 0$. Il teorema di Novikoff
                fornisce una maggiorazione del numero dei suoi errori. Le ipotesi sono che valga
                $\|x_i\| \le R$ per ogni $i$ e che esista un vettore unitario $u$ con
                $y_i \langle u, x_i \rangle \ge \gamma > 0$ per ogni $i$.""",
            ),
            say(
                rf"""Take $u = v / \|v\|$, with $v = {tex(v)}$. For these points and this $u$, find
                the smallest such $R$, the largest such $\gamma$, and the bound that they give.""",
                rf"""Prendi $u = v / \|v\|$, con $v = {tex(v)}$. Per questi punti e questo $u$,
                trova il minimo $R$ e il massimo $\gamma$ possibili, poi la maggiorazione che ne
                deriva.""",
            ),
            points_table(X, y),
            say(
                f"""Last, what is the VC dimension $h$ of all hyperplanes, with an offset $b$, in a
                space of $d = {d}$ features?""",
                f"""Infine, qual è la dimensione VC $h$ della famiglia degli iperpiani (con il
                termine $b$) in uno spazio di $d = {d}$ feature?""",
            ),
        ],
        parts=[
            Numeric("radius", say("Radius $R$", "Raggio $R$"), R, slips=[Slip(squares[far], root)]),
            Numeric(
                "margin",
                say(r"Margin $\gamma$", r"Margine $\gamma$"),
                gamma,
                slips=[Slip(products[near], unit), Slip(max(products) / length, every)],
                points=2,
            ),
            Numeric(
                "bound",
                say("Bound on the mistakes", "Maggiorazione del numero di errori"),
                ratio,
                slips=[Slip(R / gamma, square), Slip(ratio + ratio / squares[far], offset)],
                follows=bounds,
                # Rounded parts may give 8.9 for 9, which the student then rounds down.
                rough=lambda radius, margin: [round((radius / margin) ** 2, 9) // 1],
            ),
            Count(
                "vc",
                say("VC dimension $h$", "Dimensione VC $h$"),
                d + 1,
                slips=_dimension_slips(say, d),
            ),
        ],
        refute=lambda radius, margin: _refute(say, X, y * (X @ v) / float(length), radius, margin),
        solution=[
            points_table(
                X, y, {r"$\Vert x_i \Vert^2$": squares, r"$y_i \langle v, x_i \rangle$": products}
            ),
            say(
                "**The radius** is the largest distance from the origin:",
                "**Il raggio** è la massima distanza dall'origine:",
            )
            + rf" $R = \|x_{far + 1}\| = {tex(R)}$.",
            say(
                rf"**The margin** is set by $x_{near + 1}$. As $\|v\| = {tex(length)}$,",
                rf"**Il margine** minimo si ha in $x_{near + 1}$. Poiché $\|v\| = {tex(length)}$,",
            ),
            chain(
                r"\gamma",
                rf"\frac{{y_{near + 1} \langle v, x_{near + 1} \rangle}}{{\|v\|}} = {tex(gamma)} .",
            ),
            say(
                """**The bound.** In whatever order and however often it meets the points, the
                perceptron makes $M$ mistakes, with""",
                """**La maggiorazione.** Qualunque siano l'ordine dei punti e il numero di epoche,
                il percettrone commette $M$ errori, con""",
            ),
            rf"$$M \le \frac{{R^2}}{{\gamma^2}} = {tex(squares[far])} \cdot "
            rf"{tex(1 / (gamma * gamma))} = {tex(ratio)} .$$",
            say("**The VC dimension** is", "**La dimensione VC** è") + f" $h = d + 1 = {d + 1}$.",
        ],
        solved_picture=plot(
            say(
                "The radius R, and a band that reaches γ to each side",
                "Il raggio R e la zona verde, che si estende di γ da ciascun lato",
            ),
            [*X, (0, 0)],
            [*y, 0],
            [*point_options(4).values(), ""],
            line=(v / products[near], 0),
            band=True,
            ringed=[near],
            segments=[((0, 0), X[far])],
        ),
    )


def _separated(dice: Dice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Four points that v separates. Their bound is whole, so that nobody need round it."""
    v = np.array(dice.choice(NORMALS)) * [dice.sign(), dice.sign()]
    grid = np.indices((9, 9)).reshape(2, -1).T - 4
    y = np.array(dice.shuffled([-1, -1, 1, 1]))
    sides = {label: grid[label * grid @ v > 0].tolist() for label in (-1, 1)}
    while True:
        X = np.array([dice.choice(sides[label]) for label in y])
        ratio, rest = divmod(max((X * X).sum(axis=1)) * (v @ v), min(y * (X @ v)) ** 2)
        if not rest and ratio <= 100 and len(set(map(tuple, X))) == 4:
            return exact(X), exact(y), exact(v)


def _refute(say: Say, X: np.ndarray, margins: np.ndarray, R: float, gamma: float) -> Refutation:
    """Speaks of whichever of R and γ is further from its right value."""
    norms = np.linalg.norm(X.astype(float), axis=1)
    if abs(R / max(norms) - 1) > abs(gamma / min(margins) - 1):
        name, fails, k = "$R$", max(norms) > R, norms.argmax() + 1
        fact = rf"$\|x_{k}\| \approx {decimal(max(norms))}$"
        best = say("is not the smallest: the largest norm", "non è il minimo: la norma massima")
    else:
        name, fails, k = r"$\gamma$", gamma > min(margins), margins.argmin() + 1
        fact = rf"$y_{k} \langle u, x_{k} \rangle \approx {decimal(min(margins))}$"
        best = say("is not the largest: the least margin", "non è il massimo: il margine minimo")
    if fails:
        return Refutation(
            say(
                f"With your {name} the hypothesis fails at $x_{k}$, because {fact}.",
                f"Con il tuo {name} l'ipotesi non vale in $x_{k}$, perché {fact}.",
            )
        )
    return Refutation(say(f"Your {name} {best} is {fact}.", f"Il tuo {name} {best} è {fact}."))


PROBLEMS = [capacity_bound, radius_margin]
