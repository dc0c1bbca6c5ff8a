// Reads what aclsim put in the page. A run's tasks and calls are one list of slices, held as a
// typed array per column so that millions of them cost no objects. NaN is a time that never came.

/** @typedef {Record<string, any>} Row a row of the run database, or an object of a summary */

/** @param {string} id */
function readJson(id) {
  return JSON.parse(document.getElementById(id).textContent);
}

/** The inverse of tools/report/columns.c. Nulls become NaN, or -1 in an integer array.
 * @template {Float64Array | Int32Array | Uint8Array} T @param {string} text @param {T} values */
function unpackColumn(text, values) {
  const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  const digits = new Uint8Array(128);
  [...alphabet].forEach((letter, digit) => (digits[letter.charCodeAt(0)] = digit));
  const absent = values instanceof Float64Array ? NaN : -1;
  let at = 0, row = 0, value = 0, token = 0, counting = false;
  while (at < text.length) {
    let number = 0;
    for (let weight = 1, digit = 32; digit & 32; weight *= 32) {
      digit = digits[text.charCodeAt(at++)];
      number += (digit & 31) * weight;
    }
    if (number === 1 && !counting) {
      counting = true;
      continue;
    }
    const end = row + (counting ? number : 1);
    token = counting ? token : number;
    counting = false;
    const step = token % 2 ? (1 - token) / 2 : token / 2 - 1;
    if (token === 2 && value === 0) row = end; // leaves pages of zeros untouched
    while (row < end) values[row++] = token ? (value += step) : absent;
  }
  return values;
}

/** Each column is unpacked when it is first used, so opening pays only for what is drawn.
 * @param {Row} packed @returns {Row} */
function unpackTable(packed = { count: 0 }) {
  const times = /^(start|length|ready|delay|recordedStart|recordedLength|peers|outside|lost)$/;
  const bytes = /^(kind|state|critical|inferred|startCause|releaseCause)$/;
  const columns = { count: packed.count };
  for (const key of Object.keys(packed).filter((name) => name !== "count")) {
    const Type = times.test(key) ? Float64Array : bytes.test(key) ? Uint8Array : Int32Array;
    Object.defineProperty(columns, key, {
      configurable: true,
      get() {
        const value = unpackColumn(packed[key], new Type(packed.count));
        Object.defineProperty(columns, key, { value });
        return value;
      },
    });
  }
  return columns;
}

/** The first position in [low, high) whose value is above `limit`, or `high`.
 * @param {Float64Array} sorted @param {number} limit @param {number} low @param {number} high */
function firstAbove(sorted, limit, low = 0, high = sorted.length) {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] > limit) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** One run's schedule. A slice is an index into its columns. */
class Schedule {
  /** @param {Row} run */
  constructor(run) {
    const data = readJson(`timeline-${run.run}`);
    this.run = run;
    /** @type {string[]} */ this.names = data.names;
    /** @type {Row[]} */ this.lanes = data.lanes;
    this.words = { kinds: data.kinds, states: data.states, causes: data.causes };
    this.taskCount = data.taskCount;
    this.streamCount = data.streamCount;
    this.grain = data.grain;
    this.slices = unpackTable(data.slices);
    this.edges = unpackTable(data.edges);
    this.pathHost = unpackTable(data.pathHost);
    this.places = unpackTable(data.places);
    this.waits = unpackTable(data.waits);
    this.slowdowns = unpackTable(data.slowdowns);
    this.use = unpackTable(data.use);
    /** False for an older file, which does not say which collective waited for an outside rank. */
    this.knowsWaits = Boolean(data.waits);
    this.hasRanks = new Set(this.lanes.map((lane) => lane.rank)).size > 1;
    this.groupByLane();
  }

  /** Gives each lane its slices in order, and notes each slice's position among them. */
  groupByLane() {
    const { count, lane } = this.slices;
    const sizes = new Int32Array(this.lanes.length);
    const position = (this.position = new Int32Array(count));
    for (let slice = 0; slice < count; slice++) position[slice] = sizes[lane[slice]]++;
    const lists = this.lanes.map((each, i) => (each.slices = new Int32Array(sizes[i])));
    for (let slice = 0; slice < count; slice++) lists[lane[slice]][position[slice]] = slice;
  }

  /** @param {number} slice */
  isTask(slice) { return slice < this.taskCount; }

  /** An aggregated timeline has no single calls, and gives -1. @param {?number} call */
  callSlice(call) { return this.grain || call === null ? -1 : this.taskCount + call; }

  /** @param {number} slice @returns {number} -1 outside any step */
  step(slice) { return this.places.step[this.slices.place[slice]] ?? -1; }

  /** @param {number} slice @returns {string} */
  kind(slice) { return this.isTask(slice) ? this.words.kinds[this.slices.kind[slice]] : "call"; }

  /** @param {number} slice */
  end(slice) { return this.slices.start[slice] + this.slices.length[slice]; }

  /** @param {number} slice */
  isStuck(slice) { return !isNaN(this.slices.start[slice]) && isNaN(this.slices.length[slice]); }

  /** A blocking copy has no task, so its call stands for it. @param {number} slice */
  isBlockingCopy(slice) { return !this.isTask(slice) && this.words.kinds[this.slices.kind[slice]] === "copy"; }

  /** @param {number} slice @param {string} column of `places` @returns {string} */
  placeText(slice, column) { return this.names[this.places[column][this.slices.place[slice]]]; }

  /** @returns {Map<number, number>} each task's row in `waits` */
  waitRows() { return (this.waitRowOf ??= new Map(Array.from(this.waits.task ?? [], (task, row) => [task, row]))); }

  /** How long a collective waited for its peers, and then for a rank outside the capture, before its transfer.
   * @param {number} slice @returns {{peers: number, outside: number, outsider: string}} */
  collectiveWait(slice) {
    const row = this.waitRows().get(slice);
    if (row === undefined) {
      const { start, releasedBy, releaseCause } = this.slices;
      const hadPeer = !this.knowsWaits && this.words.causes[releaseCause[slice]] === "peer";
      return { peers: hadPeer ? Math.max(start[releasedBy[slice]] - start[slice], 0) : 0, outside: 0, outsider: "" };
    }
    const { peers, outside, rank } = this.waits;
    const outsider = rank[row] < 0 ? "a rank outside the capture (inferred)" : `rank ${rank[row]}, which is outside the capture`;
    return { peers: peers[row], outside: outside[row], outsider };
  }

  /** @param {Row} wait a row of wait_for @returns {number} */
  waiterLane(wait) { return wait.waiter_stream ?? this.streamCount + wait.waiter_thread; }

  /** @param {Row} wait @returns {?number} null if nobody would release it */
  holderLane(wait) { return wait.holder_stream ?? (wait.holder_thread === null ? null : this.streamCount + wait.holder_thread); }

  /** @param {Row} wait @returns {?number} */
  stuckSlice(wait) {
    return this.lanes[this.waiterLane(wait)].slices.find((/** @type {number} */ slice) => this.isStuck(slice)) ?? (this.grain ? null : wait.task);
  }

  /** A task that waited is on the critical path only from when it was released. @param {number} slice */
  pathStart(slice) {
    const { start, critical, releasedBy, releaseCause } = this.slices;
    const other = releasedBy[slice];
    const released = other < 0 || (this.isTask(other) && !critical[other]) ? NaN : this.words.causes[releaseCause[slice]] === "peer" ? start[other] : this.end(other);
    return released > start[slice] && released <= this.end(slice) ? released : start[slice];
  }

  /** @param {number} slice @param {number} step @returns {number} -1 past either end */
  neighbour(slice, step) {
    return this.lanes[this.slices.lane[slice]].slices[this.position[slice] + step] ?? -1;
  }

  /** @param {number} slice */
  label(slice) {
    const { name, target, merged } = this.slices;
    const [own, kind] = [this.names[name[slice]], this.kind(slice)];
    if (merged[slice]) return `${own} and ${merged[slice] - 1} more`;
    if (kind === "call") return target[slice] ? `${own} ${this.names[target[slice]]}` : own;
    return /^(wait|record|reset)$/.test(kind) && !own.toLowerCase().includes(kind) ? `${kind} ${own}` : own;
  }

  /** The label, with what the timeline adds to it. @param {number} slice */
  drawnLabel(slice) {
    if (this.isStuck(slice)) return `stuck in ${this.label(slice)}`;
    if (isNaN(this.slices.start[slice]) && this.run.status !== "completed") return `stuck before ${this.label(slice)}`;
    const wait = this.kind(slice) === "collective" && this.collectiveWait(slice);
    return this.label(slice) + (wait.outside ? `, waiting for ${wait.outsider}` : wait.peers ? ", waiting for its peers" : "");
  }

  /** @param {number} index */
  laneName(index) {
    const lane = this.lanes[index];
    const name = laneTitle(lane.isThread ? "thread" : "stream", lane.name);
    return this.hasRanks ? `${name} of rank ${lane.rank}` : name;
  }

  /** @param {number} slice @returns {string} a key of COLOURS */
  share(slice) {
    const kind = this.kind(slice);
    const { ready, start, releaseCause } = this.slices;
    if (kind === "call") {
      const blocked = ready[slice] - start[slice];
      return this.isBlockingCopy(slice) && 2 * blocked < this.slices.length[slice] ? "copy" : blocked > 0 ? "waiting" : "host";
    }
    if (kind === "collective") return "communication";
    if (kind === "callback") return "host";
    if (kind === "wait" || this.words.causes[releaseCause[slice]] === "record") return "waiting";
    return kind === "copy" ? "copy" : kind === "record" || kind === "reset" ? "launch" : "compute";
  }
}

/** The runs of the file, each with its summary parsed and its schedule read on demand. */
class Runs {
  constructor() {
    /** @type {Row} */ this.tables = readJson("tables");
    /** @type {Row[]} */
    this.all = this.tables.runs.map((/** @type {Row} */ run) => ({
      ...run,
      summary: JSON.parse(run.summary),
      hasTimeline: document.getElementById(`timeline-${run.run}`) !== null,
    }));
    [this.baseline, ...this.variants] = this.all;
    for (const run of this.all) {
      const { findings, samples, baseline_samples: baselineSamples } = run.summary;
      findings.forEach((/** @type {Row} */ finding, /** @type {number} */ index) => Object.assign(finding, { run, index }));
      run.isBroken = run.status !== "completed" || this.errors(run).length > 0;
      // Variants are compared by the time that they would take for the baseline's number of samples.
      run.comparableNs = samples ? (run.makespan_ns * baselineSamples) / samples : run.makespan_ns;
    }
    this.variants.sort((a, b) => a.isBroken - b.isBroken || (a.isBroken ? 0 : a.comparableNs - b.comparableNs));
  }

  /** What is wrong with a variant: why it hangs, or the errors that the baseline has not.
   * @param {Row} run @returns {Row[]} */
  errors({ summary, status }) {
    return summary.findings.filter((/** @type {Row} */ finding, /** @type {number} */ i) =>
      status === "completed" ? summary.introduced?.includes(i) : finding.severity === "error");
  }

  /** @param {Row} run @returns {Schedule} */
  schedule(run) { return (run.schedule ??= new Schedule(run)); }

  /** @param {string} name @param {Row} run @returns {Row[]} */
  rows(name, run) { return this.tables[name].filter((/** @type {Row} */ row) => row.run === run.run); }

  /** Logs may hold errors and waits between ranks, but no work to draw. @param {Row} run */
  hasSlices(run) {
    const schedule = run.hasTimeline && this.schedule(run);
    return schedule && schedule.lanes.some((lane, i) => lane.slices.length > 0 && !standsForRank(schedule, i));
  }

  /** Of a table that comes with the run's timeline. @param {string} name @param {Row} run @returns {Row[]} */
  ownRows(name, run) { return run.hasTimeline ? (run.ownTables ??= readJson(`tables-${run.run}`))[name] : []; }

  /** What a heading adds in a study, to say which run it is about. @param {Row} run */
  suffix(run) { return !this.variants.length ? "" : run === this.baseline ? " (baseline)" : ` (“${run.name}”)`; }

  /** The input's line, if it was kept. @param {Row} place */
  quote(place) {
    const found = this.tables.source_lines.find((/** @type {Row} */ row) =>
      row.file === place.file && row.line === place.line);
    return found && element("code.quote", {}, found.text);
  }
}
