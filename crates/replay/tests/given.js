// What `tests/it/page.rs` hands to a script: a page, and what it should show.

import { readFileSync } from "node:fs";

/**
 * @typedef {Record<"x" | "y" | "velocity" | "body" | "gun" | "radar" | "energy" | "heat" | "score", number>} Gauges
 * @typedef {{ tanks: (Gauges & { alive: boolean })[], flying: { x: number, y: number }[], victims: number[],
 *   bullets: { owner: number, id: number, power: number, hit: boolean, met: boolean }[] }} Frame
 */

export const path = process.argv[2];
export const html = readFileSync(path, "utf8");
export const truth = JSON.parse(readFileSync(process.argv[3], "utf8"));

/** @param {string} id */
export const data = (id) => JSON.parse(html.split(`id="${id}">`)[1].split("</script>")[0]);
