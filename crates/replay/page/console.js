// The selected bot's log, up to the tick on show.

import { find, make, say, tinted } from "./dom.js";

/**
 * @import { Entry } from "./log.js"
 * @import { Player } from "./player.js"
 */

/** Enough for the 150 ticks in which a Java robot can print after the round's last. */
const ENTRIES_ON_SHOW = 200;

/**
 * Returns what brings the log up to date.
 * @param {Player} player
 */
export function buildConsole(player) {
  const [panel, name, list, hint] = ["console", "logger", "log", "log-hint"].map((id) => find(id, HTMLElement));
  /** @type {Map<Entry, HTMLElement>} */
  let lines = new Map();
  let shown = "";
  return () => {
    const { logs, selected, index, tick, round } = player;
    const moment = `${index} ${tick} ${selected}`;
    if (moment === shown) return;
    shown = moment;
    panel.hidden = !logs?.some((entries) => entries.length > 0);
    if (!logs || panel.hidden) return;

    /** @param {Entry} entry */
    const tickOf = (entry) => Math.min(entry.tick, round.last);
    const entries = logs[selected].filter((entry) => tickOf(entry) <= tick).slice(-ENTRIES_ON_SHOW);
    lines = new Map(entries.map((entry) => [entry, lines.get(entry) ?? lineOf(entry)]));
    for (const [entry, line] of lines) line.classList.toggle("now", tickOf(entry) === tick);
    list.replaceChildren(...lines.values());
    say(name, player.selectedBot.nickname);
    say(hint, otherLoggers(player, logs));
    tinted(panel, selected);
    // A long entry is read from its start.
    const latest = list.querySelector(".now") ?? list.lastElementChild;
    if (latest instanceof HTMLElement) list.scrollTop = latest.offsetTop;
  };
}

/** @param {Entry} entry */
function lineOf({ tick, text, full }) {
  const cut = full ? [make("em", "", `The rest of this ${full}'s log is left out.`)] : [];
  return make("li", "", make("small", "", `${tick}`), make("samp", "", text), ...cut);
}

/** @type {(player: Player, logs: Entry[][]) => string} */
function otherLoggers({ battle, selected }, logs) {
  const others = battle.bots.filter((_, bot) => bot !== selected && logs[bot].length > 0);
  return others.length > 0 ? `Select a bot for its log: ${others.map(({ nickname }) => nickname).join(", ")}` : "";
}
