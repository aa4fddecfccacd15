// Reads what `src/motion.rs` writes: the tanks and bullets of one round.

import { clamp } from "./dom.js";
import { PIXEL, RADIAN } from "./tape.js";

/**
 * @import { Point } from "./marks.js"
 * @import { Tape } from "./tape.js"
 * @typedef {ReturnType<Round["tank"]>} Tank
 * @typedef {Pick<Bullet, "from" | "motion" | "first">} Flight
 * @typedef {object} Bullet
 * @property {number} owner
 * @property {number} power
 * @property {number} first The tick at which it is at `from`.
 * @property {Point} from
 * @property {Point} motion
 * @property {number} last The tick at which it ends, if it does.
 * @property {number} fate The bot that it hits, or one of the negative fates.
 * @property {Point} end
 */

export const HIT_BULLET = -1;
const VANISHED = -3;
const GAUGES = 10;
const ENERGY = 6;
const ALIVE = 9;

export class Round {
  /** @type {Bullet[]} In the order of firing. */
  bullets = [];
  /** @type {Bullet[]} Those that hit a tank, in the order of hitting. */
  hits = [];
  /** @type {number[]} The tick at which each bot dies, if it does. */
  deaths;
  /** The most energy that any bot has. */
  peak = 100;
  #gauges;
  #row;

  /**
   * @param {Tape} tape
   * @param {number} frames
   * @param {number[]} sides Each bot's.
   */
  constructor(tape, frames, sides) {
    const bots = sides.length;
    this.sides = sides;
    this.last = frames - 1;
    this.deaths = Array.from({ length: bots }, () => Infinity);
    const row = (this.#row = bots * GAUGES);
    const gauges = (this.#gauges = new Int32Array(frames * row));
    for (let tick = 0; tick < frames; tick++) {
      for (let at = tick * row; at < (tick + 1) * row; at++) gauges[at] = (tick && gauges[at - row]) + tape.whole();
      for (let bot = 0; bot < bots; bot++) {
        if (!gauges[tick * row + bot * GAUGES + ALIVE]) this.deaths[bot] = Math.min(this.deaths[bot], tick);
        this.peak = Math.max(this.peak, this.energy(bot, tick));
      }
      this.#readBullets(tape, tick);
    }
  }

  /** @param {Bullet} bullet */
  hitsAnOpponent({ owner, fate }) {
    return fate >= 0 && this.sides[fate] !== this.sides[owner];
  }

  /**
   * @param {Tape} tape
   * @param {number} tick
   */
  #readBullets(tape, tick) {
    for (let left = tape.whole(); left > 0; left--) {
      const [owner, power, from] = [tape.whole(), tape.whole() / 100, tape.point()];
      const motion = { x: tape.whole() / 4096, y: tape.whole() / 4096 };
      this.bullets.push({ owner, power, first: tick, from, motion, last: Infinity, fate: VANISHED, end: from });
    }
    for (let left = tape.whole(); left > 0; left--) {
      const bullet = this.bullets[this.bullets.length - tape.whole()];
      bullet.last = tick;
      bullet.fate = tape.whole();
      bullet.end = bullet.fate === VANISHED ? bulletAt(bullet, tick) : tape.point();
      if (bullet.fate >= 0) this.hits.push(bullet);
    }
  }

  /**
   * @param {number} bot
   * @param {number} tick
   */
  energy(bot, tick) {
    return tick < this.deaths[bot] ? this.#gauges[tick * this.#row + bot * GAUGES + ENERGY] / 100 : 0;
  }

  /**
   * A tank at a time, which may lie between two ticks.
   * @param {number} bot
   * @param {number} time
   */
  tank(bot, time) {
    time = clamp(time, 0, Math.min(this.last, this.deaths[bot]));
    const tick = Math.floor(time);
    /** @type {(gauge: number, at?: number) => number} */
    const read = (gauge, at = tick) => this.#gauges[Math.min(at, this.last) * this.#row + bot * GAUGES + gauge];
    /** @type {(gauge: number) => number} */
    const place = (gauge) => (read(gauge) + (read(gauge, tick + 1) - read(gauge)) * (time - tick)) / PIXEL;
    /** @type {(gauge: number) => number} */
    const angle = (gauge) =>
      read(gauge) / RADIAN + turn((read(gauge, tick + 1) - read(gauge)) / RADIAN) * (time - tick);
    return {
      x: place(0),
      y: place(1),
      body: angle(2),
      gun: angle(3),
      radar: angle(4),
      velocity: read(5) / 10,
      energy: this.energy(bot, tick),
      heat: read(7) / 100,
      alive: tick < this.deaths[bot],
    };
  }

  /**
   * A bot's points so far in the battle. The dead can still score.
   * @param {number} bot
   * @param {number} tick
   */
  score(bot, tick) {
    return this.#gauges[tick * this.#row + bot * GAUGES + 8];
  }
}

/** @type {(bullet: Flight, time: number) => Point} */
export function bulletAt({ from, motion, first }, time) {
  return { x: from.x + motion.x * (time - first), y: from.y + motion.y * (time - first) };
}

/**
 * Where a bullet was fired from. It has flown for a tick when it is first seen.
 * @param {Flight} bullet
 */
export const originOf = (bullet) => bulletAt(bullet, bullet.first - 1);

/** @type {(from: Point, to: Point) => number} */
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/**
 * The same angle, within half a turn of 0.
 * @param {number} radians
 */
export function turn(radians) {
  return radians - 2 * Math.PI * Math.round(radians / (2 * Math.PI));
}
