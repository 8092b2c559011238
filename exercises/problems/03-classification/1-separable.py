"""Find a line's mistakes, and decide from the convex hulls whether another line separates."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import Say, chain, table, terms, tex
from linclass_course.problems.parts import Numeric, OneOf, Part, Slip, Subset
from linclass_course.problems.problem import Draft, Step

# The points are not x₁, x₂, … here, because f is written out in the coordinates x₁ and x₂.
NAMES = [f"P{index}" for index in "₁₂₃₄₅"]
NORMALS = [(1, 0), (0, 1), (1, 1), (1, 1), (1, 2), (2, 1)]


class Hulls(NamedTuple):
    """Points whose convex hulls meet or do not, with the working that shows it."""

    X: np.ndarray
    meet: bool
    evidence: list[str]  # whether they meet
    verdict: list[str]  # what that means for a separator
    picture: Panel


def separable(dice: Dice, say: Say) -> Draft:
    y = dice.sign() * np.array(dice.shuffled([1, 1, 1, -1, -1]))
    is_separable = dice.choice([True, True, True, False, False])
    hulls = (_hulls_apart if is_separable else _hulls_meeting)(dice, say, y)
    w, b = _failing_line(dice, hulls.X, y)
    X, y = exact(hulls.X), exact(y)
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
            table({"$i$": range(1, 6), "$P_i$": X, "$y_i$": _labels(y)}),
        ],
        picture=plot(say("Triangles are +1, circles −1", "Triangoli: +1; cerchi: −1"), X, y, NAMES),
        parts=_parts(say, y, X @ w + b, b, is_separable),
        steps=[*_line_steps(say, X, y, w, b), *_hull_steps(say, y, hulls)],
        solved_picture=hulls.picture,
    )


def _parts(say: Say, y: np.ndarray, f: np.ndarray, b: int, is_separable: bool) -> list[Part]:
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
    return [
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
            _numbers(y * f < 0),
            dict(enumerate(NAMES, 1)),
            slips=[Slip(_numbers(f < 0), predicted), Slip(_numbers(y * f > 0), correct)],
            follows=lambda products: [_numbers(products < 0), _numbers(products <= 0)],
        ),
        OneOf(
            "separable",
            say("Linearly separable?", "Linearmente separabile?"),
            "yes" if is_separable else "no",
            _yes_or_no(say),
            slips=[Slip("no", another) if is_separable else Slip("yes", meet)],
            points=2,
        ),
    ]


def _line_steps(say: Say, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: int) -> list[Step]:
    f = X @ w + b
    constant = say("Add the constant term of $f$.", "Somma il termine costante di $f$.")
    early = say("Do not multiply by the labels yet.", "Non moltiplicare ancora per le etichette.")
    wrong = f" {say('and', 'e')} ".join(f"$P_{k}$" for k in _numbers(y * f < 0))
    return [
        Step(
            say(
                """**The scores.** For each point, put its first coordinate into $f$ in place of
                $x_1$, and its second in place of $x_2$.""",
                """**I valori di $f$.** Per ogni punto, sostituisci la prima coordinata a $x_1$ e la
                seconda a $x_2$.""",
            ),
            Numeric(
                "scores",
                say("Scores", "Valori della funzione di decisione"),
                f,
                boxes=[f"$f(P_{k})$" for k in range(1, 6)],
                slips=[Slip(f - b, constant), Slip(y * f, early)],
            ),
            [f"$${each}$$" for each in _scores("f", X, w, b)],
        ),
        Step(
            say(
                "**The products.** Multiply each score by the label $y_i$ of its point.",
                "**I prodotti.** Moltiplica ogni valore per l'etichetta $y_i$ del suo punto.",
            ),
            "products",
            [
                table(
                    {"$i$": range(1, 6), "$y_i$": _labels(y), "$f(P_i)$": f, "$y_i f(P_i)$": y * f}
                )
            ],
        ),
        Step(
            say(
                """**The mistakes.** A point is misclassified when its score and its label have
                opposite signs. Use the products to find these points.""",
                """**Gli errori.** Un punto è classificato in modo errato quando il valore della
                funzione e l'etichetta hanno segni opposti. Usa i prodotti per trovare questi
                punti.""",
            ),
            "misclassified",
            [
                say(
                    f"Opposite signs give a negative product, so $f$ misclassifies {wrong}.",
                    f"Segni opposti danno un prodotto negativo, quindi $f$ sbaglia su {wrong}.",
                )
            ],
        ),
    ]


def _hull_steps(say: Say, y: np.ndarray, hulls: Hulls) -> list[Step]:
    corners, ends = ([f"$P_{k}$" for k in _numbers(y == c)] for c in (sum(y), -sum(y)))
    return [
        Step(
            say(
                f"""**The convex hulls.** One line that fails says nothing about the others, so draw
                the convex hull of each class. One is the filled triangle with the corners
                {", ".join(corners)}. The other is the segment from {ends[0]} to {ends[1]}. Decide
                whether they have a point in common: does the segment cross a side of the triangle,
                or have an end inside it?""",
                f"""**Gli inviluppi convessi.** Una retta che sbaglia non dice nulla sulle altre,
                quindi disegna l'inviluppo convesso di ogni classe. Uno è il triangolo pieno di
                vertici {", ".join(corners)}; l'altro è il segmento da {ends[0]} a {ends[1]}.
                Stabilisci se hanno un punto in comune: il segmento attraversa un lato del
                triangolo, oppure ha un estremo al suo interno?""",
            ),
            OneOf(
                "meet",
                say("A point in common?", "Un punto in comune?"),
                "yes" if hulls.meet else "no",
                _yes_or_no(say),
            ),
            hulls.evidence,
        ),
        Step(
            say(
                """**Separability.** A separator must have each whole hull strictly on its own side.
                Use the two hulls to decide whether there is such a line.""",
                """**La separabilità.** Una retta separatrice deve lasciare ciascun inviluppo, per
                intero, strettamente dalla sua parte. Guardando i due inviluppi, stabilisci se una
                retta del genere esiste.""",
            ),
            "separable",
            hulls.verdict,
        ),
    ]


def _hulls_apart(dice: Dice, say: Say, y: np.ndarray) -> Hulls:
    """Points on their own sides of a line, with the proof that it separates, and its picture."""
    w, b = np.array(dice.choice(NORMALS)) * [dice.sign(), dice.sign()], dice.integer(-1, 1)
    grid = np.indices((7, 7)).reshape(2, -1).T - 3
    sides = {label: grid[label * (grid @ w + b) > 0] for label in (-1, 1)}
    while not _is_clear(X := np.array([dice.choice(sides[label]) for label in y]), y):
        pass
    evidence = say(
        """On the plot, both ends of the segment are outside the triangle, and the segment crosses
        none of its sides. So the hulls have no point in common.""",
        """Nel grafico gli estremi del segmento sono esterni al triangolo e il segmento non ne
        attraversa alcun lato. Quindi gli inviluppi non hanno punti in comune.""",
    )
    margins = exact(y * (X @ w + b))
    scores = [f"${each}$" for each in _scores("g", exact(X), exact(w), b)]
    verdict = [
        say(
            """The hulls do not meet, so some line passes between them. The plot suggests the line
            on which this function is zero:""",
            """Gli inviluppi non si intersecano, quindi c'è una retta che passa tra i due. Il
            grafico suggerisce quella su cui si annulla""",
        ),
        f"$$g(x) = {terms([*exact(w), b], ['x_1', 'x_2', ''])} .$$",
        table({"$g(P_i)$": scores, "$y_i g(P_i)$": margins}),
        say(
            "Every product is positive, so the training set is linearly separable.",
            "Tutti i prodotti sono positivi, quindi il training set è linearmente separabile.",
        ),
    ]
    caption = say(
        "The two convex hulls, and the line g(x) = 0 between them",
        "I due inviluppi convessi, separati dalla retta g(x) = 0",
    )
    picture = plot(caption, X, y, NAMES, line=(w, b), segments=_hull_sides(X, y))
    return Hulls(X, False, [evidence], verdict, picture)


def _hulls_meeting(dice: Dice, say: Say, y: np.ndarray) -> Hulls:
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
            "The segment crosses a side of the triangle, at the midpoint $M$ of both:",
            "Il segmento incrocia un lato del triangolo in $M$, punto medio di entrambi:",
        )
        mean = chain("M", rf"\frac{{{first}}}{{2}}", rf"\frac{{{second}}}{{2}}", f"{tex(M)} .")
        points = [*X, M], [*y, 0], [*NAMES, "M"]
    else:
        why = say(
            f"The point ${first}$ is inside the triangle, because it is the mean of the corners:",
            f"Il punto ${first}$ è interno al triangolo, perché è la media dei vertici:",
        )
        mean = chain(first, rf"\frac{{{second}}}{{3}}", f"{tex(M)} .")
        points = [*X], [*y], NAMES
    common = say(
        "This point is in both hulls.", "Questo punto appartiene a entrambi gli inviluppi."
    )
    verdict = say(
        """The common point cannot be on both sides of a line, so the training set is not linearly
        separable.""",
        """Il punto comune non può stare da entrambe le parti di una retta, quindi il training set
        non è linearmente separabile.""",
    )
    caption = say(
        "The ringed point is in both convex hulls",
        "Il punto cerchiato appartiene a entrambi gli inviluppi convessi",
    )
    picture = plot(caption, *points, ringed=[5] if is_crossing else ours, segments=sides)
    return Hulls(X, True, [why, mean, common], [verdict], picture)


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


def _labels(y: np.ndarray) -> list[str]:
    return [f"${int(label):+}$" for label in y]


def _yes_or_no(say: Say) -> dict[str, str]:
    return {"yes": say("Yes", "Sì"), "no": "No"}


def _scores(name: str, X: np.ndarray, w: np.ndarray, b: int) -> list[str]:
    """Each point's score as TeX, after its sum if that has more than one term."""
    sums = [[*(w * x)[w != 0], *([b] if b else [])] for x in X]
    return [
        f"{name}(P_{k}) = {' = '.join(dict.fromkeys([terms(each), tex(sum(each))]))}"
        for k, each in enumerate(sums, 1)
    ]


PROBLEMS = [separable]
