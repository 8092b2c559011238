"""`linclass grade`, `export` and `totals`, each as its list of stages."""

from argparse import Namespace

from .. import checker
from ..checker import Sheet
from ..checker.soundness import require_usable
from .decisions.overrides_file import OverridesFile
from .decisions.results import Results, reopen
from .decisions.roster_change import with_roster
from .marking.plans import MarkingPlan, plan_marking
from .marking.pool import mark
from .record.journal import JOURNAL, require_finished
from .record.marks import RECORD, as_json, load_marks
from .reports import gradescope, outputs
from .storage.folders import Folder
from .storage.spreadsheets import as_csv, as_workbook
from .term.parts import parts_of, weights_of
from .term.sources import read_source
from .term.totals import Rule, tabulate

PER_CENT = 100  # Weights need a scale.


def grade(options: Namespace) -> None:
    if options.out.resolve() == options.submissions.resolve():
        raise ValueError("The results need a folder of their own. Give another --out.")
    with Folder(options.out) as folder:
        is_again = options.overwrite or options.only or options.withdraw
        if not (is_again or folder.existing([JOURNAL])):
            folder.refuse_to_replace(outputs.FILES)
        try:
            _grade(options, folder)
        except Exception as error:
            if options.gradescope:
                folder.replace({gradescope.FILE: gradescope.failure(error)})
            raise


def _grade(options: Namespace, folder: Folder) -> None:
    sheet = checker.sheet(options.sheet)
    plan = plan_marking(options, sheet, folder)
    _rehearse(plan, sheet, folder)
    works = mark(plan, sheet, options.jobs)
    results = plan.results(works)
    message = save(results, folder)
    if plan.journal:
        plan.journal.finish()
    print(message, end="")


def export(options: Namespace) -> None:
    with Folder(options.folder) as folder:
        require_finished(folder.path)
        marks = load_marks(folder.path)
        overrides = OverridesFile(folder.path).for_sheet(marks)
        results = reopen(folder, marks, overrides)
        results = with_roster(results, options.roster, options.column)
        results.require_own_roster()
        print(save(results, folder), end="")


def totals(options: Namespace) -> None:
    parts = parts_of([read_source(path) for path in options.marks])
    weights = weights_of(parts, options.weights, options.best, options.scale)
    rule = Rule(weights, options.best, options.scale or (PER_CENT if options.weights else None))
    table, notes = tabulate(rule)
    if options.weights or not all(part.is_sheet for part in parts):
        notes = rule.in_words() + notes
    files = {"totals.csv": as_csv(table), "totals.xlsx": as_workbook("totals", table)}
    with Folder(options.out) as folder:
        if not options.overwrite:
            folder.refuse_to_replace(files)
        folder.replace(files)
    print(f"Wrote {', '.join(files)} in {options.out}.", *notes, sep="\n")


def save(results: Results, folder: Folder) -> str:
    """Replace the record and all that derives from it at once. Return what to tell the teacher."""
    results.require_sound_overrides()
    files = outputs.derived_files(results) | {RECORD: as_json(results.record_to_save())}
    folder.replace(files, stale=outputs.earlier_files(folder))
    written = ", ".join(folder.existing([*outputs.FILES, "feedback"]))
    return f"Wrote {written} in {folder.path}.\n\n{files[outputs.SUMMARY].decode()}"


def _rehearse(plan: MarkingPlan, sheet: Sheet, folder: Folder) -> None:
    """Try the later stages on the unmarked work, so that a refusal comes before the long wait."""
    require_usable(sheet, plan.marks.seed)
    unmarked = plan.results([job.work for job in plan.jobs])
    unmarked.require_own_roster()
    unmarked.require_sound_overrides()
    folder.require_writable(outputs.FILES)
