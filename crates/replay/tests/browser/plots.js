// The plots agree with the frames, and with what is known of the two guns.

import assert from "node:assert/strict";
import { rounds, shielded, staged } from "./user.js";

/** @import { User } from "./user.js" */

/**
 * Each of a bot's bullets in a round, as it was last seen.
 * @type {(frames: import("../given.js").Frame[], bot: number) => { power: number, hit: boolean, met: boolean }[]}
 */
function shotsOf(frames, bot) {
  const own = frames.flatMap(({ bullets }) => bullets).filter(({ owner }) => owner === bot);
  return [...new Map(own.map((bullet) => [bullet.id, bullet])).values()];
}

/** @type {(part: number, whole: number) => string} */
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;

/** @param {User} user */
export async function shotDownBulletsAreCounted(user) {
  const shots = shotsOf(shielded.frames, 1);
  const met = shots.filter(({ met }) => met).length;
  assert.ok(met > 20);
  await user.open("#round=1", shielded.html);
  /** The gun's card. */
  const gauge = () => user.texts(".card:last-child dl > :nth-child(3) > *");
  assert.deepEqual(await gauge(), ["shot down", "0"]);
  await user.press("End", "s");
  assert.deepEqual(await gauge(), ["shot down", `${met}`]);
  assert.deepEqual(await user.texts("td[data-column='Shot down']"), [`${met}`, `${met}`]);
  await user.press("s", "g");
  assert.match(await user.text(".profile p:last-of-type"), new RegExp(`the 1 that hit; white, the ${met} shot down$`));
  const bars = await user.page.$$eval(".profile:first-of-type .shot-down title", (tips) =>
    tips.map((tip) => parseInt(tip.textContent)),
  );
  assert.equal(
    bars.reduce((sum, count) => sum + count),
    met,
  );
  const totals = await user.texts(".by-round p");
  assert.ok(totals[1].endsWith(`; ${percent(1, shots.length - met)} of the ${shots.length - met} not shot down`));
  assert.equal(totals[3], `head-on ${percent(met, shots.length)}, ${met} of ${shots.length} shots`);
}

/** @param {User} user */
export async function roundsAreCountedFromOne(user) {
  await user.open("#round=1&tab=plots", staged);
  const labels = await user.page.$$eval(".by-round:last-child [text-anchor=middle]", (all) =>
    all.map((label) => label.textContent),
  );
  assert.deepEqual(labels, ["1", "5", "10", "15", "20", "25", "30", "35", "round"]);
}

/** @param {User} user */
export async function thePlotsCountEveryShot(user) {
  await user.open();
  await user.click("#plots-tab");
  /** @param {string} selector */
  const tips = (selector) => user.page.$$eval(`${selector} title`, (tips) => tips.map((tip) => tip.textContent));
  const byRound = await tips(".by-round");
  for (const [round, frames] of rounds.entries()) {
    const shots = shotsOf(frames, 1);
    const hits = shots.filter(({ hit }) => hit).length;
    const [rate, shotDown, power] = byRound
      .filter((tip) => tip.startsWith(`second, round ${round + 1}: `))
      .map((tip) => tip.split(": ")[1]);
    const met = shots.filter(({ met }) => met).length;
    const rest = met > 0 ? `; ${percent(hits, shots.length - met)} of the ${shots.length - met} not shot down` : "";
    assert.equal(rate, `${percent(hits, shots.length)}, ${hits} of ${shots.length} shots${rest}`);
    assert.equal(shotDown, `${percent(met, shots.length)}, ${met} of ${shots.length} shots`);
    assert.ok(Math.abs(Number(power) - shots.reduce((sum, { power }) => sum + power, 0) / shots.length) < 0.011);
  }

  /** The share of the bullets fired at a bot whose guess factor passes a test. */
  const share = async (/** @type {number} */ bot, /** @type {(guessFactor: number) => boolean} */ passes) => {
    const bars = (await tips(`figure:nth-of-type(${bot + 1}) .pale`)).map((tip) =>
      tip.split(/ bullets? at /).map(Number),
    );
    const count = bars.reduce((sum, [count, guessFactor]) => sum + (passes(guessFactor) ? count : 0), 0);
    return count / rounds.flatMap((frames) => shotsOf(frames, 1 - bot)).length;
  };
  assert.ok((await share(0, (guessFactor) => Math.abs(guessFactor) < 0.1)) > 0.9, "the head-on gun fires at 0");
  assert.ok((await share(1, (guessFactor) => guessFactor > 0.1)) > 0.5, "the circular gun leads its target");
}
