import { PhysicsError } from "../input/error.js";

export function loadScene(_scene: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}
