"""The book's Sphinx extension. Each module adds one thing to the site."""

from typing import Any

from sphinx.application import Sphinx

PARTS = (
    "course",
    "libraries",
    "execution",
    "references",
    "theme",
    "maths",
    "quizzes",
    "live_figures",
    "downloads",
    "sheets",
    "lesson_cells",
    "problems",
    "walkthrough",
    "progress",
    "signatures",
    "search",
    "pdf",
)


def setup(app: Sphinx) -> dict[str, Any]:
    for part in PARTS:
        app.setup_extension(f"{__name__}.{part}")
    return {"parallel_read_safe": False}
