// Remember how a student answered a quiz question. The first option opened is the answer.

/* global DOCUMENTATION_OPTIONS */

import { button, element } from "../editor/dom.js";
import { Slot, TROUBLES } from "../editor/storage.js";

function verdict({ right, first }) {
  if (first === undefined) return right ? "You have given the right answer." : "Your answer was wrong.";
  if (first) return "Your first answer was right.";
  return right ? "Your first answer was wrong, and a later one right." : "Your first answer was wrong.";
}

export function rememberQuiz(box, index) {
  const name = `${DOCUMENTATION_OPTIONS.pagename.replace("lessons/", "")}.${index + 1}`;
  const slot = new Slot("quiz", name, reopen);
  const options = [...box.querySelectorAll("details")];
  const note = element("span", { className: "answer-note", role: "status" });
  const again = button("Answer again", () => {
    for (const option of options) option.open = false;
    [note.textContent, again.hidden] = ["", true];
    options[0].querySelector("summary").focus();
  });
  again.hidden = true;
  box.append(element("div", { className: "answer-buttons" }, note, again));

  function show() {
    const warning = slot.trouble ? ` It is not saved, because ${TROUBLES[slot.trouble]}.` : "";
    [note.textContent, again.hidden] = [verdict(slot.record) + warning, false];
  }

  function reopen() {
    if (!slot.record) return;
    if (options[slot.record.option]) options[slot.record.option].open = true;
    show();
  }

  function answer(option, right) {
    const { record } = slot;
    // An option that is open already may have been answered before this script ran.
    const isFirst = !record && !options.some(({ open }) => open);
    // Further practice cannot undo a right answer.
    slot.save(record?.right ? record : { option, right, first: isFirst ? right : record?.first });
    show();
  }

  reopen();
  options.forEach((details, option) => {
    // Not "toggle": the browser's own search opens a fold too.
    details.querySelector("summary").addEventListener("click", () => {
      if (again.hidden && !details.open) answer(option, details.classList.contains("quiz-right"));
    });
  });
}
