// Answers kept in the browser. Each exercise has a key of its own, so that two tabs with
// different sheets cannot overwrite each other. docs/contributing.md gives the format.

const VERSION = 1;

export const keyOf = (key) => `linclass.answer.${key}`;

/** The saved {code, result}, or null. Throws if it cannot be read, so that it is not replaced. */
export function load(key) {
  const text = localStorage.getItem(keyOf(key));
  if (text === null) return null;
  const { version, code, result } = JSON.parse(text);
  if (version !== VERSION || typeof code !== "string") {
    throw new Error("another version of the book saved an answer here");
  }
  return { code, result };
}

export function save(key, { code, result }) {
  load(key);
  localStorage.setItem(keyOf(key), JSON.stringify({ version: VERSION, code, result }));
}

/** The points that a result still stands for. */
export const pointsOf = (result) => (result && !result.stale ? result.points : 0);
