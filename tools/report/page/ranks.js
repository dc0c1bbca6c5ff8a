// The processes of a job that was read from its logs, and whom each rank waits for.

/** What logs say of a whole rank is replayed on a made-up stream, whose calls the job never made.
 * @param {Schedule} schedule @param {number} lane */
function standsForRank(schedule, lane) {
  return schedule.run.origin === "log" && schedule.lanes[lane]?.name === "HCCL";
}

/** "waits for rank 9: ...", or what became of a rank that waits for nobody.
 * @param {Schedule} schedule @param {Row} wait */
function rankWaitText(schedule, wait) {
  const holder = schedule.lanes[schedule.holderLane(wait)];
  const state = schedule.grain || wait.task === null ? wait.what : schedule.names[schedule.slices.name[wait.task]];
  return holder ? `waits for rank ${holder.rank}: ${state}` : state;
}

/** The note in which the first finding admits that the logs leave the cause open. @param {Row} run @returns {?string} */
function doubtOf({ summary }) {
  return summary.findings[0]?.notes.find((/** @type {Row} */ note) => note.message.startsWith("the logs do not settle"))?.message;
}

/** @param {Report} page */
function ranksSection(page) {
  const { baseline } = page.runs;
  const { processes = [], root_ranks: roots = [] } = baseline.summary;
  const waits = new Map();
  for (const wait of baseline.hasTimeline ? page.runs.rows("wait_for", baseline) : []) {
    const schedule = page.runs.schedule(baseline);
    const lane = schedule.waiterLane(wait);
    if (standsForRank(schedule, lane)) {
      // A rank that waits for nobody stands at the first finding's line, which may be in another rank's log.
      const place = schedule.holderLane(wait) !== null && placeText(wait.file, wait.line, baseline.source);
      waits.set(schedule.lanes[lane].rank, [rankWaitText(schedule, wait), element("div.change.muted", {}, place)]);
    }
  }
  const unlogged = roots.filter((/** @type {number} */ rank) => !processes.some((/** @type {Row} */ each) => each.rank === rank));
  const rows = [...processes, ...unlogged.map((/** @type {number} */ rank) => ({ rank, hasNoLog: true }))]
    .sort((a, b) => roots.includes(b.rank) - roots.includes(a.rank) || (a.rank ?? Infinity) - (b.rank ?? Infinity));
  const known = (/** @type {?(string | number)} */ value) => String(value ?? "–");
  return rows.some((row) => row.rank !== null) && element("section", { id: "ranks" }, element("h2", {}, "Ranks"),
    longTable(["Rank", "State", "Host", "Device", "Process", "Communicator"], rows, (row) => [
      [known(row.rank), roots.includes(row.rank) && element("b.bad", {}, " look here first"), row.hasNoLog && " (no log)"],
      waits.get(row.rank) ?? "–", ...[row.host, row.device, row.pid, row.communicator].map(known)]));
}
