// The student's points on every sheet, added to the table on the exercises' front page.

import { element } from "./dom.js";
import { pointsOf } from "./results.js";
import { recall } from "./storage.js";

export const earned = ({ exercises }) =>
  exercises.reduce((sum, { key }) => sum + pointsOf(recall("answer", key)?.result), 0);

const meter = (value, max, ariaLabel) => [
  element("progress", { value, max, ariaLabel }),
  ` ${value} of ${max}`,
];

export function showProgress(sheets) {
  const cell = (name) => document.querySelector(`[data-sheet="${name}"]`);
  let total = 0;
  let possible = 0;
  for (const sheet of sheets) {
    const { name, points } = sheet;
    cell(name).replaceChildren(...meter(earned(sheet), points, `Points on sheet ${name}`));
    total += earned(sheet);
    possible += points;
  }
  cell("").replaceChildren(...meter(total, possible, "Points on all sheets"));
}
