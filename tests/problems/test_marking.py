import json
import re
import zlib
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from support.problems import SEEDS, variants

from linclass import problems
from linclass_course.notebooks.course import pages, source
from linclass_course.problems.catalogue import by_lesson
from linclass_course.problems.kit.exact import exact, norm
from linclass_course.problems.kit.writing import Say
from linclass_course.problems.marking.marks import mark
from linclass_course.problems.parts import Count, Numeric, OneOf, Slip, Subset, point_options
from linclass_course.problems.problem import Draft, variant


def example(dice, say):
    parts = [
        Numeric("w", "w", exact([1, 2]) / 6, boxes=["1", "2"], slips=[Slip([1, 2], "Scale it.")]),
        Numeric("length", "length", norm(exact([1, 2]) / 6), follows=lambda w: [norm(w)]),
        Count("count", "count", 120, points=2),
        OneOf(
            "size",
            "size",
            "small",
            {"small": "Below 1", "large": "Above 1"},
            follows=lambda length: ["small" if length < 1 else "large"],
        ),
        Subset("rows", "rows", (1, 3), point_options(3)),
    ]
    return Draft(title="", given={}, statement=[], parts=parts)


PROBLEM = variant("example", example, 0, "en")


@pytest.mark.parametrize(
    ("name", "entry", "status"),
    [
        ("w", ["1/6", "2/6"], "right"),
        ("w", ("0,167", 1 / 3), "right"),
        ("w", np.array([1 / 6, 1 / 3]), "right"),
        ("w", ["0.17", "1/3"], "right"),
        ("w", ["0.2", "1/3"], "unclear"),
        ("w", ["0.27", "1/3"], "wrong"),
        ("w", ["0.167", "100/301"], "wrong"),
        ("w", ["1/6", ""], "unclear"),
        ("w", "1/6, 1/3", "unclear"),
        ("w", ["1/6", "a third"], "unclear"),
        ("w", ["", " "], "blank"),
        ("w", None, "blank"),
        ("length", "√5/6", "right"),
        ("count", "121", "wrong"),
        ("count", "121.0", "wrong"),
        ("count", Fraction(120), "right"),
        ("size", "below 1", "right"),
        ("size", "large", "wrong"),
        ("size", "tiny", "unclear"),
        ("rows", ["3", 1], "right"),
        ("rows", [1], "wrong"),
        ("rows", [1, 2, 3], "wrong"),
        ("rows", [], "blank"),
    ],
)
def test_the_status_of_an_entry(name, entry, status):
    result = PROBLEM.mark({name: entry})
    assert result.parts[name].status == status
    worth = 2 if name == "count" else 1
    assert result.points == (worth if status == "right" else 0)


def test_one_mistake_costs_one_part():
    result = PROBLEM.mark({"w": ["1", "2"], "length": "2,24", "size": "large"})
    assert [part.status for part in result.parts.values()][:4] == [
        "wrong",
        "follows",
        "blank",
        "follows",
    ]
    assert result.parts["w"].message == "Wrong. Scale it."
    assert (result.points, result.possible) == (2, 6)


def test_what_follows_from_an_entry_that_was_rounded_too_far_is_not_called_right():
    result = PROBLEM.mark({"w": ["0.16", "0.32"], "length": "0.358"})
    assert [result.parts[name].status for name in ("w", "length")] == ["unclear", "follows"]


def test_what_follows_from_rounded_right_parts_is_right():
    """√(0.17² + 0.33²) is 0.3712, and the exact length is 0.3727."""
    for length, status in [("0.371", "right"), ("0.373", "right"), ("0.375", "unclear")]:
        result = PROBLEM.mark({"w": ["0.17", "0.33"], "length": length})
        assert [result.parts[name].status for name in ("w", "length")] == ["right", status]


def test_a_student_may_go_on_with_more_digits_than_they_typed():
    """(2/3, 2/3) has the length 0.9428, and (0.67, 0.67) has 0.9475."""
    for length, status in [("0.943", "follows"), ("0.948", "follows"), ("0.99", "wrong")]:
        result = PROBLEM.mark({"w": ["0.67", "0.67"], "length": length})
        assert result.parts["length"].status == status


@pytest.mark.parametrize(
    ("entry", "status"),
    [([2, 2, 2], "wrong"), ([0, 0, 0], "wrong"), ([4, 4, 4], "follows"), ([3, 3, 3], "follows")],
)
def test_one_number_in_every_box_is_followed_only_if_a_slip_explains_it(entry, status):
    parts = [
        Numeric("v", "", [4, 4, 9], boxes="abc", slips=[Slip([3, 3, 3], "")]),
        Numeric("sum", "", 17, follows=lambda v: [sum(v)]),
    ]
    result = mark(parts, None, {"v": entry, "sum": sum(entry)}, Say("en"))
    assert result.parts["sum"].status == status


@pytest.mark.parametrize(
    ("entry", "message"),
    [(["1/6", "1"], "Wrong. Check: 2."), (["5", "0.33"], "Wrong. Check: 1."), ([5, 5], "Wrong.")],
)
def test_a_wrong_vector_names_its_wrong_boxes_if_others_are_right(entry, message):
    assert PROBLEM.mark({"w": entry}).parts["w"].message == message


def test_the_solution_is_its_steps_and_each_is_marked_alone():
    problem = problems.draw("widest-band", 7)
    ends, w, b, *_ = problem.steps
    assert problem.solution.startswith("\n\n".join([ends.prompt, *ends.working, w.prompt]))
    assert (w.answer, b.answer) == (problem.answers["w"], problem.answers["b"])
    assert problem.mark_step(2, b.answer).parts["b"].passed
    reversed_w = problem.mark_step(1, np.negative(w.answer))
    assert "towards the positive" in reversed_w.parts["w"].message and reversed_w.refutation


def test_the_first_variant_of_every_problem_is_light():
    assert not [name for name in problems.names() if variants(name, 1)[0].draft.is_heavy]


def test_a_variant_in_which_a_slip_would_pass_is_redrawn():
    def square(dice, say):
        x = dice.integer(0, 3)
        part = Numeric("square", "", x * x, slips=[Slip(2 * x, "")])
        return Draft(title="", given={"x": x}, statement=[], parts=[part])

    assert {variant("square", square, seed, "en").given["x"] for seed in range(50)} == {1, 3}


@pytest.mark.parametrize("name", problems.names())
def test_most_seeds_give_a_question_of_their_own(name):
    drawn = variants(name, np.clip(SEEDS, 12, 300))  # Some problems run out of numbers in the end.
    assert len({each.statement for each in drawn}) >= 2 * len(drawn) // 3


def test_a_seed_keeps_its_numbers():
    """Saved progress and printed keys name a variant by its seed alone."""
    stored = json.loads((Path(__file__).parents[1] / "stored" / "variants.json").read_bytes())
    digests = {}
    for name in problems.names():
        drawn = variants(name, 5)
        given = [{key: np.asarray(x).tolist() for key, x in each.given.items()} for each in drawn]
        digests[name] = zlib.crc32(json.dumps(given).encode())
    assert digests == stored and list(digests) == list(stored)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: problems.draw("widest_band"), "Did you mean widest-band?"),
        (lambda: problems.draw("widest-band", 1, "fr"), '"en" or "it"'),
        (lambda: problems.draw("widest-band", 1.5), "whole number"),
        (lambda: PROBLEM.mark({"W": "1"}), "no part 'W'. Its parts are w, length"),
    ],
)
def test_a_wrong_call_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("lesson", [page[8:] for page in pages() if page.startswith("lessons/")])
def test_each_lesson_links_to_a_page_with_all_its_problems(lesson):
    linked = re.findall(rf"problems/{lesson}\.md#([\w-]+)", source(f"lessons/{lesson}"))
    assert set(linked) == set(by_lesson()[lesson])
    assert re.findall(r'practise\("(.*)"\)', source(f"problems/{lesson}")) == [*by_lesson()[lesson]]
