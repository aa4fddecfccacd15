// What a user does with the page and sees on it.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { data, html, path, truth } from "../given.js";
import { settled } from "./launch.js";

/**
 * @import { KeyInput, Page } from "puppeteer-core"
 * @import { Battle } from "../../page/recording.js"
 */

/** @type {import("../given.js").Frame[][]} */
export const rounds = truth.rounds;
/** @type {{ html: string, frames: import("../given.js").Frame[] }} A shield is hit once, and then stops all bullets. */
export const shielded = truth.shielded;
/** @type {string} The page of `tests/it/staged.rs`. */
export const staged = truth.staged;
export const MAGENTA = [255, 0, 255];
export const GREEN = [0, 255, 0];

/**
 * The round and tick of each hit in a round, counted from 1.
 * @type {(round: number, victim?: number) => number[][]}
 */
export const hits = (round, victim) =>
  rounds[round - 1].flatMap(({ victims }, tick) => (victims.some((v) => v === (victim ?? v)) ? [[round, tick]] : []));

/** @type {(page: string, id: string, value: unknown) => string} */
export const withData = (page, id, value) =>
  page.replace(new RegExp(`(?<=id="${id}">)[^<]*`), () => JSON.stringify(value).replaceAll("<", "\\u003c"));

/**
 * The page, with a change to what it says of the battle.
 * @param {(battle: Battle) => unknown} change
 */
export function altered(change) {
  const battle = data("battle");
  change(battle);
  return withData(html, "battle", battle);
}

/** Runs in the page. It notes where on the field each text was last written, and reports any attempt at a request. */
function spy() {
  /** @type {Record<string, { left: number, right: number, baseline: number }>} */
  const written = {};
  Object.assign(window, { written });
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const [from, to] = [x, x + this.measureText(text).width].map((x) => this.getTransform().transformPoint({ x, y }));
    if (this.canvas.id === "field") written[text] = { left: from.x, right: to.x, baseline: from.y };
    fillText.call(this, text, x, y);
  };
  addEventListener("securitypolicyviolation", ({ blockedURI }) => console.error(`a request for ${blockedURI}`));
}

export class User {
  /** @type {string[]} The errors that the page has raised. */
  troubles = [];
  #opened = 0;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.troubles.push(`${error}`));
    page.on("console", (message) => message.type() === "error" && this.troubles.push(message.text()));
  }

  /** @param {Page} page */
  static async at(page) {
    await page.evaluateOnNewDocument(spy);
    return new User(page);
  }

  /** Opens a page afresh. */
  async open(hash = "#round=1", text = html) {
    const file = `${path}.${this.#opened++}.html`;
    writeFileSync(file, text);
    await this.page.goto(`${pathToFileURL(file)}${hash}`);
    await settled(this.page);
  }

  /**
   * Changes the address of the page that is open.
   * @param {string} hash
   */
  async follow(hash) {
    await this.page.evaluate(async (hash) => {
      location.hash = hash;
      await new Promise((resolve) => addEventListener("hashchange", resolve));
    }, hash);
    return this.press();
  }

  /**
   * Presses keys without waiting between them, and returns the round and tick.
   * @param {...KeyInput} keys
   */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await settled(this.page);
    return ((await this.text("#clock")).match(/\d+/g) ?? []).slice(0, 2).map(Number);
  }

  /** @param {string} selector */
  async click(selector) {
    const { x, y } = await this.box(selector, true);
    await this.page.mouse.click(x, y);
    return this.press();
  }

  /**
   * The text of each element that is not hidden.
   * @param {string} selector
   */
  texts(selector) {
    return this.page.evaluate(
      (selector) =>
        [...document.querySelectorAll(selector)]
          .filter((element) => element.checkVisibility({ visibilityProperty: true }))
          .map((element) => element.textContent),
      selector,
    );
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector))[0] ?? "";
  }

  /**
   * Whether anything matches.
   * @param {string} selector
   */
  has(selector) {
    return this.page.evaluate((selector) => document.querySelector(selector) !== null, selector);
  }

  /**
   * Waits until an element's text starts so.
   * @param {string} selector
   * @param {string} start
   */
  waitFor(selector, start) {
    /** @type {(selector: string, start: string) => unknown} */
    const isThere = (selector, start) => document.querySelector(selector)?.textContent.startsWith(start);
    return this.page.waitForFunction(isThere, { polling: 10 }, selector, start);
  }

  /**
   * The middle and the size of an element.
   * @param {string} selector
   */
  box(selector, scroll = false) {
    /** @type {(selector: string, scroll: boolean) => Record<"x" | "y" | "width" | "height", number>} */
    const measure = (selector, scroll) => {
      const element = document.querySelector(selector);
      if (!element) throw new Error(`nothing matches ${selector}`);
      if (scroll) element.scrollIntoView({ block: "nearest" });
      const { left, top, width, height } = element.getBoundingClientRect();
      return { x: Math.round(left + width / 2), y: Math.round(top + height / 2), width, height };
    };
    return this.page.evaluate(measure, selector, scroll);
  }

  /**
   * Where in the window a point of the field is, while the whole field is in view.
   * @param {{ x: number, y: number }} point
   */
  async onScreen(point) {
    const { x, y, width, height } = await this.box("#field");
    const scale = Math.min((width - 16) / 800, (height - 16) / 600);
    return { x: Math.round(x + scale * (point.x - 400)), y: Math.round(y - scale * (point.y - 300)), scale };
  }

  /**
   * Counts a canvas's pixels of about that colour, and says where on the canvas their middle is.
   * @param {number[]} rgb
   */
  patch(rgb, selector = "#field") {
    /** @type {(rgb: number[], selector: string) => Record<"count" | "x" | "y", number>} */
    const measure = (rgb, selector) => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector(selector));
      const { width, height } = canvas;
      const pixels = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
      let [count, x, y] = [0, 0, 0];
      for (let at = 0; at < width * height; at++) {
        let error = 0;
        for (let part = 0; part < 3; part++) error += Math.abs(pixels[4 * at + part] - rgb[part]);
        if (error > 40) continue;
        count++;
        x += at % width;
        y += Math.floor(at / width);
      }
      return { count, x: x / count, y: y / count };
    };
    return this.page.evaluate(measure, rgb, selector);
  }

  /**
   * The address, once it holds `part`.
   * @param {string} part
   */
  async link(part) {
    await this.page.waitForFunction((part) => location.hash.includes(part), { timeout: 5000 }, part);
    return this.page.evaluate(() => location.hash);
  }

  /** @returns {Promise<Record<string, { left: number, right: number, baseline: number }>>} */
  written() {
    return this.page.evaluate(() => Reflect.get(window, "written"));
  }
}
