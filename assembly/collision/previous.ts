/** Finds a pair's contact from the last step. The contacts are rebuilt each step, so this index is too. */
import { Column } from "../memory/column";
import { List, NONE } from "../memory/table";
import { world } from "../state/world";

const heads = new List<i32>();
const following = new List<i32>();

/** The index, and the row that is expected next. @registers */
namespace lookup {
  export let heads: usize;
  export let shift: i32;
  export let expected: i32;
}

/** @inline */
function bucketOf(partA: i32, partB: i32, child: i32): i32 {
  return ((partA * 0x2c1b3c6d + partB + child * 0x297a2d39) * 0x61c88647) >>> lookup.shift;
}

/** Call in the function that goes on to use `findPrevious`. @inline */
export function indexPrevious(): void {
  const contacts = world.contacts.items;
  const count = world.contacts.count;
  lookup.shift = clz(count | 1) - 1;
  heads.reset(1 << (32 - lookup.shift));
  heads.items.fill(heads.count, 0xff);
  following.reset(count);
  lookup.heads = changetype<usize>(heads.items);
  lookup.expected = 0;
  for (let row = 0, first = heads.items, next = following.items; row < count; row++) {
    const bucket = bucketOf(contacts[row].partA, contacts[row].partB, contacts[row].child);
    next[row] = first[bucket];
    first[bucket] = row;
  }
}

/** @inline */
function isContactOf(row: i32, partA: i32, partB: i32, child: i32): bool {
  const contact = world.contacts.items[row];
  return ((contact.partA ^ partA) | (contact.partB ^ partB) | (contact.child ^ child)) === 0;
}

/** Pairs come in much the same order as last time, so the row after the last one found is tried first. @inline */
export function findPrevious(partA: i32, partB: i32, child: i32): i32 {
  let row = lookup.expected;
  if (row >= world.contacts.count || !isContactOf(row, partA, partB, child)) {
    row = changetype<Column<i32>>(lookup.heads)[bucketOf(partA, partB, child)];
    while (row !== NONE && !isContactOf(row, partA, partB, child)) row = following.items[row];
  }
  if (row !== NONE) lookup.expected = row + 1;
  return row;
}
