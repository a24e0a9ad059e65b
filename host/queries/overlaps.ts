import type { ColliderHandle } from "../bodies/collider.js";
import type { Core } from "../core/core.js";
import { PhysicsError } from "../input/error.js";
import type { Body, Separation } from "../types/bodies.js";

export function colliderOverlaps(_core: Core, _colliders: readonly ColliderHandle[], _filter: unknown): Body[] {
  throw new PhysicsError("unsupported", "overlapping is not built yet");
}

export function contactBetween(_collider: ColliderHandle, _other: ColliderHandle, _within: unknown): Separation | null {
  throw new PhysicsError("unsupported", "contactWith is not built yet");
}
