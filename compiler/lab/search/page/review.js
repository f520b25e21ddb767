/* What people said of levels whose origin they did not know. */
import {addSection, el, number, plural, table} from "../../page/kit.js";

function questionCard({ask, choices, sources}) {
  const entries = Object.entries(sources),
    scored = entries.some(([, source]) => source.mean !== undefined);
  const answers = choices.length
    ? table(
        ["Source", ...choices.map(String), ...(scored ? ["Mean"] : [])],
        entries.map(([name, source]) => [
          name,
          ...source.counts.map(number),
          ...(scored ? [el("b", {}, number(source.mean))] : []),
        ]),
      )
    : table(
        ["Source", "Level", "Answer"],
        entries.flatMap(([name, source]) =>
          source.comments.map((comment) => [name, String(comment.level), comment.text]),
        ),
      );
  return el("div", {class: "card wide"}, el("h3", {}, ask), answers);
}

addSection({
  id: "review",
  title: "Blind review",
  order: 90,
  draw({review}) {
    if (!review) return null;
    if (!review.respondents) {
      return [
        el(
          "p",
          {class: "warn"},
          "There is no evidence from people: nobody has answered a blind review of these levels.",
        ),
        el(
          "p",
          {class: "note"},
          review.form
            ? [
                `A form with ${plural(review.levels, "level")} is in review/form.html.`,
                " Read its answers back with ",
                el("code", {}, "ggc lab review DIR ANSWERS.json..."),
              ]
            : [el("code", {}, "ggc lab review DIR"), " makes a form to send out."],
        ),
      ];
    }
    return [
      el(
        "p",
        {},
        `${plural(review.respondents, "person", "people")} gave `,
        `${plural(review.answers, "answer")} on ${plural(review.levels, "unlabelled level")}. `,
        `Used to generated games: ${number(review.familiar)}; `,
        `new to them: ${number(review.newcomers)}. This speaks for those people alone.`,
      ),
      review.outdated &&
        el(
          "p",
          {class: "bad"},
          "The levels that they saw came from an earlier version of the grammar.",
        ),
      review.questions.map(questionCard),
      el(
        "details",
        {},
        el("summary", {}, "Where each level came from"),
        table(
          ["Level", "Source", "Command"],
          review.key.map((level, i) => [
            String(i + 1),
            level.source,
            el("code", {}, level.command),
          ]),
        ),
      ),
    ];
  },
});
