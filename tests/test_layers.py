"""Imports run one way. docs/contributing.md draws the layers."""

import ast
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
LAYERS = [
    "_arrays _scaling",
    "geometry margins kernels _kkt duality encodings activations features datasets",
    "solvers",
    "_classifier _class_settings svm discriminants probabilistic multiclass",
    "plots panels _stand_in widgets",
]
COURSE_LAYERS = [
    "book_files plurals settings tables",
    "checker.definition checker.evidence",
    "checker.judgement",
    "checker.execution checker.report",
    "checker",
    "course_file",
    "notebooks",
    "problems.kit",
    "problems.reading",
    "problems.parts",
    "problems.drawing",
    "problems.marking",
    "problems.problem problems.catalogue",
    "problems.forms problems.bands",
    "problems",
    "gradebook.names",
    "gradebook.storage gradebook.record gradebook.sandbox",
    "gradebook.intake gradebook.platforms",
    "gradebook.class_list",
    "gradebook.decisions",
    "gradebook.marking gradebook.reports gradebook.term",
    "gradebook browser",
    "cli",
]
DOORS = ["linclass.exercises", "linclass.problems", "linclass.tables"]
ORDER = [
    *([f"linclass.{name}" for name in layer.split()] for layer in LAYERS),
    *([f"linclass_course.{name}" for name in layer.split()] for layer in COURSE_LAYERS),
    DOORS,
]
LEVEL = {name: level for level, names in enumerate(ORDER) for name in names}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("linclass", "linclass_course")
    for path in (ROOT / package).rglob("*.py")
}


def imports(module):
    """The package's modules that this one imports, inside functions too."""
    package, found = ".".join(MODULES[module].parent.relative_to(ROOT).parts), set()
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{base}.{alias.name}" for alias in node.names]
            found |= {name if name in MODULES else base for name in names}
    return (found & MODULES.keys()) - {"linclass", "linclass_course"}


def level(module):
    """That of its innermost listed package. A module that has none fails the test."""
    if "." not in module:
        return len(ORDER)
    parts = module.split(".")
    return LEVEL.get(".".join(parts[:3])) or LEVEL[".".join(parts[:2])]


def test_no_module_imports_from_a_later_layer():
    assert "linclass.solvers.strategy" in imports("linclass.svm")
    assert [(a, b) for a in MODULES for b in imports(a) if level(b) > level(a)] == []


def test_there_is_no_cycle():
    order = TopologicalSorter({module: imports(module) for module in MODULES}).static_order()
    assert set(order) == set(MODULES)  # A cycle raises an error that names it.


def test_no_module_imports_a_private_name_from_another():
    private = [
        (module, alias.name)
        for module, path in MODULES.items()
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module
        for alias in node.names
        if re.match("_[a-zA-Z]", alias.name)
    ]
    assert private == []


def test_importing_the_package_loads_only_numpy_and_none_of_the_course():
    code = "import sys; old = {*sys.modules}; import linclass; print(*{*sys.modules} - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    packages = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert {name for name in packages if "cython" not in name} == {"linclass", "numpy"}


def test_the_doors_open_on_first_use():
    code = """
import linclass as lc
from linclass.exercises.sampling import numbers
assert lc.check is lc.exercises.check and lc.exercises.sampling.numbers is numbers
assert "widest-band" in lc.problems.names()
assert {"check", "hint", "progress", "problems", "svm"} < {*dir(lc)} and not hasattr(lc, "grading")
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_every_library_that_the_package_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    listed = project["dependencies"] + project["optional-dependencies"]["course"]
    declared = {re.match(r"[\w-]+", line)[0] for line in listed}
    imported = {
        (alias.name if isinstance(node, ast.Import) else node.module).partition(".")[0]
        for path in MODULES.values()
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0)
        for alias in node.names
    } - {"linclass", "linclass_course", *sys.stdlib_module_names}
    providers = packages_distributions()
    needed = {providers[name][0].lower().replace("_", "-") for name in imported}
    assert "pyyaml" in needed and needed <= declared
