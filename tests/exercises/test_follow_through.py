"""One slip costs one exercise."""

import pytest
from support.work import solutions as worked
from support.work import variants

import linclass as lc
from linclass.exercises import running
from linclass.exercises.examining import Examiner
from linclass.exercises.verdicts import verdict

NO_ROOT = "def norm(v):\n    return v @ v"


def reports(which, **changes):
    sheet = lc.exercises.sheet(which)
    evidence, _ = running.run(sheet, 0, worked(sheet.name) | changes, seconds=2)
    return {e.name: verdict(e, e.cases(), evidence[e.name]) for e in sheet.exercises}


def test_every_catalogued_mistake_costs_its_own_exercise_and_no_other(
    sheet, exercise, solutions, define
):
    for label, source in variants(sheet.name, exercise.name, "wrong").items():
        found = reports(sheet, **{exercise.name: source})
        assert {n: r.mistake for n, r in found.items() if not r} == {exercise.name: label}

    for mistake in filter(lambda mistake: mistake.gives, exercise.mistakes):
        names = define(solutions.values())
        names[exercise.name] = mistake.gives
        examiner = Examiner(sheet, 0, names, seconds=2)
        lost = [each.name for each in sheet.exercises if not examiner.report(each)]
        assert lost == [exercise.name], mistake.name


@pytest.mark.parametrize(
    "norm",
    [
        NO_ROOT,
        "def norm(v):\n    raise NotImplementedError",
        "def norm(v)\n    return 1",
        "def norm(v):\n    while True: pass",
        "def norm(v):\n    return lc.geometry.norm(v)",
        "",
    ],
)
def test_whatever_is_wrong_with_the_first_exercise(norm):
    first, *others = reports("01", norm=norm).values()
    assert not first and sum(report.points for report in others) == 9
    assert all("right once norm is mended" in str(report) for report in others)


def test_a_second_slip_gets_its_own_diagnosis():
    wrong = variants("01-vectors", "scalar_projection", "wrong")["wrong-vector"]
    found = reports("01", norm=NO_ROOT, scalar_projection=wrong)
    assert found["scalar_projection"].mistake == "wrong-vector"
    assert found["vector_projection"].mended == ("norm", "scalar_projection")


def test_an_answer_that_is_right_as_it_stands_is_not_mended():
    code = "def scalar_projection(v, u):\n    return v @ u / norm(u) ** 0.5"
    report = reports("01", norm=NO_ROOT, scalar_projection=code)["scalar_projection"]
    assert report.passed and not report.mended


def test_a_call_that_a_right_version_cannot_take_is_reviewed():
    norm = "def norm(v, power=2):\n    return np.sum(v**power)"
    code = "def scalar_projection(v, u):\n    return v @ u / norm(u, power=2)"
    report = reports("01", norm=norm, scalar_projection=code)["scalar_projection"]
    assert report.status == "needs review"


def test_in_a_notebook(define, capsys):
    names = define([*(worked("01-vectors") | {"norm": NO_ROOT}).values(), "import linclass as lc"])
    wrong = names["norm"]
    assert eval("lc.check(best_aligned)", names).mended == ("norm",)
    assert eval("lc.progress(1)", names).points == 9
    assert not eval("lc.exercises.ready(angle)", names)  # A picture would use the wrong norm.
    assert "✓ angle: right once norm is mended (" in capsys.readouterr().out
    assert names["norm"] is wrong


def test_a_right_earlier_exercise_is_not_replaced_by_a_more_tolerant_one():
    looped = (
        "def signed_distance(w, b, X):\n    return np.array([w @ x + b for x in X]) / (w @ w)**.5"
    )
    misused = (
        "def foot(w, b, X):\n    return [x - signed_distance(w, b, x) * w / (w @ w)**.5 for x in X]"
    )
    found = reports("02", signed_distance=looped, foot=misused)
    assert found["signed_distance"].passed and found["foot"].mistake == "exception"


def test_a_trial_that_takes_an_earlier_exercises_name_costs_nothing():
    norm = worked("01-vectors")["norm"] + "\nnorm = norm(np.ones(2))"
    assert all(reports("01", norm=norm).values())
