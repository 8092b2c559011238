"""The package outside the checkout: installed from a wheel and from git, and as on Colab."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from linclass_course import checker, notebooks
from linclass_course.notebooks.course import source

ROOT = Path(__file__).parents[1]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"

# From googlecolab/backend-info, August 2026. Colab imports some of these before any cell runs, so
# installing linclass must leave them as they are.
COLAB = """
anywidget==0.9.21 ipykernel==6.17.1 ipython==7.34.0 ipywidgets==7.7.1 jupyter_client==7.4.9
jupytext==1.19.5 matplotlib==3.10.0 numpy==2.1.3 pandas==2.2.3 psutil==5.9.5 scikit-learn==1.6.1
scipy==1.16.3 traitlets==5.7.1
"""

# One notebook of each kind, the one that leans on pandas, and the sliders, which the build skips.
USUAL_PAGES = [
    "exercises/02-hyperplanes",
    "problems/10-primal",
    "project",
    "walkthrough/it/10-program",
    *(page for page in notebooks.pages() if "skip-execution" in source(page)),
]

RUN_NOTEBOOKS = """
import json, pathlib, sys, warnings, IPython, matplotlib.pyplot as plt
warnings.simplefilter("error", UserWarning)
plt.show = lambda: None
shell = IPython.InteractiveShell.instance()
for page in sys.argv[1:]:
    path = pathlib.Path("course", f"{page}.ipynb")
    shell.reset()
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            shell.run_cell("".join(cell["source"])).raise_error()
    plt.close("all")
    print("RAN", path)
"""


def run(*command, cwd):
    environment = os.environ | {"MPLBACKEND": "Agg", "PYTHONUTF8": "1"}
    for name in ("VIRTUAL_ENV", "PYTHONPATH"):  # The checkout is not the package under test.
        environment.pop(name, None)
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def package_files(wheel):
    with ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "dist-info" not in name}


def test_the_wheel_holds_the_pages_and_no_solutions(wheel):
    files = package_files(wheel)
    for sheet in checker.sheet_names():
        assert {
            f"linclass_course/book/exercises/{name}"
            for name in (f"{sheet}.md", f"checks/{sheet}.py")
        } < {*files}
    assert all(
        name.startswith(("linclass/", "linclass_course/")) and "solutions" not in name
        for name in files
    )


@pytest.fixture(scope="module")
def colab(wheel, tmp_path_factory):
    """A folder with Colab's versions in env/, and the notebooks in course/."""
    folder = tmp_path_factory.mktemp("colab")
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=folder)
    pip = (sys.executable, "-m", "pip", "--python", "env")
    run(*pip, "install", "--no-compile", *COLAB.split(), f"{wheel}[course]", cwd=folder)
    run(folder / "env" / SCRIPTS / "linclass", "start", "course", cwd=folder)
    return folder


@pytest.mark.parametrize(
    "pages",
    [
        pytest.param(USUAL_PAGES, id="some"),
        pytest.param(notebooks.pages(), id="all", marks=pytest.mark.full),
    ],
)
def test_the_notebooks_run_with_the_versions_on_colab(colab, pages):
    ran = run(colab / "env" / SCRIPTS / "python", "-c", RUN_NOTEBOOKS, *pages, cwd=colab)
    assert ran.count("RAN course") == len(pages)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_git_address_installs_the_wheels_files_and_the_course(wheel, tmp_path, monkeypatch):
    clone = tmp_path / "clone"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "_build", "node_modules"))
    shutil.copy(ROOT / ".gitignore", clone)
    (clone / "course.toml").write_text('examined = [15]\npages = ["pages/not-in-the-wheel.md"]')
    run("git", "init", cwd=clone)
    run("git", "add", ".", cwd=clone)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    run("git", *author, "-c", "commit.gpgsign=false", "commit", "-m", "All", cwd=clone)
    address = f"git+{clone.as_uri()}"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "-t", "site", address, cwd=tmp_path)
    for name, content in package_files(wheel).items():
        assert name.endswith("course.toml") or (tmp_path / "site" / name).read_bytes() == content

    monkeypatch.delenv("LINCLASS_PLAIN")
    start = "from linclass_course.cli import main; main(['start', '../course'])"
    run(sys.executable, "-c", start, cwd=tmp_path / "site")
    assert [path.stem for path in tmp_path.glob("course/**/*.ipynb")] == ["15-in-practice"] * 3
