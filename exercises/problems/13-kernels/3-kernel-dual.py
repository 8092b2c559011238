"""Solve the dual with a polynomial kernel."""

from itertools import combinations

import numpy as np
from polynomial_machine import (
    Machine,
    aligned,
    any_machine,
    completed,
    cramer,
    entry_name,
    gram_part,
    gram_step,
    offset_part,
    offset_step,
    reduced,
    rough_offsets,
    squared_distance,
    sum_in_rows,
    support_picture,
    symmetric,
)

from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import exact
from linclass_course.problems.kit.pictures import Refutation
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    decimal,
    factor,
    numbered,
    points_table,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import NEGLIGIBLE, Rounding


def kernel_dual(dice: Dice, say: Say) -> Draft:
    n = dice.choice([2, 3, 3])
    best = any_machine(dice, n, d=dice.choice([1, 2, 2]))
    X, y, kernel, *_ = best

    def offsets(G: np.ndarray, alpha: np.ndarray) -> list[float]:
        each = (y - symmetric(G, n) @ (alpha * y))[alpha != 0]
        return [*each, each.mean()] if len(each) else []

    return Draft(
        title=say("The dual with a kernel", "Il duale con un kernel"),
        given={"X": X, "y": y, "c": kernel.c, "p": kernel.p},
        statement=[
            say(
                "Train the hard-margin SVM on these points, with the kernel",
                "Addestra la SVM hard margin su questi punti, con il kernel",
            ),
            kernel.formula(),
            points_table(kernel.shown(X), y),
            say(
                "Find the Gram matrix $G$, solve the dual, and find $b$.",
                "Calcola la matrice di Gram $G$, risolvi il duale e trova $b$.",
            ),
        ],
        parts=[
            gram_part(kernel, X, say, points=3),
            _multipliers_part(best, say),
            offset_part(
                best, say, follows=offsets, rough=lambda r, alpha: rough_offsets(r, best, alpha)
            ),
        ],
        refute=lambda alpha: _refute_multipliers(best, alpha, say),
        steps=[
            gram_step(kernel, X, say),
            _objective_step(kernel(X, X), y, say),
            *(_two_point_steps(best, say) if n == 2 else _three_point_steps(best, say)),
            offset_step(best, say),
        ],
        solved_picture=support_picture(best, say),
    )


def _objective_step(G: np.ndarray, y: np.ndarray, say: Say) -> Step:
    pairs, m = list(combinations(range(len(y)), 2)), 2 * np.outer(y, y) * G
    names, mixed = [entry_name(i, j, "m") for i, j in pairs], exact([m[pair] for pair in pairs])
    square = r"$\|w\|^2 = \sum_{i,j} \alpha_i \alpha_j y_i y_j G_{ij}$"
    prompt = say(
        rf"""**The dual.** It maximises $D = \sum_i \alpha_i - \frac12 \|w\|^2$, where {square}.
        Write out this sum. Each $\alpha_i^2$ has the coefficient $G_{{ii}}$. For $i < j$, the
        product $\alpha_i \alpha_j$ comes up twice: find its total coefficient $m_{{ij}}$.""",
        rf"""**Il duale.** Si massimizza $D = \sum_i \alpha_i - \frac12 \|w\|^2$, dove {square}.
        Scrivi per esteso questa somma. Ogni $\alpha_i^2$ ha coefficiente $G_{{ii}}$. Per $i < j$ il
        prodotto $\alpha_i \alpha_j$ compare due volte: trova il suo coefficiente complessivo
        $m_{{ij}}$.""",
    )
    twice = say(
        "The sum has a term for $(i, j)$ and an equal one for $(j, i)$. Add the two.",
        "La somma ha un termine per $(i, j)$ e uno uguale per $(j, i)$. Sommali.",
    )
    labels = say(
        "Multiply by $y_i y_j$, which is $-1$ when the labels differ.",
        "Moltiplica per $y_i y_j$, che vale $-1$ quando le etichette sono diverse.",
    )
    asks = Numeric(
        "m",
        say("Coefficients of the mixed terms", "Coefficienti dei termini misti"),
        mixed,
        boxes=[f"${name}$" for name in names],
        slips=[Slip(mixed / 2, twice), Slip([2 * G[pair] for pair in pairs], labels)],
    )
    each = {
        name: rf"2 \cdot {factor(y[i] * y[j])} \cdot {factor(G[i, j])} = {tex(m[i, j])}"
        for name, (i, j) in zip(names, pairs, strict=True)
    }
    rule = say("With $m_{ij} = 2 (y_i y_j) G_{ij}$,", "Da $m_{ij} = 2 (y_i y_j) G_{ij}$ si ha")
    whole = _quadratic(G, y, [rf"\alpha_{i + 1}" for i in range(len(y))])
    return Step(prompt, asks, [rule, aligned(each), chain(r"\|w\|^2", f"{whole} .")])


def _quadratic(G: np.ndarray, y: np.ndarray, names: list[str]) -> str:
    """‖w‖² with these names for the multipliers: the squares, and then the mixed terms."""
    pairs = list(combinations(range(len(y)), 2))
    squares = [terms([G[i, i]], [f"{name}^2"]) for i, name in enumerate(names)]
    mixed = [terms([2 * y[i] * y[j] * G[i, j]], [f"{names[i]} {names[j]}"]) for i, j in pairs]
    rows: list[list[str]] = []
    for term in (each for each in squares + mixed if each != "0"):
        # The length of the TeX stands in for the width, which must fit a phone.
        if not rows or len("".join(rows[-1]) + term) > 48:
            rows.append([])
        rows[-1].append(term)
    return sum_in_rows(*(" + ".join(row) for row in rows))


def _two_point_steps(best: Machine, say: Say) -> list[Step]:
    G = best.kernel(best.X, best.X)
    q = squared_distance(G, 0, 1)
    constraint = Step(
        say(
            r"""**The equality constraint.** The labels differ, so $\sum_i \alpha_i y_i = 0$ gives
            $\alpha_2 = \alpha_1$. Substitute this, and find the $q$ for which
            $\|w\|^2 = q \alpha_1^2$.""",
            r"""**Il vincolo di uguaglianza.** Le etichette sono diverse, quindi
            $\sum_i \alpha_i y_i = 0$ dà $\alpha_2 = \alpha_1$. Sostituisci e trova il valore $q$
            per cui $\|w\|^2 = q \alpha_1^2$.""",
        ),
        Numeric("q", say("Coefficient $q$", "Coefficiente $q$"), q),
        [
            say(
                r"Every term becomes a multiple of $\alpha_1^2$, so",
                r"Ogni termine diventa un multiplo di $\alpha_1^2$, quindi",
            ),
            chain(
                "q",
                "G_{11} + G_{22} + m_{12}",
                f"{terms([*G.diagonal(), -2 * G[0, 1]])} = {tex(q)} .",
            ),
        ],
    )
    maximum = Step(
        say(
            r"""**The maximum.** Write $D$ as a function of $\alpha_1$ alone, and set its derivative
            to zero. Then give both multipliers.""",
            r"""**Il massimo.** Scrivi $D$ in funzione del solo $\alpha_1$ e annulla la derivata.
            Poi indica entrambi i moltiplicatori.""",
        ),
        "alpha",
        [
            chain("D", rf"2 \alpha_1 - \tfrac12 \cdot {tex(q)} \alpha_1^2 ."),
            say("Its derivative is zero when", "La derivata si annulla per")
            + rf" ${tex(q)} \alpha_1 = 2$. "
            + say("So", "Quindi")
            + rf" $\alpha_1 = \alpha_2 = {tex(best.alpha[0])}$. "
            + _why_optimal(say),
        ],
    )
    return [constraint, maximum]


def _three_point_steps(best: Machine, say: Say) -> list[Step]:
    G = best.kernel(best.X, best.X)
    lone, free, H = reduced(G, best.y)
    first, second, third = (rf"\alpha_{i + 1}" for i in (*free, lone))
    u, v = best.alpha[free]
    ratio, left, right = u / v, H[0, 0] - H[0, 1], H[1, 1] - H[0, 1]
    upside_down = say(
        f"This is ${second} / {first}$. We want ${first} / {second}$.",
        f"Questo è ${second} / {first}$, mentre serve ${first} / {second}$.",
    )
    linear = f"2 {first} + 2 {second}"
    squares = terms(-H.diagonal() / 2, [f"{first}^2", f"{second}^2"])
    objective = sum_in_rows(linear, squares, terms([-H[0, 1]], [f"{first} {second}"]))
    derivatives = Step(
        say(
            rf"""**The derivatives.** Now $\sum_i \alpha_i = {linear}$, so $D$ has only two
            unknowns. Write it out, and set both partial derivatives to zero. Subtract one equation
            from the other, so that the constants cancel, and find the $r$ for which
            ${first} = r {second}$.""",
            rf"""**Le derivate.** Ora $\sum_i \alpha_i = {linear}$, quindi $D$ ha due sole
            incognite. Scrivila per esteso e annulla le due derivate parziali. Sottrai un'equazione
            dall'altra in modo da eliminare le costanti e trova il valore $r$ per cui
            ${first} = r {second}$.""",
        ),
        Numeric("r", say("Ratio $r$", "Rapporto $r$"), ratio, slips=[Slip(1 / ratio, upside_down)]),
        [
            chain("D", f"{objective} ."),
            say("The derivatives are zero when", "Le derivate si annullano per"),
            aligned({terms(row, [first, second]): "2" for row in H}),
            say("Subtracting gives", "Sottraendo si ottiene")
            + f" ${terms([left], [first])} = {terms([right], [second])}$, "
            + say("so", "quindi")
            + f" $r = {tex(ratio)}$.",
        ],
    )
    maximum = Step(
        say(
            f"""**The multipliers.** Put ${first} = r {second}$ into one of the two equations, and
            solve it for ${second}$. Then find ${first}$ and ${third}$.""",
            f"""**I moltiplicatori.** Sostituisci ${first} = r {second}$ in una delle due equazioni
            e ricava ${second}$. Poi trova ${first}$ e ${third}$.""",
        ),
        "alpha",
        [
            say("The first equation becomes", "La prima equazione diventa")
            + rf" $\left({tex(H[0, 0])} \cdot {terms([ratio, H[0, 1]])}\right) {second} = 2$. "
            + say("So", "Quindi"),
            aligned(
                {
                    second: tex(v),
                    first: f"r {second} = {tex(u)}",
                    third: f"{first} + {second} = {tex(u + v)}",
                }
            ),
            _why_optimal(say),
        ],
    )
    return [_substitution_step(G, best.y, say), derivatives, maximum]


def _substitution_step(G: np.ndarray, y: np.ndarray, say: Say) -> Step:
    """The multiplier of the point that is alone in its class is the sum of the other two."""
    lone, (i, j), H = reduced(G, y)
    names, m = [rf"\alpha_{k}" for k in (1, 2, 3)], 2 * np.outer(y, y) * G
    total, q = f"{names[i]} + {names[j]}", exact([H[0, 0], H[1, 1], 2 * H[0, 1]])
    monomials = [f"{names[i]}^2", f"{names[j]}^2", f"{names[i]} {names[j]}"]
    form = " + ".join(f"q_{k} {each}" for k, each in enumerate(monomials, 1))
    prompt = say(
        rf"""**The equality constraint.** From $\sum_i \alpha_i y_i = 0$ we get
        ${names[lone]} = {total}$. Substitute this in $\|w\|^2$, multiply out, and collect the terms
        as ${form}$.""",
        rf"""**Il vincolo di uguaglianza.** Da $\sum_i \alpha_i y_i = 0$ segue
        ${names[lone]} = {total}$. Sostituisci in $\|w\|^2$, sviluppa i prodotti e raccogli i
        termini nella forma ${form}$.""",
    )
    square = f"$({total})^2 = {monomials[0]} + {monomials[1]} + 2 {monomials[2]}$"
    asks = Numeric(
        "q",
        say("Coefficients after the substitution", "Coefficienti dopo la sostituzione"),
        q,
        boxes=numbered("q", 3),
        slips=[
            Slip(
                q - [0, 0, 2 * G[lone, lone]],
                say(
                    f"The square has a mixed term: {square}.",
                    f"Manca il doppio prodotto: {square}.",
                ),
            )
        ],
    )
    addends = [
        [G[lone, lone], G[i, i], m[lone, i]],
        [G[lone, lone], G[j, j], m[lone, j]],
        [2 * G[lone, lone], m[lone, i], m[lone, j], m[i, j]],
    ]
    substituted = [f"({total})" if k == lone else name for k, name in enumerate(names)]
    working = [
        chain(r"\|w\|^2", f"{_quadratic(G, y, substituted)} ."),
        say(
            f"Use {square}, and add up the coefficients of each kind of term:",
            f"Usando {square} e sommando i termini simili si ottiene",
        ),
        aligned({f"q_{k}": f"{terms(row)} = {tex(sum(row))}" for k, row in enumerate(addends, 1)}),
    ]
    return Step(prompt, asks, working)


def _why_optimal(say: Say) -> str:
    return say(
        "No multiplier is negative, and $D$ is concave, so this solves the dual.",
        "Nessun moltiplicatore è negativo e $D$ è concava, quindi il duale è risolto.",
    )


def _multipliers_part(best: Machine, say: Say) -> Numeric:
    alpha, n = best.alpha, len(best.y)
    signs = say(
        r"These are the products $\alpha_i y_i$. A multiplier is never negative.",
        r"Questi sono i prodotti $\alpha_i y_i$. Un moltiplicatore non è mai negativo.",
    )
    half = say(
        r"These are half of the right values. Check the $\frac12$ in $D$, and "
        r"that both classes count in $\sum_i \alpha_i$.",
        r"Sono la metà dei valori giusti. Controlla il fattore $\frac12$ in $D$ e ricorda che "
        r"entrambe le classi contribuiscono a $\sum_i \alpha_i$.",
    )

    def follows(G: np.ndarray) -> list[np.ndarray]:
        lone, _, H = reduced(symmetric(G, n), best.y)
        tops, bottom = cramer(H)
        others = tops / bottom if bottom else -np.ones(n - 1)
        if others.min() < 0:  # Then the maximum has a multiplier at 0, and uses the nearer point.
            others = 2 / H.diagonal().min() * np.eye(n - 1)[H.diagonal().argmin()]
        return [completed(others, lone)] if others.max() > 0 else []

    def rough(r: Rounding) -> list[np.ndarray]:
        """From a rounded ratio of the two unknowns, put into either equation."""
        lone, free, H = reduced(best.kernel(best.X, best.X).astype(float), best.y)
        ratios = r(alpha[free] / alpha[free[-1]])
        last = 2 / (H @ ratios)
        return [completed(ratios * each, lone) for each in (*last, *r(last))]

    label, slips = (
        say("Multipliers", "Moltiplicatori"),
        [Slip(alpha * best.y, signs), Slip(alpha / 2, half)],
    )
    return Numeric(
        "alpha",
        label,
        alpha,
        boxes=numbered(r"\alpha", n),
        slips=slips,
        follows=follows,
        rough=rough,
        points=4,
    )


def _refute_multipliers(best: Machine, alpha: np.ndarray, say: Say) -> Refutation:
    """The KKT condition that these multipliers fail."""
    y, G = best.y.astype(float), best.kernel(best.X, best.X).astype(float)
    dual = say("Dual feasibility fails:", "Non vale l'ammissibilità duale:")
    if alpha.min() < 0:
        return Refutation(rf"{dual} $\alpha_{alpha.argmin() + 1} = {decimal(alpha.min())} < 0$.")
    if not alpha.any():
        text = say(
            "Every point then has the same score.",
            "Così la funzione di decisione ha lo stesso valore in ogni punto.",
        )
        return Refutation(text)
    k, sums = int(alpha.argmax()), G @ (alpha * y)
    b = y[k] - sums[k]
    margins = y * (sums + b)
    misses = np.where(alpha > 0, abs(margins - 1), 1 - margins)
    i = int(misses.argmax())
    if abs(alpha @ y) > NEGLIGIBLE * alpha.sum() or (misses[i] < 1e-9 and alpha @ y):
        return Refutation(rf"{dual} $\sum_i \alpha_i y_i = {decimal(alpha @ y)} \ne 0$.")
    value = f"y_{i + 1} f(x_{i + 1}) = {decimal(margins[i])}"
    start = say(
        rf"As $\alpha_{k + 1} > 0$, the point $x_{k + 1}$ must score its label. With your "
        f"multipliers that needs $b = {decimal(b)}$.",
        rf"Poiché $\alpha_{k + 1} > 0$, in $x_{k + 1}$ la funzione di decisione deve essere uguale "
        rf"all'etichetta. Con i tuoi moltiplicatori serve $b = {decimal(b)}$.",
    )
    if margins[i] < 1:
        failure = say("Primal feasibility fails:", "Non vale l'ammissibilità primale:")
        return Refutation(f"{start} {failure} ${value} < 1$.")
    failure = say("Complementary slackness fails:", "Non vale la complementarità:")
    return Refutation(rf"{start} {failure} $\alpha_{i + 1} > 0$, {say('but', 'ma')} ${value} > 1$.")


PROBLEMS = [kernel_dual]
