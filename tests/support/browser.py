"""Find Chromium, and mount a live figure on a bare page."""

import os
import shutil

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
NO_CHROMIUM = "Chromium is not on the PATH: install it, or set CHROMIUM to its location."

MOUNT = """async ([script, style, state]) => {
    const [sheet, el] = ["style", "div"].map((tag) => document.createElement(tag));
    sheet.textContent = style;
    document.body.replaceChildren(sheet, el);
    const blob = new Blob([script], { type: "text/javascript" });
    const { default: figure } = await import(URL.createObjectURL(blob));
    const set = (name, value) => { state[name] = value; };
    figure.render({ el, model: { get: (name) => state[name], set, save_changes() {}, on() {} } });
    window.state = state;
}"""


def chromium():
    """Its path, or None."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


def mount(page, figure):
    """Show the figure alone. Its traits are then in the page's variable `state`."""
    page.evaluate(MOUNT, [figure._esm, figure._css, figure._state()])
