// A problem's record holds the variant on show and, as `previous`, one that was set aside.

export const hasEntries = ({ entries }) => Object.values(entries).flat().some(Boolean);

/** Of these variants, the one to set aside: the first in which something is typed, or else the first. */
export function setAside(...variants) {
  const present = variants.filter(Boolean);
  if (!present.length) return undefined;
  const { seed, settled, entries } = present.find(hasEntries) ?? present[0];
  return { seed, settled, entries };
}
