// "Practise now" on My progress: one problem at a time from the mix, in place of the report.

import { button, element, outline } from "../editor/dom.js";
import { recall } from "../editor/storage.js";
import { language as builtIn } from "../editor/words.js";
import { typeset } from "../maths/typeset.js";
import { chosenLanguage } from "./language.js";
import { mix, reached } from "./mix.js";
import { Problem } from "./problem.js";

const WORDS = {
  en: {
    start: "Practise now",
    next: "Next problem",
    stop: "Back to My progress",
    alone: "So far this is your only problem. More join it as you begin stops and lessons.",
    loading: "Loading Python (about 18 MB the first time).",
    failed: "Python did not start. Check your connection, and press again.",
  },
  it: {
    start: "Esercitati ora",
    next: "Prossimo problema",
    stop: "Torna a My progress",
    alone: "Per ora hai solo questo problema. Se ne aggiungono altri quando inizi una tappa o un capitolo.",
    loading: "Carico Python (circa 18 MB la prima volta).",
    failed: "Python non è partito. Controlla la connessione e premi di nuovo.",
  },
};

/** The next problem that this round has not had. When it has had them all, another round begins. */
function following(round) {
  const [stops, course] = ["stops", "course"].map((name) => outline(name).filter(({ isLeftOut }) => !isLeftOut));
  const names = course.flatMap(({ problems }) => Object.keys(problems));
  const order = mix(names, reached(stops, course, recall), recall, Date.now());
  const unseen = order.find((name) => !round.includes(name));
  return unseen ? [...round, unseen] : [order.find((name) => name !== round.at(-1)) ?? order[0]];
}

export function practiseNow(root, python) {
  const opened = new Map(); // By name, each problem's {section, problem}.
  const language = chosenLanguage(() => {
    for (const { problem } of opened.values()) problem.restore();
    paint();
  });
  const [stage, note] = [element("div"), element("p", { className: "answer-note", role: "status" })];
  const next = button("", () => isBusy || open(following(round()), { renews: true }), "primary");
  const stop = button("", () => {
    news = "";
    show([]);
    dispatchEvent(new Event("storage")); // The report hears only of what other tabs save.
  });
  // The names of this round's problems. A reload keeps them, and the address does not give them away.
  const round = () => history.state?.round ?? [];
  let isBusy = false;
  let news = "";

  function paint() {
    const [words, isOpen] = [WORDS[language.current], stage.hasChildNodes()];
    next.textContent = isOpen ? words.next : words.start;
    [stop.textContent, stop.hidden] = [words.stop, !isOpen];
    next.lang = stop.lang = note.lang = language.current;
    note.textContent = words[news] ?? "";
    root.classList.toggle("open", isOpen);
  }

  function show(names) {
    history.replaceState({ round: names }, "");
    const { section } = opened.get(names.at(-1)) ?? {};
    stage.replaceChildren(...(section ? [section] : []));
    paint();
    (section?.firstChild ?? next).focus({ preventScroll: true });
    root.scrollIntoView();
  }

  async function make(name) {
    const say = (loading) => {
      news = loading ? "loading" : "";
      paint();
    };
    const views = await python.ask("problems.answer", { name, seed: recall("problem", name)?.seed ?? 0 }, say);
    const form = element("div", { className: "linclass-problem", innerHTML: typeset(views[builtIn].html, console.error) });
    Object.assign(form.dataset, { name, first: JSON.stringify(views) });
    const section = element("section", {}, element("h2", { tabIndex: -1 }, " "), form);
    return { section, problem: new Problem(form, python, language, { hidesTitle: true }) };
  }

  async function open(names, { renews }) {
    const name = names.at(-1);
    [isBusy, news] = [true, ""];
    try {
      if (!opened.has(name)) opened.set(name, await make(name));
      const isAlone = renews && name === round().at(-1);
      if (renews) await opened.get(name).problem.renew({ skipped: isAlone });
      news = isAlone ? "alone" : "";
      show(names);
    } catch {
      news = "failed";
      paint();
    }
    isBusy = false;
  }

  root.append(note, stage, element("div", { className: "answer-buttons" }, next, stop));
  root.classList.add("live");
  paint();
  if (round().length) open(round(), { renews: false });
}
