"""Mark a student's entries part by part, with follow-through."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..drawing import Drawing
from ..kit.pictures import Refutation
from ..kit.writing import Say
from ..parts import Count, Entry, OneOf, Part
from ..reading.parser import Unreadable
from ..reading.precision import Span
from .follow_through import Working, parameters

PartStatus = Literal["right", "follows", "wrong", "blank", "unclear"]


@dataclass(frozen=True)
class PartResult:
    """The mark for one part. A "blank" or "unclear" entry earns nothing, and is not a mistake."""

    status: PartStatus
    points: int
    message: str

    @property
    def passed(self) -> bool:
        return self.status in ("right", "follows")


@dataclass(frozen=True)
class Result:
    """The marks for a problem.

    Args:
        parts: A `PartResult` for each part, by name, with `passed`, `status` and `message`.
        possible: The points for the whole problem.
        refutation: What a wrong answer means on these data, if the problem can show that.
    """

    parts: dict[str, PartResult]
    possible: int
    refutation: Refutation | None

    @property
    def points(self) -> int:
        """The points earned."""
        return sum(part.points for part in self.parts.values())


def mark(
    parts: Sequence[Part],
    refute: Callable[..., Refutation] | None,
    typed: Mapping[str, Any],
    say: Say,
) -> Result:
    working, results, refutation = Working(parts), {}, None
    for part in parts:
        texts = _texts(typed.get(part.name))
        if not any(texts):
            results[part.name] = PartResult("blank", 0, say("Not answered.", "Senza risposta."))
            continue
        try:
            entry = part.read(texts, say)
        except Unreadable as error:
            results[part.name] = PartResult("unclear", 0, _message("unclear", str(error), say))
            continue
        status: PartStatus
        if isinstance(part, Drawing):
            refutation = part.refutation(entry.value)
            status, why = "wrong" if refutation else "right", ""
        elif isinstance(part, OneOf):
            status, why = _judge_choice(part, entry, working)
        else:
            status, why = _judge_number(part, entry, working, say)
        if status == "wrong" and not why and not working.errs_before(part):
            why = _boxes_to_check(part, entry, say)
        working.add(part, entry, is_right=status == "right")
        points = part.points if status in ("right", "follows") else 0
        results[part.name] = PartResult(status, points, _message(status, why, say))

    results |= _held_to_half(parts, results, working, say)
    if refute and not refutation:
        refutation = _refutation(refute, results, working)
    return Result(results, sum(part.points for part in parts), refutation)


def rests_on(parts: Sequence[Part], result: Result) -> dict[str, list[str]]:
    """For each part, the parts whose entries decide its mark. An edit of those withdraws it."""
    sources: dict[str, list[str]] = {}
    for part in parts:
        earlier = [name for each in parameters(part.follows) for name in sources[each]]
        sources[part.name] = [*earlier, part.name]
    for name, each in result.parts.items():
        if each.status == "follows":  # It shares half of the points with the others.
            sources[name] = list(result.parts)
    return sources


def _held_to_half(
    parts: Sequence[Part], results: dict[str, PartResult], working: Working, say: Say
) -> dict[str, PartResult]:
    """What rests on a mistake earns at most half, or inventing a start would pay well."""
    resting = {part.name: results[part.name] for part in parts if working.errs_before(part)}
    room = sum(part.points for part in parts) // 2
    room -= sum(each.points for each in resting.values() if each.status == "right")
    reduced = {}
    for name, result in resting.items():
        if result.status == "follows":
            if result.points > room:
                message = say(
                    "This follows from your earlier answer. Parts that only follow earn at most "
                    "half of the problem's points.",
                    "È coerente con la tua risposta precedente. Le parti che sono soltanto "
                    "coerenti valgono al massimo metà dei punti del problema.",
                )
                reduced[name] = PartResult("follows", max(room, 0), message)
            room -= result.points
    return reduced


def _refutation(
    refute: Callable[..., Refutation], results: dict[str, PartResult], working: Working
) -> Refutation | None:
    """It needs an entry for each parameter that has no default, and a mistake among the entries."""
    names = parameters(refute)
    needed = names[: len(names) - len(refute.__defaults__ or ())]
    values = {name: working.entries[name].value for name in names if name in working.entries}
    errs = any(results[name].status in ("wrong", "follows") for name in values)
    return refute(**values) if errs and all(name in values for name in needed) else None


def _boxes_to_check(part: Part, entry: Entry, say: Say) -> str:
    """Name the wrong boxes, if others are right."""
    if not part.boxes or part.has_many_answers:
        return ""
    if isinstance(part, OneOf):
        fits = [part.same(*pair) for pair in zip(entry.value, part.answer, strict=True)]
    else:
        spans = zip(*entry.spans.near, part.answer, strict=True)
        fits = [Span(low, high).holds(value) for low, high, value in spans]
    wrong = ", ".join(box for box, fit in zip(part.boxes, fits, strict=True) if not fit)
    return say(f"Check: {wrong}.", f"Ricontrolla: {wrong}.") if wrong and any(fits) else ""


def _judge_choice(part: OneOf, entry: Entry, working: Working) -> tuple[PartStatus, str]:
    if part.same(entry.value, part.answer):
        return "right", ""
    if working.errs_before(part) and any(part.same(entry.value, x) for x in working.follow(part)):
        return "follows", ""
    return "wrong", next((why for value, why in part.slips if part.same(entry.value, value)), "")


def _judge_number(part: Part, entry: Entry, working: Working, say: Say) -> tuple[PartStatus, str]:
    exact, firm, loose, near = entry.spans
    errs = working.errs_before(part)

    def holds_a_right_value(span: Span) -> bool:
        """What follows from right parts, as the student rounded them, is right too."""
        if span.holds(part.answer) or (part.valid and part.valid(*span)):
            return True
        return not errs and any(map(span.holds, working.follow(part)))

    if holds_a_right_value(exact):
        return "right", ""
    fits = holds_a_right_value(firm)
    if fits and not any(loose.holds(slip.value) for slip in part.slips):
        return "right", ""
    followed = working.follow_with_play(part) if errs else []
    if any(firm.holds(value, play) for value, play in followed):
        return "follows", ""
    if fits:
        return "unclear", say(
            "These digits fit both the answer and a common mistake. Give more of them.",
            "Con queste cifre la risposta non si distingue da un errore comune. Scrivine di più.",
        )
    for slip in part.slips:
        if firm.holds(slip.value):
            return "wrong", slip.why
    if isinstance(part, Count):
        whole = say("A count is a whole number.", "Un conteggio è un numero intero.")
        return "wrong", "" if exact.holds(np.round(entry.value)) else whole
    rough = followed + [(value, 0) for value in working.roughly(part)]
    if holds_a_right_value(near) or any(near.holds(value, play) for value, play in rough):
        return "unclear", say(
            "Close. Give the exact value, or keep more digits in your working and in your answer.",
            "Quasi. Scrivi il valore esatto, oppure usa più cifre nei passaggi e nel risultato.",
        )
    return "wrong", ""


def _message(status: PartStatus, why: str, say: Say) -> str:
    if status == "unclear":
        return why + " " + say("This does not count as a mistake.", "Questo non conta come errore.")
    if status == "follows":
        return say(
            "This follows from your earlier answer, so it counts in full.",
            "È coerente con la tua risposta precedente, quindi vale per intero.",
        )
    if status == "right":
        return say("Right.", "Giusto.")
    return f"{say('Wrong.', 'Sbagliato.')} {why}".strip()


def _texts(entry: Any) -> list[str]:
    listed = entry if isinstance(entry, list | tuple | set | np.ndarray) else [entry]
    return ["" if each is None else str(each).strip() for each in listed]
