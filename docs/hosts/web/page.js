import { Generator } from "./generator.js";

const FLOOR = "#f6f1e4";
const COLOURS = { entrance: "#69db7c", exit: "#74c0fc", key: "#ffd43b", lock: "#f03e3e" };

const form = document.querySelector("form");
const canvas = document.querySelector("canvas");
const summary = document.querySelector("#summary");
const problem = document.querySelector("#problem");
const download = document.querySelector("#download");

function readSeed() {
  const text = form.elements.seed.value.trim();
  if (/^\d+$/.test(text) && BigInt(text) < 2n ** 64n) return BigInt(text);
  throw new Error("the seed must be a whole number below 2^64");
}

// Floors are painted over the canvas's dark background, which is left to show as the walls.
function draw(graph, columns, rows) {
  const tile = 4 * Math.ceil(400 / Math.max(columns, rows));
  const floor = 0.75 * tile;
  canvas.width = columns * tile;
  canvas.height = rows * tile;
  const context = canvas.getContext("2d");
  const paint = (x, y, type) => {
    context.fillStyle = COLOURS[type] || FLOOR;
    context.fillRect(x * tile + (tile >> 3), y * tile + (tile >> 3), floor, floor);
  };

  const cells = new Map(graph.nodes.map((node) => [node.v, node.value]));
  for (const edge of graph.edges) {
    const [a, b] = [cells.get(edge.v), cells.get(edge.w)];
    paint((a.x + b.x) / 2, (a.y + b.y) / 2, edge.value.type);
  }
  for (const cell of cells.values()) paint(cell.x, cell.y, cell.type);
}

function showMaze(maze) {
  const number = (name) => form.elements[name].valueAsNumber;
  for (const name of ["width", "height", "loops"]) maze.set(name, number(name));
  const seed = readSeed();
  const json = maze.generate(seed);
  const graph = JSON.parse(json);

  draw(graph, number("width"), number("height"));
  summary.textContent =
    `Seed ${seed}: ${graph.nodes.length} cells, ${graph.value.measures.way_out} from in to out.`;
  URL.revokeObjectURL(download.href);
  download.href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  download.download = `maze-${seed}.json`;
  download.hidden = false;
}

async function showErrors(action) {
  problem.textContent = "";
  try {
    await action();
  } catch (error) {
    problem.textContent = error.message;
  }
}

showErrors(async () => {
  const maze = await Generator.load("maze.wasm", "maze");
  maze.setBudget(1e6, 64 * 2 ** 20);
  maze.set("picture_cells", 0); // the page draws its own

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter === form.elements.random) {
      form.elements.seed.value = crypto.getRandomValues(new Uint32Array(1))[0];
    }
    showErrors(() => showMaze(maze));
  });
  form.querySelector("fieldset").disabled = false;
  showMaze(maze);
});
