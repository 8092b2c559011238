"""Where the book's pages and checks are."""

from pathlib import Path

# A wheel carries a copy of them. In a checkout they lie beside the package.
_PACKAGE = Path(__file__).parent
BOOK = _PACKAGE / "book" if (_PACKAGE / "book").exists() else _PACKAGE.parent
