"""How a drawing is read. Each drawing problem's own file tests its judge."""

import pytest

from linclass_course.problems.drawing import Drawing
from linclass_course.problems.kit.pictures import Refutation, whole_grid
from linclass_course.problems.kit.writing import Say
from linclass_course.problems.marking.marks import mark

GRID = whole_grid(Say("en"))
GRID.points([[0, 0]], [1])


def judge(X, y):
    return None if all(y * X[:, 0] > 0) else Refutation("A point is on the wrong side.")


PART = Drawing("points", "", ([(1, 2)], [(-3, 0)]), grid=GRID, fewest=2, most=3, judge=judge)


@pytest.mark.parametrize(
    ("triangles", "circles", "said"),
    [
        ("(1, 2)", "(-3, 0)", "Right"),
        ("(1;2), (+4 , −4).", "[– 3,0]", "Right"),
        ("（１，２） e (2,2)", "{(-4,4)}", "Right"),
        ("(1, 2) and (2, 2)", "", "Right"),
        ("(-3, 0)", "(1, 2)", "Wrong"),
        ("(1, 2)", "", "from 2 to 3. You have 1"),
        ("(1, 2) (1, 3) (1, 4)", "(-3, 0)", "You have 4"),
        ("(1, 2)", "(1, 2)", "twice"),
        ("(0, 0)", "(-3, 0)", "not a free place"),
        ("(5, 0)", "(-3, 0)", "not a free place"),
        ("(1,5; 2)", "(-3, 0)", "whole coordinates"),
        ("(1.5, 2)", "(-3, 0)", "whole coordinates"),
        ("(1 2, 3)", "(-3, 0)", "whole coordinates"),
        ("-(1, 2)", "(-3, 0)", "whole coordinates"),
        ("1, 2", "(-3, 0)", "in brackets"),
        (f"({'9' * 5000}, 2)", "(-3, 0)", "in brackets"),
    ],
    ids=lambda text: text[:20],
)
def test_what_a_typed_drawing_is_told(triangles, circles, said):
    result = mark([PART], None, {"points": [triangles, circles]}, Say("en"))
    part = result.parts["points"]
    assert said in part.message
    assert part.status == {"Right": "right", "Wrong": "wrong"}.get(said, "unclear")
    assert bool(result.refutation) == (said == "Wrong")
