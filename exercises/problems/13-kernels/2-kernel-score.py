"""Score a new point with a polynomial kernel."""

from fractions import Fraction

import numpy as np
from polynomial_machine import (
    Machine,
    any_machine,
    offset_part,
    offset_step,
    rough_offsets,
    sum_in_rows,
    support_picture,
)

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.pictures import Refutation
from linclass_course.problems.kit.writing import Say, chain, decimal, points_table, tex
from linclass_course.problems.parts import Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import rough_sums


def kernel_score(dice: Dice, say: Say) -> Draft | None:
    best = any_machine(dice, n=3, d=dice.choice([1, 2, 2]))
    kernel = best.kernel
    idle, z = (dice.vector(-3, 3, kernel.d) for _ in range(2))
    idle_score, score = best.sums(idle) + best.b, best.sums(z) + best.b
    if abs(idle_score) <= 1 or score == 0 or any((x == z).all() for x in (*best.X, idle)):
        return None
    at = dice.integer(0, 3)
    X, y = np.insert(best.X, at, idle, axis=0), np.insert(best.y, at, 1 if idle_score > 0 else -1)
    best = Machine(X, y, kernel, np.insert(best.alpha, at, 0), best.b)
    support, label = best.support, 1 if score > 0 else -1
    return Draft(
        title=say(
            "The score of a kernel machine", "La funzione di decisione di una SVM con kernel"
        ),
        given={"X": X, "y": y, "alpha": best.alpha, "c": kernel.c, "p": kernel.p, "z": z},
        statement=[
            say(
                "These multipliers solve the dual of the hard-margin SVM with the kernel",
                "Questi moltiplicatori risolvono il duale della SVM hard margin con il kernel",
            ),
            kernel.formula(),
            points_table(kernel.shown(X), y, {r"$\alpha_i$": best.alpha}),
            say(
                f"""Find $b$. Then find the kernel values of the new point
                $z = {tex(kernel.shown(z))}$ with the support vectors, its score $f(z)$, and its
                predicted class.""",
                f"""Trova $b$. Poi calcola i valori del kernel tra i vettori di supporto e il nuovo
                punto $z = {tex(kernel.shown(z))}$, quindi il valore $f(z)$ e la classe
                predetta.""",
            ),
        ],
        parts=[
            offset_part(best, say, rough=lambda r: rough_offsets(r, best, best.alpha), points=3),
            _values_part("k", best, z, "z", say, points=2),
            _score_part((best.alpha * y)[support], best.values(z), best.b, say),
            OneOf(
                "class",
                say("Predicted class", "Classe predetta"),
                label,
                {1: "+1", -1: "−1"},
                follows=lambda k, score: [1 if score > 0 else -1],
            ),
        ],
        refute=lambda b: _refute_offset(best, support[0], b, say),
        steps=[
            _support_step(best, say),
            offset_step(best, say),
            *_new_point_steps(best, z, say),
        ],
        solved_picture=support_picture(best, say, z),
    )


def _values_part(
    name: str, best: Machine, z: np.ndarray, symbol: str, say: Say, points: int = 1
) -> Numeric:
    return Numeric(
        name,
        say("Kernel values", "Valori del kernel"),
        best.values(z),
        boxes=[f"$k(x_{i + 1}, {symbol})$" for i in best.support],
        slips=best.kernel.slips(best.X[best.support] @ z, say),
        points=points,
    )


def _values_working(best: Machine, z: np.ndarray, symbol: str) -> list[str]:
    return [best.kernel.working(f"k(x_{i + 1}, {symbol})", best.X[i], z) for i in best.support]


def _support_step(best: Machine, say: Say) -> Step:
    x, name = best.X[best.easiest], f"x_{best.easiest + 1}"
    prompt = say(
        rf"""**The support vectors.** Only the points with $\alpha_i > 0$ count in the score. We
        will find $b$ from one of them, ${name}$. First use the kernel's formula to compute
        $k(x_i, {name})$ for each support vector $x_i$.""",
        rf"""**I vettori di supporto.** Nella funzione di decisione contano solo i punti con
        $\alpha_i > 0$. Ricaveremo $b$ da uno di essi, ${name}$. Per prima cosa calcola con la
        formula del kernel $k(x_i, {name})$ per ogni vettore di supporto $x_i$.""",
    )
    asks = _values_part("k_support", best, x, name, say)
    return Step(prompt, asks, _values_working(best, x, name))


def _new_point_steps(best: Machine, z: np.ndarray, say: Say) -> list[Step]:
    score = best.sums(z) + best.b
    sign, label = (">", "+1") if score > 0 else ("<", "-1")
    return [
        Step(
            say(
                """**The new point.** Use the kernel's formula to compute $k(x_i, z)$ for each
                support vector $x_i$.""",
                """**Il nuovo punto.** Calcola con la formula del kernel $k(x_i, z)$ per ogni
                vettore di supporto $x_i$.""",
            ),
            "k",
            _values_working(best, z, "z"),
        ),
        Step(
            say(
                r"""**The score $f(z)$.** Multiply each of these values by its $\alpha_i y_i$.
                Add up the products, and then add $b$.""",
                r"""**Il valore $f(z)$.** Moltiplica ognuno di questi valori per il suo
                $\alpha_i y_i$. Somma i prodotti e poi aggiungi $b$.""",
            ),
            "score",
            [chain("f(z)", sum_in_rows(best.written_sum(z), f"{tex(best.b)} = {tex(score)} ."))],
        ),
        Step(
            say(
                "**The class.** Read the prediction from the sign of $f(z)$.",
                "**La classe.** Ricava la predizione dal segno di $f(z)$.",
            ),
            "class",
            [
                say(
                    f"As $f(z) {sign} 0$, the predicted class is ${label}$.",
                    f"Poiché $f(z) {sign} 0$, la classe predetta è ${label}$.",
                )
            ],
        ),
    ]


def _score_part(beta: np.ndarray, values: np.ndarray, b: Fraction, say: Say) -> Numeric:
    offset = say("Add $b$ to the sum.", "Aggiungi $b$ alla somma.")
    labels = say(
        r"Check the labels: each term is $\alpha_i y_i k(x_i, z)$.",
        r"Controlla le etichette: ogni termine è $\alpha_i y_i k(x_i, z)$.",
    )
    return Numeric(
        "score",
        say("Score $f(z)$", "Valore $f(z)$"),
        beta @ values + b,
        slips=[Slip(beta @ values, offset), Slip(abs(beta) @ values + b, labels)],
        follows=lambda b, k: [beta @ k + b],
        points=2,
        rough=lambda r, b, k: [each + b for each in rough_sums(r, beta, k)],
    )


def _refute_offset(best: Machine, i: int, b: float, say: Say) -> Refutation:
    name, label = f"x_{i + 1}", f"${int(best.y[i]):+}$"
    value = f"$f({name}) = {decimal(best.sums(best.X[i]) + b)}$"
    return Refutation(
        say(
            f"The support vector ${name}$ must score {label}. But your $b$ gives {value}.",
            f"Nel vettore di supporto ${name}$ la funzione di decisione deve valere {label}. Ma il "
            f"tuo $b$ dà {value}.",
        )
    )


PROBLEMS = [kernel_score]
