"""Give "My progress" the outline of the course, and add the script that keeps the record."""

import json
from pathlib import Path
from typing import Any

import jupytext
from sphinx.application import Sphinx

from linclass_course import checker, problems
from linclass_course.checker import Sheet
from linclass_course.notebooks.course import source
from linclass_course.notebooks.quizzes import quiz
from linclass_course.problems.catalogue import by_lesson

from . import walkthrough
from .libraries import fetch
from .sheets import outline

PAGE = "revision/progress"


def with_stubs(sheet: Sheet, app: Sphinx) -> dict[str, Any]:
    """A merge must tell a student's code from a stub, and name the sheet when it asks."""
    page = f"exercises/{sheet.name}"
    cells = jupytext.reads(source(page), "md:myst").cells
    stubs = [cell.source for cell in cells if "exercise" in cell.metadata.get("tags", [])]
    data = outline(sheet) | {"title": app.env.titles[page].astext()}
    for exercise, stub in zip(data["exercises"], stubs, strict=True):
        exercise["stub"] = stub
    return data


def course(app: Sphinx) -> list[dict[str, Any]]:
    """A row for each sheet, with its lesson's quiz and problems if it has a lesson."""
    rows = []
    for name in checker.sheet_names():
        is_lesson = f"lessons/{name}" in app.env.titles
        page = f"{'lessons' if is_lesson else 'exercises'}/{name}"
        title = app.env.titles[page].astext()
        listed = by_lesson().get(name, {})
        rows.append(
            {
                "name": name,
                "title": f"{int(name[:2])}. {title}" if is_lesson else title,
                "isLeftOut": app.config.course.leaves_out(page),
                "questions": len(quiz(name)) if is_lesson else 0,
                "problems": {each: problems.draw(each, 0).draft.title for each in listed},
                "sheet": with_stubs(checker.sheet(name), app),
            }
        )
    return rows


def add_script(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if page.startswith(("lessons/", PAGE)) and fetch(Path(app.srcdir)).numpy_wheel:
        if page == PAGE:
            text = json.dumps(course(app)).replace("<", "\\u003c")
            app.add_js_file(None, body=text, type="application/json", id="course-outline")
            walkthrough.add_outline(app)
        app.add_js_file("editor/practice.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", add_script)
    # Write the page in every build, because it depends on every stop, lesson and sheet.
    app.connect("env-updated", lambda app, env: {PAGE} & env.found_docs)
