"""run.py, with the programs that it starts replaced by a record of them."""

import mimetypes
import runpy
import shutil
import subprocess
import threading
from functools import partial
from pathlib import Path
from urllib.request import urlopen

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the script, the commands it has run, and the words that make a command fail."""
    for name in ("run.py", "requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    for folder in ("lessons", "linclass", "_build/html"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "_build/html/index.html").touch()
    commands, failing = [], []

    def run(command, **options):
        commands.append(" ".join(map(str, command)))
        return subprocess.CompletedProcess(command, any(word in command for word in failing))

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(shutil, "which", lambda program, **options: program)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    return runpy.run_path(str(tmp_path / "run.py")), commands, failing


def test_it_installs_once_and_again_when_the_requirements_change(checkout, tmp_path):
    script, commands, _ = checkout
    script["install"]()
    script["install"]()
    assert sum("pip install" in command for command in commands) == 1
    (tmp_path / "requirements.txt").write_text("numpy")
    script["install"]()
    assert sum("pip install" in command for command in commands) == 2


def test_a_failed_install_says_what_to_do_and_is_tried_again(checkout):
    script, commands, failing = checkout
    failing.append("pip")
    for _ in range(2):
        with pytest.raises(SystemExit, match="Check the network connection"):
            script["install"]()
    assert sum("pip install" in command for command in commands) == 2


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
