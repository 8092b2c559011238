import re
from fractions import Fraction

import numpy as np
import pytest
from bs4 import BeautifulSoup
from support import question_bank

from linclass import problems
from linclass_course import notebooks
from linclass_course.cli import main
from linclass_course.problems.exams import copies, paper
from linclass_course.problems.forms import moodle
from linclass_course.problems.parts import Numeric, Subset

LESSONS = [page[8:10] for page in notebooks.pages() if page.startswith("lessons/")]


def exam(folder, *options, names="widest-band,kkt-check"):
    return main(["exam", "--problems", names, "--out", str(folder), *options])


def articles(path):
    return BeautifulSoup(path.read_bytes(), "html.parser").select("article")


@pytest.fixture(scope="module", params=["en", "it"])
def everything(request, tmp_path_factory):
    folder, language = tmp_path_factory.mktemp("exam"), request.param
    options = ["--copies", "2", "--seed", "7", "--language", language]
    options += ["--quizzes", ",".join(LESSONS)]
    assert exam(folder, *options, names=",".join(problems.names())) == 0
    return folder, language


@pytest.mark.parametrize("language", ["en", "it"])
def test_each_key_belongs_to_the_paper_with_its_code(tmp_path, language):
    options = ["--copies", "4", "--seed", "7", "--language", language]
    exam(tmp_path, *options, names="projection,widest-band")
    papers, keys = articles(tmp_path / "papers.html"), articles(tmp_path / "keys.html")
    codes = [each.select_one(".code").text for each in papers]
    assert len(set(codes)) == 4 and codes == [each.select_one(".code").text for each in keys]
    for sheet, key in zip(papers, keys, strict=True):
        for folded in key.select("details"):  # These do not print.
            folded.decompose()
        name, seed = re.search(r"(widest-band) (\d+)", key.text).groups()
        problem = problems.draw(name, int(seed), language)
        rows = [row.text.replace("−", "-") for row in sheet.select("section")[1].select("tbody tr")]
        printed = [[int(x) for x in re.findall(r"[-+]?\d+", row)][1:] for row in rows]
        assert printed == np.c_[problem.given["X"], problem.given["y"]].tolist()
        b, wanted = key.select("section")[1].select(".answer")[2], abs(problem.answers["b"])
        exact, *decimal = ([x.text for x in each.select("mn")] for each in b.select("math"))
        assert Fraction(*map(int, exact)) == wanted and len(decimal) == (wanted.denominator > 1)
        assert all(float(text) == pytest.approx(wanted, rel=5e-4) for (text,) in decimal)
        assert ("−" in b.text) == (problem.answers["b"] < 0)
        assert seed not in str(sheet) and not sheet.select("details")


def test_the_pages_need_nothing_else_and_show_no_tex(everything):
    for name in ("papers.html", "keys.html"):
        text = (everything[0] / name).read_text("utf-8")
        assert "<math" in text and not re.search(r"<script|src=|href=|url\(|\\[a-z]|\$", text)


def test_moodle_gives_full_marks_to_the_right_answers_and_names_the_slips(everything):
    folder, language = everything
    bank = question_bank.read(folder / "moodle.xml")
    parts = {name: problems.draw(name, 0).draft.parts for name in problems.names()}
    marked = [name for name in parts if not all(part.has_many_answers for part in parts[name])]
    assert len(bank) == len(marked) + len(LESSONS)
    for name in marked:
        questions = bank[f"$course$/top/linclass/{name} ({language})"]
        assert len(questions) == 2
        for question in questions:
            seed = int(re.search(r"\((\d+)\)$", question.findtext("name/text"))[1])
            gaps, per_point = iter(question_bank.gaps(question)), set()
            for part in problems.draw(name, seed, language).draft.parts:
                if part.has_many_answers:
                    continue
                used = [(next(gaps), text) for text in responses(part, part.answer, language)]
                assert all(gap.mark(text)[0] for gap, text in used), (name, seed, part.name)
                per_point.add(sum(gap.weight for gap, _ in used) / part.points)
                for slip in part.slips:
                    typed = responses(part, slip.value, language)
                    marks = [gap.mark(text) for (gap, _), text in zip(used, typed, strict=True)]
                    assert not all(is_right for is_right, _ in marks)
                    assert marks[0][1] or part.boxes or not isinstance(part, Numeric)
            assert next(gaps, None) is None and len(per_point) == 1


def test_each_part_shows_its_points(tmp_path):
    exam(tmp_path, names="three-point-dual")
    for name in ("papers.html", "keys.html"):
        text = articles(tmp_path / name)[0].text
        assert re.findall(r"\[(\d)\]", text)[-4:] == [*"4111"] and re.search(r"Points: 7|\[7", text)
    ((question,),) = question_bank.read(tmp_path / "moodle.xml").values()
    assert re.findall(r"\((\d)&nbsp;point", question.findtext("questiontext/text")) == [*"4111"]


@pytest.mark.parametrize(
    ("name", "seed", "right", "wrong"),
    [
        ("roc-area", 66, ["0.733", "0.73"], ["0.74"]),  # 11/15
        ("roc-area", 29, ["0.8", "0.803"], ["0.805", "0.830"]),
        ("radius-margin", 18, ["8", "8.0"], ["8.01"]),
    ],
)
def test_moodle_allows_half_a_percent_and_nothing_in_a_count(tmp_path, name, seed, right, wrong):
    path = tmp_path / "moodle.xml"
    path.write_text(moodle.question_bank([[problems.draw(name, seed)]], []), "utf-8")
    ((question,),) = question_bank.read(path).values()
    last = question_bank.gaps(question)[-1]
    assert [text for text in right + wrong if last.mark(text)[0]] == right


def responses(part, value, language):
    if isinstance(part, Subset):
        return [{"en": "yes", "it": "sì"}[language] if k in value else "no" for k in part.options]
    values = value if part.boxes else [value]
    if isinstance(part, Numeric):
        return [f"{float(each):.4g}".replace(".", ",") for each in values]
    return [part.options[each] for each in values]


def test_a_quiz_keeps_its_right_answer(everything):
    first = question_bank.read(everything[0] / "moodle.xml")["$course$/top/linclass/quiz 11-dual"][
        0
    ]
    right = first.find("answer[@fraction='100']")
    assert "between" in right.findtext("text") and "weak duality" in right.findtext("feedback/text")


def test_more_copies_leave_the_first_ones_as_they_were(tmp_path, capsys):
    exam(tmp_path / "few", "--seed", "7", "--copies", "3", names="two-point-dual")
    exam(tmp_path / "many", "--seed", "7", "--copies", "12", names="two-point-dual")
    few, many = (articles(tmp_path / each / "papers.html") for each in ("few", "many"))
    assert few == many[:3]
    assert "Drew 10 of 12 copies." in capsys.readouterr().out


def test_all_copies_differ():
    made = copies.copies(paper.of_problems(["two-point-dual"]), 120, 7, tell=print)
    assert len({each.problems[0].statement for each in made}) == 120


def test_a_released_exam_prints_again_with_its_codes_and_numbers():
    made = copies.copies(paper.of_problems(["widest-band", "kkt-check"]), 2, 7, tell=print)
    assert [(each.code, each.problems[1].seed) for each in made] == [
        ("001-D677", 4037702964),
        ("002-A2FA", 815123000),
    ]


def test_a_key_says_which_box_each_choice_belongs_to(tmp_path):
    exam(tmp_path, "--language", "it", names="smo-pair")
    (sheet,), (key,) = (articles(tmp_path / name) for name in ("papers.html", "keys.html"))
    letters = re.fullmatch(
        r"Aumenta: (.); Diminuisce: (.)", key.select(".answer")[-1].text
    ).groups()
    problem = problems.draw("smo-pair", int(re.search(r"smo-pair (\d+)", key.text)[1]), "it")
    part = problem.draft.parts[-1]
    for letter, option in zip(letters, part.answer, strict=True):
        assert f"{letter}: {part.options[option]}" in sheet.text


def test_a_title_stays_text(tmp_path):
    assert exam(tmp_path, "--title", "<b>Esame</b> & più", names="widest-band, kkt-check,") == 0
    assert articles(tmp_path / "papers.html")[0].h1.text == "<b>Esame</b> & più"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--problems", "widest"], "Did you mean widest-band?"),
        (["--problems", "kkt-check,kkt-check"], "kkt-check twice"),
        (["--copies", "100000"], "at most 1000"),
        (["--quizzes", "7,99"], "no lesson 99"),
    ],
)
def test_bad_options_write_nothing(tmp_path, capsys, options, message):
    assert exam(tmp_path / "out", *options) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_an_earlier_key_is_not_replaced_by_accident(tmp_path, capsys):
    (tmp_path / "keys.html").write_text("last week's")
    assert exam(tmp_path) == 1 and "--overwrite" in capsys.readouterr().err
    assert (tmp_path / "keys.html").read_text() == "last week's"
    assert exam(tmp_path, "--overwrite") == 0
