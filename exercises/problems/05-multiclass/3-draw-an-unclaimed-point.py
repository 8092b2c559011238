"""Find a point that one-vs-rest cannot assign, since no class claims it, or several do."""

from copy import deepcopy
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from linclass import ArgmaxDiscriminant
from linclass.panels import Panel
from linclass.panels.panel import chord
from linclass_course.problems.drawing import Drawing
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.pictures import Refutation, whole_grid
from linclass_course.problems.kit.writing import Say, products, terms, tex
from linclass_course.problems.parts import Numeric, OneOf, Slip, Subset
from linclass_course.problems.problem import Draft, Step

PLACES = np.array([*product(range(-4, 5), repeat=2)])
NORMALS = [(1, 0), (0, 1), (1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1)]
CLAIMS = [(), (), (0, 1), (0, 2), (1, 2)]
MOST_PLACES = 8  # that are right, so that a guess seldom is
COLOURS, INDICES = ["blue", "orange", "green"], "₀₁₂"


class Task(NamedTuple):
    """Three scores, and the classes that must claim the point."""

    W: np.ndarray
    b: np.ndarray
    classes: tuple[int, ...]

    def scores(self, X: np.ndarray) -> np.ndarray:
        """Whole numbers, so nothing is rounded."""
        return ArgmaxDiscriminant(self.W, self.b).decision_function(X).astype(int)

    @property
    def wanted(self) -> np.ndarray:
        return np.isin(range(3), self.classes)

    @property
    def right_places(self) -> np.ndarray:
        return PLACES[np.all((self.scores(PLACES) > 0) == self.wanted, axis=1)]


def draw_an_unclaimed_point(dice: Dice, say: Say) -> Draft:
    classes = dice.choice(CLAIMS)
    while not _is_fair(task := _any_task(dice, classes)):
        pass
    scores = task.scores(PLACES)
    claims, is_clear = scores > 0, scores.all(axis=1)
    is_right = np.all(claims == task.wanted, axis=1)
    z = dice.choice(PLACES[is_clear & is_right])
    a = dice.choice(PLACES[is_clear & ~is_right & claims.any(axis=1) & PLACES.all(axis=1)])
    grid = _grid(task, say)
    solved = _marked(grid, say("All the right places", "Tutti i posti corretti"), z)
    solved.dots(task.right_places)
    return Draft(
        title=say(
            "A point that one-vs-rest cannot assign", "Un punto ambiguo per uno contro tutti"
        ),
        given={"W": task.W, "b": task.b, "a": a, "wanted": task.wanted},
        statement=_statement(task, a, say),
        parts=[
            _claims_part(task.scores(a), say),
            Drawing(
                "z",
                say("The point $z$", "Il punto $z$"),
                [[z]],
                grid=grid,
                labels=[0],
                fewest=1,
                most=1,
                judge=partial(_judge, task, grid, say),
                how_to_check=_how_to_check(task, say),
                points=3,
            ),
        ],
        steps=[*_probe_steps(task, a, say), _signs_step(task, say), _drawing_step(task, a, z, say)],
        solved_picture=solved,
    )


def _any_task(dice: Dice, classes: tuple[int, ...]) -> Task:
    W = np.array([dice.sign() * np.array(normal) for normal in dice.shuffled(NORMALS)[:3]])
    return Task(W, np.array([dice.integer(-4, 3) for _ in range(3)]), classes)


def _is_fair(task: Task) -> bool:
    """Few places are right, one of them off the lines, and each class has a region of its own."""
    right = task.right_places
    if not 0 < len(right) <= MOST_PLACES or not task.scores(right).all(axis=1).any():
        return False
    claims = task.scores(PLACES) > 0
    return claims[claims.sum(axis=1) == 1].sum(axis=0).min() >= 3


def _grid(task: Task, say: Say) -> Panel:
    """Each line is named where it is farthest from the other lines and names."""
    grid = whole_grid(say)
    names: list[np.ndarray] = []
    normals, lengths = task.W.astype(float), np.hypot(*task.W.T)
    for k, (w, b) in enumerate(zip(normals, task.b, strict=True)):
        grid.line(w, b, COLOURS[k])
        start, end = chord(grid.view, w, b)
        along = np.linspace(start, end, 100)
        spots = np.vstack([along + side * 0.45 * w / lengths[k] for side in (1, -1)])
        spots = spots[abs(spots).max(axis=1) < 4.3]
        to_lines = np.delete(abs(spots @ normals.T + task.b) / lengths, k, axis=1)
        room = np.column_stack([to_lines, *(np.hypot(*(spots - each).T) for each in names)])
        names.append(spots[np.argmax(room.min(axis=1).round(6))])
        grid.label(names[k], f"f{INDICES[k]}", (0, -5))
    return grid


def _marked(grid: Panel, caption: str, z: np.ndarray) -> Panel:
    picture = deepcopy(grid)
    picture.title = caption
    picture.dots([z])
    picture.rings([z])
    return picture


def _class(k: int) -> str:
    return rf"$\mathcal{{C}}_{k}$"


def _statement(task: Task, a: np.ndarray, say: Say) -> list[str]:
    if task.classes:
        j, k = map(_class, task.classes)
        aim = say(
            f"that {j} and {k} both claim, but the third class does not",
            f"rivendicato sia da {j} sia da {k}, ma non dalla terza classe",
        )
    else:
        aim = say("that no class claims", "che nessuna classe rivendica")
    rows = np.column_stack([task.W, task.b]).tolist()
    return [
        say(
            "A one-vs-rest classifier has one score for each of its three classes:",
            "Un classificatore uno contro tutti ha una funzione di decisione per ogni classe:",
        ),
        *(f"$$f_{k}(x) = {terms(row, ['x_1', 'x_2', ''])}$$" for k, row in enumerate(rows)),
        say(
            rf"""The class $\mathcal{{C}}_k$ *claims* $x$ when $f_k(x) > 0$. So it does not claim a
            point on its own line $f_k(x) = 0$. The grid shows these three lines. Which classes
            claim $a = {tex(a.tolist())}$?""",
            rf"""La classe $\mathcal{{C}}_k$ *rivendica* $x$ quando $f_k(x) > 0$. Non rivendica
            quindi i punti della propria retta $f_k(x) = 0$. La griglia mostra le tre rette. Quali
            classi rivendicano $a = {tex(a.tolist())}$?""",
        ),
        say(
            f"Then place one point $z$ {aim}. It must be on the grid, at whole coordinates.",
            f"Colloca poi sulla griglia, a coordinate intere, un punto $z$ {aim}.",
        ),
    ]


def _claims_part(scores: np.ndarray, say: Say) -> Subset:
    claims, slips = tuple(np.flatnonzero(scores > 0).tolist()), []
    if len(claims) > 1:
        why = say(
            "Every class with a positive score claims the point, not only the largest.",
            "Rivendica il punto ogni classe con valore positivo, non solo quella con il massimo.",
        )
        slips.append(Slip((int(scores.argmax()),), why))
    label = say("The classes that claim $a$", "Le classi che rivendicano $a$")
    return Subset("claims", label, claims, {k: f"C{INDICES[k]}" for k in range(3)}, slips=slips)


def _substitutions(task: Task, name: str, x: np.ndarray) -> list[str]:
    lines = []
    for k, (w, b) in enumerate(zip(task.W.tolist(), task.b.tolist(), strict=True)):
        total = f"{products(w, x.tolist())} + {b}".replace("+ -", "- ")
        lines.append(f"$$f_{k}({name}) = {total} = {task.scores(x)[k]}$$")
    return lines


def _probe_steps(task: Task, a: np.ndarray, say: Say) -> list[Step]:
    scores = task.scores(a)
    asks = Numeric(
        "scores",
        say("The scores at $a$", "I valori in $a$"),
        scores.tolist(),
        boxes=[f"$f_{k}(a)$" for k in range(3)],
    )
    listed = ", ".join(map(_class, np.flatnonzero(scores > 0).tolist()))
    return [
        Step(
            say(
                "**The scores.** Put the coordinates of $a$ into each of the three scores.",
                "**I tre valori.** Sostituisci le coordinate di $a$ nelle tre funzioni.",
            ),
            asks,
            _substitutions(task, "a", a),
        ),
        Step(
            say(
                "**The claims.** Each class decides alone, from the sign of its own score.",
                "**Chi lo rivendica.** Ogni classe decide da sola, dal segno del proprio valore.",
            ),
            "claims",
            [say(f"The score is positive for {listed}.", f"Il valore è positivo per {listed}.")],
        ),
    ]


def _conditions(task: Task) -> str:
    signs = [">" if claims else r"\le" for claims in task.wanted]
    return ", ".join(f"$f_{k}(z) {sign} 0$" for k, sign in enumerate(signs))


def _signs_step(task: Task, say: Say) -> Step:
    prompt = say(
        "**The signs at $z$.** Turn what the problem asks of $z$ into a condition on each score.",
        "**I segni in $z$.** Traduci la richiesta su $z$ in una condizione su ciascuna funzione.",
    )
    asks = OneOf(
        "signs",
        say("The signs at $z$", "I segni in $z$"),
        tuple("yes" if claims else "no" for claims in task.wanted),
        {"yes": say("positive", "positivo"), "no": say("zero or negative", "nullo o negativo")},
        boxes=[f"$f_{k}(z)$" for k in range(3)],
    )
    conditions = _conditions(task)
    return Step(prompt, asks, [say(f"We need {conditions}.", f"Deve valere {conditions}.")])


def _drawing_step(task: Task, a: np.ndarray, z: np.ndarray, say: Say) -> Step:
    prompt = say(
        """**The drawing.** A score changes its sign only across its own line. So start at $a$,
        and cross only the lines of the scores that must change sign. Check your point by its
        scores.""",
        """**Il disegno.** Una funzione cambia segno solo attraversando la propria retta. Parti
        quindi da $a$ e attraversa soltanto le rette delle funzioni che devono cambiare segno.
        Verifica poi il punto calcolando i tre valori.""",
    )
    changes = np.flatnonzero((task.scores(a) > 0) != task.wanted)
    lines, at = ", ".join(f"$f_{k} = 0$" for k in changes), f"$z = {tex(z.tolist())}$"
    start = say(
        f"The lines to cross: {lines}. For example, take {at}:",
        f"Rette da attraversare: {lines}. Ad esempio, prendi {at}:",
    )
    end = say(
        "The claims do not select exactly one class, so the point is ambiguous.",
        "Le tre risposte non individuano un'unica classe, quindi il punto è ambiguo.",
    )
    return Step(prompt, "z", [start, *_substitutions(task, "z", z), end])


def _how_to_check(task: Task, say: Say) -> str:
    places = ", ".join(f"${tex(z)}$" for z in task.right_places.tolist())
    return say(f"The only right places: {places}.", f"I soli posti corretti: {places}.")


def _judge(task: Task, grid: Panel, say: Say, Z: np.ndarray, _: np.ndarray) -> Refutation | None:
    scores = task.scores(Z[0])
    faults = np.flatnonzero((scores > 0) != task.wanted)
    if not len(faults):
        return None
    k = faults[0]
    value, name = f"$f_{k}(z) = {scores[k]}$", _class(k)
    if scores[k] > 0:
        text = say(
            f"Your point has {value}, so {name} claims it. It must not.",
            f"Nel tuo punto {value}, quindi {name} lo rivendica, mentre non dovrebbe.",
        )
    else:
        text = say(
            f"Your point has {value}, which is not positive. So {name} does not claim it.",
            f"Nel tuo punto {value}, che non è positivo. Quindi {name} non lo rivendica.",
        )
    short = f"C{INDICES[k]}"
    caption = say(f"{short} claims the tinted side", f"{short} rivendica il lato colorato")
    picture, w = _marked(grid, caption, Z[0]), task.W[k].astype(float)
    start, end = chord(grid.view, w, task.b[k])
    side = np.array([start, end, end + 12 * w, start + 12 * w])
    picture.shapes.insert(0, ("polygon", side.tolist(), COLOURS[k], 0.15))
    return Refutation(text, [picture])


PROBLEMS = [draw_an_unclaimed_point]
