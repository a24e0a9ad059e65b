import type { BodyOptions } from "./bodies.js";
import type { WorldOptions } from "./world.js";

export interface SaveOptions {
  exact?: boolean;
}

/** Lists of the creating calls' options, where a body is named by its id. */
export interface Scene {
  format: "thud2d-scene";
  version: number;
  world?: WorldOptions;
  bodies?: (BodyOptions & { id?: number })[];
}
