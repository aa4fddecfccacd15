// The data that `src/page.rs` embeds, unpacked a round and a clip at a time.

import { colourBySide } from "./colours.js";
import { find } from "./dom.js";
import { readLogs } from "./log.js";
import { readMarks } from "./marks.js";
import { Round } from "./round.js";
import { Tape } from "./tape.js";

/**
 * @typedef {object} Entrant
 * @property {string} name
 * @property {string} nickname Not stored, but made from the name. No two bots share one.
 * @property {number} side Not stored. Its place among the battle's sides.
 * @property {number[]} layers
 * @property {number[]} lingering The layers whose last drawing stands until the next.
 * @property {number} score
 * @property {number} share
 * @property {number} survival
 * @property {number} bullet_damage
 * @property {number} ram_damage
 * @property {number} firsts
 * @property {number} skipped_turns
 * @property {number} [shot_down] Its bullets that hit another bullet. Formats 1 and 2 lack it.
 *
 * @typedef {Omit<Entrant, "side" | "layers" | "lingering"> & { first: number }} Side A team or a lone bot. `first` is its
 *   first bot.
 *
 * @typedef {object} Key
 * @property {number[]} bots
 * @property {number} layer
 * @property {"line" | "ring" | "dash" | "text" | "heat arc" | "heat map"} symbol
 * @property {number[]} [colour]
 * @property {string[]} [ends] What the cold and the hot end of a scale mean.
 * @property {string} meaning
 *
 * @typedef {object} Battle
 * @property {number} format
 * @property {Entrant[]} bots
 * @property {Side[]} sides Stored only if there are teams.
 * @property {[number, number]} field
 * @property {Key[]} keys
 * @property {string[]} layers
 * @property {string[]} notes
 * @property {number} played
 * @property {{ number: number, frames: number, cut: boolean, winners: number[], winner?: number | null }[]} rounds
 * @property {string} rules
 * @property {string} seed
 */

const FORMATS = [1, 2, 3];
const CLIP_TICKS = 128;
const POLL_MILLISECONDS = 30;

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
  if (!FORMATS.includes(battle.format))
    throw new Error(`its data has format ${battle.format}, and this viewer reads ${FORMATS[0]} to ${FORMATS.at(-1)}`);
  if (battle.rounds.length === 0) throw new Error("no round was recorded");
  // Format 1 has neither keys nor lingering layers.
  battle.keys ??= [];
  // Formats 1 and 2 have at most one winner.
  for (const round of battle.rounds) round.winners ??= typeof round.winner === "number" ? [round.winner] : [];
  battle.sides ??= battle.bots.map((bot, first) => ({ ...bot, first }));
  battle.bots.forEach((entrant, bot) => {
    entrant.lingering ??= [];
    entrant.side = battle.sides.findLastIndex(({ first }) => first <= bot);
  });
  [battle.bots, battle.sides].forEach(giveNicknames);
  colourBySide(sidesOf(battle));
  return battle;
}

/** @param {Battle} battle */
const sidesOf = ({ bots }) => bots.map(({ side }) => side);

/** @param {{ name: string, nickname: string }[]} entrants */
function giveNicknames(entrants) {
  const taken = new Set();
  for (const entrant of entrants) {
    const short = nickname(entrant.name);
    entrant.nickname = short;
    for (let namesake = 2; taken.has(entrant.nickname); namesake++) entrant.nickname = `${short} (${namesake})`;
    taken.add(entrant.nickname);
  }
}

/**
 * Whether the browser has all of a round's data, which has only one closing brace.
 * @param {{ number: number }} round
 */
export function hasArrived({ number }) {
  return document.getElementById(`round-${number}`)?.textContent?.endsWith("}") ?? false;
}

/**
 * Waits until `isDone`, or until no more of the file will come.
 * @param {() => boolean} isDone
 */
export async function loaded(isDone = () => false) {
  while (document.readyState === "loading" && !isDone()) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

/**
 * @param {Battle} battle
 * @param {number} index The round's place among those that were kept.
 */
export async function readRound(battle, index) {
  const { number, frames } = battle.rounds[index];
  await loaded(() => hasArrived({ number }));
  if (!hasArrived({ number })) throw new Error(`the file is cut off before the end of round ${number + 1}`);
  try {
    /** @type {{ motion: string, clips: [number, number, number, string][], log?: string }} */
    const { motion, clips, log } = embedded(`round-${number}`);
    const round = new Round(await Tape.inflate(motion), frames, sidesOf(battle));
    return { index, round, clips: new Clips(clips), logs: await unpackLogs(log, battle.bots.length) };
  } catch (cause) {
    throw new Error(`round ${number + 1} is damaged`, { cause });
  }
}

/**
 * Each bot's log. Nothing if they are damaged, which need not cost the round.
 * @param {string | undefined} base64
 * @param {number} bots
 */
async function unpackLogs(base64, bots) {
  try {
    return readLogs(base64 === undefined ? new Tape(new Uint8Array()) : await Tape.inflate(base64), bots);
  } catch {
    return undefined;
  }
}

/**
 * The first round that can be read.
 * @param {Battle} battle
 */
export async function readFirstRound(battle) {
  let firstError;
  for (const index of battle.rounds.keys()) {
    try {
      return await readRound(battle, index);
    } catch (error) {
      firstError ??= error;
    }
  }
  throw firstError;
}

/** The drawings of one round. */
export class Clips {
  /** @type {Map<string, string>} */
  #deflated;
  /** @type {Map<string, { window: number, drawings?: { tick: number, bytes: Uint8Array }[] }>} */
  #inflated = new Map();
  /** How many clips are being inflated. */
  pending = 0;
  /** Whether one could not be. */
  damaged = false;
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
   * @param {boolean} [lingers] Whether to look past blanks, as far as the clip before.
   */
  drawing(bot, layer, tick, lingers) {
    const window = Math.floor(tick / CLIP_TICKS);
    // The next clip is asked for too, so that it is ready in time.
    const [now, before] = [0, -1, 1].map((ahead) => this.#clip(window + ahead, bot, layer)?.drawings ?? []);
    const drawings = lingers ? [...before, ...now].filter(({ bytes }) => bytes.length > 0) : now;
    const drawing = drawings.findLast((drawing) => drawing.tick <= tick);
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
      void this.#inflate(key, window, base64);
    }
    return this.#inflated.get(key);
  }

  /**
   * @param {string} key
   * @param {number} window
   * @param {string} base64
   */
  async #inflate(key, window, base64) {
    this.pending++;
    try {
      const tape = await Tape.inflate(base64);
      const drawings = [];
      while (!tape.done) drawings.push({ tick: window * CLIP_TICKS + tape.whole(), bytes: tape.bytes() });
      this.#inflated.set(key, { window, drawings });
    } catch {
      this.damaged = true;
    }
    this.pending--;
    this.onready();
  }
}
