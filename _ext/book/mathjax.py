"""Serve MathJax from the site itself, so that a page makes no outside request."""

import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from .libraries import fetch

FOLDERS = ("input/tex/extensions", "output/chtml/fonts/woff-v2")


def choose_source(app: Sphinx, config: Config) -> None:
    if fetch(Path(app.srcdir)).node_modules:
        config.mathjax_path = "mathjax/tex-chtml.js"


def copy_files(app: Sphinx, error: Exception | None) -> None:
    # Not through html_static_path, because Jupyter Book loads every script there on every page.
    if error is None and (modules := fetch(Path(app.srcdir)).node_modules):
        source, target = modules / "mathjax" / "es5", Path(app.outdir) / "_static" / "mathjax"
        for folder in FOLDERS:
            shutil.copytree(source / folder, target / folder, dirs_exist_ok=True)
        shutil.copy(source / "tex-chtml.js", target)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", choose_source)
    app.connect("build-finished", copy_files)
