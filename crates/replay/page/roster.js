// A card for each bot: its name and its gauges.

import { find, make, say, tinted } from "./dom.js";
import { HIT_BULLET } from "./round.js";

/**
 * @import { Player } from "./player.js"
 * @import { Entrant } from "./recording.js"
 */

/**
 * A bot's name as it is on the field, and after it the full name, if that says more.
 * @param {Pick<Entrant, "name" | "nickname">} entrant
 */
export function nameOf({ name, nickname }) {
  return nickname.startsWith(name)
    ? [make("b", "", nickname)]
    : [make("b", "", nickname), " ", make("small", "", name)];
}

/**
 * Builds the cards, and returns what brings them up to date.
 * @param {Player} player
 */
export function buildRoster(player) {
  const roster = find("roster", HTMLElement);
  roster.classList.toggle("melee", player.battle.bots.length > 3);
  const cards = player.battle.bots.map((_, bot) => buildCard(player, bot));
  roster.replaceChildren(...cards.map(({ card }) => card));
  let selected = player.selected;
  return () => {
    const tallies = cards.map(() => ({ fired: 0, hit: 0, shotDown: 0 }));
    for (const bullet of player.round.bullets) {
      const { owner, first, last, fate } = bullet;
      if (first > player.tick) break;
      tallies[owner].fired++;
      if (player.round.hitsAnOpponent(bullet) && last <= player.tick) tallies[owner].hit++;
      if (fate === HIT_BULLET && last <= player.tick) tallies[owner].shotDown++;
    }
    cards.forEach(({ update }, bot) => update(tallies[bot]));
    if (selected !== player.selected) cards[(selected = player.selected)].card.scrollIntoView({ block: "nearest" });
  };
}

/**
 * @param {Player} player
 * @param {number} bot
 */
function buildCard(player, bot) {
  const { name } = player.battle.bots[bot];
  const title = Object.assign(make("button", "name", ...nameOf(player.battle.bots[bot])), { title: name });
  const [energy, bar] = [make("span", "energy"), make("div", "")];
  const gauges = ["score", "hits", "shot down", "speed", "gun heat"].map((label) => ({ label, value: make("dd", "") }));
  const card = make(
    "section",
    "card",
    make("h2", "", title, energy),
    make("div", "bar", bar),
    make("dl", "", ...gauges.map(({ label, value }) => make("div", "", make("dt", "", label), value))),
  );
  card.addEventListener("click", () => player.run(() => (player.selected = bot)));

  /** @param {{ fired: number, hit: number, shotDown: number }} tally */
  const update = ({ fired, hit, shotDown }) => {
    const { round, tick } = player;
    const tank = round.tank(bot, tick);
    title.ariaPressed = `${player.selected === bot}`;
    card.classList.toggle("selected", player.selected === bot);
    card.classList.toggle("dead", !tank.alive);
    say(energy, tank.alive ? tank.energy.toFixed(1) : "out");
    bar.style.width = `${Math.min(tank.energy, 100)}%`;
    const values = [
      round.score(bot, tick),
      `${hit}/${fired}`,
      shotDown,
      tank.velocity.toFixed(1),
      tank.heat.toFixed(1),
    ];
    gauges.forEach(({ value }, place) => say(value, `${values[place]}`));
  };
  return { card: tinted(card, bot), update };
}
