import { Wide } from "../math/wide";
import { Column } from "../memory/column";
import { Table } from "../memory/table";

/**
 * The awake bodies as the solver sees them, by slot. Row 0 stands for all that is static, and pads short blocks.
 * Each cell is a `SpatialVector`.
 */
@unmanaged
export class SolverBodies extends Table {
  velocity: Column<Wide> = this.column<Wide>();
  startVelocity: Column<Wide> = this.column<Wide>();
  /** How far it has moved and turned so far in this step. */
  displacement: Column<Wide> = this.column<Wide>();
  /** The velocity that it would have, had no constraint acted in this substep. See `integrateVelocities`. */
  freeVelocity: Column<Wide> = this.column<Wide>();
  /** h × (gravity + force / mass), for a substep h. */
  gain: Column<Wide> = this.column<Wide>();
  /** 1 / (1 + h × damping). */
  dampingFactor: Column<Wide> = this.column<Wide>();
  inverseMass: Column<Wide> = this.column<Wide>();
  /** The centre of mass at the start of the step. */
  center: Column<Wide> = this.column<Wide>();

  /** The bytes from a body's velocity to its cell in another column. */
  @inline offsetTo(column: Column<Wide>): usize {
    return column.addressOf(0) - this.velocity.addressOf(0);
  }
}

/** The offset to the velocity itself. */
export const VELOCITY: usize = 0;
