import type { Core } from "../core/core.js";
import { PhysicsError } from "../input/error.js";

export function raycast(
  _core: Core,
  _origin: unknown,
  _direction: unknown,
  _maxDistance: unknown,
  _filter: unknown,
): never {
  throw new PhysicsError("unsupported", "not built yet");
}

export function raycastAll(
  _core: Core,
  _origin: unknown,
  _direction: unknown,
  _maxDistance: unknown,
  _filter: unknown,
): never {
  throw new PhysicsError("unsupported", "not built yet");
}

export function raycastMany(_core: Core, _rays: unknown, _distances: unknown, _filter: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}

export function castShape(
  _core: Core,
  _shape: unknown,
  _origin: unknown,
  _direction: unknown,
  _maxDistance: unknown,
  _filter: unknown,
): never {
  throw new PhysicsError("unsupported", "not built yet");
}

export function queryPoint(_core: Core, _point: unknown, _filter: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}

export function queryBounds(_core: Core, _bounds: unknown, _filter: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}

export function queryRadius(_core: Core, _center: unknown, _radius: unknown, _filter: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}

export function queryShape(_core: Core, _shape: unknown, _position: unknown, _filter: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}

export function nearest(_core: Core, _point: unknown, _maxDistance: unknown, _filter: unknown): never {
  throw new PhysicsError("unsupported", "not built yet");
}
