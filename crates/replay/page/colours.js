// The bots' colours, and the scale from cold to hot.

const BOT_COLOURS = "#38d6f5 #ff7a9c #b6e857 #ffb340 #b195ff #45e6b0 #f5e663 #6f9dff #f58af0 #d9c3a5".split(" ");

/** @type {number[]} Each bot's side, which gives it its colour. */
let sideOfEach = [];

/** @param {number[]} sides */
export function colourBySide(sides) {
  sideOfEach = sides;
}

/** @param {number} bot */
export function botColour(bot) {
  const side = sideOfEach[bot] ?? bot;
  // The golden angle keeps any number of further hues apart.
  return BOT_COLOURS[side] ?? `hsl(${Math.round(side * 137.5) % 360} 75% 68%)`;
}

/** For bullets that meet. No bot has it. */
export const MEETING = "#ffffff";
/** The yellow that bots draw their aim in. */
export const AIM = "#ffd250";

export const FLOOR = "#0e1524";

/** @param {ArrayLike<number>} parts Red, green, blue and opacity, each from 0 to 255. */
export const cssColour = (parts) => `rgb(${parts[0]} ${parts[1]} ${parts[2]} / ${(parts[3] / 255).toFixed(2)})`;

export const HOTTEST = 63;

/** Brightness rises all the way, so the scale also reads without colour. */
const HEAT_STOPS = [
  [44, 62, 140],
  [124, 58, 183],
  [226, 62, 110],
  [255, 140, 50],
  [255, 240, 150],
];

/** Red, green and blue for each level of heat. */
const HEAT_RGB = Array.from({ length: HOTTEST + 1 }, (_, level) => {
  const along = (level / HOTTEST) * (HEAT_STOPS.length - 1);
  const stop = Math.min(Math.floor(along), HEAT_STOPS.length - 2);
  return HEAT_STOPS[stop].map((from, part) => Math.round(from + (HEAT_STOPS[stop + 1][part] - from) * (along - stop)));
});

export const HEAT = HEAT_RGB.map((rgb) => `rgb(${rgb.join(" ")})`);

/**
 * Red, green, blue and opacity for each level of a heat map. It covers the floor and all else must show on top of it,
 * so it is faint. It stops at red, since a faint yellow looks green.
 */
export const MAP_RGBA = HEAT.map((_, level) => [...HEAT_RGB[Math.round(0.55 * level)], 20 + (110 * level) / HOTTEST]);
