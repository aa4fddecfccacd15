// Which part of the field is in view.

import { clamp } from "./dom.js";

/** @import { Point } from "./marks.js" */

const MARGIN = 8;
export const MAX_ZOOM = 12;

export class Camera {
  zoom = 1;
  /** Whether it keeps the selected bot in the middle. */
  following = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {[number, number]} field
   */
  constructor(canvas, [width, height]) {
    this.canvas = canvas;
    this.width = width;
    this.height = height;
    this.centre = { x: width / 2, y: height / 2 };
  }

  /** The screen's pixels in one of the field's. */
  get scale() {
    const { clientWidth, clientHeight } = this.canvas;
    const whole = Math.min((clientWidth - 2 * MARGIN) / this.width, (clientHeight - 2 * MARGIN) / this.height);
    return this.zoom * Math.max(whole, 0.01);
  }

  /**
   * Looks as nearly at `point` as the walls allow.
   * @param {Point} point
   */
  lookAt({ x, y }) {
    /** @type {(at: number, side: number, view: number) => number} */
    const within = (at, side, view) => {
      const reach = Math.min((view / 2 - MARGIN) / this.scale, side / 2);
      return clamp(at, reach, side - reach);
    };
    const { clientWidth, clientHeight } = this.canvas;
    this.centre = { x: within(x, this.width, clientWidth), y: within(y, this.height, clientHeight) };
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed] The point of the field that stays where it is on the screen.
   */
  magnify(factor, fixed = this.centre) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, 1, MAX_ZOOM);
    const [{ x, y }, kept] = [this.centre, before / this.zoom];
    this.lookAt({ x: fixed.x + (x - fixed.x) * kept, y: fixed.y + (y - fixed.y) * kept });
  }

  /**
   * Drags the field along.
   * @param {Point} by In the screen's pixels.
   */
  pan(by) {
    this.following = false;
    this.lookAt({ x: this.centre.x - by.x / this.scale, y: this.centre.y + by.y / this.scale });
  }

  /**
   * Brings `point` into view. It stops following only if it has to.
   * @param {Point} point
   * @param {Point} followed Where the selected bot is.
   */
  reveal(point, followed) {
    if (this.following) {
      this.lookAt(followed);
      const [across, up] = [point.x - this.centre.x, point.y - this.centre.y].map((gap) => Math.abs(gap) * this.scale);
      this.following = across < this.canvas.clientWidth / 2 && up < this.canvas.clientHeight / 2;
    }
    if (!this.following) this.lookAt(point);
  }

  toggleFollowing() {
    this.following = !this.following;
    this.zoom = this.following ? Math.max(this.zoom, 2.5) : 1;
  }

  /**
   * The point of the field under a point of the window.
   * @param {Point} point
   */
  under({ x, y }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return {
      x: this.centre.x + (x - left - width / 2) / this.scale,
      y: this.centre.y - (y - top - height / 2) / this.scale,
    };
  }

  /**
   * Makes `pen` draw in the field's coordinates, with y up.
   * @param {CanvasRenderingContext2D} pen
   */
  aim(pen) {
    pen.translate(this.canvas.clientWidth / 2, this.canvas.clientHeight / 2);
    pen.scale(this.scale, -this.scale);
    pen.translate(-this.centre.x, -this.centre.y);
  }
}
