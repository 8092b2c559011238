"""Classify a point by the votes of one-vs-one."""

from collections.abc import Callable
from itertools import combinations
from math import comb
from typing import Any

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.writing import Say, table, terms, tex
from linclass_course.problems.parts import Count, Numeric, OneOf, Part, Slip
from linclass_course.problems.problem import Draft, Step

PAIRS = list(combinations(range(4), 2))
NAMES = [f"f_{{{j}{k}}}" for j, k in PAIRS]
CLASSES = {k: f"C{'₀₁₂₃'[k]}" for k in range(4)}


def one_vs_one(dice: Dice, say: Say) -> Draft:
    W, b, z = _classifiers(dice, tie=dice.choice([False, True]))
    K = dice.integer(5, 12)
    formulas = [
        f"{name}(x) &= {terms([*w, c], ['x_1', 'x_2', ''])}"
        for name, w, c in zip(NAMES, W, b, strict=True)
    ]
    return Draft(
        title=say("One-vs-one votes", "Votazione nello schema uno contro uno"),
        given={"W": W, "b": b, "z": z, "K": K},
        statement=[
            say(
                r"""A one-vs-one classifier has the classes $\mathcal{C}_0$ to $\mathcal{C}_3$, and
                these scores at a point $x = (x_1, x_2)$:""",
                r"""Un classificatore uno contro uno distingue le classi da $\mathcal{C}_0$ a
                $\mathcal{C}_3$ con le seguenti funzioni discriminanti di $x = (x_1, x_2)$:""",
            ),
            r"$$\begin{aligned} " + r" \\ ".join(formulas) + r" \end{aligned}$$",
            say(
                rf"""The score $f_{{jk}}$ votes for $\mathcal{{C}}_k$ if it is positive, and for
                $\mathcal{{C}}_j$ otherwise. The class with the most votes wins, and a tie goes to
                the tied class with the lowest number. Classify $z = {tex(z)}$. How many two-class
                classifiers would one-vs-one need for $K = {K}$ classes?""",
                rf"""La funzione $f_{{jk}}$ vota per $\mathcal{{C}}_k$ se è positiva, altrimenti per
                $\mathcal{{C}}_j$. Vince la classe con più voti; tra classi a pari merito, quella di
                indice più basso. Classifica $z = {tex(z)}$. Quanti classificatori binari
                servirebbero, con lo stesso schema, per $K = {K}$ classi?""",
            ),
        ],
        parts=_parts(say, W @ z + b, b, K),
        steps=_steps(say, W, b, z, K),
    )


def _parts(say: Say, f: np.ndarray, b: np.ndarray, K: int) -> list[Part]:
    tally, leaders, pairs = _votes(f > 0), _leaders(f), comb(K, 2)
    offset = say(
        "Add each offset to its score.", "In ogni funzione va sommato anche il termine costante."
    )
    tie = say(
        "That class shares the most votes, but a tie goes to the lowest number.",
        "Questa classe è a pari merito, ma in caso di parità vince l'indice più basso.",
    )
    twice = say("That counts each pair twice.", "Così ogni coppia è contata due volte.")
    rest = say(
        "That is a count for one-vs-rest. Here each pair of classes needs a classifier.",
        "Questo vale per lo schema uno contro tutti. Qui serve un classificatore per ogni coppia "
        "di classi.",
    )
    return [
        Numeric(
            "scores",
            say("Scores", "Valori delle funzioni"),
            f,
            boxes=[f"${name}(z)$" for name in NAMES],
            slips=[Slip(f - b, offset)],
            points=3,
        ),
        Count(
            "votes",
            say("Votes for each class", "Voti di ogni classe"),
            tally,
            boxes=[rf"$\mathcal{{C}}_{k}$" for k in range(4)],
            slips=_voting_slips(say, f, _votes),
            follows=lambda scores: [_votes(scores > 0)],
            points=2,
        ),
        OneOf(
            "winner",
            say("The class of $z$", "La classe di $z$"),
            leaders[0],
            CLASSES,
            slips=[Slip(k, tie) for k in leaders[1:]],
            follows=lambda votes: [votes.argmax()],
        ),
        Count(
            "classifiers",
            say(f"Classifiers for ${K}$ classes", f"Classificatori per ${K}$ classi"),
            pairs,
            slips=[Slip(2 * pairs, twice), Slip(K, rest), Slip(K - 1, rest)],
        ),
    ]


def _voting_slips(say: Say, f: np.ndarray, outcome: Callable[[np.ndarray], Any]) -> list[Slip]:
    """`outcome` gives an answer, from whether each pair's second class wins."""
    side = say(
        r"A positive $f_{jk}(z)$ is a vote for $\mathcal{C}_k$, the second class of the pair.",
        r"Se $f_{jk}(z)$ è positivo, il voto va a $\mathcal{C}_k$, la seconda classe della coppia.",
    )
    zero = say(
        "A score of $0$ is a vote for the first class of the pair.",
        "Se la funzione vale $0$, il voto va alla prima classe della coppia.",
    )
    return [Slip(outcome(f <= 0), side), *([Slip(outcome(f >= 0), zero)] if 0 in f else [])]


def _steps(say: Say, W: np.ndarray, b: np.ndarray, z: np.ndarray, K: int) -> list[Step]:
    f = W @ z + b
    counts = ", ".join(f"$v_{k} = {tex(count)}$" for k, count in enumerate(_votes(f > 0)))
    return [
        Step(
            say(
                """**The scores.** In each of the six functions, put the first coordinate of $z$ in
                place of $x_1$, and the second in place of $x_2$.""",
                """**I valori delle funzioni.** In ognuna delle sei funzioni sostituisci a $x_1$ la
                prima coordinata di $z$ e a $x_2$ la seconda.""",
            ),
            "scores",
            [
                f"$${name}(z) = {terms([*(w * z), c])} = {tex(score)}$$"
                for name, w, c, score in zip(NAMES, W, b, f, strict=True)
            ],
        ),
        _ballots_step(say, f),
        Step(
            say(
                r"""**The count.** For each class $\mathcal{C}_k$, count its votes $v_k$. Check that
                you have counted all six.""",
                r"""**Il conteggio.** Per ogni classe $\mathcal{C}_k$ conta i voti $v_k$ che ha
                ricevuto. Controlla che in tutto siano sei.""",
            ),
            "votes",
            [say(f"The table above gives {counts}.", f"Dalla tabella si ottiene {counts}.")],
        ),
        Step(
            say(
                """**The winner.** Choose the class with the most votes. If several have the most,
                choose the one with the lowest number.""",
                """**La classe vincente.** Scegli la classe con più voti. In caso di parità scegli,
                tra le classi a pari merito, quella di indice più basso.""",
            ),
            "winner",
            [_decision(say, _leaders(f))],
        ),
        Step(
            say(
                """**The number of classifiers.** Count the pairs of classes. Each of the $K$
                classes meets $K - 1$ others, but this counts every pair twice.""",
                """**Il numero di classificatori.** Conta le coppie di classi. Ognuna delle $K$
                classi incontra le altre $K - 1$, ma così ogni coppia è contata due volte.""",
            ),
            "classifiers",
            [rf"$$\frac{{K (K - 1)}}{{2}} = \frac{{{K} \cdot {K - 1}}}{{2}} = {comb(K, 2)} .$$"],
        ),
    ]


def _ballots_step(say: Say, f: np.ndarray) -> Step:
    prompt = say(
        r"""**The six votes.** Look at the sign of each $f_{jk}(z)$. If it is positive, the vote
        goes to $\mathcal{C}_k$, the second class of the pair. If it is negative or zero, the vote
        goes to $\mathcal{C}_j$.""",
        r"""**I sei voti.** Guarda il segno di ogni $f_{jk}(z)$. Se è positivo, il voto va a
        $\mathcal{C}_k$, la seconda classe della coppia. Se è negativo o nullo, va a
        $\mathcal{C}_j$.""",
    )
    asks = OneOf(
        "ballots",
        say("The vote of each score", "Il voto di ogni funzione"),
        _ballots(f > 0),
        CLASSES,
        boxes=[f"${name}$" for name in NAMES],
        slips=_voting_slips(say, f, _ballots),
    )
    signs = [
        f"${name}(z) = {tex(score)}{' > 0' if score > 0 else ' < 0' if score else ''}$"
        for name, score in zip(NAMES, f, strict=True)
    ]
    votes = [rf"$\mathcal{{C}}_{k}$" for k in asks.answer]
    return Step(prompt, asks, [table({say("Score", "Valore"): signs, say("Vote", "Voto"): votes})])


def _classifiers(dice: Dice, tie: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Choose the scores at z first, and then offsets that give them. Often one score is zero."""
    while True:
        scores = np.array([dice.sign() * dice.integer(1, 5) for _ in PAIRS])
        scores[dice.integer(0, 5)] *= dice.integer(0, 1)
        *_, second, first = sorted(_votes(scores > 0))
        if (first == second) == tie:
            break
    normals = [(i, j) for i in range(-2, 3) for j in range(-2, 3) if i or j]
    W = exact(dice.shuffled(normals)[:6])
    z = exact([dice.sign() * dice.integer(1, 3) for _ in range(2)])
    return W, exact(scores) - W @ z, z


def _ballots(second_wins: np.ndarray) -> tuple[int, ...]:
    """The class that each pair votes for."""
    return tuple(pair[int(wins)] for pair, wins in zip(PAIRS, second_wins, strict=True))


def _votes(second_wins: np.ndarray) -> np.ndarray:
    ballots = _ballots(second_wins)
    return exact([ballots.count(k) for k in range(4)])


def _leaders(f: np.ndarray) -> list[int]:
    """The classes with the most votes, in order."""
    tally = _votes(f > 0)
    return [k for k in range(4) if tally[k] == max(tally)]


def _decision(say: Say, leaders: list[int]) -> str:
    names = [rf"$\mathcal{{C}}_{k}$" for k in leaders]
    if len(names) == 1:
        return say(
            f"The class {names[0]} has the most votes, and wins.",
            f"La classe {names[0]} ha più voti e vince.",
        )
    first = ", ".join(names[:-1])
    return say(
        f"The classes {first} and {names[-1]} are tied. The rule for ties chooses {names[0]}.",
        f"Le classi {first} e {names[-1]} sono a pari merito. La regola sceglie {names[0]}.",
    )


PROBLEMS = [one_vs_one]
