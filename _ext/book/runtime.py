"""Put into the site what sheets, problems and cells need: scripts, Pyodide and the packages."""

import shutil
import subprocess
from pathlib import Path

import markdown_it
import mdit_py_plugins
import mdurl

import linclass
import linclass_course
from linclass_course.book_files import BOOK
from linclass_course.browser import datasets
from linclass_course.checker.definition.catalogue import CHECKS, sheet_names
from linclass_course.problems.catalogue import FOLDER as PROBLEMS

from . import bytecode
from .libraries import fetch

HERE = Path(__file__).parent
PACKAGES = (linclass, linclass_course, markdown_it, mdit_py_plugins, mdurl)
NOT_FOR_A_BROWSER = (
    "linclass_course/gradebook/",
    "linclass_course/notebooks/",
    "linclass_course/tables/",
    "linclass_course/problems/exams/",
    "linclass_course/cli",
)
SCRIPTS = {
    "sheets": "editor/main.js",
    "problems": "practice/problems-main.js",
    "practice": "practice/main.js",
    "cells": "cells/main.js",
    "walkthrough": "walkthrough/main.js",
}
MODULES = {"cell": "cells/cell.js"}  # Loaded only when a reader asks for the editor.
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


def python_sources() -> dict[str, bytes]:
    """The files of the packages that run in a browser, by the names that they have in a wheel."""
    paths = {}
    for package in (Path(module.__path__[0]) for module in PACKAGES):
        for path in package.rglob("*.py"):
            paths[path.relative_to(package.parent).as_posix()] = path
    for path in [*(CHECKS / f"{name}.py" for name in sheet_names()), *PROBLEMS.glob("*/*.py")]:
        paths[f"linclass_course/book/{path.relative_to(BOOK).as_posix()}"] = path
    names = sorted(name for name in paths if not name.startswith(NOT_FOR_A_BROWSER))
    return {name: paths[name].read_bytes() for name in names}


def install(root: Path, folder: Path) -> None:
    """Fill the site's folder, if the parts could be fetched."""
    modules, wheel = fetch(root).node_modules, fetch(root).numpy_wheel
    if modules is None or wheel is None:
        return
    python = folder / "python"
    python.mkdir(parents=True, exist_ok=True)
    for name in PYODIDE:
        shutil.copy(modules / "pyodide" / name, python)
    datasets.write(python)

    for path in bytecode.archives(wheel, python_sources()):
        shutil.copyfile(path, python / path.name)

    shutil.copy(HERE / "editor" / "worker.js", folder)
    esbuild = shutil.which("esbuild", path=modules / ".bin") or "esbuild"
    options = ["--bundle", "--minify", "--log-level=warning", f"--outdir={folder}"]
    for form, entries in (("iife", SCRIPTS), ("esm", MODULES)):
        named = [f"{name}={HERE / path}" for name, path in entries.items()]
        subprocess.run([esbuild, *named, *options, f"--format={form}"], check=True)
