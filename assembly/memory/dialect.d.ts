// The types of what scripts/kernel/dialect.ts adds to the language.
import { Rows } from "../math/rows";

/** Four records, with each field as a vector. */
type Lanes<T> = { [Field in keyof T]: v128 };

declare module "./column" {
  interface Column<T> {
    gather(rows: Rows): Lanes<T>;
    gatherRun(firstRow: i32): Lanes<T>;
    scatter(rows: Rows, values: Partial<Lanes<T>>): void;
  }
}

declare global {
  function laneIndex<T>(field: keyof T): u8;
  function assertLayout<T>(...fields: (keyof T)[]): void;
}
