/** The awake bodies as the solver sees them, by slot. Row 0 stands for all that is static, and pads short blocks. */
import { fields, Quad, transpose } from "../math/rows";
import { Wide } from "../math/wide";
import { Column } from "../memory/column";
import { Table } from "../memory/table";

/** Each row is x, y and the angular part, and a spare lane. */
@unmanaged
export class Movers extends Table {
  velocity: Column<Wide> = this.column<Wide>();
  /** How far it has moved and turned so far in this step. */
  shift: Column<Wide> = this.column<Wide>();
  /** The velocity that it would have, had no constraint pushed it in this substep. See `integrateVelocities`. */
  unpushed: Column<Wide> = this.column<Wide>();
  /** What gravity and forces add to the velocity in a substep. */
  gain: Column<Wide> = this.column<Wide>();
  /** The share of the velocity that damping leaves after a substep. */
  retention: Column<Wide> = this.column<Wide>();
  inverseMass: Column<Wide> = this.column<Wide>();
  /** The centre of mass at the start of the step, and then the body's cosine and sine. */
  center: Column<Wide> = this.column<Wide>();
}

export const movers = new Movers();

/** The rows that `loadSides` gave for side A of four constraints: velocities, as a rule. @registers */
export namespace a {
  export let x: Wide;
  export let y: Wide;
  export let spin: Wide;
}

/** The same for side B. @registers */
export namespace b {
  export let x: Wide;
  export let y: Wide;
  export let spin: Wide;
}

/** @inline */
function subtractRows(column: Column<Wide>, rows: Quad, x: Wide, y: Wide, spin: Wide): void {
  transpose(x, y, spin, spin);
  column[rows.lane0] -= fields.first;
  column[rows.lane1] -= fields.second;
  column[rows.lane2] -= fields.third;
  column[rows.lane3] -= fields.fourth;
}

/** What the blocks of four contacts and of four joints have in common. No movable body is in one twice. */
@unmanaged
export class Block {
  slotLanesA: v128;
  slotLanesB: v128;
  inverseMassAX: Wide;
  inverseMassAY: Wide;
  inverseInertiaA: Wide;
  inverseMassBX: Wide;
  inverseMassBY: Wide;
  inverseInertiaB: Wide;

  @inline get slotsA(): Quad {
    return changetype<Quad>(changetype<usize>(this) + offsetof<Block>("slotLanesA"));
  }

  @inline get slotsB(): Quad {
    return changetype<Quad>(changetype<usize>(this) + offsetof<Block>("slotLanesB"));
  }

  @inline loadSides(column: Column<Wide>): void {
    column.gather(this.slotsA);
    a.x = fields.first;
    a.y = fields.second;
    a.spin = fields.third;
    column.gather(this.slotsB);
    b.x = fields.first;
    b.y = fields.second;
    b.spin = fields.third;
  }

  /** A body that cannot move may be in several lanes: each writes back what it read. */
  @inline storeSides(column: Column<Wide>): void {
    column.scatter(this.slotsA, a.x, a.y, a.spin, a.spin);
    column.scatter(this.slotsB, b.x, b.y, b.spin, b.spin);
  }

  /** Takes the changes of velocity in `a` and `b` off `unpushed`, which makes the first substep apply them. */
  @inline takeFromUnpushed(): void {
    subtractRows(movers.unpushed, this.slotsA, a.x, a.y, a.spin);
    subtractRows(movers.unpushed, this.slotsB, b.x, b.y, b.spin);
  }

  @inline loadInverseMasses(scaleA: Wide, scaleB: Wide): void {
    this.loadSides(movers.inverseMass);
    this.inverseMassAX = a.x * scaleA;
    this.inverseMassAY = a.y * scaleA;
    this.inverseInertiaA = a.spin * scaleA;
    this.inverseMassBX = b.x * scaleB;
    this.inverseMassBY = b.y * scaleB;
    this.inverseInertiaB = b.spin * scaleB;
  }

  /** How fast B leaves A along an axis. Each arm is the cross product of that side's lever with the axis. */
  @inline speedAlong(x: Wide, y: Wide, armA: Wide, armB: Wide): Wide {
    return (b.x - a.x) * x + (b.y - a.y) * y + (b.spin * armB - a.spin * armA);
  }

  /** How much `speedAlong` changes for each unit of impulse along the same axis. */
  @inline yieldAlong(x: Wide, y: Wide, armA: Wide, armB: Wide): Wide {
    const linear =
      (this.inverseMassAX + this.inverseMassBX) * x * x + (this.inverseMassAY + this.inverseMassBY) * y * y;
    return linear + this.inverseInertiaA * armA * armA + this.inverseInertiaB * armB * armB;
  }

  /** Gives B an impulse and an angular impulse, and takes the same impulse and its own angular one from A. */
  @inline push(x: Wide, y: Wide, twistA: Wide, twistB: Wide): void {
    a.x -= this.inverseMassAX * x;
    a.y -= this.inverseMassAY * y;
    a.spin -= this.inverseInertiaA * twistA;
    b.x += this.inverseMassBX * x;
    b.y += this.inverseMassBY * y;
    b.spin += this.inverseInertiaB * twistB;
  }

  @inline pushAlong(impulse: Wide, x: Wide, y: Wide, armA: Wide, armB: Wide): void {
    this.push(impulse * x, impulse * y, impulse * armA, impulse * armB);
  }
}
