/** How the spatial hash sorts items by size, so that a few huge ones do not coarsen the cells of many small ones. */
import { Bounds, BoundsRecord, maxX, maxY, minX, minY, NO_BOUNDS, union } from "../math/bounds";
import { clamp, larger } from "../math/vector";
import { atLeast, atMost, firstLane, greatest, least, magnitude, Wide, wide, ZERO } from "../math/wide";
import { Column } from "../memory/column";
import { List } from "../memory/table";
import { LayerSet, mayMeet } from "./layers";

/** Counts a far item as a large one, so that its cell number stays exact in an f32. */
const SIZE_PER_DISTANCE: f32 = 1.0 / 1048576;
const SMALLEST_SIZE: f32 = 1e-12;
/** Slack for rounding: two items that touch must never be two cells apart. */
const CELL_SLACK: f32 = 1.001;

export const ALL_ROLES: i32 = -1;

/** Items that follow each other in a build, and get grids of their own. There are at most 32 groups. */
@unmanaged
export class HashGroup {
  layerSet: LayerSet;
  /** Bits whose meaning is the caller's, by which a search may leave the group out. */
  roles: i32;
  /** A bit for each group whose items this one's are paired with, which may include itself. */
  partners: u32;
  count: i32;
  padding: i32;
}

/** One grid. An item goes in the cell of its top-left corner, and is no larger than a cell. */
@unmanaged
export class Level {
  extent: Bounds;
  /** Of its largest item. */
  size: f32;
  cellsPerUnit: f32;
  /** The buckets from one row of cells to the next. */
  stride: i32;
  mask: i32;
  firstBucket: i32;
  firstItem: i32;
  count: i32;
  /** The number of its group, and then a copy of that group's fields. */
  group: i32;
  layerSet: LayerSet;
  roles: i32;
  partners: u32;

  @inline pairsWith(other: Level): bool {
    return ((this.partners >> other.group) & 1) !== 0;
  }

  @inline mayHold(mask: u32, layer: u32, roles: i32): bool {
    return (this.roles & roles) !== 0 && mayMeet(this.layerSet, mask, layer);
  }

  @inline cellOf(coordinate: f32): i32 {
    return <i32>floor<f32>(coordinate * this.cellsPerUnit);
  }

  /** Neighbours in a row are neighbours in memory, which a scrambling hash would lose. */
  @inline bucketOf(column: i32, row: i32): i32 {
    return (row * this.stride + column) & this.mask;
  }

  /** `cellOf` in each lane, for coordinates of its own items. */
  @inline cellsOf(coordinates: Wide): v128 {
    // Adding 1.5 × 2²³ leaves a whole number in a float's lowest bits, and is quicker than converting it.
    return i32x4.sub(f32x4.floor(coordinates * wide(this.cellsPerUnit)) + wide(12582912), wide(12582912));
  }

  @inline bucketAt(bounds: Bounds): i32 {
    const cell = this.cellsOf(bounds);
    return this.bucketOf(i32x4.extract_lane(cell, 0), i32x4.extract_lane(cell, 1));
  }

  layOut(): void {
    const width = maxX(this.extent) - minX(this.extent);
    const height = maxY(this.extent) - minY(this.extent);
    const spacing = sqrt<f32>((width * height) / <f32>this.count);
    // Rounded up to three bits, so that it seldom changes between steps and pairs keep their order.
    const cell = clamp(spacing, this.size * CELL_SLACK, this.size * 2);
    this.cellsPerUnit = 1 / reinterpret<f32>((reinterpret<i32>(cell) + 0xfffff) & ~0xfffff);

    const buckets = max(32, 2 << (32 - clz(this.count - 1)));
    const columns = width * this.cellsPerUnit + 4;
    // Rows that are too long to lie end to end are spread by the golden ratio. Twice an odd stride keeps upright and
    // diagonal lines of items from piling into a few buckets.
    this.stride = (<i32>(columns < <f32>(buckets >> 2) ? columns : <f32>buckets * 0.382) & ~3) | 2;
    this.mask = buckets - 1;
  }
}

/** The items whose sizes share a binary exponent. */
@unmanaged
class SizeClass {
  extent: Bounds;
  size: f32;
  count: i32;
  level: i32;
  padding: i32;
}

const classes = changetype<Column<SizeClass>>(memory.data(256 * offsetof<SizeClass>(), 16));

/** Of four boxes. @inline */
function sizesOf(left: Wide, top: Wide, right: Wide, bottom: Wide): Wide {
  const farthest = atLeast(magnitude(left), magnitude(top));
  const side = atLeast(right - left, bottom - top);
  return side + (farthest + side) * wide(SIZE_PER_DISTANCE) + wide(SMALLEST_SIZE);
}

export function sizeOf(bounds: Bounds): f32 {
  return firstLane(sizesOf(wide(minX(bounds)), wide(minY(bounds)), wide(maxX(bounds)), wide(maxY(bounds))));
}

/** A class joins a coarser level unless that would put more than a few of its items in each cell. */
function mayJoin(level: Level, sizeClass: SizeClass): bool {
  const crowding = level.size / sizeClass.size;
  return (
    sizeClass.count <= 8 || <f32>sizeClass.count * (crowding * crowding - 1) <= <f32>(level.count + sizeClass.count) * 2
  );
}

/** Most worlds have items of like size, which need no sorting. Returns whether these are, having made their one level. */
function makeOnlyLevel(bounds: Column<Bounds>, count: i32, levels: List<Level>, sizes: Column<f32>): bool {
  let extent = NO_BOUNDS;
  let smallest = wide(Infinity);
  let largest = ZERO;
  for (let i = count & ~3; i < count; i++) {
    sizes[i] = sizeOf(bounds[i]);
    extent = union(extent, bounds[i]);
    smallest = atMost(smallest, wide(sizes[i]));
    largest = atLeast(largest, wide(sizes[i]));
  }
  for (let i = 0; i + 4 <= count; i += 4) {
    extent = union(extent, union(union(bounds[i], bounds[i + 1]), union(bounds[i + 2], bounds[i + 3])));
    const { minX: left, minY: top, maxX: right, maxY: bottom } = changetype<Column<BoundsRecord>>(bounds).gatherRun(i);
    const size = sizesOf(left, top, right, bottom);
    sizes.setWide(i, size);
    smallest = atMost(smallest, size);
    largest = atLeast(largest, size);
  }
  if (firstLane(greatest(largest)) > firstLane(least(smallest)) * 2) return false;
  const level = levels.next();
  level.extent = extent;
  level.size = firstLane(greatest(largest));
  level.count = count;
  return true;
}

/** Appends the levels of some items, coarsest first, and gives each item's level. */
export function chooseLevels(bounds: Column<Bounds>, count: i32, levels: List<Level>, levelOf: Column<i32>): void {
  const sizes = changetype<Column<f32>>(levelOf);
  const first = levels.count;
  if (!count) return;
  if (makeOnlyLevel(bounds, count, levels, sizes)) {
    if (first) for (let i = 0; i < count; i++) levelOf[i] = first;
    else levelOf.fill(count, 0);
    return;
  }

  let lowest = 255;
  let highest = 0;
  for (let i = 0; i < count; i++) {
    const size = sizes[i];
    const exponent = (reinterpret<i32>(size) >> 23) & 255;
    const sizeClass = classes[exponent];
    sizeClass.extent = sizeClass.count++ ? union(sizeClass.extent, bounds[i]) : bounds[i];
    sizeClass.size = larger(sizeClass.size, size);
    levelOf[i] = exponent;
    lowest = min(lowest, exponent);
    highest = max(highest, exponent);
  }

  for (let exponent = highest; exponent >= lowest; exponent--) {
    const sizeClass = classes[exponent];
    if (!sizeClass.count) continue;
    if (levels.count === first || !mayJoin(levels[levels.count - 1], sizeClass)) {
      const fresh = levels.next();
      fresh.extent = NO_BOUNDS;
      fresh.size = sizeClass.size;
      fresh.count = 0;
    }
    const level = levels[levels.count - 1];
    level.extent = union(level.extent, sizeClass.extent);
    level.count += sizeClass.count;
    sizeClass.level = levels.count - 1;
    sizeClass.count = 0;
    sizeClass.size = 0;
  }
  for (let i = 0; i < count; i++) levelOf[i] = classes[levelOf[i]].level;
}
