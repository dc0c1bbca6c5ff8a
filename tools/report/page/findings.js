// The findings, and which tasks and calls each of them is about.

const MOST_FINDINGS = 200;
const MOST_FINDING_NOTES = 50;

/** The slices that race, or that are stuck, in that finding.
 * @param {Runs} runs @param {Row} finding @returns {number[]} */
function findingSlices(runs, { run, index }) {
  const schedule = runs.schedule(run);
  if (schedule.grain) return [];
  const own = (/** @type {string} */ name) => runs.rows(name, run).filter((row) => row.finding === index);
  return [
    ...own("finding_subjects").map((row) => row.task ?? schedule.callSlice(row.call)),
    ...own("wait_for").sort((a, b) => b.is_root - a.is_root).map((wait) => schedule.stuckSlice(wait)),
  ].filter((slice) => slice !== null && slice >= 0 && slice < schedule.slices.count);
}

/** The races of a run, by each slice that takes part in one.
 * @param {Runs} runs @param {Schedule} schedule @returns {Map<number, Row>} */
function racesOf(runs, schedule) {
  return (schedule.races ??= new Map(schedule.run.summary.findings
    .filter((/** @type {Row} */ finding) => finding.kind === "race")
    .flatMap((/** @type {Row} */ finding) => findingSlices(runs, finding).map((slice) => [slice, finding]))));
}

/** The one slice at that place which the finding is about, or undefined if that cannot be told.
 * @param {Runs} runs @param {Row} finding @param {Row} place the finding, or one of its notes */
function sliceAtPlace(runs, finding, place) {
  const schedule = runs.schedule(finding.run);
  const { line, file, result, state, count } = schedule.slices;
  const isThere = (/** @type {number} */ slice) =>
    line[slice] === place.line && (!place.file || !file[slice] || schedule.names[file[slice]] === place.file);
  const named = findingSlices(runs, finding).filter(isThere);
  // Two notes of a race may be at one line. They name the earlier use first, and the finding the later.
  if (named.length) return finding.kind === "race" && place === finding.notes[0] ? named.at(-1) : named[0];
  const there = [];
  for (let slice = 0; slice < count; slice++) if (isThere(slice)) there.push(slice);
  const tasks = there.filter((slice) => schedule.isTask(slice));
  const candidates = tasks.length ? tasks : there;
  return there.find((slice) => finding.code && result[slice] === finding.code) ??
    (finding.kind === "task_failure" ? tasks.find((slice) => schedule.words.states[state[slice]] === "failed") : undefined) ??
    (finding.run.status === "completed" ? undefined : candidates.find((slice) => isNaN(schedule.end(slice)))) ??
    (candidates.length === 1 ? candidates[0] : undefined);
}

/** @param {Row} finding @param {Report} page */
function findingBlock(finding, page) {
  const place = (/** @type {Row} */ at) => {
    const text = placeText(at.file, at.line, finding.run.source);
    const made = page.runs.hasSlices(finding.run) ? link(text, () => page.showPlace(finding, at)) : element("span.muted", {}, text);
    return at.line ? [Object.assign(made, { title: at.file ?? "" }), " "] : at === finding && at.file && `${at.file}: `;
  };
  const { notes, help_place: helpPlace } = finding;
  finding.block = element(`div.finding.${finding.severity === "error" ? "error" : finding.severity === "warning" ? "warning" : "note"}`, {},
    element("p", {}, place(finding), element("b", {}, `${finding.severity}: `), finding.message,
      element("span.muted", {}, finding.times > 1 && ` (${finding.times} times)`, ` [${finding.kind}]`)),
    page.runs.quote(finding),
    notes.length > 0 && element("ul", {},
      notes.slice(0, MOST_FINDING_NOTES).map((/** @type {Row} */ note) => element("li", {}, place(note), note.message)),
      notes.length > MOST_FINDING_NOTES && element("li.muted", {}, `and ${notes.length - MOST_FINDING_NOTES} more`)),
    finding.help && element("p", {}, element("b", {}, "help: "), helpPlace && place(helpPlace), finding.help),
    helpPlace && page.runs.quote(helpPlace));
  return finding.block;
}

/** @param {Report} page */
function findingsSection(page) {
  const { findings } = page.runs.baseline.summary;
  const ordered = ["error", "warning", "note"].flatMap((severity) =>
    findings.filter((/** @type {Row} */ finding) => finding.severity === severity));
  return findings.length > 0 && element("section", { id: "findings" },
    element("h2", {}, `Findings${page.runs.suffix(page.runs.baseline)}`),
    ordered.slice(0, MOST_FINDINGS).map((finding) => findingBlock(finding, page)),
    findings.length > MOST_FINDINGS &&
      element("p.muted", {}, `The first ${MOST_FINDINGS} of ${findings.length}; the run database has them all.`));
}
