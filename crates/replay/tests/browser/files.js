// Files that are slow, cut off, damaged, or of another format.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { deflateSync } from "node:zlib";
import { html } from "../given.js";
import { altered, withData } from "./user.js";

/** @import { User } from "./user.js" */

/** A place in the file, a little way into a round's data. @param {number} round */
const inside = (round) => html.indexOf(`id="round-${round - 1}"`) + 200;

/** @param {User} user */
export async function aSlowFileSaysSo(user) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  try {
    await user.open();
    const requested = once(server, "request");
    await user.page.evaluate(
      (url) => void setTimeout(() => location.assign(url)),
      `http://127.0.0.1:${port}/#round=3&tick=7`,
    );
    const [, response] = await requested;
    response.setHeader("Content-Type", "text/html");
    response.write(html.slice(0, inside(1)));
    await user.waitFor("#loading", "Loading the first round");
    assert.deepEqual(await user.texts("button"), []);
    response.write(html.slice(inside(1), inside(3)));
    await user.waitFor("#notice", "loading round 3");
    response.end(html.slice(inside(3)));
    assert.deepEqual(await user.press(), [3, 7]);
    assert.deepEqual(await user.texts(".messages p"), []);
  } finally {
    server.close().closeAllConnections();
  }
}

/** @param {User} user */
export async function aCutFilePlaysItsWholeRounds(user) {
  await user.open("#round=3", html.slice(0, inside(3)));
  await user.waitFor("#notes li", "the file is cut off: it holds 2 of its 3 rounds");
  assert.equal(await user.text("#notice"), "the file is cut off before the end of round 3");
  assert.deepEqual(await user.texts("#rounds :disabled"), ["3"]);
  assert.deepEqual(await user.press("n", "n", "ArrowRight"), [2, 1]);
  await user.press("g");
  assert.match(await user.text("#plots p"), /^Only 2 of the 3 rounds/);

  await user.open("", html.slice(0, inside(1)));
  assert.match(await user.text("#failure"), /cut off before the end of round 1/);
}

/** @param {User} user */
export async function aDamagedRoundLeavesTheOthers(user) {
  await user.open("#round=1", withData(html, "round-0", { clips: [], motion: "?" }));
  assert.equal(await user.text("#notice"), "round 1 is damaged");
  assert.deepEqual(await user.press("n"), [3, 0]);
}

/** @param {User} user */
export async function aPageThatWasSavedAgainIsTheSame(user) {
  const words = () => user.texts("aside, footer, #caption, .messages p");
  await user.open("#round=2&tick=9");
  const [clean, fromBrowser] = [await words(), await user.page.content()];
  for (const saved of [fromBrowser, `\ufeff${html.replaceAll("\n", "\r\n")}`]) {
    await user.open("#round=2&tick=9", saved);
    const spaced = (/** @type {string[]} */ texts) => texts.map((text) => text.replace(/\s+/g, " "));
    assert.deepEqual(spaced(await words()), spaced(clean));
  }
}

/** Today's page with the data of a fixture. @param {string} name */
function pageOfFixture(name) {
  /** The fixtures hold their tapes inflated. @param {string} hex */
  const packed = (hex) => deflateSync(Buffer.from(hex, "hex")).toString("base64");
  const fixture = JSON.parse(readFileSync(new URL(`../${name}.json`, import.meta.url), "utf8"));
  const round = fixture["round-0"];
  round.motion = packed(round.motion);
  round.log &&= packed(round.log);
  for (const clip of round.clips) clip[3] = packed(clip[3]);
  return withData(withData(html, "battle", fixture.battle), "round-0", round);
}

/** @param {User} user */
export async function aStoredPageOfTeamsOpensWhole(user) {
  await user.open("#round=1&tick=0&bot=1", pageOfFixture("format-3-teams"));
  assert.equal(await user.text("#heading"), "Team vs Loner");
  assert.ok("go" in (await user.written()));
  await user.press("End", "s");
  assert.match(await user.text("#banner"), /^Round 1: Team wins/);
  assert.deepEqual(await user.texts("td[data-column='Score']"), ["100", "0"]);
}

/** @param {User} user */
export async function everyFormatOpensWhole(user) {
  for (const { format, meanings, log, shotDown } of [
    { format: 1, meanings: 2, log: [], shotDown: ["–", "–"] },
    { format: 2, meanings: 6, log: [], shotDown: ["–", "–"] },
    { format: 3, meanings: 6, log: ["größer\n<b>"], shotDown: ["1", "0"] },
  ]) {
    await user.open("#round=1&tick=1", pageOfFixture(`format-${format}`));
    assert.deepEqual(await user.texts(".layer span, .energy"), ["99.9", "0.0", "lines", "heat"]);
    assert.ok("größer <b>" in (await user.written()));
    assert.equal((await user.texts("#layers li")).length, meanings);
    assert.deepEqual(await user.texts("#log samp"), log);
    assert.match(
      await user.text("#story"),
      /^Bot0 hits Bot1: .* Bullets meet: Bot0's of power 2.00, fired at tick 0.$/,
    );
    await user.press("End", "s");
    assert.match(await user.text("#banner"), /^Round 1: Bot0 wins/);
    assert.deepEqual(await user.texts("td[data-column='Shot down']"), shotDown);
    await user.press("s", "g");
    const rates = ["Bot0 25.0%, 1 of 4 shots; 33.3% of the 3 not shot down", "Bot1 never fired"];
    assert.deepEqual((await user.texts(".by-round p")).slice(0, 2), rates);
  }
  await user.open(
    "",
    altered((battle) => (battle.format = 4)),
  );
  assert.match(await user.text("#failure"), /format 4, and this viewer reads 1 to 3/);
}
