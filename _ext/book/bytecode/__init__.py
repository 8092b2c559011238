"""Python's library and NumPy for the browser, compiled ahead, which more than halves its start."""

import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).parent


def archives(wheel: Path, package: Path) -> list[Path]:
    """The site's python_stdlib.zip and numpy.zip. What the book's `package` imports is compiled.

    They are kept beside the wheel, where a change to package-lock.json deletes them.
    """
    folder = wheel.parent / hashlib.sha256((HERE / "compiling.py").read_bytes()).hexdigest()[:16]
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=wheel.parent) as given:
            shutil.copy(wheel, Path(given, "numpy.zip"))
            shutil.copy(package, Path(given, "linclass.zip"))
            (out := Path(given, "out")).mkdir()
            subprocess.run(["node", HERE / "main.js", given, out], check=True)
            out.rename(folder)
    return list(folder.glob("*.zip"))
