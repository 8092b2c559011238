"""What the class did and did not understand."""

import ast
import math
import re
import statistics
import warnings
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap

from .record import Answer, Identity, Marks, Task
from .standings import Standings
from .tables import figure

MOST_COMMON = 8
MAX_BARS = 20


@dataclass(frozen=True)
class Spread:
    mean: float
    median: float
    bars: list[tuple[str, int]]  # A range of totals, and how many students have one.


@dataclass(frozen=True)
class Slip:
    """One kind of wrong answer to one exercise. `mistake` is None for those not recognised."""

    task: Task
    mistake: str | None
    hint: str
    makers: list[tuple[Identity, Answer]]

    @property
    def count(self) -> int:
        return len(self.makers)

    @cached_property
    def example(self) -> str:
        """The shortest of the answers that do not name their author."""
        return min(filter(None, starmap(_anonymous, self.makers)), key=len, default="")


def spread(standings: Standings) -> Spread | None:
    totals = [row.total for row in standings.rows if row.total is not None]
    if not totals:
        return None
    top = math.floor(standings.marks.points)
    width = math.ceil(top / MAX_BARS) or 1
    counts = Counter(int(total // width) for total in totals)
    bars = []
    for low in range(0, top + 1, width):
        high = min(low + width - 1, top)
        bars.append((f"{low}–{high}" if high > low else figure(low), counts[low // width]))
    return Spread(statistics.mean(totals), statistics.median(totals), bars)


def rates(marks: Marks) -> list[tuple[Task, Counter[str]]]:
    """For each exercise, how many submissions have each status."""
    marked = [work.answers for work in marks.works if work.answers]
    return [
        (task, Counter(each[k].status for each in marked)) for k, task in enumerate(marks.tasks)
    ]


def slips(marks: Marks) -> list[Slip]:
    """The commonest mistakes. Follow-through has left only those that are causes."""
    makers = defaultdict(list)
    for work in marks.works:
        for k, answer in enumerate(work.answers):
            if answer.status == "failed":
                makers[k, answer.mistake, answer.hint].append((work.who, answer))
    commonest = sorted(makers.items(), key=lambda item: (-len(item[1]), item[0][0]))[:MOST_COMMON]
    return [Slip(marks.tasks[k], mistake, hint, made) for (k, mistake, hint), made in commonest]


def _anonymous(who: Identity, answer: Answer) -> str:
    """The code without comments or strings, or nothing if it still names its author."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse("\n".join(answer.code))
        code = ast.unparse(_WithoutText().visit(tree))
    except (SyntaxError, ValueError, RecursionError):
        return ""
    words = {*re.findall(r"[^\W_]{3,}", code.lower())}
    own = re.findall(r"[^\W_]+", f"{who.name.lower()} {who.id}")
    return code if "(" in code and words.isdisjoint(own) else ""


class _WithoutText(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
        return self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        return ast.Constant("…") if isinstance(node.value, str | bytes) else node
