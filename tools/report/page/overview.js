// The top of the page: the verdict, the figures under it, and what the result leaves out.

/** @param {[number, string, string][]} parts each a time, a label and a colour @param {number} width from 0 to 1 */
function partsBar(parts, width) {
  const whole = parts.reduce((sum, [ns]) => sum + ns, 0);
  return element("div.shares", { style: `width: ${100 * width}%` }, parts.map(([ns, label, colour]) =>
    element("div", { title: `${label}: ${durationText(ns)}`, style: `flex: ${ns / whole}; background: ${colour}` })));
}

/** An older file lacks some shares. @param {Row} summary @returns {[number, string, string][]} */
function pathShares(summary) {
  return Object.entries(SHARE_LABELS).map(([share, label]) => [summary.critical_path[`${share}_ns`] ?? 0, label, COLOURS[share]]);
}

/** @param {Row} run */
function figuresRow({ run, summary }) {
  const figure = (/** @type {string} */ value, /** @type {string} */ label) =>
    element("span", {}, element("b", {}, value), element("span.muted", {}, label));
  const devices = summary.by_device.filter((/** @type {Row} */ device) => device.busy_ns);
  const mean = (/** @type {string} */ key) => percentText(
    devices.reduce((/** @type {number} */ sum, /** @type {Row} */ device) => sum + device[key], 0),
    devices.length * summary.makespan_ns);
  return element("div.row.figures", {},
    figure(durationText(summary.makespan_ns), "in all"),
    summary.step_ns > 0 && figure(durationText(summary.step_ns), "per step"),
    figure(mean("busy_ns"), "device busy"),
    figure(mean("overlap_ns"), "streams overlapping"),
    // Older files give a variant a replay error, but only the baseline was ever measured.
    run === 1 && summary.replay && [
      figure(`${(100 * summary.replay.error).toFixed(2)}%`, unmodelledOf(summary).length ? "replay error, of what is modelled" : "replay error"),
      summary.critical_path.stall_ns > 0 && figure(percentText(summary.critical_path.stall_ns, summary.makespan_ns), "assisted by recorded delays"),
    ]);
}

/** @param {Row} summary @returns {Row[]} */
function unmodelledOf(summary) {
  return summary.findings.filter((/** @type {Row} */ finding) => finding.kind === "unmodelled");
}

/** @param {string[]} sentences */
function unmodelledBlock(sentences) {
  return sentences.length > 0 && element("div.finding.warning.unmodelled", {},
    element("b", {}, "Not modelled, so the figures say nothing of it:"),
    element("ul", {}, sentences.map((sentence) => element("li", {}, sentence))));
}

/** What the terminal says of late ranks, slow steps and syncs. @param {Report} page */
function leadingFacts(page) {
  const { baseline } = page.runs;
  const { summary } = baseline;
  const { waiting, outside_task: collective, slowest_step: slowest } = summary;
  const [sync] = page.runs.ownRows("syncs", baseline);
  return element("div.notes", { id: "facts" },
    waiting && element("p", {}, waiting, " ", collective && page.linkIn(baseline, "Show it", () => page.showLongest(collective))),
    slowest && element("p", {}, `The slowest step is ${stepName(summary, slowest)}, which takes ${durationText(slowest.excess_ns)} longer than usual: ${slowest.cause}.`),
    sync?.total_ns > 0 && element("p", {}, `The costliest sync holds the host for ${durationText(sync.total_ns)}: `,
      syncLink(baseline, sync, page), "."));
}

/** @param {Row} run @param {Row} error */
function errorHeadline(run, error) {
  if (run.verdict.startsWith("The job failed")) return `The job failed: ${error.message}.`;
  return `${run.status === "completed" ? "Error" : "The run hangs"}: ${error.message}.`;
}

/** @param {Report} page */
function verdictSection(page) {
  const { baseline: run, variants } = page.runs;
  const { summary } = run;
  const errors = summary.findings.filter((/** @type {Row} */ finding) => finding.severity === "error");
  // The replay of logs has stand-ins for tasks and a default device, which the job never had.
  const size = run.origin === "log" ? [] : [run.device, summary.ranks > 1 && countText(summary.ranks, "rank"),
    countText(summary.streams, "stream"), countText(summary.tasks, "task")];
  const facts = [variants.length > 0 && "the baseline", run.source, ...size];
  return element("header", {},
    element("div.muted", {}, element("b", {}, "aclsim"), facts.filter(Boolean).map((fact) => ` · ${fact}`)),
    element(errors.length || run.status !== "completed" ? "h1.bad" : "h1", { id: "verdict" },
      errors.length ? errorHeadline(run, errors[0]) : run.verdict),
    doubtOf(run) && element("p.warned", { id: "doubt" }, asSentence(doubtOf(run))),
    errors.length > 1 && element("p.bad", {}, link(`${countText(errors.length - 1, "more error")}`, () => page.showFinding(errors[1]))),
    errors.length > 0 && run.bound !== "none" && element("p", {}, run.verdict),
    run.bound !== "none" && [
      figuresRow(run),
      partsBar(pathShares(summary), 1),
      element("div.row", {}, element("span.muted", {}, "Critical path:"), pathShares(summary).map(([ns, label, colour]) =>
        ns > 0 && swatch(colour, `${label} ${percentText(ns, summary.makespan_ns)}`))),
      leadingFacts(page),
    ],
    unmodelledBlock(unmodelledOf(summary).map((finding) => finding.message)),
    element("div.notes.muted", {}, summary.notes.map((/** @type {string} */ note) => element("p", {}, note))));
}
