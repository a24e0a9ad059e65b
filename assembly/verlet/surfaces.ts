/** A point against solid shapes. */
import { bestOf, Hull } from "../geometry/hull";
import { boundsAround } from "../math/bounds";
import { clamp, dot, lengthOf, smaller } from "../math/vector";
import { wide } from "../math/wide";
import { List, NONE } from "../memory/table";
import { hullOf } from "../queries/placing";
import { findTargets } from "../queries/search";
import { BodyFlag } from "../state/bodies";
import { TOUCH_DISTANCE } from "../state/constants";
import { PartFlag } from "../state/parts";
import { Hold } from "../state/soft";
import { metres, world } from "../state/world";
import { Seek, Target } from "../tiles/targets";
import { befores, knots, nudge, positions, soft } from "./current";

/** A buried point looks for a way out through this many shapes in a row. */
const MOST_SHAPES_CROSSED = 32;

@unmanaged
class Outward {
  x: f32;
  y: f32;
}

/** The normal that the last `distanceTo` gave. */
export const outward = new Outward();

/** Negative inside. The nearest place is on the edge that the point is farthest in front of. */
export function distanceTo(hull: Hull, x: f32, y: f32): f32 {
  const low = hull.group(0);
  const high = hull.group(hull.groups - 1);
  const edge = hull.edge(
    bestOf(
      dot(low.normalX, low.normalY, wide(x) - low.x, wide(y) - low.y),
      dot(high.normalX, high.normalY, wide(x) - high.x, wide(y) - high.y),
    ),
  );
  const height = edge.heightOf(x, y);
  const along = edge.positionOf(x, y);
  const past = along - clamp(along, 0, edge.length);
  const distance = lengthOf(height, past);
  outward.x = edge.normalX;
  outward.y = edge.normalY;
  if (height < 0 || past === 0 || distance === 0) return height - hull.radius;
  outward.x = (edge.normalX * height - edge.normalY * past) / distance;
  outward.y = (edge.normalY * height + edge.normalX * past) / distance;
  return distance - hull.radius;
}

/** By body: `stamp`, where the current soft body is attached to it. */
const stamps = new List<f64>();
let stamp: f64 = 0;

/** Call before `collidesWith`. */
export function noteAttachedBodies(): void {
  stamp++;
  for (let point = soft.firstHeld; point !== NONE; point = knots[point].nextHeld) {
    const body = knots[point].body;
    // A rope that is tied to a wall must still land on the floor of the same map.
    if (knots[point].hold !== Hold.Attached || world.bodies.has(body, BodyFlag.Tilemap)) continue;
    if (stamps.count <= body) stamps.extend(body + 1 - stamps.count);
    stamps[body] = stamp;
  }
}

export function collidesWith(part: i32): bool {
  const filter = world.parts.filter[part];
  if (!(filter.mask & soft.layer) || !(filter.layer & soft.mask) || filter.has(PartFlag.Sensor)) return false;
  return filter.body >= stamps.count || stamps[filter.body] !== stamp;
}

const targets = new List<Target>();
const ground = new Hull();

/** Looks for a static shape that holds a place, and leaves it in `ground`, as seen from there. */
function findGround(point: i32, x: f32, y: f32): bool {
  const origin = positions[point];
  const margin = metres(TOUCH_DISTANCE);
  findTargets(
    boundsAround(origin.x + x, origin.y + y, margin, margin),
    Seek.StaticSolids | Seek.MergedTiles,
    soft.mask,
    targets,
  );
  for (let i = 0; i < targets.count; i++) {
    const part = targets[i].part;
    if (!collidesWith(part) || world.parts.filter[part].has(PartFlag.OneWay)) continue;
    hullOf(part, targets[i].child, origin.x, origin.y, ground);
    ground.move(-x, -y);
    if (distanceTo(ground, 0, 0) <= 0) return true;
  }
  return false;
}

/** How far it is out of `ground` along a direction. */
function wayThrough(x: f32, y: f32): f32 {
  const depth = -distanceTo(ground, 0, 0);
  if (dot(x, y, outward.x, outward.y) > 0.9999) return depth;
  let way: f32 = Infinity;
  for (let i = 0; i < max(ground.count, 4); i++) {
    const edge = ground.edge(i);
    const leaving = dot(x, y, edge.normalX, edge.normalY);
    if (leaving > 0) way = smaller(way, (ground.radius - edge.heightOf(0, 0)) / leaving);
  }
  return way;
}

/** How far it is to open space along a direction, or infinity if that is no nearer than `best`. */
function wayOut(point: i32, x: f32, y: f32, best: f32): f32 {
  const start = befores[point];
  let way: f32 = 0;
  for (let crossed = 0; crossed < MOST_SHAPES_CROSSED && way < best; crossed++) {
    if (!findGround(point, start.x + x * way, start.y + y * way)) return way;
    way += wayThrough(x, y) + metres(TOUCH_DISTANCE);
  }
  return Infinity;
}

/**
 * Moves the start of a point's substep, which is inside a static shape, to the nearest open space, and gives it no speed for that. The nearest face
 * alone would not do: at a seam it leads into the next tile.
 */
export function digOut(point: i32, hull: Hull, nearestX: f32, nearestY: f32): void {
  let best: f32 = Infinity;
  let moveX: f32 = 0;
  let moveY: f32 = 0;
  for (let i = -1; i < hull.count; i++) {
    const x = i < 0 ? nearestX : hull.edge(i).normalX;
    const y = i < 0 ? nearestY : hull.edge(i).normalY;
    const way = wayOut(point, x, y, best);
    if (way >= best) continue;
    best = way;
    moveX = x * way;
    moveY = y * way;
  }
  nudge(befores[point], moveX, moveY);
}
