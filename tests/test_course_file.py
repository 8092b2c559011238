"""course.toml: what it says, what is handed out, and that it survives our corrections."""

import re
import shutil
import subprocess
from datetime import date
from pathlib import Path

import pytest
from support.work import ROOT

from _ext.book.course import check_page
from _ext.book.course.notices import front_page
from linclass_course import course_file, notebooks
from linclass_course.cli import main
from linclass_course.course_file import Course, Due, read

GUIDE = (ROOT / "docs" / "course.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
STORED = (ROOT / "tests" / "stored" / "course-version-1.toml").read_text(encoding="utf-8")
FRONT_PAGE = (ROOT / "index.md").read_text(encoding="utf-8")


@pytest.fixture
def course(tmp_path, monkeypatch):
    """course(text): the course with this file."""
    monkeypatch.delenv("LINCLASS_PLAIN")

    def written(text):
        (tmp_path / "course.toml").write_text(text, encoding="utf-8")
        return read(tmp_path)

    return written


def left_out(course):
    return [page for page in notebooks.pages() if course.leaves_out(page) and "/it/" not in page]


@pytest.mark.parametrize("text", [EXAMPLE, STORED], ids=["the guide's", "version 1"])
def test_a_whole_file(course, tmp_path, text):
    mine = course(text)
    assert (mine.title[:16], mine.lecturer, mine.language) == (
        "Machine Learning",
        "Ada Rossi",
        "it",
    )
    assert mine.pages == ("pages/exam-rules.md",)
    assert notebooks.repository(tmp_path) == "ada-rossi/ml-2027"
    assert mine.due == (
        Due(date(2027, 3, 8), ("walkthrough/it/03-distance",), ""),
        Due(date(2027, 3, 15), ("exercises/02-hyperplanes",), "On Moodle, by 18:00"),
        Due(date(2027, 4, 19), ("exercises/A2-margins-and-duality",), ""),
        Due(date(2027, 6, 14), (), "Written exam, room 3"),
    )
    others = ["09", "12", "14", "15", "16"]
    stops = ["08", "13", "15"]
    # A2 needs lesson 9, but it is due.
    expected = [*others, *others, "A3", *others, *stops, "pr"]
    assert [Path(page).name[:2] for page in left_out(mine)] == expected


def test_no_file_an_empty_one_and_the_tests_own_setting_change_nothing(
    course, tmp_path, monkeypatch
):
    assert read(tmp_path) == course("") == Course() != course(EXAMPLE)
    monkeypatch.setenv("LINCLASS_PLAIN", "1")
    assert read(tmp_path) == Course() and left_out(Course()) == []
    assert front_page(FRONT_PAGE, Course()) == FRONT_PAGE.replace("<!-- course -->", "")


@pytest.mark.parametrize(("lesson", "name"), [(1, 1), (6, 1), (7, 2), (11, 2), (12, 3), (16, 3)])
def test_an_assignment_needs_each_of_its_lessons(course, lesson, name):
    mine = course(f"examined = {[n for n in range(1, 17) if n != lesson]}")
    assert re.findall(r"/A(\d)", " ".join(left_out(mine))) == [str(name)]


def test_numbers_as_the_commands_take_them_and_dates_in_any_order(course):
    mine = course("""
        examined = ["07", 2, "02-hyperplanes"]
        due = [{date = 2027-05-01, assignment = "Project"}, {date = 2027-04-01, sheet = "a1"}]
    """)
    assert mine.examined == ("lessons/02-hyperplanes", "lessons/07-margins")
    assert [each.pages for each in mine.due] == [("exercises/A1-linear-classifiers",), ("project",)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('lecturers = "A"', "no key 'lecturers'. Did you mean 'lecturer'?"),
        ("title = 2027", "title must be text in quotes, not 2027."),
        ('language = "Italian"', """language must be "en" or "it", not 'italian'."""),
        ("examined = [1, 17]", "examined: there is no lesson 17. Choose from 01 to 16."),
        ('examined = ["1-11"]', "examined: there is no lesson '1-11'."),
        ("examined = []", "examined is empty."),
        ("\nexamined = [01]", "line 2"),
        ("[due]\nsheet = 2", "due must be tables, each under a heading in double brackets"),
        ("[[due]]\nsheet = 2", "[[due]] number 1: give a date"),
        ("[[due]]\ndate = 2027-03-01", "[[due]] number 1: give a date, and a stop, lesson"),
        ('[[due]]\ndate = "01/03/2027"', "date must be a date such as 2027-03-15"),
        ("[[due]]\ndate = 2027-03-01 18:00:00", "date must be a date such as 2027-03-15"),
        ("[[due]]\nstop = 16", "there is no stop 16. Choose from 01 to 15."),
        ("[[due]]\nassignment = 2", 'no assignment 2. Choose from A1 to A3, or "project".'),
        (f"{EXAMPLE}examined = [1]", "[[due]] number 4: move examined above the first [[due]]."),
        ('repository = "git@example.org:a/b"', "is 'git@example.org:a/b'"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_wrong_entry_is_named_in_one_line(course, tmp_path, text, message):
    with pytest.raises(ValueError, match=rf"\A.*course\.toml.*{re.escape(message)}.*\Z"):
        course(text)
        notebooks.repository(tmp_path)


@pytest.mark.parametrize("page", ["a.md", "pages/b.md", "pages/../a.md", "pages/c.md"])
def test_a_page_must_be_a_readable_file_in_the_teachers_folder(tmp_path, page):
    (tmp_path / "pages").mkdir()
    (tmp_path / "a.md").touch()
    (tmp_path / "pages/c.md").write_text("# Modalità", encoding="cp1252")
    with pytest.raises(ValueError, match=f"course.toml, pages: '?{page}'? is not"):
        check_page(tmp_path, page)


@pytest.mark.parametrize(("language", "other"), [("it", "en"), ("en", "it")])
def test_the_front_page_offers_the_teachers_language_first(language, other):
    text = front_page(FRONT_PAGE, Course(language=language))
    links_then_cards = re.findall(r"walkthrough/(\w\w)/index", text)[:4]
    assert links_then_cards == [language, other] * 2


def test_start_writes_what_is_examined_or_due_unless_told(course, tmp_path, monkeypatch, capsys):
    mine = course("examined = [15]\n[[due]]\ndate = 2027-03-01\nlesson = 16\nassignment = 'A3'")
    monkeypatch.setattr(course_file, "read", lambda *book: mine)

    def start(folder, *options):
        assert main(["start", str(tmp_path / folder), *options]) == 0
        return sorted(path.name[:2] for path in (tmp_path / folder).rglob("*.ipynb"))

    assert start("a") == ["15", "15", "15", "16", "A3"]
    assert "not examined" in capsys.readouterr().out
    assert start("b", "--only", "A1") == ["A1"]
    assert "not examined" not in capsys.readouterr().out


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_our_corrections_merge_into_a_teachers_copy(course, tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"

    def git(folder, command):
        settings = "-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false"
        words = ["git", *settings.split(), *(word.format(ours) for word in command.split())]
        return subprocess.check_output(words, cwd=folder, text=True)

    ours.mkdir()
    names = ["_config.yml", "_toc.yml", "index.md", "pyproject.toml", ".gitignore"]
    for name in names:
        shutil.copy(ROOT / name, ours)
    for command in ("init -b main", "add .", "commit -m Book", "clone . ../theirs"):
        git(ours, command)

    (theirs / "course.toml").write_text(EXAMPLE, encoding="utf-8")
    (theirs / "pages").mkdir()
    (theirs / "pages/exam-rules.md").write_text("# Exam rules")
    git(theirs, "add .")
    assert git(theirs, "status --short") == "A  course.toml\nA  pages/exam-rules.md\n"
    git(theirs, "commit -m Mine")

    for name in names:  # Every line changes, so any edit of the teacher's would clash.
        (ours / name).write_bytes((ours / name).read_bytes().replace(b"\n", b" \n"))
    git(ours, "commit -a -m Corrections")
    git(theirs, re.search(r"\$ git (pull .*)", GUIDE)[1].replace("ADDRESS", "{}"))
    assert git(theirs, "diff --name-only FETCH_HEAD") == "course.toml\npages/exam-rules.md\n"
    assert read(theirs) == course(EXAMPLE)
