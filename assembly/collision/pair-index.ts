import { List, NONE } from "../memory/table";
import { ColliderPair } from "../state/contacts";

/** A chained hash table over a list of pairs of colliders, in which a pair may repeat. It takes no notice of cells. */
@unmanaged
export class PairIndex {
  private heads: List<i32> = new List<i32>();
  private following: List<i32> = new List<i32>();
  private unusedBits: i32;

  /** Call when the list has changed. The next `find` builds the table, so a step that looks nothing up builds none. */
  invalidate(): void {
    this.heads.count = 0;
  }

  @inline private bucketOf(first: i32, second: i32): i32 {
    return (first * 0x2c1b3c6d + second * 0x61c88647) >>> this.unusedBits;
  }

  private build(pairs: List<ColliderPair>): void {
    this.unusedBits = clz(pairs.count | 1);
    this.following.reset(pairs.count);
    this.heads.reset(1 << (32 - this.unusedBits));
    this.heads.items.fill(this.heads.count, 0xff);
    for (let row = pairs.count - 1, heads = this.heads.items, next = this.following.items; row >= 0; row--) {
      const bucket = this.bucketOf(pairs[row].first, pairs[row].second);
      next[row] = heads[bucket];
      heads[bucket] = row;
    }
  }

  private scan(pairs: List<ColliderPair>, from: i32, first: i32, second: i32): i32 {
    let row = from;
    while (row !== NONE && !pairs[row].isOf(first, second)) row = this.following[row];
    return row;
  }

  /** The first row with this pair, or `NONE`. */
  find(pairs: List<ColliderPair>, first: i32, second: i32): i32 {
    if (!this.heads.count) this.build(pairs);
    return this.scan(pairs, this.heads[this.bucketOf(first, second)], first, second);
  }

  /** The next row with the same pair as one that was found, or `NONE`. */
  findNext(pairs: List<ColliderPair>, row: i32): i32 {
    return this.scan(pairs, this.following[row], pairs[row].first, pairs[row].second);
  }
}
