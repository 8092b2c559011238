// Merge a progress file's records into this browser's.

import { recall, Slot, TROUBLES } from "../editor/storage.js";
import { clash, MERGE, mergeSheet } from "./merging.js";

export class Loading {
  /** The kind of each record that changed, and of each that could not be read. */
  saved = [];
  unreadable = [];
  /** The {kind, why} of each record that could not be saved. */
  unsaved = [];
  /** Each {sheet, exercise, theirs} for which both sides have code. This browser's stays for now. */
  clashes = [];
  #answers = new Map();

  constructor(course, records) {
    const keys = new Set(course.flatMap(({ sheet }) => sheet.exercises.map(({ key }) => key)));
    for (const { kind, name, record } of records) {
      if (!record) this.unreadable.push(kind);
      else if (kind === "answer" && keys.has(name)) this.#answers.set(name, record);
      else {
        const slot = new Slot(kind, name);
        // An answer to another copy's exercise has no page here. It is kept for the next file.
        this.#put(kind, slot, slot.record ? MERGE[kind]?.(slot.record, record) : record);
      }
    }
    for (const { sheet } of course) {
      const { mine, theirs } = this.#sides(sheet);
      const clashing = sheet.exercises.filter(({ name, stub }) => clash(mine[name], theirs[name], stub));
      this.clashes.push(...clashing.map((exercise) => ({ sheet, exercise, theirs: theirs[exercise.name] })));
      this.#merge(sheet);
    }
  }

  /** Settle a clash in the file's favour. Returns why that failed, if it did. */
  take({ sheet, exercise }) {
    this.unsaved = [];
    this.#merge(sheet, exercise.name);
    return this.unsaved[0]?.why;
  }

  #sides({ exercises }) {
    const side = (find) => Object.fromEntries(exercises.map(({ name, key }) => [name, find(key)]));
    return { mine: side((key) => recall("answer", key)), theirs: side((key) => this.#answers.get(key)) };
  }

  #merge(sheet, taken) {
    const { mine, theirs } = this.#sides(sheet);
    const merged = mergeSheet(sheet.exercises, mine, theirs, taken);
    for (const { name, key } of sheet.exercises) this.#put("answer", new Slot("answer", key), merged[name]);
  }

  #put(kind, slot, record) {
    if (!record || JSON.stringify(record) === JSON.stringify(slot.record)) return;
    slot.save(record);
    if (slot.trouble) this.unsaved.push({ kind, why: TROUBLES[slot.trouble] });
    else this.saved.push(kind);
  }
}
