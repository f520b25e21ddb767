// Draws the graph of the present frame, and finds what the pointer is on.
import {captionOf} from "./reel.js";

const MARGIN = 50, LARGEST_SCALE = 130;

export class Picture {
  constructor(canvas, reel, places) {
    Object.assign(this, {canvas, reel, places});
    this.fit();
  }

  fit() {
    const points = [...this.places.values()];
    const sides = [this.canvas.clientWidth, this.canvas.clientHeight];
    const bound = (pick, axis) => points.reduce((best, point) => pick(best, point[axis]),
      points.length ? points[0][axis] : 0);
    const spans = [0, 1].map(axis => [bound(Math.min, axis), bound(Math.max, axis)]);
    this.scale = Math.min(LARGEST_SCALE,
      ...spans.map(([low, high], axis) => Math.max(sides[axis] - 2 * MARGIN, 1) / (high - low)));
    this.origin = spans.map(([low, high], axis) => (sides[axis] - this.scale * (low + high)) / 2);
  }

  zoom(factor, about) {
    this.scale *= factor;
    this.origin = about.map((fixed, axis) => fixed + factor * (this.origin[axis] - fixed));
  }

  pointOf(slot) {
    const place = this.places.get(this.reel.nameOf(slot));
    return [this.origin[0] + this.scale * place[0], this.origin[1] + this.scale * place[1]];
  }

  bringIntoView(slot) {
    const sides = [this.canvas.clientWidth, this.canvas.clientHeight], point = this.pointOf(slot);
    if (point.some((value, axis) => value < 0 || value > sides[axis]))
      this.origin = this.origin.map((value, axis) => value + sides[axis] / 2 - point[axis]);
  }

  get radius() {
    return Math.max(2, Math.min(13, this.scale / 5));
  }

  // Each edge bows to its right, and by more for each that runs between the same nodes before it.
  curvesOfEdges() {
    const earlier = new Map();
    return this.reel.living("edges").map(edge => {
      const key = edge[2] * 2 ** 20 + edge[3], rank = earlier.get(key) || 0;
      earlier.set(key, rank + 1);
      const from = this.pointOf(edge[2]), to = this.pointOf(edge[3]);
      const dx = to[0] - from[0], dy = to[1] - from[1], length = Math.hypot(dx, dy);
      const bow = this.radius * (1 + 2 * rank);
      const bend = length ? [-dy / length * bow, dx / length * bow] : [0, -3 * bow];
      const middle = bend.map((by, axis) => (from[axis] + to[axis] + by) / 2);
      return {edge, from, to, middle, isLoop: !length};
    });
  }

  drawEdge(pen, {from, to, middle, isLoop}) {
    if (isLoop) {
      const size = (from[1] - middle[1]) / 2;
      pen.moveTo(from[0] + size, from[1] - size - this.radius / 2);
      pen.arc(from[0], from[1] - size - this.radius / 2, size, 0, 2 * Math.PI);
      return;
    }
    const control = middle.map((value, axis) => 2 * value - (from[axis] + to[axis]) / 2);
    const angle = Math.atan2(to[1] - control[1], to[0] - control[0]);
    const back = (point, by, turn = 0) =>
      [point[0] - by * Math.cos(angle + turn), point[1] - by * Math.sin(angle + turn)];
    const tip = back(to, this.radius + 1);
    pen.moveTo(...from);
    pen.quadraticCurveTo(...control, ...tip);
    if (this.radius < 4) return;
    pen.moveTo(...back(tip, this.radius * 0.7, 0.4));
    pen.lineTo(...tip);
    pen.lineTo(...back(tip, this.radius * 0.7, -0.4));
  }

  // `marks` has, for nodes and for edges, a map from slots to the names of colours.
  draw(marks, siteNames) {
    const {canvas, reel} = this, style = getComputedStyle(canvas), pen = canvas.getContext("2d");
    const colour = name => style.getPropertyValue(`--${name}`);
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.textAlign = "center";
    pen.font = "11px system-ui, sans-serif";
    this.curves = this.curvesOfEdges();
    for (const mark of [undefined, "new", "site"]) {
      const curves = this.curves.filter(curve => marks.edges.get(curve.edge[0]) === mark);
      pen.beginPath();
      curves.forEach(curve => this.drawEdge(pen, curve));
      pen.strokeStyle = pen.fillStyle = colour(mark || "faint");
      pen.lineWidth = mark ? 2.5 : this.radius < 4 ? 0.6 : 1;
      pen.stroke();
      for (const {edge, middle} of this.scale > (mark ? 70 : 110) ? curves : [])
        pen.fillText(captionOf(reel.labels[edge[1]]), middle[0], middle[1] - 3);
    }
    for (const [slot, label] of reel.living("nodes")) {
      const [x, y] = this.pointOf(slot), mark = marks.nodes.get(slot);
      const caption = captionOf(reel.labels[label]);
      const hue = [...caption].reduce((sum, letter) => (sum * 37 + letter.codePointAt(0)) % 360, 0);
      pen.beginPath();
      pen.arc(x, y, this.radius + (mark ? 2 : 0), 0, 2 * Math.PI);
      pen.fillStyle = `hsl(${hue} ${caption ? 65 : 0}% 74%)`;
      pen.fill();
      pen.strokeStyle = colour(mark || "faint");
      pen.lineWidth = mark ? 3 : 0.7;
      pen.stroke();
      pen.fillStyle = colour("ink");
      if (this.scale > 36) pen.fillText(caption, x, y + this.radius + 13);
      pen.fillStyle = "#1d232a";
      if (this.radius > 9) pen.fillText(siteNames.get(slot) || reel.idOf(slot), x, y + 4);
    }
  }

  // The slots' entry for the node, or else the edge, that is at the point.
  elementAt(point) {
    const reach = Math.max(this.radius, 6);
    const isNear = other => Math.hypot(other[0] - point[0], other[1] - point[1]) <= reach;
    const curve = this.curves.find(each => isNear(each.middle));
    return this.reel.living("nodes").find(node => isNear(this.pointOf(node[0]))) ||
      (curve && curve.edge);
  }
}
