import { transpose, transposed } from "./rows";
import { larger } from "./vector";
import { atLeast, atMost, both, equal, laneBits, Mask, notAbove, Wide, wide } from "./wide";

/** An axis-aligned bounding box (AABB) in one vector: minX, minY, maxX, maxY. */
export type Bounds = v128;

/** The same, by name, for a gather. */
@unmanaged
export class BoundsRecord {
  minX: f32;
  minY: f32;
  maxX: f32;
  maxY: f32;
}

/** Overlaps nothing, and is the identity of `union`. */
export const NO_BOUNDS: Bounds = f32x4(Infinity, Infinity, -Infinity, -Infinity);
export const EVERYWHERE: Bounds = f32x4(-Infinity, -Infinity, Infinity, Infinity);
const OUTWARD: Wide = f32x4(-1, -1, 1, 1);

/** @inline */
export function minX(bounds: Bounds): f32 {
  assertLayout<BoundsRecord>("minX", "minY", "maxX", "maxY");
  return f32x4.extract_lane(bounds, 0);
}

/** @inline */
export function minY(bounds: Bounds): f32 {
  return f32x4.extract_lane(bounds, 1);
}

/** @inline */
export function maxX(bounds: Bounds): f32 {
  return f32x4.extract_lane(bounds, 2);
}

/** @inline */
export function maxY(bounds: Bounds): f32 {
  return f32x4.extract_lane(bounds, 3);
}

/** @inline */
export function boundsAround(x: f32, y: f32, halfWidth: f32, halfHeight: f32): Bounds {
  return f32x4(x, y, x, y) + f32x4(halfWidth, halfHeight, halfWidth, halfHeight) * OUTWARD;
}

/** @inline */
export function union(a: Bounds, b: Bounds): Bounds {
  return v128.shuffle<f64>(atMost(a, b), atLeast(a, b), 0, 3);
}

/** Of four boxes, one per lane. @inline */
export function unionOfFour(left: Wide, top: Wide, right: Wide, bottom: Wide): Bounds {
  transpose(left, top, right, bottom);
  return union(union(transposed.vector0, transposed.vector1), union(transposed.vector2, transposed.vector3));
}

/** @inline */
export function widened(bounds: Bounds, margin: f32): Bounds {
  return v128.shuffle<f64>(bounds - wide(margin), bounds + wide(margin), 0, 3);
}

/** @inline */
export function shifted(bounds: Bounds, x: f32, y: f32): Bounds {
  return bounds + f32x4(x, y, x, y);
}

/** All that the box passes over as it moves by (x, y). @inline */
export function swept(bounds: Bounds, x: f32, y: f32): Bounds {
  return union(bounds, shifted(bounds, x, y));
}

/** @inline */
export function contains(outer: Bounds, inner: Bounds): bool {
  return laneBits(equal(union(outer, inner), outer)) === 15;
}

/** Touching counts. @inline */
export function overlaps(a: Bounds, b: Bounds): bool {
  return laneBits(notAbove(v128.shuffle<f64>(a, b, 0, 2), v128.shuffle<f64>(b, a, 1, 3))) === 15;
}

/** @inline */
export function longerSide(bounds: Bounds): f32 {
  return larger(maxX(bounds) - minX(bounds), maxY(bounds) - minY(bounds));
}

/** One box, with each side in every lane, to test against four others at once. @registers */
export namespace probe {
  export let minX: Wide;
  export let minY: Wide;
  export let maxX: Wide;
  export let maxY: Wide;
}

/** @inline */
export function setProbe(bounds: Bounds): void {
  probe.minX = v128.shuffle<f32>(bounds, bounds, 0, 0, 0, 0);
  probe.minY = v128.shuffle<f32>(bounds, bounds, 1, 1, 1, 1);
  probe.maxX = v128.shuffle<f32>(bounds, bounds, 2, 2, 2, 2);
  probe.maxY = v128.shuffle<f32>(bounds, bounds, 3, 3, 3, 3);
}

/** @inline */
export function probeOverlaps(left: Wide, top: Wide, right: Wide, bottom: Wide): Mask {
  const across = both(notAbove(left, probe.maxX), notAbove(probe.minX, right));
  return both(across, both(notAbove(top, probe.maxY), notAbove(probe.minY, bottom)));
}
