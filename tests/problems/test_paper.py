"""A teacher's own paper and problems, starting from the examples in docs/exams.md."""

import re
import shutil
from pathlib import Path

import openpyxl
import pytest
from bs4 import BeautifulSoup
from support.work import ROOT

from _ext.book.problems import unlisted
from linclass import problems
from linclass_course.cli import main
from linclass_course.problems.exams import copies, paper, private

GUIDE = (ROOT / "docs" / "exams.md").read_text(encoding="utf-8")
PAPER, MINE = (re.search(f"```{kind}\n(.*?)```", GUIDE, re.S)[1] for kind in ("toml", "python"))
EXAM = ["exam", "--paper", "june.toml", "--out", "june"]


@pytest.fixture(autouse=True)
def with_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("june.toml").write_text(PAPER, "utf-8")
    Path("mine.py").write_text(MINE, "utf-8")


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), "utf-8")


def page(name):
    return BeautifulSoup(Path("june", name).read_bytes(), "html.parser")


def test_the_example_gives_papers_of_30_points_with_their_keys_and_workbook():
    assert main([*EXAM, "--copies", "8", "--seed", "1"]) == 0
    papers, keys = page("papers.html").select("article"), page("keys.html")
    assert len({each.select("h2")[1].text[:12] for each in papers}) == 2
    for each in papers:
        assert "120 minutes. Total points: 30." in " ".join(each.text.split())
        assert "Derive the dual" in each.text and "Lagrangian" not in each.text
        shares = [re.findall(r"\[([\d.]+)\]", question.text) for question in each.select("section")]
        assert [sum(map(float, listed)) for listed in shares] == [8, 6, 4, 0, 4]
    assert keys.text.count("The Lagrangian") == 1
    key = keys.select_one(".key").text
    assert "Hinge loss [2.75] ←\xa0a" in key and "triangles' edge" in key
    rows = list(openpyxl.load_workbook("june/marks.xlsx").active.values)
    assert [row[0] for row in rows[4:]] == [each.select_one(".code").text for each in papers]


def test_a_paper_of_version_1_opens():
    shutil.copy(ROOT / "tests/stored/mine.py", "mine.py")
    shutil.copy(ROOT / "tests/stored/paper-version-1.toml", "june.toml")
    assert [each.points for each in paper.read(Path("june.toml")).questions] == [8, 6, 4, 8, 4]


def test_the_example_problem_is_right_and_verifies(capsys):
    for seed in range(20):
        problem = private.load(Path("mine.py"))["hinge-loss"](seed, "en")
        text = re.sub(r"\\frac\{(\d+)\}\{2\}", lambda m: str(int(m[1]) / 2), problem.statement)
        w1, w2, b, x1, x2, y = map(float, re.findall(r"[-+]?\d+(?:\.5)?", text))
        assert problem.answers["loss"] == max(0, 1 - y * (w1 * x1 + w2 * x2 + b)) > 0
    assert main(["verify", "mine.py"]) == 0 and "✓ hinge-loss" in capsys.readouterr().out
    assert "hinge-loss" not in problems.names()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("dice.sign()", "dice.sing()", "(line 6)"),
        ("dice.sign()", "__import__('random').choice([-1, 1])", "Use only its dice"),
        ("max(0, 1 - y * score)", "1 + y * score", "does not give its answer"),
        ("lambda score:", "lambda f:", "only earlier parts"),
        ('"loss",', '"score",', "a different name"),
        ("Score $f(x)$", r"Score $\\scor$", "cannot be typeset"),
        ("[hinge_loss]", "[]", "list of one or more"),
        ("score = w @ x + b", "score = = w", "line 7"),
        ("PROBLEMS =", "MINE =", "must set PROBLEMS"),
        ("Score $f(x)$", r"Score $\beta$", "raw string"),
        ("Score $f(x)$", r"Score $a \times b$", "raw string"),
        ("{tex(w)}", "{w}", "tex("),
        ("statement=", 'statement="$w = {w}$" or ', "the same for every seed"),
        ('f(x)$", score,', 'f(x)$", w,', "score has 2 values"),
        ("[max(0, 1 - y * score)]", "1 - y * score", "`follows` of loss must give a list"),
        ("points=2", "valid=lambda low, high: True", "how_to_check"),
    ],
)
def test_verify_names_the_fault_of_a_problem(capsys, old, new, message):
    edit("mine.py", old, new)
    assert main(["verify", "mine.py"]) == 1 and message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("duration", "durata", "no key 'durata'"),
        ('"en"', '"fr"', "language must be"),
        ('"widest-band"', '"widest"', "question 1: No problem is called 'widest'"),
        ('"hinge-loss"', '"hinge"', "question 5: mine.py has no 'hinge'. It has hinge-loss"),
        ('"mine.py"', '"yours.py"', "yours.py"),
        (
            '"w-from-alpha"]\npoints = 6',
            '"kkt-check"]',
            "question 2: List one or more problems, and give",
        ),
        ("points = 6", "points = 6.1", "question 2: give its points"),
        ("points = 6", "points = nan", "question 2: give its points"),
        ("points = 6", "points = 0.5", "needs at least 1 points"),
        ('problem = "draw-a-band"', "", "question 3: give either"),
        ('"draw-a-band"', '"widest-band"', "Question 3 has no problem"),
        ('file = "mine.py"', "", "needs `file`"),
        ("Derive", r"Derive \(D\)", "between $ signs"),
        (r"\frac12", r"\fraq12", "question 4, text: The formula"),
        ('"No notes', r'"Use $\beta$. No notes', "between '''"),
        ("Derive", "![A plot](plot.png) Derive", "plot.png must be"),
    ],
)
def test_a_wrong_paper_is_named_and_writes_nothing(capsys, old, new, message):
    edit("june.toml", old, new)
    assert main(EXAM) == 1
    assert message in capsys.readouterr().err and not Path("june").exists()


def test_a_fixed_question_keeps_its_text_formulas_and_picture():
    shutil.copy(ROOT / "docs" / "kernel-playground.png", "plot.png")
    edit("june.toml", "Derive", "Is a<b or b>c? ![A plot](plot.png)\n$$x^2$$\nDerive")
    assert main(EXAM) == 0
    question = page("papers.html").select("section")[3]
    assert "a<b or b>c?" in question.text and "$" not in question.text
    assert question.img["src"].startswith("data:image/png") and question.select("[display=block]")


def test_questions_that_share_a_list_get_different_problems():
    both = '[[question]]\nproblem = ["projection", "distance", "slacks"]\npoints = 5\n'
    Path("june.toml").write_text(2 * both + '[[question]]\nproblem = "slacks"', "utf-8")
    made = copies.copies(paper.read(Path("june.toml")), 12, 1, tell=print)
    assert {tuple(each.name[0] for each in copy.problems) for copy in made} == {
        (*"pds",),
        (*"dps",),
    }


@pytest.mark.parametrize(
    ("points", "shares"),
    [(7, [4, 1, 1, 1]), (3.5, [2, 0.5, 0.5, 0.5]), (6, [3.5, 1, 0.75, 0.75]), (1, [0.25] * 4)],
)
def test_points_are_dealt_in_quarters(points, shares):
    assert copies.shares(points, problems.draw("three-point-dual", 0)) == shares


@pytest.mark.parametrize("place", ["10-primal/3-mine.py", "10-primal/mine.py", "mine.py", "x/1.py"])
def test_the_site_refuses_a_problem_that_is_on_no_page(tmp_path, place):
    for folder in ("exercises/problems/10-primal", "problems"):
        shutil.copytree(ROOT / folder, folder)
    assert not list(unlisted(tmp_path))
    (path := tmp_path / "exercises/problems" / place).parent.mkdir(exist_ok=True)
    path.write_text(MINE, "utf-8")
    assert [str(path) in each for each in unlisted(tmp_path)] == [True]


def test_replaced_keys_are_kept_and_a_code_changes_with_its_numbers(capsys):
    def codes():
        return [each.text for each in page("papers.html").select(".code")]

    main([*EXAM, "--seed", "1"])
    printed, keys = codes(), Path("june/keys.html").read_bytes()
    assert main(EXAM) == 1 and "--seed" in capsys.readouterr().err
    edit("mine.py", "dice.vector(-4, 4)", "dice.vector(5, 9)")
    main([*EXAM, "--seed", "1", "--overwrite"])
    assert codes() != printed
    assert [path.read_bytes() for path in Path("june/earlier-keys").iterdir()] == [keys]


def test_typed_marks_are_never_overwritten(capsys):
    assert main(EXAM) == 0 and main([*EXAM, "--overwrite"]) == 0
    book = openpyxl.load_workbook("june/marks.xlsx")
    book.active["B5"] = "s001"
    book.save("june/marks.xlsx")
    keys = Path("june/keys.html").read_bytes()
    assert main([*EXAM, "--overwrite"]) == 1 and "filled in" in capsys.readouterr().err
    assert Path("june/keys.html").read_bytes() == keys
