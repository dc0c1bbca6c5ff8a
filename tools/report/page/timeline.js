// The timeline's state: which runs it shows, the time in view, and what is selected.

class Timeline {
  /** @param {Runs} runs @param {(finding: Row) => void} showFinding */
  constructor(runs, showFinding) {
    this.runs = runs;
    this.showFinding = showFinding;
    /** @type {Schedule[]} */ this.schedules = [];
    /** @type {TimelineRow[]} */ this.rows = [];
    /** @type {?{schedule: Schedule, slice: number, atStart: boolean}} */ this.selection = null;
    /** @type {Timeline["selection"][]} where following causes came from */ this.trail = [];
    this.options = { path: true, arrows: true, use: true, recorded: Boolean(runs.baseline.summary.replay) };
    this.search = new Search();
    this.from = this.to = this.width = this.height = this.frame = 0;
    this.canvas = /** @type {HTMLCanvasElement} */ (element("canvas", { tabIndex: 0, role: "application", ariaLabel: "Timeline. The arrow keys select a task." }));
    this.spacer = element("div", {}, this.canvas);
    this.scroller = element("div.lanes", {}, this.spacer);
    this.details = element("div.details.card", { id: "details", ariaLive: "polite" });
    this.notice = element("span.muted", { id: "notice" });
    new ResizeObserver(() => this.redraw()).observe(this.scroller);
  }

  /** @param {?Row} variant to align under the baseline */
  show(variant) {
    this.schedules = [this.runs.baseline, variant].filter((run) => run?.hasTimeline).map((run) => this.runs.schedule(run));
    this.layOut();
    this.select(null);
    this.fit();
  }

  layOut() {
    this.rows = layOutRows(this.schedules, this.options, this.runs.tables.resources);
    const last = this.rows.at(-1);
    this.spacer.style.height = `${(last ? last.top + last.height : RULER_HEIGHT) + 4}px`;
    this.redraw();
  }

  /** With many lanes, the baseline alone fills the view. */
  scrollToLastRun() { this.scroller.scrollTop = (this.rows.findLast((row) => row.isRun)?.top ?? 0) - this.scroller.clientHeight / 2; }

  /** A hang gets room on the right for what is stuck. */
  extent() {
    return Math.max(...this.schedules.map(({ run }) =>
      Math.max(run.makespan_ns, 10) * (run.status === "completed" ? 1.01 : 1.6)));
  }

  perPixel() { return (this.to - this.from) / Math.max(this.width - LABEL_WIDTH, 1); }

  /** @param {number} x on the canvas */
  timeAt(x) { return this.from + (x - LABEL_WIDTH) * this.perPixel(); }

  /** @param {number} from @param {number} span */
  setView(from, span) {
    const [low, high] = [-0.005 * this.extent(), this.extent()];
    span = this.allowedSpan(span);
    this.from = Math.max(low, Math.min(from, high - span));
    this.to = this.from + span;
    this.redraw();
  }

  /** @param {number} span */
  allowedSpan(span) { return Math.min(Math.max(span, 10, this.extent() / 1e13), 1.005 * this.extent()); }

  fit() { this.setView(-Infinity, Infinity); }

  /** Keeps the time at `x` where it is. @param {number} factor @param {number} x */
  zoom(factor, x = (LABEL_WIDTH + this.width) / 2) {
    const [anchor, old] = [this.timeAt(x), this.to - this.from];
    const span = this.allowedSpan(old * factor);
    this.setView(anchor - ((anchor - this.from) * span) / old, span);
  }

  /** @param {number} pixels */
  pan(pixels) { this.setView(this.from + pixels * this.perPixel(), this.to - this.from); }

  /** @param {number} x @param {number} y @returns {TimelineRow | undefined} */
  rowAt(x, y) {
    const down = y + this.scroller.scrollTop;
    return this.rows.find((each) => x >= LABEL_WIDTH && y > RULER_HEIGHT && down >= each.top && down < each.top + each.height);
  }

  /** @param {number} x @param {number} y @returns {?{schedule: Schedule, slice: number}} */
  hit(x, y) {
    const row = this.rowAt(x, y);
    const slice = row && row.schedule ? trackOf(row).sliceAt(this.timeAt(x), 3 * this.perPixel()) : -1;
    return row && slice >= 0 ? { schedule: row.schedule, slice } : null;
  }

  /** @param {?{schedule: Schedule, slice: number, atStart?: boolean}} chosen */
  select(chosen, trail = []) {
    this.selection = chosen && { atStart: false, ...chosen };
    this.trail = trail;
    // A link in the panel is about to go, and the keyboard must not be left without a place.
    if (this.details.contains(document.activeElement)) this.canvas.focus({ preventScroll: true });
    fill(this.details, chosen ? selectionDetails(this) : keysHelp());
    this.details.scrollTop = 0;
    this.redraw();
  }

  /** Brings the selection into view; if `closely`, also to a size that can be read. @param {boolean} closely */
  reveal(closely) {
    if (!this.selection) return;
    const { schedule, slice } = this.selection;
    const [start, length] = [schedule.slices.start[slice], schedule.slices.length[slice] || 0];
    const span = closely && length ? 4 * length : this.to - this.from;
    if (!isNaN(start) && (closely || start > this.to || start + length < this.from)) {
      this.setView(start + Math.min(length, span / 2) / 2 - span / 2, span);
    }
    const { top } = schedule.lanes[schedule.slices.lane[slice]].row;
    const { scrollTop, clientHeight } = this.scroller;
    if (top < scrollTop + RULER_HEIGHT || top > scrollTop + clientHeight - 30) this.scroller.scrollTop = top - clientHeight / 2;
    this.scroller.scrollIntoView({ block: "nearest" });
  }

  /** @param {Step} step */
  follow(step) {
    if (step.slice < 0 || this.selection.schedule.grain) return;
    const { schedule } = this.selection;
    this.select({ schedule, slice: step.slice, atStart: step.atStart }, [...this.trail, this.selection]);
    this.reveal(false);
  }

  goBack() {
    if (this.trail.length) this.select(this.trail.at(-1), this.trail.slice(0, -1));
    this.reveal(false);
  }

  /** @param {number} direction */
  stepAlongLane(direction) {
    if (!this.selection) return this.stepAcrossLanes(1);
    const { schedule, slice } = this.selection;
    const next = schedule.neighbour(slice, direction);
    if (next >= 0) this.select({ schedule, slice: next });
    this.reveal(false);
  }

  /** Selects what is nearest in time on the next lane, or on the first if nothing is selected.
   * @param {number} direction */
  stepAcrossLanes(direction) {
    const { schedule, slice } = this.selection ?? {};
    const rows = this.rows.filter((row) => row.type === "lane");
    const at = schedule ? rows.indexOf(schedule.lanes[schedule.slices.lane[slice]].row) : -1;
    const row = rows[schedule ? at + direction : 0];
    if (!row) return;
    const start = schedule ? schedule.slices.start[slice] : this.from;
    const time = isNaN(start) ? this.to : Math.max(start, this.from);
    const { starts, ends, slices, count } = trackOf(row);
    const after = Math.min(firstAbove(ends, time), count - 1);
    const nearest = after > 0 && time - ends[after - 1] < starts[after] - time ? after - 1 : after;
    this.select({ schedule: row.schedule, slice: slices[nearest] ?? row.schedule.lanes[row.lane].slices[0] });
    this.reveal(false);
  }

  redraw() { this.frame ||= requestAnimationFrame(() => this.draw()); }

  draw() {
    this.frame = 0;
    [this.width, this.height] = [this.scroller.clientWidth, this.scroller.clientHeight];
    const [width, height] = [this.width, this.height].map((size) => Math.round(size * devicePixelRatio));
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height, style: `width: ${this.width}px; height: ${this.height}px` });
    }
    const painter = new Painter(this);
    painter.paint();
    const notice = painter.hiddenArrows ? "Zoom in to see the arrows." : "";
    if (this.notice.textContent !== notice) this.notice.textContent = notice;
  }
}
