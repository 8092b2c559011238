"""Add a point that lies on an edge and moves nothing, or one that only narrows the band."""

import math
from fractions import Fraction
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.bands.fits import Fit, closest, fit, fit_picture, refute_overlap
from linclass_course.problems.bands.points import HIGH, LOW, Band, band
from linclass_course.problems.bands.questions import offset_part, offset_step, offsets
from linclass_course.problems.drawing import Drawing
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, sqrt
from linclass_course.problems.kit.pictures import Refutation, plot, whole_grid
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    numbered,
    point_name,
    points_table,
    products,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import rough_sums

PLACES = np.array([*product(range(LOW, HIGH + 1), repeat=2)])
NAMES = [*map(point_name, range(1, 5)), "z"]
SHARES = [Fraction(1, 2), Fraction(1, 3), Fraction(2, 3), Fraction(1, 4), Fraction(3, 4)]


class Task(NamedTuple):
    """A point with this label must leave this share of the band's width. With 1, it is idle."""

    old: Band
    label: int
    share: Fraction

    @property
    def is_idle(self) -> bool:
        return self.share == 1

    @property
    def score(self) -> Fraction:
        """The old f at the new point."""
        return self.label * (2 * self.share - 1)

    @property
    def facing(self) -> list[int]:
        """The support vectors of the other class."""
        return [i for i in self.old.support if self.old.y[i] != self.label]

    @property
    def equation(self) -> str:
        w, b = self.old.w, self.old.b
        return f"{terms([*w, b], ['z_1', 'z_2', ''])} = {tex(self.score)}"


def draw_an_idle_point(dice: Dice, say: Say) -> Draft | None:
    old = band(dice, n=4, support=dice.choice([2, 3]))
    shares = dice.choice([[Fraction(1)], SHARES])
    tasks = dice.shuffled(Task(old, label, share) for label in (1, -1) for share in shares)
    if not (task := next(filter(_right_places, tasks), None)):
        return None
    z = dice.choice(_right_places(task))
    paper = whole_grid(say, LOW, HIGH)
    grid = plot(paper.title, old.X, old.y, NAMES[:-1], on=paper)
    return Draft(
        title=say("One more point", "Un punto in più"),
        given={"X": old.X, "y": old.y, "label": task.label, "share": task.share},
        statement=_statement(task, say),
        parts=[
            _normal_part(old, say),
            offset_part(old, say, follows=lambda w: offsets(old, old.support, w)),
            Drawing(
                "z",
                say("The point $z$", "Il punto $z$"),
                [[z]],
                grid=grid,
                labels=[task.label],
                fewest=1,
                most=1,
                judge=partial(_judge, task, grid, say),
                how_to_check=_how_to_check(task, say),
                points=4,
            ),
        ],
        steps=[
            _normal_step(old, say),
            offset_step(old, say),
            _score_step(task, say),
            _idle_step(task, z, say) if task.is_idle else _narrowing_step(task, z, say),
        ],
        solved_picture=fit_picture(say, closest([*old.X, z], [*old.y, task.label]), grid, NAMES),
    )


def _right_places(task: Task) -> list[np.ndarray]:
    """At the right score and, to narrow the band, straight across from the other class."""
    X, _, w, b, _ = task.old
    line = exact([*w, b - task.score])
    v1, v2, c = (line * math.lcm(*(each.denominator for each in line))).astype(int)
    along, ends = PLACES @ [-v2, v1], X[task.facing].astype(int) @ [-v2, v1]
    is_across = task.is_idle | ((min(ends) <= along) & (along <= max(ends)))
    places = exact(PLACES[(PLACES @ [v1, v2] + c == 0) & is_across])
    return [z for z in places if z.tolist() not in X.tolist()]


def _statement(task: Task, say: Say) -> list[str]:
    X, y, _, _, alpha = task.old
    if task.is_idle:
        aim = say(
            """It must lie on an edge of the band, and yet the SVM of all five points must have the
            same $w$ and $b$ as before.""",
            """Deve stare su un bordo della zona verde (la striscia vuota tra le classi), ma la SVM
            addestrata sui cinque punti deve avere gli stessi $w$ e $b$ di prima.""",
        )
    else:
        aim = say(
            f"""The widest band of all five points must be parallel to the old band, and exactly $r$
            times as wide, where $r = {tex(task.share)}$.""",
            f"""Con i cinque punti la zona verde (la striscia vuota più ampia tra le classi) deve
            restare parallela a quella di prima, con l'ampiezza moltiplicata esattamente per $r$,
            dove $r = {tex(task.share)}$.""",
        )
    return [
        say(
            r"The multipliers $\alpha_i$ solve the hard-margin dual. Find $w$ and $b$.",
            r"I moltiplicatori $\alpha_i$ risolvono il duale hard margin. Calcola $w$ e $b$.",
        ),
        points_table(X, y, {r"$\alpha_i$": alpha}),
        say(
            f"""Then add one point $z$ with the label $y = {task.label:+}$, on a free place of the
            grid with whole coordinates.""",
            f"""Aggiungi poi un punto $z$ con etichetta $y = {task.label:+}$, in un posto libero
            della griglia a coordinate intere.""",
        )
        + f" {aim}",
    ]


def _normal_part(old: Band, say: Say) -> Numeric:
    unsigned = say(
        r"The sum needs the labels: $w = \sum_i \alpha_i y_i x_i$.",
        r"Nella somma servono le etichette: $w = \sum_i \alpha_i y_i x_i$.",
    )
    label, slips = say("Normal vector", "Vettore normale"), [Slip(old.alpha @ old.X, unsigned)]
    return Numeric(
        "w",
        label,
        old.w,
        boxes=numbered("w", 2),
        slips=slips,
        rough=lambda r: rough_sums(r, old.alpha * old.y, old.X),
    )


def _normal_step(old: Band, say: Say) -> Step:
    prompt = say(
        r"**The normal vector.** Add up $w = \sum_i \alpha_i y_i x_i$ over the support vectors.",
        r"**Il vettore normale.** Calcola $w = \sum_i \alpha_i y_i x_i$ sui vettori di supporto.",
    )
    rows = old.support
    total = terms((old.alpha * old.y)[rows], [tex(x) for x in old.X[rows]])
    return Step(prompt, "w", [chain("w", total, f"{tex(old.w)} .")])


def _score_step(task: Task, say: Say) -> Step:
    if task.is_idle:
        prompt = say(
            r"""**The score of $z$.** Keep the old multipliers, and give $z$ the multiplier $0$. The
            KKT conditions still hold if $y f(z) \ge 1$. Find the score $f(z)$ that also puts $z$ on
            an edge.""",
            r"""**Il valore in $z$.** Tieni i vecchi moltiplicatori e assegna a $z$ il
            moltiplicatore $0$. Le condizioni KKT valgono ancora se $y f(z) \ge 1$. Trova il valore
            $f(z)$ per cui $z$ sta anche su un bordo.""",
        )
        working = say(
            f"On the edge of its own class $y f(z) = 1$, so $f(z) = {tex(task.score)}$.",
            f"Sul bordo della sua classe $y f(z) = 1$, quindi $f(z) = {tex(task.score)}$.",
        )
    else:
        prompt = say(
            """**The score of $z$.** Let $f$ be the old score. Across the old band, $y f(x)$ grows
            by $2$, from $-1$ to $1$. The new band goes from the other class's edge, which stays,
            to $z$. Across it, $y f(x)$ must grow by only $2 r$. Find $f(z)$.""",
            """**Il valore in $z$.** Sia $f$ la vecchia funzione di decisione. Attraverso la
            vecchia zona verde $y f(x)$ cresce di $2$, da $-1$ a $1$. Quella nuova va dal bordo
            dell'altra classe, che resta fermo, fino a $z$: qui $y f(x)$ deve crescere solo di
            $2 r$. Trova $f(z)$.""",
        )
        margin = rf"$y f(z) = -1 + 2 \cdot {tex(task.share)} = {tex(2 * task.share - 1)}$"
        working = f"{margin}, {say('so', 'quindi')} $f(z) = {tex(task.score)}$."
    sign = say(
        "Check the sign: the functional margin is $y f(z)$.",
        "Controlla il segno: il margine funzionale è $y f(z)$.",
    )
    label = say("The score $f(z)$", "Il valore $f(z)$")
    asks = Numeric("score", label, task.score, slips=[Slip(-task.score, sign)])
    return Step(prompt, asks, [working])


def _substitution(task: Task, z: np.ndarray, say: Say) -> list[str]:
    w, b = task.old.w, task.old.b
    total = f"{products(w, z)} + {tex(b)}".replace("+ -", "- ")
    return [
        say(f"For example, take $z = {tex(z)}$:", f"Ad esempio, prendi $z = {tex(z)}$:"),
        chain("f(z)", total, f"{tex(task.score)} ."),
    ]


def _idle_step(task: Task, z: np.ndarray, say: Say) -> Step:
    prompt = say(
        f"""**The drawing.** Find a free place on the line ${task.equation}$. Start at a support
        vector on that line, and move perpendicular to $w$.""",
        f"""**Il disegno.** Trova un posto libero sulla retta ${task.equation}$. Parti da un vettore
        di supporto che sta su questa retta e spostati perpendicolarmente a $w$.""",
    )
    why = say(
        """The old multipliers, with $0$ for $z$, still meet all the KKT conditions, so $w$ and $b$
        stay. A point on an edge need not have a positive multiplier.""",
        """I vecchi moltiplicatori, con $0$ per $z$, soddisfano ancora tutte le condizioni KKT,
        quindi $w$ e $b$ non cambiano. Un punto sul bordo può avere moltiplicatore nullo.""",
    )
    return Step(prompt, "z", [*_substitution(task, z, say), why])


def _narrowing_step(task: Task, z: np.ndarray, say: Say) -> Step:
    w, target = task.old.w, _target(task, say)
    prompt = say(
        f"""**The drawing.** Find a place on the line ${task.equation}$. The band must not turn, so
        the line through $z$ in the direction of $w$ must meet {target}.""",
        f"""**Il disegno.** Trova un posto sulla retta ${task.equation}$. La zona verde non deve
        ruotare, quindi la retta per $z$ parallela a $w$ deve incontrare {target}.""",
    )
    q = z - 2 * task.label * task.share * w / (w @ w)
    why = say(
        f"""From $z$, the perpendicular to the edges meets {target} at $q = {tex(q)}$. So $z$ and
        $q$ are the closest points of the two convex hulls. The new band is perpendicular to the
        segment between them, and as wide as it is long.""",
        f"""La perpendicolare ai bordi condotta da $z$ incontra {target} in $q = {tex(q)}$. Quindi
        $z$ e $q$ sono i punti più vicini dei due inviluppi convessi. La nuova zona verde è
        perpendicolare al segmento che li unisce e ha per ampiezza la sua lunghezza.""",
    )
    return Step(prompt, "z", [*_substitution(task, z, say), why])


def _target(task: Task, say: Say) -> str:
    """What the other class has on its edge."""
    first, *more = (f"$x_{i + 1}$" for i in task.facing)
    if not more:
        return say(f"the point {first}", f"il punto {first}")
    return say(f"the segment from {first} to {more[0]}", f"il segmento da {first} a {more[0]}")


def _how_to_check(task: Task, say: Say) -> str:
    places = ", ".join(f"${tex(z)}$" for z in _right_places(task))
    return say(f"The only right places: {places}.", f"I soli posti corretti: {places}.")


def _judge(task: Task, grid: Panel, say: Say, Z: np.ndarray, _: np.ndarray) -> Refutation | None:
    found = fit([*task.old.X, *Z], [*task.old.y, task.label])
    if not found.gap:
        return refute_overlap(say, found, grid, NAMES)
    fault = _fault(task, found, say)
    return Refutation(fault, [fit_picture(say, found, grid, NAMES)]) if fault else None


def _fault(task: Task, found: Fit, say: Say) -> str:
    """How the band of all five points differs from the one that is asked for, if it does."""
    _, _, w, b, _ = task.old
    margin = task.label * (w @ found.X[-1] + b)
    value = f"$y f(z) = {tex(margin)}$"
    if margin == 1 if task.is_idle else all(found.w * task.share == w):
        return ""
    if margin >= 1:
        where = say("outside the band, and not on an edge", "fuori dalla zona verde, non sul bordo")
        where = where if task.is_idle else say("not inside the band", "dove non restringe nulla")
        return say(
            f"The band stays as it was. Your point has {value}, so it is {where}.",
            f"La zona verde resta com'era. Il tuo punto ha {value}, quindi sta {where}.",
        )
    new = f"$w = {tex(found.w)}$, $b = {tex(found.b)}$"
    if task.is_idle:
        return say(
            f"Your point has {value}, which is less than $1$. So the band moves: now {new}.",
            f"Il tuo punto ha {value}, che è minore di $1$. Quindi la zona verde cambia: {new}.",
        )
    if found.w[0] * w[1] != found.w[1] * w[0]:
        return say(
            f"The band turns: now {new}. It is not parallel to the old one.",
            f"La zona verde ruota: ora {new}. Non è parallela a quella di prima.",
        )
    yours, asked = (f"${tex(r)}$" for r in (sqrt(w @ w / (found.w @ found.w)), task.share))
    return say(
        f"The band is parallel to the old one, but it is {yours} times as wide, not {asked}.",
        f"La zona verde resta parallela, ma l'ampiezza è moltiplicata per {yours} anziché {asked}.",
    )


PROBLEMS = [draw_an_idle_point]
