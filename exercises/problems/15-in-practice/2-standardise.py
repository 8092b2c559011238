"""Standardise a test example with the means and standard deviations of the training set."""

from math import isqrt
from typing import Any

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, sqrt
from linclass_course.problems.kit.writing import Say, chain, table, tex
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft, Step


def standardise(dice: Dice, say: Say) -> Draft | None:
    n, units = dice.integer(5, 6), exact([1, 10])
    deviations = exact([_deviations(dice, n), _deviations(dice, n)]).T * units
    m, s = dice.vector(8, 15) * units, exact([sqrt(d @ d / n) for d in deviations.T])
    X, new = m + deviations, m + dice.vector(-7, 7) * units
    z = (new - m) / s
    if not z.all():
        return None
    return Draft(
        title=say("Standardising", "Standardizzazione"),
        given={"X": X, "new": new},
        statement=[
            say(
                f"""This training set has $n = {n}$ examples, with the features $u$ and $v$. Find
                the mean and the standard deviation with which each feature is standardised. (In
                the variance, divide by $n$.) Then standardise the test example that has
                $u = {new[0]}$ and $v = {new[1]}$.""",
                f"""Questo training set ha $n = {n}$ esempi, con le feature $u$ e $v$. Calcola la
                media e la deviazione standard con cui si standardizza ogni feature. (Nella
                varianza, dividi per $n$.) Poi standardizza l'esempio di test che ha $u = {new[0]}$
                e $v = {new[1]}$.""",
            ),
            table({"$i$": range(1, n + 1), "$u_i$": X[:, 0], "$v_i$": X[:, 1]}),
        ],
        parts=[*_statistics_parts(X, new, m, s, say), _standardised_part(new, m, s, say)],
        steps=[_means_step(X, say), *_spread_steps(X, say), _test_step(new, m, s, say)],
    )


def _deviations(dice: Dice, n: int) -> list[int]:
    """Whole numbers with the mean 0, and a whole standard deviation above 1."""
    while True:
        values = [dice.integer(-6, 6) for _ in range(n - 1)]
        values.append(-sum(values))
        squares = sum(value**2 for value in values)
        s = isqrt(squares // n)
        if s > 1 and n * s**2 == squares and abs(values[-1]) <= 7:
            return dice.shuffled(values)


def _statistics_parts(X: Any, new: Any, m: Any, s: Any, say: Say) -> list[Numeric]:
    n = len(X)
    leak = say(
        "These means include the test example. Use the training set alone.",
        "Queste medie includono l'esempio di test. Usa solo il training set.",
    )
    variance = say(
        "These are the variances. Take their square roots.",
        "Queste sono le varianze. Estrai la radice quadrata.",
    )
    sample = _not_the_sample_variance(say)

    def follows(mean: np.ndarray) -> list[np.ndarray]:
        """From the deviations or from the mean square, and perhaps with the test example too."""
        tables = [X.astype(float), np.vstack([X, new]).astype(float)]
        if np.allclose(mean, m.astype(float)):
            return []
        variances = [((A - mean) ** 2).mean(axis=0) for A in tables]
        variances.append((tables[0] ** 2).mean(axis=0) - mean**2)
        return [np.sqrt(each) for each in variances if min(each) > 0]

    return [
        Numeric(
            "mean",
            say("Means", "Medie"),
            m,
            boxes=["$m_u$", "$m_v$"],
            slips=[Slip((n * m + new) / (n + 1), leak)],
            points=2,
        ),
        Numeric(
            "deviation",
            say("Standard deviations", "Deviazioni standard"),
            s,
            boxes=["$s_u$", "$s_v$"],
            slips=[Slip(s**2, variance), Slip([sqrt(v * n / (n - 1)) for v in s**2], sample)],
            follows=follows,
            points=3,
        ),
    ]


def _standardised_part(new: Any, m: Any, s: Any, say: Say) -> Numeric:
    variance = say(
        "Divide by the standard deviation, not by the variance.",
        "Dividi per la deviazione standard, non per la varianza.",
    )
    sign = say("Subtract the mean from the value.", "Sottrai la media dal valore, non viceversa.")
    centre = say("Subtract the mean before you divide.", "Sottrai la media prima di dividere.")
    z = (new - m) / s
    return Numeric(
        "z",
        say("The standardised test example", "L'esempio di test standardizzato"),
        z,
        boxes=["$z_u$", "$z_v$"],
        slips=[Slip(z / s, variance), Slip(-z, sign), Slip(new / s, centre)],
        follows=lambda mean, deviation: [(new - mean) / deviation],
    )


def _not_the_sample_variance(say: Say) -> str:
    return say("Divide by $n$, not by $n - 1$.", "Dividi per $n$, non per $n - 1$.")


def _means_step(X: np.ndarray, say: Say) -> Step:
    prompt = say(
        """**The means.** Use the training set alone, and leave the test example out. Add up each
        feature's column and divide by $n$, to get $m_u$ and $m_v$.""",
        """**Le medie.** Usa solo il training set, senza l'esempio di test. Somma la colonna di ogni
        feature e dividi per $n$ per ottenere $m_u$ e $m_v$.""",
    )
    working = [
        chain(
            f"m_{name}",
            rf"\frac{{\sum_i {name}_i}}{{n}}",
            rf"\frac{{{sum(column)}}}{{{len(X)}}} = {column.mean()} .",
        )
        for name, column in zip("uv", X.T, strict=True)
    ]
    return Step(prompt, "mean", working)


def _spread_steps(X: np.ndarray, say: Say) -> list[Step]:
    n, deviations = len(X), X - X.mean(axis=0)
    variances = (deviations**2).mean(axis=0)
    sums = say(
        "These are the sums of the squares. Divide each by $n$.",
        "Queste sono le somme dei quadrati. Dividi ciascuna per $n$.",
    )
    squaring = Step(
        say(
            """**The variances.** For each feature, subtract its mean from every value, and square
            the differences. Add up the squares and divide by $n$, to get $s_u^2$ and $s_v^2$.""",
            """**Le varianze.** Per ogni feature sottrai la media da ciascun valore ed eleva al
            quadrato le differenze. Somma i quadrati e dividi per $n$ per ottenere $s_u^2$ e
            $s_v^2$.""",
        ),
        Numeric(
            "variance",
            say("Variances", "Varianze"),
            variances,
            boxes=["$s_u^2$", "$s_v^2$"],
            slips=[
                Slip(variances * n / (n - 1), _not_the_sample_variance(say)),
                Slip(variances * n, sums),
            ],
        ),
        [*_variance_working("u", deviations[:, 0]), *_variance_working("v", deviations[:, 1])],
    )
    rooting = Step(
        say(
            "**The standard deviations.** Take the square root of each variance.",
            "**Le deviazioni standard.** Calcola la radice quadrata di ogni varianza.",
        ),
        "deviation",
        [
            chain(f"s_{name}", rf"\sqrt{{{variance}}} = {sqrt(variance)} .")
            for name, variance in zip("uv", variances, strict=True)
        ],
    )
    return [squaring, rooting]


def _variance_working(name: str, deviations: np.ndarray) -> list[str]:
    n, squares, heading = len(deviations), deviations**2, f"{name}_i - m_{name}"
    return [
        table({"$i$": range(1, n + 1), f"${heading}$": deviations, f"$({heading})^2$": squares}),
        chain(f"s_{name}^2", rf"\frac{{{sum(squares)}}}{{{n}}} = {squares.mean()} ."),
    ]


def _test_step(new: np.ndarray, m: np.ndarray, s: np.ndarray, say: Say) -> Step:
    prompt = say(
        """**The test example.** From each of its features subtract the training set's mean, and
        then divide by the training set's standard deviation, to get $z_u$ and $z_v$.""",
        """**L'esempio di test.** Da ogni sua feature sottrai la media e poi dividi per la
        deviazione standard, entrambe del training set. Ottieni $z_u$ e $z_v$.""",
    )
    working = [
        chain(
            f"z_{name}",
            rf"\frac{{{name} - m_{name}}}{{s_{name}}}",
            rf"\frac{{{new[j]} - {m[j]}}}{{{s[j]}}} = {tex((new[j] - m[j]) / s[j])} .",
        )
        for j, name in enumerate("uv")
    ]
    return Step(prompt, "z", working)


PROBLEMS = [standardise]
