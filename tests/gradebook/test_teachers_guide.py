"""A made-up class goes through three sheets, on each platform, by the teacher's guide."""

import csv
import json
import re
import shlex
from pathlib import Path

import openpyxl
from support.platforms import Canvas, Moodle, Student
from support.teacher import override
from support.work import ROOT, Work

from linclass_course import checker
from linclass_course.cli import main

GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")


def earning(number, solved):
    """A notebook with the first few exercises solved, and the points that they are worth."""
    sheet = checker.sheet(number)
    work = Work(sheet.name)
    rest = {each.name: work.stubs[each.name] for each in sheet.exercises[solved:]}
    return work.notebook(**rest), sum(each.points for each in sheet.exercises[:solved])


def people(groups=("",) * 5):
    names = ["Ada Test", "Marco Rossi", "Marco Rossi", "Zoë D'Essai", "Eli Assente"]
    emails = ["ada", "rossi1", "rossi2", "zoe", "eli"]
    return [
        Student(n, f"{e}@example.org", g) for n, e, g in zip(names, emails, groups, strict=True)
    ]


def linclass(command):
    assert main(shlex.split(command)) == 0


def mark(platform, number, options=""):
    platform.download(Path("download.zip"))
    platform.roster(Path("roster.csv"))
    command = re.search(r"^\$ linclass (grade .* --roster roster.csv)$", GUIDE, re.MULTILINE)[1]
    linclass(f"{command.replace('02', number)} {options}")
    upload(platform, number)


def upload(platform, number):
    platform.upload(Path(f"marks/{number}/upload.csv"))
    platform.upload_feedback(Path(f"marks/{number}/feedback.zip"))


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return {row.pop("student"): row for row in csv.DictReader(file)}


def sit(month, date, **marks):
    paper = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
    Path(f"{month}.toml").write_text(paper.replace("2027-06-14", date), encoding="utf-8")
    command = re.search(r"^\$ linclass (exam .*)$", GUIDE, re.MULTILINE)[1]
    linclass(command.replace("june", month).replace("90", "4"))
    book = openpyxl.load_workbook(f"{month}/marks.xlsx")
    for row, (name, points) in zip(book.active["B5:F8"], marks.items(), strict=False):
        for cell, value in zip(row, [f"{name}@example.org", None, *points], strict=True):
            cell.value = value
    book.save(f"{month}/marks.xlsx")


def test_a_term_on_moodle(capsys):
    # Sheet 2: namesakes, a late student, a missing one, and a comment typed in Moodle.
    ada, first, second, zoe, eli = students = people()
    ada.work, first.work, second.work = (earning("02", solved)[0] for solved in (4, 3, 2))
    zoe.work, zoe.late, eli.comment, ada.comment = ada.work[:300], True, "Ill", "Neat \\ work"
    mark(moodle := Moodle(students, first=10), "02")
    assert [s.grade for s in students] == [100, 70, 40, None, None]
    assert (eli.comment, ada.comment) == ("Ill", "Neat \\ work[Marked: 10 of 10 points]")
    assert "<strong>4</strong>" in second.files["feedback-02.html"] and not eli.files
    book = table("marks/02/gradebook.csv")
    assert {name: (r["total"], r["status"], r["id"], r["late"]) for name, r in book.items()} == {
        "Ada Test": ("10", "marked", "10", ""),
        "Eli Assente": ("", "missing", "14", ""),
        "Marco Rossi (11)": ("7", "marked", "11", ""),
        "Marco Rossi (12)": ("4", "marked", "12", ""),
        "Zoë D'Essai": ("", "needs review", "13", "yes"),
    }
    assert "feedback.zip.\n\nMean total" in capsys.readouterr().out

    # An override needs no download. Zoë sends her file again, and is marked alone.
    override('Marco Rossi (12),foot,1.5,"Right idea, <b>but</b> unfinished"', out="marks/02")
    Path("download.zip").unlink()
    linclass("export marks/02")
    Path("again.ipynb").write_text(ada.work, encoding="utf-8")
    before = json.loads(Path("marks/02/marks.json").read_text())
    linclass("grade again.ipynb --sheet 02 --out marks/02 --only zoe@example.org")
    after = json.loads(Path("marks/02/marks.json").read_text())
    assert (after["seed"], after["works"][:3]) == (before["seed"], before["works"][:3])
    upload(moodle, "02")
    assert [s.grade for s in students] == [100, 70, 55, 100, None]
    assert "Right idea, <b>but</b> unfinished" in second.comment
    assert "Right idea, &lt;b&gt;but" in second.files["feedback-02.html"]

    # A second marking replaces our grades and comments, and keeps the override and the teacher's.
    zoe.work, first.work, ada.grade = ada.work, ada.work, 95
    mark(moodle, "02", "--overwrite")
    assert [s.grade for s in students] == [95, 100, 55, 100, None]
    assert first.comment == "[Marked: 10 of 10 points]"
    assert "Ada Test keeps the grade 95.00" in capsys.readouterr().out

    # Sheet 7, in Italian and out of 30, with other numbers. Only the first Marco Rossi hands in.
    ada, first, second, zoe, eli = students = people()
    (ada.work, _), (first.work, seven) = earning("07", 9), earning("07", 2)
    first.late = True
    mark(Moodle(students[::-1], first=12, italian=True, maximum=30), "07")
    assert [s.grade for s in students] == [30, 3 * seven, None, None, None]
    assert table("marks/07/gradebook.csv")["Marco Rossi (15)"]["late"] == "yes"

    # Sheet 11, in teams, without him.
    ada, first, second, zoe, eli = students = people(["A_2024", "C", "B", "A_2024", "C"])
    (ada.work, _), (second.work, eleven) = earning("11", 9), earning("11", 1)
    moodle = Moodle(students, first=10)
    mark(moodle, "11")
    override("Zoë D'Essai,total,8,Private", out="marks/11")
    linclass("export marks/11")
    upload(moodle, "11")
    assert [s.grade for s in students] == [100, None, 10 * eleven, 80, None]
    assert ada.files == zoe.files and "Private" not in ada.files["feedback-11.html"] + ada.comment

    linclass("totals marks/02 marks/07 marks/11 --out term")
    assert {
        row["id"].partition("@")[0]: list(row.values())[1:]
        for row in table("term/totals.csv").values()
    } == {
        "ada": ["9.5", "10", "10", "29.5", "marked"],
        "rossi1": ["10", f"{seven}", "", f"{10 + seven}", "marked"],
        "rossi2": ["5.5", "", f"{eleven}", f"{5.5 + eleven}", "marked"],
        "zoe": ["10", "", "8", "18", "marked"],
        "eli": ["", "", "", "0", "missing"],
    }
    linclass("totals marks/02 marks/07 marks/11 --out term --best 2 --scale 30 --overwrite")
    rows = {row[0]: row for row in openpyxl.load_workbook("term/totals.xlsx").active.values}
    assert rows["Ada Test"] == ("Ada Test", "ada@example.org", 9.5, 10, 10, 30, "marked")
    assert rows["Zoë D'Essai"][-2] == 27

    # The exam, which Zoë sits again and the second Marco Rossi never does, and the oral.
    sit("june", "2027-06-14", ada=[12, 8, 7], rossi1=[6, 4, 5], zoe=[12, 8, 10])
    sit("july", "2027-07-05", zoe=[10, 6, 2])
    oral = [f"{name}@example.org,24,30" for name in ("ada", "rossi1", "rossi2", "zoe")]
    Path("oral.csv").write_text("\n".join(["id,total,out of", *oral]))
    linclass(re.search(r"^\$ linclass (totals .*)$", GUIDE, re.MULTILINE)[1] + " --overwrite")
    final = {row["id"].partition("@")[0]: row["total"] for row in table("term/totals.csv").values()}
    assert final == {
        "ada": "26.85",  # 3 × (0.95 + 1 + 6 × 0.9 + 2 × 0.8)
        "rossi1": f"{3 * (1 + seven / 10 + 6 * 0.5 + 2 * 0.8):g}",
        "rossi2": "",
        "zoe": "18.6",  # 3 × (1 + 0 + 6 × 0.6 + 2 × 0.8)
        "eli": "",
    }


def test_a_term_on_canvas():
    ada, first, second, zoe, eli = students = people()
    ada.work, first.work, second.work = (earning("02", solved)[0] for solved in (4, 3, 2))
    zoe.work, zoe.grade, first.late, eli.grade = ada.work, "EX", True, 3
    mark(canvas := Canvas(students, "Sheet 2 (4711)"), "02")
    assert [s.grade for s in students] == [20, 14, 8, "EX", 3]
    assert "Sheet 02-hyperplanes: 4 of 10 points" in second.files["sheet.ipynb"]
    book = table("marks/02/gradebook.csv")
    assert [(name, row["late"]) for name, row in book.items() if row["late"]] == [
        ("Rossi, Marco (3452)", "yes")
    ]
    assert len(book) == 5

    override("3453,total,5,Appeal", out="marks/02")
    first.work = ada.work
    mark(canvas, "02", "--only 3452")
    assert [s.grade for s in students] == [20, 20, 10, "EX", 3]
    assert "Appeal" in second.files["sheet.ipynb"]

    ada, first, second, zoe, eli = students = people()
    first.work, seven = earning("07", 2)
    Canvas(students, "Sheet 7 (4712)").download(Path("download.zip"))
    linclass("grade download.zip --sheet 07 --out marks/07")  # Canvas's ids last with no roster.

    # A group's file has one member's id. The teacher adds a column to say who the others are.
    ada, first, second, zoe, eli = students = people(
        ["Team 2024", "", "Team 1 2024", "Team 2024", ""]
    )
    (ada.work, _), (second.work, eleven) = earning("11", 9), earning("11", 1)
    canvas = Canvas(students, "Foglio 11 (4713)", points=10)
    canvas.download(Path("download.zip"))
    groups = ["Team", "", "", *(s.group for s in students), ""]
    with Path("groups.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([*row, g] for row, g in zip(canvas.rows(), groups, strict=True))
    linclass("grade download.zip --sheet 11 --out marks/11 --roster groups.csv")
    upload(canvas, "11")
    assert [s.grade for s in students] == [10, None, eleven, 10, None]

    linclass("totals marks/02 marks/07 marks/11 --out term")
    totals = {row["id"]: float(row["total"]) for row in table("term/totals.csv").values()}
    assert totals == {"3451": 20, "3452": 10 + seven, "3453": 5 + eleven, "3454": 10, "3455": 1.5}
