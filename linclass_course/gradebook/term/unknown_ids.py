"""An id in a table that matches nobody may be mistyped. Then its mark is another student's."""

from difflib import get_close_matches

from ..names import first_few, same_name
from .entries import Entry, Source

Student = list[Entry]

ALIKE = 0.75  # One wrong digit in four.
MAX_NAMED = 3
ADVICE = (
    "Correct each id. If it is right, add it to a sheet's roster: `linclass export DIR --roster "
    "FILE`. If the rosters have only emails, add a column “email” to the table."
)


def check_ids(
    students: list[Student], apart: list[Student], sources: list[Source]
) -> tuple[list[Student], list[Student], list[str]]:
    """Those whom no sheet knows, the students whose marks theirs may be, and what to say.

    `apart` could not be joined, as when an id is mistyped into a classmate's.
    """
    meant = [each for (entry,) in apart for each in _resembling(entry, students)]
    if not any(source.is_sheet for source in sources):
        once = [f"{each[0].label} ({each[0].path})" for each in students if len(each) == 1]
        note = f"No roster confirms the ids. Check those in only one table: {'; '.join(once)}."
        return [], meant, [note] if once and sources[1:] else []
    unknown = [each for each in students if all(entry.row for entry in each)]
    known = [each for each in students if each not in unknown]
    notes = []
    for entry in (entry for each in unknown for entry in each):
        likely = _resembling(entry, known)
        meant += likely
        names = first_few([each[0].name for each in likely], MAX_NAMED)
        guess = f" The mark may belong to {names}, whose total is not final."
        notes.append(f"  {entry.place}: {entry.label}." + (guess if names else ""))
    heading = "These ids are on no sheet's roster, so they get no total:"
    return unknown, meant, [heading, *notes, ADVICE] if notes else []


def _resembling(entry: Entry, students: list[Student]) -> list[Student]:
    """Those who may have earned this mark, having no row in its table. The likeliest first."""
    if not entry.row or entry.total is None:
        return []
    students = [each for each in students if all(e.path != entry.path for e in each)]
    found = [each for each in students if entry.name and same_name(entry.name, each[0].name)]
    by_id = {_own_part(key): each for each in students for e in each for key in e.keys}
    for key in entry.keys:
        close = get_close_matches(_own_part(key), by_id, len(by_id) or 1, ALIKE)
        found += [by_id[each] for each in close]
    return list({each[0]: each for each in found}.values())


def _own_part(key: str) -> str:
    """A whole class shares what follows the @."""
    return key.partition(":")[2].partition("@")[0]
