"""Set up .venv, then serve the book, open it in JupyterLab, build it or test it.

python run.py          build the book and serve it on localhost
python run.py lab      open your own copy of the lessons, in course/, in JupyterLab
python run.py build    only build, into _build/html
python run.py publish  the same, but fail if a part of the site cannot be fetched
python run.py pdf      build, and print the book and the walkthrough as PDFs in _build
python run.py test     run every check
"""

import argparse
import contextlib
import functools
import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = sysconfig.get_python_version()
LAB_SETTINGS = VENV / "share" / "jupyter" / "lab" / "settings" / "overrides.json"
BUILD = ROOT / "_build"
SITE = BUILD / "html"
SOURCES = (
    "walkthrough",
    "lessons",
    "exercises",
    "problems",
    "revision",
    "docs",
    "linclass",
    "linclass_course",
    "_ext",
    "_static",
    "pages",
)
SETTINGS = (
    "index.md",
    "project.md",
    "_config.yml",
    "_toc.yml",
    "package-lock.json",
    "requirements.txt",
)


def step(command: str, advice: str) -> None:
    """Run a command as if .venv were activated. If it fails, stop with the advice."""
    path = f"{SCRIPTS}{os.pathsep}{os.environ.get('PATH', '')}"
    program, *arguments = command.split()
    found = shutil.which(program, path=path)
    if found is None:
        sys.exit(f"{program} is missing. Delete the folder .venv, and run this again.")
    print(f"==> {command}\n", end="", flush=True)  # In one piece: two steps may run at once.
    # pip is told not to compile, so Python must be free to keep what it compiles on first use.
    environment = os.environ | {"PATH": path, "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": ""}
    if subprocess.run([found, *arguments], cwd=ROOT, env=environment).returncode:
        sys.exit(f"\n`{command}` failed. {advice}")


def venv_fits() -> bool:
    """Whether .venv is whole, and was made in this folder by this version of Python."""
    settings = VENV / "pyvenv.cfg"
    if not settings.exists():
        return False
    made_with = settings.read_text(encoding="utf-8")
    same_python = f"version = {PYTHON}." in made_with
    same_folder = f" {VENV}\n" in made_with  # Its programs name their Python by its full path.
    is_whole = all(shutil.which(program, path=SCRIPTS) for program in ("python", "pip"))
    return same_python and same_folder and is_whole


def create_venv() -> None:
    if VENV.exists() and not LAB_SETTINGS.exists():
        sys.exit("Something else made .venv, and it does not fit. Rename it, and run this again.")
    print(f"==> Creating a new .venv for Python {PYTHON}.", flush=True)
    failed = subprocess.run([sys.executable, "-m", "venv", "--clear", VENV]).returncode
    configure_lab()  # Its file also marks the folder as ours to empty.
    if failed:
        sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv first.")


def install(requirements: str) -> None:
    """Install a file of requirements into .venv, unless it already holds them."""
    stamp = VENV / f"installed-{requirements}"
    wanted = (ROOT / requirements).read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"==> Installing {requirements} into .venv. This takes a few minutes, once.", flush=True)
    step(  # Only wheels: few readers have compilers, so pip must choose versions that need none.
        f"python -m pip install --quiet --no-compile --only-binary=:all: -r {requirements}",
        "Read pip's messages above.\n"
        "If it could not connect, run this again when you are online.\n"
        "If it connected but found no matching version, a library has no wheel for "
        f"Python {PYTHON} on {sysconfig.get_platform()}. "
        "docs/running.md says which Python to use.",
    )
    stamp.write_bytes(wanted)


def configure_lab() -> None:
    """In this .venv only: open a source as a notebook."""
    viewers = {"markdown": "Jupytext Notebook", "myst": "Jupytext Notebook"}
    overrides = {"@jupyterlab/docmanager-extension:plugin": {"defaultViewers": viewers}}
    LAB_SETTINGS.parent.mkdir(parents=True, exist_ok=True)
    LAB_SETTINGS.write_text(json.dumps(overrides))


def fingerprints() -> list[str]:
    """One for the pages' text, and one for all else that goes into the site."""
    pages, rest = hashlib.sha256(), hashlib.sha256(str(shutil.which("npm")).encode())
    files = [path for folder in SOURCES for path in sorted((ROOT / folder).rglob("*"))]
    course = [] if os.environ.get("LINCLASS_PLAIN") else ["course.toml"]
    for path in [*files, *(ROOT / name for name in [*SETTINGS, *course])]:
        if path.is_file() and "__pycache__" not in path.parts:
            (pages if path.suffix == ".md" else rest).update(bytes(path) + path.read_bytes())
    return [pages.hexdigest(), rest.hexdigest()]


def lack() -> str:
    """What the last build had to leave out, and why."""
    note = BUILD / "lack.txt"
    return note.read_text(encoding="utf-8") if note.exists() else ""


def build(*flags: str) -> None:
    """Bring the site up to date. _ext/book/execution.py decides which lessons run again."""
    stamp, now = BUILD / "built.txt", fingerprints()
    before = stamp.read_text().split() if stamp.exists() and (SITE / "index.html").exists() else []
    may_mend = lack() and (shutil.which("npm") or os.environ.get("CI"))
    if before != now or may_mend:
        stamp.unlink(missing_ok=True)  # Sphinx would not repeat a warning about an unchanged page.
        if before[1:] != now[1:] or may_mend:
            flags += ("--all",)
            shutil.rmtree(SITE / "_modules", ignore_errors=True)  # A module may have moved.
        step(
            " ".join(["jupyter-book build . --warningiserror --nitpick --keep-going", *flags]),
            "The messages above name the page and the cause. Mend it, and run this again.",
        )
        stamp.write_text(" ".join(now))
    print(f"Warning: {lack()}" if lack() else f"The site in {SITE} is up to date.", flush=True)


def publish() -> None:
    os.environ["CI"] = "true"
    build()


def pdf() -> None:
    build()
    step("python -m _ext.book.pdf", "The message above names the cause.")


class Handler(SimpleHTTPRequestHandler):
    # Python would ask Windows, which may call a script plain text. A browser then refuses it.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {
        ".css": "text/css",
        ".html": "text/html",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # The next build may change any file.
        super().end_headers()

    def log_message(self, *message: object) -> None:
        """A line for each file would push the address, and any warning, out of sight."""


class Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # There it would take a port that is in use.


def serve() -> None:
    build()
    handler = functools.partial(Handler, directory=str(SITE))
    try:  # Always the same port if possible: a browser keeps saved answers by address.
        server = Server(("127.0.0.1", 8000), handler)
    except OSError:
        print("Port 8000 is in use. Answers saved at that address will not show at this one.")
        server = Server(("127.0.0.1", 0), handler)
    print(f"\nRead the book at http://localhost:{server.server_port}/ (Ctrl+C stops)", flush=True)
    with server:
        server.serve_forever()


def lab() -> None:
    step("linclass start course", "The message above names the cause.")
    lessons = [f"lessons/{path.stem}.ipynb" for path in (ROOT / "lessons").glob("*.md")]
    written = [name for name in lessons if (ROOT / "course" / name).exists()]  # See course.toml.
    first = min(written, default="lessons/01-vectors.ipynb")
    as_root = " --allow-root" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    signal.signal(signal.SIGINT, lambda *_: None)  # JupyterLab asks first, and ends its kernels.
    step(
        f"jupyter lab --ServerApp.root_dir=course --LabApp.default_url=/lab/tree/{first}{as_root}",
        "If it did not start, delete .venv and run this again.",
    )


def test() -> None:
    os.environ["LINCLASS_PLAIN"] = "1"  # The tests are of the book, without any course.toml.
    step("ruff check .", "Mend the lines named above.")
    step("ruff format --check .", "Run `ruff format .` from .venv.")
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # The workers already fill the cores.
    pytest = "pytest --quiet --numprocesses auto --maxprocesses 4"

    def build_and_lint_scripts() -> None:
        build("--quiet")  # It also installs ESLint.
        if shutil.which("npm"):
            step("npm exec eslint .", "Mend the lines named above.")

    with ThreadPoolExecutor() as pool:  # Only tests/site needs the build.
        built = pool.submit(build_and_lint_scripts)
        step("mypy", "Mend the types named above.")
        step(
            f"{pytest} --dist loadfile --no-loadscope-reorder "
            "--nbval --nbval-current-env --ignore tests/site",
            "If a lesson's output changed on purpose, docs/contributing.md says how to record it.",
        )
        built.result()
    step(f"{pytest} --dist worksteal tests/site", "The failures above name the page and the cause.")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (an older Python is what this is here for)
        sys.exit("linclass needs Python 3.11 or newer: https://www.python.org/downloads/")
    actions: list[Callable[[], None]] = [serve, lab, build, publish, pdf, test]
    commands = {action.__name__: action for action in actions}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("command", nargs="?", choices=commands, default="serve")
    command = commands[parser.parse_args().command]
    stops_by_hand = (KeyboardInterrupt,) if command in (serve, lab) else ()
    with contextlib.suppress(*stops_by_hand):
        if not venv_fits():
            create_venv()
        install("requirements.txt")
        if command in (pdf, test):
            install("requirements-pdf.txt")
        if command is test:
            install("requirements-test.txt")
        command()


if __name__ == "__main__":
    main()
