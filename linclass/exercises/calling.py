"""Call a student's function on one case, and describe what happened as plain data."""

import inspect
import io
import linecache
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

import numpy as np

from .containment import names_kept
from .exercise import Case

MAX_ENTRIES = 100_000  # Far more than any right answer holds.
MAX_CHARACTERS = 2_000


@dataclass(frozen=True)
class Outcome:
    """The result of one call. Every field can be written as JSON.

    `value` is what was returned: None, a number, or nested lists of them. `detail` says in a
    sentence why there is no value, and `changed` holds the positions of altered arguments.
    """

    kind: Literal["returned", "error", "unreadable", "not attempted"]
    value: Any = None
    detail: str = ""
    changed: tuple[int, ...] = ()
    printed: str = ""


def attempt(function: Callable[..., Any], case: Case) -> Outcome:
    """Call the function on a copy of the case. Only KeyboardInterrupt gets through."""
    arguments, printed = deepcopy(case), _ShortText()
    try:
        with redirect_stdout(printed), warnings.catch_warnings(), np.errstate(all="ignore"):
            warnings.simplefilter("ignore")
            with names_kept():
                returned = function(*arguments)
    except NotImplementedError as error:
        stub = traceback.extract_tb(error.__traceback__)[-1].name
        return Outcome("not attempted", detail=stub)
    except (Exception, SystemExit) as error:
        return Outcome("error", detail=_describe(error, function), printed=printed.getvalue())
    changed = tuple(k for k, given in enumerate(case) if not np.array_equal(given, arguments[k]))
    try:
        value = _plain(returned)
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        return Outcome("unreadable", detail=str(error), printed=printed.getvalue())
    return Outcome("returned", value, changed=changed, printed=printed.getvalue())


class _ShortText(io.StringIO):
    """Keeps the beginning of what is printed, so that a flood costs no memory."""

    def write(self, text: str) -> int:
        super().write(text[: MAX_CHARACTERS - self.tell()])
        return len(text)


def _plain(answer: Any) -> Any:
    """The answer as numbers in nested lists."""
    room = MAX_ENTRIES

    def convert(value: Any) -> Any:
        nonlocal room
        if hasattr(value, "__array__"):
            value = np.asarray(value)
        room -= value.size if isinstance(value, np.ndarray) else 1
        if room < 0:
            raise ValueError(f"it has more than {MAX_ENTRIES:,} entries")
        if isinstance(value, np.ndarray):
            return value.tolist() if value.dtype in (bool, float) else convert(value.tolist())
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, int | float | Real):
            return float(value)
        if isinstance(value, list | tuple | range):
            return [convert(entry) for entry in value]
        raise TypeError(f"it holds a {type(value).__name__}, where numbers are needed")

    return convert(answer)


def _describe(error: BaseException, function: Callable[..., Any]) -> str:
    """The exception, and the last line of the student's own code that led to it."""
    text = traceback.format_exception_only(error)[-1].strip()[:MAX_CHARACTERS]
    own_globals = getattr(inspect.unwrap(function), "__globals__", None)
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals is own_globals:
            line = linecache.getline(frame.f_code.co_filename, number).strip()
            place = f"on line {number}, in {frame.f_code.co_name}"
            return f"{text}\n{place}:\n    {line[:200]}" if line else f"{text}\n{place}"
    return text
