"""The HTML that the site, Jupyter, paper and Moodle share. Each brings its own way to set maths."""

import json
import re
from collections.abc import Callable, Iterable
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from linclass.panels import Panel

from ..drawing import Drawing
from ..kit.writing import Say
from ..marking.marks import PartResult, Result
from ..parts import Part
from ..problem import Problem
from ..reading.parser import Unreadable, read
from .svg import DOT, MARKERS, svg

SIGNS = {"right": "✓", "follows": "✓", "wrong": "✗", "blank": "", "unclear": "?"}
# After "(", "," or "=", a minus is a sign, and takes no space.
SIGN = re.compile(r"(&#x000(?:28|2C|3D);</mo>)<mo>(&#x02212;)")
HALO = '<circle r="11" fill="currentColor" fill-opacity="0.15"/>'  # On a student's own points.
# For paper and Jupyter. Chromium ignores MathML's own way to align columns.
STYLE = """
  .linclass-problem table { border-collapse: collapse; margin: 0.5em 0; }
  .linclass-problem :is(th, td) { border-bottom: 1px solid #8888; padding: 0.15em 0.7em; }
  .linclass-problem .pictures { display: flex; flex-wrap: wrap; }
  .linclass-problem figure { margin: 0.5em 1em 0.5em 0; font-size: 0.85em; text-align: center; }
  .linclass-problem figure > svg { height: auto; }
  .linclass-problem .widget-html-content { line-height: 1.5; }
  .linclass-problem .step-number { border-top: 1px solid #888; font-size: 0.85em; }
  .drawing .surface { max-width: 26em; cursor: crosshair; user-select: none; }
  .drawing .surface > svg { width: 100%; height: auto; }
  .drawing .cursor { fill: none; }
  .drawing :focus-visible .cursor { stroke: currentColor; }
  .drawing [aria-pressed="true"] { outline: 2px solid; margin-right: 4px; }
  math { font-family: "Cambria Math", "STIX Two Math", "DejaVu Math TeX Gyre", math; }
  td math { math-style: normal; }
  math[display="block"] { margin: 0.5em 0; }
  mtd[columnalign="left"] { text-align: left; text-align: -webkit-left; padding-left: 0; }
  mtd[columnalign="right"] { padding-right: 0; }
"""


def for_mathjax(tex: str, display: bool) -> str:
    text = escape(tex.replace("<", r"\lt ").replace(">", r"\gt "), quote=False)
    if display:
        return rf'<div class="math">\[{text}\]</div>'
    return rf'<span class="math">\({text}\)</span>'


@cache
def as_mathml(tex: str, display: bool) -> str:
    """Browsers draw MathML with no script and no network."""
    from latex2mathml.converter import convert

    tex = tex.replace("{aligned}", "{split}")  # The name by which latex2mathml knows it.
    tex = tex.replace("'", "′")  # As a superscript, Chromium would shrink it to a speck.
    mathml = convert(tex, display="block" if display else "inline")
    return SIGN.sub(r'\1<mo form="prefix">\2', mathml)


class Markup:
    def __init__(self, maths: Callable[[str, bool], str]) -> None:
        def formula(_: Any, tokens: Any, k: int, *rest: Any) -> str:
            return maths(tokens[k].content.strip(), tokens[k].type != "math_inline")

        self._markdown = MarkdownIt(options_update={"html": False}).enable("table")
        self._markdown.use(dollarmath_plugin, allow_labels=False, double_inline=True)
        for rule in ("math_inline", "math_inline_double", "math_block"):
            self._markdown.add_render_rule(rule, formula)

    def block(self, markdown: str) -> str:
        return str(self._markdown.render(markdown))

    def inline(self, markdown: str) -> str:
        return str(self._markdown.renderInline(markdown))

    def statement(self, problem: Problem) -> str:
        return self.block(problem.statement) + figures([problem.draft.picture])

    def solution(self, problem: Problem) -> str:
        return self.block(problem.solution) + figures([problem.draft.solved_picture])

    def reading(self, entry: str, say: Say) -> str:
        """How one box was read, or why it was not."""
        try:
            return self.inline(str(read(entry, say))) if entry.strip() else ""
        except Unreadable as error:
            return escape(str(error))

    def heading(self, part: Part, say: Say) -> str:
        """A part's label, and what it is worth."""
        unit = say("point", "punto") if part.points == 1 else say("points", "punti")
        worth = f" <small>({part.points}&nbsp;{unit})</small>" if part.points else ""
        return self.inline(part.label) + worth

    def verdict(self, part: PartResult) -> str:
        return f"{SIGNS[part.status]} {self.inline(part.message)}"

    def outcome(self, result: Result, say: Say) -> str:
        """The points, and the refutation if there is one."""
        score = say("Points: {} of {}", "Punti: {} su {}").format(result.points, result.possible)
        return self.block(f"**{score}**") + self.refutation(result)

    def refutation(self, result: Result) -> str:
        text, pictures = result.refutation or ("", [])
        return self.block(text) + figures(pictures)


def figures(pictures: Iterable[Panel | None]) -> str:
    drawn = "".join(
        f"<figure>{svg(each)}<figcaption>{escape(each.title)}</figcaption></figure>"
        for each in pictures
        if each
    )
    return f'<div class="pictures">{drawn}</div>' if drawn else ""


def grid(part: Drawing, say: Say) -> str:
    """What grid.js needs: the picture, a button for each label, and its words."""
    labels = [field.label for field in part.fields()]
    words = {
        "placed": [say(f"placed {each}", f"aggiunto {each}") for each in labels],
        "removed": say("removed", "tolto"),
        "taken": say("not a free place", "non è un posto libero"),
        "full": say("first remove a point", "prima togli un punto"),
    }
    markers = [MARKERS.get(label, DOT) + HALO for label in part.labels]
    data = dict(view=part.grid.view, free=part.free_places(), most=part.most)
    tools = "".join(f'<button type="button" aria-pressed="false">{x}</button>' for x in labels)
    how = say(
        "Tap to place a point, and again to remove it. Or use the arrow keys and Enter. Or type "
        "below, as in (1,&nbsp;2)&nbsp;(−3,&nbsp;0).",
        "Tocca per collocare un punto, e di nuovo per toglierlo. Oppure usa le frecce e Invio. "
        "Oppure scrivi qui sotto, ad esempio (1,&nbsp;2)&nbsp;(−3,&nbsp;0).",
    )
    return f"""<div class="drawing"
      data-grid="{escape(json.dumps(data | dict(markers=markers, words=words)))}">
      <div class="answer-buttons">{tools if len(labels) > 1 else ""}</div>
      <div class="surface" tabindex="0" role="application" aria-label="{how}"
        data-lm-suppress-shortcuts="true">{svg(part.grid)}</div>
      <p>{escape(part.grid.title)}</p>
      <p class="answer-note typing">{how} <b role="status"></b></p></div>"""


def how_to_type(say: Say) -> str:
    return say(
        "Type a number as you would write it: 3/10, 0.3, 0,3, −2, sqrt(2)/2 or 2√5. A fraction or "
        "a whole number must be exact. Round a decimal to two significant figures or more.",
        "Scrivi un numero come su carta: 3/10; 0.3; 0,3; −2; sqrt(2)/2; 2√5. Frazioni e interi "
        "devono essere esatti. Un decimale deve avere almeno due cifre significative. Il testo "
        "italiano è stato tradotto da un modello linguistico.",
    )
