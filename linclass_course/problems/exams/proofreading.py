"""Refuse a teacher's own Markdown if it would print garbled."""

import re

from ..forms.markup import Markup, as_mathml

EATEN_BACKSLASH = re.compile("[\a\b\f\r\v]|[^\n\t]\t[a-z]")  # As in "\beta" and "\times".


def _require_known(tex: str, display: bool) -> str:
    """latex2mathml would print a command that it does not know."""
    try:
        is_known = "\\" not in as_mathml(tex, display)
    except Exception:  # Each kind of fault has its own class.
        is_known = False
    if not is_known:
        raise ValueError(f"The formula ${tex}$ cannot be typeset.")
    return ""


FORMULA_CHECK = Markup(_require_known)


def require_printable(markdown: str) -> None:
    if EATEN_BACKSLASH.search(markdown):
        raise ValueError('A backslash was read as an escape. Use a raw string: r"…" or rf"…".')
    if "Fraction(" in markdown:
        raise ValueError("Write numbers into a formula with tex(…).")
    FORMULA_CHECK.block(markdown)
    if re.search(r"\\[(\[]", re.sub(r"\$\$?[^$]*\$\$?", "", markdown)):
        raise ValueError(r"Put a formula between $ signs, and not \( \) or \[ \].")
