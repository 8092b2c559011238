"""Keep what is typed into a problem's form, in a file beside the notebook.

A kernel cannot write in its own notebook. docs/running.md describes the file.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..kit.writing import LANGUAGES
from ..parts import Field
from ..problem import Problem
from .help import stage_key

FOLDER = Path("saved-problems")
VERSION = 1
FIRST_SEED = 0  # The same for everyone, as on the site, so these numbers return without a file.

# For each part, and each open stage of the help, the text in each of its fields.
Entries = dict[str, list[str]]


class CannotRead(Exception):
    """The file is damaged, or of a later version. It is never replaced."""


class ChangedElsewhere(Exception):
    """Another form has saved other entries for this variant."""


def path(name: str) -> Path:
    return FOLDER / f"{name}.json"


def left_at(name: str) -> tuple[int, str]:
    """The seed and the language that were last worked in."""
    try:
        record = _read(name)
    except CannotRead:
        record = _new()  # The form says so, when it asks for its entries.
    return record["seed"], record["language"]


def blank(problem: Problem) -> Entries:
    return {part.name: [""] * len(part.fields()) for part in problem.draft.parts}


def load(problem: Problem) -> Entries:
    return _entries(_read(problem.name), problem)


def save(problem: Problem, entries: Entries, replacing: Entries, resume_here: bool) -> None:
    """Put `entries` in place of those that the form last loaded or saved. Other variants stay."""
    record = _read(problem.name)
    if _entries(record, problem) not in (replacing, entries, blank(problem)):
        raise ChangedElsewhere
    record["entries"][str(problem.seed)] = entries
    record["language"] = problem.language
    if resume_here:
        record["seed"] = problem.seed

    FOLDER.mkdir(exist_ok=True)
    draft = FOLDER / f".{problem.name}-{os.getpid()}"  # A full disk must not cut the file short.
    try:
        draft.write_text(json.dumps(record) + "\n", encoding="utf-8")
        draft.replace(path(problem.name))
    finally:
        with suppress(OSError):
            draft.unlink()


def _new() -> dict[str, Any]:
    return {"version": VERSION, "seed": FIRST_SEED, "language": "en", "entries": {}}


def _read(name: str) -> dict[str, Any]:
    try:
        record = json.loads(path(name).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return _new()
    except (OSError, ValueError) as error:
        raise CannotRead from error
    match record:
        case {"version": version, "seed": int(), "language": language, "entries": dict()}:
            if version == VERSION and language in LANGUAGES:
                return dict(record)
    raise CannotRead


def _entries(record: dict[str, Any], problem: Problem) -> Entries:
    entries = record["entries"].get(str(problem.seed), blank(problem))
    if not isinstance(entries, dict) or not entries.keys() >= problem.answers.keys():
        raise CannotRead
    if not all(_fits(entries[part.name], part.fields()) for part in problem.draft.parts):
        raise CannotRead
    # A later release may word its steps otherwise, and that must not lock the answers away.
    forms = {stage_key(step): step.asks.fields() for step in problem.steps}
    return {k: texts for k, texts in entries.items() if k not in forms or _fits(texts, forms[k])}


def _fits(texts: Any, fields: list[Field]) -> bool:
    if not isinstance(texts, list) or len(texts) != len(fields):
        return False
    return all(
        isinstance(text, str) and (not field.options or text in ("", *field.options))
        for text, field in zip(texts, fields, strict=True)
    )
