/**
 * Four contacts, one per lane. Normals and levers are fixed for the step, so each point is a few scalars, and its gap
 * in any substep is a dot product with the bodies' shifts.
 *
 * Two points are solved together, exactly. Solving them in turn was rejected: it favours one side, so stacks sway and
 * a box that lands flat leaves with a spin.
 */
import { atLeast, atMost, between, notAbove, ONE, Wide, where, wide, workOutNow, ZERO } from "../math/wide";
import { a, Block, b } from "./movers";

@unmanaged
export class ContactPoint {
  mass: Wide;
  /** The speed along the tangent that a unit of its impulse makes. Friction allows for it, so both go in one push. */
  slip: Wide;
  impulse: Wide;
  gap: Wide;
  startGap: Wide;

  /** It may close its gap in this substep, and no more. A spring also pushes an overlap out. */
  @inline leastSpeed(isSoft: bool): Wide {
    const closing = atLeast(this.gap, ZERO) * pass.closingRate;
    return isSoft ? closing + atMost(atMost(this.gap, ZERO) * pass.pushRate, pass.pushLimit) : closing;
  }

  @inline private get give(): Wide {
    return where(notAbove(this.gap, ZERO), pass.give);
  }

  @inline softened(value: Wide, isSoft: bool): Wide {
    return isSoft ? value * (ONE - this.give) : value;
  }

  /** The change of its impulse that would make up this speed, were it the only point and able to pull. */
  @inline changeAlone(shortfall: Wide, impulse: Wide, isSoft: bool): Wide {
    const change = this.softened(this.mass, isSoft) * shortfall;
    return isSoft ? change - this.give * impulse : change;
  }
}

/** How a contact's second point stands to its first. */
@unmanaged
export class Coupling {
  span: Wide;
  /** The impulse that each point is spared for a unit of impulse at the other. */
  firstShare: Wide;
  secondShare: Wide;
  echo: Wide;
}

/** Points that are close together, or on bodies that cannot turn, are nearly one. This keeps their answer finite. */
const CONDITIONING: f32 = 1.0002;

/** The constants of one pass over a group of contacts. They are in memory, or V8 would work them out again for each block. */
@unmanaged
class ContactPass {
  // From a gap to the speed that does away with it, so these two are negative.
  closingRate: Wide;
  pushRate: Wide;
  pushLimit: Wide;
  give: Wide;
}

export const pass = changetype<ContactPass>(memory.data(offsetof<ContactPass>(), 16));

/** A value for each of the two points: speeds from `measure`, and then changes of impulse from `solve`. @registers */
export namespace at {
  export let first: Wide;
  export let second: Wide;
}

/** What the points' impulses come to. @registers */
namespace net {
  export let x: Wide;
  export let y: Wide;
  export let twistA: Wide;
  export let twistB: Wide;
}

/** Its first point follows it in memory, and then any second one and its coupling. */
@unmanaged
export class ContactBlock extends Block {
  normalX: Wide;
  normalY: Wide;
  /** Of the first point. */
  armA: Wide;
  armB: Wide;
  /** Both points lie on the tangent, so they share one friction constraint. */
  frictionArmA: Wide;
  frictionArmB: Wide;
  frictionMass: Wide;
  friction: Wide;
  surfaceSpeed: Wide;
  frictionImpulse: Wide;
  totalImpulse: Wide;

  @inline get first(): ContactPoint {
    return changetype<ContactPoint>(changetype<usize>(this) + offsetof<ContactBlock>());
  }

  @inline get second(): ContactPoint {
    return changetype<ContactPoint>(changetype<usize>(this) + blockBytes(1));
  }

  @inline get coupling(): Coupling {
    return changetype<Coupling>(changetype<usize>(this.second) + offsetof<ContactPoint>());
  }

  /** How fast each gap opens, at the velocities in `a` and `b`. */
  @inline measure(points: i32): void {
    at.first = this.speedAlong(this.normalX, this.normalY, this.armA, this.armB);
    at.second = points === 2 ? at.first + this.coupling.span * (a.spin - b.spin) : at.first;
  }

  @inline tangentSpeed(): Wide {
    return this.speedAlong(ZERO - this.normalY, this.normalX, this.frictionArmA, this.frictionArmB);
  }

  @inline private combine(points: i32, first: Wide, second: Wide): void {
    const sum = points === 2 ? first + second : first;
    net.x = sum * this.normalX;
    net.y = sum * this.normalY;
    net.twistA = sum * this.armA;
    net.twistB = sum * this.armB;
    if (points === 1) return;
    net.twistA -= second * this.coupling.span;
    net.twistB -= second * this.coupling.span;
  }

  @inline pushAt(points: i32, first: Wide, second: Wide): void {
    this.combine(points, first, second);
    this.push(net.x, net.y, net.twistA, net.twistB);
  }

  @inline pushAndRub(points: i32, first: Wide, second: Wide, friction: Wide): void {
    this.combine(points, first, second);
    net.x -= friction * this.normalY;
    net.y += friction * this.normalX;
    this.push(net.x, net.y, net.twistA + friction * this.frictionArmA, net.twistB + friction * this.frictionArmB);
  }

  /**
   * From how much too slow each point is, in `at`, to the changes of these impulses that leave none too slow and none
   * pulling. If `isSoft`, a point that overlaps is a spring of its own. With two points it starts from the answer for the
   * case that both push; one round of solving each in turn then settles every other case.
   */
  @inline solve(points: i32, first: Wide, second: Wide, isSoft: bool): void {
    at.first = this.first.changeAlone(at.first, first, isSoft);
    if (points === 2) {
      at.second = this.second.changeAlone(at.second, second, isSoft);
      const firstShare = this.first.softened(this.coupling.firstShare, isSoft);
      const secondShare = this.second.softened(this.coupling.secondShare, isSoft);
      const echo = isSoft ? echoOf(firstShare, secondShare) : this.coupling.echo;
      const guess = atLeast(echo * (at.first - firstShare * at.second), ZERO - first);
      at.second = atLeast(at.second - secondShare * guess, ZERO - second);
      at.first -= firstShare * at.second;
    }
    at.first = atLeast(at.first, ZERO - first);
  }

  /** Updates the points' impulses, leaves the changes in `at`, and returns the whole load. */
  @inline private resolve(points: i32, isSoft: bool): Wide {
    const first = this.first;
    const second = points === 2 ? this.second : first;
    this.measure(points);
    workOutNow(at.second);
    at.first = first.leastSpeed(isSoft) - at.first;
    at.second = second.leastSpeed(isSoft) - at.second;
    this.solve(points, first.impulse, second.impulse, isSoft);
    const firstLoad = first.impulse + at.first;
    const secondLoad = second.impulse + at.second;
    first.impulse = firstLoad;
    if (points === 1) return firstLoad;
    second.impulse = secondLoad;
    return firstLoad + secondLoad;
  }

  @inline pushApart(points: i32): void {
    this.resolve(points, true);
    this.pushAt(points, at.first, at.second);
  }

  /** Takes back the speed that pushing apart gave, so that an overlap does not become a bounce, and applies friction. */
  @inline relax(points: i32): void {
    let lag = this.surfaceSpeed - this.tangentSpeed();
    workOutNow(lag);
    const load = this.resolve(points, false);
    lag -= this.first.slip * at.first;
    if (points === 2) lag -= this.second.slip * at.second;

    const limit = this.friction * load;
    const before = this.frictionImpulse;
    const change = between(this.frictionMass * lag, ZERO - before - limit, limit - before);
    this.frictionImpulse = before + change;
    this.totalImpulse += load;
    this.pushAndRub(points, at.first, at.second, change);
  }
}

/** How much a change at one point grows, as the two answer each other without end. @inline */
export function echoOf(firstShare: Wide, secondShare: Wide): Wide {
  return ONE / (wide(CONDITIONING) - firstShare * secondShare);
}

/** @inline */
export function blockBytes(points: i32): usize {
  const one = offsetof<ContactBlock>() + offsetof<ContactPoint>();
  return points === 2 ? one + offsetof<ContactPoint>() + offsetof<Coupling>() : one;
}
