"""`linclass grade --only`: which work to mark again, and which of the record to keep."""

from dataclasses import replace
from pathlib import Path

from .layouts import Submission
from .record import Identity, Marks, Work
from .standings import Row, Standings


def choose(
    student: str, submissions: list[Submission], is_file: bool, marks: Marks, out: Path
) -> tuple[Submission, list[Work]]:
    """Their work in the download or, if one piece of work is given, that; and everyone else's."""
    if len(submissions) == 1 and (is_file or not submissions[0].who.platform):
        recorded = Standings(marks, out)
        if rows := recorded.find(student):
            chosen = _assigned(submissions[0], rows[0], recorded)
            replaced = {chosen.who, submissions[0].who}  # It may have matched nobody until now.
            return chosen, [work for work in marks.works if work.who not in replaced]

    given = {each.who: each for each in submissions}
    senders = set(map(_sender, given))
    absent = [work.who for work in marks.works if _sender(work.who) not in senders]
    standings = Standings(replace(marks, works=[Work(who) for who in [*given, *absent]]), out)
    if not (rows := standings.find(student)):
        raise ValueError(f"--only: {standings.nobody(student)}")
    if not (work := rows[0].work) or work.who not in given:
        raise ValueError(f"There is no work by {rows[0].student} in what you gave.")
    return given[work.who], [each for each in marks.works if _sender(each.who) != _sender(work.who)]


def _assigned(lone: Submission, row: Row, standings: Standings) -> Submission:
    """The work under the student's name, unless it plainly is another's."""
    roster = standings.roster
    if roster:
        people = roster.match([lone.who])
        owners = [each for each in standings.rows if each.person in people]
    else:
        owners = [each for each in standings.rows if each.work and each.work.who == lone.who]
    if owners and row not in owners:
        raise ValueError(f"That file is {owners[0].student}'s, and not {row.student}'s.")
    if work := row.work:
        separate = lone.who != work.who
        return replace(lone, who=work.who, late=work.late, entries=work.entries, separate=separate)
    if owners and lone.who.platform:
        return lone
    who = Identity(row.name, row.id, roster.platform if roster else "")
    return replace(lone, who=who, entries=[], separate=True)


def _sender(who: Identity) -> Identity:
    """Where there is an id, the name may be the roster's or the download's."""
    return replace(who, name="") if who.id else who
