"""Draw and mark problems for the site. The build asks for one variant, and Pyodide the others."""

import json
from collections.abc import Callable
from typing import Any

from ..problems import Problem, draw
from ..problems.forms import page
from ..problems.kit.writing import LANGUAGES, Say


def answer(request: str, announce: Callable[[str], None]) -> str:
    """Read some `texts`, or mark a variant's `entries` or one `step`'s, or else show the variant.

    JSON goes in and out. Each answer is in both languages, so that changing needs no Python.
    """
    asked = json.loads(request)
    if "texts" in asked:
        return json.dumps([_readings(text) for text in asked["texts"]])
    if "entries" not in asked:
        return json.dumps(views(asked["name"], asked["seed"]))
    twins = _in_each_language(asked["name"], asked["seed"])
    if "step" in asked:
        step = asked["step"], asked["entries"]
        return json.dumps({each.language: page.step_mark(each, *step) for each in twins})
    return json.dumps({each.language: page.marks(each, asked["entries"]) for each in twins})


def views(name: str, seed: int | None) -> dict[str, dict[str, Any]]:
    return {each.language: page.view(each) for each in _in_each_language(name, seed)}


def _in_each_language(name: str, seed: int | None) -> list[Problem]:
    first = draw(name, seed, LANGUAGES[0])
    return [first, *(draw(name, first.seed, each) for each in LANGUAGES[1:])]


def _readings(text: str) -> dict[str, str]:
    return {each: page.MARKUP.reading(text, Say(each)) for each in LANGUAGES}
