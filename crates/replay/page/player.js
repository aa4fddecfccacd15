// Where in the battle the viewer is, and what it shows.

import { causeOf, clamp } from "./dom.js";
import { incidentsOf, involves, isMeeting } from "./incidents.js";
import { hasArrived, readRound } from "./recording.js";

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
  /** @type {"field" | "plots"} */
  tab = "field";
  /** The bot whose drawings are on show. */
  selected;
  /** @type {Set<number>} The layers that are switched off, whichever bot is selected. */
  hidden = new Set();
  /** @type {number | undefined} The tick of the incident that the user has stepped back from. */
  focus;
  /** What the last command has to tell the user. */
  notice = "";
  /** How many commands are waiting or under way. */
  pending = 0;
  /** Called when there is something new to paint. */
  onchange = () => {};
  #queue = Promise.resolve();

  /**
   * @param {Battle} battle
   * @param {Awaited<ReturnType<typeof readRound>>} first
   */
  constructor(battle, { index, round, clips, logs }) {
    this.battle = battle;
    this.index = index;
    this.round = round;
    this.clips = clips;
    this.logs = logs;
    this.clips.onready = () => this.onchange();
    const firstToDraw = battle.bots.findIndex((bot) => bot.layers.length > 0);
    this.selected = Math.max(firstToDraw, 0);
  }

  get tick() {
    return Math.min(Math.floor(this.time), this.round.last);
  }

  get selectedBot() {
    return this.battle.bots[this.selected];
  }

  /**
   * What to explain while paused: all that happens at this tick or at `focus`. Or else the next hit on the selected
   * bot, or by it, once that has been fired.
   */
  get incidents() {
    if (this.playing) return [];
    const { tick, selected, focus } = this;
    const underWay = incidentsOf(this.round).filter(({ first, last }) => first <= tick && tick <= last);
    const chosen = underWay.filter(({ last }) => last === tick || last === focus);
    if (chosen.length > 0) return chosen;
    const own = underWay.filter((incident) => !isMeeting(incident) && involves(incident, selected));
    const next = own.find(({ victim }) => victim === selected) ?? own.at(0);
    return next ? [next] : [];
  }

  /**
   * What is on show of one of the selected bot's layers. A dead bot's last drawing stands.
   * @param {number} layer
   */
  drawing(layer) {
    if (this.hidden.has(layer)) return undefined;
    const tick = Math.min(this.tick, this.round.deaths[this.selected] - 1);
    const lingers = this.selectedBot.lingering.includes(layer);
    const drawing = this.clips.drawing(this.selected, layer, tick, lingers);
    return drawing && { marks: drawing.marks, age: drawing.age + this.tick - tick, faded: lingers && drawing.age > 0 };
  }

  /**
   * Runs a command after those before it, so that none is lost while a round is unpacked.
   * @param {() => unknown} command
   */
  run(command) {
    this.pending++;
    this.#queue = this.#queue.then(async () => {
      this.notice = "";
      try {
        await command();
      } catch (error) {
        this.step(0);
        this.notice = causeOf(error);
      }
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
    if (this.has(this.index + 1)) this.run(() => this.open(this.index + 1));
    else this.playing = false;
  }

  async toggle() {
    this.playing = !this.playing;
    if (!this.playing) this.seek(this.tick);
    else if (this.tick === this.round.last && !this.has(this.index + 1)) await this.open(0);
  }

  /** @param {number} tick */
  seek(tick) {
    this.time = clamp(Math.round(tick), 0, this.round.last);
    this.focus = undefined;
  }

  /** @param {number} ticks */
  step(ticks) {
    // What is being explained stays so for as long as its bullets fly.
    const focus = this.incidents.findLast(({ last }) => last === this.focus || last === this.tick)?.last;
    this.playing = false;
    this.seek(this.tick + ticks);
    if (focus !== undefined && focus > this.tick) this.focus = focus;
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
    if (!this.has(index)) return;
    if (index !== this.index) Object.assign(this, await this.read(index));
    this.clips.onready = () => this.onchange();
    this.seek(0);
  }

  /** @param {number | undefined} layer */
  toggleLayer(layer) {
    if (layer !== undefined && !this.hidden.delete(layer)) this.hidden.add(layer);
  }

  toggleLayers() {
    const { layers } = this.selectedBot;
    const allOff = layers.every((layer) => this.hidden.has(layer));
    for (const layer of layers) {
      if (allOff) this.hidden.delete(layer);
      else this.hidden.add(layer);
    }
  }

  /** @param {number} places */
  selectNext(places) {
    const { length } = this.battle.bots;
    this.selected = (this.selected + places + length) % length;
  }

  /** @param {Player["tab"]} tab */
  show(tab) {
    if (tab === "plots") this.step(0);
    this.tab = tab;
  }

  /**
   * Whether there is such a round.
   * @param {number} index
   */
  has(index) {
    return index >= 0 && index < this.battle.rounds.length;
  }

  /**
   * Unpacks a round, without going there.
   * @param {number} index
   */
  async read(index) {
    const wanted = this.battle.rounds[index];
    if (!hasArrived(wanted)) {
      this.notice = `loading round ${wanted.number + 1}…`;
      this.onchange();
    }
    const read = await readRound(this.battle, index);
    this.notice = "";
    return read;
  }
}
