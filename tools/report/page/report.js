// Puts the page together, and lets its parts point at each other.

class Report {
  /** @param {HTMLElement} main */
  constructor(main) {
    this.runs = new Runs();
    this.timeline = new Timeline(this.runs);
    this.controls = new Controls(this.timeline, (run) => this.setVariant(run));
    this.variantHang = element("div");
    this.aggregation = element("p.bad", { id: "aggregation" });
    const { baseline, variants, tables } = this.runs;
    this.timelineSection = element("section", { id: "timeline", hidden: !baseline.hasTimeline },
      element("h2", {}, "Timeline"), this.aggregation,
      !baseline.summary.has_timings && element("p.muted", {}, "This input has no timings: only the order means anything."),
      this.controls.toolbar(), this.timeline.scroller, this.controls.legend(), this.timeline.details, this.controls.tooltip);
    document.title = `aclsim: ${(baseline.source ?? baseline.name).split("/").filter(Boolean).pop()}`;
    fill(main, verdictSection(baseline), adviceSection(this), hangSection(baseline, this), studySection(this),
      this.timelineSection, this.variantHang, findingsSection(this), timeTables(this));
    const drawable = variants.filter((run) => run.hasTimeline);
    if (baseline.hasTimeline) this.setVariant(drawable.find((run) => run.run === tables.variant) ?? drawable[0]);
  }

  /** @param {?Row} variant */
  setVariant(variant) {
    const { timeline, controls, runs } = this;
    timeline.show(variant);
    controls.find(controls.searchBox.value);
    if (controls.variantBox) controls.variantBox.value = variant?.run ?? "";
    runs.variants.forEach((run) => run.tableRow?.classList.toggle("chosen", run === variant));
    fill(this.variantHang, variant && [hangSection(variant, this),
      runs.errors(variant).slice(0, 5).map((/** @type {Row} */ finding) => findingBlock(finding, this))]);
    const grain = Math.max(...timeline.schedules.map((schedule) => schedule.grain));
    fill(this.aggregation, grain > 0 &&
      `Aggregated: a page holds ${runs.tables.pageSlices.toLocaleString("en")} tasks and calls, so neighbours are ` +
      `merged into blocks of up to ${durationText(grain, 3)}, without arrows or causes. The figures are exact.`);
  }

  goToTimeline() { this.timelineSection.scrollIntoView({ block: "nearest" }); }

  /** @param {Row} run */
  showVariant(run) {
    this.setVariant(run);
    this.goToTimeline();
  }

  /** @param {string} text */
  showSearch(text) {
    this.controls.find(text);
    this.timeline.fit();
    this.goToTimeline();
  }

  /** @param {Row} place */
  showLine(place) {
    this.controls.find(`line:${place.line}`);
    this.controls.nextMatch(1);
    this.goToTimeline();
  }

  /** @param {Schedule} schedule @param {number} slice */
  showSlice(schedule, slice) {
    this.timeline.select({ schedule, slice });
    this.timeline.reveal(false);
    this.goToTimeline();
  }

  /** @param {Row} finding */
  showFinding(finding) { finding.block?.scrollIntoView({ block: "center" }); }
}

function openReport() {
  return new Report(document.getElementById("report"));
}
