// Moving, adding and deleting the labelled points X, y of a PointsFigure.

import { add, ofClass } from "../maths/vectors.js";
import { choice } from "./controls.js";
import { classColour, classSymbol } from "./plane.js";
import { undoable } from "./undo.js";

const handleName = (i) => `Point ${i + 1}`;

/**
 * Give every point a handle; the figure draws the markers. With `edit`, a click adds a point of one
 * of the `classes`, or deletes one, and every change can be undone.
 */
export function movablePoints(figure, plane, options = {}) {
  const { edit = false, classes = [-1, 1], step } = options;
  const { state } = figure;
  let [tool, current, refocus, refusal] = [classes[0], 0, false, null];
  const partOf = edit ? undoable(figure) : null;

  function visit(i) {
    [current, refocus] = [i, true];
    figure.redraw();
  }

  function refuse(reason) {
    refusal = reason;
    figure.redraw();
  }

  function move(i, x) {
    current = i;
    partOf?.(plane.handles.held ?? `arrow keys on ${i}`);
    figure.set({ X: state.X.map((old, k) => (k === i ? x : old)) });
  }

  function insert(x, label) {
    if (state.X.length >= state._max_points) {
      refuse(`This figure holds at most ${state._max_points} points. Delete one first.`);
    } else figure.set({ X: [...state.X, x], y: [...state.y, label] });
  }

  function remove(i) {
    const others = (_, k) => k !== i;
    if (state.X.length === 1) return refuse("The last point stays. Add another first.");
    figure.set({ X: state.X.filter(others), y: state.y.filter(others) });
    visit(Math.max(i - 1, 0));
  }

  function insertBeside(i) {
    const x = plane.handles.settle(add(state.X[i], [20 * plane.pixel, 0]), step);
    insert(x, tool === "delete" ? state.y[i] : tool);
    visit(state.X.length - 1);
  }

  figure.keys.append(" N and P go to the next and previous point.");
  if (edit) {
    figure.keys.append(" A adds a point, Delete removes one, and Ctrl+Z undoes.");
    const adding = classes.map((label) => [label, `Add ${classSymbol(label)}`, classColour(label)]);
    const values = [...adding, ["delete", "Delete"]];
    const held = { get: () => tool, set: (value) => (tool = value) };
    choice(figure, held, { label: "Click to", values });
    plane.handles.onTap = (x) => tool !== "delete" && insert(plane.handles.settle(x, step), tool);
    figure.on("reset", () => (tool = classes[0]));
  }

  // The points share one stop in the Tab order, because there may be hundreds.
  figure.on("before", () => {
    const n = state.X.length;
    current = Math.min(current, n - 1);
    state.X.forEach((x, i) => {
      const erase = () => remove(i);
      const walking = { n: () => visit((i + 1) % n), p: () => visit((i + n - 1) % n) };
      const editing = { a: () => insertBeside(i), delete: erase, backspace: erase };
      plane.handle(handleName(i), x, {
        move: (to) => move(i, to),
        tap: edit && tool === "delete" ? erase : undefined,
        keys: { ...walking, ...(edit && editing) },
        colour: classColour(state.y[i]),
        quiet: n > 12,
        tabStop: i === current,
        step,
      });
    });
  });

  figure.on("after", () => {
    if (refocus) plane.handles.focus(handleName(current));
    if (refusal) figure.say(refusal, "warning");
    [refocus, refusal] = [false, null];
  });
}

/** Why no boundary of any shape can separate these two classes, or null. */
export function obstacle(X, y) {
  const [circles, triangles] = [ofClass(X, y, -1), ofClass(X, y, 1)];
  if (new Set(y).size < 2) return "Only one class is left, so there is nothing to separate.";
  const coincide = circles.some((p) => triangles.some((q) => p[0] === q[0] && p[1] === q[1]));
  return coincide ? "Nothing separates a circle and a triangle at the same place." : null;
}
