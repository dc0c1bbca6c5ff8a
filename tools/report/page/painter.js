// Draws one frame of the timeline. Slices thinner than a pixel are drawn together as a column
// whose strength shows how much of that time they fill.

const LABEL_WIDTH = 170;
const MOST_ARROWS = 150;

class Painter {
  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
    this.pen = timeline.canvas.getContext("2d");
    [this.width, this.height] = [timeline.width, timeline.height];
    this.scrollTop = timeline.scroller.scrollTop;
    this.perPixel = timeline.perPixel();
    this.hiddenArrows = false;
  }

  /** Kept near the canvas, since a zoomed slice may be billions of pixels wide. @param {number} time */
  x(time) {
    return Math.max(-1e4, Math.min(1e4 + this.width, LABEL_WIDTH + (time - this.timeline.from) / this.perPixel));
  }

  /** @param {string} colour @param {number} left @param {number} top @param {number} width @param {number} height */
  box(colour, left, top, width, height, alpha = 1) {
    this.pen.globalAlpha = alpha;
    this.pen.fillStyle = colour;
    this.pen.fillRect(left, top, width, height);
    this.pen.globalAlpha = 1;
  }

  /** Cuts the text to the room. @param {string} text @param {number} left @param {number} middle @param {number} room */
  text(text, left, middle, room, colour = COLOURS.ink, font = "12px") {
    this.pen.font = `${font} system-ui, sans-serif`;
    this.pen.fillStyle = colour;
    const width = this.pen.measureText(text).width;
    const fits = width <= room ? text.length : Math.floor((text.length * room) / width) - 1;
    if (fits >= Math.min(3, text.length)) this.pen.fillText(shortened(text, fits), left, middle + 4, room);
  }

  paint() {
    const { rows, schedules, options } = this.timeline;
    const shown = rows.filter((row) => row.top + row.height > this.scrollTop && row.top < this.scrollTop + this.height);
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.box("#fff", 0, 0, this.width, this.height);
    const ticks = this.ticks();
    ticks.forEach(([left]) => this.box(COLOURS.line, left, 0, 1, this.height));
    shown.filter((row) => row.schedule).forEach((row) => this.lane(row));
    shown.filter((row) => row.steps).forEach((row) => this.steps(row));
    shown.filter((row) => row.series).forEach((row) => this.use(row));
    if (options.arrows) schedules.forEach((schedule) => this.edges(schedule));
    if (this.timeline.selection) this.selection();
    schedules.forEach((schedule) => this.races(schedule));
    this.box("#fff", 0, 0, LABEL_WIDTH, this.height);
    this.box(COLOURS.line, LABEL_WIDTH - 1, 0, 1, this.height);
    shown.forEach((row) => this.label(row));
    this.box("#f4f6f9", 0, 0, this.width, RULER_HEIGHT);
    ticks.forEach(([left, label]) => {
      this.box(COLOURS.muted, left, RULER_HEIGHT - 6, 1, 6);
      if (left + 7 * label.length < this.width) this.text(label, left + 3, 10, 200, COLOURS.muted, "11px");
    });
  }

  /** @returns {[number, string][]} */
  ticks() {
    const { from, to, runs } = this.timeline;
    if (!runs.baseline.summary.has_timings) return [];
    const step = Math.max(1, roundStep(to - from, (this.width - LABEL_WIDTH) / 110));
    const [size, unit] = timeUnit(to);
    const decimals = Math.max(0, Math.ceil(Math.log10(size / step) - 1e-9));
    const ticks = [];
    for (let tick = Math.max(0, Math.ceil(from / step)); tick * step <= to; tick++) {
      ticks.push([Math.round(this.x(tick * step)), tick ? `${((tick * step) / size).toFixed(decimals)} ${unit}` : "0"]);
    }
    return ticks;
  }

  /** @param {TimelineRow} row */
  label(row) {
    const top = row.top - this.scrollTop;
    if (row.type === "heading") {
      this.box(row.isRun ? "#dfe8f6" : "#eef1f5", 0, top + 1, this.width, row.height - 3);
      this.text(row.label, 8, top + 10, this.width, COLOURS.ink, "bold 12px");
    } else if (row.type !== "lane") {
      if (row.series) this.text("use of", 8, top + 8, 42, COLOURS.muted, "10px");
      this.text(row.label, 52, top + (row.type === "recorded" ? 4 : 8), LABEL_WIDTH - 58, COLOURS.muted, "10px");
    } else {
      const { selection } = this.timeline;
      if (selection?.schedule === row.schedule && row.schedule.slices.lane[selection.slice] === row.lane) {
        this.box("#e7f0fd", 0, top, LABEL_WIDTH - 1, 24);
      }
      this.text(row.schedule.lanes[row.lane].isThread ? "thread" : "stream", 8, top + 12, 42, COLOURS.muted, "10px");
      this.text(bareLaneName(row.label), 52, top + 12, LABEL_WIDTH - 58);
    }
  }

  /** @param {TimelineRow} row */
  steps({ steps, top }) {
    let drawnTo = LABEL_WIDTH - 1;
    for (const step of steps) {
      const [left, right] = [Math.max(this.x(step.start_ns), LABEL_WIDTH), Math.min(this.x(step.end_ns), this.width)];
      if (right < drawnTo + 1 || right <= left) continue;
      drawnTo = right;
      this.box(step.step % 2 ? "#cfd8e6" : "#e2e8f1", left, top - this.scrollTop + 1, Math.max(right - left - 1, 1), 14);
      this.text(`step ${step.step}${step.warm_up ? " (warm-up)" : ""}`, left + 4, top - this.scrollTop + 8, right - left - 8, COLOURS.ink, "11px");
    }
  }

  /** A full row is all of the resource. @param {TimelineRow} row */
  use({ series, top }) {
    const [bottom, height] = [top - this.scrollTop + 16, 14];
    this.box("#f4f6f9", LABEL_WIDTH, bottom - height, this.width, height);
    for (let x = LABEL_WIDTH; x < this.width; x++) {
      const used = series.mean(this.timeline.timeAt(x), this.timeline.timeAt(x + 1));
      if (used > 0) this.box(COLOURS.use, x, bottom - height * used, 1, height * used);
    }
  }

  /** The mark keeps its size, so it shows however thin the slice is. @param {Schedule} schedule */
  races(schedule) {
    for (const slice of racesOf(this.timeline.runs, schedule).keys()) {
      const [left, right] = [this.x(schedule.slices.start[slice]), this.x(schedule.end(slice))];
      const top = this.middle(schedule, slice) - 10;
      this.pen.strokeStyle = COLOURS.stuck;
      this.pen.lineWidth = 2;
      this.pen.strokeRect(left + 1, top + 1, Math.max(right - left - 2, 1), 18);
      this.box(COLOURS.stuck, right - 5, top - 4, 10, 14);
      this.text("!", right - 2, top + 3, 10, "#fff", "bold 12px");
    }
  }

  /** @param {TimelineRow} row */
  lane(row) {
    const track = trackOf(row);
    const { from, to, options, search } = this.timeline;
    const [top, height] = track.isRecorded ? [row.top - this.scrollTop, 8] : [row.top - this.scrollTop + 2, 20];
    const { isThread } = row.schedule.lanes[row.lane];
    const showsPath = options.path && !track.isRecorded && row.schedule.run.bound !== "none";
    track.setMatches(search.marks.get(row.schedule) ?? null);
    if (isThread) this.box(COLOURS.between, this.x(0), top + 6, this.x(track.starts.at(-1)) - this.x(0), height - 12);
    const later = [];
    const last = firstAbove(track.starts, to);
    for (let i = firstAbove(track.ends, from - this.perPixel); i < last;) {
      const left = this.x(track.starts[i]);
      const columnEnd = from + (Math.floor(left) + 1 - LABEL_WIDTH) * this.perPixel;
      const isThin = track.ends[i] - track.starts[i] < 2 * this.perPixel;
      const next = isThin ? Math.max(i + 1, firstAbove(track.ends, columnEnd + this.perPixel / 2, i, last)) : i + 1;
      const right = Math.max(this.x(track.ends[next - 1]), left + 1);
      if (isThin) later.push([i, next, Math.floor(left), Math.max(1, Math.floor(right) - Math.floor(left))]);
      else this.slice(track, i, top, height);
      if (showsPath && track.critical[next] > track.critical[i]) {
        const pathLeft = isThin ? left : Math.min(this.x(row.schedule.pathStart(track.slices[i])), right - 1);
        this.box(COLOURS.critical, pathLeft, top + height + 1, right - pathLeft, 3);
      }
      i = next;
    }
    later.forEach(([first, next, left, width]) => this.column(track, first, next, left, top, width, height));
    if (showsPath && isThread) this.hostPath(row, top + height + 1);
  }

  /** @param {Track} track @param {number} i @param {number} top @param {number} height */
  slice(track, i, top, height) {
    const { schedule } = track;
    const slice = track.slices[i];
    const left = Math.max(this.x(track.starts[i]), LABEL_WIDTH - 2);
    const width = Math.min(this.x(track.ends[i]), this.width) - left;
    const isStuck = track.ends[i] === Infinity;
    const share = schedule.share(slice);
    const fades = track.matches && track.matches[i + 1] === track.matches[i];
    const failed = schedule.slices.result[slice] || schedule.words.states[schedule.slices.state[slice]] === "failed";
    // Neighbouring kernels differ a little by name, or they would read as one.
    const shade = share === "compute" ? 1 - 0.12 * (schedule.slices.name[slice] % 3) : 1;
    const alpha = fades ? 0.15 : track.isRecorded ? 0.55 : shade;
    const wait = share === "communication" && !track.isRecorded && !isStuck && schedule.collectiveWait(slice);
    const waited = wait ? Math.max(0, Math.min(this.x(track.starts[i] + wait.peers + wait.outside) - left, width)) : 0;
    const rest = width - waited;
    this.box(COLOURS.waiting, left, top, waited, height, alpha);
    this.box(isStuck || failed ? COLOURS.stuckFill : COLOURS[share], left + waited, top, rest > 4 ? rest - 1 : rest, height, alpha);
    if (isStuck) this.box(COLOURS.stuck, left, top, 3, height);
    if (width < 26 || track.isRecorded) return;
    const queued = track.neverStarted ? `, with ${countText(track.neverStarted, "task")} behind it` : "";
    const label = isStuck ? schedule.drawnLabel(slice) + queued : waited > 0 ? schedule.drawnLabel(slice) : schedule.label(slice);
    this.text(label, left + (isStuck ? 7 : 4), top + height / 2, width - 9, fades ? "#aab3c0" : isStuck ? "#8f1218" : "#0d1520");
  }

  /** @param {Track} track @param {number} first @param {number} next @param {number} left @param {number} top
   * @param {number} width @param {number} height */
  column(track, first, next, left, top, width, height) {
    const { schedule, covered, worked, matches } = track;
    const fraction = (/** @type {Float64Array} */ sums) => Math.min(1, (sums[next] - sums[first]) / (width * this.perPixel));
    const isMatch = matches && matches[next] > matches[first];
    const alpha = (matches && !isMatch ? 0.15 : 1) * (track.isRecorded ? 0.6 : 1);
    // The slice that holds the middle of the work gives the colour.
    const middle = firstAbove(worked, (worked[first] + worked[next]) / 2, first + 1, next) - 1;
    const share = schedule.share(track.slices[middle]);
    if (isMatch) {
      this.box(COLOURS.ink, left, top, width, height, alpha);
    } else if (worked[next] === worked[first]) {
      this.box(COLOURS[share === "communication" && fraction(covered) ? "waiting" : share === "waiting" && fraction(covered) < 0.5 ? "launch" : share], left, top, Math.max(width, fraction(covered) ? 1 : 2), height, alpha);
    } else {
      const colour = share !== "waiting" ? share : schedule.lanes[track.lane].isThread ? "host" : "launch";
      if (fraction(covered) > fraction(worked)) this.box(COLOURS.waiting, left, top, width, height, alpha * fraction(covered));
      this.box(COLOURS[colour], left, top, width, height, alpha * (0.3 + 0.7 * fraction(worked)));
    }
  }

  /** @param {TimelineRow} row @param {number} top */
  hostPath(row, top) {
    const { starts, ends } = hostPathOf(row.schedule, row.lane);
    for (let i = firstAbove(ends, this.timeline.from); starts[i] < this.timeline.to;) {
      const left = this.x(starts[i]);
      this.box(COLOURS.critical, left, top, Math.max(1, this.x(ends[i]) - left), 3);
      i = firstAbove(ends, starts[i] + this.perPixel, i + 1);
    }
  }

  /** @param {Schedule} schedule @param {number} slice */
  middle(schedule, slice) {
    return schedule.lanes[schedule.slices.lane[slice]].row.top - this.scrollTop + 12;
  }

  /** @param {number[]} from @param {number[]} to @param {string} colour @param {boolean} isDashed */
  arrow([fromX, fromY], [toX, toY], colour, isDashed, thickness = 1.1) {
    const { pen } = this;
    const direction = Math.sign(toY - fromY);
    const [startY, endY] = [fromY + 8 * direction, toY - 10 * direction];
    pen.strokeStyle = pen.fillStyle = colour;
    pen.lineWidth = thickness;
    pen.setLineDash(isDashed ? [4, 3] : []);
    pen.beginPath();
    pen.moveTo(fromX, startY);
    pen.bezierCurveTo(fromX, (startY + endY) / 2, toX, (startY + endY) / 2, toX, endY - 4 * direction);
    pen.stroke();
    pen.setLineDash([]);
    pen.beginPath();
    pen.moveTo(toX, endY + direction);
    pen.lineTo(toX - 3.5, endY - 6 * direction);
    pen.lineTo(toX + 3.5, endY - 6 * direction);
    pen.fill();
  }

  /** An arrow runs from a record's end to the moment that its wait let the stream go on.
   * @param {Schedule} schedule */
  edges(schedule) {
    const { count, from, to, inferred } = schedule.edges;
    const times = (schedule.edges.times ??= {
      from: Float64Array.from(from, (task) => schedule.end(task)),
      to: Float64Array.from(to, (task) => (schedule.share(task) === "waiting" ? schedule.end(task) : schedule.slices.start[task])),
    });
    const [low, high] = [this.timeline.from, this.timeline.to];
    const shown = [];
    for (let i = 0; i < count && shown.length <= MOST_ARROWS; i++) {
      if (times.to[i] >= low && Math.min(times.from[i], times.to[i]) <= high) shown.push(i);
    }
    const heads = shown.map((i) => this.x(times.to[i]));
    const isCrowded = shown.length > Math.min(MOST_ARROWS, 30 + (Math.max(...heads) - Math.min(...heads)) / 8);
    this.hiddenArrows ||= isCrowded && shown.length > 0;
    for (const i of isCrowded ? [] : shown) {
      this.arrow([this.x(Math.min(times.from[i], times.to[i])), this.middle(schedule, from[i])],
        [this.x(times.to[i]), this.middle(schedule, to[i])], "#3c4656", inferred[i]);
    }
  }

  selection() {
    const { schedule, slice, atStart } = this.timeline.selection;
    const { start, lane } = schedule.slices;
    if (isNaN(start[slice])) return;
    const left = this.x(start[slice]);
    const right = schedule.isStuck(slice) ? this.width - 1 : this.x(schedule.end(slice));
    const middle = this.middle(schedule, slice);
    this.pen.strokeStyle = COLOURS.ink;
    this.pen.lineWidth = 2;
    this.pen.strokeRect(left - 1, middle - 11, Math.max(right - left, 2) + 1, 22);
    const step = causeOf(schedule, slice, atStart);
    if (step.slice >= 0 && lane[step.slice] !== lane[slice]) {
      // The last peer ends only the wait for peers. What follows is an outside rank's doing, or the transfer.
      const endsAt = step.cause === "peer" ? this.x(start[step.slice]) : step.isRelease ? right : left;
      const time = step.atStart || !schedule.isTask(step.slice) ? start[step.slice] : schedule.end(step.slice);
      const causeTime = !step.atStart && step.cause !== "return" && !schedule.isTask(step.slice) ? schedule.slices.ready[step.slice] : time;
      this.arrow([Math.min(this.x(causeTime), endsAt), this.middle(schedule, step.slice)], [endsAt, middle], COLOURS.ink, false, 2);
    }
  }
}
