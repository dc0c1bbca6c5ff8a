// A hang's wait-for graph. The root cause runs along the top, and whoever is stuck only because of
// it stands below what they wait for.

/** @typedef {{lane: number, waits: Row[], isRoot: boolean, row: number, column: number, box?: HTMLElement}} GraphNode */

const MOST_GRAPH_NODES = 48;

/** A wait that nothing will release leads to a node of its own, with a negative lane.
 * @param {Row[]} waits @param {Schedule} schedule @returns {Map<number, GraphNode>} */
function graphNodes(waits, schedule) {
  const nodes = new Map();
  const node = (/** @type {number} */ lane) =>
    nodes.get(lane) ?? nodes.set(lane, { lane, waits: [], isRoot: false, row: -1, column: -1 }).get(lane);
  for (const wait of waits) {
    const waiter = node(schedule.waiterLane(wait));
    const holder = schedule.holderLane(wait);
    wait.holder = holder === null && standsForRank(schedule, waiter.lane) ? undefined : node(holder ?? -1 - wait.id);
    waiter.waits.push(wait);
    waiter.isRoot ||= Boolean(wait.is_root);
  }
  return nodes;
}

/** @param {GraphNode[]} nodes @returns {GraphNode[]} those that got a place */
function placeNodes(nodes) {
  const placed = [];
  const taken = new Set();
  const place = (/** @type {GraphNode} */ node, /** @type {number} */ row, /** @type {number} */ column) => {
    if (placed.length === MOST_GRAPH_NODES) return false;
    while (taken.has(`${row} ${column}`)) column++;
    taken.add(`${row} ${column}`);
    return placed.push(Object.assign(node, { row, column })) > 0;
  };
  for (const first of [...nodes.filter((node) => node.isRoot), ...nodes]) {
    for (let node = first; node && node.row < 0 && (first.isRoot || !placed.length) && place(node, 0, 0);) {
      node = (node.waits.find((wait) => wait.is_root) ?? node.waits[0])?.holder;
    }
  }
  for (let i = 0; i < placed.length; i++) {
    const { row, column, waits } = placed[i];
    const joined = (/** @type {GraphNode} */ node) =>
      waits.some((wait) => wait.holder === node) || node.waits.some((wait) => wait.holder === placed[i]);
    nodes.filter((node) => node.row < 0 && joined(node)).forEach((node) => place(node, row + 1, column));
    const apart = i === placed.length - 1 && nodes.find((node) => node.row < 0);
    if (apart) place(apart, row + 1, 0);
  }
  return placed;
}

/** @param {GraphNode} node @param {Schedule} schedule @param {Report} page */
function nodeBox(node, schedule, page) {
  const style = `grid-area: ${node.row + 1} / ${node.column + 1}`;
  const isRank = standsForRank(schedule, node.lane);
  const title = element("h3", {}, node.lane < 0 ? "nobody" : isRank ? `rank ${schedule.lanes[node.lane].rank}` : schedule.laneName(node.lane));
  if (!node.waits.length) {
    return element("div.node.idle", { style }, title,
      element("p.muted", {}, node.lane < 0 ? "Nothing will release it." : "Does not release it."));
  }
  const wait = node.waits.find((each) => each.is_root) ?? node.waits[0];
  const box = (/** @type {Child[]} */ ...lines) => element(node.isRoot ? "div.node.root" : "div.node", { style }, title, lines);
  if (isRank) return box(element("p", {}, rankWaitText(schedule, wait)));
  const stuck = schedule.stuckSlice(wait);
  const call = [wait.api, placeText(wait.file === schedule.run.source ? null : wait.file, wait.line)].filter(Boolean).join(" at ") || "Show on the timeline";
  return box(element("p", {}, `waits for ${wait.what}`),
    element("p", {}, stuck === null ? call : link(call, () => page.showSlice(schedule, stuck))),
    page.runs.quote(wait));
}

/** @param {GraphNode} from @param {GraphNode} to @returns {string} an SVG path */
function arrowPath(from, to) {
  const [a, b] = [from.box, to.box].map((box) => ({
    left: box.offsetLeft, right: box.offsetLeft + box.offsetWidth, middle: box.offsetLeft + box.offsetWidth / 2,
    top: box.offsetTop, bottom: box.offsetTop + box.offsetHeight,
  }));
  if (from.row === to.row && to.column === from.column + 1) return `M${a.right} ${a.top + 24} H${b.left - 3}`;
  if (from.row === to.row) return `M${a.middle + 30} ${a.top} v-24 H${b.middle - 30} V${b.top - 3}`;
  const [startY, endY] = from.row > to.row ? [a.top, b.bottom + 3] : [a.bottom, b.top - 3];
  const bendY = from.row > to.row ? startY - 18 : endY - 18;
  return `M${a.middle} ${startY} V${bendY} H${b.middle} V${endY}`;
}

/** @param {GraphNode[]} nodes */
function graphArrows(nodes) {
  const heads = ["muted", "stuck"].map((colour) => svgElement("marker",
    { id: `head-${colour}`, viewBox: "0 0 10 10", refX: 8, refY: 5, markerWidth: 6, markerHeight: 6, orient: "auto" },
    svgElement("path", { d: "M0 0 L10 5 L0 10 z", fill: COLOURS[colour] })));
  return [heads, nodes.map((node) => node.waits.filter((wait) => wait.holder?.box).map((wait) => {
    const colour = wait.is_root ? "stuck" : "muted";
    return svgElement("path", {
      class: "arrow", d: arrowPath(node, wait.holder), fill: "none", stroke: COLOURS[colour],
      "stroke-width": wait.is_root ? 2 : 1.3, "stroke-linejoin": "round", "marker-end": `url(#head-${colour})`,
    });
  }))];
}

/** @param {Row} run @param {Report} page */
function hangSection(run, page) {
  const waits = page.runs.rows("wait_for", run);
  if (!waits.length || !run.hasTimeline) return null;
  const schedule = page.runs.schedule(run);
  const all = [...graphNodes(waits, schedule).values()];
  const nodes = placeNodes(all);
  const arrows = svgElement("svg", {});
  const graph = element("div.graph", {}, nodes.map((node) => (node.box = nodeBox(node, schedule, page))), arrows);
  new ResizeObserver(() => fill(arrows, graphArrows(nodes))).observe(graph);
  return element("section", { id: "hang" },
    element("h2", {}, run === page.runs.baseline ? "Who waits for whom" : `Who waits for whom in “${run.name}”`),
    element("p.muted", {}, "An arrow points at the one who would have to act. ",
      doubtOf(run) ? "Red is where the waits end, which may not be the root cause." : "Red is the root cause; the rest follows from it.",
      nodes.some((node) => standsForRank(schedule, node.lane)) && " Where a rank's lines name no peer that leads to the root, its arrow is inferred.",
      nodes.length < all.length && ` Only ${nodes.length} of ${all.length} are drawn.`),
    element("div.graph-frame", {}, graph));
}
