import type { Vec2 } from "../types/common.js";

export const ORIGIN: Vec2 = Object.freeze({ x: 0, y: 0 });

/** Not `Math.hypot`, whose last bits differ between engines. */
export function distanceBetween(a: Vec2, b: Vec2): number {
  return Math.sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}
