"""From a classifier's scores, find its rates at a threshold and its ROC area."""

from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
from confusion_ratios import FP, TP, ratio

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import Say, chain, decimal, table, terms, tex
from linclass_course.problems.parts import Count, Numeric, Slip
from linclass_course.problems.problem import Draft, Step


def roc_area(dice: Dice, say: Say) -> Draft | None:
    sizes = exact(dice.choice([(3, 4), (3, 5), (4, 5), (2, 5)]))
    y = np.array(dice.shuffled([1] * int(sizes[0]) + [-1] * int(sizes[1])))
    tenths = np.array(dice.shuffled(range(-8, 9))[: len(y)]) * 2 + 4 * y
    if has_tie := dice.choice([True, False, False]):
        tenths[y.argmax()] = tenths[y.argmin()]
    # The threshold is often one of the scores, where it matters that the comparison is strict.
    scores, theta = exact(tenths) / 10, Fraction(int(dice.choice(tenths)) + dice.integer(0, 1), 10)
    counts = _above(scores > theta, y)
    gaps = scores[y > 0, None] - scores[y < 0]
    wins = exact((gaps > 0).sum(axis=1)) + exact((gaps == 0).sum(axis=1)) / 2
    total, rates = sizes.prod(), counts / sizes
    distinct = len(y) - 1 if has_tie else len(y)
    if len(set(tenths)) != distinct or not total / 2 < sum(wins) < total:
        return None
    if not counts.all() or rates[1] == 1:
        return None
    columns: dict[str, Any] = {
        "$i$": range(1, len(y) + 1),
        "$y_i$": [f"${label:+}$" for label in y],
        "$f(x_i)$": [f"${decimal(score)}$" for score in scores],
    }
    return Draft(
        title=say("A threshold and the AUC", "Una soglia e l'AUC"),
        given={"scores": scores, "y": y, "theta": theta},
        statement=[
            say(
                rf"""A classifier gives these scores, and predicts $+1$ when $f(x) > \theta$. For
                $\theta = {decimal(theta)}$, count its true and false positives. Find its true
                positive rate (the recall) and its false positive rate.""",
                rf"""La tabella riporta i valori della funzione di decisione di un classificatore,
                che predice $+1$ quando $f(x) > \theta$. Per $\theta = {decimal(theta)}$, conta i
                veri e i falsi positivi. Calcola il tasso di veri positivi (la recall) e il tasso di
                falsi positivi.""",
            ),
            table(columns),
            say(
                """Among the pairs of one positive and one negative example, count those in which
                the positive has the higher score. A tie counts as half a pair. Call this count
                $W$, and find the area under the ROC curve.""",
                """Tra le coppie formate da un esempio positivo e uno negativo, conta quelle in cui
                il positivo ha il valore maggiore. In caso di parità la coppia conta per metà. Detto
                $W$ questo numero, calcola l'area sotto la curva ROC.""",
            ),
        ],
        parts=[*_threshold_parts(scores, y, theta, say), *_area_parts(sum(wins), gaps, say)],
        steps=[*_threshold_steps(scores, y, theta, say), *_area_steps(scores, y, wins, say)],
        solved_picture=_curve(scores, y, theta, say),
    )


def _above(predicted: np.ndarray, y: np.ndarray) -> np.ndarray:
    """TP and FP."""
    return exact([np.count_nonzero(predicted[y == label]) for label in (1, -1)])


def _listed(chosen: np.ndarray) -> str:
    return ", ".join(f"$x_{i + 1}$" for i in np.flatnonzero(chosen)) or "–"


def _threshold_steps(scores: np.ndarray, y: np.ndarray, theta: Fraction, say: Say) -> list[Step]:
    (tp, fp), (positives, negatives) = _above(scores > theta, y), _above(y != 0, y)
    true, false = (_listed((scores > theta) & (y == label)) for label in (1, -1))
    counts = Step(
        say(
            rf"""**The threshold.** Find the examples that score strictly above $\theta$: they are
            predicted $+1$. Count the positives among them, ${TP}$, and the negatives, ${FP}$.""",
            rf"""**La soglia.** Individua gli esempi con valore strettamente maggiore di $\theta$:
            sono quelli predetti $+1$. Conta tra questi i positivi, ${TP}$, e i negativi,
            ${FP}$.""",
        ),
        "counts",
        [
            say(
                f"""Positives above the threshold: {true}. Negatives above it: {false}. So
                ${TP} = {tp}$ and ${FP} = {fp}$.""",
                f"""Positivi sopra la soglia: {true}. Negativi sopra la soglia: {false}. Quindi
                ${TP} = {tp}$ e ${FP} = {fp}$.""",
            )
        ],
    )
    rates = Step(
        say(
            rf"""**The rates.** Count all the positives in the table, $n_+$, and all the negatives,
            $n_-$. Divide ${TP}$ and ${FP}$ each by the size of its own true class, to get the rates
            $\mathrm{{TPR}}$ and $\mathrm{{FPR}}$.""",
            rf"""**I tassi.** Conta tutti i positivi della tabella, $n_+$, e tutti i negativi,
            $n_-$. Dividi ${TP}$ e ${FP}$ per il numero di esempi della rispettiva classe vera:
            ottieni i tassi $\mathrm{{TPR}}$ e $\mathrm{{FPR}}$.""",
        ),
        "rates",
        [
            ratio(r"\mathrm{TPR}", TP, "n_+", tp, positives),
            ratio(r"\mathrm{FPR}", FP, "n_-", fp, negatives),
        ],
    )
    return [counts, rates]


def _area_steps(scores: np.ndarray, y: np.ndarray, wins: np.ndarray, say: Say) -> list[Step]:
    pairs = Step(
        say(
            """**The pairs.** Each pair has exactly one positive example. So add up the $W_i$, to
            get $W$.""",
            """**Le coppie.** Ogni coppia contiene un solo esempio positivo. Quindi somma i $W_i$
            per ottenere $W$.""",
        ),
        "pairs",
        [chain("W", f"{terms(wins)} = {tex(sum(wins))} .")],
    )
    area = Step(
        say(
            r"""**The area.** It is the share of the pairs that are rightly ordered. Divide $W$ by
            the number of pairs of a positive and a negative, $n_+ \, n_-$.""",
            r"""**L'area.** È la frazione delle coppie ordinate correttamente. Dividi $W$ per il
            numero di coppie formate da un positivo e un negativo, $n_+ \, n_-$.""",
        ),
        "area",
        [ratio(r"\mathrm{AUC}", "W", r"n_+ \, n_-", sum(wins), _above(y != 0, y).prod())],
    )
    return [_wins_step(scores, y, wins, say), pairs, area]


def _wins_step(scores: np.ndarray, y: np.ndarray, wins: np.ndarray, say: Say) -> Step:
    rows = np.flatnonzero(y > 0)
    lower = [(y < 0) & (scores < scores[i]) for i in rows]
    equal = [(y < 0) & (scores == scores[i]) for i in rows]
    prompt = say(
        r"""**One positive at a time.** The threshold plays no part here. For each positive example
        $x_i$, count the negatives with a lower score, and add $\frac12$ for each negative with an
        equal score. Call the result $W_i$.""",
        r"""**Un positivo alla volta.** Qui la soglia non serve. Per ogni esempio positivo $x_i$
        conta i negativi con valore minore e aggiungi $\frac12$ per ogni negativo con valore uguale.
        Chiama $W_i$ il risultato.""",
    )
    everyone = say(
        "Count only the negatives with a lower score, and not the other positives.",
        "Conta solo i negativi con valore minore, non gli altri positivi.",
    )
    ties = exact(np.sum(equal, axis=1)) / 2
    asks = Numeric(
        "wins",
        say("Pairs for each positive", "Coppie per ogni positivo"),
        wins,
        boxes=[f"$W_{i + 1}$" for i in rows],
        slips=[
            *_pair_slips(wins, ties, int(np.sum(y < 0)), say),
            Slip(exact([np.sum(scores < scores[i]) for i in rows]), everyone),
        ],
    )
    columns: dict[str, Any] = {
        say("Count", "Conteggio"): [
            f"$W_{i + 1} = {tex(each)}$" for i, each in zip(rows, wins, strict=True)
        ],
        say("Lower negatives", "Negativi con valore minore"): map(_listed, lower),
    }
    if ties.any():
        columns[say("Equal", "Con valore uguale")] = map(_listed, equal)
    return Step(prompt, asks, [table(columns)])


def _pair_slips(wins: Any, ties: Any, pairs: int, say: Say) -> list[Slip]:
    """For a count of pairs, or one for each positive. `ties` is what the ties add to it."""
    reverse = say(
        "This counts the pairs in which the negative has the higher score.",
        "Così conti le coppie in cui il negativo ha il valore maggiore.",
    )
    tie = say(
        "Check the tie: it counts as half a pair.",
        "Attenzione: in caso di parità la coppia conta per metà.",
    )
    slips = [Slip(wins + sign * ties, tie) for sign in (-1, 1) if np.any(ties)]
    return [*slips, Slip(pairs - wins, reverse)]


def _threshold_parts(scores: np.ndarray, y: np.ndarray, theta: Fraction, say: Say) -> list[Numeric]:
    counts, sizes = _above(scores > theta, y), _above(y != 0, y)
    strict = say(
        r"A score equal to $\theta$ is predicted $-1$.",
        r"Un valore uguale a $\theta$ dà la predizione $-1$.",
    )
    zero = say(
        r"These are the counts at the threshold $0$. Compare the scores with $\theta$.",
        r"Questi sono i conteggi con soglia $0$. Confronta i valori con $\theta$.",
    )
    own_class = say(
        "Divide each count by the size of its true class: $n_+$ or $n_-$.",
        "Dividi ogni conteggio per il numero di esempi della sua classe vera: $n_+$ o $n_-$.",
    )
    slips = [Slip(_above(scores >= theta, y), strict), Slip(_above(scores > 0, y), zero)]
    return [
        Count(
            "counts",
            say("True and false positives", "Veri e falsi positivi"),
            counts,
            boxes=[f"${TP}$", f"${FP}$"],
            slips=[slip for slip in slips if any(slip.value != counts)],
            points=2,
        ),
        Numeric(
            "rates",
            say("True and false positive rates", "Tassi di veri e di falsi positivi"),
            counts / sizes,
            boxes=[r"$\mathrm{TPR}$", r"$\mathrm{FPR}$"],
            slips=[Slip(counts / whole, own_class) for whole in (len(y), sum(counts))],
            follows=lambda counts: [counts / sizes],
        ),
    ]


def _area_parts(wins: Any, gaps: np.ndarray, say: Say) -> list[Numeric]:
    n, ties = sum(gaps.shape), Fraction(int((gaps == 0).sum()), 2)
    all_pairs = say(
        r"Divide by $n_+ \, n_-$: only pairs of a positive and a negative count.",
        r"Dividi per $n_+ \, n_-$: contano solo le coppie di un positivo e un negativo.",
    )
    return [
        Numeric(
            "pairs",
            say("Rightly ordered pairs $W$", "Coppie ordinate correttamente $W$"),
            wins,
            slips=_pair_slips(wins, ties, gaps.size, say),
            points=2,
        ),
        Numeric(
            "area",
            say("Area under the curve (AUC)", "Area sotto la curva (AUC)"),
            wins / gaps.size,
            slips=[Slip(2 * wins / (n * (n - 1)), all_pairs)],
            follows=lambda pairs: [pairs / gaps.size] if pairs else [],
        ),
    ]


def _curve(scores: np.ndarray, y: np.ndarray, theta: Fraction, say: Say) -> Panel:
    caption = say(
        "The ROC curve in counts: FP across, TP up. The area under it is W squares",
        "La curva ROC in conteggi: FP in ascissa, TP in ordinata. L'area sotto la curva è di W "
        "quadretti",
    )
    thresholds = [*sorted(set(scores), reverse=True), min(scores) - 1]
    corners = [_above(scores > each, y)[::-1] for each in thresholds]
    X, names = [corners[0], _above(scores > theta, y)[::-1], corners[-1]], ["", "θ", ""]
    return plot(caption, X, [0, 0, 0], names, ringed=[1], segments=list(pairwise(corners)))


PROBLEMS = [roc_area]
