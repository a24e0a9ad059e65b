/** For the debug build: every write to a paged row was marked, or a snapshot would have missed it. */

import { PagedTable } from "../memory/paged";
import { List } from "../memory/table";
import { world } from "../state/world";
import { mixCells } from "./hash";

/** A larger table is checked this many pages at a time, in rotation. */
const PAGES_PER_CHECK = 32;

/** By row: whether the step may write its moving cells unmarked. */
const isMoving = new List<u8>();

function findMovingRows(table: PagedTable): void {
  const rows = changetype<List<i32>>(table.movingRows);
  isMoving.reset(table.count);
  isMoving.items.fill(table.count, 0);
  for (let i = 0; i < rows.count; i++) if (rows[i] < table.count) isMoving[rows[i]] = 1;
}

function checksumOf(table: PagedTable, page: i32): u32 {
  const first = page << table.pageShift;
  const rows = min(1 << table.pageShift, table.count - first);
  let digest = mixCells(0, table, table.movingColumns, table.stateColumns, first, rows);
  for (let row = first; table.movingRows && row < first + rows; row++) {
    if (!isMoving[row]) digest = mixCells(digest, table, 0, table.movingColumns, row, 1);
  }
  return <u32>digest;
}

export function validatePages(table: PagedTable): void {
  if (table.movingRows) findMovingRows(table);
  for (let i = 0; i < min(table.pageCount, PAGES_PER_CHECK); i++) {
    const index = <i32>((world.settings.tick * PAGES_PER_CHECK + i) % table.pageCount);
    const page = table.pageList[index];
    const checksum = checksumOf(table, index);
    assert(!page.isChecked || page.checksum === checksum, "a paged row was written without being marked");
    page.checksum = checksum;
    page.isChecked = 1;
  }
}
