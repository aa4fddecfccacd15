// The viewer reads back each kind of figure, and each fate of a bullet.

import assert from "node:assert/strict";
import { Clips } from "../page/recording.js";
import { Round } from "../page/round.js";
import { Tape } from "../page/tape.js";
import { data, truth } from "./given.js";

const recorded = data("round-0");
const clips = new Clips(recorded.clips);
for (const layer of [0, 1]) {
  await new Promise((resolve) => {
    clips.onready = () => resolve(null);
    clips.drawing(1, layer, 0);
  });
  const marks = [0, 1, 2].map((tick) => clips.drawing(1, layer, tick)?.marks);
  assert.deepEqual(marks, [undefined, truth.layers[layer], undefined]);
}

const round = new Round(await Tape.inflate(recorded.motion), 3, [0, 1]);
const ends = round.bullets.map(({ last, fate }) => [last, fate]);
assert.deepEqual(ends, truth.ends);
assert.deepEqual(round.deaths, [Infinity, 2]);
assert.equal(round.tank(0, 0.5).x, 104);
