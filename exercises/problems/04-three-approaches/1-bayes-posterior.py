"""Pen-and-paper problems for lesson 4."""

import math

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import Refutation
from linclass_course.problems.kit.writing import Say, chain, decimal, table, tex
from linclass_course.problems.parts import Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft
from linclass_course.problems.reading.precision import NEGLIGIBLE

JOINT = r"p(x \mid \mathcal{C}_i) \, P(\mathcal{C}_i)"


def bayes_posterior(dice: Dice, say: Say) -> Draft:
    K = dice.choice([2, 3, 3])
    priors, densities = _model(dice, K, prior_decides=dice.choice([False, True]))
    joint, classes = priors * densities, range(1, K + 1)
    total, best, fits = sum(joint), int(joint.argmax()) + 1, int(densities.argmax()) + 1
    names = [rf"P(\mathcal{{C}}_{k} \mid x)" for k in classes]
    weigh = say(
        "Multiply each density by the prior of its class.",
        "Moltiplica ogni densità per la probabilità a priori della sua classe.",
    )
    divide = say(
        "These are the numerators. Divide them by $p(x)$.",
        "Questi sono i numeratori. Dividili per $p(x)$.",
    )
    prior = say(
        "That class has the largest density at $x$, but the priors count too.",
        "Questa classe ha la densità maggiore in $x$, ma contano anche le probabilità a priori.",
    )
    data = {r"$P(\mathcal{C}_i)$": priors, r"$p(x \mid \mathcal{C}_i)$": densities}

    def shares(denominator: float) -> list[np.ndarray]:
        """A wrong denominator may come from the sum, from one product, or from using no priors."""
        tops = [joint, *(top for top in joint + (denominator - total) * np.eye(K) if min(top) > 0)]
        if math.isclose(denominator, sum(densities)):
            tops.append(densities)
        return [top / denominator for top in tops]

    return Draft(
        title=say("Bayes' rule", "La regola di Bayes"),
        given={"priors": priors, "densities": densities},
        statement=[
            say(
                r"""The table gives the prior of each class $\mathcal{C}_i$, and its
                class-conditional density (likelihood) at a new point $x$. Find the denominator
                $p(x)$ of Bayes' rule, and the posterior of each class. Which class should you
                choose, to make a mistake least probable?""",
                r"""La tabella dà la probabilità a priori (prior) di ogni classe $\mathcal{C}_i$ e
                la sua densità condizionata (verosimiglianza) in un nuovo punto $x$. Calcola il
                denominatore $p(x)$ della regola di Bayes e la probabilità a posteriori di ogni
                classe. Quale classe scegli per rendere minima la probabilità di errore?""",
            ),
            table({"$i$": classes} | {head: _decimals(column) for head, column in data.items()}),
        ],
        parts=[
            Numeric(
                "denominator",
                say("Denominator $p(x)$", "Denominatore $p(x)$"),
                total,
                slips=[Slip(sum(densities), weigh)],
                points=3,
            ),
            Numeric(
                "posteriors",
                say("Posteriors", "Probabilità a posteriori"),
                joint / total,
                boxes=[f"${name}$" for name in names],
                slips=[Slip(joint, divide), Slip(densities / sum(densities), weigh)],
                follows=shares,
                points=2,
            ),
            OneOf(
                "decision",
                say("The class to choose", "La classe da scegliere"),
                best,
                {k: f"C{'₀₁₂₃'[k]}" for k in classes},
                slips=[Slip(fits, prior)] if fits != best else [],
                follows=lambda posteriors: (
                    np.flatnonzero(posteriors == max(posteriors)) + 1 if np.ptp(posteriors) else []
                ),
            ),
        ],
        refute=lambda posteriors: _refute(say, posteriors),
        solution=[
            say(
                "**The numerators.** Multiply each density by its prior:",
                "**I numeratori.** Moltiplichiamo ogni densità per la probabilità a priori:",
            ),
            table({"$i$": classes, f"${JOINT}$": _decimals(joint)}),
            say("**The denominator** is their sum:", "**Il denominatore** è la loro somma:"),
            chain("p(x)", " + ".join(map(decimal, joint)), f"{decimal(total)} ."),
            say("**The posteriors.** By Bayes' rule,", "**Le probabilità a posteriori.** Si ha"),
            *(
                rf"$${name} = \frac{{{decimal(top)}}}{{{decimal(total)}}} = {tex(top / total)}$$"
                for name, top in zip(names, joint, strict=True)
            ),
            say(
                rf"**The decision.** Choose $\mathcal{{C}}_{best}$, whose posterior is largest.",
                rf"""**La decisione.** Scegliamo $\mathcal{{C}}_{best}$, che ha la probabilità a
                posteriori maggiore.""",
            ),
        ],
    )


def _model(dice: Dice, K: int, prior_decides: bool) -> tuple[np.ndarray, np.ndarray]:
    """Unequal priors and densities, in tenths, that give tidy posteriors and no tie."""
    while True:
        priors = np.diff([0, *sorted(dice.shuffled(range(1, 10))[: K - 1]), 10])
        densities = np.array(dice.shuffled([*range(1, 10), 12, 15])[:K])
        joint = priors * densities
        is_tidy = sum(joint) // math.gcd(*joint) <= 20
        is_clear = np.ptp(priors) and sum(joint == max(joint)) == 1
        if is_tidy and is_clear and (joint.argmax() != densities.argmax()) == prior_decides:
            return exact(priors) / 10, exact(densities) / 10


def _decimals(column: np.ndarray) -> list[str]:
    return [f"${decimal(each)}$" for each in column]


def _refute(say: Say, posteriors: np.ndarray) -> Refutation:
    if abs(sum(posteriors) - 1) > NEGLIGIBLE:
        total = decimal(sum(posteriors))
        text = say(
            f"The posteriors must add up to $1$, and yours add up to ${total}$.",
            "Le probabilità a posteriori devono avere somma $1$, mentre le tue hanno somma "
            f"${total}$.",
        )
    else:
        text = say(
            f"Your posteriors are not proportional to the products ${JOINT}$.",
            f"Le tue probabilità a posteriori non sono proporzionali ai prodotti ${JOINT}$.",
        )
    return Refutation(text)


PROBLEMS = [bayes_posterior]
