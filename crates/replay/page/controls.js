// Keys and buttons.

import { find, make, say, tinted } from "./dom.js";
import { anyHit, anyMeeting, hitTaken, jump, logEntry } from "./jumps.js";
import { watchKeys } from "./keyboard.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Goal } from "./jumps.js"
 * @import { Player } from "./player.js"
 * @typedef {[help: string, commands: Record<string, () => unknown>]} Binding
 */

/** How far a key pans the field, in the screen's pixels. */
const PAN_STEP = 80;

/**
 * Opens or closes a dialog. The battle waits behind it.
 * @param {Player} player
 * @param {string} id
 */
function toggleDialog(player, id) {
  const dialog = find(id, HTMLDialogElement);
  if (dialog.open) return dialog.close();
  const { playing } = player;
  player.step(0);
  dialog.onclose = () => player.run(() => (player.playing = playing && !dialog.open));
  dialog.showModal();
}

/** @type {(player: Player, camera: Camera) => Binding[]} */
function bindings(player, camera) {
  /** @param {number} place */
  const layer = (place) => player.toggleLayer(player.selectedBot.layers[place]);
  const digits = Array.from({ length: 9 }, (_, place) => [`${place + 1}`, () => layer(place)]);
  /** @type {(key: string, goal: (player: Player) => Goal) => Binding[1]} */
  const jumps = (key, goal) => ({
    [key.toUpperCase()]: () => jump(player, camera, -1, goal(player)),
    [key]: () => jump(player, camera, 1, goal(player)),
  });
  /** @type {(x: number, y: number) => () => void} */
  const pan = (x, y) => () => camera.pan({ x: x * PAN_STEP, y: y * PAN_STEP });
  return [
    ["Play or pause", { Space: () => player.toggle() }],
    ["One tick back, forward", { "←": () => player.step(-1), "→": () => player.step(1) }],
    ["30 ticks back, forward", { j: () => player.seek(player.tick - 30), l: () => player.seek(player.tick + 30) }],
    ["Start, end of the round", { Home: () => player.seek(0), End: () => player.seek(Infinity) }],
    ["Slower, faster", { "↓": () => player.hasten(-1), "↑": () => player.hasten(1) }],
    ["Previous, next round", { p: () => player.open(player.index - 1), n: () => player.open(player.index + 1) }],
    ["Previous, next hit", jumps("h", anyHit)],
    ["Previous, next shoot-down: bullets that meet", jumps("m", anyMeeting)],
    ["Select the previous, next bot", { B: () => player.selectNext(-1), b: () => player.selectNext(1) }],
    ["Previous, next hit on that bot", jumps("d", hitTaken)],
    ["Previous, next line in its log", jumps("o", logEntry)],
    ["Switch one of its layers", Object.fromEntries(digits)],
    ["Switch all of its layers", { 0: () => player.toggleLayers() }],
    ["Follow it", { f: () => camera.toggleFollowing() }],
    ["Zoom out, in", { "-": () => camera.magnify(1 / 1.5), "+": () => camera.magnify(1.5) }],
    ["Pan left, right", { "Shift ←": pan(1, 0), "Shift →": pan(-1, 0) }],
    ["Pan up, down", { "Shift ↑": pan(0, 1), "Shift ↓": pan(0, -1) }],
    ["Radar arcs, trails", { r: () => (player.radar = !player.radar), t: () => (player.trails = !player.trails) }],
    ["Plots, or back to the field", { g: () => player.show(player.tab === "plots" ? "field" : "plots") }],
    ["Results", { s: () => toggleDialog(player, "results") }],
    ["These keys", { "?": () => toggleDialog(player, "help") }],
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
  const lines = table.flatMap(([help, commands]) => {
    const names = Object.keys(commands).map((key) =>
      key.replace(/^[A-Z]$/, (letter) => `Shift ${letter.toLowerCase()}`),
    );
    const keys = (names.length > 2 ? ["1 – 9"] : names).map((name) => make("kbd", "", name));
    return [make("dt", "", ...keys), make("dd", "", help)];
  });
  find("keys", HTMLElement).replaceChildren(...lines);

  watchKeys(player, commands);
  for (const button of document.querySelectorAll("button")) {
    const command = commands.get(button.dataset.key ?? "");
    if (command) button.addEventListener("click", () => player.run(command));
  }
  const tabs = /** @type {const} */ (["field", "plots"]).map((tab) => ({
    tab,
    button: find(`${tab}-tab`, HTMLElement),
  }));
  for (const { tab, button } of tabs) button.addEventListener("click", () => player.run(() => player.show(tab)));

  const [clock, speed, victim] = ["clock", "speed", "victim"].map((id) => find(id, HTMLElement));
  const [play, radar, trails, follow] = ["play", "radar", "trails", "follow"].map((id) => find(id, HTMLElement));
  return () => {
    const number = player.battle.rounds[player.index].number + 1;
    say(clock, `Round ${number} · tick ${player.tick} of ${player.round.last}`);
    say(speed, player.speed < 1 ? `1/${1 / player.speed}×` : `${player.speed}×`);
    say(tinted(victim, player.selected), player.selectedBot.nickname);
    document.body.dataset.tab = player.tab;
    for (const { tab, button } of tabs) button.ariaSelected = `${tab === player.tab}`;
    play.ariaLabel = player.playing ? "Pause" : "Play";
    radar.ariaPressed = `${player.radar}`;
    trails.ariaPressed = `${player.trails}`;
    follow.ariaPressed = `${camera.following}`;
  };
}
