// Puts the page together, and lets its parts point at each other.

class Report {
  /** @param {HTMLElement} main */
  constructor(main) {
    this.runs = new Runs();
    this.timeline = new Timeline(this.runs, (finding) => this.showFinding(finding));
    this.controls = new Controls(this.timeline, (run) => {
      this.setVariant(run);
      this.timeline.scrollToLastRun();
    });
    /** @type {?Row} */ this.variant = null;
    this.chosen = element("div");
    this.tables = element("div", { id: "run-tables" });
    this.aggregation = element("p.bad", { id: "aggregation" });
    const { baseline, variants, tables } = this.runs;
    this.timelineSection = element("section", { id: "timeline", hidden: !this.runs.hasSlices(baseline) },
      element("h2", {}, "Timeline"), this.aggregation,
      !baseline.summary.has_timings && element("p.muted", {}, "This input has no timings: only the order means anything."),
      this.controls.toolbar(), element("div.workspace", {}, element("div", {}, this.timeline.scroller, this.controls.legend()), this.timeline.details),
      this.controls.tooltip);
    document.title = `aclsim: ${(baseline.source ?? baseline.name).split("/").filter(Boolean).pop()}`;
    const findings = findingsSection(this);
    const findingsLead = baseline.summary.findings.some((/** @type {Row} */ each) => each.severity === "error");
    fill(main, verdictSection(this), adviceSection(this), hangSection(baseline, this), ranksSection(this), findingsLead && findings,
      studySection(this), this.chosen, this.timelineSection, !findingsLead && findings, this.tables);
    const drawable = variants.filter((run) => run.hasTimeline);
    this.setVariant(drawable.find((run) => run.run === tables.variant) ?? drawable[0]);
  }

  /** @param {?Row} variant */
  setVariant(variant) {
    const { timeline, controls, runs } = this;
    this.variant = variant;
    if (runs.baseline.hasTimeline) timeline.show(variant);
    controls.find(controls.searchBox.value);
    if (controls.variantBox) controls.variantBox.value = variant?.hasTimeline ? variant.run : "";
    runs.variants.forEach((run) => run.tableRow?.classList.toggle("chosen", run === variant));
    fill(this.chosen, variant && variantSection(variant, this));
    this.showTables(variant?.status === "completed" ? variant : runs.baseline);
    const grain = Math.max(...timeline.schedules.map((schedule) => schedule.grain));
    fill(this.aggregation, grain > 0 &&
      `Aggregated: a page holds ${runs.tables.pageSlices.toLocaleString("en")} tasks and calls, so neighbours are ` +
      `merged into blocks of up to ${durationText(grain, 3)}, without arrows or causes. The figures are exact.`);
  }

  /** @param {Row} run the baseline or the chosen variant */
  showTables(run) {
    const tab = (/** @type {Row} */ each) => element("button", {
      ariaPressed: String(each === run),
      onclick: () => {
        this.showTables(each);
        this.tables.querySelector("[aria-pressed=true]").focus();
      },
    }, each.name);
    fill(this.tables, this.variant && element("div.row.tabs", { id: "tables-of" }, "Tables of:", [this.runs.baseline, this.variant].map(tab)),
      runTables(run, this));
  }

  /** Plain text where the run has no timeline to go to.
   * @param {Row} run @param {string} label @param {() => void} action */
  linkIn(run, label, action) { return this.runs.hasSlices(run) ? link(label, action) : label; }

  goToTimeline() {
    this.timelineSection.scrollIntoView({ block: "nearest" });
    this.timeline.canvas.focus({ preventScroll: true });
  }

  /** @param {Row} run */
  showVariant(run) {
    this.setVariant(run);
    this.chosen.scrollIntoView({ block: "start" });
  }

  /** Goes to the first match in that run, unless `order` is null.
   * @param {string} text @param {Row} run @param {?string} order a key of SEARCH_ORDERS */
  showSearch(text, run, order = "longest") {
    this.timeline.select(null);
    this.timeline.fit();
    this.controls.find(text, order ?? "time", [this.runs.schedule(run)]);
    if (order) this.controls.nextMatch(1);
    this.goToTimeline();
  }

  /** @param {string} name @param {Row} run */
  showCritical(name, run = this.runs.baseline) { this.showSearch(`name:${name}`, run, "critical"); }

  /** @param {string} name */
  showLongest(name) { this.showSearch(`name:${name}`, this.runs.baseline); }

  /** Where the finding does not say which pass through the line it means, all are lit and none is selected.
   * @param {Row} finding @param {Row} place */
  showPlace(finding, place) {
    const slice = sliceAtPlace(this.runs, finding, place);
    if (slice === undefined) this.showSearch(`line:${place.line}`, finding.run, null);
    else this.showSlice(this.runs.schedule(finding.run), slice);
  }

  /** @param {Schedule} schedule @param {number} slice -1 selects nothing */
  showSlice(schedule, slice) {
    this.controls.find("");
    this.timeline.select(slice < 0 ? null : { schedule, slice });
    this.timeline.reveal(schedule.slices.length[slice] < 4 * this.timeline.perPixel());
    this.goToTimeline();
  }

  /** @param {number} fromNs @param {number} toNs */
  showSpan(fromNs, toNs) {
    this.timeline.setView(fromNs, toNs - fromNs);
    this.goToTimeline();
  }

  /** @param {Row} finding */
  showFinding(finding) { finding.block?.scrollIntoView({ block: "center" }); }
}

function openReport() {
  return new Report(document.getElementById("report"));
}
