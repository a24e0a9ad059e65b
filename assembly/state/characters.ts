import { Column } from "../memory/column";
import { PagedTable } from "../memory/paged";
import { Table } from "../memory/table";

@unmanaged
export class Characters extends Table {
  unused: Column<i32> = this.column<i32>();
}

@unmanaged
export class CharacterFeels extends PagedTable {
  unused: Column<i32> = this.column<i32>();
}
