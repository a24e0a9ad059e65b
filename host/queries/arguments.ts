import { finite, LARGEST, record, vector } from "../input/check.js";
import { invalid } from "../input/error.js";
import type { Bounds, Vec2 } from "../types/common.js";

/** Longer than any way across a world. */
const LONGEST = 4 * LARGEST;

/** A copy, since a body may be passed, and a callback may move it. */
export function readPoint(value: unknown, name: string): Vec2 {
  const { x, y } = vector(value, name);
  return { x, y };
}

/** A distance that may be `Infinity`. */
export function readReach(value: unknown, name: string): number {
  if (typeof value === "number" && value >= 0) return Math.min(value, LONGEST);
  throw invalid(name, "a number from 0 to Infinity", value);
}

export function readBounds(value: unknown, name: string): Bounds {
  const { minX, minY, maxX, maxY } = record(value, name) as unknown as Bounds;
  const bounds = { minX, minY, maxX, maxY };
  const isSound = (min: unknown, max: unknown): boolean =>
    typeof min === "number" && typeof max === "number" && -LARGEST <= min && min <= max && max <= LARGEST;
  if (isSound(minX, maxX) && isSound(minY, maxY)) return bounds;
  for (const [key, side] of Object.entries(bounds)) finite(side, `${name}.${key}`);
  const axis = minX > maxX ? "X" : "Y";
  throw invalid(`${name}.max${axis}`, `at least min${axis}`, bounds[`max${axis}`]);
}
