"""Find LDA's boundary, see a prior move it, and count a generative model's parameters."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact, tidy
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    decimal,
    factor,
    numbered,
    products,
    terms,
    tex,
)
from linclass_course.problems.parts import Count, Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft, Step

# (Σ₁₁, Σ₂₂, |Σ₁₂|). The determinants are 1, 2, 4 and 5, so an inverse needs no rounding.
COVARIANCES = [(1, 2, 0), (1, 4, 0), (1, 3, 1), (1, 5, 1), (2, 3, 1), (1, 5, 2), (2, 3, 2)]
COVARIANCES += [(2, 4, 2), (3, 3, 2)]
PRIORS = [Fraction(1, 5), Fraction(1, 4), Fraction(1, 3)]


class Classes(NamedTuple):
    """Two Gaussian classes with one covariance, and LDA's w for them."""

    plus: np.ndarray
    minus: np.ndarray
    covariance: np.ndarray
    w: np.ndarray

    @property
    def middle(self) -> np.ndarray:
        return (self.plus + self.minus) / 2

    @property
    def b(self) -> Fraction:
        return -self.w @ self.middle

    @property
    def adjugate(self) -> np.ndarray:
        (first, mixed), (_, second) = self.covariance
        return np.array([[second, -mixed], [-mixed, first]])

    @property
    def determinant(self) -> Fraction:
        return self.covariance[0] @ self.adjugate[0]


class Size(NamedTuple):
    """The generative model whose parameters are counted."""

    K: int
    d: int
    is_shared: bool
    is_diagonal: bool

    @property
    def matrices(self) -> int:
        return 1 if self.is_shared else self.K

    @property
    def entries(self) -> int:
        """The free entries of one covariance matrix."""
        return self.d if self.is_diagonal else self.d * (self.d + 1) // 2

    @property
    def counts(self) -> list[int]:
        """For the means, the covariances and the priors."""
        return [self.K * self.d, self.matrices * self.entries, self.K - 1]

    @property
    def logistic(self) -> int:
        return (self.K - 1) * (self.d + 1)


def lda_boundary(dice: Dice, say: Say) -> Draft:
    classes = _classes(dice)
    plus, minus, covariance, _ = classes
    prior = dice.choice([*PRIORS, *(1 - each for each in PRIORS)])
    kind = dice.choice([(True, False), (False, False), (False, True)])
    size = Size(dice.integer(3, 6), dice.choice([3, 4, 5, 6, 8, 10]), *kind)
    return Draft(
        title=say("LDA's boundary and parameters", "LDA: confine e numero di parametri"),
        given={"plus": plus, "minus": minus, "covariance": covariance, "prior": prior}
        | size._asdict(),
        statement=[
            say(
                rf"""Two Gaussian classes have equal priors, the means $\mu_+ = {tex(plus)}$ and
                $\mu_- = {tex(minus)}$, and the same covariance matrix""",
                rf"""Due classi gaussiane hanno uguale probabilità a priori, medie
                $\mu_+ = {tex(plus)}$ e $\mu_- = {tex(minus)}$ e la stessa matrice di covarianza""",
            ),
            rf"$$\Sigma = {_matrix(covariance)} .$$",
            say(
                rf"""Find LDA's $w$ and $b$, for which $P(\mathcal{{C}}_+ \mid x)$ is the sigmoid of
                $\langle w, x \rangle + b$. What happens to the decision boundary if the prior
                becomes $P(\mathcal{{C}}_+) = {tex(prior)}$?""",
                rf"""Calcola $w$ e $b$ della LDA, tali che $P(\mathcal{{C}}_+ \mid x)$ sia la
                sigmoide di $\langle w, x \rangle + b$. Che cosa succede al confine di decisione se
                la probabilità a priori diventa $P(\mathcal{{C}}_+) = {tex(prior)}$?""",
            ),
            _counting_question(size, say),
        ],
        parts=[
            _normal_part(classes, say),
            _offset_part(classes, say),
            _movement_part(prior, say),
            _generative_part(size, say),
            _logistic_part(size, say),
        ],
        refute=lambda w, b=None: _refute(classes, w, b, say),
        steps=[
            _inverse_step(classes, say),
            _normal_step(classes, say),
            _offset_step(classes, say),
            _movement_step(prior, say),
            _generative_step(size, say),
            _logistic_step(size, say),
        ],
        solved_picture=_picture(classes, say),
    )


def _classes(dice: Dice) -> Classes:
    """Choose w first, and then means that differ by Σw."""
    *variances, mixed = dice.choice(COVARIANCES)
    (first, second), mixed = dice.shuffled(variances), dice.sign() * mixed
    covariance = exact([[first, mixed], [mixed, second]])
    while True:
        w, minus = dice.vector(-4, 4) / dice.choice([1, 1, 2]), dice.vector(-3, 3)
        gap = covariance @ w
        is_light = tidy(gap, denominator=1) and max(abs(np.r_[gap, minus + gap])) <= 6
        # Means this far apart keep the boundary between them, for every prior that is drawn.
        is_apart = w @ gap >= 3
        # If w were parallel to the gap, ignoring Σ would give the right line.
        if is_light and is_apart and w[0] * gap[1] != w[1] * gap[0]:
            return Classes(minus + gap, minus, covariance, w)


def _matrix(rows: np.ndarray) -> str:
    r"""Its rows end with \cr, because the check of a solution ends a formula at \\."""
    inside = r" \cr ".join(" & ".join(map(tex, row)) for row in rows)
    return rf"\begin{{pmatrix}} {inside} \end{{pmatrix}}"


def _counting_question(size: Size, say: Say) -> str:
    if size.is_shared:
        kind = say(
            "All the classes share one full covariance matrix.",
            "Tutte le classi hanno in comune un'unica matrice di covarianza piena.",
        )
    else:
        shape = say("diagonal", "diagonale") if size.is_diagonal else say("full", "piena")
        kind = say(
            f"Each class has its own {shape} covariance matrix.",
            f"Ogni classe ha la propria matrice di covarianza {shape}.",
        )
    return say(
        f"""Another generative model has $K = {size.K}$ Gaussian classes and $d = {size.d}$
        features. {kind} How many free parameters are there in all its means, in all its
        covariances, and in its priors? Do not count a number that is fixed, or that follows from
        the others. How many are there in a logistic model with the same $K$ and $d$? It has $K - 1$
        linear scores, because the score of the last class is fixed at $0$.""",
        f"""Un altro modello generativo ha $K = {size.K}$ classi gaussiane e $d = {size.d}$
        feature. {kind} Quanti parametri liberi ci sono, in tutto, nelle medie, nelle covarianze e
        nelle probabilità a priori? Non contare i valori fissati o determinati dagli altri. Quanti
        ne ha invece un modello logistico con gli stessi $K$ e $d$? Le sue funzioni discriminanti
        lineari sono $K - 1$, perché quella dell'ultima classe è fissata a $0$.""",
    )


def _normal_part(classes: Classes, say: Say) -> Numeric:
    plus, minus, covariance, w = classes
    order = say(
        r"Subtract in this order: $\mu_+ - \mu_-$.", r"Sottrai in quest'ordine: $\mu_+ - \mu_-$."
    )
    ignored = say(
        r"That is $\mu_+ - \mu_-$. Now multiply it by $\Sigma^{-1}$.",
        r"Questo è $\mu_+ - \mu_-$. Ora moltiplicalo per $\Sigma^{-1}$.",
    )
    inverse = say(
        r"Multiply by $\Sigma^{-1}$, not by $\Sigma$.",
        r"Moltiplica per $\Sigma^{-1}$, non per $\Sigma$.",
    )
    divide = say(
        r"The direction is right, but the inverse needs a division by $\det \Sigma$.",
        r"La direzione è giusta, ma nell'inversa bisogna dividere per $\det \Sigma$.",
    )
    gap = plus - minus
    slips = [Slip(-w, order), Slip(gap, ignored), Slip(covariance @ gap, inverse)]
    if classes.determinant != 1:
        slips.append(Slip(classes.determinant * w, divide))
    label = say("Normal vector", "Vettore normale")
    return Numeric("w", label, w, boxes=numbered("w", 2), slips=slips, points=3)


def _offset_part(classes: Classes, say: Say) -> Numeric:
    sign = say(
        "Check the sign. The score must be $0$ halfway between the means.",
        "Ricontrolla il segno: a metà strada tra le medie la funzione di decisione vale $0$.",
    )
    half = say(
        r"The point halfway between the means is half of $\mu_+ + \mu_-$.",
        r"Il punto medio tra le due medie è la metà di $\mu_+ + \mu_-$.",
    )
    return Numeric(
        "b",
        say("Offset $b$", "Termine $b$"),
        classes.b,
        slips=[Slip(-classes.b, sign), Slip(2 * classes.b, half)],
        follows=lambda w: [-w @ classes.middle],
    )


def _movement_part(prior: Fraction, say: Say) -> OneOf:
    rare, common = ("plus", "minus") if 2 * prior < 1 else ("minus", "plus")
    grows = say(
        "The more common class gains ground, so the boundary moves away from its mean.",
        "La regione della classe più frequente si allarga: il confine si allontana dalla sua "
        "media.",
    )
    turns = say(
        "The priors do not appear in $w$, which sets the direction.",
        "Le probabilità a priori non compaiono in $w$, che determina la direzione.",
    )
    stays = say("The priors appear in $b$.", "Le probabilità a priori compaiono in $b$.")
    return OneOf(
        "movement",
        say("With the new prior, the boundary", "Con la nuova probabilità a priori, il confine"),
        rare,
        {
            "stays": say("stays where it is", "resta dov'è"),
            "plus": say("slides towards μ₊", "trasla verso μ₊"),
            "minus": say("slides towards μ₋", "trasla verso μ₋"),
            "turns": say("turns", "ruota"),
        },
        slips=[Slip(common, grows), Slip("turns", turns), Slip("stays", stays)],
    )


def _generative_part(size: Size, say: Say) -> Count:
    K, d = size.K, size.d
    means, covariances, priors = size.counts
    total = say(
        "The priors add up to $1$, so the last one follows from the others.",
        "Le probabilità a priori hanno somma $1$, quindi l'ultima è determinata dalle altre.",
    )
    if size.is_diagonal:
        entries = say(
            "A diagonal matrix has free entries only on its diagonal.",
            "In una matrice diagonale sono liberi solo gli elementi della diagonale.",
        )
    else:
        entries = say(
            "A covariance matrix is symmetric. Count its diagonal and the entries above it.",
            "Una matrice di covarianza è simmetrica: conta il triangolo superiore, diagonale "
            "inclusa.",
        )
    if size.is_shared:
        other, why = K, say("There is only one matrix.", "La matrice è una sola.")
    else:
        other, why = 1, say("Each class has its own matrix.", "Ogni classe ha la sua matrice.")
    return Count(
        "generative",
        say("Parameters of the generative model", "Parametri del modello generativo"),
        size.counts,
        boxes=[say("Means", "Medie"), say("Covariances", "Covarianze"), say("Priors", "Prior")],
        slips=[
            Slip([means, covariances, K], total),
            Slip([means, size.matrices * d * d, priors], entries),
            Slip([means, other * size.entries, priors], why),
        ],
        points=2,
    )


def _logistic_part(size: Size, say: Say) -> Count:
    K, d = size.K, size.d
    offset = say("Each score has an offset $b$ too.", "Ogni funzione ha anche il termine $b$.")
    last = say(
        "The score of the last class is fixed, so it has no parameters.",
        "La funzione dell'ultima classe è fissata, quindi non ha parametri.",
    )
    return Count(
        "logistic",
        say("Parameters of the logistic model", "Parametri del modello logistico"),
        size.logistic,
        slips=[Slip((K - 1) * d, offset), Slip(K * (d + 1), last)],
    )


def _inverse_step(classes: Classes, say: Say) -> Step:
    (first, mixed), (_, second) = classes.covariance
    det, adjugate = classes.determinant, classes.adjugate
    inverse = adjugate / det
    divide = say(r"Now divide by $\det \Sigma$.", r"Ora dividi per $\det \Sigma$.")
    swap = say("Swap the two entries of the diagonal.", "Scambia i due elementi della diagonale.")
    sign = say(
        "Change the sign of the entries off the diagonal.",
        "Cambia segno agli elementi fuori dalla diagonale.",
    )
    scaled = rf"{tex(1 / det)} {_matrix(adjugate)} = " if det != 1 else ""
    return Step(
        say(
            r"""**The inverse.** LDA's $w$ needs $\Sigma^{-1}$. Swap the two entries on the diagonal
            of $\Sigma$, and change the sign of the other two. Then divide all four by
            $\det \Sigma = \Sigma_{11} \Sigma_{22} - \Sigma_{12} \Sigma_{21}$.""",
            r"""**L'inversa.** Per calcolare $w$ serve $\Sigma^{-1}$. Scambia i due elementi della
            diagonale di $\Sigma$ e cambia segno agli altri due. Poi dividili tutti per
            $\det \Sigma = \Sigma_{11} \Sigma_{22} - \Sigma_{12} \Sigma_{21}$.""",
        ),
        Numeric(
            "inverse",
            say(r"$\Sigma^{-1}$, by row and column", r"$\Sigma^{-1}$, per riga e colonna"),
            inverse.ravel(),
            boxes=[f"$({i}, {j})$" for i in (1, 2) for j in (1, 2)],
            slips=[
                Slip(adjugate.ravel(), divide),
                Slip(inverse.ravel()[::-1], swap),
                Slip(inverse.ravel() * [1, -1, -1, 1], sign),
            ],
        ),
        [
            rf"$$\det \Sigma = {first} \cdot {second} - {factor(mixed)}^2 = {det}$$",
            rf"$$\Sigma^{{-1}} = {scaled}{_matrix(inverse)}$$",
        ],
    )


def _normal_step(classes: Classes, say: Say) -> Step:
    gap, inverse = classes.plus - classes.minus, classes.adjugate / classes.determinant
    return Step(
        say(
            r"""**The normal vector.** Compute $w = \Sigma^{-1} (\mu_+ - \mu_-)$: take the inner
            product of each row of $\Sigma^{-1}$ with the difference of the means.""",
            r"""**Il vettore normale.** Calcola $w = \Sigma^{-1} (\mu_+ - \mu_-)$: fai il prodotto
            scalare di ogni riga di $\Sigma^{-1}$ con la differenza delle medie.""",
        ),
        "w",
        [
            say("The difference is", "La differenza è")
            + rf" $\mu_+ - \mu_- = {tex(gap)}$, "
            + say("so", "quindi"),
            *(
                f"$$w_{k + 1} = {products(inverse[k], gap)} = {tex(classes.w[k])}$$"
                for k in range(2)
            ),
        ],
    )


def _offset_step(classes: Classes, say: Say) -> Step:
    total = classes.plus + classes.minus
    line = f"${terms([*classes.w, classes.b], ['x_1', 'x_2', ''])} = 0$"
    return Step(
        say(
            r"""**The offset $b$.** With equal priors, the boundary passes halfway between the
            means. So compute $b = -\frac{1}{2} \langle w, \mu_+ + \mu_- \rangle$.""",
            r"""**Il termine $b$.** Con probabilità a priori uguali, il confine passa per il punto
            medio tra le due medie. Calcola quindi
            $b = -\frac{1}{2} \langle w, \mu_+ + \mu_- \rangle$.""",
        ),
        "b",
        [
            chain(
                "b",
                rf"-\frac{{1}}{{2}} \left\langle {tex(classes.w)}, {tex(total)} \right\rangle",
                rf"-\frac{{1}}{{2}} \left({terms(classes.w * total)}\right) = {tex(classes.b)} .",
            ),
            say(f"The boundary is the line {line}.", f"Il confine è la retta {line}."),
        ],
    )


def _movement_step(prior: Fraction, say: Say) -> Step:
    ratio = r"P(\mathcal{C}_+) / P(\mathcal{C}_-)"
    odds = f"${ratio} = {tex(prior / (1 - prior))}$"
    if 2 * prior > 1:
        sign, common, rare = say("positive", "positivo"), "+", "-"
        trend = say("rises", "aumenta")
    else:
        sign, common, rare = say("negative", "negativo"), "-", "+"
        trend = say("falls", "diminuisce")
    return Step(
        say(
            rf"""**The new prior.** The priors add $\ln \left({ratio}\right)$ to $b$, and leave $w$
            as it is. Find the sign of that term. Which class now gets the points of the old
            boundary, and so where is the new one?""",
            rf"""**La nuova probabilità a priori.** Le probabilità a priori aggiungono
            $\ln \left({ratio}\right)$ a $b$ e lasciano invariato $w$. Trova il segno di questo
            termine. A quale classe vanno ora i punti del vecchio confine? Dove si trova quindi
            quello nuovo?""",
        ),
        "movement",
        [
            say(
                rf"""Now {odds}, whose logarithm is {sign}. Every score {trend}, so the points of
                the old boundary go to $\mathcal{{C}}_{common}$. The boundary slides towards
                $\mu_{rare}$, the mean of the rarer class, without turning.""",
                rf"""Ora {odds}, che ha logaritmo {sign}. La funzione di decisione {trend} ovunque,
                quindi i punti del vecchio confine vanno a $\mathcal{{C}}_{common}$. Il confine
                trasla, senza ruotare, verso $\mu_{rare}$, la media della classe più rara.""",
            )
        ],
    )


def _generative_step(size: Size, say: Say) -> Step:
    K, d = size.K, size.d
    means, covariances, priors = size.counts
    if size.is_diagonal:
        hint = say(
            "A diagonal covariance matrix holds only the variance of each feature.",
            "Una matrice di covarianza diagonale contiene solo la varianza di ogni feature.",
        )
        symbols, numbers = "d", f"{d}"
    else:
        hint = say(
            "A covariance matrix is symmetric, so only its diagonal and the entries above it "
            r"are free: $1 + 2 + \dots + d$ numbers.",
            "Una matrice di covarianza è simmetrica, quindi è libero solo il triangolo superiore, "
            r"diagonale inclusa: $1 + 2 + \dots + d$ elementi.",
        )
        symbols, numbers = r"\frac{d (d + 1)}{2}", rf"\frac{{{d} \cdot {d + 1}}}{{2}}"
    if not size.is_shared:
        symbols, numbers = rf"K \, {symbols}", rf"{K} \cdot {numbers}"
    return Step(
        say(
            f"""**The generative model.** Each class has a mean, with one coordinate for each
            feature. {hint} Count them for every matrix that the model has. Each class has a prior
            too, but the priors must add up to $1$.""",
            f"""**Il modello generativo.** Ogni classe ha una media, con una coordinata per ogni
            feature. {hint} Conta questi valori per ogni matrice del modello. Ogni classe ha anche
            una probabilità a priori, ma queste devono avere somma $1$.""",
        ),
        "generative",
        [
            say("Means:", "Medie:") + rf" $K \, d = {K} \cdot {d} = {means}$.",
            say("Covariances:", "Covarianze:") + f" ${symbols} = {numbers} = {covariances}$.",
            say("Priors:", "Probabilità a priori:") + f" $K - 1 = {priors}$.",
        ],
    )


def _logistic_step(size: Size, say: Say) -> Step:
    total = f"$N = {terms(size.counts)} = {sum(size.counts)}$"
    return Step(
        say(
            """**The logistic model.** Each of its linear scores has one weight for each feature,
            and an offset $b$. Count them all.""",
            """**Il modello logistico.** Ogni sua funzione lineare ha un peso per ogni feature, più
            il termine $b$. Contali tutti.""",
        ),
        "logistic",
        [
            rf"$$(K - 1) (d + 1) = {size.K - 1} \cdot {size.d + 1} = {size.logistic}$$",
            say(
                f"""The generative model has {total} parameters in all. It needs more, because it
                also describes where the points of each class lie.""",
                f"""Il modello generativo ha in tutto {total} parametri. Ne richiede di più
                perché descrive anche come sono distribuiti i punti di ogni classe.""",
            ),
        ],
    )


def _refute(classes: Classes, w: np.ndarray, b: float | None, say: Say) -> Refutation:
    """Show whichever of the two conditions on w and b fails by more."""
    gap, theirs = classes.plus - classes.minus, classes.covariance @ w
    score = 0 if b is None else w @ classes.middle + b
    if max(abs(theirs - gap)) >= abs(score):
        return Refutation(
            say(
                rf"""LDA's $w$ has $\Sigma w = \mu_+ - \mu_- = {tex(gap)}$. Yours has
                $\Sigma w = {decimal(theirs)}$.""",
                rf"""Nella LDA deve valere $\Sigma w = \mu_+ - \mu_- = {tex(gap)}$. Con il tuo $w$
                si ha $\Sigma w = {decimal(theirs)}$.""",
            )
        )
    return Refutation(
        say(
            f"""The point ${tex(classes.middle)}$ is halfway between the means, so its score must be
            $0$. Your $w$ and $b$ give it ${decimal(score)}$.""",
            f"""In ${tex(classes.middle)}$, a metà strada tra le medie, la funzione di decisione
            deve valere $0$. Con i tuoi $w$ e $b$ vale ${decimal(score)}$.""",
        )
    )


def _picture(classes: Classes, say: Say) -> Panel:
    caption = say(
        "The boundary for equal priors, and an ellipse of equal density for each class",
        "Il confine con prior uguali e una curva di livello della densità di ogni classe",
    )
    means, (x1, x2) = [classes.plus, classes.minus], classes.middle.astype(float)
    view = Panel(((x1 - 6, x1 + 6), (x2 - 6, x2 + 6)))
    panel = plot(caption, means, [1, -1], ["μ₊", "μ₋"], line=(classes.w, classes.b), on=view)
    turn = np.linspace(0, 2 * np.pi, 49)
    root = np.linalg.cholesky(classes.covariance.astype(float))
    oval = np.column_stack([np.cos(turn), np.sin(turn)]) @ root.T
    for mean, colour in zip(means, ["orange", "blue"], strict=True):
        panel.shapes.append(("polygon", (mean.astype(float) + oval).tolist(), colour, 0.2))
    return panel


PROBLEMS = [lda_boundary]
