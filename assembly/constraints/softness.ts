/**
 * A constraint as an implicit damped spring (Erin Catto, "Solver2D"). Its accumulated impulse becomes
 *
 *     firmness × (impulse − mass × (speed + rate × error))
 *
 * so a firmness of 1 with a rate of 0 is a rigid constraint on the velocity alone.
 */
import { TURN } from "../math/trig";
import { ONE, Wide, wide } from "../math/wide";
import { STABLE_CYCLES } from "../state/constants";
import { world } from "../state/world";

/** What the last `soften` gave. @registers */
export namespace softness {
  export let rate: Wide;
  export let firmness: Wide;
}

/** @inline */
export function substepTime(): f32 {
  return world.settings.dt / <f32>world.settings.substeps;
}

/** The stiffest spring that is stable at this substep. @inline */
export function stableHertz(): f32 {
  return STABLE_CYCLES / substepTime();
}

/** @inline */
export function soften(hertz: Wide, dampingRatio: Wide): void {
  const omega = wide(TURN) * hertz;
  const perSubstep = omega * wide(substepTime());
  const drag = dampingRatio + dampingRatio + perSubstep;
  softness.rate = omega / drag;
  softness.firmness = ONE - ONE / (ONE + perSubstep * drag);
}
