// Each bot's lines show at their tick, as text.

import assert from "node:assert/strict";
import { data, html, truth } from "../given.js";
import { staged, withData } from "./user.js";

/** @import { User } from "./user.js" */

/** @param {User} user */
export async function linesShowAtTheirTick(user) {
  await user.open("#round=1&tick=4&bot=1", staged);
  assert.deepEqual(await user.texts("#log li"), []);
  assert.equal(await user.text("#log-hint"), "Select a bot for its log: Bot1");
  await user.press("ArrowRight");
  assert.deepEqual(await user.texts("#log .now > *"), ["5", "first\n\tsecond\nthird"]);
  assert.deepEqual(await user.press("o"), [1, 9]);
  assert.deepEqual(await user.texts("#log small"), ["5", "9"]);
  assert.deepEqual(await user.texts("#log .now samp"), ["later"]);
  assert.deepEqual(await user.click("[data-key=o]"), [1, 200]);
  assert.deepEqual(await user.texts("#log .now > *"), ["230", "after the end"]);
  assert.deepEqual(await user.press("O", "O"), [1, 5]);
  assert.deepEqual(await user.texts("#log small"), ["5"]);
  await user.press("n", "n");
  assert.deepEqual(await user.texts("#console"), []);
}

/** @param {User} user */
export async function aStrangersLinesStayText(user) {
  await user.open("#round=1&tick=5&bot=2", staged);
  assert.deepEqual(await user.texts("#log samp"), [truth.name]);
  assert.ok(!(await user.has("img")));
}

/** @param {User} user */
export async function aLogThatIsCutShortSaysSo(user) {
  await user.open("#round=1&tick=200&bot=1", staged);
  assert.deepEqual(await user.press("o"), [2, 7]);
  assert.equal((await user.text("#log samp")).length, 8000);
  assert.equal(await user.text("#log em"), "The rest of this tick's log is left out.");
  assert.match(await user.text("#notes"), /leaves out 3000 bytes logged by "test.Bot0"/);
  assert.ok((await user.box("#console")).height < 200);
}

/** @param {User} user */
export async function aDamagedLogLeavesItsRound(user) {
  await user.open("#round=1&tick=9", withData(html, "round-0", { ...data("round-0"), log: "?" }));
  assert.equal(await user.text("#notice"), "this round's logs are damaged");
  assert.deepEqual(await user.press("ArrowRight"), [1, 10]);
}
