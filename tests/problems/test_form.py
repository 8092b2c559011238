import ipywidgets as w

from linclass import problems


def inside(widget, kind):
    found = [widget] if isinstance(widget, kind) else []
    return found + [x for child in getattr(widget, "children", ()) for x in inside(child, kind)]


def press(form, words):
    next(each for each in inside(form, w.Button) if each.description == words).click()


def shown(form):
    return " ".join(each.value for each in inside(form, w.HTML))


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
    inside(form, w.Dropdown)[0].value = fails.options[fails.answer]
    press(form, "Italiano")
    press(form, "Verifica")
    assert form.problem.seed == 1 and "Punti: 1 su 4" in shown(form)
    assert "(2&nbsp;punti)" in shown(form) and "(1&nbsp;punto)" in shown(form)
