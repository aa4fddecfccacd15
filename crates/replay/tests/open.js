// Says how long a replay takes to show its first picture, and can save that picture.
//
//     node crates/replay/tests/open.js 'FILE.html[#round=R&tick=T]' [PICTURE.png [KEY...]]

import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.js";

const [address, picture, ...keys] = process.argv.slice(2);
const [file, moment = "round=1"] = address.split("#");
const { browser, page, settled } = await launch();
await page.goto(`${pathToFileURL(file)}#${moment}`);
await settled();
const seconds = (await page.evaluate(() => performance.now())) / 1000;
console.log(`${(statSync(file).size / 1e6).toFixed(1)} MB, open after ${seconds.toFixed(2)} s`);
for (const key of keys) await page.keyboard.press(key).then(settled);
if (picture) await page.screenshot({ path: picture });
for (const failure of await page.locator("#failure:visible").allTextContents()) throw new Error(failure);
await browser.close();
