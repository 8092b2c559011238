"""The workbook in which a teacher types an exam's marks. `mark_tables` reads it."""

import datetime
import io
from collections.abc import Sequence
from pathlib import Path

import xlsxwriter
from xlsxwriter.utility import xl_range

from ..storage import tables

FILE = "marks.xlsx"
FORMAT, VERSION = "linclass marks, version", 1
ADVICE = (
    "Type each student's ID number or email, and a mark for every question, with 0 for no answer.",
    "Leave the marks empty for an unused copy, and for a student who was absent or withdrew.",
)
COPY, SAME_FOR_ALL = "copy", ("out of", "part", "date")


def blank(
    codes: Sequence[str], points: Sequence[float], part: str, date: datetime.date | None
) -> bytes:
    """A row for each copy. `points` are those of each question."""
    questions = [f"Q{k} (max {most:g})" for k, most in enumerate(points, 1)]
    header = [COPY, "id", "name", *questions, "total", *SAME_FOR_ALL]
    above = [f"{FORMAT} {VERSION}", *ADVICE]
    top, bottom = len(above) + 1, len(above) + len(codes)
    left, total = header.index(questions[0]), header.index("total")
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        page = book.add_worksheet("marks")
        lined = {"border": 1, "border_color": "#BBBBBB"}
        shaded = lined | {"bg_color": "#EEEEEE", "align": "center"}
        text, mark = book.add_format(lined | {"num_format": "@"}), book.add_format(lined)
        given, day = book.add_format(shaded), book.add_format(shaded | {"num_format": "yyyy-mm-dd"})
        page.write_column(0, 0, above)
        page.write_row(top - 1, 0, header, book.add_format(shaded | {"bold": True}))
        for r, code in enumerate(codes, top):
            page.write_string(r, 0, code, given)
            page.write_row(r, 1, [None, None], text)
            page.write_row(r, left, [None] * len(points), mark)
            marks = xl_range(r, left, r, total - 1)
            formula = f'=IF(COUNT({marks})={len(points)},SUM({marks}),"")'
            page.write_formula(r, total, formula, given, "")
            page.write_number(r, total + 1, sum(points), given)
            page.write_string(r, total + 2, part, given)
            page.write(r, total + 3, date, day)
        for c, most in enumerate(points, left):
            rule = {"validate": "decimal", "criteria": "between", "minimum": 0, "maximum": most}
            refusal = {"error_message": f"Type a mark from 0 to {most:g}."}
            page.data_validation(top, c, bottom, c, rule | refusal)
        twice = {"type": "duplicate", "format": book.add_format({"bg_color": "#FFC7CE"})}
        page.conditional_format(top, 1, bottom, 1, twice)
        page.ignore_errors({"number_stored_as_text": xl_range(top, 1, bottom, 1)})
        page.set_column(0, len(header) - 1, 13)
        page.set_column(1, 2, 26)
        page.freeze_panes(top, left)
        page.set_selection(top, 1, top, 1)
        page.set_landscape()
        page.fit_to_pages(1, 0)
        page.repeat_rows(top - 1)
    return content.getvalue()


def is_filled_in(path: Path) -> bool:
    """Whether replacing this file could lose what the teacher typed."""
    try:
        header, *rows = tables.read(path, tables.has_columns([COPY], ["total"]), COPY).values()
    except FileNotFoundError:
        return False
    except (OSError, ValueError):
        return True
    return any(
        text.strip() and not text.startswith("=IF(COUNT(")
        for row in rows
        for title, text in zip(header, row, strict=True)
        if title not in (COPY, *SAME_FOR_ALL)
    )
