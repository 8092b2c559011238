"""The marks of exams and orals reach the total."""

import datetime
import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest
from support.records import results, rows, work
from support.teacher import export, totals, write
from support.work import ROOT

from linclass_course.cli import main
from linclass_course.gradebook.term.exam_workbook import FILE, blank, is_filled_in

JUNE, JULY = datetime.date(2027, 6, 15), datetime.date(2027, 7, 6)
ROSTER = "name,id,email\nAda Test,0012345,ada@x.it\nBo Essai,0067890,bo@x.it\n"
ADA, BO = "0012345", "0067890"


def sheet(number="02", ada=6, bo=1, roster=ROSTER):
    """Each has 4 points more than is given here."""
    results(number, work("Ada Test", foot=ada), work("Bo Essai", foot=bo), number=number)
    assert export(roster, out=number) == 0


def exam(folder, *typed, date=JUNE, points=(10, 20)):
    """Each row is typed from the column `id` on. No formula is computed."""
    path = write(
        f"{folder}/{FILE}", blank(["001-A3F2", "002-1E10", "003-07BC"], points, "exam", date)
    )
    book = openpyxl.load_workbook(path)
    for r, row in enumerate(typed, 5):
        for c, value in enumerate(row, 2):
            book.active.cell(r, c, value)
    book.save(path)


def final():
    return {row[0]: ",".join(row[-2:]) for row in rows("term/totals.csv")[1:]}


def test_the_example_in_the_docs(capsys):
    page = (ROOT / "docs/results.md").read_text(encoding="utf-8").partition("### Exams and")[2]
    oral, expected = re.findall(r"```text\n(.*?)```", page, re.DOTALL)[:2]
    points = {"One": 6, "Two": 5, "Three": 5.5, "Four": 3}
    results("marks/02", *(work(f"Student {name}", foot=foot) for name, foot in points.items()))
    roster = "".join(f"s00{k},Student {name}\n" for k, name in enumerate(points, 1))
    assert export(f"id,name\n{roster}", out="marks/02") == 0
    exam("june", ["s001", "", 9, 18], ["s002", "", 4, 20], ["s004", "", 0, 15])
    exam("july", ["s002", "", 8, 8], ["s001"], date=JULY, points=(12, 20))
    write("oral.csv", oral)
    assert main(shlex.split(re.search(r"\$ linclass (.*)", page)[1])) == 0
    assert Path("final/totals.csv").read_text(encoding="utf-8-sig") == expected
    said = capsys.readouterr().out
    assert "exam, with weight 4: the latest that each student sat of june/marks.xlsx, july/" in said
    assert "No final mark for 1 who did not sit oral." in said


@pytest.mark.parametrize("order", [["june", "july"], ["july", "june"]])
def test_the_latest_sitting_counts_in_any_order_and_even_if_it_is_worse(order):
    exam("june", [ADA, "", 10, 20], [BO, "", 5, 10])
    exam("july", [12345, "", 0, 0], [BO], date=JULY)
    assert totals(*order) == 0
    assert {row[1]: row[-3:-1] for row in rows("term/totals.csv")[1:]} == {
        "12345": ["july/marks.xlsx", "0"],
        "67890": ["june/marks.xlsx", "15"],
    }


@pytest.mark.parametrize(
    ("date", "cause"),
    [
        ("", "july.csv, row 2: a1 sat more than once"),
        ("2027-06-15", "a1 sat oral twice on 2027-06-15: june.csv, row 2, and july.csv, row 2"),
        ("06/07/2027", "in place of “06/07/2027”"),
        ("20/07/2027", ""),
        ("7/20/2027", ""),
    ],
)
def test_dates_must_show_which_sitting_is_the_latest(date, cause, capsys):
    write("june.csv", "id,total,out of,part,date\na1,20,30,oral,2027-06-15")
    write("july.csv", f"id,total,out of,part,date\na1,18,30\nb2,25,30,Oral,{date}")
    assert totals("june.csv", "july.csv") == bool(cause)
    assert cause in capsys.readouterr().err
    assert cause or final() == {"a1": "18,marked", "b2": "25,marked"}


@pytest.mark.parametrize("stored", ["exam-marks-version-1.xlsx", "exam-marks-version-1.csv"])
def test_a_stored_workbook_opens_as_libreoffice_saved_it(stored):
    sheet()
    assert totals("02", shutil.copy(ROOT / "tests/stored" / stored, ".")) == 0
    assert final() == {"Ada Test": "37.5,marked", "Bo Essai": ",did not sit exam"}


def test_a_table_in_italian_is_joined_by_either_id_and_by_a_part_of_the_name():
    sheet()
    write("orale.csv", "Cognome;Matricola;E-mail;Voto;Su\nTest;12345;;27,5;30\n;;BO@x.it;18;\n")
    assert totals("orale.csv", "02", "--weights", "3,1") == 0
    assert rows("term/totals.csv") == [
        ["student", "id", "orale", "02", "total", "status"],
        ["Ada Test", "ada@x.it", "27.5", "10", "93.75", "marked"],
        ["Bo Essai", "bo@x.it", "18", "5", "57.5", "marked"],
    ]


@pytest.mark.parametrize(
    ("options", "ada", "bo"),
    [
        ("", "19", "32"),
        ("--scale 30", "14.25", "19.2"),
        ("--best 1", "19", "29"),
        ("--weights 1,1,4 --scale 30", "13.2", "20"),
        ("--weights 1,1,4 --scale 30 --best 1", "13.2", "22.2"),
        ("--weights 1,3,4 --scale 30", "13.2", "17.25"),
    ],
)
def test_only_a_sheet_is_dropped_or_excused_and_its_weight_goes_with_it(options, ada, bo):
    sheet("02", ada=6, bo=1)
    results("07", work("Bo Essai", side=3, foot=0), number="07")
    assert export("name,id,Sheet 07\nAda Test,12345,EX\nBo Essai,67890,", out="07") == 0
    exam("june", [ADA, "", 9, 0], ["bo@x.it", "", 4, 20])
    assert totals("02", "07", "june", *options.split()) == 0
    assert final() == {"Ada Test": f"{ada},marked", "Bo Essai": f"{bo},marked"}


def test_a_mistyped_id_gives_nobody_a_final_mark_until_it_is_corrected(capsys):
    sheet()
    exam("june", [ADA, "", 5, 5], [BO, "", 5, 10])
    exam("july", ["0012354", "", 10, 20], date=JULY)
    assert totals("02", "june", "july") == 0
    assert "july/marks.xlsx, row 5: 0012354. The mark may belong to Ada" in capsys.readouterr().out
    held = {"0012354": ",needs review", "Ada Test": "20,needs review"}
    assert final() == held | {"Bo Essai": "20,marked"}
    assert totals("02", "july", "--overwrite") == 0
    assert final()["Ada Test"] == ",needs review" and final()["Bo Essai"] == ",did not sit exam"
    assert totals("june", "july", "--overwrite") == 0
    assert "0012354 (july/marks.xlsx)" in capsys.readouterr().out

    exam("july", [BO, "Ada Test", 10, 20], date=JULY)
    assert totals("02", "june", "july", "--overwrite") == 0
    assert "Ada Test (67890) in july/marks.xlsx, row 5" in capsys.readouterr().out
    assert {row[-1] for row in rows("term/totals.csv")[1:]} == {"needs review"}

    exam("july", [ADA, "A. Test", 10, 20], date=JULY)
    assert totals("02", "june", "july", "--overwrite") == 0
    assert final() == {"Ada Test": "40,marked", "Bo Essai": "20,marked"}


def test_ids_of_another_kind_than_the_rosters_do_not_make_the_sheets_0(capsys):
    sheet(roster="name,email\nAda Test,ada@x.it\nBo Essai,bo@x.it")
    exam("june", [ADA, "", 10, 20])
    write("oral.csv", f"id,total,out of\n{ADA},30,30")
    assert totals("02", "june", "oral.csv") == 0
    assert final()[ADA] == ",needs review" and "add a column “email”" in capsys.readouterr().out
    write("oral.csv", f"id,email,total,out of\n{ADA},ada@x.it,30,30")
    assert totals("02", "june", "oral.csv", "--overwrite") == 0
    assert final()["Ada Test"] == "70,marked"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([BO, "", 10.5, 3], "Q1 (max 10) takes 0 to 10, and not “10.5”"),
        ([BO, "", 1, -3], "Q2 (max 20) takes 0 to 20, and not “-3”"),
        ([BO, "", "absent"], "Q1 (max 10) takes 0 to 10, and not “absent”"),
        ([BO, "", None, 3], "Q1 (max 10) has no mark"),
        ([BO, "", 1, 3, 5], "the questions add up to 4, but the total is 5"),
        ([BO, "", None, None, 31], "total takes 0 to 30"),
        ([BO, "", None, None, 0], "type 0 for each question"),
        ([BO, "", 1, 3, None, 31], "out of is “31”, but “30” above it"),
        ([BO, "", 1, 3, None, 30, "resit"], "part is “resit”"),
        (["", "Bo Essai", 1, 3], "it has marks, and no id"),
        (["1.2E+11", "", 1, 3], "it has marks, and no id. A spreadsheet has spoilt"),
        (["12345", "", 1, 3], "row 5 has this id too"),
    ],
)
def test_a_wrong_row_is_named(row, cause, capsys):
    exam("june", [ADA, "", 1, 2], row)
    assert totals("june") == 1
    assert f"june/marks.xlsx, row 6: {cause}" in capsys.readouterr().err
    assert not Path("term").exists()


@pytest.mark.parametrize(
    ("table", "arguments", "cause"),
    [
        ("id,total\na,1", "", "has no header with “id” or “email”, “total” and “out of”"),
        ("id,total,out of\na,1,", "", "“out of” must be a number above 0"),
        ("id,total,out of\na,,30", "", "has no marks yet"),
        ("id,voto,voto,su\na,1,2,30", "", "two columns called voto"),
        ("id,Q1 (max 6),Q2,total,out of\na,1,2,,30", "", "its questions are worth 6"),
        ("id,Q (max 33),total,out of\na,32,,30", "", "row 2: the questions add up to 32, out of"),
        ("linclass marks, version 2\nid,total,out of\na,1,30", "", "format version 2"),
        ("id,total,out of\na,1,30", "exam.csv", "exam.csv is given twice"),
        ("id,total,out of\na,1,30", "june", "would both be called exam"),
        ("id,total,out of,part\na,1,32,exam", "june", "differ in “out of”, so give --weights"),
        ("id,total,out of,part\na,1,30,exam", "june --weights 1,1", "The parts are: exam."),
        ("id,total,out of\na,1,30", "--best 1", "needs at least 1 sheets, and has 0"),
    ],
)
def test_an_error_names_its_cause(table, arguments, cause, capsys):
    exam("june", [ADA, "", 1, 2])
    write("exam.csv", table.replace("linclass marks, version 2", '"linclass marks, version 2"'))
    assert totals("exam.csv", *arguments.split()) == 1
    assert cause in capsys.readouterr().err


def test_best_needs_sheets_of_one_weight(capsys):
    sheet("02"), sheet("07")
    assert totals("02", "07", "--best", "1", "--weights", "1,2") == 1
    assert "the same weight for every sheet" in capsys.readouterr().err


def test_a_workbook_is_filled_in_once_anything_is_typed_or_it_cannot_be_read():
    path = Path("june", FILE)
    assert not is_filled_in(path)
    write(path, blank(["001-A3F2"], [30], "=1+1", None))
    assert not is_filled_in(path)
    assert openpyxl.load_workbook(path).active["G5"].data_type == "s"
    for typed in [[ADA], ["", "", 0], ["", "", None, None, 18]]:
        exam("june", [], typed)
        assert is_filled_in(path)
    assert is_filled_in(Path(write(path, b"damaged")))
