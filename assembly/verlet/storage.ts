/**
 * The ranges that soft bodies have in their tables. A range that is given up stays as a gap, and the gaps are closed once
 * they outweigh the rest. Closing each at once was rejected: destroying many ropes would take quadratic time.
 */

import { sortList } from "../memory/sort";
import { List, Table } from "../memory/table";
import { CouplingLoad, SoftFlag } from "../state/soft";
import { world } from "../state/world";
import { SoftView } from "./view";

/** Sort keys: a range's first row in the high half, and its soft body's row in the low half. */
const ranges = new List<u64>();

function moveRows(table: Table, to: i32, from: i32, rows: i32): void {
  for (let column = 0; column < table.stateColumns; column++) {
    memory.copy(table.cell(column, to), table.cell(column, from), <usize>rows * <usize>table.strides[column]);
  }
}

function closeGaps(ofPoints: bool): void {
  const table = ofPoints ? <Table>world.softPoints : <Table>world.softLinks;
  const states = world.softBodies.state;
  let used = 0;
  ranges.count = 0;
  for (let row = 0; row < world.softBodies.count; row++) {
    if (!states[row].has(SoftFlag.Alive)) continue;
    used += ofPoints ? states[row].paddedPointCount : states[row].blockCapacity;
    ranges.push(((<u64>(ofPoints ? states[row].firstPoint : states[row].firstBlock)) << 32) | row);
  }
  if (used * 2 >= table.count) return;

  sortList(ranges);
  if (!ofPoints) world.softLinks.markRangeEdited(0, table.count);
  table.count = 0;
  for (let i = 0; i < ranges.count; i++) {
    const owner = states[<i32>ranges[i]];
    const rows = ofPoints ? owner.paddedPointCount : owner.blockCapacity;
    moveRows(table, table.count, <i32>(ranges[i] >> 32), rows);
    if (ofPoints) owner.firstPoint = table.count;
    else owner.firstBlock = table.count;
    table.count += rows;
  }
}

export function compactSoftTables(): void {
  closeGaps(true);
  closeGaps(false);
}

/** Call before writing to a soft body's rows of `SoftLinks`. If it needs more than it has, they and the view move. */
export function editBlocks(soft: SoftView, needed: i32): void {
  const links = world.softLinks;
  const state = soft.state;
  if (needed > state.blockCapacity) {
    const capacity = needed + ((needed - state.linkBlocks) >> 1);
    if (state.firstBlock + state.blockCapacity === links.count) {
      links.addRows(capacity - state.blockCapacity);
    } else {
      const first = links.addRows(capacity);
      moveRows(links, first, state.firstBlock, state.linkBlocks);
      state.firstBlock = first;
    }
    state.blockCapacity = capacity;
    soft.open(soft.row);
  }
  links.markRangeEdited(state.firstBlock, needed);
}

/** A rigid body's row of `CouplingLoads`, to write to. */
export function editCouplingLoad(body: i32): CouplingLoad {
  const loads = world.couplingLoads;
  if (body >= loads.count) loads.addRows(body + 1 - loads.count);
  loads.markEdited(body);
  return loads.load[body];
}

export function clearCouplingLoad(body: i32): void {
  const stored = editCouplingLoad(body);
  stored.x = stored.y = stored.torque = 0;
}
