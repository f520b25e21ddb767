/* The learned weights. */
import {addSection, command, el, number, plural, table} from "../../page/kit.js";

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
