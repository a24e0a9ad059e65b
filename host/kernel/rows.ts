import { floatOfBits } from "./float.js";
import { Table } from "./generated/layout.js";
import { f32, i32, kernel } from "./instance.js";

/** The word that a pointer field points at. Records and tables are addressed by word throughout the host. */
export const deref = (word: number): number => i32[word] >> 2;

/** The copy of its row that a destroyed handle reads from. */
export interface Tombstone {
  readonly words: Int32Array;
  readonly start: number;
}

export const EMPTY_TOMBSTONE: Tombstone = { words: new Int32Array(0), start: 0 };

/** Tombstones share an array, which is freed with the last of them. An array each would make `destroy` slow. */
const ARENA_WORDS = 4096;
let arena = { words: EMPTY_TOMBSTONE.words, used: ARENA_WORDS };

/**
 * Reads one of the kernel's tables, through the generated layout: `rows.float(Bodies.frame, row, Frame.x)`.
 * It keeps no view and no column's address, since both change when the table grows.
 */
export class Rows {
  readonly table: number;
  /** By column: its words in a row, and where they start in a copy of a row. */
  readonly #widths: number[] = [];
  readonly #offsets: number[] = [];
  readonly #stateColumns: number[] = [];
  #rowWords = 0;
  /** A view of where the kernel packs a row. It empties when the memory grows. */
  #packed = EMPTY_TOMBSTONE.words;
  /** Once the world is disposed: its state columns, one after another, and how many rows each has. */
  #frozen: Int32Array | null = null;
  #frozenRows = 0;

  constructor(table: number) {
    this.table = table;
    for (let index = 0, offset = 0; index < i32[table + Table.columnCount]; index++) {
      const column = Table.WORDS + index;
      this.#widths[column] = i32[deref(table + Table.strides) + index] >> 2;
      this.#offsets[column] = offset;
      offset += this.#widths[column];
      if (index >= i32[table + Table.stateColumns]) continue;
      this.#stateColumns.push(column);
      this.#rowWords = offset;
    }
  }

  get count(): number {
    return i32[this.table + Table.count];
  }

  /** The word where a row of a column starts. */
  word(column: number, row: number): number {
    return deref(this.table + column) + row * this.#widths[column];
  }

  float(column: number, row: number, field: number): number {
    return this.#frozen ? floatOfBits(this.int(column, row, field)) : f32[this.word(column, row) + field];
  }

  int(column: number, row: number, field: number): number {
    if (this.#frozen)
      return this.#frozen[this.#offsets[column] * this.#frozenRows + row * this.#widths[column] + field];
    return i32[this.word(column, row) + field];
  }

  /** The state of one row, to read with `offsetOf` once the row has gone. */
  copy(row: number): Tombstone {
    if (arena.used + this.#rowWords > ARENA_WORDS) arena = { words: new Int32Array(ARENA_WORDS), used: 0 };
    const { words, used: start } = arena;
    const packed = kernel.packRow(this.table << 2, row) >> 2;
    if (!this.#packed.length) this.#packed = i32.subarray(packed, packed + this.#rowWords);
    words.set(this.#packed, start);
    arena.used += this.#rowWords;
    return { words, start };
  }

  offsetOf(column: number): number {
    return this.#offsets[column];
  }

  /** Copies the table out, so that its rows can still be read when its world has gone. */
  freeze(): void {
    const { count } = this;
    const frozen = count ? new Int32Array(count * this.#rowWords) : EMPTY_TOMBSTONE.words;
    for (const column of count ? this.#stateColumns : [])
      frozen.set(i32.subarray(this.word(column, 0), this.word(column, count)), this.#offsets[column] * count);
    this.#frozen = frozen;
    this.#frozenRows = count;
  }
}
