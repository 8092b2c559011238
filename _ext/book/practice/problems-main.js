import { Python } from "../editor/python.js";
import { language as pageLanguage } from "../editor/words.js";
import { chosenLanguage } from "./language.js";
import { practiseNow } from "./practise-now.js";
import { Problem } from "./problem.js";

function startProblems(roots, python) {
  const language = chosenLanguage(() => problems.forEach((problem) => problem.restore()));
  const problems = roots.map((root) => new Problem(root, python, language));
  python.startAhead("problems.answer");
}

/** A stop is for reading, so nothing asks for Python until the reader turns to its problem. */
function startStop([root], python) {
  new Problem(root, python, { current: pageLanguage }, { waits: true });
  root.addEventListener("focusin", () => python.startAhead("problems.answer"), { once: true });
}

// A page opened from a file may not start a worker, so there a problem stays as it was built.
if (location.protocol !== "file:") {
  const python = new Python(new URL("worker.js", document.currentScript.src));
  const start = document.querySelector(".task") ? startStop : startProblems;
  const practice = document.querySelector(".practise-now");
  if (practice) practiseNow(practice, python);
  else start([...document.querySelectorAll(".linclass-problem")], python);
}
