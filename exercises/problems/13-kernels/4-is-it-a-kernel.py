"""Prove that some functions are kernels by the rules, and refute another with two points."""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.pictures import Refutation
from linclass_course.problems.kit.writing import Say, chain, factor, numbered, terms, tex
from linclass_course.problems.parts import Count, OneOf, Slip, Subset
from linclass_course.problems.problem import Draft, Step

OPTIONS = {i: f"k{index}" for i, index in enumerate("₁₂₃₄", 1)}
REACH = 9  # of a student's points, so that a power of them stays small enough to print
LIMITS = rf"$|x_1| \le {REACH}$, $|x_2| \le {REACH}$"
SMALL_PAIRS = list(combinations([0, 1, -1, 2, -2], 2))  # One of these refutes each non-kernel.
RULES = ("sum", "multiple", "product", "scaled", "feature")
FLAWS = ("asymmetric", "diagonal", "determinant")  # in the order in which they are looked for


class Function(NamedTuple):
    """A function of two numbers.

    Args:
        formula: Its TeX, in which the letters x and z stand only for its arguments.
        at: Its exact value at two whole numbers.
        diagonal: The TeX of k(x, x), in a form that shows its sign.
        built: For a kernel, the TeX of how a rule builds it.
        helper: The TeX that defines the q or φ in `built`.
    """

    formula: str
    at: Callable[[int, int], Any]
    diagonal: str
    built: str = ""
    helper: str = ""

    def gram(self, points: tuple[int, int]) -> list[Any]:
        """Row by row."""
        return [self.at(x, z) for x in points for z in points]

    def flaw(self, points: tuple[int, int]) -> str | None:
        """Why no kernel has its Gram matrix of these points, if that is so."""
        first, upper, lower, last = self.gram(points)
        found = [upper != lower, min(first, last) < 0, first * last < upper * lower]
        return next((flaw for flaw, is_found in zip(FLAWS, found, strict=True) if is_found), None)

    def witness(self) -> tuple[int, int]:
        """The smallest points that show the plainest flaw of a non-kernel."""
        return next(pair for flaw in FLAWS for pair in SMALL_PAIRS if self.flaw(pair) == flaw)


# Each function's number, with its kind: the rule that builds it, or its plainest flaw.
Listed = dict[int, tuple[str, Function]]


def is_it_a_kernel(dice: Dice, say: Say) -> Draft:
    c, d = dice.integer(3, 5), dice.integer(1, 4)
    n = dice.choice([1, 2, 2, 3])
    kinds = dice.shuffled(RULES)[:n]
    kinds += dice.shuffled(FLAWS)[: 4 - n]
    listed: Listed = {}
    for i, kind in enumerate(dice.shuffled(kinds), 1):
        a, m = dice.choice([-2, -1, 1, 2]), dice.integer(2, 4)
        listed[i] = kind, dice.choice((_kernels if kind in RULES else _others)(c, d, a, m)[kind])
    return Draft(
        title=say("Is it a kernel?", "È un kernel?"),
        given={"c": c, "d": d} | {f"k_{i}": k.formula for i, (_, k) in listed.items()},
        statement=_statement(c, d, listed, say),
        parts=[_verdict_part(listed, say), _rules_part(listed, say), _witness_part(listed, say)],
        refute=lambda witness: _refute(listed, witness, say),
        steps=[
            _symmetry_step(listed, say),
            _diagonal_step(listed, say),
            _rules_step(listed, say),
            _witness_step(listed, say),
            _verdict_step(listed, say),
        ],
    )


def _kernels(c: int, d: int, a: int, m: int) -> dict[str, list[Function]]:
    """By rule, from k = xz + c and k′ = x²z² + d. No function here comes from two rules."""
    x_a, z_a = (terms([1, a], [name, ""]) for name in "xz")
    weighted, single = "q(x) k(x, z) q(z)", r"\varphi(x) \varphi(z)"
    return {
        "sum": [
            Function(
                formula,
                lambda x, z: x**2 * z**2 + x * z + c + d,
                f"x^4 + x^2 + {c + d}",
                f"(x z + {c}) + (x^2 z^2 + {d})",
            )
            for formula in (f"x^2 z^2 + x z + {c + d}", f"x z (x z + 1) + {c + d}")
        ],
        "multiple": [
            Function(
                f"{m} x z + {m * c}",
                lambda x, z: m * (x * z + c),
                f"{m} x^2 + {m * c}",
                f"{m} k(x, z)",
            ),
            Function(
                f"{m} x^2 z^2 + {m * d}",
                lambda x, z: m * (x**2 * z**2 + d),
                f"{m} x^4 + {m * d}",
                f"{m} k'(x, z)",
            ),
            Function(
                f"(x + z)^2 - (x - z)^2 + {4 * c}",
                lambda x, z: 4 * (x * z + c),
                f"4 x^2 + {4 * c}",
                f"4 x z + {4 * c} = 4 k(x, z)",
            ),
        ],
        "product": [
            Function(
                terms([1, c, d, c * d], ["x^3 z^3", "x^2 z^2", "x z", ""]),
                lambda x, z: (x * z + c) * (x**2 * z**2 + d),
                terms([1, c, d, c * d], ["x^6", "x^4", "x^2", ""]),
                f"(x z + {c}) (x^2 z^2 + {d})",
            ),
            *(
                Function(formula, lambda x, z: (x * z + c) ** 2, f"(x^2 + {c})^2", "k(x, z)^2")
                for formula in (f"(x z + {c})^2", f"x^2 z^2 + {2 * c} x z + {c**2}")
            ),
        ],
        "scaled": [
            Function(
                f"({x_a}) ({z_a}) (x z + {c})",
                lambda x, z: (x + a) * (z + a) * (x * z + c),
                f"({x_a})^2 (x^2 + {c})",
                weighted,
                f"q(x) = {x_a}",
            ),
            Function(
                f"x^2 z^2 + {c} x z",
                lambda x, z: x * z * (x * z + c),
                f"x^4 + {c} x^2",
                f"x (x z + {c}) z = {weighted}",
                "q(x) = x",
            ),
            Function(
                f"{m}^{{x + z}} (x z + {c})",
                lambda x, z: Fraction(m) ** (x + z) * (x * z + c),
                f"{m}^{{2 x}} (x^2 + {c})",
                weighted,
                f"q(x) = {m}^x",
            ),
        ],
        "feature": [
            Function(
                terms([1, a, a, a**2], ["x z", "x", "z", ""]),
                lambda x, z: (x + a) * (z + a),
                f"({x_a})^2",
                f"({x_a}) ({z_a}) = {single}",
                rf"\varphi(x) = {x_a}",
            ),
            Function(
                f"x^2 z^2 - {m} x^2 - {m} z^2 + {m**2}",
                lambda x, z: (x**2 - m) * (z**2 - m),
                f"(x^2 - {m})^2",
                f"(x^2 - {m}) (z^2 - {m}) = {single}",
                rf"\varphi(x) = x^2 - {m}",
            ),
            Function(
                f"{m}^{{-x - z}}",
                lambda x, z: Fraction(m) ** (-x - z),
                f"{m}^{{-2 x}}",
                f"{m}^{{-x}} \\cdot {m}^{{-z}} = {single}",
                rf"\varphi(x) = {m}^{{-x}}",
            ),
        ],
    }


def _others(c: int, d: int, a: int, m: int) -> dict[str, list[Function]]:
    """Non-kernels, by their plainest flaw. Most look like one of the kernels."""
    x_a = terms([1, a], ["x", ""])
    return {
        "asymmetric": [
            Function(
                f"({x_a})^2 (x z + {c})",
                lambda x, z: (x + a) ** 2 * (x * z + c),
                f"({x_a})^2 (x^2 + {c})",
            ),
            Function(
                terms([1, -a, a, -(a**2)], ["x z", "x", "z", ""]),
                lambda x, z: (x + a) * (z - a),
                f"x^2 - {a**2}",
            ),
            Function(f"{m}^{{x - z}}", lambda x, z: Fraction(m) ** (x - z), "1"),
            Function(
                f"x^2 z^2 + {m} x^2 + {d}",
                lambda x, z: x**2 * z**2 + m * x**2 + d,
                f"x^4 + {m} x^2 + {d}",
            ),
        ],
        "diagonal": [
            Function(f"{m} x z - {m * c}", lambda x, z: m * (x * z - c), f"{m} x^2 - {m * c}"),
            Function(
                terms([1, -1, c - d], ["x z", "x^2 z^2", ""]),
                lambda x, z: (x * z + c) - (x**2 * z**2 + d),
                terms([1, -1, c - d], ["x^2", "x^4", ""]),
            ),
            Function(
                terms([1, a, a, a**2 - 1], ["x z", "x", "z", ""]),
                lambda x, z: (x + a) * (z + a) - 1,
                f"({x_a})^2 - 1",
            ),
            Function(
                f"(x + z) (x z + {c})", lambda x, z: (x + z) * (x * z + c), f"2 x (x^2 + {c})"
            ),
            Function(f"x^2 z^2 - {c} x z", lambda x, z: x * z * (x * z - c), f"x^2 (x^2 - {c})"),
        ],
        "determinant": [
            Function(f"(x z - {c})^2", lambda x, z: (x * z - c) ** 2, f"(x^2 - {c})^2"),
            Function(
                f"x^2 z^2 - x z + {c + d}",
                lambda x, z: x**2 * z**2 - x * z + c + d,
                f"(x^2 - 1)^2 + x^2 + {c + d - 1}",
            ),
            Function(
                f"(x^2 + z^2) (x z + {c})",
                lambda x, z: (x**2 + z**2) * (x * z + c),
                f"2 x^2 (x^2 + {c})",
            ),
            Function(f"(x + z)^2 + {c}", lambda x, z: (x + z) ** 2 + c, f"4 x^2 + {c}"),
            Function(f"(x - z)^2 + {d}", lambda x, z: (x - z) ** 2 + d, f"{d}"),
            Function(
                f"{m}^x + {m}^z",
                lambda x, z: Fraction(m) ** x + Fraction(m) ** z,
                rf"2 \cdot {m}^x",
            ),
        ],
    }


def _statement(c: int, d: int, listed: Listed, say: Say) -> list[str]:
    known = f"$k(x, z) = x z + {c}$ {say('and', 'e')} $k'(x, z) = x^2 z^2 + {d}$"
    return [
        say(
            "Here $x$ and $z$ are real numbers. Which of these functions are kernels?",
            "Siano $x$ e $z$ numeri reali. Quali di queste funzioni sono kernel?",
        ),
        *(f"$$k_{i}(x, z) = {k.formula}$$" for i, (_, k) in listed.items()),
        say(
            f"""You may use that {known} are kernels. For each kernel above, choose the rule that
            builds it in one step. For the other functions, choose "None".""",
            f"""Puoi usare il fatto che {known} sono kernel. Per ogni kernel dell'elenco scegli la
            regola che lo costruisce in un solo passaggio. Per le altre funzioni scegli
            "Nessuna".""",
        ),
        say(
            r"""
            - **Sum:** $k + k'$.
            - **Multiple:** $a k$ or $a k'$, for a constant $a > 0$.
            - **Product:** $k \cdot k'$ or $k \cdot k$.
            - **Factor q:** $q(x) k(x, z) q(z)$, for a function $q$ that is not constant.
            - **One feature:** $\varphi(x) \varphi(z)$, for a real function $\varphi$.""",
            r"""
            - **Somma:** $k + k'$.
            - **Multiplo:** $a k$ oppure $a k'$, con $a > 0$ costante.
            - **Prodotto:** $k \cdot k'$ oppure $k \cdot k$.
            - **Fattore q:** $q(x) k(x, z) q(z)$, con una funzione $q$ non costante.
            - **Una feature:** $\varphi(x) \varphi(z)$, con una funzione reale $\varphi$.""",
        ),
        say(
            f"""Then choose one function $k_i$ that is not a kernel. Give its number $i$, and two
            whole numbers $x_1$ and $x_2$, with {LIMITS}, whose Gram matrix proves it.""",
            f"""Scegli poi una funzione $k_i$ che non sia un kernel. Indica il suo numero $i$ e due
            interi $x_1$ e $x_2$, con {LIMITS}, la cui matrice di Gram lo dimostri.""",
        ),
    ]


def _of_kind(listed: Listed, *kinds: str) -> tuple[int, ...]:
    return tuple(i for i, (kind, _) in listed.items() if kind in kinds)


def _names(numbers: tuple[int, ...]) -> str:
    return ", ".join(f"$k_{i}$" for i in numbers)


def _rule_options(say: Say) -> dict[str, str]:
    words = say(
        "Sum, Multiple, Product, Factor q, One feature, None",
        "Somma, Multiplo, Prodotto, Fattore q, Una feature, Nessuna",
    )
    return dict(zip([*RULES, "none"], words.split(", "), strict=True))


def _verdict_part(listed: Listed, say: Say) -> Subset:
    kernels, slips = _of_kind(listed, *RULES), []
    if _of_kind(listed, "determinant"):
        too_little = say(
            "Symmetry and a diagonal that is never negative are not enough. Try a determinant too.",
            "La simmetria e una diagonale mai negativa non bastano. Prova anche un determinante.",
        )
        slips.append(Slip(_of_kind(listed, *RULES, "determinant"), too_little))
    without_minus = tuple(i for i in kernels if "-" not in listed[i][1].formula)
    if without_minus and without_minus != kernels:
        minus = say(
            "A minus sign does not rule out a kernel. Try to write the function in another way.",
            "Un segno meno non esclude che sia un kernel. Prova a riscrivere la funzione.",
        )
        slips.append(Slip(without_minus, minus))
    return Subset(
        "kernels", say("The kernels", "I kernel"), kernels, OPTIONS, slips=slips, points=3
    )


def _rules_part(listed: Listed, say: Say) -> OneOf:
    def follows(kernels: tuple[int, ...]) -> list[tuple[str, ...]]:
        """A wrong verdict is paid for once, if some true kernel is left to prove."""
        if not set(kernels) & set(_of_kind(listed, *RULES)):
            return []
        allowed = [
            ("none",) if i not in kernels else (kind,) if kind in RULES else RULES
            for i, (kind, _) in listed.items()
        ]
        return list(product(*allowed))

    return OneOf(
        "rules",
        say("The rule that builds each function", "La regola che costruisce ogni funzione"),
        tuple(kind if kind in RULES else "none" for kind, _ in listed.values()),
        _rule_options(say),
        boxes=numbered("k", 4),
        follows=follows,
        points=3,
    )


def _witness_part(listed: Listed, say: Say) -> Count:
    def refutes(low: np.ndarray, high: np.ndarray) -> bool:
        """In exact numbers, so that a determinant of 0 cannot pass by rounding."""
        chosen = _chosen(listed, (low + high) / 2)
        return bool(chosen and listed[chosen[0]][1].flaw(chosen[1]))

    i = _of_kind(listed, *FLAWS)[0]
    return Count(
        "witness",
        say("A counterexample (one of many)", "Un controesempio (uno dei tanti)"),
        (i, *listed[i][1].witness()),
        boxes=["$i$", *numbered("x", 2)],
        valid=refutes,
        how_to_check=say(
            "The Gram matrix of $k_i$ on the two points is not symmetric, or has a negative "
            "diagonal entry or determinant.",
            "La matrice di Gram di $k_i$ sui due punti non è simmetrica, oppure ha negativo un "
            "elemento della diagonale o il determinante.",
        ),
        points=2,
    )


def _chosen(listed: Listed, entry: np.ndarray) -> tuple[int, tuple[int, int]] | None:
    """The function's number and the two points, if the statement allows them."""
    i, x, z = whole = [round(each) for each in entry]
    is_allowed = i in listed and max(abs(x), abs(z)) <= REACH
    return (i, (x, z)) if is_allowed and np.allclose(entry, whole, rtol=0, atol=1e-12) else None


def _refute(listed: Listed, entry: np.ndarray, say: Say) -> Refutation:
    chosen = _chosen(listed, entry)
    if not chosen:
        return Refutation(
            say(
                f"Give three whole numbers, with $i$ from $1$ to $4$, and {LIMITS}.",
                f"Servono tre numeri interi, con $i$ da $1$ a $4$ e {LIMITS}.",
            )
        )
    i, points = chosen
    first, upper, lower, last = listed[i][1].gram(points)
    rows = rf"{tex(first)} & {tex(upper)} \\ {tex(lower)} & {tex(last)}"
    determinant = rf"$\det G = {tex(first * last - upper * lower)}$"
    paragraphs = [
        say(
            f"On your points, $k_{i}$ has the Gram matrix",
            f"Sui tuoi punti $k_{i}$ ha matrice di Gram",
        ),
        rf"$$G = \begin{{pmatrix}} {rows} \end{{pmatrix}} .$$",
        say(
            f"""It is symmetric, its diagonal has no negative entry, and {determinant} is not
            negative. So it is positive semidefinite, and proves nothing. Try other points, or
            another function.""",
            f"""È simmetrica, non ha elementi negativi sulla diagonale e {determinant} non è
            negativo. Quindi è semidefinita positiva e non dimostra nulla. Prova altri punti oppure
            un'altra funzione.""",
        ),
    ]
    return Refutation("\n\n".join(paragraphs))


def _symmetry_step(listed: Listed, say: Say) -> Step:
    prompt = say(
        """**Symmetry.** A kernel is an inner product, so it is symmetric. Swap $x$ and $z$ in each
        formula. Which functions stay the same?""",
        """**La simmetria.** Un kernel è un prodotto interno, quindi è simmetrico. Scambia $x$ e $z$
        in ogni formula. Quali funzioni restano uguali?""",
    )
    working = [say("The swap changes none of them.", "Lo scambio non ne cambia nessuna.")]
    for i in _of_kind(listed, "asymmetric"):
        swapped = listed[i][1].formula.translate(str.maketrans("xz", "zx"))
        working = [
            say(f"The swap changes only $k_{i}$:", f"Lo scambio cambia solo $k_{i}$:"),
            rf"$$k_{i}(z, x) = {swapped} \ne k_{i}(x, z) .$$",
        ]
    symmetric = _of_kind(listed, *RULES, "diagonal", "determinant")
    label = say("Symmetric", "Simmetriche")
    return Step(prompt, Subset("symmetric", label, symmetric, OPTIONS), working)


def _diagonal_step(listed: Listed, say: Say) -> Step:
    prompt = say(
        r"""**The diagonal.** At two equal points a kernel gives $\|\varphi(x)\|^2$, which cannot be
        negative. Write $k_i(x, x)$ for all four functions. Which are never negative, whatever $x$
        is?""",
        r"""**La diagonale.** Su due punti uguali un kernel vale $\|\varphi(x)\|^2$, che non può
        essere negativo. Scrivi $k_i(x, x)$ per tutte e quattro le funzioni. Quali non sono mai
        negative, qualunque sia $x$?""",
    )
    working = [f"$$k_{i}(x, x) = {k.diagonal}$$" for i, (_, k) in listed.items()]
    negative = tuple(i for i, (_, k) in listed.items() if any(k.at(x, x) < 0 for x in range(-2, 3)))
    if negative:
        verdict = say(
            f"Negative for some $x$: {_names(negative)}. The others are never negative.",
            f"Si ottengono valori negativi, per qualche $x$, solo con {_names(negative)}.",
        )
    else:
        verdict = say("None of these is ever negative.", "Nessuna di queste è mai negativa.")
    passing = tuple(i for i in listed if i not in negative)
    label = say("Never negative on the diagonal", "Mai negative sulla diagonale")
    return Step(prompt, Subset("diagonal", label, passing, OPTIONS), [*working, verdict])


def _rules_step(listed: Listed, say: Say) -> Step:
    prompt = say(
        """**The rules.** Only a function that passed both tests can be a kernel, but the tests do
        not prove it. Compare each such function with the sum and the products of $k$ and $k'$. If
        none fits, look for a common factor: a constant, or a function of $x$ times the same
        function of $z$. Choose "None" for the functions that are left.""",
        """**Le regole.** Solo una funzione che supera entrambi i controlli può essere un kernel, ma
        i controlli non lo dimostrano. Confronta ognuna di queste con la somma e i prodotti di $k$
        e $k'$. Se non coincide, prova a raccogliere un fattore: una costante, oppure una funzione
        di $x$ per la stessa funzione di $z$. Per le funzioni che restano scegli "Nessuna".""",
    )
    working = []
    for i in _of_kind(listed, *RULES):
        rule, k = listed[i]
        helper = f", {say('with', 'con')} ${k.helper}$" if k.helper else ""
        working += [
            f"{_rule_options(say)[rule]}{helper}:",
            chain(f"k_{i}(x, z)", *f"{k.built} .".split(" = ")),
        ]
    others = _names(_of_kind(listed, *FLAWS))
    working.append(say(f"No rule builds {others}.", f"Nessuna regola costruisce {others}."))
    return Step(prompt, "rules", working)


def _witness_step(listed: Listed, say: Say) -> Step:
    prompt = say(
        r"""**A counterexample.** Finding no rule is not yet a proof. Take a function $k_i$ with
        no rule, and two points $x_1$, $x_2$ such as $0$, $\pm 1$, $\pm 2$. Their Gram matrix $G$
        has the entries $G_{rs} = k_i(x_r, x_s)$. Look for points where $G_{12} \ne G_{21}$, or
        where a diagonal entry is negative, or where $\det G < 0$.""",
        r"""**Un controesempio.** Che nessuna regola si applichi non dimostra ancora nulla.
        Prendi una funzione $k_i$ senza regola e due punti $x_1$, $x_2$, ad esempio tra $0$,
        $\pm 1$, $\pm 2$. La loro matrice di Gram $G$ ha elementi $G_{rs} = k_i(x_r, x_s)$. Cerca
        punti per cui $G_{12} \ne G_{21}$, oppure un elemento diagonale è negativo, oppure
        $\det G < 0$.""",
    )
    working = [text for i in _of_kind(listed, *FLAWS) for text in _disproof(i, *listed[i], say)]
    return Step(prompt, "witness", working)


def _disproof(i: int, flaw: str, k: Function, say: Say) -> list[str]:
    x, z = k.witness()
    first, upper, lower, last = k.gram((x, z))
    g11, g12, g21, g22 = (
        f"$G_{{{r}{s}}} = k_{i}({u}, {v}) = {tex(k.at(u, v))}$"
        for (r, u), (s, v) in product([(1, x), (2, z)], repeat=2)
    )
    start = say(
        f"For $k_{i}$, take $x_1 = {x}$ and $x_2 = {z}$. Then",
        f"Per $k_{i}$ prendiamo $x_1 = {x}$ e $x_2 = {z}$. Allora",
    )
    if flaw == "asymmetric":
        return [f"{start} {g12}, {say('but', 'ma')} {g21}."]
    if flaw == "diagonal":
        return [f"{start} {g11 if first < 0 else g22} {say('is negative', 'è negativo')}."]
    return [
        start,
        chain(
            r"\det G",
            f"k_{i}({x}, {x}) k_{i}({z}, {z}) - k_{i}({x}, {z})^2",
            rf"{factor(first)} \cdot {factor(last)} - {factor(upper)} \cdot {factor(lower)}",
            f"{tex(first * last - upper * lower)} < 0 .",
        ),
    ]


def _verdict_step(listed: Listed, say: Say) -> Step:
    prompt = say(
        """**The verdict.** By Mercer's condition, every Gram matrix of a kernel is symmetric and
        positive semidefinite. Which functions are kernels?""",
        """**La conclusione.** Per la condizione di Mercer, ogni matrice di Gram di un kernel è
        simmetrica e semidefinita positiva. Quali funzioni sono kernel?""",
    )
    kernels, others = _names(_of_kind(listed, *RULES)), _names(_of_kind(listed, *FLAWS))
    working = say(
        f"""Kernels, by a rule: {kernels}. Not kernels, by a Gram matrix: {others}. One Gram matrix
        can refute a function, but it can never prove that it is a kernel.""",
        f"""Sono kernel, grazie a una regola: {kernels}. Non lo sono, per un controesempio:
        {others}. Una matrice di Gram può bastare a escludere che una funzione sia un kernel, ma non
        a dimostrare che lo è.""",
    )
    return Step(prompt, "kernels", [working])


PROBLEMS = [is_it_a_kernel]
