import type { ColliderHandle } from "../bodies/collider.js";
import type { Core } from "../core/core.js";
import { orDefault } from "../input/check.js";
import { PhysicsError } from "../input/error.js";
import type { Body, Separation } from "../types/bodies.js";
import { readReach } from "./arguments.js";
import { applyFilter, QUERY_KEYS, readFilter } from "./filter.js";
import { bodiesOf, collidersOf, separationAt } from "./results.js";

/** Between two tilemaps, each tile of one may be measured against each tile of the other. */
const MOST_CELL_PAIRS = 1e8;

export function colliderOverlaps(core: Core, colliders: readonly ColliderHandle[], filter: unknown): Body[] {
  const spec = readFilter(core, filter, QUERY_KEYS, "include");
  core.forQuery();
  const found = colliders.flatMap((collider) =>
    collider.alive ? collidersOf(core, applyFilter(core, spec).overlapCollider(collider.row)) : [],
  );
  return bodiesOf(found, spec);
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
  const address = collider.core.forQuery().separateColliders(collider.row, other.row, reach);
  return address ? separationAt(address, 0, 0) : null;
}
