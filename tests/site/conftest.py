"""A real browser on the built book, served under a sub-path as GitHub Pages would serve it."""

import os
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from _ext.book.chromium import NO_CHROMIUM, chromium

ROOT = Path(__file__).parents[2]
HTML = Path(os.environ.get("LINCLASS_SITE", ROOT / "_build" / "html"))


def skip(reason):
    """In CI a missing tool is a failure, so that these tests cannot quietly stop running."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


class SubPathHandler(SimpleHTTPRequestHandler):
    def __init__(self, *args):
        super().__init__(*args, directory=HTML)

    def translate_path(self, path):
        copy, _, rest = path[1:].partition("/")
        return super().translate_path(f"/{rest}" if copy in ("course", "other") else "/missing")

    def log_message(self, *args):
        pass


@pytest.fixture(scope="session")
def html():
    """The folder of the built book."""
    if not (HTML / "index.html").exists():
        skip("The book is not built: run `python run.py build`.")
    if not (HTML / "_static" / "mathjax").exists():
        skip("The book was built without npm, so it needs the network.")
    return HTML


@pytest.fixture(scope="session")
def site(html):
    """The book's address, ending in a slash. The host has a second copy, at ../other/."""
    with ThreadingHTTPServer(("127.0.0.1", 0), SubPathHandler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    path = chromium()
    if path is None:
        skip(NO_CHROMIUM)
    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking", offline]
        )


@pytest.fixture
def new_page(browser, site):
    """Open a page with the given context options. Console errors and outside requests fail."""
    problems, contexts = [], []

    def watch(request):
        if request.url.startswith("http") and not request.url.startswith(site):
            problems.append(f"outside request: {request.url}")

    def open_page(**options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(90_000)
        context.on("request", watch)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on(
            "console",
            lambda line: line.type == "error" and problems.append(f"{line.text} {line.location}"),
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page(new_page):
    return new_page()
