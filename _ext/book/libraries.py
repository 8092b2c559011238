"""Fetch the site's JavaScript libraries, as pinned in package-lock.json."""

import shutil
import subprocess
from functools import cache
from pathlib import Path


@cache
def node_modules(root: Path) -> Path | None:
    """The folder of libraries, installed if it is missing or stale; None if that fails."""
    npm = shutil.which("npm")
    if npm is None:
        return None
    folder = root / "node_modules"
    lock, stamp = root / "package-lock.json", folder / ".installed-lock.json"
    if not stamp.exists() or stamp.read_bytes() != lock.read_bytes():
        if subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=root).returncode:
            return None
        shutil.copyfile(lock, stamp)
    return folder
