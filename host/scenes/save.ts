import type { Core } from "../core/core.js";
import { PhysicsError } from "../input/error.js";

export function saveScene(_core: Core, _options: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}
