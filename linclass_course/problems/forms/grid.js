// A grid on which to place points, for the site and for Jupyter. The points live in the part's text
// boxes, one for each label, so that drawing and typing are the same answer.

const POINT = /[([]\s*([-+−–]?\s*\d+)\s*[,;]\s*([-+−–]?\s*\d+)\s*[)\]]/g; // As in drawing.py.
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const whole = (text) => Number(text.replace(/\s/g, "").replace(/[−–]/, "-"));
const written = ([x1, x2]) => `(${x1}, ${x2})`;
const pointsIn = (text) => [...text.normalize("NFKC").matchAll(POINT)].map(([, ...pair]) => pair.map(whole));

/** Whatever else was typed stays. */
function without(text, point) {
  const keep = (match, ...pair) => (written(pair.slice(0, 2).map(whole)) === written(point) ? "" : match);
  return text.normalize("NFKC").replace(POINT, keep).replace(/\s+/g, " ").trim();
}

/** Bring to life the HTML of markup.py's `grid`. Returns a function that shows the boxes' points. */
export function drawingGrid(root, getTexts, setTexts) {
  const { view: [[left, right], [bottom, top]], free, most, markers, words } = JSON.parse(root.dataset.grid);
  const [surface, paper, news] = [".surface", "svg svg", "[role=status]"].map((each) => root.querySelector(each));
  const tools = [...root.querySelectorAll("[aria-pressed]")];
  const layer = paper.appendChild(document.createElementNS(paper.namespaceURI, "g"));
  const scale = paper.width.baseVal.value / (right - left);
  const mark = ([x1, x2], shape) => `<g transform="translate(${(x1 - left) * scale} ${(top - x2) * scale})">${shape}</g>`;
  const isInView = ([x1, x2]) => left <= x1 && x1 <= right && bottom <= x2 && x2 <= top;
  let box = 0; // The one that a new point goes into.
  let cursor = [Math.round((left + right) / 2), Math.round((bottom + top) / 2)];

  function show() {
    const points = getTexts().flatMap((text, k) => pointsIn(text).filter(isInView).map((point) => mark(point, markers[k])));
    layer.innerHTML = points.join("") + mark(cursor, '<rect class="cursor" x="-11" y="-11" width="22" height="22"/>');
  }

  function choose(k) {
    box = k;
    tools.forEach((tool, each) => tool.setAttribute("aria-pressed", each === box));
  }

  /** Place a point at the cursor, or change its label, or take it away. Returns what to say. */
  function toggle() {
    const at = written(cursor);
    if (!free.map(written).includes(at)) return words.taken;
    const wasThere = pointsIn(getTexts()[box]).map(written).includes(at);
    const texts = getTexts().map((text) => (most === 1 ? "" : without(text, cursor)));
    if (!wasThere && texts.flatMap(pointsIn).length >= most) return words.full;
    if (!wasThere) texts[box] = `${texts[box]} ${at}`.trim();
    setTexts(texts);
    return wasThere ? words.removed : words.placed[box];
  }

  function report(text) {
    news.textContent = `${written(cursor).replaceAll("-", "−")}${text ? `: ${text}` : ""}`;
    show();
  }

  // A click, unlike a press, lets a finger scroll the page from the grid.
  surface.addEventListener("click", ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(layer.getScreenCTM().inverse());
    const point = [left + x / scale, top - y / scale].map((each) => Math.round(each) + 0);
    if (!isInView(point)) return;
    cursor = point;
    report(toggle());
  });
  surface.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(move || [" ", "Enter"].includes(event.key))) return;
    event.preventDefault();
    const point = cursor.map((each, axis) => each + (move?.[axis] ?? 0));
    if (isInView(point)) cursor = point;
    report(move ? "" : toggle());
  });
  tools.forEach((tool, k) => tool.addEventListener("click", () => choose(k)));
  choose(0);
  show();
  return show;
}

export default {
  render({ model, el }) {
    el.innerHTML = model.get("html");
    const setTexts = (texts) => {
      model.set("texts", texts);
      model.save_changes();
    };
    model.on("change:texts", drawingGrid(el.firstElementChild, () => model.get("texts"), setTexts));
  },
};
