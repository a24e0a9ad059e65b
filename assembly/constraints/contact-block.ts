/**
 * Four contacts, one per lane. Normals and levers are fixed for the step, so each point is a few scalars, and its gap
 * in any substep is a dot product with the bodies' shifts.
 */
import { atLeast, atMost, between, notAbove, ONE, Wide, where, ZERO } from "../math/wide";
import { Block } from "./movers";

@unmanaged
export class ContactPoint {
  armA: Wide;
  armB: Wide;
  mass: Wide;
  impulse: Wide;
  gap: Wide;
  startGap: Wide;
}

/** The constants of one pass over a group of contacts. @registers */
export namespace pass {
  export let substepsPerSecond: Wide;
  export let pushRate: Wide;
  /** Negative, as a gap's speed is when it closes. */
  export let pushLimit: Wide;
  export let give: Wide;
}

/** Its one or two points follow it in memory. */
@unmanaged
export class ContactBlock extends Block {
  normalX: Wide;
  normalY: Wide;
  /** Both points lie on the tangent, so they share one friction constraint. */
  frictionArmA: Wide;
  frictionArmB: Wide;
  frictionMass: Wide;
  friction: Wide;
  surfaceSpeed: Wide;
  frictionImpulse: Wide;
  totalImpulse: Wide;

  @inline point(index: i32): ContactPoint {
    return changetype<ContactPoint>(changetype<usize>(this) + blockBytes(index));
  }

  @inline normalSpeed(point: ContactPoint): Wide {
    return this.speedAlong(this.normalX, this.normalY, point.armA, point.armB);
  }

  @inline tangentSpeed(): Wide {
    return this.speedAlong(-this.normalY, this.normalX, this.frictionArmA, this.frictionArmB);
  }

  @inline pushAt(point: ContactPoint, impulse: Wide): void {
    this.pushAlong(impulse, this.normalX, this.normalY, point.armA, point.armB);
  }

  @inline rub(impulse: Wide): void {
    this.pushAlong(impulse, -this.normalY, this.normalX, this.frictionArmA, this.frictionArmB);
  }

  /** A point may close its gap in this substep, and no more. It only ever pushes. */
  @inline private solvePoint(point: ContactPoint, pushOut: Wide, firmness: Wide): Wide {
    const bias = atLeast(point.gap, ZERO) * pass.substepsPerSecond + pushOut;
    const impulse = atLeast(firmness * (point.impulse - point.mass * (this.normalSpeed(point) + bias)), ZERO);
    this.pushAt(point, impulse - point.impulse);
    point.impulse = impulse;
    return impulse;
  }

  /** Where it overlaps, the point is a spring. */
  @inline pushApart(point: ContactPoint): void {
    const pushOut = atLeast(atMost(point.gap, ZERO) * pass.pushRate, pass.pushLimit);
    this.solvePoint(point, pushOut, ONE - where(notAbove(point.gap, ZERO), pass.give));
  }

  /** Takes back the speed that pushing apart gave, so that an overlap does not become a bounce. */
  @inline relax(point: ContactPoint): Wide {
    return this.solvePoint(point, ZERO, ONE);
  }

  @inline solveFriction(load: Wide): void {
    const limit = this.friction * load;
    const wanted = this.frictionImpulse - this.frictionMass * (this.tangentSpeed() - this.surfaceSpeed);
    const impulse = between(wanted, -limit, limit);
    this.rub(impulse - this.frictionImpulse);
    this.frictionImpulse = impulse;
  }
}

/** @inline */
export function blockBytes(points: i32): usize {
  return offsetof<ContactBlock>() + <usize>points * offsetof<ContactPoint>();
}
