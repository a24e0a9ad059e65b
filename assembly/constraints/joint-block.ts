/** Four joints of one kind, one per lane, and how each kind is put together from its parts. */
import { cross, dot, turnedX, turnedY } from "../math/vector";
import { above, between, choose, laneBits, magnitude, ONE, reciprocal, root, Wide, wide, ZERO } from "../math/wide";
import { LARGEST_UNBENDING, LIMIT_SLOP } from "../state/constants";
import { JointKind } from "../state/joints";
import { AxisPart, change, DrivePart, PointPart, RangePart, rigid, wanted } from "./joint-parts";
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

/** Short series, since no body turns far in one step but a centred circle, whose anchor is at its centre as a rule. @inline */
function setTurn(angle: Wide): void {
  const x = between(angle, wide(-1.5), wide(1.5));
  const xx = x * x;
  turn.cos = ONE + xx * (wide(-0.4994) + xx * wide(0.0392));
  turn.sin = x + x * xx * (wide(-0.1662) + xx * wide(0.0077));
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
  /** The sum of the impulses on B. */
  totalX: Wide;
  totalY: Wide;
  /** From A's anchor to B's, as this substep began. */
  gapX: Wide;
  gapY: Wide;

  @inline get point(): PointPart {
    return changetype<PointPart>(changetype<usize>(this) + offsetof<JointBlock>());
  }

  @inline get extras(): JointExtras {
    return changetype<JointExtras>(changetype<usize>(this.point) + offsetof<PointPart>());
  }

  @inline rail(): RangePart {
    return changetype<RangePart>(this.point);
  }

  @inline angleLock(): RangePart {
    return changetype<RangePart>(changetype<usize>(this.extras) + offsetof<JointExtras>());
  }

  /** It shares its place with the angle lock: no kind has both. */
  @inline spring(): DrivePart {
    return changetype<DrivePart>(this.angleLock());
  }

  @inline limit(): RangePart {
    return changetype<RangePart>(changetype<usize>(this.spring()) + offsetof<DrivePart>());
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
      x = dot(this.point.massXX, this.point.massXY, partingX, partingY);
      y = dot(this.point.massXY, this.point.massYY, partingX, partingY);
    }
    const armA = ONE + cross(pose.leverAX, pose.leverAY, x, y);
    part.aim(this, x, y, armA, ONE + cross(pose.leverBX, pose.leverBY, x, y), pose.angle);
    part.slack = dot(x, y, pose.gapX, pose.gapY);
  }

  /** The force acts at B's anchor, on both bodies. */
  @inline private aimAlong(part: AxisPart, x: Wide, y: Wide): void {
    const armA = cross(pose.leverAX + pose.gapX, pose.leverAY + pose.gapY, x, y);
    part.aim(this, x, y, armA, cross(pose.leverBX, pose.leverBY, x, y), dot(x, y, pose.gapX, pose.gapY));
  }

  @inline private aimFreely(part: AxisPart, kind: JointKind, isAngular: bool): void {
    if (isAngular) this.aimAtAngle(part, kind);
    else this.aimAlong(part, pose.axisX, pose.axisY);
  }

  /** Points every part at `pose`, and leaves the change in their impulses for `applyChange`. */
  @inline aim(kind: JointKind): void {
    this.gapX = pose.gapX;
    this.gapY = pose.gapY;
    if (hasPoint(kind)) this.point.aim(this, pose.leverAX, pose.leverAY, pose.leverBX, pose.leverBY);
    else change.twistA = change.twistB = ZERO;
    if (kind === JointKind.Hinge) return;
    change.x = change.y = ZERO;
    if (hasRail(kind)) this.aimAlong(this.rail(), -pose.axisY, pose.axisX);
    if (hasAngleLock(kind)) this.aimAtAngle(this.angleLock(), kind);
    if (hasSpring(kind)) this.aimFreely(this.spring(), kind, kind === JointKind.SoftWeld);
    if (hasLimit(kind)) this.aimFreely(this.limit(), kind, kind === JointKind.DrivenHinge);
    if (hasMotor(kind)) this.aimFreely(this.motor(), kind, kind !== JointKind.Slider);
  }

  @inline applyChange(kind: JointKind): void {
    if (kind === JointKind.Hinge) this.twist(change.twistA, change.twistB);
    else this.push(change.x, change.y, change.twistA, change.twistB);
  }

  /** A motor that drove on into its own limit would beat it in the end, having no bound on its force. */
  @inline private solveMotor(kind: JointKind): void {
    const motor = this.motor();
    motor.solve(
      this,
      kind === JointKind.Wheel ? motor.speed : between(motor.speed, this.limit().slowest, this.limit().fastest),
    );
  }

  @inline private solveSoftPoint(): void {
    const spring = this.spring();
    this.point.solve(spring.rate * this.gapX, spring.rate * this.gapY, spring.firmness);
    const size = root(dot(wanted.x, wanted.y, wanted.x, wanted.y));
    const scale = choose(above(size, this.extras.maxPull), this.extras.maxPull / size, ONE);
    wanted.x *= scale;
    wanted.y *= scale;
  }

  /** The soft parts go first, so that the rigid ones have the last word. */
  @inline solve(kind: JointKind, gapX: Wide, gapY: Wide): void {
    if (hasSpring(kind)) this.spring().solve(this, ZERO);
    if (hasMotor(kind)) this.solveMotor(kind);
    if (hasLimit(kind)) this.limit().solve(this);
    if (hasAngleLock(kind)) this.angleLock().solve(this);
    if (hasRail(kind)) this.rail().solve(this);
    if (kind === JointKind.SoftWeld) this.solveSoftPoint();
    else if (hasPoint(kind)) this.point.solve(gapX, gapY, rigid.firmness);
    if (hasPoint(kind)) this.point.accept(this);
  }

  /** The square of how far the joint has been pulled apart. */
  @inline strain(kind: JointKind): Wide {
    if (kind === JointKind.Spring || kind === JointKind.SoftWeld) return ZERO;
    if (hasPoint(kind)) return dot(this.gapX, this.gapY, this.gapX, this.gapY);
    const error = (hasRail(kind) ? this.rail() : this.limit()).error;
    return error * error;
  }

  /** The pass before the bodies move. */
  @inline correct(kind: JointKind): void {
    this.loadSides(offsetTo(movers.shift));
    this.measure(kind);
    this.aim(kind);
    // Loaded only now: V8 starts every load at once, and would spill them all while it aimed.
    this.loadSides(VELOCITY);
    this.applyChange(kind);
    this.solve(kind, rigid.rate * this.gapX, rigid.rate * this.gapY);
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

  @inline private tally(part: AxisPart, isAngular: bool): void {
    this.totalX += part.impulse * part.x;
    this.totalY += part.impulse * part.y;
    if (isAngular) this.extras.totalTwist += part.impulse;
  }

  /** The pass after they have moved. */
  @inline relax(kind: JointKind): void {
    this.loadSides(VELOCITY);
    this.solve(kind, ZERO, ZERO);
    this.storeSides(VELOCITY);

    if (hasPoint(kind)) this.totalX += this.point.impulseX;
    if (hasPoint(kind)) this.totalY += this.point.impulseY;
    if (hasRail(kind)) this.tally(this.rail(), false);
    if (hasAngleLock(kind)) this.tally(this.angleLock(), true);
    if (hasSpring(kind)) this.tally(this.spring(), kind === JointKind.SoftWeld);
    if (hasLimit(kind)) this.tally(this.limit(), kind === JointKind.DrivenHinge);
    if (hasMotor(kind)) this.tally(this.motor(), kind !== JointKind.Slider);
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
  totalTwist: Wide;
}

/** @inline */
export function jointBlockBytes(kind: JointKind): usize {
  const hinge = offsetof<JointBlock>() + offsetof<PointPart>();
  if (kind === JointKind.Hinge) return hinge;
  return hinge + offsetof<JointExtras>() + offsetof<RangePart>() + offsetof<DrivePart>() * 2;
}
