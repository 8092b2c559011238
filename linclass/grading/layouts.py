"""Who handed in which files. The layout is decided once, for the whole download.

Where names can be read in two ways, the reading that merges nobody is taken, and a note says so.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ..exercises import sheet_names
from .files import NOTHING, File, clean
from .record import Identity

# Moodle: Full Name_123_assignsubmission_file, then "/sheet.ipynb" or "_sheet.ipynb".
MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_")
# Canvas: lastfirst_LATE_123_456_sheet.ipynb, with the student's number and then the file's.
CANVAS_TAIL = re.compile(
    r"(?P<late>_LATE)?_(?P<id>[1-9]\d*)_((?P<file>[1-9]\d*)_.|(text|link)\.html$)"
)
CANVAS_NAME = re.compile(r"[^\sA-Z!-/:-@\[-^`{-~]+")  # In lower case, with no punctuation but _.
CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_[^\W_]+)_([1-9]\d*_.|(text|link)\.)")
COPY = re.compile(r"( ?\(\d{1,2}\)|-Copy\d+| - cop(y|ia)( \(?\d+\)?)?)$", re.IGNORECASE)
SPREADSHEETS = (".csv", ".tsv", ".xls", ".xlsx", ".ods")
COURSE = ("course", "lessons", "exercises")  # The folders of `linclass start course`.


@dataclass
class Submission:
    who: Identity
    files: list[File] = field(default_factory=list)
    late: bool = False
    entries: list[str] = field(default_factory=list)  # Its names in the download.


def sort_out(
    source: Path, files: list[File], handout: str, layout: str = "", ids: Collection[str] = ()
) -> tuple[list[Submission], list[str]]:
    """Each student's files, and notes on what was assumed.

    `handout` is the name under which the sheet was given out, and `ids` are those of a roster.
    """
    whole = str(clean(source.resolve().name))
    if layout == "single" or (MOODLE.match(whole) and not layout):
        return [_single(whole, source.is_dir(), files)], []
    download = _Download(files, handout, ids)
    if not download.files:
        raise ValueError(f"There is nothing to mark in {source}.")
    layout = layout or download.guess()
    if layout == "single":
        folders = [part for part in download.wrappers if part not in COURSE]
        return [_single(folders[-1] if folders else whole, source.is_dir(), download.files)], []
    return download.submissions(layout), download.notes


def _single(name: str, is_folder: bool, files: list[File]) -> Submission:
    plain = Identity(name if is_folder and not name.endswith(".zip") else _stem(name))
    return Submission(_moodle(name) or plain, files, entries=[name])


class _Download:
    def __init__(self, files: list[File], handout: str, ids: Collection[str]) -> None:
        self.files, self.ids, self.pages = files, ids, {handout, *sheet_names()}
        self.wrappers: list[str] = []  # The folders that enclose the whole class.
        self.notes: list[str] = []
        while self._unwrap():
            pass

    def _unwrap(self) -> bool:
        """Go into a folder that holds all the code, unless it is one student's."""
        level = len(self.wrappers)
        loose = [file for file in self.files if len(file.path.parts) == level + 1]
        with_code = {self._entry(file) for file in self.files if file.read or file.problem}
        inside = [f for f in self.files if self._entry(f) in with_code and f not in loose]
        names = {f.path.parts[level + 1] for f in inside if f.read or f.problem}
        others = {self._entry(file) for file in self.files} - with_code
        descend = (
            len(with_code) == 1
            and bool(inside)
            and not any(map(_is_platforms, with_code | others))
            and not any(self._is_page(name) for name in names)
            # Beside other entries, a folder with one file is more likely a student's.
            and (len(names) > 1 or all(map(_is_spreadsheet, others)))
        )
        kept = inside if descend else [f for f in self.files if not _is_spreadsheet(self._entry(f))]
        if left := sorted({self._entry(f) for f in self.files} - {self._entry(f) for f in kept}):
            self.notes.append(f"Not taken as anyone's work: {', '.join(left)}.")
        self.files = kept
        self.wrappers += with_code if descend else []
        return descend

    def _entry(self, file: File) -> str:
        return file.path.parts[len(self.wrappers)]

    def _is_page(self, name: str) -> bool:
        return _stem(name) in self.pages

    def guess(self) -> str:
        entries = sorted({self._entry(file) for file in self.files})
        if any(map(MOODLE.match, entries)):
            return "moodle"
        if self._is_canvas(entries):
            return "canvas"
        if {"lessons", "exercises"} & {*entries} or (entries[1:] and self._all_pages(entries)):
            return "single"
        if self._is_in_groups():
            self.notes.append(
                "Each folder seems to hold several students, and was read so. If each is one "
                "student's, give --layout folders."
            )
            return "files"
        return "folders"

    def _all_pages(self, entries: list[str]) -> bool:
        """Copies of one sheet may be a class's downloads. Different sheets are one person's."""
        return all(map(self._is_page, entries)) and len({*map(_stem, entries)}) > 1

    def _is_canvas(self, entries: list[str]) -> bool:
        owners = Counter(who for who, _ in _canvas(entries, self.ids).values())
        if 2 * owners.total() <= len(entries):
            return False
        ((first, most),) = owners.most_common(1)
        numbered = [who.id for who in owners if who.id]
        doubtful = (most > 1 and 2 * most > len(entries)) or len({*numbered}) < len(numbered)
        if doubtful and first.id not in self.ids:
            self.notes.append(
                "The names look like Canvas's, but would then give several files to one student. "
                "Each file was taken as a student's. If they are Canvas's, give --layout canvas."
            )
            return False
        return True

    def _is_in_groups(self) -> bool:
        """Whether most folders hold several pieces of code, under names that never recur."""
        level = len(self.wrappers)
        inner = {
            (file.path.parts[level], _stem(file.path.parts[level + 1]))
            for file in self.files
            if file.read and file.path.parts[level + 1 :]
        }
        sizes, names = Counter(folder for folder, _ in inner), {name for _, name in inner}
        entries = {self._entry(file) for file in self.files}
        personal = len(names) == len(inner) and names.isdisjoint([*COURSE, *self.pages])
        return personal and 2 * sum(size > 1 for size in sizes.values()) > len(entries)

    def submissions(self, layout: str) -> list[Submission]:
        entries = sorted({self._entry(file) for file in self.files})
        named = _canvas(entries, self.ids) if layout == "canvas" else {}
        if layout == "moodle":
            named = {entry: (who, False) for entry in entries if (who := _moodle(entry))}
        if layout in ("moodle", "canvas") and not named:
            raise ValueError(f"No name in the download is in the form that {layout.title()} gives.")
        singly = self._file_names() if layout == "files" else {}
        found: dict[Identity, Submission] = {}
        for file in self.files:
            entry = self._entry(file)
            is_file = file.path.parts[-1] == entry or entry.lower().endswith(".zip")
            plain = singly.get(file.path) or (_stem(entry) if is_file else _uncopied(entry))
            who, late = named.get(entry, (Identity(plain or "unnamed"), False))
            submission = found.setdefault(who, Submission(who))
            submission.files.append(file)
            submission.late |= late
            submission.entries += [entry] * (entry not in submission.entries)
        return [found[who] for who in sorted(found)]

    def _file_names(self) -> dict[PurePosixPath, str]:
        """For each file, the shortest of its stem, its folder and its path that no other has."""
        level = len(self.wrappers)
        choices = {
            path: [path.stem, path.parent.name, "/".join(path.parts[level:])]
            for path in (file.path for file in self.files)
        }
        counts = Counter(name for names in choices.values() for name in {*names})
        unusable = {"", NOTHING, *self.pages}
        return {
            path: next((n for n in names if counts[n] == 1 and n not in unusable), names[-1])
            for path, names in choices.items()
        }


def _moodle(entry: str) -> Identity | None:
    match = MOODLE.match(entry)
    return Identity(match["name"].strip(), match["id"] or "", "moodle") if match else None


def _canvas(entries: list[str], ids: Collection[str]) -> dict[str, tuple[Identity, bool]]:
    """The owner of each name that Canvas could have given, and whether it is late.

    A group's name may end in a number, and a file's own name may begin with one.
    """
    readings = {entry: _readings(entry) for entry in entries}
    usual = {len(each[0]["file"] or "") for each in readings.values() if len(each) == 1}

    def likelihood(tail: re.Match[str]) -> tuple[bool, ...]:
        is_year, digits = re.fullmatch(r"20[12]\d|203\d", tail["id"]), len(tail["file"] or "")
        fits = digits in usual, digits >= len(tail["id"])
        return bool(tail["late"]), tail["id"] in ids, not is_year, *fits

    chosen = {entry: max(each, key=likelihood) for entry, each in readings.items() if each}
    sharing = defaultdict(list)
    for entry, tail in chosen.items():
        if readings[entry][1:] and not tail["late"] and tail["id"] not in ids:
            sharing[entry[: tail.end("id")]].append(entry)
    for guessed in (guessed for guessed in sharing.values() if guessed[1:]):
        chosen |= {entry: readings[entry][-1] for entry in guessed}  # A guess must merge nobody.

    owners = {
        entry: (Identity(entry[: tail.start()], tail["id"], "canvas"), bool(tail["late"]))
        for entry, tail in chosen.items()
    }
    for match in filter(None, map(CANVAS_ANONYMOUS.match, entries)):
        owners[match.string] = Identity(match["name"], "", "canvas"), bool(match["late"])
    return owners


def _readings(entry: str) -> list[re.Match[str]]:
    tails = (CANVAS_TAIL.match(entry, gap.start()) for gap in re.finditer("_", entry))
    return [tail for tail in tails if tail and CANVAS_NAME.fullmatch(entry[: tail.start()])]


def _is_platforms(entry: str) -> bool:
    return bool(MOODLE.match(entry) or _readings(entry) or CANVAS_ANONYMOUS.match(entry))


def _is_spreadsheet(entry: str) -> bool:
    return entry.lower().endswith(SPREADSHEETS) and not _is_platforms(entry)


def _stem(name: str) -> str:
    return _uncopied(PurePosixPath(name).stem)


def _uncopied(name: str) -> str:
    return COPY.sub("", name).strip()
