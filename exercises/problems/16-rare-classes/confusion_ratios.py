"""The four counts of a confusion matrix, and their ratios, in TeX."""

from typing import Any

from linclass_course.problems.kit.writing import chain, decimal, tex

TP, FN, FP, TN = (rf"\mathrm{{{name}}}" for name in ("TP", "FN", "FP", "TN"))


def ratio(name: str, above: str, below: str, top: Any, bottom: Any) -> str:
    """The formula, its numbers and, if that is any different, the fraction in lowest terms."""
    numbers = dict.fromkeys([rf"\frac{{{decimal(top)}}}{{{bottom}}}", tex(top / bottom)])
    return chain(name, rf"\frac{{{above}}}{{{below}}}", f"{' = '.join(numbers)} .")
