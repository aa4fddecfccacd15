// Where in the battle the viewer is, and what it shows.

import { clamp } from "./dom.js";
import { readRound } from "./recording.js";

/** @import { Battle } from "./recording.js" */

export const SPEEDS = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16];
/** Robocode's own pace. */
const TICKS_PER_SECOND = 30;
/** The ticks for which a round's end is shown before the next begins. */
const AFTERMATH = 50;

export class Player {
  /** In ticks. It runs past the round's last tick during the aftermath. */
  time = 0;
  playing = false;
  speed = 1;
  radar = true;
  trails = true;
  /** The bot whose layers the number keys switch. */
  selected;
  /** @type {Set<number>[]} Each bot's layers that are on. */
  shown;
  /** How many commands are waiting or under way. */
  pending = 0;
  /** Called when there is something new to paint. */
  onchange = () => {};
  #queue = Promise.resolve();

  /**
   * @param {Battle} battle
   * @param {number} index
   * @param {Awaited<ReturnType<typeof readRound>>} first
   */
  constructor(battle, index, first) {
    this.battle = battle;
    this.index = index;
    this.round = first.round;
    this.clips = first.clips;
    this.clips.onready = () => this.onchange();
    // Two minds at once are hard to read, so only the first starts switched on.
    const drawer = battle.bots.findIndex((bot) => bot.layers.length > 0);
    this.selected = Math.max(drawer, 0);
    this.shown = battle.bots.map(({ layers }, bot) => new Set(bot === drawer ? layers : []));
  }

  get tick() {
    return Math.min(Math.floor(this.time), this.round.last);
  }

  /**
   * Runs a command after those before it, so that none is lost while a round is unpacked.
   * @param {() => unknown} command
   */
  run(command) {
    this.pending++;
    this.#queue = this.#queue.then(command).then(() => {
      this.pending--;
      this.onchange();
    });
    this.onchange();
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (!this.playing || this.pending > 0) return;
    this.time += seconds * TICKS_PER_SECOND * this.speed;
    if (this.time < this.round.last + AFTERMATH) return;
    if (this.#has(this.index + 1)) this.run(() => this.open(this.index + 1));
    else this.playing = false;
  }

  async toggle() {
    this.playing = !this.playing;
    if (!this.playing) this.seek(this.tick);
    else if (this.tick === this.round.last && !this.#has(this.index + 1)) await this.open(0);
  }

  /** @param {number} tick */
  seek(tick) {
    this.time = clamp(Math.round(tick), 0, this.round.last);
  }

  /** @param {number} ticks */
  step(ticks) {
    this.playing = false;
    this.seek(this.tick + ticks);
  }

  /** @param {number} notches */
  hasten(notches) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed;
  }

  /**
   * Goes to the start of a round, if there is such a one.
   * @param {number} index
   */
  async open(index) {
    if (!this.#has(index)) return;
    if (index !== this.index) Object.assign(this, await readRound(this.battle, index), { index });
    this.clips.onready = () => this.onchange();
    this.time = 0;
  }

  /**
   * Pauses at the next or the previous hit, in whichever round that is.
   * @param {1 | -1} direction
   * @param {number} [victim] Only hits on this bot count.
   */
  async jumpToHit(direction, victim) {
    this.playing = false;
    for (let index = this.index; this.#has(index); index += direction) {
      const here = index === this.index;
      const { round } = here ? this : await readRound(this.battle, index);
      const hits = round.hits.filter(
        ({ fate, last }) => (victim ?? fate) === fate && (!here || (last - this.tick) * direction > 0),
      );
      const hit = hits.at(direction > 0 ? 0 : -1);
      if (hit) {
        await this.open(index);
        return this.seek(hit.last);
      }
    }
    this.seek(this.tick);
  }

  /**
   * @param {number} bot
   * @param {number | undefined} layer
   */
  toggleLayer(bot, layer) {
    if (layer !== undefined && !this.shown[bot].delete(layer)) this.shown[bot].add(layer);
  }

  /** @param {number} bot */
  toggleLayers(bot) {
    this.shown[bot] = new Set(this.shown[bot].size > 0 ? [] : this.battle.bots[bot].layers);
  }

  /** @param {number} places */
  selectNext(places) {
    this.selected = (this.selected + places + this.shown.length) % this.shown.length;
  }

  /** @param {number} index */
  #has(index) {
    return index >= 0 && index < this.battle.rounds.length;
  }
}
