"""A problem's form on the site. The build writes the first variant, and Pyodide the others."""

import json
import re
from collections.abc import Callable
from html import escape
from typing import Any

from linclass import problems
from linclass.problems import Problem
from linclass.problems.markup import Markup, for_mathjax, how_to_type
from linclass.problems.parts import Choice, Part, Subset
from linclass.problems.writing import Say

MARKUP = Markup(for_mathjax)
TEXT = 'type="text" inputmode="decimal" autocapitalize="off" spellcheck="false"'
PUNCTUATED = re.compile(r'<span class="math">[^<]*</span>[.,:;?)]+')  # No line may break inside.


def answer(request: str, announce: Callable[[str], None]) -> str:
    """Read one `text`, or mark a variant's `entries`, or else show the variant. JSON in and out."""
    asked = json.loads(request)
    if "text" in asked:
        return json.dumps({"html": MARKUP.reading(asked["text"], Say(asked["language"]))})
    problem = problems.draw(asked["name"], asked["seed"], asked["language"])
    if "entries" not in asked:
        return json.dumps(view(problem))
    result = problem.mark(asked["entries"])
    parts = {
        name: {"status": part.status, "html": MARKUP.verdict(part)}
        for name, part in result.parts.items()
    }
    return json.dumps({"parts": parts, "html": MARKUP.outcome(result, problem.say)})


def view(problem: Problem) -> dict[str, Any]:
    say = problem.say
    html = f"""
        <div class="statement">{MARKUP.statement(problem)}</div>
        <form autocomplete="off">
          {"".join(_fieldset(part, say) for part in problem.draft.parts)}
          <p class="answer-note typing">{how_to_type(say)}</p>
          <div class="answer-buttons">
            <button class="primary">{say("Check", "Verifica")}</button>
            <button type="button" value="another">{say("Try another", "Provane un altro")}</button>
            <button type="button" value="language">{say("Italiano", "English")}</button>
          </div>
        </form>
        <p class="answer-note note" role="status"></p>
        <div class="outcome" aria-live="polite"></div>
        <details class="worked"><summary>{say("Worked solution", "Soluzione svolta")}</summary>
          {MARKUP.solution(problem)}
        </details>"""
    html = PUNCTUATED.sub(r'<span class="held">\g<0></span>', html)
    notes = {
        "loading": say(
            "Loading Python (about 18 MB the first time).",
            "Carico Python (circa 18 MB la prima volta).",
        ),
        "solved": say("Solved. It is saved in My progress.", "Risolto. È salvato in My progress."),
        "again": say(
            "This problem counts as solved once you get new numbers right at the first try.",
            "Il problema conta come risolto quando lo svolgi al primo tentativo con numeri nuovi.",
        ),
    }
    return {"seed": problem.seed, "title": problem.draft.title, "html": html, "notes": notes}


def _fieldset(part: Part, say: Say) -> str:
    if isinstance(part, Subset):
        boxes = [
            f'<label class="tick"><input type="checkbox" name="{part.name}" value="{key}">'
            f"{escape(text)}</label>"
            for key, text in part.options.items()
        ]
    else:
        boxes = [_box(part, label) for label in part.boxes or [""]]
        if isinstance(part, Choice):  # On paper a menu does not open.
            choices = escape(" / ".join(part.options.values()))
            boxes.append(f'<span class="choices">({choices})</span>')
    return (
        f'<fieldset name="part-{part.name}"><legend>{MARKUP.heading(part, say)}</legend>'
        f'<div class="boxes">{"".join(boxes)}</div><p class="verdict"></p></fieldset>'
    )


def _box(part: Part, label: str) -> str:
    spoken = " ".join(re.sub(r"[$\\{}_^]", " ", f"{part.label} {label}").split())
    named = f'name="{part.name}" aria-label="{escape(spoken)}"'
    if isinstance(part, Choice):
        options = (
            f'<option value="{k}">{escape(text)}</option>' for k, text in part.options.items()
        )
        field = f'<select {named}><option value=""></option>{"".join(options)}</select>'
    else:
        field = f'<input {named} {TEXT}><span class="reading"></span>'
    return f'<label class="box"><span>{MARKUP.inline(label)}</span>{field}</label>'
