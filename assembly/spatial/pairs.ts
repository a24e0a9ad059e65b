import { Column } from "../memory/column";
import { Refusal, refuse } from "../memory/host";
import { Table } from "../memory/table";

/** More overlapping pairs than this is a mistake, such as thousands of bodies on one spot, and would not fit in memory. */
const MOST_PAIRS = 6_000_000;

@unmanaged
export class Pairs extends Table {
  first: Column<i32> = this.column<i32>();
  second: Column<i32> = this.column<i32>();

  @inline makeRoom(more: i32): void {
    if (this.count + more >= this.capacity) this.growFor(more);
  }

  /** Call once all are found too, so that a refusal does not depend on how far the table had grown. */
  requireFewEnough(): void {
    if (this.count > MOST_PAIRS) refuse(Refusal.TooManyPairs);
  }

  private growFor(more: i32): void {
    this.requireFewEnough();
    this.reserve(this.count + more + 1);
  }

  @inline add(first: i32, second: i32): void {
    this.makeRoom(1);
    this.first[this.count] = first;
    this.second[this.count++] = second;
  }
}

/** For each set of four bits, the byte shuffle that moves those lanes to the front. */
const packings = changetype<Column<v128>>(memory.data(16 * 16, 16));
/** For each set of four bits, how many are set before each lane. */
const places = changetype<Column<v128>>(memory.data(16 * 16, 16));
for (let bits = 0; bits < 16; bits++) {
  places[bits] = i32x4(0, bits & 1, popcnt(bits & 3), popcnt(bits & 7));
  let to = packings.addressOf(bits);
  for (let rest = bits; rest; rest &= rest - 1, to += 4) store<u32>(to, 0x03020100 + 0x04040404 * ctz(rest));
}

/** Where `packLanes` would put each lane. @inline */
export function placesOfLanes(bits: i32): v128 {
  return places[bits];
}

/** The chosen lanes, first. Storing these and moving on by their number collects hits without a branch. @inline */
export function packLanes(lanes: v128, bits: i32): v128 {
  return v128.swizzle(lanes, packings[bits]);
}
