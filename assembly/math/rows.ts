/**
 * Between rows and lanes. Memory holds one 16-byte row per body, and the equations want one vector per quantity with a
 * body in each lane. Four loads and a transpose get from one to the other.
 */
import { laneOf, Wide } from "./wide";

/** What the last `transpose` gave: vector n holds lane n of each input. @registers */
export namespace transposed {
  export let vector0: Wide;
  export let vector1: Wide;
  export let vector2: Wide;
  export let vector3: Wide;
}

/** Four row numbers, one per lane. As a value and not a pointer, they need no reloading after a store. */
export type Rows = v128;

/** Four numbers in memory, which are quicker to load one by one than to take out of a vector. */
@unmanaged
export class Quad {
  lane0: i32;
  lane1: i32;
  lane2: i32;
  lane3: i32;
}

/** @inline */
export function rowAt(rows: Rows, lane: i32): i32 {
  return reinterpret<i32>(laneOf(rows, lane));
}

/** A record's 16 bytes, as one vector. @inline */
export function rowOf<T>(record: T): Wide {
  if (offsetof<T>() < 16) ERROR("rowOf needs a whole vector");
  return v128.load(changetype<usize>(record));
}

/** @inline */
export function setRow<T>(record: T, row: Wide): void {
  if (offsetof<T>() < 16) ERROR("setRow needs a whole vector");
  v128.store(changetype<usize>(record), row);
}

/** Views one record's memory as another type. @inline */
export function overlay<Host, Guest>(host: Host): Guest {
  if (offsetof<Guest>() > offsetof<Host>()) ERROR("a record is laid over a shorter one");
  return changetype<Guest>(host);
}

/** The record that follows another in memory, on a vector's boundary. @inline */
export function recordAfter<Before, After>(before: Before): After {
  if (offsetof<Before>() & 15) ERROR("a record that another follows must be whole vectors long");
  return changetype<After>(changetype<usize>(before) + offsetof<Before>());
}

/** For records that are whole vectors long. For a short one, `memory.copy` would call out of WebAssembly. @inline */
export function copyRecord<T>(to: T, from: T): void {
  if (offsetof<T>() & 15) ERROR("copyRecord needs whole vectors");
  const target = changetype<usize>(to);
  const source = changetype<usize>(from);
  v128.store(target, v128.load(source));
  if (offsetof<T>() > 16) v128.store(target, v128.load(source, 16), 16);
  if (offsetof<T>() > 32) v128.store(target, v128.load(source, 32), 32);
  if (offsetof<T>() > 48) v128.store(target, v128.load(source, 48), 48);
  if (offsetof<T>() > 64) memory.copy(target + 64, source + 64, offsetof<T>() - 64);
}

/** @inline */
export function transpose(a: Wide, b: Wide, c: Wide, d: Wide): void {
  const lowAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const lowCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const highAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const highCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  transposed.vector0 = v128.shuffle<f64>(lowAB, lowCD, 0, 2);
  transposed.vector1 = v128.shuffle<f64>(lowAB, lowCD, 1, 3);
  transposed.vector2 = v128.shuffle<f64>(highAB, highCD, 0, 2);
  transposed.vector3 = v128.shuffle<f64>(highAB, highCD, 1, 3);
}
