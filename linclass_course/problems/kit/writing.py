"""Write numbers as TeX, and prose in the reader's language."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from inspect import cleandoc
from typing import Any

import numpy as np

from .exact import Root

LANGUAGES = ("en", "it")


@dataclass(frozen=True)
class Say:
    """`say(english, italian)` is the text in one language, without its indentation."""

    language: str

    def __call__(self, english: str, italian: str) -> str:
        return cleandoc(english if self.language == "en" else italian)


def tex(x: Any) -> str:
    """An exact number or vector. A float is refused: it means that something was rounded."""
    if isinstance(x, np.ndarray | tuple | list):
        inside = ", ".join(map(tex, x))
        return rf"\left({inside}\right)" if "frac" in inside else f"({inside})"
    if isinstance(x, np.integer):
        x = int(x)
    if isinstance(x, Root):
        factor, root = x.factor, rf"\sqrt{{{x.radicand}}}"
    elif isinstance(x, int | Fraction):
        factor, root = Fraction(x), ""
    else:
        raise TypeError(f"{x!r} is not an exact number. Make it with exact, Fraction or the dice.")
    top, bottom = abs(factor).as_integer_ratio()
    above = root if root and top == 1 else f"{top}{root}"
    size = above if bottom == 1 else rf"\frac{{{above}}}{{{bottom}}}"
    return f"-{size}" if factor < 0 else size


def decimal(x: Any) -> str:
    """To five significant figures, for a probability or for a number that a student typed."""
    if isinstance(x, np.ndarray):
        return f"({', '.join(map(decimal, x))})"
    return np.format_float_positional(round(float(x), 12) + 0.0, 5, fractional=False, trim="-")


def factor(x: Any) -> str:
    """As it stands in a product: in brackets, if it is negative."""
    return tex([x]) if float(x) < 0 else tex(x)


def terms(values: Iterable[Any], unknowns: Iterable[str] = ()) -> str:
    """A sum, as in "3 - 4 + 0". With an unknown for each value, as in "3 a - b"."""
    written = [tex(value) for value in values]
    if unknowns:
        pairs = zip(written, unknowns, strict=True)
        bare = {"1": "", "-1": "-"}
        written = [f"{bare.get(k, f'{k} ') if x else k}{x}" for k, x in pairs if k != "0"]
    return " + ".join(written).replace("+ -", "- ") or "0"


def products(u: Iterable[Any], v: Iterable[Any]) -> str:
    """An inner product written out, as in "3 · (-2) + 4 · 1"."""
    return " + ".join(rf"{factor(a)} \cdot {factor(b)}" for a, b in zip(u, v, strict=True))


def sum_of_squares(v: Iterable[Any]) -> str:
    """The squared norm of a vector of whole numbers, written out."""
    return " + ".join(f"{factor(each)}^2" for each in v)


def chain(first: str, *rest: str) -> str:
    """A displayed chain of equalities, one to a line. The site joins those that fit together."""
    lines = r" \\ ".join(f"&= {each}" for each in rest)
    return rf"$$\begin{{aligned}} {first} {lines} \end{{aligned}}$$"


def table(columns: dict[str, Iterable[Any]]) -> str:
    """Headings are Markdown, and so is any cell that is a string."""
    rows = [
        [
            cell if isinstance(cell, str) else f"${tex(cell)}$".replace("frac", "dfrac")
            for cell in row
        ]
        for row in zip(*columns.values(), strict=True)
    ]
    lines = [list(columns), [":-:"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def points_table(X: np.ndarray, y: np.ndarray, more: dict[str, Any] | None = None) -> str:
    """Numbered points with their labels, and any further columns."""
    labels = [f"${int(label):+}$" for label in y]
    return table({"$i$": range(1, len(X) + 1), "$x_i$": X, "$y_i$": labels} | (more or {}))


def point_name(k: int) -> str:
    """As plain text: x₁."""
    return f"x{'₀₁₂₃₄₅₆₇₈₉'[k]}"


def numbered(symbol: str, n: int) -> list[str]:
    """The labels of a vector's boxes: $w_1$, $w_2$."""
    return [f"${symbol}_{k}$" for k in range(1, n + 1)]
