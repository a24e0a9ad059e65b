import { maxX, maxY, minX, minY, NO_BOUNDS, union } from "../math/bounds";
import { copyRecord } from "../math/rows";
import { Column } from "../memory/column";
import { TreeEntry } from "./tree-node";

const held = new TreeEntry();

/** @inline */
export function swapEntries(a: TreeEntry, b: TreeEntry): void {
  copyRecord(held, a);
  copyRecord(a, b);
  copyRecord(b, held);
}

/** Returns whether that is x. */
function placeOnLongerAxis(entries: Column<TreeEntry>, from: i32, to: i32): bool {
  let spread = NO_BOUNDS;
  for (let i = from; i < to; i++) {
    const bounds = entries[i].bounds;
    spread = union(spread, bounds + v128.shuffle<f64>(bounds, bounds, 1, 0));
  }
  const alongX = maxX(spread) - minX(spread) > maxY(spread) - minY(spread);
  for (let i = from; i < to; i++) entries[i].position = entries[i].positionAlong(alongX);
  return alongX;
}

/** Hoare's selection: reorders the entries so that those before `middle` lie to one side of the rest. Returns whether it split along x. */
export function partition(entries: Column<TreeEntry>, from: i32, middle: i32, to: i32): bool {
  const alongX = placeOnLongerAxis(entries, from, to);
  let seed = <u32>to;
  for (let low = from, high = to - 1; low < high; ) {
    seed = seed * 1664525 + 1013904223;
    const pivot = entries[low + <i32>((seed >> 8) % <u32>(high - low + 1))].position;
    let left = low;
    let right = high;
    while (left <= right) {
      while (entries[left].position < pivot) left++;
      while (entries[right].position > pivot) right--;
      if (left > right) break;
      swapEntries(entries[left++], entries[right--]);
    }
    if (middle <= right) high = right;
    else if (middle >= left) low = left;
    else break;
  }
  return alongX;
}
