/** Rays and moving hulls against one hull. */

import { Ray } from "../math/ray";
import { clamp, cross, dot, larger } from "../math/vector";
import { Edge, Hull } from "./hull";
import { Separation, separate } from "./separation";

/** Newton's method needs two or three rounds for polygons. The rest are for round shapes that nearly graze. */
const MOST_ROUNDS = 32;
/** A ray at a smaller angle than this to a face runs along it. */
const PARALLEL: f32 = 1e-6;

@unmanaged
export class Impact {
  distance: f32;
  /** Out of the surface that was hit. */
  normalX: f32;
  normalY: f32;
  x: f32;
  y: f32;
  /** Whether the cast began inside. The distance is then 0, and the normal is against the cast. */
  inside: i32;

  set(distance: f32, normalX: f32, normalY: f32, x: f32, y: f32): void {
    this.distance = distance;
    this.normalX = normalX;
    this.normalY = normalY;
    this.x = x;
    this.y = y;
    this.inside = 0;
  }

  setOnRay(ray: Ray, distance: f32, normalX: f32, normalY: f32): void {
    this.set(distance, normalX, normalY, ray.x + ray.directionX * distance, ray.y + ray.directionY * distance);
  }

  setInside(ray: Ray): void {
    this.setOnRay(ray, 0, -ray.directionX, -ray.directionY);
    this.inside = 1;
  }
}

const separation = new Separation();

/** Hits only within `reach`, which may be shorter than the ray's. */
export function rayHitsCircle(ray: Ray, x: f32, y: f32, radius: f32, reach: f32, slack: f32, out: Impact): bool {
  const along = dot(ray.directionX, ray.directionY, x - ray.x, y - ray.y);
  const aside = cross(ray.directionX, ray.directionY, x - ray.x, y - ray.y);
  const halfChordSquared = radius * radius - aside * aside;
  if (halfChordSquared < 0) return false;
  const halfChord = sqrt<f32>(halfChordSquared);
  const distance = along - halfChord;
  if (along + halfChord <= slack || distance > reach) return false;
  if (distance < -slack) {
    out.setInside(ray);
  } else {
    const normalX = (ray.directionY * aside - ray.directionX * halfChord) / radius;
    const normalY = (-ray.directionX * aside - ray.directionY * halfChord) / radius;
    out.setOnRay(ray, larger(0, distance), normalX, normalY);
  }
  return true;
}

function rayHitsCorners(ray: Ray, hull: Hull, slack: f32, out: Impact): bool {
  let hit = false;
  for (let i = 0; i < hull.count; i++) {
    const corner = hull.edge(i);
    if (rayHitsCircle(ray, corner.x, corner.y, hull.radius, hit ? out.distance : ray.reach, slack, out)) hit = true;
    if (hit && out.inside) break;
  }
  return hit;
}

/** Whether a point that is behind every swollen face is in the hull itself, and not by one of its round corners. */
function clearOfCorners(hull: Hull, x: f32, y: f32): bool {
  let outside = false;
  for (let i = 0; i < hull.count; i++) {
    const edge = hull.edge(i);
    if (edge.heightOf(x, y) <= 0) continue;
    const along = edge.positionOf(x, y);
    if (along >= 0 && along <= edge.length) return true;
    outside = true;
  }
  return !outside;
}

/** @inline */
function closingOn(edge: Edge, ray: Ray): f32 {
  return -dot(edge.normalX, edge.normalY, ray.directionX, ray.directionY);
}

/** A segment's ends have no width, so a ray that meets one takes the normal of the side that it came from. */
function sideOf(hull: Hull, face: i32, ray: Ray): Edge {
  if (hull.radius > 0 || hull.edge(face).length > 0) return hull.edge(face);
  const closing = closingOn(hull.edge(hull.after(face)), ray);
  return hull.edge(abs(closing) <= PARALLEL ? face : (face + (closing > 0 ? 1 : 3)) & 3);
}

/**
 * Clips the ray to each face in turn. A ray that starts on the surface hits only if it heads inward. Within `slack` of
 * the surface counts as on it, so that no ray slips between two pieces, or through a segment, by rounding.
 */
export function rayHitsHull(ray: Ray, hull: Hull, slack: f32, out: Impact): bool {
  if (hull.count === 1) return rayHitsCorners(ray, hull, slack, out);
  let entry: f32 = -Infinity;
  let exit: f32 = Infinity;
  let face = 0;
  let leaving = false;
  for (let i = 0; i < hull.count; i++) {
    const height = hull.edge(i).heightOf(ray.x, ray.y) - hull.radius;
    const closing = closingOn(hull.edge(i), ray);
    const distance = (height - slack) / closing;
    if (abs(closing) <= PARALLEL) {
      if (height > slack) return false;
    } else if (closing < 0) {
      if (distance < exit) exit = distance;
      if (height >= -slack) leaving = true;
    } else if (distance > entry) {
      entry = distance;
      face = i;
    }
  }
  if (entry > exit || exit <= 0 || (leaving && entry <= 0)) return false;

  const height = hull.edge(face).heightOf(ray.x, ray.y) - hull.radius;
  const distance = clamp(height / closingOn(hull.edge(face), ray), 0, exit);
  if (distance > ray.reach) return false;
  const side = sideOf(hull, face, ray);
  if (height < -slack) out.setInside(ray);
  else out.setOnRay(ray, abs(distance), side.normalX, side.normalY);
  return hull.radius === 0 || clearOfCorners(hull, out.x, out.y) || rayHitsCorners(ray, hull, slack, out);
}

/**
 * Slides `mover` along a unit direction until it is `gap` from `target`. The distance between convex shapes is a convex
 * function of the travel, so Newton's method never overshoots. A mover that starts nearer than the gap hits at once if
 * it is going deeper, and otherwise leaves. One that only brushes past, by less than `tolerance`, misses.
 * The mover is left somewhere along its path.
 */
export function hullHitsHull(
  target: Hull,
  mover: Hull,
  x: f32,
  y: f32,
  reach: f32,
  gap: f32,
  tolerance: f32,
  out: Impact,
): bool {
  let travelled: f32 = 0;
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const room = separate(target, mover, separation) - gap;
    const closing = -dot(separation.normalX, separation.normalY, x, y);
    if (closing <= 1e-5) return false;
    const advance: f32 = room > 0 ? room / closing : 0;
    travelled += advance;
    if (travelled > reach) return false;
    if (room <= tolerance || round === MOST_ROUNDS) {
      out.set(travelled, separation.normalX, separation.normalY, separation.x, separation.y);
      const beyond = advance + tolerance * 4;
      mover.move(x * beyond, y * beyond);
      separate(target, mover, separation);
      const wentThrough = dot(separation.normalX, separation.normalY, out.normalX, out.normalY) < -0.9;
      return wentThrough || dot(separation.normalX, separation.normalY, x, y) < -1e-5;
    }
    mover.move(x * advance, y * advance);
  }
  return false;
}
