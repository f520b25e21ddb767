// The map. A place gets its cell when it is first visited, so the layout tells nothing of what is
// still to be found, and what is drawn never moves.

const CELL = { width: 96, height: 72 };
const LABEL_LINE = /.{1,15}(?: |$)|.{15}/gu;
const SMALLEST_SCALE = 0.75;
const HEADINGS = [[0, -1], [1, 0], [-1, 0], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];

export function shape(name, attributes, text) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  if (text) made.textContent = text;
  return made;
}

// Scenes in a row that share a title, such as the rounds of a battle, are one spot.
function chart(trail) {
  const spots = new Map();
  const cells = new Set();
  const paths = new Map();
  const freeCell = ({ x, y, turn }) => {
    for (let reach = 1; ; reach++) {
      for (let i = 0; i < HEADINGS.length; i++) {
        const [dx, dy] = HEADINGS[i < 3 ? (i + turn) % 3 : i];
        const cell = { x: x + dx * reach, y: y + dy * reach };
        if (!cells.has(`${cell.x},${cell.y}`)) return cell;
      }
    }
  };
  let here = null;
  for (const scene of trail.filter(({ isPlace }) => isPlace)) {
    if (!spots.has(scene) && here?.scene.title === scene.title) spots.set(scene, here);
    if (!spots.has(scene)) {
      const cell = here ? freeCell(here) : { x: 0, y: 0 };
      cells.add(`${cell.x},${cell.y}`);
      spots.set(scene, { ...cell, scene, id: cells.size, turn: [0, 1, 0, 2, 0][cells.size % 5] });
    }
    const next = spots.get(scene);
    if (here && here !== next) paths.set([here.id, next.id].sort().join(), [here, next]);
    here = next;
  }
  return { spots: [...new Set(spots.values())], paths: [...paths.values()], here };
}

// A long path bows, to pass the places between its ends.
function drawPath([a, b]) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const bow = Math.max(Math.abs(dx), Math.abs(dy)) > 1 ? 0.7 / Math.hypot(dx, dy) : 0;
  const at = (x, y) => `${x * CELL.width} ${y * CELL.height}`;
  const middle = at(a.x + dx / 2 - dy * bow, a.y + dy / 2 + dx * bow);
  return shape("path", { d: `M ${at(a.x, a.y)} Q ${middle} ${at(b.x, b.y)}` });
}

export function labelLines(title) {
  const lines = title.replace(/^The (.)/u, (_, first) => first.toUpperCase())
    .match(LABEL_LINE).map((line) => line.trim());
  return lines.length > 2 ? [lines[0], `${lines[1]}\u2026`] : lines;
}

function drawSpot(spot, isHere, untried) {
  const group = shape("g", {
    class: isHere ? "spot here" : "spot",
    transform: `translate(${spot.x * CELL.width} ${spot.y * CELL.height})`,
  });
  group.append(shape("title", {}, spot.scene.brief ?? spot.scene.title));
  if (isHere) group.append(shape("circle", { r: 15, class: "halo" }));
  group.append(shape("circle", { r: 9 }));
  if (untried) group.append(shape("text", { y: 3.5, class: "untried" }, "?"));
  labelLines(spot.scene.title).forEach((line, i) => {
    group.append(shape("text", { y: 25 + 12 * i }, line));
  });
  return group;
}

export function drawMap(frame, game) {
  const { spots, paths, here } = chart(game.trail);
  const visited = new Set(game.trail);
  const leadsOn = (way) => {
    const scene = game.story.scenes[way.to];
    return !visited.has(scene) && (way.closed || (scene.isPlace && game.holds(way.condition)));
  };
  const extent = (key, size, before, after) => {
    const least = spots.reduce((low, spot) => Math.min(low, spot[key]), 0);
    const most = spots.reduce((high, spot) => Math.max(high, spot[key]), 0);
    return [least * size - before, (most - least) * size + before + after];
  };
  const [left, width] = extent("x", CELL.width, 58, 58);
  const [top, height] = extent("y", CELL.height, 28, 50);
  const fit = Math.min(1.15, frame.clientWidth / width, frame.clientHeight / height);
  const scale = Math.max(SMALLEST_SCALE, fit);

  const map = frame.querySelector("svg");
  map.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  map.setAttribute("width", Math.floor(width * scale));
  map.setAttribute("height", Math.floor(height * scale));
  map.replaceChildren();
  for (const path of paths) map.append(drawPath(path));
  for (const spot of spots) {
    map.append(drawSpot(spot, spot === here, spot.scene.ways.some(leadsOn)));
  }
  frame.scrollLeft = (here.x * CELL.width - left) * scale - frame.clientWidth / 2;
  frame.scrollTop = (here.y * CELL.height - top) * scale - frame.clientHeight / 2;
}
