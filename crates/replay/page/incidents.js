// What there is to explain in a round: bullets that hit a tank, and bullets that meet.

import { HIT_BULLET, distance } from "./round.js";

/**
 * @import { Point } from "./marks.js"
 * @import { Bullet, Round } from "./round.js"
 * @typedef {object} Incident
 * @property {Bullet[]} bullets The one that hits a tank, or those that meet.
 * @property {number} [victim] The bot that is hit, unless bullets meet.
 * @property {number} first The tick at which the first of its bullets is seen.
 * @property {number} last The tick at which it happens.
 * @property {Point} place
 */

/** @type {WeakMap<Round, Incident[]>} */
const knownIncidents = new WeakMap();

/**
 * In the order in which they happen.
 * @param {Round} round
 */
export function incidentsOf(round) {
  const incidents = knownIncidents.get(round) ?? findIncidents(round);
  knownIncidents.set(round, incidents);
  return incidents;
}

/** @param {Incident} incident */
export const isMeeting = ({ victim }) => victim === undefined;

/** @type {(incident: Incident, bot: number) => boolean} */
export const involves = ({ victim, bullets }, bot) => victim === bot || bullets.some(({ owner }) => owner === bot);

/** @param {Round} round */
function findIncidents({ hits, bullets }) {
  const meetings = paired(bullets.filter(({ fate }) => fate === HIT_BULLET));
  return [...hits.map((hit) => [hit]), ...meetings].map(incidentOf).sort((a, b) => a.last - b.last);
}

/** @type {(bullets: Bullet[]) => Incident} */
function incidentOf(bullets) {
  const [{ fate, first, last, end }] = bullets;
  return { bullets, victim: fate >= 0 ? fate : undefined, first, last, place: end };
}

/**
 * The recording does not say which bullet met which, so each goes with the nearest that ended in the same tick.
 * @param {Bullet[]} bullets In the order of firing.
 */
function paired(bullets) {
  /** @type {Map<number, Bullet[]>} */
  const byTick = new Map();
  for (const bullet of bullets) byTick.set(bullet.last, [...(byTick.get(bullet.last) ?? []), bullet]);
  const meetings = [];
  for (const left of byTick.values()) {
    for (let bullet; (bullet = left.shift());) {
      const { end } = bullet;
      const gaps = left.map((other) => distance(end, other.end));
      meetings.push([bullet, ...left.splice(gaps.indexOf(Math.min(...gaps)), 1)]);
    }
  }
  return meetings;
}
