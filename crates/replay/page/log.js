// Reads what `src/logs.rs` writes: what the bots printed or logged in one round.

/**
 * @import { Tape } from "./tape.js"
 * @typedef {object} Entry All that one bot logged in one tick.
 * @property {number} tick
 * @property {string} text Of any number of lines.
 * @property {"tick" | "round"} [full] Whose room ran out, so that the text stops short.
 */

const LIMITS = /** @type {const} */ ([undefined, "tick", "round"]);

/**
 * Each bot's entries, in the order of their ticks.
 * @type {(tape: Tape, bots: number) => Entry[][]}
 */
export function readLogs(tape, bots) {
  /** @type {Entry[][]} */
  const logs = Array.from({ length: bots }, () => []);
  const decoder = new TextDecoder();
  while (!tape.done) {
    const [tick, entries, full] = [tape.whole(), logs[tape.whole()], LIMITS[tape.whole()]];
    const text = decoder.decode(tape.bytes()).replace(/\r?\n$/, "");
    const latest = entries.at(-1);
    if (latest?.tick === tick) Object.assign(latest, { text: `${latest.text}\n${text}`, full });
    else entries.push({ tick, text, full });
  }
  return logs;
}
