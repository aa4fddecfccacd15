// The field shows the selected bot's layers, and the key says what they mean.

import assert from "node:assert/strict";
import { truth } from "../given.js";
import { GREEN, MAGENTA, rounds, staged } from "./user.js";

/** @import { User } from "./user.js" */

/** Whose patches are on show. @param {User} user */
const patches = async (user) => [(await user.patch(MAGENTA)).count > 0, (await user.patch(GREEN)).count > 0];

/** @param {User} user */
export async function namesStayText(user) {
  await user.open("#round=1&tick=152");
  for (const selector of [".name small", "#notes li", "#layers .key span"])
    assert.equal(await user.text(selector), truth.name);
  assert.deepEqual(await user.texts(".layer span"), ["patch", truth.layer]);
  assert.ok(`${truth.label} 152` in (await user.written()));
  assert.ok((await user.page.title()).startsWith("</script><img"));
  await user.press("g", "s");
  assert.ok((await user.texts("#standings small")).includes(truth.name));
  assert.ok(!(await user.has("img, #bold")));
}

/** @param {User} user */
export async function onlyTheSelectedBotDraws(user) {
  await user.open("#round=1&tick=152");
  const { count, x, y } = await user.patch(MAGENTA);
  assert.ok(count > 5000 && x < 350 && y < 200, `the patch has ${count} pixels around ${x}, ${y}`);
  for (const [keys, shown] of /** @type {const} */ ([
    [
      ["2", "2", "1"],
      [false, false],
    ],
    [
      ["1", "b"],
      [false, true],
    ],
    [
      ["B", "0", "0", "2"],
      [true, false],
    ],
    [
      ["2", "0"],
      [false, false],
    ],
  ])) {
    await user.press(...keys);
    assert.deepEqual(await patches(user), shown, `after ${keys}`);
  }
  await user.click(".layer");
  assert.equal((await user.patch(MAGENTA)).count, count);
  await user.click(".card:last-child");
  assert.deepEqual(await patches(user), [false, true]);
  assert.equal(await user.text("#whose"), "Drawings by second.");
  assert.ok(!(await user.texts("#layers .key span")).includes(truth.name), "the other bot's key is gone");
}

/** @param {User} user */
export async function drawingsThatAreNotOfThisTick(user) {
  const FADED_YELLOW = [159, 161, 14];
  /** @param {string} layer */
  const state = async (layer) =>
    (await user.texts("#layers > div > small"))[(await user.texts(".layer span")).indexOf(layer)];
  // The aim of tick 125 is in the clip before.
  await user.open("#round=1&tick=131&bot=2");
  assert.deepEqual([await state("aim"), await state("blink")], ["from 6 ticks ago", "nothing on this tick"]);
  assert.ok((await user.patch(FADED_YELLOW)).count > 5000);
  await user.follow("#round=1&tick=4&bot=2");
  assert.equal(await state("aim"), "nothing on this tick");

  const death = rounds[0].findIndex(({ tanks }) => tanks.some(({ alive }) => !alive));
  const victim = rounds[0][death].tanks.findIndex(({ alive }) => !alive);
  await user.follow(`#round=1&tick=${death}&bot=${victim + 1}`);
  assert.ok((await patches(user))[victim]);
  assert.match(await user.text("#caption"), /^Last drawings by .* kills /);
}

/** @param {User} user */
export async function aGunsArcIsNoWave(user) {
  const [HOT, AIM] = [
    [255, 240, 150],
    [255, 210, 80],
  ];
  /** Whether a canvas has each of the two looks. @param {string} selector */
  const looks = async (selector) => [
    (await user.patch(HOT, selector)).count > 20,
    (await user.patch(AIM, selector)).count > 20,
  ];
  await user.open("#round=1&tick=1&hide=gun", staged);
  assert.deepEqual(await looks("#field"), [true, false]);
  await user.press("1", "2");
  assert.deepEqual(await looks("#field"), [false, true]);
  assert.deepEqual(await looks("#layers > div:last-child canvas"), [false, true]);
}

/** @param {User} user */
export async function heatMatchesItsKey(user) {
  await user.open("#round=1&tick=5&bot=2&radar=off&trails=off");
  assert.deepEqual((await user.texts(".scale small")).sort(), ["deadly", "greatest", "least", "safe"]);
  const ends = await user.page.evaluate(() => {
    const scale = [...document.querySelectorAll(".scale")].find((line) => line.textContent.includes("deadly"));
    const canvas = /** @type {HTMLCanvasElement} */ (scale?.querySelector("canvas"));
    return [1, canvas.width - 2].map((x) => [...(canvas.getContext("2d")?.getImageData(x, 9, 1, 1).data ?? [])]);
  });
  const field = await user.box("#field");
  for (const [end, x] of [575, 675].entries()) {
    const cell = await user.onScreen({ x, y: 525 });
    const onField = await user.page.evaluate(
      (x, y) => [...(document.querySelector("canvas")?.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [])],
      Math.round(cell.x - field.x + field.width / 2),
      Math.round(cell.y - field.y + field.height / 2),
    );
    assert.deepEqual(onField, ends[end]);
  }
  assert.notDeepEqual(ends[0], ends[1]);
}
