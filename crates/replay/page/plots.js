// The tab of plots: each bot's guess-factor profile, and hit rate, shot-down bullets and power by round.

import { Chart, roundTicks } from "./chart.js";
import { counted, find, make, say, tinted, twoPlaces } from "./dom.js";
import { readRound } from "./recording.js";
import { Statistics } from "./statistics.js";

/**
 * @import { Player } from "./player.js"
 * @import { Battle } from "./recording.js"
 * @import { Tally } from "./statistics.js"
 * @typedef {object} Measure Something to plot by round.
 * @property {string} title
 * @property {string} unit
 * @property {(tally: Tally) => number} value
 * @property {(tally: Tally) => string} words
 */

const GUESS_FACTORS = { from: -1.05, to: 1.05, ticks: [-1, -0.5, 0, 0.5, 1], title: "guess factor" };
const PROFILE_HEIGHT = 100;
const ROUNDS_HEIGHT = 150;

/** @type {(count: number, shots: number) => string} */
const shareOfShots = (count, shots) => `${((100 * count) / shots).toFixed(1)}%, ${count} of ${counted(shots, "shot")}`;

/** @type {Measure} */
const HIT_RATE = {
  title: "Hit rate by round",
  unit: "%",
  value: ({ hits, shots }) => (100 * hits) / shots,
  words({ hits, shots, shotDown }) {
    // Or a gun that is being shielded would seem to aim badly.
    const through = shots - shotDown;
    if (shotDown === 0 || through === 0) return shareOfShots(hits, shots);
    return `${shareOfShots(hits, shots)}; ${((100 * hits) / through).toFixed(1)}% of the ${through} not shot down`;
  },
};

/** @type {Measure} */
const SHOT_DOWN = {
  title: "Own bullets shot down, by round",
  unit: "%",
  value: ({ shotDown, shots }) => (100 * shotDown) / shots,
  words: ({ shotDown, shots }) => shareOfShots(shotDown, shots),
};

/** @type {Measure} */
const MEAN_POWER = {
  title: "Mean bullet power by round",
  unit: "",
  value: ({ power, shots }) => power / shots,
  words: (tally) => MEAN_POWER.value(tally).toFixed(2),
};

/**
 * Returns what fills the tab when it is first shown, since that takes every round.
 * @param {Player} player
 */
export function buildPlots(player) {
  let started = false;
  return () => {
    if (started || player.tab !== "plots") return;
    started = true;
    void fillPlots(find("plots", HTMLElement), player.battle);
  };
}

/** @type {(panel: HTMLElement, battle: Battle) => Promise<void>} */
async function fillPlots(panel, battle) {
  const { bots, rounds, played } = battle;
  const [statistics, progress] = [new Statistics(bots.length), panel.appendChild(make("p", ""))];
  panel.ariaBusy = "true";
  for (const [index, { number }] of rounds.entries()) {
    say(progress, `Reading round ${number + 1} of ${played}…`);
    // A round that cannot be read is missing from the count below.
    const read = await readRound(battle, index).catch(() => undefined);
    if (read) statistics.add(number, read.round);
  }
  const { length } = statistics.rounds;
  const scope = length < played ? `Only ${length} of the ${played} rounds are in this file and these plots. ` : "";
  const reading =
    "Guess factor 0 is straight at the target, 1 as far as it could get in the direction it was going, and −1 as far " +
    "the other way; the end bars include all beyond them. A peak in where a bot was is what a gun can learn.";
  const melee = bots.length > 2 ? " A bullet counts for the opponent nearest to its heading." : "";
  panel.replaceChildren(
    make("p", "", scope, reading, melee),
    ...bots.map((_, bot) => plotProfile(battle, statistics, bot)),
    ...[HIT_RATE, SHOT_DOWN, MEAN_POWER].map((measure) => plotByRound(battle, statistics, measure)),
  );
  panel.ariaBusy = "false";
}

/** @type {(battle: Battle, bot: number) => HTMLElement} */
const tintedName = ({ bots }, bot) => tinted(make("b", "", bots[bot].nickname), bot);

/** @type {(battle: Battle, statistics: Statistics, bot: number) => HTMLElement} */
function plotProfile(battle, { profiles }, bot) {
  const { visits, aims, hits, shotDown } = profiles[bot];
  const shooter = battle.bots.length === 2 ? 1 - bot : undefined;
  const breadth = 2 / (visits.length - 1);
  /** @type {(chart: Chart, bins: number[], noun: string, bases?: number[]) => SVGElement} */
  const addBars = (chart, bins, noun, bases) => {
    const data = bins.map((y, bin) => {
      const x = bin * breadth - 1;
      return { x, y, base: bases?.[bin], tip: `${counted(y, noun)} at ${twoPlaces(x)}` };
    });
    return chart.bars(data, breadth);
  };
  /** @type {(label: string, bins: number[]) => Chart} */
  const chartFor = (label, bins) =>
    new Chart(label, PROFILE_HEIGHT, GUESS_FACTORS, roundTicks(Math.max(...bins), 3, 1));
  /** @param {number[]} bins */
  const sum = (bins) => bins.reduce((sum, count) => sum + count);

  const [movement, bullets] = [chartFor("Where it was", visits), chartFor("Where the bullets went", aims)];
  tinted(addBars(movement, visits, "wave"), bot);
  addBars(bullets, aims, "bullet").classList.add("pale");
  addBars(bullets, hits, "hit");
  addBars(bullets, shotDown, "shot-down bullet", hits).classList.add("shot-down");
  if (shooter !== undefined) tinted(bullets.svg, shooter);
  const whose = shooter === undefined ? ["the"] : [tintedName(battle, shooter), "'s"];
  const fates = `bright, the ${sum(hits)} that hit; white, the ${sum(shotDown)} shot down`;
  return make(
    "figure",
    "profile",
    make("figcaption", "", tintedName(battle, bot), " under fire"),
    make("p", "", `Where it was when each of ${counted(sum(visits), "wave")} reached it`),
    movement.svg,
    make("p", "", "Where ", ...whose, ` ${counted(sum(aims), "bullet")} went; ${fates}`),
    bullets.svg,
  );
}

/** @type {(battle: Battle, statistics: Statistics, measure: Measure) => HTMLElement} */
function plotByRound(battle, statistics, { title, unit, value, words }) {
  const lines = battle.bots.map(({ nickname }, bot) =>
    statistics.rounds
      .map(({ number, tallies }) => ({ x: number + 1, tally: tallies[bot] }))
      .filter(({ tally }) => tally.shots > 0)
      .map(({ x, tally }) => ({ x, y: value(tally), tip: `${nickname}, round ${x}: ${words(tally)}` })),
  );
  const most = lines.flat().reduce((most, { y }) => Math.max(most, y), 0);
  // There is no round 0, so the first label goes to round 1.
  const labels = new Set(roundTicks(battle.played, 8, 1).map((round) => Math.max(round, 1)));
  const ticks = [...labels].filter((round) => round <= battle.played);
  const axis = { from: 0.5, to: battle.played + 0.5, ticks, title: "round" };
  const chart = new Chart(title, ROUNDS_HEIGHT, axis, roundTicks(most, 4, 0.5), unit);
  lines.forEach((line, bot) => tinted(chart.line(line), bot));
  const totals = battle.bots.map((_, bot) => {
    const total = statistics.total(bot);
    return make("p", "", tintedName(battle, bot), ` ${total.shots > 0 ? words(total) : "never fired"}`);
  });
  return make("figure", "by-round", make("figcaption", "", title), chart.svg, ...totals);
}
