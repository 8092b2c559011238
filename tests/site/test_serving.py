"""The README's first command, run as a command."""

import re
import subprocess
import sys

from playwright.sync_api import expect
from support.editors import SHEET, TYPED, score, type_in
from support.work import ROOT


def test_it_serves_the_built_book_with_working_editors(browser, html):
    command = [sys.executable, "run.py"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as run:
        try:
            said = ""
            while "Ctrl+C" not in said:
                assert (line := run.stdout.readline()), said
                said += line
            assert "==>" not in said, "Nothing has changed, so nothing should be built again."
            with browser.new_page() as page:
                page.goto(re.search(r"http://\S+", said)[0] + SHEET)
                type_in(page, "side", TYPED["side"])
                page.keyboard.press("Shift+Enter")
                expect(score(page)).to_have_text("2 of 10 points")
        finally:
            run.terminate()
