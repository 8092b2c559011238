"""Read a CSV file as spreadsheets save it, and write tables for spreadsheets to read."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import xlsxwriter

from .record import replacing

MAX_MB = 20

Cell = str | float | None


def read(path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> dict[int, list[str]]:
    """The header and the rows below it, by a spreadsheet's row numbers, without the empty ones."""
    if path.stat().st_size > MAX_MB * 10**6:
        raise ValueError(f"{path} is larger than {MAX_MB} MB.")
    csv.field_size_limit(MAX_MB * 10**6)
    try:
        text = unicodedata.normalize("NFC", path.read_bytes().decode("utf-8-sig"))
        tables = [_from_header(text, separator, is_header) for separator in ",;\t"]
    except (UnicodeDecodeError, csv.Error):
        raise ValueError(f"{path} is not UTF-8 text. Save it as “CSV UTF-8”.") from None
    if not any(tables):
        raise ValueError(f"{path} has no header with {wanted}.")

    rows = max(filter(None, tables), key=lambda rows: len(next(iter(rows.values()))))
    header = next(iter(rows.values()))
    width = max(k + 1 for k, title in enumerate(header) if title.strip())
    for row_number, row in rows.items():
        if any(cell.strip() for cell in row[width:]):
            raise ValueError(
                f"{path}, row {row_number}: it has more cells than the header. "
                "Put a cell that holds a comma in double quotes."
            )
    return {k: (row + [""] * width)[:width] for k, row in rows.items()}


def _from_header(
    text: str, separator: str, is_header: Callable[[list[str]], bool]
) -> dict[int, list[str]]:
    rows: dict[int, list[str]] = {}
    lines = io.StringIO(text, newline=None)
    for k, row in enumerate(csv.reader(lines, delimiter=separator), 1):
        if any(cell.strip() for cell in row) and (rows or is_header(row)):
            rows[k] = row
    return rows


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
