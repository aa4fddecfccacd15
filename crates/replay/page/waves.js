// A bullet's wave, worked out from the tanks' motion alone, so that it is the same for any kind of bot.

import { bulletAt, distance, originOf, turn } from "./round.js";

/**
 * @import { Point } from "./marks.js"
 * @import { Bullet, Round } from "./round.js"
 */

const MAX_SPEED = 8;
/** A gun turns on the tick before it fires, by what its bot saw on the tick before that. */
const AIMING_TICKS = 2;
/** How far back to look for the direction in which a tank that stands still last went. */
const DIRECTION_TICKS = 100;

/** @type {(from: Point, to: Point) => number} */
const bearingTo = (from, to) => Math.atan2(to.x - from.x, to.y - from.y);

/**
 * Whom a bullet was meant for: the living opponent whose bearing was nearest to its heading.
 * @type {(round: Round, bullet: Bullet) => number | undefined}
 */
export function targetOf(round, bullet) {
  const origin = originOf(bullet);
  const offsets = round.deaths.map((_, bot) => {
    const tank = round.tank(bot, bullet.first - AIMING_TICKS);
    if (round.sides[bot] === round.sides[bullet.owner] || !tank.alive) return Infinity;
    return Math.abs(turn(bearingTo(origin, tank) - bearingTo(origin, bullet.from)));
  });
  const least = Math.min(...offsets);
  return least < Infinity ? offsets.indexOf(least) : undefined;
}

/**
 * The guess factors of a bullet, and of its target when the wave reached it, if it ever did.
 * @type {(round: Round, bullet: Bullet, target: number) => { aim: number, visit?: number, range: number }}
 */
export function waveOf(round, bullet, target) {
  const [origin, aimed] = [originOf(bullet), bullet.first - AIMING_TICKS];
  const seen = round.tank(target, aimed);
  const bearing = bearingTo(origin, seen);
  const maxEscapeAngle = Math.asin(MAX_SPEED / distance(origin, bullet.from));
  const direction = lateralDirection(round, target, aimed, bearing);
  /** @param {Point} place */
  const guessFactor = (place) => (direction * turn(bearingTo(origin, place) - bearing)) / maxEscapeAngle;
  const reached = placeReached(round, bullet, target);
  return { aim: guessFactor(bullet.from), visit: reached && guessFactor(reached), range: distance(origin, seen) };
}

/**
 * 1 if a tank last went clockwise, as seen along `bearing`, and -1 if it went the other way.
 * @type {(round: Round, bot: number, tick: number, bearing: number) => number}
 */
function lateralDirection(round, bot, tick, bearing) {
  for (let then = tick; then >= Math.max(tick - DIRECTION_TICKS, 0); then--) {
    const { velocity, body } = round.tank(bot, then);
    if (velocity !== 0) return velocity * Math.sin(body - bearing) < 0 ? -1 : 1;
  }
  return 1;
}

/**
 * Where the target was when the bullet hit it, or else when the wave passed its centre.
 * @type {(round: Round, bullet: Bullet, target: number) => Point | undefined}
 */
function placeReached(round, bullet, target) {
  if (bullet.fate === target) return round.tank(target, bullet.last);
  const origin = originOf(bullet);
  for (let tick = bullet.first; tick <= Math.min(round.last, round.deaths[target] - 1); tick++) {
    const tank = round.tank(target, tick);
    if (distance(origin, bulletAt(bullet, tick)) >= distance(origin, tank)) return tank;
  }
  return undefined;
}
