// The tile map, for a story that has one. A zone shows once all its rooms have been visited.
//
//   a zone   {rooms, runs}; a run is [x, y, ...looks], of tiles from west to east
//   a look   the number of a tile in the picture `atlas`
import { labelLines, shape } from "./map.js";

const TILE_PIXELS = { least: 6, most: 24 };
const MARGIN_TILES = 1;
const REACH_TILES = 100; // from the player, so that the canvas stays within a browser's limits
const atlas = new Image();

function boundsOf(runs, [x, y]) {
  const box = { left: x, top: y, right: x + 1, bottom: y + 1 };
  for (const [first, row, ...looks] of runs) {
    box.left = Math.max(x - REACH_TILES, Math.min(box.left, first - MARGIN_TILES));
    box.right = Math.min(x + REACH_TILES, Math.max(box.right, first + looks.length + MARGIN_TILES));
    box.top = Math.max(y - REACH_TILES, Math.min(box.top, row - MARGIN_TILES));
    box.bottom = Math.min(y + REACH_TILES, Math.max(box.bottom, row + 1 + MARGIN_TILES));
  }
  return { ...box, width: box.right - box.left, height: box.bottom - box.top };
}

function paintRuns(canvas, { side, columns }, runs, box) {
  canvas.width = box.width * side;
  canvas.height = box.height * side;
  const brush = canvas.getContext("2d");
  for (const [x, y, ...looks] of runs) {
    looks.forEach((look, i) => {
      brush.drawImage(atlas, look % columns * side, Math.floor(look / columns) * side, side, side,
        (x + i - box.left) * side, (y - box.top) * side, side, side);
    });
  }
}

// A room is named if its name fits in it; the player's always is.
function markRoom({ spot, width }, scene, isHere, box, pixels) {
  const [x, y] = [(spot[0] + 0.5 - box.left) * pixels, (spot[1] + 0.5 - box.top) * pixels];
  const group = shape("g", {
    class: isHere ? "spot here" : "spot",
    transform: `translate(${x} ${y})`,
  });
  const radius = Math.max(5, 0.4 * pixels);
  const lines = labelLines(scene.title);
  group.append(shape("title", {}, scene.brief ?? scene.title));
  if (isHere) group.append(shape("circle", { r: 2 * radius, class: "halo" }));
  if (isHere) group.append(shape("circle", { r: radius }));
  if (!isHere && lines.some((line) => 5.5 * line.length > (width + 2) * pixels)) return group;
  const first = isHere ? 2 * radius + 9 : 10 - 6 * lines.length;
  lines.forEach((line, i) => group.append(shape("text", { y: first + 12 * i }, line)));
  return group;
}

export function drawTiles(frame, game) {
  const { tiles } = game.story;
  const trail = game.trail.filter(({ room }) => room !== undefined);
  if (!atlas.src) atlas.src = tiles.atlas;
  atlas.onload = () => drawTiles(frame, game);
  if (!atlas.complete || !trail.length) return;

  const here = trail.at(-1).room;
  const visited = new Map([...trail].reverse().map((scene) => [scene.room, scene]));
  const runs = tiles.zones.filter(({ rooms }) => rooms.every((room) => visited.has(room)))
    .flatMap((zone) => zone.runs);
  const { spot } = tiles.rooms[here];
  const box = boundsOf(runs, spot);
  const fit = Math.min(frame.clientWidth / box.width, frame.clientHeight / box.height);
  const pixels = Math.max(TILE_PIXELS.least, Math.min(TILE_PIXELS.most, Math.floor(fit)));

  const [canvas, marks] = frame.children;
  frame.classList.add("tiled");
  paintRuns(canvas, tiles, runs, box);
  canvas.classList.toggle("enlarged", pixels * window.devicePixelRatio >= tiles.side);
  for (const { style } of [canvas, marks]) {
    style.width = `${box.width * pixels}px`;
    style.height = `${box.height * pixels}px`;
  }
  const mark = (room) => markRoom(tiles.rooms[room], visited.get(room), room === here, box, pixels);
  marks.replaceChildren();
  for (const room of visited.keys()) if (room !== here) marks.append(mark(room));
  marks.append(mark(here));
  frame.scrollLeft = (spot[0] - box.left) * pixels - frame.clientWidth / 2;
  frame.scrollTop = (spot[1] - box.top) * pixels - frame.clientHeight / 2;
}
