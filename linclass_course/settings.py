"""Read a TOML file that a teacher wrote, and name whatever is wrong in it."""

import datetime
import difflib
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args, get_origin

VERSION = 1
MAX_BYTES = 1_000_000
IN_WORDS = {
    str: "text in quotes",
    int: "a whole number",
    float: "a decimal number",
    bool: "true or false",
    datetime.date: "a date such as 2027-03-15, without quotes",
    list: "a list in square brackets",
    dict: "a table",
    list[str]: "a list of texts in quotes",
    list[dict]: "tables, each under a heading in double brackets",
}


def read_toml(path: Path) -> dict[str, Any]:
    """The file's keys, less `version`."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB.")
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{path} is not UTF-8 (at line {line}). Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(f"{path} is not valid TOML: {error}.") from None
    if str(version := table.pop("version", VERSION)) != str(VERSION):
        raise ValueError(f"{path} has version {version!r}, and this linclass reads only {VERSION}.")
    return table


def checked(table: dict[str, Any], kinds: Mapping[str, Any], place: str) -> dict[str, Any]:
    """The table, if each key is in `kinds` and its value has that type, or one of that tuple.

    The types are those of `IN_WORDS`. Any key may be absent. `place` begins each message.
    """
    for key, value in table.items():
        if key not in kinds:
            close = difflib.get_close_matches(key.lower(), kinds, n=1)
            advice = f"Did you mean {close[0]!r}?" if close else f"Use {', '.join(kinds)}."
            raise ValueError(f"{place}: there is no key {key!r}. {advice}")
        allowed = kinds[key] if isinstance(kinds[key], tuple) else (kinds[key],)
        if not any(_is(value, kind) for kind in allowed):
            wanted = " or ".join(IN_WORDS[kind] for kind in allowed)
            given = repr(value) if isinstance(value, str) else value
            raise ValueError(f"{place}: {key} must be {wanted}, not {given!s:.60}.")
    return table


def _is(value: Any, kind: Any) -> bool:
    """Exactly, since Python takes `true` for a whole number and a moment for a date."""
    if get_origin(kind) is list:
        return type(value) is list and all(type(item) in get_args(kind) for item in value)
    return type(value) is kind
