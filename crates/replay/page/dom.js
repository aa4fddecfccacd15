// Finding and making elements. Text only ever enters the page as text nodes.

import { botColour } from "./colours.js";

/**
 * The element of that id.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no "${id}"`);
  return element;
}

/**
 * A new element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * Gives an element a bot's colour, for the style sheet to use.
 * @type {<T extends HTMLElement | SVGElement>(element: T, bot: number) => T}
 */
export function tinted(element, bot) {
  element.style.setProperty("--bot", botColour(bot));
  return element;
}

/**
 * Changes an element's text, if it differs: most of it stays the same from frame to frame.
 * @param {Element} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A wiped context with one pixel for each of the screen's, in the coordinates of the layout.
 * @param {HTMLCanvasElement} canvas
 */
export function wiped(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = penOf(canvas);
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw");
  return pen;
}

/**
 * Whether a finger or the main button went down. On a Mac, Control makes a click a right click.
 * @param {PointerEvent} event
 */
export const isPlainPress = ({ button, ctrlKey }) => button === 0 && !ctrlKey;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A number to two places. What rounds to zero has no sign.
 * @param {number} value
 */
export const twoPlaces = (value) => Number(value.toFixed(2)).toFixed(2);

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

export const FONT = "system-ui, sans-serif";
