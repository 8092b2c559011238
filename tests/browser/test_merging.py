"""What a record becomes when the browser and a progress file both have it."""

from support.work import ROOT

MODULE = ROOT / "_ext" / "book" / "practice" / "merging.js"
EXERCISES = [{"name": "f", "stub": "todo"}, {"name": "g", "stub": "todo"}]


def problem(status, seed, b, time=None):
    record = {"status": status, "seed": seed, "settled": bool(status), "entries": {"b": [b]}}
    return record | ({"time": time} if time else {})


def aside(record):
    return {"previous": {name: record[name] for name in ("seed", "settled", "entries")}}


def test_a_problem_keeps_its_latest_work_and_its_best_status_from_either_side(javascript):
    solved, missed = problem("solved", 5, "1", time=1), problem("missed", 9, "2", time=2)
    blank = problem(None, 9, "", time=2)
    older = problem(None, 5, "1", time=1) | {"entries": {"w": ["1", "2"], "ticks": ["3"]}}
    newer = problem(None, 5, "1", time=2) | {"entries": {"w": ["", "7"], "ticks": []}}
    helped = solved | {"entries": {"b": ["1"], "step-p": [], "step-q": ["4"]}}
    first, second = ({"last": {"outcome": "missed", "time": time}} for time in (1, 2))
    cases = [
        (helped | second, solved | first | {"time": 3}, helped | second | {"time": 3}),
        (solved, missed, missed | {"status": "solved"} | aside(solved)),
        (older, newer, newer | {"entries": {"w": ["1", "7"], "ticks": ["3"]}}),
        (problem(None, 5, "half"), problem("solved", 5, "1"), problem("solved", 5, "1")),
        (solved, problem("missed", 0, "", time=2), solved),  # Only its solution was opened.
        (solved, blank, solved | aside(blank)),
        (solved, missed | aside(solved), missed | {"status": "solved"} | aside(solved)),
        (missed, problem(None, 9, "3", time=3), problem("missed", 9, "3", time=3)),
    ]
    pairs = [(a, b) for a, b, _ in cases] + [(b, a) for a, b, _ in cases]
    assert javascript(MODULE, "MERGE.problem", pairs) == [merged for *_, merged in cases] * 2


def test_a_quiz_keeps_a_right_answer_and_claims_a_first_one_only_if_both_agree(javascript):
    wrong, right = {"option": 0, "right": False, "first": False}, {"option": 1, "right": True}
    later, first = right | {"first": False}, right | {"first": True}
    pairs = [(wrong, later), (later, wrong), (wrong, first), (first, first)]
    assert javascript(MODULE, "MERGE.quiz", pairs) == [later, later, right, first]


def answer(code, *uses):
    result = {"points": 2, "uses": uses, "stale": False} if uses else None
    return {"code": code, "result": result}


def test_only_two_different_attempts_clash(javascript):
    codes = [("a", "b"), ("a", "a  \n"), ("a", "todo"), ("todo\n", "b"), ("", "b")]
    cases = [(answer(mine), answer(theirs), "todo") for mine, theirs in codes]
    assert javascript(MODULE, "clash", cases) == [True, False, False, False, False]


def test_points_come_only_with_all_the_code_that_earned_them(javascript):
    passed = {"f": answer("F", "f"), "g": answer("G", "f", "g")}
    other, reset = {"f": answer("mine")}, {"f": answer("todo")}
    merge = """(exercises, mine, theirs, taken) => {
      const merged = mergeSheet(exercises, mine, theirs);
      const last = taken ? mergeSheet(exercises, merged, theirs, taken) : merged;
      return Object.values(last).map(({ code, result }) => [code, result?.stale === false]);
    }"""
    cases = [
        (reset, passed, None, [["F", True], ["G", True]]),
        (passed, reset, None, [["F", True], ["G", True]]),
        ({"f": answer("F")}, passed, None, [["F", True], ["G", True]]),
        (other, passed, None, [["mine", False], ["G", False]]),
        (other, passed, "f", [["F", True], ["G", True]]),
        (passed, other, "f", [["mine", False], ["G", False]]),
    ]
    merged = javascript(MODULE, merge, [(EXERCISES, *case[:3]) for case in cases])
    assert merged == [case[3] for case in cases]
