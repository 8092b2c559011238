// Where this browser and a progress file have different code, show both and let the student choose.

import { button, element } from "../editor/dom.js";
import { Slot } from "../editor/storage.js";

function version(where, { code, result, time }, choose) {
  const facts = [];
  if (time) facts.push(`written ${new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" })}`);
  if (result && !result.stale) facts.push(result.status);
  return element(
    "div",
    {},
    element("p", {}, element("strong", {}, where), element("small", {}, facts.join(", "))),
    element("pre", { tabIndex: 0 }, code),
    element("div", { className: "answer-buttons" }, choose),
  );
}

function question(loading, clash, changed) {
  const { sheet, exercise, theirs } = clash;
  const versions = element("div", { className: "versions" });
  const outcome = element("p", { className: "answer-note", tabIndex: -1 });
  const slot = new Slot("answer", exercise.key, show);

  function show() {
    const keep = button("Keep this browser's", () => settle("Kept this browser's code."));
    versions.replaceChildren(version("In this browser", slot.record, keep), version("In the file", theirs, button("Use the file's", take)));
  }

  function take() {
    const { code } = slot.record;
    slot.refresh();
    if (slot.record.code !== code) return; // The student has not seen what they would replace.
    const why = loading.take(clash);
    if (why) outcome.textContent = `This is not saved, because ${why}.`;
    else settle("Loaded the file's code.");
    changed();
  }

  function settle(text) {
    versions.remove();
    outcome.textContent = text;
    outcome.focus(); // Or the keyboard would lose its place with the button.
  }

  show();
  const title = element("legend", {}, element("code", {}, exercise.name), `, in ${sheet.title}`);
  return element("fieldset", {}, title, versions, outcome);
}

export const clashList = (loading, changed) => loading.clashes.map((clash) => question(loading, clash, changed));
