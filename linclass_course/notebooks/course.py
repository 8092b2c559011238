"""Write each of the book's pages as a notebook."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import jupytext
import nbformat
import yaml

from .. import course_file
from ..book_files import BOOK, HOW_TO_INSTALL, HOW_TO_INSTALL_IN_ITALIAN, lessons_of, pages, source
from ..checker.definition.catalogue import in_words
from . import folds
from .plain import citations, number, plain_markdown

INSTALL = """\
# On Colab, or wherever linclass is missing, this installs it.
import importlib.util

if importlib.util.find_spec("linclass") is None:
    %pip install --quiet "linclass[course] @ git+https://github.com/{}"\
"""

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def repository(book: Path = BOOK) -> str | None:
    """The "owner/name" of the repository's address, or None if it has none."""
    url, place = course_file.read(book).repository, "repository in course.toml"
    if not url:
        settings = yaml.safe_load((book / "_config.yml").read_bytes())
        url = (settings.get("repository") or {}).get("url", "")
        place = "repository.url in _config.yml"
    if not url:
        return None
    match = re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+?)(\.git)?/?", url.strip())
    if match is None:
        raise ValueError(
            f"{place} is {url!r}. "
            "Colab and Binder need it in the form https://github.com/OWNER/NAME."
        )
    return match[1]


def export(page: str, install_from: str | None = None) -> str:
    """The text of a page's .ipynb. It installs linclass from a repository, or else says how to."""
    cells, language = [], "it" if page.startswith("walkthrough/it/") else "en"
    for cell in jupytext.reads(source(page), "md:myst").cells:
        if cell.cell_type == "markdown":
            cells += [_text_cell(*piece, language) for piece in folds.pieces(cell.source)]
            continue
        tags = cell.metadata.get("tags", [])
        cell.metadata = {"tags": tags} if tags else {}
        if {"hide-input", "remove-input"} & set(tags) and not page.startswith("walkthrough/"):
            fold(cell, "Drawing code" if "hide-input" in tags else "Code that shows the source")
        cells.append(cell)
    return finished(cells, install_from, language)


def _text_cell(myst: str, holds_answers: bool, language: str) -> nbformat.NotebookNode:
    text = plain_markdown(myst, labels())
    if not holds_answers:
        return nbformat.v4.new_markdown_cell(text)
    cell = folds.as_output(text)
    fold(cell, folds.TITLES[language])
    return cell


def fold(cell: nbformat.NotebookNode, title: str) -> None:
    """Jupyter folds a cell in one way, and Colab in another."""
    cell.metadata |= {"jupyter": {"source_hidden": True}, "cellView": "form"}
    cell.source = f"#@title {title}\n{cell.source}"


def finished(
    cells: list[nbformat.NotebookNode], install_from: str | None, language: str = "en"
) -> str:
    """The text of a notebook with these cells, of which the first holds its title."""
    if install_from:
        cells.insert(1, nbformat.v4.new_code_cell(INSTALL.format(install_from)))
    else:
        advice = HOW_TO_INSTALL_IN_ITALIAN if language == "it" else HOW_TO_INSTALL
        cells.insert(1, nbformat.v4.new_markdown_cell(advice))
    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return str(nbformat.writes(notebook)) + "\n"


def start(folder: Path, only: Iterable[str | int] | None = None) -> tuple[list[Path], list[Path]]:
    """Write the notebooks that the folder lacks. Return those written, and those left alone.

    `only` chooses lessons, with what goes with them, by number, and assignments such as "A1".
    Without it, they are those that course.toml says are examined or due.
    """
    course, install_from = course_file.read(), repository()
    wanted = [page for page in pages() if course.is_due(page) or not course.leaves_out(page)]
    written, kept = [], []
    for page in wanted if only is None else _chosen(only):
        path = Path(folder, f"{page}.ipynb")
        path.parent.mkdir(parents=True, exist_ok=True)
        text = export(page, install_from)
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
            written.append(path)
        except FileExistsError:
            kept.append(path)
    return written, kept


def _chosen(only: Iterable[str | int]) -> list[str]:
    known = set(map(_number, pages()))
    chosen = {str(each).strip().partition("-")[0].zfill(2).capitalize() for each in only}
    if unknown := chosen - known:
        kind = "assignment" if min(unknown).startswith("A") else "lesson"
        raise ValueError(f"There is no {kind} {min(unknown)}. Choose from {in_words(known)}.")
    return [page for page in pages() if _number(page) in chosen]


def _number(page: str) -> str:
    return Path(page).name[:2] if page.startswith("exercises/A") else f"{lessons_of(page)[0]:02}"


@cache
def labels() -> dict[str, str]:
    """What the text calls each equation, statement and cited work."""
    lessons = [page for page in pages() if page.startswith("lessons/")]
    works = citations((BOOK / "docs" / "references.bib").read_text(encoding="utf-8"))
    return works | {
        label: name
        for page in lessons
        for label, name in number(source(page), int(Path(page).name[:2])).items()
    }
