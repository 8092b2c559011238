"""Choose a setting by cross-validation, and count the fits that the search makes."""

from fractions import Fraction
from itertools import product

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.writing import Say, chain, decimal, numbered, table, terms
from linclass_course.problems.parts import Count, Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft, Step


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
    best = int(means.argmax()) + 1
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
        steps=[
            *_accuracy_steps(right, size, say),
            _choice_step(best, Cs[best - 1], sigmas[best - 1], say),
            _fits_step(n_C, n_sigma, k, say),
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


def _accuracy_steps(right: np.ndarray, size: int, say: Say) -> list[Step]:
    totals, k = right.sum(axis=1), right.shape[1]
    counting = Step(
        say(
            """**The right predictions.** Each example is predicted once, when its fold is left out.
            For each setting, add up the list $r_i$ to get the total $T_i$.""",
            """**Le predizioni corrette.** Ogni esempio viene classificato una sola volta, quando il
            suo fold fa da validazione. Per ogni configurazione somma i valori della lista $r_i$ per
            ottenere il totale $T_i$.""",
        ),
        Count("totals", say("Totals", "Totali"), totals, boxes=numbered("T", 3)),
        [chain(f"T_{i}", f"{terms(row)} = {sum(row)} .") for i, row in enumerate(right, 1)],
    )
    dividing = Step(
        say(
            """**The accuracies.** $V_i$ is the mean of the accuracies on the folds. The folds have
            equal sizes, so just divide $T_i$ by the number of examples, $k m$.""",
            """**Le accuratezze.** $V_i$ è la media delle accuratezze sui fold. I fold hanno la
            stessa dimensione, quindi basta dividere $T_i$ per il numero di esempi, $k m$.""",
        ),
        "accuracies",
        [
            chain(f"V_{i}", rf"\frac{{{T}}}{{{k} \cdot {size}}} = {decimal(T / (k * size))} .")
            for i, T in enumerate(totals, 1)
        ],
    )
    return [counting, dividing]


def _choice_step(best: int, C: int, sigma: int, say: Say) -> Step:
    prompt = say(
        """**The choice.** Compare the settings by their validation accuracy, and not by a single
        fold. Take the best.""",
        """**La scelta.** Confronta le configurazioni in base all'accuratezza di validazione, non a
        un singolo fold. Prendi la migliore.""",
    )
    working = say(
        rf"""The largest is $V_{best}$, so we take $C = {C}$ and $\sigma = {sigma}$. We chose it for
        being large, so $V_{best}$ tends to be optimistic. The accuracy to report comes from the
        test set.""",
        rf"""La maggiore è $V_{best}$, quindi prendiamo $C = {C}$ e $\sigma = {sigma}$. Essendo il
        massimo di più stime, $V_{best}$ tende a essere ottimistica. L'accuratezza da riportare si
        misura sul test set.""",
    )
    return Step(prompt, "setting", [working])


def _fits_step(n_C: int, n_sigma: int, k: int, say: Say) -> Step:
    prompt = say(
        r"""**The fits.** Count the settings of the whole grid, which pairs every $C$ with every
        $\sigma$. Each setting is fitted once for each fold. Find the total $N$.""",
        r"""**Gli addestramenti.** Conta le configurazioni dell'intera griglia, che abbina ogni $C$
        a ogni $\sigma$. Per ogni configurazione si addestra un modello per ciascun fold. Trova il
        totale $N$.""",
    )
    numbers = rf"{n_C} \cdot {n_sigma} \cdot {k} = {n_C * n_sigma * k} ."
    return Step(prompt, "fits", [chain("N", r"n_C \, n_\sigma \, k", numbers)])


PROBLEMS = [cross_validation]
