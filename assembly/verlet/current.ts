/** The soft body that is being worked on, with its columns numbered from its own first row. */
import { Point } from "../math/vector";
import { Wide } from "../math/wide";
import { Column } from "../memory/column";
import { Footing, FourPairs, Knot, LinkBlock, LinkNotes, Soft, Span } from "../state/soft";
import { world } from "../state/world";

export let softRow: i32 = 0;
export let soft: Soft = changetype<Soft>(0);
export let positions: Column<Point> = changetype<Column<Point>>(0);
export let shifts: Column<Point> = changetype<Column<Point>>(0);
export let befores: Column<Point> = changetype<Column<Point>>(0);
export let mobilities: Column<Point> = changetype<Column<Point>>(0);
export let knots: Column<Knot> = changetype<Column<Knot>>(0);
export let footings: Column<Footing> = changetype<Column<Footing>>(0);
export let blocks: Column<LinkBlock> = changetype<Column<LinkBlock>>(0);
export let notes: Column<LinkNotes> = changetype<Column<LinkNotes>>(0);
export let aparts: Column<FourPairs> = changetype<Column<FourPairs>>(0);

/** The current soft body's part of a column of points. @inline */
export function own<T>(column: Column<T>): Column<T> {
  return changetype<Column<T>>(column.addressOf(soft.firstPoint));
}

/** Call it again after anything that adds rows to the soft tables. */
export function enterSoft(row: i32): void {
  const points = world.softPoints;
  const links = world.softLinks;
  softRow = row;
  soft = world.softBodies.soft[row];
  positions = own(points.position);
  shifts = own(points.shift);
  befores = own(points.before);
  mobilities = own(points.mobility);
  knots = own(points.knot);
  footings = own(points.footing);
  blocks = changetype<Column<LinkBlock>>(links.block.addressOf(soft.firstBlock));
  notes = changetype<Column<LinkNotes>>(links.notes.addressOf(soft.firstBlock));
  aparts = changetype<Column<FourPairs>>(links.apart.addressOf(soft.firstBlock));
}

/** @inline */
export function softSubstep(): f32 {
  return world.settings.dt / <f32>soft.substeps;
}

/** @inline */
export function spanRow(index: i32): i32 {
  return soft.linkBlocks + soft.cordBlocks + index;
}

/** @inline */
export function spanAt(index: i32): Span {
  return changetype<Span>(blocks[spanRow(index)]);
}

/** A point in the first two lanes. @inline */
export function pairOf(point: Point): Wide {
  return v128.load64_zero(changetype<usize>(point));
}

/** @inline */
export function setPair(point: Point, pair: Wide): void {
  v128.store64_lane(changetype<usize>(point), pair, 0);
}

/** @inline */
export function nudge(point: Point, x: f32, y: f32): void {
  point.x += x;
  point.y += y;
}

/** Where a point is now, measured from the position of another. @inline */
export function xFrom(origin: i32, point: i32): f32 {
  return positions[point].x - positions[origin].x + shifts[point].x;
}

/** @inline */
export function yFrom(origin: i32, point: i32): f32 {
  return positions[point].y - positions[origin].y + shifts[point].y;
}

/** One lane of a block and its notes: its fields lie a vector apart. */
@unmanaged
export class Link {
  /** Lanes are numbered on through the blocks. */
  @inline static at(lane: i32): Link {
    return changetype<Link>(lane);
  }

  @inline private get inBlock(): usize {
    return blocks.addressOf(changetype<i32>(this) >> 2) + ((changetype<i32>(this) & 3) << 2);
  }

  @inline private get inNotes(): usize {
    return notes.addressOf(changetype<i32>(this) >> 2) + ((changetype<i32>(this) & 3) << 2);
  }

  get a(): i32 {
    return load<i32>(this.inBlock, offsetof<LinkBlock>("lanesA"));
  }

  get b(): i32 {
    return load<i32>(this.inBlock, offsetof<LinkBlock>("lanesB"));
  }

  get rest(): f32 {
    return load<f32>(this.inBlock, offsetof<LinkBlock>("rest"));
  }

  get number(): i32 {
    return load<i32>(this.inNotes, offsetof<LinkNotes>("numbers"));
  }

  get stiffness(): f32 {
    return load<f32>(this.inNotes, offsetof<LinkNotes>("stiffness"));
  }

  join(number: i32, a: i32, b: i32, rest: f32, stiffness: f32): void {
    store<i32>(this.inBlock, a, offsetof<LinkBlock>("lanesA"));
    store<i32>(this.inBlock, b, offsetof<LinkBlock>("lanesB"));
    store<f32>(this.inBlock, rest, offsetof<LinkBlock>("rest"));
    store<i32>(this.inNotes, number, offsetof<LinkNotes>("numbers"));
    store<f32>(this.inNotes, stiffness, offsetof<LinkNotes>("stiffness"));
    this.setShares(0, 0, 0);
  }

  setShares(shareA: f32, shareB: f32, strength: f32): void {
    store<f32>(this.inBlock, shareA, offsetof<LinkBlock>("shareA"));
    store<f32>(this.inBlock, shareB, offsetof<LinkBlock>("shareB"));
    store<f32>(this.inNotes, strength, offsetof<LinkNotes>("strength"));
  }
}
