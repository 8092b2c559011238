"""Quizzes, My progress and its file, with real keys and clicks."""

import json
from pathlib import Path

from playwright.sync_api import expect
from support.editors import SHEET, choose_file, code_in, type_in
from support.storage import fill_storage, released, stored

STORED = Path(__file__).parents[1] / "stored" / "progress-version-1.json"
PAGE = "revision/progress.html"


def load(page, path):
    return choose_file(page, "Load a file", path, page.locator(".my-progress [role=status]"))


def save(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    return download.value.path()


def test_a_quiz_tells_the_truth_about_its_first_answer(page, site):
    page.goto(f"{site}lessons/11-dual.html")
    quiz = page.locator(".admonition.quiz").first
    quiz.locator(".quiz-wrong summary").first.click()
    quiz.locator(".quiz-right summary").click()
    page.reload()
    expect(quiz).to_contain_text("Your first answer was wrong.")
    expect(quiz.locator("details[open]")).to_have_count(1)
    for option in ("right", "wrong"):  # A slip in further practice takes nothing away.
        quiz.get_by_role("button", name="Answer again").click()
        quiz.locator(f".quiz-{option} summary").first.press("Enter")
        expect(quiz).to_contain_text("Your first answer was wrong, and a later one right.")

    second, third = (page.locator(".admonition.quiz").nth(k) for k in (1, 2))
    other = page.context.new_page()
    other.goto(site + PAGE)
    released(other, "quiz.11-dual.3", {"version": 1, "option": 0, "right": True})
    expect(third).to_contain_text("You have given the right answer.")
    fill_storage(page)
    second.locator(".quiz-right summary").click()
    expect(second).to_contain_text("Your first answer was right. It is not saved")
    other.reload()
    expect(other.get_by_role("row", name="11.")).to_contain_text("2/4")
    expect(other.locator(".my-progress .next")).to_contain_text("Finish the quiz (11.")


def test_a_version_1_file_opens_whole_and_is_saved_the_same(page, site):
    page.goto(site + PAGE)
    free = fill_storage(page)
    assert load(page, STORED).startswith("Could not load 1 exercise, 2 problems and 1 quiz")
    free()
    assert load(page, STORED) == "Loaded 1 exercise, 2 problems and 1 quiz question."
    assert "adds nothing" in load(page, STORED)
    expect(page.get_by_role("row", name="2. Hyperplanes")).to_contain_text("2/10")
    expect(page.get_by_role("row", name="11.").locator("td")).to_have_text(["1/4", "1/8", "0/10"])
    assert json.loads(save(page).read_bytes()) == json.loads(STORED.read_bytes())
    page.goto(f"{site}problems/10-primal.html")
    expect(page.locator("[name=w]").last).to_have_value("0,4")
    expect(page.get_by_label("x₂", exact=True)).to_be_checked()
    expect(page.get_by_role("button", name="Verifica").first).to_be_visible()


def test_what_a_release_stored_goes_into_the_file(page, site):
    page.goto(site + PAGE)
    for key, text in json.loads(STORED.read_bytes())["records"].items():
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
    page.evaluate("localStorage['/other/linclass.answer.foot'] = 'another copy'")
    assert json.loads(save(page).read_bytes()) == json.loads(STORED.read_bytes())


def test_a_file_is_merged_and_asks_only_about_different_code(new_page, site):
    there, sheet = new_page(), new_page()
    for tab, names in [(there, ["side", "foot", "bisector"]), (sheet, ["side", "foot"])]:
        tab.goto(site + SHEET)
        for name in names:
            type_in(tab, name, "<b>there" if tab is there else "here")
    there.goto(site + PAGE)
    page = sheet.context.new_page()
    page.goto(site + PAGE)
    said = load(page, save(there))
    assert said.startswith("Loaded 1 exercise.") and "for 2 exercises" in said

    side, foot = page.get_by_role("group", name="in Sheet 2: Hyperplanes").all()
    type_in(sheet, "side", "meanwhile")
    expect(side.locator("pre")).to_have_text(["meanwhile", "<b>there"])
    side.get_by_role("button", name="Keep this browser's").click()
    foot.get_by_role("button", name="Use the file's").press("Enter")
    expect(sheet.locator("[data-exercise=foot]")).to_contain_text("there")
    codes = [code_in(sheet, name) for name in ("side", "foot", "bisector")]
    assert codes == ["meanwhile", "<b>there", "<b>there"]


def test_a_file_that_cannot_be_loaded_changes_nothing(page, site, tmp_path):
    page.goto(site + PAGE)
    good = STORED.read_text("utf-8")
    for content, why in [
        (good.replace('"version": 1', '"version": 2').encode(), "newer version"),
        (good[:300].encode(), "damaged"),
        (good.replace("linclass.setting.language", "theme").encode(), "damaged"),
        (good.encode("cp1252"), "UTF-8"),
        (good.replace('version\\":1', 'version\\":2').encode(), "Left out 1 exercise, 2 problems"),
        (b" " * 10_000_001, "larger than 10 MB"),
    ]:
        (path := tmp_path / "progress.json").write_bytes(content)
        assert why in load(page, path)
    assert page.evaluate("Object.keys(localStorage).filter((key) => /linclass/.test(key))") == []

    released(page, "answer.side", {"version": 2})
    assert "Could not load 1 exercise, because this version" in load(page, STORED)
    assert stored(page, "answer.side") == {"version": 2}
