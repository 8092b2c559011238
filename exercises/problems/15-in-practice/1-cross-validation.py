"""Pen-and-paper problems for lesson 15."""

from fractions import Fraction
from itertools import product
from math import isqrt
from typing import Any

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, sqrt
from linclass_course.problems.kit.writing import Say, chain, decimal, numbered, table, terms, tex
from linclass_course.problems.parts import Count, Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft


def cross_validation(dice: Dice, say: Say) -> Draft | None:
    k, size = dice.choice([(5, 20), (5, 10), (4, 25), (4, 10)])
    n_C, n_sigma = dice.integer(3, 5), dice.integer(3, 5)
    Cs, sigmas = zip(*sorted(dice.shuffled(product([1, 10, 100], [1, 3, 9]))[:3]), strict=True)
    # One setting is uneven from fold to fold, so that the best single fold often misleads.
    ranges = dice.shuffled([(5, 10), (7, 9), (6, 9)])
    right = exact([dice.vector(low * size // 10, high * size // 10, k) for low, high in ranges])
    means = right.sum(axis=1) / (k * size)
    if min(np.diff(sorted(means))) < Fraction(1, 50):
        return None
    best, fits = int(means.argmax()) + 1, n_C * n_sigma * k
    return Draft(
        title=say("Cross-validation", "Cross-validation"),
        given=dict(right=right, size=size, n_C=n_C, n_sigma=n_sigma, Cs=Cs, sigmas=sigmas),
        statement=[
            say(
                rf"""We tune an RBF machine for two classes. The grid combines $n_C = {n_C}$ values
                of $C$ with $n_\sigma = {n_sigma}$ values of $\sigma$. Cross-validation uses
                $k = {k}$ folds of $m = {size}$ examples each. The table shows the three best
                settings. The list $r_i$ counts the right predictions on each fold, when that fold
                was left out.""",
                rf"""Scegliamo gli iperparametri di una SVM con kernel RBF per due classi. La
                griglia combina $n_C = {n_C}$ valori di $C$ con $n_\sigma = {n_sigma}$ valori di
                $\sigma$. La cross-validation usa $k = {k}$ fold di $m = {size}$ esempi ciascuno. La
                tabella mostra le tre configurazioni migliori. La lista $r_i$ riporta il numero di
                predizioni corrette su ciascun fold di validazione.""",
            ),
            table({"$i$": range(1, 4), "$C_i$": Cs, r"$\sigma_i$": sigmas, "$r_i$": right}),
            say(
                """Find each setting's validation accuracy $V_i$, as a number between $0$ and $1$,
                and choose a setting. How many fits $N$ does cross-validation make on the whole
                grid? Do not count the final fit of the chosen setting.""",
                """Calcola l'accuratezza di validazione $V_i$ di ogni configurazione, come numero
                tra $0$ e $1$. Poi scegli una configurazione. Quanti addestramenti $N$ richiede la
                cross-validation su tutta la griglia? Non contare l'addestramento finale della
                configurazione scelta.""",
            ),
        ],
        parts=[*_selection_parts(right, size, say), _fits_part(n_C, n_sigma, k, say)],
        solution=[
            say(
                """**The accuracies.** The folds have equal sizes, so the mean of their accuracies
                is the number of right predictions divided by $k m$:""",
                """**Le accuratezze.** I fold hanno la stessa dimensione, quindi la media delle loro
                accuratezze è il numero di predizioni corrette diviso per $k m$:""",
            ),
            *(
                chain(f"V_{i}", rf"\frac{{{terms(row)}}}{{{k} \cdot {size}}}", f"{decimal(V)} .")
                for i, (row, V) in enumerate(zip(right, means, strict=True), 1)
            ),
            say(
                rf"""**The choice.** The largest is $V_{best}$, so we take $C = {Cs[best - 1]}$ and
                $\sigma = {sigmas[best - 1]}$. We chose it for being large, so $V_{best}$ tends to
                be optimistic. The accuracy to report comes from the test set.""",
                rf"""**La scelta.** La maggiore è $V_{best}$, quindi prendiamo $C = {Cs[best - 1]}$
                e $\sigma = {sigmas[best - 1]}$. Essendo il massimo di più stime, $V_{best}$ tende a
                essere ottimistica. L'accuratezza da riportare si misura sul test set.""",
            ),
            say(
                "**The fits.** Every setting of the grid is fitted once for each fold:",
                """**Gli addestramenti.** Per ogni configurazione della griglia si addestra un
                modello per ciascun fold:""",
            ),
            chain("N", r"n_C \, n_\sigma \, k", rf"{n_C} \cdot {n_sigma} \cdot {k} = {fits} ."),
        ],
    )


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
        solution=[
            say(
                "The means and the standard deviations come from the training set alone.",
                "Medie e deviazioni standard si calcolano solo sul training set.",
            ),
            *_feature_steps("u", X[:, 0], say),
            *_feature_steps("v", X[:, 1], say),
            say(
                "**The test example** is standardised with the same numbers:",
                "**L'esempio di test** si standardizza con gli stessi valori:",
            ),
            *(
                chain(
                    f"z_{name}",
                    rf"\frac{{{name} - m_{name}}}{{s_{name}}}",
                    rf"\frac{{{new[j]} - {m[j]}}}{{{s[j]}}} = {tex(z[j])} .",
                )
                for j, name in enumerate("uv")
            ),
        ],
    )


def _selection_parts(right: np.ndarray, size: int, say: Say) -> list[Numeric | OneOf]:
    means, tops = right.mean(axis=1) / size, right.max(axis=1)
    counts = say(
        "These are the mean counts. Divide each by the size of a fold.",
        "Questi sono i conteggi medi. Dividi ciascuno per la dimensione di un fold.",
    )
    errors = say(
        "These are the error rates. The accuracy is the share of right predictions.",
        "Questi sono i tassi di errore. L'accuratezza è la frazione di predizioni corrette.",
    )
    scale = say(
        "These are percentages. Give numbers between $0$ and $1$.",
        "Queste sono percentuali. Scrivi numeri tra $0$ e $1$.",
    )
    one_fold = say(
        "This setting has the best single fold. Choose by the mean over all the folds.",
        "Questa configurazione ha il miglior fold singolo. Scegli in base alla media sui fold.",
    )
    best = int(means.argmax())
    return [
        Numeric(
            "accuracies",
            say("Validation accuracies", "Accuratezze di validazione"),
            means,
            boxes=numbered("V", 3),
            slips=[Slip(means * size, counts), Slip(1 - means, errors), Slip(100 * means, scale)],
            points=3,
        ),
        OneOf(
            "setting",
            say("Chosen setting", "Configurazione scelta"),
            best + 1,
            {i: say("Setting", "Configurazione") + f" {i}" for i in (1, 2, 3)},
            slips=[Slip(int(tops.argmax()) + 1, one_fold)] if tops[best] < max(tops) else [],
            follows=lambda accuracies: np.flatnonzero(accuracies == max(accuracies)) + 1,
        ),
    ]


def _fits_part(n_C: int, n_sigma: int, k: int, say: Say) -> Numeric:
    folds = say(
        "Each setting is fitted once for every fold.",
        "Per ogni configurazione si addestra un modello per ciascun fold.",
    )
    grid = say(
        r"The search tries every pair of a $C$ and a $\sigma$: there are $n_C \, n_\sigma$.",
        r"La ricerca prova ogni coppia di valori di $C$ e $\sigma$: sono $n_C \, n_\sigma$.",
    )
    settings = n_C * n_sigma
    slips = [Slip(settings, folds), Slip(3 * k, grid), Slip((n_C + n_sigma) * k, grid)]
    return Count("fits", say("Number of fits $N$", "Addestramenti $N$"), settings * k, slips=slips)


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
        "Queste sono le varianze. Prendine la radice quadrata.",
    )
    sample = say("Divide by $n$, not by $n - 1$.", "Dividi per $n$, non per $n - 1$.")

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


def _feature_steps(name: str, column: np.ndarray, say: Say) -> list[str]:
    n, m = len(column), column.mean()
    squares, deviation = (column - m) ** 2, f"{name}_i - m_{name}"
    return [
        say(f"**The feature ${name}$** has the mean", f"**La feature ${name}$** ha media"),
        chain(f"m_{name}", rf"\frac{{{sum(column)}}}{{{n}}} = {m} ."),
        table(
            {"$i$": range(1, n + 1), f"${deviation}$": column - m, f"$({deviation})^2$": squares}
        ),
        say(
            "The mean of the last column is the variance. So",
            "La media dell'ultima colonna è la varianza. Quindi",
        ),
        chain(f"s_{name}", rf"\sqrt{{\frac{{{sum(squares)}}}{{{n}}}}} = {sqrt(squares.mean())} ."),
    ]


PROBLEMS = [cross_validation, standardise]
