"""The extension under settings that the book itself is not built with."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SHEET = "exercises/02-hyperplanes"


def test_without_npm_and_with_a_repository(tmp_path):
    shutil.copytree(ROOT / "_ext", tmp_path / "_ext")
    settings = (ROOT / "_config.yml").read_text(encoding="utf-8")
    before, _, after = settings.partition("  url: ")
    settings = f"{before}  url: https://github.com/owner/name\n{after.split(chr(10), 1)[1]}"
    (tmp_path / "_config.yml").write_text(settings, encoding="utf-8")
    (tmp_path / "_toc.yml").write_text(f"format: jb-book\nroot: {SHEET}")
    (tmp_path / "exercises").mkdir()
    shutil.copy(ROOT / f"{SHEET}.md", tmp_path / "exercises")

    scripts = Path(sys.executable).parent
    command = [scripts / "jupyter-book", "build", tmp_path]
    environment = os.environ | {"PATH": str(scripts), "PYTHONUTF8": "1"}
    in_ci = subprocess.run(command, env=environment | {"CI": "true"}, capture_output=True)
    assert in_ci.returncode and b"npm is missing" in in_ci.stderr
    log = subprocess.check_output(command, env=environment | {"CI": ""}, encoding="utf-8")
    assert log.count("Warning: The sheets have no editors") == 1

    site = tmp_path / "_build" / "html"
    page = (site / f"{SHEET}.html").read_text(encoding="utf-8")
    assert "cdn.jsdelivr.net/npm/mathjax" in page
    assert "open its notebook" in page and "sheets.js" not in page
    assert f"colab.research.google.com/github/owner/name/blob/notebooks/{SHEET}.ipynb" in page
    assert "mybinder.org/v2/gh/owner/name/notebooks" in page
    assert b"github.com/owner/name" in (site / "notebooks" / f"{SHEET}.ipynb").read_bytes()
