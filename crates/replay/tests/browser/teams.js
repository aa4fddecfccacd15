// Sides can be told at a glance, and a team has one result.

import assert from "node:assert/strict";
import { truth } from "../given.js";

/** @import { User } from "./user.js" */

/** @param {User} user */
export async function teammatesShareAColourAndAResult(user) {
  await user.open("#round=1&tick=9&bot=1", truth.teams);
  assert.equal(await user.text("#heading"), "2xbutterfly vs 2xsitter");
  const colours = await user.page.$$eval("section.card", (cards) =>
    cards.map((card) => card.style.getPropertyValue("--bot")),
  );
  assert.deepEqual(
    colours.map((colour) => colours.indexOf(colour)),
    [0, 0, 2, 2],
  );
  assert.match(await user.text("#layers"), /messages/);
  await user.press("s");
  assert.deepEqual(await user.texts("#standings th"), ["2xbutterfly", "2xsitter"]);
}
