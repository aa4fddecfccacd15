// Paints the field at the player's time.

import { FLOOR, botColour } from "./colours.js";
import { wiped } from "./dom.js";
import { onLayer, paintMark, paintText } from "./marks.js";
import { HIT_BULLET, bulletAt, originOf } from "./round.js";
import {
  paintBlast,
  paintBrackets,
  paintBullet,
  paintFlight,
  paintFootprint,
  paintRadar,
  paintTank,
} from "./sprites.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Mark } from "./marks.js"
 * @import { Player } from "./player.js"
 * @import { Pen } from "./sprites.js"
 */

const TRAIL_TICKS = 48;
const BLAST_TICKS = 16;
const DEATH_TICKS = 40;
/** The opacity of a drawing that lingers from an earlier tick. */
const FADED = 0.6;
/** From the bottom up, so that no kind of mark hides a finer one. */
const KINDS = ["heat map", "heat arc", "arc", "path", "label"];

/** @type {(player: Player, camera: Camera) => void} */
export function paintField(player, camera) {
  const { round, time, battle, selected } = player;
  const tanks = battle.bots.map((_, bot) => round.tank(bot, time));
  camera.lookAt(camera.following ? tanks[selected] : camera.centre);
  const pen = wiped(camera.canvas);
  const dot = 1 / camera.scale;
  camera.aim(pen);
  paintFloor(pen, battle.field, dot);

  pen.save();
  pen.beginPath();
  pen.rect(0, 0, ...battle.field);
  pen.clip();
  const glare = 0.17 / Math.sqrt(tanks.length);
  tanks.forEach((tank, bot) => {
    if (tank.alive && player.radar) paintRadar(pen, tank, round.tank(bot, time - 1), botColour(bot), glare);
    if (tank.alive && player.trails) paintTrail(pen, player, bot);
  });
  const marks = marksOnShow(player);
  for (const mark of marks) if (mark.kind !== "label") paintDrawn(pen, mark, dot);
  pen.restore();

  for (const bullet of player.incidents.flatMap(({ bullets }) => bullets)) {
    // Bullets that meet are recorded as ending before the stretches that cross.
    const end = bullet.fate === HIT_BULLET ? bulletAt(bullet, bullet.last) : bullet.end;
    paintFlight(pen, originOf(bullet), end, botColour(bullet.owner), dot);
  }
  paintBrackets(pen, tanks[selected], botColour(selected), dot);
  for (const alive of [false, true]) {
    tanks.forEach((tank, bot) => tank.alive === alive && paintTank(pen, tank, botColour(bot)));
  }
  paintShots(pen, player, dot);
  tanks.forEach((tank, bot) => {
    paintBlast(pen, tank, 85, (time - round.deaths[bot]) / DEATH_TICKS, botColour(bot));
    if (!tank.alive) return;
    const y = tank.y + 30 + 14 * dot < battle.field[1] ? tank.y + 30 : tank.y - 30 - 9 * dot;
    pen.fillStyle = botColour(bot);
    paintText(pen, `${battle.bots[bot].nickname}  ${tank.energy.toFixed(0)}`, { x: tank.x, y }, dot, "center");
  });
  for (const mark of marks) if (mark.kind === "label") paintDrawn(pen, mark, dot);
}

/** @param {Player} player */
function marksOnShow(player) {
  const marks = player.selectedBot.layers.flatMap((layer) => {
    const { marks = [], faded = false } = player.drawing(layer) ?? {};
    return marks.map((mark) => ({ ...onLayer(mark, player.battle.layers[layer]), faded }));
  });
  return marks.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}

/** @type {(pen: Pen, mark: Mark & { faded: boolean }, dot: number) => void} */
function paintDrawn(pen, mark, dot) {
  pen.globalAlpha = mark.faded ? FADED : 1;
  paintMark(pen, mark, dot);
  pen.globalAlpha = 1;
}

/** @type {(pen: Pen, field: [number, number], dot: number) => void} */
function paintFloor(pen, [width, height], dot) {
  pen.fillStyle = FLOOR;
  pen.fillRect(0, 0, width, height);
  pen.beginPath();
  for (let x = 50; x < width; x += 50) pen.rect(x, 0, dot, height);
  for (let y = 50; y < height; y += 50) pen.rect(0, y, width, dot);
  pen.fillStyle = "#151e32";
  pen.fill();
  Object.assign(pen, { strokeStyle: "#33415f", lineWidth: 2 * dot });
  pen.strokeRect(-dot, -dot, width + 2 * dot, height + 2 * dot);
}

/** @type {(pen: Pen, player: Player, bot: number) => void} */
function paintTrail(pen, { round, tick }, bot) {
  for (let then = tick - (tick % 2); then >= Math.max(tick - TRAIL_TICKS, 0); then -= 2) {
    paintFootprint(pen, round.tank(bot, then), (tick - then) / TRAIL_TICKS, botColour(bot));
  }
}

/** @type {(pen: Pen, player: Player, dot: number) => void} */
function paintShots(pen, { round, time }, dot) {
  for (const bullet of round.bullets) {
    if (bullet.first > time) break;
    const [colour, progress] = [botColour(bullet.owner), (time - bullet.last) / BLAST_TICKS];
    if (time < bullet.last) {
      if (time <= round.last) paintBullet(pen, bullet, time, colour);
    } else if (bullet.fate === HIT_BULLET) {
      paintBlast(pen, bullet.end, 13, progress, colour);
    } else if (bullet.fate >= 0 && progress < 1) {
      paintBlast(pen, bullet.end, 20 + 9 * bullet.power, progress, colour);
      const damage = 4 * bullet.power + Math.max(2 * (bullet.power - 1), 0);
      const { x, y } = round.tank(bullet.fate, bullet.last);
      pen.fillStyle = `rgb(255 226 176 / ${1 - progress ** 3})`;
      paintText(pen, `−${damage.toFixed(1)}`, { x: x + 30, y: y + 16 * progress }, dot, "left");
    }
  }
}
