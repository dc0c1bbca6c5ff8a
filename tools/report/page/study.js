// A study: its variants ranked, and what the chosen one changed.

const MOST_RANKED = 500;
const MOST_RANKED_BROKEN = 100;

/** @param {Row} run @param {Runs} runs @returns {string} faster, slower, same, noise, fixed or broken */
function variantEffect(run, runs) {
  if (run.summary.effect) return run.summary.effect;
  const gain = runs.baseline.makespan_ns - run.comparableNs;
  if (run.isBroken) return "broken";
  if (!gain) return "same";
  return Math.abs(gain) <= (runs.baseline.summary.replay?.error_ns ?? 0) ? "noise" : gain > 0 ? "faster" : "slower";
}

/** @param {Row} run */
function outcomeText(run) { return run.status === "completed" ? durationText(run.comparableNs) : "hangs"; }

/** @param {number} ns */
function changeText(ns) { return ns ? `${ns < 0 ? "−" : "+"}${durationText(Math.abs(ns))}` : "none"; }

/** Empty unless the range is wider than the baseline's noise, which is stated once.
 * @param {Row} run @param {Runs} runs */
function rangeText({ status, summary: { range_ns: [low, high] = [0, 0] } }, runs) {
  return status === "completed" && high - low > 2 * (runs.baseline.summary.noise_ns ?? 0) ? `${durationText(low)} to ${durationText(high)}` : "";
}

/** @param {Row} run @param {Runs} runs */
function speedupText(run, { baseline }) {
  if (run === baseline || run.status !== "completed" || baseline.status !== "completed" || !run.makespan_ns) return "";
  const speedup = (baseline.makespan_ns / Math.max(run.comparableNs, 1)).toFixed(3);
  // The edit may have had no effect only because what it would change is not modelled.
  if (speedup === "1.000" && unmodelledOf(run.summary).length) return "unsure";
  return `${speedup}×${run.summary.samples ? " per sample" : ""}`;
}

/** @param {Row} run @param {Runs} runs */
function effectCell(run, runs) {
  const effect = variantEffect(run, runs);
  const [error] = runs.errors(run);
  const words = {
    noise: rangeText(run, runs) ? "within its range" : "within the noise", fixed: "no longer hangs", broken: error?.kind.replaceAll("_", " "),
    same: speedupText(run, runs) === "unsure" ? "cannot tell" : "same",
  };
  const style = effect === "faster" || effect === "fixed" ? ".good" : effect === "same" || effect === "noise" ? ".muted" : ".bad";
  return [element(`span${style}`, { title: error?.message ?? "" }, words[effect] ?? effect),
    run.summary.capped_ns > 0 && element("div.warned", {}, "capped"),
    run.summary.unmodelled?.length > 0 && element("div.warned", {}, "not all modelled")];
}

/** The largest share of the critical path. @param {Row} summary */
function leadingShareText(summary) {
  const [ns, label] = pathShares(summary).reduce((most, share) => (share[0] > most[0] ? share : most));
  return `${label} ${percentText(ns, summary.makespan_ns)}`;
}

/** @param {Row} run @returns {string[]} */
function assumptionsOf(run) {
  return run.summary.assumptions ?? [];
}

/** @param {Row[]} runs @param {string[]} assumptions @param {Report} page */
function rankingTable(runs, assumptions, page) {
  const { baseline } = page.runs;
  const completes = (/** @type {Row} */ run) => run.status === "completed";
  const longest = Math.max(...runs.filter(completes).map((run) => run.makespan_ns));
  /** @type {[string, (run: Row) => Child][]} */
  const columns = [
    ["Variant, and what it changed", (run) => [run === baseline ? run.name : link(run.name, () => page.showVariant(run)),
      element("span.muted", {}, assumptionsOf(run).map((text) => ` [${assumptions.indexOf(text) + 1}]`)),
      element("div.change.muted", {}, (run.summary.changes ?? run.summary.edits ?? []).join("; "))]],
    ["Critical path", (run) => completes(run) && run.makespan_ns > 0 &&
      [partsBar(pathShares(run.summary), run.makespan_ns / longest), element("div.change.muted", {}, leadingShareText(run.summary))]],
    ["#Makespan", (run) => (completes(run) ? durationText(run.makespan_ns) : "hangs")],
    ["#Change", (run) => speedupText(run, page.runs) && changeText(run.makespan_ns - baseline.makespan_ns)],
    ["#Speed-up", (run) => speedupText(run, page.runs)],
    ["#Per step", (run) => run.summary.step_ns > 0 && durationText(run.summary.step_ns)],
    ["#Range", (run) => rangeText(run, page.runs)],
    ["Result", (run) => run !== baseline && effectCell(run, page.runs)],
  ].filter(([, cellOf]) => runs.some(cellOf));
  const made = table(columns.map(([heading]) => heading), runs.map((run) => columns.map(([, cellOf]) => cellOf(run))));
  made.querySelectorAll("tbody tr").forEach((row, i) => (runs[i].tableRow = row));
  return made;
}

/** In the study's order, since more ranks are not meant to be faster. @param {Runs} runs */
function scalingTable({ all }) {
  const scaled = all.filter((run) => run.summary.one_replica_ns !== undefined && run.status === "completed");
  return scaled.length > 0 && element("section", { id: "scaling" }, element("h2", {}, "Scaling"),
    longTable(["Variant", "#Ranks", "#Time of a step, or of the run", "#Efficiency"], scaled, ({ name, summary }) => [
      name, String(summary.ranks), durationText(summary.step_ns || summary.makespan_ns),
      summary.efficiency === null ? "unknown" : percentText(summary.efficiency, 1)]),
    element("p.muted", {}, "Efficiency is one replica's time over that time. Each rank keeps its batch."));
}

/** @param {Row} baseline */
function noiseSentence({ summary: { replay, noise_ns: noiseNs = replay?.error_ns, makespan_ns: makespanNs } }) {
  if (!replay && !noiseNs) return "The input has no times measured on this device to hold the replay against.";
  return `${replay ? "The baseline's replay" : "The baseline was edited from a replay that"} is off by ${durationText(noiseNs)} ` +
    `(${percentText(noiseNs, makespanNs)}), so a change of that size is noise.`;
}

/** @param {Report} page */
function studySection(page) {
  const { baseline, variants, tables } = page.runs;
  const studySize = Number(tables.properties.find((/** @type {Row} */ row) => row.key === "study_size")?.value);
  const broken = variants.filter((run) => run.isBroken);
  const listed = [...variants.filter((run) => !run.isBroken).slice(0, MOST_RANKED), ...broken.slice(0, MOST_RANKED_BROKEN)];
  const capped = variants.filter((run) => run.summary.capped_ns > 0).length;
  const without = variants.filter((run) => !run.hasTimeline).length;
  const assumptions = [...new Set(listed.flatMap(assumptionsOf))];
  return variants.length > 0 && [element("section", { id: "study" },
    element("h2", {}, "Variants, fastest first"),
    element("div.scroller", {}, rankingTable([baseline, ...listed], assumptions, page)),
    element("p.muted", {}, noiseSentence(baseline), " ",
      broken.length > 0 && element("span.bad", {}, `${countText(broken.length, "variant")} broke the program, listed last. `),
      capped > 0 && `The gain of ${countText(capped, "change")} is capped: ranks outside the capture stay as late as they were, so time saved becomes waiting. `,
      variants.length < studySize && `This is ${variants.length} of the study's ${studySize} variants. `,
      listed.length < variants.length && `${listed.length} of ${variants.length} are listed. `,
      without > 0 && `${countText(without, "variant")} came without a timeline, to keep the files small.`),
    assumptions.map((text, i) => element("p.muted", {}, `[${i + 1}] Assumes that ${text}.`))),
  scalingTable(page.runs), sweepSections(page)];
}

/** What the variant changed, in words and in numbers. @param {Row} run @param {Report} page */
function variantSection(run, page) {
  const { baseline } = page.runs;
  const { summary } = run;
  const list = (/** @type {string} */ title, /** @type {Child[]} */ items = []) =>
    items.length > 0 && [element("h3", {}, title), element("ul", {}, items.map((item) => element("li", {}, item)))];
  const before = pathShares(baseline.summary);
  const times = [["makespan", baseline.makespan_ns, run.makespan_ns], ["steady step", baseline.summary.step_ns, summary.step_ns],
    ...pathShares(summary).map(([ns, label], i) => [`${label} on the path`, before[i][0], ns])];
  return element("section", { id: "chosen" }, element("h2", {}, `What “${run.name}” changed`),
    element("div.columns", {},
      element("div", {}, element("p", {}, run.verdict),
        list("Edits", summary.edits?.map((/** @type {string} */ edit) => element("code", {}, edit))),
        list("What they did", summary.changes), list("It assumes that", summary.assumptions),
        rangeText(run, page.runs) && element("p", {}, `Its makespan may lie anywhere from ${rangeText(run, page.runs)}.`),
        summary.capped_ns > 0 && element("p", {}, `It saves ${durationText(summary.capped_ns)} only to wait longer for ranks outside the capture.`),
        summary.samples && element("p", {}, `It handles ${countText(summary.samples, "sample")} where the baseline handles ` +
          `${summary.baseline_samples}, so it is ranked by its time per sample.`),
        unmodelledBlock(summary.unmodelled ?? []),
        !run.hasTimeline && element("p.muted", {}, "This variant came without a timeline.")),
      speedupText(run, page.runs) && table(["", "#Baseline", "#Variant", "#Change"], times.filter(([, from, to]) => from || to)
        .map(([label, from, to]) => [label, timeOrDash(from), timeOrDash(to), changeText(to - from)]))),
    page.runs.errors(run).slice(0, MOST_FINDINGS).map((finding) => findingBlock(finding, page)),
    hangSection(run, page));
}
