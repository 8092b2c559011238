// What a record becomes when this browser ("mine") and a progress file ("theirs") both have it.

import { carried, isAttempt, isBetterTask, isSameCode, pointsOf } from "../editor/results.js";
import { hasEntries, setAside } from "./variants.js";

const STATUSES = ["solved", "missed"]; // The better one first.

/** Every problem opens on seed 0. */
const isBegun = (variant) => variant.seed !== 0 || hasEntries(variant);

/** The first figure that differs says which record is further on. Older releases kept no time. */
const rank = (record) =>
  [hasEntries(record), isBegun(record), record.time ?? 0, record.status === "solved", record.settled].map(Number);

/** Fill the blank boxes of `entries` from `others`. Tick boxes give no text unless they are ticked. */
function filled(entries, others) {
  const parts = Object.entries(entries).filter(([, texts]) => texts.length);
  const boxes = parts.map(([name, texts]) => [name, texts.map((text, k) => text || (others[name]?.[k] ?? ""))]);
  return { ...entries, ...others, ...Object.fromEntries(boxes) };
}

/** The latest work and the better status. Work on other numbers is set aside, not lost. */
function problem(mine, theirs) {
  const lead = rank(theirs).map((value, k) => value - rank(mine)[k]).find(Boolean);
  const [latest, other] = lead > 0 ? [theirs, mine] : [mine, theirs];
  const variants = [latest, other, latest.previous, other.previous].filter(Boolean);
  const same = variants.filter(({ seed }) => seed === latest.seed);
  return {
    ...latest,
    status: STATUSES.find((status) => status === mine.status || status === theirs.status) ?? null,
    last: (other.last?.time ?? 0) > (latest.last?.time ?? 0) ? other.last : latest.last,
    settled: same.some(({ settled }) => settled),
    entries: same.map(({ entries }) => entries).reduce(filled),
    previous: setAside(...variants.filter((variant) => !same.includes(variant) && isBegun(variant))),
  };
}

/** A right answer counts. If the two disagree about the first answer, neither is claimed. */
function quiz(mine, theirs) {
  const better = theirs.right && !mine.right ? theirs : mine;
  return { ...better, first: mine.first === theirs.first ? mine.first : undefined };
}

const task = (mine, theirs) => (isBetterTask(theirs, mine) ? theirs : mine);

export const MERGE = { problem, quiz, task, setting: (mine) => mine };

/** Whether each side has code of its own, so that only the student can choose. */
export const clash = (mine, theirs, stub) =>
  Boolean(mine && theirs) && isAttempt(mine.code, stub) && isAttempt(theirs.code, stub) && !isSameCode(mine.code, theirs.code);

/**
 * A sheet's answers after a merge, by exercise like both sides. `mine` wins each clash but `taken`.
 * A result keeps its points only if all the code that it rests on stays with it.
 */
export function mergeSheet(exercises, mine, theirs, taken) {
  const codes = (side) => Object.fromEntries(exercises.map(({ name, stub }) => [name, side[name]?.code ?? stub]));
  const merged = {};
  for (const { name, stub } of exercises) {
    const attempts = [mine[name], theirs[name]].filter((answer) => answer && isAttempt(answer.code, stub));
    merged[name] = name === taken ? theirs[name] : attempts[0] ?? mine[name] ?? theirs[name];
  }
  const now = codes(merged);
  for (const [name, answer] of Object.entries(merged)) {
    if (!answer) continue;
    const sides = [mine, theirs].filter((side) => side[name] && isSameCode(side[name].code, answer.code));
    const results = sides.map((side) => carried(side[name].result, codes(side), now)).filter(Boolean);
    const [result = null] = results.toSorted((one, other) => pointsOf(other) - pointsOf(one));
    merged[name] = { ...answer, result };
  }
  return merged;
}
