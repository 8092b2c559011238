"""Read a logistic model: a probability, the boundaries of two thresholds, and a rescaling."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import Say, chain, decimal, factor, terms, tex
from linclass_course.problems.parts import Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft, Step

POSTERIOR = r"P(\mathcal{C}_+ \mid x)"
HIGHEST_POWER = {2: 4, 3: 3}  # of each base, so that no odds are above 27
FACTORS = [Fraction(2), Fraction(3), Fraction(1, 2), Fraction(1, 3)]


class Model(NamedTuple):
    """The score is s(x) ln(base), with s(x) = ⟨row, (x, 1)⟩. So the odds are base ** s(x)."""

    base: int
    row: np.ndarray
    z: np.ndarray
    label: int  # of the class whose probability is asked for
    level: int  # s(x) at the second threshold
    k: Fraction  # multiplies w and b

    @property
    def s(self) -> Fraction:
        return self.row @ [*self.z, 1]

    @property
    def asked(self) -> str:
        return rf"P(\mathcal{{C}}_{'+' if self.label > 0 else '-'} \mid z)"

    def odds(self, s: Any) -> Fraction:
        return Fraction(self.base) ** int(s)

    def probability(self, s: Any) -> Fraction:
        """Of the positive class. That of the negative one is the same at −s."""
        return 1 / (1 + self.odds(-s))

    def line(self, level: Any) -> np.ndarray:
        """The slope and the intercept of the line s(x) = level."""
        return np.array([-self.row[0], level - self.row[2]]) / self.row[1]


def logistic_model(dice: Dice, say: Say) -> Draft | None:
    model = _model(dice)
    base, row, z, label, level, k = model
    if max(abs(model.line(each)[1]) for each in (0, level)) > 5 or abs(row[2]) > 6:
        return None
    p = model.probability(level)
    return Draft(
        title=say("A logistic model", "Un modello logistico"),
        given={"base": base, "row": row, "z": z, "label": label, "p": p, "k": k},
        statement=[
            say(
                rf"""A logistic regression gives ${POSTERIOR}$ as the sigmoid of the score
                $f(x) = \langle w, x \rangle + b$. Here $f(x) = s(x) \ln {base}$, with""",
                rf"""In una regressione logistica ${POSTERIOR}$ è la sigmoide della funzione di
                decisione $f(x) = \langle w, x \rangle + b$. Qui $f(x) = s(x) \ln {base}$, con""",
            ),
            f"$$s(x) = {terms(row, ['x_1', 'x_2', ''])} .$$",
            say(
                rf"""Find ${model.asked}$ at $z = {tex(z)}$. Find the decision boundary
                $x_2 = a x_1 + c$ of the rule that chooses the more probable class. A second rule
                chooses $\mathcal{{C}}_+$ when ${POSTERIOR}$ is above the threshold $p = {tex(p)}$.
                Find its boundary $x_2 = a' x_1 + c'$.""",
                rf"""Calcola ${model.asked}$ in $z = {tex(z)}$. Trova il confine di decisione
                $x_2 = a x_1 + c$ della regola che sceglie la classe più probabile. Una seconda
                regola sceglie $\mathcal{{C}}_+$ quando ${POSTERIOR}$ supera la soglia
                $p = {tex(p)}$: trova il suo confine $x_2 = a' x_1 + c'$.""",
            ),
            say(
                f"""Then both $w$ and $b$ are multiplied by $k = {tex(k)}$. What is ${model.asked}$
                now, and what happens to the two boundaries?""",
                f"""Moltiplica poi sia $w$ sia $b$ per $k = {tex(k)}$. Quanto vale ora
                ${model.asked}$? Che cosa succede ai due confini?""",
            ),
        ],
        parts=[
            _probability_part(model, say),
            _first_part(model, say),
            _second_part(model, say),
            _rescaled_part(model, say),
            _movement_part(model, say),
        ],
        refute=lambda first=None, second=None: _refute(model, first, second, say),
        steps=[
            _score_step(model, say),
            _probability_step(model, say),
            _first_step(model, say),
            _level_step(model, say),
            _second_step(model, say),
            _rescaled_step(model, say),
            _movement_step(model, say),
        ],
        solved_picture=_picture(model, say),
    )


def _model(dice: Dice) -> Model:
    """Choose s(z) first, so that it is small and whole both before and after the rescaling."""
    base, k = dice.choice(HIGHEST_POWER), dice.choice(FACTORS)
    most = HIGHEST_POWER[base] // max(k.numerator, k.denominator)
    s = dice.sign() * k.denominator * dice.integer(1, most)
    v1, v2, z1, z2 = (dice.sign() * dice.integer(1, high) for high in (3, 2, 3, 3))
    row = exact([v1, v2, s - v1 * z1 - v2 * z2])
    # The second boundary misses z, and its odds are at most 9.
    levels = [each for each in range(-3, 4) if 1 < base ** abs(each) <= 9 and each != s]
    return Model(base, row, exact([z1, z2]), dice.sign(), dice.choice(levels), k)


def _other_class(say: Say) -> str:
    return say(
        "That is the probability of the other class.", "Questa è la probabilità dell'altra classe."
    )


def _probability_part(model: Model, say: Say) -> Numeric:
    s = model.label * model.s
    odds = say(
        "That is the ratio of the two probabilities. They must also add up to $1$.",
        "Questo è il rapporto tra le due probabilità, che però devono avere somma $1$.",
    )
    slips = [Slip(model.probability(-s), _other_class(say))]
    if model.odds(s) >= Fraction(1, 4):  # Smaller odds look like the probability, once rounded.
        slips.append(Slip(model.odds(s), odds))
    return Numeric("probability", f"${model.asked}$", model.probability(s), slips=slips, points=2)


def _first_part(model: Model, say: Say) -> Numeric:
    moved = say(
        "Check the signs when you solve for $x_2$.", "Ricontrolla i segni quando ricavi $x_2$."
    )
    half = say(
        r"On the boundary the probability is $\frac{1}{2}$, but the score is $0$.",
        r"Sul confine la probabilità vale $\frac{1}{2}$, ma la funzione di decisione vale $0$.",
    )
    return Numeric(
        "first",
        say("The first boundary", "Il primo confine"),
        model.line(0),
        boxes=["$a$", "$c$"],
        slips=[Slip(-model.line(0), moved), Slip(model.line(Fraction(1, 2)), half)],
    )


def _second_part(model: Model, say: Say) -> Numeric:
    level = model.level
    side = say(
        r"On that line $\mathcal{C}_-$ has the probability $p$. Check the sign of $s(x)$.",
        r"Su questa retta è $\mathcal{C}_-$ ad avere probabilità $p$. Controlla il segno di "
        "$s(x)$.",
    )
    threshold = say(
        "The threshold is for the probability, not for $s(x)$.",
        "La soglia si applica alla probabilità, non a $s(x)$.",
    )
    power = say(
        "The odds $p / (1 - p)$ are equal to $e^{f(x)}$, not to $s(x)$.",
        "Il rapporto $p / (1 - p)$ è uguale a $e^{f(x)}$, non a $s(x)$.",
    )
    rise = float(level / model.row[1])
    return Numeric(
        "second",
        say("The second boundary", "Il secondo confine"),
        model.line(level),
        boxes=["$a'$", "$c'$"],
        slips=[
            Slip(model.line(-level), side),
            Slip(model.line(model.probability(level)), threshold),
            Slip(model.line(model.odds(level)), power),
        ],
        # Whoever has the signs wrong in the first line may have them wrong here too.
        follows=lambda first: [
            first + (0, rise),
            *([first - (0, rise)] if np.allclose(-first, model.line(0).astype(float)) else []),
        ],
        points=2,
    )


def _rescaled_part(model: Model, say: Say) -> Numeric:
    s, k = model.label * model.s, float(model.k)
    same = say(
        "The more probable class stays the same, but $f(z)$ changes, and so does its sigmoid.",
        "La classe più probabile resta la stessa, ma cambia $f(z)$ e con esso la sua sigmoide.",
    )
    times = say(
        "The factor multiplies the score, not the probability.",
        "Il fattore moltiplica la funzione di decisione, non la probabilità.",
    )

    def from_odds(probability: float) -> list[float]:
        return [1 / (1 + (1 / probability - 1) ** k)] if 0 < probability < 1 else []

    return Numeric(
        "rescaled",
        say(f"The new ${model.asked}$", f"Il nuovo valore di ${model.asked}$"),
        model.probability(model.k * s),
        slips=[
            Slip(model.probability(s), same),
            Slip(model.k * model.probability(s), times),
            Slip(model.probability(-model.k * s), _other_class(say)),
        ],
        follows=from_odds,
    )


def _movement_part(model: Model, say: Say) -> OneOf:
    right, wrong = ("closer", "further") if model.k > 1 else ("further", "closer")
    neither = say(
        "On the second boundary the score was not $0$, so the factor changes that score.",
        "Sul secondo confine la funzione di decisione non valeva $0$, quindi il fattore la cambia.",
    )
    both = say(
        "Where the score was $0$, it is still $0$.",
        "Dove la funzione di decisione valeva $0$, vale ancora $0$.",
    )
    steep = say(
        "With larger weights, the probability changes over a shorter distance.",
        "Più i pesi sono grandi, più rapidamente varia la probabilità.",
    )
    return OneOf(
        "movement",
        say("Which boundaries move?", "Quali confini si spostano?"),
        right,
        {
            "neither": say("neither", "nessuno"),
            "closer": say("the second, towards the first", "il secondo, che si avvicina al primo"),
            "further": say(
                "the second, away from the first", "il secondo, che si allontana dal primo"
            ),
            "both": say("both", "entrambi"),
        },
        slips=[Slip("neither", neither), Slip("both", both), Slip(wrong, steep)],
    )


def _score_step(model: Model, say: Say) -> Step:
    return Step(
        say(
            "**The value at the point.** In $s(x)$, replace $x_1$ and $x_2$ by $z$'s coordinates.",
            "**Il valore nel punto.** In $s(x)$ sostituisci a $x_1$ e $x_2$ le coordinate di $z$.",
        ),
        Numeric("s", "$s(z)$", model.s),
        [f"$$s(z) = {terms(model.row * [*model.z, 1])} = {tex(model.s)}$$"],
    )


def _sigmoid(model: Model, s: Fraction, prime: str = "") -> list[str]:
    """The working for the probability that is asked for. A prime marks the rescaled model."""
    plus, power = rf"P{prime}(\mathcal{{C}}_+ \mid z)", model.odds(-s)
    working = [
        chain(
            plus,
            rf"\frac{{1}}{{1 + {model.base}^{{{-s}}}}}",
            rf"\frac{{1}}{{1 + {power}}} = {tex(model.probability(s))}",
        )
    ]
    if model.label < 0:
        minus, p = plus.replace("+", "-"), model.probability(s)
        working.append(f"$${minus} = 1 - {tex(p)} = {tex(1 - p)}$$")
    return working


def _probability_step(model: Model, say: Say) -> Step:
    base = model.base
    prompt = say(
        rf"""**The probability.** The sigmoid gives $P(\mathcal{{C}}_+ \mid z) =
        1 / (1 + e^{{-f(z)}})$. You need no calculator: $e^{{\ln {base}}} = {base}$, so
        $e^{{-f(z)}} = {base}^{{-s(z)}}$.""",
        rf"""**La probabilità.** La sigmoide dà $P(\mathcal{{C}}_+ \mid z) =
        1 / (1 + e^{{-f(z)}})$. La calcolatrice non serve: $e^{{\ln {base}}} = {base}$, quindi
        $e^{{-f(z)}} = {base}^{{-s(z)}}$.""",
    )
    if model.label < 0:
        prompt += " " + say(
            f"Subtract the result from $1$ to get ${model.asked}$.",
            f"Sottrai il risultato da $1$ per ottenere ${model.asked}$.",
        )
    return Step(prompt, "probability", _sigmoid(model, model.s))


def _solved(model: Model, level: int, say: Say) -> str:
    equation = f"${terms(model.row, ['x_1', 'x_2', ''])} = {level}$"
    line = f"$x_2 = {terms(model.line(level), ['x_1', ''])}$"
    return say(f"From {equation} we get {line}.", f"Da {equation} si ricava {line}.")


def _first_step(model: Model, say: Say) -> Step:
    return Step(
        say(
            r"""**The first boundary.** There each class has the probability $\frac{1}{2}$, which
            is the sigmoid of $0$. So write $s(x) = 0$, and solve it for $x_2$.""",
            r"""**Il primo confine.** Sul confine ogni classe ha probabilità $\frac{1}{2}$, che è la
            sigmoide di $0$. Scrivi quindi $s(x) = 0$ e ricava $x_2$.""",
        ),
        "first",
        [_solved(model, 0, say)],
    )


def _level_step(model: Model, say: Say) -> Step:
    base, level, p = model.base, model.level, model.probability(model.level)
    upside_down = say(
        "The odds are $p / (1 - p)$, and odds below $1$ need a negative exponent.",
        "Il rapporto è $p / (1 - p)$; se è minore di $1$, l'esponente è negativo.",
    )
    exponent = say(
        "Those are the odds. Now find the exponent that gives them.",
        "Questo è il rapporto. Ora trova l'esponente che lo produce.",
    )
    return Step(
        say(
            f"""**The threshold.** The sigmoid is $p$ where $e^{{f(x)}}$ equals the odds
            $p / (1 - p)$. So the second boundary is $s(x) = t$, for the number $t$ with
            ${base}^t = p / (1 - p)$. Find $t$.""",
            f"""**La soglia.** La sigmoide vale $p$ dove $e^{{f(x)}}$ è uguale al rapporto
            $p / (1 - p)$, detto *odds*. Il secondo confine è quindi $s(x) = t$, dove $t$ è tale che
            ${base}^t = p / (1 - p)$. Trova $t$.""",
        ),
        Numeric(
            "level",
            "$t$",
            Fraction(level),
            slips=[Slip(-level, upside_down), Slip(model.odds(level), exponent)],
        ),
        [
            rf"$$\frac{{p}}{{1 - p}} = \frac{{{p}}}{{{1 - p}}} = {tex(model.odds(level))}"
            rf" = {base}^{{{level}}}$$",
            say(f"So $t = {level}$.", f"Quindi $t = {level}$."),
        ],
    )


def _second_step(model: Model, say: Say) -> Step:
    return Step(
        say(
            "**The second boundary.** Write $s(x) = t$, and solve it for $x_2$.",
            "**Il secondo confine.** Scrivi $s(x) = t$ e ricava $x_2$.",
        ),
        "second",
        [
            f"{_solved(model, model.level, say)} "
            + say("It is parallel to the first.", "È una retta parallela alla prima.")
        ],
    )


def _rescaled_step(model: Model, say: Say) -> Step:
    s, asked = model.k * model.s, model.asked.replace("P", "P'")
    return Step(
        say(
            rf"""**The rescaled model.** Multiplying $w$ and $b$ by $k$ turns $s(x)$ into
            $k \, s(x)$. Find the new probability ${asked}$ as before, with $k \, s(z)$ in place of
            $s(z)$.""",
            rf"""**Il modello riscalato.** Moltiplicando $w$ e $b$ per $k$, $s(x)$ diventa
            $k \, s(x)$. Calcola la nuova probabilità ${asked}$ come prima, con $k \, s(z)$ al posto
            di $s(z)$.""",
        ),
        "rescaled",
        [
            say("Now", "Ora")
            + rf" $k \, s(z) = {tex(model.k)} \cdot {factor(model.s)} = {tex(s)}$, "
            + say("so", "quindi"),
            *_sigmoid(model, s, "'"),
        ],
    )


def _movement_step(model: Model, say: Say) -> Step:
    level = f"$s(x) = t / k = {tex(model.level / model.k)}$"
    if model.k > 1:
        moral = say(
            """As $|t / k| < |t|$, it moves towards the first. Larger weights
            make the model more confident.""",
            """Poiché $|t / k| < |t|$, il secondo confine si avvicina al
            primo. Con pesi più grandi il modello è più sicuro delle sue predizioni.""",
        )
    else:
        moral = say(
            """As $|t / k| > |t|$, it moves away from the first. Smaller
            weights make the model less confident.""",
            """Poiché $|t / k| > |t|$, il secondo confine si allontana dal
            primo. Con pesi più piccoli il modello è meno sicuro delle sue predizioni.""",
        )
    return Step(
        say(
            r"""**The new boundaries.** They are $k \, s(x) = 0$ and $k \, s(x) = t$. Divide each
            equation by $k$, and compare it with the old one.""",
            r"""**I nuovi confini.** Sono $k \, s(x) = 0$ e $k \, s(x) = t$. Dividi ogni equazione
            per $k$ e confrontala con quella di prima.""",
        ),
        "movement",
        [
            say(
                f"The first is still $s(x) = 0$. The second becomes {level}. {moral}",
                f"Il primo è ancora $s(x) = 0$. Il secondo diventa {level}. {moral}",
            )
        ],
    )


def _refute(
    model: Model, first: np.ndarray | None, second: np.ndarray | None, say: Say
) -> Refutation:
    """Of two points on each of the student's lines, show the one furthest from its true line."""
    lines = [(first, 0, say("first", "primo")), (second, model.level, say("second", "secondo"))]
    claims = [
        (np.array([x1, line @ [x1, 1], 1]), level, name)
        for line, level, name in lines
        if line is not None
        for x1 in (0, 1)
    ]
    x, level, name = max(claims, key=lambda claim: abs(model.row @ claim[0] - claim[1]))
    p = np.exp(-np.logaddexp(0, -(model.row @ x) * np.log(model.base)))
    at, found = f"$x = {decimal(x[:2])}$", rf"${POSTERIOR} \approx {decimal(p)}$"
    wanted = f"${tex(model.probability(level))}$"
    return Refutation(
        say(
            f"Your {name} boundary passes through {at}. There {found}, but it should be {wanted}.",
            f"Il tuo {name} confine passa per {at}, dove {found} anziché {wanted}.",
        )
    )


def _picture(model: Model, say: Say) -> Panel:
    caption = say(
        "Before rescaling: the first boundary is solid, the second dashed",
        "Prima di riscalare: il primo confine è continuo, il secondo tratteggiato",
    )
    w, b = model.row[:2].astype(float), float(model.row[2])
    panel = plot(caption, [model.z], [0], ["z"], line=(w, b), on=Panel(((-6, 6), (-6, 6))))
    panel.line(w, b - model.level, "grey", "dashed")
    return panel


PROBLEMS = [logistic_model]
