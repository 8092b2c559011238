"""The parts of a final mark: each sheet, and each exam with its sittings. And their weights."""

import datetime
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...plurals import counted
from .entries import Entry, Source


@dataclass(frozen=True, eq=False)
class Part:
    name: str
    sources: list[Source]

    @property
    def is_sheet(self) -> bool:
        return self.sources[0].is_sheet

    @property
    def points(self) -> dict[Path, float]:
        """What each source is out of, by its path."""
        return {source.path: source.points for source in self.sources}

    def counting(self, entries: list[Entry]) -> Entry | None:
        """Of one student's entries, that for this sheet, or the latest sitting that they sat."""
        own = [e for e in entries if e.path in self.points]
        sat = [e for e in own if self.is_sheet or e.total is not None]
        if len(sat) < 2:
            return sat[0] if sat else None
        *_, earlier, latest = sorted(sat, key=_day)
        if _day(earlier) == _day(latest):
            raise ValueError(
                f"{latest.label} sat {self.name} twice on {_day(latest)}: {earlier.place}, and "
                f"{latest.place}. The later sitting counts, so correct the column “date” of one."
            )
        return latest


def parts_of(sources: list[Source]) -> list[Part]:
    """In the order in which each is first given."""
    parts: dict[str, Part] = {}
    for source in sources:
        part = parts.setdefault(source.part.lower(), Part(source.part, []))
        for other in part.sources:
            if source.is_sheet and other.is_sheet:
                raise ValueError(f"Sheet {part.name} is given twice.")
            if source.path.samefile(other.path):
                raise ValueError(f"{source.path} is given twice.")
            if not (source.is_sitting and other.is_sitting):
                raise ValueError(
                    f"{other.path} and {source.path} would both be called {part.name}. Give each "
                    "table a column “part”, with the same word only for sittings of one exam."
                )
        part.sources.append(source)
    return list(parts.values())


def weights_of(
    parts: list[Part], given: list[float] | None, best: int | None, scale: float | None
) -> dict[Part, float]:
    """Unless they are given, a part weighs as much as it has points."""
    sheets = [part for part in parts if part.is_sheet]
    names = ", ".join(part.name for part in parts)
    if best and best > len(sheets):
        raise ValueError(f"--best {best} needs at least {best} sheets, and has {len(sheets)}.")
    if given and len(given) != len(parts):
        wanted = counted(len(parts), "number")
        raise ValueError(f"--weights needs {wanted}, and has {len(given)}. The parts are: {names}.")
    weights = dict(zip(parts, given or [part.sources[0].points for part in parts], strict=True))
    for part in parts:
        if len({*part.points.values()}) > 1 and not (given or (scale and len(parts) == 1)):
            raise ValueError(
                f"The sittings of {part.name} differ in “out of”, so give --weights. "
                f"The parts are: {names}."
            )
    # The choice of the best sheets must not change how much they weigh together.
    if best and scale and sheets == parts and not given:
        return dict.fromkeys(parts, 1)
    if best and len({weights[sheet] for sheet in sheets}) > 1:
        if given:
            raise ValueError("--best needs the same weight for every sheet.")
        needed = "--scale" if sheets == parts else "--weights"
        raise ValueError(f"The sheets are worth different points, so --best needs {needed} too.")
    return weights


def _day(entry: Entry) -> datetime.date:
    """15/06/2027 is one day wherever it was typed, but 03/06/2027 is not."""
    days, text = set(), re.sub(r"[./]", "-", re.split("[ T]", entry.date)[0])
    for form in ("%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y"):
        with suppress(ValueError):
            days.add(datetime.datetime.strptime(text, form).date())
    if len(days) != 1:
        instead = f", in place of “{entry.date}”" if entry.date else ""
        raise ValueError(
            f"{entry.place}: {entry.label} sat more than once, and the latest sitting counts. "
            f"Type this one's date in a column “date”, in the form 2027-06-15{instead}."
        )
    return days.pop()
