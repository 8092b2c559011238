"""The walkthrough's pages: their tasks, their language, and the script that marks and remembers."""

import json
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from ..libraries import fetch
from .language import LANGUAGES, language_of

FRONT_PAGES = {f"walkthrough/{language}/index" for language in LANGUAGES}


def add_outline(app: Sphinx) -> None:
    """Give the page that is being written each stop's name, titles, tasks and problems."""
    stops = []
    for page in sorted(app.env.found_docs):
        if page.startswith("walkthrough/en/") and (name := Path(page).name)[0].isdigit():
            titles = {
                each: app.env.titles[f"walkthrough/{each}/{name}"].astext() for each in LANGUAGES
            }
            found = app.env.metadata[page]
            tasks, (problem,) = found["tasks"], found["problems"]
            source = Path(app.env.doc2path(page)).read_text(encoding="utf-8")
            linked = re.findall(r"problems/[\w-]+\.md#([\w-]+)", source)
            stop = dict(name=name, titles=titles, tasks=tasks, problem=problem, more=linked)
            stops.append(stop | {"isLeftOut": app.config.course.leaves_out(page)})
    text = json.dumps(stops).replace("<", "\\u003c")
    app.add_js_file(None, body=text, type="application/json", id="stops-outline")


def add_script(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if language_of(page) and fetch(Path(app.srcdir)).numpy_wheel:
        if page in FRONT_PAGES:
            add_outline(app)
        app.add_js_file("editor/walkthrough.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    for part in ("tasks", "language"):
        app.setup_extension(f"{__name__}.{part}")
    app.connect("html-page-context", add_script)
    # Write these pages in every build, because they depend on every stop.
    app.connect("env-updated", lambda app, env: FRONT_PAGES & env.found_docs)
