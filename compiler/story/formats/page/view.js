// Shows the game, takes the player's input, and keeps the save.
import { readStored, writeStored } from "../../../tools/storage.js";
import { Game } from "./game.js";
import { drawMap } from "./map.js";
import { drawTiles } from "./tiles.js";

const HUES = {
  space_opera: 215,
  gothic_horror: 350,
  high_fantasy: 140,
  steampunk: 30,
  post_apocalyptic: 18,
  cosmic_horror: 275,
  cyberpunk: 315,
  dark_fairy_tale: 105,
  pirate_adventure: 195,
  eldritch_deep_sea: 175,
};

const byId = (id) => document.getElementById(id);
const story = JSON.parse(byId("story").textContent);
const saveKey = `ggc-story-${story.digest}`;
let game = new Game(story, readSave());

function readSave() {
  const history = readStored(saveKey)?.history;
  return Array.isArray(history) ? history : [];
}

function writeSave() {
  writeStored(saveKey, { history: game.history });
}

function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(className, mark, text, act) {
  const made = element("button", className, element("span", "caption", text));
  made.dataset.mark = mark;
  made.disabled = !act;
  made.onclick = act;
  return made;
}

function showTurn() {
  const told = game.turn.map(({ text, voice }) =>
    voice === "title" ? element("h2", "", text) : element("p", voice, text));
  const mood = game.scene.wins ? "farewell won" : "farewell";
  if (game.farewell) told.push(element("p", mood, game.farewell));
  byId("turn").replaceChildren(...told);
}

function showChoices() {
  let number = 0;
  const buttons = game.offers.map(({ text, way }) =>
    way ? button("choice", ++number, text, () => choose(way)) : button("blocked", "", text, null));
  if (game.farewell && game.choiceMarks.length && !game.scene.wins) {
    buttons.push(button("after", "U", "Take back your last choice", undo));
  }
  if (game.farewell) buttons.push(button("after", "R", "Begin again", restart));
  byId("choices").replaceChildren(...buttons);
}

function showGauge({ label, variable, isHealth }) {
  const value = Number(game.values[variable].toPrecision(10));
  const gauge = element("span", "gauge", `${label} `);
  if (isHealth) {
    const share = Math.min(1, Math.max(0, value / story.values[variable] || 0));
    const level = element("span", share <= 0.3 ? "level low" : "level");
    level.style.width = `${100 * share}%`;
    gauge.append(element("span", "meter", level));
  }
  gauge.append(element("b", "", isHealth ? Math.max(0, value) : value));
  return gauge;
}

function showInventory() {
  const items = game.possessions.map(({ name, note }) =>
    element("li", "", element("b", "", name), element("span", "", note)));
  byId("item-count").textContent = items.length || "";
  byId("inventory").replaceChildren(...items);
}

function showMap() {
  (story.tiles ? drawTiles : drawMap)(byId("map-frame"), game);
}

function show() {
  document.body.classList.remove("panel-open");
  byId("show-panel").setAttribute("aria-expanded", false);
  showTurn();
  showChoices();
  showInventory();
  byId("gauges").replaceChildren(...story.gauges.map(showGauge));
  byId("undo").disabled = byId("restart").disabled = !game.choiceMarks.length;
  showMap();
  byId("turn").focus({ preventScroll: true });
  window.scrollTo(0, 0);
  writeSave();
}

function choose(way) {
  game.choose(way);
  show();
}

function undo() {
  if (!game.choiceMarks.length) return;
  game = game.undone();
  show();
}

function restart() {
  if (!game.farewell && !window.confirm("Start again from the beginning?")) return;
  game = new Game(story, []);
  show();
}

// On a wide screen the panel is always there.
function togglePanel() {
  byId("show-panel").setAttribute("aria-expanded", document.body.classList.toggle("panel-open"));
  window.scrollTo(0, 0);
  showMap();
}

function moveFocus(step) {
  const buttons = [...byId("choices").querySelectorAll("button:enabled")];
  const at = buttons.indexOf(document.activeElement);
  buttons.at(at < 0 ? Math.min(step, 0) : (at + step) % buttons.length).focus();
}

const KEYS = {
  arrowdown: () => moveFocus(1),
  arrowup: () => moveFocus(-1),
  u: undo,
  r: restart,
  m: togglePanel,
  i: togglePanel,
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.startsWith("Arrow") && event.target === byId("map-frame")) return;
  const choice = /^[1-9]$/.test(event.key) && !event.repeat &&
    byId("choices").querySelectorAll(".choice")[event.key - 1];
  const act = choice ? () => choice.click() : KEYS[event.key.toLowerCase()];
  if (!act) return;
  event.preventDefault();
  act();
});

window.addEventListener("resize", showMap);
byId("undo").onclick = undo;
byId("restart").onclick = restart;
byId("show-panel").onclick = togglePanel;
byId("title").textContent = story.title;
document.documentElement.style.setProperty("--hue", HUES[story.theme] ?? HUES.steampunk);
show();
