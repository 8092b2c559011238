"""Problems, quizzes and My progress, with real keys and taps."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from linclass import problems
from linclass.cli import main

STORED = Path(__file__).parents[1] / "stored" / "progress-version-1.json"
SLOW = {"timeout": 90_000}


def type_in(page, texts):
    for box, text in zip(page.locator("form input[type=text]").all(), texts, strict=True):
        box.click()
        page.keyboard.press("Control+a")
        page.keyboard.type(text)


def solve(page, seed):
    answers = problems.draw("widest-band", seed).answers
    for k, box in enumerate(page.locator("[name=support]").all(), 1):
        box.set_checked(k in answers["support"])
    type_in(page, [str(x) for x in (*answers["w"], answers["b"], answers["margin"])])
    page.keyboard.press("Enter")


def record(page):
    return json.loads(page.evaluate("localStorage['linclass.problem.widest-band']"))


def load(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load a file").click()
    chooser.value.set_files(path)


def test_the_first_variant_needs_no_python_in_either_language(page, site):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(f"{site}problems/10-primal.html")
    page.get_by_role("button", name="Italiano").click()
    expect(page.get_by_role("heading", name="La banda più ampia")).to_be_visible()
    page.get_by_text("Soluzione svolta").click()
    expect(page.locator(".worked mjx-container").first).to_be_visible(**SLOW)
    page.reload()
    expect(page.get_by_role("button", name="Verifica")).to_be_visible()
    assert not [url for url in requests if "python" in url or "worker" in url]


def test_a_missed_problem_is_refuted_and_comes_back_with_new_numbers(page, site):
    page.goto(f"{site}problems/10-primal.html")
    type_in(page, ["3/10", "9^9^9", "", ""])
    page.keyboard.press("Enter")
    expect(page.locator(".verdict[data-status=unclear]")).to_contain_text("power", **SLOW)
    assert record(page)["status"] is None

    type_in(page, ["3/10", "0,4", "−7", "sqrt(4)"])
    expect(page.locator(".reading mjx-msqrt")).to_be_visible(**SLOW)
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".outcome")).to_contain_text("Points: 1 of 8")
    expect(page.get_by_role("img", name="Your band")).to_be_visible()
    solve(page, 0)
    expect(page.locator(".note")).to_contain_text("new numbers")

    page.goto(f"{site}revision/progress.html")
    page.locator(".missed").get_by_role("link", name="The widest band").click()
    page.wait_for_function("JSON.parse(localStorage['linclass.problem.widest-band']).seed")
    seed = record(page)["seed"]
    type_in(page, ["1/7", "", "", ""])
    page.reload()
    expect(page.locator("[name=w]").first).to_have_value("1/7", **SLOW)
    solve(page, seed)
    expect(page.locator(".note")).to_contain_text("Solved", **SLOW)
    page.get_by_role("button", name="Try another").click()
    expect(page.locator("[name=w]").first).to_have_value("")
    page.goto(f"{site}revision/progress.html")
    expect(page.get_by_role("row", name="10.")).to_contain_text("1/1")
    expect(page.locator(".missed")).to_have_count(0)


def test_a_phone_has_keys_for_signs_and_roots(new_page, site):
    page = new_page(viewport={"width": 375, "height": 700}, has_touch=True, is_mobile=True)
    page.goto(f"{site}problems/10-primal.html")
    page.locator("[name=margin]").tap()
    for key, digit in [("minus", ""), ("square root", "2"), ("divided by", "2")]:
        page.get_by_role("button", name=key).tap()
        page.keyboard.type(digit)
    expect(page.locator("[name=margin]")).to_have_value("−√2/2")
    expect(page.locator(".reading").last).to_contain_text("0.70711", **SLOW)


def test_every_problem_is_drawn_and_marked_in_the_browser_as_it_is_here(page, site):
    page.goto(f"{site}problems/index.html")
    drawn = [problems.draw(name, 12345, "it") for name in problems.names()]
    requests = [
        {
            "name": p.name,
            "seed": p.seed,
            "language": "it",
            "entries": json.loads(json.dumps(p.answers, default=str)),
        }
        for p in drawn
    ]
    answers = page.evaluate(
        """async (requests) => {
          const worker = new Worker("../_static/editor/worker.js", { type: "module" });
          const answers = [];
          for (const request of requests) {
            worker.postMessage({ entry: "problems.answer", request });
            answers.push(await new Promise((resolve) => {
              worker.onmessage = ({ data }) => data.loading || data.step || resolve(data);
            }));
          }
          return answers;
        }""",
        requests,
    )
    for problem, answer in zip(drawn, answers, strict=True):
        assert f"Punti: {problem.points} su" in answer["result"]["html"], problem


def test_a_quiz_remembers_its_first_answer(page, site):
    page.goto(f"{site}lessons/11-dual.html")
    quiz = page.locator(".admonition.quiz").first
    quiz.locator(".quiz-wrong summary").first.click()
    quiz.locator(".quiz-right summary").click()
    page.reload()
    expect(quiz).to_contain_text("Your first answer was wrong.")
    expect(quiz.locator("details[open]")).to_have_count(1)
    quiz.get_by_role("button", name="Answer again").click()
    quiz.locator(".quiz-right summary").press("Enter")
    page.goto(f"{site}revision/progress.html")
    expect(page.get_by_role("row", name="11.")).to_contain_text("1/4")
    expect(page.locator(".my-progress .next")).to_contain_text("Finish the quiz (11.")


def test_a_version_1_file_opens_whole_and_is_saved_the_same(page, site):
    page.goto(f"{site}revision/progress.html")
    load(page, STORED)
    expect(page.get_by_role("row", name="2. Hyperplanes")).to_contain_text("2/10")
    expect(page.get_by_role("row", name="11.").locator("td")).to_have_text(["1/4", "1/5", "0/10"])
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    assert json.loads(download.value.path().read_bytes()) == json.loads(STORED.read_bytes())
    page.goto(f"{site}problems/10-primal.html")
    expect(page.locator("[name=w]").last).to_have_value("0,4", **SLOW)
    expect(page.get_by_label("x₂", exact=True)).to_be_checked()
    expect(page.get_by_role("button", name="Verifica")).to_be_visible()


@pytest.mark.parametrize("replace", [False, True])
def test_loading_asks_before_it_replaces_work(page, site, replace):
    page.goto(f"{site}revision/progress.html")
    page.evaluate("localStorage['linclass.answer.side'] = 'mine'")
    page.once("dialog", lambda dialog: dialog.accept() if replace else dialog.dismiss())
    load(page, STORED)
    expect(page.locator(".my-progress [role=status]")).to_contain_text(f"Loaded {4 + replace}")
    assert (page.evaluate("localStorage['linclass.answer.side']") != "mine") == replace


def test_a_file_that_cannot_be_loaded_changes_nothing(page, site, tmp_path):
    page.goto(f"{site}revision/progress.html")
    good = STORED.read_text("utf-8")
    for text, why in [
        (good.replace('"version": 1', '"version": 2'), "newer version"),
        (good[:300], "damaged"),
        (good.replace("linclass.setting.language", "theme"), "damaged"),
        (" " * 10_000_001, "larger than 10 MB"),
    ]:
        (path := tmp_path / f"{len(text)}.json").write_text(text, "utf-8")
        load(page, path)
        expect(page.locator(".my-progress [role=status]")).to_contain_text(path.name)
        expect(page.locator(".my-progress [role=status]")).to_contain_text(why)
    assert (
        page.evaluate("Object.keys(localStorage).filter((key) => key.includes('linclass'))") == []
    )


def test_a_file_in_another_encoding_is_not_loaded_with_its_letters_spoilt(page, site, tmp_path):
    page.goto(f"{site}revision/progress.html")
    text = STORED.read_text("utf-8").replace("0,4", "2²")
    (path := tmp_path / "progress.json").write_text(text, "cp1252", "replace")
    load(page, path)
    expect(page.locator(".my-progress [role=status]")).to_contain_text("UTF-8")


def test_a_record_from_a_later_version_is_left_alone(page, site):
    page.goto(f"{site}problems/10-primal.html")
    page.evaluate("""localStorage['linclass.problem.widest-band'] = '{"version": 2}'""")
    page.reload()
    page.get_by_label("x₁", exact=True).check()
    expect(page.locator(".note")).to_contain_text("not saved")
    assert record(page) == {"version": 2}


def test_each_copy_of_an_exam_starts_a_page(page, tmp_path):
    main(["exam", "--problems", "two-point-dual", "--copies", "5", "--out", str(tmp_path)])
    for name in ("papers.html", "keys.html"):
        page.goto((tmp_path / name).as_uri())
        assert page.pdf(format="A4").count(b"/Type /Page\n") == 5
