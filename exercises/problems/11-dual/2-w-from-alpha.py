"""Find the hyperplane, its margin and a new point's score from the multipliers."""

import numpy as np

from linclass_course.problems.bands.points import Band, band
from linclass_course.problems.bands.questions import (
    band_picture,
    margin_part,
    margin_step,
    no_offset_slip,
    normal_part,
    normal_step,
    offset_part,
    offset_step,
    offsets,
)
from linclass_course.problems.bands.refutations import refute_band
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import norm
from linclass_course.problems.kit.writing import Say, chain, factor, points_table, products, tex
from linclass_course.problems.parts import Numeric
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import rough_sums


def w_from_alpha(dice: Dice, say: Say) -> Draft:
    best = band(dice, n=5, support=3)
    X, y, w, b, alpha = best
    z = dice.vector(-3, 7)
    score = w @ z + b
    return Draft(
        title=say("The hyperplane from the multipliers", "Dai moltiplicatori all'iperpiano"),
        given={"X": X, "y": y, "alpha": alpha, "z": z},
        statement=[
            say(
                rf"""These multipliers solve the dual of the hard-margin SVM. Find $w$, $b$, the
                geometric margin $\gamma$, and the score of the new point $z = {tex(z)}$.""",
                rf"""Questi moltiplicatori risolvono il duale della SVM hard margin. Trova $w$, $b$,
                il margine geometrico $\gamma$ e il valore della funzione di decisione nel nuovo
                punto $z = {tex(z)}$.""",
            ),
            points_table(X, y, {r"$\alpha_i$": alpha}),
        ],
        parts=[
            normal_part(X, y, alpha, say, rough=lambda r: rough_sums(r, alpha * y, X), points=3),
            offset_part(best, say, follows=lambda w: offsets(best, best.support, w)),
            margin_part(best, say, follows=lambda w: [1 / norm(w)]),
            Numeric(
                "score",
                say("Score $f(z)$", "Valore $f(z)$"),
                score,
                slips=[no_offset_slip(w @ z, say)],
                # The score may also be summed over the support vectors, with no use of w.
                follows=lambda w, b: [w @ z + b, best.w @ z + b],
            ),
        ],
        refute=lambda w, b=None: refute_band(say, best, w, b),
        steps=[
            normal_step(X, y, alpha, say),
            offset_step(best, say),
            margin_step(w, say),
            _score_step(best, z, say),
        ],
        solved_picture=band_picture(best, say),
    )


def _score_step(best: Band, z: np.ndarray, say: Say) -> Step:
    prompt = say(
        r"**The new point.** Compute its score $f(z) = \langle w, z \rangle + b$.",
        r"**Il nuovo punto.** Calcola il valore $f(z) = \langle w, z \rangle + b$.",
    )
    substituted = f"{products(best.w, z)} + {factor(best.b)}"
    return Step(prompt, "score", [chain("f(z)", substituted, f"{tex(best.w @ z + best.b)} .")])


PROBLEMS = [w_from_alpha]
