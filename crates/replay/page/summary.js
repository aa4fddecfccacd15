// What holds for the whole battle: the heading, the results, the notes and the choice of rounds.

import { botColour } from "./colours.js";
import { counted, find, make, say, tinted } from "./dom.js";
import { hasArrived, loaded } from "./recording.js";
import { nameOf } from "./roster.js";

/**
 * @import { Player } from "./player.js"
 * @import { Battle } from "./recording.js"
 */

/**
 * Who won the battle.
 * @param {Battle} battle
 */
function battleVerdict({ sides }) {
  const best = Math.max(...sides.map(({ score }) => score));
  const winners = sides.filter(({ score }) => score === best);
  if (winners.length === 1) return `${winners[0].nickname} wins the battle with ${winners[0].share.toFixed(1)}%`;
  return `The battle is a tie between ${winners.length > 2 ? `${winners.length} bots` : winners.map((bot) => bot.nickname).join(" and ")}`;
}

/**
 * Who won a round: all to whom the results credit it.
 * @type {(battle: Battle, firsts: number[]) => string}
 */
function roundVerdict({ bots, sides, rules }, firsts) {
  const winners = [...new Set(firsts.map((bot) => sides[bots[bot].side]))];
  if (winners.length === 0) return "no winner";
  const names = winners.length > 2 ? `${winners.length} bots` : winners.map((side) => side.nickname).join(" and ");
  // In Tank Royale the last one alive need not win.
  return `${names} ${winners.length > 1 ? "share the win" : "wins"}${rules === "royale" ? " on points" : ""}`;
}

/** @param {Battle} battle */
export function buildSummary(battle) {
  const { sides, field, notes, played, rules, seed } = battle;
  const names = sides.map(({ nickname, first }) => tinted(make("b", "", nickname), first));
  const heading = find("heading", HTMLElement);
  heading.replaceChildren(...(sides.length === 2 ? [names[0], " vs ", names[1]] : [`Melee of ${sides.length}`]));
  document.title = `${heading.textContent} · robosurf`;
  const setup = [counted(played, "round"), field.join(" × "), `${rules} rules`, `seed ${seed}`];
  say(find("setup", HTMLElement), setup.join(" · "));

  say(find("verdict", HTMLElement), battleVerdict(battle));
  buildStandings(battle);
  find("notes", HTMLElement).replaceChildren(...notes.map((note) => make("li", "", note)));
}

/** @param {Battle} battle */
function buildStandings({ sides }) {
  const columns = [...find("columns", HTMLElement).children].slice(1);
  const ranked = sides.toSorted((a, b) => b.score - a.score);
  const rows = ranked.map((entrant) => {
    const { share, score, survival, bullet_damage, ram_damage, firsts, shot_down, skipped_turns } = entrant;
    const counts = [score, survival, bullet_damage, ram_damage, firsts, shot_down, skipped_turns].map(
      (n) => n?.toFixed(0) ?? "–",
    );
    const cells = [`${share.toFixed(1)}%`, ...counts].map((text) => make("td", "", text));
    // A narrow screen has no room for the table's head, so each cell names its own column.
    cells.forEach((cell, place) => (cell.dataset.column = columns[place].textContent));
    return tinted(make("tr", "", make("th", "", ...nameOf(entrant)), ...cells), entrant.first);
  });
  find("standings", HTMLElement).replaceChildren(...rows);
}

/**
 * Once the file has loaded, says which rounds it lacks.
 * @param {Player} player
 * @param {HTMLButtonElement[]} buttons
 */
async function reportMissingRounds(player, buttons) {
  await loaded();
  const arrived = player.battle.rounds.map(hasArrived);
  if (arrived.every(Boolean)) return;
  buttons.forEach((button, index) => (button.disabled = !arrived[index]));
  const note = `the file is cut off: it holds ${arrived.filter(Boolean).length} of its ${arrived.length} rounds`;
  find("notes", HTMLElement).prepend(make("li", "", note));
  player.notice ||= note;
  player.onchange();
}

/**
 * Builds a button for each round in its winner's colour, and returns what brings them up to date.
 * @param {Player} player
 */
export function buildRounds(player) {
  const { rounds } = player.battle;
  const verdicts = rounds.map(({ winners }) => roundVerdict(player.battle, winners));
  const buttons = rounds.map(({ number, winners }, index) => {
    const button = make("button", "", `${number + 1}`);
    button.title = `Round ${number + 1}: ${verdicts[index]}`;
    button.addEventListener("click", () => player.run(() => player.open(index)));
    if (winners.length > 1) button.style.setProperty("--sharer", botColour(winners[1]));
    return winners.length === 0 ? button : tinted(button, winners[0]);
  });
  find("rounds", HTMLElement).replaceChildren(...buttons);
  void reportMissingRounds(player, buttons);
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
    banner.replaceChildren(`Round ${number + 1}: ${cut ? "the recording stops here" : verdicts[index]}`);
    if (index === rounds.length - 1) banner.append(make("strong", "", battleVerdict(player.battle)));
  };
}
