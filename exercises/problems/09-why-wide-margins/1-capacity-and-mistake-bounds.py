"""Bound the VC dimension, and the perceptron's mistakes, by a radius and a margin."""

from fractions import Fraction
from math import ceil
from typing import Any

import numpy as np

from linclass_course.problems.bands.questions import scores_step
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, norm, sqrt
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    decimal,
    factor,
    points_table,
    products,
    table,
    tex,
)
from linclass_course.problems.parts import Count, Numeric, Slip, point_options
from linclass_course.problems.problem import Draft, Step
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
        steps=[
            *_radius_steps(X, c, say),
            scores_step(X, w, b, say),
            _distance_step(scores, w, say),
            _dimension_step(d, say),
            _ratio_step(squares[far], gamma, say),
            _vapnik_step(ratio, d, say),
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
    slips = [Slip(max(squares), root), Slip(sqrt(min(squares)), every)]
    if c.any():
        slips.append(Slip(sqrt(max((X * X).sum(axis=1))), _from_the_centre(say)))
    return slips


def _from_the_centre(say: Say) -> str:
    return say(
        "Measure from the centre $c$, not from the origin.",
        "Misura le distanze dal centro $c$, non dall'origine.",
    )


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
    return [
        Slip(d + 1, smaller),
        Slip(ceil(ratio), one),
        Slip(ceil(float(sqrt(ratio))) + 1, _square_the_ratio(say)),
    ]


def _square_the_ratio(say: Say) -> str:
    return say(r"Square the ratio $R / \gamma$.", r"Il rapporto $R / \gamma$ va al quadrato.")


def _radius_steps(X: np.ndarray, c: np.ndarray | None, say: Say) -> list[Step]:
    """The squared distances from c, or from the origin if there is no c, and then the radius."""
    arm, arms = ("x_i", X) if c is None else ("x_i - c", X - c)
    centre = say("the origin", "dall'origine") if c is None else say("the centre", "dal centro")
    names, squares = [arm.replace("i", i) for i in "1234"], (arms * arms).sum(axis=1)
    far = int(squares.argmax())
    distances = say(
        rf"""**The squared distances.** For each point, compute $\|{arm}\|^2$, its squared distance
        from {centre}: square the two coordinates of ${arm}$, and add them.""",
        rf"""**Le distanze al quadrato.** Per ogni punto calcola $\|{arm}\|^2$, il quadrato della
        distanza {centre}: eleva al quadrato le due coordinate di ${arm}$ e sommale.""",
    )
    radius = say(
        "**The radius.** It must reach the furthest point, so take the root of the largest value.",
        "**Il raggio.** Deve arrivare al punto più lontano: estrai la radice del valore massimo.",
    )
    asks = Numeric(
        "squares",
        say("Squared distances", "Distanze al quadrato"),
        squares,
        boxes=[rf"$\|{name}\|^2$" for name in names],
        slips=[] if c is None else [Slip((X * X).sum(axis=1), _from_the_centre(say))],
    )
    lines = [
        rf"$$\|{name}\|^2 = {_squares(each)} = {tex(square)}$$"
        for name, each, square in zip(names, arms, squares, strict=True)
    ]
    R = _simplified(rf"\sqrt{{{tex(squares[far])}}}", sqrt(squares[far]))
    furthest = rf"$$R = \|{names[far]}\| = {R} .$$"
    return [Step(distances, asks, lines), Step(radius, "radius", [furthest])]


def _simplified(written: str, value: Any) -> str:
    """As in "√8 = 2√2", unless what is written is already the simplest form of the value."""
    return written if written == tex(value) else f"{written} = {tex(value)}"


def _distance_step(scores: np.ndarray, w: np.ndarray, say: Say) -> Step:
    near, length = int(abs(scores).argmin()), norm(w)
    least = abs(scores[near])
    prompt = say(
        r"""**The margin.** A point's distance from the line is $|f(x_i)| / \|w\|$. Find it for
        the nearest point.""",
        r"""**Il margine.** La distanza di un punto dalla retta è $|f(x_i)| / \|w\|$. Calcolala per
        il punto più vicino.""",
    )
    norm_of_w = rf"$\|w\| = \sqrt{{{_squares(w)}}} = {tex(length)}$"
    working = [
        say(
            f"The smallest $|f(x_i)|$ is at $x_{near + 1}$. As {norm_of_w},",
            f"Il minimo di $|f(x_i)|$ si ha in $x_{near + 1}$. Poiché {norm_of_w},",
        ),
        rf"$$\gamma = \frac{{|f(x_{near + 1})|}}{{\|w\|}} = "
        rf"\frac{{{tex(least)}}}{{{tex(length)}}} = {tex(least / length)} .$$",
    ]
    return Step(prompt, "margin", working)


def _squares(v: np.ndarray) -> str:
    """The squared norm of a vector of whole numbers, written out."""
    return " + ".join(f"{factor(each)}^2" for each in v)


def _dimension_step(d: int, say: Say) -> Step:
    prompt = say(
        """**The VC dimension.** This is the size of the largest set that can be shattered. For
        all hyperplanes, it equals the number of parameters in $w$ and $b$. Count them, for $d$
        features.""",
        """**La dimensione VC.** È il massimo numero di punti separabili per ogni possibile
        etichettatura. Per la famiglia di tutti gli iperpiani coincide con il numero dei parametri
        in $w$ e $b$. Contali, con $d$ feature.""",
    )
    working = say(
        f"""There are $d$ entries in $w$, and $b$ is one more: $d + 1 = {d + 1}$. Some set of this
        size is shattered, and no larger set is.""",
        f"""Alle $d$ componenti di $w$ si aggiunge $b$: $d + 1 = {d + 1}$. Esiste un insieme di
        questa cardinalità su cui si realizza ogni etichettatura, ma non uno più grande.""",
    )
    return Step(prompt, "vc", [working])


def _ratio_step(square: Fraction, gamma: Fraction, say: Say) -> Step:
    """`square` is R²."""
    ratio = square / gamma**2
    prompt = say(
        r"""**The ratio.** Vapnik's bound uses $\lceil R^2 / \gamma^2 \rceil$. Compute
        $R^2 / \gamma^2$, and round it up to a whole number.""",
        r"""**Il rapporto.** Nella maggiorazione di Vapnik compare $\lceil R^2 / \gamma^2 \rceil$.
        Calcola $R^2 / \gamma^2$ e arrotondalo per eccesso a un numero intero.""",
    )
    up = say("Round up, not down.", "Arrotonda per eccesso, non per difetto.")
    asks = Count(
        "ratio",
        r"$\lceil R^2 / \gamma^2 \rceil$",
        ceil(ratio),
        slips=[Slip(ceil(ratio) - 1, up), Slip(ceil(float(sqrt(ratio))), _square_the_ratio(say))],
    )
    working = (
        rf"$$\left\lceil \frac{{R^2}}{{\gamma^2}} \right\rceil = \left\lceil "
        rf"\frac{{{tex(square)}}}{{{tex(gamma**2)}}} \right\rceil = {ceil(ratio)} .$$"
    )
    return Step(prompt, asks, [working])


def _vapnik_step(ratio: Fraction, d: int, say: Say) -> Step:
    formula = r"$h \le \min(\lceil R^2 / \gamma^2 \rceil, d) + 1$"
    prompt = say(
        rf"""**The bound.** The hyperplanes with a margin of at least $\gamma$ have a VC dimension
        {formula}. Compute the right-hand side.""",
        rf"""**La maggiorazione.** Gli iperpiani con margine almeno $\gamma$ hanno dimensione VC
        {formula}. Calcola il secondo membro.""",
    )
    if d < ratio:
        moral = say(
            "With so few features, this margin does not lower the bound.",
            "Con così poche feature, questo margine non abbassa la maggiorazione.",
        )
    else:
        moral = say(
            "The margin limits the capacity, and more features would not raise this bound.",
            "Il margine limita la capacità: con più feature la maggiorazione resterebbe la stessa.",
        )
    working = rf"$$h \le \min({ceil(ratio)}, {d}) + 1 = {min(ceil(ratio), d) + 1} .$$"
    return Step(prompt, "bound", [working, moral])


def radius_margin(dice: Dice, say: Say) -> Draft:
    X, y, v = _separated(dice)
    squares, inner, d = (X * X).sum(axis=1), y * (X @ v), dice.integer(3, 30)
    far, near, length = int(squares.argmax()), int(inner.argmin()), norm(v)
    R, gamma = sqrt(squares[far]), inner[near] / length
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
                slips=[Slip(inner[near], unit), Slip(max(inner) / length, every)],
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
        refute=lambda radius=None, margin=None: _refute(
            say, X, inner / float(length), radius, margin
        ),
        steps=[
            *_radius_steps(X, None, say),
            _products_step(X, y, v, say),
            _unit_margin_step(inner, v, say),
            _mistakes_step(squares[far], gamma, say),
            _dimension_step(d, say),
        ],
        solved_picture=plot(
            say(
                "The radius R, and a band that reaches γ to each side",
                "Il raggio R e la zona verde, che si estende di γ da ciascun lato",
            ),
            [*X, (0, 0)],
            [*y, 0],
            [*point_options(4).values(), ""],
            line=(v / inner[near], 0),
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


def _products_step(X: np.ndarray, y: np.ndarray, v: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"""**The inner products.** It is easier to work with $v$ than with $u$, and to divide
        later. Compute $y_i \langle v, x_i \rangle$ for each point.""",
        r"""**I prodotti interni.** Conviene lavorare con $v$ anziché con $u$ e dividere dopo.
        Calcola $y_i \langle v, x_i \rangle$ per ogni punto.""",
    )
    labels = say(
        "Multiply each inner product by the point's label.",
        "Moltiplica ogni prodotto interno per l'etichetta del punto.",
    )
    rows, inner = range(1, 5), y * (X @ v)
    asks = Numeric(
        "products",
        say("Label times inner product", "Etichetta per prodotto interno"),
        inner,
        boxes=[rf"$y_{i} \langle v, x_{i} \rangle$" for i in rows],
        slips=[Slip(X @ v, labels)],
    )
    columns = {
        "$i$": rows,
        "$y_i$": y,
        r"$\langle v, x_i \rangle$": [f"${products(v, x)}$" for x in X],
        r"$y_i \langle v, x_i \rangle$": inner,
    }
    return Step(prompt, asks, [table(columns)])


def _unit_margin_step(inner: np.ndarray, v: np.ndarray, say: Say) -> Step:
    """`inner` has each yᵢ ⟨v, xᵢ⟩."""
    k, length = int(inner.argmin()) + 1, norm(v)
    prompt = say(
        r"""**The margin.** Dividing these values by $\|v\|$ gives $y_i \langle u, x_i \rangle$.
        Find the largest $\gamma$ that is not above any of the results.""",
        r"""**Il margine.** Dividendo i valori per $\|v\|$ ottieni $y_i \langle u, x_i \rangle$.
        Trova il massimo $\gamma$ che non supera nessuno dei risultati.""",
    )
    quotient = _simplified(rf"\frac{{{tex(min(inner))}}}{{{tex(length)}}}", min(inner) / length)
    norm_of_v = rf"$\|v\| = \sqrt{{{_squares(v)}}} = {tex(length)}$"
    working = [
        say(
            f"The smallest value is at $x_{k}$. As {norm_of_v},",
            f"Il valore minimo si ha in $x_{k}$. Poiché {norm_of_v},",
        ),
        chain(
            r"\gamma",
            rf"\frac{{y_{k} \langle v, x_{k} \rangle}}{{\|v\|}}",
            f"{quotient} .",
        ),
    ]
    return Step(prompt, "margin", working)


def _mistakes_step(square: Fraction, gamma: Any, say: Say) -> Step:
    """`square` is R²."""
    prompt = say(
        r"""**The bound.** In whatever order and however often it meets the points, the perceptron
        makes $M \le R^2 / \gamma^2$ mistakes. Compute this bound.""",
        r"""**La maggiorazione.** Qualunque siano l'ordine dei punti e il numero di epoche, il
        percettrone commette $M \le R^2 / \gamma^2$ errori. Calcola questa maggiorazione.""",
    )
    squared = rf"$R^2 = {tex(square)}$", rf"$\gamma^2 = {tex(gamma * gamma)}$"
    working = [
        say(f"As {' and '.join(squared)},", f"Poiché {' e '.join(squared)},"),
        rf"$$M \le \frac{{R^2}}{{\gamma^2}} = {tex(square)} \cdot {tex(1 / (gamma * gamma))} = "
        rf"{tex(square / (gamma * gamma))} .$$",
    ]
    return Step(prompt, "bound", working)


def _refute(
    say: Say, X: np.ndarray, margins: np.ndarray, R: float | None, gamma: float | None
) -> Refutation:
    """Speaks of whichever of R and γ is further from its right value. A blank counts as right."""
    norms = np.linalg.norm(X.astype(float), axis=1)
    R, gamma = max(norms) if R is None else R, min(margins) if gamma is None else gamma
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
