import type { Core } from "../core/core.js";
import { PhysicsError } from "../input/error.js";

export function createCharacter(_core: Core, _options: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}

export function createPlatformer(_core: Core, _options: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}

export function createTopDown(_core: Core, _options: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}
