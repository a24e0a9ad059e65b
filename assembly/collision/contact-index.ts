import { Column } from "../memory/column";
import { List, NONE } from "../memory/table";
import { Contact } from "../state/contacts";

/** @inline */
function bucketOf(contact: Contact, unusedBits: i32): i32 {
  return (contact.partA * 0x2c1b3c6d + contact.partB * 0x61c88647 + contact.child * 0x297a2d39) >>> unusedBits;
}

/** A chained hash table that finds a pair's contact. The contacts are rebuilt each step, so this is too. */
@unmanaged
export class ContactIndex {
  private heads: List<i32> = new List<i32>();
  private following: List<i32> = new List<i32>();
  private unusedBits: i32;

  build(contacts: List<Contact>): void {
    const count = contacts.count;
    const unusedBits = clz(count | 1) - 1;
    this.unusedBits = unusedBits;
    this.heads.reset(1 << (32 - unusedBits));
    this.heads.items.fill(this.heads.count, 0xff);
    this.following.reset(count);
    for (
      let row = 0, items = contacts.items, first = this.heads.items, next = this.following.items;
      row < count;
      row++
    ) {
      const bucket = bucketOf(items[row], unusedBits);
      next[row] = first[bucket];
      first[bucket] = row;
    }
  }

  /** The row of the contact with the same pair, or `NONE`. */
  @inline find(contacts: Column<Contact>, pair: Contact): i32 {
    let row = this.heads.items[bucketOf(pair, this.unusedBits)];
    for (; row !== NONE; row = this.following.items[row]) if (contacts[row].isSamePair(pair)) break;
    return row;
  }
}
