"""Say what happens to a solved hard-margin SVM when a point is removed, added or moved."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import combinations, permutations, product
from typing import NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.bands.points import Band, band
from linclass_course.problems.bands.questions import band_picture
from linclass_course.problems.bands.refutations import refute_band
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, tidy
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    factor,
    numbered,
    points_table,
    products,
    tex,
)
from linclass_course.problems.parts import Numeric, OneOf, Slip, Subset, point_options
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import TWO_PLACES

N = 5  # points before a change
CLEAR = 0.5  # squares from a line, so that the picture shows which side a point is on


class Case(NamedTuple):
    """What a point at a new place does, and the range of its old functional margin."""

    effect: str
    low: float = -np.inf
    high: float = np.inf


CASES = [
    Case("same", low=1),
    Case("widens", low=-1),
    Case("narrows", low=-1, high=1),
    Case("narrows", high=-1),  # Or "beyond the far edge" would always mean "no solution".
    Case("none", high=-1),
]


class Change(NamedTuple):
    """Put the point of a row at a place. The row N is a new point, and no place removes it."""

    row: int
    place: tuple[int, int] | None
    label: int

    @property
    def numbers(self) -> list[int]:
        """The point's number, place and label. A removed point has the label 0."""
        return [self.row + 1, *self.place, self.label] if self.place else [self.row + 1, 0, 0, 0]


class Points(NamedTuple):
    """Labelled points as integers, since a search in fractions is slow."""

    X: np.ndarray
    y: np.ndarray

    def after(self, change: Change) -> "Points":
        rows = list(zip(self.X, self.y, strict=True))
        rows[change.row : change.row + 1] = [(change.place, change.label)] if change.place else []
        return Points(*map(np.array, zip(*rows, strict=True)))

    def rows(self, label: int) -> list[int]:
        return [i for i, each in enumerate(self.y.tolist()) if each == label]

    def squared_distance(self, pair: tuple[int, int]) -> int:
        gap = self.X[pair[0]] - self.X[pair[1]]
        return int(gap @ gap)


def move_a_point(dice: Dice, say: Say) -> Draft | None:
    old = band(dice, N, support=dice.choice([2, 3, 3]))
    for action in dice.shuffled(["remove", "add", "move"]):
        if action == "remove":
            old = _reordered(old)
        if changes := _changes(dice, old, action):
            break
    else:
        return None
    removed, added, moved, last = changes
    new = _band_of_a_pair(_points(old).after(last))
    return Draft(
        title=say("Remove, add or move a point", "Togliere, aggiungere o spostare un punto"),
        given={
            **old._asdict(),
            "changes": [change.numbers for change in changes],
        },
        statement=_statement(old, changes, say),
        picture=_picture(old, changes, say),
        parts=[
            _prediction("remove", old, removed, say),
            _prediction("add", old, added, say),
            _prediction("move", old, moved, say),
            _normal(old, new, say),
            _multipliers(old, new, say),
        ],
        refute=lambda w: refute_band(say, new, w, None),
        steps=[
            _remove_step(old, removed, say),
            _margins_step(old, added, moved, say),
            _add_step(old, added, say),
            _move_step(old, moved, say),
            _pair_step(new, last, say),
            _normal_step(new, say),
            _multipliers_step(new, say),
        ],
        solved_picture=_solved_picture(new, say),
    )


# The changes. Each is kept only if a short argument, which the picture suggests, decides it.


def _reordered(old: Band) -> Band:
    """The point to remove comes last, so that the others keep their numbers without it."""
    easy = [i for i in old.support if _is_easy(old, _points(old), Change(i, None, 0))]
    order = sorted(range(N), key=lambda i: i in easy)
    return old._replace(X=old.X[order], y=old.y[order], alpha=old.alpha[order])


def _changes(dice: Dice, old: Band, action: str) -> list[Change] | None:
    """A removal, an addition and a move to predict, and then the change to solve."""
    points, rows = _points(old), list(range(N))
    low, high = points.X.min(axis=0) - 1, points.X.max(axis=0) + 1
    free = set(product(range(low[0], high[0] + 1), range(low[1], high[1] + 1)))

    def take(s: int, t: int) -> None:
        """Nothing goes next to a point, so that the picture's names stay legible."""
        free.difference_update([(s, t), (s - 1, t), (s + 1, t), (s, t - 1), (s, t + 1)])

    def find(among: list[int], suits: Callable[[Change], bool]) -> Change | None:
        for place in dice.shuffled(sorted(free)):
            row = dice.choice(among)
            change = Change(row, place, dice.sign() if row == N else int(points.y[row]))
            if suits(change):
                take(*place)
                return change
        return None

    def to_predict(among: list[int], cases: list[Case]) -> Change | None:
        searches = (find(among, partial(_is_a, each, old, points)) for each in dice.shuffled(cases))
        return next(filter(None, searches), None)

    for point in points.X.tolist():
        take(*point)
    is_easy = partial(_is_easy, old, points)
    if action == "remove":
        last = next(filter(is_easy, [Change(rows[-1], None, 0)]), None)
    else:
        last = find([N] if action == "add" else rows, is_easy)
    added = last and to_predict([N], [case for case in CASES if case.effect != "widens"])
    moved = added and to_predict(rows, CASES)
    if not (last and added and moved):
        return None
    removed = Change(dice.choice(rows[:-1] if action == "remove" else rows), None, 0)
    return [removed, added, moved, last]


def _is_a(case: Case, old: Band, points: Points, change: Change) -> bool:
    is_there = case.low <= _margin(old, change) < case.high
    return is_there and _effect(old, points, change) == case.effect


def _is_easy(old: Band, points: Points, change: Change) -> bool:
    """Whether the band moves, and the new one has two support vectors and light numbers."""
    after = points.after(change)
    pair = _closest_pair(after)
    if not pair or _effect(old, points, change) == "same":
        return False
    square = after.squared_distance(pair)
    # With a square of 2, w is p - q itself, and nobody would need to scale it.
    return square > 2 and tidy(Fraction(2, square), denominator=20)


def _effect(old: Band, points: Points, change: Change) -> str | None:
    """What happens to the band, or None if that is hard to see."""
    margin = _margin(old, change) if change.place else np.inf
    if margin > 1:  # The old band is still empty. Its multipliers are unique, so each is needed.
        return "widens" if change.row in old.support else "same"
    if margin == 1:
        return None
    after = points.after(change)
    if margin < -1 and _crossing(after):
        return "none"
    if change.row not in old.support:  # All that held the old band is still there.
        return "narrows" if _separating_side(after) else None
    if pair := _closest_pair(after):
        ratio = after.squared_distance(pair) / _squared_width(old)
        return "narrows" if 5 * ratio <= 4 else "widens" if 4 * ratio >= 5 else None
    return None


def _closest_pair(points: Points) -> tuple[int, int] | None:
    """A positive and a negative row that hold the band alone, with the rest clear of it."""
    X, y = points
    i, j = min(product(points.rows(1), points.rows(-1)), key=points.squared_distance)
    gap = X[i] - X[j]
    spare = np.delete(y * ((X - X[np.where(y > 0, i, j)]) @ gap), [i, j])
    return (i, j) if spare.min() >= CLEAR * math.sqrt(gap @ gap) else None


def _heights(points: Points, side: tuple[int, ...]) -> list[float]:
    """The signed distance of each point from the line through two of them."""
    X = points.X.tolist()
    (s, t), (u, v) = X[side[0]], X[side[1]]
    length = math.sqrt((u - s) ** 2 + (v - t) ** 2)
    return [((u - s) * (x2 - t) - (v - t) * (x1 - s)) / length for x1, x2 in X]


def _crossing(points: Points) -> tuple[int, ...] | None:
    """Two positive rows and two negative ones whose segments clearly cross."""

    def splits(side: tuple[int, ...], others: tuple[int, ...]) -> bool:
        heights = _heights(points, side)
        low, high = sorted(heights[i] for i in others)
        return low <= -CLEAR and high >= CLEAR

    sides = product(combinations(points.rows(1), 2), combinations(points.rows(-1), 2))
    return next((a + b for a, b in sides if splits(a, b) and splits(b, a)), None)


def _separating_side(points: Points) -> tuple[int, ...] | None:
    """Two rows that are a side of one hull, with the other hull clearly beyond its line."""
    for label in (1, -1):
        own, others = points.rows(label), points.rows(-label)
        for side in permutations(own, 2):
            heights = _heights(points, side)
            if all(heights[i] >= CLEAR for i in others) and all(heights[i] <= 0 for i in own):
                return side
    return None


def _band_of_a_pair(points: Points) -> Band:
    pair = _closest_pair(points)
    assert pair
    X, y = exact(points.X), exact(points.y)
    alpha = Fraction(2, points.squared_distance(pair)) * exact([i in pair for i in range(len(y))])
    w = (alpha * y) @ X
    return Band(X, y, w, 1 - w @ X[pair[0]], alpha)


def _points(old: Band) -> Points:
    return Points(old.X.astype(int), old.y.astype(int))


def _margin(old: Band, change: Change) -> Fraction:
    """The functional margin of the new place, under the old hyperplane."""
    return change.label * (old.w @ change.place + old.b)


def _squared_width(old: Band) -> Fraction:
    return 4 / (old.w @ old.w)


def _ends(new: Band) -> list[int]:
    """The rows of p and of q."""
    return sorted(new.support, key=lambda i: -new.y[i])


# The question.


def _statement(old: Band, changes: list[Change], say: Say) -> list[str]:
    *predicted, last = (_in_words(change, k, say) for k, change in enumerate(changes))
    if changes[-1].row == N:
        last += " " + say(f"Call it $x_{N + 1}$.", f"Chiamalo $x_{N + 1}$.")
    return [
        say(
            f"""The hard-margin SVM of these points has $w = {tex(old.w)}$, $b = {tex(old.b)}$ and
            the multipliers in the table.""",
            f"""La SVM hard margin di questi punti ha $w = {tex(old.w)}$, $b = {tex(old.b)}$ e i
            moltiplicatori riportati in tabella.""",
        ),
        points_table(old.X, old.y, {r"$\alpha_i$": old.alpha}),
        say(
            """We make one change, and train again. **Each change starts from the points in the
            table.** What happens to the band in each of these three cases?""",
            """Facciamo una sola modifica e ripetiamo l'addestramento. **Ogni modifica parte dai
            punti della tabella.** Che cosa succede alla zona verde in ciascuno di questi tre
            casi?""",
        ),
        "\n".join(f"- {each}" for each in predicted),
        say(
            rf"""**The last change.** Start from the table again. {last} Find the new $w$ and the
            new multipliers $\alpha_i$.""",
            rf"""**L'ultima modifica.** Riparti dalla tabella. {last} Trova il nuovo $w$ e i nuovi
            moltiplicatori $\alpha_i$.""",
        ),
    ]


def _in_words(change: Change, k: int, say: Say) -> str:
    point = f"$x_{change.row + 1}$"
    if not change.place:
        return say(f"Remove {point}.", f"Togli {point}.")
    place, label = f"$z_{k} = {tex(change.place)}$", f"${change.label:+}$"
    if change.row == N:
        return say(
            f"Add a point at {place}, with the label {label}.",
            f"Aggiungi un punto in {place}, con etichetta {label}.",
        )
    return say(
        f"Move {point} to {place}. It keeps its label.",
        f"Sposta {point} in {place}, senza cambiarne l'etichetta.",
    )


def _picture(old: Band, changes: list[Change], say: Say) -> Panel:
    places = [change.place for change in changes if change.place]
    caption = say(
        "Before any change. Triangles are +1, circles −1. The small dots are the new places",
        "Prima delle modifiche. Triangoli: +1; cerchi: −1. I puntini sono le nuove posizioni",
    )
    names = [*point_options(N).values(), *["z₁", "z₂", "z₃"][: len(places)]]
    X, y = [*old.X, *places], [*old.y, *[0] * len(places)]
    return plot(caption, X, y, names, line=(old.w, old.b), band=True, ringed=old.support)


def _solved_picture(new: Band, say: Say) -> Panel:
    picture = band_picture(new, say, tuple(new.X[_ends(new)]))
    picture.title = say("After the last change. ", "Dopo l'ultima modifica. ") + picture.title
    return picture


def _prediction(name: str, old: Band, change: Change, say: Say) -> OneOf:
    point = f"$x_{change.row + 1}$"
    labels = {
        "remove": say(f"If you remove {point}", f"Se togli {point}"),
        "add": say("If you add a point at $z_1$", "Se aggiungi un punto in $z_1$"),
        "move": say(f"If you move {point} to $z_2$", f"Se sposti {point} in $z_2$"),
    }
    options = {
        "same": say("The band stays the same", "La zona verde non cambia"),
        "narrows": say("The band narrows", "La zona verde si restringe"),
        "widens": say("The band widens", "La zona verde si allarga"),
        "none": say("No solution exists", "Non esiste una soluzione"),
    }
    effect = _effect(old, _points(old), change)
    slips = [Slip(*each) for each in _reasons(old, change, say).items() if each[0] != effect]
    return OneOf(name, labels[name], effect, options, slips=slips)


def _reasons(old: Band, change: Change, say: Say) -> dict[str, str]:
    """Why an option is wrong, if it is."""
    reasons = {}
    if not change.place or _margin(old, change) > 1:
        reasons["narrows"] = reasons["none"] = say(
            "The old band is still empty, so the best band is at least as wide.",
            "La vecchia zona verde resta vuota, quindi la migliore è almeno altrettanto ampia.",
        )
        reasons["same"] = say(
            "This point has a positive multiplier, so it was holding the band in place.",
            "Questo punto ha moltiplicatore positivo, quindi teneva ferma la zona verde.",
        )
    else:
        reasons["same"] = say(
            r"Each point needs $y_i f(x_i) \ge 1$. Test the new place with the old $w$ and $b$.",
            r"Ogni punto deve avere $y_i f(x_i) \ge 1$. Controlla la nuova posizione con i vecchi "
            "$w$ e $b$.",
        )
        reasons["none"] = say(
            "The old band fails, but another line still separates the classes.",
            "La vecchia zona verde non va più bene, ma un'altra retta separa ancora le classi.",
        )
    if change.row not in old.support:
        reasons["widens"] = say(
            "All the old support vectors are still there, and they allow no wider band.",
            "I vecchi vettori di supporto ci sono ancora tutti e non lasciano spazio a una "
            "striscia più ampia.",
        )
    return reasons


def _normal(old: Band, new: Band, say: Say) -> Numeric:
    p, q = new.X[_ends(new)]
    stale = say(
        "That is the old $w$. This change moves the band.",
        "Questo è il vecchio $w$, ma la modifica sposta la zona verde.",
    )
    sign = say(
        "$w$ must point towards the positive class.", "$w$ deve puntare verso la classe positiva."
    )
    scale = say(
        "The direction is right. Scale it so that the scores of the two edges differ by $2$.",
        "La direzione è giusta. Riscala in modo che tra i due bordi la funzione di decisione vari "
        "di $2$.",
    )
    slips = [Slip(old.w, stale), Slip(-new.w, sign), Slip(new.w / 2, scale), Slip(p - q, scale)]
    label = say("The new $w$, after the last change", "Il nuovo $w$, dopo l'ultima modifica")
    return Numeric(
        "w",
        label,
        new.w,
        boxes=numbered("w", 2),
        slips=slips,
        rough=lambda r: [r(max(new.alpha)) * (p - q)],
        points=2,
    )


def _multipliers(old: Band, new: Band, say: Say) -> Numeric:
    signs = say(
        r"These are the products $\alpha_i y_i$. A multiplier is never negative.",
        r"Questi sono i prodotti $\alpha_i y_i$. Un moltiplicatore non è mai negativo.",
    )
    size = say(
        r"The support vectors are right, but $\sum_i \alpha_i y_i x_i$ must equal the new $w$.",
        r"I vettori di supporto sono giusti, ma $\sum_i \alpha_i y_i x_i$ deve dare il nuovo $w$.",
    )
    stale = say(
        "These are the old multipliers. They change when the band does.",
        "Questi sono i vecchi moltiplicatori: se cambia la zona verde, cambiano anche loro.",
    )
    return Numeric(
        "alpha",
        say("The new multipliers", "I nuovi moltiplicatori"),
        new.alpha,
        boxes=numbered(r"\alpha", len(new.y)),
        slips=[
            Slip([*old.alpha, 0][: len(new.y)], stale),
            Slip(new.alpha * new.y, signs),
            Slip(new.alpha / 2, size),
            Slip(new.alpha * 2, size),
        ],
        follows=lambda w: _multipliers_for(w, old, new),
        points=2,
    )


def _multipliers_for(w: np.ndarray, old: Band, new: Band) -> list[np.ndarray]:
    """For a student's w: on the right pair, or on another pair whose own band has that w."""
    if np.allclose(w, old.w.astype(float), 0, TWO_PLACES / 2):  # Copying it is no work.
        return []
    points, found = _points(new), []
    for pair in product(points.rows(1), points.rows(-1)):
        gap = points.X[pair[0]] - points.X[pair[1]]
        if list(pair) == _ends(new) or np.allclose(w, 2 * gap / (gap @ gap), 0, TWO_PLACES):
            sizes = [w @ w / 2, *(w[gap != 0] / gap[gap != 0])]
            found += [size * np.isin(range(len(new.y)), pair) for size in sizes if size > 0]
    return found


# The steps.


def _remove_step(old: Band, change: Change, say: Say) -> Step:
    point = f"$x_{change.row + 1}$"
    prompt = say(
        f"""**Removing {point}.** This takes away one constraint, so the old band is still empty.
        Is it still the widest? The multiplier tells you whether {point} is a support vector.""",
        f"""**Togliere {point}.** C'è un vincolo in meno, quindi la vecchia zona verde resta vuota.
        È ancora la più ampia? Deduci dal moltiplicatore se {point} è un vettore di supporto.""",
    )
    return Step(prompt, "remove", [_when_still_empty(old, change, say)])


def _when_still_empty(old: Band, change: Change, say: Say) -> str:
    k = change.row + 1
    if change.row in old.support:
        fact = rf"$\alpha_{k} = {tex(old.alpha[change.row])} > 0$"
        return say(
            f"""As {fact}, the point $x_{k}$ was a support vector: it kept the two convex hulls this
            close. No other point takes its place, so now the hulls are farther apart and the band
            widens.""",
            f"""Poiché {fact}, il punto $x_{k}$ era un vettore di supporto: la distanza tra i due
            inviluppi convessi dipendeva da esso. Nessun altro punto ne prende il posto, quindi gli
            inviluppi si allontanano e la zona verde si allarga.""",
        )
    if change.row == N:
        start = say(
            "Give the new point the multiplier $0$.",
            "Assegna al nuovo punto il moltiplicatore $0$.",
        )
    else:
        start = say(
            rf"As $\alpha_{k} = 0$, the point $x_{k}$ adds nothing to $w$.",
            rf"Poiché $\alpha_{k} = 0$, il punto $x_{k}$ non contribuisce a $w$.",
        )
    return f"{start} " + say(
        r"The old $w$, $b$ and $\alpha$ still meet the KKT conditions, so the band stays the same.",
        r"Con i vecchi $w$, $b$ e $\alpha$ valgono ancora le condizioni KKT, quindi la zona verde "
        "non cambia.",
    )


def _margins_step(old: Band, added: Change, moved: Change, say: Say) -> Step:
    prompt = say(
        r"""**The new places.** Test $z_1$ and $z_2$ against the old hyperplane. Compute each
        functional margin $m = y (\langle w, z \rangle + b)$, where $y$ is the label of the point
        that goes there.""",
        r"""**Le nuove posizioni.** Confronta $z_1$ e $z_2$ con il vecchio iperpiano. Calcola i due
        margini funzionali $m = y (\langle w, z \rangle + b)$, dove $y$ è l'etichetta del punto che
        va in quella posizione.""",
    )
    labels = say(
        "These are the scores. Multiply each by its label.",
        "Questi sono i valori della funzione di decisione. Moltiplicali per le etichette.",
    )
    margins, working = exact([_margin(old, added), _margin(old, moved)]), []
    for k, change in enumerate([added, moved]):
        score = f"{products(old.w, change.place or ())} + {factor(old.b)}"
        signed = score if change.label > 0 else rf"-\left({score}\right)"
        working.append(chain(f"m_{k + 1}", signed, f"{tex(margins[k])} {',.'[k]}"))
    asks = Numeric(
        "margins",
        say("Functional margins", "Margini funzionali"),
        margins,
        boxes=numbered("m", 2),
        slips=[Slip(margins * [added.label, moved.label], labels)],
    )
    return Step(prompt, asks, working)


def _add_step(old: Band, change: Change, say: Say) -> Step:
    prompt = say(
        r"""**Adding a point at $z_1$.** This adds one constraint. The old solution meets it if
        $m_1 \ge 1$. If it does not, draw the two convex hulls with the new point. A solution exists
        only if they do not meet, and then the width of the band is their distance.""",
        r"""**Aggiungere un punto in $z_1$.** C'è un vincolo in più, che la vecchia soluzione
        rispetta se $m_1 \ge 1$. Altrimenti disegna i due inviluppi convessi con il nuovo punto:
        esiste una soluzione solo se sono disgiunti. In tal caso l'ampiezza della zona verde è la
        loro distanza.""",
    )
    return Step(prompt, "add", _at_a_new_place(old, change, 1, say))


def _move_step(old: Band, change: Change, say: Say) -> Step:
    point = f"$x_{change.row + 1}$"
    prompt = say(
        rf"""**Moving {point} to $z_2$.** A move removes a point and adds one. If $m_2 > 1$, only
        the removal matters, so look at the multiplier of {point}. If not, draw the new hulls. Do
        they meet? If they do not, compare their distance with the old width $2 / \|w\|$.""",
        rf"""**Spostare {point} in $z_2$.** Equivale a togliere un punto e aggiungerne un altro. Se
        $m_2 > 1$ conta solo la rimozione: guarda il moltiplicatore di {point}. Altrimenti disegna i
        nuovi inviluppi. Si intersecano? Se no, confronta la loro distanza con la vecchia ampiezza
        $2 / \|w\|$.""",
    )
    return Step(prompt, "move", _at_a_new_place(old, change, 2, say))


def _at_a_new_place(old: Band, change: Change, k: int, say: Say) -> list[str]:
    """The working for a point that is put at z_k."""
    if _margin(old, change) > 1:
        start = say(
            f"We have $m_{k} > 1$, so the old band is still empty.",
            f"Si ha $m_{k} > 1$, quindi la vecchia zona verde resta vuota.",
        )
        return [f"{start} {_when_still_empty(old, change, say)}"]
    start = say(
        f"We have $m_{k} < 1$, so the old solution is no longer feasible.",
        f"Si ha $m_{k} < 1$, quindi la vecchia soluzione non è più ammissibile.",
    )
    after = _points(old).after(change)
    names = [f"z_{k}" if i == change.row else f"x_{i + 1}" for i in range(len(after.y))]
    if rows := _crossing(after):
        rest = _when_hulls_meet([names[i] for i in rows], say)
    elif change.row in old.support:
        rest = _when_widths_decide(old, after, names, say)
    else:
        rest = _when_more_constrained([names[i] for i in _separating_side(after) or ()], say)
    return [f"{start} {rest}"]


def _when_hulls_meet(names: list[str], say: Say) -> str:
    a, b, c, d = names
    return say(
        f"""The segment between the positive points ${a}$ and ${b}$ crosses the segment between the
        negative points ${c}$ and ${d}$. So the hulls meet, no line separates the classes, and no
        solution exists.""",
        f"""Il segmento tra i punti positivi ${a}$ e ${b}$ incrocia quello tra i punti negativi
        ${c}$ e ${d}$. Gli inviluppi si intersecano, quindi nessuna retta separa le classi e non
        esiste una soluzione.""",
    )


def _when_more_constrained(side: list[str], say: Say) -> str:
    a, b = side
    return say(
        f"""But a solution exists: take the line through ${a}$ and ${b}$, shift it a little towards
        the other class, and it separates the classes. The old support vectors are all still there,
        and the old band was the only widest one for them. So the band narrows.""",
        f"""Una soluzione però esiste: la retta per ${a}$ e ${b}$, spostata di poco verso l'altra
        classe, separa le due classi. I vecchi vettori di supporto ci sono ancora tutti e per essi
        la vecchia striscia era l'unica di ampiezza massima. Quindi la zona verde si restringe.""",
    )


def _when_widths_decide(old: Band, after: Points, names: list[str], say: Say) -> str:
    """A support vector has moved, so one constraint is lost and another gained."""
    pair = _closest_pair(after)
    assert pair
    p, q = (names[i] for i in pair)
    square, before = after.squared_distance(pair), _squared_width(old)
    if square < before:
        sign, verdict = "<", say("So the band narrows.", "Quindi la zona verde si restringe.")
    else:
        sign, verdict = ">", say("So the band widens.", "Quindi la zona verde si allarga.")
    start = say(
        f"""The hulls still do not meet, and their closest points are ${p}$ and ${q}$. Compare the
        squares of the new width and the old one:""",
        f"""Gli inviluppi restano disgiunti e i loro punti più vicini sono ${p}$ e ${q}$.
        Confrontiamo i quadrati della nuova ampiezza e della vecchia:""",
    )
    widths = rf"$$\|{p} - {q}\|^2 = {square} {sign} {tex(before)} = \frac{{4}}{{\|w\|^2}} .$$"
    return "\n\n".join([start, widths, verdict])


def _pair_step(new: Band, change: Change, say: Say) -> Step:
    point = f"$x_{change.row + 1}$"
    drawn = (
        say(f"with {point} at $z_3$", f"con {point} in $z_3$")
        if change.place
        else say(f"without {point}", f"senza {point}")
    )
    prompt = say(
        f"""**The last change.** Draw the two hulls {drawn}, and find the shortest segment between
        them. Here both of its ends are training points. Which two?""",
        f"""**L'ultima modifica.** Disegna i due inviluppi {drawn} e trova il segmento più breve
        che li unisce. Qui i suoi estremi sono due punti del training set. Quali?""",
    )
    p, q = (f"x_{i + 1} = {tex(new.X[i])}" for i in _ends(new))
    working = say(
        f"""The plot suggests the positive end $p = {p}$ and the negative end $q = {q}$. The check
        at the end will confirm it.""",
        f"""Il grafico suggerisce l'estremo positivo $p = {p}$ e quello negativo $q = {q}$. La
        verifica finale lo confermerà.""",
    )
    label = say("The ends of the segment", "Gli estremi del segmento")
    asks = Subset("ends", label, tuple(i + 1 for i in new.support), point_options(len(new.y)))
    return Step(prompt, asks, [working])


def _normal_step(new: Band, say: Say) -> Step:
    p, q = new.X[_ends(new)]
    prompt = say(
        r"""**The new $w$.** It is parallel to $p - q$, and the score must rise by $2$ from $q$ to
        $p$. So compute $w = 2 (p - q) / \|p - q\|^2$.""",
        r"""**Il nuovo $w$.** È parallelo a $p - q$ e la funzione di decisione deve crescere di $2$
        da $q$ a $p$. Calcola quindi $w = 2 (p - q) / \|p - q\|^2$.""",
    )
    fraction = rf"\frac{{2 {tex(p - q)}}}{{{tex((p - q) @ (p - q))}}}"
    return Step(prompt, "w", [chain("w", fraction, f"{tex(new.w)} .")])


def _multipliers_step(new: Band, say: Say) -> Step:
    p, q = new.X[_ends(new)]
    i, j = (row + 1 for row in _ends(new))
    prompt = say(
        r"""**The new multipliers.** The support vectors are $p$ and $q$. By
        $\sum_i \alpha_i y_i = 0$ they have the same multiplier, $a$. Find it from
        $w = \sum_i \alpha_i y_i x_i$, and give the multipliers of all the points.""",
        r"""**I nuovi moltiplicatori.** I vettori di supporto sono $p$ e $q$. Poiché
        $\sum_i \alpha_i y_i = 0$, hanno lo stesso moltiplicatore $a$. Ricavalo da
        $w = \sum_i \alpha_i y_i x_i$ e scrivi i moltiplicatori di tutti i punti.""",
    )
    both = rf"$\alpha_{i} = \alpha_{j} = a = {tex(max(new.alpha))}$"
    offset = rf"$b = 1 - \langle w, p \rangle = {tex(new.b)}$"
    working = [
        chain("w", "a (p - q)", f"a {tex(p - q)} ."),
        say(
            f"""Compare this with the new $w$: {both}, and the other multipliers are $0$. To check,
            take {offset}:""",
            f"""Dal confronto con il nuovo $w$ segue {both}; gli altri moltiplicatori sono $0$. Per
            la verifica prendiamo {offset}:""",
        ),
        points_table(new.X, new.y, {"$y_i f(x_i)$": new.margins}),
        say(
            """No functional margin is below $1$, and both support vectors have exactly $1$. So the
            KKT conditions hold, and this is the new solution.""",
            """Nessun margine funzionale è minore di $1$ e nei due vettori di supporto vale
            esattamente $1$. Le condizioni KKT sono soddisfatte: questa è la nuova soluzione.""",
        ),
    ]
    return Step(prompt, "alpha", working)


PROBLEMS = [move_a_point]
