import type { Core } from "./core/core.js";
import { Settings, Table, WorldState } from "./kernel/generated/layout.js";
import { i32 } from "./kernel/instance.js";
import { deref } from "./kernel/rows.js";
import type { Stats } from "./types/world.js";

export function statsOf(core: Core, phaseMs: Stats["phaseMs"]): Stats {
  const memoryBytes = core.forRead().worldBytes();
  const rowsOf = (table: WorldState): number => i32[deref(core.world + table) + Table.count];
  return {
    bodies: i32[core.settings + Settings.bodyCount],
    awakeBodies: rowsOf(WorldState.awake),
    contacts: rowsOf(WorldState.contacts) + i32[core.settings + Settings.restingCount],
    joints: i32[core.settings + Settings.jointCount],
    memoryBytes,
    phaseMs,
  };
}
