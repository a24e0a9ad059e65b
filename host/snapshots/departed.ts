/** What was destroyed since the last step. The next step's exit events name it, so it is part of the state. */
import type { ColliderHandle } from "../bodies/collider.js";
import type { Core } from "../core/core.js";
import type { Entity, Grave } from "../core/entity.js";
import { Chain, Parts, Table, WorldState } from "../kernel/generated/layout.js";
import { i32 } from "../kernel/instance.js";
import { follow } from "../kernel/rows.js";

const retiredParts = (core: Core): number => follow(core.world + WorldState.retiredParts);
const retiredCount = (core: Core): number => i32[retiredParts(core) + Table.count];

/** Null where that retired row is a piece of a collider, with no handle. */
function leavingAt(core: Core, index: number): ColliderHandle | null {
  const row = i32[follow(retiredParts(core) + Table.WORDS) + index];
  return core.colliders.rows.int(Parts.chain, row, Chain.leader) === row ? core.colliders.at(row) : null;
}

export function leavingColliders(core: Core): ColliderHandle[] {
  return Array.from({ length: retiredCount(core) }, (_, i) => leavingAt(core, i)).filter((each) => each !== null);
}

/** An earlier snapshot can revive these handles, so a later one has to know how they died. Its records are reused. */
export class Departed {
  readonly #handles: Entity<object>[] = [];
  readonly #graves: Grave[] = [];
  #count = 0;

  #keep(handle: Entity<object>): void {
    this.#graves[this.#count] ??= { remains: null, traits: handle.traits };
    handle.describeGrave(this.#graves[this.#count]);
    this.#handles[this.#count++] = handle;
  }

  save(core: Core): void {
    this.#count = 0;
    for (let i = 0, count = retiredCount(core); i < count; i++) {
      const collider = leavingAt(core, i);
      if (collider) this.#keep(collider);
      if (collider && !collider.body.alive) this.#keep(collider.body);
    }
  }

  restore(): void {
    for (let i = 0; i < this.#count; i++) this.#handles[i].returnToGrave(this.#graves[i]);
  }
}
