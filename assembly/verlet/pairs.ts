/** Points as x, y pairs, two to a vector. They are stored that way, so nothing has to be transposed. */

import { Bounds } from "../math/bounds";
import { Point } from "../math/vector";
import { above, atMost, magnitude, ONE, root, Wide, where, wide } from "../math/wide";

/** Moves under this are dropped, before they decay into the denormal numbers that are slow to work with. */
export const LEAST_MOVE: f32 = 1e-18;

/** A point in the first two lanes. @inline */
export function pairOf(point: Point): Wide {
  assertLayout<Point>("x", "y");
  if (offsetof<Point>() !== 8) ERROR("Two points must make one vector");
  return v128.load64_zero(changetype<usize>(point));
}

/** @inline */
export function setPair(point: Point, pair: Wide): void {
  v128.store64_lane(changetype<usize>(point), pair, 0);
}

/** A point in both halves, which is also its bounding box. @inline */
export function boundsOfPoint(point: Point): Bounds {
  return v128.load64_splat(changetype<usize>(point));
}

/** @inline */
export function addTo(point: Point, x: f32, y: f32): void {
  point.x += x;
  point.y += y;
}

/** y, x for each x, y. @inline */
export function swappedPairs(pairs: Wide): Wide {
  return v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2);
}

/** −y, x for each x, y. @inline */
export function perpendicularPairs(pairs: Wide): Wide {
  return swappedPairs(pairs) * f32x4(-1, 1, -1, 1);
}

/** The squared length of each pair, in both of its lanes. @inline */
export function squaredLengths(pairs: Wide): Wide {
  return pairs * pairs + swappedPairs(pairs * pairs);
}

/** @inline */
export function clampLengths(pairs: Wide, maxLength: Wide): Wide {
  return where(above(magnitude(pairs), wide(LEAST_MOVE)), pairs * atMost(ONE, maxLength / root(squaredLengths(pairs))));
}

/** The first two lanes, each twice, to scale two pairs. @inline */
export function lowTwice(value: Wide): Wide {
  return v128.shuffle<f32>(value, value, 0, 0, 1, 1);
}

/** @inline */
export function highTwice(value: Wide): Wide {
  return v128.shuffle<f32>(value, value, 2, 2, 3, 3);
}
