// The report's filters, pictures, curves and timelines. page.go gives it the data.

/**
 * @typedef {{ file: string, source: string, time: number, end: number, truth: string, answer: string, score: number,
 *   reason: string, trained_on: string, compared?: string }} Prediction
 * @typedef {Prediction & { frames: number, picture: string, correction: [string, string] }} Mistake
 * @typedef {{ threshold: number, precision: number, recall: number }} Point
 */

/** @type {(selector: string) => HTMLElement} */
const find = (selector) => document.querySelector(selector) ?? document.createElement("div");
/** @type {(selector: string) => HTMLSelectElement} */
const findSelect = (selector) => /** @type {HTMLSelectElement} */ (find(selector));

/** @type {{ mistakes: Mistake[], events: Prediction[], curves: Record<string, Point[] | null>, labels: string[], corrections: string, file_name: string }} */
const data = JSON.parse(find("#data").textContent ?? "");

const PAGE = 60;
const SURE = 0.8;
const FIELDS = /** @type {const} */ (["truth", "answer", "source", "reason"]);

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => Element} */
function make(tag, attributes = {}, ...children) {
  const isDrawn = ["line", "text", "polyline", "circle", "title"].includes(tag);
  const element = document.createElementNS(find(isDrawn ? "#curve" : "body").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** How likely it is that the label is wrong, and not the answer. @type {(m: Mistake) => number} */
const suspicion = (m) => (m.answer === "none" || m.compared === m.truth ? m.score - 1 : m.score);

/** @type {Record<string, (m: Mistake) => boolean>} */
const kinds = {
  all: (m) => m.answer !== m.truth,
  suspect: (m) => m.answer !== m.truth && suspicion(m) >= SURE,
  other: (m) => m.answer !== m.truth && suspicion(m) < SURE,
  broken: (m) => m.compared === m.truth,
  fixed: (m) => m.answer === m.truth,
};

/** @type {Map<Mistake, string>} */
const corrections = new Map();
let shown = PAGE;

/** @type {(m: Mistake) => Element} */
function tile(m) {
  const choice = document.createElement("select");
  choice.ariaLabel = `Correct ${m.file}`;
  choice.append(new Option("Keep the label", ""), new Option("Exclude", "exclude"));
  choice.append(...data.labels.map((label) => new Option(`It is ${label}`, label)));
  choice.value = corrections.get(m) ?? "";
  const notes = [
    m.time + m.end > 0 ? `${m.time} to ${m.end} s, frames: ${m.frames}` : "",
    m.compared ? `the other model: ${m.compared}` : "",
    { yes: "trained on", near: "trained on a near-duplicate" }[m.trained_on] ?? "",
  ];
  const figure = make(
    "figure",
    { class: choice.value && "corrected" },
    make("img", { src: `data:image/jpeg;base64,${m.picture}`, alt: `${m.truth}, read as ${m.answer}` }),
    make(
      "figcaption",
      {},
      make("b", {}, m.truth),
      " read as ",
      make("b", {}, m.answer),
      ` (${m.reason.replace("_", " ") || m.score.toFixed(2)})`,
      ...[m.file, ...notes].filter(Boolean).map((note) => make("small", {}, note)),
      choice,
    ),
  );
  choice.onchange = () => {
    if (choice.value) corrections.set(m, choice.value);
    else corrections.delete(m);
    figure.classList.toggle("corrected", choice.value !== "");
    Object.assign(find("#save"), {
      disabled: corrections.size === 0,
      textContent: `Save corrections (${corrections.size})`,
    });
  };
  return figure;
}

/** @type {(count: number) => void} */
function showMistakes(count) {
  const wanted = FIELDS.map((field) => ({ field, value: findSelect(`[name=${field}]`).value }));
  const matching = data.mistakes
    .filter((m) => kinds[findSelect("[name=kind]").value]?.(m))
    .filter((m) => wanted.every(({ field, value }) => !value || m[field] === value));
  shown = Math.min(count, matching.length);
  find(".gallery").replaceChildren(...matching.slice(0, shown).map(tile));
  find("#count").textContent = `Showing ${shown} of ${matching.length}.`;
  find("#more").hidden = shown === matching.length;
}

function saveCorrections() {
  const rows = [...corrections].map(([{ correction }, label]) => correction.join(label));
  const href = URL.createObjectURL(new Blob([data.corrections, ...rows], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: data.file_name }).click();
}

function drawCurve() {
  const points = data.curves[findSelect("#curve-of").value] ?? [];
  const lowest = Math.floor(10 * Math.min(0.9, ...points.flatMap((p) => [p.precision, p.recall]))) / 10;
  /** @type {(threshold: number) => number} */
  const x = (threshold) => 40 + ((threshold - 0.4) / 0.6) * 385;
  /** @type {(share: number) => number} */
  const y = (share) => 10 + ((1 - share) / (1 - lowest)) * 185;
  const parts = [0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1].map((at) => make("text", { x: x(at) - 8, y: 214 }, at.toFixed(1)));
  for (const share of [lowest, (1 + lowest) / 2, 1]) {
    parts.push(make("line", { x1: x(0.4), x2: x(1), y1: y(share), y2: y(share) }));
    parts.push(make("text", { x: 6, y: y(share) + 4 }, share.toFixed(2)));
  }
  for (const name of /** @type {const} */ (["precision", "recall"])) {
    parts.push(
      make("polyline", { class: name, points: points.map((p) => `${x(p.threshold)},${y(p[name])}`).join(" ") }),
    );
    for (const p of points) {
      const title = make("title", {}, `${name} ${p[name].toFixed(3)} at ${p.threshold}`);
      parts.push(make("circle", { class: name, cx: x(p.threshold), cy: y(p[name]), r: 3 }, title));
    }
  }
  find("#curve").replaceChildren(...parts);
}

/** @type {(file: string) => Element[]} */
function timeline(file) {
  const events = data.events.filter((e) => e.file === file && (e.truth !== "none" || e.answer !== "none"));
  const length = events.reduce((longest, e) => Math.max(longest, e.end), 0.001);
  /** @type {(e: Prediction) => string} */
  const name = (e) => (e.reason === "false" ? e.answer : e.truth);
  /** @type {(e: Prediction) => string} */
  const describe = (e) => `${e.reason || "found"} ${name(e)} at ${e.time} s`;
  const marks = events.map((e) => {
    const mark = make("div", { class: e.reason, title: describe(e) }, name(e));
    mark.setAttribute("style", `left: ${(100 * e.time) / length}%; width: ${(100 * (e.end - e.time)) / length}%`);
    return mark;
  });
  const errors = events.filter((e) => e.reason).map(describe);
  return [
    make("h3", {}, file),
    make("div", { class: "timeline" }, ...marks),
    make("p", {}, errors.join("; ") || "no errors"),
  ];
}

data.mistakes.sort((a, b) => suspicion(b) - suspicion(a));
for (const field of FIELDS) {
  const values = [...new Set(data.mistakes.map((m) => m[field]))].filter(Boolean).sort();
  findSelect(`[name=${field}]`).append(new Option("Any", ""), ...values.map((value) => new Option(value, value)));
}
for (const button of document.querySelectorAll("button")) {
  if (!button.dataset.kind && !button.dataset.truth) continue;
  button.onclick = () => {
    for (const field of FIELDS) findSelect(`[name=${field}]`).value = button.dataset[field] ?? "";
    findSelect("[name=kind]").value = button.dataset.kind ?? "all";
    showMistakes(PAGE);
    find("#errors").scrollIntoView();
  };
}
findSelect("#curve-of").append(...Object.keys(data.curves).map((label) => new Option(label || "All gestures", label)));
find("#curve-of").onchange = drawCurve;
find("form").onchange = () => showMistakes(PAGE);
find("#more").onclick = () => showMistakes(shown + PAGE);
find("#save").onclick = saveCorrections;
find("#timelines").append(...[...new Set(data.events.map((e) => e.file))].flatMap(timeline));
drawCurve();
showMistakes(PAGE);
