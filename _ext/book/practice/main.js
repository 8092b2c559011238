import { outline } from "../editor/dom.js";
import { showCourse } from "./course.js";
import { rememberQuiz } from "./quiz.js";

document.querySelectorAll(".admonition.quiz").forEach(rememberQuiz);

const progress = document.querySelector(".my-progress");
if (progress) showCourse(outline("stops"), outline("course"), progress);
