// My progress: the walkthrough's stops, each lesson's quiz, problems and sheet, and what to do next.

import { element } from "../editor/dom.js";
import { earned } from "../editor/progress.js";
import { recall, watch } from "../editor/storage.js";
import { courseLanguage } from "../editor/words.js";
import { examined, leftOut, nextStop, score as stopScore, standings } from "../walkthrough/stops.js";
import { fileButtons } from "./progress-file.js";

const link = (page, text) => element("a", { href: `../${page}` }, text);

/** How a lesson stands: its three scores, and the steps that remain, in the order to take them. */
function standing({ name, title, questions, problems, sheet, isLeftOut }) {
  const answers = Array.from({ length: questions }, (_, k) => recall("quiz", `${name}.${k + 1}`));
  const statuses = Object.keys(problems).map((key) => [key, recall("problem", key)?.status]);
  const having = (wanted) => statuses.filter(([, status]) => (status ?? null) === wanted).map(([key]) => key);
  const scores = [
    [answers.filter((answer) => answer?.right).length, questions, `lessons/${name}.html#quiz`],
    [having("solved").length, statuses.length, `problems/${name}.html`],
    [earned(sheet), sheet.points, `exercises/${name}.html`],
  ];
  const [quiz, , points] = scores;
  const missed = having("missed").map((key) => [`problems/${name}.html?again=${key}#${key}`, problems[key]]);
  const steps = [
    questions && !answers.some(Boolean) && [`lessons/${name}.html`, "Read the lesson, and answer its quiz"],
    answers.includes(null) && [quiz[2], "Finish the quiz"],
    ...having(null).map((key) => [`problems/${name}.html#${key}`, `Solve “${problems[key]}”`]),
    ...missed.map(([page, text]) => [page, `Try “${text}” with new numbers`]),
    quiz[0] < questions && [quiz[2], "Answer the missed quiz questions again"],
    points[0] < sheet.points && [points[2], points[0] ? "Finish the sheet" : "Start the sheet"],
  ].filter(Boolean);
  const isBegun = answers.some(Boolean) || missed.length > 0 || scores.some(([score]) => score > 0);
  const isTakenUp = answers.some(Boolean) || points[0] > 0; // A problem may have come from Practise now.
  return { title, scores, missed, steps, isBegun, isTakenUp, isLeftOut };
}

function row({ title, scores, steps, isBegun, isLeftOut }) {
  const next = steps.length ? isBegun && link(...steps[0]) : "✓ Done";
  const cells = scores.map(([score, possible, page]) =>
    element("td", { className: score === possible ? "points done" : "points" }, possible ? link(page, `${score}/${possible}`) : "–"),
  );
  return element("tr", {}, element("th", { scope: "row" }, title, " ", leftOut({ isLeftOut }), element("small", {}, next || "")), ...cells);
}

/** The first lesson that is begun and not done; or else the one after the last that is done. */
function nextStep(lessons) {
  const open = ({ steps }) => steps.length > 0;
  const lesson =
    lessons.find((each) => each.isBegun && open(each)) ??
    lessons[lessons.findLastIndex(({ isBegun }) => isBegun) + 1] ??
    lessons.find(open);
  return lesson ? [link(...lesson.steps[0]), ` (${lesson.title})`] : [link("revision/mock-1.html", "Sit a mock paper")];
}

/** A link into the walkthrough, in the language that the student last worked in. */
function stopLink({ address, titles }) {
  const lang = recall("setting", "language")?.language ?? courseLanguage;
  return Object.assign(link(`walkthrough/${lang}/${address}`, titles[lang]), { lang });
}

/** The walkthrough comes first, except for a student who has taken up the lessons instead. */
function whatNext(stops, lessons) {
  const stop = (stops.some(({ isBegun }) => isBegun) || !lessons.some(({ isTakenUp }) => isTakenUp)) && nextStop(stops);
  return stop ? ["Stop ", stopLink(stop)] : nextStep(lessons);
}

const stopItem = (stop) => element("li", {}, stopLink(stop), element("small", {}, leftOut(stop), " ", stopScore(stop)));

/** The page's box of what is due, less the days that have passed. The front page keeps them all. */
function stillDue() {
  const box = document.querySelector(".admonition.due");
  box?.remove();
  for (const time of box?.querySelectorAll("time") ?? []) {
    if (new Date(`${time.dateTime}T23:59:59`) < Date.now()) time.closest("li").remove();
  }
  return box?.querySelector("li") ? box : "";
}

export function showCourse(walkthrough, course, root) {
  const [report, due] = [element("div"), stillDue()];
  function show() {
    const [stops, lessons] = [standings(walkthrough), course.map(standing)];
    const missed = examined(lessons).flatMap((lesson) => lesson.missed).map((each) => element("li", {}, link(...each)));
    const heads = ["Lesson", "Quiz", "Problems", "Sheet"].map((text) => element("th", { scope: "col" }, text));
    const again = [element("p", {}, element("strong", {}, "To try again, with new numbers")), element("ul", { className: "missed" }, ...missed)];
    report.replaceChildren(
      element("p", { className: "next" }, element("strong", {}, "Next: "), ...whatNext(examined(stops), examined(lessons))),
      due,
      ...(missed.length ? again : []),
      element("h2", {}, "The lectures, step by step"),
      element("ul", { className: "stops" }, ...stops.map(stopItem)),
      element("h2", {}, "The lessons"),
      element(
        "table",
        { className: "table sheet-table" },
        element("thead", {}, element("tr", {}, ...heads)),
        element("tbody", {}, ...lessons.map(row)),
      ),
    );
  }
  root.replaceChildren(report, fileButtons(course, show));
  show();
  watch(show);
}
