import { Slot } from "../editor/storage.js";

/** The language that the student last chose. `changed` hears of a change, here or in another tab. */
export function chosenLanguage(changed) {
  const setting = new Slot("setting", "language", changed);
  return {
    get current() {
      return setting.record?.language ?? "en";
    },
    change() {
      setting.save({ language: this.current === "en" ? "it" : "en" });
      changed();
    },
  };
}
