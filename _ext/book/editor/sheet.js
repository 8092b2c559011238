// A sheet's page: its answers, its score, and the notebook that holds them.

import { ClosingPicture } from "../pictures/closing.js";
import { Answer } from "./answer.js";
import { element, saveFile } from "./dom.js";
import { defines, readNotebook, trimmed, writeNotebook } from "./notebook.js";
import { carried, pointsOf } from "./results.js";
import { Toolbar } from "./toolbar.js";

const MAX_CHARACTERS = 50_000;

const HELP = [
  "Write each answer in its box and press Check, or Shift+Enter. To leave a box by keyboard, " +
    "press Escape and then Tab.",
  "Your work is kept only in this browser, which may delete it: Safari does after seven days " +
    "away. Download it to keep it or to hand it in, and open that file here to carry on.",
];

export class Sheet {
  #outline;
  #answers = [];
  #pictures = [];
  #toolbars = [new Toolbar(this), new Toolbar(this)];

  constructor(outline, python) {
    this.#outline = outline;
    this.python = python;
    this.#answers = outline.exercises.map((exercise) => new Answer(exercise, this));

    const [above, below] = this.#toolbars.map((toolbar) => toolbar.element);
    const checks = [...document.querySelectorAll(".cell.tag_check")];
    checks.pop().replaceWith(below); // The last one is the sheet's score.
    for (const cell of checks) cell.remove();
    const help = HELP.map((text) => element("p", {}, text));
    document.querySelector(".sheet-help").replaceChildren(...help, above);
    document.querySelector(".notebook-links [download]").remove(); // That notebook is blank.
    const cells = document.querySelectorAll(".cell.tag_picture");
    this.#pictures = outline.pictures.map((picture, k) => new ClosingPicture(cells[k], picture, this));
    this.changed();
  }

  /** Each box's code, by name. */
  get #cells() {
    return Object.fromEntries(this.#answers.map(({ name, code }) => [name, code]));
  }

  /** Any box can change another's verdict, so all of them run, and all that are begun show it. */
  async check(answers = this.#answers) {
    const asked = answers.filter(({ busy }) => !busy);
    if (!asked.length) return;
    const waiting = [...asked, ...this.#pictures];
    const say = (text = "Checking…", ...rest) => waiting.forEach((each) => each.working(text, ...rest));
    const cells = this.#cells;
    let trouble;
    try {
      const long = this.#answers.find(({ code }) => code.length > MAX_CHARACTERS);
      if (long) throw new Error(`The code for ${long.name} is over ${MAX_CHARACTERS} characters.`);
      say("Waiting…", 0, false);
      const results = await this.ask("sheets.check", {}, say);
      for (const answer of this.#answers) {
        const { panels, ...result } = results[answer.name];
        if (asked.includes(answer) || answer.result || result.status !== "not attempted") {
          answer.record(carried(result, cells, this.#cells));
          answer.illustrate(panels);
        }
      }
    } catch (error) {
      trouble = error.message;
    }
    for (const each of waiting) each.done(trouble);
  }

  /** Send Python a request about the code that is now in the boxes. */
  ask(entry, request, say) {
    return this.python.ask(entry, { sheet: this.#outline.name, cells: this.#cells, ...request }, say);
  }

  /** An exercise's result, unless its code has changed since. */
  standing(name) {
    const { result } = this.#answers.find((answer) => answer.name === name);
    return result?.stale ? null : result;
  }

  /** An edit is saved at once. A result is stale for as long as the code that it rests on differs. */
  edited(changed, before) {
    const cells = this.#cells;
    for (const answer of this.#answers) {
      let { result } = answer;
      if (result && !result.uses.includes(changed.name) && result.uses.some((name) => defines(changed.code, name))) {
        // This box now has a function that may replace one that was checked.
        const checked = result.checked && { ...result.checked, [changed.name]: before };
        result = { ...result, uses: [...result.uses, changed.name], checked };
      }
      if (answer !== changed && !result?.uses.includes(changed.name)) continue;
      answer.record(carried(result, { ...cells, [changed.name]: before }, this.#cells));
    }
  }

  /** A result has changed, so the score and the pictures may have. */
  changed() {
    const points = this.#answers.reduce((sum, { result }) => sum + pointsOf(result), 0);
    for (const toolbar of this.#toolbars) toolbar.show(points, this.#outline.points);
    for (const picture of this.#pictures) picture.redraw();
  }

  download() {
    const text = writeNotebook(this.#outline.notebook, this.#cells);
    saveFile(`${this.#outline.name}.ipynb`, text, "application/x-ipynb+json");
  }

  /** Put a notebook's answers in the boxes, and say what happened. */
  async open(file) {
    let found;
    try {
      found = await readNotebook(file, this.#outline.notebook, Object.keys(this.#cells));
    } catch (error) {
      return `Cannot open ${file.name}: ${error.message}`;
    }
    const written = this.#answers.filter(({ name, stub }) => found[name] && found[name] !== stub);
    const differing = written.filter(({ name, code }) => trimmed(code) !== found[name]);
    const clashing = differing.filter((answer) => answer.attempted);
    const list = (answers) => answers.map(({ name }) => name).join(", ");
    const question =
      `This page has other code for ${list(clashing)}. Replace it with the code in ${file.name}? ` +
      "Cancel keeps it, and fills only the untouched boxes.";
    const kept = clashing.length && !confirm(question) ? clashing : [];
    const opened = differing.filter((answer) => !kept.includes(answer));
    for (const answer of opened) answer.write(found[answer.name]);

    if (!written.length) return `${file.name} holds no answers: it is the blank sheet.`;
    if (!differing.length) return `The boxes already hold the answers in ${file.name}.`;
    return [
      opened.length && `Opened ${list(opened)} from ${file.name}. Press Check all for your score.`,
      kept.length && `Kept this page's code for ${list(kept)}.`,
    ].filter(Boolean).join(" ");
  }
}
