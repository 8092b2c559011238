"""Classify a point with three linear scores, and find where their regions meet."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import Say, chain, decimal, factor, numbered, terms, tex
from linclass_course.problems.parts import Numeric, OneOf, Part, Slip
from linclass_course.problems.problem import Draft, Step

CLASSES = {k: f"C{'₀₁₂'[k]}" for k in range(3)}
UNKNOWNS = ["x_1", "x_2", ""]


class Rule(NamedTuple):
    """Row k of F is (w_k, b_k). The scores tie at m, and the problem is about classes j and k."""

    F: np.ndarray
    m: np.ndarray
    j: int
    k: int

    @property
    def third(self) -> int:
        return 3 - self.j - self.k

    @property
    def line(self) -> np.ndarray:
        """The slope and the intercept of the line f_j = f_k."""
        return _solved_for_x2(self.F[self.j] - self.F[self.k])

    def scores(self, x: np.ndarray) -> np.ndarray:
        return self.F @ [*x, 1]

    def lead(self, k: int, line: np.ndarray) -> np.ndarray:
        """Along a line, f_k minus the third score is u x₁ + v. This is (u, v)."""
        first, second, offset = self.F[k] - self.F[self.third]
        return np.array([first, offset]) + second * line


def argmax_rule(dice: Dice, say: Say) -> Draft:
    rule, z = _numbers(dice)
    F, _, j, k = rule
    formulas = [f"f_{i}(x) &= {terms(row, UNKNOWNS)}" for i, row in enumerate(F)]
    return Draft(
        title=say("The argmax rule", "La regola dell'argmax"),
        given={"W": F[:, :2], "b": F[:, 2], "z": z, "pair": (j, k)},
        statement=[
            say(
                r"""A classifier uses the argmax rule, with these scores for the classes
                $\mathcal{C}_0$, $\mathcal{C}_1$ and $\mathcal{C}_2$ at a point
                $x = (x_1, x_2)$:""",
                r"""Un classificatore distingue le classi $\mathcal{C}_0$, $\mathcal{C}_1$ e
                $\mathcal{C}_2$ con la regola dell'argmax e le seguenti funzioni discriminanti di
                $x = (x_1, x_2)$:""",
            ),
            r"$$\begin{aligned} " + r" \\ ".join(formulas) + r" \end{aligned}$$",
            say(
                rf"""Classify $z = {tex(z)}$. Find the line $x_2 = a x_1 + c$ on which the boundary
                between $\mathcal{{C}}_{j}$ and $\mathcal{{C}}_{k}$ lies, and the point $m$ where
                the three decision regions meet. Is the whole line a decision boundary? If not,
                which part of it is?""",
                rf"""Classifica $z = {tex(z)}$. Trova la retta $x_2 = a x_1 + c$ su cui giace il
                confine tra $\mathcal{{C}}_{j}$ e $\mathcal{{C}}_{k}$ e il punto $m$ in cui si
                incontrano le tre regioni di decisione. Tutta la retta fa da confine? Se no, quale
                sua parte?""",
            ),
        ],
        parts=[
            *_class_parts(rule, z, say),
            _line_part(rule, say),
            Numeric(
                "meeting",
                say("Where the regions meet", "Punto d'incontro delle regioni"),
                rule.m,
                boxes=numbered("m", 2),
                follows=lambda line: [np.array([t, line @ [t, 1]]) for t in _ties(rule, line)],
                points=2,
            ),
            _half_part(rule, say),
        ],
        refute=lambda line=None, meeting=None: _refute(rule, line, meeting, say),
        steps=[
            *_class_steps(rule, z, say),
            _line_step(rule, say),
            _lead_step(rule, say),
            _meeting_step(rule, say),
            _half_step(rule, say),
        ],
        solved_picture=_picture(rule, z, say),
    )


def _numbers(dice: Dice) -> tuple[Rule, np.ndarray]:
    """Choose the meeting point first, and then offsets that make the scores tie there."""
    j, k = dice.choice(combinations(range(3), 2))
    while True:
        W = np.array([[dice.sign() * dice.integer(1, 3) for _ in range(2)] for _ in range(3)])
        m, z = np.array([[dice.integer(-3, 3) for _ in range(2)] for _ in range(2)])
        b = dice.integer(-3, 3) - W @ m
        across, up = W[j] - W[k]
        is_light = across != 0 and abs(up) in (1, 2) and max(abs(b)) <= 9
        is_clear = len(set(W @ z + b)) == 3 and all(z) and max(abs(z - m)) in (2, 3)
        if is_light and is_clear and _has_wide_regions(W):
            return Rule(exact(np.c_[W, b]), exact(m), j, k), exact(z)


def _has_wide_regions(W: np.ndarray) -> bool:
    """A region's angle is 180° less that of the weights' triangle. Under 45° is hard to draw."""
    corners = [(W[k - 1] - W[k], W[k - 2] - W[k]) for k in range(3)]
    return all(abs(u[0] * v[1] - u[1] * v[0]) >= max(1, -u @ v) for u, v in corners)


def _solved_for_x2(row: np.ndarray) -> np.ndarray:
    return -row[[0, 2]] / row[1]


def _leads(rule: Rule, line: np.ndarray) -> list[np.ndarray]:
    """On a wrong line f_j and f_k differ, and a student may go on with either."""
    return [lead for k in (rule.j, rule.k) if (lead := rule.lead(k, line))[0]]


def _ties(rule: Rule, line: np.ndarray) -> list[float]:
    return [-v / u for u, v in _leads(rule, line)]


def _half(lead: np.ndarray) -> str:
    return "right" if lead[0] > 0 else "left"


def _class_parts(rule: Rule, z: np.ndarray, say: Say) -> list[Part]:
    f = rule.scores(z)
    offset = say(
        "Add each offset to its score.", "In ogni funzione va sommato anche il termine costante."
    )
    sign = say(
        "A score counts with its sign, not by its absolute value.",
        "Conta il valore con il suo segno, non il valore assoluto.",
    )
    return [
        Numeric(
            "scores",
            say("The scores of $z$", "Valori delle funzioni in $z$"),
            f,
            boxes=[f"$f_{k}(z)$" for k in range(3)],
            slips=[Slip(f - rule.F[:, 2], offset)],
        ),
        OneOf(
            "winner",
            say("The class of $z$", "La classe di $z$"),
            int(f.argmax()),
            CLASSES,
            slips=[Slip(int(f.argmin()), sign)] if -min(f) > max(f) else [],
            follows=lambda scores: np.flatnonzero(scores == max(scores)),
        ),
    ]


def _line_part(rule: Rule, say: Say) -> Numeric:
    F, _, j, k = rule
    moved = say(
        "A term changes its sign when it moves to the other side of the equation.",
        "Un termine cambia segno quando passa all'altro membro dell'equazione.",
    )
    offsets = say(
        "The two offsets differ, so they do not cancel.",
        "I due termini costanti sono diversi, quindi non si cancellano.",
    )
    added = say(
        "On the boundary the two scores are equal, so subtract them. Do not add them.",
        "Sul confine le due funzioni sono uguali, quindi vanno sottratte e non sommate.",
    )
    slips = [Slip(-rule.line, moved), Slip(rule.line * [1, 0], offsets)]
    if (F[j] + F[k])[1]:
        slips.append(Slip(_solved_for_x2(F[j] + F[k]), added))
    label = say("The line $x_2 = a x_1 + c$", "La retta $x_2 = a x_1 + c$")
    return Numeric("line", label, rule.line, boxes=["$a$", "$c$"], slips=slips, points=2)


def _half_part(rule: Rule, say: Say) -> OneOf:
    half = _half(rule.lead(rule.j, rule.line))
    whole = say(
        "The two scores are equal on the whole line, but on a part of it the third is larger.",
        "Le due funzioni sono uguali su tutta la retta, ma su una sua parte la terza le supera.",
    )
    beaten = say(
        f"On that part the two scores are equal, but $f_{rule.third}$ is larger.",
        f"Su quella semiretta le due funzioni sono uguali, ma $f_{rule.third}$ le supera.",
    )
    return OneOf(
        "half",
        say("The boundary is", "Il confine è"),
        half,
        {
            "whole": say("the whole line", "tutta la retta"),
            "left": say("the part with x₁ ≤ m₁", "la semiretta con x₁ ≤ m₁"),
            "right": say("the part with x₁ ≥ m₁", "la semiretta con x₁ ≥ m₁"),
        },
        slips=[Slip("whole", whole), Slip("left" if half == "right" else "right", beaten)],
        follows=lambda line: map(_half, _leads(rule, line)),
    )


def _class_steps(rule: Rule, z: np.ndarray, say: Say) -> list[Step]:
    f = rule.scores(z)
    best = f.argmax()
    return [
        Step(
            say(
                "**The scores.** In each score, replace $x_1$ and $x_2$ by the coordinates of $z$.",
                """**I tre valori.** In ogni funzione sostituisci a $x_1$ e $x_2$ le coordinate di
                $z$.""",
            ),
            "scores",
            [
                f"$$f_{k}(z) = {terms(row * [*z, 1])} = {tex(f[k])}$$"
                for k, row in enumerate(rule.F)
            ],
        ),
        Step(
            say(
                "**The class.** Choose the class with the largest score. The sign counts.",
                "**La classe.** Scegli la classe con il valore più alto, tenendo conto del segno.",
            ),
            "winner",
            [
                say(
                    rf"""The largest is $f_{best}(z) = {tex(f[best])}$, so $z$ goes to
                    $\mathcal{{C}}_{best}$.""",
                    rf"""Il più alto è $f_{best}(z) = {tex(f[best])}$, quindi $z$ è assegnato a
                    $\mathcal{{C}}_{best}$.""",
                )
            ],
        ),
    ]


def _line_step(rule: Rule, say: Say) -> Step:
    F, _, j, k = rule
    difference = f"f_{j}(x) - f_{k}(x)"
    return Step(
        say(
            f"""**The line.** On the boundary between two classes, their scores are equal. Write
            ${difference} = 0$, and solve it for $x_2$.""",
            f"""**La retta.** Sul confine tra due classi le loro funzioni sono uguali. Scrivi
            ${difference} = 0$ e ricava $x_2$.""",
        ),
        "line",
        [
            f"$${difference} = {terms(F[j] - F[k], UNKNOWNS)}$$",
            say("This is zero on the line", "La differenza si annulla sulla retta")
            + f" $x_2 = {terms(rule.line, ['x_1', ''])}$.",
        ],
    )


def _lead_step(rule: Rule, say: Say) -> Step:
    j, third, lead = rule.j, rule.third, rule.lead(rule.j, rule.line)
    row, difference = rule.F[j] - rule.F[third], f"f_{j}(x) - f_{third}(x)"
    x2 = rf"\left({terms(rule.line, ['x_1', ''])}\right)"
    order = say(
        f"Subtract in this order: ${difference}$.", f"Sottrai in quest'ordine: ${difference}$."
    )
    if row[1]:
        working = [
            say("On the line,", "Sulla retta si ha"),
            chain(
                "h(x)",
                terms(row, UNKNOWNS),
                terms(row, ["x_1", x2, ""]),
                f"{terms(lead, ['x_1', ''])} .",
            ),
        ]
    else:
        working = [
            say("The terms in $x_2$ cancel, so", "I termini in $x_2$ si cancellano, quindi")
            + f" $h(x) = {terms(lead, ['x_1', ''])}$."
        ]
    return Step(
        say(
            rf"""**The third class.** To see where $\mathcal{{C}}_{third}$ wins, compute
            $h(x) = {difference}$. On the line, $x_2$ can be replaced by $a x_1 + c$. Do that, and
            write $h(x)$ as $u x_1 + v$.""",
            rf"""**La terza classe.** Per capire dove vince $\mathcal{{C}}_{third}$, calcola
            $h(x) = {difference}$. Sulla retta, al posto di $x_2$ puoi mettere $a x_1 + c$: scrivi
            così $h(x)$ nella forma $u x_1 + v$.""",
        ),
        Numeric(
            "lead",
            say("On the line, $h(x) = u x_1 + v$", "Sulla retta, $h(x) = u x_1 + v$"),
            lead,
            boxes=["$u$", "$v$"],
            slips=[Slip(-lead, order)],
        ),
        working,
    )


def _meeting_step(rule: Rule, say: Say) -> Step:
    (a, c), (m1, m2) = rule.line, rule.m
    zero = f"${terms(rule.lead(rule.j, rule.line), ['m_1', ''])} = 0$"
    height = rf"{tex(a)} \cdot {factor(m1)} + {tex(c)}".replace("+ -", "- ")
    check = f"$f_0(m) = f_1(m) = f_2(m) = {tex(rule.scores(rule.m)[0])}$"
    return Step(
        say(
            """**The meeting point.** At $m = (m_1, m_2)$ all three scores are equal, so $m$ is the
            point of the line where $h$ is zero. Find $m_1$ from that, and $m_2$ from the line.""",
            """**Il punto d'incontro.** In $m = (m_1, m_2)$ le tre funzioni sono uguali, quindi $m$
            è il punto della retta in cui $h$ si annulla. Ricava così $m_1$, poi $m_2$
            dall'equazione della retta.""",
        ),
        "meeting",
        [
            say(
                f"""From {zero} we get $m_1 = {tex(m1)}$. Then $m_2 = {height} = {tex(m2)}$. As a
                check, {check}.""",
                f"""Da {zero} si ottiene $m_1 = {tex(m1)}$, quindi $m_2 = {height} = {tex(m2)}$.
                Verifica: {check}.""",
            )
        ],
    )


def _half_step(rule: Rule, say: Say) -> Step:
    u, third = rule.lead(rule.j, rule.line)[0], rf"$\mathcal{{C}}_{rule.third}$"
    half = r"$x_1 \ge m_1$" if u > 0 else r"$x_1 \le m_1$"
    trend = say("rises", "cresce") if u > 0 else say("falls", "decresce")
    return Step(
        say(
            rf"""**The boundary.** A point of the line is on the boundary if {third} does not beat
            the other two classes there, that is, if $h(x) \ge 0$. Use the sign of $u$ to find where
            this holds.""",
            rf"""**Il confine.** Un punto della retta sta sul confine se lì {third} non supera le
            altre due classi, cioè se $h(x) \ge 0$. Dal segno di $u$ deduci dove questo accade.""",
        ),
        "half",
        [
            say(
                f"""Since $u = {tex(u)}$, $h$ {trend} as $x_1$ grows, and it is zero at $m$. So the
                boundary is the part with {half}. The rest of the line lies inside the region of
                {third}.""",
                f"""Poiché $u = {tex(u)}$, $h$ {trend} all'aumentare di $x_1$ e si annulla in $m$.
                Il confine è quindi la semiretta con {half}. Il resto della retta è interno alla
                regione di {third}.""",
            )
        ],
    )


def _refute(
    rule: Rule, line: np.ndarray | None, meeting: np.ndarray | None, say: Say
) -> Refutation:
    """Of the student's points at which scores should tie, show the one that misses by most."""
    claims = []
    if line is not None:
        start = say("Your line passes through", "La tua retta passa per")
        claims += [(start, np.array([t, line @ [t, 1]]), [rule.j, rule.k]) for t in (0, 1)]
    if meeting is not None:
        claims.append((say("Your point is", "Il tuo punto è"), meeting, [0, 1, 2]))
    start, x, classes = max(claims, key=lambda claim: np.ptp(rule.scores(claim[1])[claim[2]]))
    scores = ", ".join(f"$f_{k}(x) = {decimal(rule.scores(x)[k])}$" for k in classes)
    return Refutation(
        say(
            f"{start} $x = {decimal(x)}$. There these scores should be equal: {scores}.",
            f"{start} $x = {decimal(x)}$, dove questi valori dovrebbero essere uguali: {scores}.",
        )
    )


def _picture(rule: Rule, z: np.ndarray, say: Say) -> Panel:
    caption = say(
        "The three regions. The dashed part of the line is not a boundary",
        "Le tre regioni. La parte tratteggiata della retta non è un confine",
    )
    W, m, far = rule.F[:, :2].astype(float), rule.m.astype(float), 20
    view = Panel(((m[0] - 6, m[0] + 6), (m[1] - 6, m[1] + 6)))
    panel = plot(caption, [z], [0], ["z"], on=view)
    rays = [_ray(W, k) for k in range(3)]
    for k, colour in enumerate(["blue", "orange", "green"]):
        middle = rays[k - 1] + rays[k - 2]
        middle /= max(abs(middle))
        corners = m + far * np.array([[0, 0], rays[k - 1], middle, rays[k - 2]])
        panel.shapes.append(("polygon", corners.tolist(), colour, 0.15))
        panel.label(m + 5 * middle, CLASSES[k], (0, -5))
    for ray in rays:
        panel.path([m, m + far * ray])
    panel.path([m, m - far * rays[rule.third]], "grey", "dashed")
    panel.dots([m])
    # The name stands opposite a boundary that has no dashed part, where no line is drawn.
    panel.label(m, "m", -17 * rays[rule.j] - (0, 4))
    return panel


def _ray(W: np.ndarray, k: int) -> np.ndarray:
    """The direction from m of the boundary between the two classes other than k."""
    normal = W[k - 1] - W[k - 2]
    along = np.array([-normal[1], normal[0]]) / np.hypot(*normal)
    return along if (W[k - 1] - W[k]) @ along > 0 else -along


PROBLEMS = [argmax_rule]
