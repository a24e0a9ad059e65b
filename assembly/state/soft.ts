import { Column } from "../memory/column";
import { PagedTable } from "../memory/paged";
import { Table } from "../memory/table";

@unmanaged
export class SoftBodies extends Table {
  unused: Column<i32> = this.column<i32>();
}

@unmanaged
export class SoftPoints extends Table {
  unused: Column<i32> = this.column<i32>();
}

@unmanaged
export class SoftLinks extends PagedTable {
  unused: Column<i32> = this.column<i32>();
}

@unmanaged
export class SoftAnchors extends Table {
  unused: Column<i32> = this.column<i32>();
}
