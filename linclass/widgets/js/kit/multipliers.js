// The multipliers as a list under the plane, where they hide no point.

import { classColour, classSymbol } from "./plane.js";
import { html, position, textPaint, write } from "./text.js";

const name = (i) => `$α${String(i + 1).replace(/\d/g, "_$&")}$`;

/** Add the list. In a drawing, call the result with [row, text] for each support vector. */
export function multiplierList(figure, plane) {
  const [heading, list] = [html("div"), html("ul")];
  const box = html("div", { class: "lf-multipliers" }, heading, list);
  figure.message.after(box);
  figure.on("before", () => (box.hidden = true));

  return (entries, unique) => {
    const { X, y } = figure.state;
    const others = entries.length < X.length ? " The others are 0." : "";
    const title = unique ? "The multipliers." : "The multipliers are not unique. This is one choice.";
    box.hidden = false;
    box.classList.toggle("lf-notice", !unique);
    write(heading, title + others);
    list.replaceChildren(
      ...entries.map(([i, value]) => {
        const item = html("li", { style: `color: ${textPaint(classColour(y[i]))}` });
        write(item, `${name(i)} = ${value} at ${classSymbol(y[i])} ${position(X[i], plane.view)}`);
        return item;
      }),
    );
  };
}
