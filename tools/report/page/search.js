// Finds slices by part of their name, or by their input line.

class Search {
  constructor() {
    /** @type {Map<Schedule, Uint8Array>} */ this.marks = new Map();
    /** @type {{schedule: Schedule, slices: number[]}[]} */ this.found = [];
    this.count = 0;
    this.current = -1;
  }

  /** @param {Schedule[]} schedules @param {string} text a part of a name, or "line:12" */
  run(schedules, text) {
    const wanted = text.trim().toLowerCase();
    this.marks.clear();
    this.found = wanted ? schedules.map((schedule) => ({ schedule, slices: this.mark(schedule, wanted) })) : [];
    this.count = this.found.reduce((sum, each) => sum + each.slices.length, 0);
    this.current = -1;
  }

  /** @param {Schedule} schedule @param {string} wanted */
  mark(schedule, wanted) {
    const line = Number(/^line:\s*(\d+)$/.exec(wanted)?.[1]);
    const { count, name } = schedule.slices;
    const lines = line ? schedule.slices.line : null;
    const named = Uint8Array.from(schedule.names, (each) => Number(each.toLowerCase().includes(wanted)));
    const { kind, target } = schedule.slices;
    const copy = schedule.words.kinds.indexOf("copy");
    const marks = new Uint8Array(count);
    const slices = [];
    for (let slice = 0; slice < count; slice++) {
      marks[slice] = lines ? Number(lines[slice] === line) : named[name[slice]];
      // A blocking copy has no task, so its call stands for it.
      if (!lines && slice >= schedule.taskCount && kind[slice] === copy) marks[slice] |= named[target[slice]];
      if (marks[slice]) slices.push(slice);
    }
    this.marks.set(schedule, marks);
    return slices;
  }

  /** @param {number} direction 1 or -1 @returns {?{schedule: Schedule, slice: number}} */
  step(direction) {
    if (!this.count) return null;
    this.current = (Math.max(this.current, direction < 0 ? 0 : -1) + direction + this.count) % this.count;
    let index = this.current;
    const { schedule, slices } = this.found.find((each) => index < each.slices.length || ((index -= each.slices.length), false));
    return { schedule, slice: slices[index] };
  }

  status() {
    if (!this.found.length) return "";
    const total = this.count.toLocaleString("en");
    return this.current >= 0 ? `${(this.current + 1).toLocaleString("en")} of ${total}` : `${total} found`;
  }
}
