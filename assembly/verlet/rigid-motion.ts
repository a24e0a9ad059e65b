/** A rigid body's motions, loads and inverse mass, as spatial vectors. */

import { rowOf } from "../math/rows";
import { angularOf, SPATIAL_LANES, SpatialVector, xOf, yOf } from "../math/spatial-vector";
import { cross } from "../math/vector";
import { both, Wide, wide } from "../math/wide";
import { InverseMass, Velocity } from "../state/bodies";
import { world } from "../state/world";

/** @inline */
export function spatialVector(x: f32, y: f32, angular: f32): Wide {
  assertLayout<SpatialVector>("x", "y", "angular");
  return f32x4(x, y, angular, 0);
}

/** @inline */
export function spatialInverseMass(body: i32): Wide {
  assertLayout<InverseMass>("x", "y", "spin");
  return both(SPATIAL_LANES, rowOf(world.bodies.inverseMass[body]));
}

/** @inline */
export function spatialVelocity(body: i32): Wide {
  assertLayout<Velocity>("x", "y", "spin");
  return both(SPATIAL_LANES, rowOf(world.bodies.velocity[body]));
}

/** The same rigid motion, at an offset r: v + ω × r. */
export function motionAtOffset(motion: Wide, x: f32, y: f32): Wide {
  return motion + spatialVector(-y, x, 0) * wide(angularOf(motion));
}

/** The same force, with its torque about an offset r: τ − r × F. */
export function loadAboutOffset(load: Wide, x: f32, y: f32): Wide {
  return load - spatialVector(0, 0, cross(x, y, xOf(load), yOf(load)));
}
