"""What the site keeps in a browser, and the ways in which keeping it goes wrong."""

import json

FILL = """() => {
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem(`~${size}`, "x".repeat(size));
    } catch {}
  }
}"""
FREE = "for (const key of Object.keys(localStorage)) if (key[0] === '~') delete localStorage[key]"


def stored(page, name):
    """The record that the page's copy of the book would read, such as "answer.side"."""
    read = "(key) => localStorage.getItem(`/course/${key}`) ?? localStorage.getItem(key)"
    return json.loads(page.evaluate(read, f"linclass.{name}") or "null")


def released(page, name, record):
    """Store a record as the releases did whose sites shared one set of keys."""
    write = "([key, text]) => localStorage.setItem(key, text)"
    page.evaluate(write, [f"linclass.{name}", json.dumps(record)])


def fill_storage(page):
    """Leave no room. Returns a function that frees it again."""
    page.evaluate(FILL)
    return lambda: page.evaluate(FREE)


def asleep(page, address):
    """Another tab, which hears nothing of what the others save."""
    tab = page.context.new_page()
    tab.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    tab.goto(address)
    return tab
