import { Column } from "../memory/column";
import { Refusal, refuse } from "../memory/host";
import { Table } from "../memory/table";

/** More overlapping pairs than this is a mistake, such as thousands of bodies on one spot, and would not fit in memory. */
const MOST_PAIRS = 6_000_000;

/** Once screening has begun, it takes this many pairs at a time, while they are in cache. */
const SCREENED_BATCH = 1024;

/** Drops the unwanted pairs from a row on, and keeps the order of the rest. */
export type Screen = (pairs: Pairs, from: i32) => void;

@unmanaged
export class Pairs extends Table {
  first: Column<i32> = this.column<i32>();
  second: Column<i32> = this.column<i32>();
  private screen: Screen | null = null;
  /** The first pair that the screen may yet drop. */
  private unscreened: i32 = i32.MAX_VALUE;
  /** The count at which the screen next runs. */
  private screenAt: i32 = i32.MAX_VALUE;
  private hasScreened: bool = false;

  /** It may drop pairs, so read `count` afterwards. */
  @inline makeRoom(more: i32): void {
    if (this.count + more >= min(this.capacity, this.screenAt)) this.screenAndGrow(more);
  }

  empty(): void {
    this.count = 0;
    this.unscreened = this.screenAt = i32.MAX_VALUE;
  }

  /** If more than `allowance` pairs are added before `endScreening`, all of those go through the screen. */
  beginScreening(screen: Screen, allowance: i32): void {
    this.screen = screen;
    this.unscreened = this.count;
    this.screenAt = this.count + min(allowance, MOST_PAIRS / 8);
    this.hasScreened = false;
  }

  endScreening(): void {
    if (this.hasScreened) this.runScreen();
    this.unscreened = this.screenAt = i32.MAX_VALUE;
  }

  private runScreen(): void {
    const screen = this.screen;
    if (screen) screen(this, this.unscreened);
    this.unscreened = this.count;
    this.screenAt = this.count + SCREENED_BATCH;
    this.hasScreened = true;
  }

  /** Call once all are found too, so that a refusal does not depend on how far the table had grown. */
  requireFewEnough(): void {
    if (min(this.count, this.unscreened) > MOST_PAIRS) refuse(Refusal.TooManyPairs);
  }

  private screenAndGrow(more: i32): void {
    if (this.count + more >= this.screenAt) this.runScreen();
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
