// An exercise's hints, which the student asks for one at a time.

import { button, element } from "./dom.js";

/** A button, and the list that it adds to. The first hint links to its part of the lesson. */
export function hintsOf({ hints, reading }) {
  const list = element("div", { className: "answer-hints", role: "status" });
  const next = button("Hint", () => {
    const shown = list.children.length;
    const label = element("strong", {}, `Hint ${shown + 1} of ${hints.length}. `);
    const hint = element("p", { tabIndex: -1 }, label, hints[shown]);
    if (reading && !shown) hint.append(" See ", element("a", { href: reading.href }, reading.text), ".");
    list.append(hint);
    next.textContent = "Next hint";
    next.hidden = shown + 1 === hints.length;
    if (next.hidden) hint.focus(); // Or the keyboard would lose its place with the button.
  });
  next.hidden = !hints.length;
  return { button: next, list };
}
