/** The awake bodies as the solver sees them, by slot. Row 0 stands for all that is static, and pads short blocks. */

import { Quad, transpose, transposed } from "../math/rows";
import { Wide } from "../math/wide";
import { Column } from "../memory/column";
import { pin } from "../memory/heap";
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
  /** The centre of mass at the start of the step. */
  center: Column<Wide> = this.column<Wide>();
}

export const movers = changetype<Movers>(memory.data(offsetof<Movers>()));
pin(movers, new Movers());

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

/** The address of a mover's velocity, for four slots. A block keeps these, which saves each look-up its arithmetic. @inline */
function seatsOf(slots: v128): v128 {
  return i32x4.add(i32x4.shl(slots, 4), i32x4.splat(<i32>movers.velocity.addressOf(0)));
}

/** From a mover's velocity to its row in another column. @inline */
export function offsetTo(column: Column<Wide>): usize {
  return column.addressOf(0) - movers.velocity.addressOf(0);
}

export const VELOCITY: usize = 0;

/** @inline */
function gatherSeats(seats: Quad, offset: usize): void {
  transpose(
    v128.load(offset + seats.lane0),
    v128.load(offset + seats.lane1),
    v128.load(offset + seats.lane2),
    v128.load(offset + seats.lane3),
  );
}

/** The rows' spare lanes get the spin again, which takes the fewest shuffles. @inline */
function toRows(x: Wide, y: Wide, spin: Wide): void {
  const low = v128.shuffle<f32>(x, y, 0, 4, 1, 5);
  const high = v128.shuffle<f32>(x, y, 2, 6, 3, 7);
  transposed.vector0 = v128.shuffle<f32>(low, spin, 0, 1, 4, 4);
  transposed.vector1 = v128.shuffle<f32>(low, spin, 2, 3, 5, 5);
  transposed.vector2 = v128.shuffle<f32>(high, spin, 0, 1, 6, 6);
  transposed.vector3 = v128.shuffle<f32>(high, spin, 2, 3, 7, 7);
}

/** @inline */
function storeRows(seats: Quad, offset: usize): void {
  v128.store(offset + seats.lane0, transposed.vector0);
  v128.store(offset + seats.lane1, transposed.vector1);
  v128.store(offset + seats.lane2, transposed.vector2);
  v128.store(offset + seats.lane3, transposed.vector3);
}

/** @inline */
function subtractRows(seats: Quad, offset: usize): void {
  transposed.vector0 = v128.load(offset + seats.lane0) - transposed.vector0;
  transposed.vector1 = v128.load(offset + seats.lane1) - transposed.vector1;
  transposed.vector2 = v128.load(offset + seats.lane2) - transposed.vector2;
  transposed.vector3 = v128.load(offset + seats.lane3) - transposed.vector3;
  storeRows(seats, offset);
}

/** What the blocks of four contacts and of four joints have in common. No movable body is in one twice. */
@unmanaged
export class Block {
  seatLanesA: v128;
  seatLanesB: v128;
  inverseMassAX: Wide;
  inverseMassAY: Wide;
  inverseInertiaA: Wide;
  inverseMassBX: Wide;
  inverseMassBY: Wide;
  inverseInertiaB: Wide;

  @inline private get seatsA(): Quad {
    return changetype<Quad>(changetype<usize>(this) + offsetof<Block>("seatLanesA"));
  }

  @inline private get seatsB(): Quad {
    return changetype<Quad>(changetype<usize>(this) + offsetof<Block>("seatLanesB"));
  }

  @inline seat(slotsA: v128, slotsB: v128): void {
    this.seatLanesA = seatsOf(slotsA);
    this.seatLanesB = seatsOf(slotsB);
  }

  /** `column` is `VELOCITY`, or from `offsetTo`. */
  @inline loadSides(column: usize): void {
    gatherSeats(this.seatsA, column);
    a.x = transposed.vector0;
    a.y = transposed.vector1;
    a.spin = transposed.vector2;
    gatherSeats(this.seatsB, column);
    b.x = transposed.vector0;
    b.y = transposed.vector1;
    b.spin = transposed.vector2;
  }

  /** A body that cannot move may be in several lanes: each writes back what it read. */
  @inline storeSides(column: usize): void {
    toRows(a.x, a.y, a.spin);
    storeRows(this.seatsA, column);
    toRows(b.x, b.y, b.spin);
    storeRows(this.seatsB, column);
  }

  /** Takes the changes of velocity in `a` and `b` off `unpushed`, which makes the first substep apply them. */
  @inline takeFromUnpushed(): void {
    const column = offsetTo(movers.unpushed);
    toRows(a.x, a.y, a.spin);
    subtractRows(this.seatsA, column);
    toRows(b.x, b.y, b.spin);
    subtractRows(this.seatsB, column);
  }

  @inline loadInverseMasses(scaleA: Wide, scaleB: Wide): void {
    this.loadSides(offsetTo(movers.inverseMass));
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
    b.x += this.inverseMassBX * x;
    b.y += this.inverseMassBY * y;
    this.twist(twistA, twistB);
  }

  @inline twist(twistA: Wide, twistB: Wide): void {
    a.spin -= this.inverseInertiaA * twistA;
    b.spin += this.inverseInertiaB * twistB;
  }

  @inline pushAlong(impulse: Wide, x: Wide, y: Wide, armA: Wide, armB: Wide): void {
    this.push(impulse * x, impulse * y, impulse * armA, impulse * armB);
  }
}
