// The three things most worth doing: errors first, then a study's gains, then whatever holds most
// of the critical path. Time on the path is an upper bound on the gain, and is worded as one.

/** @typedef {{title: string, text: string, weight?: number, action?: [string, () => void]}} Advice */

/** @param {Row} finding @param {Report} page @returns {Advice} */
function findingAdvice(finding, page) {
  const place = placeText(finding.file, finding.line);
  const help = finding.help ?? finding.message;
  return {
    title: `${finding.severity === "error" ? "Fix" : "Look at"} the ${finding.kind.replaceAll("_", " ")}${place && ` at ${place}`}`,
    text: `${help[0].toUpperCase()}${help.slice(1)}.`,
    action: ["See the finding", () => page.showFinding(finding)],
  };
}

/** The best point of each sweep, where its gain is real. @param {Report} page @returns {Advice[]} */
function studyAdvice(page) {
  const { baseline, variants } = page.runs;
  const sweeps = new Set();
  return variants
    .filter((run) => variantEffect(run, page.runs) === "faster")
    .filter((run) => !sweeps.has(run.sweep ?? run.name) && sweeps.add(run.sweep ?? run.name))
    .map((run) => ({
      title: `Try “${run.name}”`,
      text: `It saves ${durationText(baseline.makespan_ns - run.makespan_ns)}, ` +
        `${percentText(baseline.makespan_ns - run.makespan_ns, baseline.makespan_ns)} of the run.` +
        (run.summary.assumptions?.length ? " It rests on assumptions, listed below." : ""),
      action: run.hasTimeline ? ["Show under the baseline", () => page.showVariant(run)] : undefined,
    }));
}

/** @param {Row} summary @param {Report} page @returns {Advice[]} */
function pathAdvice(summary, page) {
  const path = summary.critical_path;
  const advice = (/** @type {number} */ ns, /** @type {string} */ title, /** @type {string} */ how) => ({
    weight: ns, title,
    text: `Up to ${durationText(ns, 3)} (${percentText(ns, summary.makespan_ns)}) to gain. ${how}`,
  });
  const verbs = { compute: "Speed up", copy: "Shorten or overlap", communication: "Shorten or overlap" };
  const tasks = path.top_tasks.filter((/** @type {Row} */ task) => task.share in verbs).map((/** @type {Row} */ task) => ({
    ...advice(task.total_ns, `${verbs[task.share]} ${shortened(task.name, 48)}`,
      `The critical path runs through ${countText(task.tasks, "task")} of that name.`),
    action: ["Find on the timeline", () => page.showSearch(task.name)],
  }));
  const together = ["copy", "communication"]
    .filter((share) => path.top_tasks.filter((/** @type {Row} */ task) => task.share === share).length > 1)
    .map((share) => advice(path[`${share}_ns`], `Hide ${share === "copy" ? "copies" : share} behind compute`,
      "Start it earlier, on a stream of its own, or send less."));
  return [
    ...tasks, ...together,
    advice(path.host_ns, "Cut host work",
      "The device waits for it. Prepare work ahead, make fewer calls, or replay them as a graph."),
    advice(path.launch_parts.between_tasks_ns, "Run fewer, larger tasks",
      "This passes between one task and the next. Fusing neighbours removes it."),
    advice(path.launch_parts.with_host_ns, "Keep the device's queue fed",
      `This is launching onto an idle stream, and waking from ${countText(path.syncs, "sync")}.`),
    advice(path.stall_ns, "Find out what stalls the run",
      "The input shows no cause for these delays, or they are timers running out."),
  ].filter((each) => each.weight >= summary.makespan_ns / 200).sort((a, b) => b.weight - a.weight);
}

/** @param {Report} page */
function adviceSection(page) {
  const { summary } = page.runs.baseline;
  const about = (/** @type {string} */ severity) => summary.findings
    .filter((/** @type {Row} */ finding) => finding.severity === severity)
    .slice(0, 3).map((/** @type {Row} */ finding) => findingAdvice(finding, page));
  const advice = [
    ...about("error"), ...studyAdvice(page), ...about("warning").slice(0, 1),
    ...(summary.bound === "none" ? [] : pathAdvice(summary, page)), ...about("note"),
  ].slice(0, 3);
  return advice.length > 0 && element("section", { id: "advice" },
    element("h2", {}, "Most worth doing"),
    element("div.cards", {}, advice.map((each, i) => element("div.card", {},
      element("h3", {}, `${i + 1}. ${each.title}`),
      element("p", {}, each.text, " ", each.action && link(...each.action))))));
}
