/**
 * A snapshot is an image of what changes in every step, and the pages of the paged tables. The host keeps both, and
 * shares the pages that have not changed. All of it follows from the tables' declarations.
 *
 * The image is the settings, each table's size, the rows of the tables that have no pages, and the moving cells.
 */

import { updateBodyProxies, updateMapProxy, updateProxy } from "../broad-phase/proxies";
import { Frame } from "../math/vector";
import { Column } from "../memory/column";
import { PAGE_BYTES, PagedTable } from "../memory/paged";
import { List, Table } from "../memory/table";
import { Tree } from "../spatial/tree";
import { Bodies, BodyFlag, BodyLinks } from "../state/bodies";
import { Settings, tableAt, tableCount, world } from "../state/world";
import { refreshMasses } from "./mass";
import { restorePreviousLink } from "./parts";
import { validateWorld } from "./validate";

@unmanaged
class TableSize {
  count: i32;
  freeLink: i32;
}

const image = new List<u8>();
const pageBuffer = memory.data(PAGE_BYTES, 16);
/** Where the next bytes are read or written. */
let cursor: usize = 0;
let restoring = false;

/** Saving and restoring walk the same cells, in the one direction or the other. */
function transfer(cells: usize, bytes: usize): void {
  if (restoring) memory.copy(cells, cursor, bytes);
  else memory.copy(cursor, cells, bytes);
  cursor += bytes;
}

function transferRows(table: Table, first: i32, rows: i32): void {
  for (let column = 0; column < table.stateColumns; column++) {
    transfer(table.cell(column, first), <usize>rows * <usize>table.strides[column]);
  }
}

/**
 * The state of one row, for the host to remember it by. Returns where it is, which is always the same place.
 * `transferRows` would call out of WebAssembly for each cell, on every `destroy`.
 */
export function packRow(address: usize, row: i32): usize {
  const table = changetype<Table>(address);
  let at = pageBuffer;
  for (let column = 0; column < table.stateColumns; column++) {
    const cell = table.cell(column, row);
    const bytes = <usize>table.strides[column];
    // The last vector may run past the cell. The next column writes over that.
    for (let done: usize = 0; done < bytes; done += 16) v128.store(at + done, v128.load(cell + done));
    at += bytes;
  }
  return pageBuffer;
}

/** Moving columns are whole vectors wide. */
function transferMovingCells(table: Table): void {
  const rows = changetype<List<i32>>(table.movingRows);
  let at = cursor;
  for (let column = 0; column < table.movingColumns; column++) {
    const base = table.cell(column, 0);
    const stride = <usize>table.strides[column];
    for (let i = 0; i < rows.count; i++) {
      for (let cell = base + <usize>rows[i] * stride, end = at + stride; at < end; cell += 16, at += 16) {
        if (restoring) v128.store(cell, v128.load(at));
        else v128.store(at, v128.load(cell));
      }
    }
  }
  cursor = at;
}

function transferWholeTables(): void {
  for (let index = 0; index < tableCount(); index++) {
    if (!tableAt(index).pages) transferRows(tableAt(index), 0, tableAt(index).count);
  }
}

function transferMovingTables(): void {
  for (let index = 0; index < tableCount(); index++) if (tableAt(index).movingRows) transferMovingCells(tableAt(index));
}

function sizeInImage(index: i32): TableSize {
  return changetype<TableSize>(image.items.addressOf(0) + offsetof<Settings>() + index * offsetof<TableSize>());
}

export function imageBytes(): i32 {
  let bytes = <i32>(offsetof<Settings>() + tableCount() * offsetof<TableSize>());
  for (let index = 0; index < tableCount(); index++) {
    const table = tableAt(index);
    if (!table.pages) bytes += table.count * table.rowBytes(table.stateColumns);
    if (table.movingRows) bytes += changetype<Table>(table.movingRows).count * table.rowBytes(table.movingColumns);
  }
  return bytes;
}

/** The address of the buffer that an image passes through. */
export function reserveImage(bytes: i32): usize {
  image.reset(bytes);
  return image.items.addressOf(0);
}

export function saveImage(): void {
  refreshMasses();
  restoring = false;
  cursor = image.items.addressOf(0);
  transfer(changetype<usize>(world.settings), offsetof<Settings>());
  for (let index = 0; index < tableCount(); index++) {
    sizeInImage(index).count = tableAt(index).count;
    sizeInImage(index).freeLink = tableAt(index).freeLink;
  }
  cursor = changetype<usize>(sizeInImage(tableCount()));
  transferWholeTables();
  transferMovingTables();
}

export function pageBufferAddress(): usize {
  return pageBuffer;
}

function transferPage(table: PagedTable, page: i32): i32 {
  const first = page << table.pageShift;
  cursor = pageBuffer;
  transferRows(table, first, min(1 << table.pageShift, table.count - first));
  table.pageList[page].unsaved = 0;
  return <i32>(cursor - pageBuffer);
}

/** Copies a page to the page buffer, and returns how many bytes it took. */
export function savePage(index: i32, page: i32): i32 {
  restoring = false;
  return transferPage(changetype<PagedTable>(tableAt(index)), page);
}

@unmanaged
class RestoredPage {
  table: i32;
  page: i32;
  /** In a page of bodies, a bit for each whose proxies are still right. */
  unmoved: u64;
}

const restoredPages = new List<RestoredPage>();

/** Takes the tables' sizes from the image. Any refusal comes before anything has changed. Restore the pages next. */
export function beginRestore(): void {
  // The bodies that are about to go leave their masses in their tombstones.
  refreshMasses();
  let pages = 0;
  for (let index = 0; index < tableCount(); index++) {
    const table = tableAt(index);
    const count = sizeInImage(index).count;
    if (count && table.pages) changetype<PagedTable>(table).reservePaged(count);
    else if (count) table.reserve(count);
    if (table.pages) pages += changetype<PagedTable>(table).pageList.count;
  }
  restoredPages.reset(pages);
  restoredPages.count = 0;

  for (let i = 0; i < world.awake.count; i++) world.bodies.slot[world.awake[i]] = 0;
  for (let index = 0; index < tableCount(); index++) {
    const table = tableAt(index);
    const size = sizeInImage(index);
    if (table.pages && size.count > table.count) changetype<PagedTable>(table).addRows(size.count - table.count);
    table.count = size.count;
    table.freeLink = size.freeLink;
  }
}

/** A column of the page of bodies that is in the page buffer. */
function incomingCells(column: usize, rows: i32): usize {
  const index = <i32>(column - offsetof<Table>()) / 4;
  return pageBuffer + <usize>(world.bodies.rowBytes(index) * rows);
}

/**
 * The static bodies of a page that the page buffer has in the same place. A level may be one body of thousands of parts,
 * which must not all be placed again whenever a body that shares its page was edited.
 */
function findUnmovedBodies(page: i32): u64 {
  const bodies = world.bodies;
  const first = page << bodies.pageShift;
  const rows = min(1 << bodies.pageShift, bodies.count - first);
  const frames = changetype<Column<Frame>>(incomingCells(offsetof<Bodies>("frame"), rows));
  const links = changetype<Column<BodyLinks>>(incomingCells(offsetof<Bodies>("links"), rows));
  assert(rows <= 64);
  let unmoved: u64 = 0;
  for (let i = 0; i < rows; i++) {
    const body = first + i;
    if (!bodies.isStatic(body) || bodies.links[body].flags !== links[i].flags) continue;
    if (!v128.any_true(v128.xor(bodies.frame.wideAt(body), frames.wideAt(i)))) unmoved |= (<u64>1) << i;
  }
  return unmoved;
}

/** Copies a page from the page buffer. */
export function restorePage(index: i32, page: i32): void {
  const table = changetype<PagedTable>(tableAt(index));
  const restored = restoredPages.next();
  restored.table = index;
  restored.page = page;
  restored.unmoved = table === changetype<PagedTable>(world.bodies) ? findUnmovedBodies(page) : 0;
  restoring = true;
  transferPage(table, page);
  table.pageList[page].unhashed = 1;
  table.pageList[page].isChecked = 0;
}

function dropRowsPast(tree: Tree, count: i32): void {
  for (let id = count; id < tree.idLimit; id++) tree.remove(id);
}

function restorePart(part: i32): void {
  restorePreviousLink(part);
  updateProxy(part);
}

function updateRestoredProxies(): void {
  const index = world.index;
  index.fresh = index.softFresh = index.jointsColoured = index.contactsListed = 0;
  dropRowsPast(index.statics, world.parts.count);
  dropRowsPast(index.sleepers, world.parts.count);
  dropRowsPast(index.sensors, world.parts.count);
  dropRowsPast(index.maps, world.tilemaps.count);
  for (let i = 0; i < restoredPages.count; i++) {
    const restored = restoredPages[i];
    const table = tableAt(restored.table);
    const first = restored.page << table.pageShift;
    for (let row = first; row < min(first + (1 << table.pageShift), table.count); row++) {
      if (table === changetype<Table>(world.parts)) restorePart(row);
      else if (table === changetype<Table>(world.tilemaps)) updateMapProxy(row);
      else if (table !== changetype<Table>(world.bodies)) break;
      else if ((restored.unmoved >> (row - first)) & 1) continue;
      else if (world.bodies.has(row, BodyFlag.Alive)) updateBodyProxies(row);
    }
  }
}

export function endRestore(): void {
  restoring = true;
  cursor = image.items.addressOf(0);
  transfer(changetype<usize>(world.settings), offsetof<Settings>());
  cursor = changetype<usize>(sizeInImage(tableCount()));
  transferWholeTables();
  transferMovingTables();

  for (let i = 0; i < world.awake.count; i++) world.bodies.slot[world.awake[i]] = i + 1;
  updateRestoredProxies();
  validateWorld();
}
