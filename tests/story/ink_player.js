// Compiles and plays an ink file with inkjs, for tests/stories.py. It answers each line of its
// input (a file to begin, a choice's index, or "undo") with a line of JSON and a prompt.
const fs = require("fs");
const readline = require("readline");
const { Compiler } = require("inkjs/full");

let story = null;
let beforeChoice = null;
let seed = 0;

function begin(path) {
  const compiler = new Compiler(fs.readFileSync(path, "utf8"));
  try {
    story = compiler.Compile();
  } finally {
    const complaints = [...compiler.errors, ...compiler.warnings, ...compiler.authorMessages];
    if (complaints.length) console.error(complaints.join("\n"));
    if (complaints.length) process.exit(1);
  }
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  if (line === "undo") {
    story.state.LoadJson(beforeChoice);
  } else if (/^\d+$/.test(line)) {
    beforeChoice = story.state.ToJson();
    story.state.storySeed = seed += 7919;
    story.ChooseChoiceIndex(Number(line));
  } else {
    begin(line);
  }
  const text = story.ContinueMaximally();
  const choices = story.currentChoices.map((choice) => choice.text);
  process.stdout.write(`${JSON.stringify({ text, choices })}\n> `);
});
