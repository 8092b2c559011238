"""Check every number in a worked solution against values that were found independently.

A formula is a chain such as "b = 1 - 3 = -2". Each link that can be evaluated must hold. A number
above 2 must stand in a chain with a known symbol, so none goes unchecked.
"""

import operator
import re
from itertools import pairwise

import numpy as np

FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$", re.DOTALL)
NOISE = re.compile(r"\\(?:left|right|[bB]ig)\b|\\[,;!]|\\(?:begin|end)\{aligned\}")
RELATION = re.compile(r"(=|<|>|\\le\b|\\ge\b|\\ne\b|\\approx\b)")


def close(a, b):
    return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=1e-5, atol=1e-6)


HOLDS = {
    "=": close,
    "\\ne": lambda a, b: not close(a, b),
    "\\approx": lambda a, b: np.allclose(a, b, rtol=0.005),
    "<": lambda a, b: a < b and not close(a, b),
    ">": lambda a, b: a > b and not close(a, b),
    "\\le": lambda a, b: a < b or close(a, b),
    "\\ge": lambda a, b: a > b or close(a, b),
}


def formulas(markdown):
    """Each chain. A table's cell is read as "heading = cell", with its row's number for i."""
    prose = []
    for paragraph in markdown.split("\n\n"):
        if not paragraph.startswith("|"):
            prose.append(paragraph)
            continue
        heads, _, *rows = (line[2:-2].split(" | ") for line in paragraph.splitlines())
        for k, row in enumerate(rows, 1):
            for head, cell in zip(heads, row, strict=True):
                if head[0] == cell[0] == "$" and head != "$i$" and not RELATION.search(cell):
                    prose.append(f"{head[:-1].replace('_i', f'_{k}')} = {cell[1:]}")
                elif head != "$i$":
                    prose.append(cell)
    text = "\n\n".join(prose)
    assert not re.search(r"[\d$]", FORMULA.sub("", text)), f"A number outside a formula: {text}"
    for display, inline in FORMULA.findall(text):
        joined = re.sub(r"\\\\\s*&", "", NOISE.sub("", display or inline)).replace("&", "")
        for chain in re.split(r"\\\\|\\q?quad", joined):
            if chain := chain.strip(" \n.,;"):
                yield chain


def check(markdown, *settings):
    """Each setting maps TeX to a value or a function, and a chain must hold in one of them.

    A symbol with "_i" stands for one value in each row.
    """
    known = [dict(_spelled_out(each)) for each in settings]
    for chain in formulas(markdown):
        assert not all(_fault(chain, each) for each in known), (chain, _fault(chain, known[0]))


def _spelled_out(symbols):
    for name, value in symbols.items():
        if "_i" in name:
            for k, each in enumerate(value, 1):
                yield re.sub(r"\s", "", name.replace("_i", f"_{k}")), each
        else:
            yield re.sub(r"\s", "", name), value


def _fault(chain, symbols):
    pieces = RELATION.split(chain)
    values, anchored, numerical = [], False, False
    for relation, side in zip(["=", *pieces[1::2]], pieces[::2], strict=True):
        has_number = bool(re.search(r"[3-9]|\d[\d.]", re.sub(r"_\d|_\{.*?\}|frac12", "", side)))
        reader = _Reader(re.sub(r"\s", "", side), symbols)
        try:
            values.append((relation, reader.whole()))
        except LookupError as error:
            if has_number:
                return f"cannot evaluate {side} at {error}"
            continue
        anchored |= reader.met_symbol
        numerical |= has_number
    if numerical and not (anchored and len(values) > 1):
        return "its numbers are tied to no known symbol"
    for (_, a), (relation, b) in pairwise(values):
        if not HOLDS[relation](a, b):
            return f"{a} {relation} {b} is false"
    return None


class _Reader:
    """Evaluates TeX. An unknown symbol raises LookupError."""

    def __init__(self, text, symbols):
        self.text, self.symbols, self.met_symbol, self.ends = text, symbols, False, []

    def take(self, *options):
        for option in options:
            if self.text.startswith(option):
                self.text = self.text[len(option) :]
                return option
        return None

    def whole(self):
        value = self.sum()
        if self.text:
            raise LookupError(self.text)
        return value

    def sum(self):
        value = (-1 if self.take("-", "+") == "-" else 1) * self.product()
        while sign := self.take("+", "-"):
            value = (operator.add if sign == "+" else operator.sub)(value, self.product())
        return value

    def product(self):
        value = self.power()
        while self.text and not self.text.startswith(("+", "-", ",", *self.ends[-1:])):
            is_division = self.take("/", "\\cdot", "\\times") == "/"
            value = value / self.power() if is_division else value * self.power()
        return value

    def power(self):
        value = self.atom()
        return value ** self.argument() if self.take("^") else value

    def argument(self):
        return float(self.take(self.text[0])) if self.text[:1].isdigit() else self.atom()

    def until(self, end):
        self.ends.append(end)
        values = [self.sum()]
        while self.take(","):
            values.append(self.sum())
        if not self.take(self.ends.pop()):
            raise LookupError(self.text)
        return values

    def atom(self):
        fitting = [s for s in self.symbols if self.text.startswith(s)]
        fitting = [s for s in fitting if not self.text.startswith(f"{s}_")]
        if fitting:
            value, self.met_symbol = self.symbols[self.take(max(fitting, key=len))], True
            if not callable(value):
                return np.asarray(value, float)[()]
            if self.take("("):
                return value(*self.until(")"))
        elif number := re.match(r"\d+(\.\d+)?", self.text):
            return float(self.take(number[0])) / (100 if self.take("\\%") else 1)
        elif self.take("\\frac", "\\tfrac", "\\dfrac"):
            return self.argument() / self.argument()
        elif self.take("\\sqrt"):
            return np.sqrt(self.argument())
        elif name := self.take("\\min(", "\\max("):
            return (min if name == "\\min(" else max)(self.until(")"))
        elif self.take("\\langle"):
            return np.dot(*self.until("\\rangle"))
        elif bar := self.take("\\|", "|"):
            return np.linalg.norm(self.until(bar))
        elif bracket := self.take("(", "{"):
            values = self.until(")" if bracket == "(" else "}")
            return np.array(values) if len(values) > 1 else values[0]
        raise LookupError(self.text)
