import { Python } from "../editor/python.js";
import { Slot } from "../editor/storage.js";
import { showCourse } from "./course.js";
import { Problem } from "./problem.js";
import { rememberQuiz } from "./quiz.js";

function startProblems(roots, python) {
  const translate = () => problems.forEach((problem) => problem.restore());
  const setting = new Slot("setting", "language", translate);
  const language = {
    get current() {
      return setting.record?.language ?? "en";
    },
    change() {
      setting.save({ language: this.current === "en" ? "it" : "en" });
      translate();
    },
  };
  const problems = roots.map((root) => new Problem(root, python, language));
}

document.querySelectorAll(".admonition.quiz").forEach(rememberQuiz);

const course = document.getElementById("course-outline");
if (course) showCourse(JSON.parse(course.textContent), document.querySelector(".my-progress"));

// A page opened from a file may not start a worker, so there a problem stays as it was built.
if (location.protocol !== "file:") {
  const python = new Python(new URL("worker.js", document.currentScript.src));
  startProblems([...document.querySelectorAll(".linclass-problem")], python);
}
