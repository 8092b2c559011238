"""The algorithms behind `SVM`. Arrays go in, and a small record comes out.

Read them in this order:

- `problem`: what every solver is given, and what it returns.
- `smo`: the dual, two multipliers at a time.
- `interior`, `active_set` and `primal`: the primal, by an interior-point method.
- `hulls`: the primal's answer, read as the closest points of two convex hulls.
- `quick_kernels`, `gram`, `direct` and `blocks`: SMO on more points than a Gram matrix can hold.
- `together`: SMO on many small problems at once.
- `lowrank`, `salvage` and `strategy`: what to do when SMO stalls, and which solver runs when.
- `dual_sum`: whether the multipliers, once rounded, still give the scores.
"""

from . import blocks, hulls, primal, smo
from .problem import NotSeparableError, Solution

__all__ = ["NotSeparableError", "Solution", "blocks", "hulls", "primal", "smo"]
