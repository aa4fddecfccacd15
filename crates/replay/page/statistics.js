// What the plots show, counted a round at a time.

import { clamp } from "./dom.js";
import { HIT_BULLET } from "./round.js";
import { targetOf, waveOf } from "./waves.js";

/**
 * @import { Round } from "./round.js"
 * @typedef {{ shots: number, hits: number, shotDown: number, power: number }} Tally `power` is the sum over the shots.
 */

/** An odd number, so that guess factor 0 is the middle of a bin. */
const BINS = 25;

/** @param {number} guessFactor */
const binOf = (guessFactor) => Math.round(((clamp(guessFactor, -1, 1) + 1) / 2) * (BINS - 1));

/** @returns {number[]} */
const emptyBins = () => Array(BINS).fill(0);

export class Statistics {
  /** @type {{ number: number, tallies: Tally[] }[]} Each bot's shooting in each round. */
  rounds = [];

  /** @param {number} bots */
  constructor(bots) {
    /** For each bot under fire, by guess factor: where it was, where the bullets went, and what became of them. */
    this.profiles = Array.from({ length: bots }, () => ({
      visits: emptyBins(),
      aims: emptyBins(),
      hits: emptyBins(),
      shotDown: emptyBins(),
    }));
  }

  /**
   * @param {number} number
   * @param {Round} round
   */
  add(number, round) {
    const tallies = this.profiles.map(() => ({ shots: 0, hits: 0, shotDown: 0, power: 0 }));
    this.rounds.push({ number, tallies });
    for (const bullet of round.bullets) {
      const tally = tallies[bullet.owner];
      tally.shots++;
      tally.power += bullet.power;
      if (round.hitsAnOpponent(bullet)) tally.hits++;
      if (bullet.fate === HIT_BULLET) tally.shotDown++;

      const target = targetOf(round, bullet);
      if (target === undefined) continue;
      const [{ aim, visit }, profile] = [waveOf(round, bullet, target), this.profiles[target]];
      profile.aims[binOf(aim)]++;
      if (bullet.fate === target) profile.hits[binOf(aim)]++;
      if (bullet.fate === HIT_BULLET) profile.shotDown[binOf(aim)]++;
      if (visit !== undefined) profile.visits[binOf(visit)]++;
    }
  }

  /**
   * A bot's shooting in all rounds together.
   * @param {number} bot
   * @returns {Tally}
   */
  total(bot) {
    /** @param {keyof Tally} field */
    const sum = (field) => this.rounds.reduce((sum, { tallies }) => sum + tallies[bot][field], 0);
    return { shots: sum("shots"), hits: sum("hits"), shotDown: sum("shotDown"), power: sum("power") };
  }
}
