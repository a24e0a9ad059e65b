/** Frees a point that is buried in static shapes. The nearest face alone would not do: at a seam it leads into the next tile. */

import { hullOf } from "../broad-phase/placing";
import { findTargets } from "../broad-phase/search";
import { Hull } from "../geometry/hull";
import { boundsAround } from "../math/bounds";
import { dot, Point, smaller } from "../math/vector";
import { List } from "../memory/table";
import { TOUCH_DISTANCE } from "../state/constants";
import { PartFlag } from "../state/parts";
import { metres, world } from "../state/world";
import { SearchFlag, Target } from "../tiles/targets";
import { SoftCollisionFilter } from "./collision-filter";
import { addTo } from "./pairs";
import { signedDistance } from "./signed-distance";
import { SoftView } from "./view";

/** A buried point looks for a way out through this many shapes in a row. */
const MOST_SHAPES_CROSSED = 32;

const targets = new List<Target>();
const enclosing = new Hull();
const normal = new Point();

/** Looks for a static shape that contains `origin` + (x, y), and gives its hull with that place as the origin. */
function findEnclosingHull(
  soft: SoftView,
  filter: SoftCollisionFilter,
  origin: Point,
  x: f32,
  y: f32,
  out: Hull,
): bool {
  const margin = metres(TOUCH_DISTANCE);
  const bounds = boundsAround(origin.x + x, origin.y + y, margin, margin);
  findTargets(bounds, SearchFlag.StaticSolids | SearchFlag.MergedTiles, soft.state.mask, targets, soft.state.layer);
  for (let i = 0; i < targets.count; i++) {
    const part = targets[i].part;
    if (!filter.accepts(part) || world.parts.filter[part].has(PartFlag.OneWay)) continue;
    hullOf(part, targets[i].child, origin.x, origin.y, out);
    out.move(-x, -y);
    if (signedDistance(out, 0, 0, normal) <= 0) return true;
  }
  return false;
}

/** How far it is from the origin, along a direction, out of a hull that contains it. */
function exitDistance(hull: Hull, x: f32, y: f32): f32 {
  const depth = -signedDistance(hull, 0, 0, normal);
  if (dot(x, y, normal.x, normal.y) > 0.9999) return depth;
  let distance: f32 = Infinity;
  for (let i = 0; i < max(hull.count, 4); i++) {
    const edge = hull.edge(i);
    const leaving = dot(x, y, edge.normalX, edge.normalY);
    if (leaving > 0) distance = smaller(distance, (hull.radius - edge.heightOf(0, 0)) / leaving);
  }
  return distance;
}

/** How far it is to open space along a direction, or infinity if that is no nearer than `limit`. */
function distanceToOpenSpace(soft: SoftView, filter: SoftCollisionFilter, point: i32, x: f32, y: f32, limit: f32): f32 {
  const origin = soft.position[point];
  const start = soft.previousDisplacement[point];
  let distance: f32 = 0;
  for (let crossed = 0; crossed < MOST_SHAPES_CROSSED && distance < limit; crossed++) {
    if (!findEnclosingHull(soft, filter, origin, start.x + x * distance, start.y + y * distance, enclosing))
      return distance;
    distance += exitDistance(enclosing, x, y) + metres(TOUCH_DISTANCE);
  }
  return Infinity;
}

/**
 * Moves the start of a point's substep, which is inside `hull`, to the nearest open space. It tries the direction
 * (nearestX, nearestY), and the normal of each face.
 */
export function depenetratePoint(
  soft: SoftView,
  filter: SoftCollisionFilter,
  point: i32,
  hull: Hull,
  nearestX: f32,
  nearestY: f32,
): void {
  let best: f32 = Infinity;
  let moveX: f32 = 0;
  let moveY: f32 = 0;
  for (let i = -1; i < hull.count; i++) {
    const x = i < 0 ? nearestX : hull.edge(i).normalX;
    const y = i < 0 ? nearestY : hull.edge(i).normalY;
    const distance = distanceToOpenSpace(soft, filter, point, x, y, best);
    if (distance >= best) continue;
    best = distance;
    moveX = x * distance;
    moveY = y * distance;
  }
  addTo(soft.previousDisplacement[point], moveX, moveY);
}
