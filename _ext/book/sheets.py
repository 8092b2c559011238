"""Turn the sheets' stubs into editors, and list the sheets on the exercises' front page."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from linclass_course import checker, notebooks
from linclass_course.browser import pictures
from linclass_course.checker import Exercise, Sheet
from linclass_course.checker.report import wording

from . import runtime
from .libraries import fetch
from .live_figures import add_stylesheet

FRONT_PAGE = "exercises/index"
# The editor's script replaces this, so it is what shows wherever the editor cannot run.
HELP = "To solve this sheet, open its notebook in Jupyter."
PICTURE = "To see this picture, run the cell below in the notebook."


class answer(nodes.General, nodes.Element):
    """Holds an exercise's stub, and carries its name."""


def open_answer(writer: HTML5Translator, node: answer) -> None:
    writer.body.append(f'<div class="answer" data-exercise="{node["exercise"]}">')


def close_answer(writer: HTML5Translator, node: answer) -> None:
    writer.body.append("</div>")


def sheet_of(page: str) -> Sheet | None:
    folder, _, name = page.partition("/")
    is_sheet = folder == "exercises" and name in checker.sheet_names()
    return checker.sheet(name) if is_sheet else None


def mark_up(app: Sphinx, tree: nodes.document, page: str) -> None:
    if (sheet := sheet_of(page)) is None:
        return
    waiting = [exercise.name for exercise in sheet.exercises]
    for cell in list(tree.findall(nodes.container)):
        if "tag_exercise" in cell["classes"]:
            defined = re.findall(r"^def (\w+)", cell.astext(), re.MULTILINE)
            if name := next((name for name in defined if name in waiting), None):
                waiting.remove(name)
                cell.parent.replace(cell, answer("", cell.deepcopy(), exercise=name))
        elif "tag_picture" in cell["classes"]:
            put_before(cell, nodes.paragraph("", PICTURE, classes=["picture-note"]))
    _, first_exercise, *_ = tree.findall(nodes.section)
    put_before(
        first_exercise, nodes.container("", nodes.paragraph("", HELP), classes=["sheet-help"])
    )
    for name in waiting:
        message = f"No cell tagged `exercise` defines {name}."
        logging.getLogger(__name__).warning(message, location=page)


def put_before(node: nodes.Element, new: nodes.Element) -> None:
    node.parent.insert(node.parent.index(node), new)


def storage_key(sheet: Sheet, exercise: Exercise) -> str:
    """The book's first exercise of a name is stored under that name alone."""
    first = checker.find(exercise.name) is exercise
    return exercise.name if first else f"{sheet.name}.{exercise.name}"


def outline(sheet: Sheet) -> dict[str, Any]:
    listed = [{"name": each.name, "key": storage_key(sheet, each)} for each in sheet.exercises]
    return {"name": sheet.name, "points": sheet.points, "exercises": listed}


def whole(sheet: Sheet, notebook: str) -> dict[str, Any]:
    """The outline, with the hints, the pictures and the blank notebook."""
    data = outline(sheet) | {"notebook": json.loads(notebook)}
    data["pictures"] = [
        pictures.outline("".join(cell["source"]))
        for cell in data["notebook"]["cells"]
        if "picture" in cell["metadata"].get("tags", [])
    ]
    for listed, exercise in zip(data["exercises"], sheet.exercises, strict=True):
        listed["hints"] = exercise.hints
        if exercise.section:
            lesson, heading = exercise.section
            href = f"../lessons/{lesson}.html#{nodes.make_id(heading)}"
            listed["reading"] = {"text": wording.reading(exercise.section), "href": href}
    return data


class SheetTable(SphinxDirective):
    """Every sheet, with its exercises and points."""

    def run(self) -> list[nodes.Node]:
        rows = []
        sheets = [checker.sheet(name) for name in checker.sheet_names()]
        for sheet in sheets:
            page = Path(self.env.srcdir, "exercises", f"{sheet.name}.md")
            self.env.note_dependency(str(page))
            title = page.read_text("utf-8").partition("# ")[2].splitlines()[0]
            names = ", ".join(exercise.name for exercise in sheet.exercises)
            link = f'<a href="{sheet.name}.html">{escape(title)}</a>'
            if self.config.course.leaves_out(f"exercises/{sheet.name}"):
                link += ' <span class="left-out">not examined</span>'
            rows.append((sheet.name, f"{link}<br><small>{names}</small>", sheet.points))
        rows.append(("", "<strong>All sheets</strong>", sum(sheet.points for sheet in sheets)))
        row = '<tr><td>{1}</td><td class="points" data-sheet="{0}">{2}</td></tr>'
        body = "".join(row.format(*cells) for cells in rows)
        head = "<thead><tr><th>Sheet</th><th>Points</th></tr></thead>"
        table = f'<table class="table sheet-table">{head}<tbody>{body}</tbody></table>'
        return [nodes.raw("", table, format="html")]


def add_script(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    root, data = Path(app.srcdir), object()
    if page == FRONT_PAGE:
        data = [outline(checker.sheet(name)) for name in checker.sheet_names()]
    elif sheet := sheet_of(page):
        data = whole(sheet, notebooks.export(page, notebooks.repository(root)))
        add_stylesheet(app)
    else:
        return
    if fetch(root).numpy_wheel:
        text = json.dumps(data).replace("<", "\\u003c")
        app.add_js_file(None, body=text, type="application/json", id="sheet-outline")
        app.add_js_file("editor/sheets.js", loading_method="defer")


def install_runtime(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        runtime.install(Path(app.srcdir), Path(app.outdir, "_static", "editor"))


def setup(app: Sphinx) -> None:
    app.add_node(answer, html=(open_answer, close_answer))
    app.add_directive("sheet-table", SheetTable)
    app.connect("doctree-resolved", mark_up)
    app.connect("html-page-context", add_script)
    app.connect("build-finished", install_runtime)
