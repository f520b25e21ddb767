/* What the search found: its elites and its Pareto front. */
import {addSection, command, el, levelView, number, plural, table} from "../../page/kit.js";
import {
  METHODS, PLOT, binnedAxis, chartOfTwo, linearAxis, methodKey, methodsOf, plotOf, plotX, plotY,
} from "./plots.js";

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
