// The data that `src/page.rs` embeds, unpacked a round and a clip at a time.

import { find } from "./dom.js";
import { readMarks } from "./marks.js";
import { Round } from "./round.js";
import { Tape } from "./tape.js";

/**
 * @typedef {object} Entrant
 * @property {string} name
 * @property {string} nickname Not stored, but made from the name.
 * @property {number[]} layers
 * @property {number} score
 * @property {number} share
 * @property {number} survival
 * @property {number} bullet_damage
 * @property {number} ram_damage
 * @property {number} firsts
 * @property {number} skipped_turns
 *
 * @typedef {object} Battle
 * @property {number} format
 * @property {Entrant[]} bots
 * @property {[number, number]} field
 * @property {string[]} layers
 * @property {string[]} notes
 * @property {number} played
 * @property {{ number: number, frames: number, cut: boolean, winner: number | null }[]} rounds
 * @property {string} rules
 * @property {string} seed
 */

const FORMAT = 1;
const CLIP_TICKS = 128;

/** @param {string} id */
const embedded = (id) => JSON.parse(find(id, HTMLScriptElement).text);

/**
 * A name without its parameters or package, short enough to stand over a tank.
 * @param {string} name
 */
function nickname(name) {
  const letters = [...name.replace(/^(?:\w+\.)+(?=[A-Za-z])/, "").replace(/(?<=.):.*/s, "")];
  return letters.length > 24 ? `${letters.slice(0, 23).join("")}…` : letters.join("");
}

export function readBattle() {
  /** @type {Battle} */
  const battle = embedded("battle");
  if (battle.format !== FORMAT)
    throw new Error(`its data has format ${battle.format}, and this viewer reads ${FORMAT}`);
  if (battle.rounds.length === 0) throw new Error("no round was recorded");
  const nicknames = battle.bots.map(({ name }) => nickname(name));
  nicknames.forEach((nickname, bot) => {
    const namesakes = nicknames.slice(0, bot).filter((other) => other === nickname).length;
    battle.bots[bot].nickname = namesakes > 0 ? `${nickname} (${namesakes + 1})` : nickname;
  });
  return battle;
}

/**
 * @param {Battle} battle
 * @param {number} index The round's place among those that were kept.
 */
export async function readRound(battle, index) {
  const { number, frames } = battle.rounds[index];
  // Only the first round comes before the viewer in the file.
  if (index > 0 && document.readyState === "loading") {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  }
  /** @type {{ motion: string, clips: [number, number, number, string][] }} */
  const { motion, clips } = embedded(`round-${number}`);
  return { round: new Round(await Tape.inflate(motion), frames, battle.bots.length), clips: new Clips(clips) };
}

/** The drawings of one round. */
export class Clips {
  /** @type {Map<string, string>} */
  #deflated;
  /** @type {Map<string, { window: number, drawings?: { tick: number, bytes: Uint8Array }[] }>} */
  #inflated = new Map();
  /** How many clips are being inflated. */
  pending = 0;
  /** Called when one is done. */
  onready = () => {};

  /** @param {[number, number, number, string][]} clips */
  constructor(clips) {
    this.#deflated = new Map(clips.map(([window, bot, layer, base64]) => [`${window} ${bot} ${layer}`, base64]));
  }

  /**
   * The latest drawing that was kept of a layer, unless it is blank, and how many ticks old it is.
   * @param {number} bot
   * @param {number} layer
   * @param {number} tick
   */
  drawing(bot, layer, tick) {
    const window = Math.floor(tick / CLIP_TICKS);
    const [clip] = [0, 1, -1].map((ahead) => this.#clip(window + ahead, bot, layer));
    const drawing = clip?.drawings?.findLast((drawing) => drawing.tick <= tick);
    return drawing?.bytes.length ? { age: tick - drawing.tick, marks: readMarks(drawing.bytes) } : undefined;
  }

  /**
   * @param {number} window
   * @param {number} bot
   * @param {number} layer
   */
  #clip(window, bot, layer) {
    const key = `${window} ${bot} ${layer}`;
    const base64 = this.#deflated.get(key);
    if (base64 && !this.#inflated.has(key)) {
      for (const [key, clip] of this.#inflated) if (Math.abs(clip.window - window) > 2) this.#inflated.delete(key);
      this.#inflated.set(key, { window });
      this.pending++;
      void Tape.inflate(base64).then((tape) => {
        const drawings = [];
        while (!tape.done) drawings.push({ tick: window * CLIP_TICKS + tape.whole(), bytes: tape.bytes() });
        this.#inflated.set(key, { window, drawings });
        this.pending--;
        this.onready();
      });
    }
    return this.#inflated.get(key);
  }
}
