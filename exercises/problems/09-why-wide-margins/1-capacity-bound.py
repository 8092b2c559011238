"""Bound the VC dimension by a radius and a margin."""

from fractions import Fraction
from math import ceil

import numpy as np
from radius_and_dimension import (
    dimension_slips,
    dimension_step,
    from_the_centre,
    radius_steps,
)

from linclass_course.problems.bands.questions import scores_step
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, norm, sqrt
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import Say, points_table, sum_of_squares, tex
from linclass_course.problems.parts import Count, Numeric, Slip, point_options
from linclass_course.problems.problem import Draft, Step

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
                same radius $R$. What is the VC dimension of all hyperplanes in that space? What
                is Vapnik's bound on the VC dimension of those with a margin of at least
                $\gamma$?""",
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
                slips=dimension_slips(say, d),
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
            *radius_steps(X, c, say),
            scores_step(X, w, b, say),
            _distance_step(scores, w, say),
            dimension_step(d, say),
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
        slips.append(Slip(sqrt(max((X * X).sum(axis=1))), from_the_centre(say)))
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


def _distance_step(scores: np.ndarray, w: np.ndarray, say: Say) -> Step:
    near, length = int(abs(scores).argmin()), norm(w)
    least = abs(scores[near])
    prompt = say(
        r"""**The margin.** A point's distance from the line is $|f(x_i)| / \|w\|$. Find it for
        the nearest point.""",
        r"""**Il margine.** La distanza di un punto dalla retta è $|f(x_i)| / \|w\|$. Calcolala per
        il punto più vicino.""",
    )
    norm_of_w = rf"$\|w\| = \sqrt{{{sum_of_squares(w)}}} = {tex(length)}$"
    working = [
        say(
            f"The smallest $|f(x_i)|$ is at $x_{near + 1}$. As {norm_of_w},",
            f"Il minimo di $|f(x_i)|$ si ha in $x_{near + 1}$. Poiché {norm_of_w},",
        ),
        rf"$$\gamma = \frac{{|f(x_{near + 1})|}}{{\|w\|}} = "
        rf"\frac{{{tex(least)}}}{{{tex(length)}}} = {tex(least / length)} .$$",
    ]
    return Step(prompt, "margin", working)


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


PROBLEMS = [capacity_bound]
