// Lesson 10: the data on the left, and on the right every w that some b makes feasible.

import { liveFigure } from "./kit/figure.js";
import { Plane, classColour } from "./kit/plane.js";
import { movablePoints, obstacle } from "./kit/points.js";
import { result, resultVector } from "./kit/text.js";
import { typedPoints } from "./kit/typing.js";
import { clip, convexHull, widestSeparator } from "./maths/hulls.js";
import { norm, ofClass, scale, score, subtract, unit } from "./maths/vectors.js";

const ORIGIN = [0, 0];
const MOST_LINES = 30;

/**
 * Some b fits w exactly when ⟨w, p − q⟩ ≥ 2 for every p of class +1 and q of class −1. Each such
 * pair is a half-plane of weights, and the corners of the two hulls imply all the others.
 */
export function constraints(X, y) {
  const [negatives, positives] = [-1, 1].map((label) => convexHull(ofClass(X, y, label)));
  return positives.flatMap((p) => negatives.map((q) => ({ w: subtract(p, q), b: -2 })));
}

export const feasiblePart = (polygon, pairs) => pairs.reduce((kept, h) => clip(kept, h), polygon);

export default liveFigure((figure) => {
  const data = new Plane(figure, { title: "The points" });
  const labels = ["$w_1$", "$w_2$"];
  const weights = new Plane(figure, { title: "The weights", view: null, labels });
  movablePoints(figure, data, { edit: true });
  typedPoints(figure);

  /** Zoom out in jumps, so that between them the eye can follow the set as it moves. */
  function zoom(best) {
    const least = 12 / (data.view[0][1] - data.view[0][0]);
    const needed = best ? 1.25 * Math.max(...best.w.map(Math.abs)) : 0;
    const reach = least * 3 ** Math.max(0, Math.ceil(Math.log(needed / least) / Math.log(3)));
    weights.setView([[-reach, reach], [-reach, reach]]);
    return reach > least;
  }

  function drawOptimum(best, pairs) {
    const outwards = unit(best.w);
    for (const pair of pairs.filter((h) => score(h, best.w) < 1e-6).slice(0, MOST_LINES)) {
      weights.boundary(pair, 0, { colour: "green", width: 1.6 });
    }
    weights.circle(ORIGIN, norm(best.w), { colour: "purple", width: 1.8, fill: 0.1 });
    weights.arrow(ORIGIN, best.w);
    weights.dot(best.w);
    weights.label(best.w, "shortest $w$", { offset: scale(9, outwards), size: 13.5 });
  }

  function drawData(X, y, best) {
    data.points(X, y);
    if (best) {
      data.band(best);
      X.filter((x, i) => y[i] * score(best, x) < 1 + 1e-6).forEach((x) => data.ring(x));
    } else {
      for (const label of [-1, 1]) data.hull(ofClass(X, y, label), { colour: classColour(label) });
    }
  }

  function drawWeights(pairs, best) {
    const feasible = feasiblePart(weights.corners(0.1), pairs);
    weights.polygon(feasible, { colour: "green", fill: 0.25, width: 1.6 });
    for (const pair of pairs.length <= MOST_LINES ? pairs : []) {
      weights.boundary(pair, 0, { colour: "grey", width: 1, opacity: 0.45 });
    }
    const verdict = pairs.length ? "No feasible $w$" : "Every $w$ is feasible";
    if (best) drawOptimum(best, pairs);
    else weights.label(ORIGIN, verdict, { offset: [0, 0] });
  }

  return ({ X, y }) => {
    const best = widestSeparator(X, y);
    const zoomedOut = zoom(best);
    drawData(X, y, best);
    drawWeights(constraints(X, y), best);

    if (!best) figure.say(obstacle(X, y) ?? "The hulls meet: no $w$ is feasible.", "warning");
    else if (zoomedOut) figure.say("A thin band needs a long $w$, so the weights are zoomed out.");
    else figure.say("Drag a point. The green weights are feasible; the shortest is the solution.");
    figure.readout([
      ["$w$", resultVector(best && best.w, best && best.error * norm(best.w))],
      ["Objective $½‖w‖²$", result(best && norm(best.w) ** 2 / 2), "purple"],
      ["$b$", result(best && best.b, best?.error)],
      ["Margin $1/‖w‖$", result(best && best.margin)],
    ]);
  };
});
