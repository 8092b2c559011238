"""Find the maximum-margin hyperplane of six points from their picture."""

import numpy as np

from linclass_course.problems.bands.points import Band, band
from linclass_course.problems.bands.questions import (
    band_picture,
    margin_part,
    margin_step,
    offset_part,
    offset_step,
    offsets,
)
from linclass_course.problems.bands.refutations import refute_band
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import norm
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import Say, chain, numbered, points_table, tex
from linclass_course.problems.parts import Numeric, Slip, Subset, point_options
from linclass_course.problems.problem import Draft, Step


def widest_band(dice: Dice, say: Say) -> Draft:
    best = band(dice, n=6, support=dice.choice([2, 3, 3]))
    X, y, w, b, _ = best
    support = [i + 1 for i in best.support]
    closest = [best.alpha[y == c] @ X[y == c] / best.alpha[y == c].sum() for c in (1, -1)]
    p, q = closest

    def their_offsets(support: tuple[int, ...], w: np.ndarray) -> list[float]:
        """The line through the middle of p and q is the right one at any scale, or reversed."""
        return offsets(best, np.subtract(support, 1), w) + [-w @ (p + q) / 2]

    return Draft(
        title=say("The widest band", "La zona verde più ampia"),
        given={"X": X, "y": y},
        statement=[
            say(
                r"""Find the maximum-margin hyperplane of these points. Give its support vectors
                (here, the points on the edges of its band), its $w$ and $b$ in canonical form, and
                its geometric margin $\gamma$, which is the distance from the hyperplane to the
                nearest point.""",
                r"""Trova l'iperpiano di massimo margine per questi punti. Indica i vettori di
                supporto (qui, i punti sui bordi della zona verde, cioè della striscia vuota tra le
                classi). Calcola poi $w$ e $b$ in forma canonica e il margine geometrico $\gamma$,
                cioè la distanza tra l'iperpiano e il punto più vicino.""",
            ),
            points_table(X, y),
        ],
        picture=plot(say("Triangles are +1, circles −1", "Triangoli: +1; cerchi: −1"), X, y),
        parts=[
            Subset(
                "support",
                say("Support vectors", "Vettori di supporto"),
                tuple(support),
                point_options(6),
                points=2,
            ),
            Numeric(
                "w",
                say("Normal vector", "Vettore normale"),
                w,
                boxes=numbered("w", 2),
                slips=[
                    Slip(
                        -w,
                        say(
                            "$w$ must point towards the positive class.",
                            "$w$ deve puntare verso la classe positiva.",
                        ),
                    ),
                    Slip(
                        w / 2,
                        say(
                            "The scores of the two edges differ by $2$, not by $1$.",
                            "Tra i due bordi la funzione di decisione varia di $2$, non di $1$.",
                        ),
                    ),
                    Slip(
                        p - q,
                        say(
                            "The direction is right. Now scale it to canonical form.",
                            "La direzione è giusta. Ora riscala per avere la forma canonica.",
                        ),
                    ),
                ],
                follows=lambda support: _normals(best, np.subtract(support, 1)),
                points=4,
            ),
            offset_part(best, say, follows=their_offsets),
            margin_part(best, say, follows=lambda w, b: [1 / norm(w), *_margin_of(best, w, b)]),
        ],
        refute=lambda w, b=None: refute_band(say, best, w, b),
        steps=[
            Step(
                say(
                    """**The closest points.** The widest band is perpendicular to the shortest
                    segment between the two convex hulls. Find its positive end $p$ and its
                    negative end $q$. One end is a point of the table. The other is a point too, or
                    the projection of the first on a side of the other hull.""",
                    """**I punti più vicini.** La zona verde più ampia è perpendicolare al segmento
                    più breve tra i due inviluppi convessi. Trova il suo estremo positivo $p$ e
                    quello negativo $q$. Un estremo è un punto della tabella. L'altro lo è a sua
                    volta, oppure è la proiezione del primo su un lato dell'altro inviluppo.""",
                ),
                _ends_part(p, q, say),
                _closest_points(best, closest, say),
            ),
            Step(
                say(
                    r"""**The normal vector.** It is parallel to $p - q$, so write
                    $w = c (p - q)$. In canonical form the score $f$ is $+1$ at $p$ and $-1$ at $q$.
                    Find $c$ from $f(p) - f(q) = c \|p - q\|^2 = 2$, and then $w$.""",
                    r"""**Il vettore normale.** È parallelo a $p - q$, quindi scrivi
                    $w = c (p - q)$. In forma canonica la funzione di decisione $f$ vale $+1$ in $p$
                    e $-1$ in $q$. Ricava $c$ da $f(p) - f(q) = c \|p - q\|^2 = 2$, poi $w$.""",
                ),
                "w",
                [
                    chain(
                        "w",
                        r"\frac{2 (p - q)}{\|p - q\|^2}",
                        rf"\frac{{2 {tex(p - q)}}}{{{tex((p - q) @ (p - q))}}} = {tex(w)} .",
                    )
                ],
            ),
            offset_step(best, say),
            Step(
                say(
                    """**The check.** Compute each functional margin $y_i f(x_i)$. The support
                    vectors are the points where it is exactly $1$.""",
                    """**La verifica.** Calcola ogni margine funzionale $y_i f(x_i)$. I vettori di
                    supporto sono i punti in cui vale esattamente $1$.""",
                ),
                "support",
                [
                    points_table(X, y, {"$y_i f(x_i)$": best.margins}),
                    say("The support vectors are", "I vettori di supporto sono")
                    + f" {', '.join(f'$x_{i}$' for i in support)}. "
                    + say(
                        """No functional margin is below $1$, so the band is empty. No empty band
                        is wider than the segment from $q$ to $p$, so this one is the widest.""",
                        """Nessun margine funzionale è minore di $1$, quindi la zona verde non
                        contiene punti. L'ampiezza di una striscia vuota non supera la lunghezza
                        del segmento da $q$ a $p$, quindi questa è la più ampia.""",
                    ),
                ],
            ),
            margin_step(w, say),
        ],
        solved_picture=band_picture(best, say, (q, p)),
    )


def _ends_part(p: np.ndarray, q: np.ndarray, say: Say) -> Numeric:
    swapped = say(
        "$p$ is the end among the triangles, and $q$ the end among the circles.",
        "$p$ è l'estremo dalla parte dei triangoli, $q$ quello dalla parte dei cerchi.",
    )
    return Numeric(
        "ends",
        say("The ends of the segment", "Gli estremi del segmento"),
        [*p, *q],
        boxes=numbered("p", 2) + numbered("q", 2),
        slips=[Slip([*q, *p], swapped)],
    )


def _closest_points(best: Band, closest: list, say: Say) -> list[str]:
    """An end is a support vector, or the foot of the perpendicular on a side."""
    ends = dict(zip("pq", closest, strict=True))
    rows = {name: [i for i in best.support if best.y[i] == c] for name, c in [("p", 1), ("q", -1)]}
    lone, other = sorted(rows, key=lambda name: len(rows[name]))
    first = f"${lone} = x_{rows[lone][0] + 1} = {tex(ends[lone])}$"
    if len(rows[other]) == 1:
        second = f"${other} = x_{rows[other][0] + 1} = {tex(ends[other])}$"
        return [
            say(
                f"The plot suggests {first} and {second}.",
                f"Il grafico suggerisce {first} e {second}.",
            )
        ]
    i, j = rows[other]
    side = best.X[j] - best.X[i]
    reach, start = (ends[lone] - best.X[i]) @ side, f"x_{i + 1}"
    return [
        say(
            f"""The plot suggests that {first}, and that ${other}$ is its projection on the side
            from ${start}$ to $x_{j + 1}$. With $s = x_{j + 1} - {start} = {tex(side)}$,""",
            f"""Il grafico suggerisce che {first} e che ${other}$ sia la sua proiezione sul lato da
            ${start}$ a $x_{j + 1}$. Posto $s = x_{j + 1} - {start} = {tex(side)}$,""",
        ),
        chain(
            other,
            rf"{start} + \frac{{\langle {lone} - {start}, s \rangle}}{{\|s\|^2}} s",
            rf"{tex(best.X[i])} + \frac{{{tex(reach)}}}{{{tex(side @ side)}}} {tex(side)}",
            f"{tex(ends[other])} .",
        ),
    ]


def _normals(best: Band, rows: np.ndarray) -> list[np.ndarray]:
    """The shortest w that puts these points on their edges, if any w does."""
    X, y = best.X[rows].astype(float), best.y[rows].astype(float)
    if len(set(y)) == 1:
        return []
    sides, rises = X[1:] - X[0], y[1:] - y[0]
    w = np.linalg.pinv(sides) @ rises
    return [w.round(12)] if np.allclose(sides @ w, rises) else []


def _margin_of(best: Band, w: np.ndarray, b: float) -> list[float]:
    """The geometric margin of the student's line, if it separates the points."""
    least = min(best.y * (best.X @ w + b))
    return [least / norm(w)] if least > 0 else []


PROBLEMS = [widest_band]
