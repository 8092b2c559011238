// One exercise on the page: its editor, its buttons and its last verdict.

import { codeEditor } from "./code.js";
import { button, element } from "./dom.js";
import { load, save } from "./storage.js";

export class Answer {
  result = null;
  #sheet;
  #editor;
  #restoring = false;
  #busy = false;
  #verdict = element("pre", { className: "answer-verdict", tabIndex: 0 });
  #note = element("span", { className: "answer-note" });
  #bar = element("progress", { ariaLabel: "Progress of the check", hidden: true });
  #warning = element("p", { className: "answer-warning", role: "alert" });
  #stop;

  /** Replace the cell that shows the stub. `sheet` runs the checks and hears of changes. */
  constructor(name, cell, sheet) {
    this.name = name;
    this.stub = cell.querySelector("pre").textContent.trimEnd();
    this.#sheet = sheet;
    this.#editor = codeEditor({
      code: this.stub,
      label: `Your code for ${name}. To leave it, press Escape and then Tab.`,
      onEdit: (before) => this.#restoring || sheet.edited(this, before),
      onRun: () => this.check(),
    });
    this.#stop = Object.assign(button("Stop", () => sheet.python.stop()), { hidden: true });
    const box = element(
      "div",
      { className: "answer" },
      this.#editor.element,
      element(
        "div",
        { className: "answer-buttons" },
        button("Check", () => this.check(), "primary"),
        button("Reset", () => this.#reset()),
        this.#stop,
        this.#bar,
      ),
      this.#warning,
      element("div", { role: "status" }, this.#note, this.#verdict),
    );
    box.dataset.exercise = name;
    cell.replaceWith(box);
    this.restore();
  }

  get code() {
    return this.#editor.read();
  }

  get attempted() {
    return ![this.stub, ""].includes(this.code.trimEnd());
  }

  write(code) {
    this.#editor.write(code);
  }

  /** Show what is saved: when the page opens, and when another tab changes it. */
  restore() {
    this.#guard(() => {
      const saved = load(this.name) ?? { code: this.code, result: null };
      this.#restoring = true;
      if (saved.code !== this.code) this.#editor.write(saved.code);
      this.#restoring = false;
      this.result = saved.result;
    });
    this.#show();
  }

  /** Save the code with this result. A stale result stays in sight, for its hint. */
  record(result) {
    this.result = result;
    this.#guard(() => save(this.name, { code: this.code, result }));
    this.#show();
  }

  async check() {
    if (this.#busy) return;
    this.#busy = true;
    this.#say("Waiting…");
    let result, trouble;
    try {
      result = await this.#sheet.run(this, (text, fraction) => {
        this.#stop.hidden = false;
        this.#say(text, fraction);
      });
    } catch (error) {
      trouble = error.message; // It is no verdict on the code, so the last one stands.
    }
    this.#busy = false;
    this.#stop.hidden = this.#bar.hidden = true;
    this.record(result ?? this.result);
    if (trouble) this.#note.textContent = trouble;
  }

  #reset() {
    if (this.attempted && !confirm(`Discard your code for ${this.name}?`)) return;
    this.#editor.write(this.stub);
    this.record(null);
  }

  #say(text, fraction) {
    this.#note.textContent = text;
    this.#bar.hidden = false;
    if (fraction) this.#bar.value = fraction;
    else this.#bar.removeAttribute("value");
  }

  #show() {
    const { text = "", status = "", stale = false } = this.result ?? {};
    this.#verdict.textContent = text;
    this.#verdict.hidden = !text;
    this.#verdict.dataset.status = stale ? "stale" : status;
    if (!this.#busy) this.#note.textContent = stale ? "The code has changed since this check." : "";
    this.#sheet.showScore();
  }

  #guard(useStorage) {
    try {
      useStorage();
      this.#warning.textContent = "";
    } catch (error) {
      this.#warning.textContent =
        `This answer is not being saved (${error.message}). Download your work before you leave.`;
    }
  }
}
