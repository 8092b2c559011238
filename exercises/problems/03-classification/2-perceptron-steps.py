"""Make one pass of the perceptron through four points."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    factor,
    numbered,
    points_table,
    products,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, Part, Slip, Subset, point_options
from linclass_course.problems.problem import Draft, Step


def perceptron_steps(dice: Dice, say: Say) -> Draft:
    X, y, met, rows = _one_pass(dice, meets_a_zero=dice.choice([False, True]))
    w, b = y[rows] @ X[rows], sum(y[rows])
    return Draft(
        title=say("One pass of the perceptron", "Un'epoca del percettrone"),
        given={"X": X, "y": y},
        statement=[
            say(
                r"""Start the perceptron at $w = (0, 0)$ and $b = 0$, and make one pass through
                these points, in order. At each point compute the score
                $s_i = \langle w, x_i \rangle + b$, with the $w$ and $b$ that you have on reaching
                it. If $y_i s_i \le 0$, update: add $y_i x_i$ to $w$, and $y_i$ to $b$.""",
                r"""Partendo da $w = (0, 0)$ e $b = 0$, esegui un'epoca del percettrone: esamina
                questi punti una sola volta, nell'ordine. Per ogni punto calcola la funzione di
                decisione $s_i = \langle w, x_i \rangle + b$, con i valori di $w$ e $b$ di quel
                momento. Se $y_i s_i \le 0$, aggiorna: somma $y_i x_i$ a $w$ e $y_i$ a $b$.""",
            ),
            points_table(X, y),
        ],
        parts=_parts(say, X, y, met, rows),
        steps=_steps(say, X, y, met, rows),
        solved_picture=plot(
            say(
                "The line after one pass. The ringed points caused updates",
                "La retta al termine dell'epoca. I punti cerchiati hanno provocato un "
                "aggiornamento",
            ),
            X,
            y,
            line=(w, b),
            ringed=rows,
        ),
    )


def _reminders(say: Say) -> tuple[str, str, str, str]:
    """For slips in the score's offset, at a score of zero, in the update of w and in that of b."""
    return (
        say(
            "Add the current $b$ to each score.",
            "Aggiungi a ogni prodotto interno il valore corrente di $b$.",
        ),
        say(
            "A score of exactly $0$ causes an update too.",
            "Anche un valore uguale a $0$ provoca un aggiornamento.",
        ),
        say(
            "An update adds a positive point to $w$, and subtracts a negative one.",
            "Un aggiornamento somma a $w$ un punto positivo e sottrae un punto negativo.",
        ),
        say("Each update adds $y_i$ to $b$.", "Ogni aggiornamento somma $y_i$ a $b$."),
    )


def _parts(say: Say, X: np.ndarray, y: np.ndarray, met: np.ndarray, rows: list[int]) -> list[Part]:
    w, b = y[rows] @ X[rows], sum(y[rows])
    signed = say(
        "These are the products $y_i s_i$. The score has no label in it.",
        "Questi sono i prodotti $y_i s_i$. Il valore richiesto non va moltiplicato per "
        "l'etichetta.",
    )
    offset, zero, label, step = _reminders(say)
    offsets = exact([sum(y[i] for i in rows if i < k) for k in range(4)])
    strict = tuple(i + 1 for i in rows if met[i])

    score_slips, w_slips = [Slip(met - offsets, offset)], [Slip(-w, label)]
    if any(met[y < 0]):
        score_slips.append(Slip(y * met, signed))
    if min(y[rows]) < 0:
        w_slips.append(Slip(sum(X[rows]), label))
    return [
        Numeric(
            "scores",
            say("Scores", "Valori della funzione di decisione"),
            met,
            boxes=numbered("s", 4),
            slips=score_slips,
            points=4,
        ),
        Subset(
            "updates",
            say("Points that cause an update", "Punti che provocano un aggiornamento"),
            tuple(i + 1 for i in rows),
            point_options(4),
            slips=[
                Slip(each, zero) for each in (strict, (1, *strict)) if 0 < len(each) < len(rows)
            ],
            follows=lambda scores: [np.flatnonzero(y * scores <= 0) + 1],
        ),
        Numeric(
            "w",
            say("$w$ after the pass", "$w$ alla fine"),
            w,
            boxes=numbered("w", 2),
            slips=w_slips,
            follows=lambda scores, updates: [end[:2] for end in _ends(X, y, scores, updates)],
        ),
        Numeric(
            "b",
            say("$b$ after the pass", "$b$ alla fine"),
            b,
            slips=[Slip(each, step) for each in (-b, len(rows)) if each != b],
            follows=lambda scores, updates, w: [end[2] for end in _ends(X, y, scores, updates)],
        ),
    ]


def _steps(say: Say, X: np.ndarray, y: np.ndarray, met: np.ndarray, rows: list[int]) -> list[Step]:
    """The first three points have a step each. The problem's own parts then add the fourth."""
    steps, w, b = [], exact([0, 0]), 0
    for i in range(3):
        steps.append(_point_step(say, i + 1, X[i], y[i], w, b))
        if i in rows:
            w, b = w + y[i] * X[i], b + y[i]
    scores = ", ".join(f"$s_{k} = {tex(score)}$" for k, score in enumerate(met, 1))
    tests = ", ".join(f"$y_{k} s_{k} = {tex(each)}$" for k, each in enumerate(y * met, 1))
    updates = ", ".join(f"$x_{i + 1}$" for i in rows)
    return [
        *steps,
        Step(
            say(
                """**The scores.** Compute $s_4$ with the $w$ and $b$ that you have now. Give it
                with the three scores that you have already found.""",
                """**I valori della funzione di decisione.** Calcola $s_4$ con i valori correnti di
                $w$ e $b$. Riportalo insieme ai tre che hai già trovato.""",
            ),
            "scores",
            [_score(4, X[3], w, b), say(f"So the scores are {scores}.", f"Quindi si ha {scores}.")],
        ),
        Step(
            say(
                r"""**The updates.** Find all the points with $y_i s_i \le 0$. Test $x_4$ too.""",
                r"""**Gli aggiornamenti.** Trova tutti i punti per cui $y_i s_i \le 0$. Controlla
                anche $x_4$.""",
            ),
            "updates",
            [
                say(
                    f"The products are {tests}. So these points cause an update: {updates}.",
                    f"I prodotti sono {tests}. Quindi si aggiorna nei punti {updates}.",
                )
            ],
        ),
        *_final_steps(say, X[rows], y[rows]),
    ]


def _point_step(say: Say, k: int, x: np.ndarray, label: Any, w: np.ndarray, b: Any) -> Step:
    """Point k, reached with this w and b."""
    if k == 1:
        prompt = say(
            r"""**The point $x_1$.** Compute $s_1 = \langle w, x_1 \rangle + b$ with the starting
            values. If $y_1 s_1 \le 0$, add $y_1 x_1$ to $w$ and $y_1$ to $b$. Give $s_1$, and the
            $w$ and $b$ that you have after this point.""",
            r"""**Il punto $x_1$.** Calcola $s_1 = \langle w, x_1 \rangle + b$ con i valori
            iniziali. Se $y_1 s_1 \le 0$, somma $y_1 x_1$ a $w$ e $y_1$ a $b$. Scrivi $s_1$ e i
            valori di $w$ e $b$ dopo questo punto.""",
        )
    else:
        prompt = say(
            rf"""**The point $x_{k}$.** Compute $s_{k}$ with the $w$ and $b$ that you have now.
            Update them only if $y_{k} s_{k} \le 0$.""",
            rf"""**Il punto $x_{k}$.** Calcola $s_{k}$ con i valori correnti di $w$ e $b$.
            Aggiornali solo se $y_{k} s_{k} \le 0$.""",
        )
    margin = label * (w @ x + b)
    test = f"y_{k} s_{k} = {tex(margin)}"
    if margin > 0:
        same = f"$w = {tex(w)}$ {say('and', 'e')} $b = {tex(b)}$"
        outcome = [say(f"As ${test} > 0$, keep {same}.", f"Poiché ${test} > 0$, restano {same}.")]
    else:
        outcome = [
            say(rf"As ${test} \le 0$, update:", rf"Poiché ${test} \le 0$, si aggiorna:"),
            chain("w", f"{tex(w)} {'+' if label > 0 else '-'} {tex(x)}", f"{tex(w + label * x)} ,"),
            f"$$b = {terms([b, label])} = {tex(b + label)} .$$",
        ]
    return Step(prompt, _point_part(say, k, x, label, w, b), [_score(k, x, w, b), *outcome])


def _point_part(say: Say, k: int, x: np.ndarray, label: Any, w: np.ndarray, b: Any) -> Numeric:
    offset, zero, signed, step = _reminders(say)
    test = say(
        rf"Look at the sign of $y_{k} s_{k}$: update exactly when $y_{k} s_{k} \le 0$.",
        rf"Guarda il segno di $y_{k} s_{k}$: si aggiorna se e solo se $y_{k} s_{k} \le 0$.",
    )
    score = w @ x + b
    kept, updated = [*w, b], [*(w + label * x), b + label]

    def entry(score: Any) -> list:
        return [score, *(updated if label * score <= 0 else kept)]

    slips = [Slip(entry(score - b), offset)]
    if label * score > 0:
        slips.append(Slip([score, *updated], test))
    else:
        slips += [
            Slip([score, *kept], test if score else zero),
            Slip([score, *(w - label * x), b + label], signed),
            Slip([score, *(w - label * x), b - label], signed),
            Slip([score, *(w + label * x), b - label], step),
            Slip([score, *(w + label * x), b], step),
        ]
    return Numeric(
        f"point_{k}",
        say(f"The score, and $w$ and $b$ after $x_{k}$", f"$s_{k}$, poi $w$ e $b$ dopo $x_{k}$"),
        entry(score),
        boxes=[f"$s_{k}$", *numbered("w", 2), "$b$"],
        slips=slips,
    )


def _final_steps(say: Say, X: np.ndarray, y: np.ndarray) -> list[Step]:
    """X and y hold only the points that caused an update."""
    return [
        Step(
            say(
                """**The final $w$.** It started at zero, so add up $y_i x_i$ over the points that
                caused an update.""",
                """**Il $w$ finale.** All'inizio era nullo, quindi somma i vettori $y_i x_i$ dei
                punti che hanno provocato un aggiornamento.""",
            ),
            "w",
            [chain("w", terms(y, [tex(x) for x in X]), f"{tex(y @ X)} .")],
        ),
        Step(
            say(
                "**The final $b$.** Add up the labels $y_i$ of the same points.",
                "**Il termine $b$ finale.** Somma le etichette $y_i$ degli stessi punti.",
            ),
            "b",
            [f"$$b = {terms(y)} = {tex(sum(y))} .$$"],
        ),
    ]


def _score(k: int, x: np.ndarray, w: np.ndarray, b: Any) -> str:
    return chain(f"s_{k}", f"{products(w, x)} + {factor(b)}", f"{tex(w @ x + b)} .")


def _one_pass(dice: Dice, meets_a_zero: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray, list]:
    """Points, labels, the scores that the perceptron meets, and the rows at which it updates."""
    while True:
        X = np.array([[dice.integer(-3, 3), dice.integer(-3, 3)] for _ in range(4)])
        y = np.array(dice.shuffled([-1, -1, 1, 1]))
        w, b, scores = np.zeros(2, int), 0, []
        rows: list[int] = []
        for i in range(4):
            scores.append(w @ X[i] + b)
            if y[i] * scores[i] <= 0:
                w, b, rows = w + y[i] * X[i], b + y[i], [*rows, i]
        are_apart = len({(0, 0), *map(tuple, X)}) == 5
        # A student who updates at every point must not reach w = 0, or zeros would earn a point.
        is_telling = len(rows) in (2, 3) and w.any() and (y @ X).any()
        if are_apart and is_telling and (0 in scores[1:]) == meets_a_zero:
            return exact(X), exact(y), exact(scores), rows


def _ends(X: np.ndarray, y: np.ndarray, scores: np.ndarray, updates: Sequence[int]) -> list:
    """(w₁, w₂, b) after these updates, and after any faulty ones that explain wrong scores."""
    longer, labels = np.c_[X, [1] * 4].astype(float), y.astype(float)[:, None]
    made = np.isin([1, 2, 3, 4], updates)[:, None]
    right = made * labels * longer

    def explains(moves: np.ndarray) -> bool:
        return np.array_equal(((moves.cumsum(axis=0) - moves) * longer).sum(axis=1), scores)

    if explains(right):
        return [right.sum(axis=0)]
    # A wrong rule at every update, or one update with the wrong sign or one wrong number.
    rules = product([labels, -labels, made], [labels, -labels, made, 0 * labels])
    faulty = [made * longer * np.c_[on_w, on_w, on_b] for on_w, on_b in rules]
    errors = [size * axis for size in range(-6, 7) for axis in np.eye(3)]
    for k in np.flatnonzero(made):
        for error in (*errors, right[k] * [-2, -2, 0], -2 * right[k]):
            faulty.append(right + np.outer(np.eye(4)[k], error))
    return [moves.sum(axis=0) for moves in (right, *filter(explains, faulty))]


PROBLEMS = [perceptron_steps]
