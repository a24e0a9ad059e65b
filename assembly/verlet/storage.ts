/**
 * The ranges that soft bodies have in their tables. A range that is given up stays as a gap, and the gaps are closed once
 * they outweigh the rest. Closing each at once was rejected: destroying many ropes would take quadratic time.
 */

import { Colouring } from "../constraints/colouring";
import { Column } from "../memory/column";
import { sortList } from "../memory/sort";
import { List, NONE, Table } from "../memory/table";
import { Mooring, SoftFlag } from "../state/soft";
import { world } from "../state/world";
import { enterSoft, Link, soft, softRow } from "./current";

function moveRows(table: Table, to: i32, from: i32, rows: i32): void {
  for (let column = 0; column < table.stateColumns; column++) {
    memory.copy(table.cell(column, to), table.cell(column, from), <usize>rows * <usize>table.strides[column]);
  }
}

/** Each is a range's first row above its soft body's row. */
const ranges = new List<u64>();

function closeGaps(ofPoints: bool): void {
  const table = ofPoints ? changetype<Table>(world.softPoints) : changetype<Table>(world.softLinks);
  const softs = world.softBodies.soft;
  let used = 0;
  ranges.count = 0;
  for (let row = 0; row < world.softBodies.count; row++) {
    if (!softs[row].has(SoftFlag.Alive)) continue;
    used += ofPoints ? softs[row].pointRoom : softs[row].blockRoom;
    ranges.push(((<u64>(ofPoints ? softs[row].firstPoint : softs[row].firstBlock)) << 32) | row);
  }
  if (used * 2 >= table.count) return;

  sortList(ranges);
  if (!ofPoints) world.softLinks.touchRange(0, table.count);
  table.count = 0;
  for (let i = 0; i < ranges.count; i++) {
    const owner = softs[<i32>ranges[i]];
    const rows = ofPoints ? owner.pointRoom : owner.blockRoom;
    moveRows(table, table.count, <i32>(ranges[i] >> 32), rows);
    if (ofPoints) owner.firstPoint = table.count;
    else owner.firstBlock = table.count;
    table.count += rows;
  }
}

export function tidySoftTables(): void {
  closeGaps(true);
  closeGaps(false);
}

/** Call before writing to the current soft body's rows of `SoftLinks`. They move, if it needs more than it has. */
export function editBlocks(needed: i32): void {
  const links = world.softLinks;
  if (needed > soft.blockRoom) {
    const room = needed + ((needed - soft.linkBlocks) >> 1);
    if (soft.firstBlock + soft.blockRoom === links.count) {
      links.addRows(room - soft.blockRoom);
    } else {
      const first = links.addRows(room);
      moveRows(links, first, soft.firstBlock, soft.linkBlocks);
      soft.firstBlock = first;
    }
    soft.blockRoom = room;
    enterSoft(softRow);
  }
  links.touchRange(soft.firstBlock, needed);
}

/** A link or a cord, before it is dealt into a block. */
@unmanaged
export class LooseLink {
  a: i32;
  b: i32;
  rest: f32;
  stiffness: f32;
}

export const looseLinks = new List<LooseLink>();
const colouring = new Colouring();

/** Colours `looseLinks`, and returns how many blocks they need. */
export function colourLinks(pointCount: i32): i32 {
  colouring.begin(1, looseLinks.count, pointCount + 1);
  for (let i = 0; i < looseLinks.count; i++) colouring.add(i, 0, looseLinks[i].a + 1, looseLinks[i].b + 1);
  colouring.finish(NONE);
  return colouring.lanes.count >> 2;
}

/** Writes what was last coloured to the current soft body's blocks, from this one on. */
export function dealLinks(firstBlock: i32): void {
  const numbers: Column<i32> = colouring.lanes.items;
  for (let lane = 0; lane < colouring.lanes.count; lane++) {
    const link = Link.at(firstBlock * 4 + lane);
    if (numbers[lane] === NONE) {
      link.join(NONE, soft.pointCount, soft.pointCount, 0, 0);
    } else {
      const loose = looseLinks[numbers[lane]];
      link.join(numbers[lane], loose.a, loose.b, loose.rest, loose.stiffness);
    }
  }
}

/** A body's row of `SoftAnchors`, to write to. */
export function editMooring(body: i32): Mooring {
  const anchors = world.softAnchors;
  if (body >= anchors.count) anchors.addRows(body + 1 - anchors.count);
  anchors.touch(body);
  return anchors.mooring[body];
}

export function forgetLoad(body: i32): void {
  const mooring = editMooring(body);
  mooring.x = mooring.y = mooring.torque = 0;
}
