/* Sensitivity, and the comparison of two versions. */
import {
  addSection,
  command,
  el,
  levelView,
  number,
  percent,
  plural,
  table,
} from "../../page/kit.js";

const VERDICTS = {
  dead: ["bad", "No value that was tried changed any level or measure."],
  chaotic: [
    "warn",
    "Its smallest step reshuffles a level like a new seed, and as much as its large steps do.",
  ],
  cosmetic: ["note", "It changes only cosmetic fields."],
  fixed: ["note", "The grammar refused every other value that was tried."],
  untested: ["note", "Nothing could be compared. List values to try under sensitivity.values."],
  live: ["good", ""],
};

/* A change within twice its standard error may be chance. */
function shiftCell(measure) {
  if (!measure) return "–";
  if (!measure.distance) return el("span", {class: "note"}, "·");
  const clear = Math.abs(measure.change) > 2 * measure.error;
  const {before, after, error} = measure;
  const title = `${number(before)} → ${number(after)}, ± ${number(error)}`;
  const size = Number(measure.change.toPrecision(3));
  return el(
    clear ? "b" : "span",
    {class: clear ? "" : "note", title},
    `${size > 0 ? "+" : ""}${number(size)}`,
  );
}

function parameterCard(name, {value, verdict, probes}) {
  const [tone, meaning] = VERDICTS[verdict];
  const names = [...new Set(probes.flatMap((probe) => Object.keys(probe.measures)))].filter(
    (measure) => probes.some((probe) => probe.measures[measure]?.distance),
  );
  const sorted = [...probes].sort((a, b) => (typeof a.value === "number" ? a.value - b.value : 0));
  const rows = sorted.map((probe) => [
    el("code", {title: probe.command ?? ""}, JSON.stringify(probe.value)),
    percent(probe.changed_share),
    el(
      "span",
      {class: probe.newly_rejected ? "bad" : "note"},
      percent(probe.newly_rejected / probe.seeds),
    ),
    number(probe.distance),
    ...names.map((measure) => shiftCell(probe.measures[measure])),
  ]);
  const tried = sorted.map((probe) => JSON.stringify(probe.value)).join(", ");
  return el(
    "div",
    {class: "card wide", "data-parameter": name},
    el(
      "h3",
      {},
      el("code", {}, `${name} = ${JSON.stringify(value)}`),
      el("span", {class: tone}, verdict),
    ),
    meaning && el("p", {class: tone}, meaning),
    verdict === "dead"
      ? el(
          "p",
          {class: "note"},
          tried
            ? `Tried: ${tried}, on up to ${plural(
                Math.max(...probes.map((probe) => probe.seeds)),
                "seed",
              )}.`
            : "The grammar never reads it.",
        )
      : rows.length > 0 &&
          table(["Set to", "Seeds changed", "Newly fail", "Distance", ...names], rows),
  );
}

addSection({
  id: "sensitivity",
  title: "Sensitivity",
  order: 80,
  draw({sensitivity}) {
    const parameters = Object.entries(sensitivity?.parameters ?? {});
    if (!parameters.length) return null;
    return [
      el(
        "p",
        {class: "note"},
        `Each parameter is moved alone, on the same ${plural(sensitivity.seeds, "seed")}`,
        ` of the variant “${sensitivity.variant}”. A measure's column has the change of`,
        " its mean, in bold where that is over twice its standard error.",
        " A distance of 1 is as far as a new seed moves the measures.",
      ),
      parameters.map(([name, parameter]) => parameterCard(name, parameter)),
    ];
  },
});

function stageRows(compare) {
  const share = (count) => el("span", {class: count ? "" : "note"}, percent(count / compare.seeds));
  return Object.entries(compare.stages)
    .sort(([, a], [, b]) => a.order - b.order)
    .map(([name, stage]) => [
      el(
        "span",
        {},
        el(stage.first_to_differ ? "b" : "span", {}, name),
        stage.in !== "both" && el("small", {}, stage.in === "after" ? " (added)" : " (removed)"),
      ),
      share(stage.first_to_differ),
      share(stage.results_differ),
      share(stage.sites_differ),
      `${number(stage.steps_before)} → ${number(stage.steps_after)}`,
      stage.seed ?? "",
    ]);
}

addSection({
  id: "compare",
  title: "Comparison",
  order: 82,
  draw({compare}) {
    if (!compare) return null;
    const side = (caption, version) =>
      el(
        "div",
        {class: "card"},
        el(
          "h3",
          {},
          `${caption}: ${version.grammar}`,
          el("small", {}, version.digest.slice(0, 12)),
        ),
        version.level !== undefined
          ? levelView(version.level)
          : version.command && command(version.command),
      );
    return [
      el(
        "p",
        {},
        `${number(compare.changed)} of ${plural(compare.seeds, "seed")} changed, `,
        `${number(compare.only_cosmetic)} of them only in cosmetic fields. `,
        el(
          "span",
          {class: compare.newly_rejected ? "bad" : ""},
          `${number(compare.newly_rejected)} newly fail`,
        ),
        `, and ${number(compare.newly_admitted)} are newly admitted.`,
      ),
      table(
        [
          "Stage",
          "First to differ",
          "Result differs",
          "Chose other sites",
          "Mean steps",
          "Such as seed",
        ],
        stageRows(compare),
      ),
      table(
        ["Measure", "Before", "After", "Change", "Standard error"],
        Object.entries(compare.measures).map(([name, measure]) => [
          name,
          number(measure.before),
          number(measure.after),
          shiftCell(measure),
          number(measure.error),
        ]),
      ),
      el("div", {class: "halves"}, side("Before", compare.before), side("After", compare.after)),
    ];
  },
});
