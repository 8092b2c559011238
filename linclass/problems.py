"""The pen-and-paper problems, and what to write your own with. They live in `linclass_course`."""

from linclass_course.problems import (
    Count,
    Draft,
    Numeric,
    OneOf,
    PartResult,
    Problem,
    Result,
    Slip,
    Step,
    Subset,
    draw,
    names,
    practise,
    sqrt,
    tex,
)

__all__ = [
    "Count",
    "Draft",
    "Numeric",
    "OneOf",
    "PartResult",
    "Problem",
    "Result",
    "Slip",
    "Step",
    "Subset",
    "draw",
    "names",
    "practise",
    "sqrt",
    "tex",
]
