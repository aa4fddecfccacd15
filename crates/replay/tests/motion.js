// The viewer reads back every tank and bullet of a battle, to the precision that the format promises.

import assert from "node:assert/strict";
import { Round, bulletAt, turn } from "../page/round.js";
import { Tape } from "../page/tape.js";
import { data, truth } from "./given.js";

/** @type {(error: number, tolerance: number, what: string) => void} */
const within = (error, tolerance, what) => assert.ok(Math.abs(error) <= tolerance + 1e-9, `${what} is off by ${error}`);

/** @type {import("./given.js").Frame[][]} */
const rounds = truth.rounds;
for (const [number, frames] of rounds.entries()) {
  const round = new Round(
    await Tape.inflate(data(`round-${number}`).motion),
    data("battle").rounds[number].frames,
    [0, 1],
  );
  assert.equal(round.last, frames.length - 1);
  assert.ok(round.hits.length > 0);
  frames.forEach(({ tanks, flying, victims }, tick) => {
    tanks.forEach((real, bot) => {
      const tank = round.tank(bot, tick);
      assert.equal(tank.alive, real.alive);
      within(round.score(bot, tick) - real.score, 0.5, "score");
      if (!real.alive) return;
      for (const key of /** @type {const} */ (["x", "y", "velocity"])) within(tank[key] - real[key], 0.125, key);
      for (const key of /** @type {const} */ (["energy", "heat"])) within(tank[key] - real[key], 0.005, key);
      for (const key of /** @type {const} */ (["body", "gun", "radar"]))
        within(turn(tank[key] - real[key]), 2.5e-4, key);
    });
    const shown = round.bullets.filter(({ first, last }) => first <= tick && tick < last).map((b) => bulletAt(b, tick));
    assert.equal(shown.length, flying.length);
    for (const { x, y } of flying)
      within(Math.min(...shown.map((at) => Math.hypot(at.x - x, at.y - y))), 0.2, "bullet");
    const hit = round.hits.filter(({ last }) => last === tick).map(({ fate }) => fate);
    assert.deepEqual(hit, victims);
  });
}
