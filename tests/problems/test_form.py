import json
import shutil
import sys
from pathlib import Path

import ipywidgets as w
import pytest
from support.work import ROOT

from linclass import problems
from linclass_course.problems.forms.controls import Grid

FILE = Path("saved-problems/widest-band.json")
STORED = ROOT / "tests/stored/saved-problem-version-1.json"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def inside(widget, kind):
    found = [widget] if isinstance(widget, kind) else []
    return found + [x for child in getattr(widget, "children", ()) for x in inside(child, kind)]


def press(form, words):
    next(each for each in inside(form, w.Button) if each.description == words).click()


def shown(form):
    return " ".join(each.value for each in inside(form, w.HTML))


def values(form):
    return [each.value for each in inside(form, w.Checkbox | w.Text | w.Dropdown)]


def fill(form, *texts):
    for box, text in zip(inside(form, w.Text), texts, strict=False):
        box.value = text


def test_the_form_reads_marks_refutes_and_draws_anew():
    form = problems.practise("widest-band", seed=7)
    for k in form.problem.answers["support"]:
        inside(form, w.Checkbox)[k - 1].value = True
    for box, text in zip(inside(form, w.Text), ["3/10", "0,4", "-2", "2 2"], strict=True):
        box.value = text
    assert "Write one number" in shown(form) and "<mn>0.3</mn>" in shown(form)
    press(form, "Check")
    assert [each.status for each in form.result.parts.values()] == [
        "right",
        "wrong",
        "wrong",
        "unclear",
    ]
    assert "Points: 2 of 8" in shown(form) and "Your band" in shown(form)
    press(form, "Try another")
    assert form.problem.seed != 7 and {box.value for box in inside(form, w.Text)} == {""}


def test_changing_the_language_keeps_the_numbers_and_the_entries():
    form = problems.practise("kkt-check", seed=1)
    fails = form.problem.draft.parts[-1]
    inside(form, w.Dropdown)[0].label = fails.options[fails.answer]
    press(form, "Italiano")
    press(form, "Verifica")
    assert form.problem.seed == 1 and "Punti: 1 su 4" in shown(form)
    assert "(2&nbsp;punti)" in shown(form) and "(1&nbsp;punto)" in shown(form)


def test_marks_outlast_a_change_of_language_but_not_of_the_entries_they_judged():
    form = problems.practise("widest-band", seed=7)
    for k in form.problem.answers["support"]:
        inside(form, w.Checkbox)[k - 1].value = True
    fill(form, "3/10", "0,4", "-2", "77")
    press(form, "Check")
    press(form, "Italiano")
    assert "Punti: 2 su 8" in shown(form) and "La tua zona verde" in shown(form)
    assert (shown(form).count("✓"), shown(form).count("Sbagliato")) == (1, 3)

    fill(form, "3/10", "0,4", "-3")
    press(form, "English")
    assert (shown(form).count("✓"), shown(form).count("Wrong.")) == (1, 1)
    assert form.result is None and "Points:" not in shown(form) and "Your band" not in shown(form)
    inside(form, w.Checkbox)[0].value ^= True
    assert "✓" not in shown(form)


# Between them, these have ticks, counts, vectors, one menu, and a menu for each of several boxes.
@pytest.mark.parametrize("name", ["widest-band", "one-vs-one", "slacks", "smo-pair"])
def test_a_form_comes_back_as_it_was_left(name):
    form = problems.practise(name)
    assert problems.practise(name).problem == form.problem and not any(Path().iterdir())
    press(form, "Try another")
    press(form, "Italiano")
    fill(form, "2√5", "<b>")
    for box in inside(form, w.Checkbox)[::2]:
        box.value = True
    for menu in inside(form, w.Dropdown):
        menu.index = len(menu.options) - 1
    again = problems.practise(name)
    seed = 2 if name == "smo-pair" else 1  # Its seed 1 is too heavy.
    assert again.problem == form.problem == problems.draw(name, seed, "it")
    assert values(again) == values(form) and any(values(again)) and "è salvata" in shown(form)
    assert [path.name for path in FILE.parent.iterdir()] == [f"{name}.json"]


def test_help_marks_and_explains_a_step_at_a_time_and_comes_back():
    form = problems.practise("widest-band")
    ends, *_ = form.problem.steps
    press(form, "Help me")
    press(form, "Check this step")
    assert "Not answered" in shown(form) and "Step 2" not in shown(form)
    fill(form, "", "", "", "", *map(str, ends.answer[2:] + ends.answer[:2]))
    press(form, "Check this step")
    assert "among the triangles" in shown(form) and "Step 2 of 5" in shown(form)
    press(form, "Show me")  # That of the first step, which is over.
    press(form, "Italiano")
    assert "dalla parte dei triangoli" in shown(form) and "Passo 3" not in shown(form)
    again = problems.practise("widest-band")
    assert values(again) == values(form) and "Passo 2 di 5" in shown(again)
    for _ in range(4):
        inside(again, w.Button)[-1].click()
    assert "Era l'ultimo passo" in shown(problems.practise("widest-band"))
    press(again, "Provane un altro")
    assert "Passo 1" not in shown(again)


def test_the_grid_and_its_boxes_are_one_answer():
    form = problems.practise("draw-a-band")
    (grid,), (triangles, circles) = inside(form, Grid), form.problem.answers["points"]
    grid.texts = [str(triangles), ""]
    inside(form, w.Text)[-1].value = str(circles)
    assert grid.texts == values(form)[-2:] == [str(triangles), str(circles)]
    press(again := problems.practise("draw-a-band"), "Check")
    assert again.result.parts["points"].passed and inside(again, Grid)[0].texts == grid.texts


def test_a_given_seed_and_language_are_obeyed_and_leave_the_other_work_in_place():
    fill(problems.practise("widest-band", language="it"), "1")
    chosen = problems.practise("widest-band", seed=7, language="en")
    fill(chosen, "7")
    press(chosen, "Try another")
    fill(chosen, "8")
    chosen = problems.practise("widest-band", seed=7)
    assert chosen.problem == problems.draw("widest-band", 7) and "7" in values(chosen)
    press(chosen, "Try another")
    assert "8" in values(chosen) and "1" in values(problems.practise("widest-band"))


def test_an_older_form_does_not_replace_newer_entries():
    older, newer = problems.practise("widest-band"), problems.practise("widest-band")
    fill(newer, "1", "2")
    kept = FILE.read_bytes()
    press(older, "Check")
    fill(older, "3")
    assert FILE.read_bytes() == kept and "another cell or notebook" in shown(older)
    FILE.unlink()
    fill(newer, "4")
    assert "Not saved" not in shown(newer) and "4" in values(problems.practise("widest-band"))


def test_a_file_of_version_1_opens():
    FILE.parent.mkdir()
    shutil.copy(STORED, FILE)
    form = problems.practise("widest-band")
    press(form, "Verifica")
    assert form.problem.seed == 1 and form.result.points == 8
    assert json.loads(FILE.read_bytes()) == json.loads(STORED.read_bytes())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("}}}", ""),
        ('"version": 1', '"version": 2'),
        ('"it"', '"fr"'),
        ('"seed": 1', '"seed": "one"'),
        ('"w":', '"v":'),
        ('"w": [', '"w": ["0", '),
        ('"support": ["', '"support": ["9'),
    ],
)
def test_a_file_that_cannot_be_read_is_left_alone(old, new):
    FILE.parent.mkdir()
    FILE.write_text(text := STORED.read_text().replace(old, new))
    form = problems.practise("widest-band", language="en")
    assert "cannot be read" in shown(form)
    fill(form, "1")
    press(form, "Check")
    assert FILE.read_text() == text and "cannot be read" in shown(form) and form.result


def test_a_save_that_fails_says_so_and_keeps_the_last_one(monkeypatch):
    def full_disk(path, *_, **__):
        path.write_bytes(b"{")
        raise OSError

    form = problems.practise("widest-band")
    fill(form, "1")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_text", full_disk)
        fill(form, "2")
    assert "Not saved" in shown(form) and "seed=0" in shown(form) and "is saved" not in shown(form)
    assert "1" in values(problems.practise("widest-band")) and [*FILE.parent.iterdir()] == [FILE]
    press(form, "Check")
    assert "is saved" in shown(form) and "2" in values(problems.practise("widest-band"))


def test_on_colab_it_says_that_the_file_will_go(monkeypatch):
    monkeypatch.setitem(sys.modules, "google.colab", sys)
    press(form := problems.practise("widest-band"), "Try another")
    assert "Colab deletes this file" in shown(form) and "seed=1" in shown(form)
