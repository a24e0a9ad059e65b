import type { World } from "./package.js";
import { millisecondsOf } from "./statistics.js";

export interface Profile {
  stepMs: number[];
  /** The mean for a step. */
  phaseMs: Record<string, number>;
}

export function profile(world: World, steps: number, onStep?: (done: number) => void): Profile {
  const result: Profile = { stepMs: [], phaseMs: {} };
  world.profile = true;
  for (let done = 1; done <= steps; done++) {
    result.stepMs.push(millisecondsOf(() => world.step()));
    for (const [phase, ms] of Object.entries(world.stats.phaseMs))
      result.phaseMs[phase] = (result.phaseMs[phase] ?? 0) + ms / steps;
    onStep?.(done);
  }
  return result;
}
