/* What every section of the report is made with. */
import {drawLevel, el} from "./draw.js";

export {el};

export const REPORT = JSON.parse(document.getElementById("data").textContent);
export const SECTIONS = [];

/* {id, title, order, draw(summary)}; `draw` gives elements, or null to leave the section out. */
export function addSection(section) {
  SECTIONS.push(section);
}

export function number(value) {
  if (value === null || value === undefined) return "–";
  const size = Math.abs(value);
  if (size >= 1e15 || (size && size < 1e-6)) return value.toExponential(2);
  return value.toLocaleString("en", size >= 1000 ? {maximumFractionDigits: 0}
    : {maximumSignificantDigits: 4});
}

/* Nothing short of all is rounded to 100%, and nothing but none to 0%. */
export function percent(share) {
  if (share === null || share === undefined) return "–";
  const nearest = Math.min(Math.abs(share), Math.abs(1 - share)) * 100;
  const digits = nearest > 0 && nearest < 0.1 ? Math.min(12, 1 - Math.floor(Math.log10(nearest)))
    : 1;
  return `${(share * 100).toLocaleString("en", {maximumFractionDigits: digits})}%`;
}

export const plural = (count, word, words = `${word}s`) =>
  `${number(count)} ${count === 1 ? word : words}`;

export function table(headings, rows) {
  return el("div", {class: "scroll"}, el("table", {},
    el("thead", {}, el("tr", {}, headings.map((heading) => el("th", {}, heading)))),
    el("tbody", {}, rows.map((cells) => el("tr", {}, cells.map((cell) => el("td", {}, cell)))))));
}

export function command(text) {
  const code = el("code", {}, text);
  const copy = (event) => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(text).then(() => { event.target.textContent = "Copied"; }, () =>
      {});
  };
  return el("div", {class: "command"}, code, el("button", {type: "button", onclick: copy}, "Copy"));
}

/* `options` are [value, caption]. */
export function chooser(id, caption, options, onchange) {
  return el("label", {}, caption,
    el("select", {id, onchange: (event) => onchange(event.target.value)},
    options.map(([value, text]) => el("option", {value}, text))));
}

export function levelView(which) {
  const level = REPORT.levels[which];
  return el("div", {class: "level-view", "data-seed": level.seed},
    el("h3", {}, `Seed ${level.seed}`),
    level.drawings.length ? drawLevel(level.drawings[0]) : el("p", {class: "bad"}, level.message),
    el("p", {class: "chips"}, Object.entries(level.measures).map(([name, value]) =>
      el("span", {}, `${name} `, el("b", {}, typeof value === "number" ? number(value) : value)))),
    command(level.command));
}

export function binName(axis, bin, format = number) {
  if (axis.values) return axis.values[bin] ?? "(others)";
  const low = axis.start + bin * axis.width;
  if (axis.bins === 1 || (axis.whole && axis.width === 1)) return format(low);
  return `${format(low)} to ${format(low + axis.width - (axis.whole ? 1 : 0))}`;
}

export function tickName(axis, bin, format = number) {
  const name = axis.values ? binName(axis, bin) : format(axis.start + bin * axis.width);
  return name.length > 9 ? `${name.slice(0, 8)}…` : name;
}

/* A bin that is not empty stays visible, however rare. */
export function histogram(axis, format = number) {
  const width = 300, height = 96, step = width / Math.max(axis.bins, 6), most =
    Math.max(1, ...axis.counts);
  const longest = Math.max(...axis.counts.map((_, bin) => `${tickName(axis, bin, format)}`.length));
  const left = (width - step * axis.bins) / 2, every = Math.ceil(Math.max(48, 8 * longest) / step);
  return el("svg", {class: "histogram", viewBox: `-12 0 ${width + 24} ${height + 18}`},
    axis.counts.map((count, bin) => {
      const tall = count ? Math.max(2, count / most * height) : 0, x = left + bin * step;
      return el("g", {}, el("title", {}, `${binName(axis, bin, format)}: ${number(count)}`),
        el("rect", {class: "slot", x, y: 0, width: step, height}),
        el("rect", {class: "bar", x: x + 0.5, y: height - tall, width: step - 1, height: tall}),
        bin % every === 0 && el("text", {x: x + step / 2, y: height + 14},
          tickName(axis, bin, format)));
    }),
    el("line", {x1: 0, x2: width, y1: height, y2: height}));
}
