"""What can go wrong in any exercise, and the hint for each."""

import re

from .exercise import Mistake

UNREADABLE = Mistake("not-numbers", "Return numbers, lists of numbers or NumPy arrays.")
NONE = Mistake(
    "returned-none",
    "End with a return statement, indented like the lines above it. Printing a value does not "
    "return it.",
)
SHAPE = Mistake(
    "wrong-shape", "Look at each axis= that you use, and at * (entry by entry) against @."
)
NOT_FINITE = Mistake(
    "not-finite",
    "Look for a division by zero, an overflow, or the root or logarithm of a negative number.",
)
CHANGED = Mistake(
    "changed-input",
    "The caller still needs that array. Write a = a + b in place of a += b, or work on a.copy().",
)
PARTS = Mistake(
    "wrong-shape",
    "Return the parts separately, as in `return w, b`, and check the shape of each.",
)

SYNTAX = Mistake("syntax", "Python cannot read that line. Mend it before anything else.")
BORROWED = Mistake("borrowed", "Write the mathematics yourself, with NumPy.")
STOPPED = {
    "time": Mistake("time", "Look for a loop whose condition never becomes false."),
    "memory": Mistake(
        "memory", "Look for a list that grows without end, or an array far larger than you meant."
    ),
    "crash": Mistake(
        "crash", "Look for a call that ends the program, or a function that calls itself for ever."
    ),
}

# The hint for an exception, by a pattern in Python's or NumPy's message.
CAUSES = {
    "truth value of an array": "`if`, `max`, `and` and `0 < a < C` want single numbers. For arrays "
    "use np.where, np.maximum and `(0 < a) & (a < C)`, or write a loop.",
    "arrays can be converted": "The functions of `math` take one number. For an array, use np.exp, "
    "np.log or np.sqrt.",
    "math domain error|expected a (number in|positive|nonneg)": "A root, logarithm or arccosine "
    "was given a number outside its range. If rounding put it there, use np.clip first.",
    "OverflowError": "math.exp stops at a large number. np.exp goes on, and gives infinity.",
    "empty|zero-size": "You took the largest or smallest of no values. Is there a case in which "
    "nothing meets your condition?",
    "NameError": "Look at the spelling of that name, and run the cell that defines it.",
    "positional argument": "A function got the wrong number of arguments. Keep the stub's first "
    "line as it was.",
    "shape|dimension|broadcast|axis": "Call your function on this case, and print each array's "
    "shape.",
}
OTHERWISE = "Call your function on this case, and print the values that this line uses."


def exception(message: str) -> Mistake:
    hints = (hint for pattern, hint in CAUSES.items() if re.search(pattern, message))
    return Mistake("exception", next(hints, OTHERWISE))
