"""Undo what a student's code does to the Python around it, so that one slip spoils no other check.

The classic is `np.where = (...)`, which replaces NumPy's function for everybody.
"""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np

SHARED = ("builtins", "linclass", "math", "numpy", "numpy.linalg", "numpy.random", "random")


@contextmanager
def names_kept(modules: Iterable[str] = SHARED) -> Iterator[None]:
    """Put back every name of these modules that was replaced or deleted."""
    spaces = [vars(sys.modules[name]) for name in modules if name in sys.modules]
    saved = [(space, dict(space)) for space in spaces]
    try:
        yield
    finally:
        for space, names in saved:
            space.update(names)


@contextmanager
def python_kept() -> Iterator[None]:
    """Put back all that a whole file is likely to change, for a Python that will be used again."""
    modules = {name: m for name, m in sys.modules.items() if hasattr(m, "__dict__")}
    known = [(vars(module), set(vars(module))) for module in modules.values()]
    depth, folder, path = sys.getrecursionlimit(), os.getcwd(), list(sys.path)  # noqa: PTH109
    try:
        with np.printoptions(), np.errstate(), warnings.catch_warnings(), names_kept(modules):
            yield
    finally:
        sys.modules.update(modules)
        for space, names in known:
            for name in space.keys() - names:
                if f"{space.get('__name__')}.{name}" not in sys.modules:  # A submodule, now loaded.
                    del space[name]
        sys.setrecursionlimit(depth)
        os.chdir(folder)
        sys.path[:] = path
