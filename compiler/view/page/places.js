// A place for each node, the same at every frame, so that a step moves nothing. One edge is about 1
// long. Labels with `x` and `y` say where they are; other graphs are laid out by stress descent.

const NEAR_NODES = 40, LANDMARKS = 30, PASSES = 40;

// Each node's last label, and the edges of the last graph, with those that went with a node.
function survey(reel) {
  const labels = new Map(), pairs = [];
  const note = edge => pairs.push([reel.nameOf(edge[2]), reel.nameOf(edge[3])]);
  reel.film.frames.forEach((frame, index) => {
    const gone = new Set(frame.nodes.filter(([slot, label, name]) =>
      reel.slots.nodes[slot] && (!label || name !== reel.nameOf(slot))).map(node => node[0]));
    if (gone.size)
      reel.living("edges").filter(edge => gone.has(edge[2]) || gone.has(edge[3])).forEach(note);
    for (const [, label, name] of frame.nodes) if (label) labels.set(name, reel.labels[label]);
    reel.seek(index);
  });
  reel.living("edges").forEach(note);
  return {labels, pairs};
}

function distancesFrom(source, neighbours, most) {
  const distances = new Map([[source, 0]]);
  for (const [node, distance] of distances) {
    for (const next of neighbours[node]) {
      if (distances.size >= most) return distances;
      if (!distances.has(next)) distances.set(next, distance + 1);
    }
  }
  return distances;
}

// Each landmark is the node farthest from those before it. Nodes out of reach count as far.
function landmarksOf(neighbours) {
  const landmarks = [], nearest = neighbours.map(() => Infinity);
  for (let node = 0; landmarks.length < Math.min(LANDMARKS, neighbours.length);) {
    const reached = distancesFrom(node, neighbours, Infinity);
    const apart = Math.sqrt(neighbours.length) + 1;
    const distances = neighbours.map((_, other) => reached.has(other) ? reached.get(other) : apart);
    landmarks.push({node, distances});
    distances.forEach((distance, other) => nearest[other] = Math.min(nearest[other], distance));
    node = nearest.reduce((best, distance, other) => distance > nearest[best] ? other : best, 0);
  }
  return landmarks;
}

function descend(neighbours) {
  const landmarks = landmarksOf(neighbours);
  const along = (first, node) => landmarks.length < first + 2 ? 0 :
    landmarks[first].distances[node] - landmarks[first + 1].distances[node];
  const points = neighbours.map((_, node) =>
    [along(1, node) / 2 + Math.sin(node * 12.9898), along(3, node) / 2 + Math.sin(node * 78.233)]);
  const terms = [];
  neighbours.forEach((_, node) => {
    for (const [other, distance] of distancesFrom(node, neighbours, NEAR_NODES))
      terms.push(node, other, distance);
    for (const mark of landmarks) terms.push(node, mark.node, mark.distances[node]);
  });
  for (let pass = 0; pass < PASSES; pass++) {
    const rate = neighbours.length * (0.05 / neighbours.length) ** (pass / (PASSES - 1));
    for (let i = 0; i < terms.length; i += 3) {
      const point = points[terms[i]], other = points[terms[i + 1]], wanted = terms[i + 2];
      const dx = other[0] - point[0], dy = other[1] - point[1];
      const length = Math.sqrt(dx * dx + dy * dy);
      if (!wanted || !length) continue;
      const pull = Math.min(rate / wanted / wanted, 1) * (length - wanted) / length / 2;
      point[0] += pull * dx;
      point[1] += pull * dy;
    }
  }
  return points;
}

export function placesFor(reel) {
  const {labels, pairs} = survey(reel), names = [...labels.keys()];
  const isPlaced = label => label && Number.isFinite(label.x) && Number.isFinite(label.y);
  if ([...labels.values()].every(isPlaced))
    return new Map(names.map(name => [name, [labels.get(name).x, labels.get(name).y]]));
  const numbers = new Map(names.map((name, number) => [name, number]));
  const neighbours = names.map(() => []);
  for (const [from, to] of pairs) {
    neighbours[numbers.get(from)].push(numbers.get(to));
    neighbours[numbers.get(to)].push(numbers.get(from));
  }
  const points = descend(neighbours);
  return new Map(names.map((name, number) => [name, points[number]]));
}
