"""Draw points whose widest band is a given one, with exactly three support vectors."""

import math
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.bands.fits import Fit, fit, fit_picture, refute_overlap
from linclass_course.problems.drawing import Drawing
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, norm
from linclass_course.problems.kit.pictures import Refutation, plot, whole_grid
from linclass_course.problems.kit.writing import Say, chain, table, terms, tex
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft, Step

PLACES = np.array([*product(range(-4, 5), repeat=2)])
# A normal v, and how much ⟨v, x⟩ changes from the line to an edge.
SHAPES = [((1, 0), k) for k in (1, 2)] + [((1, 1), k) for k in (1, 2, 3)]
SHAPES += [(v, k) for v in [(1, 2), (2, 1)] for k in (2, 3, 4)]


class Wanted(NamedTuple):
    """The band |⟨v, x⟩ − c| ≤ k, the class with one support vector, and each class's size."""

    v: np.ndarray
    c: int
    k: int
    lone: int
    sizes: dict[int, int]

    @property
    def line(self) -> tuple[np.ndarray, Fraction]:
        return self.v / self.k, Fraction(-self.c, self.k)

    @property
    def margin(self) -> Any:
        return self.k / norm(self.v)

    @property
    def left_side(self) -> str:
        return terms(self.v, ["x_1", "x_2"])

    @property
    def edges(self) -> list[int]:
        return [self.c + self.k, self.c - self.k]

    def opposite(self, p: np.ndarray) -> np.ndarray:
        """The projection of the lone support vector on the other edge."""
        return p - 2 * self.lone * self.k * self.v / (self.v @ self.v)


def draw_a_band(dice: Dice, say: Say) -> Draft | None:
    (v1, v2), k = dice.choice(SHAPES)
    v = exact(dice.choice([(v1, v2), (-v2, v1), (-v1, -v2), (v2, -v1)]))
    lone = dice.sign()
    spare = dice.choice([[1], [-1], [1, -1]])  # The labels of the points off the edges.
    labels = [lone, -lone, -lone, *spare]
    wanted = Wanted(v, dice.integer(-4, 4), k, lone, {c: labels.count(c) for c in (1, -1)})
    if (X := _example(dice, wanted, spare)) is None:
        return None
    y, grid = np.array(labels), whole_grid(say)
    grid.line(v.astype(float), -wanted.c)
    caption = say("One right drawing", "Un disegno corretto")
    across = [(X[0], wanted.opposite(X[0]))]
    return Draft(
        title=say("Draw the points for a band", "Disegna i punti, data la zona verde"),
        given={"v": v, "c": wanted.c, "k": k, "lone": lone, "sizes": [*wanted.sizes.values()]},
        statement=_statement(wanted, say),
        parts=[
            _canonical_part(wanted, say),
            Drawing(
                "points",
                say("Your points", "I tuoi punti"),
                (X[y > 0], X[y < 0]),
                grid=grid,
                fewest=len(X),
                most=len(X),
                judge=partial(_judge, wanted, grid, say),
                how_to_check=_how_to_check(wanted, say),
                points=4,
            ),
        ],
        steps=[
            _canonical_step(wanted, say),
            _edges_step(wanted, say),
            _opposite_step(wanted, X[0], say),
            _drawing_step(wanted, X, y, say),
        ],
        solved_picture=plot(
            caption, X, y, line=wanted.line, band=True, ringed=range(3), segments=across, on=grid
        ),
    )


def _example(dice: Dice, wanted: Wanted, spare: list[int]) -> np.ndarray | None:
    """The lone support vector, the two that face it, and the points off the edges."""
    v, k, lone = wanted.v.astype(int), wanted.k, wanted.lone
    height, along = PLACES @ v - wanted.c, PLACES @ [-v[1], v[0]]
    own, other = height == lone * k, height == -lone * k
    if not own.any():
        return None
    p = dice.choice(np.flatnonzero(own))
    pools = [other & (along < along[p]), other & (along > along[p])]
    pools += [label * height > k + 1 for label in spare]
    if not all(pool.any() for pool in pools):
        return None
    return exact(PLACES[[p, *(dice.choice(np.flatnonzero(pool)) for pool in pools)]])


def _statement(wanted: Wanted, say: Say) -> list[str]:
    side, c = wanted.left_side, wanted.c
    return [
        say(
            rf"""The maximum-margin hyperplane of a training set is the line ${side} = {c}$. Its
            band has the width $2 \gamma = {tex(2 * wanted.margin)}$. The triangles (label $+1$)
            are on the side where ${side} > {c}$, and the circles (label $-1$) on the other.
            Give $w$ and $b$ in canonical form.""",
            rf"""L'iperpiano di massimo margine di un training set è la retta ${side} = {c}$. La
            zona verde, cioè la striscia vuota tra le classi, ha ampiezza
            $2 \gamma = {tex(2 * wanted.margin)}$. I triangoli (etichetta $+1$) stanno dalla parte
            in cui ${side} > {c}$, i cerchi (etichetta $-1$) dall'altra. Calcola $w$ e $b$ in forma
            canonica.""",
        ),
        say(
            f"""Then draw such a training set on the grid, at whole coordinates. Place exactly
            {_counted(wanted.sizes, say)}. Exactly three of the points must be support vectors:
            {_counted(_on_edges(wanted), say)}. Here a support vector is any point on an edge of
            the band.""",
            f"""Disegna poi sulla griglia un training set con queste proprietà, a coordinate intere.
            Colloca esattamente {_counted(wanted.sizes, say)}. I vettori di supporto devono essere
            esattamente tre: {_counted(_on_edges(wanted), say)}. Qui chiamiamo vettore di supporto
            ogni punto che sta su un bordo della zona verde.""",
        ),
    ]


def _on_edges(wanted: Wanted) -> dict[int, int]:
    return {wanted.lone: 1, -wanted.lone: 2}


def _counted(sizes: dict[int, int], say: Say) -> str:
    """As in "two triangles and one circle"."""
    words = say("no one two three four five", "zero un due tre quattro cinque").split()
    triangles = say("triangle", "triangolo") if sizes[1] == 1 else say("triangles", "triangoli")
    circles = say("circle", "cerchio") if sizes[-1] == 1 else say("circles", "cerchi")
    return f"{words[sizes[1]]} {triangles} {say('and', 'e')} {words[sizes[-1]]} {circles}"


def _canonical_part(wanted: Wanted, say: Say) -> Numeric:
    answer = exact([*wanted.line[0], wanted.line[1]])
    half = say(
        r"The width is $2 / \|w\|$, not $1 / \|w\|$.", r"L'ampiezza è $2 / \|w\|$, non $1 / \|w\|$."
    )
    sign = say(
        "Check the sign of $b$: on the line, $f(x) = 0$.",
        "Controlla il segno di $b$: sulla retta si ha $f(x) = 0$.",
    )
    side = say("$w$ must point towards the triangles.", "$w$ deve puntare verso i triangoli.")
    return Numeric(
        "canonical",
        say("Canonical form", "Forma canonica"),
        answer,
        boxes=["$w_1$", "$w_2$", "$b$"],
        slips=[Slip(answer / 2, half), Slip(answer * [1, 1, -1], sign), Slip(-answer, side)],
        points=2,
    )


def _canonical_step(wanted: Wanted, say: Say) -> Step:
    v, (w, b) = wanted.v, wanted.line
    start = rf"$v = {tex(v)}$", f"$c = {wanted.c}$"
    prompt = say(
        rf"""**The canonical form.** The line is $\langle v, x \rangle = c$, with {start[0]} and
        {start[1]}. So $w = t v$ and $b = -t c$ for some $t > 0$. Choose $t$ so that
        $\|w\| = 1 / \gamma$.""",
        rf"""**La forma canonica.** La retta è $\langle v, x \rangle = c$, con {start[0]} e
        {start[1]}. Quindi $w = t v$ e $b = -t c$ per un certo $t > 0$. Scegli $t$ in modo che
        $\|w\| = 1 / \gamma$.""",
    )
    scale = Fraction(1, wanted.k)
    working = [
        rf"$$\gamma \|v\| = {tex(wanted.margin)} \cdot {tex(norm(v))} = {wanted.k} .$$",
        say("So", "Quindi")
        + rf" $t = 1 / (\gamma \|v\|) = {tex(scale)}$, $w = {tex(w)}$ {say('and', 'e')}"
        + f" $b = {tex(b)}$.",
    ]
    return Step(prompt, "canonical", working)


def _edges_step(wanted: Wanted, say: Say) -> Step:
    side, (high, low) = wanted.left_side, wanted.edges
    prompt = say(
        r"""**The edges.** The triangles' edge is $f(x) = 1$, and the circles' edge is
        $f(x) = -1$, where $f(x) = t (\langle v, x \rangle - c)$. Find the value of
        $\langle v, x \rangle$ on each.""",
        r"""**I bordi.** Il bordo dei triangoli è $f(x) = 1$ e quello dei cerchi è $f(x) = -1$,
        dove $f(x) = t (\langle v, x \rangle - c)$. Trova quanto vale $\langle v, x \rangle$ su
        ciascuno.""",
    )
    unscaled = say(
        "On an edge it is $f(x)$ that differs by $1$ from the line. Divide by $t$.",
        "Dalla retta a un bordo è $f(x)$ che varia di $1$. Dividi per $t$.",
    )
    asks = Numeric(
        "edges",
        say(r"$\langle v, x \rangle$ on the edges", r"$\langle v, x \rangle$ sui bordi"),
        wanted.edges,
        boxes=[say("Triangles", "Triangoli"), say("Circles", "Cerchi")],
        slips=[Slip([wanted.c + 1, wanted.c - 1], unscaled)],
    )
    working = [
        say("For the triangles, and then the circles:", "Per i triangoli e poi per i cerchi:"),
        f"$${side} = c + 1 / t = {high} ,$$",
        f"$${side} = c - 1 / t = {low} .$$",
    ]
    return Step(prompt, asks, working)


def _opposite_step(wanted: Wanted, p: np.ndarray, say: Say) -> Step:
    w, q, sign = wanted.line[0], wanted.opposite(p), "-" if wanted.lone > 0 else "+"
    shape = say("triangle", "triangolo") if wanted.lone > 0 else say("circle", "cerchio")
    move = rf"p {sign} 2 w / \|w\|^2"
    prompt = say(
        f"""**Across the band.** Only one {shape} is a support vector. Put it on its edge, for
        example at $p = {tex(p)}$. Find the nearest point of the other edge, $q = {move}$.""",
        f"""**Attraverso la zona verde.** Un solo {shape} è un vettore di supporto. Mettilo sul suo
        bordo, ad esempio in $p = {tex(p)}$. Trova il punto più vicino dell'altro bordo,
        $q = {move}$.""",
    )
    halfway = say(
        "That point is on the line. The other edge is twice as far.",
        "Quel punto sta sulla retta. L'altro bordo dista il doppio.",
    )
    asks = Numeric(
        "q",
        say("The point $q$", "Il punto $q$"),
        q,
        boxes=["$q_1$", "$q_2$"],
        slips=[Slip((p + q) / 2, halfway)],
    )
    substituted = terms([1, -2 * wanted.lone / (w @ w)], [tex(p), tex(w)])
    return Step(
        prompt, asks, [rf"$$\|w\|^2 = {tex(w @ w)} ,$$", chain("q", substituted, f"{tex(q)} .")]
    )


def _drawing_step(wanted: Wanted, X: np.ndarray, y: np.ndarray, say: Say) -> Step:
    w, b = wanted.line
    prompt = say(
        """**The drawing.** Place $p$. Put two points of the other class on their edge, one on each
        side of $q$: if both were on one side, the band could turn and get wider. Put any other
        point outside the band, on its own side.""",
        """**Il disegno.** Colloca $p$. Metti due punti dell'altra classe sul loro bordo, da parti
        opposte rispetto a $q$: se stessero dalla stessa parte, la zona verde potrebbe ruotare e
        allargarsi. Metti ogni altro punto fuori dalla zona verde, dal lato della sua classe.""",
    )
    columns = {"$p_i$": X, "$y_i$": [f"${c:+}$" for c in y], "$y_i f(p_i)$": y * (X @ w + b)}
    why = say(
        """The band is empty, and exactly three points are on its edges. The segment from $p$ to
        $q$ joins the two convex hulls, and is as long as the band is wide. So no empty band is
        wider.""",
        """La zona verde non contiene punti e sui bordi ce ne sono esattamente tre. Il segmento da
        $p$ a $q$ unisce i due inviluppi convessi e la sua lunghezza è proprio l'ampiezza della zona
        verde. Quindi nessuna striscia vuota è più ampia.""",
    )
    return Step(prompt, "points", [say("For example:", "Ad esempio:"), table(columns), why])


def _how_to_check(wanted: Wanted, say: Say) -> str:
    high, low = (f"${wanted.left_side} = {edge}$" for edge in wanted.edges)
    counts, on_edges = _counted(wanted.sizes, say), _counted(_on_edges(wanted), say)
    across = f"${tex(-wanted.lone * wanted.v)}$"  # Squares are easier to count than a right angle.
    return say(
        f"""It must have {counts}. The triangles' edge is {high}, and the circles' is {low}. Exactly
        {on_edges} are on their edges, and the rest are outside the band, on their own side. From
        the point that is alone on its edge, go in the direction {across}: you must meet the other
        edge between the two points there, or at one of them.""",
        f"""Servono {counts}. Il bordo dei triangoli è {high}, quello dei cerchi {low}. Sui
        rispettivi bordi stanno esattamente {on_edges}; gli altri punti sono fuori dalla zona verde,
        dal lato giusto. Dal punto che sta da solo sul suo bordo, procedendo in direzione {across},
        si deve incontrare l'altro bordo tra i due punti che vi stanno, estremi inclusi.""",
    )


def _judge(
    wanted: Wanted, grid: Panel, say: Say, X: np.ndarray, y: np.ndarray
) -> Refutation | None:
    if _sizes(y) != wanted.sizes:
        yours, asked = _counted(_sizes(y), say), _counted(wanted.sizes, say)
        text = say(f"You need {asked}, but you have {yours}.", f"Servono {asked}, ma hai {yours}.")
        return Refutation(text, [plot(say("Your points", "I tuoi punti"), X, y, on=grid)])
    found = fit(X, y)
    if not found.gap:
        return refute_overlap(say, found, grid)
    fault = _fault(wanted, found, say)
    return Refutation(fault, [fit_picture(say, found, grid)]) if fault else None


def _sizes(y: np.ndarray) -> dict[int, int]:
    return {c: int(sum(y == c)) for c in (1, -1)}


def _fault(wanted: Wanted, found: Fit, say: Say) -> str:
    """The first condition that the widest band of the student's points fails, if any."""
    w, b = wanted.line
    ours, theirs = exact([*w, b]), exact([*found.w, found.b])
    scale, width = found.w @ w / (w @ w), f"${tex(2 / norm(found.w))}$"
    if any(theirs != scale * ours):
        v1, v2, c = theirs * math.lcm(*(each.denominator for each in theirs))
        line = f"${terms([v1, v2], ['x_1', 'x_2'])} = {tex(-c)}$"
        other = say(
            f"The maximum-margin hyperplane of your points is another line: {line}.",
            f"L'iperpiano di massimo margine per i tuoi punti è un'altra retta: {line}.",
        )
        wider = say(
            f"The given band is empty, but this one is wider: its width is {width}.",
            f"La zona verde richiesta è vuota, ma questa è più ampia: ha ampiezza {width}.",
        )
        return f"{other} {wider}" if min(found.y * (found.X @ w + b)) >= 1 else other
    if scale < 0:
        return say(
            "The line is right, but the triangles and the circles must change sides.",
            "La retta è giusta, ma triangoli e cerchi vanno scambiati di lato.",
        )
    if scale != 1:
        asked = f"${tex(2 * wanted.margin)}$"
        return say(
            f"The line is right, but the widest band has the width {width}, not {asked}.",
            f"La retta è giusta, ma la zona verde ha ampiezza {width} anziché {asked}.",
        )
    on_edges = _sizes(found.y[found.on_edges])
    if on_edges == _on_edges(wanted):
        return ""
    yours, asked = _counted(on_edges, say), _counted(_on_edges(wanted), say)
    return say(
        f"The band is right, but its edges hold {yours}. They must hold {asked}.",
        f"La zona verde è giusta, ma sui bordi ci sono {yours}, mentre servono {asked}.",
    )


PROBLEMS = [draw_a_band]
