// Runs a story, as player.c does in a terminal. Variables are numbered, and true is 1.
//
//   a condition   null | [comparison, variable, number] | ["all" | "any", ...conditions]
//   a step        ["say", text, voice] | ["set" | "add", variable, number]
//                 | ["case", ...[condition, steps]]
//
// The state of play is `history`: each way taken, by its place in its scene.

const COMPARISONS = {
  gt: (a, b) => a > b,
  gte: (a, b) => a >= b,
  lt: (a, b) => a < b,
  lte: (a, b) => a <= b,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
};

export class Game {
  // Takes as much of `history` as can be played.
  constructor(story, history) {
    this.story = story;
    this.values = [...story.values];
    this.history = [];
    this.choiceMarks = []; // the length of the history before each choice
    this.trail = []; // every scene so far
    this.turn = []; // {text, voice} for all that was told since the last choice
    this.arrive(story.start);
    for (const index of history) {
      const way = Number.isInteger(index) && this.scene.ways[index];
      if (!way || !this.holds(way.condition)) break;
      this.take(way);
    }
    this.settle();
  }

  holds(condition) {
    if (!condition) return true;
    const [test, ...rest] = condition;
    if (test === "all") return rest.every((part) => this.holds(part));
    if (test === "any") return rest.some((part) => this.holds(part));
    return COMPARISONS[test](this.values[rest[0]], rest[1]);
  }

  run(steps, told) {
    for (const [kind, ...rest] of steps) {
      if (kind === "say") told.push({ text: rest[0], voice: rest[1] });
      else if (kind === "set") this.values[rest[0]] = rest[1];
      else if (kind === "add") this.values[rest[0]] += rest[1];
      else this.run(rest.find(([when]) => this.holds(when))?.[1] ?? [], told);
    }
    return told;
  }

  // `offers` are {text, way}, with no way for one that is blocked.
  arrive(index) {
    this.scene = this.story.scenes[index];
    this.trail.push(this.scene);
    if (!this.turn.some(({ text, voice }) => voice === "title" && text === this.scene.title)) {
      this.turn.push({ text: this.scene.title, voice: "title" });
    }
    this.run(this.scene.arrival, this.turn);
    this.offers = this.scene.tickets ? [] : this.scene.ways.flatMap((way) => this.offersOf(way));
  }

  offersOf(way) {
    const [, text] = way.captions.find(([when]) => this.holds(when));
    if (this.holds(way.condition)) return [{ text, way }];
    if (!way.closed) return [];
    return way.closed.length ? this.run(way.closed, []) : [{ text }];
  }

  take(way) {
    if (!this.scene.tickets) this.choiceMarks.push(this.history.length);
    if (!this.scene.tickets || way.pauses) this.turn = [];
    this.history.push(this.scene.ways.indexOf(way));
    this.run(way.crossing, this.turn);
    this.arrive(way.to);
  }

  // Makes the roll, if there is one to make.
  settle() {
    if (!this.scene.tickets) return;
    const roll = 1 + Math.floor(Math.random() * this.scene.tickets);
    const way = this.scene.ways.find(({ ticket }) => roll <= ticket);
    if (way.pauses) this.offers = [{ text: this.story.onward, way }];
    else this.take(way);
  }

  choose(way) {
    this.take(way);
    this.settle();
  }

  undone() {
    return new Game(this.story, this.history.slice(0, this.choiceMarks.at(-1)));
  }

  get farewell() {
    return this.offers.some(({ way }) => way) ? null : this.scene.farewell ?? this.story.stuck;
  }

  get possessions() {
    return this.story.possessions.filter(({ held }) => this.holds(held));
  }
}
