/**
 * The three parts that every joint is made of, four joints at a time: a point that holds two anchors together, a range
 * that keeps an angle or a distance within limits, and a drive, which is a motor or a spring.
 *
 * Unlike a contact, a joint is aimed afresh after each move, since its levers swing. An impulse along stale levers has
 * a false moment, which drains energy. The next warm start repeats the impulse as it was applied, along the old levers,
 * so aiming also notes the difference, to be applied with it.
 */

import { cross } from "../math/vector";
import {
  above,
  atLeast,
  atMost,
  between,
  choose,
  equal,
  ONE,
  reciprocal,
  root,
  Wide,
  where,
  wide,
  ZERO,
} from "../math/wide";
import { a, Block, b } from "./movers";
import { substepTime } from "./softness";

/** How the rigid parts give in this pass. In the relaxing pass they do not. */
@unmanaged
class JointPassTerms {
  rate: Wide;
  firmness: Wide;
  substepsPerSecond: Wide;
  arcLead: Wide;
}

export const rigid = changetype<JointPassTerms>(memory.data(offsetof<JointPassTerms>(), 16));

/** C = (centre B + lever B) − (centre A + lever A), solved for both axes at once. */
@unmanaged
export class PointPart {
  impulseX: Wide;
  impulseY: Wide;
  leverAX: Wide;
  leverAY: Wide;
  leverBX: Wide;
  leverBY: Wide;
  massXX: Wide;
  massXY: Wide;
  massYY: Wide;

  @inline start(impulseX: Wide, impulseY: Wide): void {
    this.impulseX = impulseX;
    this.impulseY = impulseY;
    this.leverAX = this.leverAY = this.leverBX = this.leverBY = ZERO;
  }

  @inline push(block: Block, x: Wide, y: Wide): void {
    block.push(x, y, cross(this.leverAX, this.leverAY, x, y), cross(this.leverBX, this.leverBY, x, y));
  }

  @inline aim(block: Block, change: Change, ax: Wide, ay: Wide, bx: Wide, by: Wide, compliance: Wide): void {
    change.twistA = cross(ax - this.leverAX, ay - this.leverAY, this.impulseX, this.impulseY);
    change.twistB = cross(bx - this.leverBX, by - this.leverBY, this.impulseX, this.impulseY);
    this.leverAX = ax;
    this.leverAY = ay;
    this.leverBX = bx;
    this.leverBY = by;

    // The diagonal's slight excess keeps the matrix invertible where a lock leaves one direction with no give.
    const xx =
      block.inverseMassAX + block.inverseMassBX + block.inverseInertiaA * ay * ay + block.inverseInertiaB * by * by;
    const yy =
      block.inverseMassAY + block.inverseMassBY + block.inverseInertiaA * ax * ax + block.inverseInertiaB * bx * bx;
    const xy = block.inverseInertiaA * ax * ay + block.inverseInertiaB * bx * by;
    const excess = (xx + yy) * wide(1e-6) + compliance;
    const scale = reciprocal((xx + excess) * (yy + excess) - xy * xy);
    this.massXX = (yy + excess) * scale;
    this.massXY = xy * scale;
    this.massYY = (xx + excess) * scale;
  }

  /** Leaves the new impulse in `wanted`, for `accept`. */
  @inline solve(biasX: Wide, biasY: Wide, firmness: Wide): void {
    const x = b.x - a.x - (b.spin * this.leverBY - a.spin * this.leverAY) + biasX;
    const y = b.y - a.y + (b.spin * this.leverBX - a.spin * this.leverAX) + biasY;
    wanted.x = firmness * (this.impulseX - (this.massXX * x + this.massXY * y));
    wanted.y = firmness * (this.impulseY - (this.massXY * x + this.massYY * y));
  }

  @inline accept(block: Block): void {
    this.push(block, wanted.x - this.impulseX, wanted.y - this.impulseY);
    this.impulseX = wanted.x;
    this.impulseY = wanted.y;
  }
}

/** @registers */
export namespace wanted {
  export let x: Wide;
  export let y: Wide;
}

/** One degree of freedom: a distance along an axis, or with no axis and arms of 1, the angle between the bodies. */
@unmanaged
export class AxisPart {
  impulse: Wide;
  x: Wide;
  y: Wide;
  armA: Wide;
  armB: Wide;
  /** The couple that comes with a unit of impulse. */
  couple: Wide;
  mass: Wide;
  position: Wide;

  @inline start(impulse: Wide): void {
    this.impulse = impulse;
    this.x = this.y = this.armA = this.armB = ZERO;
  }

  aim(block: Block, change: Change, x: Wide, y: Wide, armA: Wide, armB: Wide, couple: Wide, position: Wide): void {
    const impulse = this.impulse;
    change.x += impulse * (x - this.x);
    change.y += impulse * (y - this.y);
    change.twistA += impulse * (armA - this.armA);
    change.twistB += impulse * (armB - this.armB);
    this.x = x;
    this.y = y;
    this.armA = armA;
    this.armB = armB;
    this.mass = reciprocal(block.yieldAlong(x, y, armA, armB));
    this.couple = couple;
    this.position = position;
  }

  /** The impulse that would bring the speed to −bias. */
  @inline impulseFor(block: Block, bias: Wide, isAngular: bool): Wide {
    const speed = isAngular ? b.spin - a.spin : block.speedAlong(this.x, this.y, this.armA, this.armB);
    return this.impulse - this.mass * (speed + bias);
  }

  @inline accept(block: Block, impulse: Wide): void {
    block.pushAlong(impulse - this.impulse, this.x, this.y, this.armA, this.armB);
    this.impulse = impulse;
  }
}

/** What aiming has changed of a joint's impulses. One push applies it for all the parts. */
@unmanaged
export class Change {
  x: Wide;
  y: Wide;
  twistA: Wide;
  twistB: Wide;
}

/** min ≤ position ≤ max. Within the range it may go as far as an end, and no farther. Equal ends make a lock. */
@unmanaged
export class RangePart extends AxisPart {
  min: Wide;
  max: Wide;

  @inline limit(impulse: Wide, min: Wide, max: Wide): void {
    this.start(impulse);
    this.min = min;
    this.max = max;
  }

  /** The least and the greatest speed that keep it in range through this substep. */
  @inline get slowest(): Wide {
    return atMost(this.min - this.position, ZERO) * rigid.substepsPerSecond;
  }

  @inline get fastest(): Wide {
    return atLeast(this.max - this.position, ZERO) * rigid.substepsPerSecond;
  }

  @inline get error(): Wide {
    return this.position - between(this.position, this.min, this.max);
  }

  @inline solve(block: Block, isAngular: bool): void {
    const error = this.error;
    const inside = between(this.position, this.min, this.max);
    const toStop = this.impulseFor(block, rigid.rate * error, isAngular);
    const perLength = this.mass * rigid.substepsPerSecond;
    const impulse =
      atLeast(toStop + perLength * (this.min - inside), ZERO) + atMost(toStop + perLength * (this.max - inside), ZERO);
    this.accept(block, choose(equal(error, ZERO), ONE, rigid.firmness) * impulse);
  }
}

/** What the last `temper` gave. @registers */
export namespace spring {
  export let rate: Wide;
  export let firmness: Wide;
  export let drag: Wide;
}

/**
 * A spring with this stiffness and damping per unit of mass. Solving it implicitly damps it by stiffness × substep, so
 * that much counts toward the damping that was asked for. Only a spring that is stiff for the substep gets more.
 * @inline
 */
export function temper(stiffness: Wide, damping: Wide): void {
  const substep = wide(substepTime());
  const perSubstep = root(stiffness) * substep;
  const implicitShare = atMost(ONE, wide(32) * perSubstep * perSubstep * perSubstep);
  const drag = atLeast(damping, stiffness * substep * implicitShare);
  spring.rate = where(above(drag, ZERO), stiffness / drag);
  spring.drag = substep * drag;
  spring.firmness = (substep * drag) / (ONE + substep * drag);
}

/** Drives the speed toward `speed`, and the position toward `target`, with no more than `maxImpulse`. */
@unmanaged
export class DrivePart extends AxisPart {
  speed: Wide;
  target: Wide;
  rate: Wide;
  firmness: Wide;
  maxImpulse: Wide;
  /** rate × (position − target) as the substep began. The spring is implicit, so both passes solve for the same one. */
  bias: Wide;

  /** For a spring whose stiffness must not follow its effective mass: substep × damping, as a mass. */
  dragMass: Wide;

  @inline noteError(): void {
    this.bias = this.rate * (this.position - this.target);
  }

  @inline solve(block: Block, speed: Wide, isAngular: bool): void {
    const impulse = this.firmness * this.impulseFor(block, this.bias - speed, isAngular);
    this.accept(block, between(impulse, -this.maxImpulse, this.maxImpulse));
  }
}
