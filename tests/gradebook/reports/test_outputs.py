"""The files that derive from the record."""

import io
import json
from copy import deepcopy
from pathlib import Path
from zipfile import ZipFile

import nbformat
import openpyxl
import pytest
from support import records
from support.platforms import Canvas, Moodle, Student
from support.records import answer, results, rows
from support.teacher import export, grade, override, write

from linclass_course.gradebook.decisions.overrides_file import OverridesFile
from linclass_course.gradebook.decisions.results import decide
from linclass_course.gradebook.platforms.recognition import roster_of
from linclass_course.gradebook.record.marks import as_json, load_marks
from linclass_course.gradebook.reports.outputs import derived_files


def unpacked(files):
    """A zip holds the time at which it was made, and so does one part of a workbook."""
    found = {}
    for name, content in files.items():
        if name.endswith((".zip", ".xlsx")):
            archive = ZipFile(io.BytesIO(content))
            parts = set(archive.namelist()) - {"docProps/core.xml"}
            found[name] = {part: archive.read(part) for part in parts}
        else:
            found[name] = content
    return found


@pytest.mark.parametrize("platform", ["moodle", "canvas"])
def test_the_files_are_a_function_of_the_record_and_change_nothing(platform):
    grades = {"Ada Test": None, "Bo Essai": 3, "Cy Prova": 0}
    students = [Student(name, f"{name[0]}@x.it", grade=grade) for name, grade in grades.items()]
    course = Moodle(students, 1) if platform == "moodle" else Canvas(students, "Sheet 2 (1)")
    works = [
        records.work(student.name, str(number), platform, entries=[f"{number}.py"], late=True)
        for number, student in course.students.items()
    ]
    out = results("out", *works)
    override("Ada Test,foot,5,Nearly")
    assert export(course.roster(Path("r.csv")).read_bytes()) == 0

    marks = load_marks(out)
    decided = decide(marks, roster_of(marks), OverridesFile(out).for_sheet(marks), turn=2)
    files = unpacked(derived_files(decided))
    assert {"upload.csv", "feedback.zip", "review.html"} < files.keys()
    assert files == unpacked({name: (out / name).read_bytes() for name in files})
    assert files == unpacked(derived_files(decided))
    for record in (marks, decided.marks, decided.record_to_save()):
        assert as_json(record) == (out / "marks.json").read_bytes()


def test_a_first_upload_is_noted_only_in_the_record_that_is_saved():
    roster = [["name", "id", "Sheet 02"], ["Ada", "1", ""], ["Bo", "2", "7"]]
    decided = records.decided([records.work("Ada"), records.work("Bo")], roster)
    before = as_json(decided.marks), deepcopy(decided.students.roster.rows)
    assert b"Ada,1,10" in derived_files(decided)["upload.csv"]
    assert decided.record_to_save().offered == {"1": [10]}
    assert (as_json(decided.marks), decided.students.roster.rows) == before


def test_the_workbook_keeps_names_and_ids_as_text():
    out = results("out", records.work("=Cy"), records.work("Bo"), records.work("Marco", "007"))
    override("Bo,foot,2.5,=Kind")
    assert export() == 0
    header, cy, bo, marco = openpyxl.load_workbook(out / "gradebook.xlsx").active.rows
    assert [cell.value for cell in header[:-1]] == rows(out / "gradebook.csv")[0]
    found = [(cell.value, cell.data_type) for cell in (cy[0], marco[5], bo[3])]
    assert found == [("=Cy", "s"), ("007", "s"), (6.5, "n")]
    assert bo[-1].value == "foot set to 2.5 by the teacher: =Kind"


def test_the_report_shows_root_mistakes_with_an_anonymous_example(work):
    slip = 'def signed_distance(w, b, X):\n "By {0}."\n print("{0}")  # {0}\n return X @ w + b'
    named = "def signed_distance(w, b, X):\n    Alba1 = carla_d = X @ w + b\n    return Alba1"
    write("class/alba.py", work.script(signed_distance=named))
    write("class/bruno.py", work.script(signed_distance=slip.format("Bruno")))
    write("class/carla.py", work.script())
    assert grade("class") == 0
    page = Path("out/report.html").read_text(encoding="utf-8")
    assert not any(word in page.lower() for word in ("alba", "bruno", "carla", "://", "<script"))
    assert "signed_distance: not-divided</code> <span>2 of 3" in page and "foot: " not in page
    assert "return X @ w + b" in page and "lesson 2, “The size of the score" in page
    assert "33%" in page and "The mean is 8.7 of 10, and the median 8." in page


def test_canvas_gets_feedback_of_the_kind_that_was_handed_in():
    names = [
        f"s{k}_{k}_9_a{suffix}"
        for k, suffix in enumerate([".ipynb", ".py", ".md", ".zip", ".pdf"], 1)
    ]
    answers = [answer(4, message="```\n'''"), answer(6)]
    works = [
        records.work(f"s{k}", str(k), "canvas", entries=[name], answers=answers)
        for k, name in enumerate(names, 1)
    ]
    out = results("out", *works)
    with ZipFile(out / "feedback.zip") as archive:
        assert archive.namelist() == names[:4]
        nbformat.validate(nbformat.reads(archive.read(names[0]).decode(), as_version=4))
        compile(archive.read(names[1]), "feedback", "exec")
        assert archive.read(names[2]).startswith(b"````text\nSheet 02-toy: 10 of 10 points")
        assert ZipFile(archive.open(names[3])).namelist() == ["feedback.html"]
    assert "s5 has no file in feedback.zip" in (out / "summary.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", [".hidden", "../cut.zip"])
def test_gradescope_always_gets_its_file(name):
    Path("class").mkdir()
    Path("class", name).write_text("PK")
    source = "class" if name == ".hidden" else "cut.zip"
    grade(source, "--gradescope")
    found = json.loads(Path("out/results.json").read_text())
    assert found["score"] == 0 and "Needs review" in found["output"]


def test_the_summary_counts_a_review_only_until_it_is_decided():
    doubtful = [answer(4), answer(0, doubt="Rounded.")]
    results("out", records.work("Ada", answers=doubtful), records.work("Bo", answers=doubtful))
    assert "decided" not in Path("out/summary.txt").read_text(encoding="utf-8")
    override("Ada,foot,6,")
    assert export() == 0
    lines = [line.split() for line in Path("out/summary.txt").read_text("utf-8").splitlines()]
    assert ["foot", "0", "0", "0", "1", "1"] in lines
