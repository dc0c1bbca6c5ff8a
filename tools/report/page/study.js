// A study: its variants ranked, and a plot of the makespan against each swept value.

const MOST_RANKED = 500;
const MOST_PLOT_LINES = 8;
const PLOT_COLOURS = ["#2f6fd0", "#d9730d", "#1f9a72", "#8a56d6", "#c4262e", "#0f93a8", "#8c6249", "#5c6878"];

/** @param {Row} run @param {Runs} runs @returns {string} faster, slower, same, noise, fixed or broken */
function variantEffect(run, runs) {
  if (run.summary.effect) return run.summary.effect;
  const gain = runs.baseline.makespan_ns - run.makespan_ns;
  if (runs.errors(run).length) return "broken";
  if (!gain) return "same";
  return Math.abs(gain) <= (runs.baseline.summary.replay?.error_ns ?? 0) ? "noise" : gain > 0 ? "faster" : "slower";
}

/** @param {Row} run @param {Runs} runs */
function effectCell(run, runs) {
  const effect = variantEffect(run, runs);
  const [error] = runs.errors(run);
  const words = { noise: "within the replay's error", broken: error?.kind.replaceAll("_", " ") };
  const style = effect === "faster" || effect === "fixed" ? ".good" : effect === "same" || effect === "noise" ? ".muted" : ".bad";
  return element(`span${style}`, { title: error?.message ?? "" }, words[effect] ?? effect);
}

/** @param {Row} run @returns {string[]} */
function assumptionsOf(run) {
  return run.summary.assumptions ?? [];
}

/** @param {Report} page @param {string[]} assumptions */
function rankingTable(page, assumptions) {
  const { baseline, variants } = page.runs;
  const runs = [baseline, ...variants.slice(0, MOST_RANKED)];
  const longest = Math.max(...runs.map((run) => run.makespan_ns));
  const made = table(["Variant", "Critical path", "#Makespan", "#Speed-up", "Result", "Bound by"], runs.map((run) => {
    const completed = run.status === "completed";
    const compared = completed && run !== baseline && baseline.status === "completed" && run.makespan_ns > 0;
    return [
      [run !== baseline && run.hasTimeline ? link(run.name, () => page.showVariant(run)) : run.name,
        element("span.muted", {}, assumptionsOf(run).map((text) => ` [${assumptions.indexOf(text) + 1}]`))],
      completed && sharesBar(run.summary, longest),
      completed ? durationText(run.makespan_ns) : "hangs",
      compared && `${(baseline.makespan_ns / run.makespan_ns).toFixed(2)}×`,
      run !== baseline && effectCell(run, page.runs),
      run.bound !== "none" && run.bound,
    ];
  }));
  made.querySelectorAll("tbody tr").forEach((row, i) => {
    runs[i].tableRow = row;
    row.children[0].setAttribute("title", (runs[i].summary.edits ?? []).join("\n"));
    row.children[1].classList.add("bar");
  });
  return made;
}

/** The sweep's points, one line for each setting of its other parameters.
 * @param {Row[]} runs @param {string} parameter @returns {[string, Row[]][]} */
function plotLines(runs, parameter) {
  const lines = new Map();
  for (const run of runs.filter((each) => each.status === "completed")) {
    const value = run.values.find((/** @type {Row} */ each) => each.parameter === parameter);
    const others = run.values.filter((/** @type {Row} */ each) => each !== value)
      .map((/** @type {Row} */ each) => `${each.parameter} ${each.text}`).join(", ");
    if (value) (lines.get(others) ?? lines.set(others, []).get(others)).push({ ...value, run });
  }
  const stride = Math.ceil(lines.size / MOST_PLOT_LINES);
  return [...lines].filter((_, i) => i % stride === 0);
}

/** Numbers lie to scale and words evenly. @param {Row[]} points @param {number} left @param {number} width */
function plotPositions(points, left, width) {
  const texts = [...new Set(points.map((point) => point.text))];
  const isNumeric = points.every((point) => point.number !== null);
  const values = points.map((point) => (isNumeric ? point.number : texts.indexOf(point.text)));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  points.forEach((point, i) => (point.x = left + width * (high > low ? (values[i] - low) / (high - low) : 0.5)));
  return isNumeric;
}

/** @param {string} title @param {[string, Row[]][]} lines @param {Report} page */
function sweepPlot(title, lines, page) {
  const [width, height, left, bottom] = [420, 190, 62, 166];
  const points = lines.flatMap(([, line]) => line);
  const isNumeric = plotPositions(points, left + 14, width - left - 44);
  const baselineNs = page.runs.baseline.makespan_ns;
  const highest = Math.max(1, baselineNs, ...points.map((point) => point.run.makespan_ns));
  const step = roundStep(highest, 4);
  const steps = Math.ceil(highest / step);
  const y = (/** @type {number} */ ns) => bottom - ((bottom - 16) * ns) / (step * steps);
  const rule = (/** @type {number} */ ns, /** @type {object} */ style) =>
    svgElement("line", { x1: left, x2: width, y1: y(ns), y2: y(ns), ...style });
  let labelledX = -Infinity;
  const labelled = [...points].sort((a, b) => a.x - b.x).filter((point) => point.x - labelledX > 44 && (labelledX = point.x));
  return element("div.plot", {}, element("h3", {}, title),
    svgElement("svg", { width, height },
      Array.from({ length: steps + 1 }, (_, i) => [rule(i * step, { stroke: COLOURS.line }),
        svgElement("text", { x: left - 6, y: y(i * step) + 4, "text-anchor": "end" }, i ? durationText(i * step) : "0")]),
      rule(baselineNs, { stroke: COLOURS.muted, "stroke-dasharray": "4 3" }),
      svgElement("text", { x: left + 4, y: y(baselineNs) - 4 }, "baseline"),
      labelled.map((point) => svgElement("text", { x: point.x, y: bottom + 16, "text-anchor": "middle" }, point.text)),
      lines.map(([, line], i) => [
        isNumeric && svgElement("polyline", {
          points: line.sort((a, b) => a.x - b.x).map((point) => `${point.x},${y(point.run.makespan_ns)}`).join(" "),
          fill: "none", stroke: PLOT_COLOURS[i], "stroke-width": 1.8,
        }),
        line.map((point) => Object.assign(svgElement("circle",
          { cx: point.x, cy: y(point.run.makespan_ns), r: line.length > 15 ? 2 : 3.5, fill: PLOT_COLOURS[i], cursor: "pointer" },
          svgElement("title", {}, `${point.run.name}: ${durationText(point.run.makespan_ns)}`)),
        { onclick: () => point.run.hasTimeline && page.showVariant(point.run) }))])),
    lines.length > 1 && element("div.row.legend", { style: `max-width: ${width}px` },
      lines.map(([label], i) => swatch(PLOT_COLOURS[i], label))));
}

/** @param {Report} page */
function sweepPlots(page) {
  const byRun = new Map(page.runs.all.map((run) => [run.run, Object.assign(run, { values: [] })]));
  const sweeps = new Map();
  for (const value of page.runs.tables.swept_values) {
    const run = byRun.get(value.run);
    if (run.values.push(value) === 1) (sweeps.get(run.sweep) ?? sweeps.set(run.sweep, []).get(run.sweep)).push(run);
  }
  return [...sweeps].map(([sweep, runs]) => runs[0].values.map((/** @type {Row} */ { parameter }) => {
    const lines = plotLines(runs, parameter);
    return lines.length > 0 && sweepPlot(`${sweep ?? "Sweep"}: makespan as “${parameter}” varies`, lines, page);
  }));
}

/** @param {Report} page */
function studySection(page) {
  const { variants } = page.runs;
  const without = variants.filter((run) => !run.hasTimeline).length;
  const assumptions = [...new Set(variants.slice(0, MOST_RANKED).flatMap(assumptionsOf))];
  return variants.length > 0 && element("section", { id: "study" },
    element("h2", {}, "Variants, fastest first"),
    element("div.scroller", {}, rankingTable(page, assumptions)),
    assumptions.map((text, i) => element("p.muted", {}, `[${i + 1}] Assumes that ${text}.`)),
    element("p.muted", {},
      variants.length > MOST_RANKED && `The best ${MOST_RANKED} of ${variants.length} are listed. `,
      without > 0 && `${countText(without, "variant")} came without a timeline, to keep the files small.`),
    element("div.row.plots", {}, sweepPlots(page)));
}
