// Keys, buttons and the pointer.

import { find, make, say } from "./dom.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Player } from "./player.js"
 * @typedef {[help: string, commands: Record<string, () => unknown>]} Binding
 */

const ARROWS = new Map(Object.entries({ ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space" }));

/** @param {string} id */
function toggleDialog(id) {
  const dialog = find(id, HTMLDialogElement);
  if (dialog.open) dialog.close();
  else dialog.showModal();
}

/** @type {(player: Player, camera: Camera) => Binding[]} */
function bindings(player, camera) {
  /** @param {number} place */
  const layer = (place) => player.toggleLayer(player.selected, player.battle.bots[player.selected].layers[place]);
  const digits = Array.from({ length: 9 }, (_, place) => [`${place + 1}`, () => layer(place)]);
  return [
    ["Play or pause", { Space: () => player.toggle() }],
    ["One tick back, forward", { "←": () => player.step(-1), "→": () => player.step(1) }],
    ["30 ticks back, forward", { j: () => player.seek(player.tick - 30), l: () => player.seek(player.tick + 30) }],
    ["Start, end of the round", { Home: () => player.seek(0), End: () => player.seek(Infinity) }],
    ["Slower, faster", { "↓": () => player.hasten(-1), "↑": () => player.hasten(1) }],
    ["Previous, next round", { p: () => player.open(player.index - 1), n: () => player.open(player.index + 1) }],
    ["Previous, next hit", { H: () => player.jumpToHit(-1), h: () => player.jumpToHit(1) }],
    ["Select the previous, next bot", { B: () => player.selectNext(-1), b: () => player.selectNext(1) }],
    [
      "Previous, next hit on that bot",
      { D: () => player.jumpToHit(-1, player.selected), d: () => player.jumpToHit(1, player.selected) },
    ],
    ["Switch one of its layers", Object.fromEntries(digits)],
    ["Switch all of its layers", { 0: () => player.toggleLayers(player.selected) }],
    ["Follow it", { f: () => camera.toggleFollowing() }],
    ["Zoom out, in", { "-": () => camera.magnify(1 / 1.5), "+": () => camera.magnify(1.5) }],
    ["Radar arcs, trails", { r: () => (player.radar = !player.radar), t: () => (player.trails = !player.trails) }],
    ["Results", { s: () => toggleDialog("results") }],
    ["These keys", { "?": () => toggleDialog("help") }],
  ];
}

/**
 * Wires up the controls, and returns what brings them up to date.
 * @param {Player} player
 * @param {Camera} camera
 */
export function buildControls(player, camera) {
  const table = bindings(player, camera);
  const commands = new Map(table.flatMap(([, commands]) => Object.entries(commands)));
  for (const [help, commands] of table) {
    const names = Object.keys(commands).map((key) =>
      key.replace(/^[A-Z]$/, (letter) => `Shift ${letter.toLowerCase()}`),
    );
    const keys = (names.length > 2 ? ["1 – 9"] : names).map((name) => make("kbd", "", name));
    find("keys", HTMLElement).append(make("dt", "", ...keys), make("dd", "", help));
  }

  addEventListener("keydown", (event) => {
    const key = event.key === "=" ? "+" : (ARROWS.get(event.key) ?? event.key);
    const command = commands.get(key);
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Space" && event.target instanceof HTMLButtonElement) return;
    if (document.querySelector("dialog[open]") && key !== "s" && key !== "?") return;
    event.preventDefault();
    player.run(command);
  });
  // A clicked button takes no focus, or Space would press it again.
  addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });
  for (const button of document.querySelectorAll("button")) {
    const command = commands.get(button.dataset.key ?? "");
    if (command) button.addEventListener("click", () => player.run(command));
  }
  watchPointer(player, camera);

  const [clock, speed] = [find("clock", HTMLElement), find("speed", HTMLElement)];
  const [play, radar, trails, follow] = ["play", "radar", "trails", "follow"].map((id) => find(id, HTMLElement));
  return () => {
    const number = player.battle.rounds[player.index].number + 1;
    say(clock, `Round ${number} · tick ${player.tick} of ${player.round.last}`);
    say(speed, player.speed < 1 ? `1/${1 / player.speed}×` : `${player.speed}×`);
    play.ariaLabel = player.playing ? "Pause" : "Play";
    radar.ariaPressed = `${player.radar}`;
    trails.ariaPressed = `${player.trails}`;
    follow.ariaPressed = `${camera.following}`;
  };
}

/** @type {(player: Player, camera: Camera) => void} */
function watchPointer(player, camera) {
  const { canvas } = camera;
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    camera.magnify(Math.exp(-event.deltaY / 400), camera.under(event));
    player.onchange();
  });
  canvas.addEventListener("pointerdown", (event) => {
    const { x, y } = camera.under(event);
    const tanks = player.battle.bots.map((_, bot) => player.round.tank(bot, player.time));
    const bot = tanks.findIndex((tank) => tank.alive && Math.hypot(tank.x - x, tank.y - y) < 30);
    if (bot >= 0) player.run(() => (player.selected = bot));
  });
  canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
    if (buttons !== 1) return;
    camera.following = false;
    camera.lookAt({ x: camera.centre.x - movementX / camera.scale, y: camera.centre.y + movementY / camera.scale });
    player.onchange();
  });
}
