// The graph at any frame of a film.
//
// A frame is a step that is about to be made (stage, rule, site, chance, offers, and the rules
// that are delayed or spent) or a note. Each begins with what has changed since the one before, by
// slot: nodes as [slot, label, name] and edges as [slot, label, from, to]. A label is an index into
// `values`, or 0 if the slot is empty. An even name is twice the node's id, and an odd one is twice
// an index into `values`, plus 1.

export class Reel {
  constructor(film) {
    this.film = film;
    this.labels = film.values.map(text => text ? JSON.parse(text) : undefined);
    this.slots = {nodes: [], edges: []};
    this.at = -1;
  }

  seek(frame) {
    while (this.at < frame) this.exchange(this.film.frames[++this.at]);
    while (this.at > frame) this.exchange(this.film.frames[this.at--]);
  }

  // Afterwards the frame holds what it replaced, so the same takes it back.
  exchange(frame) {
    for (const [kind, slots] of Object.entries(this.slots)) {
      frame[kind] = frame[kind].map(change => {
        const was = slots[change[0]] || [change[0], 0];
        slots[change[0]] = change;
        return was;
      });
    }
  }

  living(kind) {
    return this.slots[kind].filter(element => element[1]);
  }

  nameOf(slot) {
    return this.slots.nodes[slot][2];
  }

  idOf(slot) {
    const name = this.nameOf(slot);
    return name % 2 ? this.labels[(name - 1) / 2] : name / 2;
  }
}

export function captionOf(label) {
  const word = label && typeof label === "object" ? label.type || label.name || "" : label;
  return word === undefined ? "" : String(word).slice(0, 24);
}

export function labelText(label) {
  if (label === undefined) return "no label";
  if (!label || typeof label !== "object") return JSON.stringify(label);
  if (Array.isArray(label)) return `[${label.map(labelText).join(", ")}]`;
  const tag = typeof label.type === "string" ? `#${label.type}` : "";
  const fields = Object.entries(label).filter(([key]) => !tag || key !== "type")
    .map(([key, value]) => `${key}: ${labelText(value)}`);
  return tag && !fields.length ? tag : `${tag}{${fields.join(", ")}}`;
}
