// node main.js GIVEN OUT runs compiling.py. Only the browser's own Python can write its bytecode.

import { readFileSync } from "node:fs";
import { argv, exit } from "node:process";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/given", argv[2]);
pyodide.mountNodeFS("/out", argv[3]);
try {
  pyodide.runPython(readFileSync(new URL("compiling.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message); // Node would quote a line of Pyodide, which is a megabyte long.
  exit(1);
}
