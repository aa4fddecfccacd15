// The words on and under the field: whose drawings those are, how a hit or a shoot-down came about, and notices.

import { counted, find, say, tinted, twoPlaces } from "./dom.js";
import { isMeeting } from "./incidents.js";
import { waveOf } from "./waves.js";

/**
 * @import { Incident } from "./incidents.js"
 * @import { Player } from "./player.js"
 */

/**
 * Returns what brings the words up to date.
 * @param {Player} player
 */
export function buildCaption(player) {
  const [whose, story, notice] = ["whose", "story", "notice"].map((id) => find(id, HTMLElement));
  return () => {
    say(tinted(whose, player.selected), whoseDrawings(player));
    say(story, stories(player));
    say(notice, player.notice || damage(player));
    notice.hidden = notice.textContent === "";
  };
}

/** @param {Player} player */
function whoseDrawings({ selectedBot: { nickname, layers }, selected, round, tick }) {
  if (layers.length === 0) return `No drawings by ${nickname}.`;
  return tick < round.deaths[selected] ? `Drawings by ${nickname}.` : `Last drawings by ${nickname}.`;
}

/** @param {Player} player */
function damage({ clips, logs }) {
  if (clips.damaged) return "some of this round's drawings are damaged";
  return logs ? "" : "this round's logs are damaged";
}

/** @param {Player} player */
function stories(player) {
  const told = player.incidents.map((incident) => {
    const when = incident.last > player.tick ? ` in ${counted(incident.last - player.tick, "tick")}` : "";
    return (isMeeting(incident) ? storyOfMeeting : storyOfHit)(player, incident, when);
  });
  return [...told, ...otherDeaths(player)].join(" ");
}

/** @type {(player: Player, incident: Incident, when: string) => string} */
function storyOfHit({ battle, round }, { bullets: [hit] }, when) {
  const [shooter, victim] = [hit.owner, hit.fate].map((bot) => battle.bots[bot].nickname);
  const { aim, range } = waveOf(round, hit, hit.fate);
  const verb = round.deaths[hit.fate] === hit.last ? "kills" : "hits";
  const shot = `power ${twoPlaces(hit.power)}, fired at tick ${hit.first} from ${range.toFixed(0)} px`;
  return `${shooter} ${verb} ${victim}${when}: ${shot}, guess factor ${twoPlaces(aim)}.`;
}

/** @type {(player: Player, incident: Incident, when: string) => string} */
function storyOfMeeting({ battle }, { bullets }, when) {
  const shots = bullets.map(
    ({ owner, power, first }) =>
      `${battle.bots[owner].nickname}'s of power ${twoPlaces(power)}, fired at tick ${first}`,
  );
  return `Bullets meet${when}: ${shots.join(", and ")}.`;
}

/**
 * Rams, walls and idling kill too, and the recording does not say which.
 * @param {Player} player
 */
function otherDeaths({ battle, round, tick, playing }) {
  /** @param {number} bot */
  const isShot = (bot) => round.hits.some(({ fate, last }) => fate === bot && last === tick);
  const dying = battle.bots.filter((_, bot) => !playing && round.deaths[bot] === tick && !isShot(bot));
  return dying.map(({ nickname }) => `${nickname} dies, but not of a bullet.`);
}
