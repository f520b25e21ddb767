/* The form of a blind review. It knows nothing of where its levels came from. */
import {readStored, writeStored} from "../../../tools/storage.js";
import {drawLevel, el} from "../../page/draw.js";

const FORM = JSON.parse(document.getElementById("data").textContent);
const STORE = `ggc-review-${FORM.form}`;

function newDraft() {
  return {respondent: crypto.getRandomValues(new Uint32Array(3)).join("-"), values: {}};
}

const draft = readStored(STORE) ?? newDraft();
const tally = el("span", {class: "note", id: "tally"});
const saver = el("button", {type: "button", id: "save", onclick: saveAnswers}, "Save answers");

function listAnswers() {
  return FORM.levels
    .flatMap((_, i) =>
      FORM.questions.map((__, k) => ({
        level: i + 1,
        question: k + 1,
        answer: draft.values[`q${i + 1}-${k + 1}`],
      })),
    )
    .filter(({answer}) => answer !== undefined && answer !== "");
}

function showTally() {
  const count = listAnswers().length;
  tally.textContent = `${count} of ${FORM.levels.length * FORM.questions.length} answered`;
  saver.disabled = !count;
}

function keep(name, value) {
  draft.values[name] = value;
  writeStored(STORE, draft);
  showTally();
}

function saveAnswers() {
  const {name, familiar} = draft.values;
  const file = {
    form: FORM.form,
    respondent: draft.respondent,
    name,
    familiar,
    answers: listAnswers(),
  };
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(file, null, 1)], {type: "application/json"}),
  );
  el("a", {href, download: `answers-${draft.respondent.split("-")[0]}.json`}).click();
}

function startOver() {
  if (!confirm("Clear this form for another person? Answers that were not saved are lost.")) return;
  writeStored(STORE, newDraft());
  location.reload();
}

function field(name, ask, choices, caption = String) {
  const radio = (choice) =>
    el(
      "label",
      {},
      Object.assign(el("input", {type: "radio", name, onchange: () => keep(name, choice)}), {
        checked: draft.values[name] === choice,
      }),
      ` ${caption(choice)}`,
    );
  const text = () =>
    Object.assign(
      el("textarea", {
        name,
        rows: name === "name" ? 1 : 2,
        "aria-label": ask,
        oninput: (event) => keep(name, event.target.value.trim()),
      }),
      {value: draft.values[name] ?? ""},
    );
  return el("fieldset", {}, el("legend", {}, ask), choices.length ? choices.map(radio) : text());
}

document.body.append(
  el(
    "div",
    {class: "card"},
    field("name", "Your name, if you like", []),
    field("familiar", "Do you often play games with generated levels?", [true, false], (yes) =>
      yes ? "yes" : "no",
    ),
  ),
  ...FORM.levels.map((level, i) =>
    el(
      "div",
      {class: "card halves"},
      el("div", {}, el("h2", {}, `Level ${i + 1}`), drawLevel(level)),
      el(
        "div",
        {},
        FORM.questions.map(({ask, choices}, k) => field(`q${i + 1}-${k + 1}`, ask, choices)),
      ),
    ),
  ),
  el("footer", {}, saver, tally, el("button", {type: "button", onclick: startOver}, "Start over")),
);
showTally();
