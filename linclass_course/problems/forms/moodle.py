"""Problems and quizzes as a Moodle XML question bank."""

import base64
import math
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from linclass.panels import Panel

from ...notebooks.quizzes import Question, quiz
from ..kit.writing import Say
from ..parts import Field, Part, Slip
from ..problem import Problem
from .markup import Markup, for_mathjax
from .svg import svg

MARKUP = Markup(for_mathjax)
TOLERANCE = 0.005  # Moodle cannot ask for more digits, so it allows for some rounding on the way.


def question_bank(variants: Sequence[Sequence[Problem]], lessons: Sequence[str]) -> str:
    """A category for each problem's variants, and one for each lesson's quiz."""
    bank = Element("quiz")
    for problems in variants:
        if all(part.has_many_answers for part in problems[0].draft.parts):
            continue  # Moodle refuses a question with no gap.
        _category(bank, f"{problems[0].name} ({problems[0].language})")
        for problem in {each.statement: each for each in problems}.values():
            _cloze(bank, problem)
    for lesson in lessons:
        _category(bank, f"quiz {lesson}")
        for number, question in enumerate(quiz(lesson), 1):
            _multiple_choice(bank, f"{lesson}, question {number}", question)
    indent(bank)
    return tostring(bank, "utf-8", xml_declaration=True).decode() + "\n"


def _category(bank: Element, name: str) -> None:
    question = SubElement(bank, "question", type="category")
    _text(question, "category", f"$course$/top/linclass/{name}")


def _multiple_choice(bank: Element, name: str, asked: Question) -> None:
    question = SubElement(bank, "question", type="multichoice")
    _text(question, "name", name)
    _html(question, "questiontext", MARKUP.block(asked.text))
    for setting in ("single", "shuffleanswers"):
        SubElement(question, setting).text = "true"
    for option in asked.options:
        answer = _html(question, "answer", MARKUP.inline(option.text))
        answer.set("fraction", "100" if option.is_right else "0")
        _html(answer, "feedback", MARKUP.block(option.reason))


def _cloze(bank: Element, problem: Problem) -> None:
    draft, say = problem.draft, problem.say
    # A gap's weight is whole, and a part keeps its share.
    unit = math.lcm(*(len(part.fields()) for part in draft.parts))
    text = MARKUP.block(problem.statement) + _image(draft.picture)
    text += "".join(_part(part, unit, say) for part in draft.parts)
    text += MARKUP.block(
        say(
            "Type each number with a decimal point, to three significant figures: 0.333, not 1/3. "
            "Round only at the end.",
            "Scrivi ogni numero con il punto decimale e tre cifre significative: 0.333, non 1/3. "
            "Arrotonda solo alla fine.",
        )
    )
    question = SubElement(bank, "question", type="cloze")
    _text(question, "name", f"{draft.title} ({problem.seed})")
    _html(question, "questiontext", text, draft.picture)
    solution = MARKUP.block(problem.solution) + _image(draft.solved_picture)
    _html(question, "generalfeedback", solution, draft.solved_picture)


def _part(part: Part, unit: int, say: Say) -> str:
    if part.has_many_answers:  # Moodle would fail every right answer but one.
        note = say("This part is not marked here.", "Questa parte non viene valutata qui.")
        return f"<p><strong>{MARKUP.inline(part.label)}</strong><br>{note}</p>"
    fields = part.fields()
    weight = part.points * unit // len(fields)
    slips = [] if part.boxes else part.slips  # One component cannot show a vector's slip.
    row = " &emsp;".join(
        f"{MARKUP.inline(field.label)} {{{weight}:{_gap(field, answer, slips, say)}}}"
        for field, answer in zip(fields, part.filled(part.answer), strict=True)
    )
    return f"<p><strong>{MARKUP.heading(part, say)}</strong><br>{row}</p>"


def _gap(field: Field, answer: Any, slips: Sequence[Slip], say: Say) -> str:
    if field.kind == "tick":
        (key,) = field.options
        return _menu({key: say("yes", "sì"), "": "no"}, str(answer))
    if field.kind == "menu":
        return _menu(field.options, str(answer))
    named = [f"%0%{_number(field, value)}#{_inside(MARKUP.inline(why))}" for value, why in slips]
    return "~".join([f"NUMERICAL:={_number(field, answer)}", *named])


def _menu(options: Mapping[str, str], answer: str) -> str:
    listed = {key: _inside(escape(words, quote=False)) for key, words in options.items()}
    listed[answer] = f"={listed[answer]}"
    return f"MULTICHOICE:{'~'.join(listed.values())}"


def _number(field: Field, value: Any) -> str:
    room = 0 if field.kind == "count" else _room(float(value))
    return f"{float(value):.10g}:{room:.4g}"


def _room(value: float) -> float:
    """Three figures pass, rounded or cut. One whole number never passes for the next."""
    third_figure = 10.0 ** (math.floor(math.log10(abs(value))) - 2) if value else 0
    room = max(TOLERANCE * abs(value), third_figure)
    return room if value % 1 else min(room, 0.49)


def _inside(html: str) -> str:
    return " ".join(html.replace("~", " ").split()).replace("}", r"\}").replace("#", r"\#")


def _image(picture: Panel | None) -> str:
    if not picture:
        return ""
    caption = escape(picture.title)
    return f'<p><img src="@@PLUGINFILE@@/plot.svg" alt="{caption}"><br>{caption}</p>'


def _text(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    SubElement(element, "text").text = text
    return element


def _html(parent: Element, tag: str, html: str, picture: Panel | None = None) -> Element:
    html = html.replace("<table>", '<table class="table table-sm w-auto">')
    element = _text(parent, tag, html)
    element.set("format", "html")
    if picture:
        file = SubElement(element, "file", name="plot.svg", path="/", encoding="base64")
        file.text = base64.b64encode(svg(picture).encode()).decode()
    return element
