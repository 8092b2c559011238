"""What the problems share that measure a given hyperplane against some points."""

from typing import Any

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import Say, chain, factor, products, tex
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Step

NORMALS = [(3, 4), (4, 3), (3, 4), (4, 3), (1, 1), (2, 2), (1, 2), (2, 1), (1, 3), (3, 1)]


def separated_points(dice: Dice, n: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, Any]:
    """Points on both sides of a line, at different distances from it."""
    w = np.array(dice.choice(NORMALS)) * [dice.sign(), dice.sign()]
    b = dice.sign() * dice.integer(1, 6)
    grid = np.indices((10, 10)).reshape(2, -1).T - 4
    X, y = [], dice.shuffled([-1, -1, 1, 1, dice.sign()][:n])
    scores = grid @ w + b
    free = (4 * scores**2 >= w @ w) & (abs(scores) <= 24)
    for label in y:
        if not len(rows := np.flatnonzero(free & (label * scores > 0))):
            return separated_points(dice, n)
        k = dice.choice(rows)
        X.append(grid[k])
        free &= (abs(scores) != abs(scores[k])) & (abs(grid - grid[k]).max(axis=1) > 1)
    return exact(X), exact(y), exact(w), b


def scores_step(say: Say, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: Any) -> Step:
    f = X @ w + b
    prompt = say(
        r"**The scores.** Compute $f(x_i) = \langle w, x_i \rangle + b$ for each point.",
        r"""**I valori della funzione di decisione.** Calcola $f(x_i) = \langle w, x_i \rangle + b$
        per ogni punto.""",
    )
    offset = say("Add $b$, with its sign.", "Aggiungi $b$, con il suo segno.")
    labels = say(
        "A score has no label in it. Do not multiply by $y_i$.",
        "Qui non serve l'etichetta: non moltiplicare per $y_i$.",
    )
    asks = Numeric(
        "scores",
        say("Scores", "Valori della funzione di decisione"),
        f,
        boxes=[f"$f(x_{k})$" for k in range(1, len(X) + 1)],
        slips=[Slip(f - b, offset), Slip(f - 2 * b, offset), Slip(y * f, labels)],
    )
    working = [
        chain(f"f(x_{k})", f"{products(w, x)} + {factor(b)}", tex(w @ x + b))
        for k, x in enumerate(X, 1)
    ]
    return Step(prompt, asks, working)


def quotient(top: Any, bottom: Any) -> str:
    """A division, and then its result if that is written in another way."""
    fraction = rf"{'-' if top < 0 else ''}\frac{{{tex(abs(top))}}}{{{tex(bottom)}}}"
    return " = ".join(dict.fromkeys([fraction, tex(top / bottom)]))


def distance_picture(
    caption: str, X: np.ndarray, y: np.ndarray, line: tuple, rows: list[int]
) -> Panel:
    """These rows are ringed, and joined to the line."""
    w, b = line
    feet = [(x, x - (w @ x + b) / (w @ w) * w) for x in X[rows]]
    return plot(caption, X, y, line=line, ringed=rows, segments=feet)
