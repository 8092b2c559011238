"""Join the site's pages into one document, whose links all stay inside it."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import yaml
from bs4 import BeautifulSoup, Tag

from linclass_course.problems.kit.writing import Say

from ..walkthrough.language import language_of
from .answers import take_answers

# These pages hold nothing for paper.
SKIPPED = {"revision/progress", "walkthrough/it/figures", "walkthrough/en/figures"}
FURNITURE = (
    ".language-switch, .task form, .stops, "
    ".headerlink, .notebook-links, .toctree-wrapper, details.hide, .cell-note, .pdf-link, "
    ".katex-mathml, .formula > .visually-hidden, "  # What a screen reader gets, a second time.
    ".viewcode-link, .sheet-help, section#your-score, .tag_check, script, "
    ".sd-container-fluid, .linclass-problem :is(.answer-buttons, .answer-note), "
    "section:has(> .tag_picture)"  # Only a student's own code can draw it.
)
BOOK_NOTE = (
    "<p>Answers to quizzes, self-tests and problems are at the back, by number. Each "
    "problem appears with one set of numbers, in English, and each live figure as a still "
    "picture. The walkthrough has PDFs of its own.</p>"
    "<p>Wherever the text says to press, drag or type, you need the book's site. "
    "It also marks the sheets of code, gives new numbers, and keeps My progress.</p>"
)
WALKTHROUGH_NOTE = (
    "<p>The answers are at the back, by number. On paper the figures do not move: at each goal, "
    "predict what would happen, and then read the answer.</p>",
    "<p>Le risposte sono in fondo, in ordine di numero. Su carta le figure non si muovono: "
    "a ogni obiettivo, prevedi che cosa succederebbe e poi leggi la risposta.</p>",
)


@dataclass(frozen=True)
class Heading:
    """An entry of the contents or the bookmarks. `anchor` is an id in the document."""

    title: str
    anchor: str
    under: Sequence["Heading"] = field(default_factory=list)


@dataclass(frozen=True)
class Book:
    title: str
    note: str  # For the title page, as HTML.
    say: Say
    site: Path
    stylesheets: list[str]
    body: str
    outline: list[Heading]  # Parts, their chapters, and the chapters' sections.


def parts(root: Path, front: str = "index") -> dict[str, list[str]]:
    """The pages of each part of the PDF with this front page, in the order of the site's menu."""

    def pages(entries: list[dict[str, Any]]) -> Iterator[str]:
        for entry in entries:
            for path in sorted(root.glob(f"{entry.get('file') or entry['glob']}.md")):
                yield path.relative_to(root).with_suffix("").as_posix()
            yield from pages(entry.get("sections", []))

    toc = yaml.safe_load((root / "_toc.yml").read_text(encoding="utf-8"))
    language = language_of(front)
    found = {"Introduction": [toc["root"]]} | {
        part["caption"]: list(pages(part["chapters"])) for part in toc["parts"]
    }
    kept = {
        caption: [page for page in listed if language_of(page) == language and page not in SKIPPED]
        for caption, listed in found.items()
    }
    stops = Say(language or "en")("The stops", "Le tappe")
    return {stops if language else caption: listed for caption, listed in kept.items() if listed}


def assemble(site: Path, parts: Mapping[str, Sequence[str]]) -> Book:
    included = [page for pages in parts.values() for page in pages]
    say = Say(language_of(included[0]) or "en")
    chapters, back, outline, answered = [], [], [], []
    stylesheets: dict[str, None] = {}  # In order, and each once.
    count = 0
    for caption, pages in parts.items():
        headings = []
        for page in pages:
            soup = BeautifulSoup((site / f"{page}.html").read_bytes(), "html.parser")
            for link in soup.select("link[rel=stylesheet]"):
                stylesheets[_file(site, page, str(link["href"]))] = None
            article, name = _article(soup, site, page, included), anchor(page)
            title = _text(article.select("h1")[0])
            sections = [Heading(_text(h), _id_of(h)) for h in article.select("section > h2")]
            headings.append(Heading(title, name, sections))
            if answers := take_answers(article, name, count + 1, say):
                count += len(answers)
                answered.append(Heading(title, f"{name}--answers"))
                back += [f'<h2 id="{name}--answers">{escape(title)}</h2>', *map(str, answers)]
            chapters.append(
                f'<div class="pdf-chapter" id="{name}">{article.decode_contents()}</div>'
            )
        outline.append(Heading(caption, headings[0].anchor, headings))
    title = say("Answers", "Risposte")
    outline.append(Heading(title, "answers", answered))
    chapters.append(f'<div class="pdf-chapter" id="answers"><h1>{title}</h1>{"".join(back)}</div>')
    if language_of(included[0]):
        title, note = outline[0].under[0].title, say(*WALKTHROUGH_NOTE)
    else:
        title, note = _text(soup.select(".logo__title")[0]), BOOK_NOTE  # The site's name.
    return Book(title, note, say, site, list(stylesheets), "".join(chapters), outline)


def anchor(page: str, fragment: str = "") -> str:
    return "--".join(filter(None, [page.replace("/", "-"), fragment]))


def _article(soup: BeautifulSoup, site: Path, page: str, included: Sequence[str]) -> Tag:
    """A page's text, with ids that no other page has."""
    article = soup.select("article.bd-article")[0]
    for element in article.select(FURNITURE):
        element.extract()
    for element in article.select("[id]:not(svg *)"):
        element["id"] = anchor(page, str(element["id"]))
    for image in article.select("img:not([src^='data:'])"):
        image["src"] = _file(site, page, str(image["src"]))
    for link in article.select("a[href]"):
        address = urlsplit(str(link["href"]))
        if address.scheme:
            continue
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), address.path))
        target = path.removesuffix(".html") if address.path else page
        if target in included:
            link["href"] = f"#{anchor(target, unquote(address.fragment))}"
        else:
            link.unwrap()
    return article


def _file(site: Path, page: str, address: str) -> str:
    return ((site / page).parent / urlsplit(address).path).resolve().as_uri()


def _id_of(heading: Tag) -> str:
    return str((heading.parent or heading)["id"])


def _text(heading: Tag) -> str:
    return " ".join(heading.get_text().split())
