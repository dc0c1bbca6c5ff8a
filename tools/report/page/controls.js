// The timeline's toolbar, legend, mouse and keys. The keys are Perfetto's.

function keysHelp() {
  const keys = [["Click, arrows", "select a task or a call"], ["Wheel, W, S", "zoom"], ["Drag, A, D", "pan"], ["[ and ]", "go to the cause, and back"],
    ["F, 0", "focus on it; show all"], ["/", "search"], ["Esc", "clear the selection and the search"]];
  return [element("p", {}, "Select a task or a call to see why it started when it did."),
    element("dl", {}, keys.map(([key, effect]) => [element("dt", {}, key), element("dd", {}, effect)])),
    element("p.muted", {}, `Search for part of a label, or for a whole field, as in step:2. The fields are ${Object.keys(SEARCH_FIELDS).join(", ")}.`)];
}

class Controls {
  /** @param {Timeline} timeline @param {(run: ?Row) => void} chooseVariant */
  constructor(timeline, chooseVariant) {
    this.timeline = timeline;
    /** @type {number | undefined} */ this.pointerX = undefined;
    /** @type {?{x: number, y: number, moved: boolean}} */ this.drag = null;
    this.tooltip = element("div.tooltip", { hidden: true });
    this.found = element("span.muted", { id: "found" });
    this.searchBox = /** @type {HTMLInputElement} */ (element("input", {
      id: "search", type: "search", placeholder: "Search labels, or line:12", ariaLabel: "Search",
      oninput: () => this.find(this.searchBox.value),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key === "Enter" && !event.isComposing) this.nextMatch(event.shiftKey ? -1 : 1);
        if (event.key !== "Escape") return;
        this.find("");
        timeline.canvas.focus({ preventScroll: true });
      },
    }));
    this.orderBox = /** @type {HTMLSelectElement} */ (element("select", {
      id: "order", ariaLabel: "Which matches come first",
      onchange: () => {
        this.find(this.searchBox.value, this.orderBox.value);
        this.nextMatch(1);
      },
    }, Object.entries(SEARCH_ORDERS).map(([value, label]) => element("option", { value }, label))));
    const variants = timeline.runs.variants.filter((run) => run.hasTimeline);
    this.variantBox = variants.length > 0 && /** @type {HTMLSelectElement} */ (element("select", {
      id: "variant", onchange: () => chooseVariant(variants[this.variantBox.selectedIndex - 1]),
    }, element("option", { value: "" }, "none"), variants.map((run) => element("option", { value: run.run }, run.name))));
    this.listenToMouse();
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** An empty search also forgets its order, or the next would leave out matches unasked.
   * @param {string} text @param {string} order @param {Schedule[]} schedules */
  find(text, order = text ? this.orderBox.value : "time", schedules = this.timeline.schedules) {
    this.searchBox.value = text;
    this.timeline.search.order = this.orderBox.value = order;
    this.timeline.search.run(schedules, text);
    this.found.textContent = this.timeline.search.status();
    this.timeline.redraw();
  }

  /** @param {number} direction */
  nextMatch(direction) {
    const { timeline } = this;
    const match = timeline.search.step(direction);
    this.found.textContent = timeline.search.status();
    if (!match) return;
    timeline.select(match);
    timeline.reveal(match.schedule.slices.length[match.slice] < 4 * timeline.perPixel());
  }

  /** @param {string} option @param {string} label */
  toggle(option, label) {
    const { timeline } = this;
    const onchange = () => {
      timeline.options[option] = !timeline.options[option];
      timeline.layOut();
    };
    return element("label", {}, element("input", { type: "checkbox", checked: timeline.options[option], onchange }), ` ${label}`);
  }

  toolbar() {
    const { timeline } = this;
    const button = (/** @type {string} */ label, /** @type {string} */ title, /** @type {() => void} */ onclick) =>
      element("button", { title, onclick }, label);
    return element("div.row.toolbar", {},
      element("span", {}, this.searchBox, " ", this.orderBox, " ", this.found),
      element("span", {}, button("+", "Zoom in (W)", () => timeline.zoom(0.5)), " ",
        button("−", "Zoom out (S)", () => timeline.zoom(2)), " ", button("Fit", "Show it all (0)", () => timeline.fit())),
      timeline.runs.baseline.bound !== "none" && this.toggle("path", "Critical path"),
      this.toggle("arrows", "Arrows"),
      timeline.options.recorded && this.toggle("recorded", "Recorded"),
      timeline.runs.baseline.hasTimeline && timeline.runs.schedule(timeline.runs.baseline).use.count > 0 && this.toggle("use", "Resources"),
      this.variantBox && element("label", {}, "Under the baseline: ", this.variantBox),
      timeline.notice);
  }

  legend() {
    const stroke = (/** @type {string} */ style, /** @type {string} */ label) =>
      element("span", {}, element("span.stroke", { style: `border-top: ${style}` }), label);
    const { baseline } = this.timeline.runs;
    const knowsWaits = baseline.hasTimeline && this.timeline.runs.schedule(baseline).knowsWaits;
    const labels = {
      compute: "kernel", copy: "copy", communication: knowsWaits ? "collective's transfer" : "collective", host: "host call",
      between: "host work between calls", waiting: "waiting", launch: "record",
    };
    return element("div.row.legend.muted", {},
      Object.entries(labels).map(([colour, label]) => swatch(COLOURS[colour], label)),
      this.timeline.runs.all.some((run) => run.status !== "completed") && swatch(COLOURS.stuckFill, "stuck"),
      baseline.bound !== "none" && stroke(`3px solid ${COLOURS.critical}`, "critical path"),
      this.timeline.runs.tables.finding_subjects.length > 0 && element("span", {}, element("b.bad", {}, "! "), "races"),
      stroke("1px solid #3c4656", "record to wait"),
      baseline.origin !== "scenario" && stroke("1px dashed #3c4656", "the same, inferred"));
  }

  listenToMouse() {
    const { timeline } = this;
    const { canvas, scroller } = timeline;
    scroller.onscroll = () => timeline.redraw();
    canvas.addEventListener("wheel", (event) => {
      if (event.offsetX < LABEL_WIDTH) return; // over the names, the wheel scrolls
      event.preventDefault();
      const unit = event.deltaMode ? 30 : 1;
      if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) timeline.pan(unit * (event.deltaX || event.deltaY));
      else timeline.zoom(Math.exp((unit * event.deltaY) / 400), event.offsetX);
    }, { passive: false });
    canvas.onpointerdown = (event) => {
      this.drag = event.button ? null : { x: event.clientX, y: event.clientY, moved: false };
      if (this.drag && event.isTrusted) canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => (event.buttons && this.drag ? this.onDrag(event) : this.onHover(event));
    canvas.onclick = (event) => {
      if (!this.drag?.moved) timeline.select(timeline.hit(event.offsetX, event.offsetY));
      this.drag = null;
    };
    canvas.ondblclick = () => timeline.reveal(true);
    canvas.onpointerleave = () => {
      this.pointerX = undefined;
      this.tooltip.hidden = true;
    };
  }

  /** @param {PointerEvent} event */
  onDrag(event) {
    const [across, down] = [this.drag.x - event.clientX, this.drag.y - event.clientY];
    if (!this.drag.moved && Math.hypot(across, down) < 4) return;
    this.drag = { x: event.clientX, y: event.clientY, moved: true };
    this.tooltip.hidden = true;
    this.timeline.pan(across);
    this.timeline.scroller.scrollTop += down;
  }

  /** @param {PointerEvent} event */
  onHover(event) {
    const hit = this.timeline.hit(event.offsetX, event.offsetY);
    this.pointerX = Math.max(event.offsetX, LABEL_WIDTH);
    const series = this.timeline.rowAt(event.offsetX, event.offsetY)?.series;
    this.tooltip.hidden = !hit && !series;
    if (series) {
      const used = series.mean(this.timeline.timeAt(event.offsetX), this.timeline.timeAt(event.offsetX + 1));
      fill(this.tooltip, `${percentText(used, 1)} of ${this.timeline.runs.tables.resources[series.resource].phrase}, as modelled`);
    } else if (hit) {
      const length = hit.schedule.slices.length[hit.slice];
      fill(this.tooltip, hit.schedule.drawnLabel(hit.slice), !isNaN(length) && hit.schedule.run.summary.has_timings && ` · ${durationText(length)}`);
    }
    this.tooltip.style.left = `${Math.min(event.clientX + 12, innerWidth - 320)}px`;
    this.tooltip.style.top = `${event.clientY + 16}px`;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { timeline } = this;
    const { selection } = timeline;
    const actions = {
      w: () => timeline.zoom(0.75, this.pointerX), s: () => timeline.zoom(1 / 0.75, this.pointerX),
      a: () => timeline.pan(-120), d: () => timeline.pan(120),
      f: () => timeline.reveal(true), 0: () => timeline.fit(),
      "/": () => this.searchBox.focus(),
      escape: () => {
        this.find("");
        timeline.select(null);
      },
      "[": () => selection && timeline.follow(causeOf(selection.schedule, selection.slice, selection.atStart)),
      "]": () => timeline.goBack(),
      ",": () => timeline.stepAlongLane(-1), ".": () => timeline.stepAlongLane(1),
      // Elsewhere on the page, the arrows scroll it.
      ...(event.target === timeline.canvas && {
        arrowleft: () => timeline.stepAlongLane(-1), arrowright: () => timeline.stepAlongLane(1),
        arrowup: () => timeline.stepAcrossLanes(-1), arrowdown: () => timeline.stepAcrossLanes(1),
        enter: () => this.nextMatch(event.shiftKey ? -1 : 1),
      }),
    };
    const action = actions[event.key.toLowerCase()];
    const isTyping = [this.searchBox, this.orderBox, this.variantBox].includes(event.target);
    if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
