"""A real browser on the built book, served under a sub-path as GitHub Pages would serve it."""

import json
import os
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from support.browser import PATIENCE, new_context, watched_page

from _ext.book.chromium import NO_CHROMIUM, chromium

ROOT = Path(__file__).parents[2]
HTML = Path(os.environ.get("LINCLASS_SITE", ROOT / "_build" / "html"))
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--disable-gpu",  # It would be emulated.
    # Optimise only the hottest WebAssembly. The rest would double the cost of starting Python.
    "--js-flags=--wasm-tiering-budget=1000000000",
]
ASK = """async ([address, entry, request]) => {
  window.worker ??= new Worker(address, { type: "module" });
  worker.postMessage({ entry, request: { ...request, stopped: {} } });
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("Python did not answer.")), 300_000);
    worker.onmessage = ({ data }) => {
      if (data.result) resolve(JSON.stringify(data.result));
      else if (!data.step && !data.loading) reject(new Error(JSON.stringify(data)));
    };
  });
}"""


expect.set_options(timeout=PATIENCE * 1000)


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
def built():
    """The folder of the site, with or without the parts that npm brings."""
    if not (HTML / "index.html").exists():
        skip("The book is not built: run `python run.py build`.")
    return HTML


@pytest.fixture(scope="session")
def html(built):
    """The folder of the whole site."""
    if not (built / "_static" / "katex").exists():
        skip("The book was built without npm, so it needs the network.")
    return built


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
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def faults():
    """The console errors and outside requests of the watched tabs, since the last test."""
    return []


@pytest.fixture(autouse=True)
def fail_on_faults(faults):
    yield
    found = faults.copy()
    faults.clear()
    assert found == []


@pytest.fixture
def new_page(browser, site, faults):
    """Open a watched tab in a profile of its own, with the options of `new_context`."""
    contexts = []

    def open_page(**options):
        contexts.append(new_context(browser, **options))
        return watched_page(contexts[-1], site, faults)

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def unwatched(browser):
    """A profile for tests in which a request fails, or leaves the site, on purpose."""
    with new_context(browser) as context:
        yield context


@pytest.fixture(scope="session")
def ask(browser, site, faults):
    """ask(entry, request): the answer of the browser's Python, which starts only once."""
    with new_context(browser) as context:
        page = watched_page(context, site, faults)
        page.goto(site + "exercises/index.html")
        worker = site + "_static/editor/worker.js"
        yield lambda entry, request: json.loads(page.evaluate(ASK, [worker, entry, request]))
