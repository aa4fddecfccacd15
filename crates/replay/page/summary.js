// What holds for the whole battle: the heading, the results, the notes and the choice of rounds.

import { HEAT, botColour } from "./colours.js";
import { find, make, say } from "./dom.js";

/**
 * @import { Player } from "./player.js"
 * @import { Battle } from "./recording.js"
 */

/** @type {<T extends HTMLElement>(element: T, bot: number) => T} */
function tinted(element, bot) {
  element.style.setProperty("--bot", botColour(bot));
  return element;
}

/** @param {Battle} battle */
export function buildSummary({ bots, field, notes, played, rules, seed, layers }) {
  const names = bots.map(({ nickname }, bot) => tinted(make("b", "", nickname), bot));
  const heading = find("heading", HTMLElement);
  heading.replaceChildren(...(bots.length === 2 ? [names[0], " vs ", names[1]] : [`Melee of ${bots.length}`]));
  document.title = `${heading.textContent} · robosurf`;
  const setup = [played === 1 ? "1 round" : `${played} rounds`, field.join(" × "), `${rules} rules`, `seed ${seed}`];
  say(find("setup", HTMLElement), setup.join(" · "));

  const ranked = bots.map((entrant, bot) => ({ ...entrant, bot })).sort((a, b) => b.score - a.score);
  const rows = ranked.map(({ bot, name, share, score, survival, bullet_damage, ram_damage, firsts, skipped_turns }) => {
    const counts = [score, survival, bullet_damage, ram_damage, firsts, skipped_turns].map((n) => n.toFixed(0));
    const cells = [`${share.toFixed(1)}%`, ...counts].map((text) => make("td", "", text));
    return tinted(make("tr", "", make("th", "", name), ...cells), bot);
  });
  find("standings", HTMLElement).append(...rows);

  find("notes", HTMLElement).append(...notes.map((note) => make("li", "", note)));
  const scale = find("scale", HTMLElement);
  scale.style.setProperty("--heat", `linear-gradient(90deg, ${HEAT.join()})`);
  scale.hidden = layers.length === 0;
}

/**
 * Builds a button for each round in its winner's colour, and returns what brings them up to date.
 * @param {Player} player
 */
export function buildRounds(player) {
  const { rounds, bots } = player.battle;
  const verdicts = rounds.map(({ winner }) => (winner === null ? "no winner" : `${bots[winner].nickname} wins`));
  const buttons = rounds.map(({ number, winner }, index) => {
    const button = make("button", "", `${number + 1}`);
    button.title = `Round ${number + 1}: ${verdicts[index]}`;
    button.addEventListener("click", () => player.run(() => player.open(index)));
    return winner === null ? button : tinted(button, winner);
  });
  find("rounds", HTMLElement).append(...buttons);
  const banner = find("banner", HTMLElement);
  let current = -1;
  return () => {
    const { index, tick, round } = player;
    banner.hidden = tick < round.last;
    if (current === index) return;
    current = index;
    buttons.forEach((button, place) => Object.assign(button, { ariaCurrent: `${place === index}` }));
    buttons[index].parentElement?.scrollTo({ top: buttons[index].offsetTop - 60 });
    const { number, cut } = rounds[index];
    say(banner, `Round ${number + 1}: ${cut ? "the recording stops here" : verdicts[index]}`);
  };
}
