/* Elements, and the picture of a level: see level.c for its form. */

const SVG_TAGS = new Set(["svg", "g", "rect", "circle", "line", "path", "text", "title",
  "polyline", "polygon", "tspan"]);

/* Attributes named on... are listeners. Children may be lists, and strings stay text. */
export function el(tag, attributes, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined && value !== false)
      element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity))
    if (child !== null && child !== undefined && child !== false) element.append(child);
  return element;
}

const KIND_COLORS = new Map(Object.entries({
  "": "#9aa3b2", room: "#9aa3b2", start: "#2f9e44", entrance: "#2f9e44", win: "#9c36b5",
  exit: "#9c36b5", key: "#f5b700", door: "#d9480f", lock: "#d9480f", death: "#343a40",
  monster: "#e03131", boss: "#e03131", potion: "#f06595", choice: "#1c7ed6", random: "#74c0fc",
  consequence: "#b7d9d0",
}));

/* By name, so that a kind looks the same in every level. */
function colorOfKind(kind) {
  let hash = 7;
  for (const letter of kind) hash = (hash * 137 + letter.codePointAt(0) * 61) % 360;
  return KIND_COLORS.get(kind) ?? `hsl(${hash} 62% 52%)`;
}

/* Edges in either direction between two nodes are one link. */
function linksOf(level) {
  const links = new Map();
  for (let i = 0; i < level.edges.length; i += 3) {
    const [from, to, kind] = level.edges.slice(i, i + 3);
    const key = `${Math.min(from, to)} ${Math.max(from, to)}`;
    if (!links.has(key)) links.set(key, {from, to, both: false, kinds: new Set()});
    if (links.get(key).from !== from) links.get(key).both = true;
    links.get(key).kinds.add(level.kinds[kind]);
  }
  return [...links.values()];
}

/* Parts that nothing joins lie a little further apart than the widest of them. */
function hopsBetween(count, links) {
  const around = Array.from({length: count}, () => []);
  for (const {from, to} of links) {
    around[from].push(to);
    around[to].push(from);
  }
  let most = 1;
  const hops = around.map((_, source) => {
    const row = new Array(count).fill(-1), queue = [source];
    row[source] = 0;
    for (const node of queue) {
      for (const next of around[node]) {
        if (row[next] >= 0) continue;
        most = Math.max(most, row[next] = row[node] + 1);
        queue.push(next);
      }
    }
    return row;
  });
  return {most, hops: hops.map((row) => row.map((value) => value < 0 ? most + 1 : value))};
}

/* Stress layout by stochastic descent: each pair in turn moves toward its distance in the graph. */
function layOut(count, links) {
  let state = 1;
  const random = () => (state = state * 48271 % 2147483647) / 2147483647;
  const {most, hops} = hopsBetween(count, links), pairs = [], rounds = 40;
  const points = hops.map(() => [random(), random()]);
  for (let a = 0; a < count; a++) for (let b = 0; b < a; b++) pairs.push([a, b]);
  for (let round = 0; round < rounds; round++) {
    const pace = most ** 2 * (0.05 / most ** 2) ** (round / (rounds - 1));
    for (let i = 0; i < pairs.length; i++) {
      const other = i + Math.floor(random() * (pairs.length - i));
      [pairs[i], pairs[other]] = [pairs[other], pairs[i]];
      const [a, b] = pairs[i], p = points[a], q = points[b], dx = p[0] - q[0], dy = p[1] - q[1];
      const apart = Math.hypot(dx, dy) || 1e-6;
      const pull = Math.min(1, pace / hops[a][b] ** 2) * (apart - hops[a][b]) / apart / 2;
      p[0] -= dx * pull;
      p[1] -= dy * pull;
      q[0] += dx * pull;
      q[1] += dy * pull;
    }
  }
  return lyingDown(points);
}

/* Turns the longest axis level, with the oldest node on the left. */
function lyingDown(points) {
  const mean = (value) => points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const cx = mean((p) => p[0]), cy = mean((p) => p[1]);
  const angle = Math.atan2(2 * mean((p) => (p[0] - cx) * (p[1] - cy)),
    mean((p) => (p[0] - cx) ** 2 - (p[1] - cy) ** 2)) / 2;
  const turned = points.map(([x, y]) => [(x - cx) * Math.cos(angle) + (y - cy) * Math.sin(angle),
    (y - cy) * Math.cos(angle) - (x - cx) * Math.sin(angle)]);
  return turned.map(([x, y]) => [turned[0][0] > 0 ? -x : x, y]);
}

function fitted(points, width, height, margin) {
  const span = (k) => [Math.min(...points.map((p) => p[k])), Math.max(...points.map((p) => p[k]))];
  const [left, right] = span(0), [top, bottom] = span(1);
  const scale = Math.min(90, (width - 2 * margin) / (right - left),
    (height - 2 * margin) / (bottom - top));
  return {scale, points: points.map(([x, y]) => [
    width / 2 + (x - (left + right) / 2) * scale, height / 2 + (y - (top + bottom) / 2) * scale])};
}

function drawLink(link, points, radius) {
  const [x, y] = points[link.from], [u, v] = points[link.to], length = Math.hypot(u - x, v - y);
  const about = el("title", {}, [...link.kinds].join(", "));
  if (!length) return el("circle", {class: "link", cx: x + radius, cy: y - radius, r: radius},
    about);
  const dx = (u - x) / length * radius, dy = (v - y) / length * radius;
  const barb = (side) => `${u - 1.9 * dx + side * dy},${v - 1.9 * dy - side * dx}`;
  const head = link.both ? "" : `M${barb(0.5)}L${u - dx},${v - dy}L${barb(-0.5)}`;
  return el("path", {class: "link", d: `M${x},${y}L${u},${v}${head}`}, about);
}

function drawGraph(level) {
  const links = linksOf(level), count = level.nodes.length, width = 560, height = 400;
  const given = level.places.length &&
    level.nodes.map((_, i) => level.places.slice(2 * i, 2 * i + 2));
  const {scale, points} = fitted(given || layOut(count, links), width, height, 24);
  const radius = Math.max(3.5, Math.min(12, scale * 0.27));
  return el("svg", {class: "graph", viewBox: `0 0 ${width} ${height}`, role: "img",
    "aria-label": `A graph of ${level.size} nodes`},
  links.map((link) => drawLink(link, points, radius)),
  level.nodes.map((kind, i) => el("circle", {class: "node", cx: points[i][0], cy: points[i][1],
    r: radius, fill: colorOfKind(level.kinds[kind])}, el("title", {}, level.kinds[kind]))));
}

const hexColor = (color) => `#${color.toString(16).padStart(6, "0")}`;

function drawTiles(map) {
  const outlines = map.colors.map(() => []);
  for (let i = 0, at = 0; i < map.tiles.length; i += 2) {
    for (const end = at + map.tiles[i + 1]; at < end;) {
      const x = at % map.width, length = Math.min(end - at, map.width - x);
      outlines[map.tiles[i]].push(`M${x},${(at - x) / map.width}h${length}v1h${-length}z`);
      at += length;
    }
  }
  return el("svg", {class: "tiles", viewBox: `0 0 ${map.width} ${map.height}`, role: "img",
    "aria-label": "The level's map"},
  outlines.map((outline, kind) => el("path", {d: outline.join(""), fill: hexColor(map.colors[kind]),
    "shape-rendering": "crispEdges"})),
  map.objects.map(([x, y, color, name]) =>
    el("circle", {cx: x + 0.5, cy: y + 0.5, r: 0.5, fill: hexColor(color)},
      el("title", {}, name))));
}

function drawKey(level) {
  const counts = new Map();
  for (const kind of level.nodes) counts.set(level.kinds[kind],
    (counts.get(level.kinds[kind]) ?? 0) + 1);
  return el("p", {class: "key"}, [...counts].slice(0, 16).map(([kind, count]) =>
    el("span", {}, el("i", {style: `background:${colorOfKind(kind)}`}),
      `${kind || "no type"} ${count}`)));
}

export function drawLevel(level) {
  const hasGraph = level.size > 0 || !level.map;
  return el("figure", {class: "level"},
    level.map && drawTiles(level.map),
    level.map?.cut && el("p", {class: "note"}, "The map's top left corner."),
    hasGraph && [drawGraph(level), drawKey(level)],
    level.size > level.nodes.length && el("p", {class: "note"},
      `The ${level.nodes.length} of ${level.size} nodes that are nearest the oldest.`));
}
