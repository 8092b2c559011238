"""The option --full, and nbval on the lessons and the stops, whose outputs are in tests/.

nbval compares nothing in a cell that has no execution count, and a Markdown notebook has neither
counts nor outputs. So each lesson is given both before nbval sees it.
"""

import os
import re
import tempfile
from pathlib import Path

import jupytext
import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_output
from nbval.plugin import IPyNbFile

HEADING = re.compile(r"^--- cell (\d+) (\S+)\n", re.MULTILINE)
# The build runs every lesson, and tests/site compares its outputs with the same recordings.
USUAL_PAGES = ("lessons/02-hyperplanes.md", "it/09-margins.md")
PAGES = ("lessons/[0-9][0-9]-*.md", "walkthrough/*/[0-9][0-9]-*.md")


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="record the lessons' outputs anew")
    parser.addoption("--full", action="store_true", help="run every case of the long sweeps")


def pytest_configure(config):
    os.environ["LINCLASS_PLAIN"] = "1"  # Leave out a teacher's course.toml, as run.py does.
    config.addinivalue_line("markers", "full: runs only with --full")


def pytest_collection_modifyitems(config, items):
    if not config.option.full:
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("full")])
        items[:] = [item for item in items if not item.get_closest_marker("full")]


def pytest_collect_file(file_path, parent):
    if not (parent.config.option.nbval and any(map(file_path.match, PAGES))):
        return None
    lesson = Lesson.from_parent(parent, path=file_path)
    is_named = parent.session.isinitpath(file_path)
    if not is_named and not any(map(file_path.match, USUAL_PAGES)):
        lesson.add_marker("full")
    return lesson


class Lesson(IPyNbFile):
    def collect(self):
        root = Path(__file__).parent
        recording = root / "tests" / self.path.relative_to(root).with_suffix(".txt")
        if self.config.option.record:
            record(jupytext.read(self.path), recording)
        if not recording.exists():
            pytest.fail(
                f"{self.path.name} has no recorded outputs. Run pytest on it with --record."
            )
        self.skip_compare += ("image/svg+xml", "text/html")
        with tempfile.TemporaryDirectory() as folder:
            notebook = Path(folder, "lesson.ipynb")
            nbformat.write(with_outputs(jupytext.read(self.path), recording), notebook)
            source, self.path = self.path, notebook
            cells = list(super().collect())
            self.path = source
        return cells

    def setup(self):
        super().setup()
        # Only text is compared, and the book's build renders the pictures. This halves the time.
        text_only = (
            "get_ipython().display_formatter.active_types = ['text/plain'];"
            "get_ipython().display_formatter.ipython_display_formatter.enabled = False"
        )
        self.kernel.await_reply(self.kernel.execute_cell_input(text_only, False), timeout=60)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def record(notebook, recording):
    """Run the notebook, and keep its text only, so that a diff can be read."""
    no_stand_ins = ["--IPythonDisplayFormatter.enabled=False"]  # As in the book's build.
    NotebookClient(notebook, coalesce_streams=True, extra_arguments=no_stand_ins).execute()
    parts = [
        f"--- cell {number} {output.get('name', output.output_type)}\n"
        f"{output.get('text') or output.data.get('text/plain', '')}\n"
        for number, cell in enumerate(code_cells(notebook))
        for output in cell.outputs
    ]
    recording.parent.mkdir(parents=True, exist_ok=True)
    recording.write_text("".join(parts), encoding="utf-8")


def with_outputs(notebook, recording):
    cells = code_cells(notebook)
    for count, cell in enumerate(cells, 1):
        cell.execution_count = count
    _, *parts = HEADING.split(recording.read_text(encoding="utf-8"))
    for number, kind, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        text = text.removesuffix("\n")
        if int(number) >= len(cells):
            pytest.fail(f"{recording.name} has more cells than its lesson. Use --record.")
        cells[int(number)].outputs.append(
            new_output("stream", name=kind, text=text)
            if kind in ("stdout", "stderr")
            else new_output(kind, {"text/plain": text})
        )
    return notebook
