// Says how long a replay takes to show its first picture, and can save that picture.
//
//     node crates/replay/tests/open.js 'FILE.html[#round=R&tick=T]' [PICTURE.png [KEY...]]

import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.js";

const [address, picture, ...keys] = process.argv.slice(2);
const [file, moment = "round=1"] = address.split("#");
const { browser, page, settled } = await launch();
const session = await browser.newBrowserCDPSession();
/** Summed over all of the browser's processes. Unlike the clock, it hardly depends on what else the machine does. */
const processorTime = async () =>
  (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
const before = await processorTime();
await page.goto(`${pathToFileURL(file)}#${moment}`, { waitUntil: "commit" });
const seconds = async () => ((await page.evaluate(() => performance.now())) / 1000).toFixed(2);
const [shown, loaded] = await Promise.all([settled().then(seconds), page.waitForLoadState().then(seconds)]);
const [size, spent] = [(statSync(file).size / 1e6).toFixed(1), ((await processorTime()) - before).toFixed(2)];
console.log(`${size} MB, first picture after ${shown} s, all loaded after ${loaded} s, ${spent} s of processor time`);
for (const key of keys) await page.keyboard.press(key).then(settled);
if (picture) await page.screenshot({ path: picture });
for (const failure of await page.locator("#failure:visible").allTextContents()) throw new Error(failure);
await browser.close();
