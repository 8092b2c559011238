"""Pen-and-paper problems for lesson 5."""

from itertools import combinations

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.writing import Say, table, terms, tex
from linclass_course.problems.parts import Count, Numeric, OneOf, Slip
from linclass_course.problems.problem import Draft

PAIRS = list(combinations(range(4), 2))
NAMES = [f"f_{{{j}{k}}}" for j, k in PAIRS]


def one_vs_one(dice: Dice, say: Say) -> Draft:
    W, b, z = _classifiers(dice, tie=dice.choice([False, True]))
    f, K = W @ z + b, dice.integer(5, 12)
    tally, pairs = _votes(f > 0), K * (K - 1) // 2
    leaders = [k for k in range(4) if tally[k] == max(tally)]
    offset = say(
        "Add each offset to its score.", "In ogni funzione va sommato anche il termine costante."
    )
    side = say(
        r"A positive $f_{jk}(z)$ is a vote for $\mathcal{C}_k$, the second class of the pair.",
        r"Se $f_{jk}(z)$ è positivo, il voto va a $\mathcal{C}_k$, la seconda classe della coppia.",
    )
    zero = say(
        "A score of $0$ is a vote for the first class of the pair.",
        "Se la funzione vale $0$, il voto va alla prima classe della coppia.",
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
    formulas = [
        f"{name}(x) &= {terms([*w, c], ['x_1', 'x_2', ''])}"
        for name, w, c in zip(NAMES, W, b, strict=True)
    ]
    vote_slips = [Slip(_votes(f <= 0), side)]
    if 0 in f:
        vote_slips.append(Slip(_votes(f >= 0), zero))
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
        parts=[
            Numeric(
                "scores",
                say("Scores", "Valori delle funzioni"),
                f,
                boxes=[f"${name}(z)$" for name in NAMES],
                slips=[Slip(W @ z, offset)],
                points=3,
            ),
            Count(
                "votes",
                say("Votes for each class", "Voti di ogni classe"),
                tally,
                boxes=[rf"$\mathcal{{C}}_{k}$" for k in range(4)],
                slips=vote_slips,
                follows=lambda scores: [_votes(scores > 0)],
                points=2,
            ),
            OneOf(
                "winner",
                say("The class of $z$", "La classe di $z$"),
                leaders[0],
                {k: f"C{'₀₁₂₃'[k]}" for k in range(4)},
                slips=[Slip(k, tie) for k in leaders[1:]],
                follows=lambda votes: [votes.argmax()],
            ),
            Count(
                "classifiers",
                say(f"Classifiers for ${K}$ classes", f"Classificatori per ${K}$ classi"),
                pairs,
                slips=[Slip(2 * pairs, twice), Slip(K, rest), Slip(K - 1, rest)],
            ),
        ],
        solution=[
            *_working(say, W, b, z),
            _decision(say, leaders),
            say(
                "**The number of classifiers** is the number of pairs of classes:",
                "**Il numero di classificatori** è il numero di coppie di classi:",
            ),
            rf"$$\frac{{K (K - 1)}}{{2}} = \frac{{{K} \cdot {K - 1}}}{{2}} = {pairs} .$$",
        ],
    )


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


def _votes(second_wins: np.ndarray) -> np.ndarray:
    winners = [pair[int(wins)] for pair, wins in zip(PAIRS, second_wins, strict=True)]
    return exact([winners.count(k) for k in range(4)])


def _working(say: Say, W: np.ndarray, b: np.ndarray, z: np.ndarray) -> list[str]:
    f = W @ z + b
    sums = [
        f"${name}(z) = {terms([*(w * z), c])} = {tex(score)}$"
        for name, w, c, score in zip(NAMES, W, b, f, strict=True)
    ]
    winners = [rf"$\mathcal{{C}}_{pair[int(s > 0)]}$" for pair, s in zip(PAIRS, f, strict=True)]
    counts = ", ".join(f"$v_{k} = {tex(count)}$" for k, count in enumerate(_votes(f > 0)))
    return [
        table({say("Score", "Valore"): sums, say("Vote", "Voto"): winners}),
        say(
            rf"**The votes.** Let $v_k$ count the votes for $\mathcal{{C}}_k$. Then {counts}.",
            rf"**I voti.** Sia $v_k$ il numero di voti per $\mathcal{{C}}_k$. Allora {counts}.",
        ),
    ]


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
