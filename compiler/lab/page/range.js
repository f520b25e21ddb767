/* The expressive range: a heat map of any two measures, with a level from any cell. */
import {REPORT, addSection, binName, chooser, el, levelView, tickName} from "./kit.js";
import {number, percent, plural} from "./kit.js";

function cellsOfMap(range, {variant, x, y}) {
  const map = range.maps.find((each) => each.variant === variant &&
    ((each.x === x && each.y === y) || (each.x === y && each.y === x)));
  return map.cells.map(([a, b, count, raw, seed]) =>
    ({across: map.x === x ? a : b, up: map.x === x ? b : a, count, raw, seed}));
}

const heatColor = (heat) => `hsl(${52 - 110 * heat} ${92 - 35 * heat}% ${80 - 54 * heat}%)`;

function drawHeatMap(range, choice, cells, onpick) {
  const xs = range.axes[choice.x], ys = range.axes[choice.y], left = 76, side = 400;
  const wide = side / xs.bins, tall = side / ys.bins, most =
    Math.max(2, ...cells.map((c) => c.count));
  const heat = (cell) => choice.shade === "count" ? Math.log(cell.count) / Math.log(most)
    : 1 - cell.raw / cell.count;
  const ticks = (axis, every) => [...Array(axis.bins).keys()].filter((bin) => bin % every === 0);
  const drawCell = (cell) => {
    const about = `${choice.x} ${binName(xs, cell.across)}, ${choice.y} ${binName(ys, cell.up)}: ` +
      `${plural(cell.count, "level")}, ${percent(1 - cell.raw / cell.count)} repaired`;
    const pick = () => onpick(cell, rect, about);
    const rect = el("rect", {class: "cell", x: left + cell.across * wide + 0.5,
      y: side - (cell.up + 1) * tall + 0.5,
      width: wide - 1, height: tall - 1, rx: 2, fill: heatColor(heat(cell)), tabindex: 0,
        role: "button",
      "data-count": cell.count, "data-across": cell.across, "data-up": cell.up, onclick: pick,
      onkeydown: (event) => event.key === "Enter" && pick()}, el("title", {}, about));
    return rect;
  };
  const stops = [0, 0.25, 0.5, 0.75, 1].map(heatColor);
  const scale = choice.shade === "count" ? ["1", `${number(most)} levels`]
    : ["none", "all repaired"];
  return [
    el("svg", {id: "heat", viewBox: `0 -6 ${left + side + 14} ${side + 52}`},
      el("rect", {class: "ground", x: left, y: 0, width: side, height: side}), cells.map(drawCell),
      ticks(xs, Math.ceil(xs.bins / 8)).map((bin) =>
        el("text", {x: left + (bin + 0.5) * wide, y: side + 16}, tickName(xs, bin))),
      ticks(ys, Math.ceil(ys.bins / 12)).map((bin) =>
        el("text", {class: "end", x: left - 6, y: side - (bin + 0.5) * tall + 4},
          tickName(ys, bin))),
      el("text", {class: "name", x: left + side / 2, y: side + 40}, choice.x),
      el("text", {class: "name", transform: `translate(13 ${side / 2}) rotate(-90)`}, choice.y)),
    el("p", {class: "scale"}, scale[0],
      el("i", {style: `background:linear-gradient(90deg,${stops})`}), scale[1],
      ` · ${number(cells.length)} of ${plural(xs.bins * ys.bins, "cell")} filled`),
  ];
}

/* Measures that vary come first, and mere sizes last. */
function firstPair(summary, names) {
  const bins = (name) => summary.expressive_range.axes[name].bins;
  const isSize = (name) => ["nodes", "edges", "steps"].includes(name);
  return [...names.filter((name) => bins(name) > 1 && !isSize(name)), ...names]
    .filter((name, at, all) => all.indexOf(name) === at);
}

addSection({id: "range", title: "Expressive range", order: 20, draw(summary) {
  if (!summary.admitted) return [el("p", {class: "note"},
    "No seed was admitted, so there is nothing to map.")];
  const range = summary.expressive_range, names = Object.keys(range.axes), [x, y] =
    firstPair(summary, names);
  const variants = summary.grammars.map((each) => each.variant), choice =
    {x, y, variant: variants[0], shade: "count"};
  const plot = el("div"), shown = el("div", {id: "picked", class: "card", "aria-live": "polite"});
  const pick = (cell, rect, about) => {
    plot.querySelector(".picked")?.classList.remove("picked");
    rect.classList.add("picked");
    const level = REPORT.levels.findIndex((each) => each.seed === cell.seed &&
      each.variant === choice.variant);
    shown.replaceChildren(el("p", {class: "note"}, about), levelView(level));
  };
  const redraw = () => {
    const cells = cellsOfMap(range, choice), most = Math.max(...cells.map((cell) => cell.count));
    for (const select of controls.querySelectorAll("select")) select.value =
      choice[select.id.slice("range-".length)];
    plot.replaceChildren(...drawHeatMap(range, choice, cells, pick));
    shown.replaceChildren(el("p", {class: "note"}, "No level has both of these measures."));
    plot.querySelector(`[data-count="${most}"]`)?.dispatchEvent(new Event("click"));
  };
  const control = (key, caption, options) => chooser(`range-${key}`, caption, options, (value) => {
    const other = {x: "y", y: "x"}[key];
    if (other && choice[other] === value) choice[other] = choice[key];
    choice[key] = value;
    redraw();
  });
  const named = (list) => list.map((name) => [name, name]);
  const controls = el("div", {class: "controls"}, control("x", "Across", named(names)),
    control("y", "Up", named(names)),
    variants.length > 1 && control("variant", "Variant", named(variants)),
    control("shade", "Shade by", [["count", "levels"], ["repair", "share repaired"]]));
  redraw();
  return [el("p", {class: "note"},
    "Where the levels fall on any two measures. Click a cell to see a level from it."),
    controls, el("div", {class: "halves"}, plot, shown)];
}});
