/* The learned weights, the search, and the methods side by side. */
import {
  addSection,
  chooser,
  command,
  el,
  levelView,
  number,
  percent,
  plural,
  table,
} from "../../page/kit.js";

const METHODS = {
  sampling: ["Plain sampling", "#8a93a3"],
  random: ["Random parameters", "#d9922e"],
  search: ["Search", "#3f6fe0"],
  learned: ["Learned weights", "#2f9e6b"],
  control: ["Plain sampling, larger budget", "#b85fc4"],
};
const PLOT = {width: 540, height: 400, left: 52, top: 8, right: 12, bottom: 42};
PLOT.across = PLOT.width - PLOT.left - PLOT.right;
PLOT.down = PLOT.height - PLOT.top - PLOT.bottom;

const methodsOf = (search) => Object.keys(METHODS).filter((name) => search.methods[name]);
const methodKey = (names) =>
  el(
    "p",
    {class: "key"},
    names.map((name) =>
      el("span", {}, el("i", {style: `background: ${METHODS[name][1]}`}), METHODS[name][0]),
    ),
  );

/* An axis is {name, ticks: [[share, text]]}. */
function plotOf(id, across, up, marks) {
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
function plotX(share) {
  return PLOT.left + share * PLOT.across;
}
function plotY(share) {
  return PLOT.top + (1 - share) * PLOT.down;
}

function linearAxis(name, values) {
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

function binnedAxis(descriptor) {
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

/* A card that shows whichever result was picked last. */
function resultCard(search, id) {
  const card = el("div", {class: "card", id});
  let picked = null;
  const show = (result, mark) => {
    picked?.classList.remove("picked");
    picked = mark;
    mark?.classList.add("picked");
    const figures = [
      ...search.objectives.map((it, i) => [it.of, result.objectives[i]]),
      ...Object.entries(result.parameters),
    ];
    card.replaceChildren(
      el(
        "div",
        {},
        result.level === undefined ? command(result.command) : levelView(result.level),
        el(
          "p",
          {class: "note"},
          figures.map(([name, value]) => `${name} = ${JSON.stringify(value)}`).join(", "),
        ),
      ),
    );
  };
  const pickable = (tag, attributes, result, title) => {
    const mark = el(
      tag,
      {
        ...attributes,
        tabindex: 0,
        "data-seed": result.seed,
        onclick: () => show(result, mark),
        onkeydown: (event) => {
          if (event.key === "Enter") show(result, mark);
        },
      },
      el("title", {}, title),
    );
    return mark;
  };
  return {card, show, pickable};
}

/* A chart of two of `axes`, with choosers if there are more. `draw` takes their places. */
function chartOfTwo(id, heading, axes, draw, ...notes) {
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

function eliteMap(search) {
  const {
      descriptors,
      objectives: [objective],
    } = search,
    {card, show, pickable} = resultCard(search, "elite");
  const plain = search.methods.control ?? search.methods.sampling;
  const merit = (elite) =>
    objective ? elite.objectives[0] * (objective.aim === "maximize" ? 1 : -1) : 0;
  const ranked = [...search.elites].sort((a, b) => merit(a) - merit(b));
  const worst = merit(ranked[0]),
    span = merit(ranked.at(-1)) - worst;
  const shade = (share) => `hsl(${228 - 42 * share} 72% ${82 - 52 * share}%)`;
  const binOf = (cell, axis) =>
    descriptors[axis]
      ? Math.floor(cell / descriptors.slice(axis + 1).reduce((size, it) => size * it.bins, 1)) %
        descriptors[axis].bins
      : 0;
  const draw = (x, y) => {
    const across = binnedAxis(descriptors[x]),
      up = binnedAxis(descriptors[y]);
    const width = PLOT.across / across.bins,
      height = PLOT.down / up.bins;
    const spot = (cell) => binOf(cell, x) * up.bins + binOf(cell, y);
    const corner = (at) => ({
      x: plotX(Math.floor(at / up.bins) / across.bins),
      y: plotY(((at % up.bins) + 1) / up.bins),
    });
    const best = new Map(ranked.map((elite) => [spot(elite.cell), elite]));
    return plotOf("elites", across, up, [
      [...best].map(([at, elite]) =>
        pickable(
          "rect",
          {
            class: "cell",
            ...corner(at),
            width: width - 0.6,
            height: height - 0.6,
            fill: shade(span ? (merit(elite) - worst) / span : 0.5),
          },
          elite,
          descriptors.map((it, i) => `${it.of} ${number(elite.descriptors[i])}`).join(", "),
        ),
      ),
      [...new Set(plain.filled.map(spot))].map(corner).map((at) =>
        el("circle", {
          class: "reached",
          cx: at.x + width / 2,
          cy: at.y + height / 2,
          r: Math.min(4, width / 4, height / 4),
        }),
      ),
    ]);
  };
  show(ranked.findLast((elite) => elite.level !== undefined));
  const chart = chartOfTwo(
    "elites",
    `MAP-Elites: ${number(ranked.length)} of ${number(search.cell_count)} cells`,
    descriptors,
    draw,
    span > 0 &&
      el(
        "p",
        {class: "scale"},
        `${objective.of}: ${number(ranked[0].objectives[0])}`,
        el("i", {style: `background: linear-gradient(to right, ${shade(0)}, ${shade(1)})`}),
        number(ranked.at(-1).objectives[0]),
      ),
    el(
      "p",
      {class: "note"},
      `Click a cell for its best level. A dot marks a cell that ${plural(
        plain.evaluations,
        "plain seed",
      )} reach.`,
    ),
  );
  return el("div", {class: "halves"}, chart, card);
}

function paretoFront(search) {
  const {card, show, pickable} = resultCard(search, "trade-off"),
    names = methodsOf(search);
  show(search.front[0]);
  const points = names.flatMap((name) =>
    search.methods[name].front.map((figures) => ({name, figures})),
  );
  const axis = (i) =>
    linearAxis(
      `${search.objectives[i].of} (${search.objectives[i].aim})`,
      points.map((point) => point.figures[i]),
    );
  const draw = (x, y) => {
    const across = axis(x),
      up = axis(y);
    const at = (figures) => ({
      cx: plotX(across.share(figures[x])),
      cy: plotY(up.share(figures[y])),
    });
    return plotOf("front", across, up, [
      points
        .filter((point) => point.name !== "search")
        .map((point) =>
          el("circle", {
            ...at(point.figures),
            r: 4,
            fill: METHODS[point.name][1],
            "fill-opacity": 0.75,
          }),
        ),
      search.front.map((result) =>
        pickable(
          "circle",
          {
            class: "cell",
            ...at(result.objectives),
            r: 6,
            fill: METHODS.search[1],
            "fill-opacity": 0.85,
          },
          result,
          result.objectives.map(number).join(", "),
        ),
      ),
    ]);
  };
  const best = (name) => number(search.methods[name].front[0]?.[0]);
  return el(
    "div",
    {class: "halves"},
    search.objectives.length > 1
      ? chartOfTwo(
          "front",
          `Pareto front: ${plural(search.front.length, "level")}`,
          search.objectives,
          draw,
          methodKey(names),
          el("p", {class: "note"}, "Each method's own front. Click one of the search's points."),
        )
      : el(
          "div",
          {class: "card"},
          el("h3", {}, `The best ${search.objectives[0].of}`),
          table(
            ["Method", "Best"],
            names.map((name) => [METHODS[name][0], best(name)]),
          ),
        ),
    card,
  );
}

addSection({
  id: "search",
  title: "Search",
  order: 84,
  draw({search}) {
    if (!search) return null;
    const genes = Object.entries(search.vary).map(
      ([name, gene]) =>
        `${name} in ${gene.choices ? JSON.stringify(gene.choices) : `${gene.low}..${gene.high}`}`,
    );
    return [
      el(
        "p",
        {class: "note"},
        `${plural(search.budget, "try", "tries")}, varying ${["the seed", ...genes].join(", ")}. `,
        "Every result passes the grammar's gates",
        search.gates.map((gate) => [" and ", el("code", {}, gate)]),
        ".",
      ),
      !search.elites.length &&
        !search.front.length &&
        el("p", {class: "bad"}, "No level passed the gates within the ranges."),
      search.elites.length > 0 && eliteMap(search),
      search.front.length > 0 && paretoFront(search),
    ];
  },
});

addSection({
  id: "fit",
  title: "Learned weights",
  order: 86,
  draw({fit}) {
    if (!fit) return null;
    const {examples} = fit,
      widest = (trait) => Math.max(Math.abs(trait.gap_before), Math.abs(trait.gap_after));
    const traits = [...fit.traits].sort((a, b) => widest(b) - widest(a)).slice(0, 10);
    return [
      el(
        "p",
        {class: "note"},
        `Fitted to ${plural(examples.fitted, "example")} in ${examples.folder} (digest ${
          examples.digest
        }), with ${plural(fit.trials, "run")} of the grammar. `,
        examples.held_out
          ? `The figures are against ${number(examples.held_out)} more, which were held out.`
          : "They are too few to hold any out, so the figures flatter the fit.",
      ),
      el(
        "div",
        {class: "halves"},
        el(
          "div",
          {class: "card"},
          el(
            "h3",
            {},
            "Weights",
            el("small", {}, `misfit ${number(fit.misfit_before)} → ${number(fit.misfit_after)}`),
          ),
          table(
            ["Parameter", "Was", "Learned"],
            Object.entries(fit.weights).map(([name, weight]) => [
              el("code", {}, name),
              number(fit.start[name]),
              el("b", {}, number(weight)),
            ]),
          ),
          fit.ratios.map((names) =>
            el("p", {class: "note"}, `Only the ratios of ${names.join(", ")} matter.`),
          ),
          fit.no_effect.length > 0 &&
            el(
              "p",
              {class: "warn"},
              `Not fitted, as they change no level: ${fit.no_effect.join(", ")}.`,
            ),
          command(fit.options),
        ),
        el(
          "div",
          {class: "card"},
          el("h3", {}, "The traits that differ most", el("small", {}, "mean count a graph")),
          table(
            ["Trait", "Examples", "Before", "Learned"],
            traits.map((trait) => [
              trait.name,
              number(trait.examples),
              number(trait.before),
              el(
                "span",
                {class: Math.abs(trait.gap_after) > 0.5 ? "bad" : ""},
                number(trait.after),
              ),
            ]),
          ),
        ),
      ),
    ];
  },
});

function claimRow([name, {figure, against, holds}]) {
  const [kind, , rival] = name.split("_"),
    verdict = el("b", {class: holds ? "good" : "bad"}, holds ? "holds" : "does not hold");
  if (kind === "learned") {
    return [
      "The learned weights are nearer the examples than plain sampling",
      `misfit ${number(against)}, against ${number(figure)}`,
      verdict,
    ];
  }
  return [
    `Search ${kind === "cells" ? "fills more cells" : "has a better front"} than ${
      rival === "control" ? "plain sampling with a larger budget" : METHODS[rival][0].toLowerCase()
    }`,
    `${plural(figure, kind === "cells" ? "cell" : "point")} that the other lacks, ` +
      `against ${number(against)}`,
    verdict,
  ];
}

function progressChart(search, names) {
  const across = linearAxis("levels tried", [0, search.budget]);
  const up = linearAxis("cells filled", [0, ...names.map((name) => search.methods[name].cells)]);
  return el(
    "div",
    {class: "card"},
    plotOf(
      "progress",
      across,
      up,
      names.map((name) => {
        const cells = [0, ...search.methods[name].progress];
        const steps = cells.map((count, i) => [
          plotX(across.share((search.budget * i) / (cells.length - 1))),
          plotY(up.share(count)),
        ]);
        return el("path", {
          d: `M${steps.join("L")}`,
          fill: "none",
          stroke: METHODS[name][1],
          "stroke-width": 2.5,
        });
      }),
    ),
    methodKey(names),
  );
}

addSection({
  id: "methods",
  title: "Equal budgets",
  order: 88,
  draw({search, fit, timings}) {
    if (!search) return null;
    const names = methodsOf(search).filter((name) => name !== "control");
    const line = (caption, cell) => [
      caption,
      ...names.map((name) => cell(search.methods[name], name)),
    ];
    const share = (key) => (method) => percent(method[key] / method.evaluations);
    const rows = [
      line("Levels tried", (method) => number(method.evaluations)),
      fit &&
        line("Runs spent on learning first", (_, name) =>
          number(name === "learned" ? fit.trials : 0),
        ),
      line("Valid raw", share("raw_valid")),
      line("Valid after retries or repairs", share("repaired")),
      line("Rejected by the grammar", share("rejected")),
      line("Retries; repairs", (method) => `${number(method.retries)}; ${number(method.repairs)}`),
      ...search.gates.map((gate, i) =>
        line(el("span", {}, "Vetoed by ", el("code", {}, gate)), (method) =>
          percent(method.vetoed_by_gate[i] / method.evaluations),
        ),
      ),
      names.some((name) => search.methods[name].unscored) &&
        line("An objective has no value", share("unscored")),
      line("Feasible", share("feasible")),
      line("Duplicates among those", (method) =>
        percent(method.feasible ? method.duplicates / method.feasible : null),
      ),
      search.cell_count > 0 && line("Cells filled", (method) => el("b", {}, number(method.cells))),
      ...search.objectives.map(({of, aim}, i) =>
        line(`Best ${of}`, (method) =>
          number(
            method.front
              .map((figures) => figures[i])
              .sort((a, b) => (aim === "maximize" ? b - a : a - b))[0],
          ),
        ),
      ),
      line(
        "Microseconds: median; 99%",
        (_, name) =>
          `${number(timings.search[name].p50_us)}; ${number(timings.search[name].p99_us)}`,
      ),
    ];
    return [
      el(
        "p",
        {class: "note"},
        `Each method tries as many levels, from the corpus ${search.corpus}, under the same gates.`,
        ` The grammar's digest is ${search.digest}, and ggc's version ${search.ggc}.`,
      ),
      table(["", ...names.map((name) => METHODS[name][0])], rows.filter(Boolean)),
      el(
        "div",
        {class: "halves"},
        el(
          "div",
          {class: "card", id: "claims"},
          table(["Claim", "Evidence", ""], Object.entries(search.claims).map(claimRow)),
        ),
        search.cell_count > 0 && progressChart(search, names),
      ),
    ];
  },
});
