// Hits, bullets that meet and deaths each have their words, their lines and their way to get there.

import assert from "node:assert/strict";
import { shielded, staged } from "./user.js";

/** @import { User } from "./user.js" */

const FIRST_BOT = [56, 214, 245];
const PLANNED = [90, 230, 140];
const WHITE = [255, 255, 255];

/** @param {User} user */
export async function goingToBulletsThatMeet(user) {
  await user.open("#round=1", staged);
  assert.deepEqual(await user.press("m"), [1, 50]);
  const pair = "Bot0's of power 2.00, fired at tick 20, and Bot1's of power 2.00, fired at tick 28.";
  assert.equal(await user.text("#story"), `Bullets meet: ${pair}`);
  await user.press("ArrowLeft");
  assert.equal(await user.text("#story"), `Bullets meet in 1 tick: ${pair}`);
  await user.press("l");
  assert.deepEqual(await user.click("[data-key=m]"), [1, 115]);
  assert.deepEqual((await user.text("#story")).match(/(?<=tick )\d+/g), ["80", "101", "81", "100"]);
  assert.deepEqual(await user.press("m"), [1, 115]);
  assert.equal(await user.text("#notice"), "there is no later shoot-down");
  assert.deepEqual(await user.press("n", "M", "M"), [1, 50]);
}

/** @param {User} user */
export async function bulletsThatMeetHaveANotch(user) {
  await user.open("#round=1", staged);
  const [{ count, x }, { width }] = [await user.patch(WHITE, "#energy"), await user.box("#energy")];
  const middle = (width * (50 + 115)) / 2 / 200;
  assert.ok(count >= 8 && Math.abs(x - middle) < width / 10, `${count} pixels around ${x}`);
  await user.press("n");
  assert.equal((await user.patch(WHITE, "#energy")).count, 0);
}

/** @param {User} user */
export async function theShieldShowsItsPlanAndWhyItFailed(user) {
  await user.open("#round=1&bot=1", shielded.html);
  assert.equal((await user.patch(PLANNED)).count, 0);
  await user.press("d");
  assert.ok((await user.patch(PLANNED)).count > 10);
  assert.ok((await user.texts("#layers .key span")).includes("where the two should meet"));
  const reason = /^shot covered [\d.]+ px, missed by [\d.]+ px$/;
  assert.ok(Object.keys(await user.written()).some((text) => reason.test(text)));
}

/** @param {User} user */
export async function steppingBackKeepsTheBullet(user) {
  await user.open("#round=1&tick=45&bot=1&radar=off&hide=waves&hide=gun", staged);
  assert.match(await user.text("#story"), /^Bot0 hits Bot1 in 14 ticks: /);
  const dashed = (await user.patch(FIRST_BOT)).count;
  await user.follow("#round=1&tick=65&bot=1&radar=off&hide=waves&hide=gun");
  assert.ok(dashed > (await user.patch(FIRST_BOT)).count + 100, "the line is on show only while its bullet flies");

  // The kill by the selected bot stays on show, though the one on it would otherwise come first.
  await user.press("End", "ArrowLeft", "ArrowLeft");
  const both = /^Bot0 kills Bot1 in 2 ticks: .* Bot1 kills Bot0 in 2 ticks: /;
  assert.match(await user.text("#story"), both);
  await user.open(await user.link("why=200"), staged);
  assert.match(await user.text("#story"), both);

  assert.deepEqual(await user.press("H", ...Array(9).fill("ArrowLeft")), [1, 50]);
  assert.match(await user.text("#story"), /^Bullets meet: .* Bot0 hits Bot1 in 9 ticks: /);
  await user.press("ArrowLeft");
  assert.match(await user.text("#story"), /^Bot0 hits Bot1 in 10 ticks: /);
}

/** @param {User} user */
export async function zeroHasNoSign(user) {
  await user.open("#round=1&tick=59", staged);
  assert.match(await user.text("#story"), /guess factor 0\.00\.$/);
}

/** @param {User} user */
export async function theLastTwoDieTogether(user) {
  await user.open("#round=1&tick=200", staged);
  assert.equal(await user.text("#banner"), "Round 1: Bot0 and Bot1 share the win");
  assert.match(await user.text("#story"), /^Bot0 kills Bot1: .* Bot1 kills Bot0: /);
  await user.press("n", "End");
  assert.equal(await user.text("#story"), "Bot0 dies, but not of a bullet. Bot1 dies, but not of a bullet.");
  await user.press("n");
  assert.equal(await user.text("#banner"), "Round 3: no winner");
}
