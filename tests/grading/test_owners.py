"""Work goes to a student only if everything known about it agrees."""

import random
from pathlib import Path

import pytest
from support.classes import draw_class
from support.records import TASKS, results, rows, work

from linclass.cli import main
from linclass.grading.record import Marks
from linclass.grading.standings import Standings

SURE = ["{id}_{family}_{given}", "{given} {family} {id} foglio2", "{id}-{family}{given}-v2"]
UNSURE = [
    "{given} {family}",
    "{family}_{given}_sheet02",
    "{family}",
    "{id}",
    "{given} {family} foglio2 {year}",
    "{family} {year}",
    "foglio_{year}_{given}",
    "{given} {family} e {other}",
]


def standings(members, works):
    roster = [["name", "id"], *([each.name, each.id] for each in members)]
    return Standings(Marks("02-toy", "02", TASKS, 0, 10, 1000, roster=roster, works=works))


def hand_in(rng, members, forms):
    """Each file's name, with its true author."""
    return {
        rng.choice(forms).format(
            **vars(each), year=rng.choice([2025, 2026]), other=rng.choice(members).name
        ): each
        for each in members
        if rng.random() < 0.7
    }


def test_nobody_gets_the_work_of_another():
    matched = doubted = 0
    for seed in range(400):
        members = draw_class(rng := random.Random(seed))
        authors = hand_in(rng, members, SURE + UNSURE)
        found = standings(members, [work(name) for name in authors])
        for row in found.rows:
            if row.work and row.person:
                assert row.id == authors[row.work.who.name].id, (seed, row.work.who.name)
                matched += 1
        doubted += len(found.suspects)
    assert matched > 1000 and doubted > 500


def test_a_name_with_its_own_id_always_finds_its_student():
    for seed in range(100):
        members = draw_class(rng := random.Random(seed), first_id=3451)
        authors = hand_in(rng, members, SURE)
        found = standings(members, [work(name) for name in authors])
        assert {r.work.who.name: r.id for r in found.rows if r.work and r.person} == {
            name: author.id for name, author in authors.items()
        }, seed


def test_the_sheets_number_is_nobodys_id():
    found = standings(draw_class(random.Random(0), first_id=1), [work("02"), work("2"), work("3")])
    assert [row.name for row in found.suspects] == ["02", "2"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def statuses():
    return {row[0]: (row[-4], row[-3]) for row in rows(Path("out/gradebook.csv"))[1:]}


def test_a_doubt_is_listed_and_then_settled_for_good(folder, work, capsys):
    Path("class").mkdir()
    Path(file := "class/Ada Test foglio2 2026.ipynb").write_text(work.notebook(), encoding="utf-8")
    Path("list.csv").write_text("name,id\nAda Test,2025\nBo Essai,2026\n")
    options = ["--sheet", "02", "--out", "out"]
    assert main(["grade", "class", *options, "--roster", "list.csv"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "the work of “Ada Test” or “Bo Essai”. Give its file to `linclass grade`" in said
    assert statuses()["Ada Test"] == statuses()["Bo Essai"] == ("", "needs review")
    assert [row[-1] for row in rows(Path("out/upload.csv"))[1:]] == ["", ""]
    assert [page.stem for page in Path("out/feedback").iterdir()] == ["Ada Test foglio2 2026"]

    for command in ([file, "--only", "Ada Test"], ["class", "--overwrite"]):
        assert main(["grade", *command, *options]) == 0
        assert statuses() == {"Ada Test": ("10", "marked"), "Bo Essai": ("", "missing")}
        assert [page.stem for page in Path("out/feedback").iterdir()] == ["Ada Test"]


@pytest.mark.parametrize(
    ("roster", "sent"),
    [
        ("name,id\nAda Test,1\nBo Essai,2", work("Ada Test")),
        ('Student,ID,Sheet 2 (1)\nPoints Possible,,10\n"Test, Ada",1,\n"Essai, Bo",2,', None),
    ],
)
def test_a_second_name_or_a_platforms_id_must_agree_too(folder, roster, sent):
    sent = sent or work("essaibo", "1", "canvas")
    sent.file = "Ada Test/Bo Essai.ipynb"
    results(Path("out"), sent)
    Path("r.csv").write_text(roster)
    assert main(["export", "out", "--roster", "r.csv"]) == 0
    assert "marked" not in {status for _, status in statuses().values()}
