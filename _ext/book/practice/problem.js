// A pen-and-paper problem. Python draws, reads and marks, and the form shows what the record says.

import { Slot } from "../editor/storage.js";
import { language as builtIn } from "../editor/words.js";
import { Form } from "./form.js";
import { hasEntries, setAside } from "./variants.js";

const PAUSE = 250; // ms after a key, before the entry is read

export class Problem {
  #name;
  #root;
  #python;
  #language;
  #form;
  #slot;
  #blank;
  #variants = new Map(); // By seed, a view in each language.
  #readings = new Map();
  #marked = null; // The last check's {seed, entries, marks}.
  #markedSteps = {}; // By seed and step, the last check's {texts, marks}.
  #unmarked = null; // The seed and entries of a first try that Python failed to mark.
  #failed = null; // The {cause, retry} of a request that Python did not answer.
  #isLoading = false;
  #drawing = 0; // How many variants are on their way.
  #checking = Promise.resolve();
  #timer;
  #isWaiting; // For a press, before it has Python draw the student's own numbers.
  #hidesTitle; // Until it is answered, since the title names the method.

  /** `language` is the page's: its `current` one, and a way to `change` it. */
  constructor(root, python, language, { waits = false, hidesTitle = false } = {}) {
    [this.#isWaiting, this.#hidesTitle] = [waits, hidesTitle];
    [this.#name, this.#root, this.#python, this.#language] = [root.dataset.name, root, python, language];
    const first = JSON.parse(root.dataset.first);
    this.#variants.set(first.en.seed, first);
    this.#blank = { status: null, seed: first.en.seed, settled: false, entries: {} };
    this.#form = new Form(root, first[builtIn]);
    const stageOf = (node) => this.#form.stages.indexOf(node.closest(".stage"));
    this.#slot = new Slot("problem", this.#name, () => this.restore());

    root.addEventListener("input", () => this.#edit());
    root.addEventListener("submit", (event) => {
      event.preventDefault();
      if (stageOf(event.target) < 0) this.#checking = this.#check();
      else this.#checkStep(stageOf(event.target));
    });
    root.addEventListener("click", ({ target }) => {
      if (target.closest(".worked > summary")) this.#giveUp();
      if (target.matches("button[value=help], button[value=show]")) this.#help(stageOf(target) + 1);
      if (target.matches("button[value=another]") && !this.#isLocked) this.#another();
      if (target.matches("button[value=language]")) language.change();
    });
    this.#slot.guard(() => hasEntries(this.#record));

    const isAgain = new URLSearchParams(location.search).get("again") === this.#name;
    if (isAgain) history.replaceState(null, "", location.pathname + location.hash);
    if (isAgain && this.#record.status === "missed") this.renew();
    this.restore();
  }

  /** Draw new numbers, unless the present ones are still to be answered and were not `skipped`. */
  async renew({ skipped = false } = {}) {
    if (this.#record.settled || skipped) await this.#another();
  }

  get #record() {
    return this.#slot.record ?? this.#blank;
  }

  get #isLocked() {
    return this.#drawing > 0 || this.#form.view.seed !== this.#record.seed;
  }

  /** Show the record's variant and entries, in the page's language. */
  async restore() {
    const { seed, entries } = this.#record;
    const views = this.#variants.get(seed);
    const view = (views ?? this.#variants.get(this.#form.view.seed))[this.#language.current];
    if (view !== this.#form.view) this.#form.show(view);
    if (views) this.#form.entries = entries;
    this.#paint();
    if (views || this.#drawing || this.#isWaiting) return;
    if (await this.#draw(seed, () => this.restore())) this.restore();
  }

  #stopWaiting() {
    this.#isWaiting = false;
    this.restore();
  }

  #paint() {
    const form = this.#form;
    const { notes, troubles } = form.view;
    const { status, seed, settled, previous } = this.#record;
    const { trouble } = this.#slot;
    const marked = this.#marked?.seed === form.view.seed ? this.#marked : null;
    const outcome = form.showMarks(marked) && marked.outcome;
    form.showTitle(this.#hidesTitle && (!settled || this.#isLocked) ? notes.untitled : form.view.title);
    form.showStepMarks(this.#markedSteps[form.view.seed] ?? []);
    form.showDrawings();
    form.showReadings(this.#readings);
    form.showStatus(status);
    form.lock(this.#isLocked);

    let note = "";
    let offer = null;
    if (settled && status === "missed") note = notes.again;
    if (outcome === "missed" && !form.stages.length) note = `${notes.stuck} ${note}`;
    if (outcome === "solved" && status === "solved") note = trouble ? notes.solved : `${notes.solved} ${notes.saved}`;
    if (previous && !this.#isLocked) offer = { label: notes.back, press: () => this.#goBack() };
    const isPaused = this.#root.classList.toggle("paused", this.#isWaiting && seed !== form.view.seed);
    if (isPaused) [note, offer] = [notes.paused, { label: notes.resume, press: () => this.#stopWaiting() }];
    if (this.#failed) {
      note = `${notes.failed} (${this.#failed.cause})`;
      if (seed !== form.view.seed) note += ` ${notes.waiting}`;
      offer = { label: notes.retry, press: this.#failed.retry ?? (() => this.#read()) };
    }
    if (this.#isLoading) note = notes.loading;
    form.showNotes({ note, warning: troubles[trouble] ?? "", offer });
  }

  #save(changes) {
    this.#slot.save({ ...this.#record, ...changes, time: Date.now() });
  }

  /** Python's answer in each language, or null if it failed. Then a button offers the last `retry`. */
  async #ask(request, retry) {
    const say = (loading) => {
      this.#isLoading = Boolean(loading);
      this.#paint();
    };
    let answer = null;
    if (retry) this.#failed = null;
    this.#paint();
    try {
      answer = await this.#python.ask("problems.answer", { name: this.#name, ...request }, say);
      this.#failed = null;
    } catch (error) {
      this.#failed = { cause: error.cause ?? error.message, retry: retry ?? this.#failed?.retry };
    }
    say();
    return answer;
  }

  /** Fetch the variant of this seed, or of a new one if it is null. */
  async #draw(seed, retry) {
    this.#drawing++;
    const views = await this.#ask({ seed }, retry);
    this.#drawing--;
    if (views) this.#variants.set(views.en.seed, views);
    this.#paint();
    return views;
  }

  async #another() {
    const { seed } = this.#record;
    const views = await this.#draw(null, () => this.#another());
    if (!views) return;
    this.#slot.refresh();
    if (this.#record.seed === seed) { // Or another tab has moved on, and its numbers stand.
      const previous = setAside(this.#record, this.#record.previous);
      this.#save({ seed: views.en.seed, settled: false, entries: {}, previous });
    }
    this.restore();
    this.#root.parentElement.scrollIntoView();
  }

  #goBack() {
    this.#save({ ...setAside(this.#record.previous), previous: setAside(this.#record) });
    this.restore();
    this.#root.parentElement.scrollIntoView();
  }

  #edit() {
    this.#save({ entries: this.#form.entries });
    this.#paint();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#read(), PAUSE);
  }

  async #read() {
    const texts = this.#form.numberFields.map(({ value }) => value).filter((text) => text && !this.#readings.has(text));
    if (!texts.length || this.#isLocked) return;
    const readings = await this.#ask({ texts });
    readings?.forEach((reading, k) => this.#readings.set(texts[k], reading));
    this.#paint();
  }

  async #check() {
    const [{ seed }, entries] = [this.#form.view, this.#form.answers];
    const marks = await this.#ask({ seed, entries }, () => this.#root.querySelector(":scope > form").requestSubmit());
    const asked = JSON.stringify([seed, entries]);
    if (!marks) {
      if (!this.#record.settled) this.#unmarked = asked;
      return;
    }
    const statuses = Object.values(marks.en.parts).map(({ status }) => status);
    let outcome = null;
    if (statuses.includes("wrong")) outcome = "missed";
    if (statuses.every((status) => status === "right")) outcome = "solved";
    this.#marked = { seed, entries, marks, outcome };
    if (outcome) this.#settle(seed, outcome, asked === this.#unmarked);
    if (this.#slot.trouble) this.#save({}); // The trouble may be over.
    this.#paint();
    this.#read();
  }

  async #checkStep(step) {
    const { seed, stages } = this.#form.view;
    const texts = this.#form.entries[stages[step].key];
    const marks = await this.#ask({ seed, step, entries: texts }, () => this.#checkStep(step));
    if (!marks) return;
    (this.#markedSteps[seed] ??= [])[step] = { texts, marks };
    if (marks.en.isOver && this.#record.seed === seed) this.#openStage(step + 1);
    this.#paint();
  }

  #help(stage) {
    this.#openStage(stage);
    this.#form.stages[stage]?.focus();
    this.#giveUp();
  }

  #openStage(stage) {
    this.#slot.refresh();
    if (this.#isLocked) return;
    this.#save({ entries: { [this.#form.view.stages[stage].key]: [], ...this.#form.entries } });
    this.restore();
  }

  /** An answer that is still waiting for Python was given first, and so counts first. */
  async #giveUp() {
    const { seed } = this.#form.view;
    await this.#checking;
    this.#settle(seed, "missed");
    this.#paint();
  }

  /** Only the first outcome of a variant counts, and further practice cannot unsolve a problem. */
  #settle(seed, outcome, wasFirst = false) {
    this.#slot.refresh();
    if (this.#record.seed !== seed || (this.#record.settled && !wasFirst)) return;
    const status = this.#record.status === "solved" ? "solved" : outcome;
    this.#save({ settled: true, status, last: { outcome, time: Date.now() } });
  }
}
