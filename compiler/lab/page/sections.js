/* The sections that every report has, apart from the expressive range. */
import {addSection, chooser, command, el, histogram, levelView, table} from "./kit.js";
import {number, percent, plural} from "./kit.js";

function inUnits(value, factor, units) {
  let unit = 0;
  for (; value >= factor && unit + 1 < units.length; unit++) value /= factor;
  return value === null ? "–" : `${number(Number(value.toPrecision(3)))} ${units[unit]}`;
}

export const asDuration = (microseconds) => inUnits(microseconds, 1000, ["µs", "ms", "s"]);
const asSize = (bytes) => inUnits(bytes, 1024, ["B", "KiB", "MiB", "GiB"]);
const verdictOf = (passed) =>
  el("b", {class: passed ? "good" : "bad"}, passed ? "passed" : "failed");
const shareBar = (share) => el("span", {class: "share"}, el("i", {style: `width:${100 * share}%`}));

/* [name, figures, timings] for the whole study, and for each variant and partition. */
function groupsOf(figures, timings, name = "") {
  const parts = (key) => Object.keys(figures[key] ?? {}).flatMap((part) =>
    groupsOf(figures[key][part], timings[key][part], name ? `${name} / ${part}` : part));
  return [[name || "Everything", figures, timings], ...parts("partitions"), ...parts("variants")];
}

function byGroup(id, summary, draw) {
  const groups = groupsOf(summary, summary.timings), body = el("div", {class: "cards"});
  const show = (which) => body.replaceChildren(...draw(groups[which][1], groups[which][2]));
  show(0);
  return [groups.length > 1 && el("div", {class: "controls"},
    chooser(id, "Show", groups.map(([name], at) => [at, name]), show)), body];
}

function seriesCard(name, series, format = number) {
  const figures = [["min", "min"], ["median", "p50"], ["95%", "p95"], ["99%", "p99"],
    ["99.9%", "p999"], ["max", "max"]];
  return el("div", {class: "card"},
    el("h3", {}, name, el("small", {}, `mean ${format(series.mean)}`)),
    histogram(series.histogram, format),
    el("dl", {}, figures.map(([caption, key]) => el("div", {}, el("dt", {}, caption),
      el("dd", {}, format(series[key]))))));
}

function measureCard(name, measure) {
  const values = Object.entries(measure.values ?? {}).sort((a, b) => b[1] - a[1]);
  const total = values.reduce((sum, [, count]) => sum + count, measure.other_values ?? 0);
  if (measure.count > total) return seriesCard(name, measure);
  const rows = values.slice(0, 8), rest = rows.reduce((left, [, count]) => left - count, total);
  if (rest) rows.push(["(others)", rest]);
  return el("div", {class: "card"}, el("h3", {}, name), total
    ? table(["Value", "", "Share"], rows.map(([text, count]) => [text, shareBar(count / total),
      percent(count / total)]))
    : el("p", {class: "note"}, "No level has this measure."));
}

function seedList(title, seeds, heading, figure) {
  if (!seeds.length) return null;
  const shown = el("div"), several = seeds.some((each) => each.variant !== "default");
  const open = (each) => shown.replaceChildren("level" in each ? levelView(each.level)
    : command(each.command));
  return el("div", {class: "card"}, el("h3", {}, title),
    table(["Seed", heading], seeds.map((each) => [
    [el("button", {type: "button", class: "seed", onclick: () => open(each)}, each.seed), several &&
      ` ${each.variant}`],
    figure(each)])), shown);
}

addSection({id: "thresholds", title: "Thresholds and fixtures", order: 5,
  draw({thresholds = [], fixtures = []}) {
  if (!thresholds.length && !fixtures.length) return null;
  return [
    thresholds.length > 0 && table(["Figure", "Value", "At least", "At most", ""],
      thresholds.map((each) =>
      [el("code", {}, each.figure), each.value === null ? "–"
        : String(Number(each.value.toPrecision(10))),
        String(each.min ?? "–"), String(each.max ?? "–"), verdictOf(each.passed)])),
    fixtures.length > 0 && table(["Fixture", "Expected", "Seeds as expected", "Outcome", ""],
      fixtures.map((each) =>
      [each.name, each.expect, `${number(each.as_expected)} of ${number(each.seeds)}`,
        [each.message || each.outcome, command(each.command)], verdictOf(each.passed)])),
  ];
}});

addSection({id: "validity", title: "Validity", order: 30, draw: (summary) => [
  el("p", {class: "note"}, "Raw levels passed every gate at once. " +
    "Repaired ones needed another try, a repair or the fallback seed."),
  table(["", "Seeds", "Raw", "Repaired", "Rejected", "Mean attempts", "Mean repairs", "Fallbacks",
    "Duplicates"],
    groupsOf(summary, summary.timings).map(([name, group]) =>
      [name, number(group.seeds), percent(group.validity.raw),
      percent(group.validity.repaired), number(group.rejected), number(group.attempts.mean),
        number(group.repairs.mean),
      number(group.fallbacks), percent(group.duplicates.without_cosmetic.rate)])),
  summary.extremes.most_repaired.length > 0 && el("div", {class: "cards"},
    seriesCard("Attempts", summary.attempts), seriesCard("Repairs", summary.repairs),
    seedList("Most repaired", summary.extremes.most_repaired.slice(0, 5), "Retries and repairs",
      (each) => number(each.retries_and_repairs))),
]});

function failureCard(summary, failure) {
  const given = summary.grammars.find((each) => each.variant === failure.variant).parameters;
  const seeds = (summary.variants?.[failure.variant] ?? summary).seeds, {shrunk} = failure;
  const changes = Object.entries(shrunk.parameters).map(([name, value]) =>
    [name, JSON.stringify(given[name]), JSON.stringify(value)])
    .filter(([, before, after]) => before !== after);
  return el("div", {class: "card failure"},
    el("h3", {}, failure.class, el("small", {}, summary.variants && `${failure.variant} · `,
      `${number(failure.count)} of ${plural(seeds, "seed")} (${percent(failure.count / seeds)})`)),
    el("p", {}, failure.message), command(failure.command),
    changes.length ? [
      el("p", {class: "chips"}, shrunk.minimal ? "Smallest parameters that still fail: "
        : "Smaller parameters that still fail: ",
        changes.map(([name, before, after]) => el("span", {}, `${name} ${before} → `,
          el("b", {}, after)))),
      command(shrunk.command),
    ] : el("p", {class: "note"},
      "No smaller parameters were found with which this seed fails in the same way."));
}

addSection({id: "failures", title: "Failures", order: 10, draw: (summary) => summary.rejected ? [
  el("p", {class: "note"}, "Each class with its first seed. failures.jsonl has every one."),
  [...summary.failures].sort((a, b) => b.count - a.count).map((failure) =>
    failureCard(summary, failure)),
] : [el("p", {class: "note"}, `None in ${plural(summary.seeds, "seed")}.`)]});

addSection({id: "measures", title: "Measures", order: 25, draw: (summary) =>
  byGroup("measures-group", summary,
  (group) => Object.entries(group.measures).map(([name, measure]) => measureCard(name, measure)))});

addSection({id: "duplicates", title: "Duplicates", order: 40, draw(summary) {
  const row = (name, {distinct, duplicates, rate}) => [name, number(distinct), number(duplicates),
    percent(rate)];
  return [
    el("p", {class: "note"},
      "Two levels are the same if their labelled graphs are isomorphic. Cosmetic fields: ",
      summary.cosmetic.join(", ") || "none", "."),
    table(["Labels", "Distinct levels", "Duplicates", "Rate"],
      [row("With cosmetic fields", summary.duplicates.with_cosmetic),
      row("Without them", summary.duplicates.without_cosmetic)]),
    el("div", {class: "cards"}, seedList("Commonest levels", summary.extremes.commonest,
      "Seeds that give it", (each) => number(each.seeds))),
  ];
}});

addSection({id: "rules", title: "Rules", order: 50, draw: (summary) => [
  el("p", {class: "note"}, "Firings count in every seed, also in tries that were taken back."),
  table(["Stage", "Rule", "Place", "Mean", "Most", "Seeds in which it fires", ""],
    [...summary.rules].sort((a, b) => Boolean(a.firings) - Boolean(b.firings)).map((rule) =>
      [rule.stage, rule.rule || "–", el("code", {}, rule.place), number(rule.mean),
        number(rule.max), shareBar(rule.share),
        rule.firings ? percent(rule.share) : el("b", {class: "warn"}, "never fires")])),
]});

addSection({id: "costs", title: "Time and memory", order: 60, draw: (summary) => [
  el("p", {class: "note"}, "Of one level with its map, from an empty context. " +
    "Time is the processor's, on the machine that ran the seed."),
  byGroup("costs-group", summary, (group, timings) =>
    [seriesCard("Time", timings.microseconds, asDuration), seriesCard("Memory", group.memory,
      asSize)]),
  el("div", {class: "cards"}, seedList("Slowest seeds", summary.timings.slowest, "Time", (each) =>
    asDuration(each.microseconds)),
    seedList("Most steps", summary.extremes.most_steps, "Steps", (each) => number(each.steps)),
    seedList("Most memory", summary.extremes.most_memory, "Memory", (each) => asSize(each.bytes))),
]});

addSection({id: "study", title: "What was run", order: 1000, draw: (summary) => [
  el("p", {class: "note"},
    `ggc ${summary.ggc}. `,
    `Corpus ${summary.corpus.id ?? ""} of ${plural(summary.corpus.seeds, "seed")}, `,
    "with the digest ", el("code", {}, summary.corpus.digest), "."),
  table(["Variant", "Grammar", "Parameters", "Digest"], summary.grammars.map((each) =>
    [each.variant, each.path,
    Object.entries(each.parameters).map(([name, value]) =>
      `${name}=${JSON.stringify(value)}`).join(" "), el("code", {}, each.digest)])),
]});
