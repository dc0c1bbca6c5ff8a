// The three things most worth doing: errors first, then a study's gains, then whatever holds most
// of the critical path. Time on the path is not a promised gain, and is not worded as one.

/** @typedef {{title: string, text: string, quote?: ?Element, weight?: number, action?: [string, () => void]}} Advice */

/** @param {Row} finding @param {Report} page @returns {Advice} */
function findingAdvice(finding, page) {
  const toChange = finding.help_place?.line ? finding.help_place : null;
  const place = placeText((toChange ?? finding).file, (toChange ?? finding).line);
  // Without a line to change, the finding's own line only shows where the fault came to light.
  const isSymptom = /deadlock|missing|lost|hang|timeout/.test(finding.kind);
  const isLogged = finding.run.origin === "log";
  const verb = finding.severity === "error" && !isLogged ? "Fix" : "Look at";
  const where = isLogged ? "" : toChange ? `: change ${place}` : place && (isSymptom ? `, which shows at ${place}` : ` at ${place}`);
  const roots = finding.index === 0 && finding.severity === "error" ? finding.run.summary.root_ranks ?? [] : [];
  return {
    title: roots.length ? `Look at rank${roots.length > 1 ? "s" : ""} ${shortened(roots.join(", "), 40)} first` : `${verb} the ${finding.kind.replaceAll("_", " ")}${where}`,
    quote: toChange && page.runs.quote(toChange),
    text: asSentence(finding.help ?? finding.message),
    action: ["See the finding", () => page.showFinding(finding)],
  };
}

/** The best point of each sweep, where its gain is real. @param {Report} page @returns {Advice[]} */
function studyAdvice(page) {
  const { baseline, variants } = page.runs;
  const sweeps = new Set();
  return variants
    .filter((run) => variantEffect(run, page.runs).match(/faster|fixed/))
    .filter((run) => !sweeps.has(run.sweep ?? run.name) && sweeps.add(run.sweep ?? run.name))
    .map((run) => ({
      title: `Try “${run.name}”`,
      text: (baseline.status !== "completed" ? "With it the run completes." : `It saves ${durationText(baseline.makespan_ns - run.comparableNs)}, ` +
        `${percentText(baseline.makespan_ns - run.comparableNs, baseline.makespan_ns)} of the run${run.summary.samples ? ", for as many samples" : ""}.`) +
        (run.summary.unmodelled?.length ? " Not all of it is modelled." : "") +
        (assumptionsOf(run).length ? " It rests on assumptions, listed below." : ""),
      action: ["See what it changed", () => page.showVariant(run)],
    }));
}

/** @param {Row} summary @param {number} ns @param {string} title @param {string} how @returns {Advice} */
function shareAdvice(summary, ns, title, how) {
  return { weight: ns, title, text: `${durationText(ns, 3)}, or ${percentText(ns, summary.makespan_ns)} of the critical path. ${how}` };
}

/** Waiting for a late rank shows as communication, but a faster link would not help.
 * @param {Row} summary @returns {Advice[]} */
function rankAdvice({ straggler, outside_wait_ns: outsideNs, outside_rank: outsider }) {
  return [
    outsideNs > 0 && {
      weight: outsideNs, title: Number.isInteger(outsider) ? `Profile rank ${outsider}` : "Profile the other ranks",
      text: `These ranks wait ${durationText(outsideNs, 3)} in collectives for ranks outside the capture${Number.isInteger(outsider) ? "" : " (inferred)"}. Speeding them up will not remove that.`,
    },
    straggler && {
      weight: straggler.late_ns, title: `Speed up rank ${straggler.rank}`,
      text: `It is last to reach ${countText(straggler.collectives, "collective")}, and the others wait ${durationText(straggler.late_ns, 3)} for it.`,
    },
  ].filter(Boolean);
}

/** @param {Row} summary @param {Report} page @returns {Advice[]} */
function taskAdvice(summary, page) {
  const path = summary.critical_path;
  const isMostlyWaiting = summary.outside_wait_ns > 0 && summary.by_device.some((/** @type {Row} */ device) =>
    device.communication_ns > 0 && summary.outside_wait_ns > device.communication_ns / 2);
  /** @type {Row[]} */
  const tasks = path.top_tasks.filter((/** @type {Row} */ task) =>
    task.share === "compute" || task.share === "copy" || (task.share === "communication" && !isMostlyWaiting));
  // Copies and collectives have one remedy, so only the longest of each speaks, for them all.
  return tasks.filter((task) => task.share === "compute" || task === tasks.find(({ share }) => share === task.share)).map((task) => ({
    ...(task.share === "compute"
      ? shareAdvice(summary, task.total_ns, `Speed up ${shortened(task.name, 48)}`, `The path runs through ${countText(task.tasks, "task")} of that name.`)
      : shareAdvice(summary, path[`${task.share}_ns`], task.share === "copy" ? "Copy less, or beside compute" : "Send less, or beside compute",
        `The largest part is ${shortened(task.name, 48)}.${task.share === "copy" ? " Only async copies of pinned memory can overlap." : ""}`)),
    action: ["Find on the timeline", () => page.showCritical(task.name)],
  }));
}

/** @param {Row} summary @param {Report} page @returns {Advice[]} */
function pathAdvice(summary, page) {
  const path = summary.critical_path;
  const busiestNs = summary.by_stream.reduce((/** @type {number} */ most, /** @type {Row} */ stream) => Math.max(most, stream.busy_ns), 0);
  const communicates = summary.by_device.some((/** @type {Row} */ device) => device.communication_ns);
  const roomNs = summary.makespan_ns - busiestNs;
  const limit = !communicates && roomNs < 0.9 * path.host_ns ? ` The device's own work limits the gain to ${durationText(roomNs, 3)}.` : "";
  const causes = (summary.host_causes ?? []).slice(0, 3).filter((/** @type {Row} */ cause) => cause.host_path_ns)
    .map((/** @type {Row} */ cause) => `${shortened(cause.name, 40)} (${durationText(cause.host_path_ns, 3)})`);
  return [
    ...rankAdvice(summary), ...taskAdvice(summary, page),
    shareAdvice(summary, path.host_ns, "Cut host work", `${causes.length ? `It is longest in ${causes.join(", ")}. ` : ""}Prepare work ahead, make fewer calls, or replay them as a graph.${limit}`),
    shareAdvice(summary, path.launch_parts.between_tasks_ns, "Run fewer, larger tasks",
      "This passes between one task and the next. Fusing neighbours removes it."),
    shareAdvice(summary, path.launch_parts.with_host_ns, "Keep the device's queue fed",
      `This is launching onto an idle stream, and waking from ${countText(path.syncs, "sync")}.`),
    shareAdvice(summary, path.stall_ns, "Find out what stalls the run",
      "The input shows no cause for these delays, or they are timers running out."),
  ].filter((each) => each.weight >= summary.makespan_ns / 200).sort((a, b) => b.weight - a.weight);
}

/** What to run next, for when the run itself suggests too little. @param {Runs} runs @returns {Advice[]} */
function commandAdvice({ baseline: { summary }, variants }) {
  return [
    summary.bound !== "none" && !variants.length && {
      title: "Try changes before you make them", text: "“aclsim advise” simulates the usual changes on this input and ranks them by their gain.",
    },
    !summary.check && summary.status === "completed" && summary.origin !== "profile" && summary.origin !== "log" && {
      title: "Check the other timings", text: "This is one timing of many. “aclsim check” looks for hangs and races under all of them.",
    },
  ].filter(Boolean);
}

/** @param {Report} page */
function adviceSection(page) {
  const { summary } = page.runs.baseline;
  // In logs, the errors after the first mostly follow from it.
  const most = summary.origin === "log" ? 1 : 3;
  const about = (/** @type {string} */ severity) => summary.findings
    .filter((/** @type {Row} */ finding) => finding.severity === severity && finding.kind !== "unmodelled")
    .slice(0, most).map((/** @type {Row} */ finding) => findingAdvice(finding, page));
  const advice = [
    ...about("error"), ...studyAdvice(page), ...about("warning").slice(0, 1),
    ...(summary.bound === "none" ? [] : pathAdvice(summary, page)), ...about("note"), ...commandAdvice(page.runs),
  ].slice(0, 3);
  return advice.length > 0 && element("section", { id: "advice" },
    element("h2", {}, "Most worth doing"),
    element("div.cards", {}, advice.map((each, i) => element("div.card", {},
      element("h3", {}, `${i + 1}. ${each.title}`), each.quote,
      element("p", {}, each.text, " ", each.action && link(...each.action))))));
}
