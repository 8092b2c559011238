/* global DOCUMENTATION_OPTIONS */

import { button, outline } from "../editor/dom.js";
import { choice, number } from "./checkpoints.js";
import { goal } from "./goal.js";
import { showStops } from "./stops.js";
import { Task } from "./task.js";
import { say } from "../editor/words.js";

const stop = DOCUMENTATION_OPTIONS.pagename.split("/").at(-1);
const kindOf = (root) => (root.matches(".quiz") ? choice : root.matches(".number") ? number : goal);
const tasks = [...document.querySelectorAll(".task")].map((root) => new Task(stop, root, kindOf(root)));

// Remembered answers are open, which would spoil a second visit before the exam.
if (tasks.some((task) => task.record)) {
  const again = button(say("Hide my answers", "Nascondi le mie risposte"), () => tasks.forEach((task) => task.clear()));
  document.querySelector(".language-switch").prepend(again);
}

const stops = document.querySelector(".stops");
if (stops) showStops(outline("stops"), stops);
