"""The pen-and-paper problems, which live in `linclass_course`."""

from linclass_course.problems import PartResult, Problem, Result, Step, draw, names, practise

__all__ = ["PartResult", "Problem", "Result", "Step", "draw", "names", "practise"]
