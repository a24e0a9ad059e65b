import { Column } from "./column";
import { List } from "./table";

/** Short runs are quicker by insertion than by merging. */
const SHORT_RUN = 12;

const spare = new List<v128>();

/** A vector is a 128-bit key, with its first half the more significant. @inline */
function precedes<T extends number>(a: T, b: T): bool {
  if (isVector<T>()) {
    const first = i64x2.extract_lane(a, 0);
    const second = i64x2.extract_lane(b, 0);
    return first !== second ? first < second : i64x2.extract_lane(a, 1) < i64x2.extract_lane(b, 1);
  } else {
    return a < b;
  }
}

function insertionSort<T extends number>(keys: Column<T>, from: i32, to: i32): void {
  for (let next = from + 1; next < to; next++) {
    const key = keys[next];
    let at = next;
    for (; at > from && precedes<T>(key, keys[at - 1]); at--) keys[at] = keys[at - 1];
    keys[at] = key;
  }
}

/** Sorts rows `from` to `to`, exclusive, in O(n log n) at worst. To sort records, pack a key above a row number. */
export function sortKeys<T extends number>(keys: Column<T>, from: i32, to: i32): void {
  if (to - from <= SHORT_RUN) {
    insertionSort<T>(keys, from, to);
    return;
  }
  const middle = (from + to) >> 1;
  sortKeys<T>(keys, from, middle);
  sortKeys<T>(keys, middle, to);
  if (!precedes<T>(keys[middle], keys[middle - 1])) return;

  const leftCount = middle - from;
  spare.reset(leftCount);
  const left = changetype<Column<T>>(spare.items);
  for (let i = 0; i < leftCount; i++) left[i] = keys[from + i];
  for (let i = 0, j = middle, out = from; i < leftCount; out++) {
    keys[out] = j < to && precedes<T>(keys[j], left[i]) ? keys[j++] : left[i++];
  }
}

/** @inline */
export function sortList<T extends number>(list: List<T>): void {
  if (list.count > 1) sortKeys<T>(list.items, 0, list.count);
}

/** Bits that order as the float does. @inline */
export function sortableBits(value: f32): u32 {
  const bits = reinterpret<i32>(value);
  return <u32>(bits ^ ((bits >> 31) | (1 << 31)));
}
