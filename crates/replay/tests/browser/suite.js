// Runs every check of the page in one browser.

import assert from "node:assert/strict";
import * as drawings from "./drawings.js";
import * as files from "./files.js";
import * as incidents from "./incidents.js";
import { DESKTOP, launch } from "./launch.js";
import * as links from "./links.js";
import * as logs from "./logs.js";
import * as phones from "./phones.js";
import * as playing from "./playing.js";
import * as plots from "./plots.js";
import * as teams from "./teams.js";
import { User } from "./user.js";
import * as view from "./view.js";

const CHECKS = {
  ...playing,
  ...incidents,
  ...drawings,
  ...logs,
  ...view,
  ...links,
  ...plots,
  ...files,
  ...teams,
  ...phones,
};

/** @param {"chromium" | "firefox"} name */
export async function checkIn(name) {
  const browser = await launch(name);
  try {
    const user = await User.at(await browser.newPage());
    for (const [title, check] of Object.entries(CHECKS)) {
      try {
        await check(user);
        assert.deepEqual(user.troubles.splice(0), []);
      } catch (error) {
        console.error(`${title} fails in ${name}:`, error);
        process.exitCode = 1;
      }
      await user.page.setViewport(DESKTOP);
    }
  } finally {
    await browser.close();
  }
}
