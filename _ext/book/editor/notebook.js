// A sheet's answers as a Jupyter notebook, and back.

const MAX_MEGABYTES = 50;

const tagged = (cell, tag) => cell.metadata?.tags?.includes(tag);
export const defines = (code, name) => new RegExp(`^(\\s*def\\s+${name}\\s*\\(|${name}\\s*=[^=])`, "m").test(code);
const codeOf = (cell) => trimmed([cell.source ?? ""].flat().join("").replace(/\r\n?/g, "\n"));

/** Without the blank lines around it. */
export const trimmed = (code) => code.replace(/^\s*\n/, "").trimEnd();

/** The blank notebook, with each stub replaced by `answers[name]`. */
export function writeNotebook(blank, answers) {
  const notebook = structuredClone(blank);
  for (const cell of notebook.cells.filter((cell) => tagged(cell, "exercise"))) {
    cell.source = answers[Object.keys(answers).find((name) => defines(codeOf(cell), name))];
  }
  return JSON.stringify(notebook, null, 1);
}

/**
 * The code that a notebook file holds for each of these exercises, by name.
 * A cell that was added in Jupyter joins the answer below it, so the code keeps its order.
 */
export async function readNotebook(file, blank, names) {
  const handedOut = new Set(blank.cells.filter((cell) => !tagged(cell, "exercise")).map(codeOf));
  const cells = await codeCells(file);
  if (!isThisSheet(cells, names)) {
    throw new Error("it does not look like this sheet. Is it another sheet, or a lesson?");
  }

  // An answer's cell keeps its tag even when it defines nothing yet.
  const boxes = cells.filter((cell) => tagged(cell, "exercise"));
  function ownerOf(cell) {
    const byPlace = boxes.length === names.length ? names[boxes.indexOf(cell)] : undefined;
    const defined = names.filter((name) => !tagged(cell, "picture") && defines(codeOf(cell), name));
    return defined.includes(byPlace) ? byPlace : defined[0] ?? byPlace;
  }

  const parts = new Map();
  let waiting = [];
  let last = names[0];
  for (const cell of cells.filter((cell) => !handedOut.has(codeOf(cell)))) {
    const owner = ownerOf(cell);
    if (owner || !tagged(cell, "picture")) waiting.push(codeOf(cell));
    if (owner) {
      parts.set(owner, [...(parts.get(owner) ?? []), ...waiting]);
      [waiting, last] = [[], owner];
    }
  }
  parts.set(last, [...(parts.get(last) ?? []), ...waiting]);
  return Object.fromEntries([...parts].map(([name, codes]) => [name, codes.filter(Boolean).join("\n\n")]));
}

/** One shared name is no sign: a helper, or a lesson's function, may have it too. */
function isThisSheet(cells, names) {
  const marked = cells.filter((cell) => tagged(cell, "exercise") || /\bcheck\(/.test(codeOf(cell)));
  const codes = (marked.length ? marked : cells).map(codeOf).filter(Boolean);
  const isOurs = (code) => names.some((name) => defines(code, name) || code.includes(`check(${name}`));
  return codes.filter(isOurs).length > codes.length / 3;
}

async function codeCells(file) {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`it is larger than ${MAX_MEGABYTES} MB.`);
  try {
    return JSON.parse(await file.text()).cells.filter((cell) => cell.cell_type === "code");
  } catch {
    throw new Error("it is damaged, or is not a Jupyter notebook (.ipynb).");
  }
}
