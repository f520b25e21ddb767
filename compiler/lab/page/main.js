/* The head of the report, with its findings; and then each section. */
import {REPORT, SECTIONS, el, number, percent, plural} from "./kit.js";
import {asDuration} from "./sections.js";

function headlineFigures({seeds, validity, rejected, duplicates, timings}) {
  const figures = [
    [number(seeds), "seeds"],
    [percent(validity.admitted), `admitted, ${percent(validity.raw)} raw`],
    [number(rejected), "rejected"],
    [number(duplicates.without_cosmetic.distinct), "distinct levels"],
    [asDuration(timings.microseconds.p50), "median time"],
  ];
  return el("div", {class: "figures"}, figures.map(([value, caption]) =>
    el("div", {}, el("b", {}, value), caption)));
}

/* Each is [how grave, its section, the names that it concerns, its words]. */
function findingsOf(summary) {
  const {failures, never_fired: idle, sensitivity, thresholds = [], fixtures = []} = summary;
  const missed = [...thresholds, ...fixtures].filter((each) => !each.passed).map((each) =>
    each.figure ?? each.name);
  const findings = [
    ["bad", "thresholds", missed, () => "Not met"],
    ["bad", "failures", [...new Set(failures.map((each) => each.class))], () =>
      `${plural(summary.rejected, "seed")} failed`],
    ["warn", "rules", idle, (count) => `${plural(count, "rule never fires", "rules never fire")}`],
    ["warn", "sensitivity", sensitivity?.dead ?? [], (count) => plural(count, "dead parameter")],
    ["warn", "sensitivity", sensitivity?.chaotic ?? [], (count) =>
      plural(count, "chaotic parameter")],
  ].filter(([, , names]) => names.length).map(([grade, id, names, words]) =>
    el("li", {class: grade}, el("a", {href: `#${id}`}, words(names.length)), ": ",
      names.slice(0, 6).join(", "), names.length > 6 && ", …"));
  return el("ul", {id: "findings"}, findings.length ? findings
    : el("li", {class: "good"}, "No seed failed, and every rule fired."));
}

function drawReport(summary) {
  const name = summary.study.split("/").pop();
  const drawn = SECTIONS.sort((a, b) => a.order - b.order)
    .map((section) => ({...section, body: section.draw(summary)})).filter((section) =>
      section.body);
  document.title = `${name} · ggc lab`;
  document.body.append(
    el("header", {}, el("p", {class: "note"}, "ggc lab", summary.shards &&
      ` · shard ${summary.shard} of ${summary.shards}`),
      el("h1", {}, name), headlineFigures(summary), findingsOf(summary)),
    el("nav", {}, drawn.map(({id, title}) => el("a", {href: `#${id}`}, title))),
    el("main", {}, drawn.map(({id, title, body}) => el("section", {id}, el("h2", {}, title),
      body))));
}

drawReport(REPORT.summary);
