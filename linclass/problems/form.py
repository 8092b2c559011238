"""A problem as a form in Jupyter."""

from html import escape
from typing import Any

import ipywidgets as w

from .catalogue import draw
from .marking import Result
from .markup import STYLE, Markup, as_mathml, how_to_type
from .parts import Choice, Part, Subset
from .problem import Problem

MARKUP = Markup(as_mathml)  # Not every front end sets TeX inside a widget.


class Form(w.VBox):
    """`problem` is the variant on show, and `result` its last marks."""

    def __init__(self, problem: Problem) -> None:
        super().__init__()
        self.add_class("linclass-problem")
        self._show(problem)

    def __repr__(self) -> str:
        return "A form for a problem. If you see only this line, run the cell again."

    def _show(self, problem: Problem) -> None:
        self.problem, say = problem, problem.say
        self.result: Result | None = None
        self._fields: dict[str, list[Any]] = {part.name: [] for part in problem.draft.parts}
        self._verdicts = {name: w.HTML() for name in self._fields}
        self._outcome = w.HTML()
        check = w.Button(description=say("Check", "Verifica"), button_style="primary")
        check.on_click(lambda _: self._check())
        another = w.Button(description=say("Try another", "Provane un altro"))
        another.on_click(lambda _: self._show(draw(problem.name, None, problem.language)))
        language = w.Button(description=say("Italiano", "English"))
        language.on_click(lambda _: self._translate())
        summary = say("Worked solution", "Soluzione svolta")
        self.children = [
            w.HTML(f"<style>{STYLE}</style><h3>{escape(problem.draft.title)}</h3>"),
            w.HTML(MARKUP.statement(problem)),
            *map(self._part, problem.draft.parts),
            w.HTML(f"<small>{how_to_type(say)}</small>"),
            w.HBox([check, another, language]),
            self._outcome,
            w.HTML(f"<details><summary>{summary}</summary>{MARKUP.solution(problem)}</details>"),
        ]

    def _part(self, part: Part) -> w.VBox:
        if isinstance(part, Subset):
            narrow = {"indent": False, "layout": {"width": "auto", "margin": "0 1em 0 0"}}
            boxes = [w.Checkbox(description=text, **narrow) for text in part.options.values()]
            self._fields[part.name] = boxes
        else:
            boxes = [self._box(part, label) for label in part.boxes or [""]]
        row = w.HBox(boxes, layout={"flex_flow": "row wrap"})
        heading = w.HTML(f"<b>{MARKUP.heading(part, self.problem.say)}</b>")
        return w.VBox([heading, row, self._verdicts[part.name]])

    def _box(self, part: Part, label: str) -> w.HBox:
        reading = w.HTML()

        def changed(change: Any) -> None:
            self._verdicts[part.name].value = ""
            if not isinstance(part, Choice):
                reading.value = MARKUP.reading(change.new, self.problem.say)

        if isinstance(part, Choice):
            field = w.Dropdown(options=["", *part.options.values()], layout={"width": "auto"})
        else:
            field = w.Text(layout={"width": "8em"})
        field.observe(changed, "value")
        self._fields[part.name].append(field)
        return w.HBox(
            [w.HTML(MARKUP.inline(label)), field, reading], layout={"margin": "0 1em 0 0"}
        )

    def _check(self) -> None:
        def entry(field: Any) -> str:
            return field.description * field.value if isinstance(field, w.Checkbox) else field.value

        entries = {name: list(map(entry, fields)) for name, fields in self._fields.items()}
        self.result = result = self.problem.mark(entries)
        for name, part in result.parts.items():
            self._verdicts[name].value = MARKUP.verdict(part)
        self._outcome.value = MARKUP.outcome(result, self.problem.say)

    def _translate(self) -> None:
        before, problem = self._fields, self.problem
        self._show(draw(problem.name, problem.seed, problem.say("it", "en")))
        for name, fields in self._fields.items():
            for old, new in zip(before[name], fields, strict=True):
                kept = "index" if isinstance(new, w.Dropdown) else "value"
                setattr(new, kept, getattr(old, kept))
