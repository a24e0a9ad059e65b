/** Ropes, cloth and soft bodies. Each has one range of `SoftPoints` and one of `SoftLinks`, and numbers its points from 0. */
import { Bounds } from "../math/bounds";
import { Quad } from "../math/rows";
import { Point } from "../math/vector";
import { Wide } from "../math/wide";
import { Column } from "../memory/column";
import { PagedTable } from "../memory/paged";
import { Table } from "../memory/table";

export enum SoftFlag {
  Alive = 1 << 0,
  Asleep = 1 << 1,
  /** Its links give way when they are pushed end on. */
  Rope = 1 << 2,
  /** A hold or a link has changed, so its plan is out of date. */
  Stale = 1 << 3,
  /** The next step first takes the error out of its rigid links, and gives it no speed for that. */
  Unsettled = 1 << 4,
  Attached = 1 << 5,
  /** A point was on a collider in the last substep. */
  Touching = 1 << 6,
  /** A point was on a dynamic body in the last step. */
  Bearing = 1 << 7,
  /** An awake body was against it in the last step. */
  Jostled = 1 << 8,
  /** Its links give way as a rope's do, while it touches something. */
  Cloth = 1 << 9,
}

@unmanaged
export class Soft {
  /** First, since a free row keeps its link here. */
  firstPoint: i32;
  flags: SoftFlag;
  pointCount: i32;
  /** The head of the list of points that are pinned or attached. */
  firstHeld: i32;
  /** Of its points, with their radius. */
  bounds: Bounds;

  /** Its rows of `SoftLinks` are links, then cords, then spans, and then room for more. */
  firstBlock: i32;
  linkBlocks: i32;
  cordBlocks: i32;
  spanCount: i32;
  blockRoom: i32;
  linkCount: i32;

  substeps: i32;
  mass: f32;
  damping: f32;
  /** 0 where it never tears. */
  tearAt: f32;
  radius: f32;
  friction: f32;
  layer: u32;
  mask: u32;
  /** 0 where it has none, or has burst. */
  pressure: f32;
  /** Signed by the outline's winding. */
  restArea: f32;
  windX: f32;
  windY: f32;
  turbulence: f32;
  restTime: f32;

  @inline has(flags: SoftFlag): bool {
    return (this.flags & flags) !== 0;
  }

  @inline mark(flag: SoftFlag, on: bool): void {
    this.flags = on ? this.flags | flag : this.flags & ~flag;
  }

  /** Even, so that points go two to a vector, and with a spare one for the empty lanes of a block to name. */
  @inline get pointRoom(): i32 {
    return (this.pointCount + 2) & ~1;
  }
}

@unmanaged
export class SoftBodies extends Table {
  soft: Column<Soft> = this.column<Soft>();
}

export enum Hold {
  Free,
  Pinned,
  Attached,
  /** Attached to a body that is disabled, and so free for now. */
  Waiting,
}

@unmanaged
export class Knot {
  hold: Hold;
  mass: f32;
  /** The body that it is attached to, that body's `Mooring.generation`, and the place in that body's frame. */
  body: i32;
  generation: i32;
  anchorX: f32;
  anchorY: f32;
  nextHeld: i32;
  /** Inside a strand: the next point along it. */
  nextAlong: i32;
}

/** The nearest surface that a point lies on, or close by. With none, the normal is zero. */
@unmanaged
export class Footing {
  normalX: f32;
  normalY: f32;
  gap: f32;
  friction: f32;
  body: i32;

  @inline get exists(): bool {
    return this.normalX !== 0 || this.normalY !== 0;
  }
}

/**
 * A point is at `position + shift`. Substeps work on the shift, which is small, so that a tiny move is not lost far from
 * the origin. Between steps the shift keeps what the position could not hold.
 */
@unmanaged
export class SoftPoints extends Table {
  position: Column<Point> = this.column<Point>();
  shift: Column<Point> = this.column<Point>();
  /** The shift one substep ago. The difference is the velocity. */
  before: Column<Point> = this.column<Point>();
  /** The position one step ago. */
  previous: Column<Point> = this.column<Point>();
  force: Column<Point> = this.column<Point>();
  /** The inverse mass, twice over. It is zero for a pin. */
  mobility: Column<Point> = this.column<Point>();
  knot: Column<Knot> = this.column<Knot>();
  footing: Column<Footing> = this.column<Footing>();

  /** What gravity, wind and forces add to the move of each substep. */
  gain: Column<Point> = this.derived<Point>();
  // The host's views.
  shown: Column<Point> = this.derived<Point>();
  blended: Column<Point> = this.derived<Point>();
}

/** Four links, with no point twice. */
@unmanaged
export class LinkBlock {
  lanesA: v128;
  lanesB: v128;
  rest: Wide;
  /** The share of the error that each end takes up in a substep. */
  shareA: Wide;
  shareB: Wide;

  @inline get a(): Quad {
    return changetype<Quad>(this);
  }

  @inline get b(): Quad {
    return changetype<Quad>(changetype<usize>(this) + offsetof<LinkBlock>("lanesB"));
  }
}

export enum BlockLayout {
  Scattered,
  /** Four points in a row are linked to four others in a row. */
  Rungs,
  /** Eight points in a row are linked in twos. */
  Dashes,
}

/** What the inner loop does not need of a block. */
@unmanaged
export class LinkNotes {
  /** For links: their numbers as the user gave them, or `NONE` for a lane that is broken or empty. */
  numbers: v128;
  stiffness: Wide;
  /** For cords: the most error that they take up in a substep. */
  strength: Wide;
}

/** Two vectors of two x, y pairs each. */
@unmanaged
export class FourPairs {
  low: Wide;
  high: Wide;
}

/** A limit on the distance between two points that bear a load. It takes the row of a `LinkBlock`. */
@unmanaged
export class Span {
  from: i32;
  to: i32;
  /** The first point after `from`, where it follows a strand, or else `to`. */
  next: i32;
  length: f32;
}

@unmanaged
export class SoftLinks extends PagedTable {
  block: Column<LinkBlock> = this.column<LinkBlock>();
  notes: Column<LinkNotes> = this.column<LinkNotes>();
  layout: Column<BlockLayout> = this.column<BlockLayout>();

  /** From the position of each link's first point to that of its second. */
  apart: Column<FourPairs> = this.derived<FourPairs>();
  /** The host's view. */
  shown: Column<FourPairs> = this.derived<FourPairs>();
}

@unmanaged
export class Mooring {
  /** Counts the bodies that have left this row, so that an attachment can tell that its own has gone. */
  generation: i32;
  /** The force and torque that soft bodies put on it in the last step, and one over their number of substeps. */
  x: f32;
  y: f32;
  torque: f32;
  substepShare: f32;
}

/** By `Body.index`, as far as the last body that a soft body has met. */
@unmanaged
export class SoftAnchors extends PagedTable {
  mooring: Column<Mooring> = this.column<Mooring>();
}
