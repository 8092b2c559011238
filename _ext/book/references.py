"""Pages show each other's titles and equation numbers, which Sphinx does not track."""

from typing import Any

from sphinx.application import Sphinx


def rewrite_if_renumbered(app: Sphinx, env: Any) -> list[str]:
    """Every page, if any heading, equation or statement has a new name or number."""
    headings = {page: contents.astext() for page, contents in env.tocs.items()}
    before, env.citable = getattr(env, "citable", None), (headings, dict(env.toc_fignumbers))
    return [] if env.citable == before else sorted(env.found_docs)


def setup(app: Sphinx) -> None:
    app.connect("env-get-updated", rewrite_if_renumbered, priority=900)
