// What matters is in view, and keys bring the rest there.

import assert from "node:assert/strict";
import { staged } from "./user.js";

/** @import { User } from "./user.js" */

const LAPTOP = { width: 1280, height: 800 };

/**
 * The middle of the view, as the address has it.
 * @type {(user: User, part: string) => Promise<number[]>}
 */
async function centre(user, part) {
  const link = new URLSearchParams(await user.link(part));
  return ["x", "y"].map((axis) => Number(link.get(axis)));
}

/** @param {User} user */
export async function everyRoundIsInReachOnALaptop(user) {
  await user.page.setViewport(LAPTOP);
  await user.open("#round=1&tick=9", staged);
  const reachable = await user.page.$$eval(
    "#rounds button",
    (buttons) =>
      buttons.filter((button) => {
        const { left, top, bottom, width } = button.getBoundingClientRect();
        return [top + 1, bottom - 1].every((y) => document.elementFromPoint(left + width / 2, y) === button);
      }).length,
  );
  assert.equal(reachable, 35);
}

/** @param {User} user */
export async function aJumpBringsItsHitIntoView(user) {
  for (const view of ["x=100&y=500", "follow=on"]) {
    await user.open(`#round=1&bot=1&zoom=8&${view}`, staged);
    await user.press("h");
    const [x, y] = await centre(user, "tick=59");
    assert.ok(Math.hypot(x - 700, y - 500) < 30, `from ${view} it looks at ${x}, ${y}`);
  }
  await user.open("#round=1&bot=2&zoom=8&follow=on", staged);
  await user.press("d");
  assert.match(await user.link("tick=59"), /follow=on/);
}

/** @param {User} user */
export async function keysPanTheField(user) {
  const { keyboard } = user.page;
  await user.open("#round=1&tick=9&zoom=4&x=400&y=300");
  await keyboard.down("Shift");
  const moment = await user.press(
    "ArrowRight",
    "ArrowRight",
    "ArrowRight",
    "ArrowLeft",
    "ArrowUp",
    "ArrowUp",
    "ArrowDown",
  );
  await keyboard.up("Shift");
  assert.deepEqual(moment, [1, 9]);
  // The address lags the view. Once it shows this key, it shows all before it.
  await user.press("t");
  const [x, y] = await centre(user, "trails=off");
  assert.ok(y > 310 && Math.abs(x - 400 - 2 * (y - 300)) < 0.2, `it looks at ${x}, ${y}`);
}

/** @param {User} user */
export async function keysScrollThePlots(user) {
  await user.page.setViewport({ width: 600, height: 500 });
  await user.open("#round=1&tick=9");
  await user.press("g");
  /** @param {import("puppeteer-core").KeyInput} key */
  const topAfter = async (key) => {
    await user.press(key);
    return user.page.$eval("#plots", ({ scrollTop }) => scrollTop);
  };
  const [line, page, end] = [await topAfter("ArrowDown"), await topAfter("PageDown"), await topAfter("End")];
  assert.ok(0 < line && line < page && page < end, `${[line, page, end]}`);
  assert.ok((await topAfter("ArrowUp")) < end);
  assert.equal(await topAfter("Home"), 0);
  assert.deepEqual(await user.press("g"), [1, 9]);
}
