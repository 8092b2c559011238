"""run.py, with the programs that it starts replaced by a record of them."""

import mimetypes
import os
import runpy
import shutil
import subprocess
import sys
import threading
import venv
from functools import partial
from pathlib import Path
from urllib.request import urlopen

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the script, the commands it has run, and the words that make a command fail."""
    for path in (ROOT / "run.py", ROOT / "pyproject.toml", *ROOT.glob("requirements*.txt")):
        shutil.copy(path, tmp_path)
    for folder in ("lessons", "linclass", "_build/html"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "_build/html/index.html").touch()
    commands, failing = [], []

    def run(command, **options):
        commands.append(" ".join(map(str, command)))
        if "venv" in command:  # A real one, without the slow step of installing pip.
            venv.create(command[-1], clear="--clear" in command, symlinks=os.name != "nt")
        return subprocess.CompletedProcess(command, any(word in command for word in failing))

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(shutil, "which", lambda program, **options: program)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    return runpy.run_path(str(tmp_path / "run.py")), commands, failing


@pytest.fixture
def set_up(checkout, monkeypatch):
    """Run a command of the script, and return what it did to .venv first."""
    script, commands, _ = checkout

    def run(name):
        commands.clear()
        monkeypatch.setattr(sys, "argv", ["run.py", name])
        script["main"]()
        setting_up = [each for each in commands if "-m venv" in each or "pip install" in each]
        return [Path(each.split()[-1]).name for each in setting_up]

    return run


def test_each_command_installs_only_what_it_needs_and_only_once(set_up):
    assert set_up("build") == [".venv", "requirements.txt"]
    assert set_up("pdf") == ["requirements-pdf.txt"]
    assert set_up("test") == ["requirements-test.txt"]
    assert [set_up(name) for name in ("build", "pdf", "test")] == [[], [], []]


@pytest.mark.parametrize("changed", ["requirements.txt", "pyproject.toml"])
def test_it_installs_again_when_the_requirements_change(set_up, tmp_path, changed):
    set_up("build")
    (tmp_path / changed).write_text("numpy")
    assert set_up("build") == ["requirements.txt"]


@pytest.mark.parametrize("difference", ["another Python", "another folder", "its Python is gone"])
def test_a_venv_that_does_not_fit_is_made_anew(set_up, tmp_path, monkeypatch, difference):
    set_up("pdf")
    settings = tmp_path / ".venv" / "pyvenv.cfg"
    if difference == "another Python":
        settings.write_text(settings.read_text().replace("version = 3.", "version = 2."))
    elif difference == "another folder":
        settings.write_text(settings.read_text().replace(tmp_path.name, "elsewhere"))
    else:
        monkeypatch.setattr(shutil, "which", without_python_in_venv)
    assert set_up("pdf") == [".venv", "requirements.txt", "requirements-pdf.txt"]


def test_an_environment_of_the_readers_own_is_not_emptied(set_up, tmp_path):
    (tmp_path / ".venv").mkdir()
    (mine := tmp_path / ".venv" / "mine.py").touch()
    with pytest.raises(SystemExit, match="Something else made .venv"):
        set_up("build")
    assert mine.exists()


def without_python_in_venv(program, path=""):
    return None if program == "python" and os.pathsep not in str(path) else program


def test_a_failed_install_names_both_likely_causes_and_is_tried_again(checkout, set_up):
    _, _, failing = checkout
    failing.append("pip")
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    with pytest.raises(SystemExit, match=f"(?s)If it could not connect.*no wheel.*{version}"):
        set_up("build")
    failing.clear()
    assert set_up("build") == ["requirements.txt"]


@pytest.mark.parametrize("check", ["ruff", "mypy", "jupyter-book", "eslint", "pytest"])
def test_any_failed_check_fails_the_run(checkout, check):
    script, _, failing = checkout
    failing.append(check)
    with pytest.raises(SystemExit, match=f"{check}.* failed"):
        script["test"]()


def test_it_builds_only_after_a_change_or_a_failure(checkout, tmp_path):
    script, commands, failing = checkout

    def built():
        commands.clear()
        script["build"]()
        return ["all" if "--all" in command else "changes" for command in commands]

    assert (built(), built()) == (["all"], [])
    (tmp_path / "lessons/01.md").write_text("new")
    assert (built(), built()) == (["changes"], [])
    (tmp_path / "linclass/svm.py").write_text("new")
    assert built() == ["all"]

    (tmp_path / "lessons/01.md").write_text("faulty")
    failing.append("jupyter-book")
    with pytest.raises(SystemExit):
        built()
    failing.clear()
    assert built() == ["all"]


def test_a_teachers_files_are_built_in_but_not_tested(checkout, tmp_path, monkeypatch):
    script, commands, _ = checkout
    monkeypatch.delenv("LINCLASS_PLAIN")

    def builds(command="build"):
        commands.clear()
        script[command]()
        os.environ.pop("LINCLASS_PLAIN", None)  # Each command is a process of its own.
        return any("jupyter-book" in each for each in commands)

    assert (builds(), builds("test"), builds()) == (True, False, False)
    (tmp_path / "pages").mkdir()
    for file in (tmp_path / "pages/rules.md", tmp_path / "course.toml"):
        for text in ("added", "edited"):
            file.write_text(text)
            assert (builds(), builds()) == (True, False)
    assert (builds("test"), builds("pdf")) == (True, True)  # As in the workflow that publishes.
    file.unlink()
    assert builds()


def test_the_lab_opens_on_the_first_lesson_that_was_written(checkout, tmp_path, monkeypatch):
    script, commands, _ = checkout
    monkeypatch.setattr("signal.signal", lambda *_: None)
    (tmp_path / "course/lessons").mkdir(parents=True)
    for name in ("01-a.md", "07-b.md", "07-b.ipynb", "07-b (old).ipynb"):
        (tmp_path / ("lessons" if name.endswith(".md") else "course/lessons") / name).touch()
    script["lab"]()
    assert "=/lab/tree/lessons/07-b.ipynb" in commands[-1]


def test_what_the_site_lacks_is_said_last_and_fetched_again(checkout, tmp_path, capsys):
    script, commands, _ = checkout
    (tmp_path / "_build/lack.txt").write_text("The sheets have no editors.")
    for _ in range(2):
        script["build"]()
        assert capsys.readouterr().out.endswith("Warning: The sheets have no editors.\n")
    assert len(commands) == 2


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(
    checkout, tmp_path, monkeypatch
):
    for guess in ("guess_type", "guess_file_type"):
        monkeypatch.setattr(mimetypes, guess, lambda name: ("text/plain", None), raising=False)
    script, types = checkout[0], {}
    handler = partial(script["Handler"], directory=tmp_path)
    with script["Server"](("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for name in ("a.js", "a.mjs", "a.wasm"):
            (tmp_path / name).touch()
            with urlopen(f"http://127.0.0.1:{server.server_port}/{name}") as answer:
                types[name] = answer.headers["Content-Type"]
        server.shutdown()
    assert list(types.values()) == ["text/javascript", "text/javascript", "application/wasm"]
