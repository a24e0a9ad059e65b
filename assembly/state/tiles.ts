import { Hull } from "../geometry/hull";
import { Column } from "../memory/column";
import { PagedTable } from "../memory/paged";

/** Its body's origin is its top-left corner. It owns one run of rows in each of the other tile tables. */
@unmanaged
export class TileGrid {
  /** Zero in a free row. */
  unused: i32;
  body: i32;
  columns: i32;
  rows: i32;
  cellWidth: f32;
  cellHeight: f32;
  /** How far any tile's shape sticks out of its cell. */
  overhang: f32;
  /** Where the cells' low bytes begin in `TileCells`, in words. */
  lowBytes: i32;
  /** The same for their high bytes, which only a map with more than 256 values has. */
  highBytes: i32;
  firstKind: i32;
  kindCount: i32;
  firstPiece: i32;
  pieceCount: i32;

  @inline get words(): i32 {
    return (this.columns * this.rows + 3) >> 2;
  }
}

@unmanaged
export class Tilemaps extends PagedTable {
  grid: Column<TileGrid> = this.column<TileGrid>();
}

@unmanaged
export class TileCells extends PagedTable {
  word: Column<u32> = this.column<u32>();
}

/** What a cell's value means. Value 0 is empty, and a value beyond the map's `kindCount` is the same as value 1. */
@unmanaged
export class TileKind {
  /** The part that has its material and filter, or `NONE` where it is empty. */
  surface: i32;
  /** From the map's first piece. */
  firstPiece: i32;
  /** Zero for a tile that fills its cell. */
  pieceCount: i32;
}

@unmanaged
export class TileKinds extends PagedTable {
  kind: Column<TileKind> = this.column<TileKind>();
}

/** The convex pieces of slopes and shaped tiles, about the centre of the cell. */
@unmanaged
export class TilePieces extends PagedTable {
  hull: Column<Hull> = this.column<Hull>();
}
