"""Add a point so that a kernel separates the classes and no line does, or the other way round."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from linclass import kernels
from linclass.panels import Panel
from linclass_course.problems.bands.fits import Fit, closest, fit, fit_picture, refute_overlap
from linclass_course.problems.drawing import Drawing
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, sqrt
from linclass_course.problems.kit.pictures import Refutation, plot, whole_grid
from linclass_course.problems.kit.writing import Say, chain, factor, numbered, table, terms, tex
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft, Step

PLACES = np.array([*product(range(-4, 5), repeat=2)])
NAMES = "pqrs"  # p and q have one label, r has the other, and s is the new point.
MOST_PLACES = 10  # at which the hulls meet, so that a guess seldom does


class Kernel(NamedTuple):
    """With its feature map, and some sums of its features, as factors of x₁², x₁x₂ and x₂²."""

    formula: str
    features: str
    values: kernels.Kernel
    sums: list[tuple[int, int, int]]


def _of_features(features: Callable[[np.ndarray], np.ndarray]) -> kernels.Kernel:
    return lambda X, Z: kernels.linear(features(X), features(Z))


KERNELS = {
    "square": Kernel(
        r"\langle x, z \rangle^2",
        r"(x_1^2, \sqrt{2} \, x_1 x_2, x_2^2)",
        partial(kernels.polynomial, degree=2),
        [(1, 0, 0), (0, 0, 1), (0, 1, 0), (1, 0, 1), (1, 0, -1)],
    ),
    "axes": Kernel(
        "x_1^2 z_1^2 + x_2^2 z_2^2",
        "(x_1^2, x_2^2)",
        _of_features(np.square),
        [(1, 0, 0), (0, 0, 1), (1, 0, 1), (1, 0, -1)],
    ),
    "norms": Kernel(
        r"\|x\|^2 \|z\|^2",
        "x_1^2 + x_2^2",
        _of_features(lambda X: (X**2).sum(axis=1, keepdims=True)),
        [(1, 0, 1)],
    ),
    "product": Kernel(
        "x_1 x_2 z_1 z_2",
        "x_1 x_2",
        _of_features(lambda X: X.prod(axis=1, keepdims=True)),
        [(0, 1, 0)],
    ),
}


class Task(NamedTuple):
    """Three points, four labels, and which must separate the classes: "kernel" or "line"."""

    X: np.ndarray
    y: np.ndarray
    kernel: Kernel
    winner: str


class Solution(NamedTuple):
    s: np.ndarray
    steps: list[Step]
    picture: Panel


def draw_for_a_kernel(dice: Dice, say: Say) -> Draft | None:
    winner, label = dice.choice(["kernel", "line"]), dice.sign()
    name = dice.choice(KERNELS) if winner == "kernel" else "square"
    y = np.array([label, label, -label, dice.sign() if winner == "kernel" else -label])
    paper, solution = whole_grid(say), None
    while not solution:  # Some kinds are harder to find, and must not become rare.
        X = np.reshape([dice.integer(-3, 3) for _ in range(6)], (3, 2))
        task = Task(X, y, KERNELS[name], winner)
        if abs(_area(*X)) > 2 and winner == "kernel":
            solution = _by_kernel(dice, task, paper, say)
        elif abs(_area(*X)) > 2:
            solution = _by_line(task, paper, say)
    grid = plot(paper.title, X, y[:3], NAMES[:3], on=paper)
    return Draft(
        title=say("A line or a kernel", "Retta o kernel"),
        given={"X": X, "y": y, "kernel": name, "winner": winner},
        statement=_statement(task, say),
        parts=[
            Drawing(
                "s",
                say("The point $s$", "Il punto $s$"),
                [[solution.s]],
                grid=grid,
                labels=[int(y[3])],
                fewest=1,
                most=1,
                judge=partial(_judge, task, grid, say),
                how_to_check=_how_to_check(task, say),
                points=4,
            )
        ],
        steps=solution.steps,
        solved_picture=solution.picture,
    )


def _area(a: np.ndarray, b: np.ndarray, c: np.ndarray) -> np.ndarray:
    """Twice that of a triangle, with a sign. A corner may be a table of points."""
    u, v = (b - a).T, (c - a).T
    return u[0] * v[1] - u[1] * v[0]


def _monomials(X: np.ndarray) -> np.ndarray:
    return X[:, [0, 0, 1]] * X[:, [0, 1, 1]]


def _hulls_meet(task: Task, S: np.ndarray) -> np.ndarray:
    """Write each s as a sum of p, q and r, with weights that add up to 1. The hulls meet if no
    weight in its own class is positive, and no other weight is negative.
    """
    (p, q, r), y = task.X, task.y
    weights = np.array([_area(S, q, r), _area(p, S, r), _area(p, q, S)]).T * _area(p, q, r)
    return np.all(weights * y[:3] * y[3] <= 0, axis=1)


def _statement(task: Task, say: Say) -> list[str]:
    if task.winner == "kernel":
        aim = say(
            "Place it so that this SVM separates the classes, but no line does.",
            "Le due classi devono essere separabili con questa SVM, ma non con una retta.",
        )
    else:
        aim = say(
            "Place it so that a line separates the classes, but this SVM cannot.",
            "Le due classi devono essere separabili con una retta, ma non con questa SVM.",
        )
    rows = zip(NAMES[:3], exact(task.X), strict=True)
    columns: dict[str, Any] = {
        say("Point", "Punto"): [f"${name} = {tex(x)}$" for name, x in rows],
        say("Label", "Etichetta"): [f"${label:+}$" for label in task.y[:3]],
    }
    return [
        say(
            "A hard-margin SVM, with its offset $b$, uses the kernel",
            "Una SVM hard margin, con il termine $b$, usa il kernel",
        ),
        f"$$k(x, z) = {task.kernel.formula} .$$",
        table(columns),
        say(
            f"""To these three points add one point $s$ with the label ${task.y[3]:+}$, on a free
            place of the grid with whole coordinates. {aim} To separate means to put each class
            strictly on its own side, with no point on the boundary.""",
            f"""Aggiungi a questi tre punti un punto $s$ con etichetta ${task.y[3]:+}$, in un posto
            libero della griglia a coordinate intere. {aim} Separare significa lasciare ogni classe
            strettamente dalla propria parte, senza punti sulla superficie di separazione.""",
        ),
    ]


def _by_kernel(dice: Dice, task: Task, paper: Panel, say: Say) -> Solution | None:
    """A place where the hulls meet, while a simple sum u of the features splits the classes."""
    factors, y = dice.choice(task.kernel.sums), task.y

    def u(X: np.ndarray) -> np.ndarray:
        return _monomials(X) @ factors

    values = u(task.X)
    own, other = values[y[:3] == y[3]], values[y[:3] != y[3]]
    way = 1 if own[0] > other[0] else -1  # in which u moves towards the class of s
    bound = way * max(way * other)
    if min(way * own) <= way * bound:
        return None
    meets = _hulls_meet(task, PLACES)
    right = PLACES[meets & (way * u(PLACES) > way * bound)]
    free = meets.sum() - len(other)
    # Some of those places must fail the bound, or the kernel would play no part.
    if not 0 < len(right) < free <= MOST_PLACES:
        return None
    s = dice.choice(right)
    X = np.array([*task.X, s])
    middle = exact([bound, way * min(way * u(X)[y == y[3]])]).sum() / 2
    formula, sign = terms(factors, ["x_1^2", "x_1 x_2", "x_2^2"]), int(way * y[3])
    score = terms([sign, -sign * middle], ["u(x)", ""])
    caption = say("One right drawing, with f(x) = 0", "Un disegno corretto, con f(x) = 0")
    picture = plot(caption, X, y, NAMES, on=paper, curve=lambda Z: u(Z) - float(middle))
    steps = [
        _values_step(task, formula, exact(values), say),
        _bound_step(int(bound), int(own[0]), say),
        _crossing_step(closest(X, y), int(u(X)[3]), score, say),
    ]
    return Solution(s, steps, picture)


def _values_step(task: Task, formula: str, values: np.ndarray, say: Say) -> Step:
    features, u = rf"$\varphi(x) = {task.kernel.features}$", f"$u(x) = {formula}$"
    prompt = say(
        rf"""**What the kernel can do.** It has the feature map {features}, and the score is
        $f(x) = \langle w, \varphi(x) \rangle + b$. So the score can be any multiple of {u}, plus
        a constant. Compute $u$ at the three points.""",
        rf"""**Che cosa può fare il kernel.** Una sua mappa è {features} e la funzione di decisione
        è $f(x) = \langle w, \varphi(x) \rangle + b$. Può quindi essere un multiplo qualsiasi di
        {u}, più una costante. Calcola $u$ nei tre punti.""",
    )
    boxes = [f"$u({name})$" for name in NAMES[:3]]
    asks = Numeric("values", say("The values of $u$", "I valori di $u$"), values, boxes=boxes)
    working = []
    for name, (x1, x2), value in zip(NAMES[:3], exact(task.X), values, strict=True):
        filled = formula.replace("x_1 x_2", r"x_1 \cdot x_2")
        filled = filled.replace("x_1", factor(x1)).replace("x_2", factor(x2))
        working.append(f"$$u({name}) = {filled} = {value}$$")
    return Step(prompt, asks, working)


def _bound_step(bound: int, own: int, say: Say) -> Step:
    prompt = say(
        """**A threshold.** On the three points, a threshold on $u$ separates the classes. That
        stays true if $u(s)$ stays on the side of its own class, and does not reach any value of
        the other class. Find the first value that it must not reach.""",
        """**Una soglia.** Sui tre punti basta una soglia su $u$ per separare le classi. Ciò resta
        vero se $u(s)$ rimane dalla parte della propria classe, senza raggiungere alcun valore
        dell'altra. Trova il primo valore che non deve raggiungere.""",
    )
    condition = f"$u(s) {'>' if own > bound else '<'} {bound}$"
    larger = say("larger", "più grandi") if own > bound else say("smaller", "più piccoli")
    working = say(
        f"""The class of $s$ has the {larger} values. Taking the nearest value of the other class,
        we need {condition}.""",
        f"""La classe di $s$ ha i valori {larger}. Prendendo il valore più vicino dell'altra classe,
        serve {condition}.""",
    )
    asks = Numeric("bound", say("The bound on $u(s)$", "Il valore da non raggiungere"), bound)
    return Step(prompt, asks, [working])


def _crossing_step(found: Fit, value: int, score: str, say: Say) -> Step:
    how, s, m = _where_hulls_meet(found.y, say), tex(found.X[3]), tex(found.positive_end)
    prompt = say(
        f"""**The drawing.** All lines fail exactly when the convex hulls of the classes meet. So
        {how}. Among such places, choose one where $u(s)$ is on the correct side of the bound.""",
        f"""**Il disegno.** Le classi non sono linearmente separabili se e solo se i loro inviluppi
        convessi si incontrano. Quindi {how}. Tra questi posti scegline uno in cui $u(s)$ sta dalla
        parte giusta del valore appena trovato.""",
    )
    working = say(
        f"""For example, take $s = {s}$. The point $m = {m}$ is in both hulls, so no line separates
        the classes. But $u(s) = {value}$, so the score $f(x) = {score}$ has the correct sign at all
        four points. When some score separates the classes, the hard-margin SVM does too.""",
        f"""Ad esempio, prendi $s = {s}$. Il punto $m = {m}$ sta in entrambi gli inviluppi, quindi
        nessuna retta separa le classi. Però $u(s) = {value}$, quindi $f(x) = {score}$ ha il segno
        giusto in tutti e quattro i punti. Se una funzione di decisione separa le classi, le separa
        anche la SVM hard margin.""",
    )
    return Step(prompt, "s", [working])


def _where_hulls_meet(y: np.ndarray, say: Say) -> str:
    if y[3] == y[2]:
        return say(
            "the segment from $r$ to $s$ must cross or touch the segment from $p$ to $q$",
            "il segmento da $r$ a $s$ deve attraversare o toccare il segmento da $p$ a $q$",
        )
    return say(
        "$r$ must lie in the triangle with the corners $p$, $q$ and $s$, or on one of its sides",
        "$r$ deve stare nel triangolo di vertici $p$, $q$ e $s$, lati compresi",
    )


def _by_line(task: Task, paper: Panel, say: Say) -> Solution | None:
    """The kernel cannot tell −p from p, or −q from q. Only one of them leaves a separating line."""
    twins = -task.X[:2]
    meets = _hulls_meet(task, twins)
    if sum(meets) != 1 or not twins.any(axis=1).all():
        return None
    k = int(meets.argmin())
    if not closest(task.X, task.y[:3], task.kernel.values).gap:
        return None
    found = closest([*task.X, twins[k]], task.y)
    steps = [_image_step(task, say), _twins_step(exact(twins), say), _line_step(found, k, say)]
    return Solution(twins[k], steps, fit_picture(say, found, paper, NAMES))


def _image_step(task: Task, say: Say) -> Step:
    features = rf"$\varphi(x) = {task.kernel.features}$"
    prompt = say(
        rf"""**The feature space.** The kernel has the feature map {features}. The SVM sees only
        these images of the points. Compute $\varphi(p)$.""",
        rf"""**Lo spazio delle feature.** Una mappa del kernel è {features}. La SVM vede soltanto
        le immagini dei punti. Calcola $\varphi(p)$.""",
    )
    a, c = exact(task.X[0])
    image = [a * a, sqrt(2) * (a * c), c * c]
    root = say(
        r"The middle feature has the factor $\sqrt{2}$.",
        r"La feature centrale ha il fattore $\sqrt{2}$.",
    )
    asks = Numeric(
        "image",
        say("The image of $p$", "L'immagine di $p$"),
        image,
        boxes=numbered(r"\varphi", 3),
        slips=[Slip([a * a, a * c, c * c], root)],
    )
    filled = rf"({factor(a)}^2, \sqrt{{2}} \cdot {factor(a * c)}, {factor(c)}^2)"
    return Step(prompt, asks, [chain(r"\varphi(p)", filled, f"{tex(image)} .")])


def _twins_step(twins: np.ndarray, say: Say) -> Step:
    prompt = say(
        """**Points that look the same.** Two points with the same image get the same score, so they
        cannot have different labels. Find the other point $p'$ with the image of $p$, and the
        other point $q'$ with the image of $q$.""",
        """**Punti indistinguibili.** In due punti con la stessa immagine la funzione di decisione
        ha lo stesso valore, quindi non può dar loro etichette diverse. Trova l'altro punto $p'$
        con l'immagine di $p$ e l'altro punto $q'$ con l'immagine di $q$.""",
    )
    boxes = numbered("p'", 2) + numbered("q'", 2)
    asks = Numeric("twins", say("The two points", "I due punti"), twins.ravel(), boxes=boxes)
    first, second = f"$p' = -p = {tex(twins[0])}$", f"$q' = -q = {tex(twins[1])}$"
    working = say(
        f"No feature changes when both coordinates change sign. So {first} and {second}.",
        f"Cambiando segno a entrambe le coordinate le feature non cambiano: {first} e {second}.",
    )
    return Step(prompt, asks, [working])


def _line_step(found: Fit, k: int, say: Say) -> Step:
    prompt = say(
        """**The drawing.** At $p'$ or at $q'$, the point $s$ makes the SVM fail. Choose the one at
        which a line still separates the classes: the segment from $r$ to $s$ must not meet the
        segment from $p$ to $q$.""",
        """**Il disegno.** Con $s$ in $p'$ o in $q'$ la SVM fallisce. Scegli il punto per cui una
        retta separa ancora le classi: il segmento da $r$ a $s$ non deve incontrare quello da $p$ a
        $q$.""",
    )
    name, s = NAMES[k], tex(found.X[3])
    line, same = f"$w = {tex(found.w)}$, $b = {tex(found.b)}$", rf"$\varphi(s) = \varphi({name})$"
    working = say(
        f"""Take $s = {name}' = {s}$. The segments do not meet, and the line with {line} separates
        them. But {same} and the labels differ, so no score of this kernel is right at both.""",
        f"""Prendi $s = {name}' = {s}$. I segmenti non si incontrano e la retta con {line} li
        separa. Però {same} e le etichette sono diverse, quindi con questo kernel nessuna funzione
        di decisione li classifica bene entrambi.""",
    )
    return Step(prompt, "s", [working])


def _how_to_check(task: Task, say: Say) -> str:
    """A list, as few places are right, and nobody sees by eye what a kernel separates."""
    meets = _hulls_meet(task, PLACES)
    # Four images that are not in one plane can always be separated.
    a, b, c = _monomials(task.X)
    in_plane = (_monomials(PLACES) - a) @ np.cross(b - a, c - a) == 0
    by_kernel = task.winner == "kernel"
    places = ", ".join(
        f"${tex(s)}$"
        for s in PLACES[meets if by_kernel else ~meets & in_plane].tolist()
        if s not in task.X.tolist()
        and by_kernel == bool(closest([*task.X, s], task.y, task.kernel.values).gap)
    )
    return say(f"The only right places: {places}.", f"I soli posti corretti: {places}.")


def _judge(task: Task, grid: Panel, say: Say, S: np.ndarray, _: np.ndarray) -> Refutation | None:
    X = np.vstack([task.X, S])
    straight = fit(X, task.y)
    if task.winner == "line" and not straight.gap:
        return refute_overlap(say, straight, grid, NAMES)
    if task.winner == "kernel" and straight.gap:
        line = f"$w = {tex(straight.w)}$, $b = {tex(straight.b)}$"
        text = say(f"A line separates the points: {line}.", f"Una retta separa i punti: {line}.")
        return Refutation(text, [fit_picture(say, straight, grid, NAMES)])
    curved = fit(X, task.y, task.kernel.values)
    if task.winner == "line":
        return _refute_by_curve(curved, task.kernel, grid, say) if curved.gap else None
    return None if curved.gap else _refute_by_images(curved, grid, say)


def _refute_by_curve(found: Fit, kernel: Kernel, grid: Panel, say: Say) -> Refutation:
    text = say(
        """A line separates the points, but so does the SVM with this kernel: the picture shows its
        boundary. Which points have the same image in the feature space?""",
        """Una retta separa i punti, ma li separa anche la SVM con questo kernel: la figura mostra
        la sua superficie di separazione. Quali punti hanno la stessa immagine nello spazio delle
        feature?""",
    )
    caption = say("The boundary of the kernel SVM", "La curva di separazione della SVM")
    X, signed = found.X.astype(float), (found.alpha * found.y).astype(float)

    def score(Z: np.ndarray) -> np.ndarray:
        return kernel.values(Z, X) @ signed + float(found.b)

    return Refutation(text, [plot(caption, X, found.y, NAMES, on=grid, curve=score)])


def _refute_by_images(found: Fit, grid: Panel, say: Say) -> Refutation:
    images = [rf"\varphi({name})" for name in NAMES]
    same = " = ".join(terms(found.weights * (found.y == c), images) for c in (1, -1))
    text = say(
        f"""No line separates the points, but this SVM does not either. In the feature space the two
        convex hulls meet: ${same}$.""",
        f"""Nessuna retta separa i punti, ma non ci riesce neanche questa SVM. Nello spazio delle
        feature i due inviluppi convessi si incontrano: ${same}$.""",
    )
    caption = say(
        "The kernel cannot split the ringed points", "Il kernel non separa i punti cerchiati"
    )
    ringed = np.flatnonzero(found.weights).tolist()
    return Refutation(text, [plot(caption, found.X, found.y, NAMES, ringed=ringed, on=grid)])


PROBLEMS = [draw_for_a_kernel]
