/* The charts of the search's sections. */
import {chooser, el, number} from "../../page/kit.js";

export const METHODS = {
  sampling: ["Plain sampling", "#8a93a3"],
  random: ["Random parameters", "#d9922e"],
  search: ["Search", "#3f6fe0"],
  learned: ["Learned weights", "#2f9e6b"],
  control: ["Plain sampling, larger budget", "#b85fc4"],
};
export const PLOT = {width: 540, height: 400, left: 52, top: 8, right: 12, bottom: 42};
PLOT.across = PLOT.width - PLOT.left - PLOT.right;
PLOT.down = PLOT.height - PLOT.top - PLOT.bottom;

export const methodsOf = (search) => Object.keys(METHODS).filter((name) => search.methods[name]);
export const methodKey = (names) =>
  el(
    "p",
    {class: "key"},
    names.map((name) =>
      el("span", {}, el("i", {style: `background: ${METHODS[name][1]}`}), METHODS[name][0]),
    ),
  );

/* An axis is {name, ticks: [[share, text]]}. */
export function plotOf(id, across, up, marks) {
  const middle = PLOT.top + PLOT.down / 2,
    floor = PLOT.top + PLOT.down;
  return el(
    "svg",
    {id, class: "plot", viewBox: `0 0 ${PLOT.width} ${PLOT.height}`},
    el("rect", {class: "ground", x: PLOT.left, y: PLOT.top, width: PLOT.across, height: PLOT.down}),
    across.ticks.map(([share, text]) => el("text", {x: plotX(share), y: floor + 15}, text)),
    up.ticks.map(([share, text]) =>
      el("text", {class: "end", x: PLOT.left - 5, y: plotY(share) + 4}, text),
    ),
    el("text", {class: "name", x: plotX(0.5), y: PLOT.height - 6}, across.name),
    el("text", {class: "name", x: 12, y: middle, transform: `rotate(-90 12 ${middle})`}, up.name),
    marks,
  );
}
export function plotX(share) {
  return PLOT.left + share * PLOT.across;
}
export function plotY(share) {
  return PLOT.top + (1 - share) * PLOT.down;
}

export function linearAxis(name, values) {
  const low = values.reduce((a, b) => Math.min(a, b)),
    high = values.reduce((a, b) => Math.max(a, b));
  const rough = (high - low || 1) / 6,
    power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const share = (value) => (high > low ? 0.04 + (0.92 * (value - low)) / (high - low) : 0.5);
  const ticks = Array.from({length: 8}, (_, i) => (Math.ceil(low / step) + i) * step + 0).filter(
    (at) => at <= high,
  );
  return {name, share, ticks: ticks.map((at) => [share(at), number(at)])};
}

export function binnedAxis(descriptor) {
  if (!descriptor) return {name: "", bins: 1, ticks: []};
  const {low, high, bins} = descriptor,
    byUnits = bins === high - low + 1,
    every = Math.ceil(bins / 12);
  const places = Array.from({length: byUnits ? bins : bins + 1}, (_, i) => i).filter(
    (i) => i % every === 0,
  );
  return {
    name: descriptor.of,
    bins,
    ticks: places.map((i) =>
      byUnits
        ? [(i + 0.5) / bins, number(low + i)]
        : [i / bins, number(low + (i * (high - low)) / bins)],
    ),
  };
}

/* A chart of two of `axes`, with choosers if there are more. `draw` takes their places. */
export function chartOfTwo(id, heading, axes, draw, ...notes) {
  const chosen = [0, 1],
    holder = el("div", {}, draw(...chosen));
  const choose = (side) => (value) => {
    chosen[side] = Number(value);
    holder.replaceChildren(draw(...chosen));
  };
  const options = axes.map((axis, i) => [i, axis.of]);
  return el(
    "div",
    {class: "card"},
    el("h3", {}, heading),
    axes.length > 2 &&
      el(
        "div",
        {class: "controls"},
        chooser(`${id}-x`, "Across", options, choose(0)),
        chooser(`${id}-y`, "Up", [...options.slice(1), options[0]], choose(1)),
      ),
    holder,
    notes,
  );
}
