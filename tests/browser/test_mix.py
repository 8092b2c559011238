"""The order in which "Practise now" gives the problems."""

from support.work import ROOT

MODULE = ROOT / "_ext" / "book" / "practice" / "mix.js"
RECALL = "(kind, name) => records[`${kind}.${name}`] ?? null"
DAY = 24 * 60 * 60 * 1000


def test_missed_then_solved_long_ago_then_new_then_solved_today(javascript):
    def last(status, outcome, day):
        return {"status": status, "time": 9 * DAY, "last": {"outcome": outcome, "time": day * DAY}}

    records = {
        "today": last("solved", "solved", 8.9),
        "begun": {"status": None, "time": 1},
        "solved": last("solved", "solved", 5),
        "released": {"status": "solved"},
        "missed": last("missed", "missed", 8.9),
        "helped": last("solved", "missed", 7),
    }
    names = ["unreached", "new", *records]
    call = f"(names, fresh, records, now) => mix(names, new Set(fresh), {RECALL}, now)"
    stored = {f"problem.{name}": record for name, record in records.items()}
    (order,) = javascript(MODULE, call, [(names, ["new", "begun"], stored, 9 * DAY)])
    assert order == ["helped", "missed", "released", "solved", "new", "begun", "today"]


def test_new_problems_come_from_the_stops_and_lessons_that_were_begun(javascript):
    stops = [
        {"name": "one", "tasks": ["t"], "problem": "a", "more": []},
        {"name": "two", "tasks": ["t"], "problem": "b", "more": ["c"]},
    ]
    sheet = {"exercises": [{"key": "f"}]}
    course = [{"name": "L", "questions": 2, "problems": dict.fromkeys("bcde"), "sheet": sheet}]
    cases = {"": "a", "task.two.t": "bc", "problem.b": "bc", "quiz.L.2": "bcde"}
    cases |= {"answer.f": "bcde", "problem.d": "bcde"}
    call = f"(stops, course, records) => [...reached(stops, course, {RECALL})].join('')"
    assert javascript(MODULE, call, [(stops, course, {k: {}}) for k in cases]) == [*cases.values()]
