"""Use a sheet's page as a student does."""

import csv
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

SHEET = "exercises/02-hyperplanes.html"

# The first answer of sheet 2, as it is typed into an editor that indents by itself.
TYPED_SIDE = "def side(w, b, X):\nreturn np.where(X @ w + b > 0, 1, -1)"


def box(page, name):
    return page.locator(f"[data-exercise={name}]")


def code_in(page, name):
    return "\n".join(box(page, name).locator(".cm-line").all_text_contents())


def type_in(page, name, keys):
    box(page, name).get_by_role("textbox").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(keys)


def paste(page, name, code):
    box(page, name).get_by_role("textbox").press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def press(page, name, button):
    box(page, name).get_by_role("button", name=button).click()


def check(page, name, code=None):
    """The verdict on this code, or on what the box holds."""
    if code is not None:
        paste(page, name, code)
    press(page, name, "Check")
    expect(box(page, name).locator("progress")).to_be_hidden()
    return box(page, name).locator(".answer-verdict").text_content()


def score(page):
    return page.locator(".sheet-score").first


def choose_file(page, button, path, note):
    """What the note says after this button was given the file."""
    note.evaluate("(note) => note.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).first.click()
    chooser.value.set_files(path)
    expect(note).not_to_be_empty()
    return note.text_content()


def download(page, path):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download my work").first.click()
    started.value.save_as(path)
    return path


def marked(path, *options):
    """The (total, status) that the README's command gives each notebook of sheet 2 at this path."""
    out = path.with_name(f"marks-{path.stem}")
    command = [Path(sys.executable).with_name("linclass"), "grade", path, "--sheet", "02"]
    subprocess.run([*command, "--out", out, *options], check=True)
    with (out / "gradebook.csv").open(encoding="utf-8-sig") as file:
        return [(int(row["total"]), row["status"]) for row in csv.DictReader(file)]
