/** What was destroyed since the last step. The next step's exit events name it, so it is part of the state. */
import type { BodyHandle } from "../bodies/body.js";
import type { ColliderHandle } from "../bodies/collider.js";
import { NOTHING } from "../bodies/options.js";
import type { Core } from "../core/core.js";
import { Chain, Parts, Table, WorldState } from "../kernel/generated/layout.js";
import { i32 } from "../kernel/instance.js";
import { follow } from "../kernel/rows.js";

const retiredParts = (core: Core): number => follow(core.world + WorldState.retiredParts);

/** A retired row may also be a piece of a collider, with no handle. */
export function leavingColliders(core: Core): ColliderHandle[] {
  const table = retiredParts(core);
  const first = follow(table + Table.WORDS);
  const { colliders } = core;
  const rows = Array.from(i32.subarray(first, first + i32[table + Table.count]));
  const leaders = rows.filter((row) => colliders.rows.int(Parts.chain, row, Chain.leader) === row);
  return leaders.map((row) => colliders.at(row));
}

export function departedBodies(leaving: readonly ColliderHandle[]): BodyHandle[] {
  return [...new Set(leaving.map(({ body }) => body))].filter((body) => !body.alive);
}

/** An earlier snapshot can revive these handles. Each function puts one back as it was when it died. */
export function rememberDeparted(core: Core): readonly (() => void)[] {
  if (!i32[retiredParts(core) + Table.count]) return NOTHING;
  const leaving = leavingColliders(core);
  return [...leaving, ...departedBodies(leaving)].map((handle) => handle.rememberDeath());
}
