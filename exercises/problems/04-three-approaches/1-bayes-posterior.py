"""Find the posteriors by Bayes' rule, and choose a class."""

import math

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import Refutation
from linclass_course.problems.kit.writing import Say, chain, decimal, table, tex
from linclass_course.problems.parts import Numeric, OneOf, Part, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import NEGLIGIBLE

JOINT = r"p(x \mid \mathcal{C}_i) \, P(\mathcal{C}_i)"


def bayes_posterior(dice: Dice, say: Say) -> Draft:
    K = dice.choice([2, 3, 3])
    priors, densities = _model(dice, K, prior_decides=dice.choice([False, True]))
    data = {r"$P(\mathcal{C}_i)$": priors, r"$p(x \mid \mathcal{C}_i)$": densities}
    return Draft(
        title=say("Bayes' rule", "La regola di Bayes"),
        given={"priors": priors, "densities": densities},
        statement=[
            say(
                r"""The table gives the prior of each class $\mathcal{C}_i$, and its
                class-conditional density (likelihood) at a new point $x$. Find the denominator
                $p(x)$ of Bayes' rule, and the posterior of each class. Which class should you
                choose, so that a mistake is least probable?""",
                r"""La tabella dà la probabilità a priori (prior) di ogni classe $\mathcal{C}_i$ e
                la sua densità condizionata (verosimiglianza) in un nuovo punto $x$. Calcola il
                denominatore $p(x)$ della regola di Bayes e la probabilità a posteriori di ogni
                classe. Quale classe scegli per rendere minima la probabilità di errore?""",
            ),
            table(
                {"$i$": range(1, K + 1)} | {head: _decimals(each) for head, each in data.items()}
            ),
        ],
        parts=_parts(say, priors, densities),
        refute=lambda posteriors: _refute(say, posteriors),
        steps=_steps(say, priors, densities),
    )


def _parts(say: Say, priors: np.ndarray, densities: np.ndarray) -> list[Part]:
    joint, K = priors * densities, len(priors)
    total, best, fits = sum(joint), int(joint.argmax()) + 1, int(densities.argmax()) + 1
    classes = range(1, K + 1)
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

    def shares(denominator: float) -> list[np.ndarray]:
        """A wrong denominator may come from the sum, from one product, or from using no priors."""
        tops = [joint, *(top for top in joint + (denominator - total) * np.eye(K) if min(top) > 0)]
        if math.isclose(denominator, sum(densities)):
            tops.append(densities)
        return [top / denominator for top in tops]

    return [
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
            boxes=[f"${_posterior(k)}$" for k in classes],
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
    ]


def _steps(say: Say, priors: np.ndarray, densities: np.ndarray) -> list[Step]:
    joint = priors * densities
    total, best = sum(joint), int(joint.argmax()) + 1
    largest = f"${_posterior(best)} = {tex(max(joint) / total)}$"
    return [
        _numerators_step(say, priors, densities),
        Step(
            say(
                """**The denominator.** The point $x$ comes from one of the classes, so add the
                numerators to get $p(x)$.""",
                """**Il denominatore.** Il punto $x$ proviene da una delle classi, quindi somma i
                numeratori per ottenere $p(x)$.""",
            ),
            "denominator",
            [chain("p(x)", " + ".join(map(decimal, joint)), f"{decimal(total)} .")],
        ),
        Step(
            say(
                """**The posteriors.** Divide each numerator by $p(x)$. Check that the results add
                up to $1$.""",
                """**Le probabilità a posteriori.** Dividi ogni numeratore per $p(x)$. Controlla che
                i risultati abbiano somma $1$.""",
            ),
            "posteriors",
            [
                rf"$${_posterior(k)} = \frac{{{decimal(top)}}}{{{decimal(total)}}}"
                f" = {tex(top / total)}$$"
                for k, top in enumerate(joint, 1)
            ],
        ),
        Step(
            say(
                """**The decision.** If you choose a class, its posterior is the probability that
                you are right. Choose the class that makes a mistake least probable.""",
                """**La decisione.** Se scegli una classe, la sua probabilità a posteriori è la
                probabilità di non sbagliare. Scegli la classe che rende meno probabile
                l'errore.""",
            ),
            "decision",
            [
                say(
                    rf"The largest posterior is {largest}, so choose $\mathcal{{C}}_{best}$.",
                    f"La probabilità a posteriori maggiore è {largest}, quindi si sceglie "
                    rf"$\mathcal{{C}}_{best}$.",
                )
            ],
        ),
    ]


def _numerators_step(say: Say, priors: np.ndarray, densities: np.ndarray) -> Step:
    joint = priors * densities
    rule = rf"${_posterior('i')} = {JOINT} / p(x)$"
    prompt = say(
        f"""**The numerators.** Bayes' rule says that {rule}. Find its numerator for each class:
        multiply the density by the prior.""",
        f"""**I numeratori.** Per la regola di Bayes, {rule}. Calcola il numeratore per ogni classe:
        moltiplica la densità per la probabilità a priori.""",
    )
    early = say(
        "These are the posteriors. Do not divide by $p(x)$ yet.",
        "Queste sono le probabilità a posteriori. Non dividere ancora per $p(x)$.",
    )
    asks = Numeric(
        "numerators",
        say("Numerators", "Numeratori"),
        joint,
        boxes=[rf"$\mathcal{{C}}_{k}$" for k in range(1, len(joint) + 1)],
        slips=[Slip(joint / sum(joint), early)],
    )
    working = [
        rf"$${JOINT.replace('_i', f'_{k}')} = {decimal(density)} \cdot {decimal(prior)}"
        f" = {decimal(density * prior)}$$"
        for k, (prior, density) in enumerate(zip(priors, densities, strict=True), 1)
    ]
    return Step(prompt, asks, working)


def _posterior(k: int | str) -> str:
    return rf"P(\mathcal{{C}}_{k} \mid x)"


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
