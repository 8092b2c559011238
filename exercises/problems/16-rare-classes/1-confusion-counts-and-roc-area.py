"""Pen-and-paper problems for lesson 16."""

from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, tidy
from linclass_course.problems.kit.pictures import plot
from linclass_course.problems.kit.writing import Say, chain, decimal, table, terms, tex
from linclass_course.problems.parts import Count, Numeric, Slip
from linclass_course.problems.problem import Draft

TP, FN, FP, TN = (rf"\mathrm{{{name}}}" for name in ("TP", "FN", "FP", "TN"))


def confusion_counts(dice: Dice, say: Say) -> Draft:
    tp, fn, fp, tn = counts = _counts(dice)
    n, positives, negatives, C = sum(counts), tp + fn, fp + tn, dice.choice([1, 2, 3, 4, 6, 10])
    recall, specificity = tp / positives, tn / negatives
    balanced, penalties = (recall + specificity) / 2, C * n / (2 * exact([positives, negatives]))
    accuracy = say(
        "This is the accuracy of the classifier in the table.",
        "Questa è l'accuratezza del classificatore della tabella.",
    )
    rare = say(
        "This is the share of the rare class. The baseline predicts the larger one.",
        "Questa è la frazione della classe rara. La baseline predice quella più numerosa.",
    )
    return Draft(
        title=say("A rare class", "Una classe rara"),
        given={"confusion": counts.reshape(2, 2), "C": C},
        statement=[
            say(
                "A classifier has this confusion matrix on its training set.",
                "Un classificatore ha questa matrice di confusione sul training set.",
            ),
            table(
                {
                    say("True class", "Classe vera"): ["$+1$", "$-1$"],
                    say("Predicted $+1$", "Predetta $+1$"): [f"${TP} = {tp}$", f"${FP} = {fp}$"],
                    say("Predicted $-1$", "Predetta $-1$"): [f"${FN} = {fn}$", f"${TN} = {tn}$"],
                }
            ),
            say(
                """Find the accuracy $A_0$ of the baseline, which always predicts the larger class.
                Find the classifier's precision $p$, recall $r$ and balanced accuracy $B$. Give
                each as a number between $0$ and $1$.""",
                """Calcola l'accuratezza $A_0$ della baseline, che predice sempre la classe più
                numerosa. Calcola la precision $p$, la recall $r$ e l'accuratezza bilanciata $B$ del
                classificatore. Scrivi ogni valore come numero tra $0$ e $1$.""",
            ),
            say(
                f"""We now train an SVM on the same examples, with $C = {C}$ and "balanced" class
                weights. Find its penalties $C_+$ and $C_-$.""",
                f"""Ora addestriamo una SVM sugli stessi esempi, con $C = {C}$ e pesi delle classi
                bilanciati ("balanced"). Calcola le sue penalità $C_+$ e $C_-$.""",
            ),
        ],
        parts=[
            Numeric(
                "baseline",
                say("Accuracy of the baseline $A_0$", "Accuratezza della baseline $A_0$"),
                negatives / n,
                slips=[Slip((tp + tn) / n, accuracy), Slip(positives / n, rare)],
            ),
            *_measure_parts(counts, say),
            _penalties_part(penalties, C, say),
        ],
        solution=[
            say(
                f"""**The baseline.** The rows add up to $n_+ = {positives}$ and
                $n_- = {negatives}$, so $n = {n}$. Always predicting $-1$ gives""",
                f"""**La baseline.** Le somme delle righe sono $n_+ = {positives}$ e
                $n_- = {negatives}$, quindi $n = {n}$. Predicendo sempre $-1$ si ha""",
            ),
            _ratio("A_0", "n_-", "n", negatives, n),
            say(
                "**Precision** uses the first column, and **recall** the first row:",
                "**La precision** si ricava dalla prima colonna, **la recall** dalla prima riga:",
            ),
            _ratio("p", TP, f"{TP} + {FP}", tp, tp + fp),
            _ratio("r", TP, f"{TP} + {FN}", tp, positives),
            say(
                "**The balanced accuracy** is the mean of the recall and the specificity $s$:",
                "**L'accuratezza bilanciata** è la media tra la recall e la specificità $s$:",
            ),
            _ratio("s", TN, f"{TN} + {FP}", tn, negatives),
            chain("B", rf"\frac{{r + s}}{{2}} = {tex(balanced)} ."),
            say(
                "**The penalties.** Balanced weights give both classes the same total penalty:",
                "**Le penalità.** Con i pesi bilanciati le classi hanno uguale penalità totale:",
            ),
            _ratio("C_+", r"C \, n", "2 n_+", C * n, 2 * positives),
            _ratio("C_-", r"C \, n", "2 n_-", C * n, 2 * negatives),
        ],
    )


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
    each = dict(zip(np.flatnonzero(y > 0), wins, strict=True))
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
        solution=[
            say(
                rf"""**The threshold.** There are $n_+ = {sizes[0]}$ positives and
                $n_- = {sizes[1]}$ negatives. Those that score strictly above $\theta$ give
                ${TP} = {counts[0]}$ and ${FP} = {counts[1]}$. So""",
                rf"""**La soglia.** Ci sono $n_+ = {sizes[0]}$ positivi e $n_- = {sizes[1]}$
                negativi. Quelli con valore strettamente maggiore di $\theta$ danno
                ${TP} = {counts[0]}$ e ${FP} = {counts[1]}$. Quindi""",
            ),
            _ratio(r"\mathrm{TPR}", TP, "n_+", counts[0], sizes[0]),
            _ratio(r"\mathrm{FPR}", FP, "n_-", counts[1], sizes[1]),
            say(
                """**The pairs.** For each positive example, $W_i$ counts the negatives with a
                lower score, and half of those with an equal score.""",
                """**Le coppie.** Per ogni esempio positivo, $W_i$ conta i negativi con valore
                minore, più la metà di quelli con valore uguale.""",
            ),
            table(columns | {"$W_i$": [each.get(i, "–") for i in range(len(y))]}),
            chain("W", f"{terms(wins)} = {tex(sum(wins))} ."),
            say(
                "**The area** is the share of the pairs that are rightly ordered:",
                "**L'area** è la frazione delle coppie ordinate correttamente:",
            ),
            _ratio(r"\mathrm{AUC}", "W", r"n_+ \, n_-", sum(wins), total),
        ],
        solved_picture=_curve(scores, y, theta, say),
    )


def _counts(dice: Dice) -> np.ndarray:
    """TP, FN, FP and TN, whose shares are all tidy."""
    while True:
        positives = dice.choice([10, 20, 20, 30, 40, 50, 60])
        negatives = positives * dice.choice([4, 7, 9, 9, 15, 19])
        tp, fp = positives * dice.number(2, 9, 10), negatives * dice.number(1, 6, 20)
        if tidy(fp, denominator=1) and tidy(tp / (tp + fp), denominator=20):
            return exact([tp, positives - tp, fp, negatives - fp])


def _ratio(name: str, above: str, below: str, top: Any, bottom: Any) -> str:
    """The formula, its numbers and, if that is any different, the fraction in lowest terms."""
    numbers = dict.fromkeys([rf"\frac{{{decimal(top)}}}{{{bottom}}}", tex(top / bottom)])
    return chain(name, rf"\frac{{{above}}}{{{below}}}", f"{' = '.join(numbers)} .")


def _measure_parts(counts: np.ndarray, say: Say) -> list[Numeric]:
    tp, fn, fp, tn = counts
    precision, recall, specificity = tp / (tp + fp), tp / (tp + fn), tn / (tn + fp)
    swapped = say(
        "They are swapped. Precision divides by the number of predicted positives.",
        "Sono scambiate. La precision ha al denominatore il numero dei predetti positivi.",
    )
    plain = say(
        "This is the plain accuracy. The balanced one gives each class half of the weight.",
        "Questa è l'accuratezza semplice. Quella bilanciata dà a ogni classe metà del peso.",
    )
    mean = say(
        "This is the mean of recall and precision. Take the specificity in place of the precision.",
        "Questa è la media di recall e precision. Usa la specificità al posto della precision.",
    )
    return [
        Numeric(
            "measures",
            say("Precision and recall", "Precision e recall"),
            exact([precision, recall]),
            boxes=["$p$", "$r$"],
            slips=[Slip([recall, precision], swapped)],
            points=2,
        ),
        Numeric(
            "balanced",
            say("Balanced accuracy $B$", "Accuratezza bilanciata $B$"),
            (recall + specificity) / 2,
            slips=[Slip((tp + tn) / sum(counts), plain), Slip((recall + precision) / 2, mean)],
            follows=lambda measures: [(measures[1] + specificity) / 2] if measures[1] else [],
        ),
    ]


def _penalties_part(penalties: np.ndarray, C: int, say: Say) -> Numeric:
    swapped = say(
        "They are swapped. The rare class gets the larger penalty.",
        "Sono scambiate. La classe rara riceve la penalità maggiore.",
    )
    two = say(
        r"Divide by the number of classes too: $C_k = C \, n / (2 n_k)$.",
        r"Dividi anche per il numero delle classi: $C_k = C \, n / (2 n_k)$.",
    )
    weights = say(
        "These are the weights. Multiply them by $C$.", "Questi sono i pesi. Moltiplicali per $C$."
    )
    slips = [Slip(penalties[::-1], swapped), Slip(2 * penalties, two)]
    slips += [Slip(penalties / C, weights)] if C != 1 else []
    return Numeric(
        "penalties",
        say("Penalties", "Penalità"),
        penalties,
        boxes=["$C_+$", "$C_-$"],
        slips=slips,
        # The baseline's accuracy is the negatives' share, so a student may start from it.
        follows=lambda baseline: (
            [[C / (2 - 2 * baseline), C / (2 * baseline)]] if 0.5 < baseline < 1 else []
        ),
        rough=lambda r: [C * r(penalties / C), C / (2 * r(C / (2 * penalties)))],
        points=2,
    )


def _above(predicted: np.ndarray, y: np.ndarray) -> np.ndarray:
    """TP and FP."""
    return exact([np.count_nonzero(predicted[y == label]) for label in (1, -1)])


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
    reverse = say(
        "This counts the pairs in which the negative has the higher score.",
        "Così conti le coppie in cui il negativo ha il valore maggiore.",
    )
    tie = say(
        "Check the tie: it counts as half a pair.",
        "Attenzione: in caso di parità la coppia conta per metà.",
    )
    all_pairs = say(
        r"Divide by $n_+ \, n_-$: only pairs of a positive and a negative count.",
        r"Dividi per $n_+ \, n_-$: contano solo le coppie di un positivo e un negativo.",
    )
    slips = [Slip(wins + sign * ties, tie) for sign in (-1, 1) if ties]
    return [
        Numeric(
            "pairs",
            say("Rightly ordered pairs $W$", "Coppie ordinate correttamente $W$"),
            wins,
            slips=[*slips, Slip(gaps.size - wins, reverse)],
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
        "The ROC curve in counts: FP across, TP up. Its area above the axis is W squares",
        "La curva ROC in conteggi: FP in ascissa, TP in ordinata. L'area sotto la curva è di W "
        "quadretti",
    )
    thresholds = [*sorted(set(scores), reverse=True), min(scores) - 1]
    corners = [_above(scores > each, y)[::-1] for each in thresholds]
    X, names = [corners[0], _above(scores > theta, y)[::-1], corners[-1]], ["", "θ", ""]
    return plot(caption, X, [0, 0, 0], names, ringed=[1], segments=list(pairwise(corners)))


PROBLEMS = [confusion_counts, roc_area]
