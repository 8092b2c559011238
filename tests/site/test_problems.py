"""Pen-and-paper problems, with real keys and taps."""

import json

from playwright.sync_api import expect
from support.browser import PHONE, new_context
from support.storage import asleep, fill_storage, released, stored

from linclass import problems
from linclass_course.cli import main

SCRIPT = "text/javascript"
PAGE = "problems/10-primal.html"


def type_in(page, texts, within="#widest-band"):
    for box, text in zip(page.locator(f"{within} input[type=text]").all(), texts, strict=True):
        box.click()
        page.keyboard.press("Control+a")
        page.keyboard.type(text)


def solve(page, seed, within="#widest-band"):
    answers = problems.draw("widest-band", seed).answers
    for k, box in enumerate(page.locator("[name=support]").all(), 1):
        box.set_checked(k in answers["support"])
    type_in(page, [str(x) for x in (*answers["w"], answers["b"], answers["margin"])], within)
    page.keyboard.press("Enter")


def record(page):
    return stored(page, "problem.widest-band")


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_a_browser_that_saves_data_reads_the_first_variant_without_python(new_page, site):
    page, requests = new_page(save_data=True), []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(site + PAGE)
    press(page, "Italiano")
    expect(page.get_by_role("heading", name="La zona verde più ampia")).to_be_visible()
    page.get_by_text("Soluzione svolta").first.click()
    expect(page.locator(".worked .katex-html").first).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Verifica").first).to_be_visible()
    assert not [url for url in requests if "python" in url or "worker" in url]


def test_a_missed_problem_is_refuted_and_comes_back_with_new_numbers(new_page, site):
    page, requests = new_page(save_data=False), []
    page.context.on("request", lambda request: requests.append(request.url))
    with page.expect_worker():  # Before any key is pressed.
        page.goto(site + PAGE)
    type_in(page, ["3/10", "9^9^9", "", ""])
    page.keyboard.press("Enter")
    expect(page.locator(".verdict[data-status=unclear]")).to_contain_text("power")
    assert record(page)["status"] is None
    archives = sorted(url.rpartition("/")[2] for url in requests if url.endswith(".zip"))
    assert archives == ["common.zip", "problems.zip", "python_stdlib.zip"]

    type_in(page, ["3/10", "0,4", "−7", "sqrt(4)"])
    expect(page.locator(".reading .sqrt")).to_be_visible()
    press(page, "Check")
    expect(page.locator(".outcome").first).to_contain_text("Points: 1 of 8")
    expect(page.get_by_role("img", name="Your band")).to_be_visible()
    press(page, "Italiano")
    expect(page.locator(".outcome").first).to_contain_text("Punti: 1 su 8")
    expect(page.locator(".reading .sqrt")).to_be_visible()
    press(page, "English")
    verdicts = page.locator("#widest-band .verdict")
    marks = verdicts.all_text_contents()
    assert len(marks) == 4 and all(marks)
    page.locator("[name=w]").first.press("End")
    page.keyboard.type("0")  # The offset and the margin are marked by it too.
    expect(verdicts).to_have_text([marks[0], "", "", ""])
    expect(page.locator(".outcome").first).to_be_empty()
    page.keyboard.press("Backspace")
    expect(page.get_by_role("img", name="Your band")).to_be_visible()
    solve(page, 0)
    expect(page.locator(".outcome").first).to_contain_text("Points: 8 of 8")
    expect(page.locator(".note").first).to_contain_text("new numbers")
    expect(page.locator(".problem-status").first).to_have_text("Not solved yet.")

    page.goto(f"{site}revision/progress.html")
    page.locator(".missed").get_by_role("link", name="The widest band").click()
    expect(page.get_by_role("button", name="Back to the last numbers")).to_be_visible()
    seed = record(page)["seed"]
    type_in(page, ["1/7", "", "", ""])
    page.reload()
    expect(page.locator("[name=w]").first).to_have_value("1/7")
    solve(page, seed)
    expect(page.locator(".note").first).to_contain_text("Solved")
    press(page, "Try another")
    expect(page.locator("[name=w]").first).to_have_value("")
    skipped = page.locator(".statement").first.text_content()
    press(page, "Try another")
    expect(page.locator(".statement").first).not_to_have_text(skipped)
    press(page, "Back to the last numbers")
    expect(page.locator(".outcome").first).to_contain_text("Points: 8 of 8")
    assert record(page)["seed"] == seed
    press(page, "Try another")
    expect(page.locator("[name=w]").first).to_have_value("")
    type_in(page, ["1000", "1", "", ""])
    page.keyboard.press("Enter")
    expect(page.locator(".verdict[data-status=wrong]")).to_be_visible()
    expect(page.locator(".problem-status").first).to_contain_text("✓")
    page.goto(f"{site}revision/progress.html")
    expect(page.get_by_role("row", name="10.")).to_contain_text("1/2")
    expect(page.locator(".missed")).to_have_count(0)


def test_neither_a_late_mark_nor_an_older_tab_spoils_a_solved_problem(page, site):
    sleeper, follower = asleep(page, site + PAGE), page.context.new_page()
    follower.goto(site + PAGE)
    page.goto(site + PAGE)
    failing = "onmessage = () => postMessage({ notLoaded: 'no network' })"
    page.route("**/worker.js", lambda route: route.fulfill(body=failing, content_type=SCRIPT))
    solve(page, 0)
    expect(page.locator(".note").first).to_contain_text("no network")
    page.get_by_text("Worked solution").first.click()
    expect(page.locator(".problem-status").first).to_have_text("Not solved yet.")
    page.unroute("**/worker.js")
    press(page, "Try again")
    expect(page.locator(".note").first).to_have_text("Solved. It is saved in My progress.")
    solved = record(page)
    expect(follower.locator(".problem-status").first).to_contain_text("✓")
    for tab in (sleeper, follower):
        tab.get_by_text("Worked solution").first.click()
        expect(tab.locator(".problem-status").first).to_contain_text("✓")
        expect(tab.locator("[name=b]")).to_have_value(solved["entries"]["b"][0])
    assert record(page) == solved


def test_neither_a_failed_load_nor_a_full_storage_loses_work_or_claims_a_save(unwatched, site):
    page = unwatched.new_page()
    page.goto(site + PAGE)
    begun = {"version": 1, "status": None, "seed": 7, "settled": False, "entries": {"b": ["5"]}}
    released(page, "problem.widest-band", begun)
    unwatched.route("**/common.zip", lambda route: route.fulfill(status=404))
    page.reload()
    expect(page.locator(".note").first).to_contain_text("answered 404 for common.zip")
    page.get_by_role("button", name="Try another").first.click(force=True)
    unwatched.unroute("**/common.zip")
    press(page, "Try again")
    expect(page.locator("[name=b]")).to_have_value("5")
    expect(page.locator(".note").first).to_be_focused()

    free = fill_storage(page)
    solve(page, 7)
    expect(page.locator(".note").first).to_have_text("Solved.")
    expect(page.get_by_role("alert").first).to_contain_text(
        "not saved, because the browser's storage"
    )
    assert record(page) == begun
    free()
    press(page, "Check")
    expect(page.locator(".note").first).to_contain_text("It is saved")
    assert record(page)["status"] == "solved"

    other = unwatched.new_page()
    other.goto(f"{site}index.html")
    other.evaluate("localStorage.clear()")
    expect(page.get_by_role("alert").first).to_contain_text("data were cleared")
    expect(page.locator(".note").first).to_have_text("Solved.")


def test_a_start_that_failed_in_the_background_is_made_again_when_needed(browser, site):
    with new_context(browser, save_data=False) as context:
        context.route("**/common.zip", lambda route: route.fulfill(status=404), times=1)
        page = context.new_page()
        page.add_init_script("Worker.prototype.terminate = () => (window.hasGivenUp = true)")
        page.goto(site + PAGE)
        page.wait_for_function("window.hasGivenUp")
        expect(page.locator(".note").first).to_be_empty()
        solve(page, 0)
        expect(page.locator(".note").first).to_contain_text("Solved")


def test_help_goes_a_step_at_a_time_and_the_problem_comes_back_untitled(page, site):
    page.goto(site + PAGE)
    root, steps = page.locator("#widest-band"), problems.draw("widest-band", 0).steps
    root.get_by_role("button", name="Help me").press("Enter")
    for value in steps[0].answer:
        page.keyboard.press("Tab")
        page.keyboard.type(str(value))
    page.keyboard.press("Enter")
    expect(root.locator(".step-mark").first).to_contain_text("Right.")
    for box, value in zip(root.locator("[name=step-w]").all(), steps[1].answer, strict=True):
        box.fill(str(-value))
    page.keyboard.press("Enter")
    expect(root.get_by_role("img", name="Your band")).to_be_visible()
    root.get_by_role("button", name="Show me").click()
    page.reload()
    expect(root.locator(".step-number").last).to_have_text("Step 4 of 5")
    expect(root.locator("[name=step-w]").first).to_have_value(str(-steps[1].answer[0]))
    assert record(page)["status"] == "missed"

    page.goto(f"{site}revision/progress.html")
    press(page, "Practise now")
    title = page.locator(".practise-now h2")
    expect(title).to_have_text("A problem")
    seed = record(page)["seed"]
    assert seed and not page.locator(".stage").count() and "widest" not in page.url
    expect(page.locator(".my-progress")).to_be_hidden()
    solve(page, seed, within=".practise-now")
    expect(title).to_have_text("The widest band")
    press(page, "Next problem")  # It is a new one, from the stop that has this problem.
    expect(page.locator("[data-name=draw-a-band]")).to_be_visible()
    press(page, "Back to My progress")
    expect(page.locator(".my-progress .next")).to_contain_text("Stop 1")
    expect(page.get_by_role("row", name="10.")).to_contain_text("1/2")


def test_a_drawing_is_made_by_touch_keys_and_typing(new_page, site):
    page = new_page(is_mobile=True, **PHONE)
    page.goto(site + PAGE)
    root = page.locator("#draw-a-band")
    surface, boxes = root.locator(".surface"), root.locator("[name=points]")
    (first, *triangles), circles = problems.draw("draw-a-band", 0).answers["points"]

    def tap(x1, x2):  # Found by the numbers on the axes, as a student finds it.
        surface.scroll_into_view_if_needed()
        across, up = (surface.get_by_text(str(k).replace("-", "−"), exact=True) for k in (x1, x2))
        column, row = across.first.bounding_box(), up.last.bounding_box()
        page.touchscreen.tap(column["x"] + column["width"] / 2, row["y"] + row["height"] / 2)

    for point in [first, first, *triangles]:
        tap(*point)
    expect(boxes.first).to_have_value(" ".join(map(str, triangles)))
    root.get_by_role("button", name="● −1").tap()
    tap(*first)
    boxes.last.fill(f"{boxes.last.input_value()}; {circles}")
    root.get_by_role("button", name="Check").tap()
    expect(root.locator(".outcome svg").first).to_be_visible()

    root.get_by_role("button", name="▲ +1").press("Enter")
    step, back = ("ArrowLeft", "ArrowRight") if first[0] > 0 else ("ArrowRight", "ArrowLeft")
    for key in (step, back, "Enter"):
        surface.press(key)
    root.get_by_role("button", name="Check").tap()
    expect(root.locator("[name=part-points] .verdict")).to_have_text("✓ Right.")
    page.reload()
    expect(surface.locator("[fill-opacity='0.15']")).to_have_count(1 + len(triangles + [*circles]))


def test_a_phone_has_keys_for_signs_and_roots(new_page, site):
    page = new_page(is_mobile=True, **PHONE)
    page.goto(site + PAGE)
    page.locator("[name=margin]").tap()
    for key, digit in [("minus", ""), ("square root", "2"), ("divided by", "2")]:
        page.get_by_role("button", name=key).tap()
        page.keyboard.type(digit)
    expect(page.locator("[name=margin]")).to_have_value("−√2/2")
    expect(page.locator("#widest-band .reading").last).to_contain_text("0.70711")


def test_every_problem_is_drawn_and_marked_in_the_browser_as_it_is_here(ask):
    for name in problems.names():
        problem = problems.draw(name, 12345, "it")
        entries = json.loads(json.dumps(problem.answers, default=str))
        answer = ask("problems.answer", {"name": name, "seed": problem.seed, "entries": entries})
        assert f"Punti: {problem.points} su" in answer["it"]["html"], name


def test_a_record_from_a_later_version_is_left_alone(page, site):
    page.goto(site + PAGE)
    released(page, "problem.widest-band", {"version": 2})
    page.reload()
    page.get_by_label("x₁", exact=True).check()
    expect(page.get_by_role("alert").first).to_contain_text("not saved")
    assert record(page) == {"version": 2}


def test_six_problems_print_on_two_pages_and_their_key_on_half_a_page(page, tmp_path):
    six = "widest-band,smo-step,kkt-check,two-point-dual,kernel-score,projection"
    main(["exam", "--problems", six, "--copies", "4", "--seed", "1", "--out", str(tmp_path)])
    for name, pages in [("papers.html", 8), ("keys.html", 2)]:
        page.goto((tmp_path / name).as_uri())
        assert page.pdf(format="A4").count(b"/Type /Page\n") == pages
