// The selected bot's layers, each with its switch and its key, and the key to all else on show.
// A symbol is painted by the code that paints the field, so the two cannot differ.

import { FLOOR, HOTTEST, MEETING, cssColour } from "./colours.js";
import { counted, find, make, penOf, say, tinted } from "./dom.js";
import { onLayer, paintMark } from "./marks.js";
import { paintBlast, paintBrackets, paintBullet, paintFlight, paintFootprint, paintRadar } from "./sprites.js";

/**
 * @import { Figure } from "./marks.js"
 * @import { Player } from "./player.js"
 * @import { Key } from "./recording.js"
 * @import { Pen } from "./sprites.js"
 */

const SAMPLE = { width: 36, height: 20, scaleWidth: 128, sharpness: 3 };
const ALL_LEVELS = Array.from({ length: HOTTEST + 1 }, (_, level) => level);
/** So far away that an arc about it is straight. */
const FAR = 4000;

/** @type {Record<Key["symbol"], Figure>} Each around the origin. */
const SYMBOLS = {
  line: {
    kind: "path",
    points: [
      { x: -14, y: -4 },
      { x: 14, y: 4 },
    ],
  },
  ring: { kind: "arc", centre: { x: 0, y: 0 }, radius: 6, start: 0, sweep: 2 * Math.PI },
  dash: { kind: "arc", centre: { x: 0, y: -40 }, radius: 40, start: -0.25, sweep: 0.5 },
  text: { kind: "label", at: { x: -11, y: -4 }, text: "abc" },
  "heat arc": {
    kind: "heat arc",
    centre: { x: 0, y: 10 - FAR },
    radius: FAR,
    start: -64 / FAR,
    sweep: 128 / FAR,
    levels: ALL_LEVELS,
  },
  "heat map": {
    kind: "heat map",
    corner: { x: -64, y: -10 },
    cell: 2,
    columns: ALL_LEVELS.length,
    levels: Array(10).fill(ALL_LEVELS).flat(),
  },
};

/** A colour that no bot has. */
const ANY_BOT = "#e6ebf5";

/** @type {[meaning: string, paint: (pen: Pen) => void][]} */
const FIELD_SYMBOLS = [
  ["the selected bot", (pen) => shrunk(pen, 0.3, () => paintBrackets(pen, { x: 0, y: 0 }, ANY_BOT, 3))],
  [
    "a bullet, larger with more power",
    (pen) => paintBullet(pen, { from: { x: 8, y: 0 }, motion: { x: 20, y: 0 }, first: 0, power: 2 }, 0, ANY_BOT),
  ],
  [
    "while paused, the flight of a bullet that hits a tank or a bullet",
    (pen) => paintFlight(pen, { x: -14, y: 0 }, { x: 14, y: 0 }, ANY_BOT, 1),
  ],
  [
    "its bullet has hit a tank, with the damage, or a bullet; the largest ring is its death",
    (pen) => shrunk(pen, 0.5, () => paintBlast(pen, { x: 0, y: 0 }, 18, 0.3, ANY_BOT)),
  ],
  [
    "what its radar swept in this tick",
    (pen) => paintRadar(pen, { x: -16, y: 0, radar: 1.8 }, { radar: 1.35 }, ANY_BOT, 0.25),
  ],
  [
    "its trail, a dot every other tick",
    (pen) => [0, 1, 2, 3].forEach((age) => paintFootprint(pen, { x: 12 - 8 * age, y: 0 }, age / 5, ANY_BOT)),
  ],
  [
    "under the energy graph, a hit that it took, longer with more power",
    (pen) => Object.assign(pen, { fillStyle: ANY_BOT }).fillRect(-1, -4, 2, 8),
  ],
  [
    "always white, on the graph's floor: two bullets meet",
    (pen) => Object.assign(pen, { fillStyle: MEETING }).fillRect(-1, -2, 2, 4),
  ],
];

/** @type {(pen: Pen, factor: number, paint: () => void) => void} */
function shrunk(pen, factor, paint) {
  pen.scale(factor, factor);
  paint();
}

/**
 * A patch of the floor with something painted on it, about the origin and with y up.
 * @type {(width: number, paint: (pen: Pen) => void) => HTMLCanvasElement}
 */
function sample(width, paint) {
  const { height, sharpness } = SAMPLE;
  const canvas = Object.assign(make("canvas", ""), { width: sharpness * width, height: sharpness * height });
  canvas.style.width = `${width}px`;
  const pen = penOf(canvas);
  pen.fillStyle = FLOOR;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(sharpness, 0, 0, -sharpness, canvas.width / 2, canvas.height / 2);
  paint(pen);
  return canvas;
}

/** @type {(key: Omit<Key, "bots" | "layer">, layer: string) => HTMLElement} */
function keyLine({ symbol, colour = [0, 0, 0, 0], ends, meaning }, layer) {
  /** @param {Pen} pen */
  const paint = (pen) => paintMark(pen, onLayer({ ...SYMBOLS[symbol], colour: cssColour(colour) }, layer), 1);
  if (!ends) return make("li", "", sample(SAMPLE.width, paint), make("span", "", meaning));
  const [cold, hot] = ends.map((end) => make("small", "", end));
  return make("li", "scale", make("span", "", meaning), cold, sample(SAMPLE.scaleWidth, paint), hot);
}

/**
 * Builds the keys, and returns what brings them up to date.
 * @param {Player} player
 */
export function buildLegend(player) {
  const lines = FIELD_SYMBOLS.map(([meaning, paint]) => make("li", "", sample(SAMPLE.width, paint), meaning));
  find("symbols", HTMLElement).replaceChildren(...lines);
  const panel = find("layers", HTMLElement);
  let selected = -1;
  /** @type {ReturnType<typeof buildLayer>[]} */
  let layers = [];
  return () => {
    if (selected !== player.selected) {
      selected = player.selected;
      layers = player.selectedBot.layers.map((layer, place) => buildLayer(player, layer, place));
      const name = make("b", "", player.selectedBot.nickname);
      const heading = make("h2", "", ...(layers.length > 0 ? ["What ", name, " draws"] : ["No drawings by ", name]));
      tinted(panel, selected).replaceChildren(heading, ...layers.map(({ element }) => element));
    }
    for (const { update } of layers) update();
  };
}

/**
 * @param {Player} player
 * @param {number} layer
 * @param {number} place Among the selected bot's layers.
 */
function buildLayer(player, layer, place) {
  const { battle, selected } = player;
  const name = battle.layers[layer];
  const digit = make("kbd", "", place < 9 ? `${place + 1}` : "");
  const button = make("button", "layer", digit, make("span", "", name));
  button.addEventListener("click", () => player.run(() => player.toggleLayer(layer)));
  const keys = battle.keys.filter((key) => key.layer === layer && key.bots.includes(selected));
  const [state, list] = [make("small", ""), make("ul", "key", ...keys.map((key) => keyLine(key, name)))];
  const explained = new Set(keys.map(({ symbol }) => symbol));

  const update = () => {
    const [on, drawing] = [!player.hidden.has(layer), player.drawing(layer)];
    button.ariaPressed = `${on}`;
    if (!drawing) say(state, on ? "nothing on this tick" : "off");
    else say(state, drawing.age > 0 && !player.playing ? `from ${counted(drawing.age, "tick")} ago` : "");
    // Heat cannot be read without a scale, so one that the bot does not explain gets a plain one.
    for (const { kind } of drawing?.marks ?? []) {
      if ((kind !== "heat arc" && kind !== "heat map") || explained.has(kind)) continue;
      explained.add(kind);
      list.append(
        keyLine({ symbol: kind, ends: ["least", "greatest"], meaning: "values that the bot gives no key for" }, name),
      );
    }
  };
  return { element: make("div", "", button, state, list), update };
}
