"""Turn each cell tagged `problem` into a section with the problem's first variant and its form."""

import json
import re
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from linclass_course.book_files import BOOK
from linclass_course.browser.problems import views
from linclass_course.problems.catalogue import FOLDER, by_lesson, definitions
from linclass_course.problems.forms.saving import FIRST_SEED

from .libraries import fetch
from .walkthrough.language import language_of


def section(name: str, language: str) -> nodes.section:
    """It carries both languages, so that changing between them needs no Python."""
    first = views(name, FIRST_SEED)
    html = (
        f'<div class="linclass-problem" data-name="{name}"'
        f' data-first="{escape(json.dumps(first))}">{first[language]["html"]}</div>'
    )
    title = nodes.title("", first[language]["title"])
    return nodes.section("", title, nodes.raw("", html, format="html"), ids=[name])


def replace_cells(app: Sphinx, tree: nodes.document) -> None:
    page = app.env.docname
    for cell in list(tree.findall(nodes.container)):
        if "tag_problem" in cell["classes"]:
            (name,) = re.findall(r'practise\("([\w-]+)"', cell.astext())
            cell.parent.replace(cell, made := section(name, language_of(page) or "en"))
            app.env.metadata[page].setdefault("problems", []).append(name)
            # MyST looks here for the target of a link such as 11-dual.md#kkt-check.
            targets = app.env.metadata[page].setdefault("myst_slugs", {})
            targets[name] = (cell.line, name, made[0].astext())
            lesson = next(lesson for lesson, names in by_lesson().items() if name in names)
            for path in (FOLDER / lesson).glob("*.py"):
                app.env.note_dependency(str(path))
            app.env.note_dependency(views.__code__.co_filename)
            # Without npm, Sphinx adds MathJax, but only to pages on which it has seen a formula.
            app.env.get_domain("math").data["has_equations"][page] = True


def unlisted(book: Path) -> Iterator[str]:
    """What lies among the book's problems, and is neither on a page nor imported by one that is."""
    for path in sorted((book / "exercises" / "problems").rglob("*.py")):
        page = book / "problems" / f"{path.parent.name}.md"
        if page.exists() and path.name[0].isdigit():
            text = page.read_text(encoding="utf-8")
            names = [name for name in definitions(path) if f'practise("{name}"' not in text]
            yield from (f"The problem {name}, in {path}," for name in names)
            continue
        sources = (each.read_text(encoding="utf-8") for each in path.parent.glob("[0-9]*.py"))
        if not any(f"from {path.stem} import" in source for source in sources):
            yield str(path)


def refuse_private_problems(app: Sphinx) -> None:
    """The site and the wheel carry every file of problems, so each must be meant for a page."""
    for what in unlisted(BOOK):
        sys.exit(  # Jupyter Book would bury any other exception in a traceback.
            f"{what} is on no page, but the site would publish it with its answers. If it is "
            "private, move it out of the repository, as docs/exams.md says. If not, "
            "docs/contributing.md says how to add a problem."
        )


def add_script(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    has_problems = re.search('class="(linclass-problem|practise-now)', context.get("body", ""))
    if has_problems and fetch(Path(app.srcdir)).numpy_wheel:
        app.add_js_file("editor/problems.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", refuse_private_problems)
    app.connect("html-page-context", add_script)
    app.connect("doctree-read", replace_cells, priority=400)  # Before the contents are listed.
