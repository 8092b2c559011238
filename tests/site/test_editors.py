"""The sheets' editors, with the real Python in the browser."""

import ast
import json
import string

import pytest
from playwright.sync_api import expect
from support.editors import SHEET, box, check, code_in, paste, press, score, type_in
from support.work import solutions

from linclass import exercises

RIGHT = "def signed_distance(w, b, X):\n    return (X @ w + b) / np.linalg.norm(w)"


def test_every_printable_character_can_be_typed(page, site):
    page.goto(site + SHEET)
    characters = string.printable[:95] + "àè€"
    type_in(page, "side", characters)
    assert code_in(page, "side") == characters


def test_from_a_wrong_answer_to_points_on_the_front_page(page, site):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(site + SHEET)
    box(page, "signed_distance").get_by_role("textbox").press("ControlOrMeta+a")
    page.keyboard.type("def signed_distance(w, b, X):\nreturn X @ w + b")  # It indents by itself.
    assert not any("/python/" in url for url in fetched)
    page.keyboard.press("Shift+Enter")
    expect(box(page, "signed_distance")).to_contain_text("Loading Python")

    wrong = exercises.mark(exercises.find("signed_distance"), lambda w, b, X: X @ w + b)
    assert wrong.mistake
    expect(page.locator(".answer-verdict[data-status=failed]")).to_have_text(str(wrong))

    assert "passed" in check(page, "signed_distance", RIGHT)
    foot = "def foot(w, b, X):\n    return X - np.outer(signed_distance(w, b, X), w) / (w @ w)**.5"
    assert "passed" in check(page, "foot", foot)
    page.reload()
    expect(box(page, "foot")).to_contain_text("np.outer")
    expect(score(page)).to_have_text("5 of 10 points")

    page.goto(site + "exercises/index.html")
    expect(page.locator(".sheet-table .points").nth(1)).to_have_text("5 of 10")
    expect(page.locator(".sheet-table .points").last).to_have_text("5 of 150")

    page.goto(site + SHEET)
    paste(page, "signed_distance", "broken")
    expect(score(page)).to_have_text("0 of 10 points")  # foot rested on it.


def test_accidents_cost_one_check_only(page, site):
    page.clock.install()
    page.goto(site + SHEET)
    paste(page, "side", "while True:\n    pass")
    press(page, "side", "Check")
    expect(box(page, "side")).to_contain_text("Checking")
    paste(page, "foot", "# The page still works.")
    page.clock.fast_forward(21_000)
    expect(box(page, "side")).to_contain_text("Stopped after 20 seconds")

    name = "signed_distance"
    verdict = check(
        page, name, RIGHT + "\nprint('<b>hi</b>', signed_distance([3, 4], 0, np.eye(2)))"
    )
    assert "passed" in verdict and "<b>hi</b> [0.6 0.8]" in verdict
    assert "on line 3" in check(page, name, "def signed_distance(w, b, X):\n    a = 1\n    a.b")
    verdict = check(page, name, "\ndef signed_distance(w, b, X)\n    return 1")
    assert "failed" in verdict and "SyntaxError" in verdict and "exercise 2, line 2" in verdict
    borrowed = "def signed_distance(w, b, X):\n    return lc.Hyperplane(w, b).signed_distance(X)"
    assert "relies on linclass.Hyperplane" in check(page, name, borrowed)
    assert len(check(page, name, RIGHT + "\nfor _ in range(10**5): print('flood')")) < 6000
    check(page, name, "#" * 50_001)
    expect(box(page, name)).to_contain_text("over 50000 characters")


def test_reset_asks_and_the_keyboard_can_leave(page, site):
    page.goto(site + SHEET)
    paste(page, "side", "my work")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(box(page, "side").get_by_role("button", name="Check")).to_be_focused()
    page.once("dialog", lambda dialog: dialog.dismiss())
    press(page, "side", "Reset")
    expect(box(page, "side")).to_contain_text("my work")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "side", "Reset")
    expect(box(page, "side")).to_contain_text("raise NotImplementedError")


def test_one_check_does_not_spoil_the_next(page, site):
    page.goto(site + SHEET)
    body = "def side(w, b, X):\n    {}(X @ w + b > 0, 1, -1)"
    assert "failed" in check(page, "side", body.format("np.where = "))
    vandal = (
        "import builtins, sys\nnp.where = np.linalg.norm = np.array = builtins.len = np.mine = 0\n"
        "np.set_printoptions(precision=1)\ndel np.outer\nsys.modules['math'] = None\n"
        "sys.setrecursionlimit(60)"
    )
    check(page, "side", vandal)
    trial = "\nimport math\nprint(hasattr(np, 'mine'), np.outer([1], [0.125]))"
    verdict = check(page, "side", body.format("return np.where") + trial)
    assert "side: passed" in verdict and "False [[0.125]]" in verdict


def test_opened_from_a_file_a_sheet_offers_its_notebook(browser, html):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((html / SHEET).as_uri())
        expect(page.locator(".sheet-help")).to_contain_text("open its notebook")
        expect(page.locator(".tag_exercise").first).to_contain_text("def side")
        link = page.get_by_role("link", name="Download this notebook").get_attribute("href")
        assert (html / "exercises" / link).exists()


# One worker serves every sheet, because starting Python fifteen times would take minutes.
ASK = """async ([address, requests]) => {
  const worker = new Worker(address, { type: "module" });
  const results = [];
  for (const request of requests) {
    worker.postMessage(request);
    results.push(await new Promise((resolve) => {
      worker.onmessage = ({ data }) => (data.result || data.error) && resolve(data.result ?? data);
    }));
  }
  return results;
}"""


def test_every_worked_solution_passes_in_the_browser(page, site):
    sheets = [solutions(name) for name in exercises.sheet_names()]
    requests = [{"name": name, "cells": cells} for cells in sheets for name in cells]
    page.goto(site + "exercises/index.html")
    results = page.evaluate(ASK, [site + "_static/editor/worker.js", requests])
    assert [result for result in results if result.get("status") != "passed"] == []
    assert sum(result["points"] for result in results) == 150


@pytest.mark.parametrize("sheet", exercises.sheet_names())
def test_each_stub_is_under_its_own_name(html, sheet):
    text = (html / "exercises" / f"{sheet}.html").read_text(encoding="utf-8")
    outline = json.loads(text.partition('id="sheet-outline">')[2].partition("</script>")[0])
    cells = [c for c in outline["notebook"]["cells"] if "exercise" in c["metadata"].get("tags", [])]
    stubs = [ast.parse("".join(cell["source"])).body[0].name for cell in cells]
    assert stubs == [exercise["name"] for exercise in outline["exercises"]]
