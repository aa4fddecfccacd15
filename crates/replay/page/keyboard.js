// Which command a key press goes to: a dialog's, the plots' or the field's.

import { find } from "./dom.js";

/**
 * @import { Player } from "./player.js"
 * @typedef {Map<string, () => unknown>} Commands
 */

const ARROWS = new Map(Object.entries({ ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" }));

/** The field's keys that also work while the plots are on show. */
const KEYS_OF_PLOTS = ["g", "s", "?"];
/** How far each key scrolls the plots, in heights of their panel. The browser would only while they have the focus. */
const SCROLLS = new Map(Object.entries({ "↑": -0.1, "↓": 0.1, PageUp: -0.9, PageDown: 0.9, Home: -1e4, End: 1e4 }));

/** @param {KeyboardEvent} event */
function keyName({ key, shiftKey }) {
  const arrow = ARROWS.get(key);
  if (arrow) return shiftKey ? `Shift ${arrow}` : arrow;
  return key === " " ? "Space" : key === "=" ? "+" : key;
}

/** @type {(key: string, player: Player, commands: Commands) => (() => unknown) | undefined} */
function commandFor(key, player, commands) {
  const dialog = document.querySelector("dialog[open]");
  if (dialog instanceof HTMLElement) return key === dialog.dataset.key ? commands.get(key) : undefined;
  if (player.tab === "field" || KEYS_OF_PLOTS.includes(key)) return commands.get(key);
  const [heights, plots] = [SCROLLS.get(key), find("plots", HTMLElement)];
  return heights === undefined ? undefined : () => plots.scrollBy(0, heights * plots.clientHeight);
}

/** @type {(player: Player, commands: Commands) => void} */
export function watchKeys(player, commands) {
  // Space plays and pauses even while a button has the focus. Enter presses the button.
  addEventListener("keydown", (event) => {
    const command = commandFor(keyName(event), player, commands);
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    player.run(command);
  });
}
