// Starts the viewer, and paints whenever something has changed.

import { Camera } from "./camera.js";
import { buildControls } from "./controls.js";
import { find, say } from "./dom.js";
import { paintField } from "./field.js";
import { Player } from "./player.js";
import { readBattle, readRound } from "./recording.js";
import { buildRoster } from "./roster.js";
import { buildRounds, buildSummary } from "./summary.js";
import { Timeline } from "./timeline.js";

/** @import { Battle } from "./recording.js" */

/**
 * The moment that the address names, as in `#round=3&tick=400`.
 * @param {Battle} battle
 */
function linkedMoment(battle) {
  const link = new URLSearchParams(location.hash.slice(1));
  const index = battle.rounds.findIndex(({ number }) => number + 1 === Number(link.get("round")));
  return index < 0 ? undefined : { index, tick: Number(link.get("tick")) || 0 };
}

async function start() {
  const battle = readBattle();
  const moment = linkedMoment(battle);
  const player = new Player(battle, moment?.index ?? 0, await readRound(battle, moment?.index ?? 0));
  player.seek(moment?.tick ?? 0);
  player.playing = !moment && !matchMedia("(prefers-reduced-motion)").matches;
  const camera = new Camera(find("field", HTMLCanvasElement), battle.field);
  const timeline = new Timeline(player);
  buildSummary(battle);
  const updates = [buildRoster(player), buildRounds(player), buildControls(player, camera)];

  let [requested, before, linking] = [false, 0, 0];
  /** @param {number} now */
  const paint = (now) => {
    requested = false;
    // A hidden tab gets no frames, and should not leap ahead when it is shown again.
    player.advance(before && Math.min((now - before) / 1000, 0.1));
    before = player.playing ? now : 0;
    paintField(player, camera);
    timeline.paint();
    for (const update of updates) update();
    document.body.ariaBusy = `${player.pending + player.clips.pending > 0}`;
    if (player.playing) request();
    // Browsers limit how often the address may change.
    clearTimeout(linking);
    if (!player.playing) linking = window.setTimeout(link, 200);
  };
  const link = () =>
    history.replaceState(null, "", `#round=${battle.rounds[player.index].number + 1}&tick=${player.tick}`);
  const request = () => {
    if (!requested) requestAnimationFrame(paint);
    requested = true;
  };
  player.onchange = () => {
    document.body.ariaBusy = "true";
    request();
  };
  new ResizeObserver(request).observe(camera.canvas);
  addEventListener("hashchange", () => {
    const moment = linkedMoment(battle);
    if (moment) player.run(() => player.open(moment.index).then(() => player.step(moment.tick)));
  });
}

/** @param {unknown} error */
function fail(error) {
  const failure = find("failure", HTMLElement);
  say(failure, `This replay cannot be shown: ${error instanceof Error ? error.message : String(error)}`);
  failure.hidden = false;
  document.body.ariaBusy = "false";
}

addEventListener("error", (event) => fail(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => fail(event.reason));
start().catch(fail);
