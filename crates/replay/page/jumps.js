// Going to the next or the previous moment of some kind.

import { incidentsOf, isMeeting } from "./incidents.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Incident } from "./incidents.js"
 * @import { Point } from "./marks.js"
 * @import { Player } from "./player.js"
 * @typedef {object} Goal
 * @property {string} noun
 * @property {(read: Pick<Player, "round" | "logs">) => { last: number, place?: Point }[]} stops In a round, in order.
 */

/** @type {(noun: string, counts: (incident: Incident) => boolean) => Goal} */
const incidentGoal = (noun, counts) => ({ noun, stops: ({ round }) => incidentsOf(round).filter(counts) });

export const anyHit = () => incidentGoal("hit", (incident) => !isMeeting(incident));

export const anyMeeting = () => incidentGoal("shoot-down", isMeeting);

/** @param {Player} player */
export const hitTaken = ({ selected, selectedBot }) =>
  incidentGoal(`hit on ${selectedBot.nickname}`, ({ victim }) => victim === selected);

/** @type {(player: Player) => Goal} */
export const logEntry = ({ selected, selectedBot }) => ({
  noun: `line in the log of ${selectedBot.nickname}`,
  stops: ({ round, logs }) => (logs?.[selected] ?? []).map(({ tick }) => ({ last: Math.min(tick, round.last) })),
});

/**
 * Pauses at the next or the previous stop, in whichever round that is, and brings its place into view.
 * @type {(player: Player, camera: Camera, direction: 1 | -1, goal: Goal) => Promise<void>}
 */
export async function jump(player, camera, direction, { noun, stops }) {
  player.step(0);
  for (let index = player.index; player.has(index); index += direction) {
    const here = index === player.index;
    const ahead = stops(here ? player : await player.read(index)).filter(
      ({ last }) => !here || (last - player.tick) * direction > 0,
    );
    const stop = ahead.at(direction > 0 ? 0 : -1);
    if (!stop) continue;
    await player.open(index);
    player.seek(stop.last);
    if (stop.place) camera.reveal(stop.place, player.round.tank(player.selected, stop.last));
    return;
  }
  player.notice = `there is no ${direction > 0 ? "later" : "earlier"} ${noun}`;
}
