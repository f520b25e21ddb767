/* The methods side by side. */
import {addSection, el, number, percent, plural, table} from "../../page/kit.js";
import {METHODS, linearAxis, methodKey, methodsOf, plotOf, plotX, plotY} from "./plots.js";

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
