/** Finds a pair's contact from the last step. The contacts are rebuilt each step, so this index is too. */
import { rowOf } from "../math/rows";
import { laneBits } from "../math/wide";
import { List, NONE } from "../memory/table";
import { Contact } from "../state/contacts";
import { world } from "../state/world";

const heads = new List<i32>();
const following = new List<i32>();
let shift: i32 = 0;

/** @inline */
function bucketOf(contact: Contact, unusedBits: i32): i32 {
  return (contact.partA * 0x2c1b3c6d + contact.partB * 0x61c88647 + contact.child * 0x297a2d39) >>> unusedBits;
}

export function indexPrevious(): void {
  const contacts = world.contacts.items;
  const count = world.contacts.count;
  const unusedBits = clz(count | 1) - 1;
  shift = unusedBits;
  heads.reset(1 << (32 - unusedBits));
  heads.items.fill(heads.count, 0xff);
  following.reset(count);
  for (let row = 0, first = heads.items, next = following.items; row < count; row++) {
    const bucket = bucketOf(contacts[row], unusedBits);
    next[row] = first[bucket];
    first[bucket] = row;
  }
}

/** Whether two contacts have the same parts and child. @inline */
export function isSamePair(a: Contact, b: Contact): bool {
  return (laneBits(i32x4.eq(rowOf(a), rowOf(b))) & 7) === 7;
}

/** @inline */
export function findPrevious(contact: Contact): i32 {
  let row = heads.items[bucketOf(contact, shift)];
  for (; row !== NONE; row = following.items[row]) if (isSamePair(world.contacts.items[row], contact)) break;
  return row;
}
