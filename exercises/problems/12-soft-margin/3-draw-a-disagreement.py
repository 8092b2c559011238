"""Add a point so that the soft margin leaves the hard one at one C, but not at a larger one.

They agree if and only if some hard-margin multipliers are all at most C. Each class's add up to
2 / δ², so with a point that is alone on its edge, they agree if and only if C ≥ 2 / δ². Only three
points are given, all on the edges: then a fourth that changes the band leaves such a point.
"""

from fractions import Fraction
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.bands.fits import closest, fit, fit_picture, quiet_svm, refute_overlap
from linclass_course.problems.bands.points import HIGH, LOW, Band, band
from linclass_course.problems.drawing import Drawing
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, tidy
from linclass_course.problems.kit.pictures import Refutation, plot, whole_grid
from linclass_course.problems.kit.writing import Say, chain, decimal, point_name, points_table, tex
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft, Step

PLACES = np.array([*product(range(LOW, HIGH + 1), repeat=2)])
NAMES = [*map(point_name, range(1, 4)), "z"]
GAPS = [(1, 2), (2, 4), (4, 5), (4, 8), (5, 8), (8, 10)]  # δ² is from the first, below the second.


class Task(NamedTuple):
    """With a point of this label, the margins must disagree at C1, and agree at C2."""

    old: Band
    label: int
    C1: Fraction
    C2: Fraction

    @property
    def others(self) -> list[int]:
        return [i for i in range(3) if self.old.y[i] != self.label]


def draw_a_disagreement(dice: Dice, say: Say) -> Draft | None:
    old = band(dice, n=3, support=3)
    fitting = [(low, high) for low, high in GAPS if max(old.alpha) < Fraction(2, high)]
    if not fitting:
        return None
    low, high = dice.choice(fitting)
    task = Task(old, dice.sign(), Fraction(2, high), Fraction(2, low))
    if not (example := _example(dice, task)):
        return None
    z, q = example
    paper, line = whole_grid(say, LOW, HIGH), (old.w, old.b)
    grid = plot(paper.title, old.X, old.y, NAMES[:-1], line, band=True, on=paper)
    return Draft(
        title=say("Hard and soft margin disagree", "Quando hard e soft margin non coincidono"),
        given={"X": old.X, "y": old.y, "label": task.label, "C1": task.C1, "C2": task.C2},
        statement=_statement(task, say),
        parts=[
            _threshold_part(old, say),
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
        steps=[_threshold_step(old, say), _window_step(task, say), _drawing_step(task, z, q, say)],
        solved_picture=fit_picture(say, closest([*old.X, z], [*old.y, task.label]), grid, NAMES),
    )


def _example(dice: Dice, task: Task) -> tuple[np.ndarray, np.ndarray] | None:
    """A place z, and the nearest point q of the other class's hull, which are the closest pair."""
    X, y = task.old.X, task.old.y
    start, side = X[task.others[0]], X[task.others[-1]] - X[task.others[0]]
    box = [
        range(max(int(min(x)) - 3, LOW), min(int(max(x)) + 3, HIGH) + 1) for x in X[task.others].T
    ]
    for z in map(exact, dice.shuffled(product(*box))):
        q = start + np.clip((z - start) @ side / (side @ side or 1), 0, 1) * side
        gap = (z - q) @ (z - q)
        is_in_window = 2 / task.C2 <= gap < 2 / task.C1
        if is_in_window and min((X[y == task.label] - z) @ (z - q)) > 0 and tidy(q, denominator=5):
            return z, q
    return None


def _statement(task: Task, say: Say) -> list[str]:
    X, y, w, b, _ = task.old
    first, second = f"$C_1 = {tex(task.C1)}$", f"$C_2 = {tex(task.C2)}$"
    return [
        say(
            f"""The hard-margin SVM of these points has $w = {tex(w)}$ and $b = {tex(b)}$. All three
            are on the edges of its band.""",
            f"""La SVM hard margin di questi punti ha $w = {tex(w)}$ e $b = {tex(b)}$. Tutti e tre
            stanno sui bordi della zona verde.""",
        ),
        points_table(X, y),
        say(
            r"""The soft margin minimises $\frac12 \|w\|^2 + C \sum_i \xi_i$. We say that it
            *agrees* with the hard margin if the two have the same vector $w$, in both direction and
            length. Find $C_0$, the smallest $C$ at which they agree on these three points.""",
            r"""Il soft margin minimizza $\frac12 \|w\|^2 + C \sum_i \xi_i$. Diciamo che *coincide*
            con l'hard margin se i due hanno lo stesso vettore $w$, sia in direzione sia in norma.
            Trova $C_0$, il più piccolo $C$ per cui coincidono su questi tre punti.""",
        ),
        say(
            f"""Then add one point $z$ with the label ${task.label:+}$, on a free place of the grid
            with whole coordinates. A line must still separate the classes. On the four points, the
            hard and the soft margin must disagree at {first}, but agree at {second}.""",
            f"""Aggiungi poi un punto $z$ con etichetta ${task.label:+}$, in un posto libero della
            griglia a coordinate intere. Le classi devono restare linearmente separabili. Sui
            quattro punti, hard e soft margin devono differire per {first} ma coincidere per
            {second}.""",
        ),
    ]


def _threshold_part(old: Band, say: Say) -> Numeric:
    both = say(
        r"$\|w\|^2$ is the sum of all the multipliers. Each class has half of it.",
        r"$\|w\|^2$ è la somma di tutti i moltiplicatori. A ogni classe ne spetta la metà.",
    )
    label = say("The smallest penalty $C_0$", "La penalità minima $C_0$")
    w = old.w.astype(float)
    return Numeric(
        "C0",
        label,
        max(old.alpha),
        slips=[Slip(old.w @ old.w, both)],
        rough=lambda r: [sum(r(r(w) ** 2)) / 2, r(w) @ r(w) / 2],
        points=2,
    )


def _threshold_step(old: Band, say: Say) -> Step:
    prompt = say(
        r"""**The largest multiplier.** The soft-margin dual only adds the bounds $\alpha_i \le C$.
        So the two agree exactly when the hard margin's multipliers meet these bounds. In each class
        those multipliers add up to $\|w\|^2 / 2$. Find the largest one: it is $C_0$.""",
        r"""**Il moltiplicatore più grande.** Il duale soft margin aggiunge solo i vincoli
        $\alpha_i \le C$. I due coincidono quindi se e solo se i moltiplicatori dell'hard margin
        rispettano questi vincoli. In ogni classe la loro somma è $\|w\|^2 / 2$. Trova il più
        grande: è $C_0$.""",
    )
    k, squares = np.argmax(old.alpha) + 1, " + ".join(tex(each**2) for each in old.w)
    working = [
        say(
            f"The point $x_{k}$ is alone in its class, so it has the whole sum:",
            f"Il punto $x_{k}$ è il solo della sua classe, quindi gli spetta l'intera somma:",
        ),
        chain(rf"C_0 = \alpha_{k}", rf"\frac12 \left({squares}\right)", f"{tex(max(old.alpha))} ."),
    ]
    return Step(prompt, "C0", working)


def _window_step(task: Task, say: Say) -> Step:
    prompt = say(
        r"""**The distance.** Let $\delta$ be the distance between the two convex hulls once $z$ is
        added. It is the new band's width, so $\|w\| = 2 / \delta$, and a point that is alone on its
        edge has the multiplier $2 / \delta^2$. This must be above $C_1$, but not above $C_2$. Find
        the two bounds on $\delta^2$.""",
        r"""**La distanza.** Sia $\delta$ la distanza tra i due inviluppi convessi dopo l'aggiunta
        di $z$. È l'ampiezza della nuova zona verde, quindi $\|w\| = 2 / \delta$ e un punto che sta
        da solo sul suo bordo ha moltiplicatore $2 / \delta^2$. Questo deve superare $C_1$, ma non
        $C_2$. Trova gli estremi tra cui deve stare $\delta^2$.""",
    )
    bounds = [2 / task.C2, 2 / task.C1]
    swapped = say(
        r"The larger penalty gives the smaller $\delta^2$.",
        r"Alla penalità più grande corrisponde il $\delta^2$ più piccolo.",
    )
    asks = Numeric(
        "bounds",
        say(r"The bounds on $\delta^2$", r"Gli estremi per $\delta^2$"),
        bounds,
        boxes=[say("At least", "Almeno"), say("Less than", "Minore di")],
        slips=[Slip(bounds[::-1], swapped)],
    )
    condition, solved = r"$C_1 < 2 / \delta^2 \le C_2$", r"$2 / C_2 \le \delta^2 < 2 / C_1$"
    working = say(f"From {condition} we get {solved}:", f"Da {condition} segue {solved}:")
    return Step(prompt, asks, [working, rf"$${tex(bounds[0])} \le \delta^2 < {tex(bounds[1])} .$$"])


def _drawing_step(task: Task, z: np.ndarray, q: np.ndarray, say: Say) -> Step:
    hull, gap = _hull(task, say), (z - q) @ (z - q)
    prompt = say(
        f"""**The drawing.** The convex hull of the other class is {hull}. Place $z$ so that its
        squared distance from that hull is within these bounds. Put it on the side that faces its
        own class, so that the hulls come closest at $z$.""",
        f"""**Il disegno.** L'inviluppo convesso dell'altra classe è {hull}. Colloca $z$ in modo che
        il quadrato della sua distanza da questo inviluppo stia tra i due estremi. Mettilo dalla
        parte rivolta verso la sua classe, così che la distanza minima si abbia proprio in $z$.""",
    )
    working = [
        say(
            f"""For example, take $z = {tex(z)}$. The closest points of the hulls are then $z$ and
            $q = {tex(q)}$, and $z$ is alone on its edge.""",
            f"""Ad esempio, prendi $z = {tex(z)}$. I punti più vicini dei due inviluppi sono allora
            $z$ e $q = {tex(q)}$; inoltre $z$ sta da solo sul suo bordo.""",
        ),
        chain(r"\delta^2", rf"\|{tex(z - q)}\|^2", f"{tex(gap)} ."),
        say(
            rf"""So the hard margin gives $z$ the multiplier $2 / \delta^2 = {tex(2 / gap)}$. The
            penalty $C_2$ allows that. The penalty $C_1$ does not: there the soft margin takes a
            wider band and pays for slack, although a line separates the classes.""",
            rf"""Nell'hard margin $z$ ha quindi moltiplicatore $2 / \delta^2 = {tex(2 / gap)}$. La
            penalità $C_2$ lo consente, $C_1$ no: qui il soft margin preferisce un margine più
            ampio e ne paga gli slack, anche se le classi sono linearmente separabili.""",
        ),
    ]
    return Step(prompt, "z", working)


def _hull(task: Task, say: Say) -> str:
    first, *more = (f"$x_{i + 1}$" for i in task.others)
    if not more:
        return say(f"just the point {first}", f"il solo punto {first}")
    return say(f"the segment from {first} to {more[0]}", f"il segmento da {first} a {more[0]}")


def _gaps(task: Task) -> np.ndarray:
    """δ² with z at each place. The widest band is across a pair of points, or along one."""
    given, y = task.old.X.astype(int), np.append(task.old.y, task.label)
    X, (i, j) = np.array([[*given, z] for z in PLACES]), np.triu_indices(4, 1)
    pairs = X[:, i] - X[:, j]
    turned = pairs[..., ::-1] * [1, -1]
    normals = np.hstack([pairs, -pairs, turned, -turned])
    heights = normals @ X.transpose(0, 2, 1)
    widths = heights[..., y > 0].min(axis=2) - heights[..., y < 0].max(axis=2)
    # One division of whole numbers, so a tie with a whole bound is exact.
    return (widths.clip(0) ** 2 / (normals**2).sum(axis=2).clip(1)).max(axis=1)


def _how_to_check(task: Task, say: Say) -> str:
    """A list, as nobody sees by eye that δ² is 576/145, and so below 4."""
    gaps = _gaps(task)
    right = PLACES[(float(2 / task.C2) <= gaps) & (gaps < float(2 / task.C1))]
    places = ", ".join(f"${tex(z)}$" for z in right.tolist())
    return say(f"The only right places: {places}.", f"I soli posti corretti: {places}.")


def _judge(task: Task, grid: Panel, say: Say, Z: np.ndarray, _: np.ndarray) -> Refutation | None:
    hard = fit([*task.old.X, *Z], [*task.old.y, task.label])
    if not hard.gap:
        return refute_overlap(say, hard, grid, NAMES)
    if task.C1 < 2 / hard.gap <= task.C2:
        return None
    start = say(
        rf"The hulls have the squared distance $\delta^2 = {tex(hard.gap)}$.",
        rf"Il quadrato della distanza tra gli inviluppi è $\delta^2 = {tex(hard.gap)}$.",
    )
    largest, picture = rf"$2 / \delta^2 = {tex(2 / hard.gap)}$", fit_picture(say, hard, grid, NAMES)
    if 2 / hard.gap <= task.C1:
        text = say(
            f"""No hard-margin multiplier is above {largest}, and $C_1$ allows that. So at $C_1$ the
            soft margin still agrees.""",
            f"""Nessun moltiplicatore dell'hard margin supera {largest}, valore che $C_1$ consente.
            Quindi per $C_1$ il soft margin coincide ancora con l'hard margin.""",
        )
        picture.title = say("Hard margin, and soft margin at C₁", "Hard e soft margin per C₁")
        return Refutation(f"{start} {text}", [picture])
    soft = quiet_svm(hard.X, hard.y, C=float(task.C2))
    w, b = soft.coef_[0], soft.intercept_[0]
    vectors = f"$w = {tex(hard.w)}$", rf"$w \approx {decimal(w)}$"
    text = say(
        f"""The hard margin needs the multiplier {largest}, which is above $C_2$. So they disagree
        at $C_2$ too: the hard margin has {vectors[0]}, and the soft margin {vectors[1]}.""",
        f"""L'hard margin richiede il moltiplicatore {largest}, che supera $C_2$. Quindi i due
        differiscono anche per $C_2$: l'hard margin ha {vectors[0]}, il soft margin
        {vectors[1]}.""",
    )
    picture.title, caption = "Hard margin", say("Soft margin at C₂", "Soft margin per C₂")
    softer = plot(caption, hard.X, hard.y, NAMES, (w, b), band=True, on=grid)
    return Refutation(f"{start} {text}", [picture, softer])


PROBLEMS = [draw_a_disagreement]
