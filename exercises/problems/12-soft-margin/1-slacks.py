"""Find the slacks of a classifier, and its objective."""

from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np
from placed_points import PLACES, points_in_places, slack_picture

from linclass_course.problems.bands.questions import scores_step
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.writing import (
    Say,
    chain,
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


def slacks(dice: Dice, say: Say) -> Draft | None:
    where = dice.shuffled(["clear", "inside", "wrong", *dice.shuffled(PLACES)[:2]])
    y = exact(dice.shuffled([1, 1, -1, -1, dice.sign()]))
    if (drawn := points_in_places(dice, y, where)) is None:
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
        solved_picture=slack_picture(X, y, w, b, say),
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


PROBLEMS = [slacks]
