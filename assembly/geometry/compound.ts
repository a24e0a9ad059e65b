/** Whole shapes, as lists of convex hulls. */
import { Bounds, maxX, maxY, minX, minY, NO_BOUNDS, overlaps, swept, union, widened } from "../math/bounds";
import { copyRecord } from "../math/rows";
import { dot, Frame, larger, lengthOf } from "../math/vector";
import { firstLane, greatest, magnitude } from "../math/wide";
import { List } from "../memory/table";
import { hullHitsHull, Impact } from "./cast";
import { Hull } from "./hull";
import { distanceBetween, Separation, separate } from "./separation";
import { Pieces, splitShape } from "./shape";
import { ShapeInput } from "./shape-input";

/** A few units in the last place of an f32, as a share of its value. */
export const ROUNDING: f32 = 3e-7;

const spot = new Frame();
const mover = new Hull();

/** How far rounding may have moved what lies in a box. @inline */
export function roundingIn(bounds: Bounds): f32 {
  return firstLane(greatest(magnitude(bounds))) * ROUNDING;
}

export function setCircle(hull: Hull, x: f32, y: f32, radius: f32): void {
  spot.set(x, y, 1, 0);
  hull.setBox(spot, 0, 0, radius);
}

/** Whether it is a point or a segment. */
export function isThin(hull: Hull): bool {
  return hull.radius === 0 && hull.edge(0).length * hull.edge(1).length === 0;
}

const pieces = new Pieces();

/** Fills a list with the pieces of a shape. */
export function hullsOfShape(shape: ShapeInput, hulls: List<Hull>): void {
  splitShape(shape, 1, 1, pieces);
  hulls.reset(pieces.count);
  for (let i = 0; i < hulls.count; i++) pieces.hullAt(i, hulls[i]);
}

export function boundsOfAll(hulls: List<Hull>): Bounds {
  let bounds = NO_BOUNDS;
  for (let i = 0; i < hulls.count; i++) bounds = union(bounds, hulls[i].bounds);
  return bounds;
}

/** The distance between two boxes, or 0. */
function gapBetween(a: Bounds, b: Bounds): f32 {
  const x = larger(minX(a) - maxX(b), minX(b) - maxX(a));
  const y = larger(minY(a) - maxY(b), minY(b) - maxY(a));
  return lengthOf(larger(x, 0), larger(y, 0));
}

/** As `separate`, with the first hull moved by (x, y). */
export function separateMoved(a: Hull, x: f32, y: f32, b: Hull, out: Separation): f32 {
  copyRecord(mover, a);
  mover.move(x, y);
  return separate(mover, b, out);
}

@unmanaged
export class PiecePair {
  first: i32;
  second: i32;
}

/** Fills `out` and `closest` for the two pieces that are nearest, or overlap most, once `a` is moved by (x, y). */
export function separateClosest(
  a: List<Hull>,
  x: f32,
  y: f32,
  b: List<Hull>,
  out: Separation,
  closest: PiecePair,
): f32 {
  let least: f32 = Infinity;
  for (let i = 0; i < a.count; i++) {
    const bounds = a[i].bounds + f32x4(x, y, x, y);
    for (let j = 0; j < b.count; j++) {
      if (gapBetween(bounds, b[j].bounds) > larger(least, 0)) continue;
      const distance = separateMoved(a[i], x, y, b[j], out);
      if (distance >= least) continue;
      least = distance;
      closest.first = i;
      closest.second = j;
    }
  }
  return separateMoved(a[closest.first], x, y, b[closest.second], out);
}

/** Whether an overlap is deeper than `slack`. What has no area cannot get deep, so for that it is enough to touch. */
export function intrudes(piece: Hull, target: Hull, slack: f32): bool {
  if (!overlaps(widened(piece.bounds, slack), target.bounds)) return false;
  const distance = distanceBetween(piece, target);
  return isThin(piece) ? distance <= slack : distance < 0;
}

/**
 * Slides one piece along a unit direction, and fills `impact`. One that starts inside hits at once, with the normal
 * and, in `separation`, the depth of its shortest way out.
 */
export function pieceHitsHull(
  target: Hull,
  piece: Hull,
  x: f32,
  y: f32,
  reach: f32,
  slack: f32,
  impact: Impact,
  separation: Separation,
): bool {
  const tolerance: f32 = (slack + roundingIn(piece.bounds)) * 4;
  if (!overlaps(widened(swept(piece.bounds, x * reach, y * reach), tolerance), target.bounds)) return false;
  if (separate(target, piece, separation) < -tolerance) {
    impact.set(0, separation.normalX, separation.normalY, separation.x, separation.y);
    impact.inside = 1;
    return true;
  }
  copyRecord(mover, piece);
  return hullHitsHull(target, mover, x, y, reach, 0, tolerance, impact);
}

/** How fast a unit direction heads into the surface of an impact. @inline */
export function closingOn(impact: Impact, x: f32, y: f32): f32 {
  return -dot(impact.normalX, impact.normalY, x, y);
}
