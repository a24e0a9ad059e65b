import type { Vec2 } from "./common.js";

export interface WorldOptions {
  /** Default (0, 980). */
  gravity?: Vec2;
  /** Default 50. Scales defaults and the solver's tolerances, and turns area into mass. It converts no value you give. */
  pixelsPerMeter?: number;
  /** Steps per second. Default 60. */
  stepRate?: number;
  /** Solver substeps per step. Default 4. */
  substeps?: number;
  /** Default true: under a speed of 2.5 for 0.5 s. */
  sleep?: boolean | { speed?: number; time?: number };
  /** Default 20,000. Spin is capped at an eighth of a turn a step, except for a centred circle. */
  maxSpeed?: number;
  /**
   * Who collides with whom, declared once. Naming a pair on either side is enough. Layer 0 is "default", which meets
   * every layer unless the table has a row for it; up to 31 other names are numbered as they first appear.
   */
  layers?: Record<string, readonly string[]>;
}

/** Columns indexed by `Body.index`. */
export interface Poses {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly angle: Float32Array;
}
export interface Velocities {
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  readonly angularVelocity: Float32Array;
}

export interface Snapshot {
  readonly byteLength: number;
  readonly stepCount: number;
}
export interface Stats {
  bodies: number;
  awakeBodies: number;
  contacts: number;
  joints: number;
  memoryBytes: number;
  phaseMs: Record<string, number>;
}
