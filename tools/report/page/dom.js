// Elements, numbers as people read them, and colours. Text only ever becomes text nodes.

const COLOURS = {
  compute: "#4c8be0", copy: "#35b08a", communication: "#9a6fdb", host: "#efb04a",
  launch: "#97a3b4", stall: "#8c6249", waiting: "#dde2ea", between: "#fbeed3",
  good: "#157a48", use: "#5b7fa6", critical: "#e0245e", stuck: "#c4262e", stuckFill: "#f8c9cb",
  ink: "#1c2430", muted: "#5c6878", line: "#e6e9ef",
};

const SHARE_LABELS = {
  compute: "compute", copy: "copy", communication: "communication", host: "host",
  launch: "launch latency", stall: "stalls", waiting: "waiting for outside ranks",
};

/** @typedef {Node | string | number | false | null | undefined | any[]} Child */

/** @param {Element} parent @param {Child[]} children */
function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

/** @param {string} tag "div.class.class" @param {object} properties @param {Child[]} children */
function element(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = Object.assign(document.createElement(name), properties);
  made.classList.add(...classes);
  fill(made, children);
  return made;
}

/** @param {string} tag @param {object} attributes @param {Child[]} children */
function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([key, value]) => made.setAttribute(key, value));
  fill(made, children);
  return made;
}

/** @param {string} label @param {() => void} action */
function link(label, action) {
  return element("button.link", { onclick: action }, label);
}

/** @param {string} colour @param {string} label */
function swatch(colour, label) {
  return element("span", {}, element("span.swatch", { style: `background: ${colour}` }), label);
}

/** A heading that starts with "#" is a column of numbers.
 * @param {string[]} headings @param {Child[][]} rows */
function table(headings, rows) {
  const style = (/** @type {number} */ i) => (headings[i].startsWith("#") ? ".number" : "");
  return element("table", {},
    element("thead", {}, element("tr", {},
      headings.map((text, i) => element(`th${style(i)}`, {}, text.replace("#", ""))))),
    element("tbody", {}, rows.map((cells) =>
      element("tr", {}, cells.map((cell, i) => element(`td${style(i)}`, {}, cell))))));
}

/** @param {number} ns @returns {[number, string]} */
function timeUnit(ns) {
  const size = Math.abs(ns);
  return size >= 1e9 ? [1e9, "s"] : size >= 1e6 ? [1e6, "ms"] : size >= 1e3 ? [1e3, "µs"] : [1, "ns"];
}

/** @param {number} ns @param {number} digits */
function durationText(ns, digits = 4) {
  const [size, unit] = timeUnit(ns);
  return `${Number((ns / size).toPrecision(digits))} ${unit}`;
}

/** @param {number} part @param {number} whole */
function percentText(part, whole) {
  const percent = whole ? (100 * part) / whole : 0;
  if (percent > 0 && percent < 0.05) return "<0.1%";
  return `${Number(percent.toFixed(percent < 10 || percent > 99 ? 1 : 0))}%`;
}

/** @param {number} count @param {string} noun */
function countText(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
function asSentence(text) { return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`; }

/** @param {string} text @param {number} most */
function shortened(text, most) {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/** A lane's name without the noun that a capture puts in front of its number. @param {string} name */
function bareLaneName(name) { return name.replace(/^(thread|stream)( |(?=\d))/, ""); }

/** @param {string} noun "thread" or "stream" @param {string} name */
function laneTitle(noun, name) { return `${noun} ${bareLaneName(name)}`; }

/** A file inside `folder` keeps its path from there, since the logs of different hosts have the same names.
 * @param {?string} file @param {?number} line @param {?string} folder */
function placeText(file, line, folder = null) {
  if (!line) return "";
  const lead = `${folder?.replace(/\/$/, "")}/`;
  return file ? `${file.startsWith(lead) ? file.slice(lead.length) : file.split("/").pop()}:${line}` : `line ${line}`;
}

/** A round step that cuts the range into about that many parts.
 * @param {number} range @param {number} parts */
function roundStep(range, parts) {
  const power = 10 ** Math.floor(Math.log10(range / parts));
  return power * ([1, 2, 5].find((factor) => factor * power >= range / parts) ?? 10);
}
