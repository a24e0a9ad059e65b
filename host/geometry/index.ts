/**
 * The kernel's own routines, with no world.
 * @module
 */

import { options, positive } from "../input/check.js";
import { BoxIndex, raycastShape, separateShapes, sweepShape } from "../internal.js";
import type { Separation } from "../types/bodies.js";
import type { Vec2 } from "../types/common.js";
import type { Placed, RayHit, SpatialIndex, SweepHit } from "../types/geometry.js";

export type * from "../types/geometry.js";

/** The shortest move of a that frees it from b. Touching is not overlapping. */
export function overlap(a: Placed, b: Placed): Vec2 | null {
  const { normal, distance } = separateShapes(a, b);
  return distance < 0 ? { x: normal.x * distance + 0, y: normal.y * distance + 0 } : null;
}

/** The closest points of two shapes. Where they overlap, the points that meet once a has moved by `overlap`. */
export function separation(a: Placed, b: Placed): Separation {
  return separateShapes(a, b);
}

/** Slides a by `motion`. `time` runs from 0 to 1, and is 0 where they overlap already. The normal points out of b. */
export function sweep(a: Placed, motion: Vec2, b: Placed): SweepHit | null {
  return sweepShape(a, motion, b);
}

/** `direction` has any length but zero. A ray that starts inside hits at distance 0. */
export function raycast(origin: Vec2, direction: Vec2, maxDistance: number, b: Placed): RayHit | null {
  return raycastShape(origin, direction, maxDistance, b);
}

/** For many moving items of like size. It picks its own cells; `cellSize` is the smallest that it may pick. */
export const SpatialHash: new (options?: { cellSize?: number }) => SpatialIndex = class SpatialHash extends BoxIndex {
  constructor(given: { cellSize?: number } = {}) {
    const { cellSize } = options(given, "a spatial hash's options", ["cellSize"]);
    super(cellSize === undefined ? 0 : positive(cellSize, "cellSize"));
  }
};

/** For items of any size that mostly stay put. It needs no outer bounds. */
export const Quadtree: new () => SpatialIndex = class Quadtree extends BoxIndex {
  constructor() {
    super(-1);
  }
};
