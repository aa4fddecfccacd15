// A link brings back all that was on show, and says what it cannot find.

import assert from "node:assert/strict";
import { altered, rounds } from "./user.js";

/** @import { User } from "./user.js" */

/** @param {User} user */
export async function aLinkKeepsTheView(user) {
  const view = () =>
    user.page.evaluate(() => ({
      field: document.querySelector("canvas")?.toDataURL(),
      on: [...document.querySelectorAll("[aria-pressed=true], [aria-selected=true]")].map((on) => on.textContent),
      words: ["clock", "speed"].map((id) => document.getElementById(id)?.textContent),
    }));
  /** @param {string} part */
  const reopened = async (part) => user.open(await user.link(part));
  await user.open("#round=3&tick=77");
  assert.deepEqual(await user.press("2", "b", "2", "r", "t", "ArrowUp", "f"), [3, 77]);
  const followed = await view();
  await reopened("follow=on");
  assert.ok(JSON.stringify(await view()) === JSON.stringify(followed), "the view differs");

  await user.follow("#round=2&tick=9&bot=2&zoom=2&x=250&y=420");
  const panned = await view();
  await user.press("g");
  await reopened("tab=plots");
  assert.equal(await user.text("[aria-selected=true]"), "Plots");
  await user.press("g");
  assert.ok(JSON.stringify(await view()) === JSON.stringify(panned), "the view differs");
}

/** @param {User} user */
export async function aLinkToWhatIsNotThere(user) {
  await user.open("#round=9&tick=5");
  assert.equal(await user.text("#notice"), "the link asks for round 9, but the battle has 3 rounds");
  assert.ok(await user.has("#play[aria-label=Play]"));
  for (const [hash, lack] of [
    ["#round=two", "round two, but the battle has 3 rounds"],
    ["#round=2&tick=99999", `tick 99999, but the round has ticks 0 to ${rounds[1].length - 1}`],
    ["#bot=3&hide=gnu&zoom=big", 'layer "gnu", which no bot drew on; and for bot 3, but the battle has 2 bots'],
  ]) {
    await user.follow(hash);
    assert.equal(await user.text("#notice"), `the link asks for ${lack}`);
  }
  await user.open(
    "#round=2",
    altered(({ rounds }) => rounds.splice(1, 1)),
  );
  assert.equal(await user.text("#notice"), "the link asks for round 2, which the replay leaves out");
}
