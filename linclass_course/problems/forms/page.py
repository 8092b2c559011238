"""A problem as a form on the site: the HTML and the words that the page's script shows."""

import re
from html import escape
from typing import Any

from ..drawing import Drawing
from ..kit.writing import Say
from ..marking.marks import rests_on
from ..parts import Field, Numeric, Part
from ..problem import Problem
from . import help
from .markup import Markup, for_mathjax, grid, how_to_type

MARKUP = Markup(for_mathjax)
TEXT = 'type="text" autocapitalize="off" spellcheck="false"'
PUNCTUATED = re.compile(r'<span class="math">[^<]*</span>[.,:;?)]+')  # No line may break inside.


def marks(problem: Problem, entries: dict[str, list[str]]) -> dict[str, Any]:
    result = problem.mark(entries)
    judged = rests_on(problem.draft.parts, result)
    parts = {
        name: {"status": part.status, "html": MARKUP.verdict(part), "restsOn": judged[name]}
        for name, part in result.parts.items()
    }
    return {"parts": parts, "html": MARKUP.outcome(result, problem.say)}


def step_mark(problem: Problem, k: int, texts: list[str]) -> dict[str, Any]:
    html, is_over = help.mark(problem, k, texts, MARKUP)
    return {"html": html, "isOver": is_over}


def view(problem: Problem) -> dict[str, Any]:
    say = problem.say
    has_numbers = any(isinstance(part, Numeric) for part in problem.draft.parts)
    html = f"""
        <div class="statement">{MARKUP.statement(problem)}</div>
        <div class="help"></div>
        <form autocomplete="off">
          {"".join(_fieldset(part, say) for part in problem.draft.parts)}
          <p class="answer-note typing">{how_to_type(say) if has_numbers else ""}</p>
          <div class="answer-buttons">
            <button class="primary">{say("Check", "Verifica")}</button>
            <button type="button" value="help">{say("Help me", "Aiutami")}</button>
            {_another(say)}
            <button type="button" value="language">{say("Italiano", "English")}</button>
          </div>
        </form>
        <p class="answer-note note" role="status" tabindex="-1"></p>
        <p class="answer-warning" role="alert"></p>
        <div class="answer-buttons offer"></div>
        <div class="outcome" aria-live="polite"></div>
        <details class="worked"><summary>{say("Worked solution", "Soluzione svolta")}</summary>
          {MARKUP.solution(problem)}
        </details>"""
    return {
        "seed": problem.seed,
        "language": problem.language,
        "title": problem.draft.title,
        "html": _held(html),
        "stages": [_stage(stage, say) for stage in help.stages(problem, MARKUP)],
        **_words(say),
    }


def _stage(stage: help.Stage, say: Say) -> dict[str, str]:
    form = f'<div class="answer-buttons">{_another(say)}</div>'
    if stage.part:
        form = f"""<form autocomplete="off">{_fieldset(stage.part, say)}
          <div class="answer-buttons">
            <button class="primary">{say("Check this step", "Verifica il passo")}</button>
            <button type="button" value="show">{say("Show me", "Mostramelo")}</button>
          </div><div class="step-mark" aria-live="polite"></div></form>"""
    return {"key": stage.key, "html": _held(stage.html + form)}


def _another(say: Say) -> str:
    words = say("Try another", "Provane un altro")
    return f'<button type="button" value="another">{words}</button>'


def _held(html: str) -> str:
    return PUNCTUATED.sub(r'<span class="held">\g<0></span>', html)


def _words(say: Say) -> dict[str, dict[str, str]]:
    """What the page's script may have to say."""
    statuses = {
        "solved": say("✓ You have solved this problem.", "✓ Hai già risolto questo problema."),
        "missed": say("Not solved yet.", "Non ancora risolto."),
    }
    notes = {
        "loading": say(
            "Loading Python (about 18 MB the first time).",
            "Carico Python (circa 18 MB la prima volta).",
        ),
        "failed": say(
            "Python did not start. Check your connection.",
            "Python non è partito. Controlla la connessione.",
        ),
        "waiting": say(
            "Your own numbers and answers are kept, and will appear when it does.",
            "I tuoi numeri e le tue risposte non sono persi: compariranno appena parte.",
        ),
        "stuck": say(
            "Stuck? “Help me” goes through it step by step.",
            "Non sai come procedere? «Aiutami» ti guida passo passo.",
        ),
        "untitled": say("A problem", "Un problema"),
        "retry": say("Try again", "Riprova"),
        "paused": say(
            "You were working on this problem with other numbers.",
            "Stavi svolgendo questo problema con altri numeri.",
        ),
        "resume": say("Show my numbers", "Mostra i miei numeri"),
        "back": say("Back to the last numbers", "Torna ai numeri di prima"),
        "solved": say("Solved.", "Risolto."),
        "saved": say("It is saved in My progress.", "È salvato in My progress."),
        "again": say(
            "This problem counts as solved once you get new numbers right at the first try, "
            "with no help.",
            "Il problema conta come risolto quando lo svolgi con numeri nuovi, al primo tentativo "
            "e senza aiuto.",
        ),
    }
    troubles = {
        "full": say("the browser's storage is full", "lo spazio del browser è esaurito"),
        "blocked": say(
            "the browser does not let this site store anything",
            "il browser non permette a questo sito di salvare dati",
        ),
        "unreadable": say(
            "this version of the book cannot read what was saved before",
            "questa versione del libro non sa leggere i dati salvati in precedenza",
        ),
        "cleared": say(
            "the browser's data were cleared", "i dati del browser sono stati cancellati"
        ),
        "overtaken": say(
            "another tab has saved other work in its place",
            "un'altra scheda ha salvato altre risposte al suo posto",
        ),
    }
    lead = say("This work is not saved, because", "Questo lavoro non è salvato, perché")
    troubles = {name: f"{lead} {why}." for name, why in troubles.items()}
    return {"statuses": statuses, "notes": notes, "troubles": troubles}


def _fieldset(part: Part, say: Say) -> str:
    fields = part.fields()
    boxes = "".join(_box(part, field) for field in fields)
    if fields[0].kind == "menu":  # On paper a menu does not open.
        boxes += f'<span class="choices">({escape(" / ".join(fields[0].options.values()))})</span>'
    return (
        f'<fieldset name="part-{part.name}"><legend>{MARKUP.heading(part, say)}</legend>'
        f"{grid(part, say) if isinstance(part, Drawing) else ''}"
        f'<div class="boxes">{boxes}</div><p class="verdict"></p></fieldset>'
    )


def _box(part: Part, field: Field) -> str:
    if field.kind == "tick":
        (key,) = field.options
        tick = f'<input type="checkbox" name="{part.name}" value="{key}">'
        return f'<label class="tick">{tick}{escape(field.label)}</label>'
    spoken = " ".join(re.sub(r"[$\\{}_^]", " ", f"{part.label} {field.label}").split())
    named = f'name="{part.name}" aria-label="{escape(spoken)}"'
    if field.kind == "menu":
        options = "".join(
            f'<option value="{key}">{escape(words)}</option>'
            for key, words in field.options.items()
        )
        control = f'<select {named}><option value=""></option>{options}</select>'
    elif field.kind == "points":
        control = f'<input {named} {TEXT} class="points">'
    else:
        control = f'<input {named} {TEXT} inputmode="decimal"><span class="reading"></span>'
    return f'<label class="box"><span>{MARKUP.inline(field.label)}</span>{control}</label>'
