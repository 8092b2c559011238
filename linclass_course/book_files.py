"""Where the book's pages and checks are."""

import re
from pathlib import Path

# A wheel carries a copy of them. In a checkout they lie beside the package.
_PACKAGE = Path(__file__).parent
BOOK = _PACKAGE / "book" if (_PACKAGE / "book").exists() else _PACKAGE.parent
PROJECT = "project"

# Every notebook says this, unless the book has an address to install from.
HOW_TO_INSTALL = (
    "> **If Python cannot find `linclass`.** This notebook needs the book's package, which is not "
    "on PyPI, and Python 3.11 or newer. Get a copy of the book's repository from your teacher, as "
    "a folder or a zip (on Colab, upload the zip). In a new cell, run "
    '`%pip install "/full/path/to/the/copy[course]"`, and then restart the kernel.'
)
HOW_TO_INSTALL_IN_ITALIAN = (
    "> **Se Python non trova `linclass`.** Questo notebook usa il pacchetto del libro, che non è "
    "su PyPI e richiede almeno Python 3.11. Chiedi al docente una copia del repository, come "
    "cartella o come zip (su Colab, carica lo zip). In una nuova cella esegui "
    '`%pip install "/percorso/completo/della/copia[course]"`, poi riavvia il kernel.'
)


def pages() -> list[str]:
    """Every page that is also a notebook, by names such as "lessons/02-hyperplanes"."""
    numbered = [
        f"{folder}/{path.stem}"
        for folder in ("lessons", "exercises", "problems", "walkthrough/it", "walkthrough/en")
        for path in sorted((BOOK / folder).glob("[0-9A][0-9]-*.md"))
    ]
    return [*numbered, PROJECT]


def source(page: str) -> str:
    return (BOOK / f"{page}.md").read_text(encoding="utf-8-sig")


def lessons_of(page: str) -> list[int]:
    """The lessons that one of `pages` goes with."""
    if page == PROJECT:
        return [16]
    if not page.startswith(("walkthrough/", "exercises/A")):
        return [int(Path(page).name[:2])]
    cited = [int(number) for number in re.findall(r"/lessons/(\d\d)", source(page))]
    # A stop ends by citing its lesson, and an assignment begins with its first and its last.
    return cited[-1:] if page.startswith("walkthrough/") else list(range(cited[0], cited[1] + 1))
