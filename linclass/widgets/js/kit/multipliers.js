// The multipliers as a list under the plane, where they hide no point.

import { range } from "../maths/vectors.js";
import { classColour, classSymbol } from "./plane.js";
import { html, notation, position, textPaint, write } from "./text.js";

const name = (i) => `$α${String(i + 1).replace(/\d/g, "_$&")}$`;

/**
 * Add the list. In a drawing, call the result with [row, text] for each support vector. It always
 * takes up `lines` lines, so that nothing below it jumps during a drag.
 */
export function multiplierList(figure, plane) {
  const [heading, list] = [html("div"), html("ul")];
  const box = html("div", { class: "lf-multipliers" }, heading, list);
  figure.message.after(box);
  figure.on("before", () => (box.hidden = true));

  function item([i, value]) {
    const { X, y } = figure.state;
    const text = `${name(i)} = ${value} at ${classSymbol(y[i])} ${position(X[i], plane.view)}`;
    return html("li", { style: `color: ${textPaint(classColour(y[i]))}` }, ...notation(text));
  }

  return (entries, { unique, lines }) => {
    const spare = Math.max(lines - entries.length, 0);
    const blanks = range(spare).map(() => html("li", { "aria-hidden": true }));
    box.hidden = false;
    box.style.visibility = entries.length ? "" : "hidden";
    box.classList.toggle("lf-notice", !unique);
    write(heading, unique ? "Multipliers above 0:" : "Multipliers are not unique. One choice:");
    list.replaceChildren(...entries.map(item), ...blanks);
  };
}
