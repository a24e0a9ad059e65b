/** Every number that tunes a character: its check, and its value in each preset. */
import { KNOBS } from "../bodies/options.js";
import { between, finite, LARGEST_FORCE, nonNegative } from "../input/check.js";
import type { PlatformerFeel, TopDownFeel } from "../types/characters.js";

export interface Setting {
  /** At 50 px/m: one for each preset, or one for all. */
  readonly values: readonly number[];
  /** Whether it has a length in it, and so scales with the world. */
  readonly scales: boolean;
  readonly check: (value: unknown, name: string) => number;
}

export type Settings<Name extends string = string> = Readonly<Record<Name, Setting>>;

const length = (...values: number[]): Setting => ({ values, scales: true, check: nonNegative });
const time = (...values: number[]): Setting => ({ values, scales: false, check: nonNegative });
const upTo = (most: number, ...values: number[]): Setting => ({
  values,
  scales: false,
  check: (value, name) => between(value, name, 0, most),
});

export const COMMON: Settings<"maxSlope" | "stepHeight" | "snapDistance" | "pushForce"> = {
  maxSlope: upTo(Math.PI / 2, 0.8),
  stepHeight: length(4),
  snapDistance: length(6),
  pushForce: { ...upTo(LARGEST_FORCE, 2000), scales: true },
};

export const PLATFORMER_PRESETS = ["tight", "standard", "floaty"] as const;
export const PLATFORMER: Settings<keyof PlatformerFeel> = {
  gravity: length(1400, 980, 600),
  jumpSpeed: length(420, 350, 280),
  moveSpeed: length(250, 200, 150),
  maxFallSpeed: length(400, 600, 300),
  coyoteTime: time(0.08, 0.1, 0.15),
  jumpBuffer: time(0.1, 0.08, 0.06),
  jumpCut: upTo(1, 0.4, 0.5, 0.6),
  groundAcceleration: length(1500, 1000, 600),
  airAcceleration: length(1200, 800, 500),
  groundFriction: length(1200, 800, 400),
  airFriction: length(200, 100, 50),
  slopeSpeedFactor: { ...time(0), check: finite },
  cornerCorrection: length(4),
};

export const TOP_DOWN_PRESETS = ["fast", "standard", "slow"] as const;
export const TOP_DOWN: Settings<keyof TopDownFeel> = {
  moveSpeed: length(250, 180, 100),
  maxSpeed: length(300, 220, 120),
  acceleration: length(2000, 1200, 600),
  friction: length(1500, 800, 500),
  dashSpeed: length(800, 600, 400),
  dashDuration: time(0.1, 0.15, 0.2),
  dashCooldown: time(0.5, 0.8, 1.5),
  dashExit: upTo(1, 0.3),
  snapAngle: { ...time(0), check: KNOBS.snapAngle[1] },
};
