// Starts the Chromium that is on the PATH, with no network.

import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

export async function launch() {
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  const args = ["--disable-gpu", "--disable-quic", "--disable-sync"];
  const browser = await chromium.launch({ executablePath, args, chromiumSandbox: process.getuid?.() !== 0 });
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, offline: true });
  /** Waits until the page has painted all that it was asked for. */
  const settled = () => page.waitForFunction(() => document.body?.ariaBusy === "false");
  return { browser, page, settled };
}
