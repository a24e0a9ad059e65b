/** The shape that the host hands over. The kernel only reads it. */

import { Point } from "../math/vector";
import { List } from "../memory/table";

export enum ShapeType {
  /** Circles, capsules and rounded boxes too. */
  Box,
  Polygon,
  Polyline,
  Loop,
}

@unmanaged
export class ShapeInput {
  type: ShapeType;
  halfWidth: f32;
  halfHeight: f32;
  radius: f32;
  x: f32;
  y: f32;
  angle: f64;
  vertices: List<Point> = new List<Point>();
}

const input = new ShapeInput();

/** The host writes a shape here, and its vertices through `reserveVertices`, before a call that takes one. */
export function shapeInputAddress(): usize {
  return changetype<usize>(input);
}

export function reserveVertices(count: i32): usize {
  input.vertices.reset(count);
  return changetype<usize>(input.vertices.items);
}

export function inputShape(): ShapeInput {
  return input;
}
