import type { Rows } from "../kernel/rows.js";

/** Updating one row of a copy costs about as much as copying this many in bulk. */
const ROW_COST = 32;

/**
 * A log of the rows that edits have changed, so that a copy of a table can catch up without being filled again. A reader
 * keeps the `epoch` and how many `rows` it has seen. In a new epoch, every row counts as changed.
 */
export class ChangedRows {
  epoch = 0;
  /** The first `count` are the log. */
  readonly rows: number[] = [];
  count = 0;
  /** Nothing is logged until a copy has been filled in this epoch. */
  hasReader = false;
  readonly #table: Rows;

  constructor(table: Rows) {
    this.#table = table;
  }

  add(row: number): void {
    if (!this.hasReader) return;
    if (this.count * ROW_COST > this.#table.count) this.addAll();
    else this.rows[this.count++] = row;
  }

  addAll(): void {
    this.epoch++;
    this.count = 0;
    this.hasReader = false;
  }
}
