// The keys that a phone's number pad lacks. They follow the focus, and CSS shows them only for touch.

import { button, element } from "../editor/dom.js";
import { say } from "../editor/words.js";

const KEYS = {
  "−": say("minus", "meno"),
  "/": say("divided by", "diviso"),
  "√": say("square root", "radice quadrata"),
  "(": say("open bracket", "parentesi aperta"),
  ")": say("close bracket", "parentesi chiusa"),
};

export function keypad(root, signs = Object.keys(KEYS)) {
  let field;
  const keys = signs.map((sign) => {
    const key = button(sign, () => {
      field.setRangeText(sign, field.selectionStart, field.selectionEnd, "end");
      field.focus();
      field.dispatchEvent(new Event("input", { bubbles: true }));
    });
    key.onpointerdown = (event) => event.preventDefault(); // Or the keyboard would close.
    return Object.assign(key, { ariaLabel: KEYS[sign] });
  });
  const row = element("div", { className: "answer-buttons keypad" }, ...keys);
  root.addEventListener("focusin", ({ target }) => {
    if (target.inputMode !== "decimal") return;
    field = target;
    field.closest(".boxes").after(row);
  });
}
