import { List, NONE } from "../memory/table";
import { ColliderPair } from "../state/contacts";

/** @inline */
function keyOf(pair: ColliderPair): u64 {
  assertLayout<ColliderPair>("second", "first");
  return load<u64>(changetype<usize>(pair));
}

/** An open-addressed hash table over a list of pairs of colliders. It takes no notice of their cells or contacts. */
@unmanaged
export class PairSet {
  private slots: List<i32> = new List<i32>();
  private unusedBits: i32;

  /** The slot that has this pair's row, or the empty one where that belongs. */
  @inline private slotOf(pairs: List<ColliderPair>, pair: ColliderPair): i32 {
    const slots = this.slots.items;
    let slot = (pair.first * 0x2c1b3c6d + pair.second * 0x61c88647) >>> this.unusedBits;
    while (slots[slot] !== NONE && keyOf(pairs.items[slots[slot]]) !== keyOf(pair)) {
      slot = (slot + 1) & (this.slots.count - 1);
    }
    return slot;
  }

  /** Takes the repeats out of a list, and indexes the rest. The table is under half full, so that probes are short. */
  build(pairs: List<ColliderPair>): void {
    this.unusedBits = clz(pairs.count | 1) - 1;
    this.slots.reset(1 << (32 - this.unusedBits));
    this.slots.items.fill(this.slots.count, 0xff);
    let kept = 0;
    for (let row = 0; row < pairs.count; row++) {
      const slot = this.slotOf(pairs, pairs.items[row]);
      if (this.slots.items[slot] !== NONE) continue;
      this.slots.items[slot] = kept;
      pairs.items.setWide(kept++, pairs.items.wideAt(row));
    }
    pairs.count = kept;
  }

  /** The pair's row, or `NONE`. `guess` is tried first: contacts mostly keep their order from step to step. */
  @inline find(pairs: List<ColliderPair>, pair: ColliderPair, guess: i32): i32 {
    if (guess < pairs.count && keyOf(pairs.items[guess]) === keyOf(pair)) return guess;
    return this.slots.items[this.slotOf(pairs, pair)];
  }
}
