/**
 * A constraint as an implicit damped spring (Erin Catto, "Solver2D"). Its accumulated impulse becomes
 *
 *     massScale × (impulse − effectiveMass × (speed + biasRate × error))
 *
 * so a massScale of 1 with a biasRate of 0 is a rigid constraint on the velocity alone. `impulseScale` is 1 − massScale.
 */

import { TURN } from "../math/trig";
import { above, atLeast, atMost, ONE, root, Wide, where, wide, ZERO } from "../math/wide";
import { STABLE_CYCLES } from "../state/constants";
import { substepTime } from "../state/world";

/** What the last `setSoftness` or `setSpringSoftness` gave. @registers */
export namespace softness {
  export let biasRate: Wide;
  export let massScale: Wide;
  /** The substep times the damping per unit of mass. Only `setSpringSoftness` gives it. */
  export let damping: Wide;
}

/** The stiffest spring that is stable at this substep. @inline */
export function stableHertz(): f32 {
  return STABLE_CYCLES / substepTime();
}

/** With ω = 2π hertz and c = 2ζ + ωh: biasRate = ω / c, and massScale = ωhc / (1 + ωhc). @inline */
export function setSoftness(hertz: Wide, dampingRatio: Wide): void {
  const omega = wide(TURN) * hertz;
  const omegaH = omega * wide(substepTime());
  const c = dampingRatio + dampingRatio + omegaH;
  softness.biasRate = omega / c;
  softness.massScale = ONE - ONE / (ONE + omegaH * c);
}

/**
 * For a user's spring, with a stiffness ω² and a damping 2ζω. Implicit Euler would add ω²h of damping, and an undamped
 * spring would die away. So only the share 32 (ωh)³ of that is kept, which is enough for stability, and it counts toward
 * the damping that was asked for.
 * @inline
 */
export function setSpringSoftness(stiffness: Wide, damping: Wide): void {
  const h = wide(substepTime());
  const omegaH = root(stiffness) * h;
  const implicitShare = atMost(ONE, wide(32) * omegaH * omegaH * omegaH);
  const c = atLeast(damping, stiffness * h * implicitShare);
  softness.biasRate = where(above(c, ZERO), stiffness / c);
  softness.damping = h * c;
  softness.massScale = (h * c) / (ONE + h * c);
}
