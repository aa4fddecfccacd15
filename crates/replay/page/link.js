// The address, which links to what is on show: `#round=3&tick=400&bot=2&hide=gun&zoom=2.5&x=310&y=95`.

import { MAX_ZOOM } from "./camera.js";
import { clamp, counted } from "./dom.js";
import { SPEEDS } from "./player.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Player } from "./player.js"
 */

/**
 * The link to what is on show. It leaves out what is as the page starts.
 * @type {(player: Player, camera: Camera) => string}
 */
export function linkTo(player, camera) {
  const { battle, index, tick, selected } = player;
  const link = new URLSearchParams({
    round: `${battle.rounds[index].number + 1}`,
    tick: `${tick}`,
    bot: `${selected + 1}`,
  });
  if (player.focus !== undefined) link.set("why", `${player.focus}`);
  for (const layer of player.hidden) link.append("hide", battle.layers[layer]);
  if (camera.zoom > 1) link.set("zoom", `${Number(camera.zoom.toFixed(3))}`);
  if (camera.following) {
    link.set("follow", "on");
  } else if (camera.zoom > 1) {
    link.set("x", camera.centre.x.toFixed(1));
    link.set("y", camera.centre.y.toFixed(1));
  }
  if (!player.radar) link.set("radar", "off");
  if (!player.trails) link.set("trails", "off");
  if (player.speed !== 1) link.set("speed", `${player.speed}`);
  if (player.tab !== "field") link.set("tab", player.tab);
  return `#${link}`;
}

/**
 * Pauses at what a link names, and says which parts of it this replay does not have.
 * @type {(hash: string, player: Player, camera: Camera) => Promise<void>}
 */
export async function followLink(hash, player, camera) {
  const link = new URLSearchParams(hash.slice(1));
  player.playing = false;
  followView(link, player, camera);
  const lacks = [...followBot(link, player), ...(await followMoment(link, player))];
  if (lacks.length === 0) return;
  // The field is where notices show.
  player.show("field");
  player.notice = `the link asks for ${lacks.join("; and for ")}`;
}

/** @type {(link: URLSearchParams, player: Player, camera: Camera) => void} */
function followView(link, player, camera) {
  /** @type {(name: string, otherwise: number) => number} */
  const number = (name, otherwise) => {
    const value = parseFloat(link.get(name) ?? "");
    return Number.isFinite(value) ? value : otherwise;
  };
  camera.zoom = clamp(number("zoom", 1), 1, MAX_ZOOM);
  camera.centre = { x: number("x", camera.width / 2), y: number("y", camera.height / 2) };
  camera.following = link.get("follow") === "on";
  player.radar = link.get("radar") !== "off";
  player.trails = link.get("trails") !== "off";
  player.speed = SPEEDS.find((speed) => speed === number("speed", 1)) ?? 1;
  player.show(link.get("tab") === "plots" ? "plots" : "field");
}

/**
 * Selects the bot and switches its layers. Returns what could not be found.
 * @type {(link: URLSearchParams, player: Player) => string[]}
 */
function followBot(link, player) {
  const { bots, layers } = player.battle;
  const hidden = link.getAll("hide");
  player.hidden = new Set([...layers.keys()].filter((layer) => hidden.includes(layers[layer])));
  const lacks = hidden.filter((name) => !layers.includes(name)).map((name) => `layer "${name}", which no bot drew on`);
  const wanted = link.get("bot") ?? player.selected + 1;
  const bot = bots.findIndex((_, bot) => bot + 1 === Number(wanted));
  if (bot < 0) lacks.push(`bot ${wanted}, but the battle has ${counted(bots.length, "bot")}`);
  else player.selected = bot;
  return lacks;
}

/**
 * Goes to the round and the tick. Returns what could not be found.
 * @type {(link: URLSearchParams, player: Player) => Promise<string[]>}
 */
async function followMoment(link, player) {
  const { rounds, played } = player.battle;
  const [round, tick] = [link.get("round") ?? rounds[player.index].number + 1, link.get("tick") ?? 0];
  const index = rounds.findIndex(({ number }) => number + 1 === Number(round));
  if (index < 0) {
    const wasPlayed = Number.isInteger(Number(round)) && Number(round) >= 1 && Number(round) <= played;
    return [
      `round ${round}, ${wasPlayed ? "which the replay leaves out" : `but the battle has ${counted(played, "round")}`}`,
    ];
  }
  await player.open(index);
  player.seek(Number(tick) || 0);
  player.focus = Number(link.get("why")) || undefined;
  return player.tick === Number(tick) ? [] : [`tick ${tick}, but the round has ticks 0 to ${player.round.last}`];
}
