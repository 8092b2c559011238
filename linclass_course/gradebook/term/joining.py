"""Which results, in different sources, are one student's. Both the ids and the names must agree."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations

from ..names import same_name, spellings, words
from .entries import Entry


@dataclass(frozen=True)
class Unjoined:
    entries: list[Entry]
    why: str


def join(entries: list[Entry]) -> tuple[list[list[Entry]], list[Unjoined]]:
    """Each student's entries, and those that cannot be joined for sure."""

    def ties(entry: Entry) -> Iterable[str]:
        if entry.row:  # A table is no roster, so a name in it may be a namesake's.
            return entry.keys
        return [*entry.keys, *spellings(entry.name), *spellings(entry.label or entry.name)]

    students, unjoined = [], []
    for related in _groups(entries, ties):
        people = _groups([entry for entry in related if entry.keys], lambda entry: entry.keys)
        keyless = [entry for entry in related if not entry.keys]
        if why := _doubt(people, keyless):
            unjoined.append(Unjoined(related, why))
        elif len(people) > 1:  # Namesakes, told apart by their ids.
            students += [sorted(each, key=lambda entry: entry.row) for each in people]
        else:
            students.append(sorted(related, key=lambda entry: (entry.row, not entry.keys)))
    return students, unjoined


def _doubt(people: list[list[Entry]], keyless: list[Entry]) -> str:
    """These share names or ids. `people` are those with ids, grouped by them."""
    if any(not _names_agree(a, b) for each in people for a, b in combinations(each, 2)):
        return "one id has different names"
    if any(map(_has_a_sheet_twice, people)):
        return "one id has two results on a sheet"
    if not all(_has_a_sheet_twice(a + b) for a, b in combinations(people, 2)):
        return "one name has different ids"
    everyone = [entry for each in people for entry in each] + keyless
    if not keyless or len(everyone) == 1:
        return ""
    if _has_a_sheet_twice(everyone):
        return "several students have this name, and a sheet has no ids"
    labels = {entry.label.casefold() for entry in everyone}
    if any(entry.listed for entry in everyone) or (len(labels) == 1 and all(labels)):
        return ""
    return "no roster shows that only one student has this name"


def _names_agree(a: Entry, b: Entry) -> bool:
    """In a table a part of the name will do, or none: “M. Rossi” is Marco Rossi."""
    fewer, more = sorted(({w for w in words(e.name) if len(w) > 1} for e in (a, b)), key=len)
    return same_name(a.name, b.name) or (bool(a.row or b.row) and fewer <= more)


def _has_a_sheet_twice(entries: list[Entry]) -> bool:
    """Then they are the results of more than one student."""
    return len({entry.path for entry in entries}) < len(entries)


def _groups(entries: list[Entry], ties: Callable[[Entry], Iterable[str]]) -> list[list[Entry]]:
    """Entries that share a tie are in one group, in their given order."""
    leader = {entry: entry for entry in entries}

    def leader_of(entry: Entry) -> Entry:
        while leader[entry] is not entry:
            entry = leader[entry]
        return entry

    first: dict[str, Entry] = {}
    for entry in entries:
        for tie in ties(entry):
            leader[leader_of(entry)] = leader_of(first.setdefault(tie, entry))
    groups: dict[Entry, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(leader_of(entry), []).append(entry)
    return list(groups.values())
