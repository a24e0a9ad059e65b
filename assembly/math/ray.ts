import { atLeast, atMost, both, Mask, notAbove, Wide, wide, ZERO } from "./wide";

/** Stands in for 1 / 0 along an axis that the ray does not move on. Infinity would give 0 × ∞ on a box's edge. */
const NEVER: f32 = 1e20;

/** How far along the ray each of the last four boxes begins and ends. @registers */
export namespace crossing {
  export let entry: Wide;
  export let exit: Wide;
}

/** A ray, or with `halfWidth` and `halfHeight`, the path of a box. Whoever finds a hit shortens `reach`. */
@unmanaged
export class Ray {
  x: f32;
  y: f32;
  directionX: f32;
  directionY: f32;
  reach: f32;
  halfWidth: f32;
  halfHeight: f32;
  inverseX: f32;
  inverseY: f32;

  /** The direction has length 1. */
  aim(x: f32, y: f32, directionX: f32, directionY: f32, reach: f32): void {
    this.x = x;
    this.y = y;
    this.directionX = directionX;
    this.directionY = directionY;
    this.reach = reach;
    this.halfWidth = 0;
    this.halfHeight = 0;
    this.inverseX = abs(directionX) * NEVER > 1 ? 1 / directionX : NEVER;
    this.inverseY = abs(directionY) * NEVER > 1 ? 1 / directionY : NEVER;
  }

  /** The slab test, on four boxes. Sets `crossing`. */
  @inline crosses(minX: Wide, minY: Wide, maxX: Wide, maxY: Wide): Mask {
    const left = (minX - wide(this.x + this.halfWidth)) * wide(this.inverseX);
    const right = (maxX - wide(this.x - this.halfWidth)) * wide(this.inverseX);
    const top = (minY - wide(this.y + this.halfHeight)) * wide(this.inverseY);
    const bottom = (maxY - wide(this.y - this.halfHeight)) * wide(this.inverseY);
    crossing.entry = atLeast(atLeast(atMost(left, right), atMost(top, bottom)), ZERO);
    crossing.exit = atMost(atMost(atLeast(left, right), atLeast(top, bottom)), wide(this.reach));
    return both(notAbove(crossing.entry, crossing.exit), notAbove(minX, maxX));
  }
}
