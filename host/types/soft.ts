import type { Body } from "./bodies.js";
import type { Data, Handle, Layer, Vec2 } from "./common.js";

export interface SoftOptions {
  /** Of the whole thing. Default 1. */
  mass?: number;
  /** From 0 to 1. The look does not depend on `iterations` or the step rate. */
  stiffness?: number;
  /** Substeps, of one pass over the links each. */
  iterations?: number;
  /** Per second. */
  damping?: number;
  /** A link tears past this multiple of its rest length. */
  tearAt?: number;
  /** Each point's radius against tiles and colliders. It does not collide with a body that it is attached to. */
  radius?: number;
  friction?: number;
  layer?: Layer;
  mask?: readonly Layer[];
  data?: Data;
}
/** A plain point is pinned there, unless `free`. A body is attached at its origin, a local `anchor` or a world `point`, as in a `Hit`. */
export type RopeEnd = (Vec2 & { free?: boolean }) | Body | { body: Body; anchor?: Vec2; point?: Vec2 };
export interface RopeOptions extends SoftOptions {
  from: RopeEnd;
  to: RopeEnd;
  segments: number;
  length?: number;
}
/** Points go row by row from the top left. Default: the top row is pinned. */
export interface ClothOptions extends SoftOptions {
  x: number;
  y: number;
  columns: number;
  rows: number;
  spacing: number;
  pin?: "top" | "corners" | "none";
}
/** With `pressure`, the points are a closed outline that keeps its area. */
export interface SoftBodyOptions extends SoftOptions {
  points: readonly (Vec2 & { mass?: number; pinned?: boolean })[];
  links: readonly { a: number; b: number; length?: number; stiffness?: number }[];
  pressure?: number;
}

export interface SoftBody extends Handle {
  /** The call that made it. */
  readonly kind: "rope" | "cloth" | "softBody";
  /** It reads back as its name, where it has one. */
  readonly layer: Layer;
  /** Whether it has come to rest, and costs next to nothing until something disturbs it. */
  readonly sleeping: boolean;
  readonly pointCount: number;
  /** x, y pairs. */
  readonly points: Float32Array;
  readonly renderPoints: Float32Array;
  /** Pairs of point numbers, for the links that are whole. */
  readonly links: Uint32Array;
  wind: Vec2;
  turbulence: number;
  /** Pins a point, or moves a pinned one. */
  pin(point: number, at?: Vec2): void;
  /** Each pulls on the other. */
  attach(point: number, body: Body, anchor?: Vec2): void;
  release(point: number): void;
  applyForce(point: number, force: Vec2): void;
  /** Cuts the links that cross this segment and returns how many. */
  cut(from: Vec2, to: Vec2): number;
}
