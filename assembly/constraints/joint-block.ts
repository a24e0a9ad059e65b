/** Four joints of one kind, one per lane, and how each kind is put together from its parts. */

import { rotations, rotationsOf } from "../math/trig";
import { cross, dot, turnedX, turnedY } from "../math/vector";
import {
  above,
  atMost,
  between,
  choose,
  laneBits,
  magnitude,
  ONE,
  reciprocal,
  root,
  Wide,
  where,
  wide,
  ZERO,
} from "../math/wide";
import { LARGEST_UNBENDING, LIMIT_SLOP } from "../state/constants";
import { JointKind } from "../state/joints";
import { AxisPart, Change, DrivePart, PointPart, RangePart, rigid, wanted } from "./joint-parts";
import { a, Block, b, movers, offsetTo, VELOCITY } from "./movers";

// A kind is a constant wherever these are inlined, so each routine keeps only the parts that its kind has.

/** @inline */
export function hasPoint(kind: JointKind): bool {
  return (
    kind === JointKind.Hinge || kind === JointKind.DrivenHinge || kind === JointKind.Weld || kind === JointKind.SoftWeld
  );
}

/** Whether B's anchor is held to a line through A's. @inline */
export function hasRail(kind: JointKind): bool {
  return kind === JointKind.Slider || kind === JointKind.Wheel;
}

/** @inline */
export function hasAngleLock(kind: JointKind): bool {
  return kind === JointKind.Slider || kind === JointKind.Weld;
}

/** @inline */
export function hasMotor(kind: JointKind): bool {
  return kind === JointKind.DrivenHinge || hasRail(kind);
}

/** @inline */
export function hasLimit(kind: JointKind): bool {
  return hasMotor(kind) || kind === JointKind.Rod;
}

/** @inline */
export function hasSpring(kind: JointKind): bool {
  return kind === JointKind.Wheel || kind === JointKind.SoftWeld || kind === JointKind.Spring;
}

/** Where the anchors are now. @registers */
namespace pose {
  export let leverAX: Wide;
  export let leverAY: Wide;
  export let leverBX: Wide;
  export let leverBY: Wide;
  /** From A's anchor to B's. */
  export let gapX: Wide;
  export let gapY: Wide;
  export let angle: Wide;
  export let axisX: Wide;
  export let axisY: Wide;
}

/** @registers */
namespace turn {
  export let cos: Wide;
  export let sin: Wide;
}

/** Up to this angle, Taylor's series to the fifth power is exact to 2 × 10⁻⁵. */
const SMALL_TURN: f32 = 0.5;

/** @inline */
function setTurn(angle: Wide): void {
  const xx = angle * angle;
  turn.cos = ONE + xx * (wide(-1.0 / 2) + xx * wide(1.0 / 24));
  turn.sin = angle + angle * xx * (wide(-1.0 / 6) + xx * wide(1.0 / 120));
  const isLarge = above(xx, wide(SMALL_TURN * SMALL_TURN));
  if (!laneBits(isLarge)) return;
  rotationsOf(angle);
  turn.cos = choose(isLarge, rotations.cos, turn.cos);
  turn.sin = choose(isLarge, rotations.sin, turn.sin);
}

/** The parts that the kind has follow it in memory, in the order of their getters. */
@unmanaged
export class JointBlock extends Block {
  // As the step began.
  leverAX: Wide;
  leverAY: Wide;
  leverBX: Wide;
  leverBY: Wide;
  /** From A's centre of mass to B's. */
  apartX: Wide;
  apartY: Wide;
  /** A's inverse mass, as a share of the two. */
  shareA: Wide;
  /** The sum of the impulses on B. */
  totalX: Wide;
  totalY: Wide;
  /** From A's anchor to B's, where the bodies are now. */
  gapX: Wide;
  gapY: Wide;

  @inline get change(): Change {
    return changetype<Change>(changetype<usize>(this) + offsetof<JointBlock>());
  }

  @inline get point(): PointPart {
    return changetype<PointPart>(changetype<usize>(this.change) + offsetof<Change>());
  }

  @inline get extras(): JointExtras {
    return changetype<JointExtras>(changetype<usize>(this.point) + offsetof<PointPart>());
  }

  @inline rail(): RangePart {
    return changetype<RangePart>(changetype<usize>(this.angleLock()) + offsetof<RangePart>());
  }

  @inline angleLock(): RangePart {
    return changetype<RangePart>(changetype<usize>(this.spring()) + offsetof<DrivePart>());
  }

  @inline spring(): DrivePart {
    return changetype<DrivePart>(changetype<usize>(this.motor()) + offsetof<DrivePart>());
  }

  @inline limit(): RangePart {
    return changetype<RangePart>(changetype<usize>(this.extras) + offsetof<JointExtras>());
  }

  @inline motor(): DrivePart {
    return changetype<DrivePart>(changetype<usize>(this.limit()) + offsetof<RangePart>());
  }

  /** Sets `pose` from the shifts in `a` and `b`. */
  @inline measure(kind: JointKind): void {
    setTurn(a.spin);
    pose.leverAX = turnedX(turn.cos, turn.sin, this.leverAX, this.leverAY);
    pose.leverAY = turnedY(turn.cos, turn.sin, this.leverAX, this.leverAY);
    if (hasRail(kind)) {
      pose.axisX = turnedX(turn.cos, turn.sin, this.extras.axisX, this.extras.axisY);
      pose.axisY = turnedY(turn.cos, turn.sin, this.extras.axisX, this.extras.axisY);
    }
    setTurn(b.spin);
    pose.leverBX = turnedX(turn.cos, turn.sin, this.leverBX, this.leverBY);
    pose.leverBY = turnedY(turn.cos, turn.sin, this.leverBX, this.leverBY);
    pose.gapX = this.apartX + (pose.leverBX - pose.leverAX) + (b.x - a.x);
    pose.gapY = this.apartY + (pose.leverBY - pose.leverAY) + (b.y - a.y);
    if (hasPoint(kind) && kind !== JointKind.SoftWeld) {
      // Equal and opposite impulses at two points would be a torque from nowhere, so both act at one point in the gap.
      const x = this.shareA * pose.gapX;
      const y = this.shareA * pose.gapY;
      pose.leverAX += x;
      pose.leverAY += y;
      pose.leverBX += x - pose.gapX;
      pose.leverBY += y - pose.gapY;
    }
    if (kind !== JointKind.Hinge) pose.angle = this.extras.angle + (b.spin - a.spin);
    if (kind === JointKind.Rod || kind === JointKind.Spring) {
      const scale = reciprocal(root(dot(pose.gapX, pose.gapY, pose.gapX, pose.gapY)));
      pose.axisX = pose.gapX * scale;
      pose.axisY = choose(above(scale, ZERO), pose.gapY * scale, ONE);
    }
  }

  /**
   * On a rigid point, a twist comes with the push that keeps the anchors together. The two parts then cannot disturb each
   * other, so solving them in turn is exact, and a limb's limit holds however far it reaches from its hinge.
   */
  @inline private aimAtAngle(part: AxisPart, kind: JointKind): void {
    let x = ZERO;
    let y = ZERO;
    if (kind === JointKind.DrivenHinge || kind === JointKind.Weld) {
      const partingX = dot(this.inverseInertiaA, this.inverseInertiaB, pose.leverAY, pose.leverBY);
      const partingY = -dot(this.inverseInertiaA, this.inverseInertiaB, pose.leverAX, pose.leverBX);
      // With an axis locked, the point may hold the angle too, and the pair would have no effective mass.
      const isFree = above(
        atMost(this.inverseMassAX + this.inverseMassBX, this.inverseMassAY + this.inverseMassBY),
        ZERO,
      );
      x = where(isFree, dot(this.point.massXX, this.point.massXY, partingX, partingY));
      y = where(isFree, dot(this.point.massXY, this.point.massYY, partingX, partingY));
    }
    const armA = ONE + cross(pose.leverAX, pose.leverAY, x, y);
    part.aim(this, this.change, x, y, armA, ONE + cross(pose.leverBX, pose.leverBY, x, y), ONE, pose.angle);
  }

  /** The force acts at B's anchor, on both bodies. */
  @inline private aimAlong(part: AxisPart, kind: JointKind, x: Wide, y: Wide): void {
    const armA = cross(pose.leverAX + pose.gapX, pose.leverAY + pose.gapY, x, y);
    const armB = cross(pose.leverBX, pose.leverBY, x, y);
    const turn = dot(this.inverseInertiaA, this.inverseInertiaB, armA, armB);
    const couple = hasAngleLock(kind) ? -turn * reciprocal(this.inverseInertiaA + this.inverseInertiaB) : ZERO;
    part.aim(this, this.change, x, y, armA + couple, armB + couple, couple, dot(x, y, pose.gapX, pose.gapY));
  }

  @inline private aimFreely(part: AxisPart, kind: JointKind, isAngular: bool): void {
    if (isAngular) this.aimAtAngle(part, kind);
    else this.aimAlong(part, kind, pose.axisX, pose.axisY);
  }

  /** Points every part at `pose`, and leaves the change in their impulses for `applyChange`. */
  @inline aim(kind: JointKind): void {
    this.gapX = pose.gapX;
    this.gapY = pose.gapY;
    const change = this.change;
    if (hasPoint(kind))
      this.point.aim(
        this,
        change,
        pose.leverAX,
        pose.leverAY,
        pose.leverBX,
        pose.leverBY,
        kind === JointKind.SoftWeld ? this.extras.compliance : ZERO,
      );
    else change.twistA = change.twistB = ZERO;
    if (kind === JointKind.Hinge) return;
    change.x = change.y = ZERO;
    if (hasRail(kind)) this.aimAlong(this.rail(), kind, -pose.axisY, pose.axisX);
    if (hasAngleLock(kind)) this.aimAtAngle(this.angleLock(), kind);
    if (hasSpring(kind)) this.aimFreely(this.spring(), kind, kind === JointKind.SoftWeld);
    if (hasLimit(kind)) this.aimFreely(this.limit(), kind, kind === JointKind.DrivenHinge);
    if (hasMotor(kind)) this.aimFreely(this.motor(), kind, kind !== JointKind.Slider);
  }

  @inline applyChange(kind: JointKind): void {
    const change = this.change;
    if (kind === JointKind.Hinge) this.twist(change.twistA, change.twistB);
    else this.push(change.x, change.y, change.twistA, change.twistB);
  }

  /** A motor that drove on into its own limit would beat it in the end, having no bound on its force. */
  @inline private solveMotor(kind: JointKind): void {
    const motor = this.motor();
    motor.solve(
      this,
      kind === JointKind.Wheel ? motor.speed : between(motor.speed, this.limit().slowest, this.limit().fastest),
      kind !== JointKind.Slider,
    );
  }

  @inline private solveSoftPoint(): void {
    const extras = this.extras;
    const point = this.point;
    point.solve(
      extras.rate * extras.stretchX + extras.compliance * point.impulseX,
      extras.rate * extras.stretchY + extras.compliance * point.impulseY,
      ONE,
    );
    const size = root(dot(wanted.x, wanted.y, wanted.x, wanted.y));
    const scale = choose(above(size, this.extras.maxPull), this.extras.maxPull / size, ONE);
    wanted.x *= scale;
    wanted.y *= scale;
  }

  /** The point or the angle lock goes first, since the other parts leave it undisturbed. Soft parts go before rigid ones. */
  @inline solve(kind: JointKind, biasX: Wide, biasY: Wide): void {
    if (kind === JointKind.SoftWeld) this.solveSoftPoint();
    else if (hasPoint(kind)) this.point.solve(biasX, biasY, rigid.firmness);
    if (hasPoint(kind)) this.point.accept(this);
    if (hasAngleLock(kind)) this.angleLock().solve(this, true);
    if (kind === JointKind.Spring) {
      const spring = this.spring();
      spring.firmness = spring.dragMass * reciprocal(spring.dragMass + spring.mass);
    }
    if (hasSpring(kind)) this.spring().solve(this, ZERO, kind === JointKind.SoftWeld);
    if (hasMotor(kind)) this.solveMotor(kind);
    if (hasLimit(kind)) this.limit().solve(this, kind === JointKind.DrivenHinge);
    if (hasRail(kind)) this.rail().solve(this, false);
  }

  /** In radians. */
  @inline bend(kind: JointKind): Wide {
    return hasAngleLock(kind) ? magnitude(this.angleLock().position) : ZERO;
  }

  /** The square of how far the joint has been pulled apart. */
  @inline strain(kind: JointKind): Wide {
    if (kind === JointKind.Spring || kind === JointKind.SoftWeld) return ZERO;
    if (hasPoint(kind)) return dot(this.gapX, this.gapY, this.gapX, this.gapY);
    const error = (hasRail(kind) ? this.rail() : this.limit()).error;
    return error * error;
  }

  /** The pass before the bodies move. */
  @inline correct(kind: JointKind, isFirst: bool): void {
    this.loadSides(VELOCITY);
    if (isFirst) this.applyChange(kind);
    if (hasSpring(kind)) this.spring().noteError();
    if (hasMotor(kind)) this.motor().noteError();
    if (kind === JointKind.SoftWeld) this.extras.stretchX = this.gapX;
    if (kind === JointKind.SoftWeld) this.extras.stretchY = this.gapY;
    let biasX = ZERO;
    let biasY = ZERO;
    if (hasPoint(kind)) {
      // An anchor moves on an arc, which leaves its tangent by ω² r h² / 2 in a substep.
      const point = this.point;
      const arcA = a.spin * a.spin * rigid.arcLead;
      const arcB = b.spin * b.spin * rigid.arcLead;
      biasX = rigid.rate * this.gapX + (arcA * point.leverAX - arcB * point.leverBX);
      biasY = rigid.rate * this.gapY + (arcA * point.leverAY - arcB * point.leverBY);
    }
    this.solve(kind, biasX, biasY);
    this.storeSides(VELOCITY);
  }

  /** Turns a hinge that has ended the step past a limit back to it, with no change of velocity. Returns whether any had. */
  unbend(): bool {
    const limit = this.limit();
    this.loadSides(offsetTo(movers.shift));
    const angle = this.extras.angle + (b.spin - a.spin);
    const excess = angle - between(angle, limit.min - wide(LIMIT_SLOP), limit.max + wide(LIMIT_SLOP));
    const turn = between(excess, wide(-LARGEST_UNBENDING), wide(LARGEST_UNBENDING));
    this.pushAlong(-limit.mass * turn, limit.x, limit.y, limit.armA, limit.armB);
    this.storeSides(offsetTo(movers.shift));
    return laneBits(above(magnitude(excess), wide(LIMIT_SLOP))) !== 0;
  }

  @inline private tally(part: AxisPart): void {
    this.totalX += part.impulse * part.x;
    this.totalY += part.impulse * part.y;
    this.extras.totalTwist += part.impulse * part.couple;
  }

  /** The pass after they have moved. */
  @inline relax(kind: JointKind): void {
    this.loadSides(offsetTo(movers.shift));
    this.measure(kind);
    this.aim(kind);
    // Loaded only now: V8 starts every load at once, and would spill them all while it aimed.
    this.loadSides(VELOCITY);
    this.solve(kind, ZERO, ZERO);
    this.storeSides(VELOCITY);

    if (hasPoint(kind)) this.totalX += this.point.impulseX;
    if (hasPoint(kind)) this.totalY += this.point.impulseY;
    if (hasRail(kind)) this.tally(this.rail());
    if (hasAngleLock(kind)) this.tally(this.angleLock());
    if (hasSpring(kind)) this.tally(this.spring());
    if (hasLimit(kind)) this.tally(this.limit());
    if (hasMotor(kind)) this.tally(this.motor());
  }
}

/** What every kind but the plain hinge needs. */
@unmanaged
export class JointExtras {
  angle: Wide;
  /** A rail's direction as the step began. */
  axisX: Wide;
  axisY: Wide;
  maxPull: Wide;
  rate: Wide;
  compliance: Wide;
  /** A soft point's gap, as this substep began. */
  stretchX: Wide;
  stretchY: Wide;
  totalTwist: Wide;
}

/** @inline */
export function jointBlockBytes(kind: JointKind): usize {
  const hinge = offsetof<JointBlock>() + offsetof<Change>() + offsetof<PointPart>();
  if (kind === JointKind.Hinge) return hinge;
  const driven = hinge + offsetof<JointExtras>() + offsetof<RangePart>() + offsetof<DrivePart>();
  return kind === JointKind.DrivenHinge ? driven : driven + offsetof<DrivePart>() + offsetof<RangePart>() * 2;
}
