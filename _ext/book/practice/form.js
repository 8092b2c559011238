// The HTML of a problem: one variant in one language, with its entries, marks and notes.

import { drawingGrid } from "../../../linclass_course/problems/forms/grid.js";
import { button, element } from "../editor/dom.js";
import { typeset } from "../maths/typeset.js";
import { keypad } from "./keypad.js";

const fieldsIn = (node) => [...node.querySelectorAll("input, select")];

/** A tick box gives no text unless it is ticked. */
function entriesIn(node) {
  const entries = {};
  for (const { name, type, checked, value } of fieldsIn(node)) {
    entries[name] ??= [];
    if (type !== "checkbox" || checked) entries[name].push(value);
  }
  return entries;
}

export class Form {
  /** The variant on show, as problems/forms/page.py describes it. */
  view;
  #root;
  #status = element("p", { className: "problem-status" });
  #shown = new WeakMap(); // The HTML that each element was last given.
  #grids = new WeakMap(); // For each drawing, the function that shows its points.

  /** The page was built with this view. */
  constructor(root, view) {
    [this.#root, this.view] = [root, view];
    root.classList.add("live");
    root.prepend(this.#status);
    keypad(root);
  }

  #find = (selector) => this.#root.querySelector(selector);

  get #fields() {
    return fieldsIn(this.#root);
  }

  get numberFields() {
    return this.#fields.filter(({ inputMode }) => inputMode === "decimal");
  }

  /** The stages of the help that are open. */
  get stages() {
    return [...this.#find(".help").children];
  }

  /** A list of texts for each part, by name. */
  get answers() {
    return entriesIn(this.#find(":scope > form"));
  }

  /** Those, and a list for each open stage. */
  get entries() {
    const stages = this.stages.map((stage, k) => ({ [this.view.stages[k].key]: [], ...entriesIn(stage) }));
    return Object.assign(this.answers, ...stages);
  }

  set entries(entries) {
    const closed = this.view.stages.findIndex(({ key }) => !(key in entries));
    this.#openStages(closed < 0 ? this.view.stages : this.view.stages.slice(0, closed));
    const waiting = structuredClone(entries);
    for (const field of this.#fields) {
      if (field.type === "checkbox") field.checked = waiting[field.name]?.includes(field.value);
      else field.value = waiting[field.name]?.shift() ?? "";
    }
  }

  #openStages(wanted) {
    for (const stage of this.stages.slice(wanted.length)) stage.remove();
    for (const { html } of wanted.slice(this.stages.length)) {
      this.#setHtml(this.#find(".help").appendChild(element("div", { className: "stage", tabIndex: -1 })), html);
    }
  }

  /** Replace the form by a blank one. The keyboard keeps its place in it. */
  show(view) {
    const isSolutionOpen = view.seed === this.view.seed && this.#find(".worked").open;
    const focused = this.#find(":focus");
    this.view = view;
    this.#root.lang = view.language;
    this.#setHtml(this.#root, view.html);
    this.#root.prepend(this.#status);
    this.#find(".worked").open = isSolutionOpen;
    const successor = focused?.matches("button[value]") && this.#find(`button[value=${focused.value}]`);
    if (focused) (successor || this.#find(".note")).focus({ preventScroll: true });
  }

  showTitle(title) {
    this.#root.previousElementSibling.firstChild.data = title;
  }

  showDrawings() {
    for (const drawing of this.#root.querySelectorAll(".drawing")) {
      const boxes = fieldsIn(drawing.parentElement);
      const setTexts = (texts) => {
        boxes.forEach((box, k) => (box.value = texts[k]));
        boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
      };
      if (this.#grids.has(drawing)) this.#grids.get(drawing)();
      else this.#grids.set(drawing, drawingGrid(drawing, () => boxes.map(({ value }) => value), setTexts));
    }
  }

  /** Nothing may be typed or pressed against numbers that are not the student's. */
  lock(isLocked) {
    const parts = ".statement, fieldset, .outcome, .help, .worked, .primary, [value=help]";
    for (const part of this.#root.querySelectorAll(parts)) part.inert = isLocked;
    this.#find("form [value=another]").ariaDisabled = isLocked; // Unlike inert, it keeps the focus.
  }

  /** `readings` maps what a box may hold to how that is read, in each language. */
  showReadings(readings) {
    for (const field of this.numberFields) {
      this.#setHtml(field.nextElementSibling, readings.get(field.value)?.[this.view.language] ?? "");
    }
  }

  /** Show each mark for as long as the entries that it judged. Returns whether all are shown. */
  showMarks(marked) {
    const now = this.answers;
    const stand = (names) => names.every((name) => JSON.stringify(marked.entries[name]) === JSON.stringify(now[name]));
    const marks = marked?.marks[this.view.language];
    for (const name of Object.keys(now)) {
      const part = marks?.parts[name];
      const { status = "", html = "" } = part && stand(part.restsOn) ? part : {};
      const verdict = this.#find(`[name="part-${name}"] .verdict`);
      verdict.dataset.status = status;
      this.#setHtml(verdict, html);
    }
    const allStand = Boolean(marks) && stand(Object.keys(now));
    this.#setHtml(this.#find(".outcome"), allStand ? marks.html : "");
    return allStand;
  }

  /** `marked` has each checked step's {texts, marks}, by its number from 0. */
  showStepMarks(marked) {
    const now = this.entries;
    this.#root.querySelectorAll(".step-mark").forEach((place, k) => {
      const stands = JSON.stringify(marked[k]?.texts) === JSON.stringify(now[this.view.stages[k].key]);
      this.#setHtml(place, stands ? marked[k].marks[this.view.language].html : "");
    });
  }

  showStatus(status) {
    this.#status.dataset.status = status;
    this.#status.textContent = this.view.statuses[status] ?? "";
  }

  /** `offer` is a button's {label, press}. */
  showNotes({ note, warning, offer }) {
    // A screen reader would read an unchanged text again.
    for (const [selector, text] of [[".note", note], [".answer-warning", warning]]) {
      if (this.#find(selector).textContent !== text) this.#find(selector).textContent = text;
    }
    const row = this.#find(".offer");
    if (row.contains(document.activeElement) && !offer) this.#find(".note").focus();
    if (row.textContent !== (offer?.label ?? "")) row.replaceChildren(offer ? button(offer.label) : "");
    if (offer) row.firstChild.onclick = offer.press;
  }

  /** The HTML comes from the book's own Python, which escapes what a student typed. */
  #setHtml(node, html) {
    if ((this.#shown.get(node) ?? "") === html) return;
    this.#shown.set(node, html);
    node.innerHTML = typeset(html, console.error);
  }
}
