/**
 * Four contacts, one per lane. Normals and levers are fixed for the step, so each point is a few scalars, and its gap
 * in any substep is a dot product with the bodies' shifts.
 *
 * Two points are solved together, exactly. Solving them in turn was rejected: it favours one side, so stacks sway and
 * a box that lands flat leaves with a spin.
 */
import { atLeast, atMost, between, notAbove, ONE, Wide, where, wide, ZERO } from "../math/wide";
import { a, Block, b } from "./movers";

@unmanaged
export class ContactPoint {
  mass: Wide;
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
    return this.speedAlong(-this.normalY, this.normalX, this.frictionArmA, this.frictionArmB);
  }

  @inline pushAt(points: i32, first: Wide, second: Wide): void {
    if (points === 1) {
      this.pushAlong(first, this.normalX, this.normalY, this.armA, this.armB);
    } else {
      const sum = first + second;
      const twist = second * this.coupling.span;
      this.push(sum * this.normalX, sum * this.normalY, sum * this.armA - twist, sum * this.armB - twist);
    }
  }

  @inline rub(impulse: Wide): void {
    this.pushAlong(impulse, -this.normalY, this.normalX, this.frictionArmA, this.frictionArmB);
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

  /** Returns the load on the contact. */
  @inline private resolve(points: i32, isSoft: bool): Wide {
    const first = this.first;
    const second = points === 2 ? this.second : first;
    this.measure(points);
    at.first = first.leastSpeed(isSoft) - at.first;
    at.second = second.leastSpeed(isSoft) - at.second;
    const firstBefore = first.impulse;
    const secondBefore = second.impulse;
    this.solve(points, firstBefore, secondBefore, isSoft);
    first.impulse = firstBefore + at.first;
    if (points === 2) second.impulse = secondBefore + at.second;
    this.pushAt(points, at.first, at.second);
    return points === 2 ? firstBefore + at.first + (secondBefore + at.second) : firstBefore + at.first;
  }

  @inline pushApart(points: i32): void {
    this.resolve(points, true);
  }

  /** Takes back the speed that pushing apart gave, so that an overlap does not become a bounce, and applies friction. */
  @inline relax(points: i32): void {
    const load = this.resolve(points, false);
    const limit = this.friction * load;
    const before = this.frictionImpulse;
    const change = between(
      this.frictionMass * (this.surfaceSpeed - this.tangentSpeed()),
      ZERO - limit - before,
      limit - before,
    );
    this.frictionImpulse = before + change;
    this.totalImpulse += load;
    this.rub(change);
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
