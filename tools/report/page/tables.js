// Where one run's time goes: by step, task, stream, operator, module, line and sync.

const MOST_TABLE_ROWS = 200;
const GROUPING_LABELS = {
  op: "Framework operator", module: "Module", module_class: "Class of module", line: "Source line", cause: "Innermost scope or call",
};
const STEP_PARTS = [
  ["computing_ns", "computing", COLOURS.compute], ["exposed_communication_ns", "exposed communication", COLOURS.communication],
  ["free_ns", "free", COLOURS.waiting],
];

/** @param {string[]} headings @param {Row[]} rows @param {(row: Row) => Child[]} cellsOf */
function longTable(headings, rows, cellsOf) {
  return [element("div.scroller", {}, table(headings, rows.slice(0, MOST_TABLE_ROWS).map(cellsOf))),
    rows.length > MOST_TABLE_ROWS && element("p.muted", {},
      `These are the first ${MOST_TABLE_ROWS} of ${rows.length.toLocaleString("en")}. The run database has them all.`)];
}

/** @param {number} ns */
function timeOrDash(ns) { return ns ? durationText(ns) : "–"; }

/** @param {Row} summary @param {Row} step */
function stepName(summary, step) { return `step ${step.step}${summary.ranks > 1 ? ` of rank ${step.rank}` : ""}`; }

/** @param {Row} run @param {Report} page */
function stepsTable(run, page) {
  const { steps = [], slowest_step: slowest } = run.summary;
  const length = (/** @type {Row} */ step) => step.end_ns - step.start_ns;
  const longest = steps.reduce((/** @type {number} */ most, /** @type {Row} */ step) => Math.max(most, length(step)), 1);
  return steps.length > 0 && [
    longTable(["Step", "", "#Length", "#Computing", "#Exposed communication", "#Overlapped", "#Free"], steps, (step) => [
      [page.linkIn(run, stepName(run.summary, step), () => page.showSpan(step.start_ns, step.end_ns)),
        element("span.muted", {}, step.warm_up && " (warm-up)", slowest?.rank === step.rank && slowest.step === step.step && " (slowest)")],
      partsBar(STEP_PARTS.map(([key, label, colour]) => [step[key], label, colour]), length(step) / longest),
      ...[length(step), step.computing_ns, step.exposed_communication_ns, step.overlapped_ns, step.free_ns].map(timeOrDash)]),
    element("div.row.legend.muted", {}, STEP_PARTS.map(([, label, colour]) => swatch(colour, label)))];
}

/** @param {Row} run @param {Report} page */
function timeByTable(run, page) {
  const rows = page.runs.ownRows("time_by", run);
  const groupings = Object.keys(GROUPING_LABELS).filter((grouping) => rows.some((row) => row.grouping === grouping));
  const pathNs = (/** @type {Row} */ row) => row.host_path_ns + row.device_path_ns;
  const holder = element("div");
  const show = (/** @type {string} */ grouping) => {
    const field = { op: "op", module: "module", line: "source" }[grouping];
    buttons.forEach((button, i) => (button.ariaPressed = String(groupings[i] === grouping)));
    fill(holder, longTable([GROUPING_LABELS[grouping], "#Host", "#Device", "#On the path", "#Of the run", "#Tasks"],
      rows.filter((row) => row.grouping === grouping).sort((a, b) => pathNs(b) - pathNs(a)), (row) => [
        field && !row.name.startsWith("(") ? page.linkIn(run, row.name, () => page.showSearch(`${field}:${row.name}`, run)) : row.name,
        timeOrDash(row.host_ns), timeOrDash(row.device_ns), timeOrDash(pathNs(row)),
        percentText(pathNs(row), run.makespan_ns), row.tasks.toLocaleString("en")]));
  };
  const buttons = groupings.map((grouping) => element("button", { value: grouping, onclick: () => show(grouping) }, GROUPING_LABELS[grouping]));
  if (groupings.length) show(groupings[0]);
  return groupings.length > 0 && [element("div.row.tabs", {}, buttons), holder,
    !groupings.includes("module") && run.origin === "profile" &&
      element("p.muted", {}, "For modules and source lines, profile with with_stack=True and with_modules=True.")];
}

/** Goes to the sync's longest call. It reads "aten::item at main.py:511 (aclrtSynchronizeStream) in step 2 on rank 0".
 * @param {Row} run @param {Row} sync @param {Report} page */
function syncLink(run, { api, framework_op: op, source, rank, calls, longest_call: call }, page) {
  const schedule = page.runs.schedule(run);
  const step = calls === 1 ? schedule.step(schedule.callSlice(call)) : -1;
  const name = [op ?? api, source && `at ${source}`, op && `(${api})`, step >= 0 && `in step ${step}`, run.summary.ranks > 1 && `on rank ${rank}`];
  return link(name.filter(Boolean).join(" "), () => page.showSlice(schedule, schedule.callSlice(call)));
}

/** @param {Row} run @param {Report} page */
function syncsTable(run, page) {
  const syncs = page.runs.ownRows("syncs", run);
  const startText = (/** @type {?number} */ call) => {
    const schedule = page.runs.schedule(run);
    return schedule.callSlice(call) >= 0 && durationText(schedule.slices.start[schedule.callSlice(call)]);
  };
  return syncs.length > 0 && longTable(["Sync", "#In all", "#Longest", "#Longest starts at", "#Calls"], syncs, (sync) => [
    [syncLink(run, sync, page),
      sync.stack && element("details", {}, element("summary.muted", {}, "stack"), element("pre", {}, sync.stack.replaceAll(";", "\n")))],
    timeOrDash(sync.total_ns), timeOrDash(sync.longest_ns), startText(sync.longest_call), sync.calls.toLocaleString("en")]);
}

/** @param {Row} run @param {Report} page */
function lostTimeTable({ summary }, page) {
  const rows = Object.entries(summary.lost_ns ?? {}).filter(([, ns]) => ns > 0).sort((a, b) => b[1] - a[1]);
  const phrase = (/** @type {string} */ word) => page.runs.tables.resources.find((/** @type {Row} */ each) => each.word === word)?.phrase;
  return rows.length > 0 && table(["Against running alone, tasks lose time to", "#Summed over tasks"],
    rows.map(([word, ns]) => [phrase(word) ? `sharing ${phrase(word)}` : word.replaceAll("_", " "), durationText(ns)]));
}

/** @param {Row} run */
function devicesTable({ summary }) {
  const devices = summary.by_device.filter((/** @type {Row} */ device) => device.communication_ns);
  return devices.length > 0 && longTable(["Device", "#Busy", "#Communication", "#Hidden by other work"], devices, (device) => [
    `rank ${device.rank}, device ${device.device}`, percentText(device.busy_ns, summary.makespan_ns), durationText(device.communication_ns),
    percentText(device.communication_ns - device.exposed_communication_ns, device.communication_ns)]);
}

/** @param {Row} run @param {Report} page */
function runTables(run, page) {
  const { summary } = run;
  const section = (/** @type {string} */ id, /** @type {string} */ title, /** @type {Child} */ body) =>
    body && element("section", { id }, element("h2", {}, title, page.runs.suffix(run)), body);
  const times = (/** @type {number} */ ns) => [durationText(ns), percentText(ns, summary.makespan_ns)];
  const [printout] = page.runs.ownRows("printouts", run);
  return [
    run.bound !== "none" && [
      section("steps", "Steps", stepsTable(run, page)),
      element("div.columns", {},
        section("top-tasks", "Top tasks on the critical path", summary.critical_path.top_tasks.length > 0 &&
          longTable(["Name", "#Tasks", "#Time", "#Of the run"], summary.critical_path.top_tasks, (task) => [
            element("div.named", {}, swatch(COLOURS[task.share], ""), page.linkIn(run, task.name, () => page.showCritical(task.name, run))),
            task.tasks.toLocaleString("en"), ...times(task.total_ns)])),
        section("streams", "Busiest streams", summary.by_stream.length > 0 &&
          longTable(["Stream", "#Tasks", "#Busy", "#Of the run"], [...summary.by_stream].sort((a, b) => b.busy_ns - a.busy_ns), (stream) => [
            summary.ranks > 1 ? `${laneTitle("stream", stream.name)} of rank ${stream.rank}` : laneTitle("stream", stream.name),
            stream.tasks.toLocaleString("en"), ...times(stream.busy_ns)]))),
      section("time-by", "Time by place in the program", timeByTable(run, page)),
      section("syncs", "Syncs, by how long they hold the host", syncsTable(run, page)),
      element("div.columns", {}, section("devices", "Communication", devicesTable(run)),
        section("lost", "Time lost to sharing", lostTimeTable(run, page))),
    ],
    printout && element("details", { id: "printout" },
      element("summary", {}, "The summary as the terminal prints it", page.runs.suffix(run)), element("pre", {}, printout.text)),
  ];
}
