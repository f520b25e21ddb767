// The controls, and the panel that tells of the present frame.
import {Picture} from "./picture.js";
import {placesFor} from "./places.js";
import {Reel, labelText} from "./reel.js";

const byId = id => document.getElementById(id);
const film = JSON.parse(byId("film").textContent), lastFrame = film.frames.length - 1;
const reel = new Reel(film), picture = new Picture(byId("graph"), reel, placesFor(reel));
let steps = 0, timer = null;
const stepNumbers = film.frames.map(frame => frame.site ? ++steps : steps);

function make(tag, ...contents) {
  const element = document.createElement(tag);
  element.append(...contents);
  return element;
}

const row = (...cells) => make("tr", ...cells.map(cell => make("td", cell)));
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const nameOfRule = rule => rule.name || `the rule at line ${rule.source[0].split(":").pop()}`;

function describe([slot, label, from, to]) {
  const name = to ? `${reel.idOf(from)} → ${reel.idOf(to)}` : `node ${reel.idOf(slot)}`;
  return [name, labelText(reel.labels[label])];
}

function sourceBlock([place, text, column]) {
  const caption = Object.assign(make("p", place), {className: "place"});
  return [caption, make("pre", text.replace(new RegExp(`\\n[ \\t]{0,${column}}`, "g"), "\n"))];
}

function offerRow(stage, frame, rule, index) {
  const [, sites, chance] = frame.offers.find(offer => offer[0] === index) || [index, 0, 0];
  const isDrawn = stage.mode === 0 && sites > 0;
  const hindrance = frame.delayed.includes(index) ? "delayed" :
    frame.spent.includes(index) ? "at its limit" : "no site";
  const element = row(nameOfRule(rule), sites ? count(sites, "site") : hindrance,
    isDrawn ? `${Number((100 * chance).toPrecision(3))}%` : "",
    isDrawn ? Object.assign(make("meter"), {value: chance}) : "");
  element.className = index === frame.rule ? "chosen" : sites ? "" : "idle";
  return element;
}

// Returns the site, as [kind, slot, name].
function showStep(frame) {
  const stage = film.stages[frame.stage], rule = stage.rules[frame.rule];
  const site = rule.slots.split(" ").map((name, index) =>
    [index < rule.edges ? "edges" : "nodes", frame.site[index], name]);
  byId("heading").textContent =
    `Step ${stepNumbers[reel.at]} of ${steps}: ${nameOfRule(rule)}, in stage ${stage.name}`;
  byId("sources").replaceChildren(...[rule.call, rule.source].filter(Boolean).flatMap(sourceBlock));
  byId("site").replaceChildren(...site.map(([kind, slot, name]) => {
    const [what, label] = describe(reel.slots[kind][slot]);
    return row(name, what, make("code", label));
  }));
  byId("offers-heading").textContent = ["Chances at this step", "The first site is taken",
    "Each site is taken in turn"][stage.mode];
  byId("offers").replaceChildren(...stage.mode === 2 ? [] :
    stage.rules.map((each, index) => offerRow(stage, frame, each, index)));
  return site;
}

function show(index) {
  const moves = index !== reel.at;
  reel.seek(Math.max(0, Math.min(lastFrame, index)));
  const frame = film.frames[reel.at], site = frame.site ? showStep(frame) : [];
  if (!frame.site) byId("heading").textContent = frame.note;
  byId("step").hidden = !frame.site;
  byId("size").textContent =
    `${count(reel.living("nodes").length, "node")}, ${count(reel.living("edges").length, "edge")}`;
  byId("time").value = reel.at;
  if ("stage" in frame) byId("stages").value = frame.stage;
  const changed = kind => new Map(reel.at ? frame[kind].map(([slot]) => [slot, "new"]) : []);
  const marks = {nodes: changed("nodes"), edges: changed("edges")};
  for (const [kind, slot] of site) marks[kind].set(slot, "site");
  if (moves && site.length) picture.bringIntoView(site[site.length - 1][1]);
  picture.draw(marks, new Map(site.filter(([kind, , name]) => kind === "nodes" && name !== "_")
    .map(([, slot, name]) => [slot, name])));
}

function setPlaying(playing) {
  clearInterval(timer);
  const tick = () => reel.at < lastFrame ? show(reel.at + 1) : setPlaying(false);
  timer = playing ? setInterval(tick, Math.max(25, Math.min(500, 20000 / lastFrame))) : null;
  if (playing && reel.at === lastFrame) show(0);
  byId("play").textContent = playing ? "Pause" : "Play";
}

const actions = {
  first: () => show(0),
  back: () => show(reel.at - 1),
  next: () => show(reel.at + 1),
  last: () => show(lastFrame),
  play: () => setPlaying(!timer),
  fit: () => {
    picture.fit();
    show(reel.at);
  },
};
const keys = {
  Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last", " ": "play", f: "fit",
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
document.onkeydown = event => {
  const isNative = event.target.matches(event.key === " " ? "button, select" : "select");
  if (!keys[event.key] || isNative || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
};
byId("time").max = lastFrame;
byId("time").oninput = event => show(Number(event.target.value));
byId("stages").onchange = event =>
  show(film.frames.findIndex(frame => frame.stage === Number(event.target.value)));
const stagesRun = new Set(film.frames.map(frame => frame.stage));
film.stages.forEach((stage, index) => byId("stages").add(
  Object.assign(new Option(stage.name, index), {disabled: !stagesRun.has(index)})));

const canvas = byId("graph"), tip = byId("tip");
canvas.onwheel = event => {
  event.preventDefault();
  picture.zoom(Math.exp(-event.deltaY / 400), [event.offsetX, event.offsetY]);
  show(reel.at);
};
canvas.onpointermove = event => {
  const element = !event.buttons && picture.elementAt([event.offsetX, event.offsetY]);
  tip.hidden = !element;
  if (element) {
    tip.textContent = describe(element).join("\n");
    tip.style.left = `${Math.min(event.offsetX + 14, canvas.clientWidth - tip.offsetWidth)}px`;
    tip.style.top = `${Math.min(event.offsetY + 14, canvas.clientHeight - tip.offsetHeight)}px`;
  }
  if (!event.buttons) return;
  picture.origin = [picture.origin[0] + event.movementX, picture.origin[1] + event.movementY];
  show(reel.at);
};
canvas.onpointerleave = () => tip.hidden = true;
window.onresize = actions.fit;

// A page in a file cannot read the disk, but it can load itself in a frame.
function watch(edition) {
  const frame = Object.assign(make("iframe"), {hidden: true});
  document.body.append(frame);
  setInterval(() => frame.contentWindow.location.replace(new URL("?edition", location)), 700);
  window.onmessage = event => {
    if (event.source !== frame.contentWindow || event.data === edition) return;
    history.replaceState(null, "", `#${reel.at}`);
    location.reload();
  };
}

if (byId("edition").textContent !== "0") watch(byId("edition").textContent);
document.title = byId("title").textContent = film.title;
show(Number(location.hash.slice(1)) || 0);
history.replaceState(null, "", location.pathname);
