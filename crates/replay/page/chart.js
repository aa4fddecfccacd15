// Bars and lines on axes, as SVG.

/**
 * @typedef {{ x: number, y: number, tip: string, base?: number }} Datum A bar stands on its `base`.
 * @typedef {{ from: number, to: number, ticks: number[], title: string }} Axis
 */

const CHART_WIDTH = 380;
/** The room for the axes' labels. */
const INSET = { left: 34, right: 8, top: 8, bottom: 28 };

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * Round numbers from 0 to at least `most`, in about that many steps, none of them less than `least`.
 * @type {(most: number, steps: number, least: number) => number[]}
 */
export function roundTicks(most, steps, least) {
  const rough = Math.max(most / steps, least);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * ([1, 2, 5].find((digit) => digit * decade >= rough) ?? 10);
  return Array.from({ length: Math.max(Math.ceil(most / step), 1) + 1 }, (_, place) => place * step);
}

export class Chart {
  #across;
  #up;

  /**
   * @param {string} label What it shows, for those who cannot see it.
   * @param {number} height
   * @param {Axis} axis The one along the bottom.
   * @param {number[]} levels The ticks of the other, from 0 to its top.
   * @param {string} unit
   */
  constructor(label, height, { from, to, ticks, title }, levels, unit = "") {
    const [right, floor] = [CHART_WIDTH - INSET.right, height - INSET.bottom];
    this.#across = (/** @type {number} */ x) => INSET.left + ((right - INSET.left) * (x - from)) / (to - from);
    this.#up = (/** @type {number} */ y) => floor - ((floor - INSET.top) * y) / Math.max(...levels);
    this.svg = shape("svg", {
      class: "chart",
      viewBox: `0 0 ${CHART_WIDTH} ${height}`,
      role: "img",
      "aria-label": label,
    });
    for (const level of levels) {
      const y = this.#up(level);
      this.svg.append(shape("line", { x1: INSET.left, x2: right, y1: y, y2: y }));
      this.#write(`${level}${unit}`, INSET.left - 5, y + 3, "end");
    }
    for (const tick of ticks) this.#write(`${tick}`, this.#across(tick), floor + 13, "middle");
    this.#write(title, (INSET.left + right) / 2, height - 3, "middle");
  }

  /**
   * Adds a bar for each datum, and returns their group.
   * @param {Datum[]} data
   * @param {number} breadth In the units of the bottom axis.
   */
  bars(data, breadth) {
    const width = this.#across(breadth) - this.#across(0) - 1;
    const bars = data.map(({ x, y, tip, base = 0 }) => {
      const box = { x: this.#across(x) - width / 2, y: this.#up(base + y), width, height: this.#up(0) - this.#up(y) };
      return shape("rect", box, shape("title", {}, tip));
    });
    return this.svg.appendChild(shape("g", {}, ...bars));
  }

  /**
   * Adds a line through the data, and returns its group.
   * @param {Datum[]} data
   */
  line(data) {
    const places = data.map(({ x, y }) => ({ cx: this.#across(x), cy: this.#up(y) }));
    const points = places.map(({ cx, cy }) => `${cx},${cy}`).join(" ");
    const r = data.length > 50 ? 1 : 2.5;
    const dots = places.map((place, at) => shape("circle", { ...place, r }, shape("title", {}, data[at].tip)));
    return this.svg.appendChild(shape("g", {}, shape("polyline", { points }), ...dots));
  }

  /** @type {(text: string, x: number, y: number, anchor: string) => void} */
  #write(text, x, y, anchor) {
    this.svg.append(shape("text", { x, y, "text-anchor": anchor }, text));
  }
}
