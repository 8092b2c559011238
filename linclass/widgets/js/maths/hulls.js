// Convex polygons in the plane, and the widest separator as the bisector of two of them.

import {
  between, clamp, distance, dot, norm, ofClass, scale, score, subtract,
} from "./vectors.js";

const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const edges = (polygon) => polygon.map((a, k) => [a, polygon[(k + 1) % polygon.length]]);

/** The corners of the convex hull, anticlockwise. It may be a single point, or a segment. */
export function convexHull(X) {
  const sorted = [...X].sort((p, q) => p[0] - q[0] || p[1] - q[1]);
  const distinct = sorted.filter((p, k) => k === 0 || distance(p, sorted[k - 1]) > 0);
  const side = (points) => {
    const kept = [];
    for (const point of points) {
      while (kept.length > 1 && turn(kept.at(-2), kept.at(-1), point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return distinct.length < 3 ? distinct : [...side(distinct), ...side([...distinct].reverse())];
}

/** The part of a convex polygon where the score of h is at least `level`. It may be empty. */
export function clip(polygon, h, level = 0) {
  return edges(polygon).flatMap(([a, b]) => {
    const [fa, fb] = [score(h, a) - level, score(h, b) - level];
    const crossing = Math.sign(fa) * Math.sign(fb) < 0 ? [between(a, b, fa / (fa - fb))] : [];
    return fa >= 0 ? [a, ...crossing] : crossing;
  });
}

/** The point of the segment ab nearest to x, as a fraction of the way from a to b. */
function fractionNearest(x, a, b) {
  const step = subtract(b, a);
  return a === b ? 0 : clamp(dot(subtract(x, a), step) / dot(step, step), 0, 1);
}

/** The corners of what two convex polygons share, if one of them has an inside. */
function overlap(A, B) {
  const [window, subject] = A.length > B.length ? [A, B] : [B, A];
  return edges(window).reduce((kept, [a, b]) => {
    const w = [a[1] - b[1], b[0] - a[0]];
    return clip(kept, { w, b: -dot(w, a) });
  }, subject);
}

/** A point inside both hulls, or undefined. Hulls that only touch may be missed. */
function commonPoint(A, B) {
  if (Math.max(A.length, B.length) > 2) {
    const corners = overlap(A, B);
    return corners.length ? corners.reduce((m, x, k) => between(m, x, 1 / (k + 1))) : undefined;
  }
  const [[a, b], [c, d]] = [edges(A)[0], edges(B)[0]];
  const [fa, fb] = [turn(c, d, a), turn(c, d, b)];
  if (fa * fb >= 0) return undefined;
  const x = between(a, b, fa / (fa - fb));
  return dot(subtract(x, c), subtract(x, d)) <= 0 ? x : undefined;
}

/**
 * The nearest points p and q of the hulls of two non-empty sets, and the gap between them.
 * If the hulls meet, the gap is 0 and p = q lies in both. Otherwise `weights` maps the rows
 * that p and q are averages of to their shares.
 */
export function closestPoints(first, second) {
  const [A, B] = [convexHull(first), convexHull(second)];
  const shared = commonPoint(A, B);
  if (shared) return { p: shared, q: shared, gap: 0 };

  // Between two separate polygons, the shortest way joins a corner of one to an edge of the other.
  let best = { gap: Infinity };
  for (const [corners, other] of [[A, B], [B, A]]) {
    for (const [a, b] of edges(other)) {
      for (const corner of corners) {
        const t = fractionNearest(corner, a, b);
        const foot = between(a, b, t);
        const gap = distance(corner, foot);
        if (gap >= best.gap) continue;
        const [p, q] = corners === A ? [corner, foot] : [foot, corner];
        best = { p, q, gap, weights: new Map([[corner, 1], [b, t], [a, 1 - t]]) };
      }
    }
  }
  const size = Math.max(...[...A, ...B].map((x) => distance(x, A[0])));
  return best.gap > 1e-9 * size ? best : { p: best.p, q: best.p, gap: 0 };
}

/**
 * The hard-margin solution { w, b, margin, alpha, p, q, error } in canonical form, where p and q
 * are the nearest points of the −1 and +1 hulls, and rounding may change a score by `error`. It is
 * null if a class is missing or the hulls meet.
 */
export function widestSeparator(X, y) {
  if (!y.includes(-1) || !y.includes(1)) return null;
  const { p, q, gap, weights } = closestPoints(ofClass(X, y, -1), ofClass(X, y, 1));
  if (gap === 0) return null;
  const w = scale(2 / gap ** 2, subtract(q, p));
  const alpha = X.map((x) => (2 / gap ** 2) * (weights.get(x) ?? 0));
  const error = clamp(1e-14 * norm(w) * Math.max(...X.map(norm)), 1e-9, 1e-3);
  return { w, b: -dot(w, between(p, q)), margin: gap / 2, alpha, p, q, error };
}
