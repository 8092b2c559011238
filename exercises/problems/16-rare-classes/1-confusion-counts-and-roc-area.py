"""Measure a classifier of a rare class: from its confusion matrix, or from its scores."""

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
from linclass_course.problems.problem import Draft, Step

TP, FN, FP, TN = (rf"\mathrm{{{name}}}" for name in ("TP", "FN", "FP", "TN"))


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
        [_ratio("A_0", "n_-", "n", fp + tn, sum(counts))],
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
            _ratio("p", TP, f"{TP} + {FP}", tp, tp + fp),
            _ratio("r", TP, f"{TP} + {FN}", tp, tp + fn),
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
        [_ratio("s", TN, f"{TN} + {FP}", tn, tn + fp)],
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
                rf"""Positives above $\theta$: {true}. Negatives above it: {false}. So
                ${TP} = {tp}$ and ${FP} = {fp}$.""",
                rf"""Positivi sopra $\theta$: {true}. Negativi sopra la soglia: {false}. Quindi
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
            _ratio(r"\mathrm{TPR}", TP, "n_+", tp, positives),
            _ratio(r"\mathrm{FPR}", FP, "n_-", fp, negatives),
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
        [_ratio(r"\mathrm{AUC}", "W", r"n_+ \, n_-", sum(wins), _above(y != 0, y).prod())],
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
        "The ROC curve in counts: FP across, TP up. Its area above the axis is W squares",
        "La curva ROC in conteggi: FP in ascissa, TP in ordinata. L'area sotto la curva è di W "
        "quadretti",
    )
    thresholds = [*sorted(set(scores), reverse=True), min(scores) - 1]
    corners = [_above(scores > each, y)[::-1] for each in thresholds]
    X, names = [corners[0], _above(scores > theta, y)[::-1], corners[-1]], ["", "θ", ""]
    return plot(caption, X, [0, 0, 0], names, ringed=[1], segments=list(pairwise(corners)))


PROBLEMS = [confusion_counts, roc_area]
