import { Slot } from "../editor/storage.js";
import { courseLanguage } from "../editor/words.js";

/** The language that the student last chose. `changed` hears of a change, here or in another tab. */
export function chosenLanguage(changed) {
  const setting = new Slot("setting", "language", changed);
  return {
    get current() {
      return setting.record?.language ?? courseLanguage;
    },
    change() {
      setting.save({ language: this.current === "en" ? "it" : "en" });
      changed();
    },
  };
}
