"""Measure a classifier of a rare class from its confusion matrix."""

from typing import Any

import numpy as np
from confusion_ratios import FN, FP, TN, TP, ratio

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, tidy
from linclass_course.problems.kit.writing import Say, chain, table, terms, tex
from linclass_course.problems.parts import Count, Numeric, Slip
from linclass_course.problems.problem import Draft, Step


def confusion_counts(dice: Dice, say: Say) -> Draft:
    tp, fn, fp, tn = counts = _counts(dice)
    n, positives, negatives, C = sum(counts), tp + fn, fp + tn, dice.choice([1, 2, 3, 4, 6, 10])
    penalties = C * n / (2 * exact([positives, negatives]))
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
        steps=[
            *_baseline_steps(counts, say),
            *_measure_steps(counts, say),
            _penalties_step(positives, negatives, C, say),
        ],
    )


def _counts(dice: Dice) -> np.ndarray:
    """TP, FN, FP and TN, whose shares are all tidy."""
    while True:
        positives = dice.choice([10, 20, 20, 30, 40, 50, 60])
        negatives = positives * dice.choice([4, 7, 9, 9, 15, 19])
        tp, fp = positives * dice.number(2, 9, 10), negatives * dice.number(1, 6, 20)
        if tidy(fp, denominator=1) and tidy(tp / (tp + fp), denominator=20):
            return exact([tp, positives - tp, fp, negatives - fp])


def _baseline_steps(counts: np.ndarray, say: Say) -> list[Step]:
    tp, fn, fp, tn = counts
    columns = say(
        "These are the sums of the columns, which count the predictions. Add along the rows.",
        "Queste sono le somme delle colonne, che contano le predizioni. Somma lungo le righe.",
    )
    sizes = Step(
        say(
            """**The classes.** Each row of the table is one true class. Find the number $n_+$ of
            positive examples, the number $n_-$ of negative ones, and their total $n$.""",
            """**Le classi.** Ogni riga della tabella corrisponde a una classe vera. Trova il numero
            $n_+$ di esempi positivi, il numero $n_-$ di quelli negativi e il totale $n$.""",
        ),
        Count(
            "sizes",
            say("Numbers of examples", "Numero di esempi"),
            [tp + fn, fp + tn, sum(counts)],
            boxes=["$n_+$", "$n_-$", "$n$"],
            slips=[Slip([tp + fp, fn + tn, sum(counts)], columns)],
        ),
        [
            chain("n_+", f"{tp} + {fn} = {tp + fn} ,"),
            chain("n_-", f"{fp} + {tn} = {fp + tn} ,"),
            chain("n", f"{tp + fn} + {fp + tn} = {sum(counts)} ."),
        ],
    )
    baseline = Step(
        say(
            """**The baseline.** It is right on every example of the larger class, and on no other.
            Find the share $A_0$ of the examples that it gets right.""",
            """**La baseline.** Classifica correttamente tutti e soli gli esempi della classe più
            numerosa. Calcola la frazione $A_0$ di esempi classificati correttamente.""",
        ),
        "baseline",
        [ratio("A_0", "n_-", "n", fp + tn, sum(counts))],
    )
    return [sizes, baseline]


def _measure_steps(counts: np.ndarray, say: Say) -> list[Step]:
    tp, fn, fp, tn = counts
    recall, specificity = tp / (tp + fn), tn / (tn + fp)
    measures = Step(
        say(
            """**Precision and recall.** Among the examples that are predicted $+1$, find the share
            $p$ that are really positive. Among those that are really positive, find the share $r$
            that are predicted $+1$.""",
            """**Precision e recall.** Tra gli esempi predetti $+1$, calcola la frazione $p$ di
            quelli davvero positivi. Tra gli esempi davvero positivi, calcola la frazione $r$ di
            quelli predetti $+1$.""",
        ),
        "measures",
        [
            ratio("p", TP, f"{TP} + {FP}", tp, tp + fp),
            ratio("r", TP, f"{TP} + {FN}", tp, tp + fn),
        ],
    )
    errors = say(
        "This is the false positive rate. Count the negatives that are classified rightly.",
        "Questo è il tasso di falsi positivi. Conta i negativi classificati correttamente.",
    )
    column = say(
        "Divide by the number of examples that are really negative: a row, not a column.",
        "Dividi per il numero di esempi davvero negativi: usa la riga, non la colonna.",
    )
    negatives = Step(
        say(
            """**The specificity.** The balanced accuracy needs it. Among the examples that are
            really negative, find the share $s$ that are predicted $-1$.""",
            """**La specificità.** Serve per l'accuratezza bilanciata. Tra gli esempi davvero
            negativi, calcola la frazione $s$ di quelli predetti $-1$.""",
        ),
        Numeric(
            "specificity",
            say("Specificity $s$", "Specificità $s$"),
            specificity,
            slips=[Slip(1 - specificity, errors), Slip(tn / (tn + fn), column)],
        ),
        [ratio("s", TN, f"{TN} + {FP}", tn, tn + fp)],
    )
    mean = rf"\frac12 \left({terms([recall, specificity])}\right)"
    balanced = Step(
        say(
            """**The balanced accuracy.** It gives both classes the same weight. Take the mean of
            the recall and the specificity.""",
            """**L'accuratezza bilanciata.** Dà lo stesso peso alle due classi. Calcola la media tra
            la recall e la specificità.""",
        ),
        "balanced",
        [chain("B", r"\frac{r + s}{2}", f"{mean} = {tex((recall + specificity) / 2)} .")],
    )
    return [measures, negatives, balanced]


def _penalties_step(positives: Any, negatives: Any, C: int, say: Say) -> Step:
    prompt = say(
        r"""**The penalties.** Balanced weights give each class half of the total penalty $C \, n$.
        Solve $n_+ C_+ = n_- C_- = C \, n / 2$ for $C_+$ and $C_-$.""",
        r"""**Le penalità.** Con i pesi bilanciati ogni classe riceve metà della penalità totale
        $C \, n$. Ricava $C_+$ e $C_-$ da $n_+ C_+ = n_- C_- = C \, n / 2$.""",
    )
    n = positives + negatives
    working = [
        chain(
            f"C_{sign}",
            rf"\frac{{C \, n}}{{2 n_{sign}}}",
            rf"\frac{{{C} \cdot {n}}}{{2 \cdot {size}}} = {tex(C * n / (2 * size))} .",
        )
        for sign, size in [("+", positives), ("-", negatives)]
    ]
    return Step(prompt, "penalties", working)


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


PROBLEMS = [confusion_counts]
