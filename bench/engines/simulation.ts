import type { Pose } from "../scenes/quality.js";

/** A scene, built in one engine at that engine's default solver settings. */
export interface Simulation {
  step(): void;
  /** In the order of the scene's bodies. */
  poses(): Pose[];
  dispose(): void;
}
