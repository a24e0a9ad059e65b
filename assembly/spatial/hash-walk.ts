/** A ray through the spatial hash: row of cells by row of cells, in the order that it meets them, until it has a hit. */

import { maxX, maxY, minX, minY } from "../math/bounds";
import { crossing, Ray } from "../math/ray";
import { larger, smaller } from "../math/vector";
import { both, firstLane, firstLanes, laneBits, laneOf, wide } from "../math/wide";
import { ANY_ROW, SpatialHash } from "./hash";
import { NO_LAYER } from "./layers";
import { Level } from "./levels";

/** How many cells of a row are scanned before looking whether a hit has shortened the ray. */
const STRETCH = 4;

/** @inline */
function walkRun<Context>(
  hash: SpatialHash,
  from: i32,
  to: i32,
  level: Level,
  cellRow: i32,
  ray: Ray,
  visit: (context: Context, id: i32) => void,
  context: Context,
): void {
  const items = hash.items;
  for (let row = from; row < to; row += 4) {
    let mask = ray.crosses(
      items.minX.wideAt(row),
      items.minY.wideAt(row),
      items.maxX.wideAt(row),
      items.maxY.wideAt(row),
    );
    if (cellRow !== ANY_ROW) mask = both(mask, items.inCellRow(row, level, cellRow));
    for (let bits = laneBits(mask) & firstLanes(to - row); bits; ) {
      // A row's items lie from left to right. Taking the nearer first, a hit spares those behind it.
      const lane = ray.directionX < 0 ? 31 - clz(bits) : ctz(bits);
      bits ^= 1 << lane;
      if (laneOf(crossing.entry, lane) <= ray.reach) visit(context, items.id[row + lane]);
    }
  }
}

function walkCells<Context>(
  hash: SpatialHash,
  level: Level,
  left: i32,
  right: i32,
  row: i32,
  ray: Ray,
  visit: (context: Context, id: i32) => void,
  context: Context,
): void {
  const first = level.firstBucket + level.bucketOf(left, row);
  const end = first + right - left + 1;
  const wrapped = end - (level.firstBucket + level.mask + 1);
  walkRun<Context>(hash, hash.starts[first], hash.starts[end - max(wrapped, 0)], level, row, ray, visit, context);
  if (wrapped > 0)
    walkRun<Context>(hash, level.firstItem, hash.starts[level.firstBucket + wrapped], level, row, ray, visit, context);
}

function walkLevel<Context>(
  hash: SpatialHash,
  level: Level,
  ray: Ray,
  visit: (context: Context, id: i32) => void,
  context: Context,
): void {
  const extent = level.extent;
  if (!laneBits(ray.crosses(wide(minX(extent)), wide(minY(extent)), wide(maxX(extent)), wide(maxY(extent))))) return;
  const entry = firstLane(crossing.entry);
  const exit = firstLane(crossing.exit);
  const rounding: f32 = (abs(ray.x) + abs(ray.y) + exit) * 1e-6;
  // An item is filed by its top-left corner, so the ray can meet those of cells up to one size before it.
  const aheadX = ray.halfWidth + rounding;
  const aheadY = ray.halfHeight + rounding;
  const behindX = aheadX + level.size;
  const behindY = aheadY + level.size;

  const columns = ((exit - entry) * abs(ray.directionX) + aheadX + behindX) * level.cellsPerUnit + 2;
  const rows = ((exit - entry) * abs(ray.directionY) + aheadY + behindY) * level.cellsPerUnit;
  if (columns > <f32>level.mask || rows > <f32>level.count) {
    walkRun<Context>(hash, level.firstItem, level.firstItem + level.count, level, ANY_ROW, ray, visit, context);
    return;
  }

  const cell: f32 = 1 / level.cellsPerUnit;
  const downward = ray.inverseY > 0;
  const entryY = ray.y + ray.directionY * entry;
  const exitY = ray.y + ray.directionY * exit;
  const top = level.cellOf(smaller(entryY, exitY) - behindY);
  const bottom = level.cellOf(larger(entryY, exitY) + aheadY);
  for (let i = 0; i <= bottom - top; i++) {
    const row = downward ? top + i : bottom - i;
    const atTop = (<f32>row * cell - aheadY - ray.y) * ray.inverseY;
    const atBottom = (<f32>(row + 1) * cell + behindY - ray.y) * ray.inverseY;
    const from = larger(smaller(atTop, atBottom), entry);
    if (from > ray.reach) break;
    const fromX = ray.x + ray.directionX * from;
    const until = smaller(larger(atTop, atBottom), exit);

    if (ray.directionX >= 0) {
      for (let left = level.cellOf(fromX - behindX); ; left += STRETCH) {
        const right = level.cellOf(ray.x + ray.directionX * smaller(until, ray.reach) + aheadX);
        if (left > right) break;
        walkCells<Context>(hash, level, left, min(left + STRETCH - 1, right), row, ray, visit, context);
      }
    } else {
      for (let right = level.cellOf(fromX + aheadX); ; right -= STRETCH) {
        const left = level.cellOf(ray.x + ray.directionX * smaller(until, ray.reach) - behindX);
        if (left > right) break;
        walkCells<Context>(hash, level, max(right - STRETCH + 1, left), right, row, ray, visit, context);
      }
    }
  }
}

/** Visits each item that the ray crosses, once, but for groups outside this mask or these roles. The visitor may shorten the ray. */
export function walkHash<Context>(
  hash: SpatialHash,
  ray: Ray,
  mask: u32,
  roles: i32,
  visit: (context: Context, id: i32) => void,
  context: Context,
): void {
  for (let i = 0; i < hash.levels.count; i++) {
    if (hash.levels[i].mayHold(mask, NO_LAYER, roles)) walkLevel<Context>(hash, hash.levels[i], ray, visit, context);
  }
  walkRun<Context>(hash, hash.sortedCount, hash.items.count, changetype<Level>(0), ANY_ROW, ray, visit, context);
}
