import { List } from "./table";

/** A binary heap: the least key comes out first. */
@unmanaged
export class MinHeap {
  private keys: List<u64> = new List<u64>();

  @inline get count(): i32 {
    return this.keys.count;
  }

  clear(): void {
    this.keys.count = 0;
  }

  push(key: u64): void {
    const keys = this.keys;
    let at = keys.append();
    for (; at && key < keys[(at - 1) >> 1]; at = (at - 1) >> 1) keys[at] = keys[(at - 1) >> 1];
    keys[at] = key;
  }

  pop(): u64 {
    const keys = this.keys;
    const least = keys[0];
    const key = keys.pop();
    let at = 0;
    for (let child = 1; child < keys.count; child = at * 2 + 1) {
      if (child + 1 < keys.count && keys[child + 1] < keys[child]) child++;
      if (key <= keys[child]) break;
      keys[at] = keys[child];
      at = child;
    }
    keys[at] = key;
    return least;
  }
}
