/** A 64-bit digest of all the state. It finds accidents, such as a desync, and is no defence against forgery. */
import { PagedTable } from "../memory/paged";
import { Table } from "../memory/table";
import { Settings, tableAt, tableCount, world } from "../state/world";
import { refreshMasses } from "./mass";

/** 2⁶⁴ over the golden ratio. */
const MULTIPLIER: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

/** @inline */
function mix(digest: u64, word: u64): u64 {
  const product = (digest ^ word) * MULTIPLIER;
  return product ^ (product >> 29);
}

/** Every record is a whole number of 32-bit words. */
export function mixBytes(seed: u64, start: usize, bytes: usize): u64 {
  let digest = seed;
  let at = start;
  for (; at + 8 <= start + bytes; at += 8) digest = mix(digest, load<u64>(at));
  return bytes & 4 ? mix(digest, load<u32>(at)) : digest;
}

export function mixCells(seed: u64, table: Table, fromColumn: i32, toColumn: i32, first: i32, rows: i32): u64 {
  let digest = seed;
  for (let column = fromColumn; column < toColumn; column++) {
    digest = mixBytes(digest, table.cell(column, first), <usize>rows * <usize>table.strides[column]);
  }
  return digest;
}

/** A page's digest is kept until it is edited, so that a large level costs next to nothing. */
function mixPages(seed: u64, table: PagedTable): u64 {
  let digest = mixCells(seed, table, 0, table.movingColumns, 0, table.count);
  for (let index = 0; index < table.pageCount; index++) {
    const page = table.pageList[index];
    const first = index << table.pageShift;
    const rows = min(1 << table.pageShift, table.count - first);
    if (page.unhashed) page.digest = mixCells(MULTIPLIER, table, table.movingColumns, table.stateColumns, first, rows);
    page.unhashed = 0;
    digest = mix(digest, page.digest);
  }
  return digest;
}

const result = memory.data(8, 8);

/** The address of the digest. */
export function hashWorld(): usize {
  refreshMasses();
  let digest = mixBytes(MULTIPLIER, changetype<usize>(world.settings), offsetof<Settings>());
  for (let index = 0; index < tableCount(); index++) {
    const table = tableAt(index);
    digest = mix(digest, ((<u64>table.freeLink) << 32) | table.count);
    if (!table.count) continue;
    digest = table.pages
      ? mixPages(digest, changetype<PagedTable>(table))
      : mixCells(digest, table, 0, table.stateColumns, 0, table.count);
  }
  store<u64>(result, mix(digest, 0));
  return result;
}
