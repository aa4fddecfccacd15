// Reads what `src/marks.rs` writes, and paints it.

import { AIM, HEAT, HOTTEST, MAP_RGBA, cssColour } from "./colours.js";
import { FONT, clamp, penOf } from "./dom.js";
import { PIXEL, RADIAN, Tape } from "./tape.js";

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ radius: number, centre: Point, start: number, sweep: number }} Arc
 * @typedef {{ corner: Point, cell: number, columns: number, levels: number[] }} HeatMap
 * @typedef {{ kind: "path", points: Point[] } | { kind: "arc" } & Arc | { kind: "heat arc", levels: number[] } & Arc
 *   | { kind: "heat map" } & HeatMap | { kind: "label", at: Point, text: string }} Figure
 * @typedef {Figure & { colour: string, hollow?: boolean }} Mark
 */

const TEXT_SIZE = 12;
const TEXT_MARGIN = 3;
const GUN_LAYER = "gun";

/**
 * The marks of one drawing.
 * @param {Uint8Array} bytes
 */
export function readMarks(bytes) {
  const tape = new Tape(bytes);
  /** @type {Mark[]} */
  const marks = [];
  while (!tape.done) {
    const figure = readFigure(tape);
    marks.push({ ...figure, colour: cssColour(tape.bytes(4)) });
  }
  return marks;
}

/** @type {(tape: Tape) => Figure} */
function readFigure(tape) {
  const arc = () => ({
    radius: tape.whole() / PIXEL,
    centre: tape.point(),
    start: tape.whole() / RADIAN,
    sweep: tape.whole() / RADIAN,
  });
  const heat = (level = 0) => Array.from({ length: tape.whole() }, () => (level += tape.whole()));
  switch (tape.whole()) {
    case 0:
      return { kind: "path", points: readPath(tape) };
    case 1:
      return { kind: "arc", ...arc() };
    case 2:
      return { kind: "heat arc", ...arc(), levels: heat() };
    case 3:
      return {
        kind: "heat map",
        corner: tape.point(),
        cell: tape.whole() / 1024,
        columns: tape.whole(),
        levels: heat(),
      };
    case 4:
      return { kind: "label", at: tape.point(), text: new TextDecoder().decode(tape.bytes()) };
    default:
      throw new Error("the recording holds an unknown figure");
  }
}

/** @param {Tape} tape */
function readPath(tape) {
  let last = { x: 0, y: 0 };
  let stride = last;
  return Array.from({ length: tape.whole() }, (_, index) => {
    const change = tape.point();
    const step = { x: stride.x + change.x, y: stride.y + change.y };
    if (index > 0) stride = step;
    return (last = { x: last.x + step.x, y: last.y + step.y });
  });
}

/**
 * A mark as it looks on the layer of that name. A gun's heat arcs are hollow, or they would pass for incoming waves.
 * @type {(mark: Mark, layer: string) => Mark}
 */
export const onLayer = (mark, layer) => ({ ...mark, hollow: layer === GUN_LAYER });

/**
 * Paints a mark with a pen whose y points up.
 * @param {CanvasRenderingContext2D} pen
 * @param {Mark} mark
 * @param {number} dot The field's pixels in one of the screen's.
 */
export function paintMark(pen, mark, dot) {
  pen.strokeStyle = pen.fillStyle = mark.colour;
  pen.lineJoin = "round";
  pen.beginPath();
  switch (mark.kind) {
    case "path":
      pen.lineWidth = 1.5 * dot;
      for (const { x, y } of mark.points) pen.lineTo(x, y);
      return pen.stroke();
    case "arc":
      // A short arc marks a part of a wave, and must show on top of it.
      pen.lineWidth = (Math.abs(mark.sweep) < 1 ? 5 : 1.25) * dot;
      traceArc(pen, mark.centre, mark.radius, mark.start, mark.sweep);
      return pen.stroke();
    case "heat arc":
      return (mark.hollow ? paintHollowArc : paintHeatArc)(pen, mark, mark.levels, dot);
    case "heat map":
      return paintHeatMap(pen, mark);
    case "label":
      return paintText(pen, mark.text, mark.at, dot, "left");
  }
}

/**
 * Traces an arc given by compass angles.
 * @type {(pen: CanvasRenderingContext2D, centre: Point, radius: number, start: number, sweep: number) => void}
 */
export function traceArc(pen, centre, radius, start, sweep) {
  pen.arc(centre.x, centre.y, radius, Math.PI / 2 - start, Math.PI / 2 - start - sweep, sweep > 0);
}

/**
 * Writes upright text of a fixed size on the screen, in the pen's fill colour. Text that the canvas's edge would cut
 * moves inside.
 * @type {(pen: CanvasRenderingContext2D, text: string, at: Point, dot: number, align: "left" | "center") => void}
 */
export function paintText(pen, text, at, dot, align) {
  pen.save();
  pen.translate(at.x, at.y);
  pen.scale(dot, -dot);
  Object.assign(pen, { font: `600 ${TEXT_SIZE}px ${FONT}`, lineWidth: 3, lineJoin: "round" });
  const { width } = pen.measureText(text);
  const screen = pen.getTransform().inverse();
  const [from, to] = [screen.transformPoint(), screen.transformPoint({ x: pen.canvas.width, y: pen.canvas.height })];
  const left = nudged(align === "center" ? -width / 2 : 0, width, from.x, to.x);
  const baseline = nudged(-TEXT_SIZE, TEXT_SIZE, from.y, to.y) + TEXT_SIZE;
  pen.strokeStyle = "#070b14c0";
  pen.strokeText(text, left, baseline);
  pen.fillText(text, left, baseline);
  pen.restore();
}

/**
 * Where something of that length starts, once it lies between two edges. What is wholly beyond them stays there.
 * @type {(start: number, length: number, low: number, high: number) => number}
 */
function nudged(start, length, low, high) {
  if (start + length < low || start > high) return start;
  return clamp(start, low + TEXT_MARGIN, Math.max(high - length, low + 2 * TEXT_MARGIN) - TEXT_MARGIN);
}

/**
 * The arc is the front of the wave. Behind it stands a bar for each value, so that peaks read as a graph.
 * @type {(pen: CanvasRenderingContext2D, arc: Arc, levels: number[], dot: number) => void}
 */
function paintHeatArc(pen, { centre, radius, start, sweep }, levels, dot) {
  const part = sweep / levels.length;
  // Neighbours overlap a little, or the floor would show between them.
  const overlap = Math.sign(part) * Math.min((0.6 * dot) / radius, Math.abs(part));
  levels.forEach((level, index) => {
    const height = barHeight(level, radius, dot);
    pen.beginPath();
    traceArc(pen, centre, radius - height / 2, start + index * part, part + overlap);
    pen.lineWidth = height;
    pen.strokeStyle = HEAT[level];
    pen.stroke();
  });
}

/**
 * The same graph as an outline, in one colour.
 * @type {(pen: CanvasRenderingContext2D, arc: Arc, levels: number[], dot: number) => void}
 */
function paintHollowArc(pen, { centre, radius, start, sweep }, levels, dot) {
  const part = sweep / levels.length;
  traceArc(pen, centre, radius, start + sweep, -sweep);
  levels.forEach((level, index) => {
    traceArc(pen, centre, radius - barHeight(level, radius, dot), start + (index + 0.5) * part, 0);
  });
  pen.closePath();
  Object.assign(pen, { strokeStyle: AIM, fillStyle: `${AIM}20`, lineWidth: 1.25 * dot });
  pen.fill();
  pen.stroke();
}

/** @type {(level: number, radius: number, dot: number) => number} */
function barHeight(level, radius, dot) {
  const tallest = Math.min(20 * dot, radius / 6);
  return Math.min(2 * dot + (tallest * level) / HOTTEST, radius);
}

/** @type {HTMLCanvasElement | undefined} */
let cellCanvas;

/** @type {(pen: CanvasRenderingContext2D, map: HeatMap) => void} */
function paintHeatMap(pen, { corner, cell, columns, levels }) {
  const rows = Math.ceil(levels.length / columns);
  if (rows === 0) return;
  const image = new ImageData(columns, rows);
  levels.forEach((level, index) => image.data.set(MAP_RGBA[level], 4 * index));
  cellCanvas ??= document.createElement("canvas");
  Object.assign(cellCanvas, { width: columns, height: rows });
  penOf(cellCanvas).putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(cellCanvas, corner.x, corner.y, columns * cell, rows * cell);
}
