"""Make the site follow course.toml: its name, its sidebar, and what is not examined."""

import re
import shutil
import sys
from pathlib import Path
from typing import Any

from docutils import nodes
from markupsafe import escape
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx_external_toc.api import Document, FileItem, TocTree

from linclass_course import course_file, notebooks
from linclass_course.problems.kit.writing import Say

from ..walkthrough.language import language_of
from . import notices

FOLDER = "pages"  # The teacher's own. The book never has one, so no merge can clash with it.


def load(app: Sphinx, config: Config) -> None:
    root = Path(app.srcdir)
    try:
        config.course = course_file.read(root)
        notebooks.repository(root)
        for page in config.course.pages:
            check_page(root, page)
    except ValueError as error:
        sys.exit(str(error))  # Jupyter Book would bury any other exception in a traceback.


def check_page(root: Path, page: str) -> None:
    place = f"{root / 'course.toml'}, pages"
    found = sorted(path.relative_to(root).as_posix() for path in (root / FOLDER).rglob("*.md"))
    if page not in found:
        choice = f"Choose from {', '.join(found)}." if found else "It has none."
        raise ValueError(f"{place}: {page!r} is not a .md file in the folder {FOLDER}. {choice}")
    if not re.fullmatch(r"[\w/. -]+", page):  # The theme writes the name into a script.
        raise ValueError(f"{place}: rename {page}, with only letters, digits, spaces and hyphens.")
    try:
        (root / page).read_text(encoding="utf-8")
    except UnicodeDecodeError:
        raise ValueError(f"{place}: {page} is not UTF-8. Save it as UTF-8.") from None


def arrange_sidebar(app: Sphinx, config: Config) -> None:
    """The teacher's pages come first, and then the walkthrough in their language."""
    course, site_map = config.course, config.external_site_map
    for part in site_map.root.subtrees if course.language else []:
        part.items.sort(key=lambda page: language_of(page) != course.language)
    if names := [page.removesuffix(".md") for page in course.pages]:
        site_map.update({name: Document(name) for name in names})
        caption = Say(course.language or "en")("This course", "Il corso")
        part = TocTree([FileItem(name) for name in names], caption=caption, titlesonly=True)
        site_map.root.subtrees.insert(0, part)
        config.exclude_patterns = [x for x in config.exclude_patterns if x not in course.pages]


def clear_pages(app: Sphinx) -> None:
    """Sphinx would leave a withdrawn page, and its files, on the site. It restores the others."""
    for folder in (FOLDER, f"_sources/{FOLDER}", "_downloads"):
        shutil.rmtree(Path(app.outdir, folder), ignore_errors=True)


def add_notices(app: Sphinx, page: str, source: list[str]) -> None:
    if page == "index":
        source[0] = notices.front_page(source[0], app.config.course)
    elif page == "revision/progress":
        due = notices.due(app.config.course, Say("en"))
        source[0] = source[0].replace(notices.PLACE, due)


def mark_if_left_out(app: Sphinx, tree: nodes.document) -> None:
    """On the page, and wherever the contents list it."""
    page = app.env.docname
    if app.config.course.leaves_out(page):
        say = Say(language_of(page) or "en")
        words = say("Not examined in this course.", "Non è in programma d’esame.")
        next(tree.findall(nodes.section)).insert(
            1, nodes.paragraph("", words, classes=["left-out"])
        )
        label = nodes.inline("", say("not examined", "non in programma"), classes=["left-out"])
        next(app.env.tocs[page].findall(nodes.reference)).extend([nodes.Text(" "), label])


def name_site(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """The theme writes these into the page as they are, so they are escaped here."""
    course = app.config.course
    if course.title:
        context["docstitle"], context["root_title"] = escape(course.title), "Home"
        if page == "index":
            context["title"], context["pagetitle"] = "Home", escape(course.title)
    if course.lecturer:
        context["author"] = escape(course.lecturer)
    if course.language:
        meta = f'<meta name="course-language" content="{course.language}">'
        context["metatags"] = context.get("metatags", "") + meta


def setup(app: Sphinx) -> None:
    app.add_config_value("course", None, "env")  # After a change, Sphinx reads every page again.
    app.connect("config-inited", load, priority=100)
    app.connect("config-inited", arrange_sidebar, priority=950)  # Once _toc.yml has been read.
    app.connect("builder-inited", clear_pages)
    app.connect("source-read", add_notices)
    app.connect("doctree-read", mark_if_left_out, priority=600)  # Once the contents are listed.
    app.connect("html-page-context", name_site, priority=850)
