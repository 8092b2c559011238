"""Pages with less on them: a live figure alone, or a lesson without its formulas."""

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


def mount(page, figure):
    """Show the figure alone. Its traits are then in the page's variable `state`."""
    page.evaluate(MOUNT, [figure._esm, figure._css, figure._state()])


def skip_mathjax(page):
    page.route("**/tex-chtml.js*", lambda route: route.fulfill(content_type="text/javascript"))
