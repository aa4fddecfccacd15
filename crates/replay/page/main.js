// Starts the viewer, and paints whenever something has changed.

import { Camera } from "./camera.js";
import { buildCaption } from "./caption.js";
import { buildConsole } from "./console.js";
import { buildControls } from "./controls.js";
import { causeOf, find, say } from "./dom.js";
import { paintField } from "./field.js";
import { Gestures } from "./gestures.js";
import { buildLegend } from "./legend.js";
import { followLink, linkTo } from "./link.js";
import { Player } from "./player.js";
import { buildPlots } from "./plots.js";
import { readBattle, readFirstRound } from "./recording.js";
import { buildRoster } from "./roster.js";
import { buildRounds, buildSummary } from "./summary.js";
import { Timeline } from "./timeline.js";

async function start() {
  const battle = readBattle();
  buildSummary(battle);
  say(find("loading", HTMLElement), "Loading the first round…");
  const player = new Player(battle, await readFirstRound(battle));
  const camera = new Camera(find("field", HTMLCanvasElement), battle.field);
  const timeline = new Timeline(player);
  new Gestures(player, camera);
  const parts = [buildRoster, buildConsole, buildLegend, buildCaption, buildRounds, buildPlots];
  const updates = [buildControls(player, camera), ...parts.map((build) => build(player))];
  document.body.classList.remove("unready");
  find("loading", HTMLElement).hidden = true;

  keepPainted(player, camera, () => {
    for (const update of updates) update();
    if (player.tab !== "field") return;
    paintField(player, camera);
    timeline.paint();
  });
  /** @param {string} hash */
  const follow = (hash) => player.run(() => followLink(hash, player, camera));
  addEventListener("hashchange", ({ newURL }) => follow(new URL(newURL).hash));
  if (location.hash) follow(location.hash);
  else player.playing = !matchMedia("(prefers-reduced-motion)").matches;
}

/**
 * Moves the battle on, calls `paint` whenever something has changed, and keeps the address up to date while paused.
 * @type {(player: Player, camera: Camera, paint: () => void) => void}
 */
function keepPainted(player, camera, paint) {
  let [requested, before, linking] = [false, 0, 0];
  /** @param {number} now */
  const frame = (now) => {
    requested = false;
    // A hidden tab gets no frames, and should not leap ahead when it is shown again.
    player.advance(before && Math.min((now - before) / 1000, 0.1));
    before = player.playing ? now : 0;
    paint();
    document.body.ariaBusy = `${player.pending + player.clips.pending > 0}`;
    if (player.playing) request();
    // Browsers limit how often the address may change.
    clearTimeout(linking);
    if (!player.playing && player.pending === 0) linking = window.setTimeout(link, 200);
  };
  const link = () => history.replaceState(null, "", linkTo(player, camera));
  const request = () => {
    if (!requested) requestAnimationFrame(frame);
    requested = true;
  };
  player.onchange = () => {
    document.body.ariaBusy = "true";
    clearTimeout(linking);
    request();
  };
  new ResizeObserver(request).observe(camera.canvas);
  request();
}

/** @param {unknown} error */
function fail(error) {
  const failure = find("failure", HTMLElement);
  say(failure, `This replay cannot be shown: ${causeOf(error)}`);
  failure.hidden = false;
  find("loading", HTMLElement).hidden = true;
  document.body.ariaBusy = "false";
}

addEventListener("error", (event) => fail(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => fail(event.reason));
start().catch(fail);
