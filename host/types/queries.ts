import type { Body, Collider } from "./bodies.js";
import type { Layer, Vec2 } from "./common.js";

export interface QueryFilter {
  /** The layers to report, whatever their own masks say. */
  mask?: readonly Layer[];
  /** Default "solid". With "facing", a one-way collider is hit only on its solid face. */
  oneWay?: "solid" | "facing" | "ignore";
  /** Default "exclude", but "include" for `overlapping`. */
  sensors?: "exclude" | "include" | "only";
  /** Bodies to leave out. */
  exclude?: Body | readonly Body[];
  /** A body must have all of these. */
  tags?: readonly string[];
  /** Asked last, and at most once for each collider. */
  where?: (collider: Collider) => boolean;
}
/** With `ignoreStart`, a cast may leave what it starts in, though a shape may not go deeper into it. */
export interface CastFilter extends QueryFilter {
  ignoreStart?: boolean;
}
/** `normal` points out of the surface that was hit. `tile` is the column and row, on a tilemap. */
export interface Hit {
  body: Body;
  collider: Collider;
  point: Vec2;
  normal: Vec2;
  distance: number;
  inside: boolean;
  tile?: Vec2;
}
