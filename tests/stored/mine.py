from linclass.problems import Draft, Numeric, Slip, tex


def hinge_loss(dice):
    w, x = dice.vector(-3, 3), dice.vector(-4, 4)
    b, y = dice.number(-5, 5, over=2), dice.sign()
    score = w @ x + b
    if not w.any() or y * score >= 1:
        return None  # Asks for other numbers.
    return Draft(
        title="The hinge loss",
        statement=f"A classifier has $w = {tex(w)}$ and $b = {tex(b)}$. Find its score and "
        f"its hinge loss at $x = {tex(x)}$, whose label is ${y:+}$.",
        parts=[
            Numeric("score", "Score $f(x)$", score, slips=[Slip(w @ x, "$b$ is missing.")]),
            Numeric(
                "loss",
                "Hinge loss",
                1 - y * score,
                follows=lambda score: [max(0, 1 - y * score)],
                points=2,
            ),
        ],
    )


PROBLEMS = [hinge_loss]
