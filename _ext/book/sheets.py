"""Turn the sheets' stubs into editors, and list the sheets on the exercises' front page."""

import json
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from linclass import exercises, notebooks

from . import runtime
from .libraries import fetch

FRONT_PAGE = "exercises/index"
# The editor's script replaces this, so it is what shows wherever the editor cannot run.
HELP = '<div class="sheet-help">To solve this sheet, open its notebook in Jupyter.</div>'
PICTURE = '<p class="picture-note">The cell below needs Matplotlib, so run it in the notebook.</p>'


def outline(name: str) -> dict[str, Any]:
    sheet = exercises.sheet(name)
    listed = [{"name": exercise.name} for exercise in sheet.exercises]
    return {"name": name, "points": sheet.points, "exercises": listed}


class SheetTable(SphinxDirective):
    """Every sheet, with its exercises and points."""

    def run(self) -> list[nodes.Node]:
        rows = []
        sheets = [exercises.sheet(name) for name in exercises.sheet_names()]
        for sheet in sheets:
            page = Path(self.env.srcdir, "exercises", f"{sheet.name}.md")
            self.env.note_dependency(str(page))
            text = page.read_text("utf-8")
            title = text.partition("# ")[2].splitlines()[0]
            names = ", ".join(exercise.name for exercise in sheet.exercises)
            link = f'<a href="{sheet.name}.html">{escape(title)}</a><br><small>{names}</small>'
            rows.append((link, sheet.points))
        rows.append(("<strong>All sheets</strong>", sum(sheet.points for sheet in sheets)))
        body = "".join(f'<tr><td>{a}</td><td class="points">{b}</td></tr>' for a, b in rows)
        head = "<thead><tr><th>Sheet</th><th>Points</th></tr></thead>"
        table = f'<table class="table sheet-table">{head}<tbody>{body}</tbody></table>'
        return [nodes.raw("", table, format="html")]


def add_editors(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    root, data = Path(app.srcdir), object()
    if page == FRONT_PAGE:
        data = [outline(name) for name in exercises.sheet_names()]
    elif page.startswith("exercises/") and page in notebooks.pages():
        notebook = json.loads(notebooks.export(page, notebooks.repository(root)))
        data = outline(page.removeprefix("exercises/")) | {"notebook": notebook}
        for start, note in (('<section id="', HELP), ('<div class="cell tag_picture', PICTURE)):
            title, end, rest = context["body"].partition("</h1>")
            context["body"] = title + end + rest.replace(start, note + start, 1)
    else:
        return
    if fetch(root).numpy_wheel:
        text = json.dumps(data).replace("<", "\\u003c")
        context["body"] += f'<script type="application/json" id="sheet-outline">{text}</script>'
        app.add_js_file("editor/sheets.js", loading_method="defer")


def install_runtime(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        runtime.install(Path(app.srcdir), Path(app.outdir, "_static", "editor"))


def setup(app: Sphinx) -> None:
    app.add_directive("sheet-table", SheetTable)
    app.connect("html-page-context", add_editors)
    app.connect("build-finished", install_runtime)
