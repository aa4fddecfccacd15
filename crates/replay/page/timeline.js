// The graph of energy over the round, which is also the slider for seeking.

import { MEETING, botColour } from "./colours.js";
import { FONT, find, isPlainPress, wiped } from "./dom.js";
import { incidentsOf, isMeeting } from "./incidents.js";

/**
 * @import { Player } from "./player.js"
 * @import { Round } from "./round.js"
 */

const TOP = 8;
/** The strip under the graph, which shows the hits. */
const FOOT = 14;
/** The width from which the graph has room to explain itself. */
const WIDE = 700;
const EXPLANATION = "energy, with a notch below for each hit taken, and a white one where bullets meet";
const MEETING_NOTCH = 4;

export class Timeline {
  #canvas = find("energy", HTMLCanvasElement);
  #slider = find("timeline", HTMLElement);
  #player;
  /** @type {{ round: Round, size: string } | undefined} */
  #painted;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    /** @param {PointerEvent} event */
    const seek = ({ clientX }) => {
      const { left, width } = this.#slider.getBoundingClientRect();
      player.run(() => player.seek(((clientX - left) / width) * player.round.last));
    };
    this.#slider.addEventListener("pointerdown", (event) => {
      if (!isPlainPress(event)) return;
      this.#slider.setPointerCapture(event.pointerId);
      seek(event);
    });
    this.#slider.addEventListener("pointermove", (event) => {
      if (this.#slider.hasPointerCapture(event.pointerId)) seek(event);
    });
  }

  paint() {
    const { round, tick, time } = this.#player;
    const size = `${this.#canvas.clientWidth} ${this.#canvas.clientHeight} ${devicePixelRatio}`;
    if (this.#painted?.round !== round || this.#painted.size !== size) this.#paintGraph();
    this.#painted = { round, size };
    this.#slider.style.setProperty("--played", `${100 * Math.min(time / Math.max(round.last, 1), 1)}%`);
    Object.assign(this.#slider, { ariaValueNow: `${tick}`, ariaValueMax: `${round.last}` });
  }

  #paintGraph() {
    const { round } = this.#player;
    const pen = wiped(this.#canvas);
    const [width, floor] = [this.#canvas.clientWidth, this.#canvas.clientHeight - FOOT];
    /** @param {number} tick */
    const across = (tick) => (width * tick) / Math.max(round.last, 1);
    /** @param {number} energy */
    const up = (energy) => floor - ((floor - TOP) * energy) / round.peak;
    pen.fillStyle = "#222d45";
    for (const energy of [0, 50, 100]) pen.fillRect(0, Math.round(up(energy)), width, 1);
    Object.assign(pen, { fillStyle: "#8b98b4", font: `11px ${FONT}` });
    pen.fillText(width > WIDE ? EXPLANATION : "energy", 6, floor - MEETING_NOTCH - 3);

    const stride = Math.max(Math.floor(round.last / width), 1);
    round.deaths.forEach((death, bot) => {
      const end = Math.min(death, round.last);
      pen.beginPath();
      for (let tick = 0; tick < end; tick += stride) pen.lineTo(across(tick), up(round.energy(bot, tick)));
      pen.lineTo(across(end), up(round.energy(bot, end)));
      Object.assign(pen, {
        strokeStyle: botColour(bot),
        fillStyle: botColour(bot),
        lineWidth: 1.75,
        lineJoin: "round",
      });
      pen.stroke();
      pen.lineTo(across(end), floor);
      pen.lineTo(0, floor);
      pen.globalAlpha = 0.16 / round.deaths.length;
      pen.fill();
      pen.globalAlpha = 1;
    });
    for (const { fate, last, power } of round.hits) {
      pen.fillStyle = botColour(fate);
      pen.fillRect(across(last) - 1, floor + 3, 2, 3 + 2 * power);
    }
    pen.fillStyle = MEETING;
    for (const { last } of incidentsOf(round).filter(isMeeting)) {
      pen.fillRect(across(last) - 1, floor - MEETING_NOTCH, 2, MEETING_NOTCH);
    }
  }
}
