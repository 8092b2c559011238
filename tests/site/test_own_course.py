"""The site follows course.toml. The built book has none, so these tests supply it."""

import os
import re
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

from bs4 import BeautifulSoup
from playwright.sync_api import expect
from support.storage import released
from support.work import ROOT

TITLE = "<b>SVM</b> & *more*, $1 or $2"
COURSE = f"""
title = "{TITLE}"
lecturer = "<i>Ada</i>"
language = "it"
examined = [2]
pages = ["pages/my rules.md"]
due = [{{date = 2027-03-15, lesson = 2, text = "<u>by</u> [noon](x)"}}]
"""
LESSONS = ["lessons/01-vectors", "lessons/02-hyperplanes"]
DUE = """<div class="admonition due"><ul>
<li><time datetime="2027-03-14"></time>yesterday<li><time datetime="2027-03-15"></time>today
</ul></div>"""
NOTE_REQUESTS = "Worker.prototype.postMessage = ({ request }) => (window.asked = request?.name)"


def test_a_build_follows_the_file_and_forgets_it(tmp_path):
    shutil.copytree(ROOT / "_ext", tmp_path / "_ext")
    shutil.copy(ROOT / "_config.yml", tmp_path)
    chapters = [{"file": page} for page in LESSONS]
    files = {
        "_toc.yml": f"format: jb-book\nroot: index\nparts: [{{numbered: 1, chapters: {chapters}}}]",
        "index.md": "# Book\n\n<!-- course -->\n",
        "pages/my rules.md": "# Rules\n\n[Slides](slides.pdf)",
        "pages/slides.pdf": "",
        "pages/draft.md": "# Draft",
    } | {f"{page}.md": "# Lesson" for page in LESSONS}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    scripts, site = Path(sys.executable).parent, tmp_path / "_build" / "html"
    settings = {"PATH": str(scripts), "PYTHONUTF8": "1", "CI": "", "LINCLASS_PLAIN": ""}

    def build():
        command = [scripts / "jupyter-book", "build", tmp_path, "--quiet"]
        return subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)

    def texts(page, selector):
        soup = BeautifulSoup((site / f"{page}.html").read_bytes(), "html.parser")
        return [" ".join(each.text.split()).removesuffix("#") for each in soup.select(selector)]

    def teachers_files():
        return [p.name for p in site.rglob("*.*") if re.match("my rules|slides|draft", p.name)]

    (tmp_path / "course.toml").write_text('pages = ["pages/rules.md"]')
    refusal = build()
    assert refusal.returncode == 1
    assert re.fullmatch(r".*course.toml, pages: 'pages/rules.md' is not .*\n", refusal.stderr)

    (tmp_path / "course.toml").write_text(COURSE)
    assert build().returncode == 0
    assert texts("index", "h1, .logo__title") == [TITLE] * 3  # One heading is for print.
    assert texts("index", "h1 + p") == ["Docente: <i>Ada</i>"]
    assert texts("index", ".due li") == ["lun 15 mar 2027 Capitolo 2: Lesson · <u>by</u> [noon](x)"]
    assert texts("index", ".examined p")[1].startswith("Capitoli 2, con")
    first, second = LESSONS
    assert texts(first, "title") == [f"1. Lesson — {TITLE}"]
    assert texts(first, ".component-author") == ["By <i>Ada</i>"]
    assert texts(first, ".bd-links a") == ["Home", "Rules", "1. Lesson not examined", "2. Lesson"]
    assert [len(texts(page, "article .left-out")) for page in LESSONS] == [1, 0]
    assert texts(second, "meta[name=course-language][content=it]") == [""]
    assert sorted(teachers_files()) == ["my rules.html", "my rules.md", "slides.pdf"]

    (tmp_path / "course.toml").unlink()
    assert build().returncode == 0
    assert texts(first, ".bd-links a, .left-out") == ["Book", "1. Lesson", "2. Lesson"]
    assert texts(first, ".logo__title") == ["Linear Classification and Support Vector Machines"]
    assert teachers_files() == []


def open_as_a_course(page, address, examined):
    """The page as it is built for an Italian course, with these stops and lessons."""

    def flag(match):
        is_left_out = match[2] not in examined
        return f"{match[1]}{str(is_left_out).lower()}"

    def answer(route):
        text = route.fetch().text()
        row = r'("name": "([\w-]+)", "title(?:(?!"name").)*?"isLeftOut": )false'
        text = re.sub(row, flag, text)
        text = text.replace("</head>", '<meta name="course-language" content="it"></head>')
        route.fulfill(body=text.replace("</h1>", f"</h1>{DUE}", 1), content_type="text/html")

    page.route(address, answer)
    page.add_init_script(NOTE_REQUESTS)
    page.goto(address)


def practised(page):
    page.get_by_role("button", name="Esercitati ora").click()
    return page.wait_for_function("window.asked").json_value()


def test_my_progress_keeps_to_the_course(page, site):
    page.clock.set_fixed_time(datetime(2027, 3, 15, 12))
    examined = ["03-distance", "02-hyperplanes", "10-program", "10-primal"]
    open_as_a_course(page, f"{site}revision/progress.html", examined)
    expect(page.locator(".my-progress .next")).to_have_text("Next: Stop 3. Che cosa dicono w e b")
    expect(page.locator(".my-progress .due li")).to_have_text(["today"])
    expect(page.locator(".my-progress .stops .left-out")).to_have_count(13)
    expect(page.locator(".my-progress tr .left-out")).to_have_count(17)

    missed = {"version": 1, "status": "missed", "seed": 0, "entries": {}, "settled": True}
    released(page, "problem.smo-step", missed)
    page.reload()
    expect(page.locator(".my-progress .missed")).to_have_count(0)
    assert practised(page) == "distance"
    released(page, "setting.language", {"version": 1, "language": "en"})
    page.reload()
    expect(page.locator(".my-progress .next")).to_have_text("Next: Stop 3. What w and b mean")


def test_a_course_with_no_stop_begins_at_its_first_lesson(page, site):
    open_as_a_course(page, f"{site}revision/progress.html", ["15-in-practice"])
    expect(page.locator(".my-progress .next")).to_contain_text("(15. ")
    assert practised(page) in (ROOT / "problems/15-in-practice.md").read_text(encoding="utf-8")


def test_the_walkthrough_starts_at_the_first_stop_that_is_examined(page, site):
    open_as_a_course(page, f"{site}walkthrough/it/index.html", ["03-distance"])
    expect(page.locator(".stops a").first).to_have_attribute("href", "03-distance.html")
    expect(page.locator(".stops .left-out")).to_have_text(["non in programma"] * 14)
