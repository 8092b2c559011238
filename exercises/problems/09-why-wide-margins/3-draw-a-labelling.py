"""Label four points so that no line fits them, which shows that they are not shattered."""

from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.bands.fits import Fit, closest, fit, fit_picture
from linclass_course.problems.drawing import Drawing
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import tidy
from linclass_course.problems.kit.pictures import Refutation, plot, whole_grid
from linclass_course.problems.kit.writing import Say, point_name, table, tex
from linclass_course.problems.parts import Count, Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft, Step

NAMES = [*map(point_name, range(1, 5))]
LEAST_AREA = 4  # of three points that are not in a line, doubled: the eye must see which it is


class Task(NamedTuple):
    """A labelling whose hulls meet, and the row whose label the statement fixes."""

    found: Fit
    shape: str
    fixed: int

    @property
    def groups(self) -> list[list[int]]:
        """The rows of each class that make the hulls meet, the smaller group first."""
        _, y, weights, *_ = self.found
        return sorted((np.flatnonzero(weights * (y == c)).tolist() for c in (1, -1)), key=len)

    @property
    def failures(self) -> int:
        return 4 if self.shape == "collinear" else 2

    @property
    def condition(self) -> str:
        return f"$y_{self.fixed + 1} = {int(self.found.y[self.fixed]):+}$"


def draw_a_labelling(dice: Dice, say: Say) -> Draft:
    shape = dice.choice(["convex", "inside", "collinear"])
    while (found := _labelled_points(dice, shape)) is None:
        pass
    task = Task(found, shape, dice.choice(np.flatnonzero(found.weights).tolist()))
    X, y, paper = found.X, found.y, whole_grid(say)
    grid = plot(paper.title, X, [0] * 4, NAMES, on=paper)
    return Draft(
        title=say("A labelling that no line fits", "Un'etichettatura non separabile"),
        given={"X": X, "fixed": task.fixed, "label": y[task.fixed]},
        statement=_statement(task, say),
        parts=[
            _count_part(task, say),
            Drawing(
                "labels",
                say("Your labelling", "La tua etichettatura"),
                (X[y > 0], X[y < 0]),
                grid=grid,
                fewest=4,
                most=4,
                judge=partial(_judge, task, grid, say),
                how_to_check=_how_to_check(task, say),
                points=3,
            ),
        ],
        steps=[
            _shape_step(task, say),
            _meeting_step(task, say),
            _count_step(task, say),
            _drawing_step(task, say),
        ],
        solved_picture=fit_picture(say, found, grid, NAMES),
    )


def _labelled_points(dice: Dice, shape: str) -> Fit | None:
    """With the signs of these areas, Σ cᵢxᵢ = 0 and Σ cᵢ = 0, as in the lesson's proof."""
    X = [(dice.integer(-3, 3), dice.integer(-3, 3)) for _ in range(4)]
    areas = [_area(*corners) for corners in combinations(X, 3)]
    c = np.array(areas[::-1]) * [1, -1, 1, -1]
    if np.count_nonzero(c) < 3 or any(0 < abs(area) < LEAST_AREA for area in areas):
        return None
    if shape != ("collinear" if not c.all() else "convex" if sum(c > 0) == 2 else "inside"):
        return None
    found = closest(X, dice.sign() * np.where(c > 0, 1, -1))
    return found if tidy(found.positive_end, denominator=2) else None


def _area(a: tuple[int, int], b: tuple[int, int], c: tuple[int, int]) -> int:
    """Twice that of a triangle, with a sign."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _listed(rows: list[int], say: Say) -> str:
    *first, last = (f"$x_{i + 1}$" for i in rows)
    return f"{', '.join(first)} {say('and', 'e')} {last}" if first else last


def _statement(task: Task, say: Say) -> list[str]:
    return [
        say(
            """Lines do not shatter these four points. A line *fits* a labelling if every point is
            strictly on the side of its label. Of the sixteen labellings, how many does some line
            fit? Count also those that use only one label.""",
            """Le rette non frammentano (*shattering*) questi quattro punti. Una retta *realizza*
            un'etichettatura se ogni punto sta strettamente dalla parte della sua etichetta. Quante
            delle sedici etichettature sono realizzate da qualche retta? Conta anche quelle che
            usano una sola etichetta.""",
        ),
        table({"$i$": range(1, 5), "$x_i$": task.found.X}),
        say(
            f"""Then give each of the four points the label $+1$ (a triangle) or $-1$ (a circle), so
            that no line fits them. Your labelling must have {task.condition}.""",
            f"""Assegna poi a ciascuno dei quattro punti l'etichetta $+1$ (triangolo) o $-1$
            (cerchio), in modo che nessuna retta realizzi l'etichettatura. Deve essere
            {task.condition}.""",
        ),
    ]


def _count_part(task: Task, say: Say) -> Count:
    swapped = say(
        "If a labelling fails, so does the one with all its labels swapped.",
        "Se un'etichettatura non è realizzabile, non lo è neanche quella con i segni scambiati.",
    )
    failing = say(
        "That many fail. Count those that a line fits.",
        "Queste sono le etichettature non realizzabili. Conta le altre.",
    )
    slips = [Slip(16 - task.failures // 2, swapped), Slip(task.failures, failing)]
    if task.shape == "collinear":
        free = say(
            "When three points already fail, the fourth may have either label.",
            "Se tre punti sono già non separabili, il quarto può avere l'una o l'altra etichetta.",
        )
        slips[0] = Slip(14, f"{swapped} {free}")
    label = say("Labellings that a line fits", "Etichettature realizzabili")
    return Count("count", label, 16 - task.failures, slips=slips)


def _shape_step(task: Task, say: Say) -> Step:
    prompt = say(
        """**The shape.** A labelling fails exactly when the convex hulls of its two classes meet.
        To see where they can, look at how the four points lie.""",
        """**La disposizione.** Un'etichettatura non è realizzabile se e solo se gli inviluppi
        convessi delle due classi si incontrano. Per capire dove può accadere, osserva come sono
        disposti i quattro punti.""",
    )
    options = {
        "convex": say(
            "the corners of a convex quadrilateral", "vertici di un quadrilatero convesso"
        ),
        "inside": say(
            "one inside the triangle of the others", "uno interno al triangolo degli altri"
        ),
        "collinear": say("three on one line", "tre allineati"),
    }
    few, many = (_listed(rows, say) for rows in task.groups)
    working = {
        "convex": say(
            f"The quadrilateral is convex. One diagonal joins {few}, and the other joins {many}.",
            f"Il quadrilatero è convesso. Una diagonale unisce {few}, l'altra {many}.",
        ),
        "inside": say(
            "One point is inside the triangle of the other three.",
            "Un punto è interno al triangolo degli altri tre.",
        ),
        "collinear": say(
            f"The points {_listed(sorted(sum(task.groups, [])), say)} are on one line.",
            f"I punti {_listed(sorted(sum(task.groups, [])), say)} sono allineati.",
        ),
    }
    asks = OneOf("shape", say("The four points", "I quattro punti"), task.shape, options)
    return Step(prompt, asks, [working[task.shape]])


def _meeting_step(task: Task, say: Say) -> Step:
    which = {
        "convex": say("where the diagonals cross", "in cui si incrociano le diagonali"),
        "inside": say("that is inside the triangle", "interno al triangolo"),
        "collinear": say(
            "that is between the other two on the line", "che sta tra gli altri due sulla retta"
        ),
    }[task.shape]
    prompt = say(
        f"**A point in two hulls.** Find on the grid the point $m$ {which}.",
        f"**Un punto in due inviluppi.** Trova sulla griglia il punto $m$ {which}.",
    )
    m = task.found.positive_end
    name = "m" if task.shape == "convex" else f"m = x_{task.groups[0][0] + 1}"
    few, many = (_listed(rows, say) for rows in task.groups)
    working = [
        f"$${name} = {tex(m)} .$$",
        say(
            f"It is in the hulls of two groups. The first is {few}. The second is {many}.",
            f"Sta negli inviluppi di due gruppi di punti. Primo gruppo: {few}. Secondo: {many}.",
        ),
    ]
    asks = Numeric("m", say("The point $m$", "Il punto $m$"), m, boxes=["$m_1$", "$m_2$"])
    return Step(prompt, asks, working)


def _count_step(task: Task, say: Say) -> Step:
    prompt = say(
        """**The count.** A labelling fails exactly when it gives one label to the whole first
        group, and the opposite label to the whole second group. Count these labellings. A line fits
        all the others: find their number $N$.""",
        """**Il conteggio.** Un'etichettatura non è realizzabile se e solo se assegna un'etichetta a
        tutto il primo gruppo e quella opposta a tutto il secondo. Conta questi casi. Tutte le altre
        sono realizzabili: trova il loro numero $N$.""",
    )
    ways = say(
        "Either group can be the positive one.", "Ognuno dei due gruppi può essere positivo."
    )
    if task.shape == "collinear":
        ways += " " + say(
            "The point off the line can have either label, which doubles the count.",
            "L'etichetta del punto non allineato è libera, quindi i casi raddoppiano.",
        )
    return Step(prompt, "count", [ways, f"$$N = 2^4 - {task.failures} = {16 - task.failures} .$$"])


def _drawing_step(task: Task, say: Say) -> Step:
    prompt = say(
        f"""**The labelling.** Give the two groups opposite labels, with {task.condition}. Every
        point needs a label.""",
        f"""**L'etichettatura.** Assegna ai due gruppi etichette opposte, con {task.condition}. Ogni
        punto deve avere un'etichetta.""",
    )
    plus, minus = (_listed(np.flatnonzero(task.found.y == c).tolist(), say) for c in (1, -1))
    working = say(
        f"""Give $+1$ to {plus}, and $-1$ to {minus}. A line that fits would have $f(m) > 0$, as $m$
        is in the hull of the triangles. It would also have $f(m) < 0$, as $m$ is in the hull of the
        circles. So no line fits, and one such labelling shows that the points are not
        shattered.""",
        f"""Assegna $+1$ a {plus}; $-1$ a {minus}. Una retta che la realizzasse avrebbe $f(m) > 0$,
        perché $m$ sta nell'inviluppo dei triangoli, ma anche $f(m) < 0$, perché $m$ sta in quello
        dei cerchi. Quindi non esiste; una sola etichettatura così basta a mostrare che i punti non
        sono frammentati.""",
    )
    return Step(prompt, "labels", [working])


def _how_to_check(task: Task, say: Say) -> str:
    _, y, weights, *_ = task.found
    labels = ", ".join(f"$y_{i + 1} = {int(y[i]):+}$" for i in np.flatnonzero(weights))
    needed = say(f"It must have {labels}.", f"Deve essere {labels}.")
    free = say("The other point may have either label.", "L'etichetta dell'altro punto è libera.")
    return f"{needed} {free}" if task.shape == "collinear" else needed


def _judge(
    task: Task, grid: Panel, say: Say, placed: np.ndarray, labels: np.ndarray
) -> Refutation | None:
    X = task.found.X
    y = labels[[placed.tolist().index(x) for x in X.tolist()]]
    if len(set(y)) == 1:
        text = say(
            "All four points have one label, so a line that passes beside them fits.",
            "I quattro punti hanno la stessa etichetta: basta una retta che passi accanto a tutti.",
        )
        caption = say("A line that fits", "Una retta che realizza l'etichettatura")
        return Refutation(text, [plot(caption, X, y, NAMES, ([0, 1], 4), on=grid)])
    found = fit(X, y)
    if found.gap:
        line = f"$w = {tex(found.w)}$, $b = {tex(found.b)}$"
        text = say(
            f"A line fits your labelling: {line}.",
            f"Una retta realizza la tua etichettatura: {line}.",
        )
    elif y[task.fixed] != task.found.y[task.fixed]:
        text = say(
            f"No line fits your labelling, but it must have {task.condition}. Swap all the labels.",
            f"Nessuna retta la realizza, ma deve essere {task.condition}. Scambia le etichette.",
        )
    else:
        return None
    return Refutation(text, [fit_picture(say, found, grid, NAMES)])


PROBLEMS = [draw_a_labelling]
