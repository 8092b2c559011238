"""One part of a problem as widgets in Jupyter."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import traitlets

from ..drawing import Drawing
from ..kit.writing import Say
from ..parts import Field, Part
from .markup import Markup, as_mathml, grid

MARKUP = Markup(as_mathml)  # Not every front end sets TeX inside a widget.


class Grid(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("grid.js").read_text(encoding="utf-8")
    html = traitlets.Unicode().tag(sync=True)
    texts = traitlets.List(traitlets.Unicode()).tag(sync=True)


class PartBox(w.VBox):
    """A part's heading, its fields, and a line for its `verdict`."""

    def __init__(self, part: Part, texts: list[str], say: Say, changed: Callable[[], None]) -> None:
        self._fields = part.fields()
        pairs = zip(self._fields, texts, strict=True)
        self._controls, boxes = zip(*(_widgets(*pair, say) for pair in pairs), strict=True)
        for control in self._controls:
            control.observe(lambda _: changed(), "value")
        self.verdict = w.HTML()
        heading = w.HTML(f"<b>{MARKUP.heading(part, say)}</b>")
        grids = [self._grid(part, say)] if isinstance(part, Drawing) else []
        row = w.HBox(boxes, layout={"flex_flow": "row wrap"})
        super().__init__([heading, *grids, row, self.verdict])

    @property
    def texts(self) -> list[str]:
        return [_text(*pair) for pair in zip(self._fields, self._controls, strict=True)]

    def _grid(self, part: Drawing, say: Say) -> Grid:
        drawn = Grid(html=grid(part, say), texts=self.texts)

        def link(k: int) -> None:
            def typed(text: str) -> list[str]:
                return [*drawn.texts[:k], text, *drawn.texts[k + 1 :]]

            traitlets.link(
                (drawn, "texts"), (self._controls[k], "value"), (lambda each: each[k], typed)
            )

        for k in range(len(self._controls)):
            link(k)
        return drawn


def _widgets(field: Field, text: str, say: Say) -> tuple[Any, Any]:
    """The control that holds a field's text, and the box that shows it with its label."""
    apart = {"margin": "0 1em 0 0"}
    if field.kind == "tick":
        layout = apart | {"width": "auto"}
        tick = w.Checkbox(value=bool(text), description=field.label, indent=False, layout=layout)
        return tick, tick
    reading = w.HTML()
    if field.kind == "menu":
        options = [("", ""), *((words, key) for key, words in field.options.items())]
        control = w.Dropdown(options=options, value=text, layout={"width": "auto"})
    elif field.kind == "points":
        control = w.Text(value=text, layout={"width": "18em"})
    else:
        control = w.Text(value=text, layout={"width": "8em"})
        w.dlink((control, "value"), (reading, "value"), lambda typed: MARKUP.reading(typed, say))
    return control, w.HBox([w.HTML(MARKUP.inline(field.label)), control, reading], layout=apart)


def _text(field: Field, control: Any) -> str:
    if field.kind == "tick":
        (key,) = field.options
        return key if control.value else ""
    return str(control.value)
