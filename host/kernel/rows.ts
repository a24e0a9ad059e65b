import { Table } from "./generated/layout.js";
import { f32, i32 } from "./instance.js";

/** The word that a pointer field points at. Records and tables are addressed by word throughout the host. */
export const follow = (word: number): number => i32[word] >> 2;

const bits = new Int32Array(1);
const asFloat = new Float32Array(bits.buffer);

export function floatOfBits(word: number): number {
  bits[0] = word;
  return asFloat[0];
}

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
  /** By column, once the world is disposed. */
  #frozen: Int32Array[] | null = null;

  constructor(table: number) {
    this.table = table;
    for (let index = 0, offset = 0; index < i32[table + Table.columnCount]; index++) {
      const column = Table.WORDS + index;
      this.#widths[column] = i32[follow(table + Table.strides) + index] >> 2;
      this.#offsets[column] = offset;
      offset += this.#widths[column];
      if (index < i32[table + Table.stateColumns]) this.#stateColumns.push(column);
    }
  }

  get count(): number {
    return i32[this.table + Table.count];
  }

  /** The word where a row of a column starts. */
  word(column: number, row: number): number {
    return follow(this.table + column) + row * this.#widths[column];
  }

  float(column: number, row: number, field: number): number {
    return this.#frozen ? floatOfBits(this.int(column, row, field)) : f32[this.word(column, row) + field];
  }

  int(column: number, row: number, field: number): number {
    if (this.#frozen) return this.#frozen[column][row * this.#widths[column] + field];
    return i32[this.word(column, row) + field];
  }

  /** The state of one row, to read with `offsetOf` once the row has gone. */
  copy(row: number): number[] {
    const words: number[] = [];
    for (const column of this.#stateColumns) {
      for (let word = this.word(column, row), end = word + this.#widths[column]; word < end; word++)
        words.push(i32[word]);
    }
    return words;
  }

  offsetOf(column: number): number {
    return this.#offsets[column];
  }

  /** Copies the table out, so that its rows can still be read when its world has gone. */
  freeze(): void {
    const frozen: Int32Array[] = [];
    for (const column of this.#stateColumns)
      frozen[column] = i32.slice(this.word(column, 0), this.word(column, this.count));
    this.#frozen = frozen;
  }
}
