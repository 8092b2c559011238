"""What course.toml adds to the front page and to My progress, as MyST."""

import re
import string
from collections.abc import Iterable
from pathlib import Path

from babel.dates import format_date

from linclass_course.book_files import pages
from linclass_course.course_file import Course
from linclass_course.problems.kit.writing import Say

PLACE = "<!-- course -->"  # In both pages.
HEADING = re.compile(r"^# (.*)\n", re.MULTILINE)
START = re.compile(r"\*\*Start here: .*\n.*\n")
START_IN_ITALIAN = """\
<span lang="it">**Inizia da qui: [le due lezioni, passo passo](walkthrough/it/index.md)**</span>\\
**In English: [the two lectures, step by step](walkthrough/en/index.md)**
"""
TWO_CARDS = re.compile(r"(:::\{grid-item-card\}.*?\n:::\n\n)" * 2, re.DOTALL)


def front_page(text: str, course: Course) -> str:
    """index.md has the English link first, and the Italian card."""
    say = Say(course.language or "en")
    if course.language == "it":
        text = START.sub(lambda _: START_IN_ITALIAN, text)
    elif course.language == "en":
        text = TWO_CARDS.sub(r"\2\1", text, count=1)
    notices = due(course, say) + examined(course, say)
    top, heading, rest = HEADING.split(text, maxsplit=1)
    if course.title or notices:  # The heading stays above the figure that it asks about.
        notices = f'<div lang="{say.language}">\n\n{notices}</div>\n\n## {heading}\n'
        heading = literal(course.title) or say("This course", "Il corso")
    lecturer = course.lecturer and f"\n{say('Lecturer', 'Docente')}: {literal(course.lecturer)}\n"
    return f"{top}# {heading}\n{lecturer}{rest.replace(PLACE, notices)}"


def due(course: Course, say: Say) -> str:
    rows = []
    for each in course.due:
        day = format_date(each.date, "EEE d MMM y", locale=say.language)
        what = filter(None, [*(link(page, say) for page in each.pages), literal(each.text)])
        rows.append(f'- <time datetime="{each.date}">{day}</time> {" · ".join(what)}\n')
    return box(say("What is due", "Scadenze"), "due", "".join(rows)) if rows else ""


def examined(course: Course, say: Say) -> str:
    if not course.examined:
        return ""
    others = [page for page in pages() if page.startswith("lessons/") and course.leaves_out(page)]
    text = f"{say('Lessons', 'Capitoli')} {numbers(course.examined)}"
    text += say(", with their stops, problems and sheets.", ", con tappe, problemi ed esercizi.")
    if others:
        text += f" {say('Not examined', 'Non in programma')}: {numbers(others)}."
    return box(say("What is examined", "Programma d'esame"), "examined", f"{text}\n")


def numbers(lessons: Iterable[str]) -> str:
    return ", ".join(f"[{int(Path(page).name[:2])}](/{page}.md)" for page in lessons)


def link(page: str, say: Say) -> str:
    """MyST fills in the title. That of a lesson or a stop does not say which it is."""
    kind = ""
    if page.startswith("lessons/"):
        kind = f"{say('Lesson', 'Capitolo')} {int(Path(page).name[:2])}: "
    elif page.startswith("walkthrough/"):
        kind = f"{say('Stop', 'Tappa')} "
    return f"{kind}[](/{page}.md)"


def box(title: str, name: str, body: str) -> str:
    return f":::{{admonition}} {title}\n:class: {name}\n\n{body}:::\n\n"


def literal(text: str) -> str:
    """The teacher's words, with no sign in them left to be read as markup."""
    return "".join(f"\\{sign}" if sign in string.punctuation else sign for sign in text)
