import type { Shape } from "./bodies.js";
import type { Bounds, Vec2 } from "./common.js";

/** A shape, with its origin at `x`, `y`. */
export interface Placed {
  shape: Shape;
  x: number;
  y: number;
  /** Default 0. */
  angle?: number;
}

/** Where a moving shape first touches another. */
export interface SweepHit {
  /** The share of the motion that was free, from 0 to 1. */
  time: number;
  /** Points out of the shape that was hit. */
  normal: Vec2;
  point: Vec2;
}

/** Where a ray first meets a shape. */
export interface RayHit {
  distance: number;
  point: Vec2;
  /** Points out of the shape, or against a ray that starts inside. */
  normal: Vec2;
  inside: boolean;
}

/**
 * Boxes by id, a whole number from 0 to 2³² − 1. Boxes that touch count as meeting. Each id, and each pair, is reported
 * once, in an array that is yours to keep. Like a world, an index is freed by `dispose` or when it is collected.
 */
export interface SpatialIndex {
  /** Inserts or moves. */
  set(id: number, bounds: Bounds): void;
  /** Does nothing for an id that it does not hold. */
  delete(id: number): void;
  clear(): void;
  /** The ids whose boxes meet this one, in rising order. */
  query(bounds: Bounds): Uint32Array;
  /** Two ids for each pair of boxes that meet, the lower one first. */
  pairs(): Uint32Array;
  /** Twice does nothing. Any other call afterwards throws "destroyed". */
  dispose(): void;
}
