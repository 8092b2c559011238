// How far the reader is in the walkthrough, for its front page and for My progress.

import { element } from "../editor/dom.js";
import { recall, watch } from "../editor/storage.js";
import { language, say } from "../editor/words.js";

/** Each stop with how many of its tasks are `done`, its problem's `outcome`, and where to go on. */
export function standings(stops) {
  return stops.map((stop) => {
    const statuses = stop.tasks.map((task) => recall("task", `${stop.name}.${task}`)?.status);
    const open = stop.tasks.filter((_, k) => !["right", "shown"].includes(statuses[k]));
    const outcome = recall("problem", stop.problem)?.status;
    const isBegun = statuses.some(Boolean);
    const anchor = !isBegun ? "" : open.length ? `#task-${open[0]}` : `#${stop.problem}`;
    const done = stop.tasks.length - open.length;
    const isDone = outcome === "solved" && !open.length;
    return { ...stop, done, outcome, isBegun, isDone, address: `${stop.name}.html${anchor}` };
  });
}

export const examined = (listed) => listed.filter(({ isLeftOut }) => !isLeftOut);

/** The mark of a stop or a lesson that course.toml does not examine. */
export const leftOut = ({ isLeftOut }) =>
  isLeftOut ? element("span", { className: "left-out" }, say("not examined", "non in programma")) : "";

/** The furthest stop that is begun, or the next if that is done; then any that was left. */
export function nextStop(all) {
  const stops = examined(all);
  const furthest = Math.max(stops.findLastIndex(({ isBegun }) => isBegun), 0);
  return [...stops.slice(furthest), ...stops].find(({ isDone }) => !isDone);
}

export function score({ tasks, done, outcome, isBegun, isDone }) {
  if (isDone) return element("strong", {}, "✓");
  if (!isBegun) return "";
  if (done < tasks.length) return `${done}/${tasks.length}`;
  if (outcome === "missed") return say("problem to try again", "problema da rifare");
  return say("problem still to do", "manca il problema");
}

/** `root` holds a link to the first stop, and then a list item for each stop. */
export function showStops(outline, root) {
  const marks = [...root.querySelectorAll("li > p")].map((item) => item.appendChild(element("small")));
  const start = root.querySelector("a");
  function show() {
    const stops = standings(outline);
    stops.forEach((stop, k) => marks[k].replaceChildren(leftOut(stop), " ", score(stop)));
    const next = nextStop(stops);
    if (next) start.href = next.address;
    if (!next || !stops.some(({ isBegun }) => isBegun)) return;
    start.textContent = `${say("Continue", "Riprendi")}: ${next.titles[language]}`;
  }
  show();
  watch(show);
}
