import type { ColliderHandle } from "../bodies/collider.js";
import { orDefault } from "../core/config.js";
import type { Core } from "../core/core.js";
import { PhysicsError } from "../input/error.js";
import type { Body, Separation } from "../types/bodies.js";
import { readReach } from "./arguments.js";
import { QUERY_KEYS, readFilter, sift } from "./filter.js";
import { bodiesOf, collidersOf, separationAt } from "./results.js";

/** Between two tilemaps, each tile of one may be measured against each tile of the other. */
const MOST_CELL_PAIRS = 1e8;

export function colliderOverlaps(core: Core, colliders: readonly ColliderHandle[], filter: unknown): Body[] {
  const sieve = readFilter(core, filter, QUERY_KEYS, "include");
  core.ask();
  const found = colliders.flatMap((collider) =>
    collider.alive ? collidersOf(core, sift(core, sieve).overlapCollider(collider.row)) : [],
  );
  return bodiesOf(found, sieve);
}

function cellsOf({ shape, body: { tilemap } }: ColliderHandle): number {
  return tilemap && !shape ? tilemap.width * tilemap.height : 0;
}

export function contactBetween(collider: ColliderHandle, other: ColliderHandle, within: unknown): Separation | null {
  const reach = readReach(orDefault(within, Infinity), "within");
  if (!collider.alive) throw new PhysicsError("destroyed", "this collider has been destroyed");
  if (cellsOf(collider) * cellsOf(other) > MOST_CELL_PAIRS) {
    throw new PhysicsError("limit", "contactWith between two tilemaps takes at most 100,000,000 pairs of cells");
  }
  const address = collider.core.ask().separateColliders(collider.row, other.row, reach);
  return address ? separationAt(address, 0, 0) : null;
}
