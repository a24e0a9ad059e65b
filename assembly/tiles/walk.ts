/** The cells along a ray, in the order that it meets them. */
import { ROUNDING, roundingIn } from "../geometry/compound";
import { maxX, maxY, minX, minY, widened } from "../math/bounds";
import { crossing, Ray } from "../math/ray";
import { clamp, larger, smaller } from "../math/vector";
import { firstLane, laneBits, wide } from "../math/wide";
import { NONE } from "../memory/table";
import { TileGrid } from "../state/tiles";
import { world } from "../state/world";
import { boundsOfGrid, kindOfValue, pieceChild, runChild, valueAt } from "./cells";

/** Visits each convex shape in a cell. @inline */
export function visitCell<Context>(
  grid: TileGrid,
  cell: i32,
  visit: (context: Context, surface: i32, child: i32) => void,
  context: Context,
): void {
  const kind = kindOfValue(grid, valueAt(grid, cell));
  if (kind.surface === NONE) return;
  if (!kind.pieceCount) visit(context, kind.surface, runChild(cell, 1));
  for (let piece = 0; piece < kind.pieceCount; piece++) visit(context, kind.surface, pieceChild(cell, piece));
}

/** The ray's progress along the columns or the rows, in cells. */
@unmanaged
class AxisProgress {
  start: f32;
  speed: f32;
  /** How far to either side a tile can be, and still be touched. */
  margin: f32;
  last: i32;
  stride: i32;

  set(start: f32, speed: f32, margin: f32, cellSize: f32, count: i32, stride: i32): void {
    this.start = start / cellSize;
    this.speed = speed / cellSize;
    this.margin = margin / cellSize;
    this.last = count - 1;
    this.stride = stride;
  }

  @inline cellAt(distance: f32, side: f32): i32 {
    return <i32>clamp(this.start + this.speed * distance + this.margin * side, 0, <f32>this.last);
  }
}

const across = new AxisProgress();
const down = new AxisProgress();

/**
 * Takes one line of cells at a time along the axis that the ray follows most, and in it only those that the ray touches.
 * For a thin ray this is the usual grid traversal, and it serves a moving box or overhanging tiles unchanged.
 * The visitor may shorten the ray.
 */
export function walkGrid<Context>(
  grid: TileGrid,
  ray: Ray,
  visit: (context: Context, surface: i32, child: i32) => void,
  context: Context,
): void {
  const rounding: f32 = (roundingIn(boundsOfGrid(grid)) + (abs(ray.x) + abs(ray.y)) * ROUNDING) * 4;
  const extent = widened(boundsOfGrid(grid), rounding);
  if (!laneBits(ray.crosses(wide(minX(extent)), wide(minY(extent)), wide(maxX(extent)), wide(maxY(extent))))) return;
  const entry = firstLane(crossing.entry);
  const exit = firstLane(crossing.exit);
  const corner = world.bodies.frame[grid.body];
  const margin = grid.overhang + rounding;
  across.set(ray.x - corner.x, ray.directionX, ray.halfWidth + margin, grid.cellWidth, grid.columns, 1);
  down.set(ray.y - corner.y, ray.directionY, ray.halfHeight + margin, grid.cellHeight, grid.rows, grid.columns);

  const major = abs(across.speed) >= abs(down.speed) ? across : down;
  const minor = major === across ? down : across;
  const forward = copysign<f32>(1, major.speed);
  const rising = minor.speed < 0;
  const distancePerLine: f32 = 1 / major.speed;
  const halfStay: f32 = (major.margin + 0.5) * abs(distancePerLine);
  for (let line = major.cellAt(entry, -forward); <u32>line <= <u32>major.last; line += <i32>forward) {
    const middle: f32 = (<f32>line + 0.5 - major.start) * distancePerLine;
    const from = larger(middle - halfStay, entry);
    const until = smaller(middle + halfStay, smaller(exit, ray.reach));
    if (from > smaller(exit, ray.reach)) break;
    const last = minor.cellAt(rising ? from : until, 1);
    for (let at = minor.cellAt(rising ? until : from, -1); at <= last; at++) {
      visitCell<Context>(grid, line * major.stride + at * minor.stride, visit, context);
    }
  }
}
