// SMO for the dual, in the signed variables βᵢ = yᵢαᵢ:
// maximise Σ yᵢβᵢ − ½ Σ βᵢβⱼ k(xᵢ, xⱼ), subject to Σ βᵢ = 0 and 0 ≤ yᵢβᵢ ≤ C.

import { clamp, dot, range, sum } from "./vectors.js";

/** Steps × points. It bounds a solve to a few hundredths of a second. */
const WORK = 2e6;

/** k(x, z) for points in the plane, with the parameters of linclass.SVM. */
export function makeKernel({ kernel = "linear", gamma = 1, degree = 3, coef0 = 0 }) {
  return {
    linear: dot,
    poly: (x, z) => (gamma * (x[0] * z[0] + x[1] * z[1]) + coef0) ** degree,
    rbf: (x, z) => Math.exp(-gamma * ((x[0] - z[0]) ** 2 + (x[1] - z[1]) ** 2)),
  }[kernel];
}

/**
 * Solve for labels of both signs. The options are makeKernel's, C, the tolerance, and a feasible
 * `start` for α. The result { alpha, b, dual, converged, tolerance, score } always is feasible, but
 * is optimal only if `converged`; with C = ∞ and no separator it never is.
 */
export function smo(X, y, { C = 1, tolerance: usual = 1e-6, start, ...options } = {}) {
  const n = X.length;
  const k = makeKernel(options);
  const G = X.map((x) => new Float64Array(X.map((z) => k(x, z))));
  const diagonal = new Float64Array(G.map((row, i) => row[i]));
  const flattest = 1e-12 * (Math.max(...diagonal) || 1);
  const low = new Float64Array(y.map((label) => (label > 0 ? 0 : -C)));
  const high = new Float64Array(y.map((label) => (label > 0 ? C : 0)));
  const beta = new Float64Array(y.map((label, i) => label * (start?.[i] ?? 0)));
  const slope = new Float64Array(y.map((label, i) => label - dot(G[i], beta)));
  const curvature = (i, j) => Math.max(diagonal[i] + diagonal[j] - 2 * G[i][j], flattest);

  // Among points that are very close together, all the scores differ by less than the usual tolerance.
  const spread = C * Math.max(...range(n).map((i) => curvature(0, i)));
  const tolerance = usual * clamp(spread, 1e-8, 1);

  // The steepest variable that can rise, and the one that gains most by falling with it.
  function choosePair() {
    let [i, j, top, bottom, gain] = [-1, -1, -Infinity, Infinity, 0];
    for (let t = 0; t < n; t++) {
      if (beta[t] < high[t] && slope[t] > top) top = slope[(i = t)];
    }
    for (let t = 0; t < n; t++) {
      if (beta[t] <= low[t]) continue;
      bottom = Math.min(bottom, slope[t]);
      const promise = slope[t] < top ? (top - slope[t]) ** 2 / curvature(i, t) : 0;
      if (promise > gain) [j, gain] = [t, promise];
    }
    return { i, j, top, bottom };
  }

  let pair = choosePair();
  for (let steps = 0; steps < WORK / (n + 20) && pair.top - pair.bottom > tolerance; steps++) {
    const { i, j } = pair;
    const [roomUp, roomDown] = [high[i] - beta[i], beta[j] - low[j]];
    const step = Math.min((slope[i] - slope[j]) / curvature(i, j), roomUp, roomDown);
    beta[i] = step === roomUp ? high[i] : beta[i] + step;
    beta[j] = step === roomDown ? low[j] : beta[j] - step;
    const [rowI, rowJ] = [G[i], G[j]];
    for (let t = 0; t < n; t++) slope[t] -= step * (rowI[t] - rowJ[t]);
    pair = choosePair();
  }

  // A free variable pins b to its slope. With none, b may be anywhere between top and bottom.
  // One that is off its bound only by rounding, as it can be after a `start`, is not free.
  const rounding = 1e-12 * Math.max(...beta.map(Math.abs));
  const top = Math.max(...slope.filter((_, t) => beta[t] < high[t] - rounding));
  const bottom = Math.min(...slope.filter((_, t) => beta[t] > low[t] + rounding));
  const b = (top + bottom) / 2;
  const support = range(n).filter((i) => beta[i] !== 0);
  return {
    alpha: Array.from(beta, Math.abs),
    b,
    dual: sum(support.map((i) => (beta[i] * (y[i] + slope[i])) / 2)),
    converged: pair.top - pair.bottom <= tolerance,
    tolerance,
    score: (x) => support.reduce((total, i) => total + beta[i] * k(X[i], x), b),
  };
}
