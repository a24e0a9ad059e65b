/** When two convex shapes, each on a leg of its path, first come within a given distance of each other. */

import { hullAt, hullOf } from "../broad-phase/placing";
import { Hull } from "../geometry/hull";
import { halfThicknessOf, radiusAbout } from "../geometry/mass";
import { Separation, separate } from "../geometry/separation";
import { Kind } from "../geometry/shape";
import { dot, Frame, larger, lengthOf, smaller } from "../math/vector";
import { SLOP } from "../state/constants";
import { metres, world } from "../state/world";
import { Leg } from "./paths";

/** A time after the end of the step. */
export const NEVER: f32 = 2;
/** A turn is sampled no more finely than this, however thin the shapes. */
const MOST_SAMPLES: f32 = 128;
/** A stride of this share of a shape's half-thickness cannot step over a hit. */
export const STRIDE_SHARE: f32 = 0.25;
const MOST_REFINEMENTS = 12;

const bodyFrame = new Frame();
const partFrame = new Frame();

/** A part, or a child of a tile surface, on its way. */
@unmanaged
export class MovingShape {
  leg: Leg = new Leg();
  part: i32;
  child: i32;
  /** Where it was last placed. */
  hull: Hull = new Hull();

  @inline get isMoving(): bool {
    return this.leg.moveX !== 0 || this.leg.moveY !== 0 || this.leg.turn !== 0;
  }

  place(time: f32, originX: f32, originY: f32): void {
    if (world.parts.filter[this.part].kind === Kind.Tiles) {
      hullOf(this.part, this.child, originX, originY, this.hull);
      return;
    }
    this.leg.frameAt(time, originX, originY, bodyFrame);
    partFrame.compose(bodyFrame, world.parts.local[this.part]);
    hullAt(this.part, partFrame, this.hull);
  }

  /** The most that turning carries a corner in a whole step. Call it once the shape is placed at this time. */
  swingAt(time: f32, originX: f32, originY: f32): f32 {
    const leg = this.leg;
    if (leg.turn === 0) return 0;
    const centerX = leg.endX - originX + leg.moveX * (time - 1);
    const centerY = leg.endY - originY + leg.moveY * (time - 1);
    return abs(leg.turn) * (radiusAbout(this.hull, centerX, centerY) - this.hull.radius);
  }
}

/** Two shapes. Both are measured from where the mover's leg ends, which keeps their precision far from the origin. */
@unmanaged
export class ShapePair {
  target: MovingShape = new MovingShape();
  mover: MovingShape = new MovingShape();
  /** As last measured. Its normal points out of the target. */
  separation: Separation = new Separation();
  /** The times that both legs cover. */
  from: f32;
  until: f32;

  /** Call once both shapes and legs are set. Returns their distance at `from`. */
  begin(): f32 {
    this.from = larger(this.mover.leg.from, this.target.leg.from);
    this.until = smaller(this.mover.leg.until, this.target.leg.until);
    if (!this.target.isMoving) this.target.place(1, this.mover.leg.endX, this.mover.leg.endY);
    return this.distanceAt(this.from);
  }

  distanceAt(time: f32): f32 {
    const origin = this.mover.leg;
    if (this.target.isMoving) this.target.place(time, origin.endX, origin.endY);
    this.mover.place(time, origin.endX, origin.endY);
    return separate(this.target.hull, this.mover.hull, this.separation);
  }

  /** How far they can move on each other in a whole step, at most. */
  get relativeTravel(): f32 {
    const a = this.target.leg;
    const b = this.mover.leg;
    return lengthOf(b.moveX - a.moveX, b.moveY - a.moveY) + a.swing + b.swing;
  }

  /**
   * Conservative advancement: they close no faster than their centres do along the normal, plus the swing of their
   * corners. Along a surface that would crawl, so each advance is at least `stride`, and an overshoot is then refined.
   * Call it right after `begin`. It leaves `separation` measured at the time that it returns, or returns `NEVER`.
   */
  timeOfImpact(distance: f32, stride: f32, tolerance: f32): f32 {
    const a = this.target.leg;
    const b = this.mover.leg;
    const swing = this.target.swingAt(this.from, b.endX, b.endY) + this.mover.swingAt(this.from, b.endX, b.endY);
    let time = this.from;
    let room = this.separation.distance - distance;
    while (room > tolerance) {
      const closing =
        swing - dot(this.separation.normalX, this.separation.normalY, b.moveX - a.moveX, b.moveY - a.moveY);
      if (time >= this.until || !(room < closing * (this.until - time))) return NEVER;
      const leastAdvance: f32 =
        swing > 0 ? larger(stride / closing, smaller(1 / MOST_SAMPLES, stride / larger(closing - swing, 0))) : 0;
      const advance = larger(room / closing, leastAdvance);
      const next = smaller(time + advance, this.until);
      // What is left to close is under the rounding of the time.
      if (next === time) break;
      const nextRoom = this.distanceAt(next) - distance;
      if (nextRoom < -tolerance) return this.refine(distance, tolerance, time, room, next, nextRoom);
      time = next;
      room = nextRoom;
    }
    return time;
  }

  /** False position and bisection by turns, between a time with room and one without. */
  private refine(distance: f32, tolerance: f32, early: f32, earlyRoom: f32, late: f32, lateRoom: f32): f32 {
    let time = late;
    for (let round = 0; round < MOST_REFINEMENTS; round++) {
      time = early + (late - early) * (round & 1 ? 0.5 : earlyRoom / (earlyRoom - lateRoom));
      const room = this.distanceAt(time) - distance;
      if (abs(room) <= tolerance) break;
      if (room > 0) {
        early = time;
        earlyRoom = room;
      } else {
        late = time;
        lateRoom = room;
      }
    }
    return time;
  }
}

/** Half the thickness of a placed shape. One that has none is given a trace, so that there is a depth to reach. */
export function sweptHalfThickness(hull: Hull): f32 {
  return larger(halfThicknessOf(hull), metres(SLOP / 10));
}

/** How deep a path must go to count as a hit, and not as a graze. @inline */
export function hitDepth(halfThickness: f32): f32 {
  return smaller(metres(SLOP / 2), halfThickness * 0.25);
}
