// The order in which "Practise now" gives the problems. `recall(kind, name)` reads a record.

const REST = 12 * 60 * 60 * 1000; // ms. What was solved since then comes last, after the new ones.

/** The problems of the stops and lessons that the student has begun, or else of the first stop or lesson. */
export function reached(stops, course, recall) {
  const isBegun = ({ name, tasks, problem }) => recall("problem", problem) || tasks.some((task) => recall("task", `${name}.${task}`));
  const ofStops = (listed) => listed.flatMap(({ problem, more }) => [problem, ...more]);
  // A stop's problem shows that the stop was reached, and not the lesson that has it too.
  const inWalkthrough = new Set(ofStops(stops));
  const lessons = course.filter(({ name, questions, problems, sheet }) =>
    Array.from({ length: questions }).some((_, k) => recall("quiz", `${name}.${k + 1}`)) ||
    sheet.exercises.some(({ key }) => recall("answer", key)) ||
    Object.keys(problems).some((each) => !inWalkthrough.has(each) && recall("problem", each)),
  );
  const names = [...ofStops(stops.filter(isBegun)), ...lessons.flatMap(({ problems }) => Object.keys(problems))];
  return new Set(names.length ? names : [stops[0]?.problem ?? Object.keys(course[0].problems)[0]]);
}

/** Missed ones, then solved ones, each from the oldest, and then those in `fresh` that are new. */
export function mix(names, fresh, recall, now) {
  const problems = names.map((name) => {
    const { status, time = 0, last } = recall("problem", name) ?? {};
    return { name, outcome: status, time, ...last }; // A record of an older release has no `last`.
  });
  const having = (wanted) => problems.filter(({ outcome }) => outcome === wanted).sort((a, b) => a.time - b.time);
  const isResting = ({ time }) => now - time < REST;
  return [
    ...having("missed"),
    ...having("solved").filter((each) => !isResting(each)),
    ...problems.filter(({ name, outcome }) => !outcome && fresh.has(name)),
    ...having("solved").filter(isResting),
  ].map(({ name }) => name);
}
