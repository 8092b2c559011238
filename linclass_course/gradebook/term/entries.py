"""What `totals` reads from each of its arguments."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, eq=False)
class Entry:
    """One student's result on one sheet, or at one sitting."""

    path: Path  # That of its source.
    name: str  # A table may give none.
    total: float | None
    status: str
    keys: tuple[str, ...]
    label: str  # What they called their file, or their id as a table has it.
    listed: bool = False  # On a roster, which would show a namesake.
    row: int = 0  # In a table of marks. A sheet's result has none.
    date: str = ""

    @property
    def place(self) -> str:
        return f"{self.path}, row {self.row}" if self.row else str(self.path)


@dataclass(frozen=True)
class Source:
    """A sheet's results, or a table of marks."""

    path: Path
    part: str
    points: float
    entries: list[Entry]
    notes: list[str]
    is_sheet: bool = True
    is_sitting: bool = False  # The table names its part, so others may share that.
