"""Read a CSV file as spreadsheets save it, and write tables for spreadsheets to read."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import xlsxwriter

from .record import replacing

MAX_MB = 20

Cell = str | float | None


def read(
    path: Path, is_header: Callable[[list[str]], bool], wanted: str, typed: bool = False
) -> dict[int, list[str]]:
    """The header and the rows below it, by a spreadsheet's row numbers, without the empty ones.

    In a file that is `typed` by hand, a space may come between a comma and a quote.
    """
    if path.stat().st_size > MAX_MB * 10**6:
        raise ValueError(f"{path} is larger than {MAX_MB} MB.")
    csv.field_size_limit(MAX_MB * 10**6)
    try:
        text = unicodedata.normalize("NFC", path.read_bytes().decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text. Save it as “CSV UTF-8”.") from None

    def parsed(separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
        lines = io.StringIO(text, newline=None)
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=typed, strict=strict)
        return ((k, row) for k, row in enumerate(rows, 1) if any(map(str.strip, row)))

    headers = [
        next(((len(row), k, s) for k, row in parsed(s, False) if is_header(row)), None)
        for s in ",;\t"
    ]
    if not any(headers):
        raise ValueError(f"{path} has no header with {wanted}.")
    room, first, separator = max(filter(None, headers))
    rows: dict[int, list[str]] = {}
    try:
        for k, row in parsed(separator, strict=True):
            rows[k] = row
    except csv.Error:
        place = f"{path}, row {max(rows, default=0) + 1}"
        raise ValueError(f"{place}: a double quote is not closed at the end of its cell.") from None

    rows = {k: row for k, row in rows.items() if k >= first}
    widths = {k: max(n for n, text in enumerate(row, 1) if text.strip()) for k, row in rows.items()}
    if wide := [k for k, width in widths.items() if width > room]:
        raise ValueError(
            f"{path}, row {wide[0]}: it has more cells than the header. "
            "Put a cell that holds a comma in double quotes."
        )
    width = max(widths.values())
    return {k: (row + [""] * width)[:width] for k, row in rows.items()}


def column(header: Sequence[str], *titles: str) -> int | None:
    """The position of the first of these titles, given in lower case, that the header has."""
    plain = [" ".join(title.lower().split()) for title in header]
    return next((plain.index(title) for title in titles if title in plain), None)


def cell(row: Sequence[str], position: int | None) -> str:
    return "" if position is None else " ".join(row[position].split())


def number(text: str) -> float | None:
    """With a decimal point or a decimal comma. None if it is not a number."""
    text = text.strip().replace(",", ".")
    return float(text) if re.fullmatch(r"-?(\d+\.?\d*|\.\d+)", text, re.ASCII) else None


def figure(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def unguarded(text: str) -> str:
    """Without the apostrophe that `write_csv` may have put in front."""
    return re.sub(r"^'(?=[=+@-])", "", text)


def write_csv(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    """An apostrophe keeps text from being a formula, and the byte-order mark keeps its accents."""

    def shown(value: Cell) -> str:
        if isinstance(value, str):
            return "'" * value.startswith(tuple("=+-@")) + value
        return "" if value is None else figure(value)

    write_as_is(path, ([shown(value) for value in row] for row in rows), "utf-8-sig")


def write_as_is(path: Path, rows: Iterable[Sequence[str]], encoding: str = "utf-8") -> None:
    with replacing(path) as draft, draft.open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows(rows)


def write_workbook(path: Path, rows: Sequence[Sequence[Cell]]) -> None:
    """Text stays text and numbers stay numbers, whatever the reader's language."""
    with replacing(path) as draft, xlsxwriter.Workbook(draft) as book:
        page = book.add_worksheet(path.stem)
        text = book.add_format({"num_format": "@"})
        title = book.add_format({"num_format": "@", "bold": True, "bottom": 1})
        for r, row in enumerate(rows):
            for c, value in enumerate(row):
                if isinstance(value, str) and value:
                    page.write_string(r, c, value, text if r else title)
                elif isinstance(value, int | float):
                    page.write_number(r, c, round(value, 2))
        page.freeze_panes(1, 1)
        page.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
        page.autofit(400)
