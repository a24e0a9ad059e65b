/** What was destroyed since the last step. The next step's exit events name it, so it is part of the state. */
import type { ColliderHandle } from "../bodies/collider.js";
import type { Core } from "../core/core.js";
import type { Entity, SavedTombstone } from "../core/entity.js";
import { PartLinks, Parts, Table, WorldState } from "../kernel/generated/layout.js";
import { i32 } from "../kernel/instance.js";
import { deref } from "../kernel/rows.js";

const retiredParts = (core: Core): number => deref(core.world + WorldState.retiredParts);
const retiredCount = (core: Core): number => i32[retiredParts(core) + Table.count];

/** Null where that row is a piece of a collider, with no handle. */
function destroyedAt(core: Core, index: number): ColliderHandle | null {
  const row = i32[deref(retiredParts(core) + Table.WORDS) + index];
  return core.colliders.rows.int(Parts.links, row, PartLinks.leader) === row ? core.colliders.at(row) : null;
}

export function destroyedColliders(core: Core): ColliderHandle[] {
  return Array.from({ length: retiredCount(core) }, (_, i) => destroyedAt(core, i)).filter((each) => each !== null);
}

/** An earlier snapshot can revive these handles, so a later one has to keep their tombstones. Its records are reused. */
export class SavedTombstones {
  readonly #handles: Entity<object>[] = [];
  readonly #saved: SavedTombstone[] = [];
  #count = 0;

  #keep(handle: Entity<object>): void {
    this.#saved[this.#count] ??= { tombstone: null, traits: handle.traits };
    handle.saveTombstone(this.#saved[this.#count]);
    this.#handles[this.#count++] = handle;
  }

  save(core: Core): void {
    this.#count = 0;
    for (let i = 0, count = retiredCount(core); i < count; i++) {
      const collider = destroyedAt(core, i);
      if (collider) this.#keep(collider);
      if (collider && !collider.body.alive) this.#keep(collider.body);
    }
  }

  restore(): void {
    for (let i = 0; i < this.#count; i++) this.#handles[i].restoreTombstone(this.#saved[i]);
  }
}
