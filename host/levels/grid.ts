/** The size and the cells of a grid, as both formats give them. */

import { integer, list } from "../input/check.js";
import { PhysicsError } from "../input/error.js";
import { badFile } from "./errors.js";

/** The most tiles along a side of a tilemap. */
export const MAX_SIDE = 8192;

export function cellCount(width: number, height: number): number {
  if (width * height <= MAX_SIDE * MAX_SIDE) return width * height;
  throw new PhysicsError("limit", `${width} by ${height} tiles is more than the most, ${MAX_SIDE} by ${MAX_SIDE}`);
}

export const side = (value: unknown, name: string): number => integer(value, name, 0, 2 ** 31 - 1);

export function cellsFromList(value: unknown, name: string, count: number): Uint32Array {
  const ids = list(value, name);
  if (ids.length !== count) throw badFile(`${name} holds ${ids.length} tiles, but its stated size is ${count}`);
  const cells = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    // Some exporters write ids as signed numbers, which a horizontal flip makes negative.
    cells[i] = typeof id === "number" && id >>> 0 === id ? id : integer(id, `${name}[${i}]`, -(2 ** 31), 2 ** 32 - 1);
  }
  return cells;
}
