"""Pen-and-paper problems for lesson 3."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from linclass.panels import Panel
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
    table,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, OneOf, Slip, Subset, point_options
from linclass_course.problems.problem import Draft

# The points are not x₁, x₂, … here, because f is written out in the coordinates x₁ and x₂.
NAMES = [f"P{index}" for index in "₁₂₃₄₅"]
NORMALS = [(1, 0), (0, 1), (1, 1), (1, 1), (1, 2), (2, 1)]


def separable(dice: Dice, say: Say) -> Draft:
    y = dice.sign() * np.array(dice.shuffled([1, 1, 1, -1, -1]))
    is_separable = dice.choice([True, True, True, False, False])
    X, proof, solved_picture = (_hulls_apart if is_separable else _hulls_meeting)(dice, say, y)
    w, b = _failing_line(dice, X, y)
    X, y = exact(X), exact(y)
    f = X @ w + b
    wrong = _numbers(y * f < 0)
    labels = say(
        "These are the values of $f$. Multiply each by its label.",
        "Questi sono i valori di $f$. Moltiplica ciascuno per la sua etichetta.",
    )
    constant = say(
        "Add the constant term of $f$ before you multiply by the label.",
        "Somma il termine costante di $f$ prima di moltiplicare per l'etichetta.",
    )
    predicted = say(
        "These points get the class $-1$. That is a mistake only if the label is $+1$.",
        "Questi sono i punti assegnati alla classe $-1$. È un errore solo se l'etichetta è $+1$.",
    )
    correct = say(
        "These are the points that are classified correctly: their product is positive.",
        "Questi sono i punti classificati correttamente: il loro prodotto è positivo.",
    )
    another = say(
        "This line fails, but another may work. Draw the two convex hulls: do they meet?",
        "Questa retta sbaglia, ma un'altra può funzionare. Disegna i due inviluppi convessi: "
        "si intersecano?",
    )
    meet = say(
        "Draw the two convex hulls. If they share even one point, no line separates the classes.",
        "Disegna i due inviluppi convessi. Basta un punto in comune perché nessuna retta separi "
        "le classi.",
    )
    listed = f" {say('and', 'e')} ".join(f"$P_{k}$" for k in wrong)
    return Draft(
        title=say("Can a line separate them?", "Esiste una retta che li separa?"),
        given={"X": X, "y": y, "w": w, "b": b},
        statement=[
            say(
                "A classifier gives the point $x = (x_1, x_2)$ the class $+1$ if $f(x) > 0$, and "
                "$-1$ otherwise, where",
                "Un classificatore assegna al punto $x = (x_1, x_2)$ la classe $+1$ se $f(x) > 0$, "
                "altrimenti la classe $-1$, con",
            ),
            f"$$f(x) = {terms([*w, b], ['x_1', 'x_2', ''])} .$$",
            say(
                """Each point $P_i$ of this training set has the label $y_i$. Compute the products
                $y_i f(P_i)$, and find the points that are misclassified. Is the training set
                linearly separable?""",
                """Ogni punto $P_i$ di questo training set ha etichetta $y_i$. Calcola i prodotti
                $y_i f(P_i)$ e trova i punti classificati in modo errato. Il training set è
                linearmente separabile?""",
            ),
            table({"$i$": range(1, 6), "$P_i$": X, "$y_i$": [f"${int(c):+}$" for c in y]}),
        ],
        picture=plot(say("Triangles are +1, circles −1", "Triangoli: +1; cerchi: −1"), X, y, NAMES),
        parts=[
            Numeric(
                "products",
                say("Label times $f$", "Prodotti fra etichetta e $f$"),
                y * f,
                boxes=[f"$y_{k} f(P_{k})$" for k in range(1, 6)],
                slips=[Slip(f, labels), Slip(y * (f - b), constant)],
                points=3,
            ),
            Subset(
                "misclassified",
                say("Misclassified points", "Punti classificati in modo errato"),
                wrong,
                dict(enumerate(NAMES, 1)),
                slips=[Slip(_numbers(f < 0), predicted), Slip(_numbers(y * f > 0), correct)],
                follows=lambda products: [_numbers(products < 0), _numbers(products <= 0)],
            ),
            OneOf(
                "separable",
                say("Linearly separable?", "Linearmente separabile?"),
                "yes" if is_separable else "no",
                {"yes": say("Yes", "Sì"), "no": "No"},
                slips=[Slip("no", another) if is_separable else Slip("yes", meet)],
                points=2,
            ),
        ],
        solution=[
            say(
                "**The products.** Put each point into $f$, and multiply by its label:",
                "**I prodotti.** Calcoliamo $f$ in ogni punto e moltiplichiamo per l'etichetta:",
            ),
            _products_table("f", X, y, w, b),
            say(
                f"""**The mistakes.** A negative product means the wrong class, so $f$ misclassifies
                {listed}. This rules out one line, and says nothing about the others.""",
                f"""**Gli errori.** Un prodotto negativo indica che la classe assegnata è errata,
                quindi $f$ sbaglia su {listed}. Questo esclude una sola retta, non tutte.""",
            ),
            *proof,
        ],
        solved_picture=solved_picture,
    )


def perceptron_steps(dice: Dice, say: Say) -> Draft:
    X, y, met, rows = _one_pass(dice, meets_a_zero=dice.choice([False, True]))
    w, b = y[rows] @ X[rows], sum(y[rows])
    signed = say(
        "These are the products $y_i s_i$. The score has no label in it.",
        "Questi sono i prodotti $y_i s_i$. Il valore richiesto non va moltiplicato per "
        "l'etichetta.",
    )
    offset = say(
        "Add the current $b$ to each score.",
        "Aggiungi a ogni prodotto interno il valore corrente di $b$.",
    )
    zero = say(
        "A score of exactly $0$ causes an update too.",
        "Anche un valore uguale a $0$ provoca un aggiornamento.",
    )
    label = say(
        "An update adds a positive point to $w$, and subtracts a negative one.",
        "Un aggiornamento somma a $w$ un punto positivo e sottrae un punto negativo.",
    )
    step = say("Each update adds $y_i$ to $b$.", "Ogni aggiornamento somma $y_i$ a $b$.")
    offsets = exact([sum(y[i] for i in rows if i < k) for k in range(4)])
    strict = tuple(i + 1 for i in rows if met[i])

    score_slips, w_slips = [Slip(met - offsets, offset)], [Slip(-w, label)]
    if any(met[y < 0]):
        score_slips.append(Slip(y * met, signed))
    if min(y[rows]) < 0:
        w_slips.append(Slip(sum(X[rows]), label))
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
        parts=[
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
        ],
        solution=[
            *_working(say, X, y, rows),
            say(
                f"The pass ends with $w = {tex(w)}$ and $b = {tex(b)}$.",
                f"Alla fine si ha $w = {tex(w)}$ e $b = {tex(b)}$.",
            ),
        ],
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


def _hulls_apart(dice: Dice, say: Say, y: np.ndarray) -> tuple[np.ndarray, list[str], Panel]:
    """Points on their own sides of a line, with the proof that it separates, and its picture."""
    w, b = np.array(dice.choice(NORMALS)) * [dice.sign(), dice.sign()], dice.integer(-1, 1)
    grid = np.indices((7, 7)).reshape(2, -1).T - 3
    sides = {label: grid[label * (grid @ w + b) > 0] for label in (-1, 1)}
    while not _is_clear(X := np.array([dice.choice(sides[label]) for label in y]), y):
        pass
    proof = [
        say(
            """**Separability.** The two convex hulls do not meet, so some line passes between
            them. The plot suggests the line on which this function is zero:""",
            """**La separabilità.** I due inviluppi convessi non si intersecano, quindi c'è una
            retta che passa tra i due. Il grafico suggerisce quella su cui si annulla""",
        ),
        f"$$g(x) = {terms([*exact(w), b], ['x_1', 'x_2', ''])} .$$",
        _products_table("g", exact(X), exact(y), exact(w), b),
        say(
            "Every product is positive, so the training set is linearly separable.",
            "Tutti i prodotti sono positivi, quindi il training set è linearmente separabile.",
        ),
    ]
    caption = say(
        "The two convex hulls, and the line g(x) = 0 between them",
        "I due inviluppi convessi, separati dalla retta g(x) = 0",
    )
    return X, proof, plot(caption, X, y, NAMES, line=(w, b), segments=_hull_sides(X, y))


def _hulls_meeting(dice: Dice, say: Say, y: np.ndarray) -> tuple[np.ndarray, list[str], Panel]:
    """Points with a mean in both hulls, with the proof that no line separates, and its picture."""
    pair, triple = (dice.shuffled(np.flatnonzero(y == c).tolist()) for c in (-sum(y), sum(y)))
    is_crossing = dice.choice([True, False])
    ours, theirs = (pair, triple[:2]) if is_crossing else (pair[:1], triple)
    while True:
        X = np.array([[dice.integer(-3, 3), dice.integer(-3, 3)] for _ in y])
        # The last of their points makes the two means equal.
        X[theirs[-1]] = len(theirs) * X[ours].mean(axis=0) - X[theirs[:-1]].sum(axis=0)
        if _is_clear(X, y):
            break
    M, sides = exact(X[ours].sum(axis=0)) / len(ours), _hull_sides(X, y)
    first, second = (" + ".join(f"P_{i + 1}" for i in sorted(rows)) for rows in (ours, theirs))
    if is_crossing:
        why = say(
            "A segment of one class crosses a segment of the other, at the midpoint $M$ of both:",
            "Un segmento di una classe incrocia un segmento dell'altra in $M$, punto medio di "
            "entrambi:",
        )
        mean = chain("M", rf"\frac{{{first}}}{{2}}", rf"\frac{{{second}}}{{2}}", f"{tex(M)} .")
        points = [*X, M], [*y, 0], [*NAMES, "M"]
    else:
        why = say(
            f"The point ${first}$ is inside the other class's triangle: it is the corners' mean,",
            f"Il punto ${first}$ è interno al triangolo dell'altra classe: è la media dei vertici,",
        )
        mean = chain(first, rf"\frac{{{second}}}{{3}}", f"{tex(M)} .")
        points = [*X], [*y], NAMES
    proof = [
        f"{say('**Separability.**', '**La separabilità.**')} {why}",
        mean,
        say(
            "This point is in both convex hulls, so the training set is not linearly separable.",
            "Questo punto appartiene a entrambi gli inviluppi convessi, quindi il training set "
            "non è linearmente separabile.",
        ),
    ]
    caption = say(
        "The ringed point is in both convex hulls",
        "Il punto cerchiato appartiene a entrambi gli inviluppi convessi",
    )
    return X, proof, plot(caption, *points, ringed=[5] if is_crossing else ours, segments=sides)


def _is_clear(X: np.ndarray, y: np.ndarray) -> bool:
    """Whether the plot can be read by eye: small and spaced, with no three points in a line."""

    def doubled_area(p: np.ndarray, q: np.ndarray, r: np.ndarray) -> int:
        return abs((q - p) @ ((r - p)[::-1] * [1, -1]))

    return bool(
        abs(X).max() <= 3
        and doubled_area(*X[y == sum(y)]) >= 6
        and all(abs(p - q).sum() > 1 for p, q in combinations(X, 2))
        and all(doubled_area(*corners) > 1 for corners in combinations(X, 3))
    )


def _hull_sides(X: np.ndarray, y: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    return [ends for label in (-1, 1) for ends in combinations(X[y == label], 2)]


def _failing_line(dice: Dice, X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, int]:
    """It has points on both sides and none on it, and misclassifies one or two."""
    while True:
        w = np.array([dice.sign() * dice.integer(1, 3), dice.sign() * dice.integer(1, 2)])
        b = dice.sign() * dice.integer(1, 4)
        f = X @ w + b
        # A student who forgets b must still find a point to tick.
        fails = sum(y * f < 0) in (1, 2) and min(y * (f - b)) < 0
        if fails and f.all() and min(f) < 0 < max(f):
            return exact(w), b


def _numbers(chosen: np.ndarray) -> tuple[int, ...]:
    """Of the chosen points, counting from 1."""
    return tuple(k for k, is_chosen in enumerate(chosen, 1) if is_chosen)


def _products_table(name: str, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: int) -> str:
    sums = [[*(w * x)[w != 0], *([b] if b else [])] for x in X]
    values = [
        f"${name}(P_{k}) = {' = '.join(dict.fromkeys([terms(each), tex(sum(each))]))}$"
        for k, each in enumerate(sums, 1)
    ]
    return table({f"${name}(P_i)$": values, f"$y_i {name}(P_i)$": y * (X @ w + b)})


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


def _working(say: Say, X: np.ndarray, y: np.ndarray, rows: list[int]) -> list[str]:
    lines, w, b = [], exact([0, 0]), 0
    for i, (x, label) in enumerate(zip(X, y, strict=True)):
        k, score = i + 1, w @ x + b
        test = f"y_{k} s_{k} = {tex(label * score)}"
        lines += [
            say(f"**The point $x_{k}$.**", f"**Il punto $x_{k}$.**"),
            chain(f"s_{k}", f"{products(w, x)} + {factor(b)}", f"{tex(score)} ."),
        ]
        if i not in rows:
            lines.append(
                say(f"As ${test} > 0$, nothing changes.", f"Poiché ${test} > 0$, non cambia nulla.")
            )
            continue
        lines += [
            say(rf"As ${test} \le 0$, we update:", rf"Poiché ${test} \le 0$, aggiorniamo:"),
            chain("w", f"{tex(w)} {'+' if label > 0 else '-'} {tex(x)}", f"{tex(w + label * x)} ,"),
            f"$$b = {terms([b, label])} = {tex(b + label)} .$$",
        ]
        w, b = w + label * x, b + label
    return lines


PROBLEMS = [separable, perceptron_steps]
