"""Put into the site what the sheets need to run: the editor, Pyodide, NumPy and linclass."""

import shutil
import subprocess
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import linclass
from linclass.exercises.catalogue import CHECKS

from .libraries import fetch

EDITOR = Path(__file__).parent / "editor"
PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def install(root: Path, folder: Path) -> None:
    """Fill the site's folder, if the parts could be fetched."""
    modules, wheel = fetch(root).node_modules, fetch(root).numpy_wheel
    if modules is None or wheel is None:
        return
    python = folder / "python"
    python.mkdir(parents=True, exist_ok=True)
    for name in PYODIDE:
        shutil.copy(modules / "pyodide" / name, python)
    shutil.copy(wheel, python / "numpy.zip")

    package = Path(linclass.__file__).parent
    with ZipFile(python / "linclass.zip", "w", ZIP_DEFLATED) as archive:
        archive.write(EDITOR / "in_browser.py", "in_browser.py")
        for path in sorted(package.rglob("*.py")):
            archive.write(path, path.relative_to(package.parent))
        for path in sorted(CHECKS.glob("*.py")):  # Where a wheel has them.
            archive.write(path, f"linclass/book/exercises/checks/{path.name}")

    shutil.copy(EDITOR / "worker.js", folder)
    esbuild = shutil.which("esbuild", path=modules / ".bin") or "esbuild"
    options = ["--bundle", "--minify", "--log-level=warning", f"--outfile={folder / 'sheets.js'}"]
    subprocess.run([esbuild, str(EDITOR / "main.js"), *options], check=True)
