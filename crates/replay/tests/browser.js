// Drives the page in Chromium as a user would, and compares what it shows with the battle's frames.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.js";
import { html, path, truth } from "./given.js";

/** @type {import("./given.js").Frame[][]} */
const rounds = truth.rounds;
const url = pathToFileURL(path).href;
const { browser, page, settled } = await launch();
/** @type {string[]} */
const troubles = [];
page.on("pageerror", (error) => troubles.push(error.message));
page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
page.on("request", (request) => request.url().startsWith(url) || troubles.push(request.url()));

/** @param {string} selector */
const text = (selector) => page.locator(selector).first().textContent();
const moment = async () => ((await text("#clock"))?.match(/\d+/g) ?? []).slice(0, 2).map(Number);

/** Presses keys without waiting between them, and returns the round and tick. @param {...string} keys */
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled();
  return moment();
}

/** Counts the field's magenta pixels, and says where their middle is, as fractions of the canvas. */
const patch = () =>
  page.evaluate(() => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("field"));
    const { width, height } = canvas;
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
    let [count, x, y] = [0, 0, 0];
    for (let at = 0; at < width * height; at++) {
      if (pixels[4 * at] < 240 || pixels[4 * at + 1] > 20 || pixels[4 * at + 2] < 240) continue;
      [count, x, y] = [count + 1, x + (at % width) / width, y + Math.floor(at / width) / height];
    }
    return { count, x: x / count, y: y / count };
  });

// Notes what is written on the canvas.
await page.addInitScript(() => {
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (...parts) {
    Object.assign(window, { written: [...(Reflect.get(window, "written") ?? []).slice(-20), parts[0]] });
    fillText.apply(this, parts);
  };
});

// It plays by itself, and pauses.
await page.goto(url);
await page.waitForFunction(() => Number(document.getElementById("timeline")?.ariaValueNow) > 2);
await press("Space");
assert.equal(await page.getAttribute("#play", "aria-label"), "Play");

// Stepping and seeking.
assert.deepEqual(await press("Home", "ArrowLeft"), [1, 0]);
assert.deepEqual(await press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"), [1, 2]);
assert.deepEqual(await press("l", "l", "l", "l", "l", "l", "j"), [1, 152]);
const energies = rounds[0][152].tanks.map(({ energy }) => (Math.round(100 * energy) / 100).toFixed(1));
assert.deepEqual(await page.locator(".energy").allTextContents(), energies);

// Names, layers, labels and warnings are text.
assert.deepEqual(await Promise.all([".name", "#notes li"].map(text)), [truth.name, truth.name]);
assert.deepEqual(await page.locator(".layer span").allTextContents(), ["patch", truth.layer]);
assert.ok((await page.locator("#standings th").allTextContents()).includes(truth.name));
assert.ok((await page.evaluate(() => Reflect.get(window, "written"))).includes(`${truth.label} 152`));
assert.equal(await page.locator("img, #bold").count(), 0);
assert.ok((await page.title()).startsWith("</script><img"));

// Layers, with north up.
const { count, x, y } = await patch();
assert.ok(count > 5000 && x < 0.3 && y < 0.3, `the patch has ${count} pixels around ${x}, ${y}`);
for (const [keys, shown] of Object.entries({
  "2 2 1": false,
  "b 1": false,
  "B 1": true,
  "0 0 2": true,
  "2 0": false,
})) {
  await press(...keys.split(" "));
  assert.equal((await patch()).count > 0, shown, `after ${keys}`);
}
await page.click(".layer");
await settled();
assert.equal((await patch()).count, count);
await press("+");
assert.notEqual((await patch()).count, count);
await press("f", "r", "t");
const switches = ["#follow", "#radar", "#trails"].map((button) => page.getAttribute(button, "aria-pressed"));
assert.deepEqual(await Promise.all(switches), ["true", "false", "false"]);

// Rounds.
assert.deepEqual(await press("n", "n", "n", "ArrowRight"), [3, 1]);
assert.deepEqual(await press("p", "End", "ArrowRight"), [2, rounds[1].length - 1]);
assert.match((await text("#banner:visible")) ?? "", /^Round 2: .* wins$/);
await page.click("#rounds button");
assert.deepEqual(await press(), [1, 0]);

// Hits, across rounds too.
/** @type {(round: number, victim?: number) => number[][]} */
const hits = (round, victim) =>
  rounds[round - 1].flatMap(({ victims }, tick) => (victims.some((v) => v === (victim ?? v)) ? [[round, tick]] : []));
assert.deepEqual(await press("h", "h", "h", "H"), hits(1)[1]);
assert.deepEqual(await press("End", "h"), hits(2)[0]);
assert.deepEqual(await press("H"), hits(1).at(-1));
assert.deepEqual(await press("Home", "d", "d"), hits(1, 0)[1]);
assert.deepEqual(await press("Home", "b", "d", "d", "D"), hits(1, 1)[0]);

// The timeline, and links to a moment.
await page.click("#timeline");
const [, middle] = await press();
assert.ok(Math.abs(middle - rounds[0].length / 2) <= 2);
await page.waitForURL(`${url}#round=1&tick=${middle}`);
await page.goto(`${url}#round=3&tick=77`);
await page.waitForFunction(() => document.getElementById("timeline")?.ariaValueNow === "77");
await page.reload();
assert.deepEqual(await press(), [3, 77]);

// Speed, and playing on into the next round.
await press("ArrowDown");
assert.equal(await text("#speed"), "1/2×");
await press("p", "End", "ArrowUp", "ArrowUp", "ArrowUp");
assert.equal(await text("#speed"), "4×");
await page.keyboard.press("Space");
await page.waitForFunction(() => document.getElementById("clock")?.textContent?.startsWith("Round 3"));

// Dialogs.
await press("Space", "s");
assert.equal(await text("#results:visible td"), `${Math.max(...truth.shares).toFixed(1)}%`);
await press("Escape", "?");
assert.deepEqual(await Promise.all(["#results", "#help"].map((dialog) => page.isVisible(dialog))), [false, true]);
assert.deepEqual(troubles, []);

// Data of another version is refused.
writeFileSync(path, html.replace('"format":1', '"format":2'));
await page.reload();
assert.match((await text("#failure:visible")) ?? "", /format 2, and this viewer reads 1/);
await browser.close();
