// Finds slices by part of the label that the timeline draws, or by a field such as "line:12".

/** A field must match whole. Each gives the text that a slice has for it.
 * @type {Record<string, (schedule: Schedule, slice: number) => string>} */
const SEARCH_FIELDS = {
  line: (schedule, slice) => String(schedule.slices.line[slice]),
  name: (schedule, slice) => schedule.names[schedule.slices[schedule.isBlockingCopy(slice) ? "target" : "name"][slice]],
  step: (schedule, slice) => String(schedule.step(slice)),
  op: (schedule, slice) => schedule.placeText(slice, "op"),
  module: (schedule, slice) => schedule.placeText(slice, "module"),
  source: (schedule, slice) => schedule.placeText(slice, "source"),
};

const SEARCH_ORDERS = { time: "in order of time", longest: "longest first", critical: "on the critical path" };

/** @param {Schedule} schedule @param {string} wanted in lower case @returns {(slice: number) => boolean} */
function sliceMatcher(schedule, wanted) {
  const [, field, value] = new RegExp(`^(${Object.keys(SEARCH_FIELDS).join("|")}):\\s*(.+)$`, "s").exec(wanted) ?? [];
  if (field) return (slice) => SEARCH_FIELDS[field](schedule, slice).toLowerCase() === value;
  // Millions of slices have few labels between them, so each label is tried once.
  const { name, target, kind, merged } = schedule.slices;
  const known = new Map();
  const test = (/** @type {number} */ slice) => schedule.drawnLabel(slice).toLowerCase().includes(wanted);
  return (slice) => {
    if (merged[slice] || isNaN(schedule.end(slice)) || schedule.waitRows().has(slice)) return test(slice);
    const key = (target[slice] * schedule.names.length + name[slice]) * 16 + (schedule.isTask(slice) ? kind[slice] : 15);
    return known.get(key) ?? known.set(key, test(slice)).get(key);
  };
}

class Search {
  constructor() {
    /** @type {Map<Schedule, Uint8Array>} */ this.marks = new Map();
    /** @type {{schedule: Schedule, slices: number[], isSorted?: boolean}[]} */ this.found = [];
    /** A key of SEARCH_ORDERS. */ this.order = "time";
    this.count = 0;
    this.current = -1;
  }

  /** @param {Schedule[]} schedules @param {string} text */
  run(schedules, text) {
    const wanted = text.trim().toLowerCase();
    this.marks.clear();
    this.found = wanted ? schedules.map((schedule) => ({ schedule, slices: this.mark(schedule, wanted) })) : [];
    this.count = this.found.reduce((sum, each) => sum + each.slices.length, 0);
    this.current = -1;
  }

  /** @param {Schedule} schedule @param {string} wanted */
  mark(schedule, wanted) {
    const matches = sliceMatcher(schedule, wanted);
    const marks = new Uint8Array(schedule.slices.count);
    const slices = [];
    for (let slice = 0; slice < marks.length; slice++) {
      if (!matches(slice) || (this.order === "critical" && !isOnPath(schedule, slice))) continue;
      marks[slice] = 1;
      slices.push(slice);
    }
    this.marks.set(schedule, marks);
    return slices;
  }

  /** Sorting waits until here, so that typing stays quick.
   * @param {number} direction 1 or -1 @returns {?{schedule: Schedule, slice: number}} */
  step(direction) {
    if (!this.count) return null;
    this.current = (Math.max(this.current, direction < 0 ? 0 : -1) + direction + this.count) % this.count;
    let index = this.current;
    const found = this.found.find((each) => index < each.slices.length || ((index -= each.slices.length), false));
    const { schedule, slices } = found;
    if (!found.isSorted) {
      const { start, length } = schedule.slices;
      const key = (/** @type {number} */ slice) =>
        (this.order !== "time" ? -(length[slice] || 0) : isNaN(start[slice]) ? Number.MAX_VALUE : start[slice]);
      // A launch call carries its task's name, and it is the task whose length people ask for.
      const isLater = (/** @type {number} */ slice) => Number(this.order !== "time" && !schedule.isTask(slice));
      slices.sort((a, b) => isLater(a) - isLater(b) || key(a) - key(b));
      found.isSorted = true;
    }
    return { schedule, slice: slices[index] };
  }

  status() {
    if (!this.found.length) return "";
    const total = this.count.toLocaleString("en");
    return this.current >= 0 ? `${(this.current + 1).toLocaleString("en")} of ${total}` : `${total} found`;
  }
}
