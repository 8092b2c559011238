"""From a feature map to its kernel, to the hard-margin SVM in its space, and back to the line."""

from fractions import Fraction
from math import gcd, lcm
from typing import Any, NamedTuple

import numpy as np

from linclass.panels import Panel
from linclass_course.problems.bands.points import Band
from linclass_course.problems.bands.questions import margin_part, margin_step, offset_part, offsets
from linclass_course.problems.bands.refutations import refute_band
from linclass_course.problems.kit.dice import Dice
from linclass_course.problems.kit.exact import Root, exact, sqrt
from linclass_course.problems.kit.pictures import Refutation, plot
from linclass_course.problems.kit.writing import (
    Say,
    chain,
    factor,
    numbered,
    points_table,
    products,
    terms,
    tex,
)
from linclass_course.problems.parts import Numeric, Slip
from linclass_course.problems.problem import Draft, Step
from linclass_course.problems.reading.precision import Rounding

MOCK_PAPER = (4, 4, 1), 2  # the squares and the power of the map in the first mock paper


class FeatureMap(NamedTuple):
    """φ(x) = (1, x, |x|^power), with each feature times the root of its entry in `squares`."""

    squares: tuple[int, ...]
    power: int

    @property
    def scales(self) -> np.ndarray:
        return np.array([sqrt(square) for square in self.squares])

    def plain(self, x: np.ndarray) -> np.ndarray:
        """A row for each point, without the roots, so that rows can be added exactly."""
        return np.column_stack([x**0, x, abs(x) ** self.power])

    def names(self, x: str = "x") -> list[str]:
        return ["", x, f"{x}^2" if self.power == 2 else f"|{x}|"]

    def formula(self, x: str = "x") -> str:
        pairs = zip(self.scales, self.names(x), strict=True)
        return f"({', '.join(terms([scale], [name]) for scale, name in pairs)})"

    def zeros(self, b: Any, slope: Any, bend: Any) -> list[Any]:
        """The two x with b + slope x + bend |x|^power = 0, in order, or none if they are not two.

        They are exact if they are rational, and the coefficients are exact.
        """
        if self.power == 1:
            is_crossed = max(b * (bend - slope), b * (bend + slope)) < 0
            return [b / (bend - slope), -b / (bend + slope)] if is_crossed else []
        if not bend or slope**2 <= 4 * bend * b:
            return []
        centre, half = -slope / (2 * bend), abs(sqrt(slope**2 - 4 * bend * b) / (2 * bend))
        half = float(half) if isinstance(half, Root) else half
        return [centre - half, centre + half]


class Machine(NamedTuple):
    """Three numbers, a map, and the exact multipliers of their hard-margin SVM.

    `rows` are the point that is alone in its class, the nearer of the others, and the third.
    """

    x: np.ndarray
    y: np.ndarray
    phi: FeatureMap
    rows: tuple[int, int, int]
    alpha: np.ndarray

    @property
    def images(self) -> np.ndarray:
        return self.phi.plain(self.x) * self.phi.scales

    @property
    def w(self) -> np.ndarray:
        return (self.alpha * self.y) @ self.phi.plain(self.x) * self.phi.scales

    @property
    def coefficients(self) -> np.ndarray:
        """Of the score, as a function of x. The first is b, because w₁ = 0."""
        plain, lone = self.phi.plain(self.x), self.rows[0]
        slopes = (self.alpha * self.y) @ plain * self.phi.squares
        return np.array([self.y[lone] - slopes @ plain[lone], *slopes[1:]])

    def side(self, i: int, j: int) -> np.ndarray:
        """φ(x_i) − φ(x_j)."""
        plain = self.phi.plain(self.x)
        return (plain[i] - plain[j]) * self.phi.scales


def feature_map(dice: Dice, say: Say) -> Draft:
    best = _machine(dice, power=dice.choice([1, 2, 2]), support=dice.choice([2, 3]))
    x, y, phi, _, alpha = best
    # The first feature is constant, so the machine is a widest band in the plane of the others.
    flat = Band(best.images[:, 1:], y, best.w[1:], best.coefficients[0], alpha)

    def their_offsets(w: np.ndarray) -> list[float]:
        """The line through the middle of the support vectors is right at any scale, or reversed."""
        middle = -alpha @ (flat.X @ w[1:]) / alpha.sum()
        return [b - w[0] * phi.scales[0] for b in (*offsets(flat, flat.support, w[1:]), middle)]

    return Draft(
        title=say("An SVM in the feature space", "Una SVM nello spazio delle feature"),
        given={"x": x, "y": y, "squares": phi.squares, "power": phi.power},
        statement=_statement(best, say),
        parts=[
            _kernel_part(phi, say),
            _normal_part(best, say),
            offset_part(flat, say, follows=their_offsets),
            margin_part(flat, say, follows=lambda w: [1 / np.sqrt(w @ w)]),
            _boundary_part(best, say),
        ],
        refute=lambda w, b=None: _refute(flat, w, b, say),
        steps=[
            _kernel_step(phi, say),
            _distances_step(best, say),
            _angle_step(best, say),
            (_equations_step if all(alpha) else _pair_step)(best, say),
            _offset_step(best, say),
            _margin_step(best.w, say),
            _boundary_step(best, say),
        ],
        solved_picture=_picture(flat, say),
    )


def _machine(dice: Dice, power: int, support: int) -> Machine:
    """With this many support vectors, no tie, light fractions, and two points in the boundary."""
    while True:
        squares = dice.choice([1, 1, 2, 4, 9]), dice.integer(1, 4), dice.choice([1, 1, 2, 4])
        phi, reach = FeatureMap(squares, power), 5 - power
        x = np.array(dice.shuffled(range(-reach, reach + 1))[:3])
        lone, near, far = rows = dice.shuffled(range(3))
        plain = phi.plain(x)
        u, v = plain[lone] - plain[near], plain[far] - plain[near]
        uu, uv, vv = (int(a * b @ squares) for a, b in [(u, u), (u, v), (v, v)])
        # The segment's nearest point to the lone one is the share t of the way from near to far.
        t = max(Fraction(uv, vv), Fraction(0))
        gap = uu - t * uv  # its squared distance
        if 2 * uv >= vv or not uv or not gap or (t > 0) != (support == 3) or phi == MOCK_PAPER:
            continue
        shares = exact([1, 1 - t, t])[np.argsort(rows)]
        y = dice.sign() * exact([1 if i == lone else -1 for i in range(3)])
        best = Machine(exact(x), y, phi, (lone, near, far), 2 * shares / gap)
        if vv <= 100 and _is_light(best):
            return best


def _is_light(best: Machine) -> bool:
    coefficients = best.coefficients
    if lcm(*(each.denominator for each in coefficients)) > 20 or not best.phi.zeros(*coefficients):
        return False
    constant, slope, bend = _whole(coefficients)
    return bool(best.phi.power == 1 or slope**2 - 4 * bend * constant <= 400)


def _whole(coefficients: np.ndarray) -> list[int]:
    """The same equation in the smallest whole numbers, with the last one positive."""
    scaled = [int(c) for c in coefficients * lcm(*(each.denominator for each in coefficients))]
    divisor = gcd(*scaled) if scaled[-1] > 0 else -gcd(*scaled)
    return [each // divisor for each in scaled]


def _kernel_terms(phi: FeatureMap) -> list[str]:
    return [f"{x} {z}".strip() for x, z in zip(phi.names(), phi.names("z"), strict=True)]


def _image(i: int) -> str:
    return rf"\varphi(x_{i + 1})"


def _statement(best: Machine, say: Say) -> list[str]:
    form = " + ".join(f"a_{k} {name}".strip() for k, name in enumerate(_kernel_terms(best.phi), 1))
    return [
        say("Each number $x$ is mapped to the features", "A ogni numero $x$ associamo le feature"),
        rf"$$\varphi(x) = {best.phi.formula()} .$$",
        say(
            f"""Write the kernel of this map as $k(x, z) = {form}$. Then train the hard-margin SVM
            in the feature space, on these points.""",
            f"""Scrivi il kernel di questa mappa nella forma $k(x, z) = {form}$. Poi addestra la
            SVM hard margin nello spazio delle feature, su questi punti.""",
        ),
        points_table(best.x, best.y),
        say(
            r"""Give $w$ and $b$ of its score $f(x) = \langle w, \varphi(x) \rangle + b$ in
            canonical form, and its geometric margin $\gamma$ in the feature space. On the number
            line, the decision boundary is two points $r_1 < r_2$. Find them.""",
            r"""Calcola $w$ e $b$ della funzione di decisione
            $f(x) = \langle w, \varphi(x) \rangle + b$ in forma canonica e il margine geometrico
            $\gamma$ nello spazio delle feature. Sulla retta reale la superficie di separazione si
            riduce a due punti $r_1 < r_2$: trovali.""",
        ),
    ]


def _kernel_part(phi: FeatureMap, say: Say) -> Numeric:
    twice = say(
        r"Each constant is in $\varphi(x)$ and in $\varphi(z)$, so the kernel has its square.",
        r"""Ogni costante compare sia in $\varphi(x)$ sia in $\varphi(z)$, quindi nel kernel è al
        quadrato.""",
    )
    label = say("Coefficients of the kernel", "Coefficienti del kernel")
    slips = [Slip(phi.scales, twice)]
    return Numeric("kernel", label, phi.squares, boxes=numbered("a", 3), slips=slips)


def _normal_part(best: Machine, say: Say) -> Numeric:
    w, (b, *slopes), scales = best.w, best.coefficients, best.phi.scales
    towards = say(
        "$w$ must point towards the positive class.", "$w$ deve puntare verso la classe positiva."
    )
    half = say(
        "The support vectors score $+1$ and $-1$, which differ by $2$.",
        "Nei vettori di supporto la funzione di decisione vale $+1$ e $-1$: la differenza è $2$.",
    )
    constant = say(
        r"The constant term belongs in $b$, where it adds nothing to $\|w\|$.",
        r"La costante va messa in $b$, dove non fa crescere $\|w\|$.",
    )
    slips = [Slip(-w, towards), Slip(w / 2, half), Slip([b / scales[0], *w[1:]], constant)]
    if slopes != list(w[1:]):
        unscaled = say(
            r"""These are the coefficients of $f(x)$. Divide each by the constant that its feature
            has in $\varphi(x)$.""",
            r"""Questi sono i coefficienti di $f(x)$. Dividi ciascuno per la costante che la sua
            feature ha in $\varphi(x)$.""",
        )
        slips.append(Slip([0, *slopes], unscaled))
    label = say("Normal vector", "Vettore normale")
    return Numeric("w", label, w, boxes=numbered("w", 3), slips=slips, points=3)


def _boundary_part(best: Machine, say: Say) -> Numeric:
    phi, scales = best.phi, best.phi.scales.astype(float)
    zeros = phi.zeros(*best.coefficients)

    def follows(w: np.ndarray, b: float) -> list[Any]:
        """The order of the two points is not worth a mark."""
        found = phi.zeros(*(w * scales + [b, 0, 0]))
        return [found, found[::-1]] if found else []

    def rough(r: Rounding, w: np.ndarray, b: float) -> list[Any]:
        rounded = [r(w * scales + [b, 0, 0]), r(r(w) * r(scales) + [b, 0, 0])]
        return [found for each in rounded if (found := phi.zeros(*each))]

    bare = say(
        r"In $f(x)$, multiply each weight by its whole feature, with the constant in $\varphi(x)$.",
        r"""In $f(x)$ ogni peso moltiplica l'intera feature, compresa la costante che ha in
        $\varphi(x)$.""",
    )
    sign = say(
        "These are the zeros of $f(-x)$. Check the sign of the term in $x$.",
        "Questi sono gli zeri di $f(-x)$. Controlla il segno del termine in $x$.",
    )
    mistakes = [
        Slip(phi.zeros(float(best.coefficients[0]), *best.w[1:].astype(float)), bare),
        Slip([-each for each in zeros[::-1]], sign),
    ]
    answer = np.array(zeros)
    return Numeric(
        "boundary",
        say("Decision boundary", "Superficie di separazione"),
        answer,
        boxes=numbered("r", 2),
        slips=[
            Slip(np.array(value), why)
            for value, why in mistakes
            if value and not np.allclose(np.array(value, float), answer.astype(float))
        ],
        follows=follows,
        rough=rough,
        points=2,
    )


def _kernel_step(phi: FeatureMap, say: Say) -> Step:
    prompt = say(
        r"""**The kernel.** It is $k(x, z) = \langle \varphi(x), \varphi(z) \rangle$. Multiply the
        matching features of $x$ and $z$, and add.""",
        r"""**Il kernel.** Per definizione $k(x, z) = \langle \varphi(x), \varphi(z) \rangle$.
        Moltiplica le feature corrispondenti di $x$ e di $z$ e somma.""",
    )
    first, second = ([*map(terms, phi.scales[:, None], zip(phi.names(x)))] for x in "xz")
    inner = " + ".join(rf"{a} \cdot {b}" for a, b in zip(first, second, strict=True))
    return Step(
        prompt, "kernel", [chain("k(x, z)", inner, f"{terms(phi.squares, _kernel_terms(phi))} .")]
    )


def _distances_step(best: Machine, say: Say) -> Step:
    lone = best.rows[0]
    others = [i for i in range(3) if i != lone]
    prompt = say(
        rf"""**The nearest pair.** The point $x_{lone + 1}$ is alone in its class, so it is a
        support vector. Write down each $\varphi(x_i)$. Then find the squared distance
        $d_i = \|\varphi(x_i) - {_image(lone)}\|^2$ of each other point.""",
        rf"""**La coppia più vicina.** Il punto $x_{lone + 1}$ è l'unico della sua classe, quindi è
        un vettore di supporto. Scrivi ogni $\varphi(x_i)$. Poi calcola la distanza al quadrato
        $d_i = \|\varphi(x_i) - {_image(lone)}\|^2$ per gli altri due punti.""",
    )
    on_the_line = say(
        "These are the squared distances on the number line. Measure them between the features.",
        "Queste sono le distanze al quadrato sulla retta. Misurale nello spazio delle feature.",
    )
    sides = {i: best.side(i, lone) for i in others}
    asks = Numeric(
        "distances",
        say("Squared distances", "Distanze al quadrato"),
        [side @ side for side in sides.values()],
        boxes=[f"$d_{i + 1}$" for i in others],
        slips=[Slip((best.x[others] - best.x[lone]) ** 2, on_the_line)],
    )
    working = [
        chain(f"d_{i + 1}", rf"\|{tex(side)}\|^2", f"{terms(side * side)} = {tex(side @ side)} .")
        for i, side in sides.items()
    ]
    images = points_table(best.x, best.y, {r"$\varphi(x_i)$": best.images})
    return Step(prompt, asks, [images, *working])


def _angle_step(best: Machine, say: Say) -> Step:
    lone, near, far = best.rows
    u, v = best.side(lone, near), best.side(far, near)
    sides = f"$u = {_image(lone)} - {_image(near)}$", f"$v = {_image(far)} - {_image(near)}$"
    prompt = say(
        rf"""**The support vectors.** The nearer point $x_{near + 1}$ is a support vector too. The
        point $x_{far + 1}$ is one only if a small step from ${_image(near)}$ towards
        ${_image(far)}$ brings us nearer to ${_image(lone)}$. That happens when
        $\langle u, v \rangle$ is positive, where {sides[0]} and {sides[1]}. Find this inner
        product.""",
        rf"""**I vettori di supporto.** Anche il punto più vicino, $x_{near + 1}$, è un vettore di
        supporto. Il punto $x_{far + 1}$ lo è solo se, spostandosi di poco da ${_image(near)}$ verso
        ${_image(far)}$, ci si avvicina a ${_image(lone)}$. Questo accade quando
        $\langle u, v \rangle$ è positivo, dove {sides[0]} e {sides[1]}. Calcola questo prodotto
        interno.""",
    )
    start = say(
        f"Both vectors must start at ${_image(near)}$.",
        f"Entrambi i vettori devono partire da ${_image(near)}$.",
    )
    if best.alpha[far]:
        verdict = say(
            "It is positive, so all three points are support vectors.",
            "È positivo, quindi tutti e tre i punti sono vettori di supporto.",
        )
    else:
        verdict = say(
            f"It is negative, so $x_{far + 1}$ is not a support vector.",
            f"È negativo, quindi $x_{far + 1}$ non è un vettore di supporto.",
        )
    inner = r"\langle u, v \rangle"
    working = [
        rf"$$u = {tex(u)} , \quad v = {tex(v)} ,$$",
        chain(inner, f"{terms(u * v)} = {tex(u @ v)} ."),
        verdict,
    ]
    return Step(
        prompt, Numeric("inner", f"${inner}$", u @ v, slips=[Slip(-(u @ v), start)]), working
    )


def _pair_step(best: Machine, say: Say) -> Step:
    plus, minus = sorted(best.rows[:2], key=lambda i: -best.y[i])
    side = best.side(plus, minus)
    definition = f"$s = {_image(plus)} - {_image(minus)}$"
    prompt = say(
        rf"""**The normal vector.** With two support vectors, $w$ is a multiple of {definition},
        from the negative one to the positive one. They score $-1$ and $+1$, so choose the multiple
        with $\langle w, s \rangle = 2$.""",
        rf"""**Il vettore normale.** Con due vettori di supporto, $w$ è un multiplo di {definition},
        che va dal negativo al positivo. Lì la funzione di decisione vale $-1$ e $+1$, quindi scegli
        il multiplo per cui $\langle w, s \rangle = 2$.""",
    )
    scaled = rf"\frac{{2}}{{{tex(side @ side)}}} {tex(side)}"
    return Step(prompt, "w", [chain("w", r"\frac{2 s}{\|s\|^2}", scaled, f"{tex(best.w)} .")])


def _equations_step(best: Machine, say: Say) -> Step:
    lone, near, _ = best.rows
    prompt = say(
        rf"""**The normal vector.** The first feature is constant, and $b$ can replace it, so the
        shortest $w$ gives it no weight. Each support vector has $f(x_i) = y_i$. Subtract the
        equation of $x_{near + 1}$ from the other two: this removes $b$, and leaves equations for
        $\langle w, u \rangle$ and $\langle w, v \rangle$. Solve them.""",
        rf"""**Il vettore normale.** La prima feature è costante e $b$ può farne le veci, quindi il
        $w$ di norma minima le dà peso nullo. In ogni vettore di supporto $f(x_i) = y_i$. Sottrai
        l'equazione di $x_{near + 1}$ dalle altre due: $b$ scompare e restano due equazioni per
        $\langle w, u \rangle$ e $\langle w, v \rangle$. Risolvile.""",
    )
    u, v, rise = best.side(lone, near), best.side(best.rows[2], near), 2 * best.y[lone]
    unknowns, ratio = ["w_2", "w_3"], -v[2] / v[1]
    substituted = u[1] * ratio, u[2]
    working = [
        say("With $w_1 = 0$,", "Con $w_1 = 0$,"),
        chain(r"\langle w, u \rangle", f"{terms(u[1:], unknowns)} = {tex(rise)} ,"),
        chain(r"\langle w, v \rangle", f"{terms(v[1:], unknowns)} = 0 ."),
        say("The second gives", "La seconda dà")
        + f" $w_2 = {terms([ratio], ['w_3'])}$. "
        + say("Then the first is", "La prima diventa allora")
        + f" ${terms(substituted, ['w_3'] * 2)} = {tex(rise)}$. "
        + say("So", "Quindi"),
        f"$$w = {tex(best.w)} .$$",
    ]
    return Step(prompt, "w", working)


def _offset_step(best: Machine, say: Say) -> Step:
    support = [i for i in range(3) if best.alpha[i]]
    k = min(support, key=lambda i: abs(best.x[i]))  # Its features are the smallest.
    b, equation = best.coefficients[0], f"$f(x_{k + 1}) = y_{k + 1}$"
    prompt = say(
        f"**The offset $b$.** The support vector $x_{k + 1}$ has {equation}. Solve for $b$.",
        f"**Il termine $b$.** Nel vettore di supporto $x_{k + 1}$ si ha {equation}. Ricava $b$.",
    )
    working = chain(
        "b",
        rf"y_{k + 1} - \langle w, {_image(k)} \rangle",
        rf"{tex(best.y[k])} - \left({products(best.w[1:], best.images[k, 1:])}\right)",
        f"{tex(best.y[k])} - {factor(best.y[k] - b)} = {tex(b)} .",
    )
    return Step(prompt, "b", [working])


def _margin_step(w: np.ndarray, say: Say) -> Step:
    """The usual step, with the squares written out, because w may have roots."""
    step = margin_step(w, say)
    squares = chain(r"\|w\|^2", f"{terms(w * w)} = {tex(w @ w)} ,")
    return Step(step.prompt, step.asks, [squares, step.working[-1]])


def _boundary_step(best: Machine, say: Say) -> Step:
    phi, coefficients = best.phi, best.coefficients
    prompt = say(
        r"""**The boundary.** Put $w$, $\varphi(x)$ and $b$ into $f(x)$, and find where it is
        zero.""",
        r"""**La superficie di separazione.** Sostituisci $w$, $\varphi(x)$ e $b$ in $f(x)$ e
        trova dove si annulla.""",
    )
    if phi.power == 1:
        how = say(
            "Take the cases $x < 0$ and $x > 0$ one at a time.",
            "Distingui i casi $x < 0$ e $x > 0$.",
        )
    else:
        how = say(
            "Clear the fractions first. Your answer may have a square root.",
            "Elimina prima i denominatori. Il risultato può contenere una radice.",
        )
    inside = 1 if coefficients[2] < 0 else -1
    working = [
        f"$$f(x) = {terms(coefficients[::-1], phi.names()[::-1])} .$$",
        *(_two_lines if phi.power == 1 else _quadratic)(best, say),
        say(
            f"The SVM predicts ${inside:+}$ between these two points, and ${-inside:+}$ outside.",
            f"La SVM predice ${inside:+}$ tra questi due punti e ${-inside:+}$ all'esterno.",
        ),
    ]
    return Step(f"{prompt} {how}", "boundary", working)


def _two_lines(best: Machine, say: Say) -> list[str]:
    b, slope, bend = best.coefficients
    cases = zip("<>", (slope - bend, slope + bend), best.phi.zeros(b, slope, bend), strict=True)
    return [
        f"{say('For', 'Per')} $x {sign} 0$ {say('this is', 'si ha')} "
        f"$f(x) = {terms([total, b], ['x', ''])}$, "
        f"{say('which is zero at', 'che si annulla in')} $r_{k} = {tex(zero)}$."
        for k, (sign, total, zero) in enumerate(cases, 1)
    ]


def _quadratic(best: Machine, say: Say) -> list[str]:
    constant, slope, bend = _whole(best.coefficients)
    equation = terms([bend, slope, constant], ["x^2", "x", ""])
    discriminant = slope**2 - 4 * bend * constant
    centre, half = Fraction(-slope, 2 * bend), sqrt(discriminant) / (2 * bend)
    working = [
        say(
            f"So we solve ${equation} = 0$. Its discriminant is",
            f"Risolviamo quindi ${equation} = 0$. Il discriminante è",
        )
        + rf" $\Delta = {factor(slope)}^2 - 4 \cdot {bend} \cdot {factor(constant)}"
        + f" = {discriminant}$."
    ]
    for k, (sign, step) in enumerate([("-", -half), ("+", half)], 1):
        addends = [centre, step] if isinstance(half, Root) else [centre + step]
        formula = rf"\frac{{{-slope} {sign} \sqrt{{{discriminant}}}}}{{{2 * bend}}}"
        working.append(chain(f"r_{k}", f"{formula} = {terms(addends, [''] * len(addends))} ."))
    return working


def _picture(flat: Band, say: Say) -> Panel:
    caption = say(
        "The points and the band, in the plane of the last two features",
        "I punti e la zona verde, nel piano delle ultime due feature",
    )
    return plot(caption, flat.X, flat.y, line=(flat.w, flat.b), band=True, ringed=flat.support)


def _refute(flat: Band, w: np.ndarray, b: float | None, say: Say) -> Refutation:
    if w[0]:
        return Refutation(
            say(
                """The first feature is constant, so your $w_1$ adds the same amount to every
                score. Move that amount into $b$: the scores stay the same, and $w$ is shorter. So
                your margin is not the widest.""",
                """La prima feature è costante, quindi il tuo $w_1$ aggiunge ovunque la stessa
                quantità alla funzione di decisione. Spostala in $b$: la funzione non cambia e $w$
                ha norma minore. Quindi il tuo margine non è il massimo.""",
            )
        )
    text, pictures = refute_band(say, flat, w[1:], b)
    where = say(
        "Look at the points in the plane of the last two features.",
        "Guarda i punti nel piano delle ultime due feature.",
    )
    return Refutation(f"{where} {text}", pictures)


PROBLEMS = [feature_map]
