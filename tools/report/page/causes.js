// Why a slice happened when it did, and the chain of such causes back to the start of the run.

/** `atStart` says that the chain goes on from the slice's start, so that what released it later
 * does not matter. `slice` is -1 where the chain ends.
 * @typedef {{slice: number, atStart: boolean, cause: string, isRelease: boolean}} Step */

/** What each cause says of the slice that it explains; the name of the other slice follows. */
const CAUSE_PHRASES = {
  stream: "its stream was busy with", record: "it waited for", resource: "it needed cores or an engine held by",
  sync: "it synchronised with", queue: "the queue was full until the end of", peer: "the last peer to arrive was",
  dispatch: "it runs for the callback", submit: "the host had not submitted it before", call: "it waited for",
  return: "it waited for the return of", thread: "its thread came to it after",
};

/** @param {Schedule} schedule @param {number} slice @param {boolean} atStart @returns {Step} */
function causeOf(schedule, slice, atStart) {
  const { releaseCause, releasedBy, startCause, startedBy } = schedule.slices;
  const words = schedule.words.causes;
  const isRelease = releasedBy[slice] >= 0 && (!atStart || words[releaseCause[slice]] === "dispatch");
  if (!isRelease && !schedule.isTask(slice)) {
    return { slice: schedule.neighbour(slice, -1), atStart: false, cause: "thread", isRelease };
  }
  const other = isRelease ? releasedBy[slice] : startedBy[slice];
  const cause = words[isRelease ? releaseCause[slice] : startCause[slice]];
  const ownTime = isRelease ? schedule.end(slice) : schedule.slices.start[slice];
  const leadsToStart = cause === "peer" || cause === "dispatch" || other < 0 || (cause === "submit"
    ? !(schedule.slices.ready[other] <= schedule.slices.ready[slice])
    : schedule.isTask(other) && !(schedule.end(other) <= ownTime));
  return { slice: other, atStart: leadsToStart, cause, isRelease };
}

/** Steps along one lane are folded into the last of them, whose `count` says how many.
 * @param {Schedule} schedule @param {number} slice @param {boolean} atStart @param {number} most
 * @returns {(Step & {count: number})[]} */
function causeChain(schedule, slice, atStart, most) {
  const chain = [];
  let step = causeOf(schedule, slice, atStart);
  for (let budget = schedule.slices.count; step.slice >= 0 && budget > 0; budget--) {
    const folds = chain.length > 1 && /^(stream|thread)$/.test(step.cause) && chain.at(-1).cause === step.cause;
    if (!folds && chain.length === most) break;
    const count = folds ? chain.pop().count + 1 : 1;
    chain.push(Object.assign(step, { count }));
    step = causeOf(schedule, step.slice, step.atStart);
  }
  return chain;
}

/** @param {Schedule} schedule @param {number} slice @param {Runs} runs @returns {[string, string][]} */
function slowdownFacts({ slowdowns }, slice, runs) {
  const facts = [];
  for (let row = slowdowns.count && firstAbove(slowdowns.task, slice - 1); slowdowns.task?.[row] === slice; row++) {
    const phrase = runs.tables.resources[slowdowns.resource[row]]?.phrase;
    facts.push(["Lost", `${durationText(slowdowns.lost[row])} to ${slowdowns.byLimit[row] ? "the limit on" : "sharing"} ${phrase}`]);
  }
  return facts;
}

/** @param {Schedule} schedule @param {number} slice @returns {[string, string | false][]} */
function waitFacts(schedule, slice) {
  if (schedule.kind(slice) !== "collective" || !schedule.run.summary.has_timings) return [];
  const { peers, outside, outsider } = schedule.collectiveWait(slice);
  return [
    ["Waited", peers > 0 && `${durationText(peers)} for its peers`], ["Waited", outside > 0 && `${durationText(outside)} for ${outsider}`],
    [schedule.knowsWaits ? "Transfer" : "The rest", peers + outside > 0 && durationText(schedule.slices.length[slice] - peers - outside)],
  ];
}

/** @param {Schedule} schedule @param {number} slice @param {Runs} runs @returns {[string, string | false][]} */
function sliceFacts(schedule, slice, runs) {
  const step = schedule.step(slice);
  const { start, length, ready, delay, recordedStart, recordedLength, file, line, result, state, critical, lane } = schedule.slices;
  const isTask = schedule.isTask(slice);
  const span = (/** @type {number} */ from, /** @type {number} */ ns) =>
    `${isNaN(ns) ? "never ends," : durationText(ns)} from ${durationText(from, 9)}`;
  const timed = schedule.run.summary.has_timings;
  const ending = isTask && schedule.words.states[state[slice]];
  return [
    ["Where", `${schedule.kind(slice)} on ${schedule.laneName(lane[slice])}${critical[slice] && timed ? ", on the critical path" : ""}`],
    ["Simulated", isNaN(start[slice]) ? "never starts" : timed && span(start[slice], length[slice])],
    ["Recorded", !isNaN(recordedLength[slice]) && span(recordedStart[slice], recordedLength[slice])],
    ...waitFacts(schedule, slice), ...slowdownFacts(schedule, slice, runs),
    ["Queued for", timed && isTask && start[slice] > ready[slice] && durationText(start[slice] - ready[slice])],
    ["Blocked for", timed && !isTask && ready[slice] > start[slice] && durationText(ready[slice] - start[slice])],
    ["Stalled for", delay[slice] > 0 && `${durationText(delay[slice])}, with no cause in the input`],
    ["Outcome", result[slice] ? `error ${result[slice]}` : (ending === "failed" || ending === "dropped") && ending],
    ["Step", step >= 0 && String(step)],
    ...Object.entries({ Operator: "op", Type: "opType", Shapes: "shapes", Module: "module", Source: "source" })
      .map(([term, column]) => [term, schedule.placeText(slice, column)]),
    ["Input", placeText(schedule.names[file[slice]], line[slice])],
  ];
}

/** @param {Schedule} schedule @param {number} slice @param {Runs} runs @returns {?string} */
function stuckReason(schedule, slice, runs) {
  const lane = schedule.slices.lane[slice];
  const wait = runs.rows("wait_for", schedule.run).find((row) => (schedule.isTask(slice)
    ? row.task === slice : schedule.isStuck(slice) && row.waiter_thread === lane - schedule.streamCount));
  if (wait) return `It is stuck waiting for ${wait.what}.`;
  return isNaN(schedule.slices.start[slice]) ? "It never gets its turn on its stream." : null;
}

/** The chain goes on through the captured ranks, but a rank outside the capture may be the real cause.
 * @param {Schedule} schedule @param {{slice: number, atStart: boolean}} explained @returns {?string} */
function outsideCause(schedule, { slice, atStart }) {
  if (atStart || schedule.kind(slice) !== "collective") return null;
  if (!schedule.knowsWaits && schedule.run.summary.outside_wait_ns > 0) return "it may have waited for a rank outside the capture";
  const { outside, outsider } = schedule.collectiveWait(slice);
  return outside > 0 ? `it waited ${durationText(outside)} for ${outsider}` : null;
}

/** @param {Timeline} timeline */
function raceDetails(timeline) {
  const { schedule, slice } = timeline.selection;
  const race = racesOf(timeline.runs, schedule).get(slice);
  const other = race && findingSlices(timeline.runs, race).find((each) => each !== slice);
  return race && element("p.bad", {}, `It races: ${race.message}. `, race.times > 1 && `This is the first of ${race.times} times. `,
    other !== undefined && [link(`Go to ${schedule.label(other)}`, () => timeline.follow({ slice: other, atStart: false })), " · "],
    link("See the finding", () => timeline.showFinding(race)));
}

/** @param {Timeline} timeline @returns {Child[]} */
function selectionDetails(timeline) {
  const { schedule, slice, atStart } = timeline.selection;
  const chain = schedule.grain ? [] : causeChain(schedule, slice, atStart, 6);
  const outside = [timeline.selection, ...chain].map((explained) => outsideCause(schedule, explained));
  const outsideItem = (/** @type {number} */ i) => outside[i] && element("li", {}, element("b", {}, outside[i]));
  const steps = [outsideItem(0), ...chain.flatMap((step, i) => [element("li", {},
    step.count > 1 ? `${countText(step.count, step.cause === "stream" ? "task" : "call")} in a row, back to`
      : outside[i] && step.cause === "peer" ? "before that, the last of the captured ranks to arrive was" : CAUSE_PHRASES[step.cause],
    " ", link(shortened(schedule.label(step.slice), 70), () => timeline.follow(step)),
    element("span.muted", {}, ` on ${schedule.laneName(schedule.slices.lane[step.slice])}`)), outsideItem(i + 1)])].filter(Boolean);
  const stuck = stuckReason(schedule, slice, timeline.runs);
  return [
    element("div", {}, element("h3", { id: "selected" }, schedule.label(slice)),
      timeline.schedules.length > 1 && element("p.muted", {}, `In ${schedule.run.name}`),
      raceDetails(timeline), stuck && element("p.bad", {}, stuck),
      element("dl", {}, sliceFacts(schedule, slice, timeline.runs).map(([term, text]) =>
        text && [element("dt", {}, term), element("dd", {}, text)]))),
    element("div", { id: "causes" },
      element("h3", {}, `Why it ${outside[0] || (chain[0]?.isRelease && chain[0].cause !== "dispatch") ? "ended" : "started"} when it did`),
      steps.length ? element("ol", {}, steps) : element("p.muted", {},
        schedule.grain ? "Causes are left out of an aggregated timeline; the run database has them." : "Nothing before it held it up.")),
  ];
}
