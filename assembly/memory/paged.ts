/**
 * Tables that snapshots share. Most rows of most tables never change: static bodies, shapes, tiles. So a paged table
 * notes which pages of rows were edited, and a snapshot copies only those.
 *
 * A step writes to awake bodies and joints without noting it. Such a table names its `moving` columns and the list of
 * rows that are awake, and a snapshot copies those cells every time. Entering or leaving that list counts as an edit.
 */
import { Column } from "./column";
import { List, Table } from "./table";

export const PAGE_BYTES: i32 = 8192;

@unmanaged
export class Page {
  /** Edited since the last snapshot or restore. */
  unsaved: i32;
  /** Edited since `digest` was worked out. */
  unhashed: i32;
  digest: u64;
  /** For the debug build, which checks that a page that was not marked has not changed. */
  isChecked: i32;
  checksum: u32;
}

/** Every write to a state column must follow a `markEdited` of its row, but for moving cells of awake rows. */
@unmanaged
export class PagedTable extends Table {
  constructor() {
    super();
    this.pages = changetype<usize>(new List<Page>());
  }

  /** Declares a column that the step writes. These come first. */
  moving<T>(): Column<T> {
    this.movingColumns++;
    return this.column<T>();
  }

  @inline get pageList(): List<Page> {
    return changetype<List<Page>>(this.pages);
  }

  get pageCount(): i32 {
    return (this.count + (1 << this.pageShift) - 1) >> this.pageShift;
  }

  /** Makes room for `rows` in all, and for the notes on their pages. */
  reservePaged(rows: i32): void {
    if (!this.pageShift) this.pageShift = 31 - clz(PAGE_BYTES / this.rowBytes(this.stateColumns));
    const missing = (rows >> this.pageShift) + 1 - this.pageList.count;
    if (missing > 0) this.pageList.extend(missing);
    this.reserve(rows);
  }

  @inline markEdited(row: i32): void {
    const page = this.pageList[row >> this.pageShift];
    page.unsaved = 1;
    page.unhashed = 1;
    if (!ASC_NO_ASSERT) page.isChecked = 0;
  }

  markRangeEdited(first: i32, rows: i32): void {
    for (let row = first; row < first + rows; row += 1 << this.pageShift) this.markEdited(row);
    if (rows) this.markEdited(first + rows - 1);
  }

  takeRow(): i32 {
    if (!this.freeLink) this.reservePaged(this.count + 1);
    const row = this.take();
    this.markEdited(row);
    return row;
  }

  freeRow(row: i32): void {
    this.markEdited(row);
    this.free(row);
  }

  /** Adds zeroed rows at the end, and returns the first. */
  addRows(rows: i32): i32 {
    this.reservePaged(this.count + rows);
    this.markRangeEdited(this.count, rows);
    return this.extend(rows);
  }

  /** Later rows move down. */
  removeRows(first: i32, rows: i32): void {
    this.markRangeEdited(first, this.count - first);
    this.removeRange(first, rows);
  }
}
