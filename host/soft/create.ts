import type { Core } from "../core/core.js";
import { PhysicsError } from "../input/error.js";

export function createRope(_core: Core, _options: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}

export function createCloth(_core: Core, _options: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}

export function createSoftBody(_core: Core, _options: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}

export function readTear(_core: Core, _word: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}
