// The timeline's toolbar, legend, mouse and keys. The keys are Perfetto's.

class Controls {
  /** @param {Timeline} timeline @param {(run: ?Row) => void} chooseVariant */
  constructor(timeline, chooseVariant) {
    this.timeline = timeline;
    /** @type {number | undefined} */ this.pointerX = undefined;
    /** @type {?{x: number, y: number, moved: boolean}} */ this.drag = null;
    this.tooltip = element("div.tooltip", { hidden: true });
    this.found = element("span.muted", { id: "found" });
    this.searchBox = /** @type {HTMLInputElement} */ (element("input", {
      id: "search", type: "search", placeholder: "Search names, or line:12",
      oninput: () => this.find(this.searchBox.value),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key === "Enter" && !event.isComposing) this.nextMatch(event.shiftKey ? -1 : 1);
        if (event.key === "Escape") timeline.canvas.focus({ preventScroll: true });
      },
    }));
    const variants = timeline.runs.variants.filter((run) => run.hasTimeline);
    this.variantBox = variants.length > 0 && /** @type {HTMLSelectElement} */ (element("select", {
      id: "variant", onchange: () => chooseVariant(variants[this.variantBox.selectedIndex - 1]),
    }, element("option", { value: "" }, "none"), variants.map((run) => element("option", { value: run.run }, run.name))));
    this.listenToMouse();
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** @param {string} text */
  find(text) {
    this.searchBox.value = text;
    this.timeline.search.run(this.timeline.schedules, text);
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
      element("span", {}, this.searchBox, " ", this.found),
      element("span", {}, button("+", "Zoom in (W)", () => timeline.zoom(0.5)), " ",
        button("−", "Zoom out (S)", () => timeline.zoom(2)), " ", button("Fit", "Show it all (0)", () => timeline.fit())),
      timeline.runs.baseline.bound !== "none" && this.toggle("path", "Critical path"),
      this.toggle("arrows", "Arrows"),
      timeline.options.recorded && this.toggle("recorded", "Recorded"),
      this.variantBox && element("label", {}, "Under the baseline: ", this.variantBox),
      timeline.notice);
  }

  legend() {
    const stroke = (/** @type {string} */ style, /** @type {string} */ label) =>
      element("span", {}, element("span.stroke", { style: `border-top: ${style}` }), label);
    const { baseline } = this.timeline.runs;
    const labels = {
      compute: "kernel", copy: "copy", communication: "collective", host: "host call",
      between: "host work between calls", waiting: "waiting", launch: "record",
    };
    return element("div.row.legend.muted", {},
      Object.entries(labels).map(([colour, label]) => swatch(COLOURS[colour], label)),
      baseline.bound !== "none" && stroke(`3px solid ${COLOURS.critical}`, "critical path"),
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
    this.tooltip.hidden = !hit;
    if (!hit) return;
    const length = hit.schedule.slices.length[hit.slice];
    const took = isNaN(length) ? " · stuck" : hit.schedule.run.summary.has_timings && ` · ${durationText(length)}`;
    fill(this.tooltip, hit.schedule.label(hit.slice), took);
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
      "/": () => this.searchBox.focus(), escape: () => timeline.select(null),
      "[": () => selection && timeline.follow(causeOf(selection.schedule, selection.slice, selection.atStart)),
      "]": () => timeline.goBack(),
      ",": () => selection && timeline.stepAlongLane(-1), ".": () => selection && timeline.stepAlongLane(1),
    };
    const action = actions[event.key.toLowerCase()];
    const isTyping = event.target === this.searchBox || event.target === this.variantBox;
    if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
