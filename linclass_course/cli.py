"""The `linclass` command: hand out sheets, mark them, add up a term, and print exams."""

import argparse
import io
import math
import re
import secrets
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from .plurals import counted


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit code."""
    options = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has every student's letters.
    try:
        options.command(options)
    except ModuleNotFoundError as error:
        return _fail(
            f"{error.name} is missing. Install linclass with its extra `course`: "
            'in a copy of the repository, run pip install ".[course]"'
        )
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"{place}{error.strerror or error}.")
    except ValueError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _fail("Interrupted.", 130)
    return 0


def _start(options: argparse.Namespace) -> None:
    from .notebooks import pages, start

    written, kept = start(options.folder, options.only)
    print(f"Wrote {counted(len(written), 'file')} in {options.folder}.")
    if options.only is None and len(written + kept) < len(pages()):
        print("What is not examined in this course was left out. To get it, give --only.")
    if kept:
        print(f"Kept {counted(len(kept), 'existing file')}. To get a fresh copy of one, rename it")
        print("and run this command again.")
    first = min(path.name for path in written + kept if path.parent.name == "exercises")[:2]
    kind = "assignment" if first.startswith("A") else "lesson"
    print(f"Next, open that folder in JupyterLab or VS Code, and begin with {kind} {first}.")
    if any(path.parent.parent.name == "walkthrough" for path in written + kept):
        print("The short way through the lectures is in walkthrough, in Italian and in English.")


def _verify(options: argparse.Namespace) -> None:
    path = Path(options.sheet)
    source = path.read_bytes() if path.is_file() else b""
    if re.search(rb"PROBLEMS|Draft", source) and b"EXERCISES" not in source:
        _verify_problems(path)
    else:
        _verify_sheet(options)


def _verify_problems(path: Path) -> None:
    from .problems.exams import private

    for name, source in private.load(path).items():
        different = counted(private.trial(source), "different variant")
        print(f"✓ {name}: {different} in {private.SEEDS} seeds, whose answers are marked right")


def _verify_sheet(options: argparse.Namespace) -> None:
    from .checker import soundness
    from .checker.definition import catalogue

    sheet, faulty = catalogue.sheet(options.sheet), []
    for exercise in sheet.exercises:
        if faults := soundness.faults(sheet, exercise):
            print(*(f"✗ {exercise.name}: {fault}" for fault in faults), sep="\n")
            faulty.append(exercise.name)
            continue
        tried = counted(sum(each.gives is not None for each in exercise.mistakes), "mistake")
        print(f"✓ {exercise.name}: the answer passes, no constant does; {tried} recognised")
        if untried := [each.name for each in exercise.mistakes if each.gives is None]:
            print(f"  With no `gives`, these could not be tried: {', '.join(untried)}")
    if faulty:
        raise ValueError(f"{options.sheet} has faults in {', '.join(faulty)}.")
    print(f"{options.sheet} is sound: {counted(sheet.points, 'point')} in all.")


def _handout(options: argparse.Namespace) -> None:
    from .checker.definition import catalogue
    from .notebooks.handout import write

    print(f"Wrote {write(catalogue.sheet(options.sheet), options.out)}.")


def _grade(options: argparse.Namespace) -> None:
    from .gradebook import commands

    commands.grade(options)


def _export(options: argparse.Namespace) -> None:
    from .gradebook import commands

    commands.export(options)


def _totals(options: argparse.Namespace) -> None:
    from .gradebook import commands

    commands.totals(options)


def _exam(options: argparse.Namespace) -> None:
    from .gradebook.storage.folders import Folder
    from .gradebook.term import exam_workbook
    from .problems.exams import copies, paper, printing

    def tell(done: int) -> None:
        if done % 10 == 0 or done == options.copies:
            print(f"Drew {done} of {options.copies} copies.", flush=True)

    asked = paper.read(options.paper) if options.paper else paper.of_problems(options.problems)
    asked = replace(asked, title=options.title or asked.title)
    asked = replace(asked, language=options.language or asked.language)
    with Folder(options.out) as folder:
        workbook = options.out / exam_workbook.FILE
        if exam_workbook.is_filled_in(workbook):
            raise ValueError(f"{workbook} has been filled in. Give another --out.")
        if not options.overwrite:
            advice = "To add copies to that exam, also give the --seed that its keys show."
            folder.refuse_to_replace(printing.OUTPUTS, advice)
        seed = secrets.randbelow(10**15) if options.seed is None else options.seed
        quizzes = printing.lessons(options.quizzes)
        exam = copies.copies(asked, options.copies, seed, tell)
        print("Typesetting.", flush=True)
        files = printing.files(asked, exam, seed, quizzes)
        codes, points = [each.code for each in exam], [each.points for each in asked.questions]
        files[exam_workbook.FILE] = exam_workbook.blank(codes, points, asked.part, asked.date)
        files |= printing.earlier_keys(options.out, files)
        folder.replace(files)
    print(f"Wrote {', '.join(files)} in {options.out}.")
    print(f"The paper has {asked.points:g} points. The seed is {seed}.")
    for problem, *_ in printing.variants(exam):
        for part in (part for part in problem.draft.parts if part.has_many_answers):
            print(
                f"Moodle cannot mark {part.name} in {problem.name}, which has many right answers."
            )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="linclass", description="Hand out and mark the course.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    about = "Write the lessons and sheets as notebooks. Existing files are kept."
    start = commands.add_parser("start", help=about, description=about)
    start.set_defaults(command=_start)
    start.add_argument("folder", type=Path, metavar="DIR", help="where to write them")
    start.add_argument(
        "--only", type=lambda text: text.split(","), metavar="NN,NN", help="such as 02,07,A1"
    )

    about = "Test a sheet or a file of problems of your own, before students meet it."
    verify = commands.add_parser("verify", help=about, description=about)
    verify.set_defaults(command=_verify)
    verify.add_argument("sheet", metavar="FILE.py", help="it defines EXERCISES or PROBLEMS")

    about = "Write a sheet of your own as a notebook, with none of your code in it."
    handout = commands.add_parser("handout", help=about, description=about)
    handout.set_defaults(command=_handout)
    handout.add_argument("sheet", metavar="SHEET.py", help="a file that defines EXERCISES")
    handout.add_argument("--out", required=True, type=Path, metavar="DIR", help="where to write it")

    about = "Mark a sheet for one student or a whole class."
    grade = commands.add_parser("grade", help=about, description=about)
    grade.set_defaults(command=_grade)
    add = grade.add_argument
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a file, a folder or a zip")
    add("--sheet", required=True, metavar="SHEET", help="such as 02 or A1, or your .py file")
    add("--out", required=True, type=Path, metavar="DIR", help="where to write the results")
    add("--seed", type=_number(int, 0), metavar="N", help="for the cases (default: a new one)")
    _add_roster(grade)
    add(
        "--layout",
        choices=("moodle", "canvas", "folders", "files", "single"),
        help="who handed in what, if the names do not show it",
    )
    again = grade.add_mutually_exclusive_group().add_argument
    again("--only", metavar="STUDENT", help="mark one student again, and keep the others")
    again("--withdraw", metavar="STUDENT", help="undo --only for them, and mark everyone again")
    add(
        "--time-limit",
        type=_number(float, 0.1),
        metavar="SECONDS",
        help="processor time for each exercise (default: 10)",
    )
    add(
        "--memory-limit",
        type=_number(int, 200),
        metavar="MB",
        help="memory for each student (default: 1000, and 500 with --gradescope)",
    )
    add("--jobs", type=_number(int, 1), metavar="N", help="students at once (default: all cores)")
    add("--overwrite", action="store_true", help="replace earlier results in DIR")
    add(
        "--gradescope",
        action="store_true",
        help="take SUBMISSIONS as one student's work, and also write DIR/results.json",
    )

    about = "Write the results again from marks.json, with your overrides. No code is run."
    export = commands.add_parser("export", help=about, description=about)
    export.set_defaults(command=_export)
    export.add_argument("folder", type=Path, metavar="DIR", help="the results of `grade`")
    _add_roster(export)

    about = "Add up the marks of sheets, exams and orals."
    totals = commands.add_parser("totals", help=about, description=about)
    totals.set_defaults(command=_totals)
    add = totals.add_argument
    about = "a sheet's results, an exam's folder, or a table with id, total and out of"
    add("marks", nargs="+", type=Path, metavar="MARKS", help=about)
    add("--out", required=True, type=Path, metavar="DIR", help="where to write the totals")
    about = "one for each sheet or exam, in the order given, such as 1,1,4"
    add("--weights", type=_weights, metavar="W,W", help=about)
    add("--best", type=_number(int, 1), metavar="N", help="count each student's N best sheets")
    add(
        "--scale",
        type=_number(float, 1),
        metavar="TOP",
        help="the total for full marks, such as 30",
    )
    add("--overwrite", action="store_true", help="replace earlier totals in DIR")

    about = "Write exam papers with different numbers in each copy, their keys, and a workbook."
    exam = commands.add_parser("exam", help=about, description=about)
    exam.set_defaults(command=_exam)
    add = exam.add_argument
    asked = exam.add_mutually_exclusive_group(required=True).add_argument
    asked("--paper", type=Path, metavar="FILE.toml", help="the questions, with their points")
    asked("--problems", type=_list, metavar="NAME,NAME", help="or just some of the book's problems")
    add("--out", required=True, type=Path, metavar="DIR", help="where to write the exam")
    add("--copies", type=_number(int, 1), default=1, metavar="N", help="how many (default: 1)")
    add("--seed", type=_number(int, 0), metavar="N", help="for the numbers (default: a new one)")
    add("--language", choices=("en", "it"), help="of the problems (default: the paper's, or en)")
    add("--title", default="", metavar="TEXT", help="the heading of each paper")
    add("--quizzes", type=_list, default=[], metavar="NN,NN", help="lessons' quizzes for Moodle")
    add("--overwrite", action="store_true", help="replace an earlier exam in DIR")
    return parser


def _add_roster(command: argparse.ArgumentParser) -> None:
    about = "Moodle's grading worksheet, Canvas's gradebook export, or a list of names and ids"
    command.add_argument("--roster", type=Path, metavar="FILE", help=about)
    about = "the roster's column for these marks, if it is not found"
    command.add_argument("--column", metavar="TITLE", help=about)


def _list(text: str) -> list[str]:
    if not (items := text.replace(",", " ").split()):
        raise argparse.ArgumentTypeError("must list at least one")
    return items


def _weights(text: str) -> list[float]:
    try:
        return [_number(float, 0.001)(item) for item in _list(text)]
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be numbers, such as 1,1,4, not {text}") from None


def _number(kind: type, least: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= (value := kind(text)) < math.inf:
            raise argparse.ArgumentTypeError(f"must be a number from {least} up, not {text}")
        return value

    return number


def _fail(message: str, code: int = 1) -> int:
    print(f"linclass: {message}", file=sys.stderr)
    return code
