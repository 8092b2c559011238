"""Each student's total over the parts of a term."""

from collections import Counter
from dataclasses import dataclass

from ..storage.spreadsheets import Cell
from ..storage.tables import figure
from .entries import Entry
from .joining import Unjoined, join
from .parts import Part
from .unknown_ids import check_ids

SETTLING = (
    "To settle this, give each sheet a roster in which every student keeps one name and one id, "
    "such as an email address: `linclass export DIR --roster FILE`. If DIR has only gradebook.csv, "
    "add a column “email” to it."
)


@dataclass(frozen=True)
class Rule:
    """How the parts make a total. With no `scale`, their points are added."""

    weights: dict[Part, float]
    best: int | None
    scale: float | None

    def total(self, entries: list[Entry]) -> tuple[float | None, str]:
        """A missing sheet counts as 0. An excused or a dropped one is left out, with its weight."""
        own = {part: entry for part in self.weights if (entry := part.counting(entries))}
        if absent := [p.name for p in self.weights if not p.is_sheet and p not in own]:
            return None, f"did not sit {', '.join(absent)}"
        earned = dict.fromkeys(self.weights, 0.0)
        for part, entry in own.items():
            earned[part] = (entry.total or 0) / (part.points[entry.path] / self.weights[part])
        due = [part for part in self.weights if part not in own or own[part].status != "excused"]
        if not due:
            return None, "excused"
        if self.best:
            sheets = sorted((p for p in due if p.is_sheet), key=earned.__getitem__, reverse=True)
            due = sheets[: self.best] + [part for part in due if not part.is_sheet]
        statuses = {entry.status for entry in entries}
        status = next((each for each in ("needs review", "marked") if each in statuses), "missing")
        total = sum(earned[part] for part in due)
        if self.scale:
            total = self.scale * total / sum(self.weights[part] for part in due)
        return total, status

    def in_words(self) -> list[str]:
        scaled = f"out of {figure(self.scale)}" if self.scale else "the sum of the points"
        lines = [f"The total is {scaled}. Its parts:"]
        for part, weight in self.weights.items():
            paths = ", ".join(map(str, part.points))
            sittings = "the latest that each student sat of " if part.sources[1:] else ""
            lines.append(f"  {part.name}, with weight {weight:g}: {sittings}{paths}")
        return lines


def tabulate(rule: Rule) -> tuple[list[list[Cell]], list[str]]:
    """The table of totals, and what the teacher should know of it."""
    sources = [source for part in rule.weights for source in part.sources]
    students, unjoined = join([entry for each in sources for entry in each.entries])
    unclear = ["These cannot be joined for sure, so they have no total:", *map(_told, unjoined)]
    if any(entry.row for each in unjoined for entry in each.entries):
        unclear.append("First check the id and the name in each row that is named above.")
    if not students:
        raise ValueError("\n".join([*unclear, SETTLING]))
    apart = [[entry] for each in unjoined for entry in each.entries]
    unknown, maybe_meant, on_ids = check_ids(students, apart, sources)
    namesakes = Counter(map(_name, students + apart))
    rows: list[list[Cell]] = []
    for entries in students + apart:
        name, lasting = _name(entries), _shown_id(entries)
        student = f"{name} ({lasting})" if namesakes[name] > 1 and lasting else name
        total, status = rule.total(entries)
        if entries in apart or entries in unknown:
            total, status = None, "needs review"
        elif entries in maybe_meant:
            status = "needs review"
        cells = (cell for part in rule.weights for cell in _cells(part, part.counting(entries)))
        rows.append([student, lasting, *cells, total, status])
    rows.sort(key=lambda row: str(row[0]).casefold())

    notes = [*unclear, SETTLING] if unjoined else []
    notes += on_ids
    for status, meaning in [("needs review", "Not final"), ("excused", "Out of fewer sheets")]:
        if names := [_name(each) for each in students if any(e.status == status for e in each)]:
            notes.append(f"{meaning}, because a sheet says “{status}”: {'; '.join(names)}.")
    absent = Counter(str(row[-1]) for row in rows if str(row[-1]).startswith("did not sit"))
    notes += [f"No final mark for {count} who {status}." for status, count in absent.items()]
    notes += [note for each in sources for note in each.notes]
    titles = (title for part in rule.weights for title in _titles(part))
    return [["student", "id", *titles, "total", "status"], *rows], notes


def _titles(part: Part) -> list[str]:
    if not part.sources[1:]:
        return [part.name]
    return [part.name, f"{part.name} out of", f"{part.name} sitting"]


def _cells(part: Part, entry: Entry | None) -> list[Cell]:
    """Under those titles."""
    if not entry:
        return [None] * len(_titles(part))
    if not part.sources[1:]:
        return ["EX" if entry.status == "excused" else entry.total]
    return [entry.total, part.points[entry.path], str(entry.path)]


def _told(unjoined: Unjoined) -> str:
    seen = (f"{_name([e])} ({_shown_id([e]) or 'no id'}) in {e.place}" for e in unjoined.entries)
    return f"  {unjoined.why.capitalize()}: {'; '.join(seen)}."


def _name(entries: list[Entry]) -> str:
    return next((entry.name for entry in entries if entry.name), entries[0].label)


def _shown_id(entries: list[Entry]) -> str:
    found = [key.partition(":") for entry in entries for key in entry.keys]
    preferred = sorted(found, key=lambda key: ("email", "canvas", "number").index(key[0]))
    return preferred[0][2] if preferred else ""
